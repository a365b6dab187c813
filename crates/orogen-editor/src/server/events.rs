//! The watcher's news, as server-sent events.

use std::convert::Infallible;

use axum::Router;
use axum::extract::State;
use axum::response::{IntoResponse, sse};
use axum::routing::get;
use tokio::sync::watch;
use tokio_stream::StreamExt;
use tokio_stream::wrappers::WatchStream;

/// A client gets the latest of `news` at once, and again after each change.
pub(super) fn routes(news: watch::Receiver<String>) -> Router {
    Router::new().route("/events", get(events)).with_state(news)
}

async fn events(State(news): State<watch::Receiver<String>>) -> impl IntoResponse {
    let event = |status| Ok::<_, Infallible>(sse::Event::default().data(status));
    sse::Sse::new(WatchStream::new(news).map(event))
}
