//! The ground under an edit that is not saved yet.

use std::sync::{Arc, Mutex, PoisonError};

use axum::extract::State;
use axum::extract::rejection::JsonRejection;
use axum::http::StatusCode;
use axum::response::{IntoResponse, Response};
use axum::routing::post;
use axum::{Json, Router};
use orogen_build::draft::{Drafter, Effort};
use orogen_build::edit::Change;
use serde::Deserialize;
use tokio_util::sync::CancellationToken;

use super::error::HttpError;
use super::samples;
use super::work::while_wanted;

struct Drafts {
    drafter: Arc<Drafter>,
    /// Cancels the draft that was asked for last.
    newest: Mutex<CancellationToken>,
}

#[derive(Deserialize)]
struct DraftRequest {
    terrain: String,
    version: String,
    changes: Vec<Change>,
    coarse: bool,
}

pub(super) fn routes(drafter: Arc<Drafter>) -> Router {
    let newest = Mutex::default();
    Router::new()
        .route("/draft", post(draft))
        .with_state(Arc::new(Drafts { drafter, newest }))
}

async fn draft(
    State(drafts): State<Arc<Drafts>>,
    body: Result<Json<DraftRequest>, JsonRejection>,
) -> Result<Response, HttpError> {
    let Json(DraftRequest {
        terrain,
        version,
        changes,
        coarse,
    }) = body?;
    let effort = if coarse { Effort::Quick } else { Effort::Exact };
    let bytes = while_wanted(drafts.supersede(), move |cancel| {
        let drafter = &drafts.drafter;
        let patch = drafter.draft(&terrain, &version, &changes, effort, cancel)?;
        Ok(patch.as_ref().map(samples::of_patch))
    });
    Ok(match bytes.await? {
        Some(bytes) => bytes.into_response(),
        None => StatusCode::NO_CONTENT.into_response(),
    })
}

impl Drafts {
    /// Cancels the draft that is under way, and gives the next one's token.
    fn supersede(&self) -> CancellationToken {
        let mut newest = self.newest.lock().unwrap_or_else(PoisonError::into_inner);
        std::mem::take(&mut *newest).cancel();
        newest.clone()
    }
}
