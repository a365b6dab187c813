//! The files of one mesh.

use std::io;

use glam::Vec3;
use orogen_core::Surface;
use orogen_export::gltf::{Document, Format, Image, Model, Texture, Textures, quantization_step};
use orogen_normals::Normals;
use orogen_normals::mesh::{add_tangents, flatten};
use orogen_recipe::{Color, Output};

use crate::Sink;
use crate::description::MeshFile;

/// How all the meshes of a terrain are stored.
#[derive(Clone, Copy, Debug, serde::Serialize)]
pub(crate) struct Storage {
    format: Format,
    pub(crate) quantization: Option<f32>,
    compress: bool,
}

/// A mesh to write.
#[derive(Clone, Copy)]
pub(crate) struct Piece<'a> {
    /// Its file's name, without the extension.
    pub(crate) name: &'a str,
    /// What its node's name ends with. Godot acts on endings such as `_col`, so there always is one.
    pub(crate) role: &'a str,
    pub(crate) origin: Vec3,
    pub(crate) surface: &'a Surface,
    pub(crate) textures: Textures<'a>,
}

impl<'a> Piece<'a> {
    pub(crate) fn new(name: &'a str, origin: Vec3, surface: &'a Surface) -> Self {
        Self {
            name,
            role: "_mesh",
            origin,
            surface,
            textures: Textures::default(),
        }
    }
}

impl Storage {
    /// For meshes at most `extent` metres across.
    pub(crate) fn new(output: &Output, extent: f32) -> Self {
        Self {
            format: output.format,
            quantization: output.quantize.then(|| quantization_step(extent)),
            compress: output.compress,
        }
    }

    pub(crate) fn write(
        self,
        Piece {
            name,
            role,
            origin,
            surface,
            textures,
        }: Piece,
        sink: &dyn Sink,
    ) -> io::Result<MeshFile> {
        let Self {
            format,
            quantization,
            compress,
        } = self;
        // Godot also acts on `$`.
        let node = name.replace('$', "_") + role;
        let document = Document::new(Model {
            name: &node,
            origin,
            surface,
            textures,
            quantization,
            compress,
        })?;
        let mut files = files(name, format);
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
            skirt: None,
        })
    }
}

/// The game's own textures, if the recipe names them.
pub(crate) fn own_textures(output: &Output) -> Textures<'_> {
    let Color::Textures { color, normal } = &output.color else {
        return Textures::default();
    };
    let tiling = |path| Texture {
        image: Image::Tiling(path),
        set: 0,
    };
    Textures {
        color: Some(tiling(color)),
        normal: normal.as_deref().map(tiling),
    }
}

/// The files that hold the mesh called `name`. The last is the one to load.
pub(crate) fn files(name: &str, format: Format) -> Vec<String> {
    match format {
        Format::Glb => vec![format!("{name}.glb")],
        Format::Gltf => vec![format!("{name}.bin"), format!("{name}.gltf")],
    }
}

/// A surface that is not a grid's, with the flat normals and the tangents that `output` asks for.
pub(crate) fn shaded(mut surface: Surface, output: &Output) -> Surface {
    if output.normals == Normals::Flat {
        surface = flatten(&surface);
    }
    if output.tangents || own_textures(output).normal.is_some() {
        add_tangents(&mut surface);
    }
    surface
}
