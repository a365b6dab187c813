//! The version of the recipe format, and what it can no longer say.

use std::sync::Arc;

use orogen_validate::{Place, Problem, Validator};

use crate::diagnostic::Diagnostic;
use crate::syntax::{SyntaxNode, SyntaxTree};

/// The newest version of the recipe format.
pub const VERSION: u32 = 1;

/// The version of a recipe that names none.
pub(crate) fn first_version() -> u32 {
    1
}

pub(crate) fn validate(validator: &mut Validator, version: u32) {
    if let Some(problem) = problem(version) {
        validator.report(problem);
    }
}

/// Why a recipe of this version cannot be read, if it cannot.
pub(crate) fn problem(version: u32) -> Option<Problem> {
    let at = Place::root().field("version");
    if version == 0 {
        let help = "write 1, or leave `version` out";
        return Some(at.error("there is no recipe format 0", help));
    }
    if version > VERSION {
        let message =
            format!("this recipe has format {version}, and this Orogen reads up to {VERSION}");
        return Some(at.error(message, "upgrade Orogen"));
    }
    None
}

/// The `erosion` of a file or of a whole recipe.
pub(crate) fn erosion(tree: &Arc<SyntaxTree>) -> Option<SyntaxNode<'_>> {
    let is_grid = |root: &SyntaxNode| matches!(root.name(), Some("Grid" | "Part"));
    tree.root().filter(is_grid)?.field("erosion")
}

/// Why a recipe has to be migrated, if it has to.
pub(crate) fn migration_error(recipe: &Arc<SyntaxTree>) -> Option<Diagnostic> {
    let message = "`erosion` has been replaced by `landscape`";
    let help = "run `orogen migrate`, which rewrites it as the nearest `landscape`";
    Some(recipe.error(erosion(recipe)?.key_span(), message, help))
}
