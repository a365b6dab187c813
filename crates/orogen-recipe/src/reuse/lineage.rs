//! The files that a recipe extends, in the order in which they apply.

use std::io;

use super::document::{Document, PART, Written};
use super::file::File;
use super::path;
use crate::diagnostic::Diagnostic;
use crate::limits::RECIPE_BYTES;

/// The most steps of `extends` from a recipe to any of its ancestors.
const DEEPEST: usize = 16;
/// The most files that one recipe inherits from.
const MOST_FILES: usize = 256;

type Read<'a> = &'a mut dyn FnMut(&str) -> io::Result<File>;

/// Each file once, after all that it extends. The recipe itself is the last.
pub(super) fn gather(recipe: File, read: Read) -> Result<Vec<Document>, Diagnostic> {
    let recipe = Document::parse(recipe, "")?;
    let mut walk = Walk {
        read,
        kind: recipe.text(&recipe.kind).into(),
        files: 0,
        bytes: recipe.file.text.len() as u64,
        done: Vec::new(),
    };
    walk.visit(recipe)?;
    Ok(walk.done)
}

struct Walk<'a> {
    read: Read<'a>,
    /// The kind of the first recipe.
    kind: String,
    files: usize,
    bytes: u64,
    done: Vec<Document>,
}

impl Walk<'_> {
    fn visit(&mut self, document: Document) -> Result<(), Diagnostic> {
        for written in document.strings("extends", "base.ron")? {
            self.follow(&document, &written)?;
        }
        self.done.push(document);
        Ok(())
    }

    fn follow(&mut self, child: &Document, written: &Written) -> Result<(), Diagnostic> {
        let refuse = |Refusal { message, help }| child.error(&written.span, &message, help);
        let path = path::join(&child.folder, &written.text);
        let mut file =
            (self.read)(&path).map_err(|error| refuse(unreadable(&written.text, &error)))?;
        let is_applied = |done: &Document| is_same(&done.file.name, &file.name);
        if self.done.iter().any(is_applied) {
            return Ok(());
        }
        file.extended_by = child.file.extended_by.clone();
        file.extended_by.push(child.file.name.clone());
        check_chain(&file).map_err(refuse)?;
        self.count(&file).map_err(refuse)?;

        let parent = Document::parse(file, path::folder(&path))?;
        self.check_kind(&parent).map_err(refuse)?;
        self.visit(parent)
    }

    fn count(&mut self, file: &File) -> Result<(), Refusal> {
        self.files += 1;
        self.bytes += file.text.len() as u64;
        if self.files > MOST_FILES {
            return Err(Refusal {
                message: format!("a recipe can inherit from at most {MOST_FILES} files"),
                help: "join some of the parts",
            });
        }
        if self.bytes > RECIPE_BYTES {
            let mebibytes = RECIPE_BYTES >> 20;
            return Err(Refusal {
                message: format!("the recipe and its parts are over {mebibytes} MiB together"),
                help: "move long lists of heights to a height file",
            });
        }
        Ok(())
    }

    fn check_kind(&self, parent: &Document) -> Result<(), Refusal> {
        let kind = parent.text(&parent.kind);
        if kind == self.kind || kind == PART || self.kind == PART {
            return Ok(());
        }
        Err(Refusal {
            message: format!("a `{}` cannot extend a `{kind}`", self.kind),
            help: "move what they share to a `Part`, and extend that",
        })
    }
}

/// Why a file cannot be extended.
struct Refusal {
    message: String,
    help: &'static str,
}

fn unreadable(path: &str, error: &io::Error) -> Refusal {
    Refusal {
        message: format!("cannot read `{path}`: {error}"),
        help: "write the path from the folder that holds this file, with its `.ron`",
    }
}

fn check_chain(file: &File) -> Result<(), Refusal> {
    let chain = &file.extended_by;
    if let Some(first) = chain.iter().position(|name| is_same(name, &file.name)) {
        let circle = chain[first..].join("` → `");
        return Err(Refusal {
            message: format!(
                "`extends` goes in a circle: `{circle}` → `{}`",
                chain[first]
            ),
            help: "move what these files share to a `Part` that extends none of them",
        });
    }
    if chain.len() > DEEPEST {
        return Err(Refusal {
            message: format!("this chain of `extends` is more than {DEEPEST} deep"),
            help: "list the parts side by side in one `extends`",
        });
    }
    Ok(())
}

fn is_same(name: &str, other: &str) -> bool {
    path::tidy(name) == path::tidy(other)
}
