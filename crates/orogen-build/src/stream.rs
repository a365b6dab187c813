//! The stream manifest and its pages: what a game reads first, and only as far as it looks.
//!
//! They repeat a part of the manifest as a quadtree, with the hashes of the files that they name.

mod node;

use std::collections::{BTreeMap, HashMap};
use std::io;

use orogen_bake::description::{
    Agent, Bounds, Description, MaterialEntry, MeshFile, ModelEntry, PlacementEntry, SurfaceEntry,
};
use orogen_bake::{CoverRule, PlacementKind};
use serde::Serialize;

use crate::record::FileRecord;
use node::Node;

/// The newest version of the format.
const FORMAT: u32 = 1;
/// The levels of the tree that a page holds.
const PAGE_LEVELS: u32 = 3;
/// The digits of a hash that are enough to tell two versions of a file apart.
const HASH_DIGITS: usize = 16;

/// The stream manifest or one of its pages.
pub(crate) struct StreamFile {
    pub(crate) record: FileRecord,
    pub(crate) text: String,
}

#[derive(Serialize)]
struct StreamManifest<'a> {
    format: u32,
    kind: &'a str,
    bounds: Bounds,
    #[serde(skip_serializing_if = "Option::is_none")]
    spacing: Option<[f32; 2]>,
    #[serde(skip_serializing_if = "Option::is_none")]
    sea_level: Option<f32>,
    #[serde(skip_serializing_if = "<[_]>::is_empty")]
    materials: &'a [MaterialEntry],
    #[serde(skip_serializing_if = "<[_]>::is_empty")]
    surfaces: &'a [SurfaceEntry],
    #[serde(skip_serializing_if = "<[_]>::is_empty")]
    models: &'a [ModelEntry],
    #[serde(skip_serializing_if = "<[_]>::is_empty")]
    cover: &'a [CoverRule],
    #[serde(skip_serializing_if = "Option::is_none")]
    navmesh: Option<Agent>,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    placements: Vec<LocatedPlacements<'a>>,
    #[serde(skip_serializing_if = "Option::is_none")]
    horizon: Option<&'a str>,
    root: Node<'a>,
    files: FileTable,
}

#[derive(Serialize)]
struct LocatedPlacements<'a> {
    #[serde(flatten)]
    entry: &'a PlacementEntry,
    /// The files that hold any of a prop or a row, so that a game can find it from afar.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    files: Vec<&'a str>,
}

#[derive(Serialize)]
struct Page<'a> {
    children: Vec<Node<'a>>,
    files: FileTable,
}

type FileTable = BTreeMap<String, FileVersion>;

#[derive(Clone, Serialize)]
struct FileVersion {
    bytes: u64,
    hash: String,
}

/// The files of a terrain whose outputs have these `records`, each after those that it names.
/// A terrain without meshes has none.
pub(crate) fn files(
    stem: &str,
    description: &Description,
    records: &[FileRecord],
) -> io::Result<Vec<StreamFile>> {
    let Some(mut root) = node::tree(description) else {
        return Ok(Vec::new());
    };
    let mut writer = StreamWriter {
        stem,
        versions: records.iter().map(version).collect(),
        files: Vec::new(),
    };
    for child in &mut root.children {
        writer.paginate(child)?;
    }
    let mut manifest = StreamManifest::new(description, root);
    manifest.files = writer.table(manifest.file_names());
    writer.write(format!("{stem}_stream.json"), &manifest)?;
    Ok(writer.files)
}

impl<'a> StreamManifest<'a> {
    fn new(description: &'a Description, root: Node<'a>) -> Self {
        let horizon = description.data.iter().find(|data| data.kind == "horizon");
        Self {
            format: FORMAT,
            kind: &description.kind,
            bounds: description.bounds,
            spacing: description.spacing,
            sea_level: description.sea_level,
            materials: &description.materials,
            surfaces: &description.surfaces,
            models: &description.models,
            cover: &description.cover,
            navmesh: description.navmesh,
            placements: located_placements(description),
            horizon: horizon.map(|data| data.file.as_str()),
            root,
            files: FileTable::new(),
        }
    }

    fn file_names(&self) -> Vec<&str> {
        let mut names = self.root.file_names();
        names.extend(self.horizon);
        names.extend(self.placements.iter().flat_map(|named| &named.files));
        for surface in self.surfaces {
            let images = [&surface.color, &surface.normal, &surface.height_roughness];
            names.extend(images.map(String::as_str));
        }
        for model in self.models {
            names.extend(model.images.iter().map(String::as_str));
            names.extend(meshes_of(model).map(|mesh| mesh.file.as_str()));
        }
        names
    }
}

fn meshes_of(model: &ModelEntry) -> impl Iterator<Item = &MeshFile> {
    let variations = model.variations.iter();
    variations.flat_map(|variation| variation.lods.iter().chain(&variation.collider))
}

fn located_placements(description: &Description) -> Vec<LocatedPlacements<'_>> {
    let mut files: HashMap<&str, Vec<&str>> = HashMap::new();
    for data in description.data.iter().filter(|it| it.kind == "scatter") {
        for name in &data.names {
            files.entry(name).or_default().push(&data.file);
        }
    }
    let mut located = Vec::new();
    for entry in &description.placements {
        let files = match entry.kind {
            PlacementKind::Scatter => None,
            PlacementKind::Prop | PlacementKind::Row => files.remove(entry.name.as_str()),
        };
        located.push(LocatedPlacements {
            entry,
            files: files.unwrap_or_default(),
        });
    }
    located
}

struct StreamWriter<'a> {
    stem: &'a str,
    /// Those of the terrain's outputs, and of the pages so far.
    versions: HashMap<String, FileVersion>,
    files: Vec<StreamFile>,
}

impl StreamWriter<'_> {
    /// Moves the children of every third level under `node` to pages.
    fn paginate(&mut self, node: &mut Node) -> io::Result<()> {
        for child in &mut node.children {
            self.paginate(child)?;
        }
        if (node.level + 1).is_multiple_of(PAGE_LEVELS) {
            let children = std::mem::take(&mut node.children);
            let files = self.table(children.iter().flat_map(Node::file_names));
            let Node { level, x, z, .. } = node;
            let name = format!("{}_stream{level}_x{x}_z{z}.json", self.stem);
            self.write(name.clone(), &Page { children, files })?;
            node.page = Some(name);
        }
        Ok(())
    }

    /// The versions of some files, and of the buffer of each `.gltf` among them.
    fn table<'n>(&self, names: impl IntoIterator<Item = &'n str>) -> FileTable {
        let with_buffer = |name: &str| {
            let buffer = name.strip_suffix(".gltf").map(|it| format!("{it}.bin"));
            buffer.into_iter().chain([name.to_owned()])
        };
        let row = |name: String| {
            let version = self.versions.get(&name)?.clone();
            Some((name, version))
        };
        let names = names.into_iter().flat_map(with_buffer);
        names.filter_map(row).collect()
    }

    fn write(&mut self, name: String, content: &impl Serialize) -> io::Result<()> {
        let text = serde_json::to_string(content)?;
        let record = FileRecord::of_text(name, &text);
        self.versions.extend([version(&record)]);
        self.files.push(StreamFile { record, text });
        Ok(())
    }
}

fn version(record: &FileRecord) -> (String, FileVersion) {
    let version = FileVersion {
        bytes: record.bytes,
        hash: record.hash.chars().take(HASH_DIGITS).collect(),
    };
    (record.name.clone(), version)
}
