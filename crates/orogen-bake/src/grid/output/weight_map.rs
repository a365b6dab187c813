//! The materials' shares for an engine, over the ground of its heightmap and in its orientation.

use std::sync::Arc;

use glam::UVec2;
use orogen_core::{Heights, Window};
use orogen_export::preset::Frame;
use orogen_export::weights::{WeightMap, WeightRows};
use orogen_mask::Holes;
use orogen_material::{CHANNELS, Palette};
use orogen_work::{Cancelled, Fingerprint};
use rayon::prelude::*;

use super::hole_layout::{self, HoleLayout};
use super::kind::{Output, OutputKind, Outputs, Scope};
use super::map_set::{self, MapSet};
use super::requests;
use crate::description::{DataFile, Entry};
use crate::grid::ground::Ground;
use crate::grid::part::Part;
use crate::grid::terrain::Terrain;
use crate::job::{Failure, Sink};

/// While one file is written, later ones are kept from the same pass, up to so many bytes.
const MOST_KEPT: usize = 64 << 20;
/// The rows of a map that a thread paints at a time.
const STRIP_ROWS: u32 = 32;

pub(super) const KIND: OutputKind = OutputKind {
    wanted: |terrain, _| Ok(wanted(terrain)),
    estimate: None,
    is_in_tile: false,
};

fn wanted(grid: &Terrain) -> Outputs {
    let Some(palette) = &grid.palette else {
        return Vec::new();
    };
    let materials = &grid.recipe.materials;
    let mut outputs = Outputs::new();
    for (map, preset) in requests::weight_maps(&grid.recipe.output) {
        let names = materials.iter().map(|material| material.name.clone());
        outputs.push(Box::new(WeightMaps {
            map,
            maps: MapSet::new(preset, &grid.recipe, grid.lattice()),
            names: names.collect(),
            palette: palette.clone(),
            holes: Arc::clone(&grid.holes),
        }));
    }
    outputs
}

struct WeightMaps {
    map: WeightMap,
    maps: MapSet,
    names: Vec<String>,
    palette: Palette,
    holes: Arc<Holes>,
}

impl Output for WeightMaps {
    fn scope(&self) -> Scope {
        self.maps.scope()
    }

    fn own_parts(&self, all: &[Part]) -> Option<Vec<Part>> {
        self.maps.own_parts(all)
    }

    fn files(&self, part: &Part) -> Vec<String> {
        let files = self.data_files(part).into_iter();
        files.map(|data| data.file).collect()
    }

    fn margin(&self) -> Option<u32> {
        let reach = hole_layout::reach(self.maps.layout.frame(UVec2::ZERO));
        Some(self.palette.margin().max(self.holes.margin() + reach))
    }

    fn fingerprint(&self, part: &Part) -> Fingerprint {
        let holes = self.holes.near(HoleLayout::new(&self.maps, part).known);
        self.palette
            .splat_fingerprint(part.window)
            .with(&(self.maps.preset, &self.names, holes))
    }

    fn write(&self, part: &Part, ground: Ground, sink: &dyn Sink) -> Result<Entry, Failure> {
        let files = self.data_files(part);
        let painter = Painter {
            output: self,
            map: self.map,
            frame: self.maps.layout.weight_frame(map_set::index(part)),
            part,
            ground,
        };
        painter.write(&files, sink)?;
        Ok(Entry::Data(files))
    }
}

impl WeightMaps {
    fn data_files(&self, part: &Part) -> Vec<DataFile> {
        let file = |(ending, names): (String, &[String])| DataFile {
            names: names.to_vec(),
            ..self.maps.data_file(part, "weights", &ending)
        };
        self.map.files(&self.names).into_iter().map(file).collect()
    }
}

/// Makes one engine's files for one part.
struct Painter<'a> {
    output: &'a WeightMaps,
    map: WeightMap,
    frame: Frame,
    part: &'a Part,
    ground: Ground<'a>,
}

