//! What only a build can find is said by every later one.

use crate::project::Project;

const CLIPPED: &str = "Grid(size: (200, 200), control: Heights([[0, 300], [0, 300]]), levels: 5, \
    output: (heightmaps: [R16], height_range: (0, 100)))";

#[test]
fn a_warning_shows_once_on_every_build_and_follows_its_value() {
    let project = Project::new(&[("a", CLIPPED)]);
    let first = project.events("build", "diagnostic");
    assert_eq!(first.len(), 1);
    assert!(first[0]["message"].as_str().unwrap().contains("clipped"));
    for command in ["build", "build --check", "build --force", "merge"] {
        project.remove(".orogen-cache");
        project.write(".orogen-cache/.gitignore", "*");
        assert_eq!(project.events(command, "diagnostic"), first, "{command}");
    }

    project.save("a", &CLIPPED.replace("output", "\n\noutput"));
    project.expect("build", 0, "1 up to date");
    assert_eq!(
        project.events("build", "diagnostic")[0]["location"]["line"],
        3
    );

    project.save("a", &CLIPPED.replace("(0, 100)", "(0, 300)"));
    for command in ["build --dry-run", "build", "build"] {
        assert!(
            project.events(command, "diagnostic").is_empty(),
            "{command}"
        );
    }
}
