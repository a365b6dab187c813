//! The outer shape of a recipe's file, which is checked before its fields mean anything.

use std::collections::HashSet;
use std::ops::Range;
use std::sync::Arc;

use serde::de::IgnoredAny;

use crate::diagnostic::Diagnostic;
use crate::spelling;
use crate::syntax::{self, SyntaxNode, SyntaxTree, tokens};

/// The kind of file that any recipe can extend, and that builds nothing by itself.
pub(crate) const PART: &str = "Part";
const KINDS: [&str; 4] = ["Grid", "Mesh", "Profile", PART];

/// Whether a recipe has `extends` or `drop`, even if it does not parse.
pub(crate) fn inherits(file: &Arc<SyntaxTree>) -> bool {
    let words = ["extends", "drop"];
    let is_field = |token: Range<usize>| {
        words.contains(&&file.text[token.clone()]) && file.around(token.start).count() == 1
    };
    words.iter().any(|word| file.text.contains(word)) && tokens(&file.text, 0).any(is_field)
}

/// The file's root, if it is sound RON that gives a known kind of recipe each field once.
pub(crate) fn sound_root(file: &Arc<SyntaxTree>) -> Result<SyntaxNode<'_>, Diagnostic> {
    syntax::read::<IgnoredAny>(file)?;
    let Some((root, kind)) = file.root().and_then(|root| Some((root, root.name()?))) else {
        let help = "start the file with `Part(`, `Grid(`, `Mesh(` or `Profile(`";
        return Err(file.error(0..0, "this is neither a recipe nor a `Part`", help));
    };
    if !KINDS.contains(&kind) {
        let (message, help) = (
            format!("unknown choice `{kind}`"),
            spelling::advice(kind, &KINDS),
        );
        return Err(file.error(root.name_span(), &message, &help));
    }
    let mut seen = HashSet::new();
    for field in root.children() {
        let Some(name) = field.key() else {
            let help = "write the field's name and a colon before its value";
            return Err(field.error("expected a field's name", help));
        };
        if let Some(name) = seen.replace(name) {
            let message = format!("the field `{name}` is given twice");
            return Err(file.error(field.key_span(), &message, "remove one of them"));
        }
    }
    Ok(root)
}

/// The strings in the list of a top-level field. A field that is left out has none.
pub(super) fn strings<'a>(
    file: &'a Arc<SyntaxTree>,
    field: &str,
    example: &str,
) -> Result<Vec<(String, SyntaxNode<'a>)>, Diagnostic> {
    let Some(list) = file.field(field) else {
        return Ok(Vec::new());
    };
    let help = format!("write `{field}: [\"{example}\"]`");
    if list.bracket() != Some('[') {
        return Err(list.error("expected a list", &help));
    }
    let string = |item: SyntaxNode<'a>| match item.string() {
        Some(text) => Ok((text, item)),
        None => Err(item.error("expected text", &help)),
    };
    list.children().map(string).collect()
}
