//! Values written out with no regard for tidiness.

use std::ops::Range;

use orogen_recipe::edit::{Node, PathSegment};
use rand::RngExt;
use rand_chacha::ChaCha8Rng;

use super::tree::{ends, key, members, pick};

/// What can stand between two tokens. Each `§` is given a number of its own.
const GAPS: [&str; 12] = [
    "",
    "",
    "",
    " ",
    " ",
    "\n",
    "\n    ",
    "\n\n\t",
    " // §, é ] \"\n  ",
    "\n  // §: (\n  ",
    " /* §, */ ",
    "/* § /* ) */\n */",
];

pub(super) struct Typist<'a> {
    random: &'a mut ChaCha8Rng,
    line_end: &'static str,
    text: String,
    span: Range<usize>,
}

impl<'a> Typist<'a> {
    pub(super) fn new(random: &'a mut ChaCha8Rng) -> Self {
        Self {
            line_end: pick(&["\n", "\r\n"], random),
            text: pick(&["", "\u{feff}"], random).into(),
            span: 0..0,
            random,
        }
    }

    /// A file, and the span of the value at `path`.
    pub(super) fn file(mut self, root: &Node, path: &[PathSegment]) -> (String, Range<usize>) {
        self.gap();
        self.value(root, Some(path));
        self.gap();
        (self.text + self.line_end, self.span)
    }

    fn value(&mut self, node: &Node, path: Option<&[PathSegment]>) {
        let start = self.text.len();
        let (opening, closing) = ends(node);
        self.text += &opening;
        let members = members(node);
        for (index, (step, member)) in members.iter().enumerate() {
            self.gap();
            if let Some(key) = key(node, step) {
                self.text += &key;
                self.text += ":";
                self.gap();
            }
            let rest = path.and_then(|path| path.strip_prefix(std::slice::from_ref(step)));
            self.value(member, rest);
            if self.random.random_bool(0.2) {
                self.gap();
            }
            if index + 1 < members.len() || self.random.random_bool(0.5) {
                self.text += ",";
            }
        }
        if !closing.is_empty() {
            self.gap();
        }
        self.text += closing;
        if path == Some(&[]) {
            self.span = start..self.text.len();
        }
    }

    fn gap(&mut self) {
        let gap = pick(&GAPS, self.random).replace('\n', self.line_end);
        let number = format!("§{}§", self.text.len());
        self.text += &gap.replace('§', &number);
    }
}

/// Each comment from its number to the end of its first line or of the comment, in their order.
pub(super) fn comments(text: &str) -> Vec<&str> {
    let pieces = text.split('§').skip(1);
    pieces
        .filter_map(|piece| piece.split(['\r', '\n', '*']).next())
        .collect()
}
