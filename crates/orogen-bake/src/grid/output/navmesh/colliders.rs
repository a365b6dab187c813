//! Gathers what a character meets around a place: the colliders of the ground, the roads and the
//! placements, the water, and where roads run.
//!
//! They come from the tiles as the library makes them, so the navmesh has what the files have.

use std::collections::{BTreeMap, BTreeSet};
use std::sync::{Arc, Mutex, OnceLock};

use glam::{DAffine3, DVec3, Quat, UVec2, Vec2, Vec3};
use lru::LruCache;
use orogen_core::{Index, Rect, Window};
use orogen_model::{ModelSource, Variation};
use orogen_navmesh::{Body, Role, Shape};
use orogen_placement::Placement;
use orogen_recipe::Color;
use orogen_road::Roadway;
use orogen_stage::{FitError, PropInstance};
use orogen_work::sync::locked;
use orogen_work::{Cancel, Cancelled, Evaluation, Fingerprint};

use crate::grid::output::draping::finest;
use crate::grid::terrain::Terrain;
use crate::grid::tiles::TileOutputs;
use crate::job::Failure;
use crate::tile::TileMesh;

/// About the most bytes of the tiles that are kept for their neighbours.
const KEPT_BYTES: usize = 96 << 20;

pub(super) struct Colliders {
    /// Its recipe asks for a collider, and for no images.
    terrain: Terrain,
    outputs: TileOutputs,
    /// By the name of their placements.
    models: BTreeMap<String, ModelColliders>,
    /// The metres from its origin that a scattered collider may reach.
    scatter_reach: f32,
    /// Each prop and piece of a row, under all that its collider may reach.
    props: Vec<PropInstance>,
    prop_index: Index<usize>,
    /// That of each tile, once it is known.
    fingerprints: Vec<OnceLock<Fingerprint>>,
    recent: Mutex<RecentTiles>,
}

struct ModelColliders {
    /// One for each variation.
    shapes: Vec<Arc<Shape>>,
    role: Role,
    /// A hash of what the model is made from.
    contents: String,
}

/// The bodies of the tiles that were used last, each with its bytes.
struct RecentTiles {
    tiles: LruCache<UVec2, (Arc<[Body]>, usize)>,
    bytes: usize,
}

impl Colliders {
    pub(super) fn new(grid: &Terrain, evaluation: &Evaluation) -> Result<Self, Cancelled> {
        let mut models = BTreeMap::new();
        for (_, name, source) in grid.recipe.placed() {
            if let Some(source) = source {
                models.insert(
                    name.to_owned(),
                    ModelColliders::new(grid, source, evaluation)?,
                );
            }
        }
        let reach = |name: &str, scale: f32| models.get(name).map_or(0.0, |it| scale * it.reach());
        let rules = grid.recipe.scatter.iter();
        let scatter_reach = rules.map(|rule| reach(&rule.name, rule.largest_scale()));
        let props: Vec<PropInstance> = grid.stack.instances().cloned().collect();
        let reached = |it: &PropInstance| Rect::around([it.at]).grown(reach(&it.name, it.scale));
        let terrain = with_collider_only(grid);
        let tiles = grid.tiling().count().element_product() as usize;
        Ok(Self {
            outputs: TileOutputs::new(&terrain, evaluation)?,
            terrain,
            scatter_reach: scatter_reach.fold(0.0, f32::max),
            prop_index: Index::new(props.iter().map(reached).zip(0..)),
            props,
            models,
            fingerprints: vec![OnceLock::new(); tiles],
            recent: Mutex::new(RecentTiles {
                tiles: LruCache::unbounded(),
                bytes: 0,
            }),
        })
    }

    /// All the bodies that reach into `rect`, among others.
    pub(super) fn within(&self, rect: Rect, cancel: Cancel) -> Result<Vec<Arc<[Body]>>, Failure> {
        let roads = quads(&self.road_quads(rect), Role::Road);
        // Without `water`, a landscape's sea has no mesh.
        let bare_sea = self.bare_sea().map(|level| {
            let Rect { min, max } = rect;
            [min, min.with_y(max.y), max, max.with_y(min.y)].map(|at| Vec3::new(at.x, level, at.y))
        });
        let mut groups = vec![[roads, quads(bare_sea.as_slice(), Role::Water)].into()];
        for tile in self.tiles_reaching(rect) {
            groups.push(self.of_tile(tile.into(), cancel)?);
        }
        Ok(groups)
    }

