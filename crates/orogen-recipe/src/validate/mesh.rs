//! Validation of a `Mesh`.

use orogen_displace::Unmasked;
use orogen_import::heights::names_sheets;
use orogen_validate::{Place, Validator};

use super::output::validate_surface_output;
use crate::schema::{Base, Mesh, Stop};
use crate::version;

pub(super) fn validate_mesh(validator: &mut Validator, mesh: &Mesh) {
    let root = Place::root();
    version::validate(validator, mesh.version);
    validate_base(validator, &root.field("base"), &mesh.base);
    if let Some(displace) = &mesh.displace {
        let at = root.field("displace");
        Unmasked::refuse(validator, &at, displace.mask);
        displace.validate(validator, &at, known_levels(mesh.stop));
    }
    validate_surface_output(validator, &mesh.output);
}

fn validate_base(validator: &mut Validator, at: &Place, base: &Base) {
    match base {
        Base::Inline {
            vertices,
            triangles,
            uvs,
        } => {
            validator.each(
                &at.field("triangles"),
                triangles,
                |validator, at, triangle| {
                    validate_triangle(validator, at, *triangle, vertices.len());
                },
            );
            validate_uvs(validator, &at.field("uvs"), uvs, vertices.len());
        }
        // A file's contents are checked when it is read.
        Base::File(file) => validator.require(
            !names_sheets(&file.path),
            &at.field("path"),
            "this path has a `*`, but only height files are joined",
            "name one file",
        ),
    }
}

fn validate_triangle(
    validator: &mut Validator,
    at: &Place,
    (a, b, c): (u32, u32, u32),
    vertex_count: usize,
) {
    for (corner, vertex) in [a, b, c].into_iter().enumerate() {
        if vertex as usize >= vertex_count {
            let message = format!("there is no vertex {vertex}");
            let help = format!("the {vertex_count} vertices are numbered from 0");
            validator.report(at.item(corner).error(message, help));
        }
    }
    validator.require(
        a != b && b != c && c != a,
        at,
        "this triangle uses a vertex twice",
        "name three different vertices",
    );
}

fn validate_uvs(validator: &mut Validator, at: &Place, uvs: &[(f32, f32)], vertex_count: usize) {
    if !uvs.is_empty() && uvs.len() != vertex_count {
        let message = format!("there are {} `uvs` for {vertex_count} vertices", uvs.len());
        validator.report(at.error(message, "give one (u, v) for each vertex"));
    }
}

/// The number of subdivisions, if the recipe alone tells it.
fn known_levels(stop: Stop) -> Option<u32> {
    match stop {
        Stop::Levels(levels) => Some(levels),
        Stop::EdgeLength(_) => None,
    }
}
