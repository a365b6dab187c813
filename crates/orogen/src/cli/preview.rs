//! `orogen preview`.

use std::ops::RangeInclusive;
use std::path::PathBuf;

use clap::{Args, ValueEnum};
use orogen_build::{Error, Observer};
use orogen_preview::{Focus, Framing, View, picture};
use orogen_recipe::Diagnostic;

use super::exit::Exit;
use super::flags::FolderFlags;

const MOST_SEEDS: u64 = 100;

#[derive(Debug, Args)]
pub(super) struct PreviewRequest {
    /// A terrain, or the path of any recipe
    name: String,
    /// How to show a grid or a mesh; a profile is plotted
    #[arg(long, default_value = "perspective")]
    view: ViewName,
    /// Draw a contact sheet of these seeds, both ends included, such as 1..12
    #[arg(long, value_name = "FIRST..LAST", value_parser = seed_range)]
    seeds: Option<RangeInclusive<u64>>,
    /// The compass bearing that the camera stands at
    #[arg(long, value_name = "DEGREES", default_value_t = 155)]
    #[arg(value_parser = clap::value_parser!(u16).range(..=360))]
    bearing: u16,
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

pub(super) fn run(request: PreviewRequest, observer: &dyn Observer) -> Result<Exit, Error> {
    let framing = Framing {
        view: match request.view {
            ViewName::Perspective => View::Perspective,
            ViewName::Map => View::Map,
        },
        focus: Focus::Whole,
        width: request.width,
        bearing: request.bearing.into(),
        elevation: 27.0,
    };
    let seeds = request.seeds.map(Vec::from_iter).unwrap_or_default();
    let folders = request.folders.into();
    let needs = framing.request(seeds.len(), None);
    let (name, sketches) =
        orogen_build::sketches(&folders, &request.name, &seeds, &needs, observer)?;

    let default_file = || format!("{}_preview.png", name.replace('/', "_")).into();
    let file = request.output.unwrap_or_else(default_file);
    let cannot_write = |error| {
        let message = format!("cannot write `{}`: {error}", file.display());
        Error::Failed(Diagnostic::error(message))
    };
    let labels: Vec<String> = seeds.iter().map(|seed| format!("seed {seed}")).collect();
    let png = picture(&sketches, &labels, framing).map_err(cannot_write)?;
    orogen_build::write_document(&folders, &file, &png, observer)?;
    Ok(Exit::Success)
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
