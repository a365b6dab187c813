//! Advice on a word that is none of those allowed.

use orogen_validate::closest;

/// What to write instead: the choice that was likely meant, or else any.
pub(crate) fn advice(unknown: &str, choices: &[&str]) -> String {
    match closest(unknown, choices.iter().copied()) {
        Some(likely) => format!("write `{likely}`"),
        None => format!("write one of `{}`", choices.join("`, `")),
    }
}
