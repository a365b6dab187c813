//! The one job of a `Mesh` recipe.

mod base;

use glam::{DVec2, Vec3, Vec3Swizzles};
use orogen_core::mesh::{Border, Mesh, NewVertices};
use orogen_core::{Images, Surface};
use orogen_displace::{Direction, Displacement};
use orogen_mesh::{Extent, Mapping, UvTransform};
use orogen_normals::Normals;
use orogen_normals::mesh::normals;
use orogen_recipe::limits::MESH_TRIANGLES;
use orogen_recipe::{Output, Place, Problem, Stop};
use orogen_work::{Cancel, Evaluation, Fingerprint};

use crate::description::{Bounds, Description, Entry, TileEntry};
use crate::inputs::Inputs;
use crate::job::{Failure, Job, Sink};
use crate::kind::{Done, Kind, run_each};
use crate::name::Name;
use crate::storage::{Piece, Storage, own_textures, shaded};

pub(crate) struct MeshPlan<'a> {
    name: Name,
    recipe: &'a orogen_recipe::Mesh,
    base: Mesh,
    displacement: Option<Displacement>,
    fingerprint: Fingerprint,
    warnings: Vec<Problem>,
}

impl<'a> MeshPlan<'a> {
    pub(crate) fn new(
        name: Name,
        recipe: &'a orogen_recipe::Mesh,
        inputs: &Inputs,
        images: &Images,
    ) -> Result<Self, Problem> {
        let (base, warnings) = base::load(&recipe.base, inputs)?;
        if !base.has_uvs() {
            refuse_source_uvs(&recipe.output)?;
        }
        let unchecked = orogen_recipe::Mesh {
            checks: Vec::new(),
            ..recipe.clone()
        };
        let displace = recipe.displace.as_ref();
        let plan = Self {
            name,
            recipe,
            base,
            displacement: displace.map(|displace| Displacement::new(displace, recipe.seed, images)),
            fingerprint: Fingerprint::new("mesh").with(&(unchecked, inputs.hashes())),
            warnings,
        };
        plan.forecast()?;
        Ok(plan)
    }

    /// The base mesh, and the least number of levels that it will be subdivided.
    pub(crate) fn forecast(&self) -> Result<(&Mesh, u32), Problem> {
        Ok((&self.base, self.levels_left(&self.base, 0)?))
    }

    /// The subdivided mesh, or the last level of it that has at most `most` triangles.
    pub(crate) fn refine(&self, most: usize, cancel: Cancel) -> Result<Mesh, Failure> {
        let border = if self.recipe.pin_border {
            Border::Pinned
        } else {
            Border::Free
        };
        let mut mesh = self.base.clone();
        let mut level = 0;
        while self.levels_left(&mesh, level)? > 0 && mesh.triangles().len() <= most / 4 {
            cancel.check()?;
            mesh = mesh.subdivide(self.recipe.scheme, border, |new| self.displace(level, new));
            level += 1;
        }
        Ok(mesh)
    }

    /// The least number of further levels that meets the stop rule, if that is within the limit.
    fn levels_left(&self, mesh: &Mesh, done: u32) -> Result<u32, Problem> {
        let levels = match self.recipe.stop {
            Stop::Levels(levels) => levels - done,
            // A level can at best halve an edge.
            Stop::EdgeLength(metres) => halvings(mesh.longest_edge(), metres),
        };
        let most = (MESH_TRIANGLES / mesh.triangles().len() as u64)
            .max(1)
            .ilog(4);
        if levels <= most {
            return Ok(levels);
        }
        let total = done + levels;
        let faces = self.base.triangles().len();
        let message =
            format!("{total} levels on {faces} triangles pass the limit of {MESH_TRIANGLES}");
        let help = match self.recipe.stop {
            Stop::Levels(_) => &format!("write `Levels({most})` or fewer"),
            Stop::EdgeLength(_) => "allow longer edges, or lower the roughness that lengthens them",
        };
        Err(Place::root().field("stop").error(message, help))
    }

    fn displace(&self, level: u32, NewVertices { old, positions }: NewVertices) {
        let (Some(displace), Some(displacement)) = (&self.recipe.displace, &self.displacement)
        else {
            return;
        };
        let directions = match displace.direction {
            Direction::Up => None,
            Direction::Normal => Some(edge_normals(old)),
        };
        displacement.displace_vertices(level, positions, directions.as_deref());
    }

