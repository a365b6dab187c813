//! The text of a RON file as one lossless tree, on which errors, `extends`, edits and migrations
//! all work. The `ron` crate turns the same text into the schema's types.

mod error;
mod lexer;
mod parser;
mod tree;

pub(crate) use error::{explain, is_blank};
pub(crate) use lexer::{comments, tokens};
pub(crate) use tree::{SyntaxNode, SyntaxTree};
