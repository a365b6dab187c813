//! `orogen diff`.

use std::path::{Path, PathBuf};

use clap::Args;
use orogen_build::{Comparison, Diff, Error, Event, Folders, Observer};
use orogen_preview::{DIFF_PANEL, diff_picture};
use orogen_recipe::Diagnostic;

use super::changes::{metres, place};
use super::exit::Exit;
use super::flags::FolderFlags;
use super::preview::png_file;

#[derive(Debug, Args)]
pub(super) struct DiffRequest {
    /// A terrain, or the path of any recipe
    old: String,
    /// The one to compare it with
    new: String,
    /// Draw before, after and a heat map to this PNG file
    #[arg(long, value_name = "FILE", value_parser = png_file)]
    picture: Option<PathBuf>,
    /// Exit with 1 if any ground moved farther than this
    #[arg(long, value_name = "METRES", value_parser = limit, allow_negative_numbers = true)]
    limit: Option<f32>,
    #[command(flatten)]
    folders: FolderFlags,
}

pub(super) fn run(request: DiffRequest, observer: &dyn Observer) -> Result<Exit, Error> {
    let folders = request.folders.into();
    let cells = request.picture.is_some().then_some(DIFF_PANEL);
    let comparison = orogen_build::diff(&folders, &request.old, &request.new, cells, observer)?;
    observer.event(Event::Diff(Box::new(comparison.diff.clone())));
    if let Some(file) = &request.picture {
        write_picture(&folders, file, &comparison, observer)?;
    }
    let breach = request
        .limit
        .and_then(|limit| breach(&comparison.diff, limit));
    match breach {
        Some(breach) => Err(Error::Failed(breach)),
        None => Ok(Exit::Success),
    }
}

fn write_picture(
    folders: &Folders,
    file: &Path,
    comparison: &Comparison,
    observer: &dyn Observer,
) -> Result<(), Error> {
    let sketches = comparison.sketches.as_ref().expect("they were asked for");
    let png = diff_picture(sketches, &comparison.heat, &comparison.diff).map_err(|error| {
        let message = format!("cannot write `{}`: {error}", file.display());
        Error::Failed(Diagnostic::error(message))
    })?;
    orogen_build::write_document(folders, file, &png, observer)
}

/// The error for ground that moved past the limit.
fn breach(diff: &Diff, limit: f32) -> Option<Diagnostic> {
    if diff.largest <= limit {
        return None;
    }
    Some(Diagnostic::error(format!(
        "the ground of `{}` moved {} at {}, and the limit is {limit} m",
        diff.new,
        metres(diff.largest),
        place(diff)?,
    )))
}

fn limit(text: &str) -> Result<f32, &'static str> {
    match text.parse::<f32>() {
        Ok(metres) if metres.is_finite() && metres >= 0.0 => Ok(metres),
        _ => Err("write a number of metres, 0 or more"),
    }
}
