//! A tile's variation and ambient occlusion, as a small image that multiplies its splat maps' mix.

use std::io::{self, Write};

use orogen_core::Window;
use orogen_export::image::{Deflate, Pixel, write_png_with};
use orogen_material::{Palette, ShadeTexels};
use orogen_recipe::{Color, Grid};
use orogen_work::{Cancelled, Fingerprint};
use rayon::prelude::*;

use super::kind::{Output, OutputKind, Outputs, Scope, SizeEstimate};
use crate::description::{DataFile, Entry};
use crate::grid::distant::{DistantShade, DistantTile};
use crate::grid::ground::Ground;
use crate::grid::part::Part;
use crate::grid::terrain::Terrain;
use crate::job::{Failure, Sink};
use crate::tile::Tile;

/// What a texel of rough ground takes.
const TEXEL_BYTES: u64 = 2;
/// The fewest rows of texels to paint at a time, since each band also reads the rows around it.
const FEWEST_BAND_ROWS: u32 = 128;

pub(super) const KIND: OutputKind = OutputKind {
    wanted: |terrain, _| Ok(wanted(terrain)),
    estimate: Some(estimate),
    is_in_tile: true,
};

fn is_wanted(recipe: &Grid) -> bool {
    *recipe.output.color() == Color::Splat && !recipe.output.lods().is_empty()
}

fn estimate(recipe: &Grid, parts: &[Part]) -> SizeEstimate {
    if !is_wanted(recipe) {
        return SizeEstimate::default();
    }
    let bytes = |part: &Part| TEXEL_BYTES * texels(part).all().area() as u64;
    SizeEstimate::of_bytes(Scope::EachTile.parts(parts).iter().map(bytes).sum())
}

fn wanted(terrain: &Terrain) -> Outputs {
    match terrain.palette.clone() {
        Some(palette) if is_wanted(&terrain.recipe) => vec![Box::new(ShadeMap { palette })],
        _ => Vec::new(),
    }
}

struct ShadeMap {
    palette: Palette,
}

impl Output for ShadeMap {
    fn scope(&self) -> Scope {
        Scope::EachTile
    }

    fn files(&self, part: &Part) -> Vec<String> {
        vec![data_file(part).file]
    }

    fn margin(&self) -> Option<u32> {
        Some(ShadeTexels::margin(&self.palette))
    }

    fn fingerprint(&self, part: &Part) -> Fingerprint {
        let texels = texels(part);
        self.palette
            .color_fingerprint(texels.filtered_samples(texels.all()))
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
        if distant.shade.is_none() {
            let texels = texels(part);
            add_strip(
                distant,
                texels,
                &self.paint(texels, texels.all(), ground)?.concat(),
            );
        }
        Ok(())
    }

    fn add_to_tile(&self, part: &Part, ground: Ground, tile: &mut Tile) -> Result<(), Failure> {
        let mut file = Vec::new();
        let encoded = self.encode(part, ground, &mut file);
        ground.cancel.check()?;
        encoded?;
        tile.shade_map = Some(file);
        Ok(())
    }
}

impl ShadeMap {
    /// A cancelled sweep leaves the file short.
    fn encode(&self, part: &Part, ground: Ground, out: &mut dyn Write) -> io::Result<()> {
        let texels = texels(part);
        let rows = ground.stack.band_rows() / ShadeTexels::stride(part.lattice);
        let bands = texels.all().bands(rows.max(FEWEST_BAND_ROWS));
        let strips = bands.map_while(|band| self.paint(texels, band, ground).ok());
        let size = texels.all().size();
        let offer = |strip: &Vec<u8>| ground.distant.offer(|it| add_strip(it, texels, strip));
        let strips = strips.flatten().inspect(offer);
        write_png_with(Deflate::Gradients, size, Pixel::Rgb, strips, out)
    }

    /// The bytes of each strip of rows in a `band` of texels.
    fn paint(
        &self,
        texels: ShadeTexels,
        band: Window,
        ground: Ground,
    ) -> Result<Vec<Vec<u8>>, Cancelled> {
        let margin = ShadeTexels::margin(&self.palette);
        let read = texels
            .ground_under(band)
            .grown(margin, ground.stack.lattice().samples);
        let heights = ground.covering(read)?;
        let paint = |strip| {
            ground.cancel.check()?;
            Ok(texels
                .paint(&self.palette, &heights, strip)
                .into_flattened())
        };
        let strips = self.palette.strips(band);
        strips.into_par_iter().map(paint).collect()
    }
}

fn add_strip(distant: &mut DistantTile, all: ShadeTexels, strip: &[u8]) {
    let shade = distant.shade.get_or_insert(DistantShade {
        window: all.all(),
        texels: Vec::new(),
    });
    shade.texels.extend(strip.as_chunks::<3>().0);
}

fn texels(part: &Part) -> ShadeTexels {
    ShadeTexels::new(part.lattice, part.window)
}

fn data_file(part: &Part) -> DataFile {
    part.data_file("shade", "shade.png")
}
