//! The things that stand on a terrain: built in, or read from glTF.

orogen_identity::declare_source_hash!();

mod assembly;
mod builder;
mod builtin;
mod collider;
mod cutout;
mod encoded;
mod file;
mod footprint;
mod image_format;
mod lod;
mod mesh;
mod model;
mod source;
mod stored;

pub use builtin::built_in;
pub use encoded::EncodedModel;
pub use file::ImportedModel;
pub use image_format::ImageFormat;
pub use lod::Silhouette;
pub use model::{Alpha, Model, ModelLod, ModelMaterial, Primitive, Variation};
pub use source::ModelSource;
