//! A `Grid` recipe with its inputs decoded, and the ground under its stacked stages.

use std::collections::BTreeMap;
use std::sync::Arc;

use orogen_core::Lattice;
use orogen_landscape::LandscapeGrowth;
use orogen_mask::{CentrelineIndex, Paint, Scene};
use orogen_recipe::limits::grid_levels;
use orogen_recipe::{Grid, Problem};
use orogen_solid::Triangles;
use orogen_stage::{Design, FitError, Source, Subdivision};
use orogen_work::{Cancel, Cancelled, Evaluation, Fingerprint};

use super::climate;
use super::control::ControlGrid;
use super::mesh_solids;
use super::models::Models;
use super::surfaces::Surfaces;
use crate::inputs::Inputs;

/// A grid that is within every limit, and of which nothing large has been computed.
pub(crate) struct GridPlan<'a> {
    recipe: &'a Grid,
    control: ControlGrid<'a>,
    levels: u32,
    /// So far, it has only what the inputs give.
    scene: Scene,
    pub(super) surfaces: Surfaces,
    pub(super) models: Models,
    pub(super) meshes: Triangles,
    warnings: Vec<Problem>,
}

/// All that the ground under a grid's stacked stages is made from. Its landscape is yet to grow.
pub(crate) struct BaseGround<'a> {
    pub(crate) recipe: &'a Grid,
    pub(crate) design: Design<'a>,
    pub(crate) growth: Option<LandscapeGrowth>,
    pub(crate) scene: Scene,
    pub(super) surfaces: Surfaces,
    pub(super) models: Models,
    pub(super) meshes: Triangles,
    /// About the inputs.
    pub(crate) warnings: Vec<Problem>,
}

impl<'a> GridPlan<'a> {
    pub(crate) fn new(recipe: &'a Grid, inputs: &Inputs) -> Result<Self, Problem> {
        let (images, image_warnings) = inputs.hashed_images(recipe.inputs())?;
        let (control, mut warnings) = ControlGrid::new(recipe, inputs)?;
        warnings.extend(image_warnings);
        let models = Models::new(recipe, inputs);
        Ok(Self {
            recipe,
            levels: grid_levels(recipe, control.points().into())?,
            control,
            scene: Scene {
                seed: recipe.seed,
                size: recipe.size.into(),
                sea_level: recipe.sea_level(),
                is_continent: recipe.is_continent(),
                images,
                files: layer_files(recipe, inputs)?,
                footprints: models.footprints()?,
                examples: inputs.examples(recipe)?,
                paint: Arc::new(Paint::new(&recipe.paint, &recipe.paint_names().materials)),
                ..Scene::default()
            },
            surfaces: Surfaces::new(recipe, inputs)?,
            models,
            meshes: mesh_solids::load(recipe, inputs)?,
            warnings,
        })
    }

    pub(crate) fn levels(&self) -> u32 {
        self.levels
    }

    /// The same plan with fewer `levels`.
    pub(crate) fn coarsened(self, levels: u32) -> Self {
        Self { levels, ..self }
    }

    /// Where the finished samples lie.
    pub(crate) fn lattice(&self) -> Lattice {
        self.control_lattice().refined(self.levels)
    }

    fn control_lattice(&self) -> Lattice {
        Lattice {
            size: self.recipe.size.into(),
            samples: self.control.points(),
        }
    }

    /// The style that each `Like` stands for, as a recipe writes it.
    pub(crate) fn fitted_styles(&self, evaluation: &Evaluation) -> Result<Vec<String>, Cancelled> {
        let Some(landscape) = &self.recipe.landscape else {
            return Ok(Vec::new());
        };
        let is_drawn = self.recipe.control.is_drawn();
        landscape.fitted_styles(
            &self.scene.examples,
            self.control_lattice(),
            is_drawn,
            evaluation,
        )
    }

    pub(crate) fn base(self, evaluation: &Evaluation) -> Result<BaseGround<'a>, FitError> {
        let recipe = self.recipe;
        let mut scene = Scene {
            spacing: self.lattice().spacing(),
            centrelines: centrelines(recipe, evaluation.cancel())?,
            ..self.scene
        };
        let control = self.control.into_heights(&scene, evaluation)?;
        let displace = recipe.displace.as_ref();
        let design = Design {
            subdivision: Subdivision::new(control, self.levels, recipe.scheme, displace, &scene),
            shape: recipe.shape_stages(),
            is_control_drawn: recipe.control.is_drawn(),
        };
        scene.moisture = Some(climate::moisture(
            recipe,
            &design.subdivision,
            &scene,
            evaluation,
        )?);
        let landscape = recipe.landscape.as_ref();
        let growth = landscape.map(|landscape| landscape.growth(&design, &scene, evaluation));
        Ok(BaseGround {
            recipe,
            design,
            growth: growth.transpose()?,
            scene,
            surfaces: self.surfaces,
            models: self.models,
            meshes: self.meshes,
            warnings: self.warnings,
        })
    }
}

impl BaseGround<'_> {
    /// It differs between two recipes that have all their ground to compute anew.
    pub(crate) fn fingerprint(&self) -> Fingerprint {
        let subdivision = &self.design.subdivision;
        let whole = subdivision.lattice().whole();
        subdivision.fingerprint(whole).with(&self.growth)
    }
}

/// The files that layers decode themselves.
fn layer_files(recipe: &Grid, inputs: &Inputs) -> Result<BTreeMap<String, Arc<[u8]>>, Problem> {
    let mut files = BTreeMap::new();
    for (at, stage) in recipe.stages() {
        for input in stage.inputs(&at) {
            if input.image.is_none() {
                inputs.decode(input.path, &input.place, orogen_import::check_present)?;
                files.insert(input.path.into(), inputs.bytes(input.path).into());
            }
        }
    }
    Ok(files)
}

/// The roads and rivers whose lines are known before any stage is fitted.
fn centrelines(recipe: &Grid, cancel: Cancel) -> Result<Arc<CentrelineIndex>, Cancelled> {
    let mut centrelines = Vec::new();
    for (_, stage) in recipe.stages() {
        cancel.check()?;
        centrelines.extend(stage.centreline().map(Arc::new));
    }
    Ok(Arc::new(CentrelineIndex::new(centrelines)))
}
