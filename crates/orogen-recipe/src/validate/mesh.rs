//! Validation of a `Mesh`.

use orogen_displace::Unmasked;
use orogen_validate::Validator;

use super::output::validate_surface_output;
use crate::limits::LEVELS;
use crate::version;
use crate::{Base, Mesh, Place, Stop};

pub(super) fn validate_mesh(validator: &mut Validator, mesh: &Mesh) {
    let root = Place::root();
    version::validate(validator, mesh.version);
    if let Base::Inline {
        vertices,
        triangles,
        uvs,
    } = &mesh.base
    {
        let at = root.field("base");
        validator.each(&at.field("vertices"), vertices, |validator, at, &vertex| {
            validator.each(at, <[f32; 3]>::from(vertex), Validator::metres);
        });
        validator.each(
            &at.field("triangles"),
            triangles,
            |validator, at, &triangle| {
                validate_triangle(validator, at, triangle.into(), vertices.len());
            },
        );
        validator.each(&at.field("uvs"), uvs.iter().copied(), Validator::point);
        let message = format!(
            "there are {} `uvs` for {} vertices",
            uvs.len(),
            vertices.len()
        );
        validator.require(
            uvs.is_empty() || uvs.len() == vertices.len(),
            &at.field("uvs"),
            message,
            "give one (u, v) for each vertex",
        );
    }
    let mut known_levels = None;
    match mesh.stop {
        Stop::Levels(levels) => validator.within(
            &root.field("stop").item(0),
            *known_levels.insert(levels),
            0..=LEVELS,
        ),
        Stop::EdgeLength(metres) => validator.length(&root.field("stop").item(0), metres),
    }
    if let Some(displace) = &mesh.displace {
        Unmasked::refuse(validator, &root.field("displace"), displace.mask);
        displace.validate(validator, &root.field("displace"), known_levels);
    }
    validate_surface_output(validator, &mesh.output);
}

fn validate_triangle(validator: &mut Validator, at: &Place, [a, b, c]: [u32; 3], vertices: usize) {
    validator.each(at, [a, b, c], |validator, at, vertex| {
        if vertex as usize >= vertices {
            let help = format!("the {vertices} vertices are numbered from 0");
            validator.report(at.error(format!("there is no vertex {vertex}"), help));
        }
    });
    validator.require(
        a != b && b != c && c != a,
        at,
        "this triangle uses a vertex twice",
        "name three different vertices",
    );
}
