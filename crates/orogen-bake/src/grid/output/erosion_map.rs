//! What weathering recorded, as an image of the whole grid.

use orogen_core::{Heights, Window};
use orogen_export::image::{Pixel, write_png};
use orogen_mask::ErosionMap;
use orogen_work::{Fingerprint, Hashed};

use super::kind::{Output, OutputKind, Outputs, Scope};
use crate::description::{DataFile, Entry};
use crate::grid::ground::Ground;
use crate::grid::part::Part;
use crate::grid::terrain::Terrain;
use crate::job::{Failure, Sink};

/// The rows that are encoded at a time.
const BAND_ROWS: u32 = 32;

pub(super) const KIND: OutputKind = OutputKind {
    wanted: |terrain, _| Ok(wanted(terrain)),
    estimate: None,
    is_in_tile: false,
};

fn wanted(grid: &Terrain) -> Outputs {
    let mut outputs = Outputs::new();
    if let Some(maps) = &grid.scene.maps {
        for &map in &grid.recipe.output.erosion_maps {
            outputs.push(Box::new(MapImage {
                map,
                values: maps.get(map).clone(),
            }));
        }
    }
    outputs
}

struct MapImage {
    map: ErosionMap,
    values: Hashed<Heights>,
}

impl Output for MapImage {
    fn scope(&self) -> Scope {
        Scope::Whole
    }

    fn files(&self, part: &Part) -> Vec<String> {
        vec![self.data_file(part).file]
    }

    fn margin(&self) -> Option<u32> {
        None
    }

    fn fingerprint(&self, _part: &Part) -> Fingerprint {
        Fingerprint::default().with(&self.values)
    }

    fn write(&self, part: &Part, ground: Ground, sink: &dyn Sink) -> Result<Entry, Failure> {
        let data = self.data_file(part);
        sink.file(&data.file, &mut |out| {
            let bands = part.window.bands(BAND_ROWS);
            let wanted = bands.take_while(|_| ground.cancel.check().is_ok());
            let texels = wanted.map(|band| self.texels(part, band));
            write_png(part.window.size(), Pixel::Grey16, texels, out)
        })?;
        Ok(Entry::Data(vec![data]))
    }
}

impl MapImage {
    fn data_file(&self, part: &Part) -> DataFile {
        let kind = match self.map {
            ErosionMap::Flow => "flow",
            ErosionMap::Wear => "wear",
            ErosionMap::Deposit => "deposit",
        };
        part.data_file(kind, &format!("{kind}.png"))
    }

    fn texels(&self, part: &Part, band: Window) -> Vec<u8> {
        let cells = part.lattice.cells().as_vec2();
        let values = band
            .samples()
            .map(|at| self.values.stretched(at.as_vec2() / cells));
        values
            .flat_map(|value| ((65535.0 * value + 0.5) as u16).to_be_bytes())
            .collect()
    }
}
