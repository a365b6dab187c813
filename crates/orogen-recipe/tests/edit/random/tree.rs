//! Random values, and edits to them that know nothing of text.

use orogen_recipe::edit::{Change, Node, PathSegment, Value};
use rand::RngExt;
use rand_chacha::ChaCha8Rng;

const KEYS: [&str; 4] = ["x", "points", "width_of_the_shoulder", "r"];
const TEXTS: [&str; 4] = ["", "é, ü: )", "\"// no comment", "\\ /* ]"];

pub(super) fn value(depth: u32, random: &mut ChaCha8Rng) -> Node {
    let kinds = if depth == 0 { 4 } else { 9 };
    let kind = random.random_range(0..kinds);
    let count = random.random_range(0..=KEYS.len());
    let name = random.random_bool(0.5).then(|| "Road".to_owned());
    let mut values = |count| Vec::from_iter((0..count).map(|_| value(depth - 1, random)));
    let keys = KEYS.map(String::from).into_iter();
    Node::from(match kind {
        0 => Value::Number(number(random)),
        1 => Value::Text(pick(&TEXTS, random).into()),
        2 => Value::Word(pick(&["true", "Fbm"], random).into()),
        3 => return point(random),
        4 => Value::List(values(count)),
        5 => Value::List((0..count * 3).map(|_| point(random)).collect()),
        6 => Value::Tuple(name, values(count.max(1))),
        7 => Value::Fields(name, keys.zip(values(count)).collect()),
        _ => Value::Map(keys.zip(values(count)).collect()),
    })
}

fn point(random: &mut ChaCha8Rng) -> Node {
    let numbers = [(); 2].map(|()| Value::Number(number(random)).into());
    Value::Tuple(None, numbers.into()).into()
}

/// Eighths need no rounding.
fn number(random: &mut ChaCha8Rng) -> f64 {
    f64::from(random.random_range(-9000..9000)) / 8.0
}

pub(super) fn pick<T: Copy>(choices: &[T], random: &mut ChaCha8Rng) -> T {
    choices[random.random_range(0..choices.len())]
}

/// Makes a random change to a recipe, and returns it.
pub(super) fn edit(root: &mut Node, random: &mut ChaCha8Rng) -> Change {
    let mut path = Vec::new();
    let mut node = root;
    while !members(node).is_empty() && random.random_bool(0.75) {
        let index = random.random_range(0..members(node).len());
        path.push(members(node).remove(index).0);
        node = member_mut(node, index);
    }
    let value = value(2, random);
    // The recipe and its layers span two files, so they are only added to.
    let is_shared = path.is_empty() || path == [PathSegment::Key("layers".into())];
    let choice = if is_shared {
        0
    } else {
        random.random_range(0..3)
    };
    match (&mut node.value, choice) {
        (Value::List(items), 0) => {
            let index = (!is_shared).then(|| random.random_range(0..=items.len()));
            items.insert(index.unwrap_or(items.len()), value.clone());
            Change::Insert { path, index, value }
        }
        (Value::Fields(_, fields) | Value::Map(fields), 0) => {
            let key = format!("k{}", random.random::<u32>());
            fields.push((key.clone(), value.clone()));
            path.push(PathSegment::Key(key.into()));
            Change::Set { path, value }
        }
        (Value::List(items), 1) if !items.is_empty() => {
            let index = random.random_range(0..items.len());
            items.remove(index);
            path.push(PathSegment::Index(index));
            Change::Remove { path }
        }
        (Value::Fields(_, fields) | Value::Map(fields), 1) if !fields.is_empty() => {
            let (key, _) = fields.remove(random.random_range(0..fields.len()));
            path.push(PathSegment::Key(key.into()));
            Change::Remove { path }
        }
        _ => {
            *node = value.clone();
            Change::Set { path, value }
        }
    }
}

pub(super) fn has(node: &Node, path: &[PathSegment]) -> bool {
    let [first, rest @ ..] = path else {
        return true;
    };
    let leads_on = |(step, member): &(PathSegment, &Node)| step == first && has(member, rest);
    members(node).iter().any(leads_on)
}

pub(super) fn members(node: &Node) -> Vec<(PathSegment, &Node)> {
    match &node.value {
        Value::List(items) | Value::Tuple(_, items) => {
            (0..).map(PathSegment::Index).zip(items).collect()
        }
        Value::Fields(_, fields) | Value::Map(fields) => fields
            .iter()
            .map(|(key, value)| (PathSegment::Key(key.clone().into()), value))
            .collect(),
        _ => Vec::new(),
    }
}

fn member_mut(node: &mut Node, index: usize) -> &mut Node {
    match &mut node.value {
        Value::List(items) | Value::Tuple(_, items) => &mut items[index],
        Value::Fields(_, fields) | Value::Map(fields) => &mut fields[index].1,
        _ => panic!("it has no members"),
    }
}

/// The value in RON, with its fields in the order of their names.
pub(super) fn spell(node: &Node) -> String {
    let mut members = members(node);
    members.sort_by_key(|(step, _)| key(node, step));
    let member = |(step, member): &(PathSegment, &Node)| match key(node, step) {
        Some(key) => format!("{key}: {}", spell(member)),
        None => spell(member),
    };
    let inside = Vec::from_iter(members.iter().map(member)).join(", ");
    let (opening, closing) = ends(node);
    format!("{opening}{inside}{closing}")
}

/// What stands before a member's colon.
pub(super) fn key(holder: &Node, step: &PathSegment) -> Option<String> {
    match (step, &holder.value) {
        (PathSegment::Key(key), Value::Map(_)) => Some(format!("{key:?}")),
        (PathSegment::Key(key), _) => Some(key.to_string()),
        (PathSegment::Index(_), _) => None,
    }
}

/// What comes before its members, and what after.
pub(super) fn ends(node: &Node) -> (String, &'static str) {
    match &node.value {
        Value::Number(number) => (number.to_string(), ""),
        Value::Text(text) => (format!("{text:?}"), ""),
        Value::Word(word) | Value::Verbatim(word) => (word.clone(), ""),
        Value::List(_) => ("[".into(), "]"),
        Value::Map(_) => ("{".into(), "}"),
        Value::Tuple(name, _) | Value::Fields(name, _) => {
            (name.clone().unwrap_or_default() + "(", ")")
        }
    }
}
