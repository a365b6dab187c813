//! `orogen freeze`.

use clap::Args;
use orogen_build::{Error, Freezing, Observer};

use super::exit::Exit;
use super::flags::{FolderFlags, metres};

#[derive(Debug, Args)]
pub(super) struct FreezeRequest {
    /// A terrain, or the path of any recipe
    #[arg(value_name = "NAME")]
    terrain: String,
    /// The ground to hold, as in a recipe: 'Circle(center: (600, 1600), radius: 80)'
    #[arg(long)]
    area: String,
    /// The metres around the area in which it eases into the ground [default: a quarter of its
    /// width]
    #[arg(long, value_name = "METRES", value_parser = metres)]
    blend: Option<f32>,
    /// The name of the new layer [default: NAME_frozen]
    #[arg(long, value_name = "LAYER")]
    name: Option<String>,
    #[command(flatten)]
    folders: FolderFlags,
}

pub(super) fn run(request: FreezeRequest, observer: &dyn Observer) -> Result<Exit, Error> {
    let freezing = Freezing {
        area: request.area,
        blend: request.blend,
        name: request.name,
    };
    let folders = request.folders.into();
    orogen_build::freeze(&folders, &request.terrain, &freezing, observer)?;
    Ok(Exit::Success)
}
