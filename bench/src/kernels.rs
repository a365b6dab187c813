//! Inner loops, on one thread, in this process.

use std::path::Path;

use anyhow::Result;
use fastnoise_lite::{FastNoiseLite, FractalType, NoiseType};
use orogen_core::grid::{Scheme, subdivide};
use orogen_core::{Heights, Images, Lattice, Window};
use orogen_displace::{Displace, Displacement, Octaves, Perlin, Random};

use crate::measure::{Cost, at_least, call, race};

const SIDE: u32 = 4097;

pub(crate) fn subdivision(_: &Path) -> Result<()> {
    let control = Heights::from_fn(Window::new(0..17, 0..17), |at| (at.x * at.y % 7) as f32);
    let lattice = Lattice {
        size: (4096.0, 4096.0).into(),
        samples: control.window().size(),
    };
    let settings = Displace {
        amplitude: 1.0,
        ..Displace::default()
    };
    let displacement = Displacement::new(&settings, 1, &Images::new());
    let displace = |run, heights: &mut [f32]| displacement.displace_run(lattice, run, heights);
    let work = || in_bands(|band| subdivide(&control, 8, Scheme::default(), band, &displace));
    let pool = rayon::ThreadPoolBuilder::new().num_threads(1).build()?;
    let [ours, peer] = race(
        5,
        [
            ("orogen, 4097²", &|| Ok(pool.install(|| warm(work)))),
            ("fastnoise-lite, 8 octaves", &fastnoise),
        ],
    )?;
    at_least("times as fast", peer.seconds / ours.seconds, 40.0);
    Ok(())
}

pub(crate) fn noise(_: &Path) -> Result<()> {
    let octaves = Octaves {
        wavelength: 100.0,
        count: 8,
        gain: 0.5,
    };
    let noise = Perlin::new(&Random::new(1, "bench"), octaves);
    let xs: Vec<f32> = (0..SIDE).map(|x| x as f32).collect();
    let work = || {
        in_bands(|band| {
            let mut values = Heights::filled(band, 0.0);
            for (row, z) in values.values_mut().chunks_mut(xs.len()).zip(band.rows()) {
                noise.fill(&xs, &vec![z as f32; xs.len()], row);
            }
            values
        });
    };
    let [ours, peer] = race(
        3,
        [
            ("orogen, 8 octaves, 4097²", &|| Ok(warm(work))),
            ("fastnoise-lite", &fastnoise),
        ],
    )?;
    at_least("times as fast", peer.seconds / ours.seconds, 6.0);
    Ok(())
}

fn fastnoise() -> Result<Cost> {
    let mut noise = FastNoiseLite::new();
    noise.set_noise_type(Some(NoiseType::Perlin));
    noise.set_fractal_type(Some(FractalType::FBm));
    noise.set_fractal_octaves(Some(8));
    let fill = |band| Heights::from_fn(band, |at| noise.get_noise_2d(at.x as f32, at.y as f32));
    Ok(call(|| in_bands(fill)))
}

/// Computes the grid band by band, as a build does, so that neither side waits for fresh memory.
fn in_bands(compute: impl Fn(Window) -> Heights) {
    for band in Window::new(0..SIDE, 0..SIDE).bands(384) {
        std::hint::black_box(compute(band));
    }
}

/// Times a second run, since the allocator gives its pages back while the peer has its turn.
fn warm(work: impl Fn()) -> Cost {
    work();
    call(work)
}
