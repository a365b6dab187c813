//! The files that a recipe names.

use orogen_core::ImageName;

use crate::place::Place;

/// A file that a recipe names.
#[derive(Clone, Debug, PartialEq)]
pub struct Input<'a> {
    /// The path as written, relative to the recipe.
    pub path: &'a str,
    /// Where it is written.
    pub place: Place,
    /// Which of its pictures is meant, if it is read as an image with values from 0 to 1.
    pub image: Option<ImageName>,
}
