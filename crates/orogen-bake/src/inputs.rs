//! The files that a recipe names, held in memory so that what was hashed is what gets built.

use std::collections::BTreeMap;
use std::io::{self, ErrorKind::NotFound};
use std::sync::{Arc, Mutex, PoisonError};

use orogen_core::{Heights, ImageName};
use orogen_import::heights::{
    self, Contents, HeightFile, Listing, Raster, Sidecars, names_sheets, read_image,
};
use orogen_import::mesh::{companions, is_mesh};
use orogen_import::{Fault, extension};
use orogen_landscape::Landscape;
use orogen_mask::Example;
use orogen_model::{ImportedModel, ModelSource};
use orogen_recipe::{Control, Grid, Input, Place, Problem, Recipe};
use orogen_texture::TextureFiles;
use orogen_work::{Cancel, Cancelled, Fingerprint, Hashed};

use crate::grid::mesh_solids::recipe_files;

/// The bytes to hash between two looks at whether to stop.
const PIECE: usize = 1 << 20;

/// The contents of a recipe's input files.
#[derive(Debug, Default)]
pub struct Inputs {
    files: BTreeMap<String, Arc<Contents>>,
    hashes: BTreeMap<String, String>,
    /// The files that each path with a `*` matches.
    sheets: BTreeMap<String, Vec<String>>,
    /// The sidecars that were found, by the paths under which they were sought.
    sidecars: BTreeMap<String, String>,
    /// Each file is decoded once for each way of reading it.
    controls: Decoded<HeightFile, Result<HeightGrid, Fault>>,
    images: Decoded<ImageName, Result<DoubtedImage, Fault>>,
    examples: Decoded<Landscape, Result<Vec<Example>, Problem>>,
}

/// Heights in metres, and the doubts about them.
type HeightGrid = (Arc<Heights>, Vec<Fault>);

type DoubtedImage = (Hashed<Heights>, Option<Fault>);

/// Images by their names, and what is doubtful about them.
type DoubtedImages<T> = (BTreeMap<ImageName, T>, Vec<Problem>);

#[derive(Debug)]
struct Decoded<K, V>(Mutex<Vec<(K, V)>>);

impl<K, V> Default for Decoded<K, V> {
    fn default() -> Self {
        Self(Mutex::default())
    }
}

impl<K: Clone + PartialEq, V: Clone> Decoded<K, V> {
    fn get(&self, key: &K, decode: impl FnOnce() -> V) -> V {
        let known = || self.0.lock().unwrap_or_else(PoisonError::into_inner);
        if let Some((_, value)) = known().iter().find(|(known, _)| known == key) {
            return value.clone();
        }
        let value = decode();
        known().push((key.clone(), value.clone()));
        value
    }
}

/// By what their files mean.
impl PartialEq for Inputs {
    fn eq(&self, other: &Self) -> bool {
        self.hashes == other.hashes
    }
}

impl Inputs {
    /// Fetches each file through `read`, which takes a path relative to the recipe.
    pub fn gather(
        recipe: &Recipe,
        read: impl Fn(&str) -> io::Result<Vec<u8>>,
    ) -> Result<Self, Problem> {
        let list = |_: &str| Err(io::Error::other("there is no folder to look for sheets in"));
        let mut described = BTreeMap::new();
        for input in recipe
            .inputs()
            .iter()
            .filter(|input| Self::has_sidecars(input))
        {
            let paths = Sidecars::paths(input.path).into_iter();
            described.extend(paths.map(|sidecar| (sidecar, input.path)));
        }
        // A caller with one file may fail in any way for other paths, or answer all with that file.
        let read_or_miss = |path: &str| {
            let Some(file) = described.get(path) else {
                return read(path);
            };
            let is_own = |bytes: &Vec<u8>| read(file).is_ok_and(|of_file| of_file != *bytes);
            read(path).ok().filter(is_own).ok_or(NotFound.into())
        };
        Self::gather_listed(recipe, list, read_or_miss)
    }

    /// Like [`Self::gather`], where `list` gives the files that a path with a `*` matches.
    pub fn gather_listed(
        recipe: &Recipe,
        list: impl Fn(&str) -> io::Result<Vec<String>>,
        read: impl Fn(&str) -> io::Result<Vec<u8>>,
    ) -> Result<Self, Problem> {
        let read_and_hash = |path: &str| {
            let bytes = read(path)?;
            let hash = Self::hash(path, &bytes, Cancel::NEVER).expect("it is never cancelled");
            Ok((Contents::new(bytes), hash))
        };
        Self::gather_shared(recipe, list, |path| Ok(read_and_hash(path)))
    }

