//! Where a field belongs that was written in the wrong group.
//!
//! The schema itself is asked: a recipe that is cut off at a group and given an unknown field
//! there fails with the list of that group's fields.

use ron::Error;

use super::bracket::{self, Bracket};
use crate::schema::{Recipe, dialect};

/// The groups around a field that are searched, since each question parses the recipe again.
const MOST_GROUPS: usize = 5;

/// Advice to move the `field` at `offset`, if a group around it, or one just inside those, has it.
pub(super) fn advice(text: &str, offset: usize, field: &str) -> Option<String> {
    let mut groups = bracket::around(text, offset);
    groups.retain(|bracket| bracket.is_round());
    for group in groups.into_iter().take(MOST_GROUPS) {
        let fields = names_after(group.head);
        if fields.contains(&field) {
            return Some(format!("move it out, into {}", label(group)));
        }
        let homes = inner_homes(text, group, fields, field);
        if !homes.is_empty() {
            return Some(format!("move it into {}", homes.join(" or ")));
        }
    }
    None
}

/// The groups that have `field`, among the values of the `holders` in `group`.
fn inner_homes(text: &str, group: Bracket, holders: &[&str], field: &str) -> Vec<String> {
    let has_field = |opening: &str| {
        let names = names_after(&format!("{}{opening}", group.head));
        names.contains(&field)
    };
    let mut homes = Vec::new();
    for holder in holders {
        if has_field(&format!("{holder}: (")) {
            homes.push(format!("`{holder}: (…)`"));
        }
        for choice in names_after(&format!("{}{holder}: ", group.head)) {
            let is_used = text.contains(&format!("{holder}: {choice}("));
            if is_used && has_field(&format!("{holder}: {choice}(")) {
                homes.push(format!("`{holder}: {choice}(…)`"));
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

fn label(group: Bracket) -> String {
    if let Some(choice) = group.choice() {
        return format!("`{choice}(…)`");
    }
    match group.field() {
        Some(field) => format!("`{field}: (…)`"),
        None => "the group around this one".into(),
    }
}
