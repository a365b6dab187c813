//! What `orogen_recipe::assist` finds, in the protocol's terms.

use lsp_types::{
    CompletionItem, CompletionItemKind, Diagnostic, DiagnosticSeverity, Hover, MarkupContent,
    MarkupKind, TextDocumentPositionParams, TextEdit,
};
use orogen_recipe::Severity;
use orogen_recipe::assist::{self, Completion, CompletionKind};

use crate::buffers::{Buffer, Buffers};

pub(crate) fn diagnose(buffers: &Buffers, buffer: &Buffer) -> Vec<Diagnostic> {
    let source = buffer.source();
    let problems = if buffer.path.ends_with("orogen.ron") {
        assist::problems_of_settings(&source)
    } else {
        assist::problems(&source.resolve(|path| buffers.parent(buffer, path)))
    };
    let diagnostic = |(span, problem): assist::Spanned<orogen_recipe::Diagnostic>| {
        let lines = Vec::from_iter([problem.message].into_iter().chain(problem.help));
        Diagnostic {
            range: buffer.range(span),
            severity: Some(if problem.severity == Severity::Error {
                DiagnosticSeverity::Error
            } else {
                DiagnosticSeverity::Warning
            }),
            code: None,
            code_description: None,
            source: Some("orogen".into()),
            message: lines.join("\nhelp: ").into(),
            tags: None,
            related_information: None,
            data: None,
        }
    };
    problems.into_iter().map(diagnostic).collect()
}

pub(crate) fn complete(
    buffers: &Buffers,
    at: &TextDocumentPositionParams,
) -> Option<Vec<CompletionItem>> {
    let buffer = buffers.get(&at.text_document.uri)?;
    let read = |path: &str| buffers.parent(buffer, path);
    let (word, found) = assist::completions(&buffer.source(), buffer.offset(at.position)?, read)?;
    let item = |(index, Completion { text, kind, doc }): (usize, Completion)| {
        let (kind, ending) = match kind {
            CompletionKind::Field => (CompletionItemKind::Field, ": "),
            CompletionKind::Variant => (CompletionItemKind::EnumMember, ""),
            CompletionKind::Name => (CompletionItemKind::Reference, ""),
        };
        let edit = TextEdit::new(buffer.range(word.clone()), format!("{text}{ending}"));
        CompletionItem {
            label: text,
            kind: Some(kind),
            documentation: Some(markdown(doc).into()),
            sort_text: Some(format!("{index:04}")),
            text_edit: Some(edit.into()),
            ..CompletionItem::default()
        }
    };
    Some(found.into_iter().enumerate().map(item).collect())
}

pub(crate) fn hover(buffers: &Buffers, at: &TextDocumentPositionParams) -> Option<Hover> {
    let buffer = buffers.get(&at.text_document.uri)?;
    let (span, doc) = assist::hover(&buffer.source(), buffer.offset(at.position)?)?;
    Some(Hover {
        contents: markdown(doc).into(),
        range: Some(buffer.range(span)),
    })
}

fn markdown(value: String) -> MarkupContent {
    let kind = MarkupKind::Markdown;
    MarkupContent { kind, value }
}
