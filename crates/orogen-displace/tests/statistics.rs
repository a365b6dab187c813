//! Offsets have the distributions, and terrain the roughness, that the mathematics gives.

use glam::{UVec2, Vec2, Vec3};
use orogen_core::grid::{Run, Scheme, subdivide};
use orogen_core::{Heights, Images, Lattice, Window};
use orogen_displace::{
    Displace, Displacement, Falloff, Gaussian, Octaves, Offset, Perlin, Random, Sine, Waveform,
    unit,
};
use rand::Rng;
use rand_distr::Distribution;

fn displacement(offset: Offset, amplitude: f32, falloff: Falloff, seed: u64) -> Displacement {
    let ramp = Heights::from_rows(&[vec![0.0, 1.0], vec![0.0, 1.0]]);
    let images = Images::from([("ramp".into(), ramp)]);
    let settings = Displace {
        offset,
        amplitude,
        falloff,
        ..Displace::default()
    };
    Displacement::new(&settings, seed, &images)
}

/// Offsets of amplitude 2 at x = 0, 1, 2, … on the line z = 0.
fn offsets(offset: Offset, count: usize) -> Vec<f32> {
    let mut vertices: Vec<Vec3> = (0..count).map(|x| Vec3::X * x as f32).collect();
    displacement(offset, 2.0, Falloff::default(), 1).displace_vertices(0, &mut vertices, None);
    vertices.iter().map(|vertex| vertex.y).collect()
}

fn terrain(control: &Heights, levels: u32, scheme: Scheme, displacement: &Displacement) -> Heights {
    let lattice = Lattice {
        size: Vec2::ONE,
        samples: control.window().size(),
    };
    let displace = |run: Run, heights: &mut [f32]| displacement.displace_run(lattice, run, heights);
    let whole = lattice.refined(levels).whole();
    subdivide(control, levels, scheme, whole, &displace)
}

fn mean(values: impl IntoIterator<Item = f32>) -> f64 {
    let mut sum = 0.0;
    let mut count = 0.0;
    for value in values {
        sum += f64::from(value);
        count += 1.0;
    }
    sum / count
}

fn rms(values: impl IntoIterator<Item = f32>) -> f64 {
    mean(values.into_iter().map(|value| value * value)).sqrt()
}

#[test]
fn gaussian_values_invert_the_normal_distribution() {
    let top = (1 << 23) - 1;
    for step in (0..top).step_by(997).chain(top - 3000..=top) {
        let z = f64::from(Gaussian::from_word(step << 8));
        let tail = 1.0 - (f64::from(step) + 0.5) / f64::from(1 << 23);
        let tail_beyond = |z: f64| libm::erfc(z / 2f64.sqrt());
        assert!(
            tail_beyond(z + 1e-4) < tail && tail < tail_beyond(z - 1e-4),
            "{z} at {tail}"
        );
        assert_eq!(f64::from(Gaussian::from_word(!(step << 8))), -z);
    }
    assert!(Gaussian::from_word(top << 8) > 5.4);
}

#[test]
fn the_bulk_form_equals_the_distribution() {
    let one_by_one = Gaussian
        .sample_iter(Random::new(1, "offsets").at(0, 0))
        .map(|z: f32| 2.0 * z);
    assert_eq!(
        offsets(Offset::Gaussian, 5000),
        one_by_one.take(5000).collect::<Vec<_>>()
    );
}

#[track_caller]
fn assert_centred_within(values: &[f32], bound: f32) {
    assert!(mean(values.iter().copied()).abs() < 0.02);
    assert!(values.iter().all(|value| value.abs() <= bound));
}

#[test]
fn uniform_offsets_are_centred_and_scaled() {
    let values = offsets(Offset::Uniform, 200_000);
    assert_centred_within(&values, 2.0);
    assert!((rms(values) - 2.0 / 3f64.sqrt()).abs() < 0.02);
}

#[test]
fn gaussian_offsets_are_centred_and_scaled() {
    let values = offsets(Offset::Gaussian, 200_000);
    assert_centred_within(&values, 11.0);
    assert!((rms(values) - 2.0).abs() < 0.02);
}

#[test]
fn logistic_offsets_follow_the_map_and_are_centred() {
    let values = offsets(Offset::Logistic, 200_000);
    assert_centred_within(&values, 2.0);
    let uncentred = |offset: f32| 0.547 + offset / 2.0 * (0.547 - 0.0392);
    for pair in values[..32].windows(2) {
        let r = uncentred(pair[0]);
        let next = uncentred(pair[1]);
        assert!((next - 3.96 * r * (1.0 - r)).abs() < 1e-5);
    }
}

