//! The small files that lie beside a height file and describe it.

use crate::{extension, text};

/// The texts of a height file's sidecars.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Sidecars {
    /// The `.hdr`, which gives the layout of a binary grid.
    pub(super) header: Option<String>,
    /// The `.prj`, which gives the units of a map.
    pub(super) projection: Option<String>,
}

impl Sidecars {
    /// The paths that may describe the file at `path`. None of them has to exist.
    pub fn paths(path: &str) -> Vec<String> {
        let paths = [header_path(path), projection_path(path)];
        paths.into_iter().flatten().collect()
    }

    /// Fetches those of [`Self::paths`] that exist.
    pub fn of<B: AsRef<[u8]>>(path: &str, read: impl Fn(&str) -> Option<B>) -> Self {
        let fetch = |path: String| Some(text(read(&path)?.as_ref()).into_owned());
        Self {
            header: header_path(path).and_then(fetch),
            projection: projection_path(path).and_then(fetch),
        }
    }
}

fn header_path(path: &str) -> Option<String> {
    let has_header = matches!(&*extension(path), "bil" | "bip" | "bsq" | "flt");
    has_header.then(|| beside(path, "hdr"))
}

fn projection_path(path: &str) -> Option<String> {
    let is_map = header_path(path).is_some() || matches!(&*extension(path), "asc" | "xyz");
    is_map.then(|| beside(path, "prj"))
}

/// The path with another extension, in capitals if its own is.
pub(super) fn beside(path: &str, other: &str) -> String {
    let (stem, own) = path.rsplit_once('.').unwrap_or((path, ""));
    if own.starts_with(char::is_uppercase) {
        format!("{stem}.{}", other.to_uppercase())
    } else {
        format!("{stem}.{other}")
    }
}
