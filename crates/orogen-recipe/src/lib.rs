//! The recipe format: its schema, its validation and its diagnostics.
//!
//! A recipe that [`SourceFile::recipe`] returns is within every limit that can be known without its
//! input files. Problems name their place by a path of fields, which only [`SourceFile`] turns into
//! a span.

orogen_identity::declare_source_hash!();

pub mod assist;
pub mod edit;
pub mod limits;

mod diagnostic;
mod inputs;
mod migrate;
mod output;
mod reuse;
mod schema;
mod settings;
mod source;
mod spelling;
mod syntax;
mod typed;
mod validate;
mod version;

pub use diagnostic::{Diagnostic, Location, first_error};
pub use migrate::{Migration, MigrationNote, migrate};
pub use orogen_check::Check;
pub use orogen_mask::Area;
pub use orogen_validate::{Input, Place, Problem, Severity, closest};
pub use output::{Color, Output, PlacementFormat};
pub use reuse::{beside, builtin_parts};
pub use schema::{Axis, Base, Control, Grid, Mesh, Profile, Recipe, Region, Stop};
pub use settings::Settings;
pub use source::SourceFile;
pub use typed::schema;
pub use version::VERSION;
