//! The text of a recipe or of the settings.

use std::collections::BTreeSet;
use std::io;
use std::sync::Arc;

use orogen_mask::Area;
use orogen_validate::{PathSegment, Place, Problem, Severity, Validator};

use crate::diagnostic::Diagnostic;
use crate::reuse::{self, Resolution};
use crate::schema::Recipe;
use crate::settings::Settings;
use crate::syntax::{self, SyntaxNode, SyntaxTree};
use crate::typed::{TypedNode, type_of_areas};
use crate::{validate, version};

/// A RON file, which can be parsed and pointed into.
#[derive(Clone, Debug)]
pub struct SourceFile {
    own: Arc<SyntaxTree>,
    /// Only a recipe that inherits has one, once it is resolved.
    resolution: Option<Arc<Resolution>>,
}

impl SourceFile {
    /// A file's contents, with the name that diagnostics give it.
    pub fn new(file: impl Into<String>, bytes: &[u8]) -> Self {
        Self {
            own: SyntaxTree::decode(file.into(), bytes),
            resolution: None,
        }
    }

    /// The same recipe with all that it `extends`. If that fails, [`Self::recipe`] has the error.
    ///
    /// `read` takes a path from this recipe's folder, and gives each file a name of its own. The
    /// paths of inputs are rewritten to start from that folder too.
    pub fn resolve(mut self, mut read: impl FnMut(&str) -> io::Result<Self>) -> Self {
        if reuse::inherits(&self.own) {
            let resolution = reuse::resolve(&self.own, |path| Ok(read(path)?.own));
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
        let is_part = |root: SyntaxNode| root.name().unwrap_or(root.text()) == reuse::PART;
        self.own.text.contains(reuse::PART) && self.own.root().is_some_and(is_part)
    }

    /// Whether it says, or inherits, what only [`migrate`](crate::migrate()) can still read.
    pub fn needs_migration(&self) -> bool {
        version::erosion(self.tree()).is_some()
    }

    /// The text of the whole recipe once it is resolved, and otherwise that of the file.
    pub fn text(&self) -> &str {
        &self.tree().text
    }

    /// The recipe and its warnings, or everything found if there is an error.
    pub fn recipe(&self) -> Result<(Recipe, Vec<Diagnostic>), Vec<Diagnostic>> {
        if let Some(error) = self.reuse_error() {
            return Err(vec![self.version_error().unwrap_or(error)]);
        }
        let recipe = match syntax::read(self.tree()) {
            Ok(recipe) => Recipe::with_defaults(recipe),
            Err(error) => {
                let outdated = || version::migration_error(self.tree());
                let cause = self.version_error().or_else(outdated);
                return Err(vec![cause.unwrap_or(error)]);
            }
        };
        let written = self.tree().root().expect("a recipe was read from it");
        let problems = validate::recipe(&recipe, written);
        let diagnostics = Vec::from_iter(problems.iter().map(|problem| self.locate(problem)));
        let is_error = |problem: &Problem| problem.severity == Severity::Error;
        if problems.iter().any(is_error) {
            return Err(diagnostics);
        }
        Ok((recipe, diagnostics))
    }

    /// The project's settings. A file with nothing but comments gives the defaults.
    pub fn settings(&self) -> Result<Settings, Diagnostic> {
        syntax::check_text(self.tree())?;
        if syntax::is_blank(self.text()) {
            Ok(Settings::default())
        } else {
            syntax::read(self.tree())
        }
    }

    /// The area that is all of this text, and its spelling without the comments around it.
    pub fn area(&self) -> Result<(Area, &str), Diagnostic> {
        let area: Area = syntax::read(self.tree())?;
        let mut validator = Validator::default();
        let written = self.own.root().expect("an area was read from it");
        validate::validate_ranges(&mut validator, TypedNode::new(written, type_of_areas()));
        area.validate(&mut validator, &Place::root());
        let mut problems = validator.into_problems();
        problems.retain(|problem| problem.severity == Severity::Error);
        if let Some(problem) = problems.first() {
            return Err(self.locate(problem));
        }
        Ok((area, written.text()))
    }

    /// The names of those of its `layers` that have one.
    pub fn layer_names(&self) -> Vec<String> {
        let layers = self.tree().field("layers").into_iter();
        let name_of = |layer: SyntaxNode| layer.field("name")?.string();
        layers
            .flat_map(SyntaxNode::children)
            .filter_map(name_of)
            .collect()
    }

    /// The names of the other files from which a top-level field takes its value or its items.
    pub fn files_behind(&self, field: &str) -> Vec<String> {
        let value = self.tree().field(field).into_iter();
        let pieces = value.flat_map(|value| value.children().chain([value]));
        let files = pieces.map(|piece| &piece.origin().tree.file);
        let others = BTreeSet::from_iter(files.filter(|file| **file != self.own.file));
        others.into_iter().cloned().collect()
    }

    /// A problem with its value underlined, or the nearest one around it if that is left out.
    pub fn locate(&self, problem: &Problem) -> Diagnostic {
        let root = self.tree().root();
        let span = root.map(|root| nearest(root, problem.place.segments()).span());
        Diagnostic {
            severity: problem.severity,
            ..self
                .tree()
                .error(span.unwrap_or_default(), &problem.message, &problem.help)
        }
    }

    /// The recipe's own file.
    pub(crate) fn own(&self) -> &Arc<SyntaxTree> {
        &self.own
    }

    /// The tree of [`Self::text`].
    pub(crate) fn tree(&self) -> &Arc<SyntaxTree> {
        let merged = self
            .resolution
            .as_ref()
            .and_then(|it| it.merged.as_ref().ok());
        merged.unwrap_or(&self.own)
    }

    /// Fails unless all its files can be taken apart. What they say need not be valid.
    pub(crate) fn check_syntax(&self) -> Result<(), Diagnostic> {
        self.reuse_error().map_or_else(|| self.check_files(), Err)
    }

    /// The same, though it may be a `Part`.
    pub(crate) fn check_files(&self) -> Result<(), Diagnostic> {
        match &self.resolution {
            Some(resolution) => resolution.merged.clone().map(drop),
            None => reuse::sound_root(&self.own).map(drop),
        }
    }

    /// Why the text is not that of a whole recipe, if it is not.
    fn reuse_error(&self) -> Option<Diagnostic> {
        let at_kind =
            |message, help| Some(self.own.error(self.own.root()?.name_span(), message, help));
        if self.is_part() {
            let help = "use a recipe that names this file in its `extends`";
            return at_kind("a `Part` builds nothing by itself", help);
        }
        if let Some(resolution) = &self.resolution {
            return resolution.merged.as_ref().err().cloned();
        }
        if reuse::inherits(&self.own) {
            let help = "load it by its path, or use what `orogen inspect --resolved` prints";
            return at_kind("only a recipe that is read from a file can inherit", help);
        }
        None
    }

    /// A newer recipe may not parse at all, and then its version is the error worth reporting.
    fn version_error(&self) -> Option<Diagnostic> {
        let written = self.tree().field("version")?.text();
        let problem = version::problem(written.parse().ok()?)?;
        Some(self.locate(&problem))
    }
}

/// The last value on a path that is written. A field is also sought in a wrapped variant.
fn nearest<'a>(node: SyntaxNode<'a>, path: &[PathSegment]) -> SyntaxNode<'a> {
    let [first, rest @ ..] = path else {
        return node;
    };
    let mut holders = std::iter::successors(Some(node.unwrapped()), |it| it.only_item());
    let child = match first {
        PathSegment::Key(key) => holders.find_map(|holder| holder.field(key)),
        PathSegment::Index(_) => node.unwrapped().child(first),
    };
    child.map_or(node, |child| nearest(child, rest))
}
