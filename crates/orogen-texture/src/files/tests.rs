use std::f32::consts::TAU;

use glam::IVec2;

use super::*;
use crate::source::TextureSource;

fn files(color: &str, green: Green) -> TextureFiles {
    TextureFiles {
        color: color.into(),
        normal: None,
        roughness: None,
        height: None,
        size: 3.0,
        green,
    }
}

fn even(columns: u32, rows: u32, texel: [u8; 4]) -> Image {
    Image::from_fn(UVec2::new(columns, rows), |_| texel)
}

fn only(color: Image) -> Maps<Image> {
    Maps {
        color,
        normal: None,
        roughness: None,
        height: None,
    }
}

fn textures(images: Maps<Image>) -> TextureSet {
    files("", Green::Up).textures(images)
}

/// Hills on 96 by 80 texels, from -1 to 1.
fn hills() -> Field {
    let wave = |at: i32, length: f32| libm::sinf(TAU * at as f32 / length);
    let height = |at: IVec2| wave(at.x, 24.0) * wave(at.y, 16.0);
    Field::from_fn(UVec2::new(96, 80), height)
}

fn correlation(one: Field, other: Field) -> f32 {
    let [one, other] = [one, other].map(|field| field.standardized().values);
    let products = one.iter().zip(&other).map(|(one, other)| one * other);
    products.sum::<f32>() / one.len() as f32
}

#[test]
fn a_colour_map_alone_is_level_and_rough_and_keeps_its_colours() {
    let set = textures(only(even(5, 3, [10, 20, 30, 0])));
    assert_eq!(set.color, even(5, 3, [10, 20, 30, 255]));
    assert_eq!(set.normal, even(5, 3, [128, 128, 255, 255]));
    assert_eq!(set.height_roughness, even(5, 3, [128, 230, 0, 255]));
    assert_eq!((set.size, set.mean), (3.0, [10, 20, 30]));
}

#[test]
fn all_maps_get_the_shape_of_the_colour_and_the_fineness_of_the_finest() {
    let set = textures(Maps {
        roughness: Some(even(12, 12, [1, 77, 3, 255])),
        ..only(even(6, 3, [9; 4]))
    });
    assert_eq!(set.height_roughness, even(12, 6, [128, 77, 0, 255]));
    assert_eq!([set.color.size, set.normal.size], [UVec2::new(12, 6); 2]);
    assert_eq!(
        textures(only(even(4096, 1, [9; 4]))).color.size,
        UVec2::new(2048, 1)
    );
}

#[test]
fn green_that_points_down_is_turned_up() {
    let images = Maps {
        normal: Some(even(1, 1, [100, 55, 230, 255])),
        ..only(even(1, 1, [9; 4]))
    };
    let set = files("", Green::Down).textures(images);
    assert_eq!(set.normal.texels, [[100, 200, 230, 255]]);
}

#[test]
fn a_missing_height_is_that_of_the_normals() {
    let set = textures(Maps {
        normal: Some(hills().normal_map(0.5)),
        ..only(even(96, 80, [9; 4]))
    });
    let found = Field::of_image(&set.height_roughness, |texel| texel[0].into());
    assert!(correlation(found, hills()) > 0.97);
}

#[test]
fn missing_normals_are_those_of_the_height() {
    let grey = |at: UVec2| [(128.0 + 100.0 * hills().at(at.as_ivec2())) as u8; 4];
    let set = textures(Maps {
        height: Some(Image::from_fn(UVec2::new(24, 16), grey)),
        ..only(even(24, 16, [9; 4]))
    });
    // The hill at (6, 4) faces left on its left, and up above it.
    assert!(decode_normal(set.normal.at(UVec2::new(2, 4))).x < -0.2);
    assert!(decode_normal(set.normal.at(UVec2::new(6, 1))).y > 0.2);
}

#[test]
fn paving_is_told_from_natural_ground() {
    use TextureSource::*;
    for source in [Cobbles, Grass, Gravel, Rock, Sand] {
        let built_in = source.built_in_textures().unwrap();
        let set = textures(only(built_in.color));
        assert_eq!(set.is_regular, source == Cobbles, "{source:?}");
    }
}

#[test]
fn squares_are_regular_whether_they_lie_straight_or_askew() {
    let straight = |at: UVec2| at / 50;
    let askew = |at: UVec2| UVec2::new(at.x + at.y, at.x + 200 - at.y) / 50;
    for square in [straight, askew] {
        let texel = |at| [200 * (square(at).element_sum() % 2) as u8; 4];
        assert!(textures(only(Image::from_fn(UVec2::splat(200), texel))).is_regular);
    }
}

#[test]
fn a_label_is_safe_in_a_file_name() {
    let label = |path| files(path, Green::Up).label();
    assert_eq!(label("../art/Rock_BaseColor.png"), "rock");
    assert_eq!(label(r"art\Old Wall (2).v1.JPG"), "old_wall_2_v1");
    assert_eq!(label("岩.png"), "texture");
    assert_eq!(label(&"a".repeat(300)).len(), 40);
}
