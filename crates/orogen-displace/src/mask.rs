//! Masks: for each point of the ground, a weight from 0 to 1.

mod area;
mod course;
mod weigh;

use glam::Vec2;
use orogen_core::{Heights, Images, Rect};
use serde::{Deserialize, Serialize};

pub use area::{Area, Circle, Polygon, Rectangle};
pub use course::{Course, CourseKind};
pub use weigh::Row;

/// Where something applies.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
#[allow(missing_docs, reason = "each variant's comment covers its fields")]
pub enum Mask {
    /// Inside a circle.
    Circle(Circle),
    /// Inside a rectangle.
    Rectangle(Rectangle),
    /// Inside a polygon.
    Polygon(Polygon),
    /// On and beside roads.
    Road(Nearby),
    /// In and beside rivers.
    River(Nearby),
    /// A grey image, stretched over the terrain.
    Image { path: String },
    /// Patches about `wavelength` across, over the share `cover` of the ground, with edges as soft as `blend`.
    Noise {
        wavelength: f32,
        #[serde(default = "half")]
        cover: f32,
        #[serde(default = "fifth")]
        blend: f32,
        #[serde(default)]
        seed: u32,
    },
    /// By height, in metres.
    Height(Band),
    /// By steepness, in degrees.
    Slope(Band),
    /// By the metres that the ground lies above its surroundings at `radius`: ridges above 0, gullies below.
    Curvature {
        radius: f32,
        above: Option<f32>,
        below: Option<f32>,
        #[serde(default)]
        blend: f32,
    },
    /// By how much water passes, from 0 to 1.
    Flow(Band),
    /// By how much erosion cut, from 0 to 1.
    Wear(Band),
    /// By how much sediment settled, from 0 to 1.
    Deposit(Band),
    /// The same weight everywhere.
    Value(f32),
    /// The product of some masks.
    All(Vec<Mask>),
    /// The largest of some masks.
    Any(Vec<Mask>),
    /// One less a mask.
    Not(Box<Mask>),
}

fn half() -> f32 {
    0.5
}

fn fifth() -> f32 {
    0.2
}

/// A range of some quantity.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Band {
    /// Its lower end.
    pub above: Option<f32>,
    /// Its upper end.
    pub below: Option<f32>,
    /// How far beyond its ends the weight fades to 0.
    #[serde(default)]
    pub blend: f32,
}

/// The ground along roads or rivers.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Nearby {
    /// Only those with this name.
    pub name: Option<String>,
    /// The metres beyond their edges that count in full.
    #[serde(default)]
    pub within: f32,
    /// The further metres in which the weight fades to 0.
    #[serde(default)]
    pub blend: f32,
}

/// What erosion records, from 0 to 1.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub enum ErosionMap {
    /// The area that drains through a point, on a logarithmic scale.
    Flow,
    /// The rock that water removed.
    Wear,
    /// The sediment that it left.
    Deposit,
}

/// All that masks read, apart from the heights.
#[derive(Clone, Debug, Default)]
pub struct Scene {
    /// The recipe's seed.
    pub seed: u64,
    /// The terrain's extent.
    pub size: Vec2,
    /// The recipe's images.
    pub images: Images,
    /// Its roads and rivers.
    pub courses: Vec<Course>,
    /// A whole grid for each [`ErosionMap`], once the terrain is eroded.
    pub erosion: Vec<Heights>,
}

impl Mask {
    /// The masks that this one combines.
    pub fn parts(&self) -> &[Self] {
        match self {
            Self::All(parts) | Self::Any(parts) => parts,
            Self::Not(part) => std::slice::from_ref(part),
            _ => &[],
        }
    }

    /// The masks in this one that combine no others.
    pub fn leaves(&self) -> Vec<&Self> {
        if self.parts().is_empty() {
            vec![self]
        } else {
            self.parts().iter().flat_map(Self::leaves).collect()
        }
    }

    /// How many samples around a point its weight reads.
    pub fn margin(&self, spacing: Vec2) -> u32 {
        match *self {
            Self::Slope(_) => 1,
            Self::Curvature { radius, .. } => weigh::curvature_reach(radius, spacing).max_element(),
            _ => self
                .parts()
                .iter()
                .map(|part| part.margin(spacing))
                .max()
                .unwrap_or(0),
        }
    }

    /// Whether it may be above 0 anywhere in `rect`.
    pub fn reaches(&self, rect: Rect, scene: &Scene) -> bool {
        match self {
            Self::All(parts) => parts.iter().all(|part| part.reaches(rect, scene)),
            Self::Any(parts) => parts.iter().any(|part| part.reaches(rect, scene)),
            Self::Road(_) | Self::River(_) => self.segments(rect, scene).next().is_some(),
            _ => self.area().is_none_or(|area| area.reach(0.0).meets(rect)),
        }
    }

    /// For a road or river mask, the stretches that it reads in `rect`, each with half its width.
    pub fn segments<'a>(
        &'a self,
        rect: Rect,
        scene: &'a Scene,
    ) -> impl Iterator<Item = ([Vec2; 2], f32)> {
        let wanted = match self {
            Self::Road(nearby) => Some((CourseKind::Road, nearby)),
            Self::River(nearby) => Some((CourseKind::River, nearby)),
            _ => None,
        };
        wanted.into_iter().flat_map(
            move |(
                kind,
                Nearby {
                    name,
                    within,
                    blend,
                },
            )| {
                let courses = scene.courses.iter().filter(move |course| {
                    course.kind == kind && (name.is_none() || *name == course.name)
                });
                courses.flat_map(move |course| {
                    course
                        .segments_near(rect, within + blend)
                        .map(|index| (course.segment(index), course.width / 2.0))
                })
            },
        )
    }

    /// The shape of a circle, rectangle or polygon mask.
    pub fn area(&self) -> Option<Area> {
        match self {
            Self::Circle(circle) => Some(Area::Circle(*circle)),
            Self::Rectangle(rectangle) => Some(Area::Rectangle(*rectangle)),
            Self::Polygon(polygon) => Some(Area::Polygon(polygon.clone())),
            _ => None,
        }
    }
}

/// 1 where `outside` is at most 0, easing to 0 where it is `blend`.
#[inline]
pub fn fade(outside: f32, blend: f32) -> f32 {
    let t = if outside <= 0.0 {
        1.0
    } else {
        (1.0 - outside / blend.abs()).max(0.0)
    };
    t * t * (3.0 - 2.0 * t)
}

/// From `from` to `to`, exactly at both ends.
#[inline]
pub fn mix(from: f32, to: f32, weight: f32) -> f32 {
    match weight {
        0.0 => from,
        1.0 => to,
        _ => from + weight * (to - from),
    }
}
