//! Every heightmap format holds the same heights, the same way round.

use std::io::Cursor;

use exr::prelude::{ReadChannels, ReadLayers};

use crate::support::{Baked, bake, pixels};

/// An L-shaped ridge on 33×17 samples, with sixteen steps of one unit beside it.
fn ridge(output: &str) -> (Vec<f32>, Baked) {
    let height = |x, z| {
        if x == 2 || (z == 14 && x < 20) {
            60000.0
        } else {
            32768.0 + (x % 16) as f32
        }
    };
    let rows: Vec<Vec<f32>> = (0..17)
        .map(|z| (0..33).map(|x| height(x, z)).collect())
        .collect();
    (
        rows.concat(),
        bake(&format!(
            "Grid(size: (64, 16), control: Heights({rows:?}), levels: 0, output: (lods: [], {output}))"
        )),
    )
}

fn integers(bytes: &[u8], read: fn([u8; 2]) -> u16) -> Vec<f32> {
    bytes
        .as_chunks()
        .0
        .iter()
        .map(|&pair| read(pair).into())
        .collect()
}

fn channels(bytes: &[u8]) -> Vec<(String, Vec<f32>)> {
    let reader = exr::prelude::read()
        .no_deep_data()
        .largest_resolution_level()
        .all_channels();
    let image = reader
        .first_valid_layer()
        .all_attributes()
        .from_buffered(Cursor::new(bytes))
        .unwrap();
    image
        .layer_data
        .channel_data
        .list
        .iter()
        .map(|channel| {
            (
                channel.name.to_string(),
                channel.sample_data.values_as_f32().collect(),
            )
        })
        .collect()
}

#[test]
fn no_format_mirrors_transposes_or_loses_a_step() {
    let (heights, baked) = ridge("heightmaps: [R32, R16, Png16, Exr], height_range: (0, 65535)");
    assert_eq!(baked.files.len(), 4);
    assert_eq!(baked.floats("t_height.r32"), heights);
    assert_eq!(
        integers(&baked.files["t_height.r16"], u16::from_le_bytes),
        heights
    );
    assert_eq!(
        integers(&pixels(&baked.files["t_height.png"]), u16::from_be_bytes),
        heights
    );
    assert_eq!(
        channels(&baked.files["t_height.exr"]),
        [("Y".into(), heights)]
    );
}

#[test]
fn tiles_share_the_range_that_is_measured_on_the_whole() {
    let (heights, baked) = ridge("tile: 20, tile_heightmaps: [R16]");
    assert!(
        baked
            .description
            .heightmaps
            .iter()
            .all(|map| map.range == Some([32768.0, 60000.0]))
    );
    let expected = heights
        .chunks(33)
        .flat_map(|row| &row[20..])
        .map(|height| ((height - 32768.0) / 27232.0 * 65535.0).round());
    assert_eq!(
        integers(&baked.files["t_x1_z0_height.r16"], u16::from_le_bytes),
        expected.collect::<Vec<_>>()
    );
}

#[test]
fn presets_have_their_engines_size_orientation_and_scale() {
    // y = 4x + 16z
    let baked = bake(
        "Grid(size: (64, 16), control: Heights([[0, 256], [256, 512]]), levels: 4, output: (heightmaps: [Unity, Unreal, Terrain3D]))",
    );
    let maps = &baked.description.heightmaps;
    assert_eq!(
        [0, 1, 2].map(|map| maps[map].resolution),
        [[33, 33], [505, 505], [65, 17]]
    );
    let assert_plane = |values: &[f32], columns: usize, plane: &dyn Fn(f32, f32) -> f32| {
        assert!(values.iter().enumerate().all(|(i, value)| {
            (value - plane((i % columns) as f32, (i / columns) as f32)).abs() <= 0.51
        }));
    };
    assert_plane(
        &integers(&baked.files["t_unity.raw"], u16::from_le_bytes),
        33,
        &|x, z| 65535.0 * (32.0 - x + z) / 64.0,
    );
    assert_plane(
        &integers(&pixels(&baked.files["t_unreal.png"]), u16::from_be_bytes),
        505,
        &|x, z| 65535.0 * (x + z) / 1008.0,
    );
    let rgb = channels(&baked.files["t_terrain3d.exr"]);
    assert_eq!(rgb[2].0, "R");
    assert_plane(&rgb[2].1, 65, &|x, z| 4.0 * x + 16.0 * z);
    assert!(
        maps[1]
            .import
            .as_ref()
            .unwrap()
            .contains(", 100); then Location (0, 0, 25600)")
    );
}
