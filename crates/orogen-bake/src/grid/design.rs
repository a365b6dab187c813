//! What a grid's manifest says of its design, and the warnings that only the fitted design raises.

use orogen_recipe::{Place, Problem};
use orogen_sculpt::layer::{Layer, Placed};

use super::GridPlan;
use crate::description::{Description, Material, Pad, Way};

impl GridPlan<'_> {
    /// A description of nothing but what the recipe drew.
    pub(super) fn design(&self) -> Description {
        let layers = self.field.stack.layers().iter();
        let way = |Placed { course, levels, .. }: &Placed| {
            let course = course.clone()?;
            let points = course
                .points
                .iter()
                .zip(levels)
                .map(|(at, &y)| [at.x, y, at.y])
                .collect();
            Some(Way {
                kind: course.kind,
                name: course.name,
                width: course.width,
                points,
            })
        };
        let pad = |placed: &Placed| match &placed.layer {
            Layer::Flatten { area, .. } => Some(Pad {
                outline: area
                    .outline()
                    .iter()
                    .map(|at| [at.x, placed.levels[0], at.y])
                    .collect(),
            }),
            _ => None,
        };
        let materials = self.recipe.materials.iter().cloned();
        Description {
            sea_level: self
                .recipe
                .erosion
                .as_ref()
                .and_then(|erosion| erosion.sea_level),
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
            ..Description::default()
        }
    }

    /// A warning for each road or river that did not come out as the recipe asks.
    pub(super) fn doubtful_ways(&self) -> impl Iterator<Item = Problem> {
        let spacing = self.field.lattice().spacing().max_element();
        self.field.stack.layers().iter().enumerate().filter_map(move |(index, placed)| {
            let (place, width) = (Place::root().field("layers").item(index), placed.course.as_ref()?.width);
            if width < 1.5 * spacing {
                let message = format!("samples lie {spacing:.1} m apart, so a way this narrow will have gaps");
                return Some(place.field("width").warning(message, "widen it, or raise `levels`"));
            }
            if !placed.meets_ground {
                let message = "at this slope the road cannot meet the ground at its ends, pads and crossings";
                return Some(place.field("max_slope").warning(message, "make it longer with more bends, or raise `max_slope`"));
            }
            let is_plain_road = matches!(placed.layer, Layer::Road { mask: None, .. });
            let (at, metres) = is_plain_road.then(|| self.field.departure(placed))?.filter(|&(_, metres)| metres > 1.0 + spacing / 4.0)?;
            let message = format!("at ({:.0}, {:.0}) the finished ground is {metres:.1} m off this road", at.x, at.z);
            Some(place.warning(message, "put the road after the layers that change the ground there, or mask them with `Not(Road())`"))
        })
    }
}
