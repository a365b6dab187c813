//! Checks on `output`.

use orogen_mesh::Mapping;

use super::Checker;
use crate::{Output, Place};

impl Checker {
    pub(super) fn grid_output(&mut self, output: &Output) {
        let at = Place::root().field("output");
        for (at, mapping) in self.mappings(output) {
            self.require(
                mapping != Mapping::Source,
                &at,
                "a grid has no texture coordinates of its own",
                "write `Terrain` or `Repeat(metres)`",
            );
        }
        for (index, heightmap) in output.heightmaps.iter().enumerate() {
            let is_new = !output.heightmaps[..index].contains(heightmap);
            self.require(
                is_new,
                &at.field("heightmaps").item(index),
                "this heightmap is listed twice",
                "remove one of them",
            );
        }
    }

    pub(super) fn mesh_output(&mut self, output: &Output) {
        self.mappings(output);
        let at = Place::root().field("output").field("heightmaps");
        self.require(
            output.heightmaps.is_empty(),
            &at,
            "only a `Grid` has heightmaps",
            "leave `heightmaps` out",
        );
    }

    fn mappings(&mut self, output: &Output) -> Vec<(Place, Mapping)> {
        let at = Place::root().field("output");
        let given = [("uv", output.uv), ("uv2", output.uv2)].into_iter();
        let given: Vec<_> =
            given.filter_map(|(name, mapping)| Some((at.field(name), mapping?))).collect();
        for (at, mapping) in &given {
            if let Mapping::Repeat(metres) = *mapping {
                self.length(&at.item(0), metres);
            }
        }
        given
    }
}
