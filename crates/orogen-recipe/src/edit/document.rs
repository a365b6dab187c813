//! The files of one recipe, in memory.

use std::io;
use std::sync::Arc;

use orogen_validate::PathSegment;

use super::change::{Change, INHERITANCE};
use super::encoding::recode;
use super::node::{Node, Origin, Value};
use super::revision::{Revision, find, root};
use super::splice::{Splices, spliced};
use crate::diagnostic::Diagnostic;
use crate::limits::RECIPE_BYTES;
use crate::reuse;
use crate::source::SourceFile;
use crate::syntax::{SyntaxNode, SyntaxTree};

/// The most changes in one edit, with those that a `Set` leaves to do one by one.
const MOST_CHANGES: usize = 1000;

/// A recipe with the bytes of all its files. Its syntax is sound, but it need not be valid.
#[derive(Clone, Debug)]
pub struct Document {
    /// The recipe's own comes first.
    files: Vec<RecipeText>,
    source: SourceFile,
}

/// One file of a recipe.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct RecipeText {
    /// Its path from the recipe's folder. That of the recipe's own file is not used.
    pub path: String,
    /// The name that messages give it.
    pub name: String,
    /// Its contents.
    pub bytes: Vec<u8>,
}

impl Document {
    /// The recipe in `own`, with all that it extends. `read` takes a path from its folder.
    pub fn read(
        own: RecipeText,
        mut read: impl FnMut(&str) -> io::Result<RecipeText>,
    ) -> Result<Self, Diagnostic> {
        let source = own.source();
        let mut files = vec![own];
        let source = source.resolve(|path| {
            if let Ok(known) = part(&files, path) {
                return Ok(known.source());
            }
            let file = read(path)?;
            let source = file.source();
            files.push(file);
            Ok(source)
        });
        source.check_syntax()?;
        Ok(Self { files, source })
    }

    /// The recipe with all that it inherits.
    pub fn source(&self) -> &SourceFile {
        &self.source
    }

    /// Its own file, then the others, but for built-in parts.
    pub fn files(&self) -> &[RecipeText] {
        &self.files
    }

    /// Whether it gives a value at a path.
    pub fn has(&self, path: &[PathSegment]) -> bool {
        find(&self.source, path).is_some_and(|it| !it.is_none())
    }

    /// The recipe with all that it inherits, and with its own `extends` and `drop`, as a tree.
    pub fn outline(&self, is_writable: impl Fn(&RecipeText) -> bool) -> Node {
        let origin = |file: &RecipeText| Origin {
            file: file.name.clone(),
            is_writable: is_writable(file),
        };
        let origins: Vec<_> = self.files.iter().map(origin).collect();
        let mut whole = outline(root(&self.source), None, &origins);
        if let Value::Fields(_, fields) = &mut whole.value {
            let own = self.source.own();
            let outline_field = |name: &str| {
                let node = outline(own.field(name)?, Some(&own.file), &origins);
                Some((name.to_owned(), node))
            };
            fields.splice(0..0, INHERITANCE.into_iter().filter_map(outline_field));
        }
        whole
    }

    /// The recipe after each change in turn. A path counts items as the changes before left them.
    pub fn changed(&self, changes: &[Change]) -> Result<Self, Diagnostic> {
        changes.iter().try_for_each(Change::check)?;
        let mut document = self.clone();
        let mut waiting = changes.to_vec();
        let mut count = changes.len();
        while !waiting.is_empty() {
            if count > MOST_CHANGES {
                let message = format!("one edit can make at most {MOST_CHANGES} changes");
                return Err(Diagnostic::error(message));
            }
            let (revised, rest, deferred) = document.revised(&waiting)?;
            count += rest.len();
            waiting = [rest, deferred].concat();
            document = revised;
        }
        Ok(document)
    }

    /// Makes the first of `changes`, and all that can go with it. Gives what those leave to do, and
    /// the others.
    fn revised(&self, changes: &[Change]) -> Result<(Self, Vec<Change>, Vec<Change>), Diagnostic> {
        let (first, others) = changes.split_at(1);
        if first[0].is_of_inheritance() {
            return Ok((
                self.changed_in_own_file(first)?,
                Vec::new(),
                others.to_vec(),
            ));
        }
        let adopted = match &first[0] {
            Change::Move { path, .. } if path.len() == 2 => Some(self.adopting(&path[0])?),
            _ => None,
        };
        let document = adopted.as_ref().unwrap_or(self);
        let is_special = |it: &Change| it.is_of_inheritance() || matches!(it, Change::Move { .. });
        let together = 1 + others.iter().position(is_special).unwrap_or(others.len());
        let revision = Revision::of(&document.source, &changes[..together])?;
        let revised = document.spliced(&revision.splices)?;
        revision.check_outcome(&revised.source)?;
        let deferred = [&revision.deferred, &changes[together..]].concat();
        Ok((revised, revision.rest, deferred))
    }

