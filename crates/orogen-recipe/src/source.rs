//! The text of a recipe or of the settings.

use std::collections::BTreeSet;
use std::io;
use std::ops::Range;
use std::sync::Arc;

use orogen_mask::Area;
use orogen_validate::{Place, Problem, Severity, Validator};
use serde::de::DeserializeOwned;

use crate::diagnostic::Diagnostic;
use crate::reuse::{self, File, Patchwork, Resolution};
use crate::schema::{Recipe, dialect};
use crate::settings::Settings;
use crate::{outline, syntax, validate, version};

/// Values that are nested deeper are refused, before they can exhaust the stack.
pub(crate) const DEEPEST_NESTING: usize = 100;

/// A RON file, which can be parsed and pointed into.
#[derive(Clone, Debug)]
pub struct SourceFile {
    file: File,
    /// Only a recipe that inherits has one, once it is resolved.
    resolution: Option<Arc<Resolution>>,
}

impl SourceFile {
    /// A file's contents, with the name that diagnostics give it.
    pub fn new(file: impl Into<String>, bytes: &[u8]) -> Self {
        let (decoded, _, _) = encoding_rs::UTF_8.decode(bytes);
        // RON wants a line break after a comment, also on the last line.
        let text = format!("{}\n", decoded.trim_end());
        Self {
            file: File::new(file.into(), text.into()),
            resolution: None,
        }
    }

    /// The same recipe with all that it `extends`. If that fails, [`Self::recipe`] has the error.
    ///
    /// `read` takes a path from this recipe's folder, and gives each file a name of its own. The
    /// paths of inputs are rewritten to start from that folder too.
    pub fn resolve(mut self, mut read: impl FnMut(&str) -> io::Result<Self>) -> Self {
        if reuse::inherits(&self.file.text) {
            let resolution = reuse::resolve(self.file.clone(), |path| Ok(read(path)?.file));
            self.resolution = Some(Arc::new(resolution));
        }
        self
    }

    /// The paths that [`Self::resolve`] read or failed to read, each once.
    pub fn parts(&self) -> &[String] {
        match &self.resolution {
            Some(resolution) => &resolution.parts,
            None => &[],
        }
    }

    /// Whether it is a `Part`, which builds nothing by itself. The rest of it need not parse.
    pub fn is_part(&self) -> bool {
        reuse::kind(&self.file.text).is_some_and(|kind| self.file.text[kind] == *reuse::PART)
    }

    /// The text of the whole recipe once it is resolved, and otherwise that of the file.
    pub fn text(&self) -> &str {
        self.whole().map_or(&self.file.text, Patchwork::text)
    }

    /// The recipe and its warnings, or everything found if there is an error.
    pub fn recipe(&self) -> Result<(Recipe, Vec<Diagnostic>), Vec<Diagnostic>> {
        if let Some(error) = self.reuse_error() {
            return Err(vec![self.version_error().unwrap_or(error)]);
        }
        let recipe = match self.parse() {
            Ok(recipe) => recipe,
            Err(error) => return Err(vec![self.version_error().unwrap_or(error)]),
        };
        let problems = validate::recipe(&recipe);
        let diagnostics = Vec::from_iter(problems.iter().map(|problem| self.locate(problem)));
        let is_error = |problem: &Problem| problem.severity == Severity::Error;
        if problems.iter().any(is_error) {
            return Err(diagnostics);
        }
        Ok((recipe, diagnostics))
    }

    /// The project's settings. A file with nothing but comments gives the defaults.
    pub fn settings(&self) -> Result<Settings, Diagnostic> {
        if syntax::is_blank(self.text()) {
            Ok(Settings::default())
        } else {
            self.parse()
        }
    }

    /// The area that is all of this text, and its spelling without the comments around it.
    pub fn area(&self) -> Result<(Area, &str), Diagnostic> {
        let area: Area = self.parse()?;
        let mut validator = Validator::default();
        area.validate(&mut validator, &Place::root());
        let mut problems = validator.into_problems();
        problems.retain(|problem| problem.severity == Severity::Error);
        if let Some(problem) = problems.first() {
            return Err(self.locate(problem));
        }
        let spelling = outline::value(self.text(), &Place::root()).unwrap_or_default();
        Ok((area, spelling))
    }

