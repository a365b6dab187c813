//! The terrains that a watcher knows of, whether or not they have been built.

use std::collections::BTreeMap;

use super::backlog::Backlog;
use crate::options::Options;
use crate::selection;
use crate::snapshot::Snapshot;

/// The terrains of a pipeline, by name.
pub type Catalog = BTreeMap<String, CatalogEntry>;

/// What a watcher knows of a terrain without building it.
#[derive(Clone, Debug, PartialEq)]
pub struct CatalogEntry {
    /// A hash of the text of its recipe and of those that it extends, which a rename keeps.
    /// It has none while its recipe is unreadable, or gone and still expected back.
    pub recipe: Option<String>,
    /// Whether the command selects it. Others are built only for a terrain that reads them.
    pub is_selected: bool,
}

pub(super) fn catalog(options: &Options, snapshot: &Snapshot, backlog: &Backlog) -> Catalog {
    let names = snapshot.terrains().chain(backlog.vanished());
    let names: Vec<&str> = names.map(String::as_str).collect();
    let selected = match options.folders.project_or_defaults() {
        Ok(project) => selection::select_existing(&project, &names, &options.names),
        Err(_) => return Catalog::new(),
    };
    let entry = |name: &str| CatalogEntry {
        recipe: snapshot.recipe_hash(name),
        is_selected: selected.contains(name),
    };
    let entries = names.iter().map(|&name| (name.into(), entry(name)));
    entries.collect()
}
