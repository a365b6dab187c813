//! Small grounds, and checks written as in a recipe, for the tests beside each.

use std::fmt;
use std::sync::Arc;

use glam::{UVec2, Vec2, Vec3};
use orogen_core::{Heights, Lattice, Rect, Window};
use orogen_stage::{Source, Stack};
use orogen_validate::{Place, Validator};
use orogen_work::{Cancel, Cancelled, Fingerprint};
use ron::extensions::Extensions;

use crate::{Breach, Check, Subject, TileCost};

/// The extent of a grid of 32 metres.
pub(crate) const GRID: Option<Rect> = Some(Rect {
    min: Vec2::ZERO,
    max: Vec2::splat(32.0),
});

struct Formula<F> {
    samples: UVec2,
    height: F,
}

impl<F> fmt::Debug for Formula<F> {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        write!(formatter, "a formula on {} samples", self.samples)
    }
}

impl<F: Fn(UVec2) -> f32 + Send + Sync> Source for Formula<F> {
    fn lattice(&self) -> Lattice {
        Lattice {
            size: (self.samples - 1).as_vec2(),
            samples: self.samples,
        }
    }

    fn heights(&self, window: Window, _cancel: Cancel) -> Result<Heights, Cancelled> {
        Ok(Heights::from_fn(window, &self.height))
    }

    fn fingerprint(&self, window: Window) -> Fingerprint {
        Fingerprint::new("formula").with_heights(&Heights::from_fn(window, &self.height))
    }
}

/// Samples a metre apart, each with the given `height`.
pub(crate) fn ground(
    samples: [u32; 2],
    height: impl Fn(UVec2) -> f32 + Send + Sync + 'static,
) -> Stack {
    Stack::new(Arc::new(Formula {
        samples: samples.into(),
        height,
    }))
}

pub(crate) fn parse(check: &str) -> Check {
    let extensions = Extensions::IMPLICIT_SOME | Extensions::UNWRAP_VARIANT_NEWTYPES;
    let options = ron::Options::default().with_default_extension(extensions);
    options.from_str(check).unwrap()
}

/// A terrain with no ground and no tiles, from 2 m below zero to 6 m above.
pub(crate) fn subject() -> Subject<'static> {
    Subject {
        ground: None,
        holes: None,
        sea_level: None,
        waters: None,
        navmesh: None,
        polyline: None,
        bounds: [Vec3::new(0.0, -2.0, 0.0), Vec3::new(10.0, 6.0, 20.0)],
        tiles: &[],
        bytes: 0,
    }
}

pub(crate) fn measure(
    check: &str,
    ground: &Stack,
    cancel: Cancel,
) -> Result<Option<Breach>, Cancelled> {
    let subject = Subject {
        ground: Some(ground),
        ..subject()
    };
    parse(check).measure(&subject, cancel)
}

pub(crate) fn breach(check: &str, ground: &Stack) -> Option<Breach> {
    measure(check, ground, Cancel::NEVER).unwrap()
}

/// The breach of tiles of 10 m in a row, each with so many triangles and bytes.
pub(crate) fn breach_of_tiles(check: &str, costs: &[(u64, u64)]) -> Option<Breach> {
    let mut tiles = Vec::new();
    for (number, &(triangles, bytes)) in costs.iter().enumerate() {
        let corner = 10.0 * number as f32 * Vec3::X;
        tiles.push(TileCost {
            file: format!("{number}.glb"),
            bounds: [corner, corner + 10.0],
            triangles,
            bytes,
        });
    }
    let subject = Subject {
        tiles: &tiles,
        ..subject()
    };
    parse(check).measure(&subject, Cancel::NEVER).unwrap()
}

/// The last field of the place of each problem that validation finds.
pub(crate) fn faults(check: &str, ground: Option<Rect>) -> Vec<String> {
    let mut validator = Validator::default();
    parse(check).validate(&mut validator, &Place::root().field("checks"), ground);
    let problems = validator.into_problems();
    let places = problems.iter().map(|problem| &problem.place);
    places.map(|place| place.name().to_string()).collect()
}
