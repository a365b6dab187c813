//! The live view's server, on the loopback interface.

use std::convert::Infallible;
use std::io;
use std::net::{Ipv4Addr, TcpListener};
use std::sync::{Arc, Mutex, PoisonError};

use axum::Router;
use axum::body::Body;
use axum::extract::{Path, Request, State};
use axum::http::{HeaderValue, StatusCode, header};
use axum::middleware::{self, Next};
use axum::response::{IntoResponse, Response, sse};
use axum::routing::get;
use include_dir::{Dir, include_dir};
use orogen_build::{Assets, Event, Folders, Roster};
use tokio::sync::watch;
use tokio_stream::StreamExt;
use tokio_stream::wrappers::WatchStream;
use tokio_util::io::ReaderStream;

use crate::board::{Board, Manifests};

static PAGE: Dir = include_dir!("$CARGO_MANIFEST_DIR/page");
/// The bytes of a file that are read at a time.
const PIECE: usize = 128 << 10;
const OWN_NAMES: [&str; 3] = ["localhost", "127.0.0.1", "[::1]"];
const POLICY: &str = "default-src 'self'; img-src 'self' data:; frame-ancestors 'none'";

/// Serves the page on a thread of its own, until the process ends.
#[derive(Debug)]
pub struct Server {
    url: String,
    board: Mutex<Board>,
    assets: Assets,
    news: watch::Sender<String>,
}

struct Shared {
    assets: Assets,
    news: watch::Receiver<String>,
}

impl Server {
    /// Starts on a port, or on any free one for 0.
    pub fn start(port: u16, folders: &Folders) -> io::Result<Self> {
        let listener = TcpListener::bind((Ipv4Addr::LOCALHOST, port))?;
        listener.set_nonblocking(true)?;
        let url = format!("http://{}/", listener.local_addr()?);
        let (news, receiver) = watch::channel(serde_json::to_string(&Board::default())?);
        let routes = routes(Shared {
            assets: Assets::new(folders.clone()),
            news: receiver,
        });
        let runtime = tokio::runtime::Builder::new_current_thread()
            .enable_all()
            .max_blocking_threads(4)
            .build()?;
        let serve =
            async { axum::serve(tokio::net::TcpListener::from_std(listener)?, routes).await };
        std::thread::Builder::new().spawn(move || runtime.block_on(serve))?;
        Ok(Self {
            url,
            board: Mutex::default(),
            assets: Assets::new(folders.clone()),
            news,
        })
    }

    /// The page's address.
    pub fn url(&self) -> &str {
        &self.url
    }

    /// Tells every open page of an event of the watcher.
    pub fn publish(&self, event: &Event) {
        self.change_board(|board, manifests| board.note(event, manifests));
    }

    /// Tells every open page which terrains there are.
    pub fn publish_roster(&self, roster: Roster) {
        self.change_board(|board, manifests| board.take_roster(roster, manifests));
    }

    /// Manifests are looked at under the lock, so that an older look never follows a newer one.
    fn change_board(&self, change: impl FnOnce(&mut Board, Manifests)) {
        let mut board = self.board.lock().unwrap_or_else(PoisonError::into_inner);
        change(&mut board, &|name| self.assets.manifest_version(name));
        let text = serde_json::to_string(&*board).unwrap_or_default();
        self.news.send_if_modified(|last| {
            let is_new = *last != text;
            *last = text;
            is_new
        });
    }
}

fn routes(shared: Shared) -> Router {
    Router::new()
        .route("/", get(|| page(Path("index.html".into()))))
        .route("/page/{*name}", get(page))
        .route("/events", get(events))
        .route("/terrains/{*path}", get(asset))
        .layer(middleware::from_fn(guard))
        .with_state(Arc::new(shared))
}

/// Another site can point its own name at this machine, but cannot make a browser call it
/// `localhost`.
async fn guard(request: Request, next: Next) -> Response {
    let name = host_name(&request);
    if !OWN_NAMES.iter().any(|own| name.eq_ignore_ascii_case(own)) {
        let advice = "Open this page as localhost or 127.0.0.1.";
        return (StatusCode::FORBIDDEN, advice).into_response();
    }
    let mut response = next.run(request).await;
    let headers = [
        (header::CONTENT_SECURITY_POLICY, POLICY),
        (header::X_CONTENT_TYPE_OPTIONS, "nosniff"),
        (header::CACHE_CONTROL, "no-store"),
    ];
    for (name, value) in headers {
        response
            .headers_mut()
            .insert(name, HeaderValue::from_static(value));
    }
    response
}

/// The host that a request names, without its port.
fn host_name(request: &Request) -> &str {
    let host = request.headers().get(header::HOST);
    let host = host.and_then(|host| host.to_str().ok()).unwrap_or_default();
    match host.rsplit_once(':') {
        Some((name, port)) if port.parse::<u16>().is_ok() => name,
        _ => host,
    }
}

async fn page(Path(name): Path<String>) -> Result<impl IntoResponse, StatusCode> {
    let file = PAGE.get_file(&name).ok_or(StatusCode::NOT_FOUND)?;
    let extension = name.rsplit('.').next().unwrap_or_default();
    let kind = if extension == "js" {
        "javascript"
    } else {
        extension
    };
    let content_type = format!("text/{kind}; charset=utf-8");
    Ok(([(header::CONTENT_TYPE, content_type)], file.contents()))
}

async fn events(State(shared): State<Arc<Shared>>) -> impl IntoResponse {
    let boards = WatchStream::new(shared.news.clone());
    let event = |board| Ok::<_, Infallible>(sse::Event::default().data(board));
    sse::Sse::new(boards.map(event))
}

/// Sends a file piece by piece, so that a client which stalls holds little memory.
async fn asset(
    State(shared): State<Arc<Shared>>,
    Path(path): Path<String>,
) -> Result<impl IntoResponse, StatusCode> {
    let opened = tokio::task::spawn_blocking(move || shared.assets.open(&path)).await;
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
