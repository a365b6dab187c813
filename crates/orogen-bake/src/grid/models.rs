//! A grid's distinct models with their names and files, and the query that makes each.

use std::collections::BTreeMap;
use std::sync::Arc;

use orogen_core::Rect;
use orogen_import::Fault;
use orogen_import::heights::Contents;
use orogen_model::{EncodedModel, ImportedModel, ModelSource, Silhouette, built_in};
use orogen_recipe::{Grid, Place, Problem};
use orogen_stage::FitError;
use orogen_work::{Cancelled, Evaluation, Fingerprint, Hashed, Query};
use serde::Serialize;

use crate::inputs::{Inputs, unusable};
use crate::name::unused_name;

/// In the order in which the recipe first names them.
#[derive(Clone, Debug)]
pub(crate) struct Models(Vec<PlannedModel>);

/// A model whose levels of detail are yet to be made.
#[derive(Clone, Debug)]
pub(crate) struct PlannedModel {
    /// In the manifest and in its files' names.
    pub(super) name: String,
    /// Where its file is first named.
    place: Place,
    query: ModelQuery,
}

#[derive(Clone, Debug, Serialize)]
struct ModelQuery {
    source: ModelSource,
    /// Its own file and that file's companions, by their paths.
    files: BTreeMap<String, Hashed<Arc<Contents>>>,
}

impl Models {
    pub(super) fn new(recipe: &Grid, inputs: &Inputs) -> Self {
        let (sources, mentions) = (recipe.models(), recipe.inputs());
        // Built-in models have the first claim to their names.
        let built_in = sources.iter().filter(|source| source.path().is_none());
        let mut taken: Vec<String> = built_in.map(|source| source.label()).collect();
        let plan = |source: &ModelSource| {
            let mut model = PlannedModel {
                name: source.label(),
                place: Place::root(),
                query: ModelQuery::new(source, inputs),
            };
            if let Some(input) = mentions.iter().find(|it| source.path() == Some(it.path)) {
                model.place = input.place.clone();
                model.name = unused_name(&model.name, &taken);
                taken.push(model.name.clone());
            }
            model
        };
        Self(sources.iter().copied().map(plan).collect())
    }

    pub(super) fn all(&self) -> &[PlannedModel] {
        &self.0
    }

    pub(crate) fn find(&self, source: &ModelSource) -> Option<&PlannedModel> {
        self.0.iter().find(|model| model.query.source == *source)
    }

    /// The name of one that the recipe names.
    pub(crate) fn name(&self, source: &ModelSource) -> &str {
        &self.get(source).name
    }

    /// A hash of what one that the recipe names is made from, wherever its files lie.
    pub(crate) fn contents(&self, source: &ModelSource) -> String {
        let files = Vec::from_iter(self.get(source).query.files.values());
        let built_in = source.path().is_none().then_some(source);
        Fingerprint::default().with(&(built_in, files)).finish()
    }

    fn get(&self, source: &ModelSource) -> &PlannedModel {
        self.find(source).expect("the recipe names it")
    }

    /// The footprint of each file, by its path. This checks all of a file but its images' texels.
    pub(super) fn footprints(&self) -> Result<BTreeMap<String, Rect>, Problem> {
        let mut footprints = BTreeMap::new();
        for model in &self.0 {
            if let Some(path) = model.query.source.path() {
                let footprint = model.query.read(path, |it| Ok(it.footprint()));
                footprints.insert(path.into(), footprint.map_err(|it| model.problem(it))?);
            }
        }
        Ok(footprints)
    }
}

impl PlannedModel {
    /// Covers all that it is made from.
    pub(crate) fn fingerprint(&self) -> Fingerprint {
        Fingerprint::new("model").with(&self.query)
    }

    /// The length of the files that it is read from.
    pub(super) fn input_bytes(&self) -> u64 {
        let files = self.query.files.values();
        files.map(|file| file.bytes().len() as u64).sum()
    }

    pub(super) fn source(&self) -> &ModelSource {
        &self.query.source
    }

    pub(super) fn make(&self, evaluation: &Evaluation) -> Result<Arc<EncodedModel>, FitError> {
        let made = Result::clone(&*evaluation.query(&self.query)?);
        made.map_err(|(message, help)| self.problem(Fault::new(message, help)).into())
    }

    /// One for each variation.
    pub(super) fn silhouettes(&self, evaluation: &Evaluation) -> Result<Vec<Silhouette>, FitError> {
        let model = Hashed::derived(self.make(evaluation)?, &self.fingerprint());
        Ok(evaluation.query(&SilhouetteQuery(model))?.to_vec())
    }

    fn problem(&self, fault: Fault) -> Problem {
        let path = self.query.source.path().unwrap_or_default();
        unusable(path, &self.place, fault)
    }
}

impl ModelQuery {
    fn new(source: &ModelSource, inputs: &Inputs) -> Self {
        let with_contents = |path: String| {
            let contents = inputs.hashed_contents(&path);
            (path, contents)
        };
        let files = inputs
            .model_files(source)
            .into_iter()
            .map(with_contents)
            .collect();
        Self {
            source: source.clone(),
            files,
        }
    }

    fn read<T>(
        &self,
        path: &str,
        take: impl FnOnce(ImportedModel) -> Result<T, Fault>,
    ) -> Result<T, Fault> {
        let bytes = |path: &str| self.files[path].bytes();
        take(ImportedModel::read(path, bytes(path), &bytes)?)
    }
}

#[derive(Serialize)]
struct SilhouetteQuery(Hashed<Arc<EncodedModel>>);

impl Query for SilhouetteQuery {
    type Output = Vec<Silhouette>;

    fn run(&self, _evaluation: &Evaluation) -> Result<Self::Output, Cancelled> {
        Ok(self.0.decoded().silhouettes())
    }
}

impl Query for ModelQuery {
    /// A refusal is a fault's message and help.
    type Output = Result<Arc<EncodedModel>, (String, String)>;

    fn run(&self, _evaluation: &Evaluation) -> Result<Self::Output, Cancelled> {
        let made = match self.source.path() {
            Some(path) => self.read(path, |model| model.finish()),
            None => Ok(built_in(&self.source).expect("a model without a file is built in")),
        };
        Ok(made.map(Arc::new).map_err(|it| (it.message, it.help)))
    }
}
