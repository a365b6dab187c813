//! A `Grid` recipe with its inputs decoded, and its fitting from the ground up.

use std::collections::BTreeMap;
use std::sync::Arc;

use glam::{UVec2, Vec3};
use orogen_core::{Heights, Images, Lattice, Rect};
use orogen_mask::{CentrelineIndex, Example, Holes, Scene};
use orogen_recipe::limits::grid_levels;
use orogen_recipe::{Grid, Problem};
use orogen_stage::{FitError, Source, Stack, Subdivision, fit_stages};
use orogen_work::{Cancel, Cancelled, Evaluation, Hashed};

use super::control::ControlGrid;
use super::tunnels::bores;
use crate::inputs::Inputs;

/// The most control points that a manifest lists.
const MOST_LISTED: usize = 33 * 33;

/// A grid that is within every limit, and of which nothing large has been computed.
pub(crate) struct Design<'a> {
    recipe: &'a Grid,
    control: ControlGrid<'a>,
    levels: u32,
    images: Images,
    files: BTreeMap<String, Arc<[u8]>>,
    examples: Vec<Example>,
    warnings: Vec<Problem>,
    /// Whether the caller will read all of the ground, and again after each edit.
    is_read_whole: bool,
}

/// A grid whose stages are fitted.
pub(crate) struct FittedGrid<'a> {
    pub(crate) recipe: &'a Grid,
    pub(crate) stack: Stack,
    pub(crate) scene: Scene,
    pub(crate) holes: Arc<Holes>,
    /// None if there are too many to show.
    pub(crate) control_points: Vec<Vec3>,
    /// About the control grid's file.
    pub(crate) warnings: Vec<Problem>,
}

impl<'a> FittedGrid<'a> {
    /// The grid with this finished `stack` and `scene`. It tells nothing of its control grid.
    pub(crate) fn new(recipe: &'a Grid, stack: Stack, scene: Scene) -> Self {
        let region = recipe.window(stack.lattice());
        let stack = stack.with_region(region);
        let holes = Holes::new(&recipe.holes, bores(&stack), stack.lattice(), &scene);
        Self {
            recipe,
            holes: Arc::new(holes),
            stack,
            scene,
            control_points: Vec::new(),
            warnings: Vec::new(),
        }
    }

    /// The ground that the recipe's `region` covers, if it has one.
    pub(crate) fn region(&self) -> Option<Rect> {
        let rect = self.stack.lattice().rect(self.stack.region());
        self.recipe.region.is_some().then_some(rect)
    }

    /// The metres along the longest side of any tile.
    pub(crate) fn tile_side(&self) -> f32 {
        let most = self.recipe.output.tile.unwrap_or(u32::MAX);
        let cells = self.stack.region().cells().size().min(UVec2::splat(most));
        self.stack.lattice().position(cells).max_element()
    }
}

impl<'a> Design<'a> {
    pub(crate) fn new(recipe: &'a Grid, inputs: &Inputs, images: Images) -> Result<Self, Problem> {
        let (control, warnings) = ControlGrid::new(recipe, inputs, &images)?;
        let levels = grid_levels(recipe, control.points().into())?;
        Ok(Self {
            recipe,
            control,
            levels,
            images,
            files: layer_files(recipe, inputs),
            examples: inputs.examples(recipe)?,
            warnings,
            is_read_whole: false,
        })
    }

    /// The same design, for a caller that may read all of the ground after each edit. The host then
    /// remembers the heights, if they are slow to compute.
    pub(crate) fn read_whole(self, is_read_whole: bool) -> Self {
        Self {
            is_read_whole: is_read_whole && self.recipe.region.is_none(),
            ..self
        }
    }

    /// Whether a build reads all of the ground again after an edit: for a whole heightmap, or to
    /// find where the water runs.
    pub(crate) fn is_rebuilt_whole(&self) -> bool {
        let recipe = self.recipe;
        let is_rewritten = !recipe.layers.is_empty() && !recipe.output.heightmaps.is_empty();
        is_rewritten || recipe.water.is_some()
    }

    pub(crate) fn levels(&self) -> u32 {
        self.levels
    }

    /// Where the finished samples lie.
    pub(crate) fn lattice(&self) -> Lattice {
        self.control_lattice().refined(self.levels)
    }

