//! A level's tiles and art, put together as the nodes of one document.

use std::collections::BTreeMap;
use std::io::{self, Write};

use glam::{Quat, UVec2, Vec3};
use orogen_core::Surface;
use orogen_export::gltf::{
    GltfWriter, ImageSource, MaterialKind, MeshId, NodeId, Packing, SceneNode, Submesh, Textures,
    submeshes,
};
use orogen_texture::GroundLayer;

use super::paint::Paint;
use super::tile::{SceneGround, SceneTile};
use crate::grid::art::{Art, RoadPart};
use crate::grid::terrain::Terrain;
use crate::name::Name;
use crate::storage::ground_textures;
use crate::tile::RockPart;

/// All that a scene holds.
pub(super) struct Level<'a> {
    pub(super) terrain: &'a Terrain,
    pub(super) art: &'a Art,
    pub(super) tiles: Vec<SceneTile>,
    /// The sea past the border.
    pub(super) horizon: Vec<Surface>,
}

/// The mesh of each model's variations, by the numbers of the two.
type ModelMeshes = BTreeMap<(u16, u8), Option<MeshId>>;

impl Level<'_> {
    pub(super) fn write(&self, out: &mut dyn Write) -> io::Result<()> {
        let materials = self
            .terrain
            .recipe
            .materials
            .iter()
            .zip(&self.art.materials);
        let ground_paints = materials.map(|(material, layer)| Paint::new(&material.name, layer));
        let ground_paints = ground_paints.collect::<io::Result<Vec<_>>>()?;
        let road_paints = self.road_paints()?;

        let mut document = GltfWriter::new(Packing::default());
        self.add_ground(&mut document, &ground_paints)?;
        self.add_water(&mut document)?;
        self.add_roads(&mut document, &road_paints)?;
        let meshes = self.add_models(&mut document)?;
        self.add_placements(&mut document, &meshes);
        document.write_glb(out)
    }

    fn road_paints(&self) -> io::Result<Vec<(&GroundLayer, Paint)>> {
        let mut paints: Vec<(&GroundLayer, Paint)> = Vec::new();
        for part in self.tiles.iter().flat_map(|tile| &tile.roads.1) {
            if !paints.iter().any(|(layer, _)| **layer == part.layer) {
                paints.push((&part.layer, Paint::new(&part.name, &part.layer)?));
            }
        }
        Ok(paints)
    }

    fn add_ground<'a>(
        &'a self,
        document: &mut GltfWriter<'a>,
        paints: &'a [Paint],
    ) -> io::Result<()> {
        let painted = |(&material, surface): (&usize, _)| Submesh {
            surface,
            material: paints[material].material(),
        };
        let mut group = Group::new("ground");
        // A scene needs a node, even if its ground is all hole.
        group.node(document);
        for tile in &self.tiles {
            let name = group.tile_name(tile.at);
            let (origin, ground) = &tile.ground;
            let submeshes: Vec<_> = match ground {
                SceneGround::Split(parts) => parts.iter().map(painted).collect(),
                SceneGround::Whole(surface, images) => {
                    let [colors, normals] = images
                        .each_ref()
                        .map(|png| png.as_deref().map(ImageSource::Embedded));
                    let textures = ground_textures(&self.terrain.recipe.output, colors, normals);
                    let material = MaterialKind::Ground.material(&name, surface, textures);
                    let rock = tile.rock.iter().map(RockPart::submesh);
                    [Submesh { surface, material }]
                        .into_iter()
                        .chain(rock)
                        .collect()
                }
            };
            group.add_mesh(document, &name, *origin, &submeshes)?;
        }
        Ok(())
    }

    fn add_water<'a>(&'a self, document: &mut GltfWriter<'a>) -> io::Result<()> {
        let submesh = |surface| Submesh {
            surface,
            material: MaterialKind::Water.material("", surface, Textures::default()),
        };
        let mut group = Group::new("water");
        for tile in &self.tiles {
            let (origin, surface) = &tile.water;
            group.add_mesh(
                document,
                &group.tile_name(tile.at),
                *origin,
                &[submesh(surface)],
            )?;
        }
        let horizon: Vec<Submesh> = self.horizon.iter().map(submesh).collect();
        group.add_mesh(document, "horizon", Vec3::ZERO, &horizon)
    }

    fn add_roads<'a>(
        &'a self,
        document: &mut GltfWriter<'a>,
        paints: &'a [(&GroundLayer, Paint)],
    ) -> io::Result<()> {
        let painted = |part: &'a RoadPart| {
            let paint = paints.iter().find(|(layer, _)| **layer == part.layer);
            Submesh {
                surface: &part.surface,
                material: paint.expect("each part has a paint").1.material(),
            }
        };
        let mut group = Group::new("roads");
        for tile in &self.tiles {
            let (origin, parts) = &tile.roads;
            let submeshes: Vec<Submesh> = parts.iter().map(painted).collect();
            group.add_mesh(document, &group.tile_name(tile.at), *origin, &submeshes)?;
        }
        Ok(())
    }

    /// The finest level of each variation that is placed.
    fn add_models<'a>(&'a self, document: &mut GltfWriter<'a>) -> io::Result<ModelMeshes> {
        let mut meshes = ModelMeshes::new();
        for (name, placements) in self.tiles.iter().flat_map(|tile| &tile.placements) {
            if let Some(model) = self.art.model_of(name) {
                meshes.extend(placements.iter().map(|it| ((model, it.variation), None)));
            }
        }
        for (&(number, variation), mesh) in &mut meshes {
            let model = &self.art.models[usize::from(number)];
            let finest = &model.variations[usize::from(variation)].lods[0];
            let image = |image: usize| ImageSource::Embedded(&model.image_files[image]);
            let name = &self.terrain.models.all()[usize::from(number)].name;
            let name = format!("{name}_{variation}");
            *mesh = document.add_mesh(
                &name,
                Vec3::ZERO,
                &submeshes(&model.materials, finest, image),
            )?;
        }
        Ok(meshes)
    }

    /// Each name has a node, whose children share the meshes of its model. A marker has none.
    fn add_placements(&self, document: &mut GltfWriter, meshes: &ModelMeshes) {
        for (_, name, _) in self.terrain.recipe.placed() {
            let model = self.art.model_of(name);
            let of_tiles = self
                .tiles
                .iter()
                .filter_map(|tile| tile.placements.get(name));
            let mut group = Group::new(name);
            for (number, placement) in of_tiles.flatten().enumerate() {
                let name = group.name.node(&format!("_n{number}"));
                let mesh = model.and_then(|model| meshes[&(model, placement.variation)]);
                let node = SceneNode {
                    translation: placement.position.into(),
                    rotation: Quat::from_array(placement.quaternion()),
                    scale: Vec3::splat(placement.scale),
                    ..SceneNode::new(&name, mesh)
                };
                group.add(document, node);
            }
        }
    }
}

/// A node that is added with its first child.
struct Group {
    name: Name,
    node: Option<NodeId>,
}

impl Group {
    fn new(name: &str) -> Self {
        Self {
            name: Name::of_terrain(name),
            node: None,
        }
    }

    fn tile_name(&self, tile: UVec2) -> String {
        self.name.tile(tile).node("")
    }

    fn add_mesh<'a>(
        &mut self,
        document: &mut GltfWriter<'a>,
        name: &str,
        origin: Vec3,
        submeshes: &[Submesh<'a>],
    ) -> io::Result<()> {
        if let Some(mesh) = document.add_mesh(name, origin, submeshes)? {
            self.add(document, SceneNode::new(name, Some(mesh)));
        }
        Ok(())
    }

    fn add(&mut self, document: &mut GltfWriter, child: SceneNode) {
        let parent = Some(self.node(document));
        document.add_node(SceneNode { parent, ..child });
    }

    fn node(&mut self, document: &mut GltfWriter) -> NodeId {
        let add = || document.add_node(SceneNode::new(&self.name.node(""), None));
        *self.node.get_or_insert_with(add)
    }
}
