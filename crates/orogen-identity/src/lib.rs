//! The hash of a crate's source, which tells apart builds that share a version number.
//!
//! It is the same in a checkout, whatever its line endings, and in a packaged crate. Each crate
//! hashes only itself, so an edit recompiles nothing that it would not anyway.

use std::path::Path;
use std::{env, fs, io};

use proc_macro::TokenStream;
use walkdir::{DirEntry, WalkDir};

/// Declares `SOURCE_HASH`, the hash of the Rust files in the calling crate's `src`.
#[proc_macro]
pub fn declare_source_hash(_: TokenStream) -> TokenStream {
    let package = env::var_os("CARGO_MANIFEST_DIR").expect("Cargo names the crate's folder");
    let hash = hash_folder(&Path::new(&package).join("src")).expect("the source can be read");
    let item = format!("#[doc(hidden)] pub const SOURCE_HASH: &str = \"{hash}\";");
    item.parse().expect("this is an item")
}

fn hash_folder(folder: &Path) -> io::Result<blake3::Hash> {
    let mut hasher = blake3::Hasher::new();
    for entry in WalkDir::new(folder).sort_by_file_name() {
        let entry = entry?;
        if is_source(&entry) {
            let text = fs::read_to_string(entry.path())?.replace("\r\n", "\n");
            hasher.update(entry.file_name().as_encoded_bytes());
            hasher.update(blake3::hash(text.as_bytes()).as_bytes());
        }
    }
    Ok(hasher.finalize())
}

/// Editors leave hidden files and backups beside the source.
fn is_source(entry: &DirEntry) -> bool {
    let name = entry.file_name().to_string_lossy();
    name.ends_with(".rs") && !name.starts_with('.')
}

#[cfg(test)]
mod tests {
    use super::*;

    fn hash(files: &[(&str, &str)]) -> blake3::Hash {
        let folder = tempfile::tempdir().unwrap();
        fs::create_dir(folder.path().join("deep")).unwrap();
        for (name, text) in files {
            fs::write(folder.path().join(name), text).unwrap();
        }
        hash_folder(folder.path()).unwrap()
    }

    #[test]
    fn a_files_text_and_name_count_at_any_depth() {
        assert_ne!(hash(&[("deep/a.rs", "1")]), hash(&[("deep/a.rs", "2")]));
        assert_ne!(hash(&[("deep/a.rs", "1")]), hash(&[("deep/b.rs", "1")]));
    }

    #[test]
    fn line_endings_and_an_editors_files_do_not_count() {
        let converted = [("a.rs", "1\r\n2\r\n"), (".#a.rs", ""), ("a.rs~", "")];
        assert_eq!(hash(&converted), hash(&[("a.rs", "1\n2\n")]));
    }
}
