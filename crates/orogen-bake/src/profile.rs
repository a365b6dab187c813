//! The jobs of a `Profile` recipe: one for each chunk, then one for the whole polyline.

use std::io;
use std::ops::Range;

use glam::{DVec2, Vec2, Vec3};
use orogen_core::{FARTHEST, Images, Rect, Surface};
use orogen_displace::Curve;
use orogen_export::gltf::Textures;
use orogen_mesh::polyline::simplified;
use orogen_mesh::profile::SampledProfile;
use orogen_mesh::{Extent, Mapping, UvTransform};
use orogen_recipe::{Place, Problem, Profile};
use orogen_work::{Cancel, Evaluation, Fingerprint};
use serde::Serialize;

use crate::description::{Bounds, DataFile, Description, Entry, TileEntry};
use crate::inputs::Inputs;
use crate::job::{Failure, Job, Sink};
use crate::kind::{Done, Kind, run_each};
use crate::name::Name;
use crate::storage::{Piece, Storage, own_textures, shaded};

pub(crate) struct ProfilePlan<'a> {
    name: Name,
    recipe: &'a Profile,
    pub(crate) outline: SampledProfile,
    pub(crate) floor: f32,
    top: f32,
    /// The points of the surface that have ground under them.
    solid: Vec<Vec2>,
    /// Those that have any ground.
    chunks: Vec<Chunk>,
    storage: Storage,
    fingerprint: Fingerprint,
}

struct Chunk {
    /// Its place in the row, from 0.
    number: usize,
    points: Range<usize>,
}