    fn write(&self, sink: &dyn Sink, cancel: Cancel) -> Result<TileEntry, Failure> {
        let output = &self.recipe.output;
        let mesh = self.refine(usize::MAX, cancel)?;
        cancel.check()?;
        let normals = normals(mesh.positions(), mesh.triangles(), output.normals);
        cancel.check()?;
        let mut surface = mesh.into_surface(normals);
        let (min, max) = surface.bounds();

        let extent = Extent {
            min: min.xz().as_dvec2(),
            max: max.xz().as_dvec2(),
            spacing: DVec2::ZERO,
        };
        let default = if self.base.has_uvs() {
            Mapping::Source
        } else {
            Mapping::Terrain
        };
        let mappings = output.mappings(default).into_iter();
        let uv: Vec<_> = mappings
            .map(|mapping| mapping.transform(extent, extent))
            .collect();
        project_uvs(&mut surface, &uv);
        cancel.check()?;

        let surface = shaded(surface, output);
        let piece = Piece {
            textures: own_textures(output),
            ..Piece::new(&self.name, Vec3::ZERO, &surface)
        };
        let file = Storage::new(output, (max - min).max_element()).write(piece, sink)?;
        Ok(TileEntry {
            bounds: Bounds::new(min, max),
            uv,
            lods: vec![file],
            ..TileEntry::default()
        })
    }
}

impl Kind for MeshPlan<'_> {
    fn jobs(&self) -> Vec<Job> {
        let files = self.name.mesh_files(self.recipe.output.format);
        let fingerprint = self.fingerprint.clone().with(&files).finish();
        vec![Job {
            files,
            fingerprint,
            is_whole: false,
            group: 0,
        }]
    }

    fn run(
        &self,
        jobs: &[usize],
        sink: &dyn Sink,
        cancel: Cancel,
        done: Done,
    ) -> Result<(), Failure> {
        run_each(jobs, cancel, done, |_| {
            self.write(sink, cancel).map(Entry::Tile)
        })
    }

    fn outline(&self) -> Description {
        Description {
            kind: "mesh".into(),
            ..Description::default()
        }
    }

    fn vertices(&self, cancel: Cancel) -> Result<Vec<Vec3>, Failure> {
        Ok(self.refine(usize::MAX, cancel)?.positions().to_vec())
    }

    fn warnings(&self, _: &Description, _: &Evaluation) -> Result<Vec<Problem>, Failure> {
        Ok(self.warnings.clone())
    }
}

fn refuse_source_uvs(output: &Output) -> Result<(), Problem> {
    for (field, mapping) in [("uv", output.uv), ("uv2", output.uv2)] {
        if mapping == Some(Mapping::Source) {
            return Err(Place::root().field("output").field(field).error(
                "the base mesh has no texture coordinates",
                "write `Terrain` or `Repeat(metres)`",
            ));
        }
    }
    Ok(())
}

/// How often `length` must be halved to be at most `longest`, counted up to 64.
fn halvings(mut length: f32, longest: f32) -> u32 {
    let mut count = 0;
    while length > longest && count < 64 {
        length /= 2.0;
        count += 1;
    }
    count
}

/// The normal in the middle of each edge.
fn edge_normals(mesh: &Mesh) -> Vec<Vec3> {
    let ends = normals(mesh.positions(), mesh.triangles(), Normals::Angle);
    let between = |&[a, b]: &[u32; 2]| (ends[a as usize] + ends[b as usize]).normalize_or(Vec3::Y);
    mesh.edges().iter().map(between).collect()
}

/// Gives `surface` a set of texture coordinates for each projection, or its own for `None`.
fn project_uvs(surface: &mut Surface, projections: &[Option<UvTransform>]) {
    let own = surface.uvs.pop().unwrap_or_default();
    let set = |projection: &Option<UvTransform>| match projection {
        Some(transform) => {
            let ground = surface.positions.iter().map(|at| at.xz().as_dvec2());
            ground.map(|at| transform.apply(at)).collect()
        }
        None => own.clone(),
    };
    surface.uvs = projections.iter().map(set).collect();
}
