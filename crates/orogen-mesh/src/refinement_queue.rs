//! The order in which faces are mended.
//!
//! The worst face of all comes first. Once a mesh outgrows the processor's cache, and only its
//! error is limited, it is finished district by district: order matters only between neighbours.

use glam::UVec2;
use orogen_core::Window;

use crate::bucket_queue::BucketQueue;

/// The samples along the side of a district.
const DISTRICT: u32 = 64;

/// What is wrong with a face.
#[derive(Clone, Copy, Default)]
pub(crate) struct FaceError {
    /// The sample that would mend it most.
    pub(crate) sample: UVec2,
    /// No sample lies more metres away. It passes the tolerance only if one does.
    pub(crate) error: f32,
    /// That, or more if the face is lit wrongly.
    pub(crate) urgency: f32,
}

pub(crate) struct RefinementQueue {
    tolerance: f32,
    /// One for each face.
    flaws: Vec<FaceError>,
    buckets: BucketQueue,
    districts: Window,
    /// The number of the district whose faces are in the queue, unless all are.
    current: Option<usize>,
    /// The faces that had a flaw in each of the others.
    waiting: Vec<Vec<u32>>,
}

impl RefinementQueue {
    /// For a mesh of so many `samples`, whose flaws may be as large as `tolerance`.
    pub(crate) fn new(samples: UVec2, tolerance: f32) -> Self {
        Self {
            tolerance,
            flaws: Vec::new(),
            buckets: BucketQueue::new(tolerance),
            districts: Window::whole((samples - 2) / DISTRICT + 1),
            current: None,
            waiting: Vec::new(),
        }
    }

    /// One for each face.
    pub(crate) fn flaws(&self) -> &[FaceError] {
        &self.flaws
    }

    /// Makes room for so many faces in all.
    #[inline]
    pub(crate) fn grow_to(&mut self, faces: usize) {
        self.flaws.resize(faces, FaceError::default());
    }

    #[inline(always)]
    pub(crate) fn note(&mut self, face: u32, flaw: FaceError) {
        self.flaws[face as usize] = flaw;
        if flaw.urgency <= self.tolerance {
            return;
        }
        let district = self.districts.index(flaw.sample / DISTRICT);
        if self.current.is_none_or(|current| current == district) {
            self.buckets.push(face, flaw.urgency);
        } else {
            self.waiting[district].push(face);
        }
    }

    /// From now on, one district is finished before the next.
    pub(crate) fn go_by_districts(&mut self) {
        self.buckets = BucketQueue::new(self.tolerance);
        self.current = Some(0);
        self.waiting = vec![Vec::new(); self.districts.area()];
        for face in 0..self.flaws.len() {
            self.note(face as u32, self.flaws[face]);
        }
    }

    /// The next face, and the sample to add to it.
    #[inline]
    pub(crate) fn next(&mut self) -> Option<(u32, UVec2)> {
        loop {
            if let Some(face) = self.buckets.pop(|face| self.flaws[face as usize].urgency) {
                return Some((face, self.flaws[face as usize].sample));
            }
            let district = self.waiting.iter().position(|faces| !faces.is_empty())?;
            self.current = Some(district);
            for face in std::mem::take(&mut self.waiting[district]) {
                self.note(face, self.flaws[face as usize]);
            }
        }
    }
}
