//! The `Prop` layer.

use glam::{Vec2, Vec3};
use orogen_bake::{PlacementKind, SourceChange, Sources};

use super::{assert_refused, hillside, items, placed, plain, top};
use crate::support::{assert_near, bake, load, prepare, ramp};

#[test]
fn a_marker_lies_on_the_ground_and_turns_from_x_towards_z() {
    let recipe = ramp(r#"layers: [Prop(name: "spawn", at: (40.5, 30), turn: 30, lift: 1)]"#);
    let [spawn] = &placed(&recipe, "spawn")[..] else {
        panic!("there is one")
    };
    assert_eq!(spawn.position, Vec3::new(40.5, 21.25, 30.0));
    assert_eq!(spawn.rotation, 330.0);
    let along = spawn.orientation * Vec3::X;
    assert!(along.abs_diff_eq(Vec3::new(0.75_f32.sqrt(), 0.0, 0.5), 1e-6));
}

#[test]
fn a_wide_prop_sinks_until_it_touches_or_leans_with_the_slope() {
    let crate_with = |field: &str| {
        let layer = format!(r#"Prop(name: "a", at: (40, 30), size: (4, 2), scale: 2, {field})"#);
        placed(&ramp(&format!("layers: [{layer}]")), "a").remove(0)
    };
    assert_near(crate_with("").position.y, 18.0, 1e-4);
    assert_near(crate_with("turn: 90").position.y, 19.0, 1e-4);
    assert_eq!(crate_with("height: 3").position.y, 3.0);
    for corner in crate_with("align: 1, turn: 25").base([4.0, 2.0]) {
        assert_near(corner.y, corner.x / 2.0, 1e-3);
    }
}

#[test]
fn a_prop_rests_on_each_level_of_detail() {
    let baked = bake(&hillside(
        r#"layers: [Prop(name: "a", at: (37, 41), size: (5, 3), turn: 20)],
        output: (lods: [MaxError(0.05), Step(16)])"#,
    ));
    let prop = items(&baked, "a").remove(0);
    assert_eq!(prop.position.y, prop.heights[0]);
    for (ending, height) in ["t.glb", "t_lod1.glb"].into_iter().zip(&prop.heights) {
        let ground = top(&baked, ending);
        let base = prop.base([5.0, 3.0]).into_iter();
        let under = base.map(|at| ground(Vec2::new(at.x, at.z)));
        assert_near(under.fold(f32::MAX, f32::min), *height, 0.03);
    }
}

#[test]
fn a_prop_stands_on_a_bridge_and_over_a_tunnel() {
    let on_road = |height: i32| {
        bake(&plain(&format!(
            r#"layers: [
                Prop(name: "cart", at: (64, 64), size: (3, 2)),
                Raise(height: {height}, mask: Rectangle(center: (64, 64), size: (30, 600), blend: 4)),
                Road(points: [(8, 64), (120, 64)], width: 6, max_slope: 0, bridge_above: 3,
                    tunnel_below: 7, pins: [(at: (8, 64), height: 10)]),
            ]"#
        )))
    };
    let bridged = on_road(-20);
    let deck = top(&bridged, "_roads.glb")(Vec2::splat(64.0));
    assert_near(deck, 10.0, 0.5);
    assert_near(items(&bridged, "cart")[0].position.y, deck, 1e-3);
    assert_eq!(items(&on_road(20), "cart")[0].position.y, 30.0);
}

#[test]
fn a_prop_on_a_border_is_in_exactly_one_tile() {
    let places = ["0, 0", "32, 32", "32, 50", "128, 64", "64, 128", "128, 128"];
    let layers = places.map(|at| format!(r#"Prop(name: "post", at: ({at})),"#));
    let fields = format!("layers: [{}], output: (tile: 32)", layers.concat());
    assert_eq!(placed(&plain(&fields), "post").len(), places.len());
}

/// The files whose fingerprints differ between two lists of layers.
fn stale(layers: [&str; 2]) -> Vec<String> {
    let [old, new] = layers.map(|layers| {
        let (recipe, inputs) = load(&hillside(&format!(
            r#"water: (rivers: (catchment: 3000)),
            layers: [Prop(name: "far", at: (120, 120)), {layers}
                Road(points: [(5, 100), (120, 90)], width: 5)],
            output: (tile: 16, lods: [MaxError(0.2)])"#
        )));
        prepare(&recipe, &inputs).unwrap().jobs().to_vec()
    });
    let is_kept = |fingerprint: &String| old.iter().any(|it| it.fingerprint == *fingerprint);
    let changed = new.into_iter().filter(|job| !is_kept(&job.fingerprint));
    changed.flat_map(|job| job.files).collect()
}

#[test]
fn a_prop_without_a_pad_rebuilds_only_its_scatter_files() {
    let post = |x: u32| format!(r#"Prop(name: "post", at: ({x}, 16), size: (2, 2)),"#);
    assert_eq!(stale(["", &post(16)]), ["t_x0_z0_scatter.json"]);
    let moved = ["t_x0_z0_scatter.json", "t_x2_z0_scatter.json"];
    assert_eq!(stale([&post(16), &post(80)]), moved);
}

#[test]
fn a_moved_pad_rebuilds_only_the_tiles_around_it() {
    let hut = |x: u32| format!(r#"Prop(name: "hut", at: ({x}, 12), size: (3, 3), pad: true),"#);
    let files = stale([&hut(12), &hut(14)]);
    assert!(files.contains(&"t_x0_z0.glb".into()));
    let is_far = |file: &String| ["x2", "x3", "z2", "z3"].iter().any(|it| file.contains(it));
    assert!(!files.iter().any(is_far), "{files:?}");
}

#[test]
fn the_manifest_lists_each_name_once_with_its_kind() {
    let baked = bake(&plain(
        r#"layers: [
            Prop(name: "spawn", at: (9, 9)),
            Prop(name: "spawn", at: (19, 9)),
            Row(name: "posts", points: [(9, 30), (30, 30)], every: 10),
        ],
        scatter: [(name: "coin", density: 9)]"#,
    ));
    let entries = baked.description.placements.iter();
    let listed: Vec<_> = entries.map(|it| (&*it.name, it.kind)).collect();
    let kinds = [
        PlacementKind::Scatter,
        PlacementKind::Prop,
        PlacementKind::Row,
    ];
    assert_eq!(
        listed,
        Vec::from_iter(["coin", "spawn", "posts"].into_iter().zip(kinds))
    );
    assert_eq!(items(&baked, "spawn").len(), 2);
}

#[test]
fn a_name_has_one_kind_and_one_model() {
    let prop = r#"Prop(name: "a", at: (9, 9))"#;
    let rule = format!(r#"layers: [{prop}], scatter: [(name: "a", density: 9)]"#);
    assert_refused(&plain(&rule), "already the name of a rule");
    let house = format!(r#"layers: [{prop}, Prop(name: "a", model: House, at: (30, 9))]"#);
    assert_refused(&plain(&house), "another `model`");
    assert_refused(
        &plain(&format!("shape: [{prop}]")),
        "no part of its `shape`",
    );
}

#[test]
fn only_a_prop_with_a_pad_is_an_edit_of_the_ground() {
    let with = |layer: &str| load(&plain(&format!("layers: [Raise(height: 1), {layer}]")));
    let (recipe, inputs) = with(r#"Prop(name: "a", at: (9, 9))"#);
    let old = Sources::new(&recipe, &inputs);
    for pad in [false, true] {
        let (recipe, inputs) = with(&format!(r#"Prop(name: "a", at: (20, 9), pad: {pad})"#));
        let new = Sources::new(&recipe, &inputs);
        assert!(new.changes(&old).eq([SourceChange::Field("layers")]));
        assert_eq!(old.has_other_ground("", &recipe, &inputs), pad);
    }
}
