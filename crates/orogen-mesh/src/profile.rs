//! The meshes of a profile, which lies in the XY plane and faces +Z.

use std::ops::Range;

use glam::{DVec2, Vec2, Vec3};
use orogen_core::Surface;
use orogen_schema::Describe;
use serde::{Deserialize, Serialize};

use crate::uv::UvTransform;

/// How far a strip lies in front of the ground, in metres.
const STRIP_Z: f32 = 0.01;

/// A band along the surface, for a texture of grass or road.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize, Describe)]
#[serde(deny_unknown_fields)]
pub struct Strip {
    /// Its thickness.
    #[schema(length(), example(&[1.0]))]
    pub width: f32,
    /// The metres of surface in which u grows by 1.
    #[schema(length(), unset("its width"))]
    pub repeat: Option<f32>,
}

/// A sampled profile. Meshes of any run of its points take their attributes from the whole.
#[derive(Clone, Debug)]
pub struct SampledProfile {
    points: Vec<Vec2>,
    /// The index of the point at each end of the equal steps.
    steps: Vec<usize>,
    /// The length of the surface up to each point.
    arcs: Vec<f64>,
    /// The points of each piece of ground between the gaps.
    pieces: Vec<Range<usize>>,
}

impl SampledProfile {
    /// Takes the ends of equal steps, and `corners` to add between them, both in order of x.
    /// `gaps` are ranges of x, in order and apart. Returns `None` if the steps are too short for
    /// single precision.
    pub fn new(mut samples: Vec<Vec2>, corners: &[Vec2], gaps: &[(f32, f32)]) -> Option<Self> {
        // On this lattice the difference of any two x is exact, so chunks meet wherever they lie.
        let farthest = samples
            .iter()
            .map(|point| point.x.abs())
            .fold(0.0, f32::max);
        let grain = 2.0 * (farthest.next_up() - farthest);
        let mut corners = corners.to_vec();
        for point in samples.iter_mut().chain(&mut corners) {
            point.x = (point.x / grain).round() * grain;
        }
        if !samples.is_sorted_by(|a, b| a.x < b.x) {
            return None;
        }
        let (mut points, steps) = merge(&samples, &corners);
        // The foot and the top of an upright wall stand a grain apart.
        for index in 1..points.len() {
            let earliest = points[index - 1].x + grain;
            if points[index].x < earliest {
                points[index].x = earliest;
            }
        }
        let snapped = |x: f32| (x / grain).round() * grain;
        let edges = gaps
            .iter()
            .flat_map(|&(from, to)| [snapped(from), snapped(to)]);
        let edges: Vec<f32> = edges.collect();
        let (points, moved) = merge(&points, &points_at(&points, &edges));
        Some(Self {
            steps: steps.into_iter().map(|step| moved[step]).collect(),
            arcs: arc_lengths(&points),
            pieces: pieces(&points, &edges),
            points,
        })
    }

    /// The parts of a run of points that have ground under them.
    pub fn pieces(&self, run: &Range<usize>) -> impl Iterator<Item = Range<usize>> {
        let first = self.pieces.partition_point(|piece| piece.end <= run.start);
        let meeting = self.pieces[first..]
            .iter()
            .take_while(|piece| piece.start < run.end);
        let parts = meeting.map(|piece| piece.start.max(run.start)..piece.end.min(run.end));
        parts.filter(|part| part.len() >= 2)
    }

    /// The piece that holds a point.
    fn piece_of(&self, point: usize) -> &Range<usize> {
        &self.pieces[self.pieces.partition_point(|piece| piece.end <= point)]
    }

    /// The index of the point at each end of the equal steps.
    pub fn steps(&self) -> &[usize] {
        &self.steps
    }

    /// The surface, as it would be without gaps.
    pub fn points(&self) -> &[Vec2] {
        &self.points
    }

    /// The ground under a run of points, relative to the first's x, extruded `depth` towards -Z.
    /// Texture coordinates project (x, -y), and run on over the edges.
    pub fn ground(
        &self,
        run: Range<usize>,
        floor: f32,
        depth: f32,
        uvs: &[UvTransform],
    ) -> Surface {
        let mut surface = Surface::default();
        for part in self.pieces(&run) {
            let points = self.points[part.clone()].iter();
            add_ribbon(
                &mut surface,
                points.map(|&at| Rung::upright(at, floor, 0.0, Vec3::Z)),
            );
            if depth > 0.0 {
                self.extrude(&mut surface, part, floor, depth);
            }
        }
        surface.uvs = uvs.iter().map(|&uv| uv_set(&surface, uv)).collect();
        for position in &mut surface.positions {
            position.x -= self.points[run.start].x;
        }
        surface
    }

    /// Adds the top, the back and the bottom, and a cap where the run ends its piece.
    fn extrude(&self, surface: &mut Surface, run: Range<usize>, floor: f32, depth: f32) {
        let points = &self.points[run.clone()];
        let top = run.clone().map(|i| Rung {
            ends: [self.points[i].extend(-depth), self.points[i].extend(0.0)],
            normal: self.normal(i).extend(0.0),
        });
        let back = points.iter().map(|at| Rung {
            ends: [at.with_y(floor).extend(-depth), at.extend(-depth)],
            normal: Vec3::NEG_Z,
        });
        let bottom = points.iter().map(|at| Rung {
            ends: [0.0, -depth].map(|z| at.with_y(floor).extend(z)),
            normal: Vec3::NEG_Y,
        });
        add_ribbon(surface, top);
        add_ribbon(surface, back);
        add_ribbon(surface, bottom);

        let piece = self.piece_of(run.start);
        if run.start == piece.start {
            let first = points[0];
            let cap = [-depth, 0.0].map(|z| Rung::upright(first, floor, z, Vec3::NEG_X));
            add_ribbon(surface, cap);
        }
        if run.end == piece.end {
            let last = points[points.len() - 1];
            let cap = [0.0, -depth].map(|z| Rung::upright(last, floor, z, Vec3::X));
            add_ribbon(surface, cap);
        }
    }

