//! A terrain in memory, for a game that makes its world while it runs.

mod options;

use std::io;
use std::ops::Range;
use std::path::Path;
use std::sync::OnceLock;

use glam::{UVec2, Vec2};
use orogen_bake::description::{MaterialEntry, PlacementEntry};
use orogen_bake::{CoverRule, Failure, ModelAsset, SurfaceTextures, Tile, TileMesh, TileOutputs};
use orogen_build::Error;
use orogen_core::Window;
use orogen_recipe::{Diagnostic, SourceFile};
use orogen_work::{Cancel, Evaluation, Store};

pub use options::TerrainOptions;

/// A `Grid` recipe, fitted as a build fits it. Any tile, window or point can then be computed alone,
/// on any thread, and holds the same bits as the built assets.
///
/// Places are an X and a Z in metres. [`TerrainOptions`] gives it a seed, a cache or an observer.
///
/// ```
/// let recipe = "Grid(size: (8, 8), control: Heights([[0, 4], [0, 4]]), levels: 2)";
/// let ramp = orogen::Terrain::parse(recipe)?;
/// assert_eq!(ramp.height(5.0, 3.0), Some(2.5));
/// assert_eq!(ramp.tile(0, 0)?.lods[0].triangles.len(), 32);
/// # Ok::<(), orogen::Error>(())
/// ```
#[derive(Debug)]
pub struct Terrain {
    fitted: orogen_bake::Terrain,
    /// Once a tile has been asked for.
    outputs: OnceLock<TileOutputs>,
    store: Store,
    source: SourceFile,
    warnings: Vec<Diagnostic>,
}

impl Terrain {
    /// [`TerrainOptions::open`] with the default options.
    pub fn open(path: impl AsRef<Path>) -> Result<Self, Error> {
        TerrainOptions::default().open(path)
    }

    /// [`TerrainOptions::parse`] with the default options.
    pub fn parse(recipe: &str) -> Result<Self, Error> {
        TerrainOptions::default().parse(recipe)
    }

    /// [`TerrainOptions::parse_with`] with the default options.
    pub fn parse_with(
        recipe: &str,
        read: impl Fn(&str) -> io::Result<Vec<u8>>,
    ) -> Result<Self, Error> {
        TerrainOptions::default().parse_with(recipe, read)
    }

    /// What a build would say of its recipe and its ground.
    pub fn warnings(&self) -> &[Diagnostic] {
        &self.warnings
    }

    /// The number of tiles along +X and +Z. A recipe without `output.tile` has one.
    pub fn tiles(&self) -> [u32; 2] {
        self.fitted.tiling().count().into()
    }

    /// The tile that a build names `_x{x}_z{z}`, with all that the recipe's `output` asks of it.
    pub fn tile(&self, x: u32, z: u32) -> Result<Tile, Error> {
        self.tile_unless(x, z, &|| false)
    }

    /// As [`Self::tile`], but it ends with [`Error::Cancelled`] soon after `is_cancelled` holds.
    pub fn tile_unless(
        &self,
        x: u32,
        z: u32,
        is_cancelled: &(dyn Fn() -> bool + Sync),
    ) -> Result<Tile, Error> {
        let [columns, rows] = self.tiles();
        if x >= columns || z >= rows {
            let message = format!("there is no tile ({x}, {z}) among {columns} by {rows}");
            return Err(Error::Usage(Diagnostic::error(message)));
        }
        let cancel = Cancel::when(is_cancelled);
        let tile = self
            .outputs(cancel)?
            .tile(&self.fitted, UVec2::new(x, z), cancel);
        tile.map_err(|failure| to_error(&self.source, failure))
    }

    /// The materials as the manifest lists them, in the order of the splat maps' channels.
    pub fn materials(&self) -> Result<Vec<MaterialEntry>, Error> {
        let materials = self
            .fitted
            .materials(&Evaluation::new(&self.store, Cancel::NEVER));
        materials.map_err(|failure| to_error(&self.source, failure))
    }

    /// The tiling textures that its materials and roads name, with the texels of a build's files.
    ///
    /// ```
    /// let lawn = orogen::Terrain::parse(
    ///     r#"Grid(
    ///         size: (8, 8),
    ///         control: Heights([[0, 4], [0, 4]]),
    ///         materials: [(name: "lawn", surface: Grass)],
    ///     )"#,
    /// )?;
    /// assert_eq!(lawn.materials()?[0].surface.as_deref(), Some("grass"));
    /// assert_eq!(lawn.surfaces()?[0].resolution, [512, 512]);
    /// # Ok::<(), orogen::Error>(())
    /// ```
    pub fn surfaces(&self) -> Result<Vec<SurfaceTextures>, Error> {
        let surfaces = self
            .fitted
            .surface_textures(&Evaluation::new(&self.store, Cancel::NEVER));
        surfaces.map_err(|failure| to_error(&self.source, failure))
    }

