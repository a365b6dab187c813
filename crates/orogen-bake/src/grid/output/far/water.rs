//! The water at the nodes of a coarse grid.

use glam::{UVec2, Vec2};
use orogen_core::{Heights, Lattice, Window};
use orogen_mask::{WaterSample, Waters};
use orogen_work::{Cancel, Cancelled};
use serde::{Deserialize, Serialize};

use super::ground::paste;
use super::nodes::NodeGrid;

/// The rows of samples whose water is found at a time.
const BAND_ROWS: u32 = 256;
/// Running water is wide enough for a mesh if it covers this share of the ground around a node and
/// its neighbours, which takes about two cells. Narrower streams would break up into puddles.
const LEAST_STREAM_SHARE: f32 = 0.55;

#[derive(Serialize, Deserialize)]
pub(super) struct CoarseWater {
    /// The water over each node.
    surfaces: Vec<Option<NodeWater>>,
    /// The share of the ground around each node that running water covers, in 255ths.
    streams: Vec<u8>,
}

#[derive(Clone, Copy, Serialize, Deserialize)]
pub(super) struct NodeWater {
    pub(super) level: f32,
    /// A unit vector, or zero where it stands still.
    pub(super) flow: Vec2,
}

impl NodeWater {
    pub(super) fn is_running(self) -> bool {
        self.flow != Vec2::ZERO
    }

    fn of_sample(sample: WaterSample) -> Option<Self> {
        (sample.wetness > 0.0).then_some(Self {
            level: sample.surface.level,
            flow: sample.surface.flow,
        })
    }
}

impl CoarseWater {
    /// There is none if the grid's window is sure to be dry.
    pub(super) fn new(
        grid: &NodeGrid,
        waters: &Waters,
        heights: &Heights,
        lattice: Lattice,
        cancel: Cancel,
    ) -> Result<Option<Self>, Cancelled> {
        let window = grid.window();
        let water = waters.on(window, lattice);
        if water.leaves_dry(heights, window) {
            return Ok(None);
        }
        let mut surfaces = Vec::with_capacity(grid.nodes().area());
        let mut is_running = Vec::with_capacity(window.area());
        for band in window.bands(BAND_ROWS) {
            cancel.check()?;
            let samples = water.map_samples(heights, band, lattice, NodeWater::of_sample);
            is_running.extend(
                samples
                    .iter()
                    .map(|it| it.is_some_and(NodeWater::is_running)),
            );
            for &row in grid.lines(1).iter().filter(|it| band.rows().contains(it)) {
                let at = |&column: &u32| samples[band.index(UVec2::new(column, row))];
                surfaces.extend(grid.lines(0).iter().map(at));
            }
        }
        let share = |at: UVec2| f32::from(is_running[window.index(window.start + at)]);
        let streams = in_bytes(grid.means(&NodeGrid::full(window), share));
        Ok(Some(Self { surfaces, streams }))
    }

    /// That of a `grid`, from that of those `parts` of it that have any.
    pub(super) fn joined<'a>(
        grid: &NodeGrid,
        parts: impl Iterator<Item = (&'a NodeGrid, &'a Self)>,
    ) -> Option<Self> {
        let nodes = grid.nodes();
        let mut whole = None;
        for (own, part) in parts {
            let whole = whole.get_or_insert_with(|| Self {
                surfaces: vec![None; nodes.area()],
                streams: vec![0; nodes.area()],
            });
            let own = grid.nodes_of(own);
            paste(&mut whole.surfaces, nodes, &part.surfaces, own);
            // Each part has seen only its own side of a node that they share.
            for (node, &share) in own.samples().zip(&part.streams) {
                let is_shared = |axis: usize| {
                    let is_on_side = [own.start[axis], own.end[axis] - 1].contains(&node[axis]);
                    is_on_side && (1..nodes.end[axis] - 1).contains(&node[axis])
                };
                let halvings = u32::from(is_shared(0)) + u32::from(is_shared(1));
                whole.streams[nodes.index(node)] += share >> halvings;
            }
        }
        whole
    }

    /// The same on a `coarser` grid than its `own`.
    pub(super) fn coarsened(&self, own: &NodeGrid, coarser: &NodeGrid) -> Self {
        let at = |node| self.surfaces[own.nodes().index(own.node(coarser.sample(node)))];
        Self {
            surfaces: coarser.nodes().samples().map(at).collect(),
            streams: in_bytes(
                coarser.means(own, |node| self.stream_share(own.nodes().index(node))),
            ),
        }
    }

    /// For each node, its water if that is wide enough for a mesh.
    pub(super) fn meshed(&self, grid: &NodeGrid) -> Vec<Option<NodeWater>> {
        let nodes = grid.nodes();
        let is_wide = |node: UVec2| {
            let around = Window::square(node, 1).grown(1, nodes.end);
            let shares = around
                .samples()
                .map(|it| self.stream_share(nodes.index(it)));
            shares.sum::<f32>() >= LEAST_STREAM_SHARE * around.area() as f32
        };
        let meshed = |(node, water): (UVec2, &Option<NodeWater>)| {
            water.filter(|water| !water.is_running() || is_wide(node))
        };
        nodes.samples().zip(&self.surfaces).map(meshed).collect()
    }

    /// How much of the ground around the node with this index running water covers.
    pub(super) fn stream_share(&self, node: usize) -> f32 {
        f32::from(self.streams[node]) / 255.0
    }
}

fn in_bytes(shares: Vec<f32>) -> Vec<u8> {
    let byte = |share: f32| (255.0 * share).round() as u8;
    shares.into_iter().map(byte).collect()
}
