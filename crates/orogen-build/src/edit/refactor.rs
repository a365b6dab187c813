//! Renaming and deleting an item, with all that refers to it in any terrain of the pipeline.

use std::path::PathBuf;

use orogen_recipe::Diagnostic;
use orogen_recipe::edit::{Change, Dependent, Document, Name, PathSegment, Value};
use serde::Serialize;

use super::workspace::{Workspace, identity_of};
use crate::pipeline::RecipeFile;

/// What deleting an item would do besides.
#[derive(Clone, Debug, Default, Serialize)]
pub struct Consequences {
    /// What depends on it, be it through another, and would go too.
    pub dependents: Vec<Dependents>,
    /// The other terrains that would lose it.
    pub terrains: Vec<String>,
}

/// Parts of one terrain that have one description.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[allow(missing_docs, reason = "their names say it all")]
pub struct Dependents {
    pub terrain: String,
    pub description: String,
    pub count: usize,
}

pub(super) fn rename(
    workspace: &mut Workspace,
    terrain: &RecipeFile,
    path: &[PathSegment],
    new: &str,
) -> Result<(), Diagnostic> {
    let Some(name) = workspace.document(terrain)?.name_at(path) else {
        let path = [path, &[PathSegment::Key("name".into())]].concat();
        let value = Value::Text(new.into()).into();
        return workspace.change(terrain, |it| it.changed(&[Change::Set { path, value }]));
    };
    if workspace.document(terrain)?.has_rival(&name, new) {
        return Err(taken(new, terrain));
    }
    workspace.change(terrain, |it| it.owning(&name)?.owning_references(&name))?;
    let has_builtin = workspace.document(terrain)?.has_builtin(&name);
    let relatives = relatives(workspace, terrain, &name)?;
    let has_namesake = relatives.iter().any(|(_, it)| has_namesake(it, &name));
    workspace.change_files(&relatives, |text| {
        // A file that has a copy of a built-in item drops the original, whose name stays.
        if !(has_builtin && text.declares(&name)) {
            text.redirect_drop(&name, Some(new), has_namesake)?;
        }
        text.redirect(&name, new)?;
        text.rename_items(&name, new)
    })?;
    // By its new name it may replace another item, or be dropped with one.
    for (relative, before) in relatives {
        if workspace.document(relative)?.named_count() != before.named_count() {
            return Err(taken(new, relative));
        }
    }
    Ok(())
}

fn taken(name: &str, terrain: &RecipeFile) -> Diagnostic {
    let message = format!("the terrain `{}` has another `{name}`", terrain.name);
    Diagnostic::error(message).with_help("choose another name")
}

fn has_namesake(document: &Document, name: &Name) -> bool {
    document.files().iter().any(|text| text.has_namesake(name))
}

/// What refers to the item refers to the one named `instead`, or else goes too.
pub(super) fn delete(
    workspace: &mut Workspace,
    terrain: &RecipeFile,
    path: &[PathSegment],
    instead: Option<&str>,
) -> Result<Consequences, Diagnostic> {
    let document = workspace.document(terrain)?;
    let name = document.name_at(path);
    let holder = name
        .as_ref()
        .map(|name| holder_of(terrain, &document, name));
    let bystanders = holder.map_or(Vec::new(), |file| workspace.terrains_without(&file));
    let mut deletion = Deletion {
        workspace,
        consequences: Consequences::default(),
        under_way: Vec::new(),
    };
    deletion.delete(terrain, path, instead)?;
    let mut consequences = deletion.consequences;
    for (bystander, before) in bystanders {
        if workspace.document(bystander)?.files() != before.files() {
            let message = format!(
                "what depends on it is shared with `{}`, which keeps it",
                bystander.name
            );
            return Err(Diagnostic::error(message).with_help("delete it in that terrain"));
        }
    }
    consequences.terrains.retain(|name| *name != terrain.name);
    consequences.terrains.sort();
    consequences.terrains.dedup();
    Ok(consequences)
}

struct Deletion<'a, 'b> {
    workspace: &'a mut Workspace<'b>,
    consequences: Consequences,
    /// In a recipe that is not valid, items may depend on each other.
    under_way: Vec<Name>,
}

