//! Reading and changing recipes. Each route answers with the recipe as it is saved afterwards.

use std::sync::Arc;

use axum::extract::rejection::{JsonRejection, QueryRejection};
use axum::extract::{Query, State};
use axum::routing::{get, post};
use axum::{Extension, Json, Router};
use orogen_build::Folders;
use orogen_build::draft::Drafter;
use orogen_build::edit::{Change, EditError, Editor, SavedRecipe};
use serde::Deserialize;

use super::error::HttpError;

type Answer = Result<Json<SavedRecipe>, HttpError>;

#[derive(Deserialize)]
struct TerrainRequest {
    terrain: String,
}

#[derive(Deserialize)]
struct ApplyRequest {
    terrain: String,
    version: String,
    label: String,
    changes: Vec<Change>,
}

pub(super) fn routes(folders: &Folders, drafter: Arc<Drafter>) -> Router {
    Router::new()
        .route("/edit/outline", get(outline).layer(Extension(drafter)))
        .route("/edit/apply", post(apply))
        .route("/edit/undo", post(undo))
        .route("/edit/redo", post(redo))
        .with_state(Arc::new(Editor::new(folders.clone())))
}

/// A page that reads a recipe is about to ask for drafts of it.
async fn outline(
    State(editor): State<Arc<Editor>>,
    Extension(drafter): Extension<Arc<Drafter>>,
    query: Result<Query<TerrainRequest>, QueryRejection>,
) -> Answer {
    let Query(TerrainRequest { terrain }) = query?;
    let drafted = terrain.clone();
    tokio::task::spawn_blocking(move || drafter.prepare(&drafted));
    answer(move || editor.outline(&terrain)).await
}

async fn apply(
    State(editor): State<Arc<Editor>>,
    body: Result<Json<ApplyRequest>, JsonRejection>,
) -> Answer {
    let Json(edit) = body?;
    answer(move || editor.apply(&edit.terrain, &edit.version, &edit.label, &edit.changes)).await
}

async fn undo(
    State(editor): State<Arc<Editor>>,
    body: Result<Json<TerrainRequest>, JsonRejection>,
) -> Answer {
    let Json(TerrainRequest { terrain }) = body?;
    answer(move || editor.undo(&terrain)).await
}

async fn redo(
    State(editor): State<Arc<Editor>>,
    body: Result<Json<TerrainRequest>, JsonRejection>,
) -> Answer {
    let Json(TerrainRequest { terrain }) = body?;
    answer(move || editor.redo(&terrain)).await
}

/// The work has a thread of its own, so it gets to its end even if the page is closed.
async fn answer(work: impl FnOnce() -> Result<SavedRecipe, EditError> + Send + 'static) -> Answer {
    let outcome = tokio::task::spawn_blocking(work).await?;
    Ok(Json(outcome?))
}
