//! What a stage yields besides heights, in terms that any stage can use.

use std::fmt::Debug;
use std::sync::Arc;

use bytemuck::{Pod, Zeroable};
use glam::{Vec2, Vec3};
use orogen_mask::{Bore, Centreline, Holes, Segment, Waters};
use orogen_validate::{Place, Problem};
use orogen_work::{Cancelled, Evaluation};

use crate::bedding::Bedding;
use crate::instance::PropInstance;
use crate::oriented_rect::OrientedRect;
use crate::stack::Stack;

/// How something that is built meets the ground, its meshes and those who walk on it.
#[derive(Debug, Default)]
pub struct Structure {
    /// Space that is cut out of the rock.
    pub bores: Vec<Bore>,
    /// The beds of rock that it has brought out.
    pub bedding: Option<Arc<Bedding>>,
    /// Lines whose cells every mesh of the ground keeps as they are.
    pub locked_edges: Vec<[Vec2; 2]>,
    /// The ground that carries it, which no stream cuts its bed through.
    pub paved: Vec<Strip>,
    /// The ground that it needs, which later routes go around.
    pub reserved: Vec<OrientedRect>,
    /// What it stands on the terrain.
    pub instances: Vec<PropInstance>,
    /// Tells what later stages have done to it.
    pub inspector: Option<Box<dyn Inspect>>,
}

/// The ground beside a line.
#[derive(Clone, Copy, Debug, Pod, Zeroable)]
#[repr(C)]
pub struct Strip {
    /// Its middle.
    pub line: Segment,
    /// The metres to each side.
    pub half_width: f32,
}

impl Strip {
    /// The segment of a road or a river that starts at a point.
    pub fn of(centreline: &Centreline, segment: usize) -> Self {
        Self {
            line: centreline.segment(segment),
            half_width: centreline.width() / 2.0,
        }
    }

    /// The metres from its edge to a point, which are negative on it.
    #[inline]
    pub fn distance(self, at: Vec2) -> f32 {
        self.line.distance(at) - self.half_width
    }
}

/// Compares something that is built with the finished terrain.
pub trait Inspect: Debug + Send + Sync {
    /// Where it is buried, afloat or blocked. An error among them refuses the terrain. `at`
    /// is its place in the recipe.
    fn warnings(&self, at: &Place, finished: Finished) -> Result<Vec<Problem>, Cancelled>;

    /// Its ways over and under the ground, for a walker who can `wade` so many metres deep.
    fn passages(&self, finished: Finished, wade: f32) -> Result<Vec<Passage>, Cancelled>;
}

/// A terrain with all of its stages.
#[derive(Clone, Copy)]
pub struct Finished<'a> {
    /// Its heights.
    pub ground: &'a Stack,
    /// Where that ground is open.
    pub holes: Option<&'a Holes>,
    /// The water on it.
    pub waters: &'a Waters,
    /// Keeps what takes long to measure.
    pub evaluation: &'a Evaluation<'a>,
}

/// A way over or under the ground, which is entered only at its ends.
#[derive(Debug)]
pub struct Passage {
    /// Its centre line.
    pub line: Vec<Vec3>,
    /// What closes it.
    pub blockage: Option<Blockage>,
    /// A place in each cell that it passes over too low for a walker on the ground.
    pub low_undersides: Vec<Vec2>,
}

/// What closes a passage.
#[derive(Clone, Debug)]
pub struct Blockage {
    /// The worst place.
    pub at: Vec3,
    /// A clause for a message, such as "the road lies 2.0 m under water".
    pub reason: String,
}
