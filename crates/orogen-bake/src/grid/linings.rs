//! Which materials a solid's own faces take.

use glam::{UVec2, Vec3, Vec3Swizzles};
use orogen_core::{Heights, Lattice, Window};
use orogen_material::Palette;
use orogen_recipe::Grid;
use orogen_solid::Lining;

/// The rise of a cliff for each metre.
const CLIFF: f32 = 8.0;

/// The numbers of those of its walls and its floors.
pub(super) fn numbers(
    lining: Lining,
    recipe: &Grid,
    palette: Option<&Palette>,
    lattice: Lattice,
) -> [usize; 2] {
    let named = |name: Option<&str>| {
        let mut materials = recipe.materials.iter();
        materials.position(|material| Some(&*material.name) == name)
    };
    let of_cliff = || palette.map(|palette| on_cliff(palette, lattice, lining.at));
    let walls = named(lining.material).or_else(of_cliff).unwrap_or(0);
    [walls, named(lining.floor).unwrap_or(walls)]
}

/// The material that would have most of a cliff through a point.
fn on_cliff(palette: &Palette, lattice: Lattice, at: Vec3) -> usize {
    let sample = (at.xz() / lattice.spacing())
        .as_uvec2()
        .min(lattice.cells());
    let window = Window::square(sample, 1);
    let height = |other: UVec2| at.y + CLIFF * (lattice.x(other.x) - lattice.x(sample.x));
    let cliff = Heights::from_fn(window.grown(palette.margin(), lattice.samples), height);
    let shares = palette.unpainted_shares(&cliff, window);
    let by_share = |&one: &usize, &other: &usize| shares[one][0].total_cmp(&shares[other][0]);
    (0..shares.len()).max_by(by_share).unwrap_or(0)
}
