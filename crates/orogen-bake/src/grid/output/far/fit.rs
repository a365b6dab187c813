//! How well a triangle of nodes stands in for the ground and the water under it.
//!
//! The water has the ground's own triangles, cut where the ground rises through it. So the ground
//! never pokes through, and vertices go wherever either of the two needs them.

use glam::{UVec2, Vec2, Vec3};
use orogen_core::Window;

use super::ground::CoarseGround;
use super::water::NodeWater;

/// The share of the tolerance that is left to a node, however rough the ground around it is.
const LEAST_SHARE: f32 = 0.35;
/// The cells by which a shore may move, and the metres of depth that are never missed.
const SHORE_CELLS: f32 = 0.5;
const SHALLOWS: f32 = 0.1;
/// The share of itself by which a depth may be wrong.
const DEPTH_SHARE: f32 = 0.3;
/// Under so many metres the bed hardly shows, and each further metre adds this share.
const DEEP: f32 = 6.0;
const DEEP_SHARE: f32 = 0.4;
/// The metres of water that are half [murky](murk), and how much clearer a face may draw it.
const HALF_MURKY: f32 = 1.5;
const MURK_ERROR: f32 = 0.14;
/// The shares of the tolerance by which still and running water may leave their levels.
const STILL_LEVEL_SHARE: f32 = 0.01;
const RUNNING_LEVEL_SHARE: f32 = 0.25;
/// The most weight that running water may have at a still node, and the other way round.
const MOST_MIXING: f32 = 0.5;
/// The least excess of water that is drawn on land or missing, away from a shore.
const MISPLACED: f32 = 2.0;

/// What a mesh is held to at each node.
pub(super) struct Targets<'a> {
    pub(super) ground: &'a CoarseGround,
    /// In metres.
    pub(super) tolerance: f32,
    nodes: Vec<NodeTarget>,
}

struct NodeTarget {
    /// The metres by which the mesh may miss its height.
    height_error: f32,
    /// The metres of depth that moving a shore as far as it may would make here.
    shore_depth: f32,
    water: Option<NodeWater>,
    /// Whether it lies between wet and dry nodes. Any other must stay what it is.
    is_on_shore: bool,
}

/// A vertex of the mesh.
#[derive(Clone, Copy)]
pub(super) struct FarVertex {
    pub(super) node: UVec2,
    pub(super) height: f32,
    /// The water over it.
    pub(super) water: Option<NodeWater>,
}

/// What is interpolated over a triangle, at each of its corners.
pub(super) struct FarFace {
    heights: Vec3,
    water: Option<FaceWater>,
}

struct FaceWater {
    levels: Vec3,
    /// Negative on land, so that they pass through 0 at the shore.
    depths: Vec3,
    /// 1 where it runs, and 0 where it stands.
    running: Vec3,
}

impl<'a> Targets<'a> {
    /// `waters` is empty, or has an item for each node.
    pub(super) fn new(
        ground: &'a CoarseGround,
        waters: &[Option<NodeWater>],
        tolerance: f32,
    ) -> Self {
        let (step, all) = (ground.grid.step(), ground.grid.nodes());
        let is_wet = |node: UVec2| waters[all.index(node)].is_some();
        let target = |(index, node): (usize, UVec2)| {
            let roughness = ground.residual_around(node).farthest_from(0.0);
            let mut around = Window::square(node, 1).grown(1, all.end).samples();
            let is_on_shore = !waters.is_empty() && around.any(|it| is_wet(it) != is_wet(node));
            let bank = match waters {
                [] => Vec2::ZERO,
                _ => ground.gradient(node) * step,
            };
            NodeTarget {
                height_error: (tolerance - roughness).max(LEAST_SHARE * tolerance),
                shore_depth: SHALLOWS + SHORE_CELLS * bank.length(),
                water: waters.get(index).copied().flatten(),
                is_on_shore,
            }
        };
        let nodes = all.samples().enumerate();
        Self {
            ground,
            tolerance,
            nodes: nodes.map(target).collect(),
        }
    }

    /// The vertex that lies `lift` metres over a node.
    #[inline]
    pub(super) fn vertex(&self, node: UVec2, lift: f32) -> FarVertex {
        let height = self.ground.height(node) + lift;
        let water = self.nodes[self.ground.grid.nodes().index(node)].water;
        FarVertex {
            node,
            height,
            water: water.filter(|water| water.level > height),
        }
    }

