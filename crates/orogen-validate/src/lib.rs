//! What an algorithm needs to check its own parameters, without knowing the recipe around them.
//!
//! A [`Validator`] gathers a [`Problem`] for each value at fault. Problems name a [`Place`], which
//! is a path of fields, so nothing here reads a recipe's text.

orogen_identity::declare_source_hash!();

mod input;
mod label;
mod lfs;
mod place;
mod problem;
mod spelling;
mod validator;

pub use input::Input;
pub use label::Label;
pub use lfs::is_lfs_pointer;
pub use orogen_schema::SHORTEST;
pub use place::{PathSegment, Place};
pub use problem::{Problem, Severity};
pub use spelling::closest;
pub use validator::{CURVE_POINTS, LINE_POINTS, Validator};
