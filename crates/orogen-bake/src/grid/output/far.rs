//! Far tiles: coarse pieces that each stand in for a square of tiles.
//!
//! Each tile has a [summary](summary::QuadSummary), which is a query. A far tile is made from the
//! summaries of its children, and its own is theirs at half the resolution. So only tiles read the
//! ground, and an edit computes its tile and that one's ancestors.

mod border;
mod climb;
mod colors;
mod coverage;
mod files;
mod fit;
mod ground;
mod mesh;
mod nodes;
mod sides;
mod summary;
mod water;
mod water_mesh;
mod woods;

use std::collections::BTreeMap;
use std::sync::Arc;

use orogen_model::Silhouette;
use orogen_recipe::Grid;
use orogen_work::{Cancel, Cancelled, Evaluation, Fingerprint, Hashed, Query, Store};
use rayon::prelude::*;
use serde::Serialize;

use super::kind::{Output, SizeEstimate};
use crate::grid::distant::DistantSlot;
use crate::grid::ground::Ground;
use crate::grid::part::Part;
use crate::grid::quadtree::{Quad, Quadtree};
use crate::grid::shared_levels::SharedLevels;
use crate::grid::terrain::Terrain;
use crate::job::{Failure, Job};
use crate::name::Name;
pub(in crate::grid) use climb::Climb;
use files::FarFiles;
use summary::QuadSummary;

/// The most cells along the side of a far tile's colour map, and of the grid of its vertices.
const CELLS: u32 = 128;
/// Only levels of at most so many quads go to the cache folder, or they would crowd out all else.
const MOST_STORED: usize = 2048;
/// The bytes of summaries that memory keeps. Each is read soon after it is made, and then no more.
const MEMORY_BUDGET: usize = 16 << 20;

/// About the size of the far tiles of a recipe, whose whole grid is `whole`.
pub(super) fn estimate(recipe: &Grid, whole: &Part) -> SizeEstimate {
    let Some(tree) = quadtree(recipe, whole) else {
        return SizeEstimate::default();
    };
    let bytes = |quad: Quad| {
        let cells = tree.window(quad).cells().size().as_dvec2();
        let nodes = (cells / step(tree, quad.level) + 1.0).element_product();
        files::estimate(recipe, nodes as u64)
    };
    SizeEstimate::of_bytes(tree.far_quads().map(bytes).sum())
}

/// There is none if the recipe has no far tiles.
fn quadtree(recipe: &Grid, whole: &Part) -> Option<Quadtree> {
    let tree = Quadtree {
        tiling: recipe.tiling(whole.lattice),
        corner: whole.region.start,
    };
    let is_wanted = recipe.output.has_far_tiles(tree.extent(0).area());
    (is_wanted && tree.root_level() > 0).then_some(tree)
}

/// The samples from one node to the next in the far tiles of a level.
fn step(tree: Quadtree, level: u32) -> f64 {
    (f64::from(tree.tiling.cells << level) / f64::from(CELLS)).max(1.0)
}

/// The far tiles of one terrain.
pub(in crate::grid) struct FarTiles {
    terrain: Terrain,
    whole: Part,
    tree: Quadtree,
    /// All but the tiles, in the order of their jobs.
    quads: Vec<Quad>,
    /// Those that make what a tile shows.
    outputs: Arc<[Box<dyn Output>]>,
    /// Those of each variation, by the name of the placements. Markers have none.
    silhouettes: BTreeMap<String, Vec<Silhouette>>,
    files: FarFiles,
    /// For each level, those of its quads' summaries.
    fingerprints: Vec<Vec<String>>,
    store: Store,
}

impl FarTiles {
    /// There are none unless the recipe asks for them. `of_tiles` gives, for each tile, a
    /// fingerprint of all that `outputs` show of it from afar.
    pub(in crate::grid) fn new(
        terrain: &Terrain,
        whole: &Part,
        outputs: &Arc<[Box<dyn Output>]>,
        of_tiles: impl FnOnce() -> Vec<String>,
        evaluation: &Evaluation,
    ) -> Result<Option<Self>, Failure> {
        let Some(tree) = quadtree(&terrain.recipe, whole) else {
            return Ok(None);
        };
        let silhouettes = silhouettes(terrain, evaluation)?;
        let store = evaluation.store().cloned().unwrap_or_default();
        Ok(Some(Self {
            terrain: terrain.clone(),
            whole: whole.clone(),
            tree,
            quads: tree.far_quads().collect(),
            outputs: Arc::clone(outputs),
            files: FarFiles::new(terrain, !silhouettes.is_empty()),
            silhouettes,
            fingerprints: fingerprints(tree, of_tiles()),
            store: store.with_memory_of(MEMORY_BUDGET),
        }))
    }

    /// One for each far tile. Those that a farm leaves to its merge have the group `whole_group`.
    pub(in crate::grid) fn jobs(&self, whole_group: usize) -> impl Iterator<Item = Job> {
        self.quads.iter().map(move |&quad| {
            let files = self.files.names(&self.part(quad));
            let made_from = (&files, &self.files, self.fingerprint(quad));
            let is_whole = quad.level > self.lowest_stored_level();
            Job {
                fingerprint: Fingerprint::new("far tile").with(&made_from).finish(),
                files,
                is_whole,
                group: if is_whole {
                    whole_group
                } else {
                    self.group(quad)
                },
            }
        })
    }

    /// A shard makes all that lies under one stored summary, so that the merge reads no ground.
    pub(in crate::grid) fn group(&self, quad: Quad) -> usize {
        self.tree.index(quad.ancestor(self.lowest_stored_level()))
    }

