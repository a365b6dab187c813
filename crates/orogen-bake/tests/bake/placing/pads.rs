//! The level ground under props and rows.

use glam::{Vec2, Vec3Swizzles};
use orogen_bake::freezing::save;
use orogen_bake::{Cancel, Evaluation, Failure, Inputs, Terrain};
use orogen_core::Window;
use orogen_mask::{Area, Rectangle};
use orogen_recipe::SourceFile;

use super::{hillside, items, placed, plain, top, warnings};
use crate::support::{assert_near, bake, field, heights, ramp, window_of};

const STREET: &str =
    r#"Road(name: "street", points: [(6, 60), (64, 70), (122, 60)], width: 6, max_slope: 25)"#;
const HOMES: &str =
    r#"Row(name: "homes", size: (8, 6), along: "street", every: 20, offset: 11, pad: true)"#;

#[test]
fn a_pad_is_level_at_every_level_of_detail_whatever_layers_follow() {
    let recipe = hillside(&format!(
        r#"layers: [{HOMES}, Prop(name: "homes too", size: (8, 6), at: (64, 24), turn: 33, pad: true),
            Noise(wavelength: 9, amplitude: 1), {STREET}],
        output: (tile: 16, lods: [MaxError(0.3), Step(8), MaxError(5)], collider: MaxError(2))"#
    ));
    let baked = bake(&recipe);
    let homes = [items(&baked, "homes"), items(&baked, "homes too")].concat();
    assert_eq!(homes.len(), 13);
    for ending in ["_lod1.glb", "_lod2.glb", "_collider.glb"] {
        let ground = top(&baked, ending);
        for home in &homes {
            for point in home.base([8.0, 6.0]) {
                assert_near(ground(point.xz()), point.y, 1e-3);
            }
            for &height in &home.heights {
                assert_near(height, home.position.y, 1e-3);
            }
        }
    }
    assert_eq!(warnings(&recipe), [""; 0]);
}

#[test]
fn a_pad_leaves_the_road_beside_it_as_it_was() {
    let road = r#"Road(name: "street", points: [(6, 64), (122, 64)], width: 6)"#;
    let bare = heights(&hillside(&format!("layers: [{road}]")));
    let homes = HOMES.replace("offset: 11", "offset: 7");
    let built = heights(&hillside(&format!("layers: [{road}, {homes}]")));
    assert_ne!(bare, built);
    // The road covers z = 61 to 67, whose cells have these corners.
    let corners = Window::new(2..63, 30..35);
    assert_eq!(bare.crop(corners), built.crop(corners));
}

#[test]
fn a_pad_cuts_as_much_as_it_fills_unless_its_height_is_given() {
    let level = |field: &str| {
        let layer = format!(r#"Prop(name: "a", size: (8, 6), at: (60, 60), pad: true, {field})"#);
        placed(&ramp(&format!("layers: [{layer}]")), "a")[0]
            .position
            .y
    };
    assert_near(level(""), 30.0, 1e-4);
    assert_near(level("height: 27"), 27.0, 1e-4);
}

#[test]
fn pads_that_touch_share_a_level() {
    let recipe = ramp(
        r#"layers: [
            Prop(name: "a", size: (4, 4), at: (60, 60), pad: true),
            Prop(name: "a", size: (4, 4), at: (64.5, 60), pad: true),
        ]"#,
    );
    for hut in placed(&recipe, "a") {
        assert_near(hut.position.y, 31.125, 1e-4);
    }
    assert_eq!(warnings(&recipe), [""; 0]);
}

/// The message of the error that a recipe's finished ground raises.
fn misfit(recipe: &str) -> String {
    match field(recipe).warnings(&Evaluation::default()) {
        Err(Failure::Recipe(problem)) => problem.message,
        other => panic!("{other:?}"),
    }
}

#[test]
fn props_whose_pads_cannot_both_be_level_are_refused() {
    let found = misfit(&plain(
        r#"layers: [
            Prop(name: "a", size: (4, 4), at: (60.2, 60), pad: true, height: 10),
            Prop(name: "a", size: (4, 4), at: (64.5, 60), pad: true, height: 14),
        ]"#,
    ));
    assert!(found.starts_with("the pad at (60, 60) is"), "{found}");
}

