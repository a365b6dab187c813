//! The `Mesh` solid.

use std::collections::BTreeMap;
use std::sync::Arc;

use glam::{Quat, Vec2, Vec3};
use orogen_core::Rect;
use orogen_import::extension;
use orogen_import::mesh::{MeshFile, Up, is_mesh};
use orogen_mask::Context;
use orogen_schema::{Describe, FARTHEST, SHORTEST};
use orogen_validate::{Label, Place, Problem, Validator};
use serde::{Deserialize, Serialize};

/// The most metres across one that is placed, along any axis.
const LARGEST: f32 = 300.0;
/// The least. Anything smaller would slip between voxels.
const SMALLEST: f32 = 2.0;

/// The faces of each [`MeshSolid`] in its own space, by its number among the solids.
pub type Triangles = BTreeMap<usize, Arc<[[Vec3; 3]]>>;

/// A mesh that is joined to the ground, or cut out of it.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, Describe)]
#[serde(deny_unknown_fields)]
pub struct MeshSolid {
    /// What a variant of the recipe calls it.
    #[serde(default, skip_serializing)]
    name: Label,
    /// A `Mesh` recipe or a mesh file, relative to the recipe.
    #[schema(path())]
    pub path: String,
    /// The axis that points up in a mesh file.
    #[serde(default)]
    up: Up,
    /// Its origin, seen from above.
    #[schema(position())]
    pub(crate) at: (f32, f32),
    /// The height of its origin.
    #[schema(elevation(), unset("the ground's"))]
    height: Option<f32>,
    /// The metres by which it is raised from there.
    #[serde(default)]
    #[schema(offset())]
    lift: f32,
    /// Degrees from +X towards +Z.
    #[serde(default)]
    #[schema(angle())]
    turn: f32,
    /// The factor on its size.
    #[serde(default = "default_scale")]
    #[schema(within(SHORTEST..=FARTHEST))]
    scale: f32,
    /// Whether it removes rock.
    #[serde(default)]
    pub(crate) cut: bool,
    /// The name of the material of its rock.
    #[schema(mentions(&[Namespace::Material]), unset("that of a cliff"))]
    pub(crate) material: Option<String>,
    /// The name of the material of its floors.
    #[schema(mentions(&[Namespace::Material]), unset("that of its walls"))]
    pub(crate) floor: Option<String>,
}

fn default_scale() -> f32 {
    1.0
}

impl MeshSolid {
    /// The most triangles of a file.
    pub const MOST_TRIANGLES: usize = 1 << 20;

    /// How to read its file, unless that is a recipe.
    pub fn file(&self) -> Option<MeshFile> {
        is_mesh(&self.path).then(|| MeshFile {
            path: self.path.clone(),
            up: self.up,
        })
    }

    pub(crate) fn validate(&self, validator: &mut Validator, at: &Place, context: Context) {
        validator.require(
            is_mesh(&self.path) || extension(&self.path) == "ron",
            &at.field("path"),
            format!("`{}` is neither a recipe nor a mesh", self.path),
            "name the .ron file of a `Mesh` recipe, or an .obj, .gltf or .glb file",
        );
        validator.require(
            is_mesh(&self.path) || self.up == Up::Y,
            &at.field("up"),
            "a recipe has Y up",
            "remove `up`",
        );
        let around = Rect::around([self.at.into()]).grown(LARGEST);
        context.warn_if_outside(validator, &at.field("at"), around);
    }

    /// Refuses `triangles` that are too many, or too large or small at its scale.
    pub fn check_size(&self, triangles: &[[Vec3; 3]], at: &Place) -> Result<(), Problem> {
        let (path, count) = (&self.path, triangles.len());
        if count > Self::MOST_TRIANGLES {
            let message = format!("`{path}` has {count} triangles");
            let help = format!("simplify it to at most {}", Self::MOST_TRIANGLES);
            return Err(at.field("path").error(message, help));
        }
        let corners = || triangles.as_flattened().iter().copied();
        let extent = corners().fold(Vec3::MIN, Vec3::max) - corners().fold(Vec3::MAX, Vec3::min);
        let across = self.scale * extent.max_element().max(0.0);
        if (SMALLEST..=LARGEST).contains(&across) {
            return Ok(());
        }
        Err(at.field("scale").error(
            format!("`{path}` is {across:.1} m across at this scale"),
            format!("give it a `scale` that makes it from {SMALLEST} to {LARGEST} m across"),
        ))
    }

    /// Its origin in the world, over `ground` of this height.
    pub(crate) fn origin(&self, ground: f32) -> Vec3 {
        let Vec2 { x, y: z } = self.at.into();
        Vec3::new(x, self.height.unwrap_or(ground) + self.lift, z)
    }

    pub(crate) fn placed(&self, triangles: &[[Vec3; 3]], origin: Vec3) -> Vec<[Vec3; 3]> {
        let turn = Quat::from_rotation_y(-self.turn.to_radians());
        let place = |corner: Vec3| origin + turn * (self.scale * corner);
        triangles.iter().map(|face| face.map(place)).collect()
    }
}
