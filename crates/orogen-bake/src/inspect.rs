//! What Orogen sees in an input file, and what a recipe would give, without building it.

mod file;
mod forecast;
mod inspection;

pub use file::input;
pub use forecast::recipe;
pub use inspection::Inspection;
