//! From a [`Place`] to its span. RON's raw values borrow from the text, which gives their offsets.

use std::fmt;
use std::ops::Range;

use ron::value::RawValue;
use serde::de::{Deserialize, Deserializer, MapAccess, SeqAccess, Visitor};

use crate::Place;
use orogen_validate::Step;

/// The span of the value at `place`, and `true`. If the recipe leaves that value out, the span of
/// the nearest one around it, and `false`. Only a value's first line is included.
pub(crate) fn find(text: &str, place: &Place) -> (Range<usize>, bool) {
    let mut value = ron::from_str::<&RawValue>(text).map_or(text, |raw| raw.trim().get_ron());
    let exact = place
        .steps()
        .iter()
        .all(|&step| child(value, step).inspect(|child| value = child).is_some());
    let start = value.as_ptr().addr() - text.as_ptr().addr();
    (
        start..start + value.lines().next().unwrap_or_default().len(),
        exact,
    )
}

fn child(value: &str, step: Step) -> Option<&str> {
    let Children(children) = ron::from_str(value).ok()?;
    match (step, &children[..]) {
        // A field is also looked for inside a variant that wraps another.
        (Step::Field(_), &[(None, inner)]) => child(inner, step),
        (Step::Field(name), _) => children
            .iter()
            .find(|(key, _)| key.as_deref() == Some(name))
            .map(|child| child.1),
        (Step::Item(index), _) => children.get(index).map(|child| child.1),
    }
}

/// The text of each value directly inside another, with its name if it is a field.
struct Children<'a>(Vec<(Option<String>, &'a str)>);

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
            self.0.push((None, item.trim().get_ron()));
        }
        Ok(self)
    }

    fn visit_map<A: MapAccess<'de>>(mut self, mut fields: A) -> Result<Self, A::Error> {
        while let Some((name, value)) = fields.next_entry::<String, &RawValue>()? {
            self.0.push((Some(name), value.trim().get_ron()));
        }
        Ok(self)
    }
}
