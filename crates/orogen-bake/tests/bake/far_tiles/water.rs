//! The water of far tiles.

use glam::{Vec2, Vec3};

use super::{colors, far_tile, height_on, top_faces};
use crate::support::{assert_near, bake};

const OUTPUT: &str = "output: (tile: 128, lods: [MaxError(0.3)], far_tiles: true)";

#[test]
fn a_flat_coast_keeps_its_shore_and_its_depths() {
    // The whole slope is within the error, and the shore wanders with a low hill.
    let text = format!(
        "Grid(size: (2048, 2048), control: Heights([[-4, 4], [-4, 4]]), levels: 9,
            layers: [Raise(height: 3, mask: Circle(center: (700, 900), radius: 60, blend: 200))],
            water: (sea_level: 0), {OUTPUT})"
    );
    let (baked, heights) = (bake(&text), crate::support::heights(&text));
    let root = far_tile(&baked, 2, 0, 0);
    let file = root.water.as_ref().unwrap();
    let (water, ground) = (top_faces(&baked, file), top_faces(&baked, &root.mesh.file));
    for sample in heights.window().samples().step_by(37) {
        let (at, height) = (4.0 * sample.as_vec2(), heights.at(sample));
        let level = height_on(&water, at);
        if height < -0.7 {
            assert_eq!(level, Some(0.0), "at {at}");
            assert!(height_on(&ground, at).unwrap() < 0.0, "at {at}");
        } else if height > 0.4 {
            assert_eq!(level, None, "at {at}");
        }
    }

    let model = baked.model(file);
    for (number, position) in model.positions.iter().enumerate() {
        let bed = heights.on_surface(Vec2::new(position.x, position.z) / 4.0);
        assert_near(model.uvs[1][number].x, -bed, 0.5);
        assert_eq!(
            (model.uvs[0][number], model.normals[number]),
            (Vec2::ZERO, Vec3::Y)
        );
    }
    assert_eq!(model.colors.len(), model.positions.len());
    assert!(model.triangles.len() < 400);
}

#[test]
fn a_lake_lies_at_its_level_and_a_dry_far_tile_names_no_water() {
    let baked = bake(&format!(
        "Grid(size: (2048, 2048), control: Heights([[20, 60], [60, 90]]), levels: 9, {OUTPUT},
            water: (lakes: [(area: Circle(center: (400, 400), radius: 150), level: 33)]))"
    ));
    assert_eq!(far_tile(&baked, 1, 1, 1).water, None);
    for level in [1, 2] {
        let water = top_faces(
            &baked,
            far_tile(&baked, level, 0, 0).water.as_ref().unwrap(),
        );
        for at in [(400.0, 400.0), (320.0, 400.0), (440.0, 470.0)] {
            assert_near(height_on(&water, at.into()).unwrap() as f32, 33.0, 0.2);
        }
        assert_eq!(height_on(&water, Vec2::splat(650.0)), None);
    }
}

#[test]
fn a_wide_river_runs_in_the_mesh_and_a_narrow_one_is_painted() {
    let baked = bake(&format!(
        r#"Grid(size: (1024, 1024), control: Heights([[40, 20], [40, 20]]), levels: 9, water: (),
            layers: [
                River(width: 40, depth: 2, points: [(20, 200), (1000, 200)]),
                River(width: 6, depth: 1, points: [(20, 800), (1000, 800)]),
            ],
            materials: [(name: "chalk", color: (255, 255, 255))], {OUTPUT})"#
    ));
    let root = far_tile(&baked, 2, 0, 0);
    let file = root.water.as_ref().unwrap();
    let water = top_faces(&baked, file);
    for x in (100..900).step_by(10).map(|x| x as f32) {
        let level = height_on(&water, Vec2::new(x, 200.0)).unwrap();
        assert_near(level as f32, 40.0 - 20.0 * x / 1024.0, 0.5);
        assert_eq!(height_on(&water, Vec2::new(x, 800.0)), None);
    }
    let model = baked.model(file);
    assert!(model.uvs[0].iter().all(|flow| flow.x > 0.99));
    assert!(model.uvs[1].iter().all(|it| (0.0..4.0).contains(&it.y)));
    assert!(model.uvs[1].iter().any(|it| it.y > 1.0));

    let texels = colors(&baked, root.color.as_ref().unwrap());
    let red = |row: usize| texels[129 * row + 64].x;
    assert_eq!([red(25), red(90)], [1.0; 2]);
    assert!(red(100) < 0.7);
}
