//! The jobs of a `Grid` recipe.

mod batch;
mod bounds;
mod control;
mod ground;
mod idle_holes;
mod jobs;
mod materials;
mod model_assets;
mod models;
mod outline;
mod output;
mod part;
mod plan;
mod point;
mod range;
mod shared_levels;
mod surfaces;
mod suspects;
mod terrain;
mod tiles;

pub(crate) use bounds::bounds;
pub(crate) use jobs::GridJobs;
pub use materials::SurfaceTextures;
pub use model_assets::{LodAsset, ModelAsset, VariationAsset};
pub(crate) use outline::outline;
pub(crate) use output::check_maps;
pub(crate) use output::{estimate, estimate_models, estimate_surfaces};
pub(crate) use plan::{BaseGround, GridPlan};
pub use point::TerrainPoint;
pub(crate) use suspects::suspect_blocks;
pub use terrain::Terrain;
pub use tiles::TileOutputs;
