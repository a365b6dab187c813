//! `orogen init`, and the Godot add-on that it writes.

use std::path::Path;

use include_dir::{Dir, include_dir};
use orogen_build::{Addon, Engine, Error, Observer};

use super::exit::Exit;

static ADDON: Dir = include_dir!("$CARGO_MANIFEST_DIR/godot");

pub(super) fn run(engine: Option<Engine>, observer: &dyn Observer) -> Result<Exit, Error> {
    let mut addon = Addon::new();
    collect(&ADDON, &mut addon);
    orogen_build::init(Path::new("."), engine, &addon, observer)?;
    Ok(Exit::Success)
}

fn collect(folder: &Dir<'static>, addon: &mut Addon) {
    for file in folder.files() {
        addon.insert(file.path().to_string_lossy().into(), file.contents());
    }
    for inner in folder.dirs() {
        collect(inner, addon);
    }
}
