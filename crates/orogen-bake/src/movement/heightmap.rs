//! The movement that a built heightmap shows, against today's ground resampled in the same way.

use glam::{UVec2, Vec2, Vec3, Vec3Swizzles};
use orogen_core::{Channel, Heights, Window};
use orogen_export::heightmap::Heightmap as Format;
use orogen_export::preset::Frame;
use orogen_import::heights::{self, HeightFile};
use orogen_work::Cancelled;

use super::grid::NewGround;
use super::{BuiltFiles, Movement, larger_or_exact};
use crate::description::{Description, HeightmapEntry};

/// The most exact first.
const FORMATS: [Format; 7] = [
    Format::R32,
    Format::Exr,
    Format::R16,
    Format::Png16,
    Format::Terrain3D,
    Format::Unreal,
    Format::Unity,
];

const BAND_ROWS: u32 = 512;

/// The maps of the most exact format that the terrain has.
pub(super) fn most_exact(description: &Description) -> Vec<&HeightmapEntry> {
    let of_format = |format: Format| {
        let maps = description.heightmaps.iter();
        Vec::from_iter(maps.filter(|map| map.file.ends_with(format.ending())))
    };
    let mut by_format = FORMATS.into_iter().map(of_format);
    by_format.find(|maps| !maps.is_empty()).unwrap_or_default()
}

pub(super) fn measure(
    map: &HeightmapEntry,
    ground: &NewGround,
    built: BuiltFiles,
) -> Result<Option<Movement>, Cancelled> {
    let window = window(map, ground, built.description);
    let rect = ground.lattice.rect(window);
    let frame = frame(map, rect.max - rect.min);
    let old = decode(map, built);
    let [floor, ceiling] = map.range.unwrap_or([f32::MIN, f32::MAX]);
    let step = map.range.map_or(0.0, |_| (ceiling - floor) / 65535.0);
    let pitch = (rect.max - rect.min) / (frame.resampled - 1).as_vec2();

    let mut of_pixels = None;
    let mut range = (f32::INFINITY, f32::NEG_INFINITY);
    for band in frame.bands(window.size(), BAND_ROWS) {
        let read = frame.reads(window.size(), band);
        let heights = ground.heights(read.moved_to(read.start + window.start))?;
        let (low, high) = heights.range();
        range = (range.0.min(low), range.1.max(high));
        let Some(old) = &old else { continue };
        let new = frame.values(window.size(), band, |_| heights.moved_to(read.start));
        let of_pixel = |pixel: UVec2| {
            let clipped = new.at(pixel).max(floor).min(ceiling);
            let at = rect.min + pitch * pixel.as_vec2();
            Movement::between(old.at(pixel), clipped, step, at)
        };
        let moved = band.samples().filter_map(of_pixel);
        of_pixels = moved.chain(of_pixels).reduce(Movement::union);
    }
    let of_bounds = Movement::of_range(map.bounds, range, rect);
    Ok(larger_or_exact(of_pixels, of_bounds))
}

/// The samples of its tile, or of all that was built. Its own bounds may stop short of them.
fn window(map: &HeightmapEntry, ground: &NewGround, description: &Description) -> Window {
    let whole = ground.window(description.bounds);
    let samples = description.resolution.map_or(whole.size(), UVec2::from);
    let start = ground.window(map.bounds).start;
    let mut end = (whole.start + samples).min(ground.lattice.samples);
    if let (Some(cells), Some(_)) = (description.tile_cells, map.tile) {
        end = end.min(start + cells + 1);
    }
    Window { start, end }
}

/// A map whose bounds are shorter than the `size` of its ground has left its last samples out.
fn frame(map: &HeightmapEntry, size: Vec2) -> Frame {
    let stored = UVec2::from(map.resolution);
    let covered = (Vec3::from(map.bounds.max) - Vec3::from(map.bounds.min)).xz();
    let is_short = (size - covered).cmpgt(0.5 * size / stored.as_vec2());
    Frame {
        resampled: UVec2::select(is_short, stored + 1, stored),
        stored,
    }
}

/// Its metres, with west first, unless the file is not there or too large to read.
fn decode(map: &HeightmapEntry, built: BuiltFiles) -> Option<Heights> {
    let is = |format: Format| map.file.ends_with(format.ending());
    let is_raw = is(Format::R32) || is(Format::R16) || is(Format::Unity);
    let file = HeightFile {
        path: map.file.clone(),
        range: map.range.map(Into::into),
        samples: is_raw.then_some(map.resolution.into()),
        channel: is(Format::Terrain3D).then_some(Channel::Red),
        ..HeightFile::default()
    };
    let (mut heights, _) = heights::read(&file, &(built.read)(&map.file)?).ok()?;
    if is(Format::Unity) {
        heights.rows_mut().for_each(|(_, row)| row.reverse());
    }
    (heights.window() == Window::whole(map.resolution.into())).then_some(heights)
}