    /// Like [`Self::gather_listed`], for files that other recipes may hold too. `open` gives a file
    /// with its [`Self::hash`], or why it cannot be read. Its outer error is passed on as it is.
    pub fn gather_shared<E: From<Problem>>(
        recipe: &Recipe,
        list: impl Fn(&str) -> io::Result<Vec<String>>,
        open: impl Fn(&str) -> Result<io::Result<(Arc<Contents>, String)>, E>,
    ) -> Result<Self, E> {
        let fetch = |inputs: &mut Self, path: &str, place: &Place| -> Result<(), E> {
            if inputs.files.contains_key(path) {
                return Ok(());
            }
            let (contents, hash) = open(path)?.map_err(|error| unreadable(path, place, &error))?;
            inputs.files.insert(path.into(), contents);
            inputs.hashes.insert(path.into(), hash);
            Ok(())
        };
        let mut inputs = Self::default();
        for input in recipe.inputs() {
            let files = files_of(&input, &list)?;
            for file in &files {
                fetch(&mut inputs, file, &input.place)?;
                let read = |path: &str| Some(open(path).ok()?.ok()?.0.bytes().to_vec());
                let mut needed = companions_of(recipe, file, || Some(inputs.bytes(file).to_vec()));
                needed.extend(recipe_files(file, &read));
                for path in needed {
                    fetch(&mut inputs, &path, &input.place)?;
                }
            }
            for (sought, path) in sidecars_of(&input, &files, &list) {
                let is_absent = open(&path)?.is_err_and(|error| error.kind() == NotFound);
                if !is_absent {
                    fetch(&mut inputs, &path, &input.place)?;
                    inputs.sidecars.insert(sought, path);
                }
            }
            if names_sheets(input.path) {
                inputs.sheets.insert(input.path.into(), files);
            }
        }
        Ok(inputs)
    }

    /// The paths that [`Self::gather_listed`] would read.
    pub fn paths(
        recipe: &Recipe,
        list: impl Fn(&str) -> io::Result<Vec<String>>,
        read: impl Fn(&str) -> io::Result<Vec<u8>>,
    ) -> Vec<String> {
        let mut paths = Vec::new();
        for input in recipe.inputs() {
            let files = files_of(&input, &list).unwrap_or_default();
            let sidecars = sidecars_of(&input, &files, &list);
            paths.extend(sidecars.into_iter().map(|(_, path)| path));
            for file in files {
                paths.extend(companions_of(recipe, &file, || read(&file).ok()));
                paths.extend(recipe_files(&file, &|path| read(path).ok()));
                paths.push(file);
            }
        }
        paths
    }

    /// Whether an input is a height file, beside which a new file may change its meaning.
    pub fn has_sidecars(input: &Input) -> bool {
        let is_picture = input.image.is_some() || is_texture(input);
        !is_picture && !is_mesh(input.path) && !matches!(&*extension(input.path), "keep" | "ron")
    }

    /// The hash of a file's meaning, of which a text's encoding and line endings are no part.
    pub fn hash(path: &str, bytes: &[u8], cancel: Cancel) -> Result<String, Cancelled> {
        let text = orogen_import::is_text(path).then(|| orogen_import::text(bytes));
        let fingerprint = match text {
            Some(Ok(text)) => hash_lines(&text, cancel)?,
            Some(Err(_)) | None => with_pieces(Fingerprint::default(), bytes, cancel)?,
        };
        Ok(fingerprint.finish())
    }

    /// Decodes the recipe's height files and images now. Decoders cannot be stopped, so a caller
    /// that must stay responsive does this on a thread that it can leave behind.
    ///
    /// `before_decoding` is called unless another recipe has left the height file decoded.
    pub fn decode_ahead(&self, recipe: &Recipe, before_decoding: &dyn Fn()) {
        // Whoever asks for them next hears of any fault.
        let _ = self.hashed_images(recipe.inputs());
        let Recipe::Grid(grid) = recipe else { return };
        let _ = self.examples(grid);
        if let Control::File(file) = &grid.control {
            let _ = self.control(file, before_decoding);
        }
    }

    pub(crate) fn bytes(&self, path: &str) -> &[u8] {
        self.files[path].bytes()
    }

    pub(crate) fn find(&self, path: &str) -> Option<&[u8]> {
        Some(self.files.get(path)?.bytes())
    }

    /// A file that stands in a fingerprint by its [`Self::hash`].
    pub(crate) fn hashed_contents(&self, path: &str) -> Hashed<Arc<Contents>> {
        let origin = Fingerprint::default().with(&self.hashes[path]);
        Hashed::derived(Arc::clone(&self.files[path]), &origin)
    }

