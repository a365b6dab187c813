//! The roads and props that scatter and cover keep off.

use std::sync::Arc;

use glam::Vec2;
use orogen_core::{Index, Rect};
use orogen_mask::{Centreline, CentrelineIndex, CentrelineKind, Mask, Scene};
use orogen_stage::{OrientedRect, Stack, Strip};
use orogen_work::Bulk;
use serde::Serialize;

use crate::footprints::Footprints;

/// The footprints of a terrain's props and rows, and its roads outside their tunnels.
#[derive(Clone, Debug, Default)]
pub struct Obstacles {
    footprints: Arc<Footprints>,
    /// Those that stand in caves, and so are none of `footprints`.
    underground: Arc<Footprints>,
    centrelines: Arc<CentrelineIndex>,
    /// The names of the roads that are no obstacle where they lie on the ground. `None` means all.
    allowed_roads: Vec<Option<String>>,
}

/// The obstacles near a piece of ground. Its hash covers all that it can tell.
#[derive(Debug, Serialize)]
pub struct NearbyObstacles {
    roads: Bulk<Strip>,
    footprints: Bulk<OrientedRect>,
    /// The greatest distance that it tells.
    reach: f32,
    #[serde(skip)]
    road_index: Index<usize>,
    #[serde(skip)]
    footprint_index: Index<usize>,
}

impl Obstacles {
    /// Those of a finished terrain.
    pub fn new(ground: &Stack, scene: &Scene) -> Self {
        let footprints = |in_cave: bool| {
            let instances = ground.instances().filter(|it| it.cave.is_some() == in_cave);
            Arc::new(Footprints::new(instances.map(|it| it.footprint).collect()))
        };
        Self {
            footprints: footprints(false),
            underground: footprints(true),
            centrelines: Arc::clone(&scene.centrelines),
            allowed_roads: Vec::new(),
        }
    }

    /// Those of a rule with this mask, which may [ask for roads](orogen_mask::MaskKind::asked_roads).
    #[must_use]
    pub fn for_mask(&self, mask: Option<&Mask>) -> Self {
        Self {
            allowed_roads: mask.map(|mask| mask.asked_roads()).unwrap_or_default(),
            ..self.clone()
        }
    }

    /// Those of a rule for a cave's floor.
    pub(crate) fn in_caves(&self) -> Self {
        Self {
            footprints: Arc::clone(&self.underground),
            ..Self::default()
        }
    }

    /// Those within `reach` metres of `rect`.
    pub fn near(&self, rect: Rect, reach: f32) -> NearbyObstacles {
        let centrelines = self.centrelines.near(rect.grown(reach));
        let roads: Bulk<Strip> = centrelines
            .filter(|centreline| centreline.kind() == CentrelineKind::Road)
            .flat_map(|road| self.strips(road, rect, reach))
            .collect();
        let footprints: Bulk<OrientedRect> = self.footprints.near(rect.grown(reach)).collect();
        let road_bounds = roads.iter().map(|it| it.line.surroundings(it.half_width));
        let footprint_bounds = footprints.iter().map(|it| it.bounds());
        NearbyObstacles {
            road_index: Index::new(road_bounds.zip(0..)),
            footprint_index: Index::new(footprint_bounds.zip(0..)),
            roads,
            footprints,
            reach,
        }
    }

    fn strips(&self, road: &Centreline, rect: Rect, reach: f32) -> impl Iterator<Item = Strip> {
        let means_it = |name: &Option<String>| name.is_none() || name.as_deref() == road.name();
        let is_allowed = self.allowed_roads.iter().any(means_it);
        let is_obstacle = move |&segment: &usize| {
            !(road.is_in_tunnel(segment) || is_allowed && road.is_grounded(segment))
        };
        let segments = road.segments_near(rect, reach).filter(is_obstacle);
        segments.map(|segment| Strip::of(road, segment))
    }
}

impl NearbyObstacles {
    /// Whether there are none.
    pub fn is_empty(&self) -> bool {
        self.roads.is_empty() && self.footprints.is_empty()
    }

    /// The metres from the nearest to a point of its ground: negative on one, and at most its reach.
    pub fn distance(&self, at: Vec2) -> f32 {
        self.road_distance(at).min(self.prop_distance(at))
    }

    /// As [`Self::distance`], for roads alone.
    pub(crate) fn road_distance(&self, at: Vec2) -> f32 {
        let near = self.road_index.entries_meeting(self.around(at));
        near.map(|(_, number)| self.roads[number].distance(at))
            .fold(self.reach, f32::min)
    }

    /// As [`Self::distance`], for props alone.
    pub(crate) fn prop_distance(&self, at: Vec2) -> f32 {
        let near = self.footprint_index.entries_meeting(self.around(at));
        near.map(|(_, number)| self.footprints[number].distance(at))
            .fold(self.reach, f32::min)
    }

    fn around(&self, at: Vec2) -> Rect {
        Rect::around([at]).grown(self.reach)
    }
}
