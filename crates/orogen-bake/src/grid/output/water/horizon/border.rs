//! The depth of the sea along each side of the terrain.

use glam::{UVec2, Vec2};
use orogen_core::Window;
use orogen_mask::{NearbyWater, Waters};
use orogen_stage::GroundView;
use orogen_work::{Cancelled, Evaluation, Query};
use rayon::prelude::*;
use serde::{Deserialize, Serialize};

use super::super::block::{Block, blocks};
use crate::grid::terrain::Terrain;

/// Beside land, the sea is as deep as that is high, up to so many metres.
const DEEPEST_BESIDE_LAND: f32 = 30.0;

/// As much of one side as the recipe builds.
#[derive(Serialize)]
pub(super) struct BorderProfile {
    /// The axis that it runs along: 0 for x, and 1 for z.
    pub(super) axis: usize,
    /// Its place on the other axis.
    pub(super) line: f32,
    /// 1 or -1: the way out along that axis.
    pub(super) outwards: f32,
    /// Whether its first and its last point are corners of the terrain.
    pub(super) has_corners: [bool; 2],
    /// In ascending order.
    pub(super) points: Vec<BorderPoint>,
}

#[derive(Clone, Copy, Serialize, Deserialize)]
pub(super) struct BorderPoint {
    /// Its x or z.
    pub(super) along: f32,
    pub(super) depth: f32,
    /// Whether a tile's water has this vertex.
    pub(super) is_shared: bool,
}

impl BorderProfile {
    pub(super) fn has_sea(&self) -> bool {
        let is_sea = |point: &BorderPoint| point.is_shared && point.depth > 0.0;
        self.points.iter().any(is_sea)
    }

    /// The x and z of a place so many metres out from it.
    pub(super) fn place(&self, along: f32, out: f32) -> Vec2 {
        let mut place = Vec2::splat(self.line + self.outwards * out);
        place[self.axis] = along;
        place
    }
}

/// The sides that the terrain's region touches.
pub(super) fn profiles(
    grid: &Terrain,
    waters: &Waters,
    sea_level: f32,
    evaluation: &Evaluation,
) -> Result<Vec<BorderProfile>, Cancelled> {
    let lattice = grid.lattice();
    let [first, last] = [grid.window().start, grid.window().end - 1];
    let mut profiles = Vec::new();
    for axis in 0..2 {
        for (sample, outwards) in [(UVec2::ZERO, -1.0), (lattice.cells(), 1.0)] {
            let line = sample[1 - axis];
            if !(first[1 - axis]..=last[1 - axis]).contains(&line) {
                continue;
            }
            let sides = block_sides(grid, axis, line);
            let water_for = |&side: &Window| Block::water_for(waters, side, lattice);
            let read_for = |side: &Window| side.grown(Block::MARGIN, lattice.samples);
            let query = BorderDepths {
                axis,
                sea_level,
                waters: sides.iter().map(water_for).collect(),
                ground: grid.stack.view(sides.iter().map(read_for)),
                sides,
            };
            profiles.push(BorderProfile {
                axis,
                line: lattice.position(sample)[1 - axis],
                outwards,
                has_corners: [first[axis] == 0, last[axis] == lattice.cells()[axis]],
                points: evaluation.query(&query)?.to_vec(),
            });
        }
    }
    Ok(profiles)
}

/// The sides of the tiles' blocks that lie on a row or a column of the border.
fn block_sides(grid: &Terrain, axis: usize, line: u32) -> Vec<Window> {
    let tiling = grid.tiling();
    let tiles = (0..tiling.count()[axis]).map(|tile| UVec2::AXES[axis] * tile);
    let first_blocks = tiles.flat_map(|tile| {
        let mut window = tiling.window_from(grid.window().start, tile);
        window.end[1 - axis] = window.start[1 - axis] + 2;
        blocks(window)
    });
    let on_line = |mut side: Window| {
        (side.start[1 - axis], side.end[1 - axis]) = (line, line + 1);
        side
    };
    first_blocks.map(on_line).collect()
}

/// The vertices that the sea has on some `sides`, and the samples of land between them.
#[derive(Serialize)]
struct BorderDepths<'a> {
    axis: usize,
    sea_level: f32,
    sides: Vec<Window>,
    /// One for each side, as the ground has a window for each.
    waters: Vec<NearbyWater>,
    ground: GroundView<'a>,
}

impl Query for BorderDepths<'_> {
    type Output = Vec<BorderPoint>;

    fn run(&self, evaluation: &Evaluation) -> Result<Self::Output, Cancelled> {
        let sides = (0..self.sides.len()).into_par_iter();
        let sides: Result<Vec<_>, _> = sides.map(|side| self.points(side, evaluation)).collect();
        let mut points = sides?.concat();
        points.sort_by(|a, b| a.along.total_cmp(&b.along));
        points.dedup_by_key(|point| point.along);
        Ok(points)
    }
}

impl BorderDepths<'_> {
    fn points(&self, side: usize, evaluation: &Evaluation) -> Result<Vec<BorderPoint>, Cancelled> {
        let lattice = self.ground.lattice();
        let window = self.ground.windows()[side];
        let heights = self.ground.heights(window, evaluation.cancel())?;
        let block = Block::new(&self.waters[side], &heights, self.sides[side], lattice);

        let vertices = block.stretches(block.window).concat().into_iter();
        let at_sea = vertices.filter(|vertex| vertex.water.level == self.sea_level);
        let shared = at_sea.map(|vertex| BorderPoint {
            along: vertex.place[self.axis],
            depth: vertex.water.depth,
            is_shared: true,
        });
        let sheet = &block.sheet;
        let is_land =
            |&at: &UVec2| !sheet.covers(at) || sheet.sample(at).surface.level > self.sea_level;
        let land = block
            .window
            .samples()
            .filter(is_land)
            .map(|at| BorderPoint {
                along: lattice.position(at)[self.axis],
                depth: (heights.at(at) - self.sea_level).clamp(0.0, DEEPEST_BESIDE_LAND),
                is_shared: false,
            });
        Ok(shared.chain(land).collect())
    }
}
