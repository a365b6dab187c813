//! The errors and warnings of a file, as far as its text and what it extends can tell.

use orogen_schema::Type;
use orogen_validate::Validator;

use super::Spanned;
use crate::diagnostic::Diagnostic;
use crate::source::SourceFile;
use crate::spelling;
use crate::syntax::SyntaxNode;
use crate::typed::{TypedNode, schema};
use crate::validate::validate_ranges;

/// Those of a resolved recipe or `Part`. What is wrong in an inherited file is shown at `extends`.
pub fn problems(source: &SourceFile) -> Vec<Spanned<Diagnostic>> {
    let found = if source.is_part() {
        problems_of_part(source)
    } else {
        source
            .recipe()
            .map_or_else(|all| all, |(_, warnings)| warnings)
    };
    let own = source.own();
    let place = |mut diagnostic: Diagnostic| match diagnostic.location.take() {
        Some(location) if location.file == own.file => (location.span(), diagnostic),
        elsewhere => {
            if let Some(it) = elsewhere {
                diagnostic.message = format!("{}:{}: {}", it.file, it.line, diagnostic.message);
            }
            (
                own.field("extends").map_or(0..0, SyntaxNode::span),
                diagnostic,
            )
        }
    };
    found.into_iter().map(place).collect()
}

/// Those of `orogen.ron`.
pub fn problems_of_settings(source: &SourceFile) -> Vec<Spanned<Diagnostic>> {
    let placed = |error: Diagnostic| (error.location.as_ref().map_or(0..0, |it| it.span()), error);
    Vec::from_iter(source.settings().err().map(placed))
}

/// A part lacks what a recipe needs, so only its names and its numbers can be checked.
fn problems_of_part(source: &SourceFile) -> Vec<Diagnostic> {
    if let Err(error) = source.check_files() {
        return vec![error];
    }
    let root = TypedNode::root(source.tree().root().expect("its syntax is sound"));
    let mut found = Vec::new();
    root.walk(&mut |_, typed| found.extend(unknown_names(typed)));
    let mut validator = Validator::default();
    validate_ranges(&mut validator, root);
    found.extend(validator.into_problems().iter().map(|it| source.locate(it)));
    found
}

fn unknown_names(typed: TypedNode) -> Vec<Diagnostic> {
    let TypedNode { node, expected, .. } = typed;
    if matches!(expected, Type::Choice { .. }) && typed.variant().is_none() && !node.is_none() {
        let known = Vec::from_iter(schema().variants(expected).iter().map(|it| it.name));
        let name = node.name().unwrap_or(node.text());
        let message = format!("unknown choice `{name}`");
        return vec![node.error(&message, &spelling::advice(name, &known))];
    }
    let known = Vec::from_iter(typed.fields().iter().map(|it| it.name));
    let unknown = |child: SyntaxNode| {
        let key = child
            .key()
            .filter(|it| !known.is_empty() && !known.contains(&&**it))?;
        let (message, help) = (
            format!("unknown field `{key}`"),
            spelling::advice(&key, &known),
        );
        Some(node.tree.error(child.key_span(), &message, &help))
    };
    node.children().filter_map(unknown).collect()
}
