//! Heightmaps, of each tile or of the whole grid.

use glam::UVec2;
use orogen_core::{Heights, Lattice, Window, resample};
use orogen_export::heightmap::Heightmap;
use orogen_export::preset;
use orogen_recipe::{Place, Problem};
use orogen_work::{Cancelled, Fingerprint, Host};

use super::kind::{Output, Outputs, Scope};
use crate::description::{self, Description, Entry};
use crate::grid::design::FittedGrid;
use crate::grid::ground::Ground;
use crate::grid::part::Part;
use crate::grid::range;
use crate::job::{Failure, Sink};

pub(super) fn wanted<'a>(grid: &FittedGrid, host: &dyn Host) -> Result<Outputs<'a>, Cancelled> {
    let output = &grid.recipe.output;
    let of_tiles = output
        .tile_heightmaps
        .iter()
        .map(|&format| (format, Scope::EachTile));
    let of_the_whole = output
        .heightmaps
        .iter()
        .map(|&format| (format, Scope::Whole));
    let maps: Vec<(Heightmap, Scope)> = of_tiles.chain(of_the_whole).collect();

    let mut range = output.height_range;
    if range.is_none() && maps.iter().any(|(format, _)| format.has_range()) {
        let (low, high) = range::measure(&grid.stack, host)?;
        range = Some((low, if high > low { high } else { low + 1.0 }));
    }
    let mut outputs = Outputs::new();
    for (format, scope) in maps {
        let range = range.filter(|_| format.has_range());
        outputs.push(Box::new(HeightmapFile {
            format,
            scope,
            range,
        }));
    }
    Ok(outputs)
}

struct HeightmapFile {
    format: Heightmap,
    scope: Scope,
    /// The heights of 0 and 65535, if it holds integers.
    range: Option<(f32, f32)>,
}

impl Output for HeightmapFile {
    fn scope(&self) -> Scope {
        self.scope
    }

    fn files(&self, part: &Part) -> Vec<String> {
        vec![self.file(part)]
    }

    fn margin(&self) -> Option<u32> {
        Some(0)
    }

    fn fingerprint(&self, _part: &Part) -> Fingerprint {
        Fingerprint::default().with(&(self.format, self.range))
    }

    fn write(&self, part: &Part, ground: Ground, sink: &dyn Sink) -> Result<Entry, Failure> {
        let covered = part.lattice.rect(part.window);
        let lattice = Lattice {
            size: covered.max - covered.min,
            samples: part.window.size(),
        };
        let samples = preset::samples(self.format, lattice);
        let range = self.range.unwrap_or_default();
        let file = self.file(part);

        let mut sweep = Sweep {
            part,
            ground,
            samples,
            found: range::EMPTY,
        };
        sink.file(&file, &mut |out| {
            let bands = Window::whole(samples).bands(sweep.band_rows());
            self.format.write(
                samples,
                range,
                bands.map_while(|band| sweep.heights(band).ok()),
                out,
            )
        })?;
        Ok(Entry::Heightmap(description::Heightmap {
            file,
            tile: part.tile.map(Into::into),
            resolution: samples.into(),
            bounds: part.bounds(sweep.found),
            range: self.range.map(Into::into),
            import: preset::import_settings(self.format, lattice, covered.min, range),
        }))
    }

    fn warning(&self, description: &Description) -> Option<Problem> {
        let (floor, ceiling) = self.range?;
        let low = description.bounds.min[1];
        let high = description.bounds.max[1];
        if floor <= low && high <= ceiling {
            return None;
        }
        let span = format!("from {low:.1} m to {high:.1} m");
        Some(Place::root().field("output").field("height_range").warning(
            format!("the terrain runs {span}, so its 16-bit heightmaps are clipped"),
            format!("write `({}, {})`", low.floor(), high.ceil()),
        ))
    }
}

impl HeightmapFile {
    fn file(&self, part: &Part) -> String {
        part.name.file(self.format.ending())
    }
}

/// A part's heights, resampled band by band.
struct Sweep<'a> {
    part: &'a Part,
    ground: Ground<'a>,
    /// The columns and rows of the heightmap.
    samples: UVec2,
    /// The range of the heights that it has read.
    found: (f32, f32),
}

impl Sweep<'_> {
    /// The heightmap's rows that read no more than a band of the grid's.
    fn band_rows(&self) -> u32 {
        let most = self.ground.stack.band_rows();
        (most * self.samples.y / self.part.window.size().y).clamp(1, most)
    }

    fn heights(&mut self, band: Window) -> Result<Heights, Cancelled> {
        let window = self.part.window;
        let resampled = resample::rows(
            window.size(),
            self.samples,
            band.rows(),
            |needed| match self
                .ground
                .exactly(needed.moved_to(needed.start + window.start))
            {
                Ok(heights) => {
                    self.found = range::union(self.found, heights.range());
                    heights.moved_to(needed.start)
                }
                Err(Cancelled) => Heights::filled(needed, 0.0),
            },
        );
        self.ground.cancel.check()?;
        Ok(resampled)
    }
}
