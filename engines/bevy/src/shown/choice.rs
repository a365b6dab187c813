//! Chooses what a terrain should show, by its error on screen and within a budget.
//!
//! It starts with the root, and each step goes to the node that looks worst. A far tile still counts
//! once it has given way, so all that shows on the way to the choice fits too.

use std::cmp::Reverse;
use std::collections::BinaryHeap;
use std::sync::Arc;

use bevy::math::FloatOrd;
use bevy::platform::collections::{HashMap, HashSet};

use crate::cache::State;
use crate::pass::{Pass, is_within};
use crate::tree::{Address, Children, Node};

/// A finer piece gives way only to one that is within this share of the limit, so that none flickers.
const HYSTERESIS: f32 = 0.8;

/// What is shown so far.
#[derive(Default)]
pub(super) struct Present {
    /// The error of each node's ground, in metres.
    pub(super) errors: HashMap<Address, f32>,
    /// All that lie above those.
    pub(super) ancestors: HashSet<Address>,
}

/// What should become of a node. One that has none is not shown.
pub(super) struct Choice {
    /// None if it has no ground, or all of it has failed.
    pub(super) lod: Option<usize>,
    pub(super) below: Below,
}

pub(super) enum Below {
    /// It shows itself.
    Nothing,
    /// It should give way, but its page is not there.
    Unknown,
    Children(Vec<Arc<Node>>),
}

pub(super) fn choose(present: &Present, pass: &mut Pass) -> HashMap<Address, Choice> {
    let root = pass.description.root.clone();
    let mut chooser = Chooser {
        left: pass.limit.saturating_sub(pass.cache.wanted_bytes()),
        pass,
        present,
        choices: HashMap::new(),
        nodes: Vec::new(),
        steps: BinaryHeap::new(),
    };
    if chooser.is_in_view(&root) {
        chooser.queue(root, f32::INFINITY);
    }
    while let Some((.., index)) = chooser.steps.pop() {
        chooser.step(chooser.nodes[index].clone());
    }
    chooser.choices
}

struct Chooser<'a, 'b> {
    pass: &'a mut Pass<'b>,
    present: &'a Present,
    /// The bytes that are not spent.
    left: u64,
    choices: HashMap<Address, Choice>,
    nodes: Vec<Arc<Node>>,
    /// The pixels and the distance of each of `nodes` that waits, with its index.
    steps: BinaryHeap<(FloatOrd, Reverse<FloatOrd>, usize)>,
}

impl Chooser<'_, '_> {
    fn step(&mut self, node: Arc<Node>) {
        match self.choices.get(&node.address).map(|choice| choice.lod) {
            None => {
                let cost = self.first_cost(&node);
                if self.spend(cost) {
                    self.admit(node);
                }
            }
            Some(Some(lod)) if node.is_tile() => self.refine(node, lod),
            Some(lod) => {
                let below = self.split(&node, lod.is_none());
                self.choices.insert(node.address, Choice { lod, below });
            }
        }
    }

    /// Gives it its cheapest ground, which has been paid for.
    fn admit(&mut self, node: Arc<Node>) {
        let lod = self.cheapest_below(&node, f32::INFINITY);
        self.set(node, lod);
    }

    fn refine(&mut self, tile: Arc<Node>, lod: usize) {
        let Some(finer) = self.cheapest_below(&tile, tile.lods[lod].error) else {
            return;
        };
        let more = self
            .lod_cost(&tile, finer)
            .saturating_sub(self.lod_cost(&tile, lod));
        if self.spend(more) {
            self.set(tile, Some(finer));
        }
    }

    /// The children of a group come one by one while they fit, and those of a far tile all at once.
    fn split(&mut self, node: &Node, is_group: bool) -> Below {
        if let Children::Paged(page) = &node.children
            && !self.spend(self.pass.cache.cost(page))
        {
            return Below::Nothing;
        }
        let State::Ready(mut children) = node.children(self.pass.cache, u64::MAX) else {
            return Below::Unknown;
        };
        children.retain(|child| self.is_in_view(child));
        if is_group {
            for child in &children {
                self.queue(child.clone(), f32::INFINITY);
            }
            return Below::Children(children);
        }
        let cost = children.iter().map(|child| self.first_cost(child)).sum();
        if children.is_empty() || !self.spend(cost) {
            return Below::Nothing;
        }
        for child in &children {
            self.admit(child.clone());
        }
        Below::Children(children)
    }

