//! Feeds the syntax tree what an editor would: `cargo fuzz run --sanitizer none editing`.
//!
//! The first bytes choose a cursor and a change, and the rest is the recipe.

#![no_main]

use std::io;

use orogen_recipe::edit::{Change, Document, Node, PathSegment, RecipeText, Value};
use orogen_recipe::{SourceFile, assist, migrate};

libfuzzer_sys::fuzz_target!(|input: &[u8]| {
    if let Some((choices, bytes)) = input.split_first_chunk() {
        assist_at(bytes, choices);
        edit(bytes, choices);
    }
});

fn missing<T>(_path: &str) -> io::Result<T> {
    Err(io::ErrorKind::NotFound.into())
}

fn assist_at(bytes: &[u8], choices: &[u8; 8]) {
    let Ok(text) = str::from_utf8(bytes) else {
        return;
    };
    let source = SourceFile::new("t.ron", bytes);
    let cursor = usize::from(u16::from_le_bytes([choices[0], choices[1]]));
    let cursor = text.floor_char_boundary(cursor % (text.len() + 1));
    assist::hover(&source, cursor);
    assist::completions(&source, cursor, missing);
    for (span, _) in assist::problems(&source) {
        assert!(span.start <= span.end);
    }
}

/// A change is refused, or leaves a file that can be read.
fn edit(bytes: &[u8], choices: &[u8; 8]) {
    let own = RecipeText {
        path: String::new(),
        name: "t.ron".into(),
        bytes: bytes.into(),
    };
    let Ok(document) = Document::read(own, missing) else {
        return;
    };
    let _ = migrate(&document);
    let outline = document.outline(|_| true);
    let (path, node) = descend(&outline, &choices[3..]);
    let (value, place) = (node.clone(), usize::from(choices[1] % 4));
    let change = match choices[2] % 5 {
        0 => Change::Remove { path },
        1 => Change::Move { path, to: place },
        2 => Change::Set { path, value },
        3 => {
            let value = Value::Number(choices[0].into()).into();
            Change::Set { path, value }
        }
        _ => {
            let index = Some(place);
            Change::Insert { path, index, value }
        }
    };
    if let Ok(changed) = document.changed(&[change]) {
        let own = changed.files()[0].clone();
        assert!(Document::read(own, missing).is_ok());
    }
}

/// The node that each choice leads one step nearer to, and its path.
fn descend<'a>(mut node: &'a Node, choices: &[u8]) -> (Vec<PathSegment>, &'a Node) {
    let mut path = Vec::new();
    for choice in choices.iter().take_while(|&&choice| choice != 0) {
        let among = |count: usize| usize::from(*choice).checked_rem(count);
        let step = match &node.value {
            Value::List(items) | Value::Tuple(_, items) => {
                among(items.len()).map(|index| (PathSegment::Index(index), &items[index]))
            }
            Value::Fields(_, fields) | Value::Map(fields) => among(fields.len()).map(|index| {
                let (key, value) = &fields[index];
                (PathSegment::Key(key.clone().into()), value)
            }),
            _ => None,
        };
        let Some((segment, child)) = step else {
            break;
        };
        path.push(segment);
        node = child;
    }
    (path, node)
}
