//! Heights in memory, for a game that streams or samples its terrain itself.

use std::io;
use std::ops::Range;
use std::path::Path;

use orogen_bake::{Failure, Field, Inputs, Unattended};
use orogen_core::Window;
use orogen_recipe::{Severity, Source};

use crate::{Diagnostic, Error};

/// The heights of a `Grid` recipe. Any window can be computed alone, on any thread, and holds the
/// same bits as the built assets.
///
/// ```
/// let ramp = orogen::HeightField::parse("Grid(size: (8, 8), control: Heights([[0, 4], [0, 4]]), levels: 2)")?;
/// assert_eq!(ramp.window(1..4, 0..1), Some(vec![1.0, 2.0, 3.0]));
/// # Ok::<(), orogen::Error>(())
/// ```
#[derive(Debug)]
pub struct HeightField(Field);

impl HeightField {
    /// Reads a recipe and the files that it names. Any erosion is computed now.
    pub fn open(path: impl AsRef<Path>) -> Result<Self, Error> {
        let path = path.as_ref();
        let bytes = std::fs::read(path).map_err(|error| {
            Error::Failed(Diagnostic::error(format!(
                "cannot read `{}`: {error}",
                path.display()
            )))
        })?;
        Self::load(&Source::new(path.display().to_string(), &bytes), |input| {
            std::fs::read(path.with_file_name(input.replace('\\', "/")))
        })
    }

    /// Takes the text of a recipe that names no files.
    pub fn parse(recipe: &str) -> Result<Self, Error> {
        Self::parse_with(recipe, |_| Err(io::ErrorKind::NotFound.into()))
    }

    /// Takes the text of a recipe. `read` gives each file that it names, by the path as written.
    pub fn parse_with(
        recipe: &str,
        read: impl Fn(&str) -> io::Result<Vec<u8>>,
    ) -> Result<Self, Error> {
        Self::load(&Source::new("recipe", recipe.as_bytes()), read)
    }

    fn load(source: &Source, read: impl Fn(&str) -> io::Result<Vec<u8>>) -> Result<Self, Error> {
        let first = |found: Vec<Diagnostic>| {
            found
                .into_iter()
                .find(|found| found.severity == Severity::Error)
                .map_or(Error::Cancelled, Error::Failed)
        };
        let (recipe, _) = source.recipe().map_err(first)?;
        let field = Inputs::gather(&recipe, read)
            .map_err(Failure::from)
            .and_then(|inputs| Field::of(&recipe, &inputs, &Unattended));
        field.map(Self).map_err(|failure| match failure {
            Failure::Recipe(problem) => Error::Failed(source.locate(&problem)),
            Failure::Sink(_) | Failure::Cancelled => Error::Cancelled,
        })
    }

    /// The number of columns, along +X, and of rows, along +Z.
    pub fn resolution(&self) -> [u32; 2] {
        self.0.lattice().samples.into()
    }

    /// The metres between columns, and between rows.
    pub fn spacing(&self) -> [f32; 2] {
        self.0.lattice().spacing().into()
    }

    /// The heights in metres, first row first, or `None` if the window is empty or leaves the grid.
    pub fn window(&self, columns: Range<u32>, rows: Range<u32>) -> Option<Vec<f32>> {
        let window = Window::new(columns, rows);
        let is_inside = window.start.cmplt(window.end).all()
            && window.end.cmple(self.0.lattice().samples).all();
        is_inside.then(|| self.0.heights(window).into_values())
    }
}
