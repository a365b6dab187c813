//! The `orogen` crate's values as the plugin's.

use std::collections::BTreeMap;

use bevy::math::FloatOrd;
use bevy::mesh::UvChannel;
use bevy::prelude::*;
use bevy::render::render_resource::Face;
use orogen::{Alpha, LodAsset, MeshPart, ModelMaterial, Tile, TileMesh, Wrap};

use crate::content::{
    Geometry, Item, Link, Look, Paving, PlacementList, Placements, Primitive, Sampling, Slot,
    Texels,
};
use crate::manifest::CoverRule;
use crate::source::Source;

/// `normals` is its baked normal map.
pub(super) fn geometry(mesh: &TileMesh, normals: Option<Source<Texels>>) -> Geometry {
    let mut primitives: Vec<_> = mesh.parts.iter().map(|part| road(mesh, part)).collect();
    if primitives.is_empty() {
        let mut whole = primitive(mesh, &mesh.triangles);
        if mesh.colors.is_empty() {
            whole.look.material.base_color = Look::EARTH;
        }
        if baked_set(mesh) == 1 {
            whole.look.material.normal_map_channel = UvChannel::Uv1;
        }
        whole
            .look
            .images
            .extend(normals.map(|it| (Slot::Normal, Sampling::Clamp, Link::Own(it))));
        primitives.push(whole);
    }
    Geometry {
        origin: mesh.origin.into(),
        primitives,
    }
}

/// The set of coordinates that baked images use. Of those that stay half a texel inside their image,
/// it spans the most.
fn baked_set(mesh: &TileMesh) -> usize {
    let span = |set: &Vec<[f32; 2]>| {
        let area = set
            .iter()
            .fold(Rect::EMPTY, |area, &uv| area.union_point(uv.into()));
        let is_inside = area.min.min_element() > 0.0 && area.max.max_element() < 1.0;
        FloatOrd(if is_inside { area.width() } else { 0.0 })
    };
    (0..mesh.uvs.len())
        .max_by_key(|&set| span(&mesh.uvs[set]))
        .unwrap_or(0)
}

fn road(mesh: &TileMesh, part: &MeshPart) -> Primitive {
    let mut road = primitive(mesh, &mesh.triangles[part.triangles.clone()]);
    road.look.material.base_color = LinearRgba::from_f32_array_no_alpha(part.color).into();
    road.look.paving = part.surface.clone().map(|surface| Paving {
        surface,
        tint: Some(part.tint),
    });
    road.look.is_masonry = !part.is_paving();
    road
}

/// White and matt, with the range of vertices that `triangles` use.
fn primitive(mesh: &TileMesh, triangles: &[[u32; 3]]) -> Primitive {
    fn used<T: Copy, U>(all: &[T], first: u32, end: u32, convert: impl Fn(T) -> U) -> Vec<U> {
        let used = all.get(first as usize..end as usize).unwrap_or_default();
        used.iter().copied().map(convert).collect()
    }
    let indices = triangles.as_flattened().iter().copied();
    let first = indices.clone().min().unwrap_or(0);
    let end = indices.max().map_or(0, |last| last + 1);
    let uvs = |set| {
        mesh.uvs
            .get(set)
            .map_or(Vec::new(), |all: &Vec<_>| used(all, first, end, |it| it))
    };
    let material = StandardMaterial {
        perceptual_roughness: 1.0,
        ..default()
    };
    Primitive {
        positions: used(&mesh.positions, first, end, Vec3::from),
        normals: used(&mesh.normals, first, end, Vec3::from),
        tangents: used(&mesh.tangents, first, end, |it| it),
        uvs: [uvs(0), uvs(1)],
        colors: used(&mesh.colors, first, end, |it| {
            it.map(|part| f32::from(part) / 65535.0)
        }),
        triangles: triangles
            .iter()
            .map(|it| it.map(|index| index - first))
            .collect(),
        look: Look {
            material,
            ..default()
        },
    }
}

pub(super) fn model(
    lod: &LodAsset,
    materials: &[ModelMaterial],
    images: &[Source<Texels>],
) -> Geometry {
    let primitives = lod.meshes.iter().map(|(material, mesh)| Primitive {
        look: look(&materials[*material], images),
        ..primitive(mesh, &mesh.triangles)
    });
    Geometry {
        origin: Vec3::ZERO,
        primitives: primitives.collect(),
    }
}

