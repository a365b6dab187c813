//! The four-point scheme against independent values and its mathematical properties.

use glam::UVec2;
use orogen_core::grid::{Run, Scheme, subdivide, support};
use orogen_core::{Heights, Window, resample};
use proptest::prelude::*;
use proptest::test_runner::RngSeed;

fn whole_after(control: &Heights, levels: u32) -> Window {
    Window::whole(((control.window().size() - 1) << levels) + 1)
}

fn smooth(control: &Heights, levels: u32, scheme: Scheme) -> Heights {
    subdivide(
        control,
        levels,
        scheme,
        whole_after(control, levels),
        &|_, _| {},
    )
}

fn bumpy(control: &Heights, levels: u32, window: Window) -> Heights {
    subdivide(control, levels, Scheme::default(), window, &bumps)
}

fn scramble(a: u32, b: u32) -> f32 {
    let mixed = a
        .wrapping_mul(2_654_435_761)
        .wrapping_add(b.wrapping_mul(40_503));
    (mixed % 1009) as f32 / 1009.0
}

fn bumps(run: Run, points: &mut [f32]) {
    for (point, column) in points.iter_mut().zip((run.first.x..).step_by(2)) {
        *point += scramble(column + run.level, run.first.y);
    }
}

#[test]
fn heights_match_an_independent_implementation() {
    #[derive(serde::Deserialize)]
    struct Case {
        control: Vec<Vec<f32>>,
        levels: u32,
        omega: f32,
        lambda: f32,
        heights: Vec<Vec<f32>>,
    }
    let cases: Vec<Case> = ron::from_str(include_str!("../../../fixtures/four_point.ron")).unwrap();
    assert_eq!(cases.len(), 7);
    for Case {
        control,
        levels,
        omega,
        lambda,
        heights,
    } in cases
    {
        let scheme = match (omega, lambda) {
            (0.0, 1.0) => Scheme::Midpoint,
            (0.0, 0.5) => Scheme::DiamondSquare,
            _ => Scheme::FourPoint { omega, lambda },
        };
        let found = smooth(&Heights::from_rows(&control), levels, scheme);
        let expected = Heights::from_rows(&heights);
        assert_eq!(found.window(), expected.window());
        for (found, expected) in found.values().iter().zip(expected.values()) {
            assert!(
                (found - expected).abs() < 1e-5,
                "{scheme:?}: {found} is not {expected}"
            );
        }
    }
}

#[test]
fn level_ground_stays_exactly_level() {
    let control = Heights::filled(Window::new(0..5, 0..3), 1234.567);
    assert_eq!(
        smooth(&control, 4, Scheme::default()).range(),
        (1234.567, 1234.567)
    );
}

#[test]
fn resampling_keeps_a_plane() {
    let plane = |samples: UVec2| {
        let fraction = move |at: UVec2| at.as_vec2() / (samples - 1).as_vec2();
        Heights::from_fn(Window::whole(samples), |at| {
            3.0 * fraction(at).x - 2.0 * fraction(at).y
        })
    };
    for samples in [UVec2::new(9, 5), UVec2::new(70, 41), UVec2::new(2, 100)] {
        let found = resample::whole(&plane(UVec2::new(33, 17)), samples);
        for (found, expected) in found.values().iter().zip(plane(samples).values()) {
            assert!(
                (found - expected).abs() < 1e-5,
                "{samples}: {found} is not {expected}"
            );
        }
    }
}

#[test]
fn shrinking_averages_fine_detail_away() {
    let board = Heights::from_fn(Window::new(0..33, 0..33), |at| ((at.x + at.y) % 2) as f32);
    let inside = resample::whole(&board, UVec2::splat(9)).crop(Window::new(1..8, 1..8));
    assert_eq!(inside.range(), (0.5, 0.5));
}

prop_compose! {
    fn control()(columns in 2..14u32, rows in 2..14u32, salt in 0..999u32) -> Heights {
        Heights::from_fn(Window::new(0..columns, 0..rows), |at| 9.0 * scramble(at.x + salt, at.y))
    }
}

fn part(whole: Window, corners: [u32; 4]) -> Window {
    let a = UVec2::new(corners[0], corners[1]) % whole.end;
    let b = UVec2::new(corners[2], corners[3]) % whole.end;
    Window {
        start: a.min(b),
        end: a.max(b) + 1,
    }
}

/// The control heights in `kept`, and NaN elsewhere.
fn poisoned_outside(kept: Window, control: &Heights) -> Heights {
    let height = |at| {
        if kept.contains(at) {
            control.at(at)
        } else {
            f32::NAN
        }
    };
    Heights::from_fn(control.window(), height)
}

/// A polynomial of the third degree in each coordinate, which runs from 0 to 1 over `samples`.
fn bicubic(terms: [f64; 16], at: UVec2, samples: UVec2) -> f32 {
    let t = at.as_dvec2() / (samples - 1).as_dvec2();
    let term = |i: i32| terms[i as usize] * t.x.powi(i % 4) * t.y.powi(i / 4);
    (0..16).map(term).sum::<f64>() as f32
}

proptest! {
    #![proptest_config(ProptestConfig {
        rng_seed: RngSeed::Fixed(1),
        cases: 400,
        failure_persistence: None,
        ..ProptestConfig::default()
    })]

    #[test]
    fn any_window_equals_that_part_of_the_whole(
        control in control(),
        levels in 0..5u32,
        corners: [u32; 4],
    ) {
        let whole = bumpy(&control, levels, whole_after(&control, levels));
        let window = part(whole.window(), corners);
        prop_assert_eq!(bumpy(&control, levels, window), whole.crop(window));
    }

    #[test]
    fn nothing_outside_the_support_reaches_a_window(
        control in control(),
        levels in 0..4u32,
        corners: [u32; 4],
    ) {
        let window = part(whole_after(&control, levels), corners);
        let support = support(control.window().size(), levels, window);
        let poisoned = poisoned_outside(support, &control);
        let found = smooth(&poisoned, levels, Scheme::default());
        let expected = smooth(&control, levels, Scheme::default());
        prop_assert_eq!(found.crop(window), expected.crop(window));
    }

    #[test]
    fn each_level_is_a_subsample_of_the_next(control in control(), levels in 0..4u32) {
        let coarse = bumpy(&control, levels, whole_after(&control, levels));
        let fine = bumpy(&control, levels + 1, whole_after(&control, levels + 1));
        let every_second = Heights::from_fn(coarse.window(), |at| fine.at(2 * at));
        prop_assert_eq!(every_second, coarse);
        let at_control = Heights::from_fn(control.window(), |at| fine.at(at << (levels + 1)));
        prop_assert_eq!(at_control, control);
    }

    #[test]
    fn bicubics_are_reproduced_to_the_corners(
        terms in prop::array::uniform16(-1.0..1.0f64),
        lambda in 0.0..=1.0f32,
        columns in 5..9u32,
        rows in 5..9u32,
    ) {
        let samples = UVec2::new(columns, rows);
        let control = Heights::from_fn(Window::whole(samples), |at| bicubic(terms, at, samples));
        let found = smooth(&control, 3, Scheme::FourPoint { omega: 0.0625, lambda });
        for at in found.window().samples() {
            let expected = bicubic(terms, at, found.window().end);
            prop_assert!((found.at(at) - expected).abs() < 1e-5);
        }
    }
}