    /// The paths of a model's file and of its companions. A built-in one has none.
    pub(crate) fn model_files(&self, model: &ModelSource) -> Vec<String> {
        let Some(path) = model.path() else {
            return Vec::new();
        };
        let mut paths = ImportedModel::companions(path, self.bytes(path));
        paths.push(path.into());
        paths
    }

    pub(crate) fn hashes(&self) -> &BTreeMap<String, String> {
        &self.hashes
    }

    /// Runs a reader on a file, and places its fault at the recipe's mention of that file.
    pub(crate) fn decode<T>(
        &self,
        path: &str,
        place: &Place,
        reader: impl FnOnce(&[u8]) -> Result<T, Fault>,
    ) -> Result<T, Problem> {
        reader(self.bytes(path)).map_err(|fault| unusable(path, place, fault))
    }

    /// The heights in a file, in metres, and the doubts about them.
    pub(crate) fn height_grid(
        &self,
        file: &HeightFile,
        place: &Place,
    ) -> Result<HeightGrid, Problem> {
        let heights = self.control(file, &|| {});
        heights.map_err(|fault| unusable(&file.path, place, fault))
    }

    /// A copy of each image that `inputs` name.
    pub(crate) fn images(&self, inputs: Vec<Input>) -> Result<DoubtedImages<Heights>, Problem> {
        let (images, warnings) = self.hashed_images(inputs)?;
        let copy = |(name, image): (_, Hashed<Heights>)| (name, Heights::clone(&image));
        Ok((images.into_iter().map(copy).collect(), warnings))
    }

    /// Each image that `inputs` name.
    pub(crate) fn hashed_images(
        &self,
        inputs: Vec<Input>,
    ) -> Result<DoubtedImages<Hashed<Heights>>, Problem> {
        let mut images = BTreeMap::new();
        let mut warnings = Vec::new();
        for input in inputs {
            let Some(name) = input.image else { continue };
            if images.contains_key(&name) {
                continue;
            }
            let read = |bytes: &[u8]| {
                self.images.get(&name, || {
                    let (image, doubt) = read_image(&name, bytes)?;
                    Ok((Hashed::grid(image), doubt))
                })
            };
            let (image, doubt) = self.decode(input.path, &input.place, read)?;
            if let Some(doubt) = doubt {
                let message = format!("`{}`: {doubt}", input.path);
                warnings.push(input.place.warning(message, doubt.help));
            }
            images.insert(name, image);
        }
        Ok((images, warnings))
    }

    /// The land that a grid's landscape is to resemble.
    pub(crate) fn examples(&self, grid: &Grid) -> Result<Vec<Example>, Problem> {
        let Some(landscape) = &grid.landscape else {
            return Ok(Vec::new());
        };
        let decode =
            || landscape.examples(&Place::root().field("landscape"), |file| self.raster(file));
        self.examples.get(landscape, decode)
    }

    fn control(&self, file: &HeightFile, before_decoding: &dyn Fn()) -> Result<HeightGrid, Fault> {
        self.controls.get(file, || {
            let (heights, doubts) = self.heights(file, before_decoding)?;
            Ok((Arc::new(heights), doubts))
        })
    }

    fn heights(
        &self,
        file: &HeightFile,
        before_decoding: &dyn Fn(),
    ) -> Result<(Heights, Vec<Fault>), Fault> {
        if names_sheets(&file.path) {
            before_decoding();
            return heights::to_metres(file, self.raster(file)?);
        }
        if is_mesh(&file.path) {
            before_decoding();
            return heights::read_surface(file, self.bytes(&file.path), &|path| self.bytes(path));
        }
        self.files[&file.path].heights(&self.described(file), before_decoding)
    }

    /// The values that a height file stores, or those of all its sheets.
    fn raster(&self, file: &HeightFile) -> Result<Raster, Fault> {
        let decode =
            |file: &HeightFile| heights::decode(&self.described(file), self.bytes(&file.path));
        match self.sheets.get(&file.path) {
            Some(paths) => heights::join(file, paths, decode),
            None => decode(file),
        }
    }

    /// A height file with the sidecars that were found beside it.
    fn described(&self, file: &HeightFile) -> HeightFile {
        file.with_sidecars(|path| self.sidecar(path))
    }

    fn sidecar(&self, path: &str) -> Option<&[u8]> {
        Some(self.bytes(self.sidecars.get(path)?))
    }
}

