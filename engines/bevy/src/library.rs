//! A terrain that the `orogen` crate makes while the game runs, as a tree of sources.
//!
//! It has no far tiles. A page of the lowest level computes its four tiles, and holds them.

mod convert;

use std::sync::Arc;
use std::sync::atomic::{AtomicU64, Ordering};

use bevy::math::bounding::Aabb3d;
use bevy::prelude::*;

use crate::cache::Content;
use crate::content::{Collider, Drawable, Geometry, MapSources, Placements, Role, Texels};
use crate::error::Error;
use crate::manifest::{
    Description, Manifest, ModelLod, NamedColor, Placer, Surface, TerrainMaterial, Variation,
    texture_path,
};
use crate::source::Source;
use crate::tree::{Address, Children, Lod, Node, Page};

/// No ground lies farther above or below 0. It bounds the tiles that are not computed yet.
const HIGHEST: f32 = 1e6;

impl Manifest {
    /// Shows `terrain` as it would be shown once built. Give the result to `AssetServer::add`.
    ///
    /// This makes the surfaces, the models and one tile, so call it in a task. Every other tile is
    /// computed when it comes within `view_distance`.
    pub fn from_library(
        terrain: orogen::Terrain,
        server: &AssetServer,
    ) -> Result<Self, orogen::Error> {
        static WORLDS: AtomicU64 = AtomicU64::new(0);
        let materials = terrain
            .materials()?
            .into_iter()
            .map(|listed| TerrainMaterial {
                named_color: NamedColor {
                    name: listed.name,
                    color: listed.color,
                },
                surface: listed.surface,
                texture: listed
                    .texture
                    .as_deref()
                    .and_then(texture_path)
                    .map(|it| server.load(it)),
            });
        let materials: Vec<_> = materials.collect();
        let world = Arc::new(Generator {
            number: WORLDS.fetch_add(1, Ordering::Relaxed),
            tile_cells: UVec2::from(terrain.tile(0, 0)?.resolution) - 1,
            materials: materials.iter().map(|it| it.named_color.clone()).collect(),
            cover: terrain
                .cover_rules()
                .into_iter()
                .map(|rule| rule.name)
                .collect(),
            terrain,
        });
        let terrain = &world.terrain;
        let level = UVec2::from(terrain.tiles())
            .max_element()
            .next_power_of_two()
            .ilog2()
            .max(1);
        let horizon = terrain
            .horizon()?
            .map(|mesh| world.geometry("the horizon", mesh));
        Ok(Self(Arc::new(Description {
            root: world.group(Address {
                level,
                tile: UVec2::ZERO,
            }),
            horizon: horizon.map(|geometry| Drawable::source(&geometry, Role::Water)),
            materials,
            surfaces: terrain
                .surfaces()?
                .into_iter()
                .map(|it| world.surface(it))
                .collect(),
            models: terrain
                .models()?
                .into_iter()
                .map(|it| world.model(it))
                .collect(),
            placers: terrain
                .placements()
                .into_iter()
                .map(|it| world.placer(it))
                .collect(),
            cover: terrain
                .cover_rules()
                .into_iter()
                .map(convert::cover_rule)
                .collect(),
            has_navmesh: false,
        })))
    }
}

struct Generator {
    terrain: orogen::Terrain,
    /// Tells its sources from those of any other world.
    number: u64,
    /// The cells of a whole tile.
    tile_cells: UVec2,
    materials: Arc<[NamedColor]>,
    /// The names of the rules.
    cover: Vec<String>,
}

impl Generator {
    fn group(self: &Arc<Self>, address: Address) -> Arc<Node> {
        let generator = self.clone();
        let name = format!(
            "the tiles of x{} z{} at level {}",
            address.tile.x, address.tile.y, address.level
        );
        let page = Source::computed(&name, self.number, move |_| generator.page(address));
        Arc::new(Node {
            children: Children::Paged(page),
            ..Node::new(address, self.bounds(address, -HIGHEST, HIGHEST))
        })
    }

