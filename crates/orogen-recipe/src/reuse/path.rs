//! Paths as recipes write them, which mean the same on every system.

/// `path`, written in a file in `folder`, as seen from where `folder` is seen from.
pub(super) fn join(folder: &str, path: &str) -> String {
    if folder.is_empty() || is_absolute(path) {
        tidy(path)
    } else {
        tidy(&format!("{folder}/{path}"))
    }
}

/// `path`, written in the recipe `file`, as seen from where `file` is seen from.
pub fn beside(file: &str, path: &str) -> String {
    join(folder(&tidy(file)), path)
}

/// The folder of a tidy path, with its last slash.
pub(super) fn folder(path: &str) -> &str {
    path.trim_end_matches(|character| character != '/')
}

/// One spelling of a path: with single forward slashes, and without steps that undo each other.
pub(super) fn tidy(path: &str) -> String {
    let path = path.replace('\\', "/");
    let below_root = path.trim_start_matches('/');
    let root = &path[..path.len() - below_root.len()];
    let mut steps = Vec::new();
    for step in below_root.split('/') {
        match step {
            "" | "." => {}
            ".." if steps.last().is_some_and(|last| *last != "..") => _ = steps.pop(),
            _ => steps.push(step),
        }
    }
    format!("{root}{}", steps.join("/"))
}

/// Whether two files are in one folder.
pub(crate) fn is_beside(path: &str, other: &str) -> bool {
    folder(&tidy(path)) == folder(&tidy(other))
}

fn is_absolute(path: &str) -> bool {
    matches!(
        path.as_bytes(),
        [b'/' | b'\\', ..] | [_, b':', b'/' | b'\\', ..]
    )
}