fn look(listed: &ModelMaterial, images: &[Source<Texels>]) -> Look {
    let sampling = match listed.wrap {
        Wrap::Repeat => Sampling::Repeat,
        Wrap::Clamp => Sampling::Clamp,
    };
    let slots = [
        (Slot::Color, listed.color_image),
        (Slot::Normal, listed.normal_image),
        (Slot::MetallicRoughness, listed.metallic_roughness_image),
        (Slot::Emissive, listed.emissive_image),
        (Slot::Occlusion, listed.occlusion_image),
    ];
    let link = |(slot, image): (_, Option<usize>)| {
        Some((slot, sampling, Link::Own(images[image?].clone())))
    };
    let material = StandardMaterial {
        base_color: LinearRgba::from_f32_array(listed.color).into(),
        metallic: listed.metallic,
        perceptual_roughness: listed.roughness,
        emissive: LinearRgba::from_f32_array_no_alpha(listed.emissive),
        double_sided: listed.is_double_sided,
        cull_mode: (!listed.is_double_sided).then_some(Face::Back),
        alpha_mode: match listed.alpha {
            Alpha::Opaque => AlphaMode::Opaque,
            Alpha::Mask(cutoff) => AlphaMode::Mask(cutoff),
            Alpha::Blend => AlphaMode::Blend,
        },
        ..default()
    };
    Look {
        material,
        images: slots.into_iter().filter_map(link).collect(),
        ..default()
    }
}

pub(super) fn placements(lists: &BTreeMap<String, Vec<orogen::Placement>>) -> Placements {
    let item = |listed: &orogen::Placement| Item {
        position: listed.position.into(),
        rotation: listed.quaternion(),
        scale: listed.scale,
        variation: listed.variation,
    };
    let list = |(name, all): (&String, &Vec<orogen::Placement>)| {
        let rises = all
            .iter()
            .flat_map(|it| it.heights.iter().map(|y| y - it.position[1]));
        PlacementList::new(
            name.clone(),
            all.iter().map(item).collect(),
            rises.collect(),
        )
    };
    Placements::from_world(lists.iter().map(list).collect())
}

pub(super) fn cover_rule(rule: orogen::CoverRule) -> CoverRule {
    CoverRule {
        model: rule.model,
        variations: rule.variations,
        seed: rule.seed,
        cell: rule.cell,
        texel: rule.texel,
        scale: rule.scale,
        align: rule.align,
        range: rule.range,
        ground_color: rule.ground_color,
    }
}

/// The lowest and the highest of its ground, if it has any.
pub(super) fn height_range(tile: &Tile) -> Option<(f32, f32)> {
    let meshes = tile.lods.iter().chain(&tile.collider);
    let heights = meshes.flat_map(|mesh| mesh.positions.iter().map(|it| mesh.origin[1] + it[1]));
    Some((heights.clone().reduce(f32::min)?, heights.reduce(f32::max)?))
}

pub(super) fn tile_bytes(tile: &Tile) -> u64 {
    let others = [
        &tile.collider,
        &tile.water,
        &tile.roads,
        &tile.roads_collider,
    ];
    let meshes = tile
        .lods
        .iter()
        .chain(others.into_iter().flatten())
        .map(mesh_bytes);
    let maps = tile.splat_maps.len() + tile.cover.len();
    let texels = maps * UVec2::from(tile.resolution).element_product() as usize;
    let placements: usize = tile
        .placements
        .values()
        .map(|all| size_of_val(&all[..]))
        .sum();
    meshes.sum::<u64>()
        + (4 * texels + tile.color_map.as_ref().map_or(0, Vec::len) + placements) as u64
}

pub(super) fn mesh_bytes(mesh: &TileMesh) -> u64 {
    let attributes = [
        size_of_val(&mesh.positions[..]),
        size_of_val(&mesh.normals[..]),
        size_of_val(&mesh.tangents[..]),
        size_of_val(&mesh.colors[..]),
        size_of_val(&mesh.triangles[..]),
    ];
    let uvs = mesh.uvs.iter().map(|set| size_of_val(&set[..]));
    attributes.into_iter().chain(uvs).sum::<usize>() as u64
}
