//! The placements of each scatter rule, as JSON.

use std::collections::BTreeMap;

use orogen_sculpt::scatter::{Scattering, fit_rules};
use orogen_work::Fingerprint;

use super::kind::{Output, Outputs, Scope};
use crate::description::{DataFile, Entry};
use crate::grid::design::FittedGrid;
use crate::grid::ground::Ground;
use crate::grid::part::Part;
use crate::job::{Failure, Sink};

pub(super) fn wanted<'a>(grid: &FittedGrid<'a>) -> Outputs<'a> {
    if grid.recipe.scatter.is_empty() {
        return Vec::new();
    }
    let lattice = grid.stack.lattice();
    let names = grid.recipe.scatter.iter().map(|rule| &*rule.name);
    let rules = names.zip(fit_rules(&grid.recipe.scatter, lattice, &grid.scene));
    vec![Box::new(Placements {
        rules: rules.collect(),
    })]
}

struct Placements<'a> {
    /// Each with its name.
    rules: Vec<(&'a str, Scattering)>,
}

impl Output for Placements<'_> {
    fn scope(&self) -> Scope {
        Scope::EachTile
    }

    fn files(&self, part: &Part) -> Vec<String> {
        vec![self.data_file(part).file]
    }

    fn margin(&self) -> Option<u32> {
        self.rules.iter().map(|(_, rule)| rule.margin()).max()
    }

    fn fingerprint(&self, part: &Part) -> Fingerprint {
        let mut fingerprint = Fingerprint::default();
        for (name, rule) in &self.rules {
            fingerprint = fingerprint
                .with(name)
                .with_part(&rule.fingerprint(part.window));
        }
        fingerprint
    }

    fn write(&self, part: &Part, ground: Ground, sink: &dyn Sink) -> Result<Entry, Failure> {
        let heights = ground.covering(part.surroundings(self.margin().unwrap_or(0)))?;
        let mut placed = BTreeMap::new();
        for (name, rule) in &self.rules {
            placed.insert(name, rule.place(&heights, part.window, ground.cancel)?);
        }
        let data = self.data_file(part);
        sink.file(&data.file, &mut |out| {
            Ok(serde_json::to_writer(out, &placed)?)
        })?;
        Ok(Entry::Data(vec![data]))
    }
}

impl Placements<'_> {
    fn data_file(&self, part: &Part) -> DataFile {
        DataFile {
            names: self.rules.iter().map(|&(name, _)| name.into()).collect(),
            ..part.data_file("scatter", "scatter.json")
        }
    }
}
