//! Meshes, and the nodes that show them.

use std::io;

use glam::{Quat, Vec3};
use gltf_json::mesh::{Mode, Primitive};
use gltf_json::scene::UnitQuaternion;
use gltf_json::validation::Checked::Valid;
use gltf_json::{Index, Mesh, Node};
use orogen_core::Surface;

use super::GltfWriter;
use super::material::PbrMaterial;
use super::vertices::{self, PositionFormat};

/// The triangles of a mesh that have one material.
#[derive(Clone, Debug)]
pub struct Submesh<'a> {
    /// The geometry.
    pub surface: &'a Surface,
    /// What it is made of. Equal materials and equal textures are written once.
    pub material: PbrMaterial<'a>,
}

/// A mesh in a document. Any number of nodes can show it.
#[derive(Clone, Copy, Debug)]
pub struct MeshId {
    index: Index<Mesh>,
    positions: PositionFormat,
}

/// A node in a document.
#[derive(Clone, Copy, Debug)]
pub struct NodeId(Index<Node>);

/// A node to add.
#[derive(Clone, Copy, Debug)]
pub struct SceneNode<'a> {
    /// A label.
    pub name: &'a str,
    /// The node that holds it, which should have no mesh. Without one, the scene holds it.
    pub parent: Option<NodeId>,
    /// What it shows.
    pub mesh: Option<MeshId>,
    /// Metres.
    pub translation: Vec3,
    /// Of unit length.
    pub rotation: Quat,
    /// Along its own axes.
    pub scale: Vec3,
}

impl<'a> SceneNode<'a> {
    /// A node of the scene that leaves its mesh where it is.
    pub fn new(name: &'a str, mesh: Option<MeshId>) -> Self {
        Self {
            name,
            parent: None,
            mesh,
            translation: Vec3::ZERO,
            rotation: Quat::IDENTITY,
            scale: Vec3::ONE,
        }
    }

    /// Its translation and scale, with those that its mesh's positions need.
    fn decoding(&self) -> (Vec3, Vec3) {
        let Some(MeshId { positions, .. }) = self.mesh else {
            return (self.translation, self.scale);
        };
        let (offset, step) = positions.decoding();
        let is_still = self.translation == Vec3::ZERO && self.rotation == Quat::IDENTITY;
        let scaled = self.scale * offset;
        let translation = if is_still {
            scaled
        } else {
            self.translation + self.rotation * scaled
        };
        (translation, self.scale * step)
    }
}

impl<'a> GltfWriter<'a> {
    /// Adds a mesh whose positions are measured from `origin`. Without a triangle there is none,
    /// since glTF has no empty meshes.
    pub fn add_mesh(
        &mut self,
        name: &str,
        origin: Vec3,
        submeshes: &[Submesh<'a>],
    ) -> io::Result<Option<MeshId>> {
        let has_triangles = |submesh: &&Submesh| !submesh.surface.triangles.is_empty();
        let submeshes: Vec<&Submesh> = submeshes.iter().filter(has_triangles).collect();
        if submeshes.is_empty() {
            return Ok(None);
        }
        let surfaces = submeshes.iter().map(|submesh| submesh.surface);
        let positions = PositionFormat::new(origin, self.packing.quantization, surfaces);
        let primitives = submeshes
            .iter()
            .map(|submesh| self.primitive(submesh, positions))
            .collect::<io::Result<_>>()?;
        let index = self.root.push(Mesh {
            name: Some(name.into()),
            primitives,
            weights: None,
            extensions: None,
            extras: None,
        });
        Ok(Some(MeshId { index, positions }))
    }

    /// Adds a node.
    pub fn add_node(&mut self, node: SceneNode) -> NodeId {
        let (translation, scale) = node.decoding();
        let rotation = node.rotation;
        let index = self.root.push(Node {
            name: Some(node.name.into()),
            mesh: node.mesh.map(|mesh| mesh.index),
            translation: (translation != Vec3::ZERO).then_some(translation.into()),
            rotation: (rotation != Quat::IDENTITY).then_some(UnitQuaternion(rotation.into())),
            scale: (scale != Vec3::ONE).then_some(scale.into()),
            ..Node::default()
        });
        let siblings = match node.parent {
            Some(NodeId(parent)) => self.root.nodes[parent.value()]
                .children
                .get_or_insert_default(),
            None => &mut self.root.scenes[0].nodes,
        };
        siblings.push(index);
        NodeId(index)
    }

    fn primitive(
        &mut self,
        submesh: &Submesh<'a>,
        positions: PositionFormat,
    ) -> io::Result<Primitive> {
        let Self { root, buffer, .. } = self;
        let surface = submesh.surface;
        let attributes = vertices::attributes(root, buffer, surface, positions)?;
        let indices = surface.triangles.as_flattened();
        let indices = buffer.indices(root, indices, surface.positions.len())?;
        Ok(Primitive {
            attributes,
            indices: Some(indices),
            material: Some(self.material(&submesh.material)),
            mode: Valid(Mode::Triangles),
            targets: None,
            extensions: None,
            extras: None,
        })
    }
}
