//! Stands a rule's cover on the ground that is shown, in blocks that are kept while a camera is near.

use std::sync::{Arc, Mutex, PoisonError};

use bevy::math::bounding::Aabb3d;
use bevy::math::{DVec2, FloatOrd};
use bevy::platform::collections::{HashMap, HashSet};
use bevy::prelude::*;

use super::batcher::{Batcher, Instance, Thinning};
use super::placing::{CoverInstance, DensityMap, cover_instances, reach};
use crate::cache::{Held, State};
use crate::content::{Drawable, Hit, Maps, Texels, Trimesh};
use crate::manifest::CoverRule;
use crate::pass::Pass;
use crate::shown::Shown;
use crate::source::Key;
use crate::tree::Address;
use crate::viewers::{STRIDE, Viewers, point};

/// The metres along a block's side.
const BLOCK: f32 = 16.0;
/// The metres that a camera may move before the next batches are there.
const MARGIN: f32 = 2.0 * STRIDE;
/// A rule's range is shortened to so many cells, which keeps its instances to about 250,000.
const MOST_CELLS: f32 = 560.0;

#[derive(Default)]
pub(super) struct Cover {
    /// The density maps of the tiles in range. None while one of them is loading.
    maps: Option<Vec<(Address, Held<Texels>)>>,
    blocks: Arc<Mutex<Blocks>>,
}

/// By their tile's key, and their column and row.
type Blocks = HashMap<(Key, IVec2), Vec<Standing>>;

struct Standing {
    instance: Instance,
    variation: u8,
    rank: f32,
}

/// All that a task needs to batch the cover.
pub(super) struct Job {
    rule: CoverRule,
    tiles: Vec<CoveredTile>,
    viewers: Viewers,
    blocks: Arc<Mutex<Blocks>>,
}

struct CoveredTile {
    key: Key,
    bounds: Aabb3d,
    density: Arc<Texels>,
    ground: Arc<Drawable>,
    maps: Option<Arc<Maps>>,
}

fn range(rule: &CoverRule) -> f32 {
    rule.range.min(MOST_CELLS * rule.cell as f32)
}

impl Cover {
    pub(super) fn load(&mut self, rule: usize, pass: &mut Pass) {
        let nearby = pass.nearby(
            range(&pass.description.cover[rule]) + MARGIN,
            Viewers::distance,
        );
        let is_awaited = |page| matches!(page, State::Loading);
        let mut is_loading = nearby
            .unknown
            .iter()
            .any(|node| is_awaited(node.children(pass.cache, pass.limit)));
        let mut maps = Vec::new();
        for tile in &nearby.tiles {
            match tile
                .cover
                .get(rule)
                .and_then(Option::as_ref)
                .map(|map| pass.get(map))
            {
                Some(State::Ready(map)) => maps.push((tile.address, map)),
                Some(State::Loading) => is_loading = true,
                Some(State::Failed) | None => {}
            }
        }
        self.maps = (!is_loading).then_some(maps);
    }

    pub(super) fn job(&self, rule: &CoverRule, shown: &Shown, pass: &Pass) -> Option<Job> {
        let tiles = self.maps.as_ref()?.iter().filter_map(|(address, density)| {
            let patch = shown.patch(*address)?;
            Some(CoveredTile {
                key: Key::of((patch.key, density.key)),
                bounds: patch.node.bounds,
                density: density.value.clone(),
                ground: patch.ground.as_ref()?.drawable.value.clone(),
                maps: patch.maps.as_ref().map(|maps| maps.value.clone()),
            })
        });
        Some(Job {
            rule: CoverRule {
                range: range(rule),
                ..rule.clone()
            },
            tiles: tiles.collect(),
            viewers: pass.viewers.clone(),
            blocks: self.blocks.clone(),
        })
    }
}

impl Job {
    pub(super) fn key(&self) -> Key {
        Key::of(self.tiles.iter().map(|tile| tile.key).collect::<Vec<_>>())
    }

