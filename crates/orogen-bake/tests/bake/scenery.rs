//! What a perspective view is given to draw.

use std::collections::BTreeSet;

use glam::{Vec2, Vec3};
use orogen_bake::Evaluation;
use orogen_bake::sketch::{Focus, Request, Scenery, ShownTile, Sketch, View, sketch};

use crate::support::{bake, bits, load};

const WOOD: &str = r#"Grid(
    size: (256, 256), control: Heights([[0, 9], [20, 60]]), levels: 8, displace: (amplitude: 4),
    scatter: [(name: "a", model: Fence, density: 100, mask: Slope(below: 12))],
    output: (tile: 16, lods: [MaxError(0.2)]),
)"#;

#[test]
fn a_picture_has_the_placements_that_a_build_writes() {
    assert_eq!(shown(&scenery(256, u32::MAX).tiles), built());
}

#[test]
fn a_grid_too_large_to_show_has_them_near_the_eye() {
    let scenery = scenery(128, 100);
    assert!(shown(&scenery.tiles).is_empty());
    let near = shown(&scenery.finer_tiles);
    assert!(!near.is_empty() && near.is_subset(&built()));
}

fn scenery(most_cells: u32, most_placements: u32) -> Box<Scenery> {
    let request = Request {
        view: View::Perspective,
        focus: Focus::Eye {
            at: Vec2::splat(100.0),
            height: 2.0,
            toward: Vec2::ZERO,
        },
        most_cells,
        most_placements,
        ..Request::map(256)
    };
    let (recipe, inputs) = load(WOOD);
    match sketch(&recipe, &inputs, &request, &Evaluation::default()).unwrap() {
        Sketch::Scenery(scenery) => scenery,
        other => panic!("{other:?}"),
    }
}

fn shown(tiles: &[ShownTile]) -> BTreeSet<[u32; 3]> {
    let poses = tiles.iter().flat_map(|tile| &tile.placements);
    poses.map(|pose| bits(&pose.position)).collect()
}

fn built() -> BTreeSet<[u32; 3]> {
    let baked = bake(WOOD);
    let mut positions = BTreeSet::new();
    for file in baked
        .files
        .keys()
        .filter(|file| file.ends_with("scatter.json"))
    {
        for placement in baked.json(file)["a"].as_array().unwrap() {
            let position: Vec3 = serde_json::from_value(placement["position"].clone()).unwrap();
            positions.insert(bits(&position));
        }
    }
    positions
}
