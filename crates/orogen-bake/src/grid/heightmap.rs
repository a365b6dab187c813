//! The heightmaps of a grid.

use std::io;

use orogen_core::{Lattice, Window, resample};
use orogen_export::heightmap::Heightmap;
use orogen_export::preset;
use orogen_recipe::{Output, Place, Problem};

use super::{Field, GridPlan, Part};
use crate::description::{self, Bounds};
use crate::{Job, Sink};

const NO_HEIGHTS: (f32, f32) = (f32::INFINITY, f32::NEG_INFINITY);

fn union((low, high): (f32, f32), other: (f32, f32)) -> (f32, f32) {
    (low.min(other.0), high.max(other.1))
}

/// The range of the heightmaps that need one: the recipe's, or else the whole terrain's.
pub(super) fn range(output: &Output, field: &Field) -> Option<(f32, f32)> {
    let measure = || {
        let bands = field.lattice().whole().bands(Field::BAND_ROWS);
        let (low, high) = bands
            .map(|band| field.heights(band).range())
            .fold(NO_HEIGHTS, union);
        (low, if high > low { high } else { low + 1.0 })
    };
    let is_needed = output
        .heightmaps
        .iter()
        .chain(&output.tile_heightmaps)
        .any(|map| map.has_range());
    is_needed.then(|| output.height_range.unwrap_or_else(measure))
}

impl GridPlan<'_> {
    pub(super) fn heightmap_job(&self, map: Heightmap, part: Part) -> Job {
        let fingerprint = self
            .field
            .fingerprint(part.window)
            .with(&(map, self.range_of(map)))
            .finish();
        Job::new(vec![self.heightmap_name(map, part)], fingerprint)
    }

    pub(super) fn write_heightmap(
        &self,
        map: Heightmap,
        part: Part,
        sink: &dyn Sink,
    ) -> io::Result<description::Heightmap> {
        let (file, window) = (self.heightmap_name(map, part), part.window);
        let [origin, end] =
            [window.start, window.end - 1].map(|corner| self.field.lattice().position(corner));
        let grid = Lattice {
            size: end - origin,
            samples: window.size(),
        };
        let (samples, range) = (preset::samples(map, grid), self.range_of(map));
        let mut found = NO_HEIGHTS;
        sink.file(&file, &mut |out| {
            let rows = (Field::BAND_ROWS * samples.y / grid.samples.y).clamp(1, Field::BAND_ROWS);
            let bands = Window::whole(samples).bands(rows).map(|band| {
                resample::rows(grid.samples, samples, band.rows(), |needed| {
                    let heights = self
                        .field
                        .heights(needed.moved_to(needed.start + window.start));
                    found = union(found, heights.range());
                    heights.moved_to(needed.start)
                })
            });
            map.write(samples, range.unwrap_or_default(), bands, out)
        })?;
        Ok(description::Heightmap {
            file,
            tile: part.tile.map(Into::into),
            resolution: samples.into(),
            bounds: self.field.bounds(window, found),
            range: range.map(Into::into),
            import: preset::import_settings(map, grid, origin, range.unwrap_or_default()),
        })
    }

    /// A warning if the terrain leaves the range that the recipe gives.
    pub(super) fn clipping(
        &self,
        Bounds {
            min: [_, low, _],
            max: [_, high, _],
        }: Bounds,
    ) -> Option<Problem> {
        self.height_range
            .filter(|range| low < range.0 || high > range.1)?;
        let message = format!(
            "the terrain runs from {low:.1} m to {high:.1} m, so its 16-bit heightmaps are clipped"
        );
        Some(Place::root().field("output").field("height_range").warning(
            message,
            format!("write `({}, {})`", low.floor(), high.ceil()),
        ))
    }

    fn heightmap_name(&self, map: Heightmap, part: Part) -> String {
        format!("{}_{}", self.name(part), map.ending())
    }

    fn range_of(&self, map: Heightmap) -> Option<(f32, f32)> {
        self.height_range.filter(|_| map.has_range())
    }
}
