//! The weights of a named mask or a material on the finished ground, for a picture to show.

use orogen_core::{Heights, Lattice, Window};
use orogen_mask::{Context, Mask, Moment, Weights};
use orogen_material::Palette;
use orogen_recipe::{Grid, Place, Problem};
use orogen_validate::{Validator, closest};

use crate::grid::Terrain;

/// What an overlay shows.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum OverlaySubject {
    /// The weight of one of the recipe's `masks`.
    Mask(String),
    /// The share of the ground that a material has, after those that are painted over it.
    Material(String),
}

/// A subject, fitted to its terrain.
pub(crate) struct Overlay {
    lattice: Lattice,
    margin: u32,
    fitted: OverlayWeights,
}

enum OverlayWeights {
    Mask(Weights),
    Material(Palette, usize),
}

impl Overlay {
    pub(crate) fn new(grid: &Terrain, subject: &OverlaySubject) -> Result<Self, Problem> {
        match subject {
            OverlaySubject::Mask(name) => Self::of_mask(grid, name),
            OverlaySubject::Material(name) => Self::of_material(grid, name),
        }
    }

    /// The mask of this name, or else the material.
    pub(crate) fn named(grid: &Terrain, name: &str) -> Result<Self, Problem> {
        let materials = material_names(&grid.recipe);
        if grid.recipe.masks.get(name).is_some() {
            Self::of_mask(grid, name)
        } else if materials.contains(&name) {
            Self::of_material(grid, name)
        } else {
            let known = grid.recipe.masks.names().chain(materials).collect();
            Err(unknown("mask or material", name, known))
        }
    }

    /// How many samples around a window it reads.
    pub(crate) fn margin(&self) -> u32 {
        self.margin
    }

    /// From 0 to 1. `heights` must reach [`Self::margin`] further, where the grid does.
    pub(crate) fn weights(&self, heights: &Heights, window: Window) -> Heights {
        match &self.fitted {
            OverlayWeights::Mask(mask) => mask.of_window(heights, self.lattice, window),
            OverlayWeights::Material(palette, number) => {
                Heights::new(window, palette.shares(heights, window).swap_remove(*number))
            }
        }
    }

    fn of_mask(grid: &Terrain, name: &str) -> Result<Self, Problem> {
        let masks = &grid.recipe.masks;
        let Some(mask) = masks.get(name) else {
            return Err(unknown("mask", name, masks.names().collect()));
        };
        check_readable(mask, &Place::root().field("masks").key(name), grid)?;
        let lattice = grid.stack.lattice();
        Ok(Self {
            lattice,
            margin: mask.margin(lattice.spacing()),
            fitted: OverlayWeights::Mask(mask.fit(&grid.scene)),
        })
    }

    fn of_material(grid: &Terrain, name: &str) -> Result<Self, Problem> {
        let names = material_names(&grid.recipe);
        let Some(number) = names.iter().position(|&known| known == name) else {
            return Err(unknown("material", name, names));
        };
        let lattice = grid.stack.lattice();
        let palette = Palette::new(
            &grid.recipe.materials,
            &grid.material_colors,
            lattice,
            &grid.scene,
        );
        Ok(Self {
            lattice,
            margin: palette.margin(),
            fitted: OverlayWeights::Material(palette, number),
        })
    }
}

fn material_names(recipe: &Grid) -> Vec<&str> {
    let materials = recipe.materials.iter();
    materials.map(|material| material.name.as_str()).collect()
}

/// A mask that nothing uses may read water, roads or files that its terrain does not have.
fn check_readable(mask: &Mask, at: &Place, grid: &Terrain) -> Result<(), Problem> {
    let recipe = &grid.recipe;
    let stages = recipe.stages();
    let labels = stages
        .iter()
        .filter_map(|(_, stage)| stage.centreline_label());
    let context = Context {
        size: recipe.size.into(),
        centrelines: &labels.collect::<Vec<_>>(),
        is_weathered: recipe.landscape.is_some(),
        has_water: recipe.water.is_some(),
        moment: Moment::Finished,
        is_optional: false,
    };
    let mut validator = Validator::default();
    mask.validate(&mut validator, at, context);
    for input in mask.inputs(at) {
        let is_loaded = |image| grid.scene.images.contains_key(image);
        validator.require(
            input.image.as_ref().is_some_and(is_loaded),
            &input.place,
            "this image is not read, since nothing uses its mask",
            "use the mask in a layer, a material or a scatter rule",
        );
    }
    if validator.is_clean() {
        return Ok(());
    }
    Err(validator.into_problems().remove(0))
}

fn unknown(kind: &str, name: &str, known: Vec<&str>) -> Problem {
    let help = match closest(name, known.iter().copied()) {
        Some(meant) => format!("did you mean `{meant}`?"),
        None if known.is_empty() => format!("this recipe names no {kind}"),
        None => format!("choose one of `{}`", known.join("`, `")),
    };
    Place::root().error(format!("there is no {kind} named `{name}`"), help)
}