    /// The strip along a run of points, relative to the first's x.
    /// v runs from 0 at the surface to 1.
    pub fn strip(&self, run: Range<usize>, strip: Strip, floor: f32) -> Surface {
        let origin = self.points[run.start].with_y(0.0);
        let rung = |i: usize| {
            // It hangs straight down, which cannot fold, and further on slopes, to stay as thick.
            let on_slope = strip.width / self.normal(i).y.max(0.5);
            let drop = on_slope.min(self.points[i].y - floor);
            let top = self.points[i] - origin;
            Rung {
                ends: [0.0, drop].map(|drop| (top - drop * Vec2::Y).extend(STRIP_Z)),
                normal: Vec3::Z,
            }
        };
        let mut surface = Surface::default();
        for part in self.pieces(&run) {
            add_ribbon(&mut surface, part.map(rung));
        }

        let repeat = f64::from(strip.repeat.unwrap_or(strip.width));
        let mut uvs = Vec::with_capacity(surface.positions.len());
        for i in self.pieces(&run).flatten() {
            let u = (self.arcs[i] / repeat) as f32;
            uvs.extend([Vec2::new(u, 0.0), Vec2::new(u, 1.0)]);
        }
        surface.uvs = vec![uvs];
        surface
    }

    fn normal(&self, i: usize) -> Vec2 {
        let piece = self.piece_of(i);
        let before = self.points[i.saturating_sub(1).max(piece.start)];
        let after = self.points[(i + 1).min(piece.end - 1)];
        (after - before).perp().normalize_or(Vec2::Y)
    }
}

/// All points in order, and the index of each sample. Corners replace a sample at the same x.
fn merge(samples: &[Vec2], corners: &[Vec2]) -> (Vec<Vec2>, Vec<usize>) {
    let mut points: Vec<Vec2> = Vec::with_capacity(samples.len() + corners.len());
    let mut steps = Vec::with_capacity(samples.len());
    let mut corners = corners.iter().peekable();
    for &sample in samples {
        while let Some(&corner) = corners.next_if(|corner| corner.x <= sample.x) {
            points.push(corner);
        }
        if points.last().is_none_or(|last| last.x < sample.x) {
            points.push(sample);
        }
        steps.push(points.len() - 1);
    }
    steps[0] = 0;
    (points, steps)
}

/// The points of a line at those of `xs` that lie within it.
fn points_at(line: &[Vec2], xs: &[f32]) -> Vec<Vec2> {
    let point_at = |&x: &f32| {
        let next = line.partition_point(|point| point.x <= x);
        let before = line[next.checked_sub(1)?];
        let run = *line.get(next)? - before;
        Some(Vec2::new(x, before.y + run.y * (x - before.x) / run.x))
    };
    let mut points: Vec<Vec2> = xs.iter().filter_map(point_at).collect();
    points.dedup();
    points
}

/// The runs of points outside the gaps, each of which starts and ends at one of `edges`.
fn pieces(points: &[Vec2], edges: &[f32]) -> Vec<Range<usize>> {
    let mut pieces = Vec::new();
    let mut start = 0;
    for &[from, to] in edges.as_chunks().0.iter().filter(|[from, to]| from < to) {
        pieces.push(start..points.partition_point(|point| point.x <= from));
        start = points.partition_point(|point| point.x < to);
    }
    pieces.push(start..points.len());
    pieces.retain(|piece| piece.len() >= 2);
    pieces
}

fn arc_lengths(points: &[Vec2]) -> Vec<f64> {
    let mut length = 0.0;
    let mut arcs = vec![length];
    for ends in points.windows(2) {
        length += ends[0].as_dvec2().distance(ends[1].as_dvec2());
        arcs.push(length);
    }
    arcs
}

fn uv_set(surface: &Surface, transform: UvTransform) -> Vec<Vec2> {
    let vertices = surface.positions.iter().zip(&surface.normals);
    vertices
        .map(|(&at, &normal)| transform.apply(unfolded(at, normal)))
        .collect()
}

/// Where a vertex lies once its face is folded out into the plane of the front, with y down.
fn unfolded(at: Vec3, normal: Vec3) -> DVec2 {
    let is_upright = normal.y == 0.0;
    let flat = if is_upright {
        Vec2::new(at.x - normal.x * at.z, -at.y)
    } else {
        Vec2::new(at.x, at.z * normal.y.signum() - at.y)
    };
    flat.as_dvec2()
}

/// Two vertices across a ribbon.
struct Rung {
    ends: [Vec3; 2],
    normal: Vec3,
}

impl Rung {
    /// From a point of the surface straight down to the floor.
    fn upright(top: Vec2, floor: f32, z: f32, normal: Vec3) -> Self {
        let ends = [top.extend(z), top.with_y(floor).extend(z)];
        Self { ends, normal }
    }
}

/// Joins rungs with two triangles each. From the front, they run left to right, first end up.
fn add_ribbon(surface: &mut Surface, rungs: impl IntoIterator<Item = Rung>) {
    for (index, rung) in rungs.into_iter().enumerate() {
        let at = surface.positions.len() as u32;
        surface.positions.extend(rung.ends);
        surface.normals.extend([rung.normal; 2]);
        if index > 0 {
            surface.triangles.push([at - 2, at - 1, at]);
            surface.triangles.push([at, at - 1, at + 1]);
        }
    }
}
