//! Heights from a normal map: Poisson's equation, relaxed on ever finer grids.

use glam::{IVec2, UVec2};

use crate::field::{Field, decode_normal};
use crate::image::Image;

/// The texels a side of the coarsest grid. Wider hills than its few sweeps raise would only make
/// the repeats of a blend visible.
const COARSEST: u32 = 32;
const SWEEPS: usize = 6;
/// The least Z of a normal, which bounds its slope.
const LEAST_UPRIGHT: f32 = 0.25;

/// Heights that have about the slopes of `normals`, in texels.
pub(super) fn heights(normals: &Image) -> Field {
    let slope = |axis: usize, sign: f32| {
        Field::of_image(normals, |texel| {
            let normal = decode_normal(texel);
            sign * normal[axis] / normal.z.max(LEAST_UPRIGHT)
        })
    };
    solve(&slope(0, -1.0), &slope(1, 1.0))
}

/// From the rise along the rows, and down the columns.
fn solve(along: &Field, down: &Field) -> Field {
    let size = along.size;
    let mut heights = Field::filled(size, 0.0);
    if size.max_element() > COARSEST {
        let coarse = solve(&halved(along), &halved(down));
        heights = Field::from_fn(size, |at| 2.0 * coarse.at(at / 2));
    }
    let divergence = Field::from_fn(size, |at| along.gradient(at).x + down.gradient(at).y);
    for _ in 0..SWEEPS {
        // Jacobi's method. A texel's own part in its mean damps the chequer that it would keep.
        heights = Field::from_fn(size, |at| {
            let steps = [IVec2::ZERO, IVec2::X, IVec2::Y, IVec2::NEG_X, IVec2::NEG_Y];
            let sum: f32 = steps.iter().map(|step| heights.at(at + step)).sum();
            (sum - divergence.at(at)) / steps.len() as f32
        });
    }
    heights
}

fn halved(field: &Field) -> Field {
    Field::from_fn((field.size + UVec2::ONE) / 2, |at| {
        let corners = [IVec2::ZERO, IVec2::X, IVec2::Y, IVec2::ONE];
        0.25 * corners
            .iter()
            .map(|step| field.at(2 * at + step))
            .sum::<f32>()
    })
}