    /// The names of those of its `layers` that have one.
    pub fn layer_names(&self) -> Vec<String> {
        let layers = outline::value(self.text(), &Place::root().field("layers"));
        let name_of = |layer| {
            let name = outline::value(layer, &Place::root().field("name"))?;
            let source = Self::new("", name.as_bytes());
            source.parse::<Option<String>>().ok()?
        };
        let layers = outline::children(layers.unwrap_or_default());
        layers.into_iter().filter_map(name_of).collect()
    }

    /// The names of the other files from which a top-level field takes its value or its items.
    pub fn files_behind(&self, field: &str) -> Vec<String> {
        let Some(whole) = self.whole() else {
            return Vec::new();
        };
        let Some(value) = outline::field(whole.text(), field) else {
            return Vec::new();
        };
        let files = whole.files(outline::span_of(whole.text(), value));
        let mut names: BTreeSet<_> = files.map(|file| file.name.clone()).collect();
        names.remove(&self.file.name);
        Vec::from_iter(names)
    }

    /// A problem with its text underlined.
    pub fn locate(&self, problem: &Problem) -> Diagnostic {
        let span = outline::span(self.text(), &problem.place);
        Diagnostic {
            severity: problem.severity,
            ..self.error(span, &problem.message, &problem.help)
        }
    }

    /// The recipe's own file.
    pub(crate) fn file(&self) -> &File {
        &self.file
    }

    /// The file in which a span of [`Self::text`] starts, and the span there.
    pub(crate) fn origin(&self, span: Range<usize>) -> (&File, Range<usize>) {
        match self.whole() {
            Some(whole) => whole.origin(span),
            None => (&self.file, span),
        }
    }

    /// Fails unless all its files can be taken apart. What they say need not be valid.
    pub(crate) fn check_syntax(&self) -> Result<(), Diagnostic> {
        match self.reuse_error() {
            Some(error) => Err(error),
            None if self.resolution.is_some() => Ok(()),
            None => reuse::check_syntax(&self.file),
        }
    }

    fn parse<T: DeserializeOwned>(&self) -> Result<T, Diagnostic> {
        let options = dialect().with_recursion_limit(DEEPEST_NESTING);
        options.from_str(self.text()).map_err(|error| {
            let mistake = syntax::explain(self.text(), &error);
            self.error(mistake.span, &mistake.message, &mistake.help)
        })
    }

    fn whole(&self) -> Option<&Patchwork> {
        self.resolution.as_ref()?.whole.as_ref().ok()
    }

    /// Why the text is not that of a whole recipe, if it is not.
    fn reuse_error(&self) -> Option<Diagnostic> {
        let kind = reuse::kind(&self.file.text).unwrap_or_default();
        if self.is_part() {
            let message = "a `Part` builds nothing by itself";
            let help = "use a recipe that names this file in its `extends`";
            return Some(self.file.error(kind, message, help));
        }
        if let Some(resolution) = &self.resolution {
            return resolution.whole.as_ref().err().cloned();
        }
        if reuse::inherits(&self.file.text) {
            let message = "only a recipe that is read from a file can inherit";
            let help = "load it by its path, or use what `orogen inspect --resolved` prints";
            return Some(self.file.error(kind, message, help));
        }
        None
    }

    /// A newer recipe may not parse at all, and then its version is the error worth reporting.
    fn version_error(&self) -> Option<Diagnostic> {
        let written = outline::value(self.text(), &Place::root().field("version"))?;
        let problem = version::problem(written.parse().ok()?)?;
        Some(self.locate(&problem))
    }

    fn error(&self, span: Range<usize>, message: &str, help: &str) -> Diagnostic {
        let (file, span) = self.origin(span);
        file.error(span, message, help)
    }
}
