//! Garland and Heckbert's greedy insertion: the sample farthest from the mesh is its next vertex.
//!
//! Every face is measured against every sample under it, so the error reached is a true bound.

use fearless_simd::{Simd, dispatch};
use glam::UVec2;
use orogen_core::simd::level;
use orogen_core::{Heights, Window};
use orogen_work::{Cancel, Cancelled};

use crate::border::TileBorder;
use crate::cutout::Cutout;
use crate::delaunay::Delaunay;
use crate::estimate::estimate;
use crate::farthest::{Farthest, farthest};
use crate::lighting::Lighting;
use crate::refinement_queue::{FaceError, RefinementQueue};
use crate::regular;
use crate::triangulation::Approximation;

/// A mesh of so many faces still fits in the processor's cache.
const CACHED_FACES: usize = 4096;

/// Refines the inside of `border` until it reaches `goal`. The rims of `holes` may pass a budget.
pub(crate) fn fit(
    heights: &Heights,
    border: &TileBorder,
    goal: Goal,
    lighting: Option<Lighting>,
    holes: Option<Cutout>,
    cancel: Cancel,
) -> Result<Approximation, Cancelled> {
    let samples = heights.window().size();
    let coarsest = regular::mesh(samples, samples.max_element(), border, cancel)?;
    let mut delaunay = Delaunay::new(coarsest, cancel)?;
    if let Some(holes) = holes {
        delaunay.insert_all(holes.rim(inside(heights)).collect(), cancel)?;
    }
    let mut refiner = Refiner {
        heights,
        tolerance: goal.tolerance,
        lighting,
        cancel,
        queue: RefinementQueue::new(samples, goal.tolerance),
    };
    let is_ground =
        |&face: &u32| !holes.is_some_and(|holes| holes.swallows(delaunay.corners(face)));
    let faces = delaunay.mesh.triangles.len();
    let on_ground: Vec<u32> = (0..faces as u32).filter(is_ground).collect();
    refiner.measure(&delaunay, &on_ground)?;
    // No new point's fan crosses a rim, so these faces stay as they are.
    let in_holes = faces - on_ground.len();
    match goal.budget {
        Some(budget) => refiner.refine(&mut delaunay, budget + in_holes)?,
        None => {
            refiner.refine(&mut delaunay, CACHED_FACES)?;
            refiner.queue.go_by_districts();
            refiner.refine(&mut delaunay, usize::MAX)?;
        }
    }
    let error = refiner.error(&delaunay, border.error())?;
    let mesh = match holes {
        Some(holes) => delaunay.mesh.without(holes),
        None => delaunay.mesh,
    };
    Ok(Approximation {
        error,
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
    budget: Option<usize>,
}

impl Goal {
    /// No sample lies more than `metres` above or below it.
    pub(crate) fn within(metres: f32) -> Self {
        Self {
            tolerance: metres,
            budget: None,
        }
    }

    /// It is exact, or another vertex would give it more than `budget` triangles.
    pub(crate) fn triangles(budget: usize) -> Self {
        Self {
            tolerance: 0.0,
            budget: Some(budget),
        }
    }
}

/// What is wrong with each face.
struct Refiner<'a> {
    heights: &'a Heights,
    tolerance: f32,
    lighting: Option<Lighting<'a>>,
    cancel: Cancel<'a>,
    queue: RefinementQueue,
}

impl Refiner<'_> {
    /// Mends faces until none has a flaw, or there would be more than `most`.
    fn refine(&mut self, delaunay: &mut Delaunay, most: usize) -> Result<(), Cancelled> {
        while delaunay.mesh.triangles.len() + 2 <= most
            && let Some((face, sample)) = self.queue.next()
        {
            self.cancel.check()?;
            delaunay.insert(face, sample);
            self.measure(delaunay, delaunay.fan())?;
        }
        Ok(())
    }

    fn measure(&mut self, delaunay: &Delaunay, faces: &[u32]) -> Result<(), Cancelled> {
        self.queue.grow_to(delaunay.mesh.triangles.len());
        dispatch!(level(), simd => self.measure_with(simd, delaunay, faces))
    }

    #[inline(always)]
    fn measure_with<S: Simd>(
        &mut self,
        simd: S,
        delaunay: &Delaunay,
        faces: &[u32],
    ) -> Result<(), Cancelled> {
        for &face in faces {
            let flaw = self.flaw(simd, delaunay.corners(face))?;
            self.queue.note(face, flaw);
        }
        Ok(())
    }

    #[inline(always)]
    fn flaw<S: Simd>(&self, simd: S, corners: [UVec2; 3]) -> Result<FaceError, Cancelled> {
        let inside = inside(self.heights);
        let Farthest { sample, error } = match estimate(simd, self.heights, corners, inside) {
            Some(found) if found.least > self.tolerance || found.most <= self.tolerance => {
                Farthest {
                    sample: found.sample,
                    error: found.most,
                }
            }
            _ => self.farthest(corners)?,
        };
        let mut flaw = FaceError {
            sample,
            error,
            urgency: error,
        };
        let awaits_a_vertex = self.tolerance > 0.0 && error > self.tolerance;
        if !awaits_a_vertex
            && let Some(lighting) = &self.lighting
            && let Some(mislit) = lighting.worst_under(corners, inside)
        {
            let urgency = mislit.metres.max(self.tolerance.next_up());
            if urgency > error {
                flaw.sample = mislit.sample;
                flaw.urgency = urgency;
            }
        }
        Ok(flaw)
    }

    #[cold]
    fn farthest(&self, corners: [UVec2; 3]) -> Result<Farthest, Cancelled> {
        self.cancel.check()?;
        farthest(self.heights, corners, inside(self.heights), self.cancel)
    }

    /// The exact metres to the farthest sample of all, if that is more than `least`.
    fn error(&self, delaunay: &Delaunay, least: f32) -> Result<f32, Cancelled> {
        let mut error = least;
        for (face, flaw) in (0..).zip(self.queue.flaws()) {
            if flaw.error > error {
                error = error.max(self.farthest(delaunay.corners(face))?.error);
            }
        }
        Ok(error)
    }
}
