//! A model in an artist's glTF file.

mod geometry;
mod images;
mod material;

use std::collections::BTreeMap;

use orogen_core::Rect;
use orogen_import::gltf::{Companion, GltfFile, companion_path, parse};
use orogen_import::{Fault, check_present, extension};

use crate::assembly::Assembly;
use crate::collider::{column, shell};
use crate::encoded::EncodedModel;
use crate::footprint::Stance;
use crate::model::{Alpha, ModelMaterial, Primitive, bounds};

/// Low enough for leaves to keep their mass in the mipmaps.
const CUTOUT_CUTOFF: f32 = 0.35;
/// The share of a tree's height that its collider reaches.
const TRUNK_SHARE: f32 = 0.6;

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
    /// One for each primitive. Their images have the file's numbers.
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
        let mut primitives = geometry::primitives(&file, &materials)?;
        let shown = primitives.iter().map(|it| &materials[it.material].material);
        let materials: Vec<ModelMaterial> = shown.cloned().collect();
        for (number, primitive) in primitives.iter_mut().enumerate() {
            primitive.material = number;
        }
        images::check(&file, materials.iter().flat_map(ModelMaterial::images))?;
        Ok(Self {
            file,
            materials,
            primitives,
        })
    }

    /// The ground that it stands on, in X and Z.
    pub fn footprint(&self) -> Rect {
        Stance::of(&self.primitives, &self.materials).footprint
    }

    /// Decodes its images, and makes its levels of detail and its collider.
    pub fn finish(self) -> Result<EncodedModel, Fault> {
        let mut assembly = self.with_materials()?;
        let Stance {
            footprint,
            is_trunk,
        } = Stance::of(&self.primitives, &self.materials);
        let solids = self.primitives.iter().filter(|it| !assembly.is_foliage(it));
        let mut collider = shell(solids);
        if is_trunk && !collider.triangles.is_empty() {
            let (min, max) = bounds(&self.primitives);
            collider = column(footprint, min.y, min.lerp(max, TRUNK_SHARE).y);
        }
        let lods = assembly.lods(self.primitives, footprint);
        assembly.add_variation(lods, collider, footprint);
        Ok(assembly.finish())
    }

    fn with_materials(&self) -> Result<Assembly, Fault> {
        let mut assembly = Assembly::default();
        let mut numbers = BTreeMap::new();
        for (material, primitive) in self.materials.iter().zip(&self.primitives) {
            let mut color = None;
            for number in material.images() {
                let is_color = material.color_image == Some(number);
                if is_color || !numbers.contains_key(&number) {
                    let (image, file) = images::read(&self.file, number)?;
                    let add = || assembly.add_image_file(file);
                    numbers.entry(number).or_insert_with(add);
                    color = color.or(is_color.then_some(image));
                }
            }
            let mut material = material.clone().renumbered(|number| numbers[&number]);
            // Many exporters blend all that has alpha, but no engine sorts the leaves of a wood.
            let is_solid = |color: &[u16; 4]| color[3] == u16::MAX;
            let is_tinted =
                material.color[3] < 1.0 || !primitive.surface.colors.iter().all(is_solid);
            if material.alpha == Alpha::Blend && !is_tinted && color.iter().any(images::is_cutout) {
                material.alpha = Alpha::Mask(CUTOUT_CUTOFF);
            }
            assembly.add_material(material, color.as_ref());
        }
        Ok(assembly)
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
