//! The ground and the roads at a point, as the reference shading has them.

use glam::{Vec2, Vec3, Vec3Swizzles, Vec4};
use orogen_bake::sketch::{EARTH, RockPart, Scenery, ShownTile};
use orogen_texture::{
    Encoding, GroundLayer, GroundPoint, GroundShader, MappedPoint, RockPoint, Shaded,
};

use crate::tint::STONE;
use crate::trace::MeshHit;

pub(super) struct GroundPainter {
    materials: GroundShader,
    roads: GroundShader,
    road_layers: Vec<GroundLayer>,
}

impl GroundPainter {
    pub(super) fn new(scenery: &Scenery) -> Self {
        let mut road_layers = Vec::new();
        let tiles = scenery.tiles.iter().chain(&scenery.finer_tiles);
        for part in tiles.flat_map(|tile| &tile.roads) {
            if !road_layers.contains(&part.layer) {
                road_layers.push(part.layer.clone());
            }
        }
        Self {
            materials: GroundShader::new(&scenery.materials),
            roads: GroundShader::new(&road_layers),
            road_layers,
        }
    }

    /// The ground of a tile where a pixel spans `footprint` metres.
    pub(super) fn ground(
        &self,
        tile: &ShownTile,
        hit: &MeshHit,
        at: Vec3,
        footprint: f32,
    ) -> Shaded {
        let weights = tile.maps.weights(tile.map_uv(at.xz()));
        let baked = baked(tile, hit, at.xz(), &weights);
        let normal = normal(tile, hit, at.xz());
        if weights.is_empty() {
            return matt(baked, normal);
        }
        self.materials.shade(&GroundPoint {
            position: at,
            normal,
            weights: &weights,
            baked,
            footprint,
        })
    }

    /// The same for its rock.
    pub(super) fn rock(
        &self,
        tile: &ShownTile,
        part: &RockPart,
        hit: &MeshHit,
        at: Vec3,
        footprint: f32,
    ) -> Shaded {
        let point = RockPoint {
            lining: part.lining,
            color: hit.color().unwrap_or_default(),
            normal: hit.normal(),
        };
        let mut weights = tile.maps.weights(tile.map_uv(at.xz()));
        let mut baked = point.baked(tile.maps.color(tile.map_uv(at.xz()), &weights));
        if part.lining.is_none() {
            // Pictures show plain ground lighter than its files do.
            baked *= STONE / Vec4::from(EARTH).truncate();
        }
        if weights.is_empty() {
            return matt(baked, point.normal);
        }
        point.weigh(&mut weights);
        self.materials.shade(&GroundPoint {
            position: at,
            normal: point.normal,
            weights: &weights,
            baked,
            footprint,
        })
    }

    pub(super) fn road(&self, layer: &GroundLayer, hit: &MeshHit, footprint: f32) -> Shaded {
        let [tangent, bitangent] = hit.tangent_frame();
        let point = MappedPoint {
            uv: hit.uv(0),
            normal: hit.normal(),
            axes: [tangent, -bitangent],
            footprint,
        };
        let number = self.road_layers.iter().position(|known| known == layer);
        self.roads
            .shade_mapped(number.expect("it is a tile's"), &point)
    }
}

/// The ground's colour from afar.
pub(super) fn color(tile: &ShownTile, hit: &MeshHit, at: Vec2) -> Vec3 {
    baked(tile, hit, at, &tile.maps.weights(tile.map_uv(at)))
}

fn baked(tile: &ShownTile, hit: &MeshHit, at: Vec2, weights: &[f32]) -> Vec3 {
    let of_vertices = || hit.color().map(Vec4::truncate);
    let of_maps = tile.maps.color(tile.map_uv(at), weights);
    of_maps.or_else(of_vertices).unwrap_or(STONE)
}

pub(super) fn matt(albedo: Vec3, normal: Vec3) -> Shaded {
    Shaded {
        albedo,
        normal,
        roughness: 1.0,
    }
}

/// The mesh's normal, bent by the tile's normal map if it has one.
fn normal(tile: &ShownTile, hit: &MeshHit, at: Vec2) -> Vec3 {
    let normal = hit.normal();
    let Some(map) = &tile.normal_map else {
        return normal;
    };
    let bent = 2.0 * map.bilinear(tile.map_uv(at), Encoding::Linear) - 1.0;
    let tangent = Vec3::new(normal.y, -normal.x, 0.0).normalize_or(Vec3::X);
    (bent.x * tangent + bent.y * normal.cross(tangent) + bent.z * normal).normalize_or(normal)
}
