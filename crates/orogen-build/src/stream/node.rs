//! A terrain's tiles and far tiles as a quadtree.

use std::collections::{BTreeMap, HashMap};

use orogen_bake::description::{Bounds, DataFile, Description, FarTileEntry, MeshFile, TileEntry};
use serde::Serialize;

/// A tile, or up to four nodes of the next lower level.
#[derive(Default, Serialize)]
pub(super) struct Node<'a> {
    pub(super) level: u32,
    pub(super) x: u32,
    pub(super) z: u32,
    origin: [f32; 3],
    bounds: Bounds,
    #[serde(skip_serializing_if = "<[_]>::is_empty")]
    lods: &'a [MeshFile],
    /// Its single files, by their kind.
    #[serde(flatten)]
    parts: BTreeMap<&'a str, &'a str>,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    splats: Vec<&'a str>,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    cover: Vec<&'a str>,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub(super) children: Vec<Node<'a>>,
    /// The file to which its children have moved.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub(super) page: Option<String>,
}

/// The nodes of one level, by row and column.
type Level<'a> = BTreeMap<[u32; 2], Node<'a>>;

/// The root, unless there are no tiles.
pub(super) fn tree(description: &Description) -> Option<Node<'_>> {
    let by_place = |far: &'_ FarTileEntry| [far.level, far.x, far.z];
    let far_tiles = description.far_tiles.iter();
    let far_tiles: HashMap<_, _> = far_tiles.map(|far| (by_place(far), far)).collect();
    let mut level = tiles(description);
    while level.len() > 1 {
        level = parents(level);
        for node in level.values_mut() {
            if let Some(far) = far_tiles.get(&[node.level, node.x, node.z]) {
                node.add_far_tile(far);
            }
        }
    }
    level.into_values().next()
}

fn tiles(description: &Description) -> Level<'_> {
    let tiles = description.tiles.iter();
    let mut level: Level = tiles.map(|it| ([it.z, it.x], Node::of_tile(it))).collect();
    for data in &description.data {
        // An untiled terrain's files name no tile.
        let [x, z] = data.tile.unwrap_or_default();
        if let Some(node) = level.get_mut(&[z, x]) {
            node.add_data(data);
        }
    }
    level
}

fn parents(children: Level) -> Level {
    let mut level = Level::new();
    for ([z, x], child) in children {
        let parent = level.entry([z / 2, x / 2]).or_insert_with(|| Node {
            level: child.level + 1,
            x: x / 2,
            z: z / 2,
            origin: child.origin,
            bounds: child.bounds,
            ..Node::default()
        });
        parent.bounds = parent.bounds.union(child.bounds);
        parent.children.push(child);
    }
    level
}

impl<'a> Node<'a> {
    /// The files that it and its children name.
    pub(super) fn file_names(&self) -> Vec<&str> {
        let mut names: Vec<&str> = self.parts.values().copied().collect();
        for lod in self.lods {
            names.push(&lod.file);
            names.extend(lod.normal_map.as_deref());
        }
        names.extend(self.splats.iter().chain(&self.cover));
        names.extend(self.page.as_deref());
        names.extend(self.children.iter().flat_map(Self::file_names));
        names
    }

    fn of_tile(tile: &'a TileEntry) -> Self {
        let mut node = Self {
            x: tile.x,
            z: tile.z,
            origin: tile.origin,
            bounds: tile.bounds,
            lods: &tile.lods,
            ..Self::default()
        };
        node.add_part("collider", tile.collider.as_ref().map(|it| &it.file));
        node
    }

    fn add_data(&mut self, data: &'a DataFile) {
        if data.triangles == Some(0) || data.count == Some(0) {
            return;
        }
        match data.kind.as_str() {
            "splat" => self.splats.push(&data.file),
            "cover" => self.cover.push(&data.file),
            "scatter" => self.add_part("placements", Some(&data.file)),
            kind @ ("color" | "shade" | "water" | "roads" | "roads_collider" | "navmesh") => {
                self.add_part(kind, Some(&data.file));
            }
            _ => {}
        }
    }

    fn add_far_tile(&mut self, far: &'a FarTileEntry) {
        self.origin = far.origin;
        self.lods = std::slice::from_ref(&far.mesh);
        self.add_part("color", far.color.as_ref());
        self.add_part("water", far.water.as_ref());
        self.add_part("placements", far.placements.as_ref());
    }

    fn add_part(&mut self, kind: &'a str, file: Option<&'a String>) {
        self.parts.extend(file.map(|file| (kind, file.as_str())));
    }
}
