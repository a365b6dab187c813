//! Heights in memory, for a game that streams or samples its terrain itself.

use std::io;
use std::ops::Range;
use std::path::Path;

use orogen_bake::{Cancel, Evaluation, Failure, Inputs, Terrain};
use orogen_build::{Error, sheets};
use orogen_core::Window;
use orogen_recipe::{Diagnostic, Problem, Recipe, SourceFile, first_error};

/// The heights of a `Grid` recipe. Any window can be computed alone, on any thread, and holds the
/// same bits as the built assets.
///
/// ```
/// let recipe = "Grid(size: (8, 8), control: Heights([[0, 4], [0, 4]]), levels: 2)";
/// let ramp = orogen::HeightField::parse(recipe)?;
/// assert_eq!(ramp.window(1..4, 0..1), Some(vec![1.0, 2.0, 3.0]));
/// # Ok::<(), orogen::Error>(())
/// ```
#[derive(Debug)]
pub struct HeightField(Terrain);

impl HeightField {
    /// Reads a recipe and the files that it names. Any erosion is computed now.
    pub fn open(path: impl AsRef<Path>) -> Result<Self, Error> {
        let path = path.as_ref();
        let bytes = std::fs::read(path).map_err(|error| {
            let message = format!("cannot read `{}`: {error}", path.display());
            Error::Failed(Diagnostic::error(message))
        })?;
        let beside = |input: &str| path.with_file_name(input.replace('\\', "/"));
        let read_beside = |input: &str| std::fs::read(beside(input));
        let source = SourceFile::new(path.display().to_string(), &bytes).resolve(|part| {
            let name = beside(part).display().to_string();
            Ok(SourceFile::new(name, &read_beside(part)?))
        });
        let folder = path.parent().unwrap_or(path);
        let list = |pattern: &str| sheets::matching(folder, pattern);
        Self::load(&source, |recipe| {
            Inputs::gather_listed(recipe, list, read_beside)
        })
    }

    /// Takes the text of a recipe that names no files.
    pub fn parse(recipe: &str) -> Result<Self, Error> {
        Self::parse_with(recipe, |_| Err(io::ErrorKind::NotFound.into()))
    }

    /// Takes the text of a recipe. `read` gives each file that it names, by its path from the
    /// recipe's folder. A path with a `*` needs [`Self::open`].
    pub fn parse_with(
        recipe: &str,
        read: impl Fn(&str) -> io::Result<Vec<u8>>,
    ) -> Result<Self, Error> {
        let source = SourceFile::new("recipe", recipe.as_bytes());
        let source = source.resolve(|part| Ok(SourceFile::new(part, &read(part)?)));
        Self::load(&source, |recipe| Inputs::gather(recipe, read))
    }

    fn load(
        source: &SourceFile,
        gather: impl FnOnce(&Recipe) -> Result<Inputs, Problem>,
    ) -> Result<Self, Error> {
        let to_error = |failure| match failure {
            Failure::Recipe(problem) => Error::Failed(source.locate(&problem)),
            Failure::Sink(error) => Error::Failed(Diagnostic::error(error.to_string())),
            Failure::Cancelled => Error::Cancelled,
        };
        let refuse = |diagnostics| Error::Failed(first_error(diagnostics));
        let (recipe, _warnings) = source.recipe().map_err(refuse)?;
        let inputs = gather(&recipe).map_err(|problem| to_error(problem.into()))?;
        let field = Terrain::new(&recipe, &inputs, &Evaluation::default())
            .map_err(|error| to_error(error.into()))?;
        Ok(Self(field))
    }

    /// The number of columns, along +X, and of rows, along +Z.
    pub fn resolution(&self) -> [u32; 2] {
        self.0.window().size().into()
    }

    /// The X and Z of the first column and row, in metres: 0 unless the recipe has a `region`.
    pub fn origin(&self) -> [f32; 2] {
        self.0.lattice().position(self.0.window().start).into()
    }

    /// The metres between columns, and between rows.
    pub fn spacing(&self) -> [f32; 2] {
        self.0.lattice().spacing().into()
    }

    /// The heights in metres, first row first. `None` if the window is empty or leaves the grid.
    pub fn window(&self, columns: Range<u32>, rows: Range<u32>) -> Option<Vec<f32>> {
        let window = Window::new(columns, rows);
        let region = self.0.window();
        let is_inside =
            window.start.cmplt(window.end).all() && window.end.cmple(region.size()).all();
        if !is_inside {
            return None;
        }
        let in_world = window.moved_to(region.start + window.start);
        Some(self.0.heights(in_world, Cancel::NEVER).ok()?.into_values())
    }
}
