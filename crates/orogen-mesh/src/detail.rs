//! Levels of detail, and how they meet their neighbours.

use orogen_core::Heights;
use serde::{Deserialize, Serialize};

use crate::border::Border;
use crate::{Triangulation, adaptive, greedy, raster, regular};

/// How fine a mesh is.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub enum Detail {
    /// Every n-th sample.
    Step(u32),
    /// No sample lies more than so many metres above or below it.
    MaxError(f32),
    /// The closest fit with at most so many triangles.
    Triangles(u32),
}

/// How tiles at different levels of detail meet.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
pub enum Seams {
    /// All levels of a tile have the same border vertices.
    #[default]
    Shared,
    /// Each level has its own, and a wall that hangs down far enough to hide any gap.
    Skirts,
}

/// One level of detail.
#[derive(Clone, Debug)]
pub struct Level {
    /// The triangles.
    pub mesh: Triangulation,
    /// The largest vertical distance to a sample, in metres.
    pub error: f32,
    /// The depth of its skirt, in metres, or 0.
    pub skirt: f32,
}

/// A triangle budget that the border alone passes.
#[derive(Clone, Copy, Debug)]
pub struct OverBudget {
    /// The fewest triangles that the level can have.
    pub needed: usize,
}

/// Meshes `heights`, which start at column and row 0, at each of `details` in turn.
/// Without `seams` each level has a border of its own, which meets the same level of a neighbour.
pub fn levels(
    heights: &Heights,
    details: &[Detail],
    seams: Option<Seams>,
) -> impl Iterator<Item = Result<Level, OverBudget>> {
    let borders: Vec<Border> = match seams {
        Some(Seams::Shared) => vec![Border::new(heights, details); details.len()],
        _ => details
            .iter()
            .map(|&detail| Border::new(heights, &[detail]))
            .collect(),
    };
    // A neighbour's sides have the same errors as these, and may err the other way.
    let neighbour = borders.iter().map(Border::error).fold(0.0, f32::max);
    details.iter().zip(borders).map(move |(&detail, border)| {
        let skirt = if seams == Some(Seams::Skirts) {
            border.error() + neighbour
        } else {
            0.0
        };
        let (mesh, error) = match detail {
            Detail::Step(step) => stepped(heights, step, &border),
            Detail::MaxError(metres) => adaptive::mesh(heights, &border, metres),
            Detail::Triangles(budget) => {
                let hanging = if skirt > 0.0 { 2 * border.len() } else { 0 };
                let needed = border.len() - 2 + hanging;
                if needed > budget as usize {
                    return Err(OverBudget { needed });
                }
                greedy::mesh(heights, &border, 0.0, budget as usize - hanging)
            }
        };
        Ok(Level { mesh, error, skirt })
    })
}

fn stepped(heights: &Heights, step: u32, border: &Border) -> (Triangulation, f32) {
    let mesh = regular::mesh(heights.window().size(), step, border);
    if step == 1 {
        return (mesh, 0.0);
    }
    let errors = mesh
        .faces()
        .map(|corners| raster::farthest(heights, corners, heights.window()).1);
    let error = errors.fold(0.0, f32::max);
    (mesh, error)
}
