//! Additions to a recipe's text. They only insert, so comments and layout stay as they are.

use std::ops::Range;

use orogen_validate::Place;

use crate::outline;

/// `text` with `layer` at the end of its own `layers`, a field that is added if it has none.
/// `None` if the text is not a recipe's.
pub fn append_layer(text: &str, layer: &str) -> Option<String> {
    let body = text.trim_start_matches('\u{feff}');
    let byte_order_mark = &text[..text.len() - body.len()];
    // RON wants a line break after a comment, also on the last line.
    let padded = format!("{body}\n");
    let mut spliced = match outline::value(&padded, &Place::root().field("layers")) {
        Some(layers) => append(&padded, layers, layer)?,
        None => {
            let recipe = outline::value(&padded, &Place::root())?;
            append(&padded, recipe, &format!("layers: [{layer}]"))?
        }
    };
    spliced.pop();
    Some(format!("{byte_order_mark}{spliced}"))
}

/// A string as a recipe would write it.
pub fn quoted(text: &str) -> String {
    ron::to_string(text).expect("RON can write any string")
}

/// `text` with `item` after all else in `holder`, which is a part of it that ends with a bracket.
fn append(text: &str, holder: &str, item: &str) -> Option<String> {
    let whole = span(text, holder);
    let bracket = whole.start + holder.strip_suffix([']', ')'])?.len();
    let last = outline::children(holder).pop().map(|last| span(text, last));
    let unfinished = last
        .as_ref()
        .filter(|last| !has_comma(&text[last.end..bracket]));

    let mut spliced = text.to_owned();
    let bracket_line = line_start(text, bracket);
    if text[bracket_line..bracket].trim().is_empty() {
        let indent = match &last {
            Some(last) if line_start(text, last.start) > whole.start => {
                indentation(text, last.start).to_owned()
            }
            _ => one_deeper(text, bracket),
        };
        let comma = if unfinished.is_some() { "" } else { "," };
        let line_break = line_break(&text[..bracket_line]);
        spliced.insert_str(bracket_line, &format!("{indent}{item}{comma}{line_break}"));
    } else {
        let space = if last.is_some() { " " } else { "" };
        let end = text[..bracket].trim_end().len();
        spliced.insert_str(end, &format!("{space}{item}"));
    }
    if let Some(last) = unfinished {
        spliced.insert(last.end, ',');
    }
    Some(spliced)
}

fn span(text: &str, part: &str) -> Range<usize> {
    let start = part.as_ptr().addr() - text.as_ptr().addr();
    start..start + part.len()
}

/// Whether a gap of spaces and comments has a comma outside those, and so separates two values.
fn has_comma(gap: &str) -> bool {
    ron::from_str::<Vec<()>>(&format!("[(){gap}()]")).is_ok()
}

fn line_start(text: &str, offset: usize) -> usize {
    text[..offset].rfind('\n').map_or(0, |newline| newline + 1)
}

fn indentation(text: &str, offset: usize) -> &str {
    let line = &text[line_start(text, offset)..];
    &line[..line.len() - line.trim_start_matches([' ', '\t']).len()]
}

/// The indentation inside a bracket. One on a line of its own is itself one step deep, or none.
fn one_deeper(text: &str, bracket: usize) -> String {
    match indentation(text, bracket) {
        "" => "    ".into(),
        step => step.repeat(2),
    }
}

fn line_break(lines: &str) -> &'static str {
    if lines.ends_with("\r\n") {
        "\r\n"
    } else {
        "\n"
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// What is to be inserted stands between `«` and `»`.
    #[track_caller]
    fn assert_inserts(marked: &str) {
        let before: String = marked.split(['«', '»']).step_by(2).collect();
        let after = marked.replace(['«', '»'], "");
        assert_eq!(append_layer(&before, "K(a: 1)"), Some(after));
    }

    #[test]
    fn a_list_on_one_line_stays_on_it() {
        assert_inserts("Grid(layers: [«K(a: 1)»])");
        assert_inserts("Grid(layers: [A(b: 2)«, K(a: 1)»], seed: 1)");
        assert_inserts("Grid(layers: [ A(b: \"]\"),« K(a: 1)» ])");
        assert_inserts("Grid(layers: [A(b: 2)«,» /* a, b */« K(a: 1)»])");
    }

    #[test]
    fn a_list_of_lines_gets_a_line_like_them() {
        assert_inserts("Grid(\n\tlayers: [\n\t\tA(b: 2), // é\n«\t\tK(a: 1),\n»\t],\n)\n");
        assert_inserts("Grid(\n  layers: [\n    // none\n«    K(a: 1),\n»  ],\n)");
        assert_inserts("Grid(layers: [\r\n  A(b: 2)«,» // a, b\r\n«  K(a: 1)\r\n»])\r\n");
    }

    #[test]
    fn a_recipe_without_layers_gets_the_field() {
        assert_inserts("Grid(seed: 1«, layers: [K(a: 1)]») // layers: []");
        assert_inserts("\u{feff}// é\nGrid(\n  seed: 1,\n«  layers: [K(a: 1)],\n»)\n\n");
        assert_inserts("Grid(\n  a: (layers: [])«,» // b\n«  layers: [K(a: 1)]\n»)");
    }
}
