//! The material of a terrain.

use gltf_json::material::{PbrBaseColorFactor, PbrMetallicRoughness, StrengthFactor};
use gltf_json::{Index, Material, Root};

/// Dry earth, in linear light.
const EARTH: [f32; 4] = [0.32, 0.29, 0.22, 1.0];

/// A matt material. glTF's default is bare metal, which viewers draw nearly black.
pub(super) fn plain(root: &mut Root) -> Index<Material> {
    let pbr_metallic_roughness = PbrMetallicRoughness {
        base_color_factor: PbrBaseColorFactor(EARTH),
        metallic_factor: StrengthFactor(0.0),
        ..PbrMetallicRoughness::default()
    };
    root.push(Material {
        name: Some("terrain".into()),
        pbr_metallic_roughness,
        ..Material::default()
    })
}
