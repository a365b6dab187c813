//! Whether an image shows a laid pattern, which must not be cut into patches.
//!
//! Bricks and planks have joints that run the whole way. Squares, herringbone and hexagons have
//! edges that fall on one another when the image is shifted. Natural ground has neither.

use glam::{IVec2, UVec2};

use crate::field::Field;

/// The changes between rows that count are those over this share of a side.
const STEP: f32 = 1.0 / 128.0;
/// The share of those changes, by their squares, that whole rows have in common.
const LEAST_IN_COMMON: f32 = 0.15;
/// The texels a side of the map of edges that is shifted.
const SIDE: i32 = 64;
/// Within so many of them, any map is like itself.
const NEAR: i32 = 4;
const LEAST_CORRELATION: f32 = 0.5;

pub(super) fn is_regular(field: &Field) -> bool {
    has_rows(field) || has_rows(&field.transposed()) || has_symmetry(field)
}

fn has_rows(field: &Field) -> bool {
    let rows = field.values.chunks(field.size.x as usize);
    let step = ((STEP * field.size.y as f32) as usize).max(1);
    let (mut in_common, mut all) = (0.0, 0.0);
    // The step across the image's side is left out, since a photograph may not repeat well.
    for (row, later) in rows.clone().zip(rows.skip(step)) {
        let changes = row.iter().zip(later).map(|(from, to)| to - from);
        let add = |(sum, squares), change: f32| (sum + change, squares + change * change);
        let (sum, squares) = changes.fold((0.0, 0.0), add);
        in_common += sum * sum / row.len() as f32;
        all += squares;
    }
    in_common > LEAST_IN_COMMON * all
}

fn has_symmetry(field: &Field) -> bool {
    let edges = edges(field);
    let rows: Vec<&[f32]> = edges.values.chunks(SIDE as usize).collect();
    let correlation = |shift: IVec2| {
        let shifted_rows = rows.iter().cycle().skip(shift.y as usize);
        let mut sum = 0.0;
        for (row, shifted) in rows.iter().zip(shifted_rows) {
            let (head, tail) = shifted.split_at(shift.x as usize);
            let pairs = row.iter().zip(tail.iter().chain(head));
            sum += pairs.map(|(one, other)| one * other).sum::<f32>();
        }
        sum / edges.values.len() as f32
    };
    // The opposite shifts give the same, and those along an axis are for `has_rows` to judge.
    let columns = NEAR..=SIDE - NEAR;
    let mut shifts = (NEAR..=SIDE / 2).flat_map(|y| columns.clone().map(move |x| IVec2::new(x, y)));
    shifts.any(|shift| correlation(shift) > LEAST_CORRELATION)
}

/// How much steeper each part is than those around it, standardized.
fn edges(field: &Field) -> Field {
    let (size, whole) = (UVec2::splat(SIDE as u32), field.size.as_ivec2());
    let steepness = Field::from_fn(size, |part| {
        let first = part * whole / SIDE;
        let end = ((part + 1) * whole / SIDE).max(first + 1);
        let texels = (first.y..end.y).flat_map(|y| (first.x..end.x).map(move |x| IVec2::new(x, y)));
        let sum: f32 = texels
            .map(|at| field.gradient(at).abs().element_sum())
            .sum();
        sum / (end - first).element_product() as f32
    });
    let around = steepness.blurred(NEAR as u32 / 2);
    Field::from_fn(size, |at| steepness.at(at) - around.at(at)).standardized()
}
