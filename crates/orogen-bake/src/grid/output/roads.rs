//! The mesh of the roads on one tile, and its collider. A tile that has no road has neither.

use std::collections::BTreeSet;
use std::sync::Arc;

use orogen_core::{Rect, Surface};
use orogen_export::gltf::{ImageSource, PbrMaterial, Submesh, Texture, Textures};
use orogen_recipe::Grid;
use orogen_recipe::limits::mesh_bytes;
use orogen_road::{Ribbons, RoadPart, RoadPiece};
use orogen_sculpt::layer::Layer;
use orogen_texture::Wrap;
use orogen_work::{Cancelled, Evaluation, Fingerprint};
use serde::Serialize;
use serde_json::json;

use super::kind::{Output, OutputKind, Outputs, Scope, SizeEstimate};
use super::storage::ground_storage;
use super::surface::image_names;
use crate::description::{DataFile, Entry};
use crate::grid::distant::DistantTile;
use crate::grid::ground::Ground;
use crate::grid::part::Part;
use crate::grid::road_materials::{RoadMaterial, RoadMaterials};
use crate::grid::terrain::Terrain;
use crate::job::{Failure, Sink};
use crate::name::Name;
use crate::storage::Storage;
use crate::tile::{MeshPart, Tile, TileMesh};

/// The least metres between a road's mesh and the ground.
const CLEARANCE: f32 = 0.04;
/// The further steps of `quantize`, by which rounding may move the ground and its slopes.
const ROUNDING: f32 = 1.5;

pub(super) const KIND: OutputKind = OutputKind {
    wanted,
    estimate: Some(estimate),
    is_in_tile: true,
};

/// A ribbon has as many vertices as triangles.
fn estimate(recipe: &Grid, _parts: &[Part]) -> SizeEstimate {
    let mut triangles = 0;
    for layer in recipe.shape.iter().chain(&recipe.layers) {
        if let Layer::Road(road) = layer {
            triangles += road.mesh_triangles();
        }
    }
    let files = 1 + u64::from(recipe.output.collider.is_some());
    SizeEstimate::of_bytes(files * mesh_bytes(&recipe.output, triangles, triangles))
}

/// The faces of the roads, as they are written.
pub(super) fn ribbons(grid: &Terrain, evaluation: &Evaluation) -> Result<Arc<Ribbons>, Cancelled> {
    let step = ground_storage(grid).quantization.unwrap_or(0.0);
    let clearance = CLEARANCE + ROUNDING * step;
    if let Some((known, ribbons)) = grid.ribbons.get()
        && *known == clearance
    {
        return Ok(Arc::clone(ribbons));
    }
    let ribbons = Arc::new(Ribbons::new(&grid.stack, clearance, evaluation)?);
    grid.ribbons
        .get_or_init(|| (clearance, Arc::clone(&ribbons)));
    Ok(ribbons)
}

fn wanted(grid: &Terrain, evaluation: &Evaluation) -> Result<Outputs, Cancelled> {
    let settings = &grid.recipe.output;
    let mut storage = ground_storage(grid);
    // Rounding a road's own vertices would open its junctions.
    storage.quantization = None;
    let ribbons = ribbons(grid, evaluation)?;
    let mut uses = vec![RoadMeshUse::Drawing {
        has_tangents: settings.tangents,
    }];
    if settings.collider.is_some() {
        uses.push(RoadMeshUse::Collision {
            is_for_godot: settings.godot_collider,
        });
    }
    let mut outputs: Outputs = Vec::new();
    for mesh_use in uses {
        outputs.push(Box::new(Roads {
            ribbons: Arc::clone(&ribbons),
            materials: grid.road_materials.clone(),
            storage,
            mesh_use,
        }));
    }
    Ok(outputs)
}

struct Roads {
    ribbons: Arc<Ribbons>,
    materials: RoadMaterials,
    storage: Storage,
    mesh_use: RoadMeshUse,
}

