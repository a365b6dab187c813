//! The files that a recipe extends, in the order in which they apply.

use std::io;
use std::sync::Arc;

use super::shape::{PART, sound_root, strings};
use super::{builtin, path};
use crate::diagnostic::Diagnostic;
use crate::limits::RECIPE_BYTES;
use crate::syntax::{SyntaxNode, SyntaxTree};

/// The most steps of `extends` from a recipe to any of its ancestors.
const DEEPEST: usize = 16;
/// The most files that one recipe inherits from.
const MOST_FILES: usize = 256;

type Read<'a> = &'a mut dyn FnMut(&str) -> io::Result<Arc<SyntaxTree>>;

/// Each file once, after all that it extends. The recipe itself is the last. All are sound.
pub(crate) fn lineage(
    recipe: &Arc<SyntaxTree>,
    read: Read,
) -> Result<Vec<Arc<SyntaxTree>>, Diagnostic> {
    let mut walk = Ancestry {
        read,
        kind: sound_root(recipe)?.name().unwrap_or_default(),
        files: 0,
        bytes: recipe.text.len() as u64,
        done: Vec::new(),
    };
    walk.visit(recipe)?;
    Ok(walk.done)
}

struct Ancestry<'a> {
    read: Read<'a>,
    /// The kind of the first recipe.
    kind: &'a str,
    files: usize,
    bytes: u64,
    done: Vec<Arc<SyntaxTree>>,
}

impl Ancestry<'_> {
    fn visit(&mut self, file: &Arc<SyntaxTree>) -> Result<(), Diagnostic> {
        for (written, link) in strings(file, "extends", "base.ron")? {
            self.follow(&written, link)?;
        }
        self.done.push(Arc::clone(file));
        Ok(())
    }

    /// `link` is the item of `extends` in which the path is `written`.
    fn follow(&mut self, written: &str, link: SyntaxNode) -> Result<(), Diagnostic> {
        let (parent, folder) = if builtin::is_builtin(written) {
            (builtin_part(written, link)?, String::new())
        } else {
            let path = path::join(&link.tree.folder, written);
            let file = (self.read)(&path).map_err(|error| unreadable(written, &error, link))?;
            (file, path::folder(&path).to_owned())
        };
        if self
            .done
            .iter()
            .any(|done| is_same(&done.file, &parent.file))
        {
            return Ok(());
        }
        let parent = parent.reached_from(link.tree, &folder);
        check_chain(&parent, link)?;
        self.count(&parent, link)?;

        let kind = sound_root(&parent)?.name().unwrap_or_default();
        if kind != self.kind && kind != PART && self.kind != PART {
            let message = format!("a `{}` cannot extend a `{kind}`", self.kind);
            return Err(link.error(
                &message,
                "move what they share to a `Part`, and extend that",
            ));
        }
        self.visit(&parent)
    }

    fn count(&mut self, parent: &SyntaxTree, link: SyntaxNode) -> Result<(), Diagnostic> {
        self.files += 1;
        self.bytes += parent.text.len() as u64;
        if self.files > MOST_FILES {
            let message = format!("a recipe can inherit from at most {MOST_FILES} files");
            return Err(link.error(&message, "join some of the parts"));
        }
        if self.bytes > RECIPE_BYTES {
            let mebibytes = RECIPE_BYTES >> 20;
            let message = format!("the recipe and its parts are over {mebibytes} MiB together");
            return Err(link.error(&message, "move long lists of heights to a height file"));
        }
        Ok(())
    }
}

fn builtin_part(name: &str, link: SyntaxNode) -> Result<Arc<SyntaxTree>, Diagnostic> {
    builtin::part(name).ok_or_else(|| {
        let help = format!("write one of `{}`", builtin::names().join("`, `"));
        link.error(&format!("there is no built-in part `{name}`"), &help)
    })
}

fn unreadable(written: &str, error: &io::Error, link: SyntaxNode) -> Diagnostic {
    let help = match builtin::meant_by(written) {
        Some(name) => &format!("for the part that comes with Orogen, write `{name}`"),
        None => "write the path from the folder that holds this file, with its `.ron`",
    };
    link.error(&format!("cannot read `{written}`: {error}"), help)
}

fn check_chain(parent: &SyntaxTree, link: SyntaxNode) -> Result<(), Diagnostic> {
    let chain = &parent.extended_by;
    if let Some(first) = chain.iter().position(|name| is_same(name, &parent.file)) {
        let (circle, first) = (chain[first..].join("` → `"), &chain[first]);
        let message = format!("`extends` goes in a circle: `{circle}` → `{first}`");
        let help = "move what these files share to a `Part` that extends none of them";
        return Err(link.error(&message, help));
    }
    if chain.len() > DEEPEST {
        let message = format!("this chain of `extends` is more than {DEEPEST} deep");
        return Err(link.error(&message, "list the parts side by side in one `extends`"));
    }
    Ok(())
}

fn is_same(name: &str, other: &str) -> bool {
    path::tidy(name) == path::tidy(other)
}
