//! The bytes to change in one file, so that a value is replaced, inserted or removed.
//!
//! No comment is ever lost: those inside a value that goes are left in its place.

use std::collections::BTreeMap;
use std::ops::Range;

use super::difference::is_same;
use super::layout::{Item, fits, on_one_line, rows, step_of, width};
use super::lines::{self, SPACES};
use super::node::Node;
use crate::syntax::{SyntaxNode, comments, tokens};

/// An item of at most so many characters joins a list on one line, however long that is.
const SHORT: usize = 40;

/// Those for each file, by its name.
pub(super) type Splices = BTreeMap<String, Vec<Splice>>;

/// A text in place of a span. Its line breaks become those of the file.
pub(crate) struct Splice {
    span: Range<usize>,
    text: String,
}

impl Splice {
    pub(crate) fn new(span: Range<usize>, text: impl Into<String>) -> Self {
        let text = text.into();
        Self { span, text }
    }

    pub(crate) fn add(offset: usize, text: impl Into<String>) -> Self {
        Self::new(offset..offset, text)
    }

    fn cut(span: Range<usize>) -> Self {
        Self::new(span, "")
    }
}

/// The text after `splices`, which do not overlap. Those at one offset are made in their order.
pub(crate) fn spliced(text: &str, splices: &[Splice]) -> String {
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

pub(super) fn replace(old: SyntaxNode, new: &Item) -> Splice {
    let step = step_of(old);
    wrap(old, new, step).unwrap_or_else(|| overwrite(old, new, step))
}

/// Keeps the text of `old`, if `new` starts by enclosing it, as `All([old, more])` does.
fn wrap(old: SyntaxNode, new: &Item, step: &str) -> Option<Splice> {
    let (text, span) = (&*old.tree.text, old.span());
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
    Some(Splice::new(span, before + old.text() + &after))
}

fn overwrite(old: SyntaxNode, new: &Item, step: &str) -> Splice {
    let (text, span) = (&*old.tree.text, old.span());
    let indentation = lines::indentation(text, span.start);
    let column = width(lines::before(text, span.start));
    let next_line = format!("\n{indentation}");
    let mut kept = kept_comments(text, &span, &next_line);
    if !kept.is_empty() {
        kept += &next_line;
    }
    Splice::new(span, kept + &new.laid_out(step, indentation, column))
}

pub(super) fn append(holder: SyntaxNode, items: &[Item]) -> Vec<Splice> {
    insert(holder, None, items)
}

/// Puts `items` before the member `next` of `holder`, or else after all of them.
pub(super) fn insert(holder: SyntaxNode, next: Option<SyntaxNode>, items: &[Item]) -> Vec<Splice> {
    let insertion = Insertion {
        text: &holder.tree.text,
        inside: holder.inside(),
        members: members(holder),
        step: step_of(holder),
        items,
    };
    match next {
        Some(next) => vec![insertion.before(index_of(next, &insertion.members))],
        None => insertion.at_end(),
    }
}

struct Insertion<'a> {
    text: &'a str,
    inside: Range<usize>,
    members: Vec<Range<usize>>,
    step: &'a str,
    items: &'a [Item<'a>],
}

