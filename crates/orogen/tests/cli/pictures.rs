//! `orogen preview`.

use std::io::Cursor;

use crate::project::{Project, hill};

const RED_IN_THE_NORTH_WEST: &str = r#"materials: [
    (name: "a", color: (0, 200, 0)),
    (name: "b", color: (200, 0, 0), mask: Circle(center: (0, 0), radius: 40)),
]"#;

#[test]
fn a_map_has_north_up() {
    let project = Project::new(&[("a", &hill(RED_IN_THE_NORTH_WEST))]);
    project.expect("preview a --view map --width 200", 0, "a_preview.png");
    let map = Picture::open(&project, "a_preview.png");
    assert_eq!(map.size, [200, 200]);
    assert!(map.is_red(0.2, 0.2));
    assert!(!map.is_red(0.8, 0.2));
    assert!(!map.is_red(0.2, 0.8));
    assert!(project.names().is_empty());
}

#[test]
fn a_map_around_a_place_shows_its_square() {
    let project = Project::new(&[("a", &plain(RED_IN_THE_NORTH_WEST))]);
    project.expect("preview a --view map --around 40,16,16 --width 200", 0, "");
    let map = Picture::open(&project, "a_preview.png");
    assert_eq!(map.size, [200, 200]);
    // The map runs from X = 24 to 56. At Z = 16 the circle ends at 36.7, or 0.4 of the way.
    assert!(map.is_red(0.33, 0.5));
    assert!(!map.is_red(0.47, 0.5));
}

#[test]
fn a_map_has_lines_at_round_coordinates() {
    let project = Project::new(&[("a", &plain(""))]);
    project.expect("preview a --view map --width 384", 0, "");
    let map = Picture::open(&project, "a_preview.png");
    let is_inked = |x: f32, z: f32| map.at(x / 64.0, z / 64.0)[0] < map.at(0.5, 0.5)[0] - 10;
    for line in [20.0, 40.0, 60.0] {
        assert!(is_inked(line + 0.05, 30.0) && is_inked(30.0, line + 0.05));
        assert!(!is_inked(line + 1.0, 30.0) && !is_inked(30.0, line - 1.0));
    }
}

#[test]
fn a_mask_or_a_material_is_tinted_where_it_lies() {
    let fields = r#"masks: {"camp": Circle(center: (48, 48), radius: 10)},
        materials: [
            (name: "grass", color: (0, 200, 0)),
            (name: "moss", color: (0, 90, 0), mask: Circle(center: (16, 48), radius: 10)),
        ]"#;
    let project = Project::new(&[("a", &plain(fields))]);
    for (name, inside, outside) in [("camp", 0.75, 0.25), ("moss", 0.25, 0.75)] {
        let command = format!("preview a --view map --width 128 --mask {name}");
        project.expect(&command, 0, "");
        let map = Picture::open(&project, "a_preview.png");
        assert!(map.is_red(inside, 0.7));
        assert!(!map.is_red(outside, 0.7));
    }
    project.expect("preview a --mask kamp", 1, "did you mean `camp`?");
}

#[test]
fn a_bad_place_is_refused_and_nothing_is_drawn() {
    let profile = "Profile(curve: Points(points: [(0, 0), (9, 9)]))";
    let project = Project::new(&[("a", &plain("")), ("b", profile)]);
    for (arguments, code, words) in [
        ("a --eye 70,5 --toward 0,0", 1, "an X from 0 to 64"),
        ("a --around -1,5,9", 1, "off the terrain"),
        ("a --eye 5,5 --toward 5,5", 2, "where the eye stands"),
        ("a --eye 5,5", 2, "--toward"),
        ("a --eye NaN,5 --toward 0,0", 2, "such as `120,340.5`"),
        ("a --eye 5,5 --toward inf,0", 2, "such as `120,340.5`"),
        ("a --eye 5,5,0 --toward 0,0", 2, "above the ground"),
        ("a --eye 5,5 --toward 0,0 --view map", 2, "use `--around"),
        ("a --around 5,5,0", 2, "at least 1 metre"),
        ("a --around 5,5", 2, "and a radius"),
        ("a --elevation 90", 2, "1..=89"),
        ("b --around 5,5,9", 1, "needs a `Grid`"),
    ] {
        project.expect(&format!("preview {arguments} -o no.png"), code, words);
    }
    assert!(!project.path("no.png").exists());
}

#[test]
fn a_view_from_the_south_has_west_on_the_left() {
    let project = Project::new(&[("a", &hill(RED_IN_THE_NORTH_WEST))]);
    let command = "preview a --bearing 180 --width 320 --output view.png";
    project.expect(command, 0, "");
    let view = Picture::open(&project, "view.png");
    assert_eq!(view.size, [320, 180]);
    assert!(view.is_red(0.35, 0.27));
    assert!(!view.is_red(0.65, 0.27));
    assert!(project.names().is_empty());
}

#[test]
fn a_contact_sheet_shows_each_seed() {
    let project = Project::new(&[("a", &hill("displace: (amplitude: 9)"))]);
    project.expect("preview a --seeds 1..4 --width 404", 0, "");
    let sheet = Picture::open(&project, "a_preview.png");
    assert_eq!(sheet.size, [404, 228]);
    assert_ne!(sheet.at(0.25, 0.3), sheet.at(0.755, 0.3));
    project.expect("preview a --seeds 9..1", 2, "such as `1..12`");
}

#[test]
fn a_plot_shows_its_control_points() {
    let profile = "Profile(curve: Points(points: [(0, -9), (50, 0), (100, 9)]), floor: -9)";
    let project = Project::new(&[("a", profile)]);
    project.expect("preview a --width 400", 0, "");
    let [red, green, _] = Picture::open(&project, "a_preview.png").at(0.5, 0.5);
    assert!(red > 200);
    assert!(green < 120);
}

/// Level ground at a height of 0, with a sample on each of its 64 metres, and more fields.
pub(crate) fn plain(fields: &str) -> String {
    format!("Grid(size: (64, 64), control: Heights([[0, 0], [0, 0]]), levels: 6, {fields})")
}

#[derive(PartialEq)]
pub(crate) struct Picture {
    size: [u32; 2],
    pixels: Vec<[u8; 3]>,
}

impl Picture {
    pub(crate) fn open(project: &Project, file: &str) -> Self {
        let decoder = png::Decoder::new(Cursor::new(project.bytes(file)));
        let mut reader = decoder.read_info().unwrap();
        let mut bytes = vec![0; reader.output_buffer_size().unwrap()];
        let frame = reader.next_frame(&mut bytes).unwrap();
        Self {
            size: [frame.width, frame.height],
            pixels: bytes.as_chunks().0.to_vec(),
        }
    }

    /// The pixel at these shares of the width and the height.
    pub(crate) fn at(&self, x: f32, y: f32) -> [u8; 3] {
        let [width, height] = self.size;
        let column = (x * width as f32) as usize;
        let row = (y * height as f32) as usize;
        self.pixels[row * width as usize + column]
    }

    fn is_red(&self, x: f32, y: f32) -> bool {
        let [red, green, _] = self.at(x, y);
        red > green
    }
}
