//! A `model`, as the recipe has it.

use glam::Vec2;
use orogen_core::Rect;
use orogen_schema::Describe;
use orogen_texture::file_label;
use orogen_validate::{Input, Place};
use serde::{Deserialize, Serialize};

/// Where a model comes from.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, Describe)]
#[serde(rename = "Model")]
pub enum ModelSource {
    /// A spruce.
    Conifer,
    /// A tree with a round crown.
    Broadleaf,
    /// A coconut palm.
    Palm,
    /// A shrub.
    Bush,
    /// A column with arms.
    Cactus,
    /// A clump of grass.
    Tuft,
    /// A rock as tall as a child.
    Boulder,
    /// A few small stones.
    Pebbles,
    /// A cottage.
    House,
    /// One span of posts and rails, along X.
    Fence,
    /// A glTF file, by its path from the recipe.
    #[schema(path())]
    File(String),
}

impl ModelSource {
    /// How many variations it has.
    pub fn variations(&self) -> u8 {
        match self {
            Self::File(_) => 1,
            _ => 3,
        }
    }

    /// The ground that a variation of a built-in model stands on, in X and Z. It is known without
    /// making the model. A file's is [`ImportedModel::footprint`](crate::ImportedModel::footprint).
    pub fn footprint(&self, variation: u8) -> Option<Rect> {
        let square = |sides: [f32; 3]| sides.map(Vec2::splat);
        let sizes = match self {
            Self::Conifer => square([0.56, 0.5, 0.6]),
            Self::Broadleaf => square([0.76, 0.6, 0.84]),
            Self::Palm => square([0.46, 0.44, 0.5]),
            Self::Bush => square([1.0, 0.8, 1.2]),
            Self::Cactus => square([0.56, 0.5, 0.6]),
            Self::Tuft => square([0.5; 3]),
            Self::Boulder => [[2.4, 1.9], [1.7, 1.5], [2.8, 1.9]].map(Vec2::from),
            Self::Pebbles => square([0.7; 3]),
            Self::House => [[9.0, 6.0], [8.0, 6.0], [6.4, 7.2]].map(Vec2::from),
            Self::Fence => [Vec2::new(2.5, 0.14); 3],
            Self::File(_) => return None,
        };
        let half = 0.5 * *sizes.get(usize::from(variation))?;
        Some(Rect::around([-half, half]))
    }

    /// Its name, unless another model has that: a built-in's own, or the words of a file's stem.
    pub fn label(&self) -> String {
        let name = match self {
            Self::Conifer => "conifer",
            Self::Broadleaf => "broadleaf",
            Self::Palm => "palm",
            Self::Bush => "bush",
            Self::Cactus => "cactus",
            Self::Tuft => "tuft",
            Self::Boulder => "boulder",
            Self::Pebbles => "pebbles",
            Self::House => "house",
            Self::Fence => "fence",
            Self::File(path) => return file_label(path, &[]).unwrap_or_else(|| "file".into()),
        };
        name.into()
    }

    /// The path of the file that it names, if any.
    pub fn path(&self) -> Option<&str> {
        match self {
            Self::File(path) => Some(path),
            _ => None,
        }
    }

    /// The file that it names, if any. `at` is its place in the recipe.
    pub fn input(&self, at: &Place) -> Option<Input<'_>> {
        Some(Input {
            path: self.path()?,
            place: at.clone(),
            image: None,
        })
    }
}
