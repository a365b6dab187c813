//! Recipes that read the outputs of others.

use crate::project::{Project, hill};
use crate::watch::Watcher;

fn producer(height: u32) -> String {
    let control = format!("Heights([[0, {height}], [0, {height}]])");
    format!("Grid(size: (9, 9), control: {control}, levels: 2, output: (heightmaps: [R32]))")
}

fn reader_of(terrain: &str) -> String {
    reader_at(&format!("../assets/terrain/{terrain}/{terrain}_height.r32"))
}

fn reader_at(path: &str) -> String {
    let control = format!("File(path: {path:?})");
    format!("Grid(size: (9, 9), control: {control}, levels: 0, output: (heightmaps: [R32]))")
}

/// `a` reads `b`, which reads `c`: the reverse of their names' order.
fn chain() -> Project {
    Project::new(&[
        ("a", &reader_of("b")),
        ("b", &reader_of("c")),
        ("c", &producer(10)),
    ])
}

fn highest(project: &Project, terrain: &str) -> f32 {
    let bytes = project.bytes(&format!("assets/terrain/{terrain}/{terrain}_height.r32"));
    let (samples, _) = bytes.as_chunks();
    let heights = samples.iter().copied().map(f32::from_le_bytes);
    heights.fold(f32::MIN, f32::max)
}

#[test]
fn one_build_brings_a_chain_up_to_date_and_a_check_calls_all_of_it_stale() {
    let project = chain();
    for height in [10, 20] {
        project.save("c", &producer(height));
        project.expect("build --check", 1, "3 stale, in");
        project.expect("build a --dry-run", 0, "Stale a: its input");
        project.expect("build", 0, "3 built");
        assert_eq!(highest(&project, "a"), height as f32);
        project.expect("build --check", 0, "3 up to date");
    }
}

#[test]
fn a_named_build_takes_in_what_it_reads_and_nothing_else() {
    let project = chain();
    project.expect("build b", 0, "2 built, in");
    assert_eq!(highest(&project, "b"), 10.0);
}

#[test]
fn masks_stamps_and_meshes_wait_however_their_paths_are_spelled() {
    let mask = r#"Image(path: "..\\assets\\terrain\\z\\z_height.png")"#;
    let stamp = r#"path: "../assets/./terrain/z/../z/z_height.png", center: (9, 9), size: (9, 9)"#;
    let mesh = r#"Mesh(base: File(path: "../../assets/terrain/z/z.glb"), stop: Levels(0))"#;
    let project = Project::new(&[
        (
            "a",
            &hill(&format!("layers: [Raise(height: 1, mask: {mask})]")),
        ),
        ("b", &hill(&format!("layers: [Stamp({stamp}, height: 1)]"))),
        ("c/d", mesh),
        ("z", &hill("output: (heightmaps: [Png16])")),
    ]);
    project.expect("build --jobs 1", 0, "4 built");
}

#[cfg(unix)]
#[test]
fn a_link_to_an_output_that_is_yet_to_be_made_is_followed() {
    let project = Project::new(&[("a", &reader_at("link.r32")), ("b", &producer(10))]);
    let target = "../assets/terrain/b/b_height.r32";
    std::os::unix::fs::symlink(target, project.path("pipeline/link.r32")).unwrap();
    project.expect("build a", 0, "2 built");
}

#[test]
fn cycles_are_refused_and_the_other_terrains_build() {
    let project = chain();
    project.save("c", &reader_of("b"));
    project.save("own", &reader_of("own"));
    project.save("other", &hill(""));
    let said = project.expect("build", 1, "1 built, 4 failed");
    assert!(said.contains("`b` reads `c`, which reads `b`"), "{said}");
    assert!(said.contains("`own` reads its own output"), "{said}");
    assert!(said.contains("an output of `b`, which failed"), "{said}");
    project.expect("build --shard 1/1", 1, "dependency cycle");
}

#[test]
fn a_users_file_in_a_terrains_own_folder_makes_no_cycle() {
    let project = Project::new(&[("a", &reader_at("../assets/terrain/a/a_mine.csv"))]);
    project.write("assets/terrain/a/a_mine.csv", "1,2\n3,4\n");
    project.expect("build", 0, "1 built");
    project.expect("build", 0, "1 up to date");
}

#[test]
fn the_readers_of_a_failed_terrain_fail_and_keep_their_outputs() {
    let project = chain();
    project.expect("build", 0, "");
    let assets = project.assets();
    project.save("c", "Grid(");
    project.expect("build", 1, "3 failed");
    assert_eq!(project.assets(), assets);
}

#[test]
fn the_merge_builds_the_readers_of_stale_terrains_and_shards_build_the_others() {
    let project = chain();
    for height in [10, 20] {
        project.save("c", &producer(height));
        project.expect("farm prepare", 0, "the merge builds `a` alone");
        project.expect("build --shard 1/2", 0, "");
        project.expect("build --shard 2/2", 0, "");
        project.expect("merge", 0, "3 built");
        assert_eq!(highest(&project, "a"), height as f32);
    }
    project.replace("pipeline/a.ron", "levels: 0", "levels: 1");
    project.expect("build --shard 1/1", 0, "Sharded a");
    project.expect("merge", 0, "1 built");
}

#[test]
fn the_watcher_carries_an_edit_down_a_chain() {
    let project = chain();
    let watcher = Watcher::start(&project, "");
    while watcher.next("built")["terrain"] != "a" {}
    project.save("c", &producer(20));
    while highest(&project, "a") != 20.0 {
        watcher.next("watching");
    }
}