/// What a polyline's file holds.
#[derive(Serialize)]
struct Polyline {
    points: Vec<Vec2>,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pieces: Vec<Vec<Vec2>>,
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
        let Some(outline) = SampledProfile::new(points, &corners, &recipe.gaps) else {
            let message = "these segments are too short to tell apart so far from the origin";
            return Err(root.field("segments").error(message, "write fewer"));
        };
        let points = outline.points();
        let solid = solid_points(&outline, &(0..points.len()));
        if solid.is_empty() {
            let message = "these gaps leave no ground";
            return Err(root.field("gaps").error(message, "shorten them"));
        }
        let bounds = Rect::around(solid.iter().copied());
        let top = bounds.max.y;
        let floor = floor(recipe, bounds)?;
        let chunks = chunks(&outline, recipe.chunk.unwrap_or(recipe.segments()) as usize);
        let unchecked = Profile {
            checks: Vec::new(),
            ..recipe.clone()
        };
        let chunk_length = points[chunks[0].points.end - 1].x - points[chunks[0].points.start].x;
        Ok(Self {
            name,
            recipe,
            outline,
            floor,
            top,
            solid,
            chunks,
            storage: Storage::new(&recipe.output, chunk_length.max(top - floor)),
            fingerprint: Fingerprint::new("profile").with(&(unchecked, inputs.hashes())),
        })
    }

    fn chunk_name(&self, chunk: usize) -> Name {
        match self.recipe.chunk {
            Some(_) => self.name.chunk(self.chunks[chunk].number),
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

    fn write_chunk(&self, chunk: usize, sink: &dyn Sink) -> io::Result<TileEntry> {
        let recipe = self.recipe;
        let name = self.chunk_name(chunk);
        let run = &self.chunks[chunk].points;
        let points = &self.outline.points()[run.clone()];
        let uvs = self.projections(points);
        let origin = points[0].x * Vec3::X;
        let write = |name: &Name, surface: Surface, textures| {
            let surface = shaded(surface, &recipe.output);
            let piece = Piece {
                textures,
                ..Piece::new(name, origin, &surface)
            };
            self.storage.write(piece, sink)
        };

        let ground = self
            .outline
            .ground(run.clone(), self.floor, recipe.depth, &uvs);
        let solid = Rect::around(solid_points(&self.outline, run));
        let near_corner = Vec3::new(solid.min.x, self.floor, 0.0 - recipe.depth);
        let far_corner = solid.max.extend(0.0);
        let mut tile = TileEntry {
            x: self.chunks[chunk].number as u32,
            origin: origin.into(),
            bounds: Bounds::new(near_corner, far_corner),
            lods: vec![write(&name, ground, own_textures(&recipe.output))?],
            uv: uvs.into_iter().map(Some).collect(),
            ..TileEntry::default()
        };
        if let Some(strip) = recipe.strip {
            let band = self.outline.strip(run.clone(), strip, self.floor);
            tile.strip = Some(write(&strip_name(&name), band, Textures::default())?);
        }
        if recipe.chunk.is_some() {
            tile.polyline = Some(self.write_polyline(&name, &self.chunks[chunk..=chunk], sink)?);
        }
        Ok(tile)
    }

    /// The surface, which drops to the floor in each gap.
    pub(crate) fn silhouette(&self) -> Vec<Vec2> {
        joined(&self.pieces(&self.chunks), self.floor)
    }

    fn write_polyline(&self, name: &Name, chunks: &[Chunk], sink: &dyn Sink) -> io::Result<String> {
        let mut pieces = self.pieces(chunks);
        let points = joined(&pieces, self.floor);
        if self.recipe.gaps.is_empty() {
            pieces.clear();
        }
        let polyline = Polyline { points, pieces };
        let file = polyline_file(name);
        sink.file(&file, &mut |out| Ok(serde_json::to_writer(out, &polyline)?))?;
        Ok(file)
    }

    /// The polyline of each piece of ground. Chunks are simplified alone, so that theirs meet.
    fn pieces(&self, chunks: &[Chunk]) -> Vec<Vec<Vec2>> {
        let mut pieces: Vec<Vec<Vec2>> = Vec::new();
        let parts = chunks
            .iter()
            .flat_map(|chunk| self.outline.pieces(&chunk.points));
        for part in parts {
            let points = &self.outline.points()[part];
            let points = match self.recipe.polyline_error {
                Some(error) => simplified(points, error),
                None => points.to_vec(),
            };
            match pieces.last_mut() {
                Some(piece) if piece.last() == points.first() => piece.extend(&points[1..]),
                Some(_) | None => pieces.push(points),
            }
        }
        pieces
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
            let file = self.write_polyline(&self.name, &self.chunks, sink)?;
            Ok(Entry::Data(vec![DataFile::new("polyline", file)]))
        })
    }

    fn outline(&self) -> Description {
        let points = self.recipe.curve.control_points(self.recipe.seed);
        let in_world = |point: DVec2| point.as_vec2().extend(0.0).to_array();
        Description {
            kind: "profile".into(),
            control_points: points.into_iter().map(in_world).collect(),
            ..Description::default()
        }
    }

    fn polyline(&self) -> Option<&[Vec2]> {
        Some(&self.solid)
    }

    fn warnings(&self, _: &Description, _: &Evaluation) -> Result<Vec<Problem>, Failure> {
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

/// Each run of so many equal steps that has some ground. Neighbours share a point.
fn chunks(outline: &SampledProfile, segments: usize) -> Vec<Chunk> {
    let steps = outline.steps();
    let last = steps.len() - 1;
    let mut chunks = Vec::new();
    for (number, first) in (0..last).step_by(segments).enumerate() {
        let points = steps[first]..steps[(first + segments).min(last)] + 1;
        if outline.pieces(&points).next().is_some() {
            chunks.push(Chunk { number, points });
        }
    }
    chunks
}

fn solid_points(outline: &SampledProfile, run: &Range<usize>) -> Vec<Vec2> {
    let indices = outline.pieces(run).flatten();
    indices.map(|index| outline.points()[index]).collect()
}

/// One line through all `pieces`, which runs along the floor from each to the next.
fn joined(pieces: &[Vec<Vec2>], floor: f32) -> Vec<Vec2> {
    let mut line: Vec<Vec2> = Vec::new();
    for piece in pieces {
        if let Some(&brink) = line.last() {
            line.extend([brink.with_y(floor), piece[0].with_y(floor)]);
        }
        line.extend(piece);
    }
    line
}

fn strip_name(name: &Name) -> Name {
    name.followed_by("strip")
}

fn polyline_file(name: &Name) -> String {
    name.file("polyline.json")
}