    /// Notes a node's LOD, and queues it if that is not good enough.
    fn set(&mut self, node: Arc<Node>, lod: Option<usize>) {
        let below = Below::Nothing;
        self.choices.insert(node.address, Choice { lod, below });
        let Some(error) = lod.map(|lod| node.lods[lod].error) else {
            if !node.is_tile() {
                self.queue(node, f32::INFINITY);
            }
            return;
        };
        let shown = self.present.errors.get(&node.address);
        let has_finer =
            self.present.ancestors.contains(&node.address) || shown.is_some_and(|&it| it < error);
        let limit = self.pass.terrain.pixel_error * if has_finer { HYSTERESIS } else { 1.0 };
        let pixels = error * self.pass.viewers.pixels_per_metre(node.bounds);
        if pixels > limit {
            self.queue(node, pixels);
        }
    }

    fn queue(&mut self, node: Arc<Node>, pixels: f32) {
        let distance = FloatOrd(self.pass.viewers.distance(node.bounds));
        self.steps
            .push((FloatOrd(pixels), Reverse(distance), self.nodes.len()));
        self.nodes.push(node);
    }

    fn is_in_view(&self, node: &Node) -> bool {
        let distance = self.pass.viewers.distance(node.bounds);
        is_within(distance, self.pass.terrain.view_distance)
    }

    fn cheapest_below(&mut self, node: &Node, error: f32) -> Option<usize> {
        let cache = &mut *self.pass.cache;
        let lods = node.lods.iter().enumerate();
        let usable = lods.filter(|(_, lod)| lod.error < error && !cache.has_failed(&lod.mesh));
        let cheapest = usable.min_by_key(|(_, lod)| (lod.mesh.estimate, FloatOrd(lod.error)));
        cheapest.map(|(index, _)| index)
    }

    /// That of its cheapest ground, with all that shows on it.
    fn first_cost(&mut self, node: &Node) -> u64 {
        let lod = self.cheapest_below(node, f32::INFINITY);
        if lod.is_none() && !node.is_tile() {
            return 0;
        }
        let cache = &*self.pass.cache;
        let meshes = node
            .water
            .iter()
            .chain(&node.roads)
            .map(|it| cache.cost(it));
        let maps = node.maps.first().map(|it| cache.cost(it));
        let placements = node.placements.as_ref().map(|it| cache.cost(it));
        let ground = lod.map(|lod| self.lod_cost(node, lod));
        meshes.chain(maps).chain(placements).chain(ground).sum()
    }

    fn lod_cost(&self, node: &Node, lod: usize) -> u64 {
        let lod = &node.lods[lod];
        self.pass.cache.cost(&lod.mesh) + lod.image_bytes
    }

    fn spend(&mut self, bytes: u64) -> bool {
        let left = self.left.checked_sub(bytes);
        self.left = left.unwrap_or(self.left);
        left.is_some()
    }
}

#[cfg(test)]
mod tests {
    use bevy::math::bounding::Aabb3d;
    use bevy::prelude::*;

    use super::*;
    use crate::cache::Cache;
    use crate::error::Error;
    use crate::manifest::Description;
    use crate::source::Source;
    use crate::terrain::Terrain;
    use crate::tree::{Children, Lod};
    use crate::viewers::Viewers;

    const PLENTY: u64 = u64::MAX;
    const LODS: &[(f32, u64)] = &[(0.0, 1000), (1.0, 100), (4.0, 10)];
    const ROOT: Address = Address {
        level: 3,
        tile: UVec2::ZERO,
    };

    /// The camera sees a metre of it as so many pixels. Each LOD is an error and its bytes.
    fn node(address: Address, pixels_per_metre: f32, lods: &[(f32, u64)]) -> Node {
        let lod = |&(error, bytes): &(f32, u64)| Lod {
            error,
            mesh: Source::computed("", (address, bytes), |_| Err(Error::Damaged)).estimated(bytes),
            image_bytes: 0,
        };
        let bounds = Aabb3d::new(Vec3::X * 1024.0 / pixels_per_metre, Vec3::ZERO);
        Node {
            lods: lods.iter().map(lod).collect(),
            ..Node::new(address, bounds)
        }
    }

