//! Engines' maps, placed as each engine's importer places them.

use glam::{UVec2, Vec2};
use orogen_bake::description::HeightmapEntry;

use crate::heightmaps::{exr_channels, png_values, raw_values};
use crate::support::{Baked, assert_near, bake, pixels};

/// Five materials, so two splat maps. Snow is densest at (40, 30), and a hole lies at (100, 20).
const COVER: &str = r#"
    materials: [
        (name: "grass", color: (0, 0, 0)),
        (name: "wet/sand", color: (0, 0, 0), mask: Value(0.25)),
        (name: "mud", color: (0, 0, 0), mask: Circle(center: (90, 90), radius: 9)),
        (name: "rock", color: (0, 0, 0), mask: Circle(center: (99, 90), radius: 9, blend: 6)),
        (name: "snow", color: (0, 0, 0), mask: Circle(center: (40, 30), radius: 9, blend: 6)),
    ],
    holes: [Circle(center: (100, 20), radius: 5)],
"#;

#[test]
fn unreals_weights_sum_to_255_and_lie_where_its_heights_do() {
    let baked = covered("heightmaps: [Unreal], weight_maps: [Unreal]");
    let layer = |name| pixels(&baked.files[&format!("t_unreal_{name}.png")]);
    let layers = ["grass", "wet_sand", "mud", "rock", "snow"].map(layer);
    assert!(layers.iter().all(|layer| layer.len() == 505 * 505));
    for pixel in 0..505 * 505 {
        let sum: u32 = layers.iter().map(|layer| u32::from(layer[pixel])).sum();
        assert_eq!(sum, 255);
    }
    let at = |x: usize, z: usize| 505 * (z * 504 / 128) + x * 504 / 128;
    assert_eq!(layers[4][at(40, 30)], 255);
    assert_eq!(layers[1][at(30, 99)], 64);
    assert_eq!(pixels(&baked.files["t_holes_unreal.png"])[at(100, 20)], 255);
}

#[test]
fn unitys_splat_maps_are_the_plain_ones_mirrored() {
    let baked = covered("weight_maps: [Unity]");
    for map in 0..2 {
        let plain = pixels(&baked.files[&format!("t_splat{map}.png")]);
        let rows = plain.chunks(4 * 129);
        let mirrored: Vec<&[u8]> = rows.flat_map(|row| row.chunks(4).rev()).collect();
        let found = pixels(&baked.files[&format!("t_unity_splat{map}.png")]);
        assert_eq!(found, mirrored.concat());
    }
    assert_eq!(
        pixels(&baked.files["t_holes_unity.png"])[129 * 20 + 28],
        255
    );
}

#[test]
fn terrain3ds_control_map_holds_two_materials_their_blend_and_holes() {
    let baked = covered("heightmaps: [Terrain3D], weight_maps: [Terrain3D]");
    let words = red(&baked, "t_terrain3d_control.exr");
    assert_eq!(words.len(), red(&baked, "t_terrain3d.exr").len());
    let fields = |x: usize, z: usize| {
        let word = words[128 * z + x].to_bits();
        [word >> 27, word >> 22 & 31, word >> 14 & 255, word & 0x3fff]
    };
    assert_eq!(fields(40, 30), [4, 4, 0, 0]);
    assert_eq!(fields(30, 99), [0, 1, 64, 0]);
    assert_eq!(fields(100, 20), [0, 1, 64, 4]);
}

#[test]
fn unreals_tiles_have_one_size_and_scale_under_the_names_of_a_tiled_import() {
    let baked = covered("tile: 96, tile_heightmaps: [Unreal], weight_maps: [Unreal]");
    for [x, z] in [[0, 0], [1, 0], [0, 1], [1, 1]] {
        assert!(baked.files.contains_key(&format!("t_x{x}_z{z}_unreal.png")));
        let file = format!("t_unreal_x{x}_y{z}.png");
        let mut maps = baked.description.heightmaps.iter();
        let map = maps.find(|map| map.file == file).unwrap();
        assert_eq!(map.resolution, [505, 505]);
        let scale = setting(map, "Scale");
        let centre = setting(map, "Location");
        for (index, value) in png_values(&baked, &file).into_iter().enumerate() {
            let pixel = UVec2::new(index as u32 % 505, index as u32 / 505).as_vec2();
            let at = Vec2::from_slice(&centre) + (pixel - 252.0) * Vec2::from_slice(&scale);
            let height = centre[2] + (value - 32768.0) / 128.0 * scale[2];
            let on_terrain = (at / 100.0).min(Vec2::splat(128.0));
            assert_near(height / 100.0, plane(on_terrain, 128.0), 0.01);
        }
        let snow = pixels(&baked.files[&format!("t_unreal_snow_x{x}_y{z}.png")]);
        assert_eq!(snow.len(), 505 * 505);
    }
    let holes = pixels(&baked.files["t_holes_unreal_x1_y1.png"]);
    assert_eq!(holes[168..170], [0, 255]);
}

