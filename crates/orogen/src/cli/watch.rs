//! `orogen watch`, with its live view.

use std::io::{self, ErrorKind};

use clap::{ArgGroup, Args};
use orogen_build::{Detection, Error, Event, Observer};
use orogen_editor::{Access, Server};
use orogen_recipe::Diagnostic;

use super::exit::Exit;
use super::flags::Selection;
use super::lines::Verbosity;

#[derive(Debug, Args)]
#[command(group = ArgGroup::new("view").args(["serve", "edit"]).multiple(true))]
pub(super) struct WatchRequest {
    #[command(flatten)]
    selection: Selection,
    /// Look for changes at intervals, as network drives need
    #[arg(long)]
    poll: bool,
    /// Show the terrains in a browser, live
    #[arg(long)]
    serve: bool,
    /// Show the terrains in a browser, and let it change their recipes
    #[arg(long)]
    edit: bool,
    /// The live view's port, or 0 for any
    #[arg(long, default_value_t = 7417, requires = "view")]
    port: u16,
    /// Say why each terrain is built or left alone
    #[arg(long)]
    explain: bool,
}

impl WatchRequest {
    pub(super) fn verbosity(&self) -> Verbosity {
        if self.explain {
            Verbosity::Everything
        } else {
            Verbosity::Results
        }
    }

    /// What the live view may do, if there is to be one.
    fn access(&self) -> Option<Access> {
        if self.edit {
            Some(Access::Edit)
        } else {
            self.serve.then_some(Access::View)
        }
    }
}

pub(super) fn run(request: WatchRequest, observer: &dyn Observer) -> Result<Exit, Error> {
    let access = request.access();
    let options = request.selection.options();
    let detection = if request.poll {
        Detection::Poll
    } else {
        Detection::Notify
    };
    if let Some(access) = access {
        let server = Server::start(request.port, &options.folders, access)
            .map_err(|error| cannot_serve(request.port, &error))?;
        observer.event(orogen_build::serving(server.url().into()));
        let observer = WithLiveView { server, observer };
        let on_catalog = |catalog| observer.server.publish_catalog(catalog);
        orogen_build::watch_with_catalog(&options, detection, &observer, &on_catalog)?;
    } else {
        orogen_build::watch(&options, detection, observer)?;
    }
    Ok(Exit::Success)
}

fn cannot_serve(port: u16, error: &io::Error) -> Error {
    let cause = if error.kind() == ErrorKind::AddrInUse {
        "another program is using it".into()
    } else {
        error.to_string()
    };
    let message = format!("cannot serve on port {port}: {cause}");
    let help = "choose another with `--port`, or any free one with `--port 0`";
    Error::Failed(Diagnostic::error(message).with_help(help))
}

/// Passes each event to the live view as well.
struct WithLiveView<'a> {
    server: Server,
    observer: &'a dyn Observer,
}

impl Observer for WithLiveView<'_> {
    fn event(&self, event: Event) {
        self.server.publish(&event);
        self.observer.event(event);
    }

    fn is_cancelled(&self) -> bool {
        self.observer.is_cancelled()
    }
}
