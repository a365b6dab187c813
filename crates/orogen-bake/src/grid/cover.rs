//! What covers a grid: materials, scatter and the erosion maps.

use std::collections::BTreeMap;
use std::io;

use glam::Vec3;
use orogen_core::{Heights, Window};
use orogen_displace::mask::ErosionMap;
use orogen_export::image::{Pixel, write_png};
use orogen_sculpt::material::{Coat, Material};
use rayon::prelude::*;

use super::{Field, GridPlan, Part};
use crate::description::DataFile;
use crate::fingerprint::Fingerprint;
use crate::{Job, Sink};

impl Field {
    /// The window whose heights are read to paint `window`, at least `least` samples wider.
    pub fn painted_surroundings(
        &self,
        materials: &[Material],
        window: Window,
        least: u32,
    ) -> Window {
        self.surroundings(
            window,
            least,
            materials.iter().map(|material| material.mask.as_ref()),
        )
    }

    /// The materials' colours on `window` in linear light, from the heights of its surroundings.
    /// Without materials there are none.
    pub fn colors(&self, materials: &[Material], heights: &Heights, window: Window) -> Vec<Vec3> {
        let bands: Vec<Window> = window.bands(64).filter(|_| !materials.is_empty()).collect();
        let colors = bands
            .into_par_iter()
            .map(|band| Coat::new(materials, heights, self.lattice(), band, &self.scene).colors());
        colors.collect::<Vec<_>>().concat()
    }

    /// Covers the heights and the masks that paint `window`.
    pub(super) fn painted_fingerprint(
        &self,
        materials: &[Material],
        window: Window,
        least: u32,
    ) -> Fingerprint {
        let heights = self.fingerprint(self.painted_surroundings(materials, window, least));
        materials.iter().fold(heights, |fingerprint, material| {
            self.with_mask(fingerprint, material.mask.as_ref(), window)
        })
    }
}

impl GridPlan<'_> {
    pub(super) fn splat_job(&self, page: usize, part: Part) -> Job {
        let fingerprint = self
            .field
            .painted_fingerprint(&self.recipe.materials, part.window, 0);
        self.splat_file(page, part).job(fingerprint)
    }

    pub(super) fn write_splat(
        &self,
        page: usize,
        part: Part,
        sink: &dyn Sink,
    ) -> io::Result<DataFile> {
        let (field, materials, data) = (
            &self.field,
            &self.recipe.materials,
            self.splat_file(page, part),
        );
        let texels = |band: Window| {
            let heights = field.heights(field.painted_surroundings(materials, band, 0));
            Coat::new(materials, &heights, field.lattice(), band, &field.scene)
                .splat(page)
                .into_flattened()
        };
        sink.file(&data.file, &mut |out| {
            write_png(
                part.window.size(),
                Pixel::Rgba,
                part.window.bands(Field::BAND_ROWS).map(texels),
                out,
            )
        })?;
        Ok(data)
    }

    fn splat_file(&self, page: usize, part: Part) -> DataFile {
        let names = self
            .recipe
            .materials
            .iter()
            .skip(4 * page)
            .take(4)
            .map(|material| material.name.clone())
            .collect();
        DataFile {
            names,
            ..self.data_file("splat", part, &format!("splat{page}.png"))
        }
    }

    pub(super) fn scatter_job(&self, part: Part) -> Job {
        let heights = self.field.fingerprint(self.scatter_surroundings(part));
        let fingerprint = self
            .recipe
            .scatter
            .iter()
            .fold(heights, |fingerprint, rule| {
                self.field.with_mask(
                    fingerprint.with(&(rule.density, rule.scale)),
                    rule.mask.as_ref(),
                    part.window,
                )
            });
        self.scatter_file(part).job(fingerprint)
    }

    pub(super) fn write_scatter(&self, part: Part, sink: &dyn Sink) -> io::Result<DataFile> {
        let (field, data) = (&self.field, self.scatter_file(part));
        let heights = field.heights(self.scatter_surroundings(part));
        let placed: BTreeMap<_, _> = self
            .recipe
            .scatter
            .iter()
            .map(|rule| {
                (
                    &rule.name,
                    rule.place(&heights, field.lattice(), part.window, &field.scene),
                )
            })
            .collect();
        sink.file(&data.file, &mut |out| {
            Ok(serde_json::to_writer(out, &placed)?)
        })?;
        Ok(data)
    }

    fn scatter_surroundings(&self, part: Part) -> Window {
        self.field.surroundings(
            part.window,
            1,
            self.recipe.scatter.iter().map(|rule| rule.mask.as_ref()),
        )
    }

    fn scatter_file(&self, part: Part) -> DataFile {
        DataFile {
            names: self
                .recipe
                .scatter
                .iter()
                .map(|rule| rule.name.clone())
                .collect(),
            ..self.data_file("scatter", part, "scatter.json")
        }
    }

    pub(super) fn erosion_map_job(&self, map: ErosionMap, part: Part) -> Job {
        let stored = Fingerprint::generator()
            .with(&part.window.end.to_array())
            .with_heights(&self.field.scene.erosion[map as usize]);
        self.erosion_map_file(map, part).job(stored)
    }

    pub(super) fn write_erosion_map(
        &self,
        map: ErosionMap,
        part: Part,
        sink: &dyn Sink,
    ) -> io::Result<DataFile> {
        let (data, cells) = (
            self.erosion_map_file(map, part),
            self.field.lattice().cells().as_vec2(),
        );
        let values = &self.field.scene.erosion[map as usize];
        let texels = |band: Window| {
            band.samples()
                .flat_map(|at| {
                    ((65535.0 * values.stretched(at.as_vec2() / cells) + 0.5) as u16).to_be_bytes()
                })
                .collect::<Vec<_>>()
        };
        sink.file(&data.file, &mut |out| {
            write_png(
                part.window.size(),
                Pixel::Grey16,
                part.window.bands(Field::BAND_ROWS).map(texels),
                out,
            )
        })?;
        Ok(data)
    }

    fn erosion_map_file(&self, map: ErosionMap, part: Part) -> DataFile {
        let kind = format!("{map:?}").to_lowercase();
        self.data_file(&kind, part, &format!("{kind}.png"))
    }

    fn data_file(&self, kind: &str, part: Part, ending: &str) -> DataFile {
        DataFile {
            tile: part.tile.map(Into::into),
            ..DataFile::new(kind, format!("{}_{ending}", self.name(part)))
        }
    }
}

impl DataFile {
    fn job(self, contents: Fingerprint) -> Job {
        Job::new(vec![self.file.clone()], contents.with(&self).finish())
    }
}
