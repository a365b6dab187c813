//! The small pictures by which built-in parts, landscapes, surfaces and models are chosen.

use std::io::ErrorKind;

use glam::Vec2;
use orogen_bake::Inputs;
use orogen_bake::sketch::sketch;
use orogen_preview::{Focus, Framing, View, picture};
use orogen_recipe::SourceFile;
use orogen_work::{Cancel, Evaluation, Store};

const WIDTH: u32 = 192;

/// A recipe, and how to look at it.
pub(crate) struct Swatch {
    recipe: String,
    focus: Focus,
}

impl Swatch {
    /// That of a variant of the schema's choice `kind`, or of a `Part`, if it has one.
    pub(crate) fn of(kind: &str, name: &str) -> Option<Self> {
        if !name.chars().all(is_in_name) {
            return None;
        }
        let swatch = match kind {
            "Part" => Self::of_part(name),
            "Landscape" => Self::of_landscape(name),
            "Surface" => Self::of_surface(name),
            "Model" => Self::of_model(name),
            _ => return None,
        };
        swatch.source().recipe().is_ok().then_some(swatch)
    }

    fn of_part(name: &str) -> Self {
        let recipe = format!(
            "Grid(extends: [{name:?}], size: (400, 400), levels: 6, water: (sea_level: 0),
                control: Heights([[90, 170, 110], [30, 50, 24], [-6, 2, -14]]),
                displace: (amplitude: 8))"
        );
        let focus = Focus::Around {
            center: Vec2::new(200.0, 220.0),
            radius: 110.0,
        };
        Self { recipe, focus }
    }

    fn of_landscape(name: &str) -> Self {
        let recipe = format!(
            "Grid(size: (2400, 2400), levels: 7, landscape: {name}(),
                control: Heights([[500, 700, 420], [260, 380, 300], [0, 60, 20]]))"
        );
        let focus = Focus::Around {
            center: Vec2::splat(1200.0),
            radius: 700.0,
        };
        Self { recipe, focus }
    }

    fn of_surface(name: &str) -> Self {
        let fields = format!(r#"materials: [(name: "ground", surface: {name})]"#);
        Self::on_level_ground(&fields, 1.0)
    }

    fn of_model(name: &str) -> Self {
        // Each is brought to about the size of a tree.
        let scale = match name {
            "Tuft" | "Pebbles" => 24,
            "Bush" | "Boulder" | "Fence" => 7,
            "Cactus" => 2,
            _ => 1,
        };
        // It stands before the middle of the view, which it then fills.
        let prop = format!(r#"Prop(name: "it", model: {name}, at: (68, 73), scale: {scale})"#);
        Self::on_level_ground(&format!("layers: [{prop}]"), 17.0)
    }

    fn on_level_ground(fields: &str, radius: f32) -> Self {
        let recipe = format!(
            "Grid(size: (128, 128), control: Heights([[0, 0], [0, 0]]), levels: 5, {fields})"
        );
        let center = Vec2::splat(64.0);
        let focus = Focus::Around { center, radius };
        Self { recipe, focus }
    }

    fn source(&self) -> SourceFile {
        SourceFile::new("swatch", self.recipe.as_bytes())
            .resolve(|_| Err(ErrorKind::NotFound.into()))
    }

    /// Its PNG.
    pub(crate) fn draw(&self) -> Vec<u8> {
        let (recipe, _) = self.source().recipe().expect("it was found valid");
        let inputs = Inputs::gather(&recipe, |_| Err(ErrorKind::NotFound.into()));
        let inputs = inputs.expect("it names no file");
        let framing = Framing {
            focus: self.focus,
            view: View::Perspective,
            width: WIDTH,
            bearing: 155.0,
            elevation: 27.0,
        };
        let store = Store::default();
        let evaluation = Evaluation::new(&store, Cancel::NEVER);
        let sketched = sketch(&recipe, &inputs, &framing.request(0, None), &evaluation);
        let sketched = sketched.expect("its ground can be built");
        picture(&[sketched], &[], framing).expect("a PNG can be written to memory")
    }
}

fn is_in_name(character: char) -> bool {
    character.is_ascii_alphanumeric() || character == ':'
}
