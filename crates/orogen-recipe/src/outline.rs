//! From a [`Place`] to its span. RON's raw values borrow from the text, which gives their offsets.

use std::fmt;
use std::ops::Range;

use orogen_validate::{PathSegment, Place};
use ron::value::RawValue;
use serde::de::{Deserialize, Deserializer, MapAccess, SeqAccess, Visitor};

/// The span of the value at `place`. If the recipe leaves that value out, the span of the nearest
/// one around it. Only a value's first line is included.
pub(crate) fn span(text: &str, place: &Place) -> Range<usize> {
    let mut value = root(text);
    for step in place.segments() {
        match child(value, step) {
            Some(inner) => value = inner,
            None => break,
        }
    }
    span_of(text, value.lines().next().unwrap_or(value))
}

/// The text of the value at `place`, if the recipe gives it.
pub(crate) fn value<'a>(text: &'a str, place: &Place) -> Option<&'a str> {
    let mut value = root(text);
    for step in place.segments() {
        value = child(value, step)?;
    }
    Some(value)
}

/// The text of a top-level field's value.
pub(crate) fn field<'a>(text: &'a str, name: &str) -> Option<&'a str> {
    child(root(text), &PathSegment::Key(name.to_owned().into()))
}

/// Where `part`, which is a slice of `text`, lies in it.
pub(crate) fn span_of(text: &str, part: &str) -> Range<usize> {
    let start = part.as_ptr().addr() - text.as_ptr().addr();
    start..start + part.len()
}

/// The text of each value directly inside a list or a struct.
pub(crate) fn children(value: &str) -> Vec<&str> {
    match ron::from_str(value) {
        Ok(Children(children)) => children.iter().map(|child| child.text).collect(),
        Err(_) => Vec::new(),
    }
}

/// The text without the comments around its value, or all of it if it does not parse.
fn root(text: &str) -> &str {
    match ron::from_str::<&RawValue>(text) {
        Ok(raw) => raw.trim().get_ron(),
        Err(_) => text,
    }
}

fn child<'a>(value: &'a str, step: &PathSegment) -> Option<&'a str> {
    let Children(children) = ron::from_str(value).ok()?;
    let name = match step {
        PathSegment::Index(index) => return Some(children.get(*index)?.text),
        PathSegment::Key(name) => &**name,
    };
    // A field is also looked for inside a variant that wraps another.
    if let [Child { name: None, text }] = children[..] {
        return child(text, step);
    }
    let field = children
        .iter()
        .find(|child| child.name.as_deref() == Some(name))?;
    Some(field.text)
}

/// The values directly inside another.
struct Children<'a>(Vec<Child<'a>>);

struct Child<'a> {
    /// Its name, if it is a field.
    name: Option<String>,
    text: &'a str,
}

impl<'a> Children<'a> {
    fn push(&mut self, name: Option<String>, value: &'a RawValue) {
        let text = value.trim().get_ron();
        self.0.push(Child { name, text });
    }
}

impl<'de> Deserialize<'de> for Children<'de> {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        deserializer.deserialize_any(Children(Vec::new()))
    }
}

impl<'de> Visitor<'de> for Children<'de> {
    type Value = Self;

    fn expecting(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        formatter.write_str("a value with values inside it")
    }

    fn visit_some<D: Deserializer<'de>>(self, inner: D) -> Result<Self, D::Error> {
        inner.deserialize_any(self)
    }

    fn visit_seq<A: SeqAccess<'de>>(mut self, mut items: A) -> Result<Self, A::Error> {
        while let Some(item) = items.next_element::<&RawValue>()? {
            self.push(None, item);
        }
        Ok(self)
    }

    fn visit_map<A: MapAccess<'de>>(mut self, mut fields: A) -> Result<Self, A::Error> {
        while let Some((name, value)) = fields.next_entry::<String, &RawValue>()? {
            self.push(Some(name), value);
        }
        Ok(self)
    }
}
