//! Validation of a `Mesh`.

use super::Validator;
use crate::limits::LEVELS;
use crate::{Base, Mesh, Place, Stop};

impl Validator {
    pub(super) fn mesh(&mut self, mesh: &Mesh) {
        let root = Place::root();
        self.problems.extend(super::version(mesh.version));
        if let Base::Inline {
            vertices,
            triangles,
            uvs,
        } = &mesh.base
        {
            let at = root.field("base");
            self.each(&at.field("vertices"), vertices, |validator, at, &vertex| {
                validator.each(at, <[f32; 3]>::from(vertex), Self::metres);
            });
            self.each(
                &at.field("triangles"),
                triangles,
                |validator, at, &triangle| {
                    validator.triangle(at, triangle.into(), vertices.len());
                },
            );
            self.each(&at.field("uvs"), uvs.iter().copied(), Self::point);
            let message = format!(
                "there are {} `uvs` for {} vertices",
                uvs.len(),
                vertices.len()
            );
            self.require(
                uvs.is_empty() || uvs.len() == vertices.len(),
                &at.field("uvs"),
                message,
                "give one (u, v) for each vertex",
            );
        }
        let mut known_levels = None;
        match mesh.stop {
            Stop::Levels(levels) => self.within(
                &root.field("stop").item(0),
                *known_levels.insert(levels),
                0..=LEVELS,
            ),
            Stop::EdgeLength(metres) => self.length(&root.field("stop").item(0), metres),
        }
        if let Some(displace) = &mesh.displace {
            self.no_mask(&root.field("displace"), displace.mask.as_ref());
            self.displace(&root.field("displace"), displace, known_levels);
        }
        self.surface_output(&mesh.output);
    }

    fn triangle(&mut self, at: &Place, [a, b, c]: [u32; 3], vertices: usize) {
        self.each(at, [a, b, c], |validator, at, vertex| {
            if vertex as usize >= vertices {
                let help = format!("the {vertices} vertices are numbered from 0");
                validator.report(at.error(format!("there is no vertex {vertex}"), help));
            }
        });
        self.require(
            a != b && b != c && c != a,
            at,
            "this triangle uses a vertex twice",
            "name three different vertices",
        );
    }
}
