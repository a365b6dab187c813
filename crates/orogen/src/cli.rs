//! The command line, for the `orogen` binary and for a project's own `xtask`.

mod annotations;
mod arguments;
mod bars;
mod build;
mod changes;
mod defuse;
mod diff;
mod exit;
mod facts;
mod farm;
mod flags;
mod freeze;
mod init;
mod inspect;
mod limit;
mod lines;
mod markdown;
mod openjd;
mod preview;
mod reporter;
mod roads;
mod slurm;
mod text;
mod watch;

use std::ffi::OsString;
use std::io::Write;
use std::process::ExitCode;

use clap::{CommandFactory, Parser};
use clap_complete::Shell;
use orogen_build::{Error, Event, Observer};
use orogen_recipe::Diagnostic;

use arguments::{Arguments, Command};
use defuse::defuse;
use exit::Exit;
use reporter::{MessageFormat, Reporter};

/// Runs a command line, whose first word is the program's name, and returns its exit code.
///
/// It prints to the standard streams and takes over Ctrl-C.
pub fn run(arguments: impl IntoIterator<Item = impl Into<OsString> + Clone>) -> ExitCode {
    let arguments = match Arguments::try_parse_from(arguments) {
        Ok(arguments) => arguments,
        Err(error) => return print_usage(&error).into(),
    };
    let command = arguments.command;
    let _ctrl_c = exit::handle_ctrl_c(command.on_ctrl_c());
    let reporter = Reporter::new(arguments.message_format, command.verbosity());
    match execute(command, arguments.message_format, &reporter) {
        Ok(exit) => exit.into(),
        Err(error) => report_error(error, &reporter).into(),
    }
}

fn execute(
    command: Command,
    format: MessageFormat,
    observer: &dyn Observer,
) -> Result<Exit, Error> {
    match command {
        Command::Build(request) => build::run(request, observer),
        Command::Watch(request) => watch::run(request, observer),
        Command::Preview(request) => preview::run(request, observer),
        Command::Diff(request) => diff::run(request, observer),
        Command::Freeze(request) => freeze::run(request, observer),
        Command::Farm(step) => farm::run(step, observer),
        Command::Migrate(selection) => {
            let summary = orogen_build::migrate(&selection.options(), observer)?;
            Ok(Exit::success_if(summary.is_success()))
        }
        Command::Merge(selection) => {
            let summary = orogen_build::farm::merge(&selection.options(), observer)?;
            Ok(Exit::success_if(summary.is_success()))
        }
        Command::Clean { names, folders } => {
            let summary = orogen_build::clean(&folders.into(), &names, observer)?;
            Ok(Exit::success_if(summary.is_success()))
        }
        Command::Init { engine } => init::run(engine.map(Into::into), observer),
        Command::Inspect {
            file,
            resolved,
            folders,
        } => {
            if resolved {
                inspect::print_resolved(&folders.into(), &file, format, observer)
            } else {
                inspect::run(&folders.into(), &file, format, observer)
            }
        }
        Command::Lsp { .. } => {
            let broken = |error| Diagnostic::error(format!("the language server stopped: {error}"));
            orogen_lsp::serve().map_err(|error| Error::Failed(broken(error)))?;
            Ok(Exit::Success)
        }
        Command::Completions { shell } => {
            print_completions(shell);
            Ok(Exit::Success)
        }
    }
}

/// Prints a mistake in the arguments, or the help or the version that they ask for.
fn print_usage(error: &clap::Error) -> Exit {
    // A mistake quotes the arguments, and the format of messages is not known yet.
    let text = error.to_string();
    let defused = defuse(&text);
    if error.use_stderr() && defused != text {
        let _ = std::io::stderr().write_all(defused.as_bytes());
    } else {
        let _ = error.print();
    }
    if error.use_stderr() {
        Exit::Usage
    } else {
        Exit::Success
    }
}

fn report_error(error: Error, observer: &dyn Observer) -> Exit {
    let (diagnostic, exit) = match error {
        Error::Usage(diagnostic) => (diagnostic, Exit::Usage),
        Error::Failed(diagnostic) => (diagnostic, Exit::Failure),
        cancelled => (Diagnostic::error(cancelled.to_string()), Exit::Interrupted),
    };
    observer.event(Event::Diagnostic(diagnostic));
    exit
}

fn print_completions(shell: Shell) {
    // The generator panics if its reader goes away, so it gets a buffer.
    let mut script = Vec::new();
    clap_complete::generate(shell, &mut Arguments::command(), "orogen", &mut script);
    let _ = std::io::stdout().write_all(&script);
}
