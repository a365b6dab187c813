//! Turns a loaded piece into an entity.

use std::sync::Arc;

use bevy::ecs::system::SystemParam;
use bevy::light::NotShadowCaster;
use bevy::prelude::*;

use crate::heights::Footing;
use crate::model::{Look, Texture};
use crate::palette::Palette;
use crate::piece::{Content, Drawn, Piece};
use crate::source::{Part, Source};
use crate::splat::{Splat, SplatMaterial};
use crate::surface::TerrainCollider;

#[derive(SystemParam)]
pub(crate) struct Spawner<'w, 's> {
    pub(crate) commands: Commands<'w, 's>,
    meshes: ResMut<'w, Assets<Mesh>>,
    images: ResMut<'w, Assets<Image>>,
    plain_materials: ResMut<'w, Assets<StandardMaterial>>,
    splat_materials: ResMut<'w, Assets<SplatMaterial>>,
}

/// The terrain that a piece joins.
pub(crate) struct Parent<'a> {
    pub(crate) entity: Entity,
    pub(crate) transform: &'a GlobalTransform,
    pub(crate) palette: &'a Palette,
}

impl Spawner<'_, '_> {
    pub(crate) fn spawn(&mut self, piece: Piece, source: &Source, parent: &Parent) -> Entity {
        let transform = Transform::from_translation(piece.origin);
        let file = source.files.main.path.path().file_name();
        // Height queries and physics read this before Bevy propagates transforms.
        let placed = parent.transform.mul_transform(transform);
        let common = (
            Name::new(file.unwrap_or_default().to_string_lossy().into_owned()),
            ChildOf(parent.entity),
            transform,
            placed,
            Visibility::default(),
        );
        let entity = self.commands.spawn(common).id();

        match piece.content {
            Content::Nothing => {}
            Content::Drawn(primitives) => {
                // An entity has one material, so each further one goes to a child.
                for (index, drawn) in primitives.into_iter().enumerate() {
                    let child = (ChildOf(entity), Transform::IDENTITY, placed);
                    let holder = match index {
                        0 => entity,
                        _ => self.commands.spawn(child).id(),
                    };
                    self.draw(holder, drawn, piece.origin, source, parent);
                }
            }
            Content::Collider(surface) => {
                let surface = Arc::new(surface);
                self.insert(entity, (Footing(surface.clone()), TerrainCollider(surface)));
            }
            Content::Scatter(placements) => self.insert(entity, placements),
        }
        if source.piece.part == Part::Water {
            self.insert(entity, NotShadowCaster);
        }
        // Last, so that the game's observers of it find the rest.
        self.insert(entity, source.piece);
        entity
    }

    fn draw(&mut self, entity: Entity, drawn: Drawn, origin: Vec3, of: &Source, parent: &Parent) {
        let mesh = self.meshes.add(drawn.mesh);
        self.insert(entity, Mesh3d(mesh));
        if let Some(surface) = drawn.surface {
            self.insert(entity, Footing(Arc::new(surface)));
        }

        let base = self.material(drawn.look);
        if let Some(weights) = drawn.weights {
            let weights = self.images.add(weights);
            let extension = Splat::new(weights, of.area, origin, parent.palette);
            let material = self.splat_materials.add(SplatMaterial { base, extension });
            self.insert(entity, MeshMaterial3d(material));
        } else {
            let material = self.plain_materials.add(base);
            self.insert(entity, MeshMaterial3d(material));
        }
    }

    fn material(&mut self, look: Look) -> StandardMaterial {
        let mut handle = |texture| match texture {
            Texture::Embedded(image) => self.images.add(*image),
            Texture::Linked(handle) => handle,
        };
        StandardMaterial {
            base_color_texture: look.color.map(&mut handle),
            normal_map_texture: look.normals.map(&mut handle),
            ..look.material
        }
    }

    fn insert(&mut self, entity: Entity, bundle: impl Bundle) {
        self.commands.entity(entity).try_insert(bundle);
    }
}
