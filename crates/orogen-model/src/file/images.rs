//! The images of an artist's materials.

use std::collections::BTreeMap;

use orogen_import::Fault;
use orogen_import::gltf::GltfFile;
use orogen_texture::{Image, decode_image, image_size};

use crate::image_format::without_metadata;

/// Of all the images of one model together: sixteen of 4096².
const MOST_TEXELS: u64 = 1 << 28;
/// The alphas that are neither clear nor opaque.
const TRANSLUCENT: std::ops::Range<u8> = 26..230;
/// In a cut-out, at most this share of the texels that show is translucent.
const SOFTEST_CUTOUT: f32 = 0.4;

/// Refuses images that are missing or too large, by their headers.
pub(super) fn check(file: &GltfFile, numbers: impl Iterator<Item = usize>) -> Result<(), Fault> {
    let mut texels = BTreeMap::new();
    for number in numbers {
        let size = image_size(&file.image(number)?).map_err(within(file, number))?;
        texels.insert(number, size.as_u64vec2().element_product());
    }
    if texels.values().sum::<u64>() > MOST_TEXELS {
        let message = format!("its images have more than {MOST_TEXELS} pixels together");
        return Err(Fault::new(message, "export it with smaller images"));
    }
    Ok(())
}

/// The image with this number, and the file to export for it.
pub(super) fn read(file: &GltfFile, number: usize) -> Result<(Image, Vec<u8>), Fault> {
    let bytes = without_metadata(&file.image(number)?);
    let image = decode_image(&bytes).map_err(within(file, number))?;
    Ok((image, bytes))
}

/// Whether an image's alpha only draws outlines, as for leaves, and does not tint, as for glass.
pub(super) fn is_cutout(image: &Image) -> bool {
    let alphas = || image.texels.iter().map(|texel| texel[3]);
    let shown = alphas().filter(|&alpha| alpha >= TRANSLUCENT.start).count();
    let translucent = alphas().filter(|alpha| TRANSLUCENT.contains(alpha)).count();
    (translucent as f32) < SOFTEST_CUTOUT * shown as f32
}

fn within(file: &GltfFile, number: usize) -> impl Fn(Fault) -> Fault {
    let image = &file.document.as_json().images[number];
    let path = image.uri.as_ref().filter(|uri| !uri.starts_with("data:"));
    let part = match path.or(image.name.as_ref()) {
        Some(name) => format!("its image `{name}`"),
        None => format!("its image {number}"),
    };
    move |fault| fault.within(&part)
}
