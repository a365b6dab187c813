//! The one job of a `Mesh` recipe.

use glam::{DVec2, Vec2, Vec3, Vec3Swizzles};
use orogen_core::mesh::{Border, Corner, Mesh, NewVertices};
use orogen_core::{Images, Surface};
use orogen_displace::{Direction, Displacement};
use orogen_mesh::{Extent, Mapping, UvTransform};
use orogen_normals::Normals;
use orogen_normals::mesh::normals;
use orogen_recipe::limits::MESH_TRIANGLES;
use orogen_recipe::{Base, Place, Problem, Stop};

use crate::description::{Bounds, Description, Entry, Tile};
use crate::fingerprint::Fingerprint;
use crate::model::{Piece, Storage};
use crate::plan::Kind;
use crate::{Cancel, Failure, Inputs, Job, Sink, model};

pub(crate) struct MeshPlan<'a> {
    stem: &'a str,
    recipe: &'a orogen_recipe::Mesh,
    base: Mesh,
    displacement: Option<Displacement>,
    mappings: Vec<Mapping>,
    fingerprint: String,
    warnings: Vec<Problem>,
}

impl<'a> MeshPlan<'a> {
    pub(crate) fn new(
        stem: &'a str,
        recipe: &'a orogen_recipe::Mesh,
        inputs: &Inputs,
        images: &Images,
    ) -> Result<Self, Problem> {
        let (base, warnings) = base(&recipe.base, inputs)?;
        let output = &recipe.output;
        for (field, mapping) in [("uv", output.uv), ("uv2", output.uv2)] {
            if mapping == Some(Mapping::Source) && !base.has_uvs() {
                let place = Place::root().field("output").field(field);
                return Err(place.error(
                    "the base mesh has no texture coordinates",
                    "write `Terrain` or `Repeat(metres)`",
                ));
            }
        }

        let plan = Self {
            stem,
            recipe,
            mappings: output.mappings(if base.has_uvs() {
                Mapping::Source
            } else {
                Mapping::Terrain
            }),
            base,
            warnings,
            displacement: recipe
                .displace
                .as_ref()
                .map(|displace| Displacement::new(displace, recipe.seed, images)),

            fingerprint: Fingerprint::generator()
                .with(&(
                    stem,
                    orogen_recipe::Mesh {
                        checks: Vec::new(),
                        ..recipe.clone()
                    },
                    inputs.hashes(),
                ))
                .finish(),
        };
        plan.levels_left(&plan.base, 0)?;
        Ok(plan)
    }

    /// The base mesh, and the least number of levels that it will be subdivided.
    pub(crate) fn forecast(&self) -> Result<(&Mesh, u32), Problem> {
        Ok((&self.base, self.levels_left(&self.base, 0)?))
    }

    /// The least number of further levels that meets the stop rule, if that is within the limit.
    fn levels_left(&self, mesh: &Mesh, done: u32) -> Result<u32, Problem> {
        let levels = match self.recipe.stop {
            Stop::Levels(levels) => levels - done,
            // A level can at best halve an edge.
            Stop::EdgeLength(metres) => {
                let halved =
                    std::iter::successors(Some(mesh.longest_edge()), |edge| Some(edge / 2.0));
                halved.take(64).take_while(|&edge| edge > metres).count() as u32
            }
        };
        let faces = mesh.triangles().len() as u64;
        let most = (MESH_TRIANGLES / faces).max(1).ilog(4);
        if levels <= most {
            return Ok(levels);
        }
        let base = self.base.triangles().len();
        let message = format!(
            "{} levels on {base} triangles pass the limit of {MESH_TRIANGLES}",
            done + levels
        );
        let help = match self.recipe.stop {
            Stop::Levels(_) => format!("write `Levels({most})` or fewer"),
            Stop::EdgeLength(_) => {
                "allow longer edges, or lower the roughness that lengthens them".into()
            }
        };
        Err(Place::root().field("stop").error(message, help))
    }

    /// The subdivided mesh, or the last level of it that has at most `most` triangles.
    pub(crate) fn refine(&self, most: usize, cancel: Cancel) -> Result<Mesh, Failure> {
        let border = if self.recipe.pin_border {
            Border::Pinned
        } else {
            Border::Free
        };
        let (mut mesh, mut level) = (self.base.clone(), 0);
        while self.levels_left(&mesh, level)? > 0 && mesh.triangles().len() <= most / 4 {
            cancel.check()?;
            mesh = mesh.subdivide(self.recipe.scheme, border, |new| self.displace(level, new));
            level += 1;
        }
        Ok(mesh)
    }

