//! A draft laid over the saved ground is the ground of the edited recipe.

use std::sync::atomic::{AtomicBool, Ordering};

use glam::{UVec2, Vec2};
use orogen_bake::draft::{Baseline, Effort, GroundPatch, draft, weight_image};
use orogen_bake::overlay::OverlaySubject;
use orogen_bake::{Cancel, Evaluation, Failure, Inputs};
use orogen_core::{Heights, Window};
use orogen_recipe::{Grid, Recipe};
use orogen_work::Store;

use crate::support::{assert_near, bake, field, heights, load, ramp, window_of};

/// Has a stage of each sort that a draft treats differently. Samples lie 8 m apart.
const LEVEL: &str = r#"Grid(
    seed: 3,
    size: (1024, 1024),
    control: Heights([[90, 110, 100], [50, 41, 60], [-5, -10, -5]]),
    levels: 6,
    masks: {"verge": Road(within: 10, blend: 10)},
    displace: (amplitude: 6),
    shape: [Ridge(points: [(100, 150), (400, 120)], heights: [120, 130], width: 120)],
    landscape: Hills(),
    water: (
        sea_level: 0,
        rivers: (catchment: 60000),
        lakes: [(area: Circle(center: (800, 300), radius: 60), depth: 4)],
    ),
    layers: [
        Raise(height: 2, mask: Named("verge")),
        Flatten(area: Circle(center: (300, 500), radius: 30), blend: 20),
        Road(points: [(300, 500), (500, 560), (700, 600)], width: 8),
        Road(points: [(150, 650), (420, 700)], width: 8, route: true, max_slope: 20),
        Smooth(radius: 16, mask: Circle(center: (320, 520), radius: 80)),
    ],
)"#;

/// What is replaced in [`LEVEL`], and with what.
const EDITS: [(&str, &str); 13] = [
    ("center: (300, 500)", "center: (280, 640)"),
    ("(500, 560)", "(520, 470)"),
    ("(420, 700)", "(440, 660)"),
    ("(800, 300)", "(780, 330)"),
    ("(400, 120)", "(420, 220)"),
    ("[50, 41, 60]", "[50, 71, 60]"),
    ("within: 10", "within: 30"),
    ("sea_level: 0", "sea_level: 4"),
    ("seed: 3", "seed: 4"),
    ("levels: 6", "levels: 5"),
    ("landscape: Hills(),", ""),
    ("Raise(height: 2, mask: Named(\"verge\")),", ""),
    (
        "layers: [",
        "layers: [Crater(center: (600, 200), radius: 50, depth: 9),",
    ),
];

/// A saved recipe, with the store that its drafts share.
struct Editing {
    baseline: Baseline,
    store: Store,
}

fn baseline(text: &str) -> Editing {
    baseline_in(Store::default(), text)
}

fn baseline_in(store: Store, text: &str) -> Editing {
    let (grid, inputs) = grid(text);
    let baseline = Baseline::new(&grid, &inputs, &Evaluation::new(&store, Cancel::NEVER)).unwrap();
    Editing { baseline, store }
}

fn grid(text: &str) -> (Grid, Inputs) {
    let (Recipe::Grid(grid), inputs) = load(text) else {
        panic!("not a grid")
    };
    (*grid, inputs)
}

/// Also tells whether the landscape was grown or the water laid out.
fn drafted(editing: &Editing, text: &str, effort: Effort) -> (Option<GroundPatch>, bool) {
    let (grid, inputs) = grid(text);
    let has_searched = AtomicBool::new(false);
    let note = |task: &str, _, _| _ = has_searched.fetch_or(task != "layers", Ordering::Relaxed);
    let evaluation = Evaluation::new(&editing.store, Cancel::NEVER).with_progress(note);
    let patch = draft(&editing.baseline, &grid, &inputs, effort, &evaluation).unwrap();
    (patch, has_searched.load(Ordering::Relaxed))
}

fn patch(editing: &Editing, text: &str, effort: Effort) -> GroundPatch {
    let (patch, _) = drafted(editing, text, effort);
    patch.expect("the ground has changed")
}

/// The patch's heights, at their samples of a grid with this `spacing`.
fn placed(patch: &GroundPatch, spacing: Vec2) -> Heights {
    let start = (patch.rect.min / spacing).round().as_uvec2();
    let end = (patch.rect.max / spacing).round().as_uvec2() + 1;
    assert_eq!(end - start, patch.samples);
    Heights::new(Window { start, end }, patch.heights.clone())
}

