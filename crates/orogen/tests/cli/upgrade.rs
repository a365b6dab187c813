//! Projects that releases 0.1.0 and 0.2.0 built. Their ground moves only when that is asked for.

use crate::project::{OUT, Project, hill};
use crate::watch::Watcher;

pub(crate) const RELEASES: [&str; 2] = ["0.1", "0.2"];
const REFUSAL: &str = "would move the ground";

/// Those with no road and no `erosion`, of every kind.
const UNMOVED: [&str; 4] = ["mapped", "rock", "slope", "tiled"];

pub(crate) fn built_by(release: &str) -> Project {
    let project = Project::new(&[]);
    project.copy(&format!("fixtures/upgrade/{release}"), ".");
    project
}

/// The distance and the place that a refusal gives.
fn movement(said: &str) -> [f32; 3] {
    let (_, figures) = said.split_once("by up to about ").expect(said);
    let words = figures.split([' ', '(', ',', ')']);
    let mut numbers = words.filter_map(|word| word.parse().ok());
    [(); 3].map(|()| numbers.next().unwrap())
}

/// Builds `a` from `built`, and leaves it as if another Orogen had made that of `recipe`.
fn misbuilt(recipe: &str, built: &str) -> Project {
    let project = Project::new(&[("a", recipe)]);
    project.expect("build", 0, "");
    let sources = project.manifest("a")["sources"].take();
    project.save("a", built);
    project.expect("build", 0, "");
    let mut manifest = project.manifest("a");
    for (field, hash) in sources["fields"].as_object().unwrap() {
        let own = manifest["sources"]["fields"][field].take();
        let [own, hash] = [&own, hash].map(|hash| format!("\"{field}\":{hash}"));
        project.forge_manifest("a", &own, &hash);
    }
    project.forge_manifest("a", "\"identity\": \"", "\"identity\": \"0");
    project.save("a", recipe);
    project
}

#[test]
fn terrains_whose_heights_stay_upgrade_without_a_word() {
    for release in RELEASES {
        let project = built_by(release);
        project.write(&format!("{OUT}/tiled/tiled_notes.txt"), "mine");
        let names = UNMOVED.join(" ");
        let checked = project.expect(&format!("build --check {names}"), 1, "4 stale");
        let built = project.expect(&format!("build {names}"), 0, "4 built");
        assert!(!(checked + &built).contains("warning"), "{built}");
        project.expect(&format!("build --check {names}"), 0, "4 up to date");
        assert_eq!(
            project.text(&format!("{OUT}/tiled/tiled_notes.txt")),
            "mine"
        );
    }
}

/// 0.2.0 let its `Strata` and `Terraces` dig trenches. The refusal shows that it counts as unedited.
#[test]
fn a_recipe_of_most_layers_asks_before_its_ground_is_mended() {
    let project = built_by("0.2");
    project.expect("build layered", 1, REFUSAL);
    project.expect("migrate layered", 0, "");
    project.expect("build layered", 0, "1 built");
}

#[test]
fn a_road_that_would_move_stops_every_kind_of_build_and_keeps_its_files() {
    for release in RELEASES {
        let project = built_by(release);
        let before = project.assets();
        project.expect("build --dry-run road", 0, REFUSAL);
        project.expect("build --check road", 1, REFUSAL);
        assert!(!project.path(".orogen-cache").exists());
        for command in ["build", "build", "build --force", "farm prepare"] {
            let said = project.expect(&format!("{command} road"), 1, "`orogen migrate road`");
            assert!(
                said.contains(&format!("built by orogen {release}.0")),
                "{said}"
            );
            let [_, x, _] = movement(&said);
            assert!((88.0..116.0).contains(&x), "{said}");
        }
        let area = "--area Circle(center:(96,32),radius:4)";
        project.expect(&format!("freeze road {area}"), 1, REFUSAL);
        assert_eq!(project.assets(), before);
        project.expect("build --shard 1/1 road", 1, REFUSAL);
    }
}

