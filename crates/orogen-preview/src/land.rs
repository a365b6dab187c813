//! The surfaces that a perspective view draws.

use glam::{Vec2, Vec3};
use orogen_bake::sketch::Relief;
use orogen_core::Surface;
use orogen_core::blur::blur;
use orogen_mesh::{Detail, Level, Patch, levels};
use orogen_normals::Normals;

const STONE: Vec3 = Vec3::new(0.36, 0.32, 0.25);
const SOIL: Vec3 = Vec3::new(0.075, 0.06, 0.05);
const SHALLOWS: Vec3 = Vec3::new(0.08, 0.36, 0.38);
const DEEPS: Vec3 = Vec3::new(0.012, 0.075, 0.16);

/// A surface with a colour, and a share of the sky, at each vertex.
pub(crate) struct Land {
    pub(crate) surface: Surface,
    pub(crate) colors: Vec<Vec3>,
    pub(crate) openness: Vec<f32>,
}

pub(crate) fn plain(surface: &Surface) -> Land {
    let count = surface.positions.len();
    Land {
        surface: surface.clone(),
        colors: vec![STONE; count],
        openness: vec![1.0; count],
    }
}

/// The colour of a sample, seen through any water over it.
pub(crate) fn color(relief: &Relief, sample: usize) -> Vec3 {
    let ground = relief.colors.get(sample).copied().unwrap_or(STONE);
    let depth = relief
        .sea_level
        .map_or(0.0, |sea| sea - relief.heights.values()[sample])
        .max(0.0)
        / relief.lattice.size.max_element();
    ground
        .lerp(SHALLOWS, (depth * 1500.0).min(1.0))
        .lerp(DEEPS, depth / (depth + 0.006))
}

/// A grid as a block that is cut out of the ground.
pub(crate) fn block(relief: &Relief) -> Land {
    let (lattice, mut heights) = (relief.lattice, relief.heights.clone());
    heights
        .values_mut()
        .iter_mut()
        .for_each(|height| *height = height.max(relief.sea_level.unwrap_or(f32::MIN)));
    let patch = Patch::new(&heights, lattice, lattice.whole(), Normals::Smooth);
    let mesh = levels(&heights, &[Detail::Step(1)], None)
        .flatten()
        .map(|level| level.mesh)
        .next()
        .unwrap_or_default();
    let mut surface = patch.surface(
        Level {
            mesh,
            error: 0.0,
            skirt: 0.0,
        },
        &[],
        &[],
    );

    // Ground that lies below its surroundings sees less of the sky.
    let mut openness = vec![1.0; heights.values().len()];
    for share in [0.008, 0.04] {
        let radius = share * lattice.size.max_element();
        let around = blur(
            &heights,
            lattice.whole(),
            (radius / lattice.spacing()).min(Vec2::splat(128.0)),
        );
        for ((open, mean), height) in openness
            .iter_mut()
            .zip(around.values())
            .zip(heights.values())
        {
            *open *= (1.0 - 2.0 * (mean - height) / radius).clamp(0.5, 1.1);
        }
    }
    let mut colors: Vec<Vec3> = (0..openness.len())
        .map(|sample| color(relief, sample))
        .collect();

    let (base, last) = (
        heights.range().0 - 0.02 * lattice.size.max_element(),
        lattice.cells(),
    );
    let sides = [
        (0..last.x + 1, 0..1, Vec3::NEG_Z),
        (0..last.x + 1, last.y..last.y + 1, Vec3::Z),
        (0..1, 0..last.y + 1, Vec3::NEG_X),
        (last.x..last.x + 1, 0..last.y + 1, Vec3::X),
    ];
    for (columns, rows, normal) in sides {
        for (index, at) in orogen_core::Window::new(columns, rows)
            .samples()
            .enumerate()
        {
            let (top, next) = (
                surface.positions[lattice.whole().index(at)],
                surface.positions.len() as u32,
            );
            surface.positions.extend([top, top.with_y(base)]);
            surface.normals.extend([normal; 2]);
            surface.triangles.extend(
                (index > 0)
                    .then(|| [[next - 2, next - 1, next], [next, next - 1, next + 1]])
                    .into_iter()
                    .flatten(),
            );
        }
    }
    colors.resize(surface.positions.len(), SOIL);
    openness.resize(surface.positions.len(), 1.0);
    Land {
        surface,
        colors,
        openness,
    }
}
