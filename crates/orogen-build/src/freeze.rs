//! Saving an area's heights beside its recipe, and adding the `Keep` layer that holds them.
//!
//! No file is overwritten but the recipe, and that only gains text. If any step fails, the
//! pipeline is left as it was.

use std::fs::{self, File};
use std::io::{self, Write};
use std::path::Path;

use orogen_bake::Field;
use orogen_bake::freezing::{default_blend, save};
use orogen_recipe::limits::RECIPE_BYTES;
use orogen_recipe::{Source, splice};
use orogen_work::Cancel;

use crate::cache::Cache;
use crate::error::{Error, TerrainError};
use crate::event::{Event, Observer, wrote};
use crate::host::FolderHost;
use crate::input_store::InputStore;
use crate::pipeline::RecipeFile;
use crate::project::{Folders, Project};
use crate::{files, load, pipeline};

const EXTENSION: &str = "keep";

/// The most characters of a layer's name that go into its file's.
const LONGEST_IN_FILE_NAME: usize = 40;

/// What to freeze.
#[derive(Clone, Debug)]
pub struct Freezing {
    /// As a recipe would write it.
    pub area: String,
    /// The metres around the area in which it eases into the ground. The default is a quarter of
    /// the area's width.
    pub blend: Option<f32>,
    /// The new layer's name. The default is `RECIPE_frozen`, with a number if that is taken.
    pub name: Option<String>,
}

/// Holds an area of a terrain at the heights that it has now.
pub fn freeze(
    folders: &Folders,
    terrain: &str,
    freezing: &Freezing,
    observer: &dyn Observer,
) -> Result<(), Error> {
    let is_cancelled = || observer.is_cancelled();
    let cancel = Cancel::when(&is_cancelled);
    let area_source = Source::new("--area", freezing.area.as_bytes());
    let (area, area_text) = area_source.area().map_err(Error::Usage)?;
    let blend = freezing.blend.unwrap_or_else(|| default_blend(&area));

    let (project, file) = pipeline::one(folders, terrain)?;
    let old_text = read_text(&project, &file.path)?;
    let loaded = load::parse(&project, &file)
        .and_then(|parsed| parsed.load(&file, &InputStore::default(), cancel))
        .map_err(TerrainError::into_error)?;
    let name = layer_name(&file, &loaded.source, freezing.name.as_deref())?;

    let cache = Cache::new(&project.cache);
    let host = FolderHost::new(&file.name, &cache, observer, cancel);
    let field = Field::of(&loaded.recipe, &loaded.inputs, &host)
        .map_err(|failure| load::locate(&loaded.source, failure).into_error())?;
    let heights = save(&field, &area, blend, cancel)
        .map_err(|failure| load::locate(&area_source, failure).into_error())?;
    cache.prune(cancel);

    let file_name = free_file_name(&file, &name);
    let layer = format!(
        "Keep(name: {}, path: {}, area: {area_text}, blend: {blend})",
        splice::quoted(&name),
        splice::quoted(&file_name),
    );
    let new_text = with_layer(&project, &file, &old_text, &layer)?;
    cancel.check().map_err(|_| Error::Cancelled)?;

    let path = file.input_path(&file_name);
    create(&path, &heights)
        .map_err(|error| Error::Failed(project.cannot("write", &path, error)))?;
    if let Err(error) = rewrite(&file.path, &old_text, &new_text) {
        let _ = files::remove(&path);
        return Err(Error::Failed(project.cannot("change", &file.path, error)));
    }
    observer.event(wrote(Path::new(&project.show(&path))));
    observer.event(Event::Frozen {
        terrain: file.name,
        layer: name,
        recipe: project.show(&file.path),
    });
    Ok(())
}

fn read_text(project: &Project, path: &Path) -> Result<String, Error> {
    let bytes = files::read(path, RECIPE_BYTES)
        .map_err(|error| Error::Failed(project.cannot("read", path, error)))?;
    String::from_utf8(bytes).map_err(|_| {
        let error = project.cannot("change", path, "its text is not UTF-8");
        Error::Failed(error.with_help("save it as UTF-8"))
    })
}

