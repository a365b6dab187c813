//! The nodes that are shown, and their way towards those that should be.
//!
//! A *swap* replaces some of them by others of the same ground. It waits until the new ones are
//! whole, so there is never a hole or an overlap. Far tiles give way one level at a time.

mod choice;

use std::sync::Arc;

use bevy::math::FloatOrd;
use bevy::platform::collections::HashMap;
use bevy::prelude::*;

use self::choice::{Below, Choice, Present, choose};
use crate::cache::{Cache, Held, State};
use crate::content::{Drawable, Maps, Placements, Textured};
use crate::pass::Pass;
use crate::source::{Key, Source};
use crate::tree::{Address, Node};

/// A *patch*: a node with all that it shows. What has failed is left out.
pub(crate) struct Patch {
    pub(crate) node: Arc<Node>,
    pub(crate) lod: Option<usize>,
    pub(crate) ground: Option<Textured>,
    pub(crate) maps: Option<Held<Maps>>,
    pub(crate) water: Option<Textured>,
    pub(crate) roads: Option<Textured>,
    pub(crate) placements: Option<Held<Placements>>,
    pub(crate) key: Key,
}

#[derive(Default)]
pub(crate) struct Shown {
    /// With neighbours close together.
    patches: Vec<Patch>,
    pub(crate) horizon: Option<Textured>,
    /// For each swap that waits and can do without them, the old patches. The farthest come last.
    outdated: Vec<Vec<Address>>,
}

struct Swap {
    /// The top of the ground that it covers.
    node: Arc<Node>,
    old: Vec<Address>,
    /// Each with its LOD. None while it is not known which they are.
    new: Option<Vec<(Arc<Node>, Option<usize>)>>,
}

impl Shown {
    pub(crate) fn update(&mut self, pass: &mut Pass) {
        let horizon = pass
            .description
            .horizon
            .as_ref()
            .filter(|_| pass.viewers.has_camera());
        match horizon.map(|source| Textured::get(source, pass.cache, pass.limit)) {
            Some(State::Loading) => {}
            state => self.horizon = state.and_then(State::ready),
        }

        let present = self.present();
        let plan = Plan {
            choices: choose(&present, pass),
            present,
            addresses: self
                .patches
                .iter()
                .map(|patch| patch.node.address)
                .collect(),
        };
        let mut swaps = Vec::new();
        plan.list_swaps(&pass.description.root, &mut swaps);
        swaps.sort_by_cached_key(|swap| FloatOrd(pass.viewers.distance(swap.node.bounds)));

        let patches = self.patches.drain(..);
        let mut old: HashMap<_, _> = patches.map(|patch| (patch.node.address, patch)).collect();
        self.outdated.clear();
        for swap in swaps {
            match swap.load(pass.cache) {
                Some(new) => self.patches.extend(new),
                None => {
                    self.patches
                        .extend(swap.old.iter().filter_map(|it| old.remove(it)));
                    if swap.is_last() && !swap.old.is_empty() {
                        self.outdated.push(swap.old);
                    }
                }
            }
        }
        self.patches.sort_by_key(|patch| patch.node.address.order());
    }

    /// Drops the farthest patches that wait to be replaced, and tells whether there were any.
    pub(crate) fn drop_outdated(&mut self) -> bool {
        let Some(addresses) = self.outdated.pop() else {
            return false;
        };
        self.patches
            .retain(|patch| !addresses.contains(&patch.node.address));
        true
    }

    pub(crate) fn patches(&self) -> &[Patch] {
        &self.patches
    }

    pub(crate) fn patch(&self, address: Address) -> Option<&Patch> {
        self.patches
            .iter()
            .find(|patch| patch.node.address == address)
    }

    pub(crate) fn key(&self) -> Key {
        Key::of(
            self.patches
                .iter()
                .map(|patch| patch.key)
                .collect::<Vec<_>>(),
        )
    }

    /// The maps of its tiles, each after its area.
    pub(crate) fn tile_maps(&self) -> impl Iterator<Item = (Rect, Arc<Maps>)> {
        let tiles = self.patches.iter().filter(|patch| patch.node.is_tile());
        tiles.filter_map(|tile| Some((tile.node.area(), tile.maps.as_ref()?.value.clone())))
    }

    fn present(&self) -> Present {
        let mut present = Present::default();
        for Patch { node, lod, .. } in &self.patches {
            let error = lod.map_or(f32::INFINITY, |lod| node.lods[lod].error);
            present.errors.insert(node.address, error);
            for above in node.address.lineage().skip(1) {
                if !present.ancestors.insert(above) {
                    break;
                }
            }
        }
        present
    }
}

