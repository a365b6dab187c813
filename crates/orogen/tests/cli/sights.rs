//! What `orogen preview --eye` shows, held to a pinhole camera's geometry.

use std::collections::BTreeSet;

use glam::Vec3;

use crate::pictures::{Picture, plain};
use crate::project::Project;

const RED_GROUND: &str = r#"materials: [(name: "clay", color: (200, 30, 30))]"#;

#[test]
fn an_eye_sees_a_place_where_perspective_puts_it() {
    let fields = r#"materials: [
        (name: "clay", color: (200, 30, 30)),
        (name: "paint", color: (30, 30, 200), mask: Circle(center: (37, 44), radius: 3)),
    ]"#;
    let sight = Sight::northward(&plain(fields), 5.0);
    assert_eq!(sight.hue(37.0, 0.0, 44.0), Hue::Blue);
    for (x, z) in [(27.0, 44.0), (37.0, 49.0), (37.0, 38.0), (42.0, 44.0)] {
        assert_eq!(sight.hue(x, 0.0, z), Hue::Red, "at {x}, {z}");
    }
    // The sky begins at the terrain's edge.
    assert_eq!(sight.hue(32.0, 0.0, 8.0), Hue::Red);
    assert_ne!(sight.hue(32.0, 0.0, -10.0), Hue::Red);
}

#[test]
fn a_wall_casts_a_shadow_as_long_as_the_sun_is_low() {
    let wall = "Raise(height: 6, mask: Rectangle(center: (20, 32), size: (4, 64)))";
    let sight = Sight::northward(&plain(&format!("layers: [{wall}], {RED_GROUND}")), 20.0);
    // The sun is 30° high, and 14° south of west.
    let length = 6.0 / 30_f32.to_radians().tan() * 14_f32.to_radians().cos();
    let red = |x| f32::from(sight.color(Vec3::new(x, 0.0, 30.0))[0]);
    let end = 22.0 + length;
    assert!(red(end - 2.5) < 0.7 * red(end + 2.0));
    assert!(red(end + 2.0) > 0.85 * red(end + 12.0));
}

#[test]
fn water_covers_the_ground_below_its_level() {
    let pit = "Raise(height: -9, mask: Circle(center: (32, 32), radius: 8))";
    let fields = format!("shape: [{pit}], water: (sea_level: -1), {RED_GROUND}");
    let sight = Sight::northward(&plain(&fields), 20.0);
    assert_eq!(sight.hue(32.0, -1.0, 32.0), Hue::Blue);
    assert_eq!(sight.hue(44.0, 0.0, 32.0), Hue::Red);
}

#[test]
fn a_hole_is_black() {
    let fields = format!("holes: [Circle(center: (32, 32), radius: 5)], {RED_GROUND}");
    let sight = Sight::northward(&plain(&fields), 20.0);
    let color = sight.color(Vec3::new(32.0, 0.0, 32.0));
    assert!(color.iter().all(|&part| part < 30));
    assert_eq!(sight.hue(39.0, 0.0, 32.0), Hue::Red);
}

#[test]
fn a_bridge_hangs_over_its_gorge() {
    let fields = format!(
        "layers: [
            Raise(height: -12, mask: Rectangle(center: (32, 40), size: (24, 32))),
            Road(points: [(2, 32), (62, 32)], width: 6, bridge_above: 2, mesh: true),
        ], {RED_GROUND}"
    );
    let sight = Sight::northward(&plain(&fields), 20.0);
    assert_eq!(sight.hue(36.0, 0.0, 33.5), Hue::Grey);
    // The gorge shows beneath it, between its piers.
    assert_eq!(sight.hue(32.0, -4.0, 32.0), Hue::Red);
    assert_eq!(sight.hue(36.0, -4.0, 34.0), Hue::Grey);
}

#[test]
fn scattered_trees_stand_above_the_ground() {
    let wood = "Rectangle(center: (48, 24), size: (20, 20))";
    let scatter =
        format!(r#"scatter: [(name: "a", model: Broadleaf, density: 900, mask: {wood})]"#);
    let sight = Sight::northward(&plain(&format!("{scatter}, {RED_GROUND}")), 20.0);
    assert_eq!(sight.hue(48.0, 9.0, 24.0), Hue::Green);
    assert_eq!(sight.hue(16.0, 9.0, 40.0), Hue::Red);
}

#[test]
fn a_name_chooses_nothing() {
    let picture = |fields: &str| Sight::northward(&plain(fields), 2.0).picture;
    let named = r#"materials: [(name: "grass", color: (200, 30, 30))], scatter: [(name: "oak", density: 900)]"#;
    assert!(picture(named) == picture(RED_GROUND));
}

#[test]
fn a_surface_and_cover_are_seen_and_a_plain_colour_is_plain() {
    let shades = |fields: &str| {
        let sight = Sight::northward(&plain(fields), 1.7);
        let across = (0..40).map(|step| Vec3::new(30.0 + 0.1 * step as f32, 0.0, 56.0));
        BTreeSet::from_iter(across.map(|at| sight.color(at))).len()
    };
    assert!(shades(RED_GROUND) <= 2);
    assert!(shades(r#"materials: [(name: "a", surface: Gravel)]"#) > 10);
    let cover = r#"cover: [(name: "a", model: Tuft, density: 40000)]"#;
    assert!(shades(&format!("{RED_GROUND}, {cover}")) > 10);
}

#[test]
fn the_ground_is_the_level_of_detail_that_is_exported() {
    let hill = "layers: [Raise(height: 14, mask: Circle(center: (32, 38), radius: 5))]";
    let summit = |lods: &str| {
        let recipe = plain(&format!("{hill}, {RED_GROUND}, output: (lods: [{lods}])"));
        Sight::northward(&recipe, 2.0).hue(32.0, 8.0, 38.0)
    };
    assert_eq!(summit("Step(1)"), Hue::Red);
    assert_ne!(summit("Step(64)"), Hue::Red);
}

/// The strongest part of a colour, if one stands out.
#[derive(Debug, PartialEq)]
enum Hue {
    Red,
    Green,
    Blue,
    Grey,
}

struct Sight {
    picture: Picture,
    eye: Vec3,
}

impl Sight {
    /// From (32, 62), toward 2 m above the ground at (32, 20). Both must lie at a height of 0.
    fn northward(recipe: &str, height: f32) -> Self {
        let project = Project::new(&[("a", recipe)]);
        let command = format!("preview a --eye 32,62,{height} --toward 32,20 --width 192");
        project.expect(&command, 0, "");
        Self {
            picture: Picture::open(&project, "a_preview.png"),
            eye: Vec3::new(32.0, height, 62.0),
        }
    }

    /// The pixel that a point of the world falls on.
    fn color(&self, point: Vec3) -> [u8; 3] {
        let ahead = (Vec3::new(32.0, 2.0, 20.0) - self.eye).normalize();
        let down = ahead.cross(Vec3::X);
        let offset = point - self.eye;
        let width = 2.0 * 35_f32.to_radians().tan() * offset.dot(ahead);
        let height = width * 9.0 / 16.0;
        let (x, y) = (offset.x / width, offset.dot(down) / height);
        self.picture.at(0.5 + x, 0.5 + y)
    }

    fn hue(&self, x: f32, y: f32, z: f32) -> Hue {
        let color = Vec3::from(self.color(Vec3::new(x, y, z)).map(f32::from));
        match color.max_position() {
            _ if color.min_element() > 0.85 * color.max_element() => Hue::Grey,
            0 => Hue::Red,
            1 => Hue::Green,
            _ => Hue::Blue,
        }
    }
}
