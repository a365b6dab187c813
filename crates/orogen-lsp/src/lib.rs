//! The language server: errors, completion and hover for recipes in any text editor.
//!
//! It reads recipes and what they extend. It builds nothing and writes no file.

mod buffers;
mod features;

use std::error::Error;

use lsp_server::{Connection, ErrorCode, Message, Notification, Request, Response};
use lsp_types::{
    CompletionOptions, DidChangeTextDocumentParams, DidCloseTextDocumentParams,
    DidOpenTextDocumentParams, PublishDiagnosticsParams, ServerCapabilities,
    TextDocumentContentChangeEvent, TextDocumentSyncKind, Uri,
};
use serde::Serialize;
use serde::de::DeserializeOwned;
use serde_json::{from_value, to_value};

use buffers::Buffers;

/// Why the conversation with the text editor broke off.
pub type Failure = Box<dyn Error + Send + Sync>;

/// Talks to a text editor over the standard streams, until that ends it.
pub fn serve() -> Result<(), Failure> {
    let (connection, threads) = Connection::stdio();
    connection.initialize(to_value(capabilities())?)?;
    let mut buffers = Buffers::default();
    for message in &connection.receiver {
        match message {
            Message::Request(request) if connection.handle_shutdown(&request)? => break,
            Message::Request(request) => {
                connection.sender.send(answer(&buffers, request).into())?
            }
            Message::Notification(notification) => {
                // One that makes no sense has nobody to be told to.
                for news in take_note(&mut buffers, notification).unwrap_or_default() {
                    connection.sender.send(news.into())?;
                }
            }
            Message::Response(_) => {}
        }
    }
    drop(connection);
    Ok(threads.join()?)
}

fn capabilities() -> ServerCapabilities {
    let completion = CompletionOptions {
        trigger_characters: Some(["(", "[", ":", "\""].map(String::from).into()),
        ..CompletionOptions::default()
    };
    ServerCapabilities {
        text_document_sync: Some(TextDocumentSyncKind::Full.into()),
        completion_provider: Some(completion),
        hover_provider: Some(true.into()),
        ..ServerCapabilities::default()
    }
}

fn answer(buffers: &Buffers, request: Request) -> Response {
    match &*request.method {
        "textDocument/completion" => respond(request, |at| features::complete(buffers, &at)),
        "textDocument/hover" => respond(request, |at| features::hover(buffers, &at)),
        unknown => {
            let message = format!("`{unknown}` is not supported");
            Response::new_err(request.id, ErrorCode::MethodNotFound as i32, message)
        }
    }
}

fn respond<Params: DeserializeOwned, Answer: Serialize>(
    Request { id, params, .. }: Request,
    feature: impl FnOnce(Params) -> Answer,
) -> Response {
    match from_value(params) {
        Ok(params) => Response::new_ok(id, feature(params)),
        Err(error) => Response::new_err(id, ErrorCode::InvalidParams as i32, error.to_string()),
    }
}

/// Any open file may extend the one that changed, so all are checked again.
fn take_note(
    buffers: &mut Buffers,
    Notification { method, params }: Notification,
) -> serde_json::Result<Vec<Notification>> {
    let mut news = Vec::new();
    match &*method {
        "textDocument/didOpen" => {
            let opened = from_value::<DidOpenTextDocumentParams>(params)?.text_document;
            buffers.set(opened.uri, opened.text);
        }
        "textDocument/didChange" => {
            let mut changed = from_value::<DidChangeTextDocumentParams>(params)?;
            if let Some(TextDocumentContentChangeEvent::TextDocumentContentChangeWholeDocument(
                whole,
            )) = changed.content_changes.pop()
            {
                buffers.set(
                    changed.text_document.text_document_identifier.uri,
                    whole.text,
                );
            }
        }
        "textDocument/didClose" => {
            let closed = from_value::<DidCloseTextDocumentParams>(params)?.text_document;
            buffers.close(&closed.uri);
            news.push(publication(closed.uri, Vec::new()));
        }
        _ => return Ok(news),
    }
    for (uri, buffer) in buffers.all() {
        news.push(publication(
            uri.clone(),
            features::diagnose(buffers, buffer),
        ));
    }
    Ok(news)
}

fn publication(uri: Uri, diagnostics: Vec<lsp_types::Diagnostic>) -> Notification {
    let params = PublishDiagnosticsParams {
        uri,
        version: None,
        diagnostics,
    };
    Notification::new("textDocument/publishDiagnostics".into(), params)
}
