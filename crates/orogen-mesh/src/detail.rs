//! Levels of detail, and how they meet their neighbours.

use glam::UVec2;
use orogen_core::Heights;
use orogen_work::{Cancel, Cancelled};

use crate::border::TileBorder;
use crate::clearance::ClearanceView;
use crate::constraints::Constraints;
use crate::cutout::Cutout;
use crate::greedy::Goal;
use crate::lighting::Lighting;
use crate::options::{Detail, Seams};
use crate::rounding::Rounding;
use crate::triangulation::{Approximation, Triangulation};
use crate::{adaptive, carving, greedy};

/// How often a mesh is made again, with half the error, if rounding takes it past its bound.
const RETRIES: u32 = 4;

/// Meshes `heights`, which start at column and row 0, at each of `details` in turn.
pub fn levels(
    heights: &Heights,
    details: &[Detail],
    options: LodOptions,
    cancel: Cancel,
) -> impl Iterator<Item = Result<Lod, LodError>> {
    let borders = borders(heights, details, options, cancel);
    details.iter().enumerate().map(move |(index, &detail)| {
        let borders = borders.as_ref().map_err(|&cancelled| cancelled)?;
        let border = &borders[index];
        let skirt = match options.seams {
            Some(Seams::Skirts) => skirt_depth(border, borders, options.rounding),
            Some(Seams::Shared) | None => 0.0,
        };
        let Approximation { mesh, error } = match detail {
            Detail::Step(step) => stepped(heights, border, step, options, cancel)?,
            Detail::MaxError(metres) => within(heights, border, metres, options, cancel)?,
            Detail::Triangles(budget) => {
                budgeted(heights, border, budget as usize, skirt, options, cancel)?
            }
        };
        Ok(Lod { mesh, error, skirt })
    })
}

/// For each sample of the north, the south, the west and the east side, a lowest and a highest height.
pub type BorderRanges = [Vec<[f32; 2]>; 4];

/// What a skirt must span to meet any of the same [`levels`] without a crack, before rounding: the
/// ground and their borders, except where those have skirts that hide a gap themselves.
pub fn border_ranges(
    heights: &Heights,
    details: &[Detail],
    options: LodOptions,
    cancel: Cancel,
) -> Result<BorderRanges, Cancelled> {
    let borders = borders(heights, details, options, cancel)?;
    let has_skirts = options.seams == Some(Seams::Skirts);
    let last = heights.window().end - 1;
    let starts = [UVec2::ZERO, last.with_x(0), UVec2::ZERO, last.with_y(0)];
    Ok(std::array::from_fn(|number| {
        let axis = number / 2;
        let height = |along: u32| heights.at(starts[number] + along * UVec2::AXES[axis]);
        let mut ranges: Vec<_> = (0..=last[axis]).map(|along| [height(along); 2]).collect();
        let sides = borders.iter().filter_map(|it| it.sides().nth(number));
        for ends in sides.flat_map(|side| side.stops.windows(2)) {
            let rise = (height(ends[1]) - height(ends[0])) / (ends[1] - ends[0]) as f32;
            for along in ends[0] + 1..ends[1] {
                let chord = height(ends[0]) + rise * (along - ends[0]) as f32;
                let [low, high] = &mut ranges[along as usize];
                *low = low.min(chord);
                if !has_skirts {
                    *high = high.max(chord);
                }
            }
        }
        ranges
    }))
}

/// What the levels of detail must allow for: seams, lighting, rounding, holes and clearance.
#[derive(Clone, Copy, Debug, Default)]
pub struct LodOptions<'a> {
    /// Without this each level has a border of its own, which meets the same level of a neighbour.
    pub seams: Option<Seams>,
    /// If they will be lit by the normals at their vertices.
    pub lighting: Option<Lighting<'a>>,
    /// If their vertices will be rounded.
    pub rounding: Option<Rounding>,
    /// If some cells are left out.
    pub holes: Option<Cutout<'a>>,
    /// If they must stay under or over some lines.
    pub clearance: Option<ClearanceView<'a>>,
}

