//! Cuts a tile's ground into one mesh for each material, since plain glTF has no splat maps.
//!
//! Edges are halved where materials meet, and then cut where one gives way to the next, which moves
//! no ground. Each triangle takes the material that covers most of it, and the vertices' colours
//! blend one into the next.

use std::collections::{BTreeMap, HashMap};

use glam::{U16Vec4, UVec2, Vec2, Vec3, Vec3Swizzles, Vec4};
use orogen_core::{Surface, Window};
use orogen_texture::RockPoint;

use super::paint::Layout;
use crate::grid::tile_maps::TileMaps;
use crate::tile::RockPart;

/// In cells: the longest edge where materials meet, and elsewhere.
const FINE_EDGE: f32 = 1.5;
const COARSE_EDGE: f32 = 12.0;
/// The axes of u and v for ground that faces most along X, Y or Z.
const PLANES: [[Vec3; 2]; 3] = [
    [Vec3::Z, Vec3::NEG_Y],
    [Vec3::X, Vec3::Z],
    [Vec3::X, Vec3::NEG_Y],
];

/// The least share of an edge that a cut leaves on either side, so that it makes no sliver.
const LEAST_SHARE: f32 = 0.05;

/// The vertices at which edges are cut, by the lower and the higher number of each edge's ends.
type Cuts = HashMap<[u32; 2], u32>;

/// A tile's maps, under a mesh that is measured from the tile's corner.
pub(super) struct Splitter<'a> {
    maps: &'a TileMaps,
    samples: Window,
    spacing: Vec2,
    /// The material that has most of each sample.
    dominant: Vec<u8>,
}

impl<'a> Splitter<'a> {
    pub(super) fn new(maps: &'a TileMaps, resolution: UVec2, spacing: Vec2) -> Self {
        let mut splitter = Self {
            maps,
            samples: Window::whole(resolution),
            spacing,
            dominant: Vec::new(),
        };
        let dominant = |sample: UVec2| splitter.material(sample.as_vec2() * spacing) as u8;
        splitter.dominant = splitter.samples.samples().map(dominant).collect();
        splitter
    }

    /// The triangles of each material that has any, by its number. `origin` is the tile's corner.
    pub(super) fn split(
        &self,
        ground: Surface,
        rock: &[RockPart],
        origin: Vec3,
        layouts: &[Layout],
    ) -> BTreeMap<usize, Surface> {
        let mut parts = BTreeMap::new();
        let ground = self.refined(ground);
        let of_rock = rock.iter().map(|part| (&part.surface, Some(part)));
        for (surface, rock) in [(&ground, None)].into_iter().chain(of_rock) {
            let mut copies = HashMap::new();
            for triangle in &surface.triangles {
                let [a, b, c] = triangle.map(|vertex| surface.positions[vertex as usize]);
                let mut weights = self.maps.weights(self.map_uv((a + b + c).xz() / 3.0));
                if let Some(rock) = rock {
                    rock_point(rock, triangle).weigh(&mut weights);
                }
                let material = strongest(&weights);
                let layout = &layouts[material];
                let facing = (b - a).cross(c - a).abs().max_position();
                let plane = layout.size.map(|_| facing);
                let part: &mut Surface = parts.entry(material).or_default();
                let corners = triangle.map(|vertex| {
                    let copy = || {
                        let color = self.color(surface, rock, vertex).unwrap_or(layout.white);
                        part.colors.push(layout.vertex_color(color));
                        Self::copy(surface, vertex as usize, origin, layout, facing, part)
                    };
                    *copies.entry((vertex, material, plane)).or_insert_with(copy)
                });
                part.triangles.push(corners);
            }
        }
        parts
    }

    /// That of a vertex, from afar.
    fn color(&self, surface: &Surface, rock: Option<&RockPart>, vertex: u32) -> Option<Vec3> {
        let uv = self.map_uv(surface.positions[vertex as usize].xz());
        let ground = self.maps.color(uv, &self.maps.weights(uv));
        rock.map_or(ground, |rock| {
            Some(rock_point(rock, &[vertex]).baked(ground))
        })
    }

    /// Adds a vertex of the `ground` to a `part`, but for its colour, and returns its number there.
    fn copy(
        ground: &Surface,
        vertex: usize,
        origin: Vec3,
        layout: &Layout,
        plane: usize,
        part: &mut Surface,
    ) -> u32 {
        let (position, normal) = (ground.positions[vertex], ground.normals[vertex]);
        part.positions.push(position);
        part.normals.push(normal);
        if let Some(size) = layout.size {
            let along = |at: Vec3| Vec2::from(PLANES[plane].map(|axis| axis.dot(at))) / size;
            part.uvs.resize(1, Vec::new());
            // Whole repeats before the tile starts would only cost precision.
            part.uvs[0].push(along(origin).fract() + along(position));
            part.tangents.push(tangent(normal, PLANES[plane]));
        }
        part.positions.len() as u32 - 1
    }

    /// A neighbouring tile cuts the border alike, so no crack opens.
    fn refined(&self, ground: Surface) -> Surface {
        let mut ground = Surface {
            positions: ground.positions,
            normals: ground.normals,
            triangles: ground.triangles,
            ..Surface::default()
        };
        for _ in 0..=self.samples.size().max_element().ilog2() {
            if !cut_edges(&mut ground, |ends| self.is_too_long(ends).then_some(0.5)) {
                break;
            }
        }
        cut_edges(&mut ground, |ends| self.crossing(ends));
        ground
    }

