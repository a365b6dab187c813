//! The density map of each rule of cover, as an image.

use std::sync::Arc;

use orogen_export::image::sparse_png;
use orogen_mask::{Holes, KnownWeights};
use orogen_placement::{Covering, DensityMap, Obstacles};
use orogen_work::Fingerprint;

use super::kind::{Output, OutputKind, Outputs, Scope};
use crate::description::{DataFile, Entry};
use crate::grid::ground::Ground;
use crate::grid::part::Part;
use crate::grid::terrain::Terrain;
use crate::job::{Failure, Sink};
use crate::tile::Tile;

pub(super) const KIND: OutputKind = OutputKind {
    wanted: |terrain, _| Ok(wanted(terrain)),
    estimate: None,
    is_in_tile: true,
};

fn wanted(grid: &Terrain) -> Outputs {
    if grid.recipe.cover.is_empty() {
        return Vec::new();
    }
    let obstacles = Obstacles::new(&grid.stack, &grid.scene);
    let rules = grid.recipe.cover.iter().map(|cover| {
        let covering = cover.fit(grid.lattice(), &grid.scene, &obstacles);
        (cover.name.clone(), covering)
    });
    vec![Box::new(DensityMaps {
        rules: rules.collect(),
        holes: Arc::clone(&grid.holes),
    })]
}

struct DensityMaps {
    /// Each with its name.
    rules: Vec<(String, Covering)>,
    holes: Arc<Holes>,
}

impl Output for DensityMaps {
    fn scope(&self) -> Scope {
        Scope::EachTile
    }

    fn files(&self, part: &Part) -> Vec<String> {
        let files = self.data_files(part).into_iter();
        files.map(|data| data.file).collect()
    }

    fn margin(&self) -> Option<u32> {
        let of_rules = self.rules.iter().map(|(_, rule)| rule.margin());
        of_rules.chain([self.holes.margin() + 1]).max()
    }

    fn fingerprint(&self, part: &Part) -> Fingerprint {
        let samples = Covering::samples_around(part.window, part.lattice);
        let mut fingerprint = Fingerprint::default().with(&self.holes.near(samples));
        for (name, rule) in &self.rules {
            fingerprint = fingerprint
                .with(name)
                .with_part(&rule.fingerprint(part.window));
        }
        fingerprint
    }

    fn write(&self, part: &Part, ground: Ground, sink: &dyn Sink) -> Result<Entry, Failure> {
        let files = self.data_files(part);
        self.for_each_map(part, ground, |index, map| {
            let png = sparse_png(map.resolution.into(), &map.texels)?;
            Ok(sink.file(&files[index].file, &mut |out| out.write_all(&png))?)
        })?;
        Ok(Entry::Data(files))
    }

    fn add_to_tile(&self, part: &Part, ground: Ground, tile: &mut Tile) -> Result<(), Failure> {
        self.for_each_map(part, ground, |index, map| {
            let (name, _) = &self.rules[index];
            tile.cover.insert(name.clone(), map);
            Ok(())
        })
    }
}

impl DensityMaps {
    /// Makes the map of each rule in turn, and passes it on with the rule's index.
    fn for_each_map(
        &self,
        part: &Part,
        ground: Ground,
        mut take: impl FnMut(usize, DensityMap) -> Result<(), Failure>,
    ) -> Result<(), Failure> {
        let heights = ground.covering(part.surroundings(self.margin().unwrap_or(0)))?;
        let samples = Covering::samples_around(part.window, part.lattice);
        let holes = self.holes.openings(&heights, samples, ground.cancel)?;
        let known = KnownWeights::default();
        for (index, (_, rule)) in self.rules.iter().enumerate() {
            let map = rule.map(&heights, part.window, holes.as_ref(), &known, ground.cancel)?;
            take(index, map)?;
        }
        Ok(())
    }

    fn data_files(&self, part: &Part) -> Vec<DataFile> {
        let file = |(index, (name, _)): (usize, &(String, _))| DataFile {
            names: vec![name.clone()],
            ..part.data_file("cover", &format!("cover{index}.png"))
        };
        self.rules.iter().enumerate().map(file).collect()
    }
}
