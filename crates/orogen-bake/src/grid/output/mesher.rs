//! Triangulates a tile's ground, so that each level of detail fits its holes, roads and water.

use std::sync::Arc;

use glam::DVec3;
use orogen_core::Heights;
use orogen_mask::{Carve, Holes, Waters};
use orogen_mesh::{
    BorderRanges, Clearance, Detail, GridPatch, Limit, Lod, LodError, LodOptions, Planes, Rounding,
    Seams, border_ranges, levels,
};
use orogen_normals::Normals;
use orogen_recipe::Place;
use orogen_road::Ribbons;
use orogen_solid::{Rock, Solids};
use orogen_stage::{LockedEdges, Stack};
use orogen_work::{Cancel, Cancelled, Evaluation, Fingerprint};
use serde::Serialize;

use super::joints::Joints;
use super::roads::ribbons;
use super::storage::ground_storage;
use super::water::contours;
use crate::grid::part::Part;
use crate::grid::terrain::Terrain;
use crate::job::Failure;

/// The metres that a level keeps from a road or from water, beside those for rounding.
const GAP: f32 = 0.02;
/// The normal of a wall rises by less than this, whatever rounding does.
const WALL: f64 = 1e-3;

pub(super) struct Mesher {
    settings: Settings,
    holes: Arc<Holes>,
    solids: Option<Arc<Solids>>,
    /// Has the stages that lock edges.
    stack: Stack,
    /// What the ground must keep clear of, unless every level is the full surface.
    roads: Option<Arc<Ribbons>>,
    waters: Option<Arc<Waters>>,
}

/// The fields of `output` that choose triangles.
#[derive(Serialize)]
struct Settings {
    lods: Vec<Detail>,
    collider: Option<Detail>,
    seams: Seams,
    normals: Normals,
    /// Whether some level chooses its own vertices, and is lit by their normals alone.
    needs_planes: bool,
    quantization: Option<f32>,
}

/// What all of a tile's levels are chosen from.
pub(super) struct TileGround {
    pub(super) patch: GridPatch,
    pub(super) rounding: Option<Rounding>,
    seams: Option<Seams>,
    /// Where coarse levels must keep the true normals, if they need to know.
    planes: Option<Planes>,
    clearance: Option<Clearance>,
}

impl Mesher {
    /// There is none if the recipe asks for no mesh of the ground.
    pub(super) fn new(grid: &Terrain, evaluation: &Evaluation) -> Result<Option<Self>, Cancelled> {
        let output = &grid.recipe.output;
        if output.lods().is_empty() && output.collider.is_none() {
            return Ok(None);
        }
        let mut details = output.lods().iter().chain(&output.collider);
        let is_coarse = details.any(|&detail| detail != Detail::Step(1));
        let is_lit_by_vertices = output.normals != Normals::Flat && !output.normal_map;
        Ok(Some(Self {
            settings: Settings {
                lods: output.lods().to_vec(),
                collider: output.collider,
                seams: output.seams,
                normals: output.normals,
                needs_planes: is_lit_by_vertices && output.lods().iter().any(is_adaptive),
                quantization: ground_storage(grid).quantization,
            },
            holes: Arc::clone(&grid.holes),
            solids: grid.solids.clone(),
            stack: grid.stack.clone(),
            roads: is_coarse.then(|| ribbons(grid, evaluation)).transpose()?,
            waters: grid.scene.water.clone().filter(|_| is_coarse),
        }))
    }

    /// How many samples of height it reads around a part.
    pub(super) fn margin(&self) -> u32 {
        let of_water = self.waters.as_ref().map_or(0, |_| contours::MARGIN);
        GridPatch::MARGIN.max(self.holes.margin() + 1).max(of_water)
    }

    /// Covers all that it reads, apart from the heights.
    pub(super) fn fingerprint(&self, part: &Part) -> Fingerprint {
        let around = part.surroundings(1);
        let water_for = |waters| contours::water_for(waters, part.window, part.lattice);
        let fingerprint = Fingerprint::default()
            .with(&self.settings)
            .with(&self.holes.near(around))
            .with(&LockedEdges::near(&self.stack, around))
            .with(&Joints::within(&self.stack, part.lattice.rect(around)))
            .with(&self.waters.as_deref().map(water_for));
        match &self.roads {
            Some(roads) => fingerprint.with_part(&roads.fingerprint(part.lattice.rect(around))),
            None => fingerprint,
        }
    }

    /// `heights` must reach [`Self::margin`] beyond the part, where the grid does.
    pub(super) fn ground(
        &self,
        part: &Part,
        heights: &Heights,
        cancel: Cancel,
    ) -> Result<TileGround, Cancelled> {
        let rounding = self.rounding(part);
        let gap = GAP + rounding.map_or(0.0, Rounding::allowance);
        let planes = || Planes::new(heights, part.lattice, part.window);
        Ok(TileGround {
            patch: self.patch(part, heights, cancel)?,
            rounding,
            seams: part.tile.map(|_| self.settings.seams),
            planes: self.settings.needs_planes.then(planes),
            clearance: self.clearance(part, heights, gap, cancel)?,
        })
    }

    pub(super) fn may_have_rock(&self, part: &Part) -> bool {
        (self.solids.as_ref()).is_some_and(|solids| solids.are_near(part.window))
    }

