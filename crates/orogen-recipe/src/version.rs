//! The version of the recipe format.

use orogen_validate::{Place, Problem, Validator};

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