#[test]
fn a_damaged_manifest_lets_no_ground_move() {
    let damages: [fn(String) -> String; 3] = [
        |text| {
            text.replace(
                "  \"format\"",
                "<<<<<<< HEAD\n=======\n>>>>>>> theirs\n  \"format\"",
            )
        },
        |text| text[..text.len() / 2].into(),
        |text| "\0".repeat(text.len()),
    ];
    for release in RELEASES {
        for damage in damages {
            let project = built_by(release);
            for terrain in UNMOVED.into_iter().chain(["road"]) {
                let manifest = format!("{OUT}/{terrain}/{terrain}.json");
                project.write(&manifest, damage(project.text(&manifest)));
            }
            let before = project.assets();
            project.expect("build road", 1, REFUSAL);
            assert_eq!(project.assets(), before);
            project.expect(&format!("build {}", UNMOVED.join(" ")), 0, "4 built");
            project.remove(&format!("{OUT}/road/road.json"));
            project.expect("build road", 0, "1 built");
        }
    }
}

#[test]
fn a_damaged_manifest_of_this_build_holds_back_no_edit() {
    let project = Project::new(&[("a", &hill(""))]);
    let manifest = format!("{OUT}/a/a.json");
    project.expect("build", 0, "");
    project.write(&manifest, "unreadable");
    project.save("a", &hill("layers: [Raise(height: 1)]"));
    project.expect("build", 0, "1 built");

    project.replace(&manifest, "\"kind\"", "kind");
    project.remove(".orogen-cache");
    project.save("a", &hill("layers: [Raise(height: 2)]"));
    project.expect("build", 0, "1 built");
}

#[test]
fn the_watcher_refuses_too_until_the_ground_is_accepted() {
    let project = built_by("0.2");
    let before = project.assets();
    let watcher = Watcher::start(&project, "road");
    assert_eq!(watcher.sees("failed"), "road");
    project.replace("pipeline/road.ron", "Two roads", "These roads");
    assert_eq!(watcher.sees("failed"), "road");
    assert_eq!(project.assets(), before);

    project.expect("migrate road", 0, "Accepted road");
    project.replace("pipeline/road.ron", "These roads", "Both roads");
    assert_eq!(watcher.sees("built"), "road");
}

#[test]
fn a_merge_refuses_ground_that_its_shards_could_not_compare() {
    let project = built_by("0.2");
    let before = project.assets();
    project.remove(OUT);
    project.expect("build --shard 1/1 road", 0, "");
    project.copy("fixtures/upgrade/0.2/assets", "assets");
    project.expect("merge road", 1, REFUSAL);
    project.remove(&format!("{OUT}/.orogen-shards"));
    assert_eq!(project.assets(), before);
}

#[test]
fn only_an_edit_of_the_ground_asks_for_it_to_move() {
    let others = "materials: [(name: \"a\", color: (1, 2, 3))], // New.\noutput: (tile: 8, ";
    for release in RELEASES {
        let project = built_by(release);
        project.replace("pipeline/road.ron", "output: (", others);
        project.expect("build road", 1, REFUSAL);
        project.replace("pipeline/road.ron", "9, 12", "9, 13");
        project.expect("build road", 0, "1 built");
    }
    let project = built_by("0.2");
    project.replace("pipeline/tiled.ron", "radius: 5", "radius: 9");
    project.replace("pipeline/mapped.csv", "9", "19");
    project.expect("build tiled mapped", 0, "2 built");
}

#[test]
fn a_freeze_that_was_never_built_is_no_such_edit() {
    let project = built_by("0.2");
    let frozen = Project::new(&[("road", &project.text("pipeline/road.ron"))]);
    frozen.expect("freeze road --area Circle(center:(9,9),radius:4)", 0, "");
    for file in ["pipeline/road.ron", "pipeline/road_frozen.keep"] {
        project.write(file, frozen.bytes(file));
    }
    project.expect("build road", 1, REFUSAL);
}

