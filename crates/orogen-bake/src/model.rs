//! The files of one mesh.

use std::io;

use glam::Vec3;
use orogen_core::Surface;
use orogen_export::gltf::{Document, Format, Model};
use orogen_recipe::Output;

use crate::Sink;
use crate::description::MeshFile;

/// The files that hold the mesh called `name`. The last is the one to load.
pub(crate) fn files(name: &str, output: &Output) -> Vec<String> {
    match output.format {
        Format::Glb => vec![format!("{name}.glb")],
        Format::Gltf => vec![format!("{name}.bin"), format!("{name}.gltf")],
    }
}

pub(crate) fn write(
    name: &str,
    origin: Vec3,
    surface: &Surface,
    output: &Output,
    sink: &dyn Sink,
) -> io::Result<MeshFile> {
    // Godot acts on `$` in a node's name, and on endings such as `_col`.
    let node = format!("{}_mesh", name.replace('$', "_"));
    let document = Document::new(Model { name: &node, origin, surface });
    let mut files = files(name, output);
    if let [binary, json] = &files[..] {
        sink.file(binary, &mut |out| document.write_binary(out))?;
        sink.file(json, &mut |out| document.write_json(binary, out))?;
    } else {
        sink.file(&files[0], &mut |out| document.write_glb(out))?;
    }
    Ok(MeshFile {
        file: files.pop().unwrap_or_default(),
        triangles: surface.triangles.len() as u64,
        error: 0.0,
    })
}
