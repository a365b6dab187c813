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

struct Picture {
    size: [u32; 2],
    pixels: Vec<[u8; 3]>,
}

impl Picture {
    fn open(project: &Project, file: &str) -> Self {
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
    fn at(&self, x: f32, y: f32) -> [u8; 3] {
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
