//! The components by which a game knows the entities of a terrain.

use std::sync::Arc;

use bevy::prelude::*;

use crate::content::{Collider, Navmesh};

/// Marks each piece of a [`Terrain`](crate::Terrain). They are its children, and a new level or a
/// rebuild is a new entity.
///
/// A piece that is drawn has an empty `MeshMaterial3d<StandardMaterial>` while this is added. An
/// observer that replaces or removes it gives the piece the game's material in place of ours.
#[derive(Component, Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub struct TerrainPiece {
    /// The tile's column and row, among those of its `level`.
    pub tile: UVec2,
    /// 0, except for a far tile, which stands for 2^`level` tiles along a side.
    pub level: u32,
    /// What it is of that tile.
    pub part: Part,
}

/// The things that a tile is made of.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Part {
    /// One level of detail.
    Ground,
    /// The sea, lakes and streams.
    Water,
    /// Road surfaces. There is a piece for each of their materials.
    Roads,
    /// The [`TerrainCollider`] of the ground and its rock.
    GroundCollider,
    /// The [`TerrainCollider`] of roads, bridges and tunnels.
    RoadsCollider,
    /// The parent of the game's scenes.
    Scatter,
    /// Bridges and tunnels.
    Masonry,
    /// The sea past the border.
    Horizon,
    /// The [`TerrainCollider`] of the props, rows and scatter on a part of the tile.
    ModelsCollider,
    /// Caves, arches and crags, at the ground's level of detail. There is a piece for each pair of
    /// their materials.
    Rock,
    /// The [`TerrainNavmesh`].
    Navmesh,
}

/// A triangle mesh for the game's physics engine, in the coordinates of its entity.
#[derive(Component, Clone, Debug)]
pub struct TerrainCollider(pub(crate) Arc<Collider>);

impl TerrainCollider {
    /// In metres.
    pub fn vertices(&self) -> &[Vec3] {
        self.0.mesh.vertices()
    }

    /// Indices of [`vertices`](Self::vertices), counter-clockwise when seen from outside.
    pub fn triangles(&self) -> &[[u32; 3]] {
        self.0.mesh.triangles()
    }
}

/// Where an agent can walk on one tile, for the game's path finder, in the coordinates of its entity.
///
/// Triangles that meet have the same two vertices, and across a tile's border the same two places.
#[derive(Component, Clone, Debug)]
pub struct TerrainNavmesh(pub(crate) Arc<Navmesh>);

impl TerrainNavmesh {
    /// In metres.
    pub fn vertices(&self) -> &[Vec3] {
        &self.0.vertices
    }

    /// Indices of [`vertices`](Self::vertices), counter-clockwise when seen from above.
    pub fn triangles(&self) -> &[[u32; 3]] {
        &self.0.triangles
    }

    /// One for each of the [`triangles`](Self::triangles).
    pub fn areas(&self) -> &[NavmeshArea] {
        &self.0.areas
    }
}

/// What a triangle of a [`TerrainNavmesh`] lies on, for the costs of paths.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum NavmeshArea {
    /// Dry ground or rock.
    Ground,
    /// A road, with its bridges and tunnels.
    Road,
    /// Water that can be waded.
    Shallows,
}

/// The maps of a [`Part::Ground`] or a [`Part::Rock`], for the game's own shader. A terrain without
/// materials has none.
#[derive(Component, Clone, Debug)]
#[non_exhaustive]
pub struct GroundMaps {
    /// The ground's colour as it is seen from afar.
    pub color: Handle<Image>,
    /// The splat maps as the layers of an array, with four materials in each. A far tile has none.
    pub weights: Option<Handle<Image>>,
    /// The number of those layers.
    pub layers: u32,
    /// The x and z of the centres of their corner texels, in the mesh's coordinates.
    pub area: Rect,
    /// On rock, the numbers of the materials of its walls and of its floors.
    pub rock_materials: Option<[usize; 2]>,
}
