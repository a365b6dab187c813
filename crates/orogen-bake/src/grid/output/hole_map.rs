//! For each heightmap, an image of its size and orientation that is white in holes.

use std::collections::HashMap;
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
use super::requests::{self, SCOPES};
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
    if recipe.holes.is_empty() {
        return SizeEstimate::default();
    }
    // Formats that share a hole map count it once.
    let mut files = HashMap::new();
    for scope in SCOPES {
        for preset in requests::heightmaps(&recipe.output, scope) {
            let parts = scope.parts(parts).iter();
            let file = (scope, ending(preset.format), preset.is_tiled_import);
            files.insert(file, parts.map(|part| part.pixels(preset)).sum::<u64>());
        }
    }
    SizeEstimate::of_bytes(files.values().sum())
}

fn wanted(grid: &Terrain) -> Outputs {
    if grid.holes.is_empty() {
        return Vec::new();
    }
    let output = &grid.recipe.output;
    let mut outputs = Outputs::new();
    for scope in SCOPES {
        let heightmaps = requests::heightmaps(output, scope);
        let mut presets = heightmaps.clone();
        for (_, preset) in requests::weight_maps(output, scope) {
            if !presets.contains(&preset) {
                presets.push(preset);
            }
        }
        if !presets.is_empty() {
            outputs.push(Box::new(HoleMaps {
                presets,
                heightmaps,
                scope,
                holes: Arc::clone(&grid.holes),
                stack: grid.stack.clone(),
            }));
        }
    }
    outputs
}

struct HoleMaps {
    /// Those of the heightmaps and of the weight maps.
    presets: Vec<Preset>,
    heightmaps: Vec<Preset>,
    scope: Scope,
    holes: Arc<Holes>,
    stack: Stack,
}

impl Output for HoleMaps {
    fn scope(&self) -> Scope {
        self.scope
    }

    fn files(&self, part: &Part) -> Vec<String> {
        let maps = self.maps(part).into_iter();
        maps.map(|(_, data)| data.file).collect()
    }

    /// It reads the ground only near holes, and its own fingerprint covers that.
    fn margin(&self) -> Option<u32> {
        None
    }

    fn fingerprint(&self, part: &Part) -> Fingerprint {
        let around = part.surroundings(1);
        let holes = self.holes.near(around);
        let mut fingerprint =
            Fingerprint::default().with(&(&self.presets, &self.heightmaps, holes));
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
        let mut files = Vec::new();
        for (preset, data) in self.maps(part) {
            let frame = part.frame(preset);
            let layout = HoleLayout::new(preset, part);
            sink.file(&data.file, &mut |out| {
                let bands = frame.bands(part.window.size(), ground.stack.band_rows());
                let bands = bands.map_while(|band| layout.paint(&self.holes, band, ground).ok());
                write_png(frame.stored, Pixel::Grey, bands, out)
            })?;
            files.push(data);
        }
        Ok(Entry::Data(files))
    }
}

impl HoleMaps {
    /// Each file with a preset that it serves. Formats of the grid's own size share one.
    fn maps(&self, part: &Part) -> Vec<(Preset, DataFile)> {
        let mut maps: Vec<(Preset, DataFile)> = Vec::new();
        for &preset in &self.presets {
            let ending = ending(preset.format);
            let mut data = part.map_data_file("holes", preset, ending);
            if self.heightmaps.contains(&preset) {
                data.names = vec![part.map_file(preset, preset.format.ending())];
            }
            match maps.iter_mut().find(|(_, known)| known.file == data.file) {
                Some((_, known)) => known.names.extend(data.names),
                None => maps.push((preset, data)),
            }
        }
        maps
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
