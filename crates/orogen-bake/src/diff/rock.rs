//! Where solids come, go or change their shape, as vertical lines meet them.

use glam::{UVec2, Vec2};
use orogen_core::Window;
use orogen_mask::Carve;
use orogen_solid::Faces;
use orogen_work::{Cancel, Cancelled, Fingerprint};

use super::change::SurfaceChange;
use super::overlap::{Overlap, ground_fingerprint};
use crate::grid::Terrain;

pub(super) fn compare(
    overlap: &Overlap,
    cancel: Cancel,
) -> Result<Option<SurfaceChange>, Cancelled> {
    overlap.total_change(fingerprint, |block| measure(overlap, block, cancel), cancel)
}

fn fingerprint(grid: &Terrain, window: Window) -> Option<Fingerprint> {
    let solids = grid.solids.as_deref()?;
    let own = solids.fingerprint(window)?;
    Some(ground_fingerprint(grid, window, solids.margin()).with_part(&own))
}

fn measure(
    overlap: &Overlap,
    block: Window,
    cancel: Cancel,
) -> Result<Option<SurfaceChange>, Cancelled> {
    let old = Columns::new(overlap, overlap.old, block, cancel)?;
    let new = Columns::new(overlap, overlap.new, block, cancel)?;
    let change = |sample: UVec2| {
        let at = overlap.lattice.position(sample);
        let [before, after] = [old.nearest(at), new.nearest(at)];
        let mut change = SurfaceChange {
            largest: before.difference(after),
            at: at.into(),
            ..SurfaceChange::default()
        };
        let area = match (before.is_rock, after.is_rock) {
            (false, true) => &mut change.added,
            (true, false) => &mut change.removed,
            (true, true) if before != after => &mut change.moved,
            _ => return None,
        };
        *area = overlap.sample_area(sample);
        Some(change)
    };
    Ok(SurfaceChange::total(block.samples().map(change)))
}

/// The faces over each of a grid's own samples under a block.
struct Columns {
    samples: Window,
    spacing: Vec2,
    faces: Vec<Faces>,
}

impl Columns {
    fn new(
        overlap: &Overlap,
        grid: &Terrain,
        block: Window,
        cancel: Cancel,
    ) -> Result<Self, Cancelled> {
        let samples = overlap.samples_under(grid, block);
        let read = samples.grown(grid.holes.margin(), grid.lattice().samples);
        let heights = grid.heights(read, cancel)?;
        let of_rock = (grid.solids.as_ref()).and_then(|solids| solids.faces(&heights, samples));
        let of_ground = |sample| Faces::of_ground(heights.at(sample));
        Ok(Self {
            samples,
            spacing: grid.lattice().spacing(),
            faces: of_rock.unwrap_or_else(|| samples.samples().map(of_ground).collect()),
        })
    }

    fn nearest(&self, at: Vec2) -> &Faces {
        let sample = (at / self.spacing).round().as_uvec2();
        let Window { start, end } = self.samples;
        &self.faces[self.samples.index(sample.clamp(start, end - 1))]
    }
}
