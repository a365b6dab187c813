//! Reading and changing recipes. An edit is answered with the recipe as it is saved afterwards.

use std::sync::Arc;

use axum::extract::rejection::{JsonRejection, QueryRejection};
use axum::extract::{Query, State};
use axum::routing::{get, post};
use axum::{Extension, Json, Router};
use orogen_build::Folders;
use orogen_build::draft::Drafter;
use orogen_build::edit::{Consequences, Edit, EditError, Editor, PathSegment, SavedRecipe};
use serde::Deserialize;

use super::error::HttpError;

type Answer<T = SavedRecipe> = Result<Json<T>, HttpError>;

#[derive(Deserialize)]
struct TerrainRequest {
    terrain: String,
}

#[derive(Deserialize)]
struct ItemRequest {
    terrain: String,
    version: String,
    path: Vec<PathSegment>,
}

pub(super) fn routes(folders: &Folders, drafter: Arc<Drafter>) -> Router {
    Router::new()
        .route("/edit/outline", get(outline).layer(Extension(drafter)))
        .route("/edit/apply", post(apply))
        .route("/edit/consequences", post(consequences))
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
    body: Result<Json<Edit>, JsonRejection>,
) -> Answer {
    let Json(edit) = body?;
    answer(move || editor.apply(&edit)).await
}

async fn consequences(
    State(editor): State<Arc<Editor>>,
    body: Result<Json<ItemRequest>, JsonRejection>,
) -> Answer<Consequences> {
    let Json(item) = body?;
    answer(move || editor.consequences(&item.terrain, &item.version, &item.path)).await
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
async fn answer<T: Send + 'static>(
    work: impl FnOnce() -> Result<T, EditError> + Send + 'static,
) -> Answer<T> {
    let outcome = tokio::task::spawn_blocking(work).await?;
    Ok(Json(outcome?))
}
