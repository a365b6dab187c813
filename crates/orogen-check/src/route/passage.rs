//! Passages such as bridges and tunnels, which join two cells and nothing that lies between them.

use glam::{UVec2, Vec3, Vec3Swizzles};
use orogen_stage::{Stack, Transect};
use orogen_work::{Cancel, Cancelled};

use crate::slope::cell_at;

/// The metres by which a passage may lie off the ground where it is entered.
const STEP: f32 = 1.0;

/// The cells at the two ends of a passage.
#[derive(Clone, Copy, Debug)]
pub(crate) struct OffMeshLink(pub(super) [UVec2; 2]);

/// The passages that are nowhere steeper than `max_grade`, and whose ends lie on the ground.
pub(crate) fn passages(
    ground: &Stack,
    max_grade: f32,
    cancel: Cancel,
) -> Result<Vec<OffMeshLink>, Cancelled> {
    let lattice = ground.lattice();
    let spacing = lattice.spacing().max_element();
    let mut passages = Vec::new();
    for line in ground.fits().flat_map(|fit| &fit.structure.passages) {
        let ends = [line[0], line[line.len() - 1]];
        let places = ends.map(|end| end.xz());
        let heights = Transect::new(ground, &places).heights(cancel)?;
        let is_grounded = |end: usize| (heights[end] - ends[end].y).abs() <= STEP + spacing / 4.0;
        if is_grounded(0) && is_grounded(1) && steepest(line) <= max_grade {
            passages.push(OffMeshLink(places.map(|at| cell_at(lattice, at))));
        }
    }
    let cells = ground.region().cells();
    passages.retain(|OffMeshLink(mouths)| mouths.iter().all(|&mouth| cells.contains(mouth)));
    Ok(passages)
}

fn steepest(line: &[Vec3]) -> f32 {
    let grade = |&[from, to]: &[Vec3; 2]| (to.y - from.y).abs() / from.xz().distance(to.xz());
    line.array_windows().map(grade).fold(0.0, f32::max)
}
