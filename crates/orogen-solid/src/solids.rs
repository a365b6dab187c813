//! All the solids of a terrain, fitted to its finished ground.

use std::iter::once;
use std::sync::Arc;

use glam::{Vec2, Vec3, Vec3Swizzles};
use orogen_core::{Heights, Index, Rect, Window};
use orogen_displace::Random;
use orogen_mask::{Bore, Carve, CarvedCells, Scene, Weights};
use orogen_stage::{Stack, Strip};
use orogen_work::{Cancel, Cancelled, Evaluation, Fingerprint};
use serde::Serialize;

use crate::blocks::Blocks;
use crate::cave_system::CaveSystem;
use crate::cells::RockCells;
use crate::crags::{Crags, Outcrop, spared};
use crate::field::Field;
use crate::mesh::Triangles;
use crate::mesh_field::{MeshField, Role};
use crate::piece::{Piece, Shape};
use crate::site::Site;
use crate::solid::{Lining, Solid};
use crate::voxels::Voxels;

/// The cells around a tile whose voxels it reads: those beside its collar, and their neighbours.
pub(crate) const FRINGE: u32 = 2;

/// The caves, arches, crags and tunnels of a terrain.
#[derive(Debug)]
pub struct Solids {
    voxels: Voxels,
    /// In the recipe's order, and then the tunnels.
    pieces: Vec<Piece>,
    index: Index<usize>,
    outcrops: Vec<(Outcrop, Option<Weights>)>,
    /// What the outcrops keep off.
    spared: Vec<Strip>,
    spared_index: Index<usize>,
    margin: u32,
}

/// The solids that may shape some cells. Its hash covers all that their rock reads but the heights.
#[derive(Debug, Serialize)]
pub(crate) struct NearSolids {
    pub(crate) voxels: Voxels,
    pub(crate) pieces: Vec<Piece>,
    pub(crate) outcrops: Vec<Outcrop>,
}

impl Solids {
    /// Fits `solids`, which must have passed validation, and the tunnels of `ground`. There are none
    /// without either. `materials` numbers those of a lining's walls and floors.
    pub fn new(
        solids: &[Solid],
        meshes: &Triangles,
        ground: &Stack,
        scene: &Scene,
        materials: impl Fn(Lining) -> [usize; 2],
        evaluation: &Evaluation,
    ) -> Result<Option<Self>, Cancelled> {
        let bores = ground.fits().flat_map(|fit| &fit.structure.bores);
        let bores: Vec<Bore> = bores.copied().collect();
        if solids.is_empty() && bores.is_empty() {
            return Ok(None);
        }
        let site = Site { ground, evaluation };
        let mut fitted = Self {
            voxels: Voxels::new(ground.lattice()),
            pieces: Vec::new(),
            index: Index::new([]),
            outcrops: Vec::new(),
            spared: Vec::new(),
            spared_index: Index::new([]),
            margin: FRINGE + 1,
        };
        let CaveSystem { stations, .. } = CaveSystem::new(solids, site, scene.sea_level)?;
        for (number, (solid, stations)) in solids.iter().zip(stations).enumerate() {
            let (material, floor) = solid.materials();
            let lining = |at| {
                materials(Lining {
                    material,
                    floor,
                    at,
                })
            };
            match solid {
                Solid::Cave(cave) => {
                    let galleries = cave.galleries(&stations, scene.seed).into_iter();
                    let lining = lining(stations[stations.len() / 2].at);
                    fitted.add(galleries.map(Shape::Gallery), lining);
                }
                Solid::Arch(arch) => {
                    let levels = site.heights(&arch.feet())?;
                    let ribs = arch.ribs([levels[0], levels[1]], scene.seed).into_iter();
                    let lining = lining(arch.feet()[0].extend(levels[0]).xzy());
                    fitted.add(ribs.map(Shape::Rib), lining);
                }
                Solid::Crags(crags) => fitted.add_crags(crags, ground, scene),
                Solid::Mesh(mesh) => {
                    let origin = mesh.origin(site.heights(&[mesh.at.into()])?[0]);
                    let triangles = mesh.placed(&meshes[&number], origin);
                    let is_flooded = mesh.cut && site.meets_sea(&triangles, scene.sea_level)?;
                    let role = if mesh.cut {
                        Role::Hollow { is_flooded }
                    } else {
                        Role::Rock
                    };
                    let field = MeshField::new(triangles, role, fitted.voxels.size);
                    fitted.add(once(Shape::Mesh(field)), lining(origin));
                }
            }
        }
        for tunnel in bores.chunk_by(|bore, _| !bore.is_end[1]) {
            let at = tunnel[0].ends[0].extend(tunnel[0].levels[0]).xzy();
            let lining = materials(Lining {
                at,
                ..Lining::default()
            });
            fitted.add(tunnel.iter().copied().map(Shape::Bore), lining);
        }
        let band = fitted.voxels.band();
        let reach = |piece: &Piece| piece.shape.reach().grown(2.0 * band);
        fitted.index = Index::new(fitted.pieces.iter().map(reach).zip(0..));
        if !fitted.outcrops.is_empty() {
            fitted.spared = spared(ground, &scene.waters());
            let bounds = |strip: &Strip| strip.line.surroundings(strip.half_width);
            fitted.spared_index = Index::new(fitted.spared.iter().map(bounds).zip(0..));
        }
        Ok(Some(fitted))
    }

