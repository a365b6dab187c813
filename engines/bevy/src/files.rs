//! A terrain that `orogen build` has written: its stream manifest as a tree of sources.

mod accessor;
mod file;
mod glb;
mod listing;
mod loader;
mod placements;

use std::sync::Arc;

use bevy::asset::AssetPath;
use bevy::math::bounding::Aabb3d;
use bevy::prelude::*;

use self::file::Folder;
use self::listing::Listing;
pub(crate) use self::loader::{ManifestLoader, reload_mended};
use crate::content::{Collider, Drawable, MapSources, Navmesh, Role, Texels, Texture};
use crate::error::Error;
use crate::manifest::{
    Description, MOST_MATERIALS, ModelLod, NamedColor, Placer, Surface, TerrainMaterial, Variation,
};
use crate::source::Source;
use crate::tree::{Address, Children, Lod, Node, Page, TOP_LEVEL};

/// What a triangle of ground takes for drawing and for height queries, however its file is packed.
const BYTES_A_TRIANGLE: u64 = 56;
/// What the sources of a page's nodes take, for each byte of its file.
const PAGE_GROWTH: u64 = 3;

/// `texture` loads one of the game's images.
fn describe(
    listing: Listing,
    path: &AssetPath,
    mut texture: impl FnMut(&str) -> Option<Handle<Image>>,
) -> Result<Description, Error> {
    if listing.materials.len() > MOST_MATERIALS {
        return Err(Error::Incomplete("a list of at most 32 materials"));
    }
    let materials: Vec<_> = listing
        .materials
        .into_iter()
        .map(|listed| TerrainMaterial {
            named_color: NamedColor {
                name: listed.name,
                color: listed.color,
            },
            surface: listed.surface,
            texture: listed.texture.as_deref().and_then(&mut texture),
        })
        .collect();
    let reader = TreeReader {
        folder: Folder::new(path.clone_owned(), listing.files),
        spacing: listing.spacing.map_or(Vec2::INFINITY, Vec2::from),
        materials: materials.iter().map(|it| it.named_color.clone()).collect(),
    };
    let horizon = listing
        .horizon
        .map(|name| reader.drawable(&name, Role::Water));
    Ok(Description {
        root: reader.node(listing.root, TOP_LEVEL)?,
        horizon: horizon.transpose()?,
        materials,
        surfaces: each(listing.surfaces, |surface| reader.surface(surface))?,
        models: each(listing.models, |model| reader.model(model))?,
        placers: each(listing.placements, |placer| reader.placer(placer))?,
        cover: listing.cover,
        has_navmesh: listing.navmesh.is_some(),
    })
}

/// Turns the entries of a stream manifest, or of one of its pages, into sources.
struct TreeReader {
    folder: Folder,
    /// The metres between a grid's samples.
    spacing: Vec2,
    materials: Arc<[NamedColor]>,
}

impl TreeReader {
    /// Its level must be less than `above`, so that no page can lead back to itself.
    fn node(&self, listed: listing::NodeEntry, above: u32) -> Result<Arc<Node>, Error> {
        let (level, tile) = (listed.level, UVec2::new(listed.x, listed.z));
        if level >= above {
            return Err(Error::Incomplete("a tree whose levels fall"));
        }
        let bounds = Aabb3d {
            min: listed.bounds.min.into(),
            max: listed.bounds.max.into(),
        };
        let empty = Node::new(Address { level, tile }, bounds);
        let size = self.map_size(&empty);
        let map = |name: &String| self.folder.texels(name, Some(size));
        let maps = MapSources {
            color: listed.color.as_ref().map(map).transpose()?,
            shade: listed.shade.as_ref().map(map).transpose()?,
            splats: each(&listed.splats, map)?,
        };
        let maps = maps.combine(&self.materials);
        let role = if maps.is_empty() {
            Role::PlainGround
        } else {
            Role::MappedGround
        };

        // A recipe without `collider` collides with what is drawn.
        let finest = listed
            .lods
            .iter()
            .min_by(|a, b| a.error.total_cmp(&b.error));
        let ground = listed.collider.iter().chain(finest.map(|lod| &lod.file));
        let roads = listed.roads_collider.iter().chain(&listed.roads);
        let drawable = |name: &Option<String>, role| {
            name.as_ref()
                .map(|name| self.drawable(name, role))
                .transpose()
        };
        let placements = listed.placements.map(|name| self.folder.placements(&name));
        Ok(Arc::new(Node {
            lods: each(&listed.lods, |lod| self.lod(lod, role, size))?,
            water: drawable(&listed.water, Role::Water)?,
            roads: drawable(&listed.roads, Role::Roads)?,
            placements: placements.transpose()?,
            navmesh: listed.navmesh.map(|name| self.navmesh(&name)).transpose()?,
            cover: each(&listed.cover, |name| name.as_ref().map(map).transpose())?,
            maps,
            ground_collider: each(ground, |name| self.collider(name))?,
            roads_collider: each(roads, |name| self.collider(name))?,
            children: match listed.page {
                Some(name) => Children::Paged(self.page(&name, level)?),
                None => Children::Listed(each(listed.children, |it| self.node(it, level))?),
            },
            ..empty
        }))
    }

