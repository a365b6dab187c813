//! The `Cave` solid.
//!
//! Its section is an ellipse that a floor cuts off, swept along a spline. Roughness only widens its
//! walls and only raises its floor, so it digs no pit in the ground before its mouth.

use std::sync::Arc;

use glam::{Vec2, Vec3, Vec3Swizzles};
use orogen_core::{Index, Rect};
use orogen_displace::Random;
use orogen_mask::{Context, Segment, mix};
use orogen_schema::Describe;
use orogen_validate::{LINE_POINTS, Place, Validator};
use serde::{Deserialize, Serialize};

use crate::piece::Roughness;
use crate::ramp;

/// The least and the most metres across. A smaller passage would slip between voxels.
const SIZES: std::ops::RangeInclusive<f32> = 2.0..=200.0;
const LONGEST: f32 = 20_000.0;
/// The rise of the steepest floor, for each metre.
const STEEPEST: f32 = 1.0;
/// The most metres from one station to the next.
const STEP: f32 = 2.0;
/// The share of its height at which a passage is widest.
const WAIST: f32 = 0.3;
/// How far walls may stand back, as a share of the width or the height, whichever is less.
const WALL_ROUGHNESS: f32 = 0.3;
/// The metres by which the floor may rise.
const FLOOR_ROUGHNESS: f32 = 0.12;
/// The share of its width that things may stand on.
const FLOOR_WIDTH: f32 = 0.8;
/// The share of daylight that is left far inside, and the sizes of a passage after which it is.
pub(crate) const GLOOM: f32 = 0.12;
const TWILIGHT_SIZES: f32 = 5.0;

/// A passage along points on its floor. It is open wherever it breaks the surface.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, Describe)]
#[serde(deny_unknown_fields)]
pub struct Cave {
    /// What props and scatter call it.
    #[schema(declares(Namespace::Cave))]
    pub name: Option<String>,
    /// The places that its floor passes.
    #[schema(position_in_space(), fewest(2))]
    points: Vec<(f32, f32, f32)>,
    /// From wall to wall.
    #[serde(default = "default_width")]
    #[schema(metres(SIZES))]
    width: f32,
    /// From floor to roof.
    #[serde(default = "default_height")]
    #[schema(metres(SIZES))]
    height: f32,
    /// One for each point, in place of `width`.
    #[serde(default)]
    #[schema(metres(SIZES))]
    widths: Vec<f32>,
    /// One for each point, in place of `height`.
    #[serde(default)]
    #[schema(metres(SIZES))]
    heights: Vec<f32>,
    /// The name of the material of its walls.
    #[schema(mentions(&[Namespace::Material]), unset("that of a cliff"))]
    pub(crate) material: Option<String>,
    /// The name of the material of its floor.
    #[schema(mentions(&[Namespace::Material]), unset("that of its walls"))]
    pub(crate) floor: Option<String>,
    /// Chooses among shapes of its walls, together with the recipe's seed.
    #[serde(default)]
    seed: u32,
}

fn default_width() -> f32 {
    6.0
}

fn default_height() -> f32 {
    4.0
}

/// A place on the middle of a cave's floor.
#[derive(Clone, Copy, Debug, Serialize)]
pub(crate) struct Station {
    pub(crate) at: Vec3,
    /// The width and the height.
    pub(crate) size: Vec2,
    daylight: f32,
    /// Whether the sea reaches it.
    pub(crate) is_flooded: bool,
}

impl Cave {
    pub(crate) fn validate(&self, validator: &mut Validator, at: &Place, context: Context) {
        let list = at.field("points");
        let count = self.points.len();
        let help = "give it two or more, each as (x, y, z)";
        validator.require(count >= 2, &list, "a cave has too few points", help);
        validator.at_most(&list, count, LINE_POINTS);
        for (field, sizes) in [("widths", &self.widths), ("heights", &self.heights)] {
            validator.require(
                sizes.is_empty() || sizes.len() == count,
                &at.field(field),
                format!("there are {count} points, and {} {field}", sizes.len()),
                "give one for each point",
            );
        }
        if validator.is_clean() {
            self.validate_course(validator, &list);
            let plan = self.points.iter().map(|&(x, _, z)| Vec2::new(x, z));
            context.warn_if_outside(validator, &list, Rect::around(plan));
        }
    }

    fn validate_course(&self, validator: &mut Validator, list: &Place) {
        let mut length = 0.0;
        for index in 1..self.points.len() {
            let step = self.station(index).at - self.station(index - 1).at;
            let run = step.xz().length();
            length += run;
            validator.require(
                run > 0.0 && step.y.abs() <= STEEPEST * run,
                &list.item(index),
                format!(
                    "this point is {:.1} m higher or lower than the last, and {run:.1} m from it",
                    step.y.abs()
                ),
                "a cave's floor slopes by at most 45°. Its points are (x, y, z), with the height in the middle",
            );
        }
        let message = format!("this cave is {length:.0} m long");
        let help = format!("keep it within {LONGEST} m");
        validator.require(length <= LONGEST, list, message, help);
    }