    /// The rock that closes a part's ground, if it has any.
    pub(super) fn rock(
        &self,
        part: &Part,
        heights: &Heights,
        cancel: Cancel,
    ) -> Result<Option<Rock>, Cancelled> {
        let Some(solids) = &self.solids else {
            return Ok(None);
        };
        let voids = self.holes.voids(heights, part.window, cancel)?;
        let normals = self.settings.normals;
        solids.rock(heights, part.window, normals, voids.as_ref(), cancel)
    }

    pub(super) fn rounding(&self, part: &Part) -> Option<Rounding> {
        self.settings.quantization.map(|step| Rounding {
            step,
            lattice: part.lattice,
            origin: part.window.start,
        })
    }

    /// Each level of detail in turn.
    pub(super) fn lods(
        &self,
        ground: &TileGround,
        cancel: Cancel,
    ) -> impl Iterator<Item = Result<Lod, Failure>> {
        let heights = ground.patch.heights();
        let levels = levels(heights, &self.settings.lods, ground.lod_options(), cancel);
        levels.enumerate().map(|(index, level)| {
            let at = Place::root().field("output").field("lods").item(index);
            level.map_err(|error| failure(error, &at))
        })
    }

    /// Where the borders of its levels of detail run.
    pub(super) fn borders(
        &self,
        ground: &TileGround,
        cancel: Cancel,
    ) -> Result<BorderRanges, Cancelled> {
        let heights = ground.patch.heights();
        border_ranges(heights, &self.settings.lods, ground.lod_options(), cancel)
    }

    pub(super) fn collider(
        &self,
        ground: &TileGround,
        cancel: Cancel,
    ) -> Result<Option<Lod>, Failure> {
        let details = self.settings.collider.as_slice();
        let level = levels(ground.patch.heights(), details, ground.options(), cancel).next();
        let at = Place::root().field("output").field("collider");
        level.transpose().map_err(|error| failure(error, &at))
    }

    /// A part's ground, with its holes and the cells that stages lock.
    pub(super) fn patch(
        &self,
        part: &Part,
        heights: &Heights,
        cancel: Cancel,
    ) -> Result<GridPatch, Cancelled> {
        let around = part.surroundings(1);
        let openings = self.holes.openings(heights, around, cancel)?;
        let edges = LockedEdges::near(&self.stack, around);
        let kept = edges.map(|edges| edges.cells(around, part.lattice));
        let normals = self.settings.normals;
        let patch = GridPatch::new(heights, part.lattice, part.window, normals, cancel)?;
        Ok(patch.with_holes(openings).keeping(kept))
    }

    fn clearance(
        &self,
        part: &Part,
        heights: &Heights,
        gap: f32,
        cancel: Cancel,
    ) -> Result<Option<Clearance>, Cancelled> {
        let around = part.surroundings(1);
        let mut lines = Vec::new();
        if let Some(waters) = &self.waters {
            lines = contours::lines(waters, heights, part.window, part.lattice, cancel)?;
        }
        if let Some(roads) = &self.roads {
            lines.extend(
                roads
                    .triangles(part.lattice.rect(around))
                    .flat_map(face_limits),
            );
        }
        if let Some(solids) = &self.solids {
            let roofs = solids.roof_lines(part.lattice.rect(around)).into_iter();
            lines.extend(roofs.map(|ends| Limit::Floor(ends.map(DVec3::from))));
        }
        let joints = Joints::within(&self.stack, part.lattice.rect(around));
        lines.extend(joints.limits(heights, part.lattice));
        Ok(Clearance::new(lines, gap, heights, around, part.lattice))
    }
}

impl TileGround {
    fn lod_options(&self) -> LodOptions<'_> {
        LodOptions {
            seams: self.seams,
            lighting: self.planes.as_ref().map(|it| self.patch.lighting(it)),
            ..self.options()
        }
    }

    /// Those of a level that meets only its like, and is not lit.
    fn options(&self) -> LodOptions<'_> {
        let origin = self.patch.window().start;
        LodOptions {
            rounding: self.rounding,
            holes: self.patch.holes(),
            clearance: self.clearance.as_ref().map(|it| it.view(origin)),
            ..LodOptions::default()
        }
    }
}

/// The ground stays behind a face: under a road's surface, and over a tunnel's roof.
fn face_limits([a, b, c]: [DVec3; 3]) -> [Limit; 3] {
    let looks_up = (b - a).cross(c - a).normalize_or_zero().y > WALL;
    let limit = if looks_up {
        Limit::Ceiling
    } else {
        Limit::Floor
    };
    [[a, b], [b, c], [c, a]].map(limit)
}

pub(super) fn is_adaptive(detail: &Detail) -> bool {
    !matches!(detail, Detail::Step(_))
}

fn failure(error: LodError, level: &Place) -> Failure {
    match error {
        LodError::Cancelled => Failure::Cancelled,
        LodError::TooRounded { least } => Failure::Recipe(level.error(
            format!("on ground this steep, `quantize` leaves an error of {least:.3} m"),
            "allow a larger error, write a smaller `tile`, or leave `quantize` out",
        )),
        LodError::RimsOverBudget { needed } => Failure::Recipe(level.error(
            format!("a tile's border, rims of holes, roads and shores take {needed} triangles"),
            "raise the budget, or write a smaller `tile`: every level must fit those",
        )),
        LodError::OverBudget { needed } => Failure::Recipe(level.error(
            format!("a tile's border alone takes {needed} triangles"),
            "raise the budget, or write `seams: Skirts` so that this level need not match the \
             finer ones",
        )),
    }
}