impl<'a> LodOptions<'a> {
    fn constraints(self) -> Constraints<'a> {
        Constraints {
            lighting: self.lighting,
            holes: self.holes,
            clearance: self.clearance,
        }
    }

    /// What rounding leaves of an error of so many metres.
    fn tolerance(self, metres: f32, allowance: fn(Rounding) -> f32) -> f32 {
        (metres - self.rounding.map_or(0.0, allowance)).max(0.0)
    }

    /// A mesh with the error that it has as it is written.
    fn rounded(
        self,
        heights: &Heights,
        mut fit: Approximation,
        cancel: Cancel,
    ) -> Result<Approximation, Cancelled> {
        if let Some(rounding) = self.rounding {
            fit.error = rounding.error(heights, &fit.mesh, cancel)?;
        }
        Ok(fit)
    }
}

/// One level of detail.
#[derive(Clone, Debug)]
pub struct Lod {
    /// The triangles.
    pub mesh: Triangulation,
    /// The largest vertical distance to a sample, in metres.
    pub error: f32,
    /// The depth of its skirt, in metres, or 0.
    pub skirt: f32,
}

/// Why a level has no mesh.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum LodError {
    /// The border alone passes the triangle budget.
    OverBudget {
        /// The fewest triangles that the level can have.
        needed: usize,
    },
    /// The border, the rims of holes and the clearance together pass the triangle budget.
    RimsOverBudget {
        /// The fewest triangles that the level can have.
        needed: usize,
    },
    /// Rounding alone takes it past its error.
    TooRounded {
        /// The least error that the level can have, in metres.
        least: f32,
    },
    /// The work was told to stop.
    Cancelled,
}

impl From<Cancelled> for LodError {
    fn from(_: Cancelled) -> Self {
        Self::Cancelled
    }
}

/// A border for each of `details`.
fn borders(
    heights: &Heights,
    details: &[Detail],
    options: LodOptions,
    cancel: Cancel,
) -> Result<Vec<TileBorder>, Cancelled> {
    let tightened = |&detail: &Detail| match detail {
        Detail::MaxError(metres) => {
            Detail::MaxError(options.tolerance(metres, Rounding::border_allowance))
        }
        Detail::Step(_) | Detail::Triangles(_) => detail,
    };
    let details: Vec<Detail> = details.iter().map(tightened).collect();
    let border =
        |details: &[Detail]| TileBorder::new(heights, details, options.constraints(), cancel);
    if options.seams == Some(Seams::Shared) {
        return Ok(vec![border(&details)?; details.len()]);
    }
    details.chunks(1).map(border).collect()
}

/// The widest gap between `border` and any level of a neighbour. The neighbour's sides have the
/// same errors as `all_levels`, and may err the other way.
fn skirt_depth(border: &TileBorder, all_levels: &[TileBorder], rounding: Option<Rounding>) -> f32 {
    let neighbour = all_levels.iter().map(TileBorder::error).fold(0.0, f32::max);
    let gap = border.error() + neighbour;
    match rounding {
        // It moves both borders, and the hem.
        Some(rounding) if gap > 0.0 => gap + 3.0 * rounding.allowance(),
        _ => gap,
    }
}

/// A mesh of every `step`-th sample.
fn stepped(
    heights: &Heights,
    border: &TileBorder,
    step: u32,
    options: LodOptions,
    cancel: Cancel,
) -> Result<Approximation, Cancelled> {
    let fit = carving::fit(heights, border, step, options.constraints(), cancel)?;
    options.rounded(heights, fit, cancel)
}

/// A mesh that is within so many metres as it is written.
fn within(
    heights: &Heights,
    border: &TileBorder,
    metres: f32,
    options: LodOptions,
    cancel: Cancel,
) -> Result<Approximation, LodError> {
    let mut tolerance = options.tolerance(metres, Rounding::allowance);
    let mut least = f32::INFINITY;
    for _ in 0..=RETRIES {
        let fit = adaptive::fit(heights, border, tolerance, options.constraints(), cancel)?;
        let fit = options.rounded(heights, fit, cancel)?;
        if fit.error <= metres {
            return Ok(fit);
        }
        least = least.min(fit.error);
        tolerance /= 2.0;
    }
    Err(LodError::TooRounded { least })
}

