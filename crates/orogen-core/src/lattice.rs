//! Where a grid's samples lie.

use glam::{DVec2, UVec2, Vec2};
use serde::Serialize;

use crate::{Rect, Window};

/// Evenly spaced samples from the origin to `size`. In each vector `y` is the world's Z.
#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
pub struct Lattice {
    /// The extent in metres.
    pub size: Vec2,
    /// The number of columns and rows, each at least 2.
    pub samples: UVec2,
}

impl Lattice {
    /// The lattice after `levels` subdivisions. Old samples keep their exact positions.
    pub fn refined(self, levels: u32) -> Self {
        Self {
            samples: (self.cells() << levels) + 1,
            ..self
        }
    }

    /// The number of cells along each axis.
    #[inline]
    pub fn cells(self) -> UVec2 {
        self.samples - 1
    }

    /// The distance between neighbouring samples, in metres.
    pub fn spacing(self) -> Vec2 {
        self.size / self.cells().as_vec2()
    }

    /// The window of all samples.
    pub fn whole(self) -> Window {
        Window::whole(self.samples)
    }

    /// The samples of a window, as a lattice of their own that starts at the origin.
    pub fn cropped(self, window: Window) -> Self {
        Self {
            size: self.position(window.size() - 1),
            samples: window.size(),
        }
    }

    /// A sample's position in metres.
    #[inline]
    pub fn position(self, sample: UVec2) -> Vec2 {
        self.precise_position(sample).as_vec2()
    }

    /// A sample's position in metres, before rounding to single precision.
    #[inline]
    pub fn precise_position(self, sample: UVec2) -> DVec2 {
        sample.as_dvec2() * self.size.as_dvec2() / self.cells().as_dvec2()
    }

    /// The ground under a window.
    pub fn rect(self, window: Window) -> Rect {
        Rect {
            min: self.position(window.start),
            max: self.position(window.end - 1),
        }
    }

    /// A window that covers as much of `rect` as lies on the lattice, and at least one cell.
    pub fn window(self, rect: Rect) -> Window {
        let start = (rect.min / self.spacing() - 1.0)
            .as_uvec2()
            .min(self.cells() - 1);
        Window {
            start,
            end: (rect.max / self.spacing() + 3.0)
                .as_uvec2()
                .clamp(start + 2, self.samples),
        }
    }

    /// The samples that interpolating anywhere in `rect` reads. Past an edge, that is the edge's.
    pub fn enclosing(self, rect: Rect) -> Window {
        let last = self.cells().as_vec2();
        let sample = |at: Vec2| at.max(Vec2::ZERO).min(last).as_uvec2();
        let start = sample(rect.min / self.spacing() - 1.0);
        Window {
            start,
            end: sample(rect.max / self.spacing() + 2.0).max(start) + 1,
        }
    }

    /// The X of each column of a window, and the Z of each row.
    pub fn axes(self, window: Window) -> (Vec<f32>, Vec<f32>) {
        (
            window.columns().map(|column| self.x(column)).collect(),
            window.rows().map(|row| self.z(row)).collect(),
        )
    }

    /// A column's X in metres.
    #[inline]
    pub fn x(self, column: u32) -> f32 {
        self.position(UVec2::new(column, 0)).x
    }

    /// A row's Z in metres.
    #[inline]
    pub fn z(self, row: u32) -> f32 {
        self.position(UVec2::new(0, row)).y
    }
}
