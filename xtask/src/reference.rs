//! The manual's reference, which is the schema in Markdown.

use std::collections::VecDeque;
use std::fmt::Write;

use orogen_schema::{Field, Schema, Type, Variant};

pub(crate) const PAGE: &str = "docs/reference.md";

const INTRODUCTION: &str = "# Reference

Every field of a recipe. `cargo xtask reference` writes this page from the types in the code.

Lengths are metres and angles degrees. X runs east, Y up and Z south. A choice is written as `Name`,
`Name(value)` or `Name(field: value, …)`, and other fields in brackets as `(field: value, …)`.
";

pub(crate) fn text() -> String {
    let schema = orogen_recipe::schema();
    let mut page = Page {
        schema,
        text: INTRODUCTION.into(),
        sections: Vec::new(),
        waiting: VecDeque::new(),
        tables: Vec::new(),
    };
    page.link(&schema.root, "");
    while let Some((title, described)) = page.waiting.pop_front() {
        page.section(&title, described);
    }
    page.text
}

struct Page<'a> {
    schema: &'a Schema,
    text: String,
    /// The title of each choice or record that has been mentioned.
    sections: Vec<(String, &'a Type)>,
    /// Those that are still to write.
    waiting: VecDeque<(String, &'a Type)>,
    /// The title of each table of fields so far.
    tables: Vec<(String, &'a [Field])>,
}

impl<'a> Page<'a> {
    fn section(&mut self, title: &str, described: &'a Type) {
        self.paragraph(format_args!("## {title}"));
        self.table(title, described.fields());
        let has_fields = |variant: &&Variant| !fields_of(variant).is_empty();
        let variants = self.schema.variants(described).iter();
        let (records, plain): (Vec<_>, Vec<_>) = variants.partition(has_fields);
        if !plain.is_empty() {
            self.paragraph(format_args!("| Choice | Takes | Meaning |\n|---|---|---|"));
        }
        for variant in plain {
            let takes = variant
                .contents
                .as_ref()
                .map(|it| self.takes(it, variant.name));
            self.row([
                &format!("`{}`", variant.name),
                &takes.unwrap_or_default(),
                variant.doc,
            ]);
        }
        for variant in records {
            let title = format!("{title} {}", variant.name);
            self.paragraph(format_args!("### {title}\n\n{}", variant.doc));
            // It has those of all the others.
            if variant.name != "Part" {
                self.table(&title, fields_of(variant));
            }
        }
    }

    fn table(&mut self, title: &str, fields: &'a [Field]) {
        if fields.is_empty() {
            return;
        }
        let twin = self
            .tables
            .iter()
            .find(|(_, known)| are_alike(known, fields));
        if let Some((twin, known)) = twin.cloned() {
            let differences = other_defaults(fields, known);
            return self.paragraph(format_args!(
                "Its fields are those of {}{differences}.",
                link_to(&twin)
            ));
        }
        self.tables.push((title.into(), fields));
        self.paragraph(format_args!(
            "| Field | Takes | Default | Meaning |\n|---|---|---|---|"
        ));
        for field in fields {
            let unstated = if field.is_required { "required" } else { "" };
            let default = field.fallback().unwrap_or(unstated.into());
            let takes = self.takes(&field.value, field.name);
            self.row([&format!("`{}`", field.name), &takes, &default, field.doc]);
        }
    }

    /// `holder` names the field or the variant whose type it is.
    fn takes(&mut self, value: &'a Type, holder: &str) -> String {
        match value {
            Type::Choice { .. } | Type::Record { .. } => self.link(value, holder),
            Type::List { item, .. } => format!("a list, each {}", self.takes(item, holder)),
            Type::Map { item, .. } => format!("names, each with {}", self.takes(item, holder)),
            Type::Tuple { items, parts, .. } => {
                format!(
                    "`({})`, each {}",
                    parts.join(", "),
                    self.takes(&items[0], holder)
                )
            }
            _ => value.takes(),
        }
    }

    /// The first mention of a choice or a record gives it a section.
    fn link(&mut self, value: &'a Type, holder: &str) -> String {
        let is_same = |known: &Type| match (known, value) {
            (Type::Choice { index: one, .. }, Type::Choice { index: other, .. }) => one == other,
            _ => !value.fields().is_empty() && are_alike(known.fields(), value.fields()),
        };
        if let Some((title, _)) = self.sections.iter().find(|(_, known)| is_same(known)) {
            return link_to(title);
        }
        let name = match value {
            Type::Choice { name, .. } => (*name).into(),
            _ => holder.to_owned(),
        };
        let namesakes = self
            .sections
            .iter()
            .filter(|(title, _)| is_numbered(title, &name));
        let title = match namesakes.count() {
            0 => name,
            count => format!("{name} {}", count + 1),
        };
        self.sections.push((title.clone(), value));
        self.waiting.push_back((title.clone(), value));
        link_to(&title)
    }

    fn paragraph(&mut self, text: std::fmt::Arguments) {
        writeln!(self.text, "\n{text}").expect("a string takes any text");
    }

    fn row<const N: usize>(&mut self, cells: [&str; N]) {
        self.text += &format!("| {} |\n", cells.join(" | "));
    }
}

/// Whether a title is this name, with or without a number.
fn is_numbered(title: &str, name: &str) -> bool {
    title.trim_end_matches(|it: char| it.is_ascii_digit() || it == ' ') == name
}

fn fields_of(variant: &Variant) -> &[Field] {
    variant.contents.as_ref().map_or(&[], Type::fields)
}

/// Whether they differ at most in their defaults.
fn are_alike(one: &[Field], other: &[Field]) -> bool {
    let meaning = |field: &Field| (field.name, field.doc, field.value.takes());
    one.iter().map(meaning).eq(other.iter().map(meaning))
}

fn other_defaults(fields: &[Field], usual: &[Field]) -> String {
    let pairs = fields.iter().zip(usual);
    let differing = pairs.filter(|(own, usual)| own.default != usual.default);
    let spelt =
        differing.filter_map(|(own, _)| Some(format!("`{}: {}`", own.name, own.default.as_ref()?)));
    match &*Vec::from_iter(spelt).join(", ") {
        "" => String::new(),
        defaults => format!(", with the defaults {defaults}"),
    }
}

fn link_to(title: &str) -> String {
    format!("[{title}](#{})", title.to_lowercase().replace(' ', "-"))
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::workspace::root;

    #[test]
    fn the_page_is_what_the_schema_gives() {
        let page = std::fs::read_to_string(root().join(PAGE)).unwrap();
        assert!(
            page.replace('\r', "") == text(),
            "run `cargo xtask reference`"
        );
    }
}
