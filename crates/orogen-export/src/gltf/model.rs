//! A model's level of detail, as the parts of a mesh.

use orogen_model::{ModelLod, ModelMaterial, Primitive};

use super::material::PbrMaterial;
use super::mesh::Submesh;
use super::texture::{ImageSource, Texture, Textures};

/// One of a model's levels of detail, for [`GltfWriter::add_mesh`](super::GltfWriter::add_mesh).
///
/// `materials` are the model's, and `image` says where its image of each number is. To embed them, pass
/// `|number| ImageSource::Embedded(&model.image_files[number])`.
pub fn submeshes<'a>(
    materials: &[ModelMaterial],
    lod: &'a ModelLod,
    image: impl Fn(usize) -> ImageSource<'a>,
) -> Vec<Submesh<'a>> {
    let submesh = |primitive: &'a Primitive| Submesh {
        surface: &primitive.surface,
        material: material(&materials[primitive.material], &image),
    };
    lod.primitives.iter().map(submesh).collect()
}

fn material<'a>(
    material: &ModelMaterial,
    image: impl Fn(usize) -> ImageSource<'a>,
) -> PbrMaterial<'a> {
    let texture = |number| Texture {
        image: image(number),
        set: 0,
        wrap: material.wrap,
    };
    PbrMaterial {
        name: material.name.clone(),
        color: material.color,
        roughness: material.roughness,
        metallic: material.metallic,
        emissive: material.emissive,
        alpha: material.alpha,
        is_double_sided: material.is_double_sided,
        textures: Textures {
            color: material.color_image.map(texture),
            normal: material.normal_image.map(texture),
            metallic_roughness: material.metallic_roughness_image.map(texture),
            emissive: material.emissive_image.map(texture),
            occlusion: material.occlusion_image.map(texture),
            scale: None,
        },
        extras: None,
    }
}