    pub(super) fn run(self, mut batcher: Batcher) -> Batcher {
        let CoverRule {
            range,
            ground_color,
            ..
        } = self.rule;
        batcher.thinning = Some(Thinning {
            range,
            ground_color,
        });
        let Some(model) = batcher.model(&self.rule.model) else {
            return batcher;
        };
        let mut blocks = self.blocks.lock().unwrap_or_else(PoisonError::into_inner);
        let mut old = std::mem::take(&mut *blocks);
        for tile in &self.tiles {
            for (block, distance) in self.blocks_in_range(tile) {
                let key = (tile.key, block);
                let all = old
                    .remove(&key)
                    .unwrap_or_else(|| tile.populate(&self.rule, block));
                let limit = |standing: &Standing| reach(range, standing.rank) + MARGIN;
                for standing in all.iter().take_while(|it| distance < limit(it)) {
                    let foot = point(tile.ground.origin + standing.instance.position);
                    if self.viewers.distance(foot) < limit(standing) {
                        let pixels_per_metre = self.viewers.pixels_per_metre(foot);
                        model.add(
                            standing.variation,
                            tile.ground.origin,
                            standing.instance,
                            pixels_per_metre,
                        );
                    }
                }
                blocks.insert(key, all);
            }
        }
        batcher
    }

    /// Each with its distance from the nearest camera.
    fn blocks_in_range(&self, tile: &CoveredTile) -> Vec<(IVec2, f32)> {
        let limit = self.rule.range + MARGIN;
        let (mut seen, mut found) = (HashSet::new(), Vec::new());
        for camera in self.viewers.camera_positions() {
            let around = Rect::from_center_half_size(camera.xz(), Vec2::splat(limit));
            let area = around.intersect(tile.area());
            let [first, last] =
                [area.min, area.max].map(|corner| (corner / BLOCK).floor().as_ivec2());
            let rows = first.y..=last.y;
            for block in
                rows.flat_map(|row| (first.x..=last.x).map(move |column| ivec2(column, row)))
            {
                let Rect { min, max } = area_of(block);
                let distance = self.viewers.distance(Aabb3d {
                    min: vec3a(min.x, tile.bounds.min.y, min.y),
                    max: vec3a(max.x, tile.bounds.max.y, max.y),
                });
                if distance < limit && seen.insert(block) {
                    found.push((block, distance));
                }
            }
        }
        found
    }
}

fn area_of(block: IVec2) -> Rect {
    Rect::from_corners(BLOCK * block.as_vec2(), BLOCK * (block + 1).as_vec2())
}

impl CoveredTile {
    fn area(&self) -> Rect {
        Rect::from_corners(self.bounds.min.xz(), self.bounds.max.xz())
    }

    /// Those that show from farthest away come first.
    fn populate(&self, rule: &CoverRule, block: IVec2) -> Vec<Standing> {
        let first = (self.area().min.as_dvec2() / DVec2::from(rule.texel))
            .round()
            .as_i64vec2();
        let map = DensityMap {
            first,
            texels: &self.density,
        };
        let Rect { min, max } = area_of(block);
        let instances = cover_instances(rule, &map, min.as_dvec2(), max.as_dvec2());

        let origin = self.ground.origin.xz();
        let walkables = self
            .ground
            .submeshes
            .iter()
            .filter(|it| it.rock.is_none())
            .filter_map(|it| it.walkable.as_ref());
        let ground: Vec<_> = walkables
            .map(|it| it.cropped(Rect::from_corners(min - origin, max - origin)))
            .collect();
        let mut all: Vec<_> = instances
            .iter()
            .filter_map(|placed| self.stand(placed, rule, &ground))
            .collect();
        all.sort_by_key(|standing| FloatOrd(standing.rank));
        all
    }

    fn stand(
        &self,
        placed: &CoverInstance,
        rule: &CoverRule,
        ground: &[Trimesh],
    ) -> Option<Standing> {
        let local = (placed.position - self.ground.origin.xz().as_dvec2()).as_vec2();
        let hits = ground.iter().flat_map(|mesh| mesh.hits(local));
        let Hit { height, normal } = hits.max_by_key(|hit| FloatOrd(hit.height))?;
        let lean = Quat::from_rotation_arc(Vec3::Y, Vec3::Y.lerp(normal, rule.align).normalize());
        let place = Transform {
            translation: vec3(local.x, height, local.y),
            rotation: lean * Quat::from_rotation_y(placed.rotation.to_radians()),
            scale: Vec3::splat(placed.scale),
        };
        let across = (placed.position.as_vec2() - self.area().min) / self.area().size();
        let color = match &self.maps {
            Some(maps) => maps.color_at(across),
            None => self.ground.submeshes.first()?.mean_color,
        };
        Some(Standing {
            instance: Instance::new(place).on_ground(color, normal, placed.rank),
            variation: placed.variation,
            rank: placed.rank,
        })
    }
}