    fn add(&mut self, shapes: impl Iterator<Item = Shape>, lining: [usize; 2]) {
        let lining = lining.map(|material| material as u8);
        (self.pieces).extend(shapes.map(|shape| Piece { shape, lining }));
    }

    fn add_crags(&mut self, crags: &Crags, ground: &Stack, scene: &Scene) {
        let random = Random::new(scene.seed, &format!("crags {}", crags.seed));
        let beddings = ground.fits().filter_map(|it| it.structure.bedding.clone());
        let blocks = Blocks::new(&random, crags.depth, beddings.last(), self.voxels.size);
        let outcrop = Outcrop {
            depth: crags.depth,
            blocks: Arc::new(blocks),
            mask: None,
            spared: Vec::new().into(),
        };
        let spacing = ground.lattice().spacing();
        let of_mask = crags.mask.as_ref().map_or(0, |mask| mask.margin(spacing));
        let of_depth = (crags.depth / spacing.min_element()).ceil() as u32;
        self.margin = self.margin.max(FRINGE + 2 + of_mask.max(of_depth));
        let weights = crags.mask.as_ref().map(|mask| mask.fit(scene));
        self.outcrops.push((outcrop, weights));
    }

    /// The solids that may shape the cells between `samples`, or `None` if none does.
    pub(crate) fn near(&self, samples: Window) -> Option<NearSolids> {
        let lattice = self.voxels.lattice;
        let rect = lattice.rect(samples.grown(FRINGE, lattice.samples));
        let mut numbers = self.index.meeting(rect);
        numbers.sort_unstable();
        let narrowed = |(outcrop, weights): &(Outcrop, Option<Weights>)| {
            let mask = match weights {
                Some(weights) => Some(weights.near(rect)?),
                None => None,
            };
            let spared = self.spared_index.meeting(rect).into_iter();
            Some(Outcrop {
                mask,
                spared: spared.map(|it| self.spared[it]).collect(),
                ..outcrop.clone()
            })
        };
        let near = NearSolids {
            voxels: self.voxels,
            pieces: numbers.iter().map(|&it| self.pieces[it].clone()).collect(),
            outcrops: self.outcrops.iter().filter_map(narrowed).collect(),
        };
        let is_empty = near.pieces.is_empty() && near.outcrops.is_empty();
        (!is_empty).then_some(near)
    }

    /// The height of the floor of the cave with this name, if a thing can stand on it `at` a place.
    pub fn floor(&self, cave: &str, at: Vec2) -> Option<f32> {
        let of_piece = |number: usize| match &self.pieces[number].shape {
            Shape::Gallery(gallery) if gallery.cave.as_deref() == Some(cave) => gallery.floor(at),
            _ => None,
        };
        let near = self.index.meeting(Rect::around([at])).into_iter();
        let nearest = near.filter_map(of_piece).min_by(|a, b| a.0.total_cmp(&b.0));
        nearest.map(|(_, height)| height)
    }

    /// Lines over the caves that meet `rect`, under which no mesh of the ground may sink.
    pub fn roof_lines(&self, rect: Rect) -> Vec<[Vec3; 2]> {
        let mut lines = Vec::new();
        for number in self.index.meeting(rect) {
            if let Shape::Gallery(gallery) = &self.pieces[number].shape {
                lines.extend(gallery.roof_lines());
            }
        }
        lines
    }
}

impl Carve for Solids {
    fn margin(&self) -> u32 {
        self.margin
    }

    fn are_near(&self, samples: Window) -> bool {
        self.near(samples).is_some()
    }

    fn fingerprint(&self, samples: Window) -> Option<Fingerprint> {
        Some(Fingerprint::default().with(&self.near(samples)?))
    }

    fn cells(
        &self,
        heights: &Heights,
        samples: Window,
        cancel: Cancel,
    ) -> Result<Option<CarvedCells>, Cancelled> {
        let Some(near) = self.near(samples) else {
            return Ok(None);
        };
        let mut field = Field::new(&near, heights, samples);
        let cells = RockCells::new(&mut field, samples, cancel)?;
        Ok(Some(cells.within(samples)))
    }

    fn surface(&self, heights: &Heights, samples: Window) -> Option<Heights> {
        let faces = self.faces(heights, samples)?;
        let nearest = |sample| faces[samples.index(sample)].floor_near(heights.at(sample));
        Some(Heights::from_fn(samples, nearest))
    }
}
