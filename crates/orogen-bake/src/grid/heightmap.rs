//! The heightmaps of a grid.

use std::io;

use orogen_export::heightmap::{self, Heightmap};

use super::GridPlan;
use crate::{Job, Sink, description};

/// Rows held at a time.
const BAND_ROWS: u32 = 192;

impl GridPlan<'_> {
    pub(super) fn heightmap_job(&self, map: Heightmap) -> Job {
        let fingerprint = self.field.fingerprint(self.field.lattice().whole()).with(&map).finish();
        Job { files: vec![format!("{}_height.r32", self.stem)], fingerprint }
    }

    pub(super) fn write_heightmap(
        &self,
        map: Heightmap,
        sink: &dyn Sink,
    ) -> io::Result<description::Heightmap> {
        let (file, window) =
            (self.heightmap_job(map).files.remove(0), self.field.lattice().whole());
        let mut range = (f32::INFINITY, f32::NEG_INFINITY);
        sink.file(&file, &mut |out| {
            let bands = window.bands(BAND_ROWS).map(|band| self.field.heights(band));
            let measured = bands
                .inspect(|band| range = (range.0.min(band.range().0), range.1.max(band.range().1)));
            heightmap::write(measured, out)
        })?;
        Ok(description::Heightmap {
            file,
            resolution: window.size().into(),
            bounds: self.field.bounds(window, range),
        })
    }
}