    /// About the cubic metres of a box around its passage.
    pub(crate) fn volume(&self) -> f32 {
        let stretch = |index: usize| {
            let [from, to] = [self.station(index - 1), self.station(index)];
            from.size.max(to.size).element_product() * from.at.distance(to.at)
        };
        (1..self.points.len()).map(stretch).sum()
    }

    /// The nearest place on the middle of its floor, unless a thing can stand on that floor `at` one.
    pub fn miss(&self, at: Vec2) -> Option<Vec2> {
        let stations = self.stations();
        let galleries = self.galleries(&stations, 0);
        if galleries.iter().any(|it| it.floor(at).is_some()) {
            return None;
        }
        let places = stations.iter().map(|station| station.at.xz());
        places.min_by(|a, b| a.distance(at).total_cmp(&b.distance(at)))
    }

    fn station(&self, index: usize) -> Station {
        let width = self.widths.get(index).unwrap_or(&self.width);
        let height = self.heights.get(index).unwrap_or(&self.height);
        Station {
            at: self.points[index].into(),
            size: Vec2::new(*width, *height),
            daylight: 1.0,
            is_flooded: false,
        }
    }

    /// A cubic Hermite spline from above. Heights and sizes change evenly between its points.
    pub(crate) fn stations(&self) -> Vec<Station> {
        let last = self.points.len() - 1;
        let plan = |index: usize| self.station(index).at.xz();
        let heading = |index: usize| {
            let before = plan(index) - plan(index.saturating_sub(1));
            let after = plan(last.min(index + 1)) - plan(index);
            (before.normalize_or_zero() + after.normalize_or_zero()).normalize_or_zero()
        };
        let mut stations = Vec::new();
        for index in 0..last {
            let [from, to] = [self.station(index), self.station(index + 1)];
            let chord = plan(index + 1) - plan(index);
            let [leaving, arriving] = [index, index + 1].map(|it| chord.length() * heading(it));
            let steps = (chord.length() / STEP).ceil();
            for step in 0..steps as u32 {
                let share = step as f32 / steps;
                let lean = (1.0 - share) * (leaving - chord) - share * (arriving - chord);
                let bend = share * (1.0 - share) * lean;
                let mut station = from.towards(to, share);
                station.at += Vec3::new(bend.x, 0.0, bend.y);
                stations.push(station);
            }
        }
        stations.push(self.station(last));
        stations
    }

    pub(crate) fn galleries(&self, stations: &[Station], seed: u64) -> Vec<Gallery> {
        let random = Random::new(seed, &format!("cave {}", self.seed));
        let sizes = (0..self.points.len()).map(|index| self.station(index).size.min_element());
        let roughness = Roughness::new(&random, 1.4 * sizes.fold(f32::MAX, f32::min).max(4.0));
        let cave: Option<Arc<str>> = self.name.as_deref().map(Arc::from);
        let gallery = |index: usize| Gallery {
            cave: cave.clone(),
            ends: [stations[index], stations[index + 1]],
            is_first: index == 0,
            next: stations.get(index + 2).map(|station| station.at.xz()),
            roughness: roughness.clone(),
        };
        (0..stations.len() - 1).map(gallery).collect()
    }
}

impl Station {
    fn towards(self, other: Self, share: f32) -> Self {
        Self {
            at: self.at + share * (other.at - self.at),
            size: self.size + share * (other.size - self.size),
            daylight: mix(self.daylight, other.daylight, share),
            is_flooded: self.is_flooded || other.is_flooded,
        }
    }

    /// Whether the passage is open to the sky, if the ground over it has this height.
    pub(crate) fn is_open(self, ground: f32) -> bool {
        ground < self.at.y + self.size.y
    }

    /// Dims it by its distance from the nearest of the `openings` of all caves.
    pub(crate) fn light_from(&mut self, openings: &Index<usize>, places: &[Vec3]) {
        let twilight = TWILIGHT_SIZES * self.size.element_product().sqrt();
        let near = openings.meeting(Rect::around([self.at.xz()]).grown(twilight));
        let distances = near.into_iter().map(|it| places[it].distance(self.at));
        let left = 1.0 - distances.fold(twilight, f32::min) / twilight;
        self.daylight = mix(GLOOM, 1.0, left * left);
    }

    pub(crate) fn surroundings(self) -> Rect {
        Rect::around([self.at.xz()]).grown(self.reach() + STEP)
    }

    /// Whether one passage holds both, or their two passages meet there.
    pub(crate) fn touches(self, other: Self) -> bool {
        let is_level = self.at.y <= other.top() && other.at.y <= self.top();
        let apart = self.at.xz().distance(other.at.xz());
        is_level && apart <= (self.size.x + other.size.x) / 2.0 + STEP
    }

