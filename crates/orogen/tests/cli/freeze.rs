//! `orogen freeze`.

use std::fs;

use crate::project::{OUT, Project};

/// 129 samples a side, 8 m apart.
const VALE: &str = "\u{feff}// The vale.\r
Grid(\r
  seed: 9,\r
  size: (1024, 1024),\r
  control: Heights([[0, 40, 0], [30, 250, 60], [0, 20, 0]]),\r
  levels: 6,\r
  displace: (amplitude: 50),\r
  layers: [\r
    Flatten(name: \"camp\", area: Circle(center: (300, 700), radius: 20), blend: 60), // ],\r
  ],\r
  output: (heightmaps: [R32]),\r
)\r
";
const VILLAGE: &str = "--area Circle(center:(320,720),radius:80)";

/// The bits of each height, after a build.
fn heights(project: &Project, terrain: &str) -> Vec<[u8; 4]> {
    project.expect("build", 0, "");
    let bytes = project.bytes(&format!("{OUT}/{terrain}/{terrain}_height.r32"));
    bytes.as_chunks().0.to_vec()
}

fn metres_from_village(index: usize) -> f32 {
    let x = (index % 129) as f32 * 8.0;
    let z = (index / 129) as f32 * 8.0;
    (x - 320.0).hypot(z - 720.0)
}

fn pipeline_size(project: &Project) -> usize {
    fs::read_dir(project.path("pipeline")).unwrap().count()
}

#[test]
fn freezing_adds_one_line_and_moves_no_ground() {
    let project = Project::new(&[("vale", VALE)]);
    let before = heights(&project, "vale");
    project.expect(&format!("freeze vale {VILLAGE}"), 0, "Froze");

    let line = "    Keep(name: \"vale_frozen\", path: \"vale_frozen.keep\", \
                area: Circle(center:(320,720),radius:80), blend: 40),\r\n";
    let expected = VALE.replace("\n  ],", &format!("\n{line}  ],"));
    assert_eq!(project.text("pipeline/vale.ron"), expected);
    assert!(heights(&project, "vale") == before);
}

#[test]
fn frozen_ground_holds_under_a_new_seed_control_grid_and_landscape() {
    let project = Project::new(&[("vale", VALE)]);
    let before = heights(&project, "vale");
    project.expect(&format!("freeze vale {VILLAGE} --blend 50"), 0, "");
    let edits = [
        ("seed: 9", "seed: 10"),
        ("250", "400"),
        ("levels: 6,", "levels: 6, landscape: Mountains(),"),
    ];
    for (from, to) in edits {
        project.replace("pipeline/vale.ron", from, to);
        let after = heights(&project, "vale");
        let moved = (0..before.len()).filter(|&index| after[index] != before[index]);
        let nearest = moved.map(metres_from_village).reduce(f32::min).unwrap();
        assert!(nearest > 80.0 && nearest < 90.0, "{to}: {nearest}");
    }
}

#[test]
fn freezing_takes_no_name_of_a_file_or_an_inherited_layer() {
    let variant = "Grid(extends: [\"vale.ron\"], seed: 2)";
    let project = Project::new(&[("vale", VALE), ("winter", variant)]);
    project.write("pipeline/winter_frozen.keep", "mine");
    let before = heights(&project, "winter");
    project.expect(
        &format!("freeze winter {VILLAGE} --name camp"),
        2,
        "already",
    );
    project.expect(
        &format!("freeze winter {VILLAGE}"),
        0,
        "winter_frozen-2.keep",
    );
    project.expect(&format!("freeze winter {VILLAGE}"), 0, "`winter_frozen-2`");
    project.expect(
        &format!("freeze winter {VILLAGE} --name ../\"*"),
        0,
        "winter______.keep",
    );

    assert_eq!(project.text("pipeline/winter_frozen.keep"), "mine");
    assert_eq!(project.text("pipeline/vale.ron"), VALE);
    assert!(heights(&project, "winter") == before);
}

#[test]
fn a_freeze_that_fails_leaves_the_pipeline_as_it_was() {
    let project = Project::new(&[("vale", VALE)]);
    project.expect(
        "freeze vale --area Circle(center:(1,1),radius:-1)",
        2,
        "radius",
    );
    project.expect(
        "freeze vale --area Circle(center:(1,1),radius:9),seed:1",
        2,
        "--area",
    );
    project.expect(
        "freeze vale --area Circle(center:(5000,1),radius:9)",
        1,
        "outside",
    );
    project.expect(&format!("freeze vale {VILLAGE} --blend 1e30"), 1, "blend");

    let path = project.path("pipeline/vale.ron");
    let writable = fs::metadata(&path).unwrap().permissions();
    let mut read_only = writable.clone();
    read_only.set_readonly(true);
    fs::set_permissions(&path, read_only).unwrap();
    project.expect(&format!("freeze vale {VILLAGE}"), 1, "read-only");
    fs::set_permissions(&path, writable).unwrap();

    assert_eq!(project.text("pipeline/vale.ron"), VALE);
    assert_eq!(pipeline_size(&project), 1);
}
