//! A new pipeline folder in an existing game.

use std::fs::{self, File};
use std::io::{ErrorKind, Write};
use std::path::Path;

use orogen_recipe::Diagnostic;

use crate::project::SETTINGS;
use crate::{Error, Event, Observer};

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
    /// The engine whose project lies in `root`. Bevy's layout also suits a game with none of the others.
    fn of(root: &Path) -> Self {
        let mut files = fs::read_dir(root)
            .into_iter()
            .flatten()
            .flatten()
            .map(|entry| entry.path());
        if root.join("project.godot").is_file() {
            Self::Godot
        } else if root.join("ProjectSettings").is_dir() {
            Self::Unity
        } else if files.any(|file| {
            file.extension()
                .is_some_and(|extension| extension == "uproject")
        }) {
            Self::Unreal
        } else {
            Self::Bevy
        }
    }
}

/// Writes the settings and a first recipe under `root`. A file that is there already stays as it is.
pub fn init(root: &Path, engine: Option<Engine>, observer: &dyn Observer) -> Result<(), Error> {
    let engine = engine.unwrap_or_else(|| Engine::of(root));
    let out = match engine {
        Engine::Bevy | Engine::Godot => "assets/terrain",
        Engine::Unity => "Assets/Terrain",
        Engine::Unreal => "Content/Terrain",
    };
    let settings = format!(
        "// Where the game loads terrain from, relative to this folder.\n(out: \"../{out}\")\n"
    );
    // Godot would import the recipes' inputs, and take tables for translations.
    let hidden = (engine == Engine::Godot).then_some((".gdignore", ""));
    for (name, text) in [
        (SETTINGS, &*settings),
        ("valley.ron", include_str!("valley.ron")),
    ]
    .into_iter()
    .chain(hidden)
    {
        let (folder, file) = (root.join("pipeline"), format!("pipeline/{name}"));
        let cannot =
            |error| Error::Failed(Diagnostic::error(format!("cannot write `{file}`: {error}")));
        fs::create_dir_all(&folder).map_err(cannot)?;
        match File::create_new(folder.join(name)).and_then(|mut new| new.write_all(text.as_bytes()))
        {
            Ok(()) => observer.event(Event::Wrote { file }),
            Err(error) if error.kind() == ErrorKind::AlreadyExists => {
                observer.event(Event::Kept { file })
            }
            Err(error) => return Err(cannot(error)),
        }
    }
    Ok(())
}
