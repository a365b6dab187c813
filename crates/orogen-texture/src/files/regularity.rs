//! Whether an image shows rows or columns, as bricks, tiles and planks do.
//!
//! Joints that run the whole way make the means of the rows differ sharply, and by far more than
//! the grain of a natural surface does.

use glam::IVec2;

use crate::field::Field;

/// The changes that count are those over this share of a side.
const STEP: f32 = 1.0 / 128.0;
/// The share of those changes, by their squares, that whole rows or columns have in common.
const LEAST_IN_COMMON: f32 = 0.15;

pub(super) fn has_rows(field: &Field) -> bool {
    [IVec2::X, IVec2::Y]
        .into_iter()
        .any(|across| has_lines(field, across))
}

fn has_lines(field: &Field, across: IVec2) -> bool {
    let along = IVec2::ONE - across;
    let [lines, length] = [across, along].map(|axis| axis.dot(field.size.as_ivec2()));
    let step = ((STEP * lines as f32) as i32).max(1) * across;
    let (mut in_common, mut all) = (0.0, 0.0);
    // The step across the image's side is left out, since a photograph may not repeat well.
    for line in 0..lines - step.max_element() {
        let texels = (0..length).map(|place| line * across + place * along);
        let changes = texels.map(|at| field.at(at + step) - field.at(at));
        let add = |(sum, squares), change: f32| (sum + change, squares + change * change);
        let (sum, squares) = changes.fold((0.0, 0.0), add);
        in_common += sum * sum / length as f32;
        all += squares;
    }
    in_common > LEAST_IN_COMMON * all
}
