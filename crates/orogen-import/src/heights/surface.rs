//! A mesh's top surface, by scan conversion of its triangles as seen from above.

use std::ops::RangeInclusive;

use glam::{DVec2, UVec2, Vec3, Vec3Swizzles};
use orogen_core::{Heights, Window};

use super::options::HeightFile;
use super::raster::Raster;
use crate::Fault;
use crate::mesh::{self, Companion, ImportedMesh, MeshFile};

/// How far rounding may have moved a vertex, as a part of the mesh's largest coordinate.
const ROUNDING: f64 = 4.0 * f32::EPSILON as f64;
/// The most that a vertex is moved onto a row or a column, in cells.
const LONGEST_SNAP: f64 = 0.25;

/// The highest point over each sample. The outer samples lie on the box around the mesh.
pub(super) fn decode(
    file: &HeightFile,
    bytes: &[u8],
    companion: Companion,
) -> Result<Raster, Fault> {
    let Some(samples) = file.resample else {
        return Err(Fault::new(
            "it is a mesh, which has no columns and rows of its own",
            "add `resample: (257, 257)`, with the samples to take of its top surface",
        ));
    };
    let window = Window::whole(samples.into());
    let mesh_file = MeshFile {
        path: file.path.clone(),
        up: file.up.unwrap_or_default(),
    };
    let model = mesh::read(&mesh_file, bytes, companion)?;
    let grid = SampleGrid::over(&model, window.size())?;

    let mut top = Heights::filled(window, f32::NAN);
    for face in &model.faces {
        draw(&mut top, face.map(|corner| grid.point(corner.position)));
    }
    let heights = top.into_values().into_iter().map(f64::from);
    Ok(Raster {
        cell_size: Some(grid.cell.into()),
        conversions: model.conversion().into_iter().collect(),
        ..Raster::new(file, window, None, heights)
    })
}

/// Where the samples lie on the ground.
struct SampleGrid {
    first: DVec2,
    cell: DVec2,
    /// A vertex within so many cells of a row or a column is taken to lie on it, so that rounding
    /// leaves no gaps along the border.
    snap: DVec2,
}

impl SampleGrid {
    fn over(model: &ImportedMesh, samples: UVec2) -> Result<Self, Fault> {
        let (min, max) = model.bounds();
        let size = max.xz().as_dvec2() - min.xz().as_dvec2();
        if size.min_element() <= 0.0 {
            return Err(Fault::new(
                "it has no faces that cover any ground",
                "export it with its faces; if its Z axis points up, add `up: Z`",
            ));
        }
        let cell = size / (samples - 1).as_dvec2();
        let largest = f64::from(min.abs().max(max.abs()).max_element());
        Ok(Self {
            first: min.xz().as_dvec2(),
            cell,
            snap: (ROUNDING * largest / cell).min(DVec2::splat(LONGEST_SNAP)),
        })
    }

    fn point(&self, position: Vec3) -> RasterVertex {
        let exact = (position.xz().as_dvec2() - self.first) / self.cell;
        let nearest = exact.round();
        let is_close = (exact - nearest).abs().cmple(self.snap);
        let at = DVec2::select(is_close, nearest, exact);
        RasterVertex {
            column: at.x,
            row: at.y,
            height: position.y.into(),
        }
    }
}

#[derive(Clone, Copy)]
struct RasterVertex {
    column: f64,
    row: f64,
    height: f64,
}

/// Raises the samples under a triangle to it. An upright one counts with its top edge.
fn draw(top: &mut Heights, mut corners: [RasterVertex; 3]) {
    corners.sort_by(|a, b| a.row.total_cmp(&b.row));
    let [north, middle, south] = corners;
    let size = top.window().size();
    for row in samples_between(north.row, south.row, size.y) {
        let line = &mut top.values_mut()[row * size.x as usize..][..size.x as usize];
        let row = row as f64;
        if north.row == south.row {
            draw_span(line, north, middle);
            draw_span(line, middle, south);
            draw_span(line, north, south);
        } else if row < middle.row || middle.row == south.row {
            draw_span(line, cross(north, middle, row), cross(north, south, row));
        } else {
            draw_span(line, cross(middle, south, row), cross(north, south, row));
        }
    }
}

/// Where an edge crosses a row. Both faces of the edge get the same point, so no gap opens.
fn cross(north: RasterVertex, south: RasterVertex, row: f64) -> RasterVertex {
    let along = ((row - north.row) / (south.row - north.row)).clamp(0.0, 1.0);
    RasterVertex {
        column: north.column + along * (south.column - north.column),
        row,
        height: north.height + along * (south.height - north.height),
    }
}

fn draw_span(line: &mut [f32], mut west: RasterVertex, mut east: RasterVertex) {
    if west.column > east.column {
        std::mem::swap(&mut west, &mut east);
    }
    let width = east.column - west.column;
    for column in samples_between(west.column, east.column, line.len() as u32) {
        let height = if width > 0.0 {
            let along = ((column as f64 - west.column) / width).clamp(0.0, 1.0);
            west.height + along * (east.height - west.height)
        } else {
            west.height.max(east.height)
        };
        // Adding zero turns -0 into 0, between which `max` may choose either.
        line[column] = line[column].max(height as f32 + 0.0);
    }
}

/// Those of `count` samples that lie from `low` to `high`, or miss that only by rounding.
fn samples_between(low: f64, high: f64, count: u32) -> RangeInclusive<usize> {
    const SLACK: f64 = 1e-9;
    let first = (low - SLACK).ceil() as usize;
    let last = (high + SLACK).floor() as usize;
    first..=last.min(count as usize - 1)
}
