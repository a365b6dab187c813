//! The footprints and colliders that follow from a file's shape.

use glam::{Vec3, vec3};
use orogen_model::Variation;

use crate::document::{TestDocument, cuboid};

fn variation(parts: &[Vec<Vec3>]) -> Variation {
    let mut document = TestDocument::new();
    document.primitive(&parts.concat());
    document.import().variations.remove(0)
}

fn footprint(variation: &Variation) -> [[f32; 2]; 2] {
    [
        variation.footprint.min.into(),
        variation.footprint.max.into(),
    ]
}

#[test]
fn a_tree_stands_on_its_trunk_and_only_that_is_solid() {
    let trunk = cuboid([0.75, -1.0, -0.25], [1.25, 4.0, 0.25]);
    let tree = variation(&[trunk, cuboid([-2.0, 2.0, -3.0], [4.0, 10.0, 3.0])]);
    assert_eq!(footprint(&tree), [[0.75, -0.25], [1.25, 0.25]]);
    let (min, max) = tree.collider.bounds();
    assert!(min.abs_diff_eq(vec3(0.75, -1.0, -0.25), 1e-5), "{min}");
    assert!(
        max.with_y(0.0).abs_diff_eq(vec3(1.25, 0.0, 0.25), 1e-5),
        "{max}"
    );
}

#[test]
fn a_house_stands_on_its_walls_and_not_its_eaves() {
    let walls = cuboid([-4.0, 0.0, -3.0], [4.0, 3.0, 3.0]);
    let house = variation(&[walls, cuboid([-5.0, 3.0, -4.0], [5.0, 6.0, 4.0])]);
    assert_eq!(footprint(&house), [[-4.0, -3.0], [4.0, 3.0]]);
}

#[test]
fn a_fence_with_one_post_is_as_long_as_its_rail() {
    let post = cuboid([0.0, 0.0, -0.125], [0.25, 1.5, 0.125]);
    let fence = variation(&[post, cuboid([0.0, 1.0, -0.1], [2.0, 1.2, 0.1])]);
    assert_eq!(footprint(&fence), [[0.0, -0.125], [2.0, 0.125]]);
}

#[test]
fn a_gate_stays_open() {
    let [left, right] = [-2.0, 1.5].map(|x| cuboid([x, 0.0, 0.0], [x + 0.5, 3.0, 0.5]));
    let gate = variation(&[left, right, cuboid([-2.1, 3.0, -0.1], [2.1, 3.5, 0.6])]);
    assert_eq!(gate.collider.triangles.len(), 36);
    let mut positions = gate.collider.positions.iter();
    assert!(positions.all(|at| at.x.abs() >= 1.5));
}

#[test]
fn blades_of_grass_stop_nobody() {
    let blade = |z: f32| vec![vec3(0.0, 0.0, z), vec3(0.03, 0.0, z), vec3(0.2, 0.5, z)];
    let grass = variation(&[0.0, 0.1, 0.2].map(blade));
    assert!(grass.collider.triangles.is_empty());
}
