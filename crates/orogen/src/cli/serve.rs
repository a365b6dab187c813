//! `orogen watch --serve`.

use std::io::ErrorKind;

use orogen_build::Assets;
use orogen_preview::Server;

use crate::{Diagnostic, Error, Event, Folders, Observer};

/// Passes each event to the live view as well.
pub(super) struct Served<'a> {
    server: Server,
    inner: &'a dyn Observer,
}

impl<'a> Served<'a> {
    pub(super) fn start(
        port: u16,
        folders: &Folders,
        inner: &'a dyn Observer,
    ) -> Result<Self, Error> {
        let server = Server::start(port, Assets::new(folders.clone())).map_err(|error| {
            let cause = if error.kind() == ErrorKind::AddrInUse {
                "another program is using it".into()
            } else {
                error.to_string()
            };
            Error::Failed(
                Diagnostic::error(format!("cannot serve on port {port}: {cause}"))
                    .with_help("choose another with `--port`, or any free one with `--port 0`"),
            )
        })?;
        inner.event(orogen_build::serving(server.url().into()));
        Ok(Self { server, inner })
    }
}

impl Observer for Served<'_> {
    fn event(&self, event: Event) {
        self.server.publish(&event);
        self.inner.event(event);
    }

    fn is_cancelled(&self) -> bool {
        self.inner.is_cancelled()
    }
}
