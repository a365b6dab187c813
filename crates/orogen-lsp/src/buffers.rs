//! The files that are open in the text editor, as they are typed.

use std::collections::BTreeMap;
use std::io;
use std::ops::Range;
use std::path::PathBuf;

use line_index::{LineIndex, TextSize, WideEncoding, WideLineCol};
use lsp_types::{Position, Uri};
use orogen_build::read_recipe;
use orogen_recipe::{SourceFile, beside};

/// What positions count, unless both sides agree on another.
const ENCODING: WideEncoding = WideEncoding::Utf16;

#[derive(Default)]
pub(crate) struct Buffers(BTreeMap<Uri, Buffer>);

pub(crate) struct Buffer {
    pub(crate) path: PathBuf,
    text: String,
    lines: LineIndex,
}

impl Buffers {
    pub(crate) fn set(&mut self, uri: Uri, text: String) {
        let path = uri.to_file_path().unwrap_or_else(|()| uri.path().into());
        // A space is as long as a byte-order mark in UTF-16, so positions stay.
        let text = text.replacen('\u{feff}', " ", 1);
        let lines = LineIndex::new(&text);
        self.0.insert(uri, Buffer { path, text, lines });
    }

    pub(crate) fn close(&mut self, uri: &Uri) {
        self.0.remove(uri);
    }

    pub(crate) fn get(&self, uri: &Uri) -> Option<&Buffer> {
        self.0.get(uri)
    }

    pub(crate) fn all(&self) -> impl Iterator<Item = (&Uri, &Buffer)> {
        self.0.iter()
    }

    /// A file that `heir` extends: as it is typed if it is open, or else as it is saved.
    pub(crate) fn parent(&self, heir: &Buffer, path: &str) -> io::Result<SourceFile> {
        let path = PathBuf::from(beside(&heir.path.to_string_lossy(), path));
        match self.0.values().find(|open| open.path == path) {
            Some(open) => Ok(open.source()),
            None => Ok(SourceFile::new(
                path.to_string_lossy(),
                &read_recipe(&path)?,
            )),
        }
    }
}

impl Buffer {
    pub(crate) fn source(&self) -> SourceFile {
        SourceFile::new(self.path.to_string_lossy(), self.text.as_bytes())
    }

    /// A position past the end of its line is that end.
    pub(crate) fn offset(&self, Position { line, character }: Position) -> Option<usize> {
        let span = Range::<usize>::from(self.lines.line(line)?);
        let end = span.start + self.text[span.clone()].trim_end_matches(['\r', '\n']).len();
        let col = character.min(span.len() as u32);
        let narrow = self.lines.to_utf8(ENCODING, WideLineCol { line, col })?;
        Some(
            self.text
                .floor_char_boundary(end.min(span.start + narrow.col as usize)),
        )
    }

    pub(crate) fn range(&self, span: Range<usize>) -> lsp_types::Range {
        let position = |offset: usize| {
            let offset = TextSize::new(self.text.floor_char_boundary(offset) as u32);
            let wide = self.lines.to_wide(ENCODING, self.lines.line_col(offset));
            wide.map_or(Position::default(), |it| Position::new(it.line, it.col))
        };
        lsp_types::Range::new(position(span.start), position(span.end))
    }
}
