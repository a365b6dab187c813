//! What the commands say about a GeoTIFF.

use crate::project::Project;

fn project(fields: &str) -> Project {
    let recipe = format!("Grid(size: (320, 160), control: File({fields}), levels: 0)");
    let project = Project::new(&[("a", &recipe)]);
    project.copy("fixtures/faults", "maps");
    project
}

#[test]
fn a_build_says_once_what_it_converted() {
    let project = project(r#"path: "../maps/feet.tif""#);
    let said = project.expect("build", 0, "1 built");
    assert_eq!(said.matches("from US survey feet").count(), 1, "{said}");
}

#[test]
fn inspect_measures_the_ground_and_says_where_north_is_not_up() {
    let project = project(r#"path: "../maps/turned.tif""#);
    project.expect("inspect maps/feet.tif", 0, "320 × 160 m");
    project.expect("inspect maps/turned.tif", 0, "320 × 160 m");
    project.expect("inspect maps/turned.tif", 0, "north is not up");
}

#[test]
fn inspect_suggests_the_band_that_is_named_for_heights() {
    let project = project(r#"path: "../maps/tiff/by_band.tif", band: 0"#);
    project.expect("build", 1, "bands are counted from 1");
    project.expect("inspect maps/tiff/by_band.tif", 0, "band: 2)");
}
