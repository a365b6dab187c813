//! The live view's server, on the loopback interface.

mod catalog;
mod draft;
mod edit;
mod error;
mod events;
mod files;
mod guard;
mod page;
mod samples;
mod token;
mod weights;
mod work;

use std::io;
use std::net::{Ipv4Addr, TcpListener};
use std::sync::{Arc, Mutex, PoisonError};

use axum::Router;
use orogen_build::draft::Drafter;
use orogen_build::edit::pipeline_folder;
use orogen_build::{Assets, Catalog, Event, Folders};
use tokio::sync::watch;

use crate::status::{Manifests, Status};
use token::Token;

/// Serves the page on a thread of its own, until the process ends.
#[derive(Debug)]
pub struct Server {
    url: String,
    status: Mutex<Status>,
    assets: Assets,
    news: watch::Sender<String>,
}

/// What the page may do.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Access {
    /// Look at the terrains.
    View,
    /// Also read and change their recipes.
    Edit,
}

impl Server {
    /// Starts on a port, or on any free one for 0.
    pub fn start(port: u16, folders: &Folders, access: Access) -> io::Result<Self> {
        let listener = TcpListener::bind((Ipv4Addr::LOCALHOST, port))?;
        listener.set_nonblocking(true)?;
        let mut url = format!("http://{}/", listener.local_addr()?);
        let (news, receiver) = watch::channel(serde_json::to_string(&Status::default())?);
        let token = match access {
            Access::View => None,
            Access::Edit => Some(Token::of_pipeline(
                &pipeline_folder(folders).map_err(io::Error::other)?,
            )?),
        };
        if let Some(token) = &token {
            url += &format!("?token={}", token.as_str());
        }
        let routes = routes(folders, receiver, token);
        let runtime = tokio::runtime::Builder::new_current_thread()
            .enable_all()
            .max_blocking_threads(4)
            .build()?;
        let serve =
            async { axum::serve(tokio::net::TcpListener::from_std(listener)?, routes).await };
        std::thread::Builder::new().spawn(move || runtime.block_on(serve))?;
        Ok(Self {
            url,
            status: Mutex::default(),
            assets: Assets::new(folders.clone()),
            news,
        })
    }

    /// The page's address. With [`Access::Edit`] it holds the secret that edits need.
    pub fn url(&self) -> &str {
        &self.url
    }

    /// Tells every open page of an event of the watcher.
    pub fn publish(&self, event: &Event) {
        self.change_status(|status, manifests| status.note(event, manifests));
    }

    /// Tells every open page which terrains there are.
    pub fn publish_catalog(&self, catalog: Catalog) {
        self.change_status(|status, manifests| status.take_catalog(catalog, manifests));
    }

    /// Manifests are looked at under the lock, so that an older look never follows a newer one.
    fn change_status(&self, change: impl FnOnce(&mut Status, Manifests)) {
        let mut status = self.status.lock().unwrap_or_else(PoisonError::into_inner);
        change(&mut status, &|name| self.assets.manifest_version(name));
        let text = serde_json::to_string(&*status).unwrap_or_default();
        self.news.send_if_modified(|last| {
            let is_new = *last != text;
            *last = text;
            is_new
        });
    }
}

fn routes(folders: &Folders, news: watch::Receiver<String>, token: Option<Token>) -> Router {
    let drafter = Arc::new(Drafter::new(folders.clone()));
    let editing = Router::new()
        .merge(edit::routes(folders, Arc::clone(&drafter)))
        .merge(catalog::routes())
        .merge(draft::routes(Arc::clone(&drafter)));
    let all = Router::new()
        .merge(page::routes())
        .merge(events::routes(news))
        .merge(files::routes(folders))
        .merge(weights::routes(drafter))
        .merge(guard::for_the_editor(editing, token));
    guard::for_this_machine(all)
}
