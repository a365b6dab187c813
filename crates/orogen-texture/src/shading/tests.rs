use glam::UVec2;

use super::*;
use crate::image::Image;
use crate::source::TextureSource;
use crate::srgb::mean_color;

const GREY: Vec3 = Vec3::splat(0.2);
const UPRIGHT: [u8; 4] = [128, 128, 255, 255];

/// One metre of 16 texels a side, whose height is its grey.
fn layer(color: Vec3, grey: impl Fn(UVec2) -> u8 + Sync, normal: [u8; 4]) -> GroundLayer {
    let size = UVec2::splat(16);
    let greys = Image::from_fn(size, |at| [grey(at); 4]);
    let textures = TextureSet {
        size: 1.0,
        mean: mean_color(&greys),
        color: greys,
        normal: Image::from_fn(size, |_| normal),
        height_roughness: Image::from_fn(size, |at| [grey(at), 51, 0, 255]),
        is_regular: true,
    };
    GroundLayer {
        color,
        textures: Some(Arc::new(textures)),
    }
}

fn plain(color: Vec3) -> GroundLayer {
    GroundLayer {
        color,
        textures: None,
    }
}

fn built_in(source: &TextureSource) -> GroundLayer {
    GroundLayer {
        color: GREY,
        textures: source.built_in_textures().map(Arc::new),
    }
}

fn near(position: Vec3, normal: Vec3, weights: &[f32]) -> GroundPoint<'_> {
    GroundPoint {
        position,
        normal,
        weights,
        baked: GREY,
        footprint: 0.001,
    }
}

/// Dark and light, in stripes that are a quarter of the image wide.
fn stripe(texel: u32) -> u8 {
    [60, 195][texel as usize / 4 % 2]
}

#[test]
fn plain_materials_keep_the_baked_colour() {
    let shader = GroundShader::new(&[plain(Vec3::X), plain(Vec3::Y)]);
    let shaded = shader.shade(&near(Vec3::ONE, Vec3::Y, &[0.3, 0.7]));
    assert_eq!((shaded.albedo, shaded.normal), (GREY, Vec3::Y));
}

#[test]
fn from_afar_all_ground_has_the_baked_colour() {
    let shader = GroundShader::new(&[built_in(&TextureSource::Rock), plain(Vec3::Y)]);
    let shaded = shader.shade(&GroundPoint {
        footprint: 100.0,
        ..near(Vec3::ONE, Vec3::X, &[0.3, 0.7])
    });
    assert!(shaded.albedo.abs_diff_eq(GREY, 1e-5), "{shaded:?}");
    assert_eq!(shaded.normal, Vec3::X);
}

#[test]
fn where_two_materials_meet_the_higher_one_shows() {
    let red = layer(0.4 * Vec3::X, |at| stripe(at.x), UPRIGHT);
    let shader = GroundShader::new(&[red, plain(0.4 * Vec3::Y)]);
    let at = |x| {
        shader
            .shade(&near(x * Vec3::X, Vec3::Y, &[0.5, 0.5]))
            .albedo
    };
    let (low, high) = (at(0.125), at(0.375));
    assert!(low.y > 10.0 * low.x, "{low}");
    assert!(high.x > 10.0 * high.y, "{high}");
}

#[test]
fn stripes_are_as_wide_on_a_wall_as_on_the_floor() {
    let shader = GroundShader::new(&[layer(GREY, |at| stripe(at.y), UPRIGHT)]);
    let views = [
        (Vec3::Y, Vec3::Z),
        (Vec3::X, Vec3::NEG_Y),
        (Vec3::NEG_Z, Vec3::NEG_Y),
    ];
    for (normal, down_the_image) in views {
        for step in 0..8 {
            let position = (0.125 + 0.25 * step as f32) * down_the_image;
            let albedo = shader.shade(&near(position, normal, &[1.0])).albedo;
            assert_eq!(albedo.x > GREY.x, step % 2 == 1, "{normal} at {step}");
        }
    }
}

#[test]
fn green_leans_the_normal_to_the_top_of_the_image_on_every_plane() {
    let shader = GroundShader::new(&[layer(GREY, |_| 128, [128, 170, 248, 255])]);
    let views = [
        (Vec3::Y, Vec3::NEG_Z),
        (Vec3::X, Vec3::Y),
        (Vec3::NEG_X, Vec3::Y),
        (Vec3::Z, Vec3::Y),
    ];
    for (normal, top) in views {
        let shaded = shader.shade(&near(Vec3::ONE, normal, &[1.0]));
        let lean = shaded.normal.reject_from(normal).normalize();
        assert!(lean.abs_diff_eq(top, 0.02), "{lean} on {normal}");
        assert!((shaded.roughness - 0.2).abs() < 1e-5);
    }
}

/// Pearson's, of the ground's brightness with that one repeat further on.
fn correlation_of_repeats(source: &TextureSource) -> f32 {
    let layer = built_in(source);
    let size = layer.textures.as_ref().unwrap().size;
    let shader = GroundShader::new(&[layer]);
    let at = |uv| {
        let point = MappedPoint {
            uv,
            normal: Vec3::Y,
            axes: [Vec3::X, Vec3::Z],
            footprint: 0.001,
        };
        shader.shade_mapped(0, &point).albedo.y - GREY.y
    };
    let (mut product, mut square) = (0.0, 0.0);
    for step in 0..5000 {
        let uv = step as f32 * Vec2::new(0.137, 0.071);
        product += at(uv) * at(uv + size * Vec2::X);
        square += at(uv) * at(uv);
    }
    product / square
}

#[test]
fn gravel_does_not_repeat_but_paving_keeps_its_rows() {
    assert!(correlation_of_repeats(&TextureSource::Gravel) < 0.4);
    assert!(correlation_of_repeats(&TextureSource::Cobbles) > 0.9);
}
