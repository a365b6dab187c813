//! Finding the things that lie near a piece of ground.

use rstar::primitives::{GeomWithData, Rectangle};
use rstar::{AABB, RTree};

use crate::Rect;

type Leaf<T> = GeomWithData<Rectangle<[f32; 2]>, T>;

/// Items, each under the rectangle that it covers.
#[derive(Clone, Debug)]
pub struct Index<T> {
    tree: RTree<Leaf<T>>,
    /// A tree cannot weigh rectangles of infinite area against each other.
    unbounded: Vec<(Rect, T)>,
}

impl<T: Copy> Index<T> {
    /// An index of `items`. Those with an empty rectangle are never found.
    pub fn new(items: impl IntoIterator<Item = (Rect, T)>) -> Self {
        let mut leaves = Vec::new();
        let mut unbounded = Vec::new();
        for (rect, item) in items.into_iter().filter(|(rect, _)| !rect.is_empty()) {
            match leaf(rect, item) {
                Some(leaf) => leaves.push(leaf),
                None => unbounded.push((rect, item)),
            }
        }
        Self {
            tree: RTree::bulk_load(leaves),
            unbounded,
        }
    }

    /// Adds an item.
    pub fn insert(&mut self, rect: Rect, item: T) {
        if rect.is_empty() {
            return;
        }
        match leaf(rect, item) {
            Some(leaf) => self.tree.insert(leaf),
            None => self.unbounded.push((rect, item)),
        }
    }

    /// The items whose rectangles meet `rect`, in order and once each.
    pub fn meeting(&self, rect: Rect) -> Vec<T>
    where
        T: Ord,
    {
        let mut found: Vec<T> = self.entries_meeting(rect).map(|(_, item)| item).collect();
        found.sort_unstable();
        found.dedup();
        found
    }

    /// The rectangles that meet `rect`, with their items, in no set order.
    pub fn entries_meeting(&self, rect: Rect) -> impl Iterator<Item = (Rect, T)> {
        let envelope = AABB::from_corners(rect.min.to_array(), rect.max.to_array());
        let bounded = self
            .tree
            .locate_in_envelope_intersecting(&envelope)
            .map(|leaf| {
                let min = leaf.geom().lower().into();
                let max = leaf.geom().upper().into();
                (Rect { min, max }, leaf.data)
            });
        let all = bounded.chain(self.unbounded.iter().copied());
        all.filter(move |(own, _)| own.meets(rect))
    }
}

impl<T: Copy> Default for Index<T> {
    fn default() -> Self {
        Self::new([])
    }
}

fn leaf<T>(rect: Rect, item: T) -> Option<Leaf<T>> {
    let is_bounded = rect.min.is_finite() && rect.max.is_finite();
    is_bounded.then(|| {
        Leaf::new(
            Rectangle::from_corners(rect.min.into(), rect.max.into()),
            item,
        )
    })
}

#[cfg(test)]
mod tests {
    use glam::Vec2;

    use super::*;

    fn square(corner: f32) -> Rect {
        Rect {
            min: Vec2::splat(corner),
            max: Vec2::splat(corner + 1.0),
        }
    }

    #[test]
    fn it_finds_what_touches_a_rectangle_in_order() {
        let mut index = Index::new((0..100u8).rev().map(|at| (square(at.into()), at)));
        index.insert(Rect::EVERYWHERE, 200);
        index.insert(Rect::NOWHERE, 201);
        index.insert(square(10.5), 10);
        assert_eq!(index.meeting(square(10.0)), [9, 10, 11, 200]);
        assert_eq!(index.meeting(Rect::EVERYWHERE).len(), 101);
        assert_eq!(index.meeting(Rect::NOWHERE), []);
    }
}
