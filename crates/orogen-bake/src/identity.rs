//! The identity of this build of Orogen: two builds that share one give the same bytes.
//!
//! It covers the source of every crate that a terrain passes through. A game's lock file chooses
//! the versions and features of other people's crates, so those are known by what they do.

use std::io::{self, Cursor};
use std::sync::LazyLock;

use glam::{UVec2, Vec3};
use orogen_core::{Heights, Surface, Window};
use orogen_export::GENERATOR;
use orogen_export::gltf::{GltfWriter, Packing, PbrMaterial, SceneNode, Submesh};
use orogen_export::heightmap::Heightmap;
use orogen_export::image::opaque_png;
use orogen_work::Fingerprint;

const SOURCE_HASHES: &[&str] = &[
    crate::SOURCE_HASH,
    orogen_check::SOURCE_HASH,
    orogen_core::SOURCE_HASH,
    orogen_displace::SOURCE_HASH,
    orogen_export::SOURCE_HASH,
    orogen_import::SOURCE_HASH,
    orogen_landscape::SOURCE_HASH,
    orogen_mask::SOURCE_HASH,
    orogen_material::SOURCE_HASH,
    orogen_mesh::SOURCE_HASH,
    orogen_model::SOURCE_HASH,
    orogen_navmesh::SOURCE_HASH,
    orogen_normals::SOURCE_HASH,
    orogen_placement::SOURCE_HASH,
    orogen_recipe::SOURCE_HASH,
    orogen_road::SOURCE_HASH,
    orogen_schema::SOURCE_HASH,
    orogen_sculpt::SOURCE_HASH,
    orogen_solid::SOURCE_HASH,
    orogen_stage::SOURCE_HASH,
    orogen_texture::SOURCE_HASH,
    orogen_validate::SOURCE_HASH,
    orogen_work::SOURCE_HASH,
];

/// The hashes of every kind of output. A test holds the bytes to them, so an update of a dependency
/// that changes any output must change the identity too.
const PINNED_OUTPUTS: &str = include_str!("../outputs.txt");

/// The samples along a side of the ground that the encoders are tried on.
const PROBE_SIDE: u32 = 17;

/// A hash of all the code that makes a terrain's files.
pub fn identity() -> &'static str {
    static IDENTITY: LazyLock<String> = LazyLock::new(|| {
        let pinned_outputs: Vec<&str> = PINNED_OUTPUTS.lines().collect();
        Fingerprint::default()
            .with(&(GENERATOR, SOURCE_HASHES, pinned_outputs))
            .with_bytes(&probe().expect("writing to memory cannot fail"))
            .finish()
    });
    &IDENTITY
}

/// Some ground from `libm`, as the encoders of PNG, EXR, JSON and meshopt write it.
fn probe() -> io::Result<Vec<u8>> {
    let window = Window::whole(UVec2::splat(PROBE_SIDE));
    let heights = Heights::from_fn(window, probe_height);
    let mut bytes = Vec::new();
    for format in [Heightmap::Png16, Heightmap::Exr] {
        let mut file = Cursor::new(Vec::new());
        let bands = std::iter::once(heights.clone());
        format.write(window.size(), heights.range(), bands, &mut file)?;
        bytes.extend(file.into_inner());
    }
    let texels = heights.values().iter().map(|height| height.to_le_bytes());
    bytes.extend(opaque_png(window.size(), &Vec::from_iter(texels))?);

    let vertex = |at: UVec2| Vec3::new(at.x as f32, heights.at(at), at.y as f32);
    let triangle = |first: u32| [first, first + PROBE_SIDE, first + 1];
    let surface = Surface {
        positions: window.samples().map(vertex).collect(),
        triangles: (0..PROBE_SIDE * (PROBE_SIDE - 1)).map(triangle).collect(),
        ..Surface::default()
    };
    let submesh = Submesh {
        surface: &surface,
        material: PbrMaterial::matt("probe"),
    };
    let mut document = GltfWriter::new(Packing {
        compress: true,
        ..Packing::default()
    });
    let mesh = document.add_mesh("probe", Vec3::ZERO, &[submesh])?;
    document.add_node(SceneNode::new("probe", mesh));
    document.write_glb(&mut bytes)?;
    Ok(bytes)
}

fn probe_height(sample: UVec2) -> f32 {
    let [x, z] = (0.1 * sample.as_vec2()).to_array();
    let wave = libm::sinf(x) * libm::cosf(z) + libm::tanf(0.5 * x) + libm::atan2f(z, x);
    wave + libm::expf(-x) * libm::powf(z, x) + libm::log2f(1.0 + z) + libm::tanhf(z)
}

#[cfg(test)]
mod tests {
    use std::fs;

    /// Those that only the build, the pictures or the command line use.
    fn is_above_this_crate(manifest: &str) -> bool {
        manifest.contains("orogen-bake.workspace") || manifest.contains("orogen-build.workspace")
    }

    #[test]
    fn every_crate_below_this_one_is_part_of_the_identity() {
        let listed = include_str!("identity.rs");
        let mut count = 0;
        for entry in fs::read_dir(concat!(env!("CARGO_MANIFEST_DIR"), "/..")).unwrap() {
            let folder = entry.unwrap().path();
            let name = folder
                .file_name()
                .unwrap()
                .to_string_lossy()
                .replace('-', "_");
            let manifest = fs::read_to_string(folder.join("Cargo.toml")).unwrap();
            let is_exempt =
                ["orogen_bake", "orogen_identity", "orogen_schema_derive"].contains(&&*name);
            if !is_exempt && !is_above_this_crate(&manifest) {
                assert!(listed.contains(&format!("{name}::SOURCE_HASH")), "{name}");
                count += 1;
            }
        }
        assert_eq!(count + 1, super::SOURCE_HASHES.len());
    }
}