struct Plan {
    choices: HashMap<Address, Choice>,
    present: Present,
    /// Of all that is shown.
    addresses: Vec<Address>,
}

impl Plan {
    /// What no swap lists as old is no longer wanted.
    fn list_swaps(&self, node: &Arc<Node>, swaps: &mut Vec<Swap>) {
        let Some(Choice { lod, below }) = self.choices.get(&node.address) else {
            return;
        };
        let is_shown = self.present.errors.contains_key(&node.address);
        let is_split = self.present.ancestors.contains(&node.address);
        let has_own = node.is_tile() || lod.is_some();
        let new = match below {
            Below::Children(children) if is_shown => {
                self.first_pieces(children).filter(|it| !it.is_empty())
            }
            Below::Children(children) if is_split || !has_own => {
                return children
                    .iter()
                    .for_each(|child| self.list_swaps(child, swaps));
            }
            Below::Unknown if is_split || !has_own => None,
            Below::Nothing if !has_own => return,
            _ => Some(vec![(node.clone(), *lod)]),
        };
        let mut old = Vec::from_iter(is_shown.then_some(node.address));
        if is_split {
            old.extend(self.addresses.iter().filter(|&&it| node.address.covers(it)));
        }
        let node = node.clone();
        swaps.push(Swap { node, old, new });
    }

    /// The highest nodes, from `nodes` down, that have something to show.
    fn first_pieces(&self, nodes: &[Arc<Node>]) -> Option<Vec<(Arc<Node>, Option<usize>)>> {
        let mut pieces = Vec::new();
        for node in nodes {
            match self.choices.get(&node.address) {
                Some(Choice { lod, .. }) if lod.is_some() || node.is_tile() => {
                    pieces.push((node.clone(), *lod))
                }
                Some(Choice {
                    below: Below::Children(children),
                    ..
                }) => pieces.extend(self.first_pieces(children)?),
                Some(Choice {
                    below: Below::Unknown,
                    ..
                }) => return None,
                _ => {}
            }
        }
        Some(pieces)
    }
}

impl Swap {
    /// The new patches, once they can take over.
    fn load(&self, cache: &mut Cache) -> Option<Vec<Patch>> {
        let new = self.new.as_ref()?.iter();
        let patches: Vec<_> = new
            .map(|(node, lod)| Patch::load(node, *lod, cache))
            .collect();
        let patches: Vec<_> = patches.into_iter().collect::<Option<_>>()?;
        // A tile whose new files are all bad keeps what it has.
        let is_lost = |patch: &Patch| patch.ground.is_none() && !patch.node.lods.is_empty();
        let keeps_old = self.node.is_tile() && !self.old.is_empty() && patches.iter().any(is_lost);
        (!keeps_old).then_some(patches)
    }

    /// Whether it leads to its own node, which can be loaded without the old patches.
    fn is_last(&self) -> bool {
        matches!(self.new.as_deref(), Some([(node, _)]) if node.address == self.node.address)
    }
}

impl Patch {
    /// Asks for all of it, and gives it once nothing is left to wait for.
    fn load(node: &Arc<Node>, lod: Option<usize>, cache: &mut Cache) -> Option<Self> {
        let mut textured = |source: Option<&Source<Drawable>>| {
            source.map_or(State::Failed, |source| {
                Textured::get(source, cache, u64::MAX)
            })
        };
        let ground = textured(lod.map(|lod| &node.lods[lod].mesh));
        let (water, roads) = (textured(node.water.as_ref()), textured(node.roads.as_ref()));
        let maps = cache
            .first_sound(&node.maps)
            .map_or(State::Failed, |it| cache.get(it));
        let placements = node
            .placements
            .as_ref()
            .map_or(State::Failed, |it| cache.get(it));

        let (ground, water, roads) = (ground.finished()?, water.finished()?, roads.finished()?);
        let (maps, placements) = (maps.finished()?, placements.finished()?);
        let meshes = [&ground, &water, &roads].map(|mesh| mesh.as_ref().map(|it| it.key));
        let others = [
            maps.as_ref().map(|it| it.key),
            placements.as_ref().map(|it| it.key),
        ];
        Some(Self {
            key: Key::of((node.address, lod, meshes, others)),
            node: node.clone(),
            lod,
            ground,
            maps,
            water,
            roads,
            placements,
        })
    }
}
