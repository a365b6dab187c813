//! Triangles, grouped so that those over a point are found quickly.
//!
//! They are sorted into strips along x and by z within each, and then boxed a few dozen at a time.

use bevy::math::FloatOrd;
use bevy::prelude::*;

/// The triangles in one box.
const GROUP: usize = 64;
/// The share of a triangle by which a point may miss it, so that rounding opens no cracks.
const SLACK: f32 = 1e-4;

/// A point on a triangle that faces up.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Hit {
    pub(crate) height: f32,
    pub(crate) normal: Vec3,
}

#[derive(Debug)]
pub(crate) struct Trimesh {
    vertices: Vec<Vec3>,
    triangles: Vec<[u32; 3]>,
    area: Rect,
    groups: Vec<Rect>,
}

impl Trimesh {
    /// Every index must be that of a vertex.
    pub(crate) fn new(vertices: Vec<Vec3>, mut triangles: Vec<[u32; 3]>) -> Self {
        let area = area_of(vertices.iter().copied());
        let strips = (triangles.len() / GROUP).isqrt().max(1);
        let strip_width = area.width() / strips as f32;
        triangles.sort_by_cached_key(|&[first, ..]| {
            let corner = vertices[first as usize];
            let strip = ((corner.x - area.min.x) / strip_width) as u32;
            (strip, FloatOrd(corner.z))
        });
        let boxed = |group: &[[u32; 3]]| {
            let indices = group.as_flattened().iter();
            area_of(indices.map(|&index| vertices[index as usize]))
        };
        let groups = triangles.chunks(GROUP).map(boxed).collect();
        Self {
            vertices,
            triangles,
            area,
            groups,
        }
    }

    pub(crate) fn vertices(&self) -> &[Vec3] {
        &self.vertices
    }

    pub(crate) fn triangles(&self) -> &[[u32; 3]] {
        &self.triangles
    }

    pub(crate) fn bytes(&self) -> u64 {
        let mesh = size_of_val(self.vertices()) + size_of_val(self.triangles());
        (mesh + size_of_val(&self.groups[..])) as u64
    }

    /// All that faces up at the point (x, z).
    pub(crate) fn hits(&self, point: Vec2) -> impl Iterator<Item = Hit> {
        let near = self.grouped_near(Rect {
            min: point,
            max: point,
        });
        near.filter_map(move |corners| hit_in(corners, point))
    }

    /// The part that reaches into `area`, which is quicker to ask many times.
    pub(crate) fn cropped(&self, area: Rect) -> Self {
        let near = self.grouped_near(area);
        let inside = near.filter(|&corners| overlap(area_of(corners.into_iter()), area));
        let vertices: Vec<_> = inside.flatten().collect();
        let firsts = (0..vertices.len() as u32).step_by(3);
        let triangles = firsts.map(|first| [first, first + 1, first + 2]).collect();
        Self::new(vertices, triangles)
    }

    /// The triangles of the groups that reach into `area`.
    fn grouped_near(&self, area: Rect) -> impl Iterator<Item = [Vec3; 3]> {
        let is_inside = overlap(self.area, area);
        let boxes = if is_inside { &self.groups[..] } else { &[] };
        let groups = boxes.iter().zip(self.triangles.chunks(GROUP));
        groups
            .filter(move |&(&group, _)| overlap(group, area))
            .flat_map(|(_, triangles)| triangles)
            .map(|triangle| triangle.map(|index| self.vertices[index as usize]))
    }
}

fn overlap(one: Rect, other: Rect) -> bool {
    one.min.cmple(other.max).all() && other.min.cmple(one.max).all()
}

fn area_of(points: impl Iterator<Item = Vec3>) -> Rect {
    points.fold(Rect::EMPTY, |area, point| area.union_point(point.xz()))
}

fn hit_in([a, b, c]: [Vec3; 3], point: Vec2) -> Option<Hit> {
    let (to_b, to_c, to_point) = ((b - a).xz(), (c - a).xz(), point - a.xz());
    let upward_area = to_c.perp_dot(to_b);
    if upward_area <= 0.0 {
        return None;
    }
    let share_b = to_c.perp_dot(to_point) / upward_area;
    let share_c = to_point.perp_dot(to_b) / upward_area;
    let is_inside = share_b >= -SLACK && share_c >= -SLACK && share_b + share_c <= 1.0 + SLACK;
    is_inside.then(|| Hit {
        height: a.y + share_b * (b.y - a.y) + share_c * (c.y - a.y),
        normal: (b - a).cross(c - a).normalize_or(Vec3::Y),
    })
}

#[cfg(test)]
mod tests {
    use super::*;

    const SIDE: u32 = 33;

    fn plane(point: Vec2) -> f32 {
        5.0 + 0.5 * point.x - 2.0 * point.y
    }

    fn tilted_grid() -> Trimesh {
        let point = |index| UVec2::new(index % SIDE, index / SIDE).as_vec2();
        let vertex = |point: Vec2| Vec3::new(point.x, plane(point), point.y);
        let cell = |at| [[at, at + SIDE, at + 1], [at + 1, at + SIDE, at + SIDE + 1]];
        let corners = (0..SIDE * (SIDE - 1)).filter(|index| index % SIDE < SIDE - 1);
        let vertices = (0..SIDE * SIDE).map(point).map(vertex).collect();
        Trimesh::new(vertices, corners.flat_map(cell).collect())
    }

    #[test]
    fn a_plane_has_its_height_everywhere_up_to_its_edges() {
        let surface = tilted_grid();
        for index in 0..41 * 41 {
            let point = UVec2::new(index % 41, index / 41).as_vec2() * 32.0 / 40.0;
            let height = surface.hits(point).next().unwrap().height;
            assert!((height - plane(point)).abs() < 1e-4, "{point}");
        }
        assert_eq!(surface.hits(Vec2::new(32.1, 5.0)).next(), None);
    }

    #[test]
    fn a_cropped_mesh_keeps_only_the_cells_that_its_area_touches() {
        let cropped = tilted_grid().cropped(Rect::new(4.5, 7.5, 6.5, 8.5));
        assert_eq!(cropped.triangles().len(), 2 * 3 * 2);
        let point = Vec2::new(6.25, 7.5);
        assert_eq!(cropped.hits(point).next().unwrap().height, plane(point));
    }

    #[test]
    fn roofs_and_walls_have_no_height() {
        let point = Vec2::new(0.25, 0.0);
        let floor = hit_in([Vec3::ZERO, Vec3::Z, Vec3::X], point).unwrap();
        assert_eq!((floor.height, floor.normal), (0.0, Vec3::Y));
        assert_eq!(hit_in([Vec3::ZERO, Vec3::X, Vec3::Z], point), None);
        assert_eq!(hit_in([Vec3::ZERO, Vec3::X, Vec3::Y], point), None);
    }
}
