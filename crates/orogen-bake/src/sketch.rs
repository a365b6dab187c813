//! A terrain at the coarse level that a picture needs.

use glam::{DVec2, UVec2, Vec2, Vec3};
use orogen_core::{Heights, Lattice, Surface, Window};
use orogen_normals::Normals;
use orogen_normals::mesh::normals;
use orogen_recipe::{Grid, Recipe};

use crate::mesh::MeshPlan;
use crate::profile::ProfilePlan;
use crate::{Failure, Field, Host, Inputs, inspect};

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

/// A whole grid.
#[derive(Clone, Debug)]
pub struct Relief {
    /// Where the samples lie.
    pub lattice: Lattice,
    /// Their heights.
    pub heights: Heights,
    /// Their colours in linear light, or none.
    pub colors: Vec<Vec3>,
    /// The height of the sea.
    pub sea_level: Option<f32>,
}

/// Sketches a recipe with at most about `cells` cells a side.
pub fn sketch(
    recipe: &Recipe,
    inputs: &Inputs,
    cells: u32,
    host: &dyn Host,
) -> Result<Sketch, Failure> {
    let images = inputs.images(recipe)?;
    Ok(match recipe {
        Recipe::Grid(grid) => {
            let full = inspect::recipe(recipe, inputs)?;
            let longest = full
                .resolution
                .unwrap_or_default()
                .into_iter()
                .max()
                .unwrap_or(0)
                .saturating_sub(1);
            let levels = full
                .levels
                .unwrap_or(0)
                .saturating_sub(longest.div_ceil(cells).next_power_of_two().ilog2());
            let mut coarse = Grid {
                levels: Some(levels),
                ..(**grid).clone()
            };
            coarse
                .erosion
                .iter_mut()
                .for_each(|erosion| erosion.level = erosion.level.min(levels));
            Sketch::Grid(relief(
                &coarse,
                &Field::new(&coarse, inputs, images, host)?,
                cells,
            ))
        }
        Recipe::Mesh(mesh) => {
            let mesh = MeshPlan::new("", mesh, inputs, &images)?
                .refine(2 * (cells as usize).pow(2), host.cancel())?;
            let normals = normals(mesh.positions(), mesh.triangles(), Normals::Smooth);
            Sketch::Mesh(mesh.into_surface(normals))
        }
        Recipe::Profile(profile) => {
            let plan = ProfilePlan::new("", profile, inputs, &images)?;
            let control = profile
                .curve
                .control_points(profile.seed)
                .into_iter()
                .map(DVec2::as_vec2)
                .collect();
            Sketch::Profile {
                surface: plan.outline.points().to_vec(),
                control,
                floor: plan.floor,
            }
        }
    })
}

/// A control grid that is itself too fine gives every n-th sample.
fn relief(recipe: &Grid, field: &Field, cells: u32) -> Relief {
    let full = field.lattice();
    let step = full
        .cells()
        .max_element()
        .div_ceil(cells)
        .min(full.cells().min_element());
    let samples = full.cells() / step + 1;
    let (mut heights, mut colors) = (Vec::new(), Vec::new());
    for band in full.whole().bands(Field::BAND_ROWS) {
        let ground = field.heights(field.painted_surroundings(&recipe.materials, band, 0));
        let painted = field.colors(&recipe.materials, &ground, band);
        for at in band.samples().filter(|at| at % step == UVec2::ZERO) {
            heights.push(ground.at(at));
            colors.extend(painted.get(band.index(at)));
        }
    }
    Relief {
        lattice: Lattice {
            size: full.position((samples - 1) * step),
            samples,
        },
        heights: Heights::new(Window::whole(samples), heights),
        colors,
        sea_level: recipe
            .erosion
            .as_ref()
            .and_then(|erosion| erosion.sea_level),
    }
}
