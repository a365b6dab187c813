//! What the types of a recipe say of themselves: their fields, docs, defaults, units and ranges.
//!
//! The check of ranges, the editor's forms, the language server and the reference all come from
//! this. JSON Schema would not do: it has none of RON's shapes, and no order for fields.
//!
//! ```
//! use orogen_schema::{Describe, Schema, Type};
//!
//! #[derive(serde::Deserialize, Describe)]
//! struct Pond {
//!     /// The water in its middle.
//!     #[serde(default)]
//!     #[schema(metres(0.0..=20.0))]
//!     depth: f32,
//! }
//!
//! let schema = Schema::of::<Pond>();
//! let depth = schema.root.field("depth").unwrap();
//! assert_eq!(depth.doc, "The water in its middle.");
//! assert_eq!(depth.default.as_deref(), Some("0"));
//! assert!(matches!(&depth.value, Type::Number(it) if it.range == Some((0.0, 20.0))));
//! ```

orogen_identity::declare_source_hash!();

pub mod hint;

mod describe;
mod model;
mod prose;

pub use describe::{Choices, Describe};
pub use model::{Field, Namespace, Number, Role, Schema, Text, Type, Variant};
pub use orogen_schema_derive::Describe;

/// The largest length, height or coordinate that a recipe or its files may give, in metres.
pub const FARTHEST: f32 = 1e7;
/// The shortest length, in metres.
pub const SHORTEST: f32 = 1e-3;
