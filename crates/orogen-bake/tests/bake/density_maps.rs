//! Cover: its density maps, and the instances that they give.

use glam::{DVec2, UVec2};
use orogen_bake::{Cancel, CoverInstance, CoverRule, DensityMap, Evaluation, TileOutputs};
use serde_json::{Value, from_value};

use crate::support::{assert_near, bake, field, load, pixels, prepare, ramp};

const FIXTURE: &str = include_str!("../../../../fixtures/cover.json");

/// Level ground of 256 m a side with samples 4 m apart, with more fields.
fn plain(fields: &str) -> String {
    format!("Grid(size: (256, 256), control: Heights([[5, 5], [5, 5]]), levels: 6, {fields})")
}

/// Four on a square metre.
fn grass(fields: &str) -> String {
    format!(r#"cover: [(name: "grass", model: Tuft, density: 40000, {fields})]"#)
}

/// Those of the first rule on all tiles, from west to east.
fn instances(recipe: &str) -> Vec<CoverInstance> {
    let terrain = field(recipe);
    let outputs = TileOutputs::new(&terrain, &Evaluation::default()).unwrap();
    let rule = &terrain.cover_rules()[0];
    let mut all = Vec::new();
    for tile in terrain.tiling().tiles() {
        let tile = outputs.tile(&terrain, tile, Cancel::NEVER).unwrap();
        all.extend(rule.instances(&tile.cover[&rule.name], [0.0; 2], [f64::MAX; 2]));
    }
    all.sort_by(|one, other| one.position.partial_cmp(&other.position).unwrap());
    all
}

fn positions(recipe: &str) -> Vec<DVec2> {
    let instances = instances(recipe).into_iter();
    instances.map(|it| it.position.into()).collect()
}

fn least(positions: &[DVec2], value: impl Fn(DVec2) -> f64) -> f64 {
    let values = positions.iter().copied().map(value);
    values.fold(f64::INFINITY, f64::min)
}

#[test]
fn the_reference_gives_the_instances_of_the_fixture() {
    let cases: Vec<Value> = serde_json::from_str(FIXTURE).unwrap();
    assert_eq!(cases.len(), 3);
    for case in cases {
        let rule: CoverRule = from_value(case["rule"].clone()).unwrap();
        let bytes: Vec<u8> = from_value(case["map"]["pixels"].clone()).unwrap();
        let map = DensityMap {
            first: from_value(case["map"]["first"].clone()).unwrap(),
            resolution: ["width", "height"].map(|key| case["map"][key].as_u64().unwrap() as u32),
            texels: bytes.as_chunks().0.to_vec(),
        };
        let [min, max] = ["min", "max"].map(|key| from_value(case[key].clone()).unwrap());
        let distance = case["distance"].as_f64().unwrap() as f32;
        let found = rule.instances(&map, min, max);
        let expected = case["instances"].as_array().unwrap();
        assert_eq!(found.len(), expected.len());
        for (found, expected) in found.iter().zip(expected) {
            let number = |key: &str| expected[key].as_f64().unwrap();
            assert_eq!(found.position, [number("x"), number("z")]);
            assert_eq!(f64::from(found.rotation), number("rotation"));
            assert_eq!(f64::from(found.variation), number("variation"));
            assert_eq!(f64::from(found.rank), number("rank"));
            assert_near(found.scale, number("scale") as f32, 1e-6);
            assert_near(rule.growth(found, distance), number("growth") as f32, 1e-5);
        }
    }
}

#[test]
fn the_mask_multiplies_the_density() {
    assert_eq!(instances(&plain(&grass(""))).len(), 4 * 256 * 256);
    let thinned = instances(&plain(&grass("mask: Value(0.3)"))).len();
    assert_near(thinned as f32 / (4.0 * 256.0 * 256.0), 0.3, 0.005);
}

#[test]
fn instances_are_the_same_in_any_tiling_and_region() {
    let with = |fields: &str| {
        instances(&ramp(&format!(
            r#"water: (sea_level: 9), holes: [Circle(center: (64, 64), radius: 9)],
            layers: [Road(points: [(60, 0), (70, 128)], width: 3)], {}, {fields}"#,
            grass("mask: All([Noise(wavelength: 20), Slope(below: 28, blend: 5, radius: 3)])")
        )))
    };
    let whole = with("");
    assert!(whole.len() > 10_000);
    assert!(whole == with("output: (tile: 20)"));
    let region = with("region: (from: (32, 64), size: (64, 32)), output: (tile: 32)");
    let is_inside =
        |&CoverInstance {
             position: [x, z], ..
         }: &CoverInstance| { (32.0..96.0).contains(&x) && (64.0..96.0).contains(&z) };
    assert!(region.into_iter().eq(whole.into_iter().filter(is_inside)));
}

#[test]
fn the_files_hold_the_tiles_maps_and_share_their_borders() {
    let cover = grass("mask: Noise(wavelength: 20)");
    let recipe = ramp(&format!(
        "{cover}, water: (sea_level: 32), output: (tile: 64)"
    ));
    let baked = bake(&recipe);
    let [north, south] =
        ["t_x1_z0_cover0.png", "t_x1_z1_cover0.png"].map(|it| pixels(&baked.files[it]));
    assert_eq!(north[3 * 65 * 64..], south[..3 * 65]);

    let terrain = field(&recipe);
    let outputs = TileOutputs::new(&terrain, &Evaluation::default()).unwrap();
    let tile = outputs.tile(&terrain, UVec2::ONE, Cancel::NEVER).unwrap();
    assert_eq!(tile.cover["grass"].first, [64, 64]);
    assert_eq!(tile.cover["grass"].texels.as_flattened(), south);
    assert_eq!(baked.description.cover, terrain.cover_rules());
}

#[test]
fn a_path_between_the_samples_is_bare_and_its_verge_is_narrow() {
    let road = "layers: [Road(points: [(0, 30), (256, 230)], width: 2)]";
    let positions = positions(&plain(&format!("{road}, {}", grass(""))));
    let across = DVec2::new(-200.0, 256.0).normalize();
    let aside = |at: DVec2| across.dot(at - DVec2::new(0.0, 30.0)).abs() - 1.0;
    assert!(least(&positions, aside) > 0.24);
    let length = DVec2::new(256.0, 200.0).length();
    let bare_width = (256.0 * 256.0 - positions.len() as f64 / 4.0) / length;
    assert!(bare_width < 2.0 + 2.0 * 1.05, "{bare_width}");
}

#[test]
fn a_mask_can_ask_for_roads_and_water() {
    let road = "layers: [Road(points: [(0, 128), (256, 128)], width: 9)]";
    let gravel = positions(&plain(&format!(
        "{road}, {}",
        grass("mask: Optional(Road())")
    )));
    assert!(least(&gravel, |at| (at.y - 128.0).abs()) < 0.1);

    // The waterline is at x = 40.6.
    let west = |mask: &str| {
        let recipe = ramp(&format!("water: (sea_level: 20.3), {}", grass(mask)));
        least(&positions(&recipe), |at| at.x)
    };
    assert!(west("mask: Water(within: 2)") < 1.0);
    for mask in ["", "mask: Not(Water())"] {
        assert!((40.6..41.2).contains(&west(mask)), "{mask}");
    }
}

#[test]
fn props_and_holes_are_bare() {
    let fields = r#"holes: [Rectangle(center: (40, 40), size: (16, 16))],
        layers: [Prop(name: "inn", model: House, at: (130, 130))]"#;
    let positions = positions(&plain(&format!("{fields}, {}", grass(""))));
    let from_hole = least(&positions, |at| (at - 40.0).abs().max_element());
    assert!((8.0..8.1).contains(&from_hole), "{from_hole}");
    let from_house = least(&positions, |at| (at - 130.0).length());
    assert!((2.0..8.0).contains(&from_house), "{from_house}");
}

#[test]
fn a_rules_numbers_change_no_file() {
    let fingerprints = |cover: &str| {
        let (recipe, inputs) = load(&plain(cover));
        let prepared = prepare(&recipe, &inputs).unwrap();
        Vec::from_iter(prepared.jobs().iter().map(|job| job.fingerprint.clone()))
    };
    let other = grass("scale: (2, 3), range: 30").replace("40000", "900");
    assert_eq!(fingerprints(&grass("")), fingerprints(&other));
}
