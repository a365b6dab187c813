//! Random recipes from the grammar, and single edits to them.
//!
//! A choice depends on the seed and on its own address, so an edit leaves all the others alone.

use std::collections::BTreeMap;
use std::hash::{BuildHasher, BuildHasherDefault, DefaultHasher};

use super::grammar::{FILES, LISTS};

/// A recipe and its input files.
#[derive(Debug, PartialEq)]
pub(super) struct Draft {
    pub(super) recipe: String,
    pub(super) files: BTreeMap<&'static str, String>,
}

/// A place where a draft could have been different.
pub(super) struct Choice {
    pub(super) address: String,
    /// The parts of the grammar that an edit here puts to the test: the place in its own line,
    /// and the line that it took from a list.
    pub(super) subjects: Vec<String>,
}

/// The draft for a seed, with another option taken at the address `edit`.
pub(super) fn draft(seed: u32, edit: Option<&str>) -> (Draft, Vec<Choice>) {
    let mut writer = Writer {
        seed,
        edit,
        choices: Vec::new(),
    };
    let recipe = writer.expand("<recipe>", "", "");
    let recipe = recipe.replace('«', "{").replace('»', "}");
    let (kind, _) = recipe.split_once('(').unwrap();
    let mut files = BTreeMap::new();
    for &(name, contents) in FILES {
        if recipe.contains(name) {
            let origin = format!("{name} of a {kind}");
            files.insert(name, writer.expand(contents, &origin, name));
        }
    }
    (Draft { recipe, files }, writer.choices)
}

struct Writer<'a> {
    seed: u32,
    edit: Option<&'a str>,
    choices: Vec<Choice>,
}

impl Writer<'_> {
    /// Replaces each `{…}` and `<…>` in `text`, which `origin` names in messages.
    fn expand(&mut self, text: &str, origin: &str, address: &str) -> String {
        let mut expanded = String::new();
        let mut rest = text;
        while let Some(start) = rest.find(['{', '<']) {
            expanded += &rest[..start];
            rest = &rest[start..];
            let offset = text.len() - rest.len();
            let closer = if rest.starts_with('{') { '}' } else { '>' };
            let (slot, after) = rest.split_at(rest.find(closer).unwrap() + 1);
            let choice = Choice {
                address: format!("{address}/{offset}"),
                subjects: vec![format!("{slot} at {offset} in {origin}")],
            };
            expanded += &self.fill(slot, choice);
            rest = after;
        }
        expanded + rest
    }

    fn fill(&mut self, slot: &str, choice: Choice) -> String {
        let inside = &slot[1..slot.len() - 1];
        if slot.starts_with('{') {
            self.one_option(inside, choice)
        } else if let Some(name) = inside.strip_suffix('*') {
            self.any_lines(list(name), &choice.address)
        } else {
            self.one_line(list(inside), choice)
        }
    }

    fn one_option(&mut self, options: &str, choice: Choice) -> String {
        let options: Vec<&str> = options.split('|').collect();
        let option = options[self.choose(&choice.address, options.len())];
        let expanded = self.expand(option, option, &choice.address);
        self.choices.push(choice);
        expanded
    }

    fn one_line(&mut self, lines: &[&str], mut choice: Choice) -> String {
        if let [only] = lines {
            return self.expand(only, only, &choice.address);
        }
        let line = lines[self.choose(&choice.address, lines.len())];
        let expanded = self.expand(line, line, &choice.address);
        choice.subjects.push(line.into());
        self.choices.push(choice);
        expanded
    }

    fn any_lines(&mut self, lines: &[&str], address: &str) -> String {
        let mut expanded = String::new();
        for (index, line) in lines.iter().enumerate() {
            let choice = Choice {
                address: format!("{address}*{index}"),
                subjects: Vec::new(),
            };
            expanded += &self.one_line(&["", line], choice);
        }
        expanded
    }

    /// One of `count` options.
    fn choose(&self, address: &str, count: usize) -> usize {
        let hasher = BuildHasherDefault::<DefaultHasher>::default();
        let random = hasher.hash_one((self.seed, address)) as u32 as usize;
        let first = random % count;
        if self.edit != Some(address) {
            return first;
        }
        let step = 1 + random / count % (count - 1);
        (first + step) % count
    }
}

fn list(name: &str) -> &'static [&'static str] {
    let found = LISTS.iter().find(|(listed, _)| *listed == name);
    let (_, lines) = found.unwrap_or_else(|| panic!("no list is called {name}"));
    lines
}
