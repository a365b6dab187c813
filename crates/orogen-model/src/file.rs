//! A model in an artist's glTF file.

mod geometry;
mod material;

use orogen_core::Rect;
use orogen_import::gltf::{Companion, GltfFile, companion_path, parse};
use orogen_import::{Fault, check_present, extension};

use crate::footprint::Stance;
use crate::model::{ModelMaterial, Primitive};

/// The starts of the names of those extensions that are read, or that a model can do without.
const KNOWN_EXTENSIONS: [&str; 4] = [
    "KHR_lights_",
    "KHR_materials_",
    "KHR_mesh_quantization",
    "KHR_texture_transform",
];

/// A file whose geometry and materials are read, and whose images are not yet.
pub struct ImportedModel<'a> {
    file: GltfFile<'a>,
    /// Their images have the file's numbers.
    materials: Vec<ModelMaterial>,
    primitives: Vec<Primitive>,
}

impl<'a> ImportedModel<'a> {
    /// The buffers and images beside the file at `path`, by paths that start as its own does.
    pub fn companions(path: &str, bytes: &[u8]) -> Vec<String> {
        let Ok((root, _)) = parse(bytes) else {
            return Vec::new();
        };
        let materials = material::materials(&root).unwrap_or_default();
        let images = materials.iter().flat_map(|it| it.material.images());
        let of_images = images.map(|image| &root.images[image].uri);
        let of_buffers = root.buffers.iter().map(|buffer| &buffer.uri);
        let uris = of_buffers.chain(of_images).flatten();
        let mut paths: Vec<_> = uris.filter_map(|uri| companion_path(path, uri)).collect();
        paths.sort();
        paths.dedup();
        paths
    }

    /// Reads the file at `path`. `companion` gives each of its [companions](Self::companions).
    pub fn read(path: &'a str, bytes: &[u8], companion: Companion<'a>) -> Result<Self, Fault> {
        if !matches!(&*extension(path), "glb" | "gltf") {
            let help = "export it as a .glb or .gltf file";
            return Err(Fault::new("a model must be glTF", help));
        }
        check_present(bytes)?;
        let file = GltfFile::open(path, bytes, companion)?;
        check_extensions(&file.required_extensions)?;
        let materials = material::materials(file.document.as_json())?;
        let primitives = geometry::primitives(&file, &materials)?;
        Ok(Self {
            file,
            materials: materials.into_iter().map(|it| it.material).collect(),
            primitives,
        })
    }

    /// The ground that it stands on, in X and Z.
    pub fn footprint(&self) -> Rect {
        Stance::of(&self.primitives, &self.materials).footprint
    }
}

fn check_extensions(required: &[String]) -> Result<(), Fault> {
    let is_known = |name: &str| KNOWN_EXTENSIONS.iter().any(|start| name.starts_with(start));
    match required.iter().find(|name| !is_known(name)) {
        Some(name) => Err(Fault::new(
            format!("it needs `{name}`"),
            "export it without that extension, with its images as PNG or JPEG",
        )),
        None => Ok(()),
    }
}