impl Insertion<'_> {
    fn before(&self, index: usize) -> Splice {
        let next = self.members[index].start;
        let previous = self.members[..index].last();
        let gap = previous.map_or(self.inside.start, |member| member.end)..next;
        let after_comma = comma_after(self.text, gap.start).map_or(gap.start, |comma| comma.end);
        // The comments above a member stay with it.
        if self.has_own_line(index)
            && let Some(line) = lines::first_start_in(self.text, after_comma..next)
        {
            let indentation = lines::indentation(self.text, next);
            return Splice::add(line, self.whole_lines(indentation, ","));
        }
        if self.can_join_line(next) {
            return Splice::add(next, format!("{}, ", on_one_line(self.items)));
        }
        let indentation = self.member_indentation();
        let column = width(lines::before(self.text, next));
        let items = rows(self.items, self.step, &indentation, column);
        Splice::add(next, format!("{items},\n{indentation}"))
    }

    fn at_end(&self) -> Vec<Splice> {
        let last_end = self.members.last().map(|last| last.end);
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
            && !self.is_column()
            && self.items.iter().all(Item::is_point)
            && self.can_join_line(last.end)
        {
            let end = comma_after(self.text, last.end).map_or(last.end, |it| it.end);
            return Splice::add(end, format!(" {}{comma}", on_one_line(self.items)));
        }
        let line = lines::start(self.text, self.inside.end);
        Splice::add(line, self.whole_lines(&self.member_indentation(), comma))
    }

    /// The closing bracket follows something on its line.
    fn beside_bracket(&self, comma: &str) -> Vec<Splice> {
        let end = self.text[..self.inside.end].trim_end().len();
        if !self.is_column() && self.can_join_line(end) {
            let space = if self.members.is_empty() { "" } else { " " };
            let item = on_one_line(self.items);
            return vec![Splice::add(end, format!("{space}{item}"))];
        }
        if self.is_on_one_line() {
            return self.opened_out(end);
        }
        let line = self.whole_lines(&self.member_indentation(), comma);
        vec![Splice::add(end, format!("\n{}", line.trim_end()))]
    }

    /// Gives the members a line, the item another, and the closing bracket a third.
    fn opened_out(&self, end: usize) -> Vec<Splice> {
        let inner = self.member_indentation();
        let outer = lines::indentation(self.text, self.inside.start);
        let lines = format!("\n{}{outer}", self.whole_lines(&inner, ","));
        let mut splices = vec![Splice::new(end..self.inside.end, lines)];
        if let Some(first) = self.members.first() {
            let space = self.text[..first.start].trim_end().len()..first.start;
            splices.push(Splice::new(space, format!("\n{inner}")));
        }
        splices
    }

    /// Members that have a line each are joined by items that do.
    fn whole_lines(&self, indentation: &str, comma: &str) -> String {
        let together = if self.is_column() {
            1
        } else {
            self.items.len()
        };
        let write = |items| rows(items, self.step, indentation, width(indentation));
        let lines = Vec::from_iter(self.items.chunks(together).map(write));
        let lines = lines.join(&format!(",\n{indentation}"));
        format!("{indentation}{lines}{comma}\n")
    }

    fn is_column(&self) -> bool {
        !self.members.is_empty() && self.has_own_line(self.members.len() - 1)
    }

    /// Whether a member starts a line, and no other starts on its last.
    fn has_own_line(&self, index: usize) -> bool {
        let span = &self.members[index];
        let is_below = |next: &Range<usize>| self.text[span.end..next.start].contains('\n');
        lines::is_first(self.text, span.start) && self.members.get(index + 1).is_none_or(is_below)
    }

    fn can_join_line(&self, offset: usize) -> bool {
        let item = on_one_line(self.items);
        let line = lines::after(self.text, lines::start(self.text, offset));
        fits(width(line) + 1, &item) || (self.is_on_one_line() && width(&item) <= SHORT)
    }

    fn is_on_one_line(&self) -> bool {
        !self.text[self.inside.clone()].contains('\n')
    }

    /// That of the last member which starts a line, or else one step inside the brackets.
    fn member_indentation(&self) -> String {
        let mut starts = self.members.iter().map(|member| member.start);
        match starts.rfind(|&start| lines::is_first(self.text, start)) {
            Some(start) => lines::indentation(self.text, start).into(),
            None => lines::indentation(self.text, self.inside.start).to_owned() + self.step,
        }
    }
}

/// Puts the first of some members of one list last, or else the last first. Each takes along the
/// comments above it and the one that ends its line.
pub(super) fn rotate(members: &[SyntaxNode], is_first_to_last: bool) -> Vec<Splice> {
    let text = &*members[0].tree.text;
    let bodies = Vec::from_iter(members.iter().map(|it| start_with_comments(*it)..it.end()));
    let remarks = members.iter().map(|it| rest_of_line(text, it.end()));
    let remarks = remarks.collect::<Option<Vec<_>>>().unwrap_or_default();
    let rotated = |spans: Vec<Range<usize>>| {
        let step = if is_first_to_last {
            1
        } else {
            members.len() - 1
        };
        let sources = Vec::from_iter(spans.iter().cycle().skip(step).take(spans.len()).cloned());
        let pairs = spans.into_iter().zip(sources);
        pairs.map(|(span, source)| Splice::new(span, &text[source]))
    };
    rotated(bodies).chain(rotated(remarks)).collect()
}

