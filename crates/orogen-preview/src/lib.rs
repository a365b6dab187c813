//! Ways to look at a terrain: pictures drawn without a GPU, and the live page.
//!
//! Nothing here writes a file. The server gives out only what manifests list, and hands the page's
//! edits to `orogen-build`.

mod board;
mod canvas;
mod framing;
mod graticule;
mod heat;
mod map;
mod perspective;
mod picture;
mod plot;
mod raster;
mod server;
mod tint;
mod trace;
mod tracks;

pub use framing::Framing;
pub use orogen_bake::sketch::{Focus, View};
pub use picture::{DIFF_PANEL, diff_picture, picture};
pub use server::{Access, Server};
