//! Normals of a height grid. Each depends on the neighbouring heights and the spacing alone, so
//! tiles agree on their borders.

use glam::{IVec2, UVec2, Vec3};
use orogen_core::simd::vectorised;
use orogen_core::{Heights, Lattice, Window};
use rayon::prelude::*;

use crate::{Normals, unit};

/// How many samples around a window its normals read.
pub const MARGIN: u32 = 1;

/// A sample's neighbours, counter-clockwise from above, where cells are cut from north-east to
/// south-west.
const RING: [[i32; 2]; 6] = [[1, 0], [1, -1], [0, -1], [-1, 0], [-1, 1], [0, 1]];

/// The normal at each sample of `window`.
/// `heights` must reach [`MARGIN`] further, where the grid does.
pub fn normals(heights: &Heights, lattice: Lattice, window: Window, method: Normals) -> Vec<Vec3> {
    let mut normals = vec![Vec3::ZERO; window.area()];
    fill(heights, lattice, window, method, &mut normals);
    normals
}

/// As [`normals`], into a buffer with room for one for each sample.
pub fn fill(
    heights: &Heights,
    lattice: Lattice,
    window: Window,
    method: Normals,
    normals: &mut [Vec3],
) {
    let rows = normals
        .par_chunks_mut(window.width())
        .zip(window.rows())
        .with_min_len(64);
    rows.for_each(|(normals, row)| {
        let at = |column| UVec2::new(column, row);
        match method {
            Normals::Smooth | Normals::Flat => {
                central_row(heights, lattice, at(window.start.x), normals);
            }
            Normals::FaceAverage | Normals::Area | Normals::Angle => {
                for (normal, column) in normals.iter_mut().zip(window.columns()) {
                    *normal = from_faces(heights, lattice, at(column), method);
                }
            }
        }
    });
}

/// The tangent for a normal, where u runs along +X and v along +Z.
#[inline]
pub fn tangent(normal: Vec3) -> [f32; 4] {
    Vec3::new(normal.y, -normal.x, 0.0)
        .normalize_or(Vec3::X)
        .extend(1.0)
        .to_array()
}

/// Central differences along a row from `first` on; one-sided on the grid's border.
fn central_row(heights: &Heights, lattice: Lattice, first: UVec2, normals: &mut [Vec3]) {
    let spacing = lattice.spacing();
    let north = first.y.saturating_sub(1);
    let south = (first.y + 1).min(lattice.cells().y);
    let per_z = 1.0 / ((south - north) as f32 * spacing.y);
    let end = first.x + normals.len() as u32;

    for column in [0, lattice.cells().x] {
        if !(first.x..end).contains(&column) {
            continue;
        }
        let at = |column, row| heights.at(UVec2::new(column, row));
        let west = column.saturating_sub(1);
        let slope_x = (at(west + 1, first.y) - at(west, first.y)) / spacing.x;
        let slope_z = (at(column, south) - at(column, north)) * per_z;
        normals[(column - first.x) as usize] = from_slopes(slope_x, slope_z);
    }

    let inner = first.x.max(1)..end.min(lattice.cells().x);
    if inner.is_empty() {
        return;
    }
    let part = |row, columns| heights.row_within(row, Window::new(columns, row..row + 1));
    let to_west = part(first.y, inner.start - 1..inner.end - 1);
    let to_east = part(first.y, inner.start + 1..inner.end + 1);
    let across = to_west.iter().zip(to_east);
    let down = part(north, inner.clone())
        .iter()
        .zip(part(south, inner.clone()));
    let per_x = 0.5 / spacing.x;
    let normals = &mut normals[(inner.start - first.x) as usize..];
    vectorised(
        #[inline(always)]
        || {
            for ((normal, (west, east)), (north, south)) in normals.iter_mut().zip(across).zip(down)
            {
                *normal = from_slopes((east - west) * per_x, (south - north) * per_z);
            }
        },
    );
}

#[inline(always)]
fn from_slopes(x: f32, z: f32) -> Vec3 {
    let y = 1.0 / (x * x + z * z + 1.0).sqrt();
    Vec3::new(-x * y, y, -z * y)
}

fn from_faces(heights: &Heights, lattice: Lattice, at: UVec2, method: Normals) -> Vec3 {
    let edges = RING.map(|step| edge(heights, lattice, at, step.into()));
    let mut sum = Vec3::ZERO;
    for i in 0..edges.len() {
        if let (Some(first), Some(second)) = (edges[i], edges[(i + 1) % edges.len()]) {
            sum += method.share(first, second);
        }
    }
    unit(sum)
}

/// The way from a sample to its neighbour, if the grid has that neighbour.
#[inline]
fn edge(heights: &Heights, lattice: Lattice, from: UVec2, step: IVec2) -> Option<Vec3> {
    let to = from.checked_add_signed(step)?;
    if !lattice.whole().contains(to) {
        return None;
    }
    let run = step.as_vec2() * lattice.spacing();
    Some(Vec3::new(run.x, heights.at(to) - heights.at(from), run.y))
}