impl Painter<'_> {
    fn write(&self, files: &[DataFile], sink: &dyn Sink) -> Result<(), Failure> {
        let pixels = Window::whole(self.frame.pixels).area();
        let files_a_pass = 1 + MOST_KEPT / (self.map.pixel_bytes() * pixels);
        for (pass, files) in files.chunks(files_a_pass).enumerate() {
            self.write_pass(pass * files_a_pass, files, sink)?;
        }
        Ok(())
    }

    /// Writes the files from the one numbered `first` on, in one sweep over the ground.
    fn write_pass(&self, first: usize, files: &[DataFile], sink: &dyn Sink) -> Result<(), Failure> {
        let mut kept = vec![Vec::new(); files.len() - 1];
        sink.file(&files[0].file, &mut |out| {
            let bands = self.frame.bands(self.ground.stack.band_rows());
            let strips = bands.map_while(|band| self.paint(band).ok()).flatten();
            let pixels = strips.map(|mut of_files| {
                for (kept, pixels) in kept.iter_mut().zip(&of_files[first + 1..]) {
                    kept.extend_from_slice(pixels);
                }
                of_files.swap_remove(first)
            });
            self.map.write(self.frame.pixels, pixels, out)
        })?;
        for (data, pixels) in files[1..].iter().zip(kept) {
            self.ground.cancel.check()?;
            sink.file(&data.file, &mut |out| {
                self.map
                    .write(self.frame.pixels, [pixels.clone()].into_iter(), out)
            })?;
        }
        Ok(())
    }

    /// For each strip of rows in `band`, the pixels of each file.
    fn paint(&self, band: Window) -> Result<Vec<Vec<Vec<u8>>>, Cancelled> {
        let reach = self.output.margin().unwrap_or(0);
        let read = self.frame.reads(band);
        let heights = self
            .ground
            .covering(read.grown(reach, self.part.lattice.samples))?;
        let ground = Ground {
            shared: Some(&heights),
            ..self.ground
        };
        let strips: Vec<Window> = band.bands(STRIP_ROWS).collect();
        let paint = |strip| {
            ground.cancel.check()?;
            Ok(self.map.pixels(WeightRows {
                window: strip,
                shares: self.shares(&heights, strip),
                holes: self.holes(strip, ground)?,
            }))
        };
        strips.into_par_iter().map(paint).collect()
    }

    /// For each material, its share of each pixel.
    fn shares(&self, heights: &Heights, strip: Window) -> Vec<Vec<u8>> {
        let read = self.frame.reads(strip);
        let splat_maps = self.output.palette.splat_maps(heights, read, 1);
        let resample = |material: usize| {
            let texels = splat_maps[material / CHANNELS].chunks_exact(CHANNELS);
            let shares = texels.map(|texel| f32::from(texel[material % CHANNELS]));
            self.frame
                .resample(strip, Heights::new(read, shares.collect()))
        };
        let resampled: Vec<Heights> = (0..self.output.names.len()).map(resample).collect();
        to_bytes(&resampled)
    }

    fn holes(&self, strip: Window, ground: Ground) -> Result<Vec<u8>, Cancelled> {
        match self.map {
            WeightMap::Terrain3D => HoleLayout::new(&self.output.maps, self.part).paint(
                &self.output.holes,
                strip,
                ground,
            ),
            WeightMap::Unreal | WeightMap::Unity => Ok(Vec::new()),
        }
    }
}

/// Shares that sum to 255 at each pixel, from those that resampling has made to overshoot.
fn to_bytes(shares: &[Heights]) -> Vec<Vec<u8>> {
    let pixels = shares[0].values().len();
    let mut bytes = vec![vec![0; pixels]; shares.len()];
    for pixel in 0..pixels {
        let of_pixel = || shares.iter().map(|share| share.values()[pixel].max(0.0));
        let total: f32 = of_pixel().sum();
        // Rounding the running sum, and not each share, leaves no remainder.
        let byte = |sum: f32| (255.0 * sum / total + 0.5) as u8;
        let mut sum = 0.0;
        for (bytes, share) in bytes.iter_mut().zip(of_pixel()) {
            bytes[pixel] = byte(sum + share) - byte(sum);
            sum += share;
        }
    }
    bytes
}
