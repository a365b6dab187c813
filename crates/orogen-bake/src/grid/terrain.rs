//! A `Grid` recipe, fitted from the ground up.

use std::sync::{Arc, OnceLock};

use glam::{UVec2, Vec3};
use orogen_core::{Heights, Lattice, Rect, Window};
use orogen_mask::{Holes, NearbyWater, Scene};
use orogen_material::Palette;
use orogen_mesh::Tiling;
use orogen_placement::{Cover, CoverRule};
use orogen_recipe::{Grid, Place, Problem, Recipe, Severity};
use orogen_road::Ribbons;
use orogen_solid::{Lining, Solids};
use orogen_stage::{Finished, Fit, FitError, Source, Stack, Subdivision, fit_stages};
use orogen_work::{Cancel, Cancelled, Evaluation};
use rayon::prelude::*;

use super::models::Models;
use super::plan::{BaseGround, GridPlan};
use super::road_materials::RoadMaterials;
use super::surfaces::Surfaces;
use super::{idle_holes, linings};
use crate::inputs::Inputs;
use crate::job::Failure;

/// The most control points that a manifest lists.
const MOST_LISTED: usize = 33 * 33;

/// A grid whose whole-terrain work is done, so that any window of it can be computed alone. Builds,
/// drafts, previews, diffs, freezing and the library all get their ground from it.
#[derive(Clone, Debug)]
pub struct Terrain {
    pub(crate) recipe: Grid,
    pub(crate) stack: Stack,
    pub(crate) scene: Scene,
    pub(crate) holes: Arc<Holes>,
    pub(crate) solids: Option<Arc<Solids>>,
    /// Its materials, if it has any.
    pub(crate) palette: Option<Palette>,
    /// The mean of each material, in sRGB.
    pub(crate) material_colors: Vec<[u8; 3]>,
    pub(crate) road_materials: RoadMaterials,
    /// The faces of its roads with their clearance, once an output has laid them.
    pub(crate) ribbons: OnceLock<(f32, Arc<Ribbons>)>,
    pub(crate) surfaces: Surfaces,
    pub(crate) models: Models,
    /// None if there are too many to show.
    pub(crate) control_points: Vec<Vec3>,
    input_warnings: Vec<Problem>,
}

impl Terrain {
    /// Fits a recipe, which must be a `Grid`.
    pub fn new(
        recipe: &Recipe,
        inputs: &Inputs,
        evaluation: &Evaluation,
    ) -> Result<Self, FitError> {
        let Recipe::Grid(grid) = recipe else {
            let message = "this terrain is not a height field";
            return Err(Place::root()
                .error(message, "choose a `Grid` recipe")
                .into());
        };
        Self::planned(GridPlan::new(grid, inputs)?, evaluation)
    }

    pub(crate) fn planned(plan: GridPlan, evaluation: &Evaluation) -> Result<Self, FitError> {
        let terrain = Self::on(plan.base(evaluation)?, evaluation)?;
        if terrain.stack.has_slow_source() {
            return Ok(terrain.cached(evaluation));
        }
        Ok(terrain)
    }

    /// Its finished ground is not yet [cached](Self::cached).
    pub(crate) fn on(base: BaseGround, evaluation: &Evaluation) -> Result<Self, FitError> {
        let BaseGround {
            recipe,
            design,
            growth,
            mut scene,
            surfaces,
            models,
            meshes,
            warnings,
        } = base;
        let control_points = listed_points(&design.subdivision);
        let source: Arc<dyn Source> = match growth {
            Some(growth) => {
                let weathered = growth.weathered(&design, &scene, evaluation)?;
                scene.maps = Some(weathered.maps);
                weathered.source
            }
            None => Arc::new(design.subdivision),
        };
        let region = recipe.window(source.lattice());
        let mut ground = Stack::new(source).with_region(region);
        if ground.has_slow_source() {
            ground = ground.cached(evaluation);
        }
        let stack = fit_stages(ground, &recipe.stacked_stages(), &mut scene, evaluation)?;
        let material_colors = surfaces.material_colors(&recipe.materials, evaluation)?;
        let palette = || Palette::new(&recipe.materials, &material_colors, stack.lattice(), &scene);
        let palette = (!recipe.materials.is_empty()).then(palette);
        let lining = |it: Lining| linings::numbers(it, recipe, palette.as_ref(), stack.lattice());
        let solids =
            Solids::new(&recipe.solids, &meshes, &stack, &scene, lining, evaluation)?.map(Arc::new);
        let carve = solids.clone().map(|solids| solids as _);
        let holes = Holes::new(&recipe.holes, carve, stack.lattice(), &scene);
        Ok(Self {
            solids,
            palette,
            material_colors,
            road_materials: RoadMaterials::new(&stack, &surfaces, evaluation)?,
            ribbons: OnceLock::new(),
            surfaces,
            models,
            recipe: recipe.clone(),
            stack,
            scene,
            holes: Arc::new(holes),
            control_points,
            input_warnings: warnings,
        })
    }

