//! The `landscape` of a recipe: a style, or several that are painted over each other.

use orogen_core::Lattice;
use orogen_import::Fault;
use orogen_import::heights::{HeightFile, Raster};
use orogen_mask::{Example, Mask, Scene};
use orogen_schema::Describe;
use orogen_stage::{Design, FitError};
use orogen_validate::{Input, Place, Problem, Validator};
use orogen_work::{Cancelled, Evaluation};
use serde::{Deserialize, Serialize};

use crate::growing::LandscapeGrowth;
use crate::like::Like;
use crate::model::style_params::StyleParams;
use crate::paint::Paint;
use crate::style::Style;

/// The most styles of a `Mix`.
const MOST_STYLES: usize = 16;

/// The kind of land that the design weathers into.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, Describe)]
pub enum Landscape {
    /// Branching valleys between sharp ridges.
    #[schema(defaults(Style::defaults(StyleParams::MOUNTAINS)))]
    Mountains(Style),
    /// Glacial troughs and cirques, with scree under rock faces.
    #[schema(defaults(Style::defaults(StyleParams::ALPINE)))]
    Alpine(Style),
    /// Rounded tops, soft hollows and flood plains.
    #[schema(defaults(Style::defaults(StyleParams::HILLS)))]
    Hills(Style),
    /// Flat tops, cliffs in level beds, and canyons.
    #[schema(defaults(Style::defaults(StyleParams::MESAS)))]
    Mesas(Style),
    /// Dense, fine gullies.
    #[schema(defaults(Style::defaults(StyleParams::BADLANDS)))]
    Badlands(Style),
    /// The character of the land in a height file.
    Like(Box<Like>),
    /// Styles, each painted over those before it by its mask.
    #[schema(fewest(1))]
    Mix(Vec<Landscape>),
}

impl Landscape {
    /// The height of the sea, if a style gives one.
    pub fn sea_level(&self) -> Option<f32> {
        self.parts(&Place::root())
            .iter()
            .find_map(|part| part.style.sea_level)
    }

