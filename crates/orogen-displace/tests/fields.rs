//! Hills and noise give a point the same height, whatever grid it is part of.

use glam::Vec2;
use orogen_displace::{HillShape, Hills, Noise, NoiseKind, Unmasked};
use orogen_validate::Label;

const SIDE: usize = 40;

/// Compares one call of `add_to` for a whole grid with one call for each of its points.
#[track_caller]
fn assert_points_equal_the_whole(add_to: impl Fn(&[f32], &[f32], &mut [f32])) {
    let axis: Vec<f32> = (0..SIDE).map(|index| index as f32).collect();
    let mut whole = vec![0.0; SIDE * SIDE];
    add_to(&axis, &axis, &mut whole);
    assert!(whole.iter().any(|&height| height > 1.0));

    for (row, &z) in axis.iter().enumerate() {
        for (column, &x) in axis.iter().enumerate() {
            let mut alone = [0.0];
            add_to(&[x], &[z], &mut alone);
            assert_eq!(alone[0], whole[row * SIDE + column], "at ({x}, {z})");
        }
    }
}

#[test]
fn a_point_among_hills_can_be_computed_alone() {
    for shape in [HillShape::Dome, HillShape::Bell] {
        let hills = Hills::<Unmasked> {
            count: 20,
            radius: (0.5, 9.0),
            height: (2.0, 5.0),
            passes: 2,
            shape,
            seed: 0,
            mask: None,
            name: Label,
        };
        let field = hills.scatter(1, Vec2::splat(SIDE as f32));
        assert_points_equal_the_whole(|xs, zs, values| field.add_to(xs, zs, values));
    }
}

#[test]
fn a_point_of_warped_noise_can_be_computed_alone() {
    for kind in [NoiseKind::Fbm, NoiseKind::Ridged, NoiseKind::Billow] {
        let noise = Noise::<Unmasked> {
            wavelength: 11.0,
            amplitude: 9.0,
            kind,
            octaves: 3,
            gain: 0.5,
            warp: 4.0,
            seed: 0,
            mask: None,
            name: Label,
        };
        let field = noise.field(1);
        assert_points_equal_the_whole(|xs, zs, values| field.add_to(xs, zs, values));
    }
}
