//! How large a recipe's terrain would be.

use orogen_recipe::limits::mesh_bytes;
use orogen_recipe::{Grid, Mesh, Problem, Profile, Recipe, Stop};

use super::inspection::Inspection;
use crate::grid::{GridPlan, estimate, estimate_models, estimate_surfaces};
use crate::inputs::Inputs;
use crate::mesh::MeshPlan;
use crate::name::Name;
use crate::profile::ProfilePlan;

/// Inspects a recipe.
pub fn recipe(recipe: &Recipe, inputs: &Inputs) -> Result<Inspection, Problem> {
    let images = || Ok(inputs.images(recipe.inputs())?.0);
    match recipe {
        Recipe::Grid(recipe) => Ok(grid(recipe, &GridPlan::new(recipe, inputs)?)),
        Recipe::Mesh(recipe) => {
            let plan = MeshPlan::new(Name::of_terrain(""), recipe, inputs, &images()?)?;
            mesh(recipe, &plan)
        }
        Recipe::Profile(recipe) => {
            let plan = ProfilePlan::new(Name::of_terrain(""), recipe, inputs, &images()?)?;
            Ok(profile(recipe, plan.outline.points().len() as u32))
        }
    }
}

fn grid(recipe: &Grid, plan: &GridPlan) -> Inspection {
    let output = &recipe.output;
    let lattice = plan.lattice();
    let region = recipe.window(lattice);
    let size = estimate(recipe, lattice);
    let tiles = recipe
        .tiling(lattice)
        .count()
        .as_u64vec2()
        .element_product();
    Inspection {
        resolution: Some(region.size().into()),
        spacing: Some(lattice.spacing().as_dvec2().into()),
        size: Some(lattice.cropped(region).size.as_dvec2().into()),
        levels: Some(plan.levels()),
        tiles: output.tile.map(|_| tiles),
        triangles: output.lods().first().map(|_| size.triangles),
        bytes: Some(size.bytes + estimate_surfaces(plan) + estimate_models(plan)),
        bound: size.is_upper_bound.then_some("at most"),
        ..Inspection::default()
    }
}

fn mesh(recipe: &Mesh, plan: &MeshPlan) -> Result<Inspection, Problem> {
    let (base, levels) = plan.forecast()?;
    let mut vertices = base.positions().len() as u64;
    let mut edges = base.edges().len() as u64;
    let mut triangles = base.triangles().len() as u64;
    for _ in 0..levels {
        vertices += edges;
        edges = 2 * edges + 3 * triangles;
        triangles *= 4;
    }
    Ok(Inspection {
        levels: Some(levels),
        triangles: Some(triangles),
        bytes: Some(mesh_bytes(&recipe.output, vertices, triangles)),
        bound: matches!(recipe.stop, Stop::EdgeLength(_)).then_some("at least"),
        ..Inspection::default()
    })
}

/// A profile whose polyline has so many `points`.
fn profile(recipe: &Profile, points: u32) -> Inspection {
    let segments = recipe.segments();
    let (start, end) = recipe.curve.extent();
    let front = 2 * u64::from(points - 1);
    // A solid has a back, a top and a bottom like its front, and two ends.
    let triangles = if recipe.depth > 0.0 {
        4 * front + 4
    } else {
        front
    };
    Inspection {
        resolution: Some([points, 1]),
        spacing: Some([
            f64::from(end - start) / f64::from(segments),
            recipe.depth.into(),
        ]),
        tiles: recipe.chunk.map(|chunk| segments.div_ceil(chunk).into()),
        triangles: Some(triangles),
        bytes: Some(mesh_bytes(&recipe.output, triangles + 2, triangles)),
        ..Inspection::default()
    }
}
