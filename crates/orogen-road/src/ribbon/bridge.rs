//! What carries a road's surface over a bridge, and keeps a walker on it.
//!
//! All of it lies under the surface or beside it, so the road keeps its whole width.

mod parapet;
mod piers;
mod solid;
mod viaduct;

use std::ops::Range;

use glam::Vec2;
use orogen_mask::Waters;
use orogen_stage::{Stack, Transect};
use orogen_work::{Cancelled, Evaluation};

use super::polygon::RibbonFace;
use super::strip::RoadStrip;
use solid::{Corner, cap, loft};
use viaduct::Viaduct;

/// The metres from a bridge's surface to its underside.
const DECK: f64 = 0.6;
/// The metres by which an abutment stands out past the road's edge, and under its deck.
const ABUTMENT_SIDE: f64 = 0.38;
const ABUTMENT_SEAT: f64 = 0.6;
/// The metres from the surface down to the top of an abutment, which the parapet hides.
const ABUTMENT_TOP: f64 = 0.2;
/// The metres by which a foundation lies under the lowest ground around it.
const FOUNDATION: f64 = 1.0;
/// The most places along each side of a foundation at which the ground is measured.
const MOST_PROBES: f64 = 32.0;

#[derive(Default)]
pub(super) struct BridgeFaces {
    pub(super) walls: Vec<RibbonFace>,
    /// The undersides of piers and abutments. Every level of detail of the ground stays over them.
    pub(super) foundations: Vec<RibbonFace>,
}

/// What a bridge stands on and among.
#[derive(Clone, Copy)]
pub(super) struct Surroundings<'a> {
    pub(super) ground: &'a Stack,
    pub(super) waters: &'a Waters,
    pub(super) evaluation: &'a Evaluation<'a>,
}

/// The faces of a road's bridges, apart from its surface.
pub(super) fn faces(strip: &RoadStrip, around: Surroundings) -> Result<BridgeFaces, Cancelled> {
    let mut faces = BridgeFaces::default();
    for viaduct in Viaduct::all(strip) {
        let mut piers = Vec::new();
        for span in &viaduct.spans {
            faces.add_deck(&viaduct, span);
            piers.extend(piers::places(&viaduct, span, around)?);
        }
        let abutments = abutments(&viaduct);
        let mut footprints: Vec<_> = abutments
            .iter()
            .map(|it| (it.clone(), ABUTMENT_SIDE))
            .collect();
        footprints.extend(piers.iter().map(|&along| piers::footprint(along)));
        let floors = floors(&viaduct, &footprints, around)?;
        for (stretch, &floor) in abutments.iter().zip(&floors) {
            faces.add_abutment(&viaduct, stretch, floor);
        }
        for (&along, &floor) in piers.iter().zip(&floors[abutments.len()..]) {
            piers::add(&mut faces, &viaduct, along, floor);
        }
        faces
            .walls
            .extend(parapet::faces(&viaduct, &piers, around.ground));
    }
    Ok(faces)
}

impl BridgeFaces {
    fn add_deck(&mut self, viaduct: &Viaduct, span: &Range<f64>) {
        let half = viaduct.half_width;
        let outline = [[-half, 0.0], [-half, -DECK], [half, -DECK], [half, 0.0]];
        let ring = |along| outline.map(|[across, up]| viaduct.corner(along, across, up));
        let rings: Vec<_> = viaduct.stations(span).map(ring).collect();
        self.walls.extend(loft(&rings));
    }

    /// A block under the road, from just below its surface down to a `floor`.
    fn add_abutment(&mut self, viaduct: &Viaduct, stretch: &Range<f64>, floor: f64) {
        let half = viaduct.half_width + ABUTMENT_SIDE;
        let ring = |along| {
            let [left, right] = [-half, half].map(|it| viaduct.corner(along, it, -ABUTMENT_TOP));
            let foot = |top: Corner| top.at_height(floor.min(top.position.y - FOUNDATION));
            [left, foot(left), foot(right), right]
        };
        let rings: Vec<[Corner; 4]> = viaduct.stations(stretch).map(ring).collect();
        let side = |first: usize| {
            let sides: Vec<_> = rings.iter().map(|it| [it[first], it[first + 1]]).collect();
            loft(&sides)
        };
        self.walls.extend([side(0), side(2), cap(&rings)].concat());
        self.foundations.extend(side(1));
    }
}

/// The stretches between the spans and at both ends, each with a seat under the deck beside it.
fn abutments(viaduct: &Viaduct) -> Vec<Range<f64>> {
    let seat = |span: &Range<f64>| ABUTMENT_SEAT.min((span.end - span.start) / 3.0);
    let spans = viaduct.spans.iter();
    let starts = [0.0]
        .into_iter()
        .chain(spans.clone().map(|it| it.end - seat(it)));
    let ends = spans
        .map(|it| it.start + seat(it))
        .chain([viaduct.length()]);
    starts.zip(ends).map(|(start, end)| start..end).collect()
}

/// The height of the foundation under each stretch, which stands out so far past the road's edges.
fn floors(
    viaduct: &Viaduct,
    footprints: &[(Range<f64>, f64)],
    around: Surroundings,
) -> Result<Vec<f64>, Cancelled> {
    let step = f64::from(around.ground.lattice().spacing().min_element()) / 2.0;
    let spread = |from: f64, to: f64| {
        let steps = ((to - from) / step).ceil().clamp(1.0, MOST_PROBES);
        (0..=steps as u32).map(move |index| from + (to - from) * f64::from(index) / steps)
    };
    let probes = |(stretch, side): &(Range<f64>, f64)| {
        let half = viaduct.half_width + side;
        let place = |along, across| viaduct.place(along, across).0;
        let row = |along| spread(-half, half).map(move |across| place(along, across));
        spread(stretch.start, stretch.end).flat_map(row).collect()
    };
    let probes: Vec<Vec<Vec2>> = footprints.iter().map(probes).collect();
    let transect = Transect::new(around.ground, &probes.concat());
    let mut heights = transect.cached_heights(around.evaluation)?.into_iter();
    let floor = |probes: &Vec<Vec2>| {
        let lowest = heights
            .by_ref()
            .take(probes.len())
            .fold(f32::INFINITY, f32::min);
        f64::from(lowest) - FOUNDATION
    };
    Ok(probes.iter().map(floor).collect())
}
