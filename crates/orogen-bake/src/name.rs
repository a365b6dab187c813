//! The names of a terrain's files.

use glam::UVec2;
use orogen_export::gltf::Format;

/// What the names of some files start with, such as `pass_x2_z0_lod1`.
#[derive(Clone, Debug)]
pub(crate) struct Name(String);

impl Name {
    pub(crate) fn of_terrain(stem: &str) -> Self {
        Self(stem.into())
    }

    pub(crate) fn tile(&self, tile: UVec2) -> Self {
        self.followed_by(&format!("x{}_z{}", tile.x, tile.y))
    }

    pub(crate) fn chunk(&self, chunk: usize) -> Self {
        self.followed_by(&format!("x{chunk}"))
    }

    pub(crate) fn level_of_detail(&self, level: usize) -> Self {
        if level == 0 {
            self.clone()
        } else {
            self.followed_by(&format!("lod{level}"))
        }
    }

    /// The name of a mesh with another purpose, such as `collider`.
    pub(crate) fn followed_by(&self, word: &str) -> Self {
        Self(format!("{}_{word}", self.0))
    }

    /// The file with an ending such as `scatter.json`.
    pub(crate) fn file(&self, ending: &str) -> String {
        self.followed_by(ending).0
    }

    /// The files of a mesh. The last is the one to load.
    pub(crate) fn mesh_files(&self, format: Format) -> Vec<String> {
        let extensions = match format {
            Format::Glb => &["glb"][..],
            Format::Gltf => &["bin", "gltf"],
        };
        extensions
            .iter()
            .map(|extension| format!("{}.{extension}", self.0))
            .collect()
    }

    /// The name of a mesh's node. Godot acts on endings such as `_col`, so there always is one. It
    /// also acts on `$`.
    pub(crate) fn node(&self, ending: &str) -> String {
        self.0.replace('$', "_") + ending
    }
}

/// The label itself, or else with the first number from 2 on that makes it new.
pub(crate) fn unused_name(label: &str, taken: &[String]) -> String {
    let numbered = (2..).map(|number| format!("{label}_{number}"));
    let mut names = std::iter::once(label.to_owned()).chain(numbered);
    let name = names.find(|name| !taken.contains(name));
    name.expect("there are more numbers than names")
}
