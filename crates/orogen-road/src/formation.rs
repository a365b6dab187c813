//! The earthworks of a road along its whole length.

use std::sync::Arc;

use glam::Vec2;
use orogen_core::{Index, Rect};
use orogen_mask::{NearbyWater, Waters};
use orogen_stage::{Edit, Fit, Fitted, Site, Stack};
use orogen_work::{Bulk, Cancelled};

use crate::banks::{Banks, RIMS_AT_A_TIME};
use crate::bends::Slab;
use crate::blend::Blend;
use crate::earthworks::{Earthworks, ROUNDING, RoadSegment, Sides, Support};
use crate::rim::{Duty, Rim};
use crate::roadway::{Roadway, SpanKind};
use crate::spared::Spared;

/// A road, and the ground beside it.
#[derive(Debug)]
pub(crate) struct Formation {
    pub(crate) road: Roadway,
    pub(crate) verge: Verge,
    pub(crate) spared: Spared,
    /// The water that its banks keep out of.
    pub(crate) waters: Option<Arc<Waters>>,
    /// The grid's.
    pub(crate) spacing: Vec2,
}

/// How the ground beside a road is shaped.
#[derive(Debug)]
pub(crate) enum Verge {
    Blend(Blend),
    Banks(Box<IndexedBanks>),
}

/// Banks whose parts can be found by where they act.
#[derive(Debug)]
pub(crate) struct IndexedBanks {
    banks: Banks,
    rims: Index<usize>,
}

impl Roadway {
    /// The road that a fit builds, if it is a road's.
    pub fn of(fit: &Fit) -> Option<&Self> {
        Some(&fit.downcast::<Formation>()?.road)
    }

    /// The roads on some ground, in order.
    pub fn all(ground: &Stack) -> impl Iterator<Item = &Self> {
        ground.fits().filter_map(Self::of)
    }

    /// Those in or near `rect`.
    pub(crate) fn near(ground: &Stack, rect: Rect) -> impl Iterator<Item = &Self> {
        ground.fits_near(rect).filter_map(Self::of)
    }

    /// The height of each piece of road whose edge comes within `reach` metres of a place.
    pub(crate) fn surfaces_at(ground: &Stack, at: Vec2, reach: f32) -> impl Iterator<Item = f32> {
        let rect = Rect::around([at]);
        Self::near(ground, rect.grown(reach)).flat_map(move |road| {
            let line = &road.centreline;
            let is_near =
                move |&it: &usize| line.segment(it).distance(at) <= line.width() / 2.0 + reach;
            let segments = line.segments_near(rect, reach).filter(is_near);
            segments.map(move |segment| road.surface(segment, at))
        })
    }
}

impl Fitted for Formation {
    fn footprint(&self) -> Vec<Rect> {
        self.verge.footprint(&self.road)
    }

    fn near(self: Arc<Self>, rect: Rect) -> Option<Arc<dyn Edit>> {
        Some(Arc::new(self.earthworks(rect)?))
    }
}

impl Formation {
    /// The part of it that can reach `rect`.
    pub(crate) fn earthworks(&self, rect: Rect) -> Option<Earthworks> {
        let sides = match &self.verge {
            Verge::Blend(blend) => Sides::Blend(*blend),
            Verge::Banks(banks) => banks.near(rect),
        };
        let centreline = &self.road.centreline;
        let near = centreline.segments_near(rect, sides.reach() + ROUNDING);
        let near = near.filter(|&segment| !self.road.is_in_flyover(segment));
        let segments: Bulk<RoadSegment> = near.map(|segment| self.segment(segment)).collect();
        if segments.is_empty() {
            return None;
        }
        let read = NearbyWater::read_for(rect, self.spacing);
        let water = |waters: &Arc<Waters>| (waters.near(read), waters.sea_level());
        Some(Earthworks {
            segments,
            half_width: centreline.width() / 2.0,
            spared: self.spared.meeting(rect.grown(sides.foresight())),
            sides,
            water: self.waters.as_ref().map(water),
        })
    }

    fn segment(&self, segment: usize) -> RoadSegment {
        let road = &self.road;
        let ends = [segment, segment + 1];
        RoadSegment {
            slab: Slab::new(&road.centreline, segment),
            levels: ends.map(|point| road.levels[point]),
            cross_falls: ends.map(|point| road.cross_falls[point]),
            support: match road.span_at(segment) {
                None => Support::Ground,
                Some(SpanKind::Bridge) => Support::Bridge,
                Some(SpanKind::Tunnel) => Support::Tunnel,
            },
        }
    }
}

impl Verge {
    /// Rectangles outside which it changes nothing beside a road.
    pub(crate) fn footprint(&self, road: &Roadway) -> Vec<Rect> {
        match self {
            Self::Blend(blend) => road.centreline.footprint(blend.reach()),
            Self::Banks(banks) => {
                let shoulders = road.centreline.footprint(banks.banks.shoulder);
                [shoulders, banks.footprint()].concat()
            }
        }
    }

    /// The earlier roads that it must leave as they are.
    pub(crate) fn spared(&self, road: &Roadway, site: Site) -> Result<Spared, Cancelled> {
        let foresight = match self {
            Self::Blend(blend) => blend.foresight(),
            Self::Banks(_) => 0.0,
        };
        Spared::around(&self.footprint(road), foresight, site)
    }
}

impl From<Banks> for Verge {
    fn from(banks: Banks) -> Self {
        let rims = banks.rims.iter().map(Rim::surroundings);
        Self::Banks(Box::new(IndexedBanks {
            rims: Index::new(rims.zip(0..)),
            banks,
        }))
    }
}

impl IndexedBanks {
    fn footprint(&self) -> Vec<Rect> {
        let around = |rims: &[Rim]| {
            let own = rims.iter().filter(|rim| rim.duty != Duty::Guard);
            own.map(Rim::surroundings).reduce(Rect::union)
        };
        self.banks
            .rims
            .chunks(RIMS_AT_A_TIME)
            .filter_map(around)
            .collect()
    }

    fn near(&self, rect: Rect) -> Sides {
        let rims = self.rims.meeting(rect).into_iter();
        Sides::Banks {
            grade: self.banks.grade,
            shoulder: self.banks.shoulder,
            rims: rims.map(|number| self.banks.rims[number]).collect(),
        }
    }
}
