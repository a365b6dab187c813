//! The bytes to change in one file, so that a value is replaced, inserted or removed.
//!
//! No comment is ever lost: those inside a value that goes are left in its place.

use std::ops::Range;

use super::difference::is_same;
use super::layout::{Item, fits, step_of, width};
use super::lines::{self, SPACES};
use super::node::Node;
use super::passage::{Member, Passage};
use crate::tokens::{comments, tokens};

/// An item of at most so many characters joins a list on one line, however long that is.
const SHORT: usize = 40;

/// A text in place of a span. Its line breaks become those of the file.
pub(super) struct Splice {
    pub(super) span: Range<usize>,
    pub(super) text: String,
}

impl Splice {
    fn add(offset: usize, text: impl Into<String>) -> Self {
        let (span, text) = (offset..offset, text.into());
        Self { span, text }
    }

    fn cut(span: Range<usize>) -> Self {
        let text = String::new();
        Self { span, text }
    }
}

/// The text after `splices`, which do not overlap. Those at one offset are made in their order.
pub(super) fn spliced(text: &str, splices: &[Splice]) -> String {
    let line_break = if text.contains("\r\n") { "\r\n" } else { "\n" };
    let mut splices = Vec::from_iter(splices);
    splices.sort_by_key(|splice| splice.span.start);
    let mut result = String::new();
    let mut done = 0;
    for splice in splices {
        result += &text[done..splice.span.start];
        result += &splice.text.replace("\r\n", "\n").replace('\n', line_break);
        done = splice.span.end;
    }
    result + &text[done..]
}

pub(super) fn replace(old: &Passage, new: &Item, step: &str) -> Splice {
    wrap(old, new, step).unwrap_or_else(|| overwrite(old, new, step))
}

/// Keeps the text of `old`, if `new` starts by enclosing it, as `All([old, more])` does.
fn wrap(old: &Passage, new: &Item, step: &str) -> Option<Splice> {
    let Passage { text, span } = old.clone();
    let deeper = format!("{}{step}", lines::indentation(text, span.start));
    let column = width(lines::before(text, span.end));
    let write = |item: &Item| {
        let joined = format!(", {}", item.on_one_line());
        if fits(column, &joined) {
            return joined;
        }
        format!(
            ",\n{deeper}{}",
            item.laid_out(step, &deeper, width(&deeper))
        )
    };
    let (before, after) = new.around(&|node: &Node| is_same(old, node), &write)?;
    let text = before + old.written() + &after;
    Some(Splice { span, text })
}

fn overwrite(old: &Passage, new: &Item, step: &str) -> Splice {
    let Passage { text, span } = old.clone();
    let indentation = lines::indentation(text, span.start);
    let column = width(lines::before(text, span.start));
    let next_line = format!("\n{indentation}");
    let mut kept = kept_comments(text, &span, &next_line);
    if !kept.is_empty() {
        kept += &next_line;
    }
    let text = kept + &new.laid_out(step, indentation, column);
    Splice { span, text }
}

pub(super) fn append(holder: &Passage, item: &Item) -> Vec<Splice> {
    insert(holder, usize::MAX, item)
}

/// Puts `item` before the member at `index` of `holder`, or else after all of them.
pub(super) fn insert(holder: &Passage, index: usize, item: &Item) -> Vec<Splice> {
    let insertion = Insertion {
        text: holder.text,
        inside: holder.inside(),
        members: holder.members(),
        step: step_of(holder.text),
        item,
    };
    if index < insertion.members.len() {
        vec![insertion.before(index)]
    } else {
        insertion.at_end()
    }
}

struct Insertion<'a> {
    text: &'a str,
    inside: Range<usize>,
    members: Vec<Member<'a>>,
    step: &'a str,
    item: &'a Item<'a>,
}

