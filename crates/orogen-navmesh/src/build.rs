//! Makes one tile, block by block.

use glam::{DVec3, IVec2, UVec2, Vec3Swizzles};
use orogen_work::{Cancel, Cancelled};
use rayon::prelude::*;

use crate::agent::Agent;
use crate::body::Body;
use crate::components::{components, portals};
use crate::contour::contours;
use crate::erosion::erode;
use crate::face::ceil;
use crate::grid::{CellGrid, CellRect};
use crate::mesh::{Area, Navmesh, Vertex};
use crate::rasterize::rasterize;
use crate::simplify::simplify;
use crate::triangulate::triangulate;

/// A piece that is joined to nothing is left out if it covers less than this many squared radii.
const SMALLEST_ISLAND: f64 = 16.0;

/// Where an `agent` can walk on one tile. `bodies` must include all within the grid's
/// [margin](CellGrid::margin) of it, and their order does not matter.
pub fn build_tile(
    bodies: &[&Body],
    agent: &Agent,
    grid: &CellGrid,
    tile: UVec2,
    cancel: Cancel,
) -> Result<Navmesh, Cancelled> {
    let tile = grid.tile(tile);
    let mut bodies = bodies.to_vec();
    bodies.sort_by_key(|body| body.role);
    let blocks = CellRect {
        min: IVec2::ZERO,
        max: grid.blocks(),
    };
    let of_block = |(number, faces): (usize, Vec<[u32; 2]>)| {
        cancel.check()?;
        let min = tile.min + blocks.cell(number) * grid.block_size();
        let max = (min + grid.block_size()).min(tile.max);
        Ok(build_block(
            &bodies,
            &faces,
            CellRect { min, max },
            grid,
            agent,
        ))
    };
    let bins = bins(&bodies, tile, blocks, grid, cancel)?.into_par_iter();
    let triangles: Result<Vec<_>, Cancelled> = bins.enumerate().map(of_block).collect();
    Ok(Navmesh {
        tile,
        triangles: triangles?.concat(),
    })
}

/// For each block, the numbers of the body and of the triangle of all that may reach its apron.
fn bins(
    bodies: &[&Body],
    tile: CellRect,
    blocks: CellRect,
    grid: &CellGrid,
    cancel: Cancel,
) -> Result<Vec<Vec<[u32; 2]>>, Cancelled> {
    let blocks_near = |[min, max]: [DVec3; 2]| {
        let place = |point: DVec3, cells: i32| {
            let cell = grid.to_cells(point).xz() + (cells - tile.min).as_dvec2();
            let block = cell / grid.block_size().as_dvec2();
            IVec2::new(ceil(block.x), ceil(block.y))
        };
        CellRect {
            min: place(min, -grid.apron - 1).max(IVec2::ONE) - 1,
            max: place(max, grid.apron + 1).min(blocks.max),
        }
    };
    let mut bins = vec![Vec::new(); blocks.area()];
    for (body_number, body) in bodies.iter().enumerate() {
        cancel.check()?;
        let around = blocks_near(body.bounds());
        if around.min.cmpge(around.max).any() {
            continue;
        }
        let face = |number: usize| [body_number as u32, number as u32];
        if around.area() == 1 {
            bins[blocks.index(around.min)].extend((0..body.triangles().len()).map(face));
            continue;
        }
        for (number, [a, b, c]) in body.triangles().enumerate() {
            let near = blocks_near([a.min(b).min(c), a.max(b).max(c)]);
            for z in near.min.y..near.max.y {
                for x in near.min.x..near.max.x {
                    bins[blocks.index(IVec2::new(x, z))].push(face(number));
                }
            }
        }
    }
    Ok(bins)
}

fn build_block(
    bodies: &[&Body],
    faces: &[[u32; 2]],
    block: CellRect,
    grid: &CellGrid,
    agent: &Agent,
) -> Vec<([Vertex; 3], Area)> {
    if faces.is_empty() {
        return Vec::new();
    }
    let triangles = faces.iter().map(|&[body, number]| {
        let body = bodies[body as usize];
        (body.triangle(number as usize), body.role)
    });
    let mut storeys = rasterize(triangles, block.grown(grid.apron), grid, agent);
    erode(&mut storeys, agent.radius.into(), grid.cell);
    let mut contours = contours(&storeys, block);
    let error = agent.height_error();
    simplify(&mut contours, block, error);
    let of_storey = |storey| triangulate(&contours, &storeys, storey, block, error);
    let triangles = (0..storeys.all.len()).flat_map(of_storey).collect();
    let radius = f64::from(agent.radius);
    let smallest = SMALLEST_ISLAND * radius * radius / grid.cell.element_product();
    without_islets(triangles, block, smallest)
}

/// Leaves out the pieces of fewer than `smallest` cells, unless they may go on in the next block.
fn without_islets(
    mut triangles: Vec<([Vertex; 3], Area)>,
    block: CellRect,
    smallest: f64,
) -> Vec<([Vertex; 3], Area)> {
    let components = components(&triangles);
    let mut cells = vec![0.0; triangles.len()];
    for (&(corners, _), &component) in triangles.iter().zip(&components) {
        let [a, b, c] = corners.map(|vertex| vertex.corner);
        cells[component] += match portals(corners, block).next() {
            Some(_) => smallest,
            None => f64::from((c - a).perp_dot(b - a)) / 2.0,
        };
    }
    let mut components = components.into_iter();
    triangles.retain(|_| components.next().is_some_and(|it| cells[it] >= smallest));
    triangles
}
