//! A picture in memory.

use glam::UVec2;
use orogen_core::Window;
use rayon::prelude::*;
use serde::{Deserialize, Serialize};

/// Red, green, blue and alpha bytes, top row first.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Image {
    /// Its columns and rows.
    pub size: UVec2,
    /// One for each column of each row.
    #[serde(with = "orogen_core::as_bytes")]
    pub texels: Vec<[u8; 4]>,
}

impl Image {
    /// Asks for the texel at each column and row, on all threads.
    pub fn from_fn(size: UVec2, texel: impl Fn(UVec2) -> [u8; 4] + Sync) -> Self {
        let texel = &texel;
        let row = |y| (0..size.x).map(move |x| texel(UVec2::new(x, y)));
        let texels = (0..size.y).into_par_iter().flat_map_iter(row).collect();
        Self { size, texels }
    }

    /// The texel at a column and a row.
    pub fn at(&self, texel: UVec2) -> [u8; 4] {
        self.texels[Window::whole(self.size).index(texel)]
    }
}
