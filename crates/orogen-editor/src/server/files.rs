//! The exported files that manifests list.

use std::sync::Arc;

use axum::Router;
use axum::body::Body;
use axum::extract::{Path, State};
use axum::http::{StatusCode, header};
use axum::response::IntoResponse;
use axum::routing::get;
use orogen_build::{Assets, Folders};
use tokio_util::io::ReaderStream;

/// The bytes of a file that are read at a time.
const PIECE: usize = 128 << 10;

pub(super) fn routes(folders: &Folders) -> Router {
    Router::new()
        .route("/terrains/{*path}", get(asset))
        .with_state(Arc::new(Assets::new(folders.clone())))
}

/// Sends a file piece by piece, so that a client which stalls holds little memory.
async fn asset(
    State(assets): State<Arc<Assets>>,
    Path(path): Path<String>,
) -> Result<impl IntoResponse, StatusCode> {
    let opened = tokio::task::spawn_blocking(move || assets.open(&path)).await;
    let Ok(Some(file)) = opened else {
        return Err(StatusCode::NOT_FOUND);
    };
    let file = tokio::fs::File::from_std(file);
    let metadata = file.metadata().await.map_err(|_| StatusCode::NOT_FOUND)?;
    let headers = [
        (header::CONTENT_TYPE, "application/octet-stream".to_owned()),
        (header::CONTENT_LENGTH, metadata.len().to_string()),
    ];
    let pieces = ReaderStream::with_capacity(file, PIECE);
    Ok((headers, Body::from_stream(pieces)))
}