    fn displace(&self, level: u32, NewVertices { old, positions }: NewVertices) {
        let (Some(displace), Some(displacement)) = (&self.recipe.displace, &self.displacement)
        else {
            return;
        };
        let directions: Option<Vec<Vec3>> = (displace.direction == Direction::Normal).then(|| {
            let ends = normals(old.positions(), old.triangles(), Normals::Angle);
            let between =
                |&[a, b]: &[u32; 2]| (ends[a as usize] + ends[b as usize]).normalize_or(Vec3::Y);
            old.edges().iter().map(between).collect()
        });
        displacement.displace_vertices(level, positions, directions.as_deref());
    }

    fn finish(&self, mut surface: Surface, uv: &[Option<UvTransform>]) -> Surface {
        let own = surface.uvs.pop().unwrap_or_default();
        let project = |transform: UvTransform| {
            surface
                .positions
                .iter()
                .map(|at| transform.apply(at.xz().as_dvec2()))
                .collect()
        };
        surface.uvs = uv
            .iter()
            .map(|transform| transform.map_or_else(|| own.clone(), project))
            .collect();
        model::shaded(surface, &self.recipe.output)
    }
}

impl Kind for MeshPlan<'_> {
    fn jobs(&self) -> Vec<Job> {
        vec![Job::new(
            model::files(self.stem, self.recipe.output.format),
            self.fingerprint.clone(),
        )]
    }

    fn run(&self, _job: usize, sink: &dyn Sink, cancel: Cancel) -> Result<Entry, Failure> {
        let mesh = self.refine(usize::MAX, cancel)?;
        let normals = normals(
            mesh.positions(),
            mesh.triangles(),
            self.recipe.output.normals,
        );
        let surface = mesh.into_surface(normals);
        let (min, max) = surface.bounds();
        let extent = Extent {
            min: min.xz().as_dvec2(),
            max: max.xz().as_dvec2(),
            spacing: DVec2::ZERO,
        };
        let uv: Vec<_> = self
            .mappings
            .iter()
            .map(|mapping| mapping.transform(extent, extent))
            .collect();
        let storage = Storage::new(&self.recipe.output, (max - min).max_element());
        let (surface, textures) = (
            self.finish(surface, &uv),
            model::own_textures(&self.recipe.output),
        );
        let file = storage.write(
            Piece {
                textures,
                ..Piece::new(self.stem, Vec3::ZERO, &surface)
            },
            sink,
        )?;
        Ok(Entry::Tile(Tile {
            bounds: Bounds::new((min, max)),
            uv,
            lods: vec![file],
            ..Tile::default()
        }))
    }

    fn outline(&self) -> Description {
        Description {
            kind: "mesh".into(),
            ..Description::default()
        }
    }

    fn warnings(&self, _: &Description) -> Vec<Problem> {
        self.warnings.clone()
    }
}

/// The base mesh, and warnings about its faces.
fn base(base: &Base, inputs: &Inputs) -> Result<(Mesh, Vec<Problem>), Problem> {
    let place = Place::root().field("base");
    let faces = match base {
        Base::Inline {
            vertices,
            triangles,
            uvs,
        } => {
            let corner = |vertex: u32| Corner {
                position: vertices[vertex as usize].into(),
                uv: uvs.get(vertex as usize).map(|&uv| Vec2::from(uv)),
            };
            triangles
                .iter()
                .map(|&triangle| <[u32; 3]>::from(triangle).map(corner))
                .collect()
        }
        Base::File(file) => inputs.decode(&file.path, &place.field("path"), |bytes| {
            orogen_import::mesh::read(file, bytes, &|path| inputs.bytes(path))
        })?,
    };
    let mesh = Mesh::weld(&faces);
    if mesh.triangles().is_empty() {
        return Err(place.error(
            "the base mesh has no faces",
            "give it at least one triangle with three different corners",
        ));
    }
    let (dropped, tangles) = (faces.len() - mesh.triangles().len(), mesh.tangles());
    let degenerate = (dropped > 0).then(|| {
        place.warning(
            format!(
                "left out {dropped} of the base mesh's faces, which have two corners in one place"
            ),
            "merge its vertices by distance before exporting",
        )
    });
    let tangled = tangles.first().map(|first| {
        let message = format!("{} of the base mesh's edges, one at {first}, are non-manifold and are treated as borders", tangles.len());
        place.warning(message, "give each edge at most two faces, which face the same way")
    });
    Ok((mesh, degenerate.into_iter().chain(tangled).collect()))
}