impl Insertion<'_> {
    fn before(&self, index: usize) -> Splice {
        let next = self.members[index].span.start;
        let previous = self.members[..index].last();
        let gap = previous.map_or(self.inside.start, |member| member.span.end)..next;
        let after_comma = comma_after(self.text, gap.start).map_or(gap.start, |comma| comma.end);
        // The comments above a member stay with it.
        if self.has_own_line(index)
            && let Some(line) = lines::first_start_in(self.text, after_comma..next)
        {
            let indentation = lines::indentation(self.text, next);
            return Splice::add(line, self.whole_line(indentation, ","));
        }
        if self.can_join_line(next) {
            return Splice::add(next, format!("{}, ", self.item.on_one_line()));
        }
        let indentation = self.member_indentation();
        let column = width(lines::before(self.text, next));
        let item = self.item.laid_out(self.step, &indentation, column);
        Splice::add(next, format!("{item},\n{indentation}"))
    }

    fn at_end(&self) -> Vec<Splice> {
        let last_end = self.members.last().map(|last| last.span.end);
        let unfinished = last_end.filter(|&end| comma_after(self.text, end).is_none());
        let mut splices = Vec::from_iter(unfinished.map(|end| Splice::add(end, ",")));
        let comma = if unfinished.is_some() { "" } else { "," };
        if lines::is_first(self.text, self.inside.end) {
            splices.push(self.above_bracket(comma));
        } else {
            splices.extend(self.beside_bracket(comma));
        }
        splices
    }

    /// The closing bracket starts its line.
    fn above_bracket(&self, comma: &str) -> Splice {
        if let Some(last) = self.members.last()
            && !self.has_own_line(self.members.len() - 1)
            && self.item.is_point()
            && self.can_join_line(last.span.end)
        {
            let end = comma_after(self.text, last.span.end).map_or(last.span.end, |it| it.end);
            return Splice::add(end, format!(" {}{comma}", self.item.on_one_line()));
        }
        let line = lines::start(self.text, self.inside.end);
        Splice::add(line, self.whole_line(&self.member_indentation(), comma))
    }

    /// The closing bracket follows something on its line.
    fn beside_bracket(&self, comma: &str) -> Vec<Splice> {
        let end = self.text[..self.inside.end].trim_end().len();
        let last = self.members.len().checked_sub(1);
        let is_column = last.is_some_and(|last| self.has_own_line(last));
        if !is_column && self.can_join_line(end) {
            let space = if last.is_some() { " " } else { "" };
            let item = self.item.on_one_line();
            return vec![Splice::add(end, format!("{space}{item}"))];
        }
        if self.is_on_one_line() {
            return self.opened_out(end);
        }
        let line = self.whole_line(&self.member_indentation(), comma);
        vec![Splice::add(end, format!("\n{}", line.trim_end()))]
    }

    /// Gives the members a line, the item another, and the closing bracket a third.
    fn opened_out(&self, end: usize) -> Vec<Splice> {
        let inner = self.member_indentation();
        let outer = lines::indentation(self.text, self.inside.start);
        let mut splices = vec![Splice {
            span: end..self.inside.end,
            text: format!("\n{}{outer}", self.whole_line(&inner, ",")),
        }];
        if let Some(first) = self.members.first() {
            let start = first.span.start;
            splices.push(Splice {
                span: self.text[..start].trim_end().len()..start,
                text: format!("\n{inner}"),
            });
        }
        splices
    }

    fn whole_line(&self, indentation: &str, comma: &str) -> String {
        let column = width(indentation);
        let item = self.item.laid_out(self.step, indentation, column);
        format!("{indentation}{item}{comma}\n")
    }

    /// Whether a member starts a line, and no other starts on its last.
    fn has_own_line(&self, index: usize) -> bool {
        let span = &self.members[index].span;
        let is_below = |next: &Member| self.text[span.end..next.span.start].contains('\n');
        lines::is_first(self.text, span.start) && self.members.get(index + 1).is_none_or(is_below)
    }

    fn can_join_line(&self, offset: usize) -> bool {
        let item = self.item.on_one_line();
        let line = lines::after(self.text, lines::start(self.text, offset));
        fits(width(line) + 1, &item) || (self.is_on_one_line() && width(&item) <= SHORT)
    }

    fn is_on_one_line(&self) -> bool {
        !self.text[self.inside.clone()].contains('\n')
    }

    /// That of the last member which starts a line, or else one step inside the brackets.
    fn member_indentation(&self) -> String {
        let mut starts = self.members.iter().map(|member| member.span.start);
        match starts.rfind(|&start| lines::is_first(self.text, start)) {
            Some(start) => lines::indentation(self.text, start).into(),
            None => lines::indentation(self.text, self.inside.start).to_owned() + self.step,
        }
    }
}

/// Takes one or more members in a row out of `holder`, with a comma for each.
pub(super) fn remove(holder: &Passage, indices: Range<usize>) -> Vec<Splice> {
    let text = holder.text;
    let members = holder.members();
    let previous = members[..indices.start].last();
    let mut splices = Vec::new();
    for row in members[indices].chunk_by(|one, next| follows_on_line(text, one, next)) {
        let mut span = row[0].span.start..row[row.len() - 1].span.end;
        match comma_after(text, span.end) {
            Some(comma) if text[span.end..comma.start].trim().is_empty() => span.end = comma.end,
            Some(comma) => splices.push(Splice::cut(comma)),
            None => {
                let comma = previous.and_then(|previous| comma_after(text, previous.span.end));
                splices.extend(comma.map(Splice::cut));
            }
        }
        splices.push(erase(text, span));
    }
    splices
}

/// Whether `next` stands on the line of the comma after `one`, with no comment between them.
fn follows_on_line(text: &str, one: &Member, next: &Member) -> bool {
    let gap = &text[one.span.end..next.span.start];
    gap.trim_start().trim_end_matches(SPACES) == ","
}

/// Leaves nothing of a span but its comments.
fn erase(text: &str, span: Range<usize>) -> Splice {
    let indentation = lines::indentation(text, span.start);
    let next_line = format!("\n{indentation}");
    let mut kept = kept_comments(text, &span, &next_line);
    if kept.is_empty() {
        return Splice::cut(with_its_space(text, span));
    }
    if !lines::is_last(text, span.end) {
        kept += &next_line;
    }
    Splice { span, text: kept }
}

/// A span with its lines if nothing else is on them, or else with the spaces on one side.
fn with_its_space(text: &str, span: Range<usize>) -> Range<usize> {
    let is_first = lines::is_first(text, span.start);
    let after = &text[span.end..];
    if is_first && lines::is_last(text, span.end) {
        let line_length = after.find('\n').map_or(0, |line_break| line_break + 1);
        return lines::start(text, span.start)..span.end + line_length;
    }
    let before = &text[..span.start];
    if is_first || before.ends_with(['(', '[', '{']) {
        return span.start..span.end + lines::leading_spaces(after).len();
    }
    before.trim_end_matches(SPACES).len()..span.end
}

fn kept_comments(text: &str, span: &Range<usize>, separator: &str) -> String {
    let comments = comments(text, span.clone()).into_iter();
    Vec::from_iter(comments.map(|comment| &text[comment])).join(separator)
}

fn comma_after(text: &str, offset: usize) -> Option<Range<usize>> {
    let next = tokens(text, offset..text.len()).next()?;
    (next.text == ",").then(|| next.span())
}
