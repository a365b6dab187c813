//! The manifest as an asset: for each tile, the sources of its pieces.

use std::path::Path;
use std::sync::Arc;

use bevy::asset::io::Reader;
use bevy::asset::{AssetLoader, AssetPath, LoadContext};
use bevy::math::bounding::Aabb3d;
use bevy::platform::collections::HashMap;
use bevy::prelude::*;

use crate::error::Error;
use crate::file::File;
use crate::listing::{self, Listing};
use crate::source::{Files, Part, Source, TerrainPiece};

/// The shader blends this many materials.
pub(crate) const MOST_MATERIALS: usize = 16;
/// A level may embed its colours and its normals.
const BAKED_IMAGES: usize = 2;

/// A terrain's `NAME.json`. Load it with the `AssetServer`, and give it to a
/// [`Terrain`](crate::Terrain).
#[derive(Asset, TypePath, Debug)]
pub struct Manifest {
    pub(crate) tiles: Arc<[Tile]>,
    pub(crate) materials: Vec<Paint>,
}

#[derive(Debug)]
pub(crate) struct Tile {
    pub(crate) bounds: Aabb3d,
    pub(crate) levels: Vec<Level>,
    /// Water and roads, which show with any level.
    pub(crate) overlays: Vec<Arc<Source>>,
    pub(crate) colliders: Vec<Arc<Source>>,
    pub(crate) scatter: Option<Arc<Source>>,
}

#[derive(Debug)]
pub(crate) struct Level {
    /// In metres.
    pub(crate) error: f32,
    pub(crate) source: Arc<Source>,
}

/// One of the recipe's materials.
#[derive(Debug)]
pub(crate) struct Paint {
    pub(crate) color: Color,
    pub(crate) texture: Option<Handle<Image>>,
}

#[derive(TypePath)]
pub(crate) struct ManifestLoader;

impl AssetLoader for ManifestLoader {
    type Asset = Manifest;
    type Settings = ();
    type Error = BevyError;

    async fn load(
        &self,
        reader: &mut dyn Reader,
        _settings: &(),
        context: &mut LoadContext<'_>,
    ) -> Result<Manifest> {
        let mut json = Vec::new();
        reader.read_to_end(&mut json).await?;
        let listing = Listing::parse(&json)?;
        let path = context.path().clone_owned();
        if listing.materials.len() > MOST_MATERIALS {
            warn!("{path} has over {MOST_MATERIALS} materials, so its meshes' own colours show");
        }

        let index = Index::new(&listing, &path);
        let tiles = listing.tiles.iter().map(|tile| index.tile(tile));
        let materials = listing.materials.iter();
        Ok(Manifest {
            tiles: tiles.collect::<Result<_, Error>>()?,
            materials: materials.map(|listed| paint(listed, context)).collect(),
        })
    }
}

fn paint(material: &listing::Material, context: &mut LoadContext) -> Paint {
    let path = material.texture.as_deref().and_then(texture_path);
    let [red, green, blue] = material.color;
    Paint {
        color: Color::srgb_u8(red, green, blue),
        texture: path.map(|path| context.load(path)),
    }
}

fn texture_path(text: &str) -> Option<AssetPath<'static>> {
    AssetPath::try_parse(text)
        .map(AssetPath::into_owned)
        .inspect_err(|error| error!("the texture `{text}` is not an asset's path: {error}"))
        .ok()
}

/// A listing whose files are found by name, and whose data by tile and kind.
struct Index<'a> {
    listing: &'a Listing,
    files: HashMap<&'a str, File>,
    data: HashMap<([u32; 2], &'a str), Vec<&'a str>>,
}

impl<'a> Index<'a> {
    fn new(listing: &'a Listing, manifest: &AssetPath) -> Self {
        let mut files = HashMap::new();
        for listed in listing.files.iter().filter(|file| is_plain(&file.name)) {
            let file = File {
                path: manifest.resolve_embed(&AssetPath::from_path(Path::new(&listed.name))),
                bytes: listed.bytes,
                hash: listed.hash.clone(),
            };
            files.insert(listed.name.as_str(), file);
        }
        let mut data = HashMap::<_, Vec<_>>::new();
        for listed in &listing.data {
            let names = data.entry((listed.tile, listed.kind.as_str()));
            names.or_default().push(listed.file.as_str());
        }
        Self {
            listing,
            files,
            data,
        }
    }

