//! Heightmaps, of each tile or of the whole grid.

use orogen_core::{Heights, Window};
use orogen_export::preset::{Frame, Misfit, Preset};
use orogen_recipe::{Grid, Place, Problem};
use orogen_work::{Cancelled, Evaluation, Fingerprint};

use super::kind::{Output, OutputKind, Outputs, Scope, SizeEstimate};
use super::requests::{self, SCOPES};
use crate::description::{self, Bounds, Description, Entry};
use crate::grid::ground::Ground;
use crate::grid::part::Part;
use crate::grid::range;
use crate::grid::terrain::Terrain;
use crate::job::{Failure, Sink};

pub(super) const KIND: OutputKind = OutputKind {
    wanted,
    estimate: Some(estimate),
    is_in_tile: false,
};

fn estimate(recipe: &Grid, parts: &[Part]) -> SizeEstimate {
    let mut bytes = 0;
    for scope in SCOPES {
        for preset in requests::heightmaps(&recipe.output, scope) {
            let parts = scope.parts(parts).iter();
            let pixels: u64 = parts.map(|part| part.pixels(preset)).sum();
            bytes += preset.format.sample_bytes() * pixels;
        }
    }
    SizeEstimate::of_bytes(bytes)
}

fn wanted(grid: &Terrain, evaluation: &Evaluation) -> Result<Outputs, Cancelled> {
    let output = &grid.recipe.output;
    let mut maps = Vec::new();
    for scope in SCOPES {
        let presets = requests::heightmaps(output, scope);
        maps.extend(presets.into_iter().map(|preset| (preset, scope)));
    }

    let mut range = output.height_range;
    if range.is_none() && maps.iter().any(|(preset, _)| preset.format.has_range()) {
        let (low, high) = range::measure(&grid.stack, evaluation)?;
        range = Some((low, if high > low { high } else { low + 1.0 }));
    }
    let mut outputs = Outputs::new();
    for (preset, scope) in maps {
        let range = range.filter(|_| preset.format.has_range());
        outputs.push(Box::new(HeightmapFile {
            preset,
            scope,
            range,
            misfit: preset.misfit(grid.stack.lattice(), grid.stack.region()),
        }));
    }
    Ok(outputs)
}

struct HeightmapFile {
    preset: Preset,
    scope: Scope,
    /// The heights of 0 and 65535, if it holds integers.
    range: Option<(f32, f32)>,
    misfit: Option<Misfit>,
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
        Fingerprint::default().with(&(self.preset, self.range))
    }

    fn write(&self, part: &Part, ground: Ground, sink: &dyn Sink) -> Result<Entry, Failure> {
        let frame = part.frame(self.preset);
        let range = self.range.unwrap_or_default();
        let file = self.file(part);

        let mut sweep = Resampler {
            part,
            ground,
            frame,
            found: range::EMPTY,
        };
        sink.file(&file, &mut |out| {
            let bands = frame.bands(part.window.size(), ground.stack.band_rows());
            let heights = bands.map_while(|band| sweep.heights(band).ok());
            self.preset.format.write(frame.stored, range, heights, out)
        })?;
        Ok(Entry::Heightmap(description::HeightmapEntry {
            file,
            tile: part.tile.map(Into::into),
            resolution: frame.stored.into(),
            bounds: sweep.bounds(),
            range: self.range.map(Into::into),
            import: self
                .preset
                .import_settings(part.lattice, part.region, part.window, range),
        }))
    }

    fn warning(&self, description: &Description) -> Option<Problem> {
        if let Some(misfit) = self.misfit {
            return Some(misfit_warning(misfit));
        }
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
        part.map_file(self.preset, self.preset.format.ending())
    }
}

fn misfit_warning(misfit: Misfit) -> Problem {
    let tile_heightmaps = Place::root().field("output").field("tile_heightmaps");
    match misfit {
        Misfit::TooLarge => Place::root().field("size").warning(
            "this terrain does not fit in Terrain3D's regions",
            "write at most 1,600 km a side",
        ),
        Misfit::CornerOffRegions(metres) => Place::root().field("region").field("from").warning(
            "this region does not start where Terrain3D's regions do, so it would be misplaced",
            format!("write multiples of {metres}"),
        ),
        Misfit::TilesOffRegions => tile_heightmaps.warning(
            "these tiles do not start where Terrain3D's regions do, so it would misplace them",
            "write `heightmaps: [Terrain3D]`, or use square cells and a larger `tile`",
        ),
        Misfit::TilesTooFar => tile_heightmaps.warning(
            "some tiles start past 8192 m, the most that Terrain3D's Import Position takes",
            "write `heightmaps: [Terrain3D]`, or call `import_images` from a script",
        ),
    }
}

/// A part's heights, resampled band by band.
struct Resampler<'a> {
    part: &'a Part,
    ground: Ground<'a>,
    frame: Frame,
    /// The range of the heights that it has read.
    found: (f32, f32),
}

impl Resampler<'_> {
    /// The box around the ground from the map's first sample to its last.
    fn bounds(&self) -> Bounds {
        let Frame { resampled, stored } = self.frame;
        let mut bounds = self.part.bounds(self.found);
        for (axis, across) in [(0, 0), (2, 1)] {
            if stored[across] < resampled[across] {
                let length = bounds.max[axis] - bounds.min[axis];
                bounds.max[axis] -= length / (resampled[across] - 1) as f32;
            }
        }
        bounds
    }

    fn heights(&mut self, band: Window) -> Result<Heights, Cancelled> {
        let window = self.part.window;
        let resampled = self.frame.values(window.size(), band, |needed| {
            let in_world = needed.moved_to(needed.start + window.start);
            match self.ground.exactly(in_world) {
                Ok(heights) => {
                    self.found = range::union(self.found, heights.range());
                    heights.moved_to(needed.start)
                }
                Err(Cancelled) => Heights::filled(needed, 0.0),
            }
        });
        self.ground.cancel.check()?;
        Ok(resampled)
    }
}
