//! The masks and materials of a terrain, and their weights.

use std::sync::Arc;

use axum::extract::rejection::QueryRejection;
use axum::extract::{Query, State};
use axum::http::StatusCode;
use axum::response::{IntoResponse, Response};
use axum::routing::get;
use axum::{Json, Router};
use orogen_build::draft::{Drafter, OverlaySubject};
use serde::Deserialize;
use tokio_util::sync::CancellationToken;

use super::error::HttpError;
use super::samples;
use super::work::while_wanted;

#[derive(Deserialize)]
struct WeightsRequest {
    terrain: String,
    mask: Option<String>,
    material: Option<String>,
}

pub(super) fn routes(drafter: Arc<Drafter>) -> Router {
    Router::new()
        .route("/weights", get(weights))
        .with_state(drafter)
}

/// Without a mask or a material, it lists them.
async fn weights(
    State(drafter): State<Arc<Drafter>>,
    query: Result<Query<WeightsRequest>, QueryRejection>,
) -> Result<Response, HttpError> {
    let Query(WeightsRequest {
        terrain,
        mask,
        material,
    }) = query?;
    let subject = match (mask, material) {
        (None, None) => None,
        (Some(name), None) => Some(OverlaySubject::Mask(name)),
        (None, Some(name)) => Some(OverlaySubject::Material(name)),
        (Some(_), Some(_)) => {
            let message = "ask for a mask or for a material, not for both";
            return Err(HttpError::new(StatusCode::BAD_REQUEST, message));
        }
    };
    let answer = while_wanted(CancellationToken::new(), move |cancel| {
        let Some(subject) = subject else {
            return Ok(Json(drafter.subjects(&terrain)?).into_response());
        };
        let map = drafter.weights(&terrain, &subject, cancel)?;
        Ok(samples::of_weights(&map).into_response())
    });
    answer.await
}
