//! The text of a recipe or of the settings.

use std::ops::Range;
use std::sync::Arc;

use orogen_validate::{Place, Problem, Severity};
use ron::extensions::Extensions;
use serde::de::DeserializeOwned;

use crate::diagnostic::{Diagnostic, Location};
use crate::schema::Recipe;
use crate::settings::Settings;
use crate::{outline, syntax, validate, version};

/// Values that are nested deeper are refused, before they can exhaust the stack.
const DEEPEST_NESTING: usize = 100;

/// A RON file, which can be parsed and pointed into.
#[derive(Clone, Debug)]
pub struct Source {
    file: String,
    text: Arc<str>,
}

impl Source {
    /// A file's contents, with the name that diagnostics give it.
    pub fn new(file: impl Into<String>, bytes: &[u8]) -> Self {
        let (decoded, _, _) = encoding_rs::UTF_8.decode(bytes);
        // RON wants a line break after a comment, also on the last line.
        let text = format!("{}\n", decoded.trim_end());
        Self {
            file: file.into(),
            text: text.into(),
        }
    }

    /// The recipe and its warnings, or everything found if there is an error.
    pub fn recipe(&self) -> Result<(Recipe, Vec<Diagnostic>), Vec<Diagnostic>> {
        let recipe = match self.parse() {
            Ok(recipe) => recipe,
            Err(error) => return Err(vec![self.version_error().unwrap_or(error)]),
        };
        let problems = validate::recipe(&recipe);
        let diagnostics = problems
            .iter()
            .map(|problem| self.locate(problem))
            .collect();
        let has_errors = problems
            .iter()
            .any(|problem| problem.severity == Severity::Error);
        if has_errors {
            return Err(diagnostics);
        }
        Ok((recipe, diagnostics))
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
        let span = outline::span(&self.text, &problem.place);
        Diagnostic {
            severity: problem.severity,
            ..self.error(span, &problem.message, &problem.help)
        }
    }

    fn parse<T: DeserializeOwned>(&self) -> Result<T, Diagnostic> {
        let extensions = Extensions::IMPLICIT_SOME | Extensions::UNWRAP_VARIANT_NEWTYPES;
        let options = ron::Options::default()
            .with_default_extension(extensions)
            .with_recursion_limit(DEEPEST_NESTING);
        options.from_str(&self.text).map_err(|error| {
            let mistake = syntax::explain(&self.text, &error);
            self.error(mistake.span, &mistake.message, &mistake.help)
        })
    }

    /// A newer recipe may not parse at all, and then its version is the error worth reporting.
    fn version_error(&self) -> Option<Diagnostic> {
        let written = outline::value(&self.text, &Place::root().field("version"))?;
        let problem = version::problem(written.parse().ok()?)?;
        Some(self.locate(&problem))
    }

    fn error(&self, span: Range<usize>, message: &str, help: &str) -> Diagnostic {
        let location = Some(Box::new(Location::new(&self.file, &self.text, span)));
        Diagnostic {
            location,
            ..Diagnostic::error(message).with_help(help)
        }
    }
}
