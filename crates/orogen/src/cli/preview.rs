//! `orogen preview`.

use std::ops::RangeInclusive;
use std::path::PathBuf;

use clap::{Args, ValueEnum};
use glam::Vec2;
use orogen_build::{Error, Observer};
use orogen_core::FARTHEST;
use orogen_preview::{Focus, Framing, View, picture};
use orogen_recipe::Diagnostic;

use super::exit::Exit;
use super::flags::FolderFlags;

const MOST_SEEDS: u64 = 100;
/// The metres from the ground to the eyes of someone who stands on it.
const EYE_HEIGHT: f32 = 1.7;

#[derive(Debug, Args)]
pub(super) struct PreviewRequest {
    /// A terrain, or the path of any recipe
    name: String,
    /// How to show a grid or a mesh; a profile is plotted
    #[arg(long, default_value = "perspective")]
    view: ViewName,
    /// Use this seed in place of the recipe's own
    #[arg(long, value_name = "N", conflicts_with = "seeds")]
    seed: Option<u64>,
    /// Draw a contact sheet of these seeds, both ends included, such as 1..12
    #[arg(long, value_name = "FIRST..LAST", value_parser = seed_range)]
    seeds: Option<RangeInclusive<u64>>,
    /// The compass bearing that the camera stands at
    #[arg(long, value_name = "DEGREES", default_value_t = 155)]
    #[arg(value_parser = clap::value_parser!(u16).range(..=360))]
    bearing: u16,
    /// How far above the horizon the camera stands
    #[arg(long, value_name = "DEGREES", default_value_t = 27)]
    #[arg(value_parser = clap::value_parser!(u8).range(1..=89))]
    elevation: u8,
    /// Stand at this place, 1.7 m or HEIGHT metres above the ground; in a cave, HEIGHT is negative
    #[arg(long, value_name = "X,Z[,HEIGHT]", value_parser = eye, allow_hyphen_values = true)]
    #[arg(requires = "toward", conflicts_with_all = ["around", "bearing", "elevation"])]
    eye: Option<(Vec2, f32)>,
    /// The place that the eye looks at
    #[arg(long, value_name = "X,Z", value_parser = place, allow_hyphen_values = true)]
    #[arg(requires = "eye")]
    toward: Option<Vec2>,
    /// Show the ground within RADIUS metres of a place
    #[arg(long, value_name = "X,Z,RADIUS", value_parser = circle, allow_hyphen_values = true)]
    around: Option<(Vec2, f32)>,
    /// Tint the ground where a named mask or a material lies
    #[arg(long, value_name = "NAME")]
    mask: Option<String>,
    /// The picture's width in pixels
    #[arg(long, default_value_t = 1280)]
    #[arg(value_parser = clap::value_parser!(u32).range(64..=4096))]
    width: u32,
    /// The file to write [default: NAME_preview.png]
    #[arg(long, short, value_name = "FILE", value_parser = png_file)]
    output: Option<PathBuf>,
    #[command(flatten)]
    folders: FolderFlags,
}

#[derive(Clone, Copy, Debug, PartialEq, ValueEnum)]
enum ViewName {
    /// Lit, with shadows and materials
    Perspective,
    /// Shaded relief with contours
    Map,
}

impl PreviewRequest {
    fn focus(&self) -> Result<Focus, &'static str> {
        if let Some((center, radius)) = self.around {
            return Ok(Focus::Around { center, radius });
        }
        let Some(((at, height), toward)) = self.eye.zip(self.toward) else {
            return Ok(Focus::Whole);
        };
        if self.view == ViewName::Map {
            return Err("a map has no `--eye`; use `--around X,Z,RADIUS` for a part of it");
        }
        if (toward - at).try_normalize().is_none() {
            return Err("`--toward` is where the eye stands; name another place to look at");
        }
        Ok(Focus::Eye { at, height, toward })
    }
}

