//! What a grid's manifest says of its design, and the warnings that only the fitted design raises.

use orogen_recipe::{Place, Problem};
use orogen_sculpt::layer::{Layer, Placed};

use super::GridPlan;
use crate::description::{Design, Material, Pad, Way};

impl GridPlan<'_> {
    pub(super) fn design(&self) -> Design {
        let layers = self.field.stack.layers().iter();
        let way = |Placed { course, levels, .. }: &Placed| {
            let course = course.clone()?;
            let points = course.points.iter().zip(levels).map(|(at, &y)| [at.x, y, at.y]).collect();
            Some(Way { kind: course.kind, name: course.name, width: course.width, points })
        };
        let pad = |placed: &Placed| match &placed.layer {
            Layer::Flatten { area, .. } => Some(Pad {
                outline: area.outline().iter().map(|at| [at.x, placed.levels[0], at.y]).collect(),
            }),
            _ => None,
        };
        let materials = self.recipe.materials.iter().cloned();
        Design {
            sea_level: self.recipe.erosion.as_ref().and_then(|erosion| erosion.sea_level),
            control_points: self.field.control_points.clone(),
            ways: layers.clone().filter_map(way).collect(),
            pads: layers.filter_map(pad).collect(),
            materials: materials
                .map(|material| Material {
                    name: material.name,
                    color: material.color.into(),
                    texture: material.texture,
                })
                .collect(),
        }
    }

    pub(super) fn steep_roads(&self) -> impl Iterator<Item = Problem> {
        let steep =
            self.field.stack.layers().iter().enumerate().filter(|(_, placed)| !placed.meets_ground);
        steep.map(|(index, _)| {
            let place = Place::root().field("layers").item(index).field("max_slope");
            place.warning(
                "at this slope the road cannot meet the ground at both of its ends",
                "make it longer with more bends, or raise `max_slope`",
            )
        })
    }
}
