//! A bounding volume hierarchy, split at medians so that it is a full binary tree.

use std::ops::Range;

use glam::Vec3;
use rayon::prelude::*;

use super::ray::{Aabb, Ray};

/// The most items of a leaf.
const LEAF: usize = 2;

pub(crate) struct Bvh<T> {
    items: Vec<T>,
    /// The root is number 1, the children of n are 2n and 2n + 1, and the second half are leaves.
    nodes: Vec<Aabb>,
}

impl<T: Copy + Send + Sync> Bvh<T> {
    pub(crate) fn new(items: &[T], bounds: impl Fn(&T) -> Aabb + Sync) -> Self {
        let leaves = items.len().div_ceil(LEAF).next_power_of_two();
        let shares = Shares {
            items: items.len(),
            leaves,
        };
        let centered = |(number, item)| (bounds(item).center(), number as u32);
        let mut order: Vec<_> = items.par_iter().enumerate().map(centered).collect();
        sort(&mut order, 0..leaves, shares);
        let sorted = order.iter().map(|&(_, number)| items[number as usize]);
        let items: Vec<T> = sorted.collect();

        let mut nodes = vec![Aabb::EMPTY; leaves];
        nodes.par_extend((0..leaves).into_par_iter().map(|leaf| {
            let own = items[shares.of(leaf)].iter().map(&bounds);
            own.fold(Aabb::EMPTY, Aabb::union)
        }));
        for node in (1..leaves).rev() {
            nodes[node] = nodes[2 * node].union(nodes[2 * node + 1]);
        }
        Self { items, nodes }
    }

    pub(crate) fn bounds(&self) -> Aabb {
        self.nodes[1]
    }

    /// Offers `visit` the items that a ray may meet before `limit`, roughly the nearest first.
    /// It lowers the limit to that of a hit, or to 0 to end the search.
    #[inline]
    pub(crate) fn search(&self, ray: &Ray, mut limit: f32, mut visit: impl FnMut(&T, &mut f32)) {
        let shares = Shares {
            items: self.items.len(),
            leaves: self.nodes.len() / 2,
        };
        let entry = |node: usize, limit| match ray.span(&self.nodes[node], limit) {
            Some((enters, _)) => enters,
            None => f32::INFINITY,
        };
        let mut waiting = [(0, 0.0); u32::BITS as usize];
        let mut count = 0;
        let (mut node, mut enters) = (1, entry(1, limit));
        loop {
            if enters < limit && node < shares.leaves {
                let left = (2 * node, entry(2 * node, limit));
                let right = (2 * node + 1, entry(2 * node + 1, limit));
                let is_in_order = left.1 <= right.1;
                let (near, far) = if is_in_order {
                    (left, right)
                } else {
                    (right, left)
                };
                waiting[count] = (far.0 as u32, far.1);
                count += usize::from(far.1 < limit);
                (node, enters) = near;
                continue;
            }
            if enters < limit {
                for item in &self.items[shares.of(node - shares.leaves)] {
                    visit(item, &mut limit);
                }
            }
            if count == 0 {
                return;
            }
            count -= 1;
            (node, enters) = (waiting[count].0 as usize, waiting[count].1);
        }
    }
}

/// Deals items out evenly to a power of two of leaves.
#[derive(Clone, Copy)]
struct Shares {
    items: usize,
    leaves: usize,
}

impl Shares {
    #[inline]
    fn first(self, leaf: usize) -> usize {
        ((leaf as u64 * self.items as u64) >> self.leaves.trailing_zeros()) as usize
    }

    #[inline]
    fn of(self, leaf: usize) -> Range<usize> {
        self.first(leaf)..self.first(leaf + 1)
    }
}

/// Halves the centres of some leaves along their longest axis, and then each half.
fn sort(centers: &mut [(Vec3, u32)], leaves: Range<usize>, shares: Shares) {
    if leaves.len() == 1 {
        return;
    }
    let extent = Aabb::around(centers.iter().map(|&(at, _)| at)).size();
    let axis = extent.max_position();
    let middle = leaves.start.midpoint(leaves.end);
    let split = shares.first(middle) - shares.first(leaves.start);
    centers.select_nth_unstable_by(split, |one, other| one.0[axis].total_cmp(&other.0[axis]));
    let (low, high) = centers.split_at_mut(split);
    rayon::join(
        || sort(low, leaves.start..middle, shares),
        || sort(high, middle..leaves.end, shares),
    );
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_search_meets_every_box_on_the_ray_however_many_there_are() {
        for count in 0..70 {
            let numbers: Vec<u32> = (0..count).collect();
            let cube = |&number: &u32| {
                let corner = Vec3::new(number as f32, 2.0 * (number % 3) as f32, 0.0);
                Aabb::new(corner, corner + 1.0)
            };
            let ray = Ray::new(Vec3::new(-1.0, 0.5, 0.5), Vec3::X);
            let mut met = Vec::new();
            Bvh::new(&numbers, cube).search(&ray, f32::MAX, |number, &mut limit| {
                met.extend(ray.span(&cube(number), limit).map(|_| *number));
            });
            met.sort_unstable();
            assert_eq!(met, Vec::from_iter((0..count).step_by(3)));
        }
    }
}
