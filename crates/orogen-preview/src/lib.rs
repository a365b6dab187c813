//! Maps, plots and ray-traced views of a terrain, drawn without a GPU. Nothing here writes a file.

mod canvas;
mod framing;
mod graticule;
mod heat;
mod map;
mod perspective;
mod picture;
mod plot;
mod raster;
mod tint;
mod trace;
mod tracks;

pub use framing::Framing;
pub use orogen_bake::sketch::{Focus, View};
pub use perspective::viewer;
pub use picture::{DIFF_PANEL, diff_picture, picture};
