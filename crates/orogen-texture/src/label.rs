//! Names for art that are safe on any file system.

const LONGEST_LABEL: usize = 40;

/// The words of a file's stem in lower case, without a last one that is among `endings`. It has
/// only ASCII letters, digits and underscores, so there may be none.
pub fn file_label(path: &str, endings: &[&str]) -> Option<String> {
    let name = path.rsplit(['/', '\\']).next().unwrap_or_default();
    let stem = name.rsplit_once('.').map_or(name, |(stem, _)| stem);
    let stem = stem.to_ascii_lowercase();
    let words = stem.split(|character: char| !character.is_ascii_alphanumeric());
    let mut words: Vec<&str> = words.filter(|word| !word.is_empty()).collect();
    words.pop_if(|last| endings.contains(last));
    let label = words.join("_").chars().take(LONGEST_LABEL).collect();
    (!words.is_empty()).then_some(label)
}
