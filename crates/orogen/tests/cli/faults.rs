//! What goes wrong around a build loses nothing.

use std::fs::{self, File};
use std::io::{BufRead, BufReader};
use std::path::Path;
use std::process::Stdio;
use std::thread::sleep;
use std::time::{Duration, Instant, SystemTime};

use crate::project::{OUT, Project, dressed_hill, hill, png};
use crate::watch::Watcher;

const PAINTED: &str =
    r#"Grid(size: (9, 9), control: File(path: "a.png", range: (0, 9)), levels: 8)"#;

#[test]
fn a_build_that_is_killed_at_any_moment_leaves_whole_files_and_is_swept_up() {
    let recipes = [
        hill("displace: (amplitude: 1), output: (tile: 6, heightmaps: [R32])"),
        hill("landscape: Hills(), output: (tile: 8, lods: [Step(1), Step(2)])"),
    ];
    kill_builds_between(&recipes, 200);
}

#[test]
fn a_level_s_build_that_is_killed_at_any_moment_is_swept_up_too() {
    let lakeside = r#"landscape: Hills(landform: 200),
        water: (lakes: [(area: Circle(center: (14, 50), radius: 7), depth: 2)]),
        scatter: [(name: "pine", density: 900)],
        output: (tile: 16)"#;
    let pass = "layers: [Road(points: [(4, 9), (60, 9)], width: 3, max_slope: 30, route: true,
            mesh: true)],
        holes: [Circle(center: (32, 40), radius: 4)],
        output: (tile: 16, collider: MaxError(1), heightmaps: [R32])";
    kill_builds_between(&[hill(lakeside), hill(pass)], 40);
}

#[test]
fn a_dressed_level_s_build_that_is_killed_at_any_moment_is_swept_up_too() {
    kill_builds_between(&[dressed_hill(1), dressed_hill(2)], 20);
}

/// Edits one recipe into the other, and kills each build at another of so many moments.
fn kill_builds_between(recipes: &[String; 2], moments: u32) {
    let project = Project::new(&[]);
    let mut longest = Duration::ZERO;
    let mut clean = Vec::new();
    for recipe in recipes {
        project.save("t", recipe);
        let start = Instant::now();
        project.expect("build", 0, "");
        longest = longest.max(start.elapsed());
        clean.push(project.assets());
    }

    let mut current = 1;
    for round in 0..moments {
        let edited = 1 - current;
        project.save("t", &recipes[edited]);
        // This visits each moment of the build once, out of order.
        let moment = round * 77 % moments;
        kill_a_build(&project, longest * moment / moments);
        for (name, hash) in project.assets() {
            let is_hidden = name.starts_with('.');
            let is_whole = clean.iter().any(|files| files.get(&name) == Some(&hash));
            assert!(is_hidden || is_whole, "{name} is neither old nor new");
        }

        // Two times in three, the edit stays; otherwise it is reverted.
        if round % 3 != 0 {
            current = edited;
        }
        project.save("t", &recipes[current]);
        project.expect("build", 0, "");
        assert_eq!(project.assets(), clean[current], "after kill {round}");
    }
}

fn kill_a_build(project: &Project, after: Duration) {
    let mut build = project
        .command("build")
        .stdout(Stdio::null())
        .spawn()
        .unwrap();
    sleep(after);
    build.kill().unwrap();
    build.wait().unwrap();
}

#[test]
fn what_a_killed_save_left_is_removed_by_the_next_command_that_writes() {
    let project = Project::new(&[("a", &hill(""))]);
    let commands = [
        ("build", "pipeline/parts"),
        ("build", "pipeline"),
        ("freeze a --area Circle(center:(9,9),radius:4)", "pipeline"),
        ("migrate", "pipeline"),
        ("init", "pipeline"),
        ("preview a --width 64", "."),
    ];
    for (command, folder) in commands {
        let leftover = format!("{folder}/.orogen-save-0123456789ab.tmp");
        project.write(&leftover, "Grid(");
        project.expect("build --dry-run", 0, "");
        assert!(project.path(&leftover).exists());
        project.expect(command, 0, "");
        assert!(!project.path(&leftover).exists(), "{command}");
    }
}

#[test]
fn a_folder_that_cannot_be_written_is_named_and_a_cache_that_cannot_is_done_without() {
    let project = Project::new(&[("a", &hill("landscape: Hills()"))]);
    project.write("file", "mine");
    project.expect("build --out file/out", 1, "cannot write to `file");
    project.expect("build --cache file/cache", 0, "1 built");
    assert_eq!(project.assets(), project.clean_assets());
    assert_eq!(project.text("file"), "mine");
}

#[test]
fn an_input_that_changes_during_a_build_is_caught_by_the_next() {
    let project = Project::new(&[("a", PAINTED)]);
    project.write("pipeline/a.png", png(1000));
    let expected = project.clean_assets();
    let mut build = project
        .command("build --message-format json")
        .stdout(Stdio::piped())
        .spawn()
        .unwrap();
    let output = BufReader::new(build.stdout.take().unwrap());
    let mut lines = output.lines().map_while(Result::ok);
    lines.find(|line| line.contains("progress")).unwrap();
    project.write("pipeline/a.png", png(2000));
    assert!(build.wait().unwrap().success());
    assert_eq!(project.assets(), expected);
    project.expect("build --explain", 0, "its input `a.png` changed");
    assert_eq!(project.assets(), project.clean_assets());
}