/// If this fails, raise `FORMAT` in `sources.rs` and delete `FIRST_OF_FORMAT`.
#[test]
fn the_ground_of_a_recipe_hashes_as_it_did_in_0_2() {
    let old = built_by("0.2");
    let new = built_by("0.2");
    new.remove(OUT);
    for terrain in UNMOVED.into_iter().chain(["layered", "road"]) {
        new.expect(&format!("build {terrain}"), 0, "");
        let [old, new] = [&old, &new].map(|project| project.manifest(terrain)["sources"].take());
        assert_eq!(old["inputs"], new["inputs"]);
        for (field, hash) in new["fields"].as_object().unwrap() {
            let is_ground = !["output", "materials", "scatter", "checks"].contains(&&**field);
            assert!(
                !is_ground || old["fields"][field] == *hash,
                "{terrain}: {field}"
            );
        }
    }
}

#[test]
fn every_kind_of_file_says_how_far_and_where() {
    let mound = "layers: [Raise(height: 3, mask: Circle(center: (52, 12), radius: 2, blend: 6))]";
    let meshes = [
        "[Step(1)]",
        "[MaxError(0.01)], tile: 8, quantize: true, compress: true",
    ];
    let maps = ["R32", "R16", "Png16", "Exr", "Unity", "Unreal", "Terrain3D"];
    let maps = maps.map(|format| format!("[], heightmaps: [{format}]"));
    for lods in meshes.into_iter().chain(maps.iter().map(String::as_str)) {
        let output = format!("output: (lods: {lods})");
        let project = misbuilt(&hill(&output), &hill(&format!("{mound}, {output}")));
        let said = project.expect("build", 1, "another build of orogen");
        let [metres, x, z] = movement(&said);
        assert!((metres - 3.0).abs() < 0.2, "{lods}: {said}");
        assert!((x - 52.0).hypot(z - 12.0) < 4.0, "{lods}: {said}");

        let project = misbuilt(&hill(&output), &hill(&output));
        project.expect("build", 0, "1 built");
    }
}

#[test]
fn maps_that_terrain3d_resamples_show_movement_and_none_where_there_is_none() {
    let grid = |peak: u32| {
        format!(
            "Grid(size: (1000, 700), control: Heights([[0, 1, 0], [2, {peak}, 1], [0, 3, 0]]),
                levels: 6, displace: (amplitude: 9),
                output: (lods: [], tile: 64, tile_heightmaps: [Terrain3D]))"
        )
    };
    misbuilt(&grid(90), &grid(90)).expect("build", 0, "1 built");
    let said = misbuilt(&grid(90), &grid(95)).expect("build", 1, REFUSAL);
    assert!((movement(&said)[0] - 5.0).abs() < 0.2, "{said}");
}

#[test]
fn movement_between_the_vertices_is_told_by_the_hash_and_other_triangles_are_none() {
    let coarse = "output: (lods: [Step(16)])";
    let dent = "layers: [Raise(height: 0.01, mask: Circle(center: (48, 16), radius: 2))]";
    let project = misbuilt(&hill(coarse), &hill(&format!("{dent}, {coarse}")));
    project.expect("build", 1, "by less than its files can show");
    misbuilt(&hill(""), &hill(coarse)).expect("build", 0, "1 built");
}

#[test]
fn bounds_tell_of_movement_when_the_files_are_gone() {
    let project = misbuilt(&hill(""), &hill("layers: [Raise(height: 7)]"));
    project.remove(&format!("{OUT}/a/a.glb"));
    assert_eq!(movement(&project.expect("build", 1, REFUSAL))[0], 7.0);
}

#[test]
fn meshes_and_profiles_are_guarded_too() {
    let profile = |y| format!("Profile(curve: Points(points: [(0, 9), (8, {y}), (16, 9)]))");
    let said = misbuilt(&profile(1), &profile(3)).expect("build", 1, REFUSAL);
    assert_eq!(movement(&said), [2.0, 8.0, 3.0]);

    let mesh = |x| {
        let vertices = format!("[(0, 0, 0), (0, 1, 9), ({x}, 0, 0)]");
        format!("Mesh(base: Inline(vertices: {vertices}, triangles: [(0, 1, 2)]), stop: Levels(0))")
    };
    let said = misbuilt(&mesh(9), &mesh(11)).expect("build", 1, REFUSAL);
    assert_eq!(movement(&said), [2.0, 11.0, 0.0]);
}
