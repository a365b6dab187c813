//! The text of a recipe or of the settings.

use std::ops::Range;
use std::sync::Arc;

use ron::extensions::Extensions;
use serde::de::DeserializeOwned;

use crate::{
    Diagnostic, Location, Place, Problem, Recipe, Settings, Severity, outline, syntax, validate,
    version,
};

/// A RON file, which can be parsed and pointed into.
#[derive(Clone, Debug)]
pub struct Source {
    file: String,
    text: Arc<str>,
}

impl Source {
    /// A file's contents, with the name that diagnostics give it.
    pub fn new(file: impl Into<String>, bytes: &[u8]) -> Self {
        // RON wants a line break after a comment, also on the last line.
        let text = encoding_rs::UTF_8.decode(bytes).0.trim_end().to_owned() + "\n";
        Self {
            file: file.into(),
            text: text.into(),
        }
    }

    /// The recipe and its warnings, or everything found if there is an error.
    pub fn recipe(&self) -> Result<(Recipe, Vec<Diagnostic>), Vec<Diagnostic>> {
        let recipe: Recipe = self
            .parse()
            .map_err(|error| vec![self.newer_version().unwrap_or(error)])?;
        let found: Vec<Diagnostic> = validate::recipe(&recipe)
            .iter()
            .map(|problem| self.locate(problem))
            .collect();
        if found.iter().any(|found| found.severity == Severity::Error) {
            Err(found)
        } else {
            Ok((recipe, found))
        }
    }

    /// The project's settings. A file with nothing but comments gives the defaults.
    pub fn settings(&self) -> Result<Settings, Diagnostic> {
        if syntax::is_blank(&self.text) {
            Ok(Settings::default())
        } else {
            self.parse()
        }
    }

    /// A problem with its text underlined.
    pub fn locate(&self, problem: &Problem) -> Diagnostic {
        let (span, _) = outline::find(&self.text, &problem.place);
        Diagnostic {
            severity: problem.severity,
            ..self.error(span, &problem.message, &problem.help)
        }
    }

    fn parse<T: DeserializeOwned>(&self) -> Result<T, Diagnostic> {
        let extensions = Extensions::IMPLICIT_SOME | Extensions::UNWRAP_VARIANT_NEWTYPES;
        let options = ron::Options::default()
            .with_default_extension(extensions)
            .with_recursion_limit(100);
        options.from_str(&self.text).map_err(|error| {
            let (span, message, help) = syntax::explain(&self.text, &error);
            self.error(span, &message, &help)
        })
    }

    /// A newer recipe may not parse at all, and then its version is the error worth reporting.
    fn newer_version(&self) -> Option<Diagnostic> {
        let (span, exact) = outline::find(&self.text, &Place::root().field("version"));
        let version = self.text[span].parse().ok().filter(|_| exact)?;
        Some(self.locate(&version::problem(version)?))
    }

    fn error(&self, span: Range<usize>, message: &str, help: &str) -> Diagnostic {
        let location = Some(Box::new(Location::new(&self.file, &self.text, span)));
        Diagnostic {
            location,
            ..Diagnostic::error(message).with_help(help)
        }
    }
}