    /// The same terrain, for a caller that reads the same ground again and again.
    #[must_use]
    pub fn cached(self, evaluation: &Evaluation) -> Self {
        Self {
            stack: self.stack.cached(evaluation),
            ..self
        }
    }

    /// Where the samples lie.
    pub fn lattice(&self) -> Lattice {
        self.stack.lattice()
    }

    /// The samples that the recipe builds: those of its `region`, or else all.
    pub fn window(&self) -> Window {
        self.stack.region()
    }

    /// The heights of a window of the lattice, equal to that part of the whole bit for bit.
    pub fn heights(&self, window: Window, cancel: Cancel) -> Result<Heights, Cancelled> {
        self.stack.heights(window, cancel)
    }

    /// The doubts that its inputs and its finished ground raise. It fails if a part does not fit.
    pub fn warnings(&self, evaluation: &Evaluation) -> Result<Vec<Problem>, Failure> {
        let mut warnings = self.input_warnings.clone();
        let finished = Finished {
            ground: &self.stack,
            holes: Some(&self.holes),
            waters: &self.scene.waters(),
            evaluation,
        };
        let stages = self.recipe.stacked_stages();
        let fits: Vec<_> = stages.iter().zip(self.stack.fits()).collect();
        let of_stage = |&((at, _), fit): &(&(Place, _), &Fit)| {
            evaluation.cancel().check()?;
            let mut warnings = fit.warnings.clone();
            if let Some(inspector) = &fit.structure.inspector {
                warnings.extend(inspector.warnings(at, finished)?);
            }
            Ok(warnings)
        };
        let of_stages: Result<Vec<_>, Cancelled> = fits.par_iter().map(of_stage).collect();
        warnings.extend(of_stages?.into_iter().flatten());
        let cancel = evaluation.cancel();
        warnings.extend(idle_holes::warnings(
            &self.recipe,
            &self.stack,
            &self.scene,
            cancel,
        )?);
        match warnings.iter().find(|it| it.severity == Severity::Error) {
            Some(misfit) => Err(misfit.clone().into()),
            None => Ok(warnings),
        }
    }

    /// The manifest's `cover`: the numbers by which each rule is placed on a tile's density map.
    pub fn cover_rules(&self) -> Vec<CoverRule> {
        let rule = |cover: &Cover| {
            let model = self.models.name(&cover.model).into();
            cover.rule(model, self.recipe.seed, self.lattice())
        };
        self.recipe.cover.iter().map(rule).collect()
    }

    /// The ground that the recipe's `region` covers, if it has one.
    pub(crate) fn region(&self) -> Option<Rect> {
        let rect = self.lattice().rect(self.window());
        self.recipe.region.is_some().then_some(rect)
    }

    /// How the samples that it builds are cut into tiles. Without `tile`, there is one.
    pub fn tiling(&self) -> Tiling {
        self.recipe.tiling(self.lattice())
    }

    /// The samples of one of its tiles.
    pub(crate) fn tile_window(&self, tile: UVec2) -> Window {
        self.tiling().window_from(self.window().start, tile)
    }

    /// The sea, and the lakes and streams that can reach `rect`.
    pub(crate) fn water_near(&self, rect: Rect) -> NearbyWater {
        self.scene.waters().near(rect)
    }

    /// The metres along the longest side of any tile.
    pub(crate) fn tile_side(&self) -> f32 {
        let cells = self.tiling().window(UVec2::ZERO).cells().size();
        self.lattice().position(cells).max_element()
    }
}

fn listed_points(subdivision: &Subdivision) -> Vec<Vec3> {
    let lattice = subdivision.control_lattice();
    if lattice.whole().area() > MOST_LISTED {
        return Vec::new();
    }
    let point = |at| {
        let ground = lattice.position(at);
        Vec3::new(ground.x, subdivision.control_heights().at(at), ground.y)
    };
    lattice.whole().samples().map(point).collect()
}
