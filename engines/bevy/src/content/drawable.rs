//! A mesh that is ready to draw, once its images are there too.

use std::sync::Arc;

use bevy::camera::primitives::Aabb;
use bevy::image::ImageLoaderSettings;
use bevy::prelude::*;

use super::{Encoding, Geometry, Link, Look, Paving, Primitive, Rock, Slot, Texture, Trimesh};
use crate::cache::{Cache, Content, Held, State};
use crate::source::{Key, Source};

/// A model's mesh has as many copies as make about so many triangles, within [`MOST_COPIES`].
const BATCH_TRIANGLES: usize = 2048;
const MOST_COPIES: usize = 128;

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(crate) enum Role {
    /// Ground with its mesh's own material.
    PlainGround,
    /// Ground that its node's maps colour.
    MappedGround,
    Water,
    Roads,
    Model,
}

pub(crate) struct Drawable {
    pub(crate) name: Name,
    /// Where its vertices are measured from.
    pub(crate) origin: Vec3,
    pub(crate) submeshes: Vec<Submesh>,
    /// How often its meshes repeat a model.
    pub(crate) copies: usize,
    /// The metres from its origin to its farthest vertex.
    pub(crate) radius: f32,
    bytes: u64,
}

pub(crate) struct Submesh {
    pub(crate) mesh: Handle<Mesh>,
    pub(crate) bounds: Aabb,
    /// None for what nothing stands on.
    pub(crate) walkable: Option<Arc<Trimesh>>,
    pub(crate) paving: Option<Paving>,
    pub(crate) is_masonry: bool,
    pub(crate) rock: Option<Rock>,
    /// In linear light.
    pub(crate) mean_color: Vec3,
    material: StandardMaterial,
    images: Vec<(Slot, Source<Texture>)>,
    bytes: u64,
}

impl Drawable {
    pub(crate) fn source(geometry: &Source<Geometry>, role: Role) -> Source<Self> {
        let path = geometry.path.clone();
        geometry.map(role, move |geometry, server| {
            let name = path.rsplit(['/', '\\']).next().unwrap_or_default();
            Ok(Self::new(name, geometry, role, server))
        })
    }

    fn new(name: &str, geometry: Geometry, role: Role, server: &AssetServer) -> Self {
        let Geometry {
            mut origin,
            mut primitives,
        } = geometry;
        if role == Role::Model {
            // A quantized one is measured from a corner, and instances need it on its foot.
            let corner = std::mem::take(&mut origin);
            primitives
                .iter_mut()
                .flat_map(|it| &mut it.positions)
                .for_each(|it| *it += corner);
        }
        let triangles: usize = primitives.iter().map(|it| it.triangles.len()).sum();
        let copies = match role {
            Role::Model => (BATCH_TRIANGLES / triangles.max(1)).clamp(1, MOST_COPIES),
            _ => 1,
        };
        let vertices = primitives.iter().flat_map(|it| &it.positions);
        let radius = vertices.map(|vertex| vertex.length()).fold(0.0, f32::max);
        let submeshes: Vec<_> = primitives
            .into_iter()
            .filter(|primitive| !primitive.triangles.is_empty())
            .map(|primitive| Submesh::new(adapted(primitive, role, copies), role, server))
            .collect();
        Self {
            name: Name::new(name.to_owned()),
            origin,
            bytes: submeshes.iter().map(|submesh| submesh.bytes).sum(),
            submeshes,
            copies,
            radius,
        }
    }
}

impl Content for Drawable {
    fn bytes(&self) -> u64 {
        self.bytes
    }
}

/// Leaves out what its role's shader has no use for.
fn adapted(mut primitive: Primitive, role: Role, copies: usize) -> Primitive {
    let look = &mut primitive.look;
    match role {
        Role::MappedGround if look.rock.is_none() => {
            // It shows only if the maps are damaged.
            look.material.base_color = Look::EARTH;
            look.images.retain(|&(slot, ..)| slot != Slot::Color);
            primitive.colors.clear();
        }
        Role::Roads if look.paving.is_some() => look.images.clear(),
        Role::Model => primitive.repeat(copies),
        Role::PlainGround | Role::MappedGround | Role::Roads | Role::Water => {}
    }
    primitive
}

impl Submesh {
    fn new(primitive: Primitive, role: Role, server: &AssetServer) -> Self {
        let is_walked = !matches!(role, Role::Water | Role::Model) && !primitive.look.is_masonry;
        let walkable = is_walked.then(|| {
            let (vertices, triangles) = (primitive.positions.clone(), primitive.triangles.clone());
            Arc::new(Trimesh::new(vertices, triangles))
        });
        let bounds = Aabb::enclosing(&primitive.positions).unwrap_or_default();
        let mean_color = primitive.mean_color();
        let (mesh, look) = primitive.into_mesh();
        let indices = mesh.get_index_buffer_bytes().map_or(0, <[u8]>::len);
        let drawn = (mesh.get_vertex_buffer_size() + indices) as u64;

        let mut material = look.material;
        let mut images = Vec::new();
        for (slot, sampling, link) in look.images {
            match link {
                Link::Own(texels) => {
                    images.push((slot, Texture::source(&texels, slot.encoding(), sampling)));
                }
                Link::Game(path) => {
                    let settings = move |settings: &mut ImageLoaderSettings| {
                        settings.is_srgb = slot.encoding() == Encoding::Srgb;
                        settings.sampler = sampling.sampler();
                    };
                    let image = server.load_builder().with_settings(settings).load(path);
                    slot.fill(&mut material, image);
                }
            }
        }
        Self {
            mesh: server.add(mesh),
            bounds,
            bytes: drawn + walkable.as_ref().map_or(0, |walkable| walkable.bytes()),
            walkable,
            paving: look.paving,
            is_masonry: look.is_masonry,
            rock: look.rock,
            mean_color,
            material,
            images,
        }
    }
}

/// A drawable with its images, apart from any that have failed.
#[derive(Clone)]
pub(crate) struct Textured {
    pub(crate) key: Key,
    pub(crate) drawable: Held<Drawable>,
    textures: Vec<Held<Texture>>,
}

impl Textured {
    /// Nothing is loaded that would make the pass want over `limit` bytes.
    pub(crate) fn get(source: &Source<Drawable>, cache: &mut Cache, limit: u64) -> State<Self> {
        let drawable = match cache.get_within(source, limit) {
            State::Ready(drawable) => drawable,
            State::Loading => return State::Loading,
            State::Failed => return State::Failed,
        };
        let images = drawable.submeshes.iter().flat_map(|it| &it.images);
        let states: Vec<_> = images.map(|(_, it)| cache.get_within(it, limit)).collect();
        let finished = states.into_iter().map(State::finished);
        let Some(textures) = finished.collect::<Option<Vec<_>>>() else {
            return State::Loading;
        };
        let textures: Vec<_> = textures.into_iter().flatten().collect();
        let keys: Vec<_> = textures.iter().map(|texture| texture.key).collect();
        State::Ready(Self {
            key: Key::of((drawable.key, keys)),
            drawable,
            textures,
        })
    }

    /// Each submesh with its own material.
    pub(crate) fn submeshes(&self) -> impl Iterator<Item = (&Submesh, StandardMaterial)> {
        self.drawable.submeshes.iter().map(|submesh| {
            let mut material = submesh.material.clone();
            for (slot, source) in &submesh.images {
                if let Some(texture) = self.textures.iter().find(|it| it.key == source.key) {
                    slot.fill(&mut material, texture.image.clone());
                }
            }
            (submesh, material)
        })
    }
}
