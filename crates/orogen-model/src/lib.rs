//! The things that stand on a terrain: built in, or read from glTF.

orogen_identity::declare_source_hash!();

mod model;
mod source;

pub use model::{Alpha, Model, ModelLod, ModelMaterial, Primitive, Variation};
pub use source::ModelSource;
