//! Garland and Heckbert's greedy insertion: the sample farthest from the mesh is its next vertex.
//!
//! Every face is measured against every sample under it, so the error reached is a true bound.

use glam::UVec2;
use orogen_core::{Heights, Window};
use orogen_work::{Cancel, Cancelled};

use crate::border::Border;
use crate::cutout::Cutout;
use crate::delaunay::Delaunay;
use crate::farthest::farthest;
use crate::lighting::Lighting;
use crate::regular;
use crate::triangulation::Fit;

/// Errors that agree but for so many low bits count as equal: 16 ranks for each doubling.
const IGNORED_BITS: u32 = 19;

/// Refines the inside of `border` until it reaches `goal`. The rims of `holes` may pass a budget.
pub(crate) fn fit(
    heights: &Heights,
    border: &Border,
    goal: Goal,
    lighting: Option<Lighting>,
    holes: Option<Cutout>,
    cancel: Cancel,
) -> Result<Fit, Cancelled> {
    let samples = heights.window().size();
    let coarsest = regular::mesh(samples, samples.max_element(), border, cancel)?;
    let mut delaunay = Delaunay::new(coarsest, cancel)?;
    if let Some(holes) = holes {
        delaunay.insert_all(holes.rim(inside(heights)).collect(), cancel)?;
    }
    let mut queue = Queue::new(heights, goal.tolerance, lighting, cancel);
    // No flip crosses a rim, so these faces stay as they are.
    let mut in_holes = 0;
    for face in 0..delaunay.mesh.triangles.len() as u32 {
        cancel.check()?;
        let corners = delaunay.corners(face);
        if holes.is_some_and(|holes| holes.swallows(corners)) {
            in_holes += 1;
        } else {
            queue.measure(face, corners)?;
        }
    }
    while delaunay.mesh.triangles.len() - in_holes + 2 <= goal.budget
        && let Some((face, sample)) = queue.pop()
    {
        cancel.check()?;
        delaunay.insert(face, sample, |face, corners| queue.measure(face, corners))?;
    }
    let mesh = match holes {
        Some(holes) => delaunay.mesh.without(holes),
        None => delaunay.mesh,
    };
    let errors = queue.flaws.iter().map(|flaw| flaw.error);
    Ok(Fit {
        error: errors.fold(border.error(), f32::max),
        mesh: mesh.optimised(cancel)?,
    })
}

/// The samples that are not on the border.
#[inline]
fn inside(heights: &Heights) -> Window {
    Window {
        start: UVec2::ONE,
        end: heights.window().end - 1,
    }
}

/// When a mesh is fine enough.
#[derive(Clone, Copy)]
pub(crate) struct Goal {
    tolerance: f32,
    budget: usize,
}

impl Goal {
    /// No sample lies more than `metres` above or below it.
    pub(crate) fn within(metres: f32) -> Self {
        Self {
            tolerance: metres,
            budget: usize::MAX,
        }
    }

    /// It is exact, or another vertex would give it more than `budget` triangles.
    pub(crate) fn triangles(budget: usize) -> Self {
        Self {
            tolerance: 0.0,
            budget,
        }
    }
}

/// Faces by their error. Buckets cost less than a heap, and their disorder costs few triangles.
struct Queue<'a> {
    heights: &'a Heights,
    tolerance: f32,
    cancel: Cancel<'a>,
    lighting: Option<Lighting<'a>>,
    /// One for each face.
    flaws: Vec<Flaw>,
    /// The faces that had each rank when they were measured.
    ranks: Vec<Vec<u32>>,
}

/// What is wrong with a face.
#[derive(Clone, Copy, Default)]
struct Flaw {
    /// The sample that would mend it most.
    sample: UVec2,
    /// The metres to the farthest sample.
    error: f32,
    /// That, or more if the face is lit wrongly.
    urgency: f32,
}

impl<'a> Queue<'a> {
    fn new(
        heights: &'a Heights,
        tolerance: f32,
        lighting: Option<Lighting<'a>>,
        cancel: Cancel<'a>,
    ) -> Self {
        Self {
            heights,
            tolerance,
            cancel,
            lighting,
            flaws: Vec::new(),
            ranks: Vec::new(),
        }
    }

    #[inline]
    fn measure(&mut self, face: u32, corners: [UVec2; 3]) -> Result<(), Cancelled> {
        let inside = inside(self.heights);
        let farthest = farthest(self.heights, corners, inside, self.cancel)?;
        let mut flaw = Flaw {
            sample: farthest.sample,
            error: farthest.error,
            urgency: farthest.error,
        };
        let awaits_a_vertex = self.tolerance > 0.0 && flaw.error > self.tolerance;
        if let Some(lighting) = self.lighting.filter(|_| !awaits_a_vertex)
            && let Some(mislit) = lighting.worst_under(corners, inside)
        {
            let urgency = mislit.metres.max(self.tolerance.next_up());
            if urgency > flaw.urgency {
                flaw = Flaw {
                    sample: mislit.sample,
                    urgency,
                    ..flaw
                };
            }
        }
        *entry(&mut self.flaws, face as usize) = flaw;
        if let Some(rank) = self.rank(flaw.urgency) {
            entry(&mut self.ranks, rank).push(face);
        }
        Ok(())
    }

    /// One of the worst faces, and the sample to add to it.
    #[inline]
    fn pop(&mut self) -> Option<(u32, UVec2)> {
        loop {
            let Some(face) = self.ranks.last_mut()?.pop() else {
                self.ranks.pop();
                continue;
            };
            // The face may have changed since it was listed here.
            let Flaw {
                sample, urgency, ..
            } = self.flaws[face as usize];
            if self.rank(urgency) == Some(self.ranks.len() - 1) {
                return Some((face, sample));
            }
        }
    }

    /// An error within the tolerance has no rank.
    #[inline]
    fn rank(&self, error: f32) -> Option<usize> {
        if error > self.tolerance {
            let excess = error.to_bits() - self.tolerance.abs().to_bits();
            Some((excess >> IGNORED_BITS) as usize)
        } else {
            None
        }
    }
}

/// The item at `index` of a list that grows to hold it.
#[inline]
fn entry<T: Default>(list: &mut Vec<T>, index: usize) -> &mut T {
    if index >= list.len() {
        list.resize_with(index + 1, T::default);
    }
    &mut list[index]
}
