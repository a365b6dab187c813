//! What base meshes and models both read from glTF and GLB: its buffers, its scene and its faces.

mod accessor;
mod faces;

use std::borrow::Cow;
use std::collections::HashSet;

use base64::prelude::{BASE64_STANDARD, Engine};
use gltf::buffer::{Source, View};
use gltf::json::Root;
use gltf::{Document, Gltf, Mesh, Node};
use percent_encoding::percent_decode_str;

use crate::{Fault, check_present, text};

/// Words in the names of the extensions that compress geometry.
const COMPRESSIONS: [&str; 2] = ["draco", "meshopt"];

/// Gives the contents of one of a file's companions.
pub type Companion<'a> = &'a dyn Fn(&str) -> &'a [u8];

/// A valid document with its buffers.
pub struct GltfFile<'a> {
    /// All that its JSON says.
    pub document: Document,
    /// The extensions without which it would look wrong. None of them compresses geometry.
    pub required_extensions: Vec<String>,
    path: &'a str,
    companion: Companion<'a>,
    buffers: Vec<Cow<'a, [u8]>>,
}

impl<'a> GltfFile<'a> {
    /// Parses the file at `path`, and finds its buffers.
    pub fn open(path: &'a str, bytes: &[u8], companion: Companion<'a>) -> Result<Self, Fault> {
        let (mut root, mut blob) = parse(bytes)?;
        let required_extensions = std::mem::take(&mut root.extensions_required);
        let mut file = Self {
            document: Document::from_json(root).map_err(damaged)?,
            required_extensions,
            path,
            companion,
            buffers: Vec::new(),
        };
        let contents = |buffer: gltf::Buffer| match buffer.source() {
            Source::Bin => Ok(blob.take().unwrap_or_default().into()),
            Source::Uri(uri) => file.fetch(uri),
        };
        let buffers: Result<_, _> = file.document.buffers().map(contents).collect();
        file.buffers = buffers?;
        Ok(file)
    }

    /// Each mesh that its scene shows, with a value that `inherit` passes from `world` down the
    /// nodes above it.
    pub fn shown_meshes<T: Copy>(
        &self,
        world: T,
        inherit: impl Fn(T, &Node) -> T,
    ) -> Result<Vec<(Mesh<'_>, T)>, Fault> {
        let scene = (self.document.default_scene())
            .or_else(|| self.document.scenes().next())
            .ok_or_else(|| damaged("it has no scene"))?;
        let mut nodes: Vec<_> = scene.nodes().map(|node| (node, world)).collect();
        let mut seen = HashSet::new();
        let mut meshes = Vec::new();
        while let Some((node, parent)) = nodes.pop() {
            if !seen.insert(node.index()) {
                return Err(damaged("a node has two parents"));
            }
            let value = inherit(parent, &node);
            meshes.extend(node.mesh().map(|mesh| (mesh, value)));
            nodes.extend(node.children().map(|child| (child, value)));
        }
        Ok(meshes)
    }

    /// The file of the image with this number, wherever it is stored.
    pub fn image(&self, number: usize) -> Result<Cow<'_, [u8]>, Fault> {
        let image = &self.document.as_json().images[number];
        let view = (image.buffer_view).and_then(|view| self.document.views().nth(view.value()));
        match (view, &image.uri) {
            (Some(view), _) => self.view(&view).map(Cow::from),
            (None, Some(uri)) => self.fetch(uri),
            (None, None) => Err(damaged("an image has no data")),
        }
    }

    fn view(&self, view: &View) -> Result<&[u8], Fault> {
        let rest = self.buffers[view.buffer().index()].get(view.offset()..);
        let bytes = rest.and_then(|rest| rest.get(..view.length()));
        bytes.ok_or_else(cut_short)
    }

    fn fetch(&self, uri: &str) -> Result<Cow<'a, [u8]>, Fault> {
        let Some(path) = companion_path(self.path, uri) else {
            let encoded = uri.rsplit(',').next().unwrap_or_default();
            return Ok(BASE64_STANDARD.decode(encoded).map_err(damaged)?.into());
        };
        let bytes = (self.companion)(&path);
        let needed =
            |fault: Fault| Fault::new(format!("it needs `{uri}`, and {fault}"), fault.help);
        check_present(bytes).map_err(needed)?;
        Ok(bytes.into())
    }
}

/// A file's JSON, which is not yet validated, and its binary chunk.
pub fn parse(bytes: &[u8]) -> Result<(Root, Option<Vec<u8>>), Fault> {
    let parsed = match bytes.strip_prefix(b"glTF") {
        // The reader subtracts its header from this length without checking.
        Some([_, _, _, _, ..12, 0, 0, 0, ..]) => return Err(damaged("its length is wrong")),
        Some(_) => Gltf::from_slice_without_validation(bytes),
        None => Gltf::from_slice_without_validation(text(bytes)?.as_bytes()),
    };
    let Gltf { document, blob } = parsed.map_err(damaged)?;
    let root = document.into_json();
    check_uncompressed(&root.extensions_required)?;
    check_attribute_numbers(&root)?;
    Ok((root, blob))
}

/// The path of the file that the one at `path` calls `uri`, unless the URI holds the data itself.
pub fn companion_path(path: &str, uri: &str) -> Option<String> {
    if uri.starts_with("data:") {
        return None;
    }
    let folder = path.rfind(['/', '\\']).map_or("", |last| &path[..=last]);
    let name = percent_decode_str(uri).decode_utf8_lossy();
    Some(format!("{folder}{name}"))
}

/// The fault of a file that breaks glTF's rules.
pub fn damaged(cause: impl std::fmt::Display) -> Fault {
    Fault::damaged("glTF", cause)
}

fn cut_short() -> Fault {
    damaged("its data is cut short, or is not what its accessors say")
}

fn check_uncompressed(required: &[String]) -> Result<(), Fault> {
    let compresses = |name: &&String| COMPRESSIONS.iter().any(|word| name.contains(word));
    match required.iter().find(compresses) {
        Some(name) => Err(Fault::new(
            format!("it needs `{name}`"),
            "export it without compression",
        )),
        None => Ok(()),
    }
}

/// The reader's own validation panics on an attribute whose accessor is missing.
fn check_attribute_numbers(root: &Root) -> Result<(), Fault> {
    let primitives = root.meshes.iter().flat_map(|mesh| &mesh.primitives);
    let mut accessors = primitives.flat_map(|primitive| primitive.attributes.values());
    if accessors.any(|accessor| accessor.value() >= root.accessors.len()) {
        return Err(damaged("a mesh names an accessor that is not there"));
    }
    Ok(())
}
