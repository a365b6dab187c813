//! For each heightmap, an image of its size and orientation that is white in holes.

use std::sync::Arc;

use glam::{DVec2, UVec2};
use orogen_core::{Lattice, Openings, Window};
use orogen_export::heightmap::Heightmap;
use orogen_export::image::{Pixel, write_png};
use orogen_export::preset;
use orogen_mask::Holes;
use orogen_work::{Cancelled, Fingerprint};

use super::kind::{Output, Outputs, Scope};
use crate::description::{DataFile, Entry};
use crate::grid::design::FittedGrid;
use crate::grid::ground::Ground;
use crate::grid::part::Part;
use crate::job::{Failure, Sink};

const OPEN: u8 = 255;

pub(super) fn wanted<'a>(grid: &FittedGrid<'a>) -> Outputs<'a> {
    let output = &grid.recipe.output;
    let mut outputs = Outputs::new();
    for (formats, scope) in [
        (&output.tile_heightmaps, Scope::EachTile),
        (&output.heightmaps, Scope::Whole),
    ] {
        if !formats.is_empty() && !grid.holes.is_empty() {
            outputs.push(Box::new(HoleMaps {
                formats,
                scope,
                holes: Arc::clone(&grid.holes),
            }));
        }
    }
    outputs
}

struct HoleMaps<'a> {
    formats: &'a [Heightmap],
    scope: Scope,
    holes: Arc<Holes>,
}

impl Output for HoleMaps<'_> {
    fn scope(&self) -> Scope {
        self.scope
    }

    fn files(&self, part: &Part) -> Vec<String> {
        let maps = self.maps(part).into_iter();
        maps.map(|(_, data)| data.file).collect()
    }

    fn margin(&self) -> Option<u32> {
        Some(self.holes.margin() + 1)
    }

    fn fingerprint(&self, part: &Part) -> Fingerprint {
        Fingerprint::default().with(&(self.formats, self.holes.near(part.surroundings(1))))
    }

    fn write(&self, part: &Part, ground: Ground, sink: &dyn Sink) -> Result<Entry, Failure> {
        let mut files = Vec::new();
        for (format, data) in self.maps(part) {
            let layout = Layout::new(format, part);
            sink.file(&data.file, &mut |out| {
                let bands = Window::whole(layout.pixels).bands(layout.band_rows(ground));
                let bands = bands.map_while(|band| self.paint(layout, band, ground).ok());
                write_png(layout.pixels, Pixel::Grey, bands, out)
            })?;
            files.push(data);
        }
        Ok(Entry::Data(files))
    }
}

impl HoleMaps<'_> {
    /// Each file with a format that it serves. Formats of the grid's own size share one.
    fn maps(&self, part: &Part) -> Vec<(Heightmap, DataFile)> {
        let mut maps: Vec<(Heightmap, DataFile)> = Vec::new();
        for &format in self.formats {
            let heightmap = part.name.file(format.ending());
            let mut data = part.data_file("holes", hole_map_ending(format));
            match maps.iter_mut().find(|(_, known)| known.file == data.file) {
                Some((_, known)) => known.names.push(heightmap),
                None => {
                    data.names.push(heightmap);
                    maps.push((format, data));
                }
            }
        }
        maps
    }

    /// The pixels of some rows.
    fn paint(&self, layout: Layout, band: Window, ground: Ground) -> Result<Vec<u8>, Cancelled> {
        let first = layout.cell(band.start).y;
        let last = layout.cell(band.end - 1).y;
        let samples = Window::new(layout.known.columns(), first..last + 2);
        let Some(openings) = self.openings(samples, ground)? else {
            return Ok(vec![0; band.area()]);
        };
        let shade = |pixel| {
            if openings.is_open(layout.cell(pixel)) {
                OPEN
            } else {
                0
            }
        };
        Ok(band.samples().map(shade).collect())
    }

    /// Computes heights only where there may be a hole.
    fn openings(&self, samples: Window, ground: Ground) -> Result<Option<Openings>, Cancelled> {
        if self.holes.near(samples).is_none() {
            return Ok(None);
        }
        let read = samples.grown(self.holes.margin(), ground.stack.lattice().samples);
        let heights = ground.covering(read)?;
        self.holes.openings(&heights, samples, ground.cancel)
    }
}

/// How the name of the hole map that goes with a heightmap ends.
pub(crate) fn hole_map_ending(format: Heightmap) -> &'static str {
    match format {
        Heightmap::R32 | Heightmap::R16 | Heightmap::Png16 | Heightmap::Exr => "holes.png",
        Heightmap::Unity => "holes_unity.png",
        Heightmap::Unreal => "holes_unreal.png",
        Heightmap::Terrain3D => "holes_terrain3d.png",
    }
}

/// Which cell of the grid each pixel shows.
#[derive(Clone, Copy)]
struct Layout {
    pixels: UVec2,
    window: Window,
    /// The samples between which cells may be shown.
    known: Window,
    /// Unity's map runs from east to west, and is read by the cell, not by the sample.
    is_for_unity: bool,
}

impl Layout {
    fn new(format: Heightmap, part: &Part) -> Self {
        let covered = part.lattice.rect(part.window);
        let lattice = Lattice {
            size: covered.max - covered.min,
            samples: part.window.size(),
        };
        Self {
            pixels: preset::samples(format, lattice),
            window: part.window,
            known: part.surroundings(1),
            is_for_unity: format == Heightmap::Unity,
        }
    }

    /// The rows of pixels that read no more than a band of the grid's.
    fn band_rows(self, ground: Ground) -> u32 {
        let most = ground.stack.band_rows();
        (most * self.pixels.y / self.window.size().y).clamp(1, most)
    }

    fn cell(self, pixel: UVec2) -> UVec2 {
        let last_pixel = (self.pixels - 1).as_dvec2();
        let mut at = pixel.as_dvec2();
        if self.is_for_unity {
            at = DVec2::new(last_pixel.x - at.x - 0.5, at.y + 0.5);
        }
        let within = at * (self.window.size() - 1).as_dvec2() / last_pixel;
        let cell = (self.window.start.as_dvec2() + within).as_uvec2();
        cell.clamp(self.known.start, self.known.end - 2)
    }
}
