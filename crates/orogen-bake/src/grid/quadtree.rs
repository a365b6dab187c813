//! The squares of tiles that far tiles cover.

use glam::UVec2;
use orogen_core::Window;
use orogen_mesh::Tiling;

/// The tiles of a grid, and ever larger squares of them up to one that covers all.
#[derive(Clone, Copy)]
pub(super) struct Quadtree {
    pub(super) tiling: Tiling,
    /// The first sample that is built.
    pub(super) corner: UVec2,
}

/// A tile, or a square of 2 to the power `level` tiles along a side.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(super) struct Quad {
    pub(super) level: u32,
    /// Its column and row among those of its level.
    pub(super) at: UVec2,
}

impl Quad {
    pub(super) fn of_tile(at: UVec2) -> Self {
        Self { level: 0, at }
    }

    /// The one of this or a higher `level` that covers it.
    pub(super) fn ancestor(self, level: u32) -> Self {
        Self {
            level,
            at: self.at >> (level - self.level),
        }
    }
}

impl Quadtree {
    pub(super) fn root_level(self) -> u32 {
        let longest = self.tiling.count().max_element();
        longest.next_power_of_two().ilog2()
    }

    /// The columns and rows of a level.
    pub(super) fn extent(self, level: u32) -> Window {
        Window::whole(self.tiling.count().map(|it| it.div_ceil(1 << level)))
    }

    /// Those of one level, row by row.
    pub(super) fn quads(self, level: u32) -> impl Iterator<Item = Quad> {
        let places = self.extent(level).samples();
        places.map(move |at| Quad { level, at })
    }

    /// All but the tiles, level by level.
    pub(super) fn far_quads(self) -> impl Iterator<Item = Quad> {
        (1..=self.root_level()).flat_map(move |level| self.quads(level))
    }

    /// A quad's number among those of its level.
    pub(super) fn index(self, quad: Quad) -> usize {
        self.extent(quad.level).index(quad.at)
    }

    pub(super) fn parent(self, quad: Quad) -> Option<Quad> {
        (quad.level < self.root_level()).then(|| quad.ancestor(quad.level + 1))
    }

    /// Row by row. The quad must not be a tile.
    pub(super) fn children(self, quad: Quad) -> Vec<Quad> {
        let level = quad.level - 1;
        let places = Window::square(2 * quad.at, 2).samples();
        let places = places.filter(|&at| self.extent(level).contains(at));
        places.map(|at| Quad { level, at }).collect()
    }

    /// The samples that a quad covers.
    pub(super) fn window(self, quad: Quad) -> Window {
        let tiling = Tiling {
            cells: self.tiling.cells << quad.level,
            ..self.tiling
        };
        tiling.window_from(self.corner, quad.at)
    }
}

/// Morton's code: in this order, the places of each quad follow one another.
pub(super) fn z_order(at: UVec2) -> u64 {
    let pair = |bit: u32| {
        let bits = (at >> bit) & 1;
        u64::from(2 * bits.y + bits.x) << (2 * bit)
    };
    (0..u32::BITS).map(pair).sum()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_last_quads_of_a_level_cover_what_is_left() {
        let tree = Quadtree {
            tiling: Tiling {
                samples: UVec2::new(46, 21),
                cells: 10,
            },
            corner: UVec2::new(100, 0),
        };
        let last = Quad::of_tile(UVec2::new(4, 1)).ancestor(1);

        assert_eq!(tree.root_level(), 3);
        assert_eq!(tree.far_quads().count(), 3 + 2 + 1);
        assert_eq!(tree.children(last).len(), 2);
        assert_eq!(tree.window(last), Window::new(140..146, 0..21));
    }

    #[test]
    fn z_order_finishes_each_square_before_the_next() {
        let row = |z| [0, 1, 2, 3].map(|x| z_order(UVec2::new(x, z)));
        assert_eq!(
            [0, 1, 2].map(row),
            [[0, 1, 4, 5], [2, 3, 6, 7], [8, 9, 12, 13]]
        );
    }
}
