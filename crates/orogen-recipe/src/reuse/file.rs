//! One of the files that make up a recipe.

use std::ops::Range;
use std::sync::Arc;

use crate::diagnostic::{Diagnostic, Location};

/// A file's text, and how it was reached.
#[derive(Clone, Debug)]
pub(crate) struct File {
    /// The name that diagnostics give it.
    pub(crate) name: String,
    pub(crate) text: Arc<str>,
    /// The files whose `extends` led here, from the first recipe on.
    pub(super) extended_by: Vec<String>,
}

impl File {
    pub(crate) fn new(name: String, text: Arc<str>) -> Self {
        Self {
            name,
            text,
            extended_by: Vec::new(),
        }
    }

    /// An error with `span` underlined.
    pub(crate) fn error(&self, span: Range<usize>, message: &str, help: &str) -> Diagnostic {
        let mut location = Location::new(&self.name, &self.text, span);
        location.extended_by = self.extended_by.clone();
        Diagnostic {
            location: Some(Box::new(location)),
            ..Diagnostic::error(message).with_help(help)
        }
    }
}
