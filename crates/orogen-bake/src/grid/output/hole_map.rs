//! For each heightmap, an image in its orientation that is white in holes.

use std::sync::Arc;

use glam::UVec2;
use orogen_export::heightmap::Heightmap;
use orogen_export::image::{Pixel, write_png};
use orogen_export::preset::Preset;
use orogen_mask::Holes;
use orogen_recipe::Grid;
use orogen_stage::Stack;
use orogen_work::Fingerprint;

use super::hole_layout::HoleLayout;
use super::kind::{Output, OutputKind, Outputs, Scope, SizeEstimate};
use super::map_set::MapSet;
use super::requests;
use crate::description::{DataFile, Entry};
use crate::grid::ground::Ground;
use crate::grid::part::Part;
use crate::grid::terrain::Terrain;
use crate::job::{Failure, Sink};

/// The cells whose ground enters a fingerprint together, if a hole may lie among them.
const BLOCK: UVec2 = UVec2::splat(128);

pub(super) const KIND: OutputKind = OutputKind {
    wanted: |terrain, _| Ok(wanted(terrain)),
    estimate: Some(estimate),
    is_in_tile: false,
};

fn estimate(recipe: &Grid, parts: &[Part]) -> SizeEstimate {
    if recipe.holes.is_empty() && recipe.solids.is_empty() {
        return SizeEstimate::default();
    }
    let pixels = |preset| MapSet::new(preset, recipe, parts[0].lattice).pixels();
    SizeEstimate::of_bytes(presets(recipe).into_iter().map(pixels).sum())
}

fn wanted(grid: &Terrain) -> Outputs {
    if grid.holes.is_empty() {
        return Vec::new();
    }
    let mut outputs = Outputs::new();
    for preset in presets(&grid.recipe) {
        let mut heightmaps = requests::heightmaps(&grid.recipe.output);
        heightmaps.retain(|&other| share_a_file(preset, other));
        outputs.push(Box::new(HoleMaps {
            maps: MapSet::new(preset, &grid.recipe, grid.lattice()),
            heightmaps: heightmaps.iter().map(|preset| preset.format).collect(),
            holes: Arc::clone(&grid.holes),
            stack: grid.stack.clone(),
        }));
    }
    outputs
}

/// One for each set of hole maps.
fn presets(recipe: &Grid) -> Vec<Preset> {
    let mut presets = Vec::new();
    for preset in requests::presets(&recipe.output) {
        if !presets.iter().any(|&other| share_a_file(preset, other)) {
            presets.push(preset);
        }
    }
    presets
}

/// Formats of the grid's own size do.
fn share_a_file(a: Preset, b: Preset) -> bool {
    let file = |preset: Preset| (ending(preset.format), preset.tile, preset.is_tiled_import);
    file(a) == file(b)
}

struct HoleMaps {
    maps: MapSet,
    /// The formats of the heightmaps that they go with.
    heightmaps: Vec<Heightmap>,
    holes: Arc<Holes>,
    stack: Stack,
}

impl Output for HoleMaps {
    fn scope(&self) -> Scope {
        self.maps.scope()
    }

    fn own_parts(&self, all: &[Part]) -> Option<Vec<Part>> {
        self.maps.own_parts(all)
    }

    fn files(&self, part: &Part) -> Vec<String> {
        vec![self.data_file(part).file]
    }

    /// It reads the ground only near holes, and its own fingerprint covers that.
    fn margin(&self) -> Option<u32> {
        None
    }

    fn fingerprint(&self, part: &Part) -> Fingerprint {
        let around = HoleLayout::new(&self.maps, part).known;
        let holes = self.holes.near(around);
        let mut fingerprint =
            Fingerprint::default().with(&(self.maps.preset, &self.heightmaps, holes));
        for cells in around.cells().blocks(BLOCK) {
            let samples = cells.grown(1, part.lattice.samples);
            if self.holes.near(samples).is_some() {
                let read = samples.grown(self.holes.margin(), part.lattice.samples);
                fingerprint = fingerprint.with_part(&self.stack.fingerprint(read));
            }
        }
        fingerprint
    }

    fn write(&self, part: &Part, ground: Ground, sink: &dyn Sink) -> Result<Entry, Failure> {
        let data = self.data_file(part);
        let layout = HoleLayout::new(&self.maps, part);
        sink.file(&data.file, &mut |out| {
            let bands = layout.frame.bands(ground.stack.band_rows());
            let bands = bands.map_while(|band| layout.paint(&self.holes, band, ground).ok());
            write_png(layout.frame.pixels, Pixel::Grey, bands, out)
        })?;
        Ok(Entry::Data(vec![data]))
    }
}

impl HoleMaps {
    fn data_file(&self, part: &Part) -> DataFile {
        let heightmap = |format: &Heightmap| self.maps.file(part, format.ending());
        DataFile {
            names: self.heightmaps.iter().map(heightmap).collect(),
            ..self
                .maps
                .data_file(part, "holes", ending(self.maps.preset.format))
        }
    }
}

/// How the name of the hole map that goes with a heightmap ends.
fn ending(format: Heightmap) -> &'static str {
    match format {
        Heightmap::R32 | Heightmap::R16 | Heightmap::Png16 | Heightmap::Exr => "holes.png",
        Heightmap::Unity => "holes_unity.png",
        Heightmap::Unreal => "holes_unreal.png",
        Heightmap::Terrain3D => "holes_terrain3d.png",
    }
}
