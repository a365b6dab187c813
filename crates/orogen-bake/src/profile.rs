//! The jobs of a `Profile` recipe: one for each chunk, then one for the whole polyline.

use std::io;
use std::ops::Range;

use glam::{DVec2, Vec2, Vec3};
use orogen_core::{FARTHEST, Images, Surface};
use orogen_displace::Curve;
use orogen_mesh::profile::Outline;
use orogen_mesh::{Extent, Mapping};
use orogen_recipe::{Place, Problem, Profile};

use crate::description::{Bounds, DataFile, Description, Entry, MeshFile, Tile};
use crate::fingerprint::Fingerprint;
use crate::model::{self, Piece, Storage};
use crate::plan::Kind;
use crate::{Failure, Inputs, Job, Sink};

pub(crate) struct ProfilePlan<'a> {
    stem: &'a str,
    recipe: &'a Profile,
    pub(crate) outline: Outline,
    pub(crate) floor: f32,
    top: f32,
    /// The points of each chunk.
    chunks: Vec<Range<usize>>,
    storage: Storage,
    fingerprint: String,
}

/// A curve's points, if it stays within reach. `holder` is the place of the value that has the curve.
pub(crate) fn sample(
    curve: &Curve,
    seed: u64,
    segments: u32,
    images: &Images,
    holder: &Place,
) -> Result<Vec<Vec2>, Problem> {
    let points = curve.sample(seed, segments, images);
    if points.iter().all(|point| point.y.abs() <= 16.0 * FARTHEST) {
        return Ok(points);
    }
    Err(holder.field("curve").error(
        "this curve swings out of range",
        "space its points more evenly, or write `interpolate: Monotone`",
    ))
}

impl<'a> ProfilePlan<'a> {
    pub(crate) fn new(
        stem: &'a str,
        recipe: &'a Profile,
        inputs: &Inputs,
        images: &Images,
    ) -> Result<Self, Problem> {
        let (root, segments) = (Place::root(), recipe.segments());
        let outline = Outline::new(sample(&recipe.curve, recipe.seed, segments, images, &root)?)
            .ok_or_else(|| {
                root.field("segments").error(
                    "these segments are too short to tell apart so far from the origin",
                    "write fewer",
                )
            })?;
        let points = outline.points();
        let (low, top) = height_range(points);
        let floor = recipe.floor.unwrap_or(
            (low - 0.1 * (top - low) - 1.0 - recipe.strip.map_or(0.0, |strip| 2.0 * strip.width))
                .floor(),
        );
        if floor > low {
            return Err(root.field("floor").error(
                format!("the ground dips to {low} m, below the floor"),
                format!("write {} or less", low.floor()),
            ));
        }
        let length = recipe.chunk.unwrap_or(segments) as usize;
        let chunks: Vec<_> = (0..points.len() - 1)
            .step_by(length)
            .map(|first| first..(first + length + 1).min(points.len()))
            .collect();
        let storage = Storage::new(
            &recipe.output,
            (points[chunks[0].end - 1].x - points[0].x).max(top - floor),
        );
        let fingerprint = Fingerprint::generator()
            .with(&(stem, recipe, inputs.hashes()))
            .finish();
        Ok(Self {
            stem,
            recipe,
            outline,
            floor,
            top,
            chunks,
            storage,
            fingerprint,
        })
    }

    fn name(&self, chunk: usize) -> String {
        if self.recipe.chunk.is_some() {
            format!("{}_x{chunk}", self.stem)
        } else {
            self.stem.into()
        }
    }

