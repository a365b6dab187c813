//! The entities that draw a layout's batches. Those of one layout are used again for the next.

use bevy::camera::visibility::NoAutoAabb;
use bevy::ecs::system::SystemParam;
use bevy::light::NotShadowCaster;
use bevy::mesh::MeshTag;
use bevy::platform::collections::HashMap;
use bevy::prelude::*;

use super::batcher::{Batch, Layout, Thinning};
use super::material::{InstanceMaterial, Instanced};
use crate::content::Textured;
use crate::source::Key;
use crate::spawner::Spawner;

#[derive(SystemParam)]
pub(crate) struct InstanceAssets<'w> {
    images: ResMut<'w, Assets<Image>>,
    materials: ResMut<'w, Assets<InstanceMaterial>>,
}

#[derive(Default)]
pub(super) struct Batches {
    /// The texture of the instances, and its rows.
    instances: Option<(Handle<Image>, u32)>,
    thinning: Option<Thinning>,
    /// By the key of their mesh.
    pools: HashMap<Key, Vec<Pool>>,
}

/// The entities of one submesh of one level.
struct Pool {
    name: Name,
    mesh: Handle<Mesh>,
    material: Handle<InstanceMaterial>,
    entities: Vec<Entity>,
}

impl Batches {
    pub(super) fn show(
        &mut self,
        layout: Layout,
        assets: &mut InstanceAssets,
        spawner: &mut Spawner,
    ) {
        let extension = self.replace_instances(layout.instances, layout.thinning, assets);
        let mut old = std::mem::take(&mut self.pools);
        for (mesh, batches) in layout.batches {
            let new_pools = || Pool::all(&mesh, &extension, assets);
            let mut pools = old.remove(&mesh.key).unwrap_or_else(new_pools);
            for pool in &mut pools {
                pool.show(&batches, layout.thinning.is_some(), spawner);
            }
            self.pools.insert(mesh.key, pools);
        }
        for entity in old.into_values().flatten().flat_map(|pool| pool.entities) {
            spawner.despawn(entity);
        }
    }

    /// Gives what every material now has.
    fn replace_instances(
        &mut self,
        image: Image,
        thinning: Option<Thinning>,
        assets: &mut InstanceAssets,
    ) -> Instanced {
        let rows = image.height();
        if let Some((handle, old_rows)) = &self.instances
            && (*old_rows, self.thinning) == (rows, thinning)
        {
            assets
                .images
                .insert(handle, image)
                .expect("its handle lives");
            return Instanced::new(handle.clone(), thinning);
        }
        let handle = assets.images.add(image);
        let extension = Instanced::new(handle.clone(), thinning);
        (self.instances, self.thinning) = (Some((handle, rows)), thinning);
        for pool in self.pools.values().flatten() {
            if let Some(mut material) = assets.materials.get_mut(&pool.material) {
                material.extension = extension.clone();
            }
        }
        extension
    }

    pub(super) fn rows(&self) -> u32 {
        self.instances.as_ref().map_or(0, |&(_, rows)| rows)
    }

    pub(super) fn entities(&self) -> impl Iterator<Item = Entity> {
        self.pools
            .values()
            .flatten()
            .flat_map(|pool| pool.entities.iter().copied())
    }
}

impl Pool {
    fn all(mesh: &Textured, extension: &Instanced, assets: &mut InstanceAssets) -> Vec<Self> {
        let pools = mesh.submeshes().map(|(submesh, own)| Self {
            name: mesh.drawable.name.clone(),
            mesh: submesh.mesh.clone(),
            material: assets.materials.add(extension.material(own)),
            entities: Vec::new(),
        });
        pools.collect()
    }

    fn show(&mut self, batches: &[Batch], is_cover: bool, spawner: &mut Spawner) {
        for entity in self
            .entities
            .drain(batches.len().min(self.entities.len())..)
        {
            spawner.despawn(entity);
        }
        for batch in &batches[self.entities.len()..] {
            let drawn = (
                Mesh3d(self.mesh.clone()),
                MeshMaterial3d(self.material.clone()),
            );
            let entity = spawner.spawn(batch.origin, (self.name.clone(), drawn, NoAutoAabb));
            spawner
                .commands
                .entity(entity)
                .try_insert_if(NotShadowCaster, || is_cover);
            self.entities.push(entity);
        }
        let placed = self.entities.iter().zip(batches).map(|(&entity, batch)| {
            let place = Transform::from_translation(batch.origin);
            (entity, (place, batch.bounds(), MeshTag(batch.first)))
        });
        spawner
            .commands
            .try_insert_batch(placed.collect::<Vec<_>>());
    }
}