#[test]
fn a_prop_whose_pad_shares_cells_with_a_steep_road_is_refused() {
    let found = misfit(&steep(
        r#"Road(points: [(6, 64), (122, 64)], width: 5, max_slope: 30),
        Prop(name: "a", size: (8, 6), at: (60, 69.6), pad: true)"#,
    ));
    assert!(found.starts_with("the pad at (60, 70) is"), "{found}");
}

/// Ground that rises 1 in 2 along X, in cells of 2 m.
fn steep(layers: &str) -> String {
    ramp(&format!("layers: [{layers}]")).replace("levels: 7", "levels: 6")
}

/// The homes of a recipe, each of which stands on ground that is level within 0.25 m.
fn level_homes(recipe: &str) -> Vec<Vec2> {
    let baked = bake(recipe);
    let ground = top(&baked, ".glb");
    let homes = items(&baked, "homes");
    for home in &homes {
        for point in home.base([8.0, 6.0]) {
            assert_near(ground(point.xz()), point.y, 0.25);
        }
    }
    homes.iter().map(|home| home.position.xz()).collect()
}

#[test]
fn a_row_stands_back_from_a_steep_road_until_its_pads_are_level() {
    let road = r#"Road(name: "street", points: [(6, 64), (122, 64)], width: 5, max_slope: 30)"#;
    let homes = HOMES.replace("offset: 11", "offset: 5.6");
    let recipe = steep(&format!("{road}, {homes}"));
    let homes = level_homes(&recipe);
    assert_eq!(homes.len(), 12);
    for home in homes {
        let most = 5.6 + 2.0 * Vec2::splat(2.0).length();
        assert!((5.7..=most).contains(&(home.y - 64.0).abs()), "{home}");
    }
    assert!(warnings(&recipe)[0].contains("pads would tilt"));
}

#[test]
fn a_row_leaves_out_pieces_whose_pads_would_tilt_each_other() {
    let recipe = steep(
        r#"Row(name: "homes", size: (8, 6), points: [(20, 64), (102, 64)], every: 9, pad: true)"#,
    );
    assert_eq!(level_homes(&recipe).len(), 5);
    assert!(warnings(&recipe)[0].contains("pieces are left out"));
}

#[test]
fn a_later_route_goes_around_a_pad() {
    let baked = bake(&plain(
        r#"layers: [
            Prop(name: "inn", size: (12, 12), at: (64, 64), pad: true),
            Road(points: [(10, 64), (118, 64)], width: 4, route: true),
        ]"#,
    ));
    for &[x, _, z] in &baked.description.ways[0].points {
        assert!((Vec2::new(x, z) - 64.0).abs().max_element() > 8.0);
    }
}

#[test]
fn freezing_moves_no_pad_and_no_pad_moves_frozen_ground() {
    const AREA: &str = "Rectangle(center: (64, 60), size: (28, 28))";
    let layers = format!("{STREET}, {HOMES}");
    let terrain = field(&hillside(&format!("layers: [{layers}]")));
    let area = Area::Rectangle(Rectangle::new((64.0, 60.0), (28.0, 28.0), 0.0));
    let saved = save(&terrain, &area, 6.0, Cancel::NEVER).unwrap();
    let whole = terrain.lattice().whole();
    let with_later = |later: &str| {
        let keep = format!(r#"Keep(path: "a.keep", area: {AREA}, blend: 6)"#);
        let text = hillside(&format!("layers: [{layers}, {keep}, {later}]"));
        let (recipe, _) = SourceFile::new("t.ron", text.as_bytes()).recipe().unwrap();
        let inputs = Inputs::gather(&recipe, |_| Ok(saved.clone())).unwrap();
        window_of(
            &Terrain::new(&recipe, &inputs, &Evaluation::default()).unwrap(),
            whole,
        )
    };
    let before = window_of(&terrain, whole);
    assert_eq!(with_later(""), before);
    let dug = with_later(r#"Prop(name: "a", size: (4, 4), at: (64, 54), pad: true, height: 0)"#);
    assert_eq!(dug.at([32, 27].into()), before.at([32, 27].into()));
}
