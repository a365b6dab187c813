//! A landscape like a height file, from the designer's side.

use crate::project::Project;

/// Waves on 65 × 65 samples, 20 m apart.
fn site(height: f32) -> String {
    let mut text = "ncols 65\nnrows 65\ncellsize 20\n".to_owned();
    for row in 0..65_u8 {
        for column in 0..65_u8 {
            let wave = (0.2 * f32::from(column)).sin() + (0.3 * f32::from(row)).cos();
            text += &format!("{:.2} ", height * wave);
        }
        text += "\n";
    }
    text
}

fn recipe(landscape: &str) -> String {
    let design = "size: (900, 900), control: Heights([[0, 90], [200, 40]]), levels: 5";
    format!("Grid({design}, landscape: {landscape}, output: (lods: [], heightmaps: [R32]))")
}

#[test]
fn inspect_prints_a_style_that_gives_the_same_heights_until_the_file_changes() {
    let project = Project::new(&[("a", &recipe(r#"Like(path: "site.asc")"#))]);
    project.write("pipeline/site.asc", site(30.0));
    let found = project.events("inspect a", "inspected");
    assert_eq!(found.len(), 1);
    let style = found[0]["styles"][0].as_str().unwrap();
    project.expect("inspect a", 0, style);
    project.expect("inspect pipeline/site.asc", 0, style);

    project.save("b", &recipe(style));
    let heights = |name: &str| project.bytes(&format!("assets/terrain/{name}/{name}_height.r32"));
    project.expect("build", 0, "2 built");
    assert!(heights("a") == heights("b"));

    project.write("pipeline/site.asc", site(10.0));
    project.expect("build", 0, "1 built");
    assert!(heights("a") != heights("b"));
}
