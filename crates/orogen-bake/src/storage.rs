//! The files of one mesh.

use std::io;

use glam::{DVec2, Vec3};
use orogen_core::{Lattice, Surface};
use orogen_export::gltf::{
    Format, GltfWriter, ImageSource, MaterialKind, Packing, SceneNode, Submesh, Texture, Textures,
    quantization_step,
};
use orogen_mesh::{Detail, Mapping, Rounding, UvTransform};
use orogen_normals::Normals;
use orogen_normals::mesh::{add_tangents, flatten};
use orogen_recipe::{Color, Output};
use orogen_texture::Wrap;
use serde::Serialize;

use crate::description::MeshFile;
use crate::job::Sink;
use crate::name::Name;
use crate::tile::RockPart;

/// Texture coordinates that span more cells from 0 to 1 would be over 1/16 of one off in 16 bits.
const MOST_CELLS_IN_16_BITS: f64 = 8193.0;

/// How all the meshes of a terrain are stored.
#[derive(Clone, Copy, Debug, Serialize)]
pub(crate) struct Storage {
    format: Format,
    pub(crate) quantization: Option<f32>,
    has_float_uvs: bool,
    compress: bool,
}

/// A mesh to write.
#[derive(Clone, Copy)]
pub(crate) struct Piece<'a> {
    pub(crate) name: &'a Name,
    /// What its node's name ends with.
    pub(crate) role: &'a str,
    pub(crate) origin: Vec3,
    pub(crate) surface: &'a Surface,
    pub(crate) material: MaterialKind,
    pub(crate) textures: Textures<'a>,
    /// What follows `surface` in the same mesh.
    pub(crate) rock: &'a [RockPart],
}

impl<'a> Piece<'a> {
    pub(crate) fn new(name: &'a Name, origin: Vec3, surface: &'a Surface) -> Self {
        Self {
            name,
            role: "_mesh",
            origin,
            surface,
            material: MaterialKind::Ground,
            textures: Textures::default(),
            rock: &[],
        }
    }
}

impl Storage {
    /// For meshes at most `extent` metres across.
    pub(crate) fn new(output: &Output, extent: f32) -> Self {
        Self {
            format: output.format,
            quantization: output.quantize.then(|| quantization_step(extent)),
            has_float_uvs: false,
            compress: output.compress,
        }
    }

    /// The same storage, with positions fine enough for each of `details` on `lattice`.
    pub(crate) fn serving(
        mut self,
        details: impl Iterator<Item = Detail>,
        lattice: Lattice,
    ) -> Self {
        for detail in details {
            if let (Some(step), Detail::MaxError(metres)) = (&mut self.quantization, detail) {
                *step = Rounding::step_within(*step, lattice, metres);
            }
        }
        self
    }

    /// The same storage, with texture coordinates fine enough for each of `projections` of `lattice`.
    pub(crate) fn mapping(mut self, projections: &[UvTransform], lattice: Lattice) -> Self {
        let cells = |uv: &UvTransform| DVec2::from(uv.size) / lattice.spacing().as_dvec2();
        let is_vast = |uv| cells(uv).max_element().round() > MOST_CELLS_IN_16_BITS;
        self.has_float_uvs = projections.iter().any(is_vast);
        self
    }

    /// The files of the mesh with this name.
    pub(crate) fn files(self, name: &Name) -> Vec<String> {
        name.mesh_files(self.format)
    }

    pub(crate) fn write(self, piece: Piece, sink: &dyn Sink) -> io::Result<MeshFile> {
        let node = piece.name.node(piece.role);
        let submesh = Submesh {
            surface: piece.surface,
            material: (piece.material).material(&node, piece.surface, piece.textures),
        };
        let rock = piece.rock.iter().map(RockPart::submesh);
        let submeshes: Vec<Submesh> = [submesh].into_iter().chain(rock).collect();
        self.write_submeshes(piece.name, piece.role, piece.origin, &submeshes, sink)
    }

    /// Writes a mesh of several materials. Its node's name ends with `role`.
    pub(crate) fn write_submeshes(
        self,
        name: &Name,
        role: &str,
        origin: Vec3,
        submeshes: &[Submesh],
        sink: &dyn Sink,
    ) -> io::Result<MeshFile> {
        let mut document = GltfWriter::new(Packing {
            quantization: self.quantization,
            has_float_uvs: self.has_float_uvs,
            compress: self.compress,
        });
        let node = name.node(role);
        let mesh = document.add_mesh(&node, origin, submeshes)?;
        document.add_node(SceneNode::new(&node, mesh));

        let files = self.files(name);
        let file = &files[files.len() - 1];
        match self.format {
            Format::Glb => sink.file(file, &mut |out| document.write_glb(out))?,
            Format::Gltf => {
                let binary = &files[0];
                sink.file(binary, &mut |out| document.write_binary(out))?;
                sink.file(file, &mut |out| document.write_json(binary, out))?;
            }
        }
        let triangles = |submesh: &Submesh| submesh.surface.triangles.len() as u64;
        Ok(MeshFile {
            file: file.clone(),
            triangles: submeshes.iter().map(triangles).sum(),
            ..MeshFile::default()
        })
    }
}

/// A grid's baked images, or else the game's own. A mesh without coordinates can name none.
pub(crate) fn ground_textures<'a>(
    output: &'a Output,
    colors: Option<ImageSource<'a>>,
    normals: Option<ImageSource<'a>>,
) -> Textures<'a> {
    let own = own_textures(output);
    let Some(&first) = output.mappings(Mapping::Terrain).first() else {
        return Textures::default();
    };
    let is_first = first == Mapping::Baked;
    let baked = |image| Texture {
        image,
        set: if is_first { 0 } else { 1 },
        wrap: Wrap::Clamp,
    };
    Textures {
        color: colors.map(baked).or(own.color),
        normal: normals.map(baked).or(own.normal),
        ..own
    }
}

/// The game's own textures, if the recipe names them.
pub(crate) fn own_textures(output: &Output) -> Textures<'_> {
    let Color::Textures { color, normal } = output.color() else {
        return Textures::default();
    };
    let tiling = |path| Texture {
        image: ImageSource::File(path),
        set: 0,
        wrap: Wrap::Repeat,
    };
    Textures {
        color: Some(tiling(color)),
        normal: normal.as_deref().map(tiling),
        ..Textures::default()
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