    /// The recipe after changes whose paths lead through its own file alone.
    pub(super) fn changed_in_own_file(&self, changes: &[Change]) -> Result<Self, Diagnostic> {
        let mut files = self.files.clone();
        let mut waiting = changes.to_vec();
        while !waiting.is_empty() {
            let source = files[0].source();
            let revision = Revision::of(&source, &waiting)?;
            files[0].splice(&revision.splices)?;
            waiting = [revision.rest, revision.deferred].concat();
        }
        Self::of(&files)
    }

    /// The recipe after the splices for each file, by its name.
    pub(super) fn spliced(&self, splices: &Splices) -> Result<Self, Diagnostic> {
        let mut files = self.files.clone();
        files.iter_mut().try_for_each(|file| file.splice(splices))?;
        Self::of(&files)
    }

    fn of(files: &[RecipeText]) -> Result<Self, Diagnostic> {
        Self::read(files[0].clone(), |path| part(files, path).cloned())
    }

    /// The recipe with new bytes for each file.
    pub(crate) fn rewritten(
        &self,
        rewrite: impl Fn(&RecipeText) -> Vec<u8>,
    ) -> Result<Self, Diagnostic> {
        let mut files = self.files.clone();
        for file in &mut files {
            file.replace(rewrite(file))?;
        }
        Self::of(&files)
    }

    /// The files that one of its own extends, in order, and then that one.
    pub(crate) fn lineage(
        &self,
        file: &Arc<SyntaxTree>,
    ) -> Result<Vec<Arc<SyntaxTree>>, Diagnostic> {
        reuse::lineage(file, &mut |path| {
            Ok(part(&self.files, path)?.source().own().clone())
        })
    }
}

/// Empty round brackets count as having fields.
fn outline(written: SyntaxNode, parent_file: Option<&str>, origins: &[Origin]) -> Node {
    let written = written.unwrapped();
    let file = written.origin().tree.file.as_str();
    let mut items = Vec::new();
    let mut fields = Vec::new();
    for child in written.children() {
        let node = outline(child, Some(file), origins);
        match child.key() {
            Some(key) => fields.push((key.into(), node)),
            None => items.push(node),
        }
    }
    let name = written.name().map(String::from);
    let value = match written.bracket() {
        Some('[') => Value::List(items),
        Some('{') => Value::Map(fields),
        Some(_) if items.is_empty() => Value::Fields(name, fields),
        Some(_) => Value::Tuple(name, items),
        None => (written.number().map(Value::Number))
            .or_else(|| written.string().map(Value::Text))
            .unwrap_or_else(|| Value::Word(written.text().into())),
    };
    let origin = (parent_file != Some(file)).then(|| origin_of(file, origins));
    Node { value, origin }
}

/// What is none of the recipe's files is a built-in part.
fn origin_of(file: &str, origins: &[Origin]) -> Origin {
    let known = origins.iter().find(|origin| origin.file == file);
    known.cloned().unwrap_or_else(|| Origin {
        file: file.into(),
        is_writable: false,
    })
}

/// The file at a path, other than the recipe's own.
fn part<'a>(files: &'a [RecipeText], path: &str) -> io::Result<&'a RecipeText> {
    let file = files[1..].iter().find(|file| file.path == path);
    file.ok_or(io::ErrorKind::NotFound.into())
}

impl RecipeText {
    pub(super) fn source(&self) -> SourceFile {
        SourceFile::new(&self.name, &self.bytes)
    }

    /// Makes those of the splices that are for this file.
    pub(super) fn splice(&mut self, all: &Splices) -> Result<(), Diagnostic> {
        match all.get(&self.name) {
            Some(own) => self.replace(recode(&self.bytes, |text| spliced(text, own))),
            None => Ok(()),
        }
    }

    fn replace(&mut self, bytes: Vec<u8>) -> Result<(), Diagnostic> {
        if bytes.len() as u64 > RECIPE_BYTES {
            let (name, mebibytes) = (&self.name, RECIPE_BYTES >> 20);
            let message = format!("cannot change `{name}`: it would be over {mebibytes} MiB");
            return Err(Diagnostic::error(message));
        }
        self.bytes = bytes;
        Ok(())
    }
}