pub(super) fn run(request: PreviewRequest, observer: &dyn Observer) -> Result<Exit, Error> {
    let refuse = |message| Error::Usage(Diagnostic::error(message));
    let framing = Framing {
        focus: request.focus().map_err(refuse)?,
        view: match request.view {
            ViewName::Perspective => View::Perspective,
            ViewName::Map => View::Map,
        },
        width: request.width,
        bearing: request.bearing.into(),
        elevation: request.elevation.into(),
    };
    let seeds = request.seeds.map(Vec::from_iter).unwrap_or_default();
    let folders = request.folders.into();
    let needs = framing.request(seeds.len(), request.mask.clone());
    let (name, sketches) = orogen_build::sketches(
        &folders,
        &request.name,
        request.seed,
        &seeds,
        &needs,
        observer,
    )?;

    let default_file = || format!("{}_preview.png", name.replace('/', "_")).into();
    let file = request.output.unwrap_or_else(default_file);
    let cannot_write = |error| {
        let message = format!("cannot write `{}`: {error}", file.display());
        Error::Failed(Diagnostic::error(message))
    };
    let labels = labels(&seeds, request.mask);
    let png = picture(&sketches, &labels, framing).map_err(cannot_write)?;
    orogen_build::write_document(&folders, &file, &png, observer)?;
    Ok(Exit::Success)
}

/// Each picture's seed, and the mask that it shows.
fn labels(seeds: &[u64], mask: Option<String>) -> Vec<String> {
    if seeds.is_empty() {
        return Vec::from_iter(mask);
    }
    let ending = mask.map(|name| format!(": {name}")).unwrap_or_default();
    let label = |seed| format!("seed {seed}{ending}");
    seeds.iter().map(label).collect()
}

fn place(text: &str) -> Result<Vec2, &'static str> {
    match metres(text).as_deref() {
        Some(&[x, z]) => Ok(Vec2::new(x, z)),
        _ => Err("write X and Z in metres, such as `120,340.5`"),
    }
}

fn eye(text: &str) -> Result<(Vec2, f32), &'static str> {
    match metres(text).as_deref() {
        Some(&[x, z]) => Ok((Vec2::new(x, z), EYE_HEIGHT)),
        Some(&[_, _, 0.0]) => Err(
            "the third number is the height above the ground: write over 0, or under 0 in a cave",
        ),
        Some(&[x, z, height]) => Ok((Vec2::new(x, z), height)),
        _ => Err("write X and Z in metres, such as `120,340.5`, and perhaps a height"),
    }
}

fn circle(text: &str) -> Result<(Vec2, f32), &'static str> {
    match metres(text).as_deref() {
        Some(&[x, z, radius]) if radius >= 1.0 => Ok((Vec2::new(x, z), radius)),
        Some(&[_, _, _]) => Err("write a radius of at least 1 metre"),
        _ => Err("write X, Z and a radius in metres, such as `120,340.5,80`"),
    }
}

/// Numbers between commas, perhaps in brackets as a recipe has them.
fn metres(text: &str) -> Option<Vec<f32>> {
    let number = |part: &str| {
        let value: f32 = part.trim_matches([' ', '(', ')']).parse().ok()?;
        (value.abs() <= FARTHEST).then_some(value)
    };
    text.split(',').map(number).collect()
}

fn seed_range(text: &str) -> Result<RangeInclusive<u64>, String> {
    let (first, last) = text.split_once("..").unwrap_or((text, text));
    if let Ok(first) = first.parse::<u64>()
        && let Ok(last) = last.trim_start_matches('=').parse::<u64>()
        && first <= last
        && last - first < MOST_SEEDS
    {
        return Ok(first..=last);
    }
    Err(format!(
        "write a range of at most {MOST_SEEDS} seeds, such as `1..12`"
    ))
}

pub(super) fn png_file(text: &str) -> Result<PathBuf, &'static str> {
    if text.to_lowercase().ends_with(".png") {
        Ok(text.into())
    } else {
        Err("the picture is a PNG, so end its name with `.png`")
    }
}