/// A name that no layer has, since the new layer would take the place of an inherited one.
fn layer_name(file: &RecipeFile, source: &Source, wanted: Option<&str>) -> Result<String, Error> {
    let taken = source.layer_names();
    let is_free = |name: &str| taken.iter().all(|taken| taken != name);
    match wanted {
        // With the recipe's name in it, no frozen layer of a variant will replace it.
        None => Ok(first_free(&format!("{}frozen", prefix(file)), is_free)),
        Some(name) if is_free(name) => Ok(name.into()),
        Some(name) => Err(Error::usage(
            format!("there is a layer named `{name}` already"),
            "choose another `--name`, or leave it out",
        )),
    }
}

/// A name that is not taken beside the recipe, and that every system allows.
fn free_file_name(file: &RecipeFile, layer: &str) -> String {
    let prefix = prefix(file);
    let layer = layer.strip_prefix(&prefix).unwrap_or(layer);
    let layer: String = layer.chars().take(LONGEST_IN_FILE_NAME).collect();
    let is_unsafe = |character: char| !character.is_alphanumeric() && character != '-';
    let stem = format!("{prefix}{layer}").replace(is_unsafe, "_");

    let folder = Path::new(".").join(file.input_path(""));
    let taken: Vec<String> = files::entries(&folder)
        .map(|entry| entry.file_name().to_string_lossy().to_lowercase())
        .collect();
    let is_free = |stem: &str| !taken.contains(&format!("{stem}.{EXTENSION}").to_lowercase());
    format!("{}.{EXTENSION}", first_free(&stem, is_free))
}

fn prefix(file: &RecipeFile) -> String {
    format!("{}_", file.path.file_stem().unwrap_or_default().display())
}

/// `name`, or else `name-2`, `name-3` and so on.
fn first_free(name: &str, is_free: impl Fn(&str) -> bool) -> String {
    let mut candidate = name.to_owned();
    let mut number = 1;
    while !is_free(&candidate) {
        number += 1;
        candidate = format!("{name}-{number}");
    }
    candidate
}

/// The recipe's text with the layer, if that is still a valid recipe.
fn with_layer(
    project: &Project,
    file: &RecipeFile,
    text: &str,
    layer: &str,
) -> Result<String, Error> {
    let Some(spliced) = splice::append_layer(text, layer) else {
        let error = project.cannot("change", &file.path, "its `layers` were not found");
        return Err(Error::Failed(error));
    };
    let source = Source::new(project.show(&file.path), spliced.as_bytes());
    let read_part = |part: &str| {
        let path = file.input_path(part);
        Ok(Source::new(
            project.show(&path),
            &files::read(&path, RECIPE_BYTES)?,
        ))
    };
    match source.resolve(read_part).recipe() {
        Ok(_) => Ok(spliced),
        Err(diagnostics) => Err(TerrainError::Failed(diagnostics).into_error()),
    }
}

/// Writes a file that must not exist yet.
fn create(path: &Path, bytes: &[u8]) -> io::Result<()> {
    let mut file = File::create_new(path)?;
    let written = file.write_all(bytes).and_then(|()| file.sync_all());
    drop(file);
    if written.is_err() {
        let _ = files::remove(path);
    }
    written
}

/// Replaces a file in one step, if it still holds `old`. A link to it stays a link.
fn rewrite(path: &Path, old: &str, new: &str) -> io::Result<()> {
    let path = dunce::canonicalize(path)?;
    let permissions = fs::metadata(&path)?.permissions();
    if permissions.readonly() {
        return Err(io::Error::other("it is read-only"));
    }
    let mut draft = tempfile::NamedTempFile::new_in(path.parent().unwrap_or(&path))?;
    draft.write_all(new.as_bytes())?;
    draft.as_file().set_permissions(permissions)?;
    draft.as_file().sync_all()?;
    if files::read(&path, RECIPE_BYTES)? != old.as_bytes() {
        return Err(io::Error::other("it was saved again meanwhile"));
    }
    draft.persist(&path)?;
    Ok(())
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_recipe_that_was_saved_meanwhile_is_left_alone() {
        let folder = tempfile::tempdir().unwrap();
        let path = folder.path().join("a.ron");
        fs::write(&path, "theirs").unwrap();
        assert!(rewrite(&path, "old", "new").is_err());
        assert_eq!(fs::read_to_string(&path).unwrap(), "theirs");
        assert_eq!(files::entries(folder.path()).count(), 1);
    }
}