    fn page(self: &Arc<Self>, parent: Address) -> Result<Page, Error> {
        let level = parent.level - 1;
        let tiles = [UVec2::ZERO, UVec2::X, UVec2::Y, UVec2::ONE].map(|it| 2 * parent.tile + it);
        let count = UVec2::from(self.terrain.tiles());
        let mut page = Page {
            children: Vec::new(),
            bytes: 0,
        };
        for tile in tiles
            .into_iter()
            .filter(|&tile| (tile << level).cmplt(count).all())
        {
            let address = Address { level, tile };
            if level > 0 {
                page.children.push(self.group(address));
                continue;
            }
            let tile = self.compute(tile)?;
            page.bytes += convert::tile_bytes(&tile);
            page.children.push(Arc::new(self.tile(address, tile)));
        }
        Ok(page)
    }

    fn compute(&self, tile: UVec2) -> Result<orogen::Tile, Error> {
        let tile = self.terrain.tile(tile.x, tile.y);
        tile.map_err(|error| Error::Library(error.to_string()))
    }

    fn bounds(&self, address: Address, lowest: f32, highest: f32) -> Aabb3d {
        let last = UVec2::from(self.terrain.resolution()) - 1;
        let corner = |tile: UVec2, height| {
            let sample = (tile << address.level)
                .saturating_mul(self.tile_cells)
                .min(last);
            let place = Vec2::from(self.terrain.origin())
                + sample.as_vec2() * Vec2::from(self.terrain.spacing());
            vec3a(place.x, height, place.y)
        };
        Aabb3d {
            min: corner(address.tile, lowest),
            max: corner(address.tile + 1, highest),
        }
    }

    fn tile(&self, address: Address, mut tile: orogen::Tile) -> Node {
        let name = |part: &str| format!("x{}_z{}_{part}", address.tile.x, address.tile.y);
        let (lowest, highest) = convert::height_range(&tile).unwrap_or((-HIGHEST, HIGHEST));
        let size = UVec2::from(tile.resolution);
        let map = |part: &str, values| self.texels(&name(part), Texels { size, values });
        let color = tile.color_map.map(|png| self.image(&name("color"), png));
        let splats = tile.splat_maps.into_iter().enumerate();
        let maps = MapSources {
            color: color.map(|it| it.estimated(4 * u64::from(size.element_product()))),
            shade: tile.shade_map.map(|png| self.image(&name("shade"), png)),
            splats: splats
                .map(|(index, values)| map(&format!("splat{index}"), values))
                .collect(),
        };
        let maps = maps.combine(&self.materials);
        let role = if maps.is_empty() {
            Role::PlainGround
        } else {
            Role::MappedGround
        };

        let geometry = |part: &str, mesh: Option<_>| mesh.map(|it| self.geometry(&name(part), it));
        let lods = tile.lods.into_iter().enumerate();
        let lods: Vec<_> = lods
            .map(|(index, mesh)| {
                (
                    mesh.error,
                    self.geometry(&name(&format!("lod{index}")), mesh),
                )
            })
            .collect();
        let finest = lods
            .iter()
            .min_by(|a, b| a.0.total_cmp(&b.0))
            .map(|(_, it)| it.clone());
        let roads = geometry("roads", tile.roads);
        let ground_collider = geometry("collider", tile.collider).or(finest);
        let roads_collider = geometry("roads_collider", tile.roads_collider).or(roads.clone());
        let lod = |(error, geometry): (f32, _)| Lod {
            error,
            mesh: Drawable::source(&geometry, role),
            image_bytes: 0,
        };
        let density = |rule: &String| {
            let texels = tile.cover.remove(rule)?.texels.into_iter();
            Some(map(
                &format!("cover_{rule}"),
                texels
                    .map(|[red, green, blue]| [red, green, blue, 255])
                    .collect(),
            ))
        };
        Node {
            lods: lods.into_iter().map(lod).collect(),
            water: geometry("water", tile.water).map(|it| Drawable::source(&it, Role::Water)),
            roads: roads.map(|it| Drawable::source(&it, Role::Roads)),
            cover: self.cover.iter().map(density).collect(),
            placements: Some(self.source(&name("scatter"), move || {
                Ok(convert::placements(&tile.placements))
            })),
            maps,
            ground_collider: ground_collider.iter().map(Collider::source).collect(),
            roads_collider: roads_collider.iter().map(Collider::source).collect(),
            ..Node::new(address, self.bounds(address, lowest, highest))
        }
    }

