//! Builds under the limits that a shell can set.

use std::process::Command;

use crate::project::{Project, hill};

/// Runs a build that must fail after `setup`, and returns its errors.
fn refusal(project: &Project, setup: &str) -> String {
    let mut shell = Command::new("sh");
    shell
        .args([
            "-c",
            &format!("{setup}; exec \"$0\" build"),
            env!("CARGO_BIN_EXE_orogen"),
        ])
        .current_dir(project.path(""));
    let output = shell.output().unwrap();
    assert_eq!(output.status.code(), Some(1), "{output:?}");
    String::from_utf8(output.stderr).unwrap()
}

#[test]
fn a_disk_that_takes_no_more_keeps_the_old_assets() {
    let project = Project::new(&[("a", &hill("output: (tile: 4)"))]);
    project.expect("build", 0, "");
    let before = project.assets();
    project.save(
        "a",
        &hill("displace: (amplitude: 1), output: (tile: 4, heightmaps: [Unreal])"),
    );
    assert!(refusal(&project, "trap '' XFSZ; ulimit -f 40").contains("cannot write to"));
    assert_eq!(project.assets(), before);
}

/// macOS has no cap on a process's memory.
#[cfg(target_os = "linux")]
#[test]
fn each_limit_refuses_within_two_gigabytes() {
    let grid =
        |fields: &str| format!("Grid(size: (9, 9), control: Heights([[0, 0], [0, 9]]), {fields})");
    let control = |source: &str| format!("Grid(size: (9, 9), {source})");
    let mesh = |stop| {
        format!(
            "Mesh(base: Inline(vertices: [(0, 0, 0), (0, 0, 99), (99, 0, 0)], triangles: [(0, 1, 2)]), stop: {stop})"
        )
    };
    let line = "Points(points: [(0, 0), (9, 9)])";
    let cases = [
        (grid("levels: 30"), "131073 samples"),
        (grid("levels: 15"), "into tiles"),
        (grid("levels: 17, output: (tile: 8)"), "262144"),
        (
            grid("levels: 15, erosion: (level: 15), output: (tile: 256)"),
            "4097×4097",
        ),
        (grid("layers: [Smooth(radius: 99)]"), "256 samples"),
        (
            grid(&format!("layers: [{}]", "Raise(height: 1),".repeat(5000))),
            "4096 or fewer",
        ),
        (
            grid(&format!("output: (lods: [{}])", "Step(1),".repeat(99))),
            "16 or fewer",
        ),
        (
            grid(r#"scatter: [(name: "a", density: 1e6)]"#).replace("(9, 9)", "(9999, 9999)"),
            "too much to scatter",
        ),
        (
            grid(&format!(
                "layers: [Raise(height: 1, mask: {}Value(1){})]",
                "Not(".repeat(99_999),
                ")".repeat(99_999)
            )),
            "nested",
        ),
        (
            control("control: Random(points: (99999, 99999), range: (0, 1))"),
            "16385",
        ),
        (
            control("control: Random(points: (16385, 16385), range: (0, 1)), levels: 9"),
            "131073",
        ),
        (
            control("control: Growth(height: 1), points: (9999, 9999)"),
            "513",
        ),
        (
            control("control: Hills(count: 999999999, radius: (1, 2), height: (1, 2))"),
            "10000",
        ),
        (control(r#"control: File(path: "huge.r32")"#), "2048 MiB"),
        (control(r#"control: File(path: "huge.asc")"#), "16385×16385"),
        (mesh("Levels(16)"), "33554432"),
        (mesh("EdgeLength(0.001)"), "33554432"),
        (
            format!("Profile(curve: {line}, segments: 4000000000)"),
            "4194304",
        ),
        (" ".repeat(17 << 20), "16 MiB"),
    ];
    let project = Project::new(&[]);
    project.write("pipeline/huge.asc", "ncols 99999\nnrows 99999\n1");
    std::fs::File::create(project.path("pipeline/huge.r32"))
        .unwrap()
        .set_len(1 << 34)
        .unwrap();
    for (recipe, words) in cases {
        project.save("a", &recipe);
        let said = refusal(&project, "ulimit -v 2000000");
        assert!(said.contains(words), "{words}: {said:.600}");
    }
}
