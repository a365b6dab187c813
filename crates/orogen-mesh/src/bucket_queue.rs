//! Faces by their error. Buckets cost less than a heap, and their disorder costs few triangles.

/// Errors that agree but for so many low bits count as equal: 16 ranks for each doubling.
const IGNORED_BITS: u32 = 19;

pub(crate) struct BucketQueue {
    tolerance: f32,
    /// The faces that had each rank when they were listed.
    ranks: Vec<Vec<u32>>,
    /// The ranks from this one on are empty.
    end: usize,
}

impl BucketQueue {
    /// For faces whose errors pass `tolerance`.
    pub(crate) fn new(tolerance: f32) -> Self {
        Self {
            tolerance,
            ranks: Vec::new(),
            end: 0,
        }
    }

    /// Lists a face, unless its error is within the tolerance.
    #[inline]
    pub(crate) fn push(&mut self, face: u32, error: f32) {
        let Some(rank) = self.rank(error) else {
            return;
        };
        if rank >= self.ranks.len() {
            self.ranks.resize_with(rank + 1, Vec::new);
        }
        self.ranks[rank].push(face);
        self.end = self.end.max(rank + 1);
    }

    /// One of the worst faces. A face may have changed since it was listed, so `error` is asked.
    #[inline]
    pub(crate) fn pop(&mut self, error: impl Fn(u32) -> f32) -> Option<u32> {
        loop {
            let rank = self.end.checked_sub(1)?;
            match self.ranks[rank].pop() {
                Some(face) if self.rank(error(face)) == Some(rank) => return Some(face),
                Some(_) => {}
                None => self.end = rank,
            }
        }
    }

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
