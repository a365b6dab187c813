//! The bytes of every kind of output are those that `outputs.txt` records. That file is part of the
//! identity, so the bytes cannot change while the identity stays. These hashes only guard against
//! drift: the other tests say whether the bytes are right.

use std::collections::{BTreeMap, BTreeSet};
use std::{env, fs};

use crate::support::{Baked, bake, fixtures};

const PINS: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/outputs.txt");
const REPIN: &str = "OROGEN_REPIN=1 cargo test -p orogen-bake --test bake pins";

/// What no fixture asks for.
const OTHER_OUTPUTS: &str = r#"Grid(
    size: (64, 48),
    control: Heights([[0, 7, 1], [4, 30, 2], [1, 9, 0]]),
    levels: 4,
    displace: (amplitude: 2),
    holes: [Circle(center: (20, 20), radius: 6)],
    cover: [(name: "grass", model: Tuft, density: 9000, mask: Material("grass"))],
    materials: [(name: "grass", color: (90, 120, 60)), (name: "rock", surface: Rock, mask: Slope(above: 30))],
    output: (
        format: Gltf, tile: 16, lods: [Step(1), MaxError(0.5)], collider: MaxError(1), color: Baked, normal_map: true,
        heightmaps: [R32, R16, Png16, Exr, Unity, Unreal, Terrain3D], tile_heightmaps: [Unreal],
        weight_maps: [Unity, Unreal, Terrain3D], scene: true,
    ),
)"#;

#[test]
fn every_kind_of_output_has_the_bytes_that_the_identity_stands_for() {
    let mut recipes = fixtures();
    recipes.insert("other_outputs".into(), OTHER_OUTPUTS.into());
    let mut found = Vec::new();
    let mut data_kinds = BTreeSet::new();
    for (name, text) in recipes {
        let baked = bake(&text);
        for (kind, hasher) in hashes_by_kind(&baked) {
            found.push(format!(
                "{} {name}/{kind}",
                &hasher.finalize().to_hex()[..16]
            ));
        }
        data_kinds.extend(baked.description.data.into_iter().map(|data| data.kind));
    }
    let every_kind = "color cover deposit flow holes horizon navmesh polyline roads roads_collider rock scatter \
        scene shade splat water wear weights";
    assert_eq!(Vec::from_iter(data_kinds).join(" "), every_kind);

    if env::var_os("OROGEN_REPIN").is_some() {
        fs::write(PINS, found.join("\n") + "\n").unwrap();
    }
    let pinned = fs::read_to_string(PINS).unwrap();
    let pinned: BTreeSet<&str> = pinned.lines().collect();
    let found: BTreeSet<&str> = found.iter().map(String::as_str).collect();
    let changed: Vec<_> = found.symmetric_difference(&pinned).collect();
    assert!(
        changed.is_empty(),
        "if this is meant, run `{REPIN}`: {changed:#?}"
    );
}

/// Files whose names differ only in their numbers share a hash.
fn hashes_by_kind(baked: &Baked) -> BTreeMap<String, blake3::Hasher> {
    let mut hashes = BTreeMap::<String, blake3::Hasher>::new();
    for (name, bytes) in &baked.files {
        let (stem, extension) = name.rsplit_once('.').unwrap();
        let stem = stem.replace(char::is_numeric, "").replace("_x_z", "");
        let hasher = hashes.entry(format!("{stem}.{extension}")).or_default();
        hasher.update(name.as_bytes()).update(bytes);
    }
    let description = serde_json::to_vec(&baked.description).unwrap();
    let hasher = hashes.entry("manifest".into()).or_default();
    hasher.update(&description);
    hashes
}
