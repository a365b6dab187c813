//! A field in words, for a text editor and for the manual.

use crate::model::{Field, Type};
use crate::{FARTHEST, SHORTEST};

impl Field {
    /// Its doc, what it takes and its default, in Markdown.
    pub fn explanation(&self) -> String {
        let takes = self.value.takes();
        let default = self.fallback().map(|it| format!("Default: {it}."));
        let required = self.is_required.then(|| "Required.".into());
        let facts = [Some(format!("Takes {takes}.")), default, required];
        let facts = Vec::from_iter(facts.into_iter().flatten());
        format!("{}\n\n{}", self.doc, facts.join(" "))
    }

    /// What holds if it is left out, in Markdown, unless that is nothing.
    pub fn fallback(&self) -> Option<String> {
        let value = self.default.as_ref().map(|value| format!("`{value}`"));
        value.or(self.unset.map(String::from))
    }
}

impl Type {
    /// What can be written for it, in Markdown, such as "0 to 80°".
    pub fn takes(&self) -> String {
        match self {
            Self::Number(number) => {
                let noun = if number.is_whole {
                    "a whole number"
                } else {
                    "a number"
                };
                let unit = number.unit.map(|unit| match unit {
                    "m" => "metres",
                    "°" => "degrees",
                    "/ha" => "a number for each hectare",
                    other => other,
                });
                let range = number.range.map(range_in_words).unwrap_or_default();
                format!("{}{range}", unit.unwrap_or(noun))
            }
            Self::Flag => "`true` or `false`".into(),
            Self::Text(text) if text.is_path => "a path".into(),
            Self::Text(text) if text.declares.is_some() || !text.refers_to.is_empty() => {
                "a name".into()
            }
            Self::Text(_) => "text".into(),
            Self::Tuple { items, parts, .. } => {
                format!("`({})`, each {}", parts.join(", "), items[0].takes())
            }
            Self::List { item, .. } => format!("a list, each item {}", item.takes()),
            Self::Map { item, .. } => format!("names, each with {}", item.takes()),
            Self::Record { .. } => "fields in brackets".into(),
            Self::Choice { name, .. } => format!("one *{name}*"),
            Self::Nothing => "nothing".into(),
        }
    }
}

/// The bounds of the whole world go without saying.
fn range_in_words((least, most): (f64, f64)) -> String {
    let has_bottom = least > -f64::from(FARTHEST);
    let has_top = most < f64::from(FARTHEST);
    match (has_bottom, has_top) {
        (false, false) => String::new(),
        (true, false) if least as f32 == SHORTEST => " above 0".into(),
        (true, false) => format!(" from {least}"),
        (_, true) => format!(" from {least} to {most}"),
    }
}