#[test]
fn neither_a_clock_that_jumps_nor_a_damaged_cache_misleads_a_build() {
    let project = Project::new(&[("a", PAINTED)]);
    let past = SystemTime::UNIX_EPOCH + Duration::from_secs(1 << 29);
    let future = SystemTime::now() + Duration::from_secs(1 << 28);
    for value in [1000, 2000] {
        project.write("pipeline/a.png", png(value));
        set_modified(&project.path("pipeline/a.png"), past);
        project.expect("build", 0, "1 built");
        set_modified(&project.path("assets/terrain/a/a.glb"), future);
    }
    set_modified(&project.path("pipeline/a.ron"), future);
    for entry in fs::read_dir(project.path(".orogen-cache")).unwrap() {
        fs::write(entry.unwrap().path(), "{\"a\": [").unwrap();
    }
    project.expect("build", 0, "1 up to date");
    assert_eq!(project.assets(), project.clean_assets());
}

#[test]
fn files_that_a_power_failure_zeroed_are_found_and_are_nobodys_work() {
    let project = Project::new(&[("a", &hill("output: (heightmaps: [R32])"))]);
    project.expect("build", 0, "");
    let built = project.assets();
    for lost in [&["a.glb"][..], &["a.json", "a_height.r32"]] {
        for name in lost {
            let path = project.path(&format!("{OUT}/a/{name}"));
            let metadata = path.metadata().unwrap();
            fs::write(&path, vec![0; metadata.len() as usize]).unwrap();
            set_modified(&path, metadata.modified().unwrap());
        }
        project.expect("build --check", 1, &format!("`{}` is damaged", lost[0]));
        project.expect("build", 0, "1 built");
        assert_eq!(project.assets(), built);
    }
}

fn set_modified(path: &Path, time: SystemTime) {
    let file = File::options().write(true).open(path).unwrap();
    file.set_modified(time).unwrap();
}

#[test]
fn a_thousand_saves_under_watch_and_builds_beside_it_end_in_the_right_assets() {
    let recipe = |seed: u32| {
        let tile = 8 + seed % 5;
        let fields = format!("seed: {seed}, displace: (amplitude: 1), output: (tile: {tile})");
        hill(&fields)
    };
    let project = Project::new(&[("a", &recipe(0))]);
    let watcher = Watcher::start(&project, "");
    for seed in 1..1000 {
        project.save("a", &recipe(seed));
        if seed % 50 == 0 {
            project.expect("build", 0, "");
            sleep(Duration::from_millis(u64::from(seed / 10)));
        }
    }
    project.save("a", &hill("output: (tile: 32, lods: [Step(32)])"));
    while watcher.next("built")["triangles"] != 2 {}
    watcher.next("watching");
    assert_eq!(project.assets(), project.clean_assets());
}

#[test]
fn a_forged_manifest_deletes_nothing_outside_its_terrain() {
    for entry in ["../../../keep", "a/../../../../keep", "keep"] {
        let project = Project::new(&[("a", &hill(""))]);
        project.expect("build", 0, "");
        let kept = ["keep".to_owned(), format!("{OUT}/a/keep")];
        for name in &kept {
            project.write(name, "mine");
        }
        project.forge_manifest("a", "\"name\":\"a.glb\"", &format!("\"name\":{entry:?}"));
        project.expect("clean", 0, "");
        project.expect("build --explain", 0, "`a.json` is damaged");
        assert!(kept.iter().all(|name| project.text(name) == "mine"));
    }
}

#[cfg(unix)]
#[test]
fn symbolic_links_do_not_lead_out_of_the_asset_folder() {
    let project = Project::new(&[("a", &hill("")), ("b", &hill(""))]);
    project.write("outside/b.glb", "mine");
    project.write(&format!("{OUT}/b/notes"), "");
    let links = [
        ("a", "outside"),
        ("b/b.glb", "outside/b.glb"),
        (".orogen-shards", "outside"),
    ];
    for (link, target) in links {
        let link = project.path(OUT).join(link);
        std::os::unix::fs::symlink(project.path(target), link).unwrap();
    }
    project.expect("build --shard 1/1", 1, "symbolic link");
    let said = project.expect("build", 1, "symbolic link");
    assert!(said.contains("1 built, 1 failed"), "{said}");
    project.expect("clean", 0, "1 removed");
    assert_eq!(fs::read_dir(project.path("outside")).unwrap().count(), 1);
    assert_eq!(project.text("outside/b.glb"), "mine");
}

/// Only a file system that tells letter case apart can hold both.
#[cfg(target_os = "linux")]
#[test]
fn names_that_differ_only_in_case_are_refused() {
    let project = Project::new(&[("north/Hill", &hill("")), ("North/hill", &hill(""))]);
    let said = project.expect("build", 1, "differ only in letter case");
    assert!(said.contains("2 failed"), "{said}");
}
