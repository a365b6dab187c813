//! The steepness of cells. Cells are compared by grade, the rise for each metre, which is much
//! cheaper than the angle and in the same order.

use glam::{UVec2, Vec2};
use orogen_core::{Heights, Lattice};

/// The grade of the steeper triangle of each cell between `corners`.
pub(crate) fn grades(corners: &Heights, spacing: Vec2) -> Heights {
    let cells = corners.window().cells();
    let squared = |east: f32, south: f32| {
        let along_x = east / spacing.x;
        let along_z = south / spacing.y;
        along_x * along_x + along_z * along_z
    };
    let mut grades = Heights::filled(cells, 0.0);
    for (row, grades) in grades.rows_mut() {
        let north = &corners.row(row)[..=grades.len()];
        let south = &corners.row(row + 1)[..=grades.len()];
        for (x, grade) in grades.iter_mut().enumerate() {
            let near = squared(north[x + 1] - north[x], south[x] - north[x]);
            let far = squared(south[x] - south[x + 1], north[x + 1] - south[x + 1]);
            *grade = near.max(far).sqrt();
        }
    }
    grades
}

/// The angle of a grade.
pub(crate) fn degrees(grade: f32) -> f32 {
    libm::atanf(grade).to_degrees()
}

/// The greatest grade whose angle is at most `limit`, which is not negative. A tangent would round
/// otherwise than [`degrees`], so this bisects the floats, whose bits ascend with them.
pub(crate) fn steepest_grade(limit: f32) -> f32 {
    let mut within = 0;
    let mut beyond = f32::INFINITY.to_bits() + 1;
    while beyond - within > 1 {
        let middle = u32::midpoint(within, beyond);
        if degrees(f32::from_bits(middle)) <= limit {
            within = middle;
        } else {
            beyond = middle;
        }
    }
    f32::from_bits(within)
}

/// The cell that holds a point, or the nearest one.
pub(crate) fn cell_at(lattice: Lattice, point: Vec2) -> UVec2 {
    let cell = (point / lattice.spacing()).as_uvec2();
    cell.min(lattice.cells() - 1)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_cell_is_as_steep_as_its_steeper_triangle() {
        let corners = Heights::from_rows(&[vec![0.0, 0.0, 0.0], vec![0.0, 0.0, 12.0]]);
        assert_eq!(grades(&corners, Vec2::new(3.0, 4.0)).values(), [0.0, 5.0]);
    }

    #[test]
    fn the_steepest_grade_is_the_last_within_the_limit() {
        for limit in [0.0, 0.001, 10.0, 45.0, 89.9] {
            let grade = steepest_grade(limit);
            assert!(degrees(grade) <= limit);
            assert!(degrees(grade.next_up()) > limit);
        }
        assert_eq!(steepest_grade(90.001), f32::INFINITY);
    }
}
