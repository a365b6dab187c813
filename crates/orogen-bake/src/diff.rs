//! What changed between two versions of a terrain.

mod change;
mod checks;
mod cover;
mod grid;
mod ground_checks;
mod heat;
mod holes;
mod materials;
mod mesh;
mod output_checks;
mod overlap;
mod placements;
mod profile;
mod report;
mod roads;
mod rock;
mod tiles;
mod version;
mod water;

use orogen_recipe::Place;
use orogen_work::Evaluation;

use crate::job::Failure;
pub use change::{CoverChange, MaterialChange, PlacementChange, SurfaceChange};
pub use heat::Heat;
pub use report::{CheckChange, Diff};
use version::Shape;
pub use version::Version;

/// Compares two versions where both have ground. A problem is placed in the new one's recipe.
pub fn compare(
    old: &Version,
    new: &Version,
    evaluation: &Evaluation,
) -> Result<(Diff, Heat), Failure> {
    let (mut diff, heat) = match (&old.shape, &new.shape) {
        (Shape::Grid(old), Shape::Grid(new)) => grid::compare(old, new, evaluation)?,
        (Shape::Mesh(old), Shape::Mesh(new)) => mesh::compare(old, new)?,
        (Shape::Profile(old), Shape::Profile(new)) => profile::compare(old, new)?,
        (old, new) => {
            let message = format!(
                "a `{}` cannot be compared with a `{}`",
                new.kind(),
                old.kind()
            );
            let help = "name two recipes of one kind";
            return Err(Place::root().error(message, help).into());
        }
    };
    diff.kind = new.shape.kind().to_lowercase();
    checks::compare(old, new, &mut diff, evaluation)?;
    Ok((diff, heat))
}
