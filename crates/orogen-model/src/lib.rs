//! The things that stand on a terrain: built in, or read from glTF.

orogen_identity::declare_source_hash!();

mod file;
mod footprint;
mod image_format;
mod mesh;
mod model;
mod source;

pub use file::ImportedModel;
pub use image_format::ImageFormat;
pub use model::{Alpha, Model, ModelLod, ModelMaterial, Primitive, Variation};
pub use source::ModelSource;