    /// A tile's maps have a texel for each sample, and a far tile's about as many.
    fn map_size(&self, node: &Node) -> UVec2 {
        let cells = node.area().size() / self.spacing / (node.address.level as f32).exp2();
        (cells.round() + 1.0).as_uvec2()
    }

    fn lod(&self, listed: &listing::LodEntry, role: Role, map_size: UVec2) -> Result<Lod, Error> {
        let normals = listed.normal_map.iter();
        let images: Vec<_> = each(normals, |name| self.image(name, Some(map_size)))?;
        let image_bytes = images.iter().map(|(_, texels)| texels.estimate).sum();
        let geometry = self.folder.geometry(&listed.file, images)?;
        let estimate = geometry
            .estimate
            .max(u64::from(listed.triangles) * BYTES_A_TRIANGLE);
        Ok(Lod {
            error: listed.error,
            mesh: Drawable::source(&geometry.estimated(estimate), role),
            image_bytes: Texture::with_mipmaps(image_bytes),
        })
    }

    fn page(&self, name: &str, level: u32) -> Result<Source<Page>, Error> {
        let file = self.folder.file(name)?;
        let bytes = file.estimate.saturating_mul(PAGE_GROWTH);
        let (path, spacing) = (self.folder.manifest().clone(), self.spacing);
        let materials = self.materials.clone();
        let inputs = (&self.materials, spacing.to_array().map(f32::to_bits));
        let page = file.map(inputs, move |json, _| {
            let listed: listing::PageEntry = listing::parse(&json)?;
            let reader = Self {
                folder: Folder::new(path.clone(), listed.files),
                spacing,
                materials: materials.clone(),
            };
            let children = each(listed.children, |child| reader.node(child, level))?;
            Ok(Page { children, bytes })
        });
        Ok(page.estimated(bytes))
    }

    fn surface(&self, listed: listing::SurfaceEntry) -> Result<Surface, Error> {
        let resolution = UVec2::from(listed.resolution).max(UVec2::ONE);
        let names = [&listed.color, &listed.normal, &listed.height_roughness];
        let images = each(names, |name| self.folder.texels(name, Some(resolution)))?;
        Ok(Surface {
            name: listed.name,
            size: listed.size,
            resolution,
            mean: listed.mean,
            is_regular: listed.regular,
            images: Source::all(images),
        })
    }

    fn model(&self, listed: listing::ModelEntry) -> Result<(String, Vec<Variation>), Error> {
        let images: Vec<_> = each(&listed.images, |name| self.image(name, None))?;
        let lod = |lod: listing::LodEntry| {
            let mesh = Drawable::source(
                &self.folder.geometry(&lod.file, images.clone())?,
                Role::Model,
            );
            Ok(ModelLod {
                error: lod.error,
                mesh,
            })
        };
        let variations = each(listed.variations, |variation| {
            let collider = variation.collider.map(|mesh| self.collider(&mesh.file));
            Ok(Variation {
                lods: each(variation.lods, lod)?,
                collider: collider.transpose()?,
            })
        })?;
        Ok((listed.name, variations))
    }

    fn placer(&self, listed: listing::PlacerEntry) -> Result<(String, Placer), Error> {
        let files = each(&listed.files, |name| self.folder.placements(name))?;
        let placer = Placer {
            model: listed.model,
            files: (listed.kind != "scatter").then_some(files),
        };
        Ok((listed.name, placer))
    }

    fn drawable(&self, name: &str, role: Role) -> Result<Source<Drawable>, Error> {
        Ok(Drawable::source(
            &self.folder.geometry(name, Vec::new())?,
            role,
        ))
    }

    fn collider(&self, name: &str) -> Result<Source<Collider>, Error> {
        Ok(Collider::source(&self.folder.geometry(name, Vec::new())?))
    }

    fn navmesh(&self, name: &str) -> Result<Source<Navmesh>, Error> {
        Ok(Navmesh::source(&self.folder.geometry(name, Vec::new())?))
    }

    fn image(&self, name: &str, size: Option<UVec2>) -> Result<(String, Source<Texels>), Error> {
        Ok((name.to_owned(), self.folder.texels(name, size)?))
    }
}

fn each<I: IntoIterator, T, C: FromIterator<T>>(
    items: I,
    convert: impl FnMut(I::Item) -> Result<T, Error>,
) -> Result<C, Error> {
    items.into_iter().map(convert).collect()
}
