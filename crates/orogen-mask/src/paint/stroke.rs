//! A stroke of paint, as a recipe has it.

use orogen_schema::Describe;
use orogen_validate::{Label, Place, Validator, closest};
use serde::{Deserialize, Serialize};

use crate::brush::{Brush, validate_points};

/// One stroke of a round brush along straight lines. One point is a dab.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, Describe)]
#[serde(deny_unknown_fields)]
pub struct Stroke {
    /// What a variant of the recipe calls it.
    #[serde(default, skip_serializing)]
    name: Label,
    /// The name of the material that it paints.
    #[schema(refers_to(&[Namespace::Material]), suggested(), replaces(&["scatter", "cover", "erase"]))]
    pub(super) material: Option<String>,
    /// The name of the scatter rule that it plants, in place of a material.
    #[schema(refers_to(&[Namespace::Scatter]), replaces(&["material", "cover"]))]
    pub(super) scatter: Option<String>,
    /// The same for a rule of cover.
    #[schema(refers_to(&[Namespace::Cover]), replaces(&["material", "scatter"]))]
    pub(super) cover: Option<String>,
    /// Whether it clears that scatter or cover. Without either, it takes off painted materials.
    #[serde(default)]
    pub(super) erase: bool,
    /// The places that it passes.
    #[schema(position(), fewest(1))]
    pub(super) points: Vec<(f32, f32)>,
    /// The metres from the line that count in full.
    #[schema(distance())]
    radius: f32,
    /// The further metres in which it fades out.
    #[serde(default)]
    #[schema(distance())]
    blend: f32,
}

/// The names of all that a recipe can paint.
#[derive(Clone, Debug)]
#[allow(missing_docs, reason = "the fields are those of the recipe")]
pub struct PaintNames<'a> {
    pub materials: Vec<&'a str>,
    pub scatter: Vec<&'a str>,
    pub cover: Vec<&'a str>,
}

impl Stroke {
    /// Reports the values that cannot be used.
    pub fn validate(&self, validator: &mut Validator, at: &Place, names: &PaintNames) {
        validate_points(validator, at, &self.points);
        let targets = [
            ("material", "materials", &self.material, &names.materials),
            ("scatter", "scatter", &self.scatter, &names.scatter),
            ("cover", "cover", &self.cover, &names.cover),
        ];
        let mut given = 0;
        for (field, list, name, known) in targets {
            let Some(name) = name else { continue };
            given += 1;
            if !known.contains(&&**name) {
                let help = match closest(name, known.iter().copied()) {
                    Some(meant) => format!("did you mean `{meant}`?"),
                    None => format!("add it to `{list}`"),
                };
                let message = format!("there is no {field} named `{name}`");
                validator.report(at.field(field).error(message, help));
            }
        }
        validator.require(
            given == 1 || (given == 0 && self.erase),
            at,
            "a stroke paints one thing",
            "give it one of `material`, `scatter` and `cover`, or only `erase: true`",
        );
        if self.erase && self.material.is_some() {
            let message = "an eraser takes off every painted material";
            validator.report(at.field("material").error(message, "leave `material` out"));
        }
    }

    pub(super) fn brush(&self) -> Brush {
        Brush {
            radius: self.radius,
            blend: self.blend,
        }
    }
}
