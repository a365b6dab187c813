//! All that a recipe can say, and pictures of what is built in.

use std::collections::HashMap;
use std::sync::Arc;

use axum::extract::{Path, State};
use axum::http::{StatusCode, header};
use axum::response::IntoResponse;
use axum::routing::get;
use axum::{Json, Router};
use orogen_recipe::{builtin_parts, schema};
use serde_json::{Value, json};

use super::error::HttpError;
use crate::swatch::Swatch;

/// The PNG of each swatch that has been drawn. One is drawn at a time, so edits need not wait.
type Drawn = Arc<tokio::sync::Mutex<HashMap<(String, String), Vec<u8>>>>;

pub(super) fn routes() -> Router {
    Router::new()
        .route("/edit/schema", get(describe))
        .route("/edit/swatches/{kind}/{name}", get(swatch))
        .with_state(Drawn::default())
}

async fn describe() -> Json<Value> {
    let schema = schema();
    Json(json!({ "root": schema.root, "choices": schema.choices, "parts": builtin_parts() }))
}

async fn swatch(
    State(drawn): State<Drawn>,
    Path(key): Path<(String, String)>,
) -> Result<impl IntoResponse, HttpError> {
    let unknown = || HttpError::new(StatusCode::NOT_FOUND, "there is no such picture");
    let swatch = Swatch::of(&key.0, &key.1).ok_or_else(unknown)?;
    let mut drawn = drawn.lock().await;
    if !drawn.contains_key(&key) {
        let png = tokio::task::spawn_blocking(move || swatch.draw()).await?;
        drawn.insert(key.clone(), png);
    }
    Ok(([(header::CONTENT_TYPE, "image/png")], drawn[&key].clone()))
}
