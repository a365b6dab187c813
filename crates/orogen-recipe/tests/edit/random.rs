//! Random edits to randomly laid out recipes, against the same edits made to a plain tree.

mod tree;
mod typist;

use orogen_recipe::edit::{Change, Document, Node, Value};
use rand::SeedableRng;
use rand_chacha::ChaCha8Rng;

use crate::support::{document, texts};
use typist::{Typist, comments};

const RECIPES: u64 = 200;
const EDITS: usize = 8;

#[test]
fn edits_give_the_values_asked_for_and_keep_comments_marks_and_line_ends() {
    for seed in 0..RECIPES {
        let mut random = ChaCha8Rng::seed_from_u64(seed);
        let (mut expected, mut recipe) = family(&mut random);
        for _ in 0..EDITS {
            let change = tree::edit(&mut expected, &mut random);
            let before = texts(&recipe);
            let context = format!("seed {seed}: {change:?} in\n{}", before.join("\n"));
            recipe = recipe.changed(&[change]).expect(&context);

            let mut outline = recipe.outline(|_| true);
            if let Value::Fields(_, fields) = &mut outline.value {
                assert_eq!(fields.remove(0).0, "extends");
            }
            assert_eq!(tree::spell(&outline), tree::spell(&expected), "{context}");
            let by_ron = read(recipe.source().text());
            assert_eq!(by_ron, read(&tree::spell(&expected)), "{context}");
            for (old, new) in before.iter().zip(texts(&recipe)) {
                assert_eq!(comments(&new), comments(old), "{context}");
                assert_eq!(habits(&new), habits(old), "{context}");
            }
        }
    }
}

#[test]
fn changes_in_one_edit_give_what_they_give_one_by_one() {
    for seed in 0..RECIPES {
        let mut random = ChaCha8Rng::seed_from_u64(seed);
        let (mut expected, old) = family(&mut random);
        let changes =
            Vec::from_iter((0..EDITS * 3).map(|_| tree::edit(&mut expected, &mut random)));
        let context = format!("seed {seed}: {changes:?} in\n{}", texts(&old).join("\n"));
        let new = old.changed(&changes).expect(&context);
        let by_ron = read(new.source().text());
        assert_eq!(by_ron, read(&tree::spell(&expected)), "{context}");
        for (old, new) in texts(&old).iter().zip(texts(&new)) {
            assert_eq!(comments(&new), comments(old), "{context}");
        }
    }
}

#[test]
fn an_edit_leaves_every_byte_outside_its_value_or_its_list() {
    for seed in 0..RECIPES * 4 {
        let mut random = ChaCha8Rng::seed_from_u64(seed);
        let root = grid([("a", tree::value(3, &mut random))]);
        let mut edited = root.clone();
        let change = tree::edit(&mut edited, &mut random);
        let place = match &change {
            Change::Set { path, .. } if tree::has(&root, path) => path,
            Change::Insert { path, .. } => &path[..],
            Change::Set { path, .. } | Change::Remove { path } | Change::Move { path, .. } => {
                &path[..path.len() - 1]
            }
        };
        let (old, span) = Typist::new(&mut random).file(&root, place);
        let context = format!("seed {seed}: {change:?} in\n{old}");
        let recipe = document(&[("a.ron", &old)]).changed(&[change]);
        let new = texts(&recipe.expect(&context)).remove(0);
        assert!(new.starts_with(&old[..span.start]), "{context}\n{new}");
        assert!(new.ends_with(&old[span.end..]), "{context}\n{new}");
    }
}

/// A recipe that extends another, as one tree and as two files.
fn family(random: &mut ChaCha8Rng) -> (Node, Document) {
    let [a, b, first, second] = [(); 4].map(|()| tree::value(3, random));
    let list = |items: &[&Node]| Node::from(Value::List(items.iter().copied().cloned().collect()));
    let extends = list(&[&Value::Text("base.ron".into()).into()]);
    let base = grid([("a", a.clone()), ("layers", list(&[&first]))]);
    let own = grid([
        ("extends", extends),
        ("layers", list(&[&second])),
        ("b", b.clone()),
    ]);
    let mut file = |root| Typist::new(random).file(root, &[]).0;
    let files = [("own.ron", file(&own)), ("base.ron", file(&base))];
    let whole = grid([("a", a), ("layers", list(&[&first, &second])), ("b", b)]);
    (whole, document(&files))
}

fn grid<const N: usize>(fields: [(&str, Node); N]) -> Node {
    let fields = fields.map(|(key, value)| (key.into(), value));
    Value::Fields(Some("Grid".into()), fields.into()).into()
}

/// Without a type to guide it, RON takes `( )` for an empty sequence and `()` for a unit.
fn read(text: &str) -> String {
    let value: ron::Value = ron::from_str(text).expect(text);
    format!("{value:?}").replace("Seq([])", "Unit")
}

/// Whether it has a byte order mark, and which kinds of line end it has.
fn habits(text: &str) -> [bool; 3] {
    let has_bare_breaks = text.replace("\r\n", "").contains('\n');
    let has_mark = text.starts_with('\u{feff}');
    [has_mark, text.contains('\r'), has_bare_breaks]
}
