//! The meshes of a grid.

use std::io;

use glam::DVec2;
use orogen_mesh::{Extent, Patch, Triangulation};
use orogen_normals::Normals;

use super::GridPlan;
use crate::description::Tile;
use crate::{Job, Sink, model};

impl GridPlan<'_> {
    pub(super) fn tile_job(&self) -> Job {
        let output = &self.recipe.output;
        let settings =
            (self.stem, output.format, output.normals, output.tangents, output.uv, output.uv2);
        let fingerprint =
            self.field.fingerprint(self.field.lattice().whole()).with(&settings).finish();
        Job { files: model::files(self.stem, output), fingerprint }
    }

    pub(super) fn write_tile(&self, sink: &dyn Sink) -> io::Result<Tile> {
        let (output, lattice) = (&self.recipe.output, self.field.lattice());
        let window = lattice.whole();
        let patch = Patch::new(&self.field.heights(window), lattice, window, output.normals);
        let terrain = Extent { min: DVec2::ZERO, max: lattice.size.as_dvec2() };
        let mappings = [output.uv.unwrap_or_default()].into_iter().chain(output.uv2);
        let uvs: Vec<_> = mappings.filter_map(|mapping| mapping.transform(terrain)).collect();

        let mut surface = patch.surface(Triangulation::full(window.size()), &uvs);
        if output.normals == Normals::Flat {
            surface = orogen_normals::mesh::flatten(&surface);
        }
        if output.tangents {
            surface.tangents =
                surface.normals.iter().copied().map(orogen_normals::grid::tangent).collect();
        }
        Ok(Tile {
            bounds: self.field.bounds(window, patch.heights().range()),
            uv: uvs.into_iter().map(Some).collect(),
            lods: vec![model::write(self.stem, patch.origin(), &surface, output, sink)?],
            ..Tile::default()
        })
    }
}