    pub(crate) fn control_lattice(&self) -> Lattice {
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
        landscape.fitted_styles(&self.examples, self.control_lattice(), is_drawn, evaluation)
    }

    /// The same design with fewer `levels`, for a `recipe` that differs in nothing else.
    pub(crate) fn coarsened(self, recipe: &'a Grid, levels: u32) -> Self {
        Self {
            recipe,
            levels,
            ..self
        }
    }

    /// Does the work that needs the whole terrain, unless the store has it.
    pub(crate) fn fit(mut self, evaluation: &Evaluation) -> Result<FittedGrid<'a>, FitError> {
        let recipe = self.recipe;
        let warnings = std::mem::take(&mut self.warnings);
        let is_read_whole = self.is_read_whole;
        let (subdivision, mut scene) = self.subdivide(evaluation)?;
        let control_points = listed_points(subdivision.start(), &scene);
        let source: Arc<dyn Source> = match recipe.weathering() {
            Some((_, weathering)) => {
                let drawn = orogen_stage::Design {
                    subdivision,
                    shape: recipe.shape_stages(),
                    is_control_drawn: recipe.control.is_drawn(),
                };
                let weathered = weathering.fit(&drawn, &scene, evaluation)?;
                scene.maps = Some(weathered.maps);
                weathered.source
            }
            None => Arc::new(subdivision),
        };
        let ground = Stack::new(source);
        let is_remembered = is_read_whole && ground.is_worth_remembering();
        if is_remembered {
            ground.hold_source(evaluation)?;
        }
        let mut stack = fit_stages(ground, &recipe.stacked_stages(), &mut scene, evaluation)?;
        if is_remembered {
            stack.hold_finished(evaluation)?;
        }
        Ok(FittedGrid {
            control_points,
            warnings,
            ..FittedGrid::new(recipe, stack, scene)
        })
    }

    /// The ground before any stage, and the scene that the first one sees.
    pub(crate) fn subdivide(
        self,
        evaluation: &Evaluation,
    ) -> Result<(Subdivision, Scene), FitError> {
        let recipe = self.recipe;
        let spacing = self.lattice().spacing();
        let mut scene = scene(recipe, self.images, evaluation.cancel())?;
        scene.spacing = spacing;
        scene.files = self.files;
        scene.examples = self.examples;
        let subdivision = Subdivision::new(
            self.control.into_heights(&scene, evaluation)?,
            self.levels,
            recipe.scheme,
            recipe.displace.as_ref(),
            &scene,
        );
        Ok((subdivision, scene))
    }
}

/// The files that layers decode themselves.
fn layer_files(recipe: &Grid, inputs: &Inputs) -> BTreeMap<String, Arc<[u8]>> {
    let mut files = BTreeMap::new();
    for (at, stage) in recipe.stages() {
        for input in stage.inputs(&at) {
            if input.image.is_none() {
                files.insert(input.path.into(), inputs.bytes(input.path).into());
            }
        }
    }
    files
}

/// What a grid's masks read, before weathering adds its maps.
fn scene(recipe: &Grid, images: Images, cancel: Cancel) -> Result<Scene, Cancelled> {
    let mut scene = Scene {
        seed: recipe.seed,
        size: recipe.size.into(),
        sea_level: recipe.sea_level(),
        ..Scene::default()
    };
    for (name, image) in images {
        cancel.check()?;
        scene.images.insert(name, Hashed::grid(image));
    }
    scene.centrelines = centrelines(recipe, cancel)?;
    Ok(scene)
}

/// The roads and rivers whose lines are known before any stage is fitted.
pub(crate) fn centrelines(
    recipe: &Grid,
    cancel: Cancel,
) -> Result<Arc<CentrelineIndex>, Cancelled> {
    let mut centrelines = Vec::new();
    for (_, stage) in recipe.stages() {
        cancel.check()?;
        centrelines.extend(stage.centreline().map(Arc::new));
    }
    Ok(Arc::new(CentrelineIndex::new(centrelines)))
}

fn listed_points(control: &Heights, scene: &Scene) -> Vec<Vec3> {
    let window = control.window();
    if window.area() > MOST_LISTED {
        return Vec::new();
    }
    let lattice = Lattice {
        size: scene.size,
        samples: window.size(),
    };
    let point = |at| {
        let ground = lattice.position(at);
        Vec3::new(ground.x, control.at(at), ground.y)
    };
    window.samples().map(point).collect()
}
