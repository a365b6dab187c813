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
        let has_float_uvs = self.packing.has_float_uvs;
        let Self { root, buffer, .. } = self;
        let surface = submesh.surface;
        let attributes = vertices::attributes(root, buffer, surface, positions, has_float_uvs)?;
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

#[cfg(test)]
mod tests {
    use glam::Mat4;

    use super::*;
    use crate::gltf::{ImageSource, Packing, Texture, Textures};

    #[test]
    fn nodes_share_a_mesh_whose_parts_share_an_image() {
        let triangle = |corner: Vec3| Surface {
            positions: vec![corner, corner + Vec3::X, corner + Vec3::Y],
            triangles: vec![[0, 1, 2]],
            ..Surface::default()
        };
        let surfaces = [triangle(Vec3::ZERO), triangle(Vec3::new(-2.0, 0.0, 3.0))];
        let textures = Textures {
            color: Some(Texture {
                image: ImageSource::File("a b.png"),
                set: 0,
                wrap: orogen_texture::Wrap::Repeat,
            }),
            ..Textures::default()
        };
        let submeshes =
            [("bark", &surfaces[0]), ("leaves", &surfaces[1])].map(|(name, surface)| {
                let material = PbrMaterial {
                    textures,
                    ..PbrMaterial::matt(name)
                };
                Submesh { surface, material }
            });

        for quantization in [None, Some(0.25)] {
            let mut writer = GltfWriter::new(Packing {
                quantization,
                ..Packing::default()
            });
            let mesh = writer.add_mesh("tree", Vec3::ZERO, &submeshes).unwrap();
            let parent = Some(writer.add_node(SceneNode::new("wood", None)));
            writer.add_node(SceneNode::new("first", mesh));
            writer.add_node(SceneNode {
                parent,
                translation: Vec3::new(10.0, 0.0, 0.0),
                rotation: Quat::from_rotation_y(90_f32.to_radians()),
                scale: Vec3::splat(2.0),
                ..SceneNode::new("second", mesh)
            });
            let mut glb = Vec::new();
            writer.write_glb(&mut glb).unwrap();

            let file = gltf::Gltf::from_slice_without_validation(&glb).unwrap();
            let counts = [
                file.meshes().len(),
                file.materials().len(),
                file.images().len(),
            ];
            assert_eq!(counts, [1, 2, 1]);
            let wood = file.scenes().next().unwrap().nodes().next().unwrap();
            let second = wood.children().next().unwrap();
            let leaves = second.mesh().unwrap().primitives().nth(1).unwrap();
            let transform = Mat4::from_cols_array_2d(&second.transform().matrix());
            let corner = transform.transform_point3(leaves.bounding_box().min.into());
            assert!(
                corner.abs_diff_eq(Vec3::new(16.0, 0.0, 4.0), 1e-5),
                "{corner}"
            );
        }
    }
}
