//! The materials' shares, as images of four each.

use glam::Vec3;
use orogen_core::Window;
use orogen_export::image::{Deflate, Pixel, write_png_with};
use orogen_material::{CHANNELS, Palette};
use orogen_recipe::Color;
use orogen_texture::{to_linear, to_srgb};
use orogen_work::{Cancelled, Fingerprint};
use rayon::prelude::*;

use super::kind::{Output, OutputKind, Outputs, Scope};
use crate::description::{DataFile, Entry};
use crate::grid::distant::DistantTile;
use crate::grid::ground::Ground;
use crate::grid::part::Part;
use crate::grid::terrain::Terrain;
use crate::job::{Failure, Sink};
use crate::tile::Tile;

/// While one map is written, later ones are kept from the same pass, up to so many bytes.
const MOST_KEPT: usize = 64 << 20;

/// With `quantize`, weights are multiples of this. That is the 2% below which the shading leaves a
/// material out.
const QUANTIZED_STEP: u8 = 5;

pub(super) const KIND: OutputKind = OutputKind {
    wanted: |terrain, _| Ok(wanted(terrain)),
    estimate: None,
    is_in_tile: true,
};

fn wanted(grid: &Terrain) -> Outputs {
    let is_wanted = grid.recipe.output.splat_maps != Some(false);
    let Some(palette) = grid.palette.clone().filter(|_| is_wanted) else {
        return Vec::new();
    };
    let materials = grid.recipe.materials.iter();
    let names = materials.map(|material| material.name.clone()).collect();
    let output = &grid.recipe.output;
    let has_own_colors = matches!(output.color(), Color::Vertices | Color::Baked);
    let colors = grid.material_colors.iter();
    let colors = colors.map(|color| color.map(to_linear).into());
    vec![Box::new(SplatMaps {
        mixed_colors: (!has_own_colors).then(|| colors.collect()),
        names,
        palette,
        step: if output.quantize { QUANTIZED_STEP } else { 1 },
        deflate: if output.compress {
            Deflate::Runs
        } else {
            Deflate::Fast
        },
    })]
}

struct SplatMaps {
    names: Vec<String>,
    palette: Palette,
    /// What each weight is a multiple of.
    step: u8,
    deflate: Deflate,
    /// Each material's in linear light, if their mix is what colours the ground.
    mixed_colors: Option<Vec<Vec3>>,
}

impl Output for SplatMaps {
    fn scope(&self) -> Scope {
        Scope::EachTile
    }

    fn files(&self, part: &Part) -> Vec<String> {
        self.data_files(part)
            .into_iter()
            .map(|data| data.file)
            .collect()
    }

    fn margin(&self) -> Option<u32> {
        Some(self.palette.margin())
    }

    fn fingerprint(&self, part: &Part) -> Fingerprint {
        self.palette
            .splat_fingerprint(part.window)
            .with(&(&self.names, self.step, self.deflate))
    }

    fn write(&self, part: &Part, ground: Ground, sink: &dyn Sink) -> Result<Entry, Failure> {
        let files = self.data_files(part);
        let maps_a_pass = 1 + MOST_KEPT / (CHANNELS * part.window.area());
        for (pass, files) in files.chunks(maps_a_pass).enumerate() {
            self.write_pass(part, pass * maps_a_pass, files, ground, sink)?;
        }
        Ok(Entry::Data(files))
    }

    fn shows_from_afar(&self) -> bool {
        self.mixed_colors.is_some()
    }

    fn distant_fingerprint(&self, _part: &Part) -> Fingerprint {
        Fingerprint::default().with(&self.mixed_colors)
    }

    fn add_to_distant(
        &self,
        part: &Part,
        ground: Ground,
        distant: &mut DistantTile,
    ) -> Result<(), Cancelled> {
        if distant.colors.is_empty() {
            for band in part.window.bands(ground.stack.band_rows()) {
                for maps in self.paint(band, ground)? {
                    self.add_mix(distant, &maps);
                }
            }
        }
        Ok(())
    }

    fn add_to_tile(&self, part: &Part, ground: Ground, tile: &mut Tile) -> Result<(), Failure> {
        tile.splat_maps = vec![Vec::new(); self.names.len().div_ceil(CHANNELS)];
        for strip in self.paint(part.window, ground)? {
            for (map, texels) in tile.splat_maps.iter_mut().zip(strip) {
                map.extend_from_slice(texels.as_chunks().0);
            }
        }
        Ok(())
    }
}

impl SplatMaps {
    /// Adds the colours of a strip that has these texels in each of the `maps`.
    fn add_mix(&self, distant: &mut DistantTile, maps: &[Vec<u8>]) {
        let Some(colors) = &self.mixed_colors else {
            return;
        };
        let mut mixes = vec![Vec3::ZERO; maps[0].len() / CHANNELS];
        for (map, colors) in maps.iter().zip(colors.chunks(CHANNELS)) {
            for (mix, weights) in mixes.iter_mut().zip(map.as_chunks::<CHANNELS>().0) {
                for (color, &weight) in colors.iter().zip(weights).filter(|(_, it)| **it > 0) {
                    *mix += color * (f32::from(weight) / 255.0);
                }
            }
        }
        distant.colors.extend(to_srgb(&mixes));
    }

    fn data_files(&self, part: &Part) -> Vec<DataFile> {
        let file = |(map, names): (usize, &[String])| DataFile {
            names: names.to_vec(),
            ..part.data_file("splat", &format!("splat{map}.png"))
        };
        self.names.chunks(CHANNELS).enumerate().map(file).collect()
    }

    /// Writes the maps from the one numbered `first` on, in one sweep over the ground.
    fn write_pass(
        &self,
        part: &Part,
        first: usize,
        files: &[DataFile],
        ground: Ground,
        sink: &dyn Sink,
    ) -> Result<(), Failure> {
        let size = part.window.size();
        let mut kept = vec![Vec::new(); files.len() - 1];
        sink.file(&files[0].file, &mut |out| {
            let bands = part.window.bands(ground.stack.band_rows());
            let strips = bands
                .map_while(|band| self.paint(band, ground).ok())
                .flatten();
            let texels = strips.map(|mut maps| {
                if first == 0 {
                    ground.distant.offer(|it| self.add_mix(it, &maps));
                }
                for (kept, texels) in kept.iter_mut().zip(&maps[first + 1..]) {
                    kept.extend_from_slice(texels);
                }
                maps.swap_remove(first)
            });
            write_png_with(self.deflate, size, Pixel::Rgba, texels, out)
        })?;
        for (data, texels) in files[1..].iter().zip(kept) {
            ground.cancel.check()?;
            sink.file(&data.file, &mut |out| {
                write_png_with(self.deflate, size, Pixel::Rgba, [&texels], out)
            })?;
        }
        Ok(())
    }

    /// For each strip of rows in `band`, the texels of each map.
    fn paint(&self, band: Window, ground: Ground) -> Result<Vec<Vec<Vec<u8>>>, Cancelled> {
        let samples = ground.stack.lattice().samples;
        let heights = ground.covering(band.grown(self.palette.margin(), samples))?;
        let paint = |strip| {
            ground.cancel.check()?;
            Ok(self.palette.splat_maps(&heights, strip, self.step))
        };
        self.palette
            .strips(band)
            .into_par_iter()
            .map(paint)
            .collect()
    }
}