/// Whether an input is a map of a surface.
pub(crate) fn is_texture(input: &Input) -> bool {
    TextureFiles::PATH_FIELDS.contains(&input.place.name())
}

/// The file that an input names, or the sheets that it matches.
fn files_of(
    input: &Input,
    list: impl Fn(&str) -> io::Result<Vec<String>>,
) -> Result<Vec<String>, Problem> {
    let Input { path, place, .. } = input;
    if !names_sheets(path) {
        return Ok(vec![path.to_string()]);
    }
    if input.image.is_some() || is_texture(input) || is_mesh(path) {
        let message = format!("`{path}` has a `*`, but only height files are joined");
        return Err(place.error(message, "name one file"));
    }
    let sheets = list(path).map_err(|error| unreadable(path, place, &error))?;
    if sheets.is_empty() {
        let help = "check the extension, and write the path from the folder that holds this recipe";
        return Err(place.error(format!("no file matches `{path}`"), help));
    }
    Ok(sheets)
}

/// The other files that one of a recipe's needs. A model needs its images, and a base mesh does not.
fn companions_of(
    recipe: &Recipe,
    path: &str,
    bytes: impl FnOnce() -> Option<Vec<u8>>,
) -> Vec<String> {
    let is_model = |grid: &Grid| grid.models().iter().any(|it| it.path() == Some(path));
    match recipe {
        Recipe::Grid(grid) if is_model(grid) => {
            ImportedModel::companions(path, &bytes().unwrap_or_default())
        }
        _ => companions(path, bytes),
    }
}

/// The sidecars of an input's `files`, each by the path that is sought and its own spelling.
/// Where no folder can be listed, these are all that might exist.
fn sidecars_of(
    input: &Input,
    files: &[String],
    list: impl Fn(&str) -> io::Result<Vec<String>>,
) -> Vec<(String, String)> {
    if !Inputs::has_sidecars(input) {
        return Vec::new();
    }
    let sought = || files.iter().flat_map(|file| Sidecars::paths(file));
    let listed = list(&Listing::pattern(input.path));
    let listing = Listing::new(listed.unwrap_or_else(|_| sought().collect()));
    let found = files.iter().flat_map(|file| listing.sidecars(file));
    found.map(|(sought, path)| (sought, path.into())).collect()
}

fn hash_lines(text: &str, cancel: Cancel) -> Result<Fingerprint, Cancelled> {
    let mut fingerprint = Fingerprint::default();
    // The hash is several times faster on many lines at once.
    let mut lines = String::new();
    for line in text.lines() {
        lines.push_str(line);
        lines.push('\n');
        if lines.len() >= PIECE {
            fingerprint = with_pieces(fingerprint, lines.as_bytes(), cancel)?;
            lines.clear();
        }
    }
    with_pieces(fingerprint, lines.as_bytes(), cancel)
}

fn with_pieces(
    mut fingerprint: Fingerprint,
    bytes: &[u8],
    cancel: Cancel,
) -> Result<Fingerprint, Cancelled> {
    for piece in bytes.chunks(PIECE) {
        cancel.check()?;
        fingerprint = fingerprint.with_bytes(piece);
    }
    Ok(fingerprint)
}

fn unreadable(path: &str, place: &Place, error: &io::Error) -> Problem {
    let help = if error.kind() == io::ErrorKind::FileTooLarge {
        "export a smaller part or a lower resolution"
    } else {
        "write the path from the folder that holds this recipe"
    };
    place.error(format!("cannot read `{path}`: {error}"), help)
}

pub(crate) fn unusable(path: &str, place: &Place, fault: Fault) -> Problem {
    place.error(format!("cannot use `{path}`: {fault}"), fault.help)
}

#[cfg(test)]
mod tests {
    use super::*;

    fn hash(path: &str, text: &str) -> String {
        Inputs::hash(path, text.as_bytes(), Cancel::NEVER).unwrap()
    }

    #[test]
    fn line_endings_count_only_in_files_that_are_not_text() {
        let unix = "1,2\n".repeat(PIECE / 2);
        let windows = unix.replace('\n', "\r\n");
        assert_eq!(hash("a.csv", &unix), hash("a.csv", &windows));
        assert_ne!(hash("a.r16", &unix), hash("a.r16", &windows));
        assert_ne!(hash("a.csv", "1\n23"), hash("a.csv", "12\n3"));
    }

    #[test]
    fn hashing_stops_when_it_is_cancelled() {
        for path in ["a.csv", "a.r16"] {
            assert_eq!(
                Inputs::hash(path, b"1", Cancel::when(&|| true)),
                Err(Cancelled)
            );
        }
    }
}