/// A mesh that has at most `budget` triangles with its skirt.
fn budgeted(
    heights: &Heights,
    border: &TileBorder,
    budget: usize,
    skirt: f32,
    options: LodOptions,
    cancel: Cancel,
) -> Result<Approximation, LodError> {
    let in_skirt = if skirt > 0.0 { 2 * border.len() } else { 0 };
    let needed = border.len() - 2 + in_skirt;
    if needed > budget && options.holes.is_none() && options.clearance.is_none() {
        return Err(LodError::OverBudget { needed });
    }
    let goal = Goal::triangles(budget.saturating_sub(in_skirt));
    let fit = greedy::fit(heights, border, goal, options.constraints(), cancel)?;
    let needed = fit.mesh.triangles.len() + in_skirt;
    if needed > budget {
        return Err(LodError::RimsOverBudget { needed });
    }
    Ok(options.rounded(heights, fit, cancel)?)
}

#[cfg(test)]
mod tests {
    use std::sync::atomic::{AtomicUsize, Ordering};

    use glam::{DVec3, UVec2, Vec2};
    use orogen_core::{Lattice, Window};

    use super::*;
    use crate::clearance::{Clearance, Limit};

    const DETAILS: [Detail; 4] = [
        Detail::Step(1),
        Detail::Step(4),
        Detail::MaxError(2.0),
        Detail::Triangles(2000),
    ];

    /// A bowl of two blocks.
    fn bowl() -> Heights {
        let window = Window::whole(UVec2::new(300, 130));
        Heights::from_fn(window, |at| at.length_squared() as f32 / 100.0)
    }

    /// Meshes with a cancellation that comes after `patience` questions, and counts the questions.
    fn mesh(heights: &Heights, detail: Detail, patience: usize) -> (Result<Lod, LodError>, usize) {
        let questions = AtomicUsize::new(0);
        let is_cancelled = || questions.fetch_add(1, Ordering::Relaxed) >= patience;
        let level = levels(
            heights,
            &[detail],
            LodOptions::default(),
            Cancel::when(&is_cancelled),
        )
        .next();
        (level.unwrap(), questions.into_inner())
    }

    #[test]
    fn meshing_stops_at_whichever_question_is_answered_yes() {
        let heights = bowl();
        for detail in DETAILS {
            let (level, questions) = mesh(&heights, detail, usize::MAX);
            assert!(level.is_ok());
            assert!(questions >= 32, "{detail:?} asks {questions} times");
            for patience in (0..questions).step_by(questions / 16) {
                let (level, asked) = mesh(&heights, detail, patience);
                assert_eq!(level.err(), Some(LodError::Cancelled), "{detail:?}");
                // Each of the two blocks may have to be told.
                assert!(asked <= patience + 2, "{detail:?} went on");
            }
        }
    }

    #[test]
    fn one_large_triangle_is_measured_in_parts() {
        let plain = Heights::filled(Window::whole(UVec2::splat(1025)), 0.0);
        for detail in [Detail::Step(1024), Detail::Triangles(2)] {
            let (level, questions) = mesh(&plain, detail, usize::MAX);
            assert_eq!(level.unwrap().mesh.triangles.len(), 2);
            assert!(questions >= 32, "{detail:?} asks {questions} times");
        }
    }

    #[test]
    fn a_wall_that_rounding_moves_past_the_error_is_refused() {
        // The wall rises 100 m from x = 0 to 1.1, and its top is rounded to x = 1.125.
        let lattice = Lattice {
            size: Vec2::splat(2.2),
            samples: UVec2::splat(3),
        };
        let wall = Heights::from_fn(lattice.whole(), |at| 100.0 * at.x.min(1) as f32);
        let rounding = Rounding {
            step: 0.125,
            lattice,
            origin: UVec2::ZERO,
        };
        let options = LodOptions {
            rounding: Some(rounding),
            ..LodOptions::default()
        };
        let level = levels(&wall, &[Detail::MaxError(2.0)], options, Cancel::NEVER).next();
        let Some(Err(LodError::TooRounded { least })) = level else {
            panic!("{level:?}");
        };
        assert!((least - 100.0 * 0.025 / 1.125).abs() < 1e-3, "{least}");
    }