    fn tile(column: usize) -> Address {
        let tile = UVec2::new(column as u32, 0);
        Address { level: 0, tile }
    }

    /// The LOD of each tile that is shown, under a root with `far` for its own.
    fn chosen(
        far: &[(f32, u64)],
        tiles: &[f32],
        lods: &[(f32, u64)],
        present: &Present,
        limit: u64,
    ) -> Vec<usize> {
        let child = |(column, &pixels)| Arc::new(node(tile(column), pixels, lods));
        let root = Node {
            children: Children::Listed(tiles.iter().enumerate().map(child).collect()),
            ..node(ROOT, tiles[0], far)
        };
        let mut pass = Pass {
            terrain: &Terrain::new(default()),
            description: &Description::bare(root),
            viewers: &Viewers::at(Vec3::ZERO, 1024.0),
            cache: &mut Cache::default(),
            limit,
        };
        let choices = choose(present, &mut pass);
        (0..tiles.len())
            .filter_map(|column| choices.get(&tile(column))?.lod)
            .collect()
    }

    fn grouped(tiles: &[f32], limit: u64) -> Vec<usize> {
        chosen(&[], tiles, LODS, &default(), limit)
    }

    #[test]
    fn each_tile_gets_the_cheapest_level_that_looks_good_enough() {
        assert_eq!(
            grouped(&[100.0, 2.1, 2.0, 0.6, 0.5], PLENTY),
            [0, 0, 1, 1, 2]
        );
    }

    #[test]
    fn a_tight_budget_goes_to_the_tile_that_looks_worst() {
        assert_eq!(grouped(&[100.0, 50.0], 100 + 10), [1, 2]);
        assert_eq!(grouped(&[100.0, 50.0], 1000 + 99), [1, 1]);
        assert_eq!(grouped(&[100.0, 50.0], 1000 + 100), [0, 1]);
    }

    #[test]
    fn the_farthest_tiles_go_when_even_the_cheapest_levels_do_not_fit() {
        assert_eq!(grouped(&[100.0, 50.0, 1.0], 29), [2, 2]);
        assert!(grouped(&[100.0, 50.0, 1.0], 9).is_empty());
    }

    #[test]
    fn a_level_that_is_dearer_and_no_better_is_never_taken() {
        let lods = [(2.0, 500), (4.0, 10), (1.0, 100)];
        assert_eq!(chosen(&[], &[1.0], &lods, &default(), PLENTY), [2]);
    }

    #[test]
    fn the_finest_level_stands_when_none_is_good_enough() {
        let lods = [(0.5, 100), (4.0, 10)];
        assert_eq!(chosen(&[], &[1000.0], &lods, &default(), PLENTY), [0]);
    }

    #[test]
    fn no_budget_is_exceeded() {
        for limit in 0..4000 {
            let lods = grouped(&[100.0, 30.0, 3.0, 1.0, 0.2], limit);
            assert!(lods.iter().map(|&lod| LODS[lod].1).sum::<u64>() <= limit);
        }
    }

    #[test]
    fn a_far_tile_gives_way_to_all_its_children_or_to_none() {
        let under = |error, limit| chosen(&[(error, 7)], &[0.25, 0.25], LODS, &default(), limit);
        assert!(under(8.0, PLENTY).is_empty());
        assert!(under(9.0, 7 + 19).is_empty());
        assert_eq!(under(9.0, 7 + 20), [2, 2]);
    }

    #[test]
    fn a_finer_piece_stays_until_the_coarser_is_well_within_the_limit() {
        let present = Present {
            errors: [(tile(0), 0.0)].into(),
            ancestors: [ROOT].into(),
        };
        assert_eq!(chosen(&[(1.0, 7)], &[1.7], LODS, &present, PLENTY), [0]);
        assert!(chosen(&[(1.0, 7)], &[1.5], LODS, &present, PLENTY).is_empty());
        assert_eq!(chosen(&[], &[1.5], LODS, &present, PLENTY), [1]);
    }
}
