//! A terrain at the coarse level that a picture needs.

mod fitting;
mod relief;
mod request;
mod scenery;
mod shown_tile;

use glam::{DVec2, Vec2};
use orogen_core::Surface;
use orogen_normals::Normals;
use orogen_normals::mesh::normals;
use orogen_recipe::Recipe;
use orogen_work::Evaluation;

pub use crate::grid::{RoadPart, TileMaps};
use crate::inputs::Inputs;
use crate::job::Failure;
use crate::mesh::MeshPlan;
use crate::name::Name;
use crate::profile::ProfilePlan;
pub use crate::tile::RockPart;
pub use crate::track::{Track, TrackKind};
use fitting::PreviewBuilder;
pub use orogen_export::gltf::EARTH;
pub use relief::{Relief, SplatLayer};
pub use request::{Focus, Request, View};
pub use scenery::Scenery;
pub use shown_tile::{Pose, ShownTile};

/// What there is to draw.
#[derive(Clone, Debug)]
#[allow(missing_docs, reason = "each variant's comment covers its fields")]
pub enum Sketch {
    /// A grid, for a map.
    Map(Box<Relief>),
    /// A grid, for a perspective view.
    Scenery(Box<Scenery>),
    /// A surface with normals.
    Mesh(Surface),
    /// A `surface` above a `floor`, with its `control` points.
    Profile {
        surface: Vec<Vec2>,
        control: Vec<Vec2>,
        floor: f32,
    },
}

/// Computes as much of a recipe as a picture shows.
pub fn sketch(
    recipe: &Recipe,
    inputs: &Inputs,
    request: &Request,
    evaluation: &Evaluation,
) -> Result<Sketch, Failure> {
    let images = || Ok::<_, Failure>(inputs.images(recipe.inputs())?.0);
    let unnamed = Name::of_terrain("");
    match recipe {
        Recipe::Grid(recipe) => {
            let builder = PreviewBuilder {
                recipe,
                inputs,
                request,
                evaluation,
            };
            Ok(match request.view {
                View::Map => Sketch::Map(Box::new(builder.relief()?)),
                View::Perspective => Sketch::Scenery(Box::new(builder.scenery()?)),
            })
        }
        Recipe::Mesh(mesh) => {
            request.check_without_grid("Mesh")?;
            let plan = MeshPlan::new(unnamed, mesh, inputs, &images()?)?;
            let mesh = plan.refine(2 * (request.cells as usize).pow(2), evaluation.cancel())?;
            let normals = normals(mesh.positions(), mesh.triangles(), Normals::Smooth);
            Ok(Sketch::Mesh(mesh.into_surface(normals)))
        }
        Recipe::Profile(profile) => {
            request.check_without_grid("Profile")?;
            let plan = ProfilePlan::new(unnamed, profile, inputs, &images()?)?;
            let control = profile.curve.control_points(profile.seed);
            Ok(Sketch::Profile {
                surface: plan.silhouette(),
                control: control.into_iter().map(DVec2::as_vec2).collect(),
                floor: plan.floor,
            })
        }
    }
}
