//! Greedy insertion by a measure that the caller chooses.

use std::collections::BinaryHeap;

use glam::UVec2;
use orogen_work::{Cancel, Cancelled};

use crate::border::TileBorder;
use crate::delaunay::Delaunay;
use crate::regular;
use crate::triangulation::Triangulation;

/// A Delaunay mesh of the rectangle from (0, 0) on whose sides the samples of `border` lie, corners
/// included.
///
/// `worst` is given each face. If that is not good enough, it returns how bad it is, as a positive
/// number, and the sample that would mend it: one in or on the face, but none of its corners and
/// not on the border. The worst face is mended first, as long as there are under `most_triangles`.
pub fn insert_greedily(
    border: &[UVec2],
    most_triangles: usize,
    worst: impl Fn([UVec2; 3]) -> Option<(f32, UVec2)>,
    cancel: Cancel,
) -> Result<Triangulation, Cancelled> {
    let mut border = border.to_vec();
    border.sort_unstable_by_key(UVec2::to_array);
    border.dedup();
    let last = border.iter().copied().fold(UVec2::ZERO, UVec2::max);
    let border = TileBorder::through(&border, last);
    let coarsest = regular::mesh(last + 1, last.max_element() + 1, &border, cancel)?;
    let mut delaunay = Delaunay::new(coarsest, cancel)?;

    // The bits of a positive number sort as it does.
    let flaw = |delaunay: &Delaunay, face: u32| {
        let (badness, sample) = worst(delaunay.corners(face))?;
        let vertices = delaunay.mesh.triangles[face as usize];
        Some((badness.to_bits(), face, vertices, sample.to_array()))
    };
    let faces = 0..delaunay.mesh.triangles.len() as u32;
    let mut flaws: BinaryHeap<_> = faces.filter_map(|face| flaw(&delaunay, face)).collect();
    while delaunay.mesh.triangles.len() + 2 <= most_triangles
        && let Some((_, face, vertices, sample)) = flaws.pop()
    {
        cancel.check()?;
        let is_unchanged = delaunay.mesh.triangles[face as usize] == vertices;
        if is_unchanged {
            delaunay.insert(face, sample.into());
            let fan = delaunay.fan().iter();
            flaws.extend(fan.filter_map(|&face| flaw(&delaunay, face)));
        }
    }
    delaunay.mesh.optimised(cancel)
}

#[cfg(test)]
mod tests {
    use orogen_core::Window;

    use super::*;
    use crate::raster::{cover, doubled_area};

    /// A mesh of 9 by 5 samples that wants all of them.
    fn insatiable(most_triangles: usize) -> Triangulation {
        let border = [(8, 4), (0, 0), (3, 0), (8, 0), (0, 4)].map(UVec2::from);
        let worst = |corners: [UVec2; 3]| {
            let mut found = None;
            cover(corners, Window::new(1..8, 1..4), |sample, _| {
                if !corners.contains(&sample) {
                    found = Some((1.0, sample));
                }
            });
            found
        };
        insert_greedily(&border, most_triangles, worst, Cancel::NEVER).unwrap()
    }

    #[test]
    fn it_takes_every_sample_that_is_asked_for_and_covers_its_rectangle_once() {
        let mesh = insatiable(usize::MAX);
        assert_eq!(mesh.vertices.len(), 5 + 7 * 3);
        let areas = mesh.triangles.iter();
        let areas = areas.map(|&triangle| doubled_area(mesh.corners(triangle)));
        assert!(areas.clone().all(|area| area > 0));
        assert_eq!(areas.sum::<i64>(), 2 * 8 * 4);
    }

    #[test]
    fn it_keeps_within_its_budget() {
        assert_eq!(insatiable(10).triangles.len(), 9);
    }
}
