//! The plugin in a running app, on terrains that a real `orogen` builds. The environment variable
//! `OROGEN` names that program, unless it is on the `PATH`.

mod budget;
mod damage;
mod driving;
mod game;
mod heights;
#[cfg(feature = "library")]
mod library;
mod models;
mod navmesh;
mod outputs;
#[path = "../../examples/common/physics.rs"]
mod physics;
mod plain_gltf;
mod project;
mod proof;
mod reloading;
mod rendering;
mod rock;
mod streaming;
#[path = "../../examples/common/studio.rs"]
mod studio;