    /// The files that it names. `at` is its place in the recipe.
    pub fn inputs(&self, at: &Place) -> Vec<Input<'_>> {
        let likes = self.likes(at);
        likes.iter().map(|(at, like)| like.input(at)).collect()
    }

    /// The land that each `Like` is to resemble, for [`Scene::examples`]. `decode` gives the
    /// values in one of [`Self::inputs`].
    pub fn examples(
        &self,
        at: &Place,
        decode: impl Fn(&HeightFile) -> Result<Raster, Fault>,
    ) -> Result<Vec<Example>, Problem> {
        let mut examples = Vec::new();
        for (at, like) in self.likes(at) {
            examples.push(like.example(&decode, &at)?);
        }
        Ok(examples)
    }

    /// For each `Like`, the style that gives the same heights on a terrain with this `control`
    /// grid, as a recipe writes it.
    pub fn fitted_styles(
        &self,
        examples: &[Example],
        control: Lattice,
        is_control_drawn: bool,
        evaluation: &Evaluation,
    ) -> Result<Vec<String>, Cancelled> {
        let mut styles = Vec::new();
        for ((_, like), example) in self.likes(&Place::root()).into_iter().zip(examples) {
            let style = like.style(example, control, is_control_drawn, evaluation)?;
            styles.push(style.written("Mountains"));
        }
        Ok(styles)
    }

    /// Reports the values that cannot be used, apart from the masks'. `at` is its place.
    pub fn validate(&self, validator: &mut Validator, at: &Place) {
        let styles = self.parts(at);
        validator.at_most(at, styles.len(), MOST_STYLES);
        let help =
            "write styles as in `Mix([Hills(), Alpine(mask: Height(above: 600, blend: 300))])`";
        validator.require(!styles.is_empty(), at, "this `Mix` has no styles", help);
        for (index, part) in styles.iter().enumerate() {
            let MixedStyle { at, style, .. } = part;
            validate_mask(index, style, validator, at);
            validator.require(
                style.sea_level.is_none() || style.sea_level == self.sea_level(),
                &at.field("sea_level"),
                "a terrain has one sea, and an earlier style gives it another level",
                "give `sea_level` in one style only",
            );
        }
    }

    /// Its masks, with their places.
    pub fn masks(&self, at: &Place) -> Vec<(Place, &Mask)> {
        let mut masks = Vec::new();
        for MixedStyle { at, style, .. } in self.parts(at) {
            masks.extend(style.mask.iter().map(|mask| (at.field("mask"), mask)));
            masks.extend(
                style
                    .hardness
                    .iter()
                    .map(|mask| (at.field("hardness"), mask)),
            );
        }
        masks
    }

    /// Settles all that its growth from `design` depends on.
    pub fn growth(
        &self,
        design: &Design,
        scene: &Scene,
        evaluation: &Evaluation,
    ) -> Result<LandscapeGrowth, FitError> {
        let styles = self.styles(design, scene, evaluation)?;
        let paints: Vec<Paint> = styles
            .iter()
            .map(|(style, own)| style.paint(*own, design, scene))
            .collect();
        let sea = self
            .sea_level()
            .or(scene.sea_level.filter(|_| scene.is_continent));
        LandscapeGrowth::new(design, paints, sea, scene, evaluation)
    }

    /// Each style in order.
    fn parts(&self, at: &Place) -> Vec<MixedStyle<'_>> {
        let (style, own, like) = match self {
            Self::Mountains(style) => (style, StyleParams::MOUNTAINS, None),
            Self::Alpine(style) => (style, StyleParams::ALPINE, None),
            Self::Hills(style) => (style, StyleParams::HILLS, None),
            Self::Mesas(style) => (style, StyleParams::MESAS, None),
            Self::Badlands(style) => (style, StyleParams::BADLANDS, None),
            Self::Like(like) => (&like.changes, StyleParams::MOUNTAINS, Some(&**like)),
            Self::Mix(parts) => {
                let numbered = parts.iter().enumerate();
                return numbered
                    .flat_map(|(index, part)| part.parts(&at.item(0).item(index)))
                    .collect();
            }
        };
        let at = at.clone();
        vec![MixedStyle {
            at,
            style,
            own,
            like,
        }]
    }

    fn likes(&self, at: &Place) -> Vec<(Place, &Like)> {
        let parts = self.parts(at).into_iter();
        parts
            .filter_map(|part| Some((part.at, part.like?)))
            .collect()
    }

    /// Each style's fields, with those that are fitted to a file filled in, and its own character.
    fn styles(
        &self,
        design: &Design,
        scene: &Scene,
        evaluation: &Evaluation,
    ) -> Result<Vec<(Style, StyleParams)>, Cancelled> {
        let control = design.subdivision.control_lattice();
        let mut examples = scene.examples.iter();
        let mut styles = Vec::new();
        for part in self.parts(&Place::root()) {
            let style = match part.like {
                Some(like) => {
                    let example = examples.next().expect("each `Like` has its example");
                    like.style(example, control, design.is_control_drawn, evaluation)?
                }
                None => part.style.clone(),
            };
            styles.push((style, part.own));
        }
        Ok(styles)
    }
}

/// One style of a landscape.
struct MixedStyle<'a> {
    at: Place,
    /// What the recipe changes in it.
    style: &'a Style,
    own: StyleParams,
    like: Option<&'a Like>,
}

/// The first style lies everywhere, and each later one where its mask says.
fn validate_mask(index: usize, style: &Style, validator: &mut Validator, at: &Place) {
    match (index, &style.mask) {
        (0, Some(_)) => validator.report(at.field("mask").error(
            "the first style lies wherever no other does",
            "put it second in a `Mix([…])`, or spare some ground with `hardness`",
        )),
        (1.., None) => {
            validator.report(at.error("this style would cover all before it", "give it a `mask`"))
        }
        (0, None) | (1.., Some(_)) => {}
    }
}
