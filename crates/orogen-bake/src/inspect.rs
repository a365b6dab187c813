//! What Orogen sees in an input file, and what a recipe would give, without building it.

mod choices;
mod file;
mod forecast;
mod inspection;
mod starter;
mod styles;

pub use file::{input, sheets};
pub use forecast::recipe;
pub use inspection::Inspection;
pub use styles::{input_style, recipe_styles};