#[derive(Clone, Copy, Serialize)]
enum RoadMeshUse {
    Drawing { has_tangents: bool },
    Collision { is_for_godot: bool },
}

impl Output for Roads {
    fn scope(&self) -> Scope {
        Scope::EachTile
    }

    fn files(&self, part: &Part) -> Vec<String> {
        if !self.ribbons.enter(rect(part)) {
            return Vec::new();
        }
        self.storage.files(&self.name(part))
    }

    fn margin(&self) -> Option<u32> {
        None
    }

    fn fingerprint(&self, part: &Part) -> Fingerprint {
        let faces = self.ribbons.fingerprint(rect(part));
        let fingerprint = faces.with(&(self.storage, self.mesh_use));
        if let RoadMeshUse::Collision { .. } = self.mesh_use {
            return fingerprint;
        }
        let materials = self.materials_in(part);
        let number = |piece| materials.iter().position(|&it| it == self.material(piece));
        let numbers: Vec<_> = self.ribbons.pieces(rect(part)).map(number).collect();
        fingerprint.with(&(&materials, numbers))
    }

    fn write(&self, part: &Part, _ground: Ground, sink: &dyn Sink) -> Result<Entry, Failure> {
        let name = self.name(part);
        let write = |role, submeshes: &[Submesh]| {
            (self.storage).write_submeshes(&name, role, part.origin(), submeshes, sink)
        };
        let mesh = match self.mesh_use {
            RoadMeshUse::Drawing { has_tangents } => {
                let surfaces = self.surfaces(part, has_tangents);
                let images = |(material, _): &(&RoadMaterial, _)| {
                    Some(image_names(part, &material.surface_name()?))
                };
                let images: Vec<_> = surfaces.iter().map(images).collect();
                let submeshes =
                    surfaces
                        .iter()
                        .zip(&images)
                        .map(|((material, surface), images)| Submesh {
                            surface,
                            material: pbr_material(material, images.as_ref()),
                        });
                write("_mesh", &Vec::from_iter(submeshes))?
            }
            RoadMeshUse::Collision { is_for_godot } => {
                let submesh = Submesh {
                    surface: &self.collider(part),
                    material: PbrMaterial::matt("road"),
                };
                write(if is_for_godot { "-colonly" } else { "_mesh" }, &[submesh])?
            }
        };
        Ok(Entry::Data(vec![DataFile {
            tile: part.tile.map(Into::into),
            ..DataFile::of_mesh(self.kind(), mesh)
        }]))
    }

    fn shows_from_afar(&self) -> bool {
        matches!(self.mesh_use, RoadMeshUse::Drawing { .. })
    }

    fn distant_fingerprint(&self, part: &Part) -> Fingerprint {
        let colors = self.materials_in(part).into_iter().map(|it| it.mean);
        Fingerprint::default().with(&Vec::from_iter(colors))
    }

    fn add_to_distant(
        &self,
        part: &Part,
        _ground: Ground,
        distant: &mut DistantTile,
    ) -> Result<(), Cancelled> {
        let materials = self.materials_in(part).into_iter();
        for material in materials.filter(|it| it.part == RoadPart::Paving) {
            let is_wanted = |piece| self.material(piece) == material;
            let faces = self.ribbons.pieces_within(rect(part), is_wanted);
            distant.paving.push((material.mean, faces));
        }
        Ok(())
    }

    fn add_to_tile(&self, part: &Part, _ground: Ground, tile: &mut Tile) -> Result<(), Failure> {
        let placed = |mesh| {
            Some(TileMesh {
                origin: part.origin().into(),
                ..mesh
            })
        };
        match self.mesh_use {
            RoadMeshUse::Drawing { has_tangents } => {
                tile.roads = placed(joined(&self.surfaces(part, has_tangents)));
            }
            RoadMeshUse::Collision { .. } => {
                tile.roads_collider = placed(TileMesh::of_surface(&self.collider(part)));
            }
        }
        Ok(())
    }
}