    /// The samples of height that a tile's summary reads around it.
    pub(in crate::grid) fn margin(&self, tile: &Part) -> u32 {
        let shown = self.outputs.iter().filter(|it| it.shows_from_afar());
        let margins = shown.filter(|it| !it.files(tile).is_empty());
        margins.filter_map(|it| it.margin()).fold(1, u32::max)
    }

    fn lowest_stored_level(&self) -> u32 {
        let is_too_wide = |&level: &u32| self.tree.extent(level).area() > MOST_STORED;
        (0..).take_while(is_too_wide).count() as u32
    }

    fn fingerprint(&self, quad: Quad) -> &str {
        &self.fingerprints[quad.level as usize][self.tree.index(quad)]
    }

    fn part(&self, quad: Quad) -> Part {
        let terrain = &self.whole.terrain;
        let (name, tile) = match quad.level {
            0 => (terrain.tile(quad.at), Some(quad.at)),
            level => (far_name(terrain, level).tile(quad.at), None),
        };
        Part {
            name,
            tile,
            window: self.tree.window(quad),
            ..self.whole.clone()
        }
    }

    /// `ground` has what a tile's jobs have just computed, if they have.
    fn summary(
        &self,
        quad: Quad,
        ground: Option<Ground>,
        cancel: Cancel,
    ) -> Result<Hashed<QuadSummary>, Cancelled> {
        let source = SummarySource {
            far: self,
            quad,
            ground,
        };
        let origin = Fingerprint::default().with(self.fingerprint(quad));
        Evaluation::new(&self.store, cancel).query(&SummaryQuery {
            source: Hashed::derived(source, &origin),
            is_stored: quad.level >= self.lowest_stored_level(),
        })
    }

    /// The summaries of a far tile's children, as one.
    fn mosaic(&self, quad: Quad, cancel: Cancel) -> Result<QuadSummary, Cancelled> {
        let children = self.tree.children(quad);
        let summary = |&child: &Quad| self.summary(child, None, cancel);
        // A missing summary takes threads of its own, which would multiply from level to level.
        let summaries: Result<Vec<_>, _> = match quad.level {
            1 | 2 => children.par_iter().map(summary).collect(),
            _ => children.iter().map(summary).collect(),
        };
        let mut mosaic = QuadSummary::joined(&summaries?);
        mosaic.thin_woods(self.whole.lattice, step(self.tree, quad.level));
        Ok(mosaic)
    }

    fn summarise_tile(&self, quad: Quad, ground: Ground) -> Result<QuadSummary, Cancelled> {
        let part = self.part(quad);
        let heights = ground.covering(part.surroundings(self.margin(&part)))?;
        let mut distant = ground.distant.take();
        let ground = Ground {
            shared: Some(&heights),
            distant: DistantSlot::default(),
            ..ground
        };
        for output in self.outputs.iter().filter(|it| it.shows_from_afar()) {
            if !output.files(&part).is_empty() {
                output.add_to_distant(&part, ground, &mut distant)?;
            }
        }
        let tile = summary::TileSource {
            part: &part,
            heights: &heights,
            waters: self.terrain.scene.water.as_deref(),
            silhouettes: &self.silhouettes,
            distant,
        };
        QuadSummary::of_tile(tile, step(self.tree, 1), ground.cancel)
    }
}

fn far_name(terrain: &Name, level: u32) -> Name {
    terrain.followed_by(&format!("far{level}"))
}

fn silhouettes(
    terrain: &Terrain,
    evaluation: &Evaluation,
) -> Result<BTreeMap<String, Vec<Silhouette>>, Failure> {
    let mut silhouettes = BTreeMap::new();
    for (_, name, source) in terrain.recipe.placed() {
        let model = source.and_then(|source| terrain.models.find(source));
        if let Some(model) = model.filter(|_| !silhouettes.contains_key(name)) {
            silhouettes.insert(name.to_owned(), model.silhouettes(evaluation)?);
        }
    }
    Ok(silhouettes)
}

/// Those of each level's quads, from those of the tiles.
fn fingerprints(tree: Quadtree, of_tiles: Vec<String>) -> Vec<Vec<String>> {
    let of_tile = |it: &String| Fingerprint::default().with(&(it, tree.tiling.cells));
    let mut levels = vec![Vec::from_iter(
        of_tiles.iter().map(|it| of_tile(it).finish()),
    )];
    for level in 1..=tree.root_level() {
        let below = &levels[levels.len() - 1];
        let of_quad = |quad| {
            let children = tree.children(quad).into_iter();
            let parts: Vec<_> = children.map(|child| &below[tree.index(child)]).collect();
            Fingerprint::default().with(&parts).finish()
        };
        let of_level = tree.quads(level).map(of_quad).collect();
        levels.push(of_level);
    }
    levels
}

#[derive(Serialize)]
struct SummaryQuery<'a> {
    source: Hashed<SummarySource<'a>>,
    is_stored: bool,
}

struct SummarySource<'a> {
    far: &'a FarTiles,
    quad: Quad,
    ground: Option<Ground<'a>>,
}

impl Query for SummaryQuery<'_> {
    type Output = QuadSummary;

    fn run(&self, evaluation: &Evaluation) -> Result<QuadSummary, Cancelled> {
        let SummarySource { far, quad, ground } = *self.source;
        let cancel = evaluation.cancel();
        if quad.level > 0 {
            let mosaic = far.mosaic(quad, cancel)?;
            return Ok(mosaic.coarsened(step(far.tree, quad.level + 1)));
        }
        let anew = Ground {
            stack: &far.terrain.stack,
            shared: None,
            levels: &SharedLevels::default(),
            distant: DistantSlot::default(),
            cancel,
        };
        far.summarise_tile(quad, ground.unwrap_or(anew))
    }

    fn is_quick(&self) -> bool {
        !self.is_stored
    }
}