    fn tile(&self, tile: &listing::Tile) -> Result<Tile, Error> {
        let first = |kind| self.names(tile, kind).first().copied();
        let source = |part, name: Option<&str>| {
            let source = name.map(|name| self.source(tile, part, name));
            source.transpose()
        };
        let level = |mesh: &listing::Mesh| {
            let source = self.source(tile, Part::Ground, &mesh.file)?;
            let error = mesh.error;
            Ok(Level { error, source })
        };

        // A recipe without `collider` collides with what is drawn.
        let finest = tile.lods.iter().min_by(|a, b| a.error.total_cmp(&b.error));
        let ground = tile.collider.as_ref().or(finest);
        let roads = first("roads_collider").or(first("roads"));
        let colliders = [
            source(Part::GroundCollider, ground.map(|mesh| mesh.file.as_str()))?,
            source(Part::RoadsCollider, roads)?,
        ];
        let overlays = [
            source(Part::Water, first("water"))?,
            source(Part::Roads, first("roads"))?,
        ];
        Ok(Tile {
            bounds: Aabb3d {
                min: tile.bounds.min.into(),
                max: tile.bounds.max.into(),
            },
            levels: tile.lods.iter().map(level).collect::<Result<_, Error>>()?,
            overlays: overlays.into_iter().flatten().collect(),
            colliders: colliders.into_iter().flatten().collect(),
            scatter: source(Part::Scatter, first("scatter"))?,
        })
    }

    fn source(&self, tile: &listing::Tile, part: Part, name: &str) -> Result<Arc<Source>, Error> {
        let buffer = name.strip_suffix(".gltf").map(|stem| format!("{stem}.bin"));
        let mut files = Files {
            main: self.file(name)?,
            buffer: buffer.and_then(|name| self.file(&name).ok()),
            splats: Vec::new(),
        };
        let mut texels = 0.0;
        if part == Part::Ground {
            files.splats = self.splats(tile)?;
            texels = self.texels(tile, files.splats.len());
        }
        let piece = TerrainPiece {
            tile: UVec2::new(tile.x, tile.z),
            part,
        };
        Ok(Arc::new(Source::new(piece, files, area(tile), texels)))
    }

    fn splats(&self, tile: &listing::Tile) -> Result<Vec<File>, Error> {
        if self.listing.materials.len() > MOST_MATERIALS {
            return Ok(Vec::new());
        }
        let names = self.names(tile, "splat").iter();
        names.map(|name| self.file(name)).collect()
    }

    /// The most texels that a level of `tile` decodes. Each image has one for every sample.
    fn texels(&self, tile: &listing::Tile, splats: usize) -> f64 {
        let Some(spacing) = self.listing.spacing.map(Vec2::from) else {
            return 0.0;
        };
        let count_in = |size: Vec2| (size / spacing).round();
        let samples = count_in(area(tile).size()) + 1.0;
        let mut uv_sets = tile.uv.iter().flatten();
        let is_baked = uv_sets.any(|set| count_in(set.size.into()) == samples);
        let images = splats + if is_baked { BAKED_IMAGES } else { 0 };
        samples.as_dvec2().element_product() * images as f64
    }

    fn names(&self, tile: &listing::Tile, kind: &'a str) -> &[&'a str] {
        let names = self.data.get(&([tile.x, tile.z], kind));
        names.map_or(&[], Vec::as_slice)
    }

    fn file(&self, name: &str) -> Result<File, Error> {
        let file = self.files.get(name).cloned();
        file.ok_or_else(|| Error::Unlisted(name.to_owned()))
    }
}

fn area(tile: &listing::Tile) -> Rect {
    let [min, max] = [tile.bounds.min, tile.bounds.max].map(Vec3::from);
    Rect::from_corners(min.xz(), max.xz())
}

/// Whether `name` stays in the manifest's folder.
fn is_plain(name: &str) -> bool {
    Path::new(name).file_name() == Some(name.as_ref())
}