impl Roads {
    fn material(&self, piece: RoadPiece) -> &RoadMaterial {
        self.materials.get(piece.road, piece.part)
    }

    /// The distinct materials of the faces near a part, paving first.
    fn materials_in(&self, part: &Part) -> Vec<&RoadMaterial> {
        let mut materials = Vec::new();
        for piece in BTreeSet::from_iter(self.ribbons.pieces(rect(part))) {
            if !materials.contains(&self.material(piece)) {
                materials.push(self.material(piece));
            }
        }
        materials
    }

    /// The faces of each material. A normal map needs tangents, whether or not they are asked for.
    fn surfaces(&self, part: &Part, has_tangents: bool) -> Vec<(&RoadMaterial, Surface)> {
        let mut surfaces = Vec::new();
        for material in self.materials_in(part) {
            let is_wanted = |piece| self.material(piece) == material;
            surfaces.push((material, self.ribbons.pieces_within(rect(part), is_wanted)));
        }
        surfaces.retain(|(_, surface)| !surface.triangles.is_empty());
        if has_tangents || surfaces.iter().any(|(it, _)| it.surface.is_some()) {
            for (_, surface) in &mut surfaces {
                orogen_normals::mesh::add_tangents(surface);
            }
        }
        surfaces
    }

    fn collider(&self, part: &Part) -> Surface {
        let mut surface = self.ribbons.within(rect(part));
        surface.normals.clear();
        surface.uvs.clear();
        surface
    }

    fn name(&self, part: &Part) -> Name {
        part.name.followed_by(self.kind())
    }

    fn kind(&self) -> &'static str {
        match self.mesh_use {
            RoadMeshUse::Drawing { .. } => "roads",
            RoadMeshUse::Collision { .. } => "roads_collider",
        }
    }
}

fn rect(part: &Part) -> Rect {
    part.lattice.rect(part.window)
}

/// `images` are the files of its surface. glTF has no factor over 1, so a tint that brightens keeps
/// only its hue.
fn pbr_material<'a>(material: &RoadMaterial, images: Option<&'a [String; 3]>) -> PbrMaterial<'a> {
    let texture = |index: usize| {
        images.map(|images| Texture {
            image: ImageSource::File(&images[index]),
            set: 0,
            wrap: Wrap::Repeat,
        })
    };
    // glTF cannot brighten an image, so the tint that does is also given whole.
    let extras = |surface| json!({ "surface": surface, "tint": material.factor });
    let factor = material.factor / material.factor.max_element().max(1.0);
    PbrMaterial {
        color: factor.extend(1.0).into(),
        textures: Textures {
            color: texture(0),
            normal: texture(1),
            metallic_roughness: texture(2),
            scale: images.map(|_| material.uv_scale()),
            ..Textures::default()
        },
        extras: material.surface_name().map(extras),
        ..PbrMaterial::matt(&material.name())
    }
}

/// One mesh, with a part for each surface.
fn joined(surfaces: &[(&RoadMaterial, Surface)]) -> TileMesh {
    let mut mesh = TileMesh {
        uvs: vec![Vec::new()],
        ..TileMesh::default()
    };
    for (material, surface) in surfaces {
        let own = TileMesh::of_surface(surface);
        let first_vertex = mesh.positions.len() as u32;
        let first_triangle = mesh.triangles.len();
        let renumbered = |triangle: [u32; 3]| triangle.map(|vertex| first_vertex + vertex);
        mesh.triangles
            .extend(own.triangles.into_iter().map(renumbered));
        mesh.positions.extend(own.positions);
        mesh.normals.extend(own.normals);
        mesh.tangents.extend(own.tangents);
        mesh.uvs[0].extend(&own.uvs[0]);
        mesh.parts.push(MeshPart {
            name: material.name(),
            triangles: first_triangle..mesh.triangles.len(),
            surface: material.surface_name(),
            color: material.mean.into(),
            tint: material.factor.into(),
            uv_scale: material.uv_scale(),
            rock: None,
        });
    }
    mesh
}