    /// How far along an edge the material of its start gives way to that of its end, if they differ.
    fn crossing(&self, ends: [Vec2; 2]) -> Option<f32> {
        let [first, last] = ends.map(|end| self.material(end));
        if first == last {
            return None;
        }
        let [at_start, at_end] = ends.map(|end| {
            let weights = self.maps.weights(self.map_uv(end));
            weights[first] - weights[last]
        });
        let share = at_start / (at_start - at_end);
        (LEAST_SHARE..=1.0 - LEAST_SHARE)
            .contains(&share)
            .then_some(share)
    }

    fn is_too_long(&self, ends: [Vec2; 2]) -> bool {
        let [from, to] = ends.map(|end| end / self.spacing);
        let length = from.distance(to);
        if length <= FINE_EDGE || length > COARSE_EDGE {
            return length > FINE_EDGE;
        }
        let last = (self.samples.end - 1).as_vec2();
        let is_on_border = from.max(to).cmplt(Vec2::splat(0.01)) | from.min(to).cmpgt(last - 0.01);
        let middle = Window::square(from.midpoint(to).min(last).as_uvec2(), 1);
        let around = middle.grown((length / 2.0) as u32 + 1, self.samples.end);
        let material = |sample| self.dominant[self.samples.index(sample)];
        let own = material(middle.start);
        is_on_border.any() || around.samples().any(|sample| material(sample) != own)
    }

    /// The material that has most of a place.
    fn material(&self, at: Vec2) -> usize {
        strongest(&self.maps.weights(self.map_uv(at)))
    }

    fn map_uv(&self, at: Vec2) -> Vec2 {
        (at / self.spacing + 0.5) / self.samples.size().as_vec2()
    }
}

fn strongest(weights: &[f32]) -> usize {
    let by_weight = |&one: &usize, &other: &usize| weights[one].total_cmp(&weights[other]);
    (0..weights.len()).max_by(by_weight).unwrap_or(0)
}

/// The point in the middle of some `vertices`.
fn rock_point(rock: &RockPart, vertices: &[u32]) -> RockPoint {
    let color = |&vertex: &u32| U16Vec4::from(rock.surface.colors[vertex as usize]).as_vec4();
    let normal = |&vertex: &u32| rock.surface.normals[vertex as usize];
    RockPoint {
        lining: rock.lining,
        color: vertices.iter().map(color).sum::<Vec4>() / (65535.0 * vertices.len() as f32),
        normal: vertices
            .iter()
            .map(normal)
            .sum::<Vec3>()
            .normalize_or_zero(),
    }
}

/// The tangent of a vertex whose u and v grow along these axes, with glTF's handedness.
fn tangent(normal: Vec3, [along_u, along_v]: [Vec3; 2]) -> [f32; 4] {
    let tangent = along_u.reject_from_normalized(normal).try_normalize();
    let tangent = tangent.unwrap_or_else(|| normal.any_orthonormal_vector());
    let handedness = -normal.cross(tangent).dot(along_v).signum();
    tangent.extend(handedness).into()
}

/// Cuts each edge at the `share` of its length that its ends give, if any. Both triangles at an
/// edge share its new vertex. Returns whether any was cut.
fn cut_edges(ground: &mut Surface, share: impl Fn([Vec2; 2]) -> Option<f32>) -> bool {
    let mut cuts = Cuts::new();
    let triangles = std::mem::take(&mut ground.triangles);
    for [a, b] in triangles
        .iter()
        .flat_map(|&[a, b, c]| [[a, b], [b, c], [c, a]])
    {
        let ends = [a.min(b), a.max(b)];
        if let Some(share) = share(ends.map(|end| ground.positions[end as usize].xz())) {
            let vertex = || add_vertex(ground, ends, share);
            cuts.entry(ends).or_insert_with(vertex);
        }
    }
    for triangle in triangles {
        bisect(triangle, &cuts, ground);
    }
    !cuts.is_empty()
}

fn add_vertex(ground: &mut Surface, ends: [u32; 2], share: f32) -> u32 {
    let [a, b] = ends.map(|end| end as usize);
    let normal = ground.normals[a].lerp(ground.normals[b], share);
    ground.normals.push(normal.normalize_or(Vec3::Y));
    let [from, to] = [a, b].map(|end| ground.positions[end]);
    ground.positions.push(from + share * (to - from));
    ground.positions.len() as u32 - 1
}

/// Adds a triangle, split at the `cuts` of its edges from the longest on.
fn bisect(triangle: [u32; 3], cuts: &Cuts, ground: &mut Surface) {
    let [a, b, c] = triangle;
    let position = |vertex: u32| ground.positions[vertex as usize];
    let length = |[from, to, _]: [u32; 3]| position(from).distance(position(to));
    let with_cut = |turned: [u32; 3]| {
        let [from, to, _] = turned;
        Some((turned, *cuts.get(&[from.min(to), from.max(to)])?))
    };
    let turns = [[a, b, c], [b, c, a], [c, a, b]]
        .into_iter()
        .filter_map(with_cut);
    match turns.max_by(|one, other| length(one.0).total_cmp(&length(other.0))) {
        Some(([from, to, opposite], cut)) => {
            bisect([from, cut, opposite], cuts, ground);
            bisect([cut, to, opposite], cuts, ground);
        }
        None => ground.triangles.push(triangle),
    }
}
