//! The jobs of a `Profile` recipe: one for each chunk, then one for the whole polyline.

use std::collections::BTreeMap;
use std::io;
use std::ops::Range;

use glam::{DVec2, Vec2, Vec3};
use orogen_core::{FARTHEST, Images, Rect, Surface};
use orogen_displace::Curve;
use orogen_export::gltf::Textures;
use orogen_mesh::profile::Outline;
use orogen_mesh::{Extent, Mapping, UvTransform};
use orogen_recipe::{Place, Problem, Profile};
use orogen_stage::Stack;
use orogen_work::{Cancel, Cancelled, Fingerprint, Host};

use crate::description::{Bounds, DataFile, Description, Entry, Tile};
use crate::inputs::Inputs;
use crate::job::{Failure, Job, Sink};
use crate::kind::{Done, Kind, run_each};
use crate::model::{Piece, Storage, own_textures, shaded};
use crate::name::Name;

pub(crate) struct ProfilePlan<'a> {
    name: Name,
    recipe: &'a Profile,
    pub(crate) outline: Outline,
    pub(crate) floor: f32,
    top: f32,
    /// The points of each chunk.
    chunks: Vec<Range<usize>>,
    storage: Storage,
    fingerprint: Fingerprint,
}

/// A curve's points, if it stays within reach. `holder` is the place of the value that has it.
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
        name: Name,
        recipe: &'a Profile,
        inputs: &Inputs,
        images: &Images,
    ) -> Result<Self, Problem> {
        let root = Place::root();
        let points = sample(&recipe.curve, recipe.seed, recipe.segments(), images, &root)?;
        let corners = recipe
            .curve
            .missed_corners(&points, recipe.segments.is_some());
        let Some(outline) = Outline::new(points, &corners) else {
            let message = "these segments are too short to tell apart so far from the origin";
            return Err(root.field("segments").error(message, "write fewer"));
        };
        let points = outline.points();
        let bounds = Rect::around(points.iter().copied());
        let top = bounds.max.y;
        let floor = floor(recipe, bounds)?;
        let chunks = chunks(
            outline.steps(),
            recipe.chunk.unwrap_or(recipe.segments()) as usize,
        );
        let unchecked = Profile {
            checks: Vec::new(),
            ..recipe.clone()
        };
        let chunk_length = points[chunks[0].end - 1].x - points[0].x;
        Ok(Self {
            name,
            recipe,
            outline,
            floor,
            top,
            chunks,
            storage: Storage::new(&recipe.output, chunk_length.max(top - floor)),
            fingerprint: Fingerprint::new("profile").with(&(unchecked, inputs.hashes())),
        })
    }

    fn chunk_name(&self, chunk: usize) -> Name {
        match self.recipe.chunk {
            Some(_) => self.name.chunk(chunk),
            None => self.name.clone(),
        }
    }

    fn chunk_files(&self, chunk: usize) -> Vec<String> {
        let name = self.chunk_name(chunk);
        let mut files = self.storage.files(&name);
        if self.recipe.strip.is_some() {
            files.extend(self.storage.files(&strip_name(&name)));
        }
        if self.recipe.chunk.is_some() {
            files.push(polyline_file(&name));
        }
        files
    }

    fn write_chunk(&self, chunk: usize, sink: &dyn Sink) -> io::Result<Tile> {
        let recipe = self.recipe;
        let name = self.chunk_name(chunk);
        let run = &self.chunks[chunk];
        let points = &self.outline.points()[run.clone()];
        let uvs = self.projections(points);
        let origin = points[0].x * Vec3::X;
        let write = |name: &Name, surface: Surface, textures| {
            let surface = shaded(surface, &recipe.output);
            self.storage.write(
                Piece {
                    textures,
                    ..Piece::new(name, origin, &surface)
                },
                sink,
            )
        };

        let ground = self
            .outline
            .ground(run.clone(), self.floor, recipe.depth, &uvs);
        let near_corner = Vec3::new(origin.x, self.floor, 0.0 - recipe.depth);
        let far_corner = Rect::around(points.iter().copied()).max.extend(0.0);
        let mut tile = Tile {
            x: chunk as u32,
            origin: origin.into(),
            bounds: Bounds::new(near_corner, far_corner),
            lods: vec![write(&name, ground, own_textures(&recipe.output))?],
            uv: uvs.into_iter().map(Some).collect(),
            ..Tile::default()
        };
        if let Some(strip) = recipe.strip {
            let band = self.outline.strip(run.clone(), strip, self.floor);
            tile.strip = Some(write(&strip_name(&name), band, Textures::default())?);
        }
        if recipe.chunk.is_some() {
            tile.polyline = Some(write_polyline(&name, points, sink)?);
        }
        Ok(tile)
    }

    /// The projection of each set of texture coordinates, for the chunk with these points.
    fn projections(&self, chunk: &[Vec2]) -> Vec<UvTransform> {
        let extent = |points: &[Vec2]| Extent {
            min: Vec2::new(points[0].x, -self.top).as_dvec2(),
            max: Vec2::new(points[points.len() - 1].x, -self.floor).as_dvec2(),
            spacing: DVec2::ZERO,
        };
        let terrain = extent(self.outline.points());
        let mappings = self.recipe.output.mappings(Mapping::Terrain).into_iter();
        mappings
            .filter_map(|mapping| mapping.transform(terrain, extent(chunk)))
            .collect()
    }
}

