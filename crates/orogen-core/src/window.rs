//! Rectangles of samples.

use std::ops::Range;

use glam::UVec2;
use serde::{Deserialize, Serialize};

/// A rectangle of samples in a grid. In each vector `x` counts columns and `y` counts rows.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Window {
    /// The first sample.
    pub start: UVec2,
    /// One past the last sample.
    pub end: UVec2,
}

impl Window {
    /// The samples in the given columns and rows.
    #[inline]
    pub fn new(columns: Range<u32>, rows: Range<u32>) -> Self {
        Self {
            start: UVec2::new(columns.start, rows.start),
            end: UVec2::new(columns.end, rows.end),
        }
    }

    /// Every sample of a grid.
    pub fn whole(samples: UVec2) -> Self {
        Self {
            start: UVec2::ZERO,
            end: samples,
        }
    }

    /// The number of columns and rows.
    #[inline]
    pub fn size(self) -> UVec2 {
        self.end - self.start
    }

    /// The number of columns.
    #[inline]
    pub fn width(self) -> usize {
        self.size().x as usize
    }

    /// The cells between its samples, each named by its first corner.
    pub fn cells(self) -> Self {
        Self {
            end: self.end - 1,
            ..self
        }
    }

    /// The number of samples.
    #[inline]
    pub fn area(self) -> usize {
        self.width() * self.size().y as usize
    }

    /// The columns, counted in the whole grid.
    #[inline]
    pub fn columns(self) -> Range<u32> {
        self.start.x..self.end.x
    }

    /// The rows, counted in the whole grid.
    #[inline]
    pub fn rows(self) -> Range<u32> {
        self.start.y..self.end.y
    }

    /// Every sample, first row first.
    pub fn samples(self) -> impl Iterator<Item = UVec2> {
        self.rows()
            .flat_map(move |row| self.columns().map(move |column| UVec2::new(column, row)))
    }

    /// Whether the window holds this sample.
    #[inline]
    pub fn contains(self, sample: UVec2) -> bool {
        sample.cmpge(self.start).all() && sample.cmplt(self.end).all()
    }

    /// Where a sample lies in a buffer that holds this window, first row first.
    #[inline]
    pub fn index(self, sample: UVec2) -> usize {
        let local = sample - self.start;
        local.y as usize * self.width() + local.x as usize
    }

    /// A window of the same size with another first sample.
    pub fn moved_to(self, start: UVec2) -> Self {
        Self {
            start,
            end: start + self.size(),
        }
    }

    /// This window with `margin` more samples on each side, as far as a grid of `samples` goes.
    pub fn grown(self, margin: u32, samples: UVec2) -> Self {
        let margin = UVec2::splat(margin);
        Self {
            start: self.start.saturating_sub(margin),
            end: (self.end + margin).min(samples),
        }
    }

    /// Consecutive full-width parts of at most `rows` rows.
    pub fn bands(self, rows: u32) -> impl Iterator<Item = Self> {
        let band =
            move |first: u32| Self::new(self.columns(), first..(first + rows).min(self.end.y));
        self.rows().step_by(rows as usize).map(band)
    }

    /// The square of `side` samples that starts at `start`.
    pub fn square(start: UVec2, side: u32) -> Self {
        Self {
            start,
            end: start + side,
        }
    }

    /// The samples that both windows hold, if there are any.
    pub fn intersection(self, other: Self) -> Option<Self> {
        let start = self.start.max(other.start);
        let end = self.end.min(other.end);
        start.cmplt(end).all().then_some(Self { start, end })
    }

    /// The smallest window that holds both.
    pub fn union(self, other: Self) -> Self {
        Self {
            start: self.start.min(other.start),
            end: self.end.max(other.end),
        }
    }

    /// Parts of at most `size` columns and rows, first row first.
    pub fn blocks(self, size: UVec2) -> impl Iterator<Item = Self> {
        let count = (self.size() + size - 1) / size;
        Self::whole(count).samples().map(move |block| {
            let start = self.start + block * size;
            Self {
                start,
                end: (start + size).min(self.end),
            }
        })
    }
}
