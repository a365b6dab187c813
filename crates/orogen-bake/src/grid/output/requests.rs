//! The heightmaps and weight maps that a recipe asks for, of its tiles and of the whole.

use orogen_export::heightmap::Heightmap;
use orogen_export::preset::Preset;
use orogen_export::weights::WeightMap;
use orogen_recipe::Output;

use super::kind::Scope;

/// In the manifest's order.
pub(super) const SCOPES: [Scope; 2] = [Scope::EachTile, Scope::Whole];

pub(super) fn heightmaps(output: &Output, scope: Scope) -> Vec<Preset> {
    Preset::all(formats(output, scope), tile(output, scope))
}

/// Weight maps go with their engine's heightmaps. Without any, they follow the meshes' tiles.
pub(super) fn weight_maps(output: &Output, scope: Scope) -> Vec<(WeightMap, Preset)> {
    let of_meshes = match output.tile {
        Some(_) => Scope::EachTile,
        None => Scope::Whole,
    };
    let mut maps = Vec::new();
    for &map in &output.weight_maps {
        let is_listed = |scope| formats(output, scope).contains(&map.heightmap());
        let is_alone = !SCOPES.into_iter().any(is_listed);
        if is_listed(scope) || (is_alone && scope == of_meshes) {
            let presets = Preset::all(&[map.heightmap()], tile(output, scope));
            maps.extend(presets.into_iter().map(|preset| (map, preset)));
        }
    }
    maps
}

fn formats(output: &Output, scope: Scope) -> &[Heightmap] {
    match scope {
        Scope::EachTile => &output.tile_heightmaps,
        Scope::Whole => &output.heightmaps,
    }
}

fn tile(output: &Output, scope: Scope) -> Option<u32> {
    match scope {
        Scope::EachTile => output.tile,
        Scope::Whole => None,
    }
}
