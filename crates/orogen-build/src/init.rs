//! A new pipeline folder in an existing game.

mod addon;
mod godot;
mod importer;
mod project_godot;
mod write;

use std::path::Path;

use crate::error::Error;
use crate::event::{Event, Observer};
use crate::files;
use crate::project::SETTINGS;
pub use addon::Addon;
use write::create;

const FIRST_STEP: &str = "run `orogen build`, or `orogen watch` to build at every save";
const STREAMED: &str =
    "// `Splat` is for Orogen's runtimes. For any other program, write `color: Baked`.
    output: (tile: 128, collider: Step(1), color: Splat, placements: Binary),";
const IMPORTED: &str = "// Import valley_scene.glb, which holds the whole level.
    output: (tile: 128, scene: true),";

/// The engine that a game uses.
#[derive(Clone, Copy, Debug, PartialEq)]
#[allow(missing_docs, reason = "the engines name themselves")]
pub enum Engine {
    Bevy,
    Godot,
    Unity,
    Unreal,
}

impl Engine {
    /// The engine whose project lies in `root`. Bevy's layout also suits a game with none of these.
    fn of(root: &Path) -> Self {
        let is_unreal_project = |path: &Path| path.extension() == Some("uproject".as_ref());
        if root.join(project_godot::FILE).is_file() {
            Self::Godot
        } else if root.join("ProjectSettings").is_dir() {
            Self::Unity
        } else if files::entries(root).any(|entry| is_unreal_project(&entry.path())) {
            Self::Unreal
        } else {
            Self::Bevy
        }
    }

    fn asset_folder(self) -> &'static str {
        match self {
            Self::Bevy | Self::Godot => "assets/terrain",
            Self::Unity => "Assets/Terrain",
            Self::Unreal => "Content/Terrain",
        }
    }

    /// The first recipe. An engine without a runtime of ours gets the whole level as one file.
    fn starter(self) -> String {
        let output = match self {
            Self::Bevy | Self::Godot => STREAMED,
            Self::Unity | Self::Unreal => IMPORTED,
        };
        format!(include_str!("init/valley.ron.in"), output = output)
    }
}

/// Writes the settings and a first recipe under `root`, and for Godot `addon`. What the user has
/// written or changed stays as it is.
pub fn init(
    root: &Path,
    engine: Option<Engine>,
    addon: &Addon,
    observer: &dyn Observer,
) -> Result<(), Error> {
    let engine = engine.unwrap_or_else(|| Engine::of(root));
    let out = engine.asset_folder();
    let settings = format!(
        "// Where the game loads terrain from, relative to this folder.\n(out: \"../{out}\")\n"
    );
    observer.event(create(root, &format!("pipeline/{SETTINGS}"), &settings)?);
    observer.event(create(root, "pipeline/valley.ron", &engine.starter())?);
    let in_engine = match engine {
        Engine::Godot => godot::set_up(root, addon, observer)?,
        _ => None,
    };
    for step in [FIRST_STEP.to_string()].into_iter().chain(in_engine) {
        observer.event(Event::Next { step });
    }
    Ok(())
}
