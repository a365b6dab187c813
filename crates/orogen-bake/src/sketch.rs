//! A terrain at the coarse level that a picture needs.

use glam::{DVec2, UVec2, Vec2, Vec3};
use orogen_core::{Heights, Images, Lattice, Rect, Surface, Window};
use orogen_mask::{Scene, Waters};
use orogen_normals::Normals;
use orogen_normals::mesh::normals;
use orogen_recipe::{Grid, Recipe};
use orogen_sculpt::material::Palette;
use orogen_work::{Cancel, Cancelled, Host};

use crate::grid::{Design, FittedGrid};
use crate::inputs::Inputs;
use crate::job::Failure;
use crate::mesh::MeshPlan;
use crate::name::Name;
use crate::profile::ProfilePlan;
pub use crate::track::{Track, TrackKind};
use crate::track::{cropped, tracks};

/// Other ground gives a road another route, so such a grid keeps up to this many cells a side.
const ROUTED_CELLS: u32 = 4096;

/// What there is to draw.
#[derive(Clone, Debug)]
#[allow(missing_docs, reason = "each variant's comment covers its fields")]
pub enum Sketch {
    /// A height field.
    Grid(Relief),
    /// A surface with normals.
    Mesh(Surface),
    /// A `surface` above a `floor`, with its `control` points.
    Profile {
        surface: Vec<Vec2>,
        control: Vec<Vec2>,
        floor: f32,
    },
}

/// All that is built of a grid. A region is moved to the origin.
#[derive(Clone, Debug)]
pub struct Relief {
    /// Where the samples lie.
    pub lattice: Lattice,
    /// Their heights.
    pub heights: Heights,
    /// Their colours in linear light, or none.
    pub colors: Vec<Vec3>,
    /// Whether each lies in a hole.
    pub is_open: Vec<bool>,
    /// The metres of water over each, or 0.
    pub depths: Heights,
    /// Its streams and roads.
    pub tracks: Vec<Track>,
}

/// Sketches a recipe with at most about `cells` cells a side.
pub fn sketch(
    recipe: &Recipe,
    inputs: &Inputs,
    cells: u32,
    host: &dyn Host,
) -> Result<Sketch, Failure> {
    let images = inputs.images(recipe)?;
    let unnamed = Name::of_terrain("");
    match recipe {
        Recipe::Grid(grid) => sketch_grid(grid, inputs, images, cells, host).map(Sketch::Grid),
        Recipe::Mesh(mesh) => {
            let plan = MeshPlan::new(unnamed, mesh, inputs, &images)?;
            let mesh = plan.refine(2 * (cells as usize).pow(2), host.cancel())?;
            let normals = normals(mesh.positions(), mesh.triangles(), Normals::Smooth);
            Ok(Sketch::Mesh(mesh.into_surface(normals)))
        }
        Recipe::Profile(profile) => {
            let plan = ProfilePlan::new(unnamed, profile, inputs, &images)?;
            let control = profile.curve.control_points(profile.seed);
            Ok(Sketch::Profile {
                surface: plan.silhouette(),
                control: control.into_iter().map(DVec2::as_vec2).collect(),
                floor: plan.floor,
            })
        }
    }
}

fn sketch_grid(
    recipe: &Grid,
    inputs: &Inputs,
    images: Images,
    cells: u32,
    host: &dyn Host,
) -> Result<Relief, Failure> {
    let full = Design::new(recipe, inputs, images)?;
    let is_routed = recipe
        .stages()
        .iter()
        .any(|(_, stage)| stage.course_label().is_some() && stage.course().is_none());
    let fitted_cells = if is_routed {
        cells.max(ROUTED_CELLS)
    } else {
        cells
    };
    let built_cells = recipe.window(full.lattice()).cells().size();
    let excess = built_cells.max_element().div_ceil(fitted_cells);
    let levels = full
        .levels()
        .saturating_sub(excess.next_power_of_two().ilog2());
    let mut coarse = Grid {
        levels: Some(levels),
        ..recipe.clone()
    };
    if let Some(erosion) = &mut coarse.erosion {
        erosion.level = erosion.level.min(levels);
    }
    let grid = full.coarsened(&coarse, levels).fit(host)?;
    Ok(relief(&grid, cells, host.cancel())?)
}

/// A grid that is still too fine gives every n-th sample.
fn relief(grid: &FittedGrid, cells: u32, cancel: Cancel) -> Result<Relief, Cancelled> {
    let full = grid.stack.lattice();
    let region = grid.stack.region();
    let built_cells = region.cells().size();
    let step = built_cells
        .max_element()
        .div_ceil(cells)
        .min(built_cells.min_element());
    let thinned = Lattice {
        size: full.position(full.cells() / step * step),
        samples: full.cells() / step + 1,
    };
    let shown = Window {
        start: region.start / step,
        end: (region.end - 1) / step + 1,
    };
    let swept = Window {
        start: shown.start * step,
        ..region
    };
    let materials = &grid.recipe.materials;
    let palette = (!materials.is_empty()).then(|| Palette::new(materials, full, &grid.scene));
    let margin = palette.as_ref().map_or(0, Palette::margin);
    let margin = margin.max(grid.holes.margin() + 1);

    let mut heights = Vec::new();
    let mut colors = Vec::new();
    let mut is_open = Vec::new();
    for band in swept.bands(grid.stack.band_rows()) {
        let ground = grid
            .stack
            .heights(band.grown(margin, full.samples), cancel)?;
        let painted = palette
            .as_ref()
            .map(|palette| palette.colors(&ground, band));
        let openings = grid
            .holes
            .openings(&ground, band.grown(1, full.samples), cancel)?;
        for at in band.samples().filter(|at| at % step == UVec2::ZERO) {
            heights.push(ground.at(at));
            is_open.push(openings.as_ref().is_some_and(|cells| cells.is_open(at)));
            colors.extend(painted.as_ref().map(|painted| painted[band.index(at)]));
        }
    }
    let heights = Heights::new(shown, heights);
    let mut tracks = tracks(grid);
    if grid.region().is_some() {
        tracks = cropped(&tracks, thinned.rect(shown));
    }
    Ok(Relief {
        lattice: thinned.cropped(shown),
        depths: depths(&grid.scene, &heights, thinned).moved_to(UVec2::ZERO),
        heights: heights.moved_to(UVec2::ZERO),
        colors,
        is_open,
        tracks,
    })
}

/// The metres of water over each sample.
fn depths(scene: &Scene, heights: &Heights, lattice: Lattice) -> Heights {
    let window = heights.window();
    let water = match &scene.water {
        Some(water) => water.near(Rect::EVERYWHERE),
        None => Waters::new(scene.sea_level, Vec::new()).near(Rect::EVERYWHERE),
    };
    let samples = water.samples(heights, window, lattice);
    Heights::from_fn(window, |at| {
        let sample = samples[window.index(at)];
        if sample.wetness > 0.0 {
            sample.surface.level - heights.at(at)
        } else {
            0.0
        }
    })
}
