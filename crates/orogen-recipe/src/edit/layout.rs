//! New values as text: on one line if they fit, and otherwise as a person would break them.

use super::lines;
use super::node::{Node, Value};
use crate::syntax::SyntaxNode;

/// The characters that a line should not exceed.
const WIDTH: usize = 100;

/// A value, with its key and colon if it has them.
pub(super) struct Item<'a> {
    label: String,
    node: &'a Node,
}

impl<'a> Item<'a> {
    pub(super) fn plain(node: &'a Node) -> Self {
        let label = String::new();
        Self { label, node }
    }

    pub(super) fn field(name: &str, node: &'a Node) -> Self {
        let label = format!("{name}: ");
        Self { label, node }
    }

    pub(super) fn keyed(key: &str, node: &'a Node) -> Self {
        Self::field(&quoted(key), node)
    }

    pub(super) fn on_one_line(&self) -> String {
        let (opening, closing) = self.ends();
        format!("{opening}{}{closing}", on_one_line(&self.members()))
    }

    /// Its text where it starts at `column`, on a line with this indentation, which deepens by
    /// `step`.
    pub(super) fn laid_out(&self, step: &str, indentation: &str, column: usize) -> String {
        let line = self.on_one_line();
        let members = self.members();
        if fits(column, &line) || members.is_empty() || self.is_point() {
            return line;
        }
        let (opening, closing) = self.ends();
        if let (Value::Tuple(..), [only]) = (&self.node.value, &members[..]) {
            let inner = only.laid_out(step, indentation, column + width(&opening));
            return format!("{opening}{inner}{closing}");
        }
        let deeper = format!("{indentation}{step}");
        let rows = rows(&members, step, &deeper, width(&deeper));
        format!("{opening}\n{deeper}{rows},\n{indentation}{closing}")
    }

    /// Its text before and after the first member, at any depth, that `is_kept`. `write` gives
    /// the text of each later member, from the comma before it.
    pub(super) fn around(
        &self,
        is_kept: &impl Fn(&Node) -> bool,
        write: &impl Fn(&Self) -> String,
    ) -> Option<(String, String)> {
        let members = self.members();
        let (first, rest) = members.split_first()?;
        let (before, mut after) = if is_kept(first.node) {
            (first.label.clone(), String::new())
        } else {
            first.around(is_kept, write)?
        };
        after.extend(rest.iter().map(write));
        let (opening, closing) = self.ends();
        Some((opening + &before, after + closing))
    }

    /// Whether it has no key, and is a number or a tuple of nothing else.
    pub(super) fn is_point(&self) -> bool {
        let is_number = |node: &Node| matches!(node.value, Value::Number(_));
        let is_numbers =
            matches!(&self.node.value, Value::Tuple(None, items) if items.iter().all(is_number));
        self.label.is_empty() && (is_numbers || is_number(self.node))
    }

    /// What comes before its members, and what after.
    fn ends(&self) -> (String, &'static str) {
        let (opening, closing) = match &self.node.value {
            Value::Number(number) => (rounded(*number), ""),
            Value::Text(text) => (quoted(text), ""),
            Value::Word(text) | Value::Verbatim(text) => (text.clone(), ""),
            Value::List(_) => ("[".into(), "]"),
            Value::Map(_) => ("{".into(), "}"),
            Value::Tuple(name, _) | Value::Fields(name, _) => {
                (format!("{}(", name.as_deref().unwrap_or_default()), ")")
            }
        };
        (format!("{}{opening}", self.label), closing)
    }

    fn members(&self) -> Vec<Self> {
        let is_map = matches!(self.node.value, Value::Map(_));
        let item = |(key, node)| match key {
            Some(key) if is_map => Self::keyed(key, node),
            Some(name) => Self::field(name, node),
            None => Self::plain(node),
        };
        self.node.children().into_iter().map(item).collect()
    }
}

/// One step of the indentation of the file that holds `node`.
pub(super) fn step_of(node: SyntaxNode<'_>) -> &str {
    let fields = node.tree.root().into_iter().flat_map(SyntaxNode::children);
    let mut steps = fields.map(|field| lines::indentation(&node.tree.text, field.start()));
    steps.find(|step| !step.is_empty()).unwrap_or("    ")
}

pub(super) fn on_one_line(items: &[Item]) -> String {
    Vec::from_iter(items.iter().map(Item::on_one_line)).join(", ")
}

/// Numbers and points fill their lines. Anything else gets its own.
pub(super) fn rows(items: &[Item], step: &str, indentation: &str, column: usize) -> String {
    let is_filled = items.iter().all(Item::is_point);
    let mut rows: Vec<String> = Vec::new();
    for item in items {
        let text = item.laid_out(step, indentation, column);
        match rows.last_mut() {
            Some(row) if is_filled && fits(column, &format!("{row}, {text}")) => {
                *row += &format!(", {text}");
            }
            _ => rows.push(text),
        }
    }
    rows.join(&format!(",\n{indentation}"))
}

/// Whether a text that starts at `column` leaves room for a comma.
pub(super) fn fits(column: usize, text: &str) -> bool {
    column + width(text) < WIDTH
}

pub(super) fn width(text: &str) -> usize {
    text.chars().count()
}

/// The shortest form with at most nine decimals, which hide the noise of sums.
pub(super) fn rounded(number: f64) -> String {
    let decimals = format!("{number:.9}");
    match decimals.trim_end_matches('0').trim_end_matches('.') {
        "-0" => "0".into(),
        shortest => shortest.into(),
    }
}

pub(super) fn quoted(text: &str) -> String {
    ron::to_string(text).expect("RON can write any string")
}
