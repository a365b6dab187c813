//! `orogen preview`.

use std::io::Cursor;

use crate::project::{Project, hill};

/// The picture's size, and a function from shares of its width and height to a pixel.
fn look(project: &Project, file: &str) -> ([u32; 2], impl Fn(f32, f32) -> [u8; 3] + use<>) {
    let mut reader = png::Decoder::new(Cursor::new(std::fs::read(project.path(file)).unwrap()))
        .read_info()
        .unwrap();
    let mut pixels = vec![0; reader.output_buffer_size().unwrap()];
    let png::OutputInfo { width, height, .. } = reader.next_frame(&mut pixels).unwrap();
    ([width, height], move |x: f32, y: f32| {
        pixels.as_chunks().0
            [(y * height as f32) as usize * width as usize + (x * width as f32) as usize]
    })
}

#[test]
fn a_map_has_north_up_and_a_view_from_the_south_has_west_on_the_left() {
    let materials = r#"materials: [(name: "a", color: (0, 200, 0)), (name: "b", color: (200, 0, 0), mask: Circle(center: (0, 0), radius: 40))]"#;
    let project = Project::new(&[("a", &hill(materials))]);
    let is_red = |[red, green, _]: [u8; 3]| red > green;
    project.expect("preview a --view map --width 200", 0, "a_preview.png");
    let (size, at) = look(&project, "a_preview.png");
    assert_eq!(
        (size, [at(0.2, 0.2), at(0.8, 0.2), at(0.2, 0.8)].map(is_red)),
        ([200, 200], [true, false, false])
    );
    project.expect(
        "preview a --bearing 180 --width 320 --output view.png",
        0,
        "",
    );
    let (size, at) = look(&project, "view.png");
    assert_eq!(
        (size, [at(0.35, 0.27), at(0.65, 0.27)].map(is_red)),
        ([320, 180], [true, false])
    );
    assert!(project.names().is_empty());
}

#[test]
fn a_contact_sheet_shows_each_seed_and_a_plot_its_control_points() {
    let project = Project::new(&[
        ("a", &hill("displace: (amplitude: 9)")),
        (
            "b",
            "Profile(curve: Points(points: [(0, -9), (50, 0), (100, 9)]), floor: -9)",
        ),
    ]);
    project.expect("preview a --seeds 1..4 --width 404", 0, "");
    let (size, at) = look(&project, "a_preview.png");
    assert!(size == [404, 228] && at(0.25, 0.3) != at(0.755, 0.3));
    project.expect("preview a --seeds 9..1", 2, "such as `1..12`");
    project.expect("preview b --width 400", 0, "");
    let [red, green, _] = look(&project, "b_preview.png").1(0.5, 0.5);
    assert!(red > 200 && green < 120);
}
