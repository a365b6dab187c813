//! Documents, values and changes from short texts.

use std::io::ErrorKind;

use orogen_recipe::edit::{Change, Document, Node, PathSegment, RecipeText, Value};

/// The recipe in the first of these files, each of which has its path as its name.
pub(crate) fn document(files: &[(&str, impl AsRef<[u8]>)]) -> Document {
    let read = |path: &str| {
        let file = files.iter().find(|(name, _)| *name == path);
        let (_, contents) = file.ok_or(ErrorKind::NotFound)?;
        Ok(RecipeText {
            path: path.into(),
            name: path.into(),
            bytes: contents.as_ref().into(),
        })
    };
    Document::read(read(files[0].0).unwrap(), read).unwrap()
}

pub(crate) fn texts(document: &Document) -> Vec<String> {
    let text = |file: &RecipeText| String::from_utf8(file.bytes.clone()).unwrap();
    document.files().iter().map(text).collect()
}

/// The files have `«old|new»` wherever the changes are to make a difference.
#[track_caller]
pub(crate) fn assert_changes_files(files: &[(&str, &str)], changes: &[Change]) {
    let before = Vec::from_iter(files.iter().map(|&(name, text)| (name, side(text, 0))));
    let after = Vec::from_iter(files.iter().map(|(_, text)| side(text, 1)));
    assert_eq!(texts(&document(&before).changed(changes).unwrap()), after);
}

#[track_caller]
pub(crate) fn assert_changes(text: &str, change: Change) {
    assert_changes_files(&[("a.ron", text)], &[change]);
}

fn side(marked: &str, side: usize) -> String {
    let pieces = marked.split(['«', '|', '»']).enumerate();
    let kept = pieces.filter(|(index, _)| index % 3 == 0 || index % 3 == side + 1);
    kept.map(|(_, piece)| piece).collect()
}

pub(crate) fn set(path: &str, value: &str) -> Change {
    let (path, value) = (steps(path), node(value));
    Change::Set { path, value }
}

pub(crate) fn insert(path: &str, index: impl Into<Option<usize>>, value: &str) -> Change {
    let (path, index, value) = (steps(path), index.into(), node(value));
    Change::Insert { path, index, value }
}

pub(crate) fn remove(path: &str) -> Change {
    Change::Remove { path: steps(path) }
}

pub(crate) fn move_to(path: &str, to: usize) -> Change {
    Change::Move {
        path: steps(path),
        to,
    }
}

/// A path such as `layers.2.points`.
fn steps(path: &str) -> Vec<PathSegment> {
    let step = |word: &str| {
        word.parse()
            .map_or(PathSegment::Key(word.to_owned().into()), PathSegment::Index)
    };
    path.split_terminator('.').map(step).collect()
}

fn node(ron: &str) -> Node {
    let outline = document(&[("", format!("Grid(value: {ron})"))]).outline(|_| true);
    let Value::Fields(_, mut fields) = outline.value else {
        panic!("a recipe has fields");
    };
    fields.remove(0).1
}