impl Kind for ProfilePlan<'_> {
    fn jobs(&self) -> Vec<Job> {
        let of_chunks = (0..self.chunks.len()).map(|chunk| self.chunk_files(chunk));
        let job = |(group, files): (usize, Vec<String>)| Job {
            fingerprint: self.fingerprint.clone().with(&files).finish(),
            files,
            is_whole: false,
            group,
        };
        of_chunks
            .chain([vec![polyline_file(&self.name)]])
            .enumerate()
            .map(job)
            .collect()
    }

    fn run(
        &self,
        jobs: &[usize],
        sink: &dyn Sink,
        cancel: Cancel,
        done: Done,
    ) -> Result<(), Failure> {
        run_each(jobs, cancel, done, |job| {
            if job < self.chunks.len() {
                return Ok(Entry::Tile(self.write_chunk(job, sink)?));
            }
            let file = write_polyline(&self.name, self.outline.points(), sink)?;
            Ok(Entry::Data(vec![DataFile::new("polyline", file)]))
        })
    }

    fn outline(&self) -> Description {
        let points = self
            .recipe
            .curve
            .control_points(self.recipe.seed)
            .into_iter();
        Description {
            kind: "profile".into(),
            control_points: points
                .map(|point| point.as_vec2().extend(0.0).into())
                .collect(),
            ..Description::default()
        }
    }

    fn ground(&self) -> Option<&Stack> {
        None
    }

    fn polyline(&self) -> Option<&[Vec2]> {
        Some(self.outline.points())
    }

    fn warnings(&self, _: &Description, _: &dyn Host) -> Result<Vec<Problem>, Cancelled> {
        Ok(Vec::new())
    }
}

/// The y that the ground is filled down to, under a surface within `bounds`.
fn floor(recipe: &Profile, bounds: Rect) -> Result<f32, Problem> {
    let low = bounds.min.y;
    let room_for_strip = recipe.strip.map_or(0.0, |strip| 2.0 * strip.width);
    let default = (low - 0.1 * (bounds.max.y - low) - 1.0 - room_for_strip).floor();
    let floor = recipe.floor.unwrap_or(default);
    if floor <= low {
        return Ok(floor);
    }
    Err(Place::root().field("floor").error(
        format!("the ground dips to {low} m, below the floor"),
        format!("write {} or less", low.floor()),
    ))
}

/// The points of each run of so many equal steps. Neighbours share a point.
fn chunks(steps: &[usize], segments: usize) -> Vec<Range<usize>> {
    let last = steps.len() - 1;
    let firsts = (0..last).step_by(segments);
    firsts
        .map(|first| steps[first]..steps[(first + segments).min(last)] + 1)
        .collect()
}

fn strip_name(name: &Name) -> Name {
    name.followed_by("strip")
}

fn polyline_file(name: &Name) -> String {
    name.file("polyline.json")
}

fn write_polyline(name: &Name, points: &[Vec2], sink: &dyn Sink) -> io::Result<String> {
    let file = polyline_file(name);
    let polyline = BTreeMap::from([("points", points)]);
    sink.file(&file, &mut |out| Ok(serde_json::to_writer(out, &polyline)?))?;
    Ok(file)
}