#[test]
fn unitys_tiles_have_one_resolution_and_share_their_borders() {
    let baked = covered("tile: 100, tile_heightmaps: [Unity]");
    for map in &baked.description.heightmaps {
        assert_eq!(map.resolution, [129, 129]);
    }
    let west = raw_values(&baked, "t_x0_z1_unity.raw");
    let east = raw_values(&baked, "t_x1_z1_unity.raw");
    for (west, east) in west.chunks(129).zip(east.chunks(129)) {
        assert_eq!(west[0], east[128]);
    }
}

#[test]
fn terrain3ds_maps_fill_whole_regions_at_a_spacing_that_it_allows() {
    let cases = [
        (128.0, "heightmaps: [Terrain3D]"),
        (16.0, "heightmaps: [Terrain3D]"),
        (40000.0, "heightmaps: [Terrain3D]"),
        (300.0, "tile: 64, tile_heightmaps: [Terrain3D]"),
        (256.0, "tile: 32, tile_heightmaps: [Terrain3D]"),
        (256.0, "tile: 48, tile_heightmaps: [Terrain3D]"),
    ];
    for (size, output) in cases {
        let baked = sloping(size, "", output);
        assert_eq!(baked.description.bounds.max, [size, 96.0, size]);
        for map in &baked.description.heightmaps {
            assert_terrain3d_places(&baked, map, size);
        }
    }
}

fn assert_terrain3d_places(baked: &Baked, map: &HeightmapEntry, size: f32) {
    let spacing = setting(map, "Vertex Spacing")[0].clamp(0.25, 100.0);
    let region = setting(map, "Region Size")[0];
    let position = Vec2::from_slice(&setting(map, "Import Position")).trunc();
    let first = (position / spacing / region).floor() * region;
    let resolution = UVec2::from(map.resolution);
    assert!((first + resolution.as_vec2()).max_element() <= 16.0 * region);
    if map.tile.is_none_or(|tile| tile == [0, 0]) {
        assert_eq!(resolution % region as u32, UVec2::ZERO);
    }
    for (index, height) in red(baked, &map.file).into_iter().enumerate() {
        let pixel = UVec2::new(index as u32 % resolution.x, index as u32 / resolution.x);
        let at = (first + pixel.as_vec2()) * spacing;
        // A tile at the far edge is stretched to a whole number of cells.
        let half_a_cell = plane(Vec2::splat(spacing / 2.0), size);
        assert_near(height, plane(at, size), half_a_cell);
    }
}

fn plane(at: Vec2, size: f32) -> f32 {
    (64.0 * at.x + 32.0 * at.y) / size
}

/// The [`plane`] on 129 by 129 samples.
fn sloping(size: f32, fields: &str, output: &str) -> Baked {
    bake(&format!(
        "Grid(size: ({size}, {size}), control: Heights([[0, 64], [32, 96]]), levels: 7,
            {fields} output: (lods: [], {output}))"
    ))
}

fn covered(output: &str) -> Baked {
    sloping(128.0, COVER, output)
}

fn red(baked: &Baked, file: &str) -> Vec<f32> {
    let mut channels = exr_channels(baked, file).into_iter();
    channels.find(|(name, _)| name == "R").unwrap().1
}

/// The numbers that follow a name in the settings that the build prints.
fn setting(map: &HeightmapEntry, name: &str) -> Vec<f32> {
    let (_, rest) = map.import.as_ref().unwrap().split_once(name).unwrap();
    let end = rest.find(char::is_alphabetic).unwrap_or(rest.len());
    let words = rest[..end].split(['(', ')', ',', ';', ' ']);
    words.filter_map(|word| word.parse().ok()).collect()
}
