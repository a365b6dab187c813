//! What is level is lit as level, however coarse the mesh.

use glam::{Vec3, Vec3Swizzles};

use crate::support::{Baked, bake};

const PAD: &str = "Flatten(area: Circle(center: (200, 200), radius: 40), blend: 5)";

fn hillside(layer: &str, output: &str) -> Baked {
    let slope = "size: (400, 400), control: Heights([[0, 200], [0, 200]]), levels: 8";
    bake(&format!(
        "Grid({slope}, layers: [{layer}], output: ({output}))"
    ))
}

/// The most degrees by which an interpolated normal leans, over the points that are `chosen`.
fn worst_lean(baked: &Baked, chosen: impl Fn(Vec3) -> bool) -> f32 {
    let mut leans = Vec::new();
    for mesh in baked.description.tiles.iter().flat_map(|tile| &tile.lods) {
        let model = baked.model(&mesh.file);
        for triangle in &model.triangles {
            for weights in points_of_a_triangle() {
                let blend =
                    |values: &[Vec3]| (0..3).map(|i| values[triangle[i]] * weights[i]).sum();
                if chosen(blend(&model.positions)) {
                    leans.push(Vec3::Y.angle_between(blend(&model.normals)).to_degrees());
                }
            }
        }
    }
    leans.into_iter().reduce(f32::max).unwrap()
}

fn points_of_a_triangle() -> impl Iterator<Item = Vec3> {
    let row =
        |u: u8| (0..=24 - u).map(move |v| Vec3::from([u, v, 24 - u - v].map(f32::from)) / 24.0);
    (0..=24).flat_map(row)
}

#[test]
fn a_pad_is_lit_as_level_in_every_level_and_across_tiles() {
    for output in [
        "lods: [MaxError(0.5)]",
        "tile: 128, lods: [MaxError(0.1), MaxError(1)]",
        "tile: 120, lods: [MaxError(0.5), MaxError(2)], seams: Skirts",
        "lods: [Triangles(3000)]",
    ] {
        let lean = worst_lean(&hillside(PAD, output), |at| {
            (at.xz() - 200.0).length() <= 35.0
        });
        assert!(lean <= 5.0, "{output}: {lean}");
    }
}

#[test]
fn a_road_across_a_slope_is_lit_as_level() {
    let road = "Road(points: [(200, 0), (200, 400)], width: 10, blend: 3)";
    let baked = hillside(road, "tile: 100, lods: [MaxError(0.5)]");
    let lean = worst_lean(&baked, |at| (at.x - 200.0).abs() <= 2.0);
    assert!(lean <= 5.0, "{lean}");
}

#[test]
fn rough_ground_takes_no_triangles_for_its_lighting() {
    let triangles = |normals: &str| {
        let rough = "size: (512, 512), control: Random(points: (5, 5), range: (0, 150)), levels: 6,
            displace: (amplitude: 15)";
        let output = format!("lods: [MaxError(0.5)], normals: {normals}");
        bake(&format!("Grid({rough}, output: ({output}))"))
            .description
            .triangles() as f32
    };
    assert!(triangles("Smooth") < 1.01 * triangles("Flat"));
}
