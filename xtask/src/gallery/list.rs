//! The list of pictures.

use std::fs;
use std::path::PathBuf;

use anyhow::{Context, Result};
use serde::{Deserialize, Serialize};

use crate::workspace;

pub(super) const FOLDER: &str = "docs/images";
pub(super) const FILE: &str = "docs/images/pictures.ron";

/// One view of each of some recipes, side by side.
#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub(super) struct Picture {
    pub(super) name: String,
    /// Paths from the root of the checkout.
    pub(super) recipes: Vec<String>,
    pub(super) view: View,
}

#[derive(Deserialize, Serialize)]
#[serde(deny_unknown_fields)]
pub(super) enum View {
    /// `orogen preview` with these flags.
    Preview(String),
    /// `orogen watch --edit` in Chromium, with the thing of this title selected.
    Editor { select: String },
}

impl Picture {
    pub(super) fn file_name(&self) -> String {
        format!("{}.jpg", self.name)
    }

    pub(super) fn path(&self) -> PathBuf {
        workspace::root().join(FOLDER).join(self.file_name())
    }
}

pub(super) fn read() -> Result<Vec<Picture>> {
    let text = fs::read_to_string(workspace::root().join(FILE)).context(FILE)?;
    ron::from_str(&text).context(FILE)
}