    /// Covers all of [`Self::within`] that reaches into `rect`.
    pub(super) fn fingerprint(&self, rect: Rect) -> Fingerprint {
        let scattered = self.terrain.recipe.scatter.iter().map(|rule| &*rule.name);
        let names = scattered.chain(self.props_reaching(rect).map(|prop| &*prop.name));
        let contents = |name| Some((name, &self.models.get(name)?.contents));
        let models: BTreeSet<_> = names.filter_map(contents).collect();
        let own = Fingerprint::default().with(&(models, self.road_quads(rect), self.bare_sea()));
        let tiles = self.tiles_reaching(rect).into_iter();
        tiles.fold(own, |sum, tile| {
            sum.with_part(self.tile_fingerprint(tile.into()))
        })
    }

    fn tile_fingerprint(&self, tile: UVec2) -> &Fingerprint {
        let number = tile.y * self.terrain.tiling().count().x + tile.x;
        let known = &self.fingerprints[number as usize];
        // No thread waits here, since the one that it waited for could be waiting for it.
        known.get().unwrap_or_else(|| {
            let window = self.terrain.tile_window(tile);
            let outputs = self.outputs.fingerprint(&self.terrain, window);
            known.get_or_init(|| Fingerprint::default().with(&outputs))
        })
    }

    fn bare_sea(&self) -> Option<f32> {
        let has_mesh = self.terrain.scene.water.is_some();
        self.terrain.recipe.sea_level().filter(|_| !has_mesh)
    }

    fn props_reaching(&self, rect: Rect) -> impl Iterator<Item = &PropInstance> {
        let numbers = self.prop_index.meeting(rect).into_iter();
        numbers.map(|number| &self.props[number])
    }

    /// The tiles that have anything in `rect`.
    fn tiles_reaching(&self, rect: Rect) -> BTreeSet<[u32; 2]> {
        let cell = self.terrain.lattice().spacing();
        let homes = self
            .props_reaching(rect)
            .map(|prop| Rect::around([prop.at]));
        let places = homes.chain([rect.grown(self.scatter_reach)]);
        let tile_at = |at: Vec2| {
            let tiling = self.terrain.tiling();
            let sample = (at / cell)
                .as_uvec2()
                .saturating_sub(self.terrain.window().start);
            (sample / tiling.cells).min(tiling.count() - 1)
        };
        // Rounding decides which tile has a point on a side.
        let tiles_in = |Rect { min, max }| Window {
            start: tile_at(min - cell / 2.0),
            end: tile_at(max + cell / 2.0) + 1,
        };
        let tiles = places.map(tiles_in).flat_map(Window::samples);
        tiles.map(Into::into).collect()
    }

    /// The surface of each segment of a road in `rect`, whether or not it has a mesh.
    fn road_quads(&self, rect: Rect) -> Vec<[Vec3; 4]> {
        let mut quads = Vec::new();
        for road in Roadway::all(&self.terrain.stack) {
            let edge = |point: usize, side: f32| {
                let across = side * road.centreline.width() / 2.0 * road.centreline.across(point);
                road.point(point) + Vec3::new(across.x, 0.0, across.y)
            };
            let quad = |it| {
                [
                    edge(it, -1.0),
                    edge(it, 1.0),
                    edge(it + 1, 1.0),
                    edge(it + 1, -1.0),
                ]
            };
            quads.extend(road.centreline.segments_near(rect, 0.0).map(quad));
        }
        quads
    }

