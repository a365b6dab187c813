//! From tokens to the values that they make up. It takes any text, at any depth.

use std::ops::Range;

use super::lexer::tokens;

/// Where a value is written.
#[derive(Debug)]
pub(super) struct NodeData {
    /// What stands before its colon. It is empty, at the value's start, if there is none.
    pub(super) key: Range<usize>,
    pub(super) value: Range<usize>,
    /// The offset of its opening bracket.
    pub(super) opening: Option<usize>,
    /// The index of the first node after all that are inside it.
    pub(super) subtree_end: usize,
}

/// The values of a text, in the order in which they start. A bracket that is not closed reaches to
/// the end of the text.
pub(super) fn parse(text: &str) -> Vec<NodeData> {
    let mut nodes: Vec<NodeData> = Vec::new();
    let mut open = Vec::new();
    let mut key = None;
    // The tokens that may yet become a key, the name before a bracket, or a value such as `1.5`.
    let mut word: Option<Range<usize>> = None;
    for token in tokens(text, 0) {
        let previous = word.take();
        match &text[token.clone()] {
            "," => key = None,
            ":" => key = previous.and_then(|_| nodes.pop()).map(|node| node.value),
            ")" | "]" | "}" => {
                key = None;
                close(&mut nodes, open.pop(), token.end);
            }
            written => {
                let goes_on = previous.is_some_and(|it| it.end == token.start || written == "(");
                if !goes_on {
                    nodes.push(NodeData {
                        key: key.take().unwrap_or(token.start..token.start),
                        value: token.clone(),
                        opening: None,
                        subtree_end: nodes.len() + 1,
                    });
                }
                let index = nodes.len() - 1;
                nodes[index].value.end = token.end;
                if matches!(written, "(" | "[" | "{") {
                    nodes[index].opening = Some(token.start);
                    open.push(index);
                } else {
                    word = Some(token);
                }
            }
        }
    }
    for index in open {
        close(&mut nodes, Some(index), text.len());
    }
    nodes
}

fn close(nodes: &mut [NodeData], index: Option<usize>, end: usize) {
    if let Some(index) = index {
        nodes[index].subtree_end = nodes.len();
        nodes[index].value.end = end;
    }
}
