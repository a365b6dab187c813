//! Compares two meshes of the same triangles, vertex by vertex.

use glam::{DVec3, UVec2, Vec3Swizzles};
use orogen_core::Rect;
use orogen_core::mesh::Mesh;
use orogen_recipe::{Place, Problem};

use super::heat::{Heat, MOST_CELLS, warm};
use super::report::{Diff, Tally};

pub(super) fn compare(old: &Mesh, new: &Mesh) -> Result<(Diff, Heat), Problem> {
    if old.triangles() != new.triangles() {
        let message = "meshes with different triangles cannot be compared";
        let help = "give both the same base and levels, or look at each with `orogen preview`";
        return Err(Place::root().error(message, help));
    }
    let rect = Rect::around(new.positions().iter().map(|at| at.xz()));
    // Few enough cells that each holds a vertex.
    let cells = (new.positions().len().isqrt() as u32 / 2).clamp(1, MOST_CELLS);
    let mut heat = Heat::new(rect, UVec2::splat(cells));
    let mut tally = Tally::default();
    for (&before, &after) in old.positions().iter().zip(new.positions()) {
        let distance = before.distance(after);
        let rise = after.y - before.y;
        tally.add_point(after.xz(), distance, rise);
        let cell = heat.cell(after.xz());
        warm(&mut heat.changes, cell, distance.copysign(rise));
    }

    let mut whole_area = 0.0;
    for &triangle in new.triangles() {
        let before = corners(old, triangle);
        let after = corners(new, triangle);
        let area = vector_area(after).length();
        whole_area += area;
        if before != after {
            tally.add_area(area, swept_volume(before, after));
        }
    }
    let diff = Diff {
        compared: [rect.min.into(), rect.max.into()],
        ..tally.into_diff(whole_area)
    };
    Ok((diff, heat))
}

fn corners(mesh: &Mesh, triangle: [u32; 3]) -> [DVec3; 3] {
    triangle.map(|vertex| mesh.positions()[vertex as usize].as_dvec3())
}

/// The normal, with the triangle's area as its length.
fn vector_area([a, b, c]: [DVec3; 3]) -> DVec3 {
    (b - a).cross(c - a) / 2.0
}

/// The volume that a triangle passes through towards its front. Its vector area is quadratic along
/// the way, so Simpson's rule is exact.
fn swept_volume(before: [DVec3; 3], after: [DVec3; 3]) -> f64 {
    let halfway = [0, 1, 2].map(|corner| before[corner].midpoint(after[corner]));
    let area = (vector_area(before) + 4.0 * vector_area(halfway) + vector_area(after)) / 6.0;
    let shift = (after.iter().sum::<DVec3>() - before.iter().sum::<DVec3>()) / 3.0;
    area.dot(shift)
}