/// Holds each edit's exact draft, laid over the saved ground, to the heights made from nothing.
fn assert_exact(saved: &str, edits: &[(&str, &str)]) {
    let baseline = baseline(saved);
    let saved_heights = heights(saved);
    for (old, new) in edits {
        assert!(saved.contains(old), "{old}");
        let edited = saved.replace(old, new);
        let field = field(&edited);
        let patch = patch(&baseline, &edited, Effort::Exact);
        assert!(!patch.is_rough);
        let drafted = placed(&patch, field.lattice().spacing());
        let mut shown = drafted.clone();
        if drafted.window() != field.window() {
            shown = saved_heights.crop(field.window());
            shown.paste(&drafted);
        }
        assert!(shown == window_of(&field, field.window()), "{old} to {new}");
    }
}

#[test]
fn an_exact_draft_has_the_heights_of_the_edited_recipe() {
    assert_exact(LEVEL, &EDITS);
}

#[test]
fn so_it_has_where_the_shape_lies_under_water_with_no_weathering() {
    assert_exact(&LEVEL.replace("landscape: Hills(),", ""), &EDITS[..6]);
}

#[test]
fn so_it_has_where_roughness_follows_the_roads() {
    let calm = "amplitude: 6, mask: Not(Named(\"verge\"))";
    let routed = ", route: true";
    let level = LEVEL.replace("amplitude: 6", calm).replace(routed, "");
    assert_exact(&level, &EDITS[..2]);
}

#[test]
fn so_it_has_in_a_region() {
    let region = "levels: 6, region: (from: (256, 384), size: (512, 256)),";
    assert_exact(&LEVEL.replace("levels: 6,", region), &EDITS[..2]);
}

#[test]
fn a_baseline_that_follows_another_is_as_good_as_a_new_one() {
    let mut text = LEVEL.to_owned();
    let mut followed = baseline(&text);
    for (old, new) in &EDITS[..4] {
        text = text.replace(old, new);
        followed = baseline_in(followed.store, &text);
    }
    let edited = text.replace("radius: 30", "radius: 45");
    assert_eq!(
        patch(&followed, &edited, Effort::Exact),
        patch(&baseline(&text), &edited, Effort::Exact)
    );
}

#[test]
fn a_change_that_moves_no_ground_gives_no_patch() {
    let edited = LEVEL.replace("Flatten(", "Flatten(name: \"camp\", ");
    for effort in [Effort::Quick, Effort::Exact] {
        assert_eq!(drafted(&baseline(LEVEL), &edited, effort), (None, false));
    }
}

#[test]
fn a_pad_costs_only_its_surroundings_and_nothing_under_it_is_searched_again() {
    let pad = |x: u32| {
        let last = format!("80)), Flatten(area: Circle(center: ({x}, 100), radius: 20)),");
        LEVEL.replace("80)),", &last)
    };
    let (patch, has_searched) = drafted(&baseline(&pad(900)), &pad(910), Effort::Quick);
    assert!(!has_searched);
    let patch = patch.unwrap();
    assert!(!patch.is_rough);
    assert!(patch.heights.len() < 129 * 129 / 8, "{:?}", patch.rect);
}

#[test]
fn a_quick_draft_under_a_landscape_lifts_the_saved_ground_with_the_design() {
    let lifted = LEVEL.replace("[50, 41, 60]", "[50, 71, 60]");
    let (patch, has_searched) = drafted(&baseline(LEVEL), &lifted, Effort::Quick);
    assert!(!has_searched);
    let patch = patch.unwrap();
    assert!(patch.is_rough);
    let (drafted, saved) = (placed(&patch, Vec2::splat(8.0)), heights(LEVEL));
    for (at, rise) in [(UVec2::splat(64), 30.0), (UVec2::splat(128), 0.0)] {
        assert_near(drafted.at(at) - saved.at(at), rise, 1e-3);
    }
}

#[test]
fn a_quick_draft_runs_a_routed_road_straight_through_its_points() {
    let moved = LEVEL.replace("(420, 700)", "(440, 660)");
    let baseline = baseline(&LEVEL.replace("Raise(height: 2", "Raise(height: 0"));
    let moved = moved.replace("Raise(height: 2", "Raise(height: 0");
    let patch = patch(&baseline, &moved, Effort::Quick);
    assert!(patch.is_rough);
    let drafted = placed(&patch, Vec2::splat(8.0));
    let direct = heights(&moved.replace(", route: true", ""));
    assert!(drafted == direct.crop(drafted.window()));
}

