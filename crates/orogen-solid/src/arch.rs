//! The `Arch` solid: a chain of rough capsules, which thickens towards its feet.

use glam::{Vec2, Vec3, Vec3Swizzles};
use orogen_core::Rect;
use orogen_displace::Random;
use orogen_mask::{Context, Segment, mix};
use orogen_schema::Describe;
use orogen_validate::{Label, Place, Validator};
use serde::{Deserialize, Serialize};

use crate::piece::Roughness;

const THICKNESSES: std::ops::RangeInclusive<f32> = 2.0..=100.0;
/// The most metres of its span or its height.
const LARGEST: f32 = 500.0;
/// The capsules from each foot to the crown.
const RIBS: i16 = 10;
/// How many times as thick it is at its feet.
const FLARE: f32 = 1.8;
/// How far its faces may stand out or back, as a share of its radius there.
const ROUGHNESS: f32 = 0.4;

/// A natural span between two feet on the ground.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, Describe)]
#[serde(deny_unknown_fields)]
pub struct Arch {
    /// What a variant of the recipe calls it.
    #[serde(default, skip_serializing)]
    name: Label,
    /// One foot.
    #[schema(position())]
    from: (f32, f32),
    /// The other.
    #[schema(position())]
    to: (f32, f32),
    /// About the metres from the line between its feet up to the underside of its crown.
    #[schema(metres(1.0..=LARGEST), example(&[15.0]))]
    height: f32,
    /// At its crown.
    #[schema(metres(THICKNESSES), example(&[6.0]))]
    thickness: f32,
    /// The name of the material of its rock.
    #[schema(mentions(&[Namespace::Material]), unset("that of a cliff"))]
    pub(crate) material: Option<String>,
    /// Chooses among shapes, together with the recipe's seed.
    #[serde(default)]
    seed: u32,
}

impl Arch {
    pub(crate) fn validate(&self, validator: &mut Validator, at: &Place, context: Context) {
        if validator.is_clean() {
            let [from, to] = self.feet();
            let (span, least) = (from.distance(to), FLARE * self.thickness);
            validator.require(
                (least..=LARGEST).contains(&span),
                &at.field("to"),
                format!("its feet are {span:.1} m apart"),
                format!("at this `thickness`, keep them from {least:.1} to {LARGEST} m apart"),
            );
            context.warn_if_outside(validator, &at.field("from"), Rect::around(self.feet()));
        }
    }

    /// About the cubic metres of a box around its rock.
    pub(crate) fn volume(&self) -> f32 {
        let [from, to] = self.feet();
        let side = FLARE * self.thickness;
        side * side * (from.distance(to) + 2.0 * self.height)
    }

    pub(crate) fn feet(&self) -> [Vec2; 2] {
        [self.from.into(), self.to.into()]
    }

    /// `levels` are those of the ground at its feet.
    pub(crate) fn ribs(&self, levels: [f32; 2], seed: u64) -> Vec<Rib> {
        let random = Random::new(seed, &format!("arch {}", self.seed));
        let roughness = Roughness::new(&random, 1.8 * self.thickness);
        let [from, to] = [0, 1].map(|end| self.feet()[end].extend(levels[end]).xzy());
        let radius = self.thickness / 2.0;
        let joint = |number: i16| {
            // From -1 to 1, and closer together where it is steep.
            let even = f32::from(number) / f32::from(RIBS);
            let along = even * (1.5 - 0.5 * even * even);
            let rise = (1.0 - along * along * along.abs()).max(0.0).sqrt();
            let base = from + (along + 1.0) / 2.0 * (to - from);
            let at = base + rise * (self.height + radius) * Vec3::Y;
            (at, radius * mix(1.0, FLARE, (1.0 - rise) * even.abs()))
        };
        // Each foot goes on downwards, so that it stands in sloping ground all round.
        let root = |(at, radius): (Vec3, f32)| (at - 2.0 * radius * Vec3::Y, radius);
        let mut joints = vec![root(joint(-RIBS))];
        joints.extend((-RIBS..=RIBS).map(joint));
        joints.push(root(joint(RIBS)));
        let rib = |ends: &[(Vec3, f32)]| Rib {
            ends: [ends[0].0, ends[1].0],
            radii: [ends[0].1, ends[1].1],
            roughness: roughness.clone(),
        };
        joints.windows(2).map(rib).collect()
    }
}

/// A capsule that tapers.
#[derive(Clone, Debug, Serialize)]
pub(crate) struct Rib {
    ends: [Vec3; 2],
    radii: [f32; 2],
    roughness: Roughness,
}

impl Rib {
    pub(crate) fn reach(&self) -> Rect {
        self.plan().surroundings(self.girth())
    }

    pub(crate) fn is_near(&self, at: Vec2, band: f32) -> bool {
        self.plan().distance(at) < self.girth() + band
    }

    pub(crate) fn span(&self) -> (f32, f32) {
        let [from, to] = self.ends.map(|end| end.y);
        (from.min(to) - self.girth(), from.max(to) + self.girth())
    }

    pub(crate) fn distance(&self, at: Vec3) -> f32 {
        let [from, to] = self.ends;
        let share = ((at - from).dot(to - from) / from.distance_squared(to)).clamp(0.0, 1.0);
        let bulge = ROUGHNESS * (2.0 * self.roughness.at(at) - 1.0);
        let radius = mix(self.radii[0], self.radii[1], share) * (1.0 + bulge);
        at.distance(from + share * (to - from)) - radius
    }

    /// The most metres from its axis to its faces.
    fn girth(&self) -> f32 {
        (1.0 + ROUGHNESS) * self.radii[0].max(self.radii[1])
    }

    fn plan(&self) -> Segment {
        Segment(self.ends.map(Vec3::xz))
    }
}