    /// How badly a `face` misses a node, at which its corners have these `weights`. Up to 1 is allowed.
    #[inline]
    pub(super) fn excess(&self, face: &FarFace, node: UVec2, weights: Vec3) -> f32 {
        let index = self.ground.grid.nodes().index(node);
        let (target, height) = (&self.nodes[index], self.ground.heights[index]);
        let of_ground = (face.heights.dot(weights) - height).abs() / target.height_error;
        if face.water.is_none() && target.water.is_none() {
            return of_ground;
        }
        // The root lets the ground go first, where there are too few triangles for both.
        of_ground.max(self.water_excess(face, weights, target, height).sqrt())
    }

    fn water_excess(&self, face: &FarFace, weights: Vec3, target: &NodeTarget, ground: f32) -> f32 {
        let drawn = face.depth(weights);
        let depth = target.water.map_or(0.0, |water| water.level - ground);
        let is_misplaced = (drawn > 0.0) != target.water.is_some() && !target.is_on_shore;
        let unseen = DEPTH_SHARE * depth + DEEP_SHARE * (depth - DEEP).max(0.0);
        let of_depth = (drawn - depth).abs() / (target.shore_depth + unseen);
        if is_misplaced {
            return MISPLACED + of_depth;
        }
        let (Some(face), Some(water)) = (face.water.as_ref().filter(|_| drawn > 0.0), target.water)
        else {
            return of_depth;
        };
        // Vertex colours are interpolated too, and would carry the pale shore far out.
        let wet = face.depths.max(Vec3::ZERO);
        let drawn_murk = drawn * wet.map(murk).dot(weights) / wet.dot(weights);
        let of_murk = (murk((depth - target.shore_depth).max(0.0)) - drawn_murk) / MURK_ERROR;
        let of_surface = self.surface_excess(face, weights, water);
        of_depth.max(of_murk).max(of_surface)
    }

    fn surface_excess(&self, drawn: &FaceWater, weights: Vec3, water: NodeWater) -> f32 {
        let level_share = if water.is_running() {
            RUNNING_LEVEL_SHARE
        } else {
            STILL_LEVEL_SHARE
        };
        let missed = (drawn.levels - water.level).dot(weights).abs();
        let mixing = (drawn.running.dot(weights) - f32::from(water.is_running())).abs();
        (missed / (level_share * self.tolerance)).max(mixing / MOST_MIXING)
    }
}

/// About how much of its bed water of some `depth` hides.
fn murk(depth: f32) -> f32 {
    depth / (depth + HALF_MURKY)
}

impl FarFace {
    pub(super) fn new(corners: [FarVertex; 3]) -> Self {
        let heights = Vec3::from(corners.map(|corner| corner.height));
        let wet = corners.iter().find(|corner| corner.water.is_some());
        Self {
            heights,
            water: wet.map(|wet| FaceWater::new(corners, wet)),
        }
    }

    /// The metres of water that it has where its corners have these `weights`.
    #[inline]
    pub(super) fn depth(&self, weights: Vec3) -> f32 {
        let signed = self.water.as_ref().map(|water| water.depths.dot(weights));
        signed.unwrap_or(0.0).max(0.0)
    }
}

impl FaceWater {
    /// Dry corners take the level of the one that is `wet`.
    fn new(corners: [FarVertex; 3], wet: &FarVertex) -> Self {
        let waters = corners.map(|corner| corner.water.or(wet.water).expect("one is wet"));
        let depth = |corner: FarVertex| match corner.water {
            Some(_) => corner.depth(),
            None => -wet.freeboard(corner),
        };
        Self {
            levels: waters.map(|water| water.level).into(),
            depths: corners.map(depth).into(),
            running: waters.map(|water| f32::from(water.is_running())).into(),
        }
    }
}

impl FarVertex {
    /// The metres of water over it.
    pub(super) fn depth(self) -> f32 {
        self.water.map_or(0.0, |water| water.level - self.height)
    }

    /// How far over its water a `dry` neighbour lies. Where that lies lower, as past a lake's rim,
    /// it counts as so high that the shore is halfway.
    pub(super) fn freeboard(self, dry: Self) -> f32 {
        let over = dry.height - (self.height + self.depth());
        if over >= 0.0 { over } else { self.depth() }
    }
}
