//! What each picture was drawn from: a hash of its view and its recipes' heights.

use std::collections::BTreeMap;
use std::fs;

use anyhow::{Context, Result};

use super::heights::Hashes;
use super::list::Picture;
use crate::workspace;

const FILE: &str = "docs/images/drawn.txt";
const HEADING: &str = "# Written by `cargo xtask gallery`: a hash of each view and its heights.\n";
const HASH_DIGITS: usize = 32;

/// Hashes by the picture's name.
pub(super) struct Record(BTreeMap<String, String>);

impl Record {
    pub(super) fn read() -> Result<Self> {
        let text = fs::read_to_string(workspace::root().join(FILE)).context(FILE)?;
        let lines = text.lines().filter(|line| !line.starts_with('#'));
        let entries = lines.filter_map(|line| line.split_once(' '));
        let owned = entries.map(|(name, hash)| (name.to_owned(), hash.to_owned()));
        Ok(Self(owned.collect()))
    }

    pub(super) fn write(&self) -> Result<()> {
        let mut text = HEADING.to_owned();
        for (name, hash) in &self.0 {
            text += &format!("{name} {hash}\n");
        }
        fs::write(workspace::root().join(FILE), text).context(FILE)
    }

    pub(super) fn keep_only(&mut self, pictures: &[Picture]) {
        let is_listed = |name: &String| pictures.iter().any(|picture| picture.name == *name);
        self.0.retain(|name, _| is_listed(name));
    }

    pub(super) fn set(&mut self, picture: &Picture, hashes: &mut Hashes) -> Result<()> {
        self.0.insert(picture.name.clone(), hash(picture, hashes)?);
        Ok(())
    }

    #[cfg(test)]
    pub(super) fn is_current(&self, picture: &Picture, hashes: &mut Hashes) -> Result<bool> {
        Ok(self.0.get(&picture.name) == Some(&hash(picture, hashes)?))
    }
}

fn hash(picture: &Picture, hashes: &mut Hashes) -> Result<String> {
    let mut hasher = blake3::Hasher::new();
    hasher.update(ron::to_string(&picture.view)?.as_bytes());
    for recipe in &picture.recipes {
        hasher.update(hashes.of(recipe)?.as_bytes());
    }
    Ok(hasher.finalize().to_hex()[..HASH_DIGITS].to_owned())
}
