//! How like the preview's pictures a runtime's are.
//!
//! Both are cut into blocks, whose mean colours are compared. That forgives a blade of grass or the
//! edge of a shadow, and not a missing tree. Blocks that are blue in both are left out, since the
//! sky and its reflection in the sea belong to the viewer.

use std::convert::identity;
use std::fs;
use std::path::Path;

use anyhow::{Context, Result, ensure};
use glam::Vec3;
use orogen_preview::viewer::exposed;
use orogen_texture::{decode_image, to_linear, to_srgb};

use super::proof::{EXPOSURE, Proof, SIZE, VIEWS, View};

/// The pixels along a block's side.
const BLOCK: usize = 8;
/// A block is unlike if its channels differ by more than this on average, in sRGB from 0 to 255.
const MOST_DIFFERENCE: f32 = 24.0;
/// The most blocks that may be unlike, in percent.
const MOST_UNLIKE: f32 = 10.0;

/// Fails unless each of a runtime's pictures is like the preview's.
pub(super) fn check(proof: &Proof, runtime: &str) -> Result<()> {
    for view in &VIEWS {
        let unlike = percent_unlike(proof, view, runtime, developed)?;
        let folder = proof.pictures(runtime);
        ensure!(unlike <= MOST_UNLIKE, "see {}", folder.display());
    }
    Ok(())
}

/// Fails if the measure would pass the same ground with nothing on it.
pub(super) fn check_control(proof: &Proof) -> Result<()> {
    for view in &VIEWS {
        let unlike = percent_unlike(proof, view, "bare", identity)?;
        ensure!(unlike > MOST_UNLIKE, "bare ground passes for the village");
    }
    Ok(())
}

/// Gives a runtime's picture the preview's exposure and its curve of film.
fn developed(pixels: Vec<[u8; 3]>) -> Vec<[u8; 3]> {
    let light = |pixel: [u8; 3]| Vec3::from(pixel.map(to_linear)) / EXPOSURE;
    to_srgb(&Vec::from_iter(pixels.into_iter().map(light).map(exposed)))
}

/// Prints and returns the share of blocks in which `author`'s picture is unlike the preview's.
fn percent_unlike(
    proof: &Proof,
    view: &View,
    author: &str,
    develop: impl Fn(Vec<[u8; 3]>) -> Vec<[u8; 3]>,
) -> Result<f32> {
    let read = |author| {
        let path = proof.pictures(author).join(view.file());
        pixels(&path).with_context(|| format!("cannot read {}", path.display()))
    };
    let expected = block_means(&read("preview")?);
    let found = block_means(&develop(read(author)?));
    let is_blue = |color: Vec3| color.z >= color.max_element();
    let (mut compared, mut unlike) = (0, 0);
    for (expected, found) in expected.into_iter().zip(found) {
        if !(is_blue(expected) && is_blue(found)) {
            let difference = (expected - found).abs().element_sum() / 3.0;
            compared += 1;
            unlike += u32::from(difference > MOST_DIFFERENCE);
        }
    }
    let percent = 100.0 * unlike as f32 / compared as f32;
    let name = view.name;
    println!("{author}, {name}: {percent:.1}% unlike the preview, where {MOST_UNLIKE}% may be");
    Ok(percent)
}

fn pixels(path: &Path) -> Result<Vec<[u8; 3]>> {
    let image = decode_image(&fs::read(path)?)?;
    ensure!(image.size.to_array() == SIZE, "it has another size");
    let rgb = |[red, green, blue, _]: [u8; 4]| [red, green, blue];
    Ok(image.texels.into_iter().map(rgb).collect())
}

fn block_means(pixels: &[[u8; 3]]) -> Vec<Vec3> {
    let width = SIZE[0] as usize;
    let mut means = vec![Vec3::ZERO; pixels.len() / (BLOCK * BLOCK)];
    for (number, pixel) in pixels.iter().enumerate() {
        let [column, row] = [number % width, number / width].map(|it| it / BLOCK);
        let share = Vec3::from(pixel.map(f32::from)) / (BLOCK * BLOCK) as f32;
        means[row * width / BLOCK + column] += share;
    }
    means
}
