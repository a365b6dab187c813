//! The plugin in a running app, on terrains that a real `orogen` builds. The environment variable
//! `OROGEN` names that program, unless it is on the `PATH`.

mod budget;
mod damage;
mod game;
mod heights;
mod plain_gltf;
mod project;
mod reloading;
mod rendering;
mod streaming;