    /// The models that it places, with the meshes and images of a build's files.
    ///
    /// ```
    /// let wood = orogen::Terrain::parse(
    ///     r#"Grid(
    ///         size: (80, 80),
    ///         control: Heights([[0, 4], [0, 4]]),
    ///         scatter: [(name: "spruce", model: Conifer, density: 50, radius: 2)],
    ///     )"#,
    /// )?;
    /// let models = wood.models()?;
    /// assert_eq!((&*models[0].name, models[0].variations.len()), ("conifer", 3));
    /// # Ok::<(), orogen::Error>(())
    /// ```
    pub fn models(&self) -> Result<Vec<ModelAsset>, Error> {
        let evaluation = Evaluation::new(&self.store, Cancel::NEVER);
        let models = self.fitted.model_assets(&evaluation);
        models.map_err(|failure| to_error(&self.source, failure))
    }

    /// The names of [`Tile::placements`] with their models, as the manifest lists them.
    ///
    /// ```
    /// let wood = orogen::Terrain::parse(
    ///     r#"Grid(
    ///         size: (80, 80),
    ///         control: Heights([[0, 4], [0, 4]]),
    ///         scatter: [(name: "spruce", model: Conifer, density: 50, radius: 2)],
    ///     )"#,
    /// )?;
    /// assert_eq!(wood.placements()[0].model.as_deref(), Some("conifer"));
    /// # Ok::<(), orogen::Error>(())
    /// ```
    pub fn placements(&self) -> Vec<PlacementEntry> {
        PlacementEntry::all(&self.fitted)
    }

    /// The rules that place cover on the density maps of [`Tile::cover`], in the recipe's order.
    pub fn cover_rules(&self) -> Vec<CoverRule> {
        self.fitted.cover_rules()
    }

    /// The sea past the border, which a build names `_horizon`. There is none if the border is dry.
    pub fn horizon(&self) -> Result<Option<TileMesh>, Error> {
        let evaluation = Evaluation::new(&self.store, Cancel::NEVER);
        let horizon = self.fitted.horizon(&evaluation);
        horizon.map_err(|failure| to_error(&self.source, failure))
    }

    /// The height of the full-resolution ground in metres. Like the other values at a place, it is
    /// `None` off the terrain and in a hole.
    pub fn height(&self, x: f32, z: f32) -> Option<f32> {
        Some(self.fitted.point(Vec2::new(x, z))?.height())
    }

    /// The ground's smooth normal, as a unit vector.
    pub fn normal(&self, x: f32, z: f32) -> Option<[f32; 3]> {
        Some(self.fitted.point(Vec2::new(x, z))?.normal().into())
    }

    /// The name of the material with the largest share of the ground, if the recipe has any.
    pub fn material(&self, x: f32, z: f32) -> Option<&str> {
        let materials = self.fitted.point(Vec2::new(x, z))?.materials().into_iter();
        let (name, _) = materials.max_by(|(_, one), (_, other)| one.total_cmp(other))?;
        Some(name)
    }

    /// The metres of sea, lake or stream over the ground, which are 0 on land.
    pub fn water_depth(&self, x: f32, z: f32) -> Option<f32> {
        Some(self.fitted.point(Vec2::new(x, z))?.water_depth())
    }

    /// The number of columns of samples, along +X, and of rows, along +Z.
    pub fn resolution(&self) -> [u32; 2] {
        self.fitted.window().size().into()
    }

    /// The X and Z of the first column and row, in metres: 0 unless the recipe has a `region`.
    pub fn origin(&self) -> [f32; 2] {
        let first = self.fitted.window().start;
        self.fitted.lattice().position(first).into()
    }

    /// The metres between columns, and between rows.
    pub fn spacing(&self) -> [f32; 2] {
        self.fitted.lattice().spacing().into()
    }

    /// The heights in metres, first row first. `None` if the window is empty or leaves the grid.
    pub fn window(&self, columns: Range<u32>, rows: Range<u32>) -> Option<Vec<f32>> {
        let window = Window::new(columns, rows);
        let built = self.fitted.window();
        let is_inside =
            window.start.cmplt(window.end).all() && window.end.cmple(built.size()).all();
        if !is_inside {
            return None;
        }
        let in_world = window.moved_to(built.start + window.start);
        let heights = self.fitted.heights(in_world, Cancel::NEVER);
        Some(heights.expect("nothing cancels it").into_values())
    }

    fn outputs(&self, cancel: Cancel) -> Result<&TileOutputs, Error> {
        if let Some(outputs) = self.outputs.get() {
            return Ok(outputs);
        }
        // Waiting for another thread to make them could deadlock a thread pool.
        let outputs = TileOutputs::new(&self.fitted, &Evaluation::new(&self.store, cancel));
        let outputs = outputs.map_err(|_| Error::Cancelled)?;
        Ok(self.outputs.get_or_init(|| outputs))
    }
}

impl Drop for Terrain {
    fn drop(&mut self) {
        self.store.prune(Cancel::NEVER);
    }
}

fn to_error(source: &SourceFile, failure: impl Into<Failure>) -> Error {
    match failure.into() {
        Failure::Recipe(problem) => Error::Failed(source.locate(&problem)),
        Failure::Sink(error) => Error::Failed(Diagnostic::error(error.to_string())),
        Failure::Cancelled => Error::Cancelled,
    }
}
