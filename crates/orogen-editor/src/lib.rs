//! The live view and the editor: a page for the browser, in `page/`, and its server.
//!
//! Nothing here writes a file of the project. The server gives out only what manifests list, and
//! hands the page's edits to `orogen-build`.

mod server;
mod status;
mod swatch;

pub use server::{Access, Server};