    /// The metres by which its walls may stand back.
    fn slack(self) -> f32 {
        WALL_ROUGHNESS * self.size.min_element()
    }

    /// The metres from its middle within which its walls are.
    fn reach(self) -> f32 {
        self.size.x / 2.0 + self.slack()
    }

    fn top(self) -> f32 {
        self.at.y + self.size.y + self.slack()
    }
}

/// The stretch of a cave between two stations.
#[derive(Clone, Debug, Serialize)]
pub(crate) struct Gallery {
    /// The name of its cave.
    pub(crate) cave: Option<Arc<str>>,
    ends: [Station; 2],
    is_first: bool,
    /// Where the next ends.
    next: Option<Vec2>,
    pub(crate) roughness: Roughness,
}

impl Gallery {
    pub(crate) fn reach(&self) -> Rect {
        let [from, to] = self.ends;
        self.plan().surroundings(from.reach().max(to.reach()))
    }

    /// There is none where a neighbour is nearer, so that a sloping floor has no steps.
    pub(crate) fn section(&self, at: Vec2, band: f32) -> Option<Section> {
        let Segment([from, to]) = self.plan();
        let is_before = |start: Vec2, end: Vec2| (at - start).dot(end - start) < 0.0;
        let is_past = (at - to).dot(to - from) > 0.0;
        let is_of_next = self.next.is_some_and(|next| !is_before(to, next));
        if (is_before(from, to) && !self.is_first) || (is_past && is_of_next) {
            return None;
        }
        let (share, aside) = self.plan().nearest(at);
        let station = self.ends[0].towards(self.ends[1], share);
        (aside < station.reach() + band).then_some(Section {
            station,
            aside,
            daylight: station.daylight,
        })
    }

    /// The metres from its middle to a place, and the height of its floor there, clear of its walls.
    pub(crate) fn floor(&self, at: Vec2) -> Option<(f32, f32)> {
        let section = self.section(at, 0.0)?;
        let Section { station, aside, .. } = section;
        let height = station.at.y + section.rise(at, &self.roughness);
        (aside <= FLOOR_WIDTH * station.size.x / 2.0).then_some((aside, height))
    }

    /// Lines over its roof: along its middle and its sides, and across it.
    pub(crate) fn roof_lines(&self) -> [[Vec3; 2]; 4] {
        let Segment([from, to]) = self.plan();
        let across = (to - from).normalize_or_zero().perp();
        let over = |station: Station, side: f32| {
            let at = station.at.xz() + side * station.reach() * across;
            Vec3::new(at.x, station.top(), at.y)
        };
        let along = |side| self.ends.map(|end| over(end, side));
        let first = [-1.0, 1.0].map(|side| over(self.ends[0], side));
        [along(-1.0), along(0.0), along(1.0), first]
    }

    fn plan(&self) -> Segment {
        Segment(self.ends.map(|end| end.at.xz()))
    }
}

/// A gallery at the place that is nearest to a vertical line.
#[derive(Clone, Copy)]
pub(crate) struct Section {
    station: Station,
    /// The metres from there to the line.
    aside: f32,
    pub(crate) daylight: f32,
}

impl Section {
    pub(crate) fn is_flooded(&self) -> bool {
        self.station.is_flooded
    }

    pub(crate) fn span(&self) -> (f32, f32) {
        (self.station.at.y, self.station.top())
    }

    pub(crate) fn distance(&self, at: Vec3, roughness: &Roughness) -> f32 {
        let Station { size, .. } = self.station;
        let over_floor = at.y - self.station.at.y;
        let radii = Vec2::new(size.x / 2.0, (1.0 - WAIST) * size.y);
        let offset = Vec2::new(self.aside, over_floor - WAIST * size.y);
        let bulge = roughness.at(at);
        let of_walls = ellipse_distance(offset, radii) - bulge * self.station.slack();
        of_walls.max(self.rise(at.xz(), roughness) - over_floor)
    }

    /// The metres by which the floor lies over its station. Near the walls it rounds their foot.
    fn rise(&self, at: Vec2, roughness: &Roughness) -> f32 {
        let bank = ramp(2.0 * self.aside / self.station.size.x, 0.5, 1.3);
        FLOOR_ROUGHNESS * (roughness.at(Vec3::new(at.x, 0.0, at.y)) + 3.0 * bank)
    }
}

/// To the first order, from an ellipse around the origin.
fn ellipse_distance(at: Vec2, radii: Vec2) -> f32 {
    let scaled = (at / radii).length();
    let steepness = (at / (radii * radii)).length();
    if steepness == 0.0 {
        return -radii.min_element();
    }
    scaled * (scaled - 1.0) / steepness
}