    fn of_tile(&self, tile: UVec2, cancel: Cancel) -> Result<Arc<[Body]>, Failure> {
        if let Some((bodies, _)) = locked(&self.recent).tiles.get(&tile) {
            return Ok(Arc::clone(bodies));
        }
        let made = self.outputs.tile(&self.terrain, tile, cancel)?;
        let meshes = [
            (made.collider, Role::Terrain),
            (made.roads_collider, Role::Structure),
            (made.water, Role::Water),
        ];
        let mut bodies = Vec::new();
        let mut bytes = 0;
        for (mesh, role) in meshes
            .into_iter()
            .filter_map(|(it, role)| Some((it?, role)))
        {
            bytes += size_of_val(&*mesh.positions) + size_of_val(&*mesh.triangles);
            bodies.push(mesh_body(mesh, role));
        }
        for (name, placements) in &made.placements {
            if let Some(model) = self.models.get(name) {
                bodies.extend(placements.iter().filter_map(|it| model.placed(it)));
            }
        }
        let bodies: Arc<[Body]> = bodies.into();
        locked(&self.recent).add(tile, Arc::clone(&bodies), bytes + size_of_val(&*bodies));
        Ok(bodies)
    }
}

/// A game whose terrain has no collider uses the finest level of detail, and so does this.
fn with_collider_only(grid: &Terrain) -> Terrain {
    let mut terrain = grid.clone();
    terrain.recipe.cover.clear();
    let output = &mut terrain.recipe.output;
    let finest = output.lods().get(finest(output.lods())).copied();
    output.collider = output.collider.or(finest);
    output.navmesh = None;
    output.color = Some(Color::Plain);
    output.splat_maps = Some(false);
    terrain
}

fn mesh_body(mesh: TileMesh, role: Role) -> Body {
    let (origin, surface) = mesh.into_placed();
    Body {
        shape: Arc::new(Shape::new(surface.positions, surface.triangles)),
        transform: DAffine3::from_translation(origin.into()),
        role,
    }
}

fn quads(quads: &[[Vec3; 4]], role: Role) -> Body {
    let firsts = (0..quads.len() as u32).map(|quad| 4 * quad);
    let triangles = firsts.flat_map(|it| [[it, it + 1, it + 2], [it, it + 2, it + 3]]);
    Body {
        shape: Arc::new(Shape::new(quads.concat(), triangles.collect())),
        transform: DAffine3::IDENTITY,
        role,
    }
}

impl ModelColliders {
    fn new(
        grid: &Terrain,
        source: &ModelSource,
        evaluation: &Evaluation,
    ) -> Result<Self, Cancelled> {
        let shape = |Variation { collider, .. }: &Variation| {
            Arc::new(Shape::new(
                collider.positions.clone(),
                collider.triangles.clone(),
            ))
        };
        let shapes = match grid.models.find(source).map(|it| it.make(evaluation)) {
            Some(Ok(model)) => model.variations.iter().map(shape).collect(),
            Some(Err(FitError::Cancelled)) => return Err(Cancelled),
            // The model's own output reports that.
            Some(Err(FitError::Refused(_))) | None => Vec::new(),
        };
        Ok(Self {
            shapes,
            // No built-in model has a top that an agent could get onto.
            role: source.path().map_or(Role::Obstacle, |_| Role::Platform),
            contents: grid.models.contents(source),
        })
    }

    fn reach(&self) -> f32 {
        let reaches = self.shapes.iter().map(|shape| shape.reach() as f32);
        reaches.fold(0.0, f32::max)
    }

    fn placed(&self, placement: &Placement) -> Option<Body> {
        Some(Body {
            shape: Arc::clone(self.shapes.get(usize::from(placement.variation))?),
            transform: DAffine3::from_scale_rotation_translation(
                DVec3::splat(placement.scale.into()),
                Quat::from_array(placement.quaternion()).as_dquat(),
                Vec3::from(placement.position).into(),
            ),
            role: self.role,
        })
    }
}

impl RecentTiles {
    fn add(&mut self, tile: UVec2, bodies: Arc<[Body]>, bytes: usize) {
        self.bytes += bytes;
        if let Some((_, replaced)) = self.tiles.put(tile, (bodies, bytes)) {
            self.bytes -= replaced;
        }
        while self.bytes > KEPT_BYTES
            && let Some((_, (_, dropped))) = self.tiles.pop_lru()
        {
            self.bytes -= dropped;
        }
    }
}