fn start_with_comments(member: SyntaxNode) -> usize {
    let text = &*member.tree.text;
    let holder = member.parent().expect("it is in a list");
    let earlier = holder
        .children()
        .take_while(|it| it.start() < member.start());
    let gap = earlier
        .last()
        .map_or(holder.inside().start, SyntaxNode::end);
    let after_comma = comma_after(text, gap).map_or(gap, |comma| comma.end);
    let line = lines::first_start_in(text, after_comma..member.start());
    let first = line.and_then(|line| comments(text, line..member.start()).next());
    first.map_or(member.start(), |comment| comment.start)
}

/// What follows a member and its comma, if that is at most a line comment.
fn rest_of_line(text: &str, end: usize) -> Option<Range<usize>> {
    let start = end + usize::from(text[end..].starts_with(','));
    let rest = lines::after(text, start);
    let is_free = rest.trim().is_empty() || rest.trim().starts_with("//");
    is_free.then_some(start..start + rest.len())
}

/// Takes any number of members out of `holder`, by their ascending offsets.
pub(super) fn remove_some(holder: SyntaxNode, starts: &[usize]) -> Vec<Splice> {
    let members = members(holder);
    let index = |start: &usize| members.partition_point(|it| it.start < *start);
    let indices = Vec::from_iter(starts.iter().map(index));
    let runs = indices.chunk_by(|one, next| one + 1 == *next);
    let cut = |run: &[usize]| cut_out(&holder.tree.text, &members, run[0]..run[0] + run.len());
    runs.flat_map(cut).collect()
}

/// Takes a value out of the one around it.
pub(crate) fn remove_one(member: SyntaxNode) -> Vec<Splice> {
    let holder = member.parent().expect("the root is never removed");
    let index = index_of(member, &members(holder));
    remove(holder, index..index + 1)
}

/// Takes one or more members in a row out of `holder`, with a comma for each.
pub(super) fn remove(holder: SyntaxNode, indices: Range<usize>) -> Vec<Splice> {
    cut_out(&holder.tree.text, &members(holder), indices)
}

fn cut_out(text: &str, members: &[Range<usize>], indices: Range<usize>) -> Vec<Splice> {
    let previous = members[..indices.start].last();
    let mut splices = Vec::new();
    for row in members[indices].chunk_by(|one, next| follows_on_line(text, one, next)) {
        let mut span = row[0].start..row[row.len() - 1].end;
        match comma_after(text, span.end) {
            Some(comma) if text[span.end..comma.start].trim().is_empty() => span.end = comma.end,
            Some(comma) => splices.push(Splice::cut(comma)),
            None => {
                let comma = previous.and_then(|previous| comma_after(text, previous.end));
                splices.extend(comma.map(Splice::cut));
            }
        }
        splices.push(erase(text, span));
    }
    splices
}

/// Whether `next` stands on the line of the comma after `one`, with no comment between them.
fn follows_on_line(text: &str, one: &Range<usize>, next: &Range<usize>) -> bool {
    let gap = &text[one.end..next.start];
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
    Splice::new(span, kept)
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
    let comments = comments(text, span.clone());
    Vec::from_iter(comments.map(|comment| &text[comment])).join(separator)
}

fn comma_after(text: &str, offset: usize) -> Option<Range<usize>> {
    let next = tokens(text, offset).next();
    next.filter(|token| &text[token.clone()] == ",")
}

/// The spans of the values directly inside another, with their keys.
fn members(holder: SyntaxNode) -> Vec<Range<usize>> {
    holder.children().map(|it| it.start()..it.end()).collect()
}

fn index_of(member: SyntaxNode, members: &[Range<usize>]) -> usize {
    members.partition_point(|other| other.start < member.start())
}
