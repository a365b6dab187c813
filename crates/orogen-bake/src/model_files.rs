//! The glTF files of a recipe's models, with their companions.

use std::collections::BTreeMap;
use std::sync::Arc;

use orogen_core::Rect;
use orogen_import::Fault;
use orogen_import::heights::Contents;
use orogen_model::ImportedModel;
use orogen_recipe::{Grid, Place, Problem};
use orogen_work::Hashed;
use serde::Serialize;

use crate::inputs::{Inputs, unusable};

/// The files that a grid's models name, by their paths.
#[derive(Clone, Debug, Default)]
pub(crate) struct ModelFiles(BTreeMap<String, (Place, ModelFile)>);

/// All that one model is read from.
#[derive(Clone, Debug, Serialize)]
pub(crate) struct ModelFile {
    path: String,
    /// The file itself and its companions, by their paths.
    contents: BTreeMap<String, Hashed<Arc<Contents>>>,
}

impl ModelFiles {
    pub(crate) fn new(recipe: &Grid, inputs: &Inputs) -> Self {
        let models = recipe.models();
        let mut files = BTreeMap::new();
        for input in recipe.inputs() {
            if models.iter().any(|model| model.path() == Some(input.path)) {
                let file = || (input.place, ModelFile::new(input.path, inputs));
                files.entry(input.path.into()).or_insert_with(file);
            }
        }
        Self(files)
    }

    /// The footprint of each. It reads all of a file but its images.
    pub(crate) fn footprints(&self) -> Result<BTreeMap<String, Rect>, Problem> {
        let footprint = |(path, (place, file)): (&String, &(Place, ModelFile))| {
            let footprint = file.read(|model| Ok(model.footprint()));
            let footprint = footprint.map_err(|fault| unusable(path, place, fault))?;
            Ok((path.clone(), footprint))
        };
        self.0.iter().map(footprint).collect()
    }
}

impl ModelFile {
    fn new(path: &str, inputs: &Inputs) -> Self {
        let companions = ImportedModel::companions(path, inputs.bytes(path));
        let with_contents = |path: String| {
            let contents = inputs.hashed_contents(&path);
            (path, contents)
        };
        let paths = companions.into_iter().chain([path.into()]);
        Self {
            path: path.into(),
            contents: paths.map(with_contents).collect(),
        }
    }

    fn read<T>(&self, take: impl FnOnce(ImportedModel) -> Result<T, Fault>) -> Result<T, Fault> {
        let bytes = |path: &str| self.contents[path].bytes();
        take(ImportedModel::read(&self.path, bytes(&self.path), &bytes)?)
    }
}
