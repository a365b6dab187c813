//! A hash that changes with any height that a recipe gives.

use std::collections::BTreeMap;
use std::fs;
use std::path::Path;

use anyhow::{Context, Result, ensure};
use blake3::Hash;
use orogen::{Event, Options, Terrain};

use crate::workspace;

/// The hashes so far, since several pictures may show one recipe.
#[derive(Default)]
pub(super) struct Hashes(BTreeMap<String, Hash>);

impl Hashes {
    /// Takes the recipe's path from the root of the checkout.
    pub(super) fn of(&mut self, recipe: &str) -> Result<Hash> {
        if let Some(known) = self.0.get(recipe) {
            return Ok(*known);
        }
        let found = hash(&workspace::root().join(recipe)).context(recipe.to_owned())?;
        self.0.insert(recipe.to_owned(), found);
        Ok(found)
    }
}

pub(super) fn hash(recipe: &Path) -> Result<Hash> {
    match Terrain::open(recipe) {
        Ok(field) => hash_grid(&field),
        // It is a mesh or a profile, or it has a fault that the build will report.
        Err(_) => hash_built_mesh(recipe),
    }
}

fn hash_grid(field: &Terrain) -> Result<Hash> {
    let [columns, rows] = field.resolution();
    let heights = field.window(0..columns, 0..rows).context("no samples")?;
    let bytes: Vec<u8> = heights.into_iter().flat_map(f32::to_le_bytes).collect();
    Ok(blake3::hash(&bytes))
}

/// Hashes the buffer of `NAME.glb`, and not its JSON, which changes with Orogen's version.
fn hash_built_mesh(recipe: &Path) -> Result<Hash> {
    let scratch = tempfile::tempdir()?;
    let name = recipe.file_stem().context("no name")?.display().to_string();
    let out = scratch.path().join("out");
    let mut options = Options::default();
    options.folders.pipeline = recipe.parent().map(Path::to_owned);
    options.folders.out = Some(out.clone());
    options.folders.cache = Some(scratch.path().join("cache"));
    options.names = vec![name.clone()];
    let summary = orogen::build(&options, &|_: Event| {})?;
    ensure!(summary.is_success(), "it fails; `orogen build` says why");

    let bytes = fs::read(out.join(&name).join(format!("{name}.glb")))?;
    let buffer = gltf::Glb::from_slice(&bytes)?.bin.context("no buffer")?;
    Ok(blake3::hash(&buffer))
}
