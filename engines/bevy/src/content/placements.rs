//! What stands on a node.

use bevy::prelude::*;

use crate::cache::Content;
use crate::tree::morton;

/// The metres along a side of the squares by which models collide.
pub(crate) const CELL: f32 = 64.0;

pub(crate) struct Placements {
    /// Where positions are measured from.
    pub(crate) origin: Vec3,
    pub(crate) lists: Vec<PlacementList>,
    /// The squares that have any, numbered from `origin`.
    pub(crate) cells: Vec<IVec2>,
}

/// The placements of one name.
pub(crate) struct PlacementList {
    pub(crate) name: String,
    /// In the order of their file.
    pub(crate) items: Vec<Item>,
    /// Their indices, with neighbours close together.
    pub(crate) spatial_order: Vec<u32>,
    /// What each LOD adds to the height of the first item, then the same for the second, and so on.
    rises: Vec<f32>,
}

#[derive(Clone, Copy)]
pub(crate) struct Item {
    /// On the finest LOD.
    pub(crate) position: Vec3,
    /// A quaternion, without the padding that `Quat` would bring.
    pub(crate) rotation: [f32; 4],
    pub(crate) scale: f32,
    pub(crate) variation: u8,
}

impl Placements {
    pub(crate) fn new(origin: Vec3, mut lists: Vec<PlacementList>) -> Self {
        lists.retain(|list| !list.items.is_empty());
        let items = lists.iter().flat_map(|list| &list.items);
        let mut cells: Vec<_> = items.map(Item::cell).collect();
        cells.sort_unstable_by_key(IVec2::to_array);
        cells.dedup();
        cells.shrink_to_fit();
        Self {
            origin,
            lists,
            cells,
        }
    }

    /// Takes lists whose positions are in the terrain's coordinates.
    pub(crate) fn from_world(mut lists: Vec<PlacementList>) -> Self {
        let first = lists.iter().find_map(|list| list.items.first());
        let origin = first.map_or(Vec3::ZERO, |item| item.position.floor().with_y(0.0));
        for item in lists.iter_mut().flat_map(|list| &mut list.items) {
            item.position -= origin;
        }
        Self::new(origin, lists)
    }
}

impl Content for Placements {
    fn bytes(&self) -> u64 {
        let bytes = |list: &PlacementList| {
            size_of_val(&list.items[..])
                + size_of_val(&list.spatial_order[..])
                + size_of_val(&list.rises[..])
        };
        self.lists.iter().map(bytes).sum::<usize>() as u64
    }
}

impl PlacementList {
    /// `rises` has as many for each item.
    pub(crate) fn new(name: String, items: Vec<Item>, rises: Vec<f32>) -> Self {
        let places = items.iter().map(|item| item.position.xz());
        let corner = places.fold(Vec2::INFINITY, Vec2::min);
        let place =
            |&index: &u32| morton((items[index as usize].position.xz() - corner).as_uvec2());
        let mut spatial_order: Vec<_> = (0..items.len() as u32).collect();
        spatial_order.sort_by_cached_key(place);
        Self {
            name,
            items,
            spatial_order,
            rises,
        }
    }

    /// Where an item stands while its tile shows `lod`.
    pub(crate) fn transform(&self, index: usize, lod: Option<usize>) -> Transform {
        let levels = self.rises.len() / self.items.len();
        let lod = lod.filter(|&lod| lod < levels);
        let mut transform = self.items[index].transform();
        transform.translation.y += lod.map_or(0.0, |lod| self.rises[index * levels + lod]);
        transform
    }
}

impl Item {
    pub(crate) fn transform(&self) -> Transform {
        Transform {
            translation: self.position,
            rotation: Quat::from_array(self.rotation),
            scale: Vec3::splat(self.scale),
        }
    }

    pub(crate) fn cell(&self) -> IVec2 {
        (self.position.xz() / CELL).floor().as_ivec2()
    }
}
