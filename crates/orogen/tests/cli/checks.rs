//! A recipe's checks guard its gameplay.

use crate::project::Project;

/// Two level halves with a wall between them. Its one pass, at z = 8, is 1 m high and 45° at most.
fn walled(checks: &str) -> String {
    let rows: Vec<[u8; 9]> = (0..11)
        .map(|z| {
            [
                0,
                0,
                0,
                0,
                if (8..=9).contains(&z) { 1 } else { 9 },
                0,
                0,
                0,
                0,
            ]
        })
        .collect();
    format!(
        "Grid(size: (8, 10), control: Heights({rows:?}), levels: 0, output: (tile: 4),\nchecks: [{checks}])"
    )
}

#[test]
fn a_failed_check_names_the_place_and_the_value_and_fails_every_build() {
    let cases = [
        (
            "Gentle(area: Circle(center: (1, 5), radius: 2), max_slope: 0)",
            "Gentle(area: Circle(center: (3.5, 8.5), radius: 0.1), max_slope: 30)",
            "(3.0, 8.0) slopes 45.0°",
        ),
        (
            "Reachable(from: (0, 0), to: (8, 0), max_slope: 45)",
            "Reachable(from: (0, 0), to: (8, 0), max_slope: 44)",
            "crosses 45.0° at (3.0, 8.0)",
        ),
        (
            "Heights(range: (0, 9))",
            "Heights(range: (0, 8))",
            "(4.0, 0.0) is 9.00 m high",
        ),
        (
            "TileTriangles(32)",
            "TileTriangles(31)",
            "32 triangles, and the budget is 31; 4 tiles",
        ),
        (
            "TileBytes(9000)",
            "TileBytes(900)",
            "bytes, and the budget is 900",
        ),
    ];
    for (met, unmet, words) in cases {
        let project = Project::new(&[("t", &walled(unmet))]);
        for (command, summary) in [
            ("build", "1 built, 1 failed check"),
            ("build", "1 up to date, 1 failed check"),
            ("build --check", "1 failed check"),
        ] {
            let said = project.expect(command, 1, words);
            assert!(
                said.contains(summary) && said.contains("t.ron:2:10"),
                "{said}"
            );
        }
        project.save("t", &walled(met));
        assert_eq!(project.events("build", "built")[0]["computed"], 0);
    }
}