impl Deletion<'_, '_> {
    fn delete(
        &mut self,
        terrain: &RecipeFile,
        path: &[PathSegment],
        instead: Option<&str>,
    ) -> Result<(), Diagnostic> {
        let document = self.workspace.document(terrain)?;
        let name = document.name_at(path);
        let Some(name) = name.filter(|name| !self.under_way.contains(name)) else {
            return self.workspace.change(terrain, |it| it.without_item(path));
        };
        let removal = Change::Remove { path: path.into() };
        if document
            .files()
            .iter()
            .filter(|it| it.declares(&name))
            .count()
            > 1
        {
            // It replaces an inherited item, which comes back.
            return self.workspace.change(terrain, |it| it.changed(&[removal]));
        }
        self.under_way.push(name.clone());
        let holder = document.holder_of(&name);
        let mut losers = self
            .workspace
            .terrains_with(&[holder_of(terrain, &document, &name)]);
        let droppers = losers.extract_if(.., |(_, it)| it.holder_of(&name).is_none());
        let droppers = Vec::from_iter(droppers.map(|(dropper, _)| dropper));
        losers.retain(|(_, it)| it.holder_of(&name) == holder);
        for (loser, _) in losers {
            self.consequences.terrains.push(loser.name.clone());
            match instead {
                Some(other) => self.redirect(loser, &name, other)?,
                None => self.delete_dependents(loser, &name)?,
            }
        }
        let is_uncovering = document.has_builtin(&name);
        for dropper in droppers {
            let files = [(dropper, self.workspace.document(dropper)?)];
            let has_namesake = has_namesake(&files[0].1, &name);
            self.workspace.change_files(&files, |text| {
                if is_uncovering && text.declares(&name) {
                    return Ok(());
                }
                text.redirect_drop(&name, None, has_namesake)
            })?;
        }
        self.under_way.pop();
        self.workspace
            .change(terrain, |it| match it.path_of(&name) {
                Some(path) => it.without_item(&path),
                None => Ok(it.clone()),
            })?;
        self.uncover_base(terrain)
    }

    /// The material that is now the first lies wherever no other does.
    fn uncover_base(&mut self, terrain: &RecipeFile) -> Result<(), Diagnostic> {
        let [materials, mask] = ["materials", "mask"].map(|key| PathSegment::Key(key.into()));
        let path = vec![materials, PathSegment::Index(0), mask];
        if !self.workspace.document(terrain)?.has(&path) {
            return Ok(());
        }
        self.tell(terrain, "the `mask` of the next material", 1);
        self.workspace
            .change(terrain, |it| it.changed(&[Change::Remove { path }]))
    }

    fn redirect(
        &mut self,
        terrain: &RecipeFile,
        name: &Name,
        other: &str,
    ) -> Result<(), Diagnostic> {
        self.workspace
            .change(terrain, |it| it.owning_references(name))?;
        let files = [(terrain, self.workspace.document(terrain)?)];
        self.workspace
            .change_files(&files, |text| text.redirect(name, other))
    }

    /// Each deletion moves the others, so they are found again. Unnamed items go a list at a time.
    fn delete_dependents(&mut self, terrain: &RecipeFile, name: &Name) -> Result<(), Diagnostic> {
        loop {
            let dependents = self.workspace.document(terrain)?.dependents(name);
            let Some(first) = dependents.first() else {
                return Ok(());
            };
            let indices = unnamed_items(&dependents, &first.path[0]);
            if unnamed_index(first).is_some() {
                let list = &first.path[0];
                self.workspace
                    .change(terrain, |it| it.without_items(list, &indices))?;
                self.tell(terrain, &first.description, indices.len());
            } else {
                self.tell(terrain, &first.description, 1);
                self.delete(terrain, &first.path, None)?;
            }
        }
    }

    fn tell(&mut self, terrain: &RecipeFile, description: &str, count: usize) {
        self.consequences.dependents.push(Dependents {
            terrain: terrain.name.clone(),
            description: description.into(),
            count,
        });
    }
}

/// The file that loses an item. One of a built-in part is dropped by the recipe's own.
fn holder_of(terrain: &RecipeFile, document: &Document, name: &Name) -> PathBuf {
    let holder = document.holder_of(name);
    let mut files = document.files().iter();
    let holding = files.find(|it| Some(&it.name) == holder.as_ref());
    identity_of(terrain, holding.unwrap_or(&document.files()[0]))
}

fn unnamed_items(dependents: &[Dependent], list: &PathSegment) -> Vec<usize> {
    let in_list = dependents.iter().filter(|it| it.path[0] == *list);
    in_list.filter_map(unnamed_index).collect()
}

fn unnamed_index(dependent: &Dependent) -> Option<usize> {
    match dependent.path[..] {
        [_, PathSegment::Index(index)] if !dependent.is_named => Some(index),
        _ => None,
    }
}

/// The terrains that share with this one a file which has an item of that name.
fn relatives<'a>(
    workspace: &Workspace<'a>,
    terrain: &RecipeFile,
    name: &Name,
) -> Result<Vec<(&'a RecipeFile, Document)>, Diagnostic> {
    let document = workspace.document(terrain)?;
    let declaring = document.files().iter().filter(|text| text.declares(name));
    let files = Vec::from_iter(declaring.map(|text| identity_of(terrain, text)));
    Ok(workspace.terrains_with(&files))
}
