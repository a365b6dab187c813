//! A temporary game folder with one recipe, built.

use std::path::PathBuf;
use std::process::Command;
use std::{env, fs};

use bevy::prelude::*;
use serde_json::Value;
use tempfile::TempDir;

pub(crate) const VALLEY: &str = include_str!("valley.ron");
/// The terrain's folder among the assets.
pub(crate) const FOLDER: &str = "terrain/land";
pub(crate) const MANIFEST: &str = "terrain/land/land.json";
pub(crate) const HAMLET: &str = include_str!("hamlet.ron");

/// The valley in 16 × 16 tiles, which is enough for far tiles and pages.
pub(crate) fn paged_valley() -> String {
    VALLEY
        .replace("tile: 32", "tile: 8")
        .replace(", Step(16)", "")
}

pub(crate) struct Project(TempDir);

impl Project {
    pub(crate) fn new(recipe: &str) -> Self {
        Self::with_files(&[("land.ron", recipe)])
    }

    /// Each is a name in `pipeline`, and its text.
    pub(crate) fn with_files(files: &[(&str, &str)]) -> Self {
        let project = Self(tempfile::tempdir().unwrap());
        fs::create_dir(project.0.path().join("pipeline")).unwrap();
        for (name, text) in files {
            fs::write(project.0.path().join("pipeline").join(name), text).unwrap();
        }
        project.build();
        project
    }

    pub(crate) fn save(&self, recipe: &str) {
        fs::write(self.0.path().join("pipeline/land.ron"), recipe).unwrap();
    }

    pub(crate) fn build(&self) {
        let output = self.orogen("build").output().expect("OROGEN names orogen");
        let said = String::from_utf8_lossy(&output.stderr);
        assert!(output.status.success(), "{said}");
    }

    pub(crate) fn orogen(&self, subcommand: &str) -> Command {
        let mut command = Command::new(env::var_os("OROGEN").unwrap_or("orogen".into()));
        command.arg(subcommand).current_dir(self.0.path());
        command
    }

    pub(crate) fn assets(&self) -> PathBuf {
        self.0.path().join("assets")
    }

    pub(crate) fn asset_plugin(&self) -> AssetPlugin {
        AssetPlugin {
            file_path: self.assets().display().to_string(),
            watch_for_changes_override: Some(true),
            ..default()
        }
    }

    pub(crate) fn output(&self, name: &str) -> PathBuf {
        self.assets().join(FOLDER).join(name)
    }

    pub(crate) fn json(&self, name: &str) -> Value {
        serde_json::from_slice(&fs::read(self.output(name)).unwrap()).unwrap()
    }

    /// The samples of the valley's heightmap, as points.
    pub(crate) fn samples(&self) -> Vec<Vec3> {
        let bytes = fs::read(self.output("land_height.r32")).unwrap();
        let point = |(index, height): (usize, &[u8; 4])| {
            let [x, z] = [index % 129, index / 129].map(|sample| sample as f32 * 4.0);
            Vec3::new(x, f32::from_le_bytes(*height), z)
        };
        bytes.as_chunks().0.iter().enumerate().map(point).collect()
    }
}