#[test]
fn a_quick_draft_keeps_the_water_and_the_routes_that_an_exact_one_searches_again() {
    let level = LEVEL.replace("landscape: Hills(),", "");
    let editing = baseline(&level);
    let moved = level.replace("(400, 120)", "(420, 220)");
    let (quick, has_searched) = drafted(&editing, &moved, Effort::Quick);
    assert!(quick.unwrap().is_rough && !has_searched);
    let (exact, has_searched) = drafted(&editing, &moved, Effort::Exact);
    assert!(!exact.unwrap().is_rough && has_searched);
}

#[test]
fn a_large_change_gives_every_nth_sample() {
    let large = |height: u32| ramp(&format!("layers: [Raise(height: {height})]"));
    let large = |height| large(height).replace("levels: 7", "levels: 9");
    let patch = patch(&baseline(&large(1)), &large(5), Effort::Quick);
    assert!(patch.is_rough);
    assert_eq!(patch.samples, UVec2::splat(257));
    assert_eq!(patch.rect.max, Vec2::splat(128.0));
    assert_eq!(patch.heights[..3], [5.0, 5.25, 5.5]);
}

#[test]
fn a_grid_too_large_to_hold_is_drafted_where_it_changes() {
    let world = |x: u32| {
        let pad = format!("Flatten(area: Circle(center: ({x}, 60), radius: 1), height: 7)");
        ramp(&format!("layers: [{pad}], output: (tile: 256)")).replace("levels: 7", "levels: 13")
    };
    let patch = patch(&baseline(&world(30)), &world(33), Effort::Exact);
    let field = field(&world(33));
    let drafted = placed(&patch, field.lattice().spacing());
    assert!(patch.rect.min.x < 29.0 && patch.rect.max.x > 34.0);
    assert!(drafted == window_of(&field, drafted.window()));
}

fn painted(x: u32) -> String {
    ramp(&format!(
        r#"masks: {{"high": Height(above: 32.25)}},
        materials: [
            (name: "grass", color: (10, 200, 30)),
            (name: "mud", color: (90, 60, 20), mask: Circle(center: ({x}, 20), radius: 6.5)),
        ],
        output: (heightmaps: [R32])"#
    ))
}

#[test]
fn paint_gives_colours_on_the_built_heights() {
    let patch = patch(&baseline(&painted(20)), &painted(40), Effort::Quick);
    let drafted = placed(&patch, Vec2::ONE);
    let color = |x| patch.colors[drafted.window().index(UVec2::new(x, 20))];
    assert_eq!([20, 40].map(color), [[10, 200, 30], [90, 60, 20]]);
    let built = bake(&painted(40)).floats("t_height.r32");
    let built = Heights::new(Window::whole(UVec2::splat(129)), built);
    assert!(drafted == built.crop(drafted.window()));
}

#[test]
fn the_colours_beside_a_change_are_those_of_a_terrain_painted_afresh() {
    let level = |layer: &str| {
        let fields = format!(
            r#"displace: (amplitude: 4),
            layers: [{layer}],
            materials: [
                (name: "grass", color: (10, 200, 30)),
                (name: "rock", color: (90, 60, 20), mask: Slope(above: 25, blend: 20)),
            ]"#
        );
        ramp(&fields).replace("levels: 7", "levels: 8")
    };
    let road = |z: u32| {
        level(&format!(
            "Road(points: [(9, 9), (60, {z}), (120, 120)], width: 2)"
        ))
    };
    let (saved, other) = (baseline(&road(60)), baseline(&level("Raise(height: 1)")));
    for z in [64, 50] {
        let whole = patch(&other, &road(z), Effort::Exact);
        assert_eq!(whole.samples, UVec2::splat(257));
        let part = patch(&saved, &road(z), Effort::Exact);
        let samples = placed(&part, Vec2::splat(0.5)).window().samples();
        let afresh = samples.map(|at| whole.colors[(257 * at.y + at.x) as usize]);
        assert!(afresh.eq(part.colors));
    }
}

#[test]
fn weights_are_bytes_at_the_built_samples() {
    let baseline = baseline(&painted(20)).baseline;
    let row = |subject| {
        let map = weight_image(&baseline, &subject, Cancel::NEVER).unwrap();
        assert_eq!(map.samples, UVec2::splat(129));
        map.weights[20 * 129..][..129].to_vec()
    };
    assert_eq!(row(OverlaySubject::Mask("high".into()))[64..66], [0, 255]);
    assert_eq!(
        row(OverlaySubject::Material("grass".into()))[26..28],
        [0, 255]
    );
    let stopped = weight_image(
        &baseline,
        &OverlaySubject::Mask("high".into()),
        Cancel::when(&|| true),
    );
    assert!(matches!(stopped, Err(Failure::Cancelled)));
}
