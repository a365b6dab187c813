//! The files that a recipe names, held in memory so that what was hashed is what gets built.

use std::collections::BTreeMap;
use std::io;

use orogen_core::{Heights, Images};
use orogen_import::Fault;
use orogen_import::heights::HeightFile;
use orogen_import::mesh::companions;
use orogen_recipe::{Input, Place, Problem, Recipe};

use crate::fingerprint::Fingerprint;

/// The contents of a recipe's input files.
#[derive(Debug, Default)]
pub struct Inputs {
    files: BTreeMap<String, Vec<u8>>,
    hashes: BTreeMap<String, String>,
}

impl Inputs {
    /// Fetches each file through `read`, which takes a path relative to the recipe.
    pub fn gather(
        recipe: &Recipe,
        read: impl Fn(&str) -> io::Result<Vec<u8>>,
    ) -> Result<Self, Problem> {
        let mut inputs = Self::default();
        for input in recipe.inputs() {
            inputs.fetch(input.path, &input.place, &read)?;
            for path in companions(input.path, || Some(inputs.bytes(input.path).to_vec())) {
                inputs.fetch(&path, &input.place, &read)?;
            }
        }
        Ok(inputs)
    }

    /// The paths that [`Self::gather`] would read.
    pub fn paths(recipe: &Recipe, read: impl Fn(&str) -> io::Result<Vec<u8>>) -> Vec<String> {
        let with_companions = |input: Input| {
            companions(input.path, || read(input.path).ok())
                .into_iter()
                .chain([input.path.to_owned()])
        };
        recipe
            .inputs()
            .into_iter()
            .flat_map(with_companions)
            .collect()
    }

    pub(crate) fn bytes(&self, path: &str) -> &[u8] {
        &self.files[path]
    }

    fn fetch(
        &mut self,
        path: &str,
        place: &Place,
        read: impl Fn(&str) -> io::Result<Vec<u8>>,
    ) -> Result<(), Problem> {
        if self.files.contains_key(path) {
            return Ok(());
        }
        let bytes = read(path).map_err(|error| {
            let help = match error.kind() {
                io::ErrorKind::FileTooLarge => "export a smaller part or a lower resolution",
                _ => "write the path from the folder that holds this recipe",
            };
            place.error(format!("cannot read `{path}`: {error}"), help)
        })?;
        let hash = if orogen_import::is_text(path) {
            Fingerprint::default()
                .with_bytes(orogen_import::text(&bytes).replace("\r\n", "\n").as_bytes())
        } else {
            Fingerprint::default().with_bytes(&bytes)
        };
        self.hashes.insert(path.into(), hash.finish());
        self.files.insert(path.into(), bytes);
        Ok(())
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
        reader(&self.files[path])
            .map_err(|fault| place.error(format!("cannot use `{path}`: {fault}"), fault.help))
    }

    /// The heights in a file, in metres, and a doubt about them.
    pub(crate) fn height_grid(
        &self,
        file: &HeightFile,
        place: &Place,
    ) -> Result<(Heights, Option<Fault>), Problem> {
        self.decode(&file.path, place, |bytes| {
            orogen_import::heights::read(file, bytes)
        })
    }

    pub(crate) fn images(&self, recipe: &Recipe) -> Result<Images, Problem> {
        let named = recipe.inputs().into_iter().filter(|input| input.is_image);
        named
            .map(|input| {
                let read = |bytes: &[u8]| orogen_import::heights::read_image(input.path, bytes);
                Ok((
                    input.path.to_owned(),
                    self.decode(input.path, &input.place, read)?,
                ))
            })
            .collect()
    }
}
