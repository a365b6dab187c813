//! The ways to read a file that holds more than one picture.

use std::ops::RangeInclusive;

use serde::Serialize;

use super::exr;
use super::format::decode;
use super::options::{Channel, HeightFile};
use crate::extension;

/// The metres from the deepest trench to the highest summit.
const EARTH: RangeInclusive<f32> = -11_000.0..=9000.0;
/// Any picture without red stays below so many metres as `TerrainRgb`.
const WITHOUT_RED: f32 = -3446.0;
/// Words in the names of layers that hold heights, the surest first.
const HEIGHT_WORDS: [&str; 4] = ["height", "elev", "displace", "depth"];
/// Each layer is decoded to find its range, so no more are tried.
const MOST_LAYERS: usize = 32;

/// A `channel` or a `layer` that a file can be read with.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[non_exhaustive]
pub struct Choice {
    /// The recipe's `channel`.
    pub channel: Option<Channel>,
    /// The recipe's `layer`.
    pub layer: Option<String>,
    /// The lowest and the highest value that it gives: metres, for packed colours.
    pub range: [f32; 2],
}

impl Choice {
    /// The field that makes this choice, as a recipe writes it.
    pub fn field(&self) -> String {
        match self.channel {
            Some(channel) => format!("channel: {channel:?}"),
            None => format!("layer: {:?}", self.layer.as_deref().unwrap_or_default()),
        }
    }

    fn span(&self) -> f32 {
        self.range[1] - self.range[0]
    }
}

/// The channels of an image or the layers of an EXR that may hold its heights, the likeliest first.
/// There are none in a file of another kind, or in a damaged one.
pub fn choices(file: &HeightFile, bytes: &[u8]) -> Vec<Choice> {
    match &*extension(&file.path) {
        "exr" => layers(file, bytes),
        "png" | "jpg" | "jpeg" | "tif" | "tiff" | "cog" | "gtif" => channels(file, bytes),
        _ => Vec::new(),
    }
}

fn channels(file: &HeightFile, bytes: &[u8]) -> Vec<Choice> {
    let with = |channel| {
        let file = HeightFile {
            channel: Some(channel),
            ..file.clone()
        };
        tried(file, bytes)
    };
    let packings = [Channel::Terrarium, Channel::TerrainRgb];
    let mut choices: Vec<Choice> = packings.into_iter().filter_map(with).collect();
    choices.retain(is_earthly);

    let colours = [Channel::Red, Channel::Green, Channel::Blue, Channel::Alpha];
    let mut plain: Vec<Choice> = colours.into_iter().filter_map(with).collect();
    plain.sort_by(|a, b| b.span().total_cmp(&a.span()));
    choices.extend(plain);
    choices
}

fn is_earthly(choice: &Choice) -> bool {
    let [low, high] = choice.range;
    let lacks_red = choice.channel == Some(Channel::TerrainRgb) && high < WITHOUT_RED;
    EARTH.contains(&low) && EARTH.contains(&high) && !lacks_red
}

fn layers(file: &HeightFile, bytes: &[u8]) -> Vec<Choice> {
    let mut names = exr::layer_names(bytes).unwrap_or_default();
    names.sort_by_key(|name| {
        let name = name.to_lowercase();
        let place = HEIGHT_WORDS.iter().position(|word| name.contains(word));
        place.unwrap_or(HEIGHT_WORDS.len())
    });
    let mut choices = Vec::new();
    for name in names.into_iter().take(MOST_LAYERS) {
        let file = HeightFile {
            layer: Some(name),
            ..file.clone()
        };
        choices.extend(tried(file, bytes));
    }
    choices.sort_by_key(|choice| choice.span() == 0.0);
    choices
}

fn tried(file: HeightFile, bytes: &[u8]) -> Option<Choice> {
    let raster = decode(&file, bytes).ok()?;
    let values = raster.values.values();
    let known = || values.iter().copied().filter(|value| !value.is_nan());
    Some(Choice {
        channel: file.channel,
        layer: file.layer,
        range: [known().reduce(f32::min)?, known().reduce(f32::max)?],
    })
}
