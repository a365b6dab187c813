//! The state of every file that a build reads.

use std::collections::{BTreeMap, BTreeSet};
use std::fs;
use std::path::{Path, PathBuf};

use orogen_bake::Inputs;
use orogen_recipe::Source;
use orogen_recipe::limits::RECIPE_BYTES;

use crate::files::{self, Stamp};
use crate::project::SETTINGS;
use crate::{Folders, pipeline};

/// Two snapshots are equal if a build would read the same from both.
#[derive(Clone, Debug, Default, PartialEq)]
pub(crate) struct Snapshot {
    pub(crate) pipeline: Option<PathBuf>,
    pub(crate) terrains: BTreeSet<String>,
    /// The contents of the recipes and the settings.
    texts: BTreeMap<PathBuf, Option<blake3::Hash>>,
    /// Input files can be large, so their stamps stand in for their contents.
    inputs: BTreeMap<PathBuf, Option<Stamp>>,
}

impl Snapshot {
    pub(crate) fn take(folders: &Folders) -> Self {
        let mut snapshot = Self::default();
        let Ok(project) = folders.project().or_else(|_| folders.locate()) else {
            return snapshot;
        };
        snapshot.read(&project.pipeline.join(SETTINGS));
        for file in pipeline::recipes(&project).unwrap_or_default() {
            if let Some(Ok((recipe, _))) = snapshot
                .read(&file.path)
                .map(|bytes| Source::new("", &bytes).recipe())
            {
                for path in Inputs::paths(&recipe, |path| file.read_input(path))
                    .iter()
                    .map(|input| file.input_path(input))
                {
                    let stamp = fs::metadata(&path)
                        .ok()
                        .map(|metadata| Stamp::from(&metadata));
                    snapshot.inputs.insert(path, stamp);
                }
            }
            snapshot.terrains.insert(file.name);
        }
        Self {
            pipeline: Some(project.pipeline),
            ..snapshot
        }
    }

    fn read(&mut self, path: &Path) -> Option<Vec<u8>> {
        let bytes = files::read(path, RECIPE_BYTES).ok();
        self.texts
            .insert(path.into(), bytes.as_deref().map(blake3::hash));
        bytes
    }

    /// The folders outside the pipeline in which a change to an input would show. Editors save by
    /// renaming, so a watch on the file itself would be lost.
    pub(crate) fn outer_folders(&self) -> BTreeSet<PathBuf> {
        let folder = |input: &PathBuf| {
            let nearest = input
                .ancestors()
                .find_map(|path| dunce::canonicalize(path).ok())?;
            if nearest.is_dir() {
                Some(nearest)
            } else {
                nearest.parent().map(Path::to_owned)
            }
        };
        let is_outside = |folder: &PathBuf| {
            self.pipeline
                .as_ref()
                .is_none_or(|pipeline| !folder.starts_with(pipeline))
        };
        self.inputs
            .keys()
            .filter_map(folder)
            .filter(is_outside)
            .collect()
    }
}

/// The pipeline folder and every input file: a change to any of them calls for a build.
pub fn sources(folders: &Folders) -> Vec<PathBuf> {
    let snapshot = Snapshot::take(folders);
    snapshot
        .pipeline
        .into_iter()
        .chain(snapshot.inputs.into_keys())
        .collect()
}
