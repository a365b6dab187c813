//! Strokes of materials, scatter and cover.

use orogen_recipe::SourceFile;

use crate::support::{bake, pixels};

/// 64 m of level ground with a sample each metre. Rock lies east of x = 48, and snow nowhere.
fn painted(strokes: &str, more: &str) -> String {
    format!(
        r#"Grid(size: (64, 64), control: Heights([[0, 0], [0, 0]]), levels: 6,
            materials: [
                (name: "grass", color: (0, 99, 0)),
                (name: "snow", color: (255, 255, 255)),
                (name: "dirt", color: (99, 50, 0)),
                (name: "rock", color: (99, 99, 99), mask: Rectangle(center: (64, 32), size: (32, 99))),
            ],
            paint: [{strokes}], {more})"#
    )
}

const SNOW: &str = r#"(material: "snow", points: [(0, 32), (64, 32)], radius: 4, blend: 4),"#;
const DIRT: &str = r#"(material: "dirt", points: [(32, 0), (32, 64)], radius: 4, blend: 4),"#;
const WOOD: &str = r#"scatter: [(name: "oak", density: 5000, mask: Value(0))]"#;

/// The shares of grass, snow, dirt and rock at a place, in 255ths.
fn shares(strokes: &str) -> impl Fn(usize, usize) -> [u8; 4] + use<> {
    let texels = pixels(&bake(&painted(strokes, "")).files["t_splat0.png"]);
    move |x, z| texels[4 * (65 * z + x)..][..4].try_into().unwrap()
}

fn oaks(strokes: &str, scatter: &str) -> Vec<[f64; 2]> {
    let placements = bake(&painted(strokes, scatter)).json("t_scatter.json");
    let place =
        |oak: &serde_json::Value| [0, 2].map(|axis| oak["position"][axis].as_f64().unwrap());
    placements["oak"]
        .as_array()
        .unwrap()
        .iter()
        .map(place)
        .collect()
}

#[test]
fn a_later_stroke_lies_over_earlier_ones_and_over_every_mask() {
    let at = shares(&format!("{DIRT}{SNOW}"));
    assert_eq!(at(32, 32), [0, 255, 0, 0]);
    assert_eq!(at(60, 32), [0, 255, 0, 0]);
    assert_eq!(at(32, 10), [0, 0, 255, 0]);
    assert_eq!(shares(&format!("{SNOW}{DIRT}"))(32, 32), [0, 0, 255, 0]);
}

#[test]
fn a_material_without_a_mask_lies_only_where_it_is_painted() {
    let at = shares(SNOW);
    assert_eq!([at(10, 10), at(60, 10)], [[255, 0, 0, 0], [0, 0, 0, 255]]);
}

#[test]
fn each_soft_edge_takes_its_weight_of_what_lies_under_it() {
    // Half way through both blends: a half of dirt, a quarter of snow, a quarter of grass.
    assert_eq!(shares(&format!("{SNOW}{DIRT}"))(38, 38), [64, 64, 127, 0]);
}

#[test]
fn an_eraser_gives_the_ground_back_to_the_masks() {
    let eraser = "(erase: true, points: [(32, 32), (60, 32)], radius: 2),";
    let at = shares(&format!("{SNOW}{eraser}"));
    assert_eq!([at(32, 32), at(60, 32)], [[255, 0, 0, 0], [0, 0, 0, 255]]);
    assert_eq!(at(10, 32), [0, 255, 0, 0]);
    assert_eq!(shares(&format!("{eraser}{SNOW}"))(32, 32), [0, 255, 0, 0]);
}

#[test]
fn a_thousand_coats_on_one_spot_show_the_last() {
    let at = shares(&format!("{SNOW}{DIRT}").repeat(500));
    assert_eq!(at(32, 32), [0, 0, 255, 0]);
}

#[test]
fn scatter_is_planted_and_cleared() {
    let planting = r#"(scatter: "oak", points: [(20, 20)], radius: 12),"#;
    let clearing = r#"(scatter: "oak", erase: true, points: [(20, 20)], radius: 6),"#;
    let from_middle = |[x, z]: &[f64; 2]| (x - 20.0).hypot(z - 20.0);
    let ring = oaks(&format!("{planting}{clearing}"), WOOD);
    assert!(
        ring.iter()
            .all(|oak| (4.5..13.5).contains(&from_middle(oak)))
    );
    // Half a tree a square metre, on π(12² − 6²) of them.
    assert!(ring.len().abs_diff(170) < 25, "{}", ring.len());

    let everywhere = r#"scatter: [(name: "oak", density: 5000)]"#;
    let outside = |mut all: Vec<[f64; 2]>| {
        all.retain(|oak| from_middle(oak) > 7.5);
        all
    };
    let cleared = oaks(clearing, everywhere);
    assert!(cleared.iter().all(|oak| from_middle(oak) > 4.5));
    assert_eq!(outside(cleared), outside(oaks("", everywhere)));
}

#[test]
fn what_grows_on_a_material_follows_its_paint() {
    let on_snow = WOOD.replace("Value(0)", r#"Material("snow")"#);
    let stripe = oaks(SNOW, &on_snow);
    assert!(stripe.len() > 300 && stripe.iter().all(|[_, z]| (z - 32.0).abs() < 9.0));
    let on_grass = WOOD.replace("Value(0)", r#"Material("grass")"#);
    assert!(
        oaks(SNOW, &on_grass)
            .iter()
            .all(|[_, z]| (z - 32.0).abs() > 3.0)
    );
}

#[test]
fn cover_is_planted() {
    let cover = r#"cover: [(name: "tufts", model: Tuft, density: 900, mask: Value(0))]"#;
    let stroke = r#"(cover: "tufts", points: [(20, 20)], radius: 5)"#;
    let map = pixels(&bake(&painted(stroke, cover)).files["t_cover0.png"]);
    let channels = map.len() / (65 * 65);
    assert_eq!([20, 40].map(|x| map[channels * (65 * 20 + x)]), [255, 0]);
}

#[test]
fn a_stroke_changes_only_the_tiles_that_it_reaches() {
    let files = |strokes: &str| bake(&painted(strokes, "output: (tile: 32)")).files;
    let before = files(SNOW);
    let after = files(&format!(
        r#"{SNOW}(material: "dirt", points: [(9, 9)], radius: 3)"#
    ));
    let changed = before.keys().filter(|&name| before[name] != after[name]);
    assert_eq!(
        Vec::from_iter(changed),
        ["t_x0_z0.glb", "t_x0_z0_splat0.png"]
    );
}

#[test]
fn a_stroke_names_one_thing_that_there_is() {
    for (fields, words) in [
        (r#"material: "snoe","#, "did you mean `snow`?"),
        (r#"scatter: "ash","#, "there is no scatter named `ash`"),
        (
            r#"material: "snow", scatter: "oak","#,
            "a stroke paints one thing",
        ),
        ("", "a stroke paints one thing"),
        (r#"material: "snow", erase: true,"#, "leave `material` out"),
    ] {
        let text = painted(&format!("({fields} points: [(1, 1)], radius: 1)"), WOOD);
        let error = SourceFile::new("t.ron", text.as_bytes())
            .recipe()
            .unwrap_err()[0]
            .to_string();
        assert!(error.contains(words), "{error}");
    }
}
