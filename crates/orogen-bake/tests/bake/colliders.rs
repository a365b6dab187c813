//! When a collider is the file of a level of detail, and when it has its own.

use crate::support::{Baked, bake};

fn hills(output: &str, checks: &str) -> Baked {
    bake(&format!(
        "Grid(
            size: (64, 64), control: Heights([[0, 9], [4, 20]]), levels: 6, displace: (amplitude: 6),
            checks: [{checks}], output: (tile: 32, lods: [MaxError(0.2), Step(4)], {output}),
        )"
    ))
}

#[test]
fn a_collider_that_is_a_level_of_detail_adds_no_file() {
    let without = hills("normal_map: true", "");
    for (level, detail) in ["MaxError(0.2)", "Step(4)"].into_iter().enumerate() {
        let baked = hills(&format!("normal_map: true, collider: {detail}"), "");
        assert!(baked.files == without.files, "{detail}");
        for tile in &baked.description.tiles {
            let (collider, lod) = (tile.collider.as_ref().unwrap(), &tile.lods[level]);
            assert_eq!(collider.file, lod.file);
            assert_eq!(
                (collider.triangles, collider.error),
                (lod.triangles, lod.error)
            );
            assert_eq!(collider.normal_map, None);
        }
    }
}

#[test]
fn a_level_that_physics_cannot_use_leaves_the_collider_its_file() {
    for reason in ["godot_collider: true", "seams: Skirts", "normals: Flat"] {
        let baked = hills(&format!("collider: Step(4), {reason}"), "");
        let listed = baked.description.tiles[0].collider.as_ref().unwrap();
        assert_eq!(listed.file, "t_x0_z0_collider.glb");
        let (collider, lod) = (baked.model(&listed.file), baked.model("t_x0_z0_lod1.glb"));
        let ground = lod.faces().take(collider.triangles.len());
        assert!(ground.eq(collider.faces()), "{reason}");
        assert!(collider.positions.len() < collider.triangles.len());
    }
}

#[test]
fn a_budget_counts_a_shared_file_once() {
    let files = hills("", "").files;
    let of_tile = |tile| {
        let own = files.iter().filter(|(name, _)| name.contains(tile));
        own.map(|(_, bytes)| bytes.len()).sum::<usize>()
    };
    let most = ["x0_z0", "x1_z0", "x0_z1", "x1_z1"]
        .map(of_tile)
        .into_iter()
        .max()
        .unwrap();
    let failures = |bytes: usize| {
        let baked = hills("collider: MaxError(0.2)", &format!("TileBytes({bytes})"));
        baked.description.failed_checks.len()
    };
    assert_eq!([most, most - 1].map(failures), [0, 1]);
}