    fn write_chunk(&self, chunk: usize, sink: &dyn Sink) -> io::Result<Tile> {
        let (recipe, run, name) = (self.recipe, &self.chunks[chunk], self.name(chunk));
        let points = &self.outline.points()[run.clone()];
        let extent = |points: &[Vec2]| Extent {
            min: Vec2::new(points[0].x, -self.top).as_dvec2(),
            max: Vec2::new(points[points.len() - 1].x, -self.floor).as_dvec2(),
            spacing: DVec2::ZERO,
        };
        let mappings = recipe.output.mappings(Mapping::Terrain);
        let uvs: Vec<_> = mappings
            .iter()
            .filter_map(|mapping| mapping.transform(extent(self.outline.points()), extent(points)))
            .collect();
        let origin = points[0].x * Vec3::X;
        let write = |name: &str, surface: Surface, textures| -> io::Result<MeshFile> {
            let surface = model::shaded(surface, &recipe.output);
            self.storage.write(
                Piece {
                    textures,
                    ..Piece::new(name, origin, &surface)
                },
                sink,
            )
        };
        let far_corner = Vec3::new(points[points.len() - 1].x, height_range(points).1, 0.0);
        Ok(Tile {
            x: chunk as u32,
            origin: origin.into(),
            bounds: Bounds::new((
                Vec3::new(origin.x, self.floor, 0.0 - recipe.depth),
                far_corner,
            )),
            lods: vec![write(
                &name,
                self.outline
                    .ground(run.clone(), self.floor, recipe.depth, &uvs),
                model::own_textures(&recipe.output),
            )?],
            strip: recipe
                .strip
                .map(|strip| {
                    write(
                        &format!("{name}_strip"),
                        self.outline.strip(run.clone(), strip, self.floor),
                        Default::default(),
                    )
                })
                .transpose()?,
            polyline: recipe
                .chunk
                .map(|_| write_polyline(&name, points, sink))
                .transpose()?,
            uv: uvs.into_iter().map(Some).collect(),
            ..Tile::default()
        })
    }
}

impl Kind for ProfilePlan<'_> {
    fn jobs(&self) -> Vec<Job> {
        let of_chunk = |name: String| {
            let meshes = [name.clone()]
                .into_iter()
                .chain(self.recipe.strip.map(|_| format!("{name}_strip")));
            meshes
                .flat_map(|mesh| model::files(&mesh, self.recipe.output.format))
                .chain(self.recipe.chunk.map(|_| polyline_name(&name)))
                .collect()
        };
        let files = (0..self.chunks.len())
            .map(|chunk| of_chunk(self.name(chunk)))
            .chain([vec![polyline_name(self.stem)]]);
        files
            .map(|files| Job::new(files, self.fingerprint.clone()))
            .collect()
    }

    fn run(&self, job: usize, sink: &dyn Sink, _: crate::Cancel) -> Result<Entry, Failure> {
        if job < self.chunks.len() {
            return Ok(Entry::Tile(self.write_chunk(job, sink)?));
        }
        Ok(Entry::Data(DataFile::new(
            "polyline",
            write_polyline(self.stem, self.outline.points(), sink)?,
        )))
    }

    fn outline(&self) -> Description {
        let control_points = self
            .recipe
            .curve
            .control_points(self.recipe.seed)
            .iter()
            .map(|point| point.as_vec2().extend(0.0).into())
            .collect();
        Description {
            kind: "profile".into(),
            control_points,
            ..Description::default()
        }
    }
}

fn height_range(points: &[Vec2]) -> (f32, f32) {
    points
        .iter()
        .fold((f32::INFINITY, f32::NEG_INFINITY), |(low, high), point| {
            (low.min(point.y), high.max(point.y))
        })
}

fn polyline_name(name: &str) -> String {
    format!("{name}_polyline.json")
}

fn write_polyline(name: &str, points: &[Vec2], sink: &dyn Sink) -> io::Result<String> {
    let polyline =
        std::collections::BTreeMap::from([("points", bytemuck::cast_slice::<_, [f32; 2]>(points))]);
    sink.file(&polyline_name(name), &mut |out| {
        Ok(serde_json::to_writer(out, &polyline)?)
    })?;
    Ok(polyline_name(name))
}