    fn surface(&self, surface: orogen::SurfaceTextures) -> Surface {
        let size = surface.resolution.into();
        let images = [surface.color, surface.normal, surface.height_roughness]
            .map(|values| Texels { size, values });
        Surface {
            images: self.source(&surface.name, move || Ok(images.to_vec())),
            name: surface.name,
            size: surface.size,
            resolution: size,
            mean: surface.mean,
            is_regular: surface.is_regular,
        }
    }

    fn model(&self, model: orogen::ModelAsset) -> (String, Vec<Variation>) {
        let name = |part: String| format!("{}_{part}", model.name);
        let files = model.images.into_iter().enumerate();
        let images: Vec<_> = files
            .map(|(index, file)| self.image(&name(format!("image{index}")), file))
            .collect();
        let variations = model
            .variations
            .into_iter()
            .enumerate()
            .map(|(number, variation)| {
                let lods = variation.lods.into_iter().enumerate().map(|(level, lod)| {
                    let (error, materials, images) =
                        (lod.error, model.materials.clone(), images.clone());
                    let geometry = self.source(&name(format!("{number}_lod{level}")), move || {
                        Ok(convert::model(&lod, &materials, &images))
                    });
                    ModelLod {
                        error,
                        mesh: Drawable::source(&geometry, Role::Model),
                    }
                });
                let collider = variation
                    .collider
                    .map(|it| self.geometry(&name(format!("{number}_collider")), it));
                Variation {
                    lods: lods.collect(),
                    collider: collider.as_ref().map(Collider::source),
                }
            });
        (model.name.clone(), variations.collect())
    }

    /// Nothing tells where a prop or a row is, so finding it computes every tile.
    fn placer(self: &Arc<Self>, listed: orogen::PlacementEntry) -> (String, Placer) {
        let (generator, name) = (self.clone(), listed.name.clone());
        let everywhere = self.source(&listed.name, move || generator.find(&name));
        let files = (listed.kind != orogen::PlacementKind::Scatter).then(|| vec![everywhere]);
        (
            listed.name,
            Placer {
                model: listed.model,
                files,
            },
        )
    }

    fn find(&self, name: &str) -> Result<Placements, Error> {
        let [columns, rows] = self.terrain.tiles();
        let mut found = Vec::new();
        for tile in (0..rows).flat_map(|row| (0..columns).map(move |column| uvec2(column, row))) {
            found.extend(
                self.compute(tile)?
                    .placements
                    .remove(name)
                    .unwrap_or_default(),
            );
        }
        Ok(convert::placements(&[(name.to_owned(), found)].into()))
    }

    fn geometry(&self, name: &str, mut mesh: orogen::TileMesh) -> Source<Geometry> {
        let normals = mesh
            .normal_image
            .take()
            .map(|png| self.image(&format!("{name}_normal"), png));
        mesh.color_image = None;
        let estimate = 2 * convert::mesh_bytes(&mesh);
        self.source(name, move || Ok(convert::geometry(&mesh, normals.clone())))
            .estimated(estimate)
    }

    fn image(&self, name: &str, file: Vec<u8>) -> Source<Texels> {
        self.source(name, move || Texels::decode(&file))
    }

    fn texels(&self, name: &str, texels: Texels) -> Source<Texels> {
        let bytes = texels.bytes();
        self.source(name, move || Ok(texels.clone()))
            .estimated(bytes)
    }

    /// No two of one type have the same `name`.
    fn source<T: Send + 'static>(
        &self,
        name: &str,
        make: impl Fn() -> Result<T, Error> + Send + Sync + 'static,
    ) -> Source<T> {
        Source::computed(name, self.number, move |_| make())
    }
}
