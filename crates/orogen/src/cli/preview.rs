//! `orogen preview`.

use std::path::PathBuf;

use clap::{Args, ValueEnum};
use orogen_preview::{Framing, View, picture};

use super::arguments::FolderFlags;
use crate::{Diagnostic, Error, Observer};

const MOST_SEEDS: u64 = 100;

#[derive(Debug, Args)]
pub(super) struct Request {
    /// A terrain, or the path of any recipe
    name: String,
    /// How to show a grid or a mesh; a profile is plotted
    #[arg(long, default_value = "perspective")]
    view: ViewName,
    /// Draw a contact sheet of these seeds, both ends included, such as 1..12
    #[arg(long, value_name = "FIRST..LAST", value_parser = seeds)]
    seeds: Option<(u64, u64)>,
    /// The compass bearing that the camera stands at
    #[arg(long, value_name = "DEGREES", default_value_t = 155, value_parser = clap::value_parser!(u16).range(..=360))]
    bearing: u16,
    /// The picture's width in pixels
    #[arg(long, default_value_t = 1280, value_parser = clap::value_parser!(u32).range(64..=4096))]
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

fn seeds(text: &str) -> Result<(u64, u64), String> {
    let (first, last) = text.split_once("..").unwrap_or((text, text));
    let ends = first
        .parse::<u64>()
        .ok()
        .zip(last.trim_start_matches('=').parse().ok());
    ends.filter(|&(first, last): &(u64, u64)| first <= last && last - first < MOST_SEEDS)
        .ok_or(format!(
            "write a range of at most {MOST_SEEDS} seeds, such as `1..12`"
        ))
}

fn png_file(text: &str) -> Result<PathBuf, &'static str> {
    if text.to_lowercase().ends_with(".png") {
        Ok(text.into())
    } else {
        Err("the picture is a PNG, so end its name with `.png`")
    }
}

pub(super) fn run(request: Request, observer: &dyn Observer) -> Result<(), Error> {
    let view = if request.view == ViewName::Map {
        View::Map
    } else {
        View::Perspective
    };
    let framing = Framing {
        view,
        width: request.width,
        bearing: request.bearing.into(),
    };
    let seeds: Vec<u64> = request
        .seeds
        .into_iter()
        .flat_map(|(first, last)| first..=last)
        .collect();
    let (name, sketches) = orogen_build::sketches(
        &request.folders.into(),
        &request.name,
        &seeds,
        framing.cells(seeds.len()),
        observer,
    )?;
    let labels: Vec<String> = seeds.iter().map(|seed| format!("seed {seed}")).collect();
    let file = request
        .output
        .unwrap_or_else(|| format!("{}_preview.png", name.replace('/', "_")).into());
    let written = picture(&sketches, &labels, framing).and_then(|png| std::fs::write(&file, png));
    written.map_err(|error| {
        Error::Failed(Diagnostic::error(format!(
            "cannot write `{}`: {error}",
            file.display()
        )))
    })?;
    observer.event(orogen_build::wrote(&file));
    Ok(())
}
