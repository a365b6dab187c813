//! The control grid of each source.

use glam::UVec2;
use orogen_core::{Heights, Images, Lattice, Window};
use orogen_displace::mask::Scene;
use orogen_displace::{Random, unit};
use orogen_recipe::{Axis, Control, Grid, Place, Problem};
use orogen_sculpt::layer::{Layer, Stack};

use crate::Inputs;
use crate::profile::sample;

/// What a grid's masks read, before erosion adds its maps.
pub(crate) fn scene(recipe: &Grid, images: Images) -> Scene {
    let courses = recipe.layers.iter().filter_map(Layer::course).collect();
    Scene {
        seed: recipe.seed,
        size: recipe.size.into(),
        images,
        courses,
        erosion: Vec::new(),
    }
}

/// The control grid, and a warning about its file.
pub(crate) fn heights(
    recipe: &Grid,
    inputs: &Inputs,
    scene: &Scene,
) -> Result<(Heights, Option<Problem>), Problem> {
    let (seed, place) = (recipe.seed, Place::root().field("control"));
    let generated = Lattice {
        size: recipe.size.into(),
        samples: recipe.generated_points().into(),
    };
    let on_level_ground = |layer: Layer| {
        let level = |window| Heights::filled(window, 0.0);
        Stack::new(&[layer], generated, scene, &level).heights(generated.whole(), scene, &level)
    };
    let heights = match &recipe.control {
        Control::Heights(rows) => Heights::from_rows(rows),
        &Control::Random { points, range } => random(seed, points.into(), range),
        Control::Hills(hills) => on_level_ground(Layer::Hills(hills.clone())),
        Control::Noise(noise) => on_level_ground(Layer::Noise(noise.clone())),
        Control::Profile { curve, along } => {
            let axis = usize::from(*along == Axis::Z);
            let section = sample(curve, seed, generated.cells()[axis], &scene.images, &place)?;
            Heights::from_fn(generated.whole(), |at| section[at[axis] as usize].y)
        }
        Control::Ifs(ifs) => ifs.heights(seed, generated.samples),
        Control::Growth(growth) => growth.heights(seed, generated.samples),
        Control::File(file) => {
            let place = place.field("path");
            let (heights, doubt) = inputs.height_grid(file, &place)?;
            return Ok((
                heights,
                doubt.map(|doubt| place.warning(format!("`{}`: {doubt}", file.path), doubt.help)),
            ));
        }
    };
    Ok((heights, None))
}

fn random(seed: u64, points: UVec2, (low, high): (f32, f32)) -> Heights {
    let (random, mut heights) = (
        Random::new(seed, "control"),
        Heights::filled(Window::whole(points), low),
    );
    for (row, values) in (0..).zip(heights.values_mut().chunks_mut(points.x as usize)) {
        random.for_each(row, 0, values, |height, word| {
            *height += (high - low) * unit(word)
        });
    }
    heights
}
