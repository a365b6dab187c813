//! The files of one recipe, in memory.

use std::io;

use super::change::Change;
use super::encoding::recode;
use super::node::{Node, Origin, Value};
use super::passage::{Brackets, Passage};
use super::revision::{Revision, check_outcome};
use super::splice::{Splice, spliced};
use crate::diagnostic::Diagnostic;
use crate::limits::RECIPE_BYTES;
use crate::source::SourceFile;

/// The most changes in one edit, with those that a `Set` leaves to do one by one. Each reads the
/// whole recipe again.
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
            if let Some(known) = files[1..].iter().find(|file| file.path == path) {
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

    /// Its own file, then the others. Changes keep their order.
    pub fn files(&self) -> &[RecipeText] {
        &self.files
    }

    /// The recipe with all that it inherits, as a tree.
    pub fn outline(&self, is_writable: impl Fn(&RecipeText) -> bool) -> Node {
        let origin = |file: &RecipeText| Origin {
            file: file.name.clone(),
            is_writable: is_writable(file),
        };
        let origins: Vec<_> = self.files.iter().map(origin).collect();
        self.node(&Passage::root(self.source.text()), None, &origins)
    }

    /// The recipe after each change in turn. A path counts items as the changes before left them.
    pub fn changed(&self, changes: &[Change]) -> Result<Self, Diagnostic> {
        let mut document = self.clone();
        let mut waiting = Vec::from_iter(changes.iter().rev().cloned());
        let mut count = changes.len();
        while let Some(change) = waiting.pop() {
            let revision = Revision::of(&document.source, &change)?;
            count += revision.rest.len();
            if count > MOST_CHANGES {
                let message = format!("one edit can make at most {MOST_CHANGES} changes");
                return Err(Diagnostic::error(message));
            }
            let revised = document.revised(&revision)?;
            check_outcome(&document.source, &revised.source, &change)?;
            document = revised;
            waiting.extend(revision.rest.into_iter().rev());
        }
        Ok(document)
    }

    fn revised(&self, revision: &Revision) -> Result<Self, Diagnostic> {
        let mut files = self.files.clone();
        for file in &mut files {
            if let Some(splices) = revision.splices.get(&file.name) {
                file.splice(splices)?;
            }
        }
        Self::read(files[0].clone(), |path| {
            let file = files[1..].iter().find(|file| file.path == path);
            file.cloned().ok_or(io::ErrorKind::NotFound.into())
        })
    }

    fn node(&self, passage: &Passage, parent_file: Option<&str>, origins: &[Origin]) -> Node {
        let passage = passage.unwrapped();
        let file = self.source.origin(passage.span.clone()).0.name.as_str();
        let child = |passage: &Passage| self.node(passage, Some(file), origins);
        let is_news = |origin: &&Origin| origin.file == file && parent_file != Some(file);
        Node {
            value: passage.leaf().unwrap_or_else(|| branch(&passage, child)),
            origin: origins.iter().find(is_news).cloned(),
        }
    }
}

/// The value of a passage with brackets. Empty round ones count as having fields.
fn branch(passage: &Passage, child: impl Fn(&Passage) -> Node) -> Value {
    let mut items = Vec::new();
    let mut fields = Vec::new();
    for member in passage.members() {
        match member.key {
            Some(key) => fields.push((key, child(&member.value))),
            None => items.push(child(&member.value)),
        }
    }
    let name = passage.name().map(String::from);
    match passage.brackets() {
        Some(Brackets::Square) => Value::List(items),
        Some(Brackets::Curly) => Value::Map(fields),
        Some(Brackets::Round) | None if items.is_empty() => Value::Fields(name, fields),
        Some(Brackets::Round) | None => Value::Tuple(name, items),
    }
}

impl RecipeText {
    fn source(&self) -> SourceFile {
        SourceFile::new(&self.name, &self.bytes)
    }

    fn splice(&mut self, splices: &[Splice]) -> Result<(), Diagnostic> {
        let cannot = |why: &str| Diagnostic::error(format!("cannot change `{}`: {why}", self.name));
        let Some(bytes) = recode(&self.bytes, |text| spliced(text, splices)) else {
            return Err(cannot("its text is not UTF-8").with_help("save it as UTF-8"));
        };
        if bytes.len() as u64 > RECIPE_BYTES {
            let mebibytes = RECIPE_BYTES >> 20;
            return Err(cannot(&format!("it would be over {mebibytes} MiB")));
        }
        self.bytes = bytes;
        Ok(())
    }
}
