//! A tile's colours with their ambient occlusion, as one image that all its levels share.

use std::io::{self, Write};

use orogen_core::Window;
use orogen_export::image::{Pixel, write_png};
use orogen_material::{Palette, ambient_occlusion, occlusion_margin};
use orogen_recipe::{Color, Grid};
use orogen_texture::to_srgb;
use orogen_work::{Cancelled, Fingerprint};
use rayon::prelude::*;

use super::kind::{Output, OutputKind, Outputs, Scope, SizeEstimate};
use crate::description::{DataFile, Entry};
use crate::grid::distant::DistantTile;
use crate::grid::ground::Ground;
use crate::grid::part::Part;
use crate::grid::terrain::Terrain;
use crate::job::{Failure, Sink};
use crate::tile::Tile;

pub(super) const KIND: OutputKind = OutputKind {
    wanted: |terrain, _| Ok(wanted(terrain)),
    estimate: Some(estimate),
    is_in_tile: true,
};

/// The colour map of a part.
pub(super) fn data_file(part: &Part) -> DataFile {
    part.data_file("color", "color.png")
}

fn is_wanted(recipe: &Grid) -> bool {
    *recipe.output.color() == Color::Baked && !recipe.output.lods().is_empty()
}

/// A texel of rough ground takes about a byte.
fn estimate(recipe: &Grid, parts: &[Part]) -> SizeEstimate {
    if !is_wanted(recipe) {
        return SizeEstimate::default();
    }
    let texels = |part: &Part| part.window.area() as u64;
    SizeEstimate::of_bytes(Scope::EachTile.parts(parts).iter().map(texels).sum())
}

fn wanted(terrain: &Terrain) -> Outputs {
    let Some(palette) = terrain
        .palette
        .clone()
        .filter(|_| is_wanted(&terrain.recipe))
    else {
        return Vec::new();
    };
    let margin = palette.margin().max(occlusion_margin(terrain.lattice()));
    vec![Box::new(ColorMap { palette, margin })]
}

struct ColorMap {
    palette: Palette,
    margin: u32,
}

impl Output for ColorMap {
    fn scope(&self) -> Scope {
        Scope::EachTile
    }

    fn files(&self, part: &Part) -> Vec<String> {
        vec![data_file(part).file]
    }

    fn margin(&self) -> Option<u32> {
        Some(self.margin)
    }

    fn fingerprint(&self, part: &Part) -> Fingerprint {
        self.palette.color_fingerprint(part.window)
    }

    fn write(&self, part: &Part, ground: Ground, sink: &dyn Sink) -> Result<Entry, Failure> {
        let data = data_file(part);
        sink.file(&data.file, &mut |out| self.encode(part, ground, out))?;
        Ok(Entry::Data(vec![data]))
    }

    fn shows_from_afar(&self) -> bool {
        true
    }

    fn add_to_distant(
        &self,
        part: &Part,
        ground: Ground,
        distant: &mut DistantTile,
    ) -> Result<(), Cancelled> {
        if distant.colors.is_empty() {
            distant.colors = self
                .paint(part.window, ground)?
                .concat()
                .as_chunks()
                .0
                .to_vec();
        }
        Ok(())
    }

    fn add_to_tile(&self, part: &Part, ground: Ground, tile: &mut Tile) -> Result<(), Failure> {
        let mut file = Vec::new();
        let encoded = self.encode(part, ground, &mut file);
        ground.cancel.check()?;
        encoded?;
        tile.color_map = Some(file);
        Ok(())
    }
}

impl ColorMap {
    /// A cancelled sweep leaves the file short.
    fn encode(&self, part: &Part, ground: Ground, out: &mut dyn Write) -> io::Result<()> {
        let bands = part.window.bands(ground.stack.band_rows());
        let strips = bands.map_while(|band| self.paint(band, ground).ok());
        let offer = |strip: &Vec<u8>| {
            (ground.distant).offer(|it| it.colors.extend(strip.as_chunks::<3>().0));
        };
        write_png(
            part.window.size(),
            Pixel::Rgb,
            strips.flatten().inspect(offer),
            out,
        )
    }

    /// The texels of each strip of rows in `band`.
    fn paint(&self, band: Window, ground: Ground) -> Result<Vec<Vec<u8>>, Cancelled> {
        let lattice = ground.stack.lattice();
        let heights = ground.covering(band.grown(self.margin, lattice.samples))?;
        let paint = |strip| {
            ground.cancel.check()?;
            let mut colors = self.palette.varied_colors(&heights, strip);
            let factors = ambient_occlusion(&heights, lattice, strip);
            for (color, factor) in colors.iter_mut().zip(factors) {
                *color *= factor;
            }
            Ok(to_srgb(&colors).into_flattened())
        };
        let strips = self.palette.strips(band);
        strips.into_par_iter().map(paint).collect()
    }
}
