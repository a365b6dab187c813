//! Values that were written in the wrong group.
//!
//! The schema itself is asked where a field belongs: a recipe that is cut off at a group and given
//! an unknown field there fails with the list of that group's fields.

use std::sync::Arc;

use ron::Error;

use super::help;
use crate::schema::{Recipe, dialect};
use crate::syntax::{SyntaxNode, SyntaxTree};

/// The groups around a field that are searched, since each question parses the recipe again.
const MOST_GROUPS: usize = 5;

/// Advice to move the `field` at `offset`, if a group around it, or one just inside those, has it.
pub(super) fn field(tree: &Arc<SyntaxTree>, offset: usize, field: &str) -> Option<String> {
    let groups = tree.around(offset).filter(|it| it.bracket() == Some('('));
    for group in groups.take(MOST_GROUPS) {
        let head = &tree.text[..group.inside().start];
        let fields = names_after(head);
        if fields.contains(&field) {
            return Some(format!("move it out, into {}", label(group)));
        }
        let homes = inner_homes(&tree.text, head, fields, field);
        if !homes.is_empty() {
            return Some(format!("move it into {}", homes.join(" or ")));
        }
    }
    None
}

/// What to write instead, if the group around `offset` is a place on the map with a third number.
pub(super) fn height(tree: &Arc<SyntaxTree>, offset: usize) -> Option<&'static str> {
    let point = tree.around(offset).next()?;
    let list = point.parent().filter(|it| it.bracket() == Some('['));
    let field = list.unwrap_or(point);
    match (field.parent()?.name()?, &*field.key()?) {
        ("Road", "points") => Some(help::ROAD_POINT),
        ("River", "points") => Some(help::RIVER_POINT),
        ("Polygon" | "Path", "points") | ("Reachable", "from" | "to") | (_, "center") => {
            Some(help::POINT)
        }
        _ => None,
    }
}

/// The groups that have `field`, among the values of the `holders` that may follow `head`.
fn inner_homes(text: &str, head: &str, holders: &[&str], field: &str) -> Vec<String> {
    let has_field = |opening: &str| names_after(&format!("{head}{opening}")).contains(&field);
    let mut homes = Vec::new();
    for holder in holders {
        if has_field(&format!("{holder}: (")) {
            homes.push(format!("`{holder}: (…)`"));
        }
        for choice in names_after(&format!("{head}{holder}: ")) {
            let opening = format!("{holder}: {choice}(");
            if text.contains(&opening) && has_field(&opening) {
                homes.push(format!("`{opening}…)`"));
            }
        }
    }
    homes
}

/// The fields or the choices that may follow the start of a recipe.
fn names_after(head: &str) -> &'static [&'static str] {
    let result = dialect().from_str::<Recipe>(&format!("{head}no_such_name: 0)"));
    match result.map_err(|error| error.code) {
        Err(
            Error::NoSuchStructField { expected, .. } | Error::NoSuchEnumVariant { expected, .. },
        ) => expected,
        _ => &[],
    }
}

fn label(group: SyntaxNode) -> String {
    match (group.name(), group.key()) {
        (Some(choice), _) => format!("`{choice}(…)`"),
        (None, Some(field)) => format!("`{field}: (…)`"),
        (None, None) => "the group around this one".into(),
    }
}
