//! Whether a terrain's outputs are current, and why not. Finding out writes nothing.

use orogen_bake::{SourceChange, Sources};
use orogen_recipe::{Diagnostic, SourceFile};
use orogen_work::Cancelled;
use rayon::prelude::*;

use crate::error::TerrainError;
use crate::event::Reason;
use crate::identity;
use crate::load::{self, LoadedRecipe, ParsedRecipe};
use crate::manifest::{Manifest, ManifestState};
use crate::options::Mode;
use crate::pipeline::RecipeFile;
use crate::record::FileRecord;
use crate::stat_cache::Condition;
use crate::terrain_context::TerrainContext;
use crate::upgrade::Upgrade;

const FETCH_FROM_LFS: &str = "run `git lfs pull`, or in CI check out with `lfs: true`";

pub(crate) struct BuildStatus {
    pub(crate) loaded: LoadedRecipe,
    pub(crate) sources: Sources,
    /// The manifest that is in place.
    pub(crate) manifest: Option<Box<Manifest>>,
    /// What can still be read of a damaged one.
    salvaged: Vec<FileRecord>,
    /// Whether that one may be another build's.
    pub(crate) has_unknown_author: bool,
    /// Whether all that the manifest lists has been found as it says.
    pub(crate) are_files_intact: bool,
    /// Empty if the terrain is current.
    pub(crate) reasons: Vec<Reason>,
}

impl BuildStatus {
    /// Reads a terrain's recipe, its inputs and its manifest, and compares them.
    pub(crate) fn read(terrain: &TerrainContext, file: &RecipeFile) -> Result<Self, TerrainError> {
        terrain.cancel().check()?;
        let parsed = load::parse(&terrain.session.project, file)?;
        Self::of_parsed(terrain, file, parsed)
    }

    /// Like [`Self::read`], for a recipe that has been read already.
    pub(crate) fn of_parsed(
        terrain: &TerrainContext,
        file: &RecipeFile,
        parsed: ParsedRecipe,
    ) -> Result<Self, TerrainError> {
        let session = terrain.session;
        let parsed = parsed.with_seed(session.options.seed);
        let mut loaded = parsed.load(file, &session.shared.inputs, terrain.cancel())?;
        let sources = Sources::new(&loaded.recipe, &loaded.inputs);

        let mut reasons = Vec::new();
        if session.options.mode == Mode::Force {
            reasons.push(Reason::Forced);
        }
        let mut manifest = None;
        let mut salvaged = Vec::new();
        let mut has_unknown_author = false;
        let mut are_files_intact = false;
        match terrain.folder.manifest() {
            ManifestState::Missing => reasons.push(Reason::New),
            ManifestState::Damaged => {
                reasons.push(Reason::Damaged(terrain.folder.manifest_name()));
                salvaged = terrain.folder.salvaged_files();
                has_unknown_author = !wrote_damaged_manifest(terrain);
            }
            ManifestState::LfsPointer => return Err(not_fetched(terrain)),
            ManifestState::Newer(format) => return Err(too_new(terrain, format)),
            // A copy of another terrain is the user's. One that moved with its recipe is not.
            ManifestState::Whole(whole) if whole.is_copy_in(terrain.name) => {
                reasons.push(Reason::New);
                if whole.sources == sources {
                    manifest = Some(whole);
                }
            }
            ManifestState::Whole(whole) => {
                reasons.extend(differences(terrain, &loaded.source, &sources, &whole)?);
                are_files_intact = reasons.iter().all(is_change_of_source);
                loaded.warnings.extend(pointer_warning(terrain, &reasons));
                // A build that follows finds the warnings itself.
                let is_final = reasons.is_empty() || session.options.mode == Mode::Check;
                if is_final && whole.sources == sources {
                    loaded.warnings.extend(whole.warnings(&loaded.source));
                }
                manifest = Some(whole);
            }
        }
        Ok(Self {
            loaded,
            sources,
            manifest,
            salvaged,
            has_unknown_author,
            are_files_intact,
            reasons,
        })
    }

    pub(crate) fn is_stale(&self) -> bool {
        !self.reasons.is_empty()
    }

    /// The upgrade that a build would be, unless its ground may move.
    pub(crate) fn upgrade<'a>(&'a self, terrain: &'a TerrainContext) -> Option<Upgrade<'a>> {
        Upgrade::pending(&terrain.folder, self.manifest.as_deref(), &self.loaded)
    }

    /// The files that the manifest in place lists.
    pub(crate) fn old_files(&self) -> &[FileRecord] {
        match &self.manifest {
            Some(manifest) => &manifest.files,
            None => &self.salvaged,
        }
    }
}

/// Whether this build of Orogen is known to have.
fn wrote_damaged_manifest(terrain: &TerrainContext) -> bool {
    let stated = Manifest::salvage_is_own(&terrain.folder.manifest_path());
    stated.unwrap_or_else(|| terrain.session.stat_cache.is_author(&terrain.folder))
}

fn too_new(terrain: &TerrainContext, format: u32) -> TerrainError {
    let cause = format!("a newer Orogen wrote it, in format {format}");
    let path = terrain.folder.manifest_path();
    let error = terrain.session.project.cannot("read", &path, cause);
    error.with_help("upgrade Orogen").into()
}

/// Without its manifest, nothing tells which files are Orogen's or whether the ground would move.
fn not_fetched(terrain: &TerrainContext) -> TerrainError {
    let path = terrain.folder.manifest_path();
    let error = terrain
        .session
        .project
        .cannot("read", &path, "it is a Git LFS pointer");
    error.with_help(FETCH_FROM_LFS).into()
}

fn pointer_warning(terrain: &TerrainContext, reasons: &[Reason]) -> Option<Diagnostic> {
    let is_pointer = |reason: &&Reason| matches!(reason, Reason::LfsPointer(_));
    let first = reasons.iter().find(is_pointer)?;
    let message = format!(
        "the outputs of `{}` have not been fetched: {first}",
        terrain.name
    );
    Some(Diagnostic::warning(message).with_help(FETCH_FROM_LFS))
}

fn is_change_of_source(reason: &Reason) -> bool {
    matches!(
        reason,
        Reason::Field(_) | Reason::Inherited { .. } | Reason::Input(_)
    )
}

fn changed_field(recipe: &SourceFile, field: &str) -> Reason {
    let from = recipe.files_behind(field);
    let field = field.into();
    if from.is_empty() {
        return Reason::Field(field);
    }
    Reason::Inherited { field, from }
}

fn differences(
    terrain: &TerrainContext,
    recipe: &SourceFile,
    sources: &Sources,
    manifest: &Manifest,
) -> Result<Vec<Reason>, Cancelled> {
    if manifest.is_from_other_build() {
        let generator = identity::describe_other(&manifest.generator);
        return Ok(vec![Reason::Generator(generator)]);
    }
    let mut reasons = Vec::new();
    for change in sources.changes(&manifest.sources) {
        reasons.push(match change {
            SourceChange::Field(field) => changed_field(recipe, field),
            SourceChange::Input(path) => Reason::Input(path.into()),
        });
    }
    let conditions: Vec<_> = manifest
        .files
        .par_iter()
        .map(|file| terrain.examine(file))
        .collect();
    for (file, condition) in manifest.files.iter().zip(conditions) {
        match condition? {
            Condition::Intact => {}
            Condition::Missing => reasons.push(Reason::Missing(file.name.clone())),
            Condition::LfsPointer => reasons.push(Reason::LfsPointer(file.name.clone())),
            Condition::Damaged => reasons.push(Reason::Damaged(file.name.clone())),
        }
    }
    Ok(reasons)
}
