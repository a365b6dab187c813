//! Props, rows, and the scatter around them, as the scatter files list them.

mod pads;
mod props;
mod rows;
mod woods;

use glam::{Quat, Vec2, Vec3, Vec3Swizzles};
use orogen_bake::Evaluation;
use orogen_recipe::SourceFile;
use serde_json::Value;

use crate::support::{Baked, bake, field};

/// One item of a scatter file.
#[derive(Clone, Debug, PartialEq)]
struct Item {
    position: Vec3,
    rotation: f32,
    orientation: Quat,
    scale: f32,
    variation: u64,
    heights: Vec<f32>,
}

impl Item {
    fn read(json: &Value) -> Self {
        let numbers = |key| serde_json::from_value::<Vec<f32>>(json[key].clone());
        let number = |key| json[key].as_f64().unwrap() as f32;
        let upright = Quat::from_rotation_y(number("rotation").to_radians());
        Self {
            position: Vec3::from_slice(&numbers("position").unwrap()),
            rotation: number("rotation"),
            orientation: numbers("orientation").map_or(upright, |it| Quat::from_slice(&it)),
            scale: number("scale"),
            variation: json["variation"].as_u64().unwrap_or(0),
            heights: numbers("heights").unwrap_or_default(),
        }
    }

    fn at(&self) -> Vec2 {
        self.position.xz()
    }

    /// Where a point of its model's base lies in the world.
    fn point(&self, x: f32, z: f32) -> Vec3 {
        self.position + self.orientation * (self.scale * Vec3::new(x, 0.0, z))
    }

    /// A grid over a base of this size.
    fn base(&self, size: [f32; 2]) -> Vec<Vec3> {
        let shares = [-0.5, -0.25, 0.0, 0.25, 0.5];
        let row = |z: f32| shares.map(|x| self.point(x * size[0], z * size[1]));
        shares.into_iter().flat_map(row).collect()
    }

    fn front(&self) -> Vec2 {
        (self.orientation * Vec3::Z).xz()
    }
}

/// The items of a name in all tiles, from west to east.
fn items(baked: &Baked, name: &str) -> Vec<Item> {
    let files = baked
        .files
        .keys()
        .filter(|it| it.ends_with("_scatter.json"));
    let of_file = |file: &String| {
        let json = baked.json(file);
        let listed = json[name].as_array().into_iter().flatten();
        listed.map(Item::read).collect::<Vec<_>>()
    };
    let mut all: Vec<Item> = files.flat_map(of_file).collect();
    all.sort_by(|a, b| a.at().to_array().partial_cmp(&b.at().to_array()).unwrap());
    all
}

fn placed(recipe: &str, name: &str) -> Vec<Item> {
    items(&bake(recipe), name)
}

/// A square of 128 m at a height of 10 m, with samples a metre apart.
fn plain(fields: &str) -> String {
    format!("Grid(size: (128, 128), control: Heights([[10, 10], [10, 10]]), levels: 7, {fields})")
}

/// Rough ground that rises 20 m to the east, with samples 2 m apart.
fn hillside(fields: &str) -> String {
    format!(
        "Grid(size: (128, 128), control: Heights([[10, 30], [14, 30]]), levels: 6,
            displace: (amplitude: 6), {fields})"
    )
}

fn warnings(recipe: &str) -> Vec<String> {
    let found = field(recipe).warnings(&Evaluation::default()).unwrap();
    found.into_iter().map(|warning| warning.message).collect()
}

#[track_caller]
fn assert_refused(recipe: &str, words: &str) {
    let file = SourceFile::new("t.ron", recipe.as_bytes());
    let errors = file.recipe().err();
    let message = errors.expect("it is refused")[0].to_string();
    assert!(message.contains(words), "{message}");
}

/// The height of the highest face over a point, among the meshes whose names end so.
fn top(baked: &Baked, ending: &str) -> impl Fn(Vec2) -> f32 + use<> {
    let files = baked.files.keys().filter(|file| file.ends_with(ending));
    let faces = files.flat_map(|file| baked.model(file).faces().collect::<Vec<_>>());
    let faces: Vec<[Vec3; 3]> = faces.collect();
    move |at| {
        let height = |&[a, b, c]: &[Vec3; 3]| {
            let [p, q, r] = [a, b, c].map(|corner| corner.xz() - at);
            let areas = Vec3::new(q.perp_dot(r), r.perp_dot(p), p.perp_dot(q));
            let weights = areas / areas.element_sum();
            (weights.min_element() > -1e-4).then(|| weights.dot(Vec3::new(a.y, b.y, c.y)))
        };
        faces.iter().filter_map(height).reduce(f32::max).unwrap()
    }
}