#[track_caller]
fn assert_sampled(waveform: Waveform, expected: [f32; 5]) {
    let found = offsets(Offset::Procedural(waveform), expected.len());
    for (value, expected) in found.iter().zip(expected) {
        assert!((value - expected).abs() < 1e-5, "{found:?}");
    }
}

#[test]
fn a_wave_is_sampled_at_the_point() {
    let wave = Sine {
        amplitude: 0.5,
        wavelength: 4.0,
        direction: 0.0,
        phase: 90.0,
    };
    assert_sampled(Waveform::Sines(vec![wave]), [1.0, 0.0, -1.0, 0.0, 1.0]);
}

#[test]
fn an_image_is_mirrored_past_its_edge() {
    let image = Waveform::Image {
        path: "ramp".into(),
        channel: None,
        layer: None,
        size: (2.0, 2.0),
    };
    assert_sampled(image, [-2.0, 0.0, 2.0, 0.0, -2.0]);
}

#[test]
fn noise_with_the_wavelength_of_the_samples_is_not_flat() {
    let noise = Waveform::Perlin {
        wavelength: 1.0,
        octaves: 1,
        gain: 0.5,
    };
    let values = offsets(Offset::Procedural(noise), 5000);
    assert!(values.iter().all(|value| value.abs() <= 2.0));
    assert!(rms(values) > 0.3);
}

#[test]
fn noise_is_continuous_across_its_cells() {
    let scales = Octaves {
        wavelength: 1.0,
        count: 1,
        gain: 0.5,
    };
    let noise = Perlin::new(&Random::new(3, "test"), scales);
    let xs: Vec<f32> = (-4000..4000).map(|i| i as f32 / 1000.0).collect();
    let mut flat = vec![0.0; xs.len()];
    noise.fill(&xs, &xs, &mut flat);
    let solid = xs.iter().map(|&x| noise.in_space(Vec3::splat(x))).collect();
    for values in [flat, solid] {
        for pair in values.windows(2) {
            assert!((pair[0] - pair[1]).abs() < 0.006);
        }
        assert!(rms(values) > 0.05);
    }
}

#[test]
fn falloffs_give_their_factors() {
    let factors = |falloff: Falloff| [0, 1, 2].map(|level| falloff.factor(level));
    assert_eq!(factors(Falloff::Ratio(0.25)), [1.0, 0.25, 0.0625]);
    assert_eq!(factors(Falloff::Hurst(1.0)), [1.0, 0.5, 0.25]);
    assert_eq!(factors(Falloff::Table(vec![0.5, 3.0])), [0.5, 3.0, 0.0]);
}

/// How much more sharply random ground bends on the control grid's lines than between them.
fn creasing(scheme: Scheme, seed: u64) -> f32 {
    let mut rng = Random::new(seed, "test").at(0, 0);
    let control = Heights::from_fn(Window::new(0..9, 0..9), |_| unit(rng.next_u32()));
    let roughness = displacement(Offset::Gaussian, 0.02, Falloff::Ratio(0.5), seed);
    let heights = terrain(&control, 6, scheme, &roughness);

    let mut on_lines = Vec::new();
    let mut between_lines = Vec::new();
    for at in Window::new(1..512, 0..513).samples() {
        let bend = heights.at(at - UVec2::X) - 2.0 * heights.at(at) + heights.at(at + UVec2::X);
        if at.x % 64 == 0 {
            on_lines.push(bend);
        } else {
            between_lines.push(bend);
        }
    }
    (rms(on_lines) / rms(between_lines)) as f32
}

#[test]
fn the_four_point_scheme_leaves_no_creases_and_midpoint_does() {
    let smooth = mean((0..8).map(|seed| creasing(Scheme::default(), seed)));
    assert!((1.1..1.3).contains(&smooth), "{smooth}");
    let creased = mean((0..8).map(|seed| creasing(Scheme::Midpoint, seed)));
    assert!((5.0..6.0).contains(&creased), "{creased}");
}

#[test]
fn a_hurst_exponent_shows_in_the_variogram() {
    let flat = Heights::filled(Window::new(0..5, 0..5), 0.0);
    let roughness = displacement(Offset::Gaussian, 1.0, Falloff::Hurst(0.5), 2);
    let heights = terrain(&flat, 8, Scheme::default(), &roughness);
    let spread = |lag: u32| {
        let starts = Window::new(0..1025 - lag, 0..1025).samples();
        rms(starts.map(|at| heights.at(at + UVec2::X * lag) - heights.at(at)))
    };
    let exponent = (spread(16) / spread(2)).log2() / 3.0;
    assert!((exponent - 0.5).abs() < 0.02, "{exponent}");
}