    #[test]
    fn a_budget_below_the_two_triangles_of_a_square_is_refused() {
        let (level, _) = mesh(&bowl(), Detail::Triangles(1), usize::MAX);
        assert_eq!(level.err(), Some(LodError::OverBudget { needed: 2 }));
    }

    const SMALL: Lattice = Lattice {
        size: Vec2::splat(16.0),
        samples: UVec2::splat(17),
    };

    const COARSEST: [Detail; 2] = [Detail::Step(16), Detail::MaxError(100.0)];

    /// Meshes of `heights` that keep to a limit.
    fn meshes(heights: &Heights, limit: Limit, details: &[Detail]) -> Vec<Triangulation> {
        let clearance = Clearance::new([limit], 0.02, heights, SMALL.whole(), SMALL);
        let options = LodOptions {
            clearance: clearance.as_ref().map(|it| it.view(UVec2::ZERO)),
            ..LodOptions::default()
        };
        let levels = levels(heights, details, options, Cancel::NEVER);
        levels.map(|level| level.unwrap().mesh).collect()
    }

    fn line(from: [f64; 3], to: [f64; 3]) -> [DVec3; 2] {
        [from.into(), to.into()]
    }

    /// Level ground with one sample, at (8, 8), that lies `height` off it.
    fn spike(height: f32) -> Heights {
        let is_middle = |at| at == UVec2::splat(8);
        Heights::from_fn(SMALL.whole(), |at| height * f32::from(is_middle(at)))
    }

    #[test]
    fn a_pit_under_a_ceiling_and_a_peak_over_a_floor_take_one_vertex() {
        let ceiling = Limit::Ceiling(line([7.9, -0.5, 8.0], [8.1, -0.5, 8.0]));
        let floor = Limit::Floor(line([7.9, 0.5, 8.0], [8.1, 0.5, 8.0]));
        for mesh in [
            meshes(&spike(-1.0), ceiling, &COARSEST),
            meshes(&spike(1.0), floor, &COARSEST),
        ]
        .concat()
        {
            assert_eq!(mesh.vertices.len(), 5);
            assert!(mesh.vertices.contains(&UVec2::splat(8)));
        }
    }

    #[test]
    fn a_limit_that_is_kept_anyway_or_that_the_full_surface_breaks_takes_none() {
        for height in [3.0, -3.0] {
            let ceiling = Limit::Ceiling(line([4.0, height, 5.0], [12.0, height, 11.0]));
            for mesh in meshes(&spike(1.0), ceiling, &COARSEST) {
                assert_eq!(mesh.triangles.len(), 2);
            }
        }
    }

    #[test]
    fn a_cell_that_only_its_own_diagonal_clears_gets_that() {
        // A groove along the diagonal from (9, 8) to (8, 9).
        let depth = |at: UVec2| -f32::from(at == UVec2::new(9, 8) || at == UVec2::new(8, 9));
        let heights = Heights::from_fn(SMALL.whole(), depth);
        let ceiling = Limit::Ceiling(line([8.9, -0.99, 8.1], [8.1, -0.99, 8.9]));
        for mesh in meshes(
            &heights,
            ceiling,
            &[Detail::Step(2), Detail::Step(3), Detail::MaxError(0.1)],
        ) {
            let has_diagonal = |&&face: &&[u32; 3]| {
                let ends = [UVec2::new(9, 8), UVec2::new(8, 9)];
                ends.iter().all(|end| {
                    face.iter()
                        .any(|&vertex| mesh.vertices[vertex as usize] == *end)
                })
            };
            assert_eq!(mesh.triangles.iter().filter(has_diagonal).count(), 2);
        }
    }
}
