//! All that a file's scene shows, flattened into one surface for each material.

use std::collections::BTreeMap;

use glam::{Mat3, Mat4, Vec2, Vec3, Vec4};
use gltf::Semantic;
use gltf::accessor::Dimensions;
use orogen_core::{FARTHEST, Surface};
use orogen_import::Fault;
use orogen_import::gltf::{GltfFile, damaged};
use orogen_normals::mesh::flatten;

use super::material::{ImportedMaterial, UvLayout};
use crate::mesh::{append, compacted, vertex_color};
use crate::model::Primitive;

/// Of triangles, and of vertices.
const MOST_ELEMENTS: usize = 1 << 22;

/// One primitive for each of `materials` that is shown.
pub(super) fn primitives(
    file: &GltfFile,
    materials: &[ImportedMaterial],
) -> Result<Vec<Primitive>, Fault> {
    let inherit = |parent: Mat4, node: &gltf::Node| {
        parent * Mat4::from_cols_array_2d(&node.transform().matrix())
    };
    let meshes = file.shown_meshes(Mat4::IDENTITY, inherit)?;
    check_size(meshes.iter().flat_map(|(mesh, _)| mesh.primitives()))?;
    let mut surfaces = BTreeMap::<usize, Surface>::new();
    for (mesh, transform) in meshes {
        for primitive in mesh.primitives() {
            let material = primitive.material().index().unwrap_or(materials.len() - 1);
            let surface = surface(file, &primitive, transform, materials[material].layout)?;
            if !surface.triangles.is_empty() {
                append(surfaces.entry(material).or_default(), &surface);
            }
        }
    }
    if surfaces.is_empty() {
        let help = "export it with its meshes selected, as faces";
        return Err(Fault::new("its scene has no triangles", help));
    }
    let primitive = |(material, surface)| Primitive { surface, material };
    Ok(surfaces.into_iter().map(primitive).collect())
}

fn check_size<'a>(primitives: impl Iterator<Item = gltf::Primitive<'a>>) -> Result<(), Fault> {
    let count = |accessor: Option<gltf::Accessor>| accessor.map_or(0, |it| it.count());
    let mut total = 0_usize;
    for primitive in primitives {
        let vertices = count(primitive.get(&Semantic::Positions));
        total = total.saturating_add(vertices.max(count(primitive.indices()) / 3));
    }
    if total > MOST_ELEMENTS {
        let message = format!("it has more than {MOST_ELEMENTS} triangles or vertices");
        return Err(Fault::new(message, "export a coarser mesh"));
    }
    Ok(())
}

/// With normals, with texture coordinates if it has a `layout`, and with the colours that it has.
fn surface(
    file: &GltfFile,
    primitive: &gltf::Primitive,
    transform: Mat4,
    layout: Option<UvLayout>,
) -> Result<Surface, Fault> {
    let place = |at: [f32; 3]| transform.transform_point3(at.into());
    let local = file.attribute(primitive, Semantic::Positions)?;
    let positions: Vec<Vec3> = local.into_iter().map(place).collect();
    let uvs = layout.map(|layout| uvs(file, primitive, layout, positions.len()));
    let mut surface = Surface {
        normals: normals(file, primitive, transform)?,
        uvs: Vec::from_iter(uvs.transpose()?),
        colors: colors(file, primitive)?,
        triangles: file.triangles(primitive, positions.len())?,
        positions,
        ..Surface::default()
    };
    check_vertices(&surface)?;

    if transform.determinant() < 0.0 {
        for triangle in &mut surface.triangles {
            triangle.swap(1, 2);
        }
    }
    let positions = &surface.positions;
    surface.triangles.retain(|triangle| {
        let [a, b, c] = triangle.map(|vertex| positions[vertex as usize]);
        a != b && b != c && c != a
    });
    let surface = compacted(&surface, &surface.triangles);
    if surface.normals.is_empty() || surface.normals.contains(&Vec3::ZERO) {
        return Ok(flatten(&surface));
    }
    Ok(surface)
}

/// Each is of unit length, or zero.
fn normals(
    file: &GltfFile,
    primitive: &gltf::Primitive,
    transform: Mat4,
) -> Result<Vec<Vec3>, Fault> {
    // The cofactors turn normals as the inverse's transpose does, but exist for any transform.
    let [x, y, z] = [0, 1, 2].map(|axis| transform.col(axis).truncate());
    let cofactors = Mat3::from_cols(y.cross(z), z.cross(x), x.cross(y));
    let turn = cofactors * transform.determinant().signum();
    let turned = |normal: [f32; 3]| (turn * Vec3::from(normal)).normalize_or_zero();
    let local = file.attribute(primitive, Semantic::Normals)?;
    Ok(local.into_iter().map(turned).collect())
}

fn uvs(
    file: &GltfFile,
    primitive: &gltf::Primitive,
    layout: UvLayout,
    vertices: usize,
) -> Result<Vec<Vec2>, Fault> {
    let mut own = file.attribute(primitive, Semantic::TexCoords(layout.set))?;
    if own.is_empty() {
        own = vec![[0.0; 2]; vertices];
    }
    let laid = |uv: [f32; 2]| layout.transform.transform_point2(uv.into());
    Ok(own.into_iter().map(laid).collect())
}

fn colors(file: &GltfFile, primitive: &gltf::Primitive) -> Result<Vec<[u16; 4]>, Fault> {
    let shape = primitive
        .get(&Semantic::Colors(0))
        .map(|it| it.dimensions());
    let colors: Vec<Vec4> = if shape == Some(Dimensions::Vec3) {
        let opaque = file.attribute::<3>(primitive, Semantic::Colors(0))?;
        let with_alpha = |color| Vec3::from(color).extend(1.0);
        opaque.into_iter().map(with_alpha).collect()
    } else {
        let colors = file.attribute::<4>(primitive, Semantic::Colors(0))?;
        colors.into_iter().map(Vec4::from).collect()
    };
    Ok(colors.into_iter().map(vertex_color).collect())
}

fn check_vertices(surface: &Surface) -> Result<(), Fault> {
    let vertices = surface.positions.len();
    let counts = [surface.normals.len(), surface.colors.len()].into_iter();
    let mut counts = counts.chain(surface.uvs.iter().map(Vec::len));
    if counts.any(|count| count != 0 && count != vertices) {
        return Err(damaged("a mesh's attributes differ in length"));
    }
    let coordinates = surface.positions.iter().flat_map(|at| at.to_array());
    let of_images = surface.uvs.iter().flatten().flat_map(|uv| uv.to_array());
    if !(coordinates.chain(of_images)).all(|number| number.abs() <= FARTHEST) {
        return Err(Fault::new(
            "a vertex has a coordinate that is out of range",
            "stand the model on the origin, and export it in metres",
        ));
    }
    Ok(())
}
