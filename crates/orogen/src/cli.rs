//! The command line, for the `orogen` binary and for a project's own `xtask`.

mod annotations;
mod arguments;
mod bars;
mod facts;
mod farm;
mod lines;
mod preview;
mod reporter;
mod serve;

use std::ffi::OsString;
use std::io::Write;
use std::process::ExitCode;

use clap::{CommandFactory, Parser};
use orogen_build::farm::{build_shard, merge};

use crate::{Detection, Error, Event, Mode, Observer};
use arguments::{Arguments, Command};
use reporter::Reporter;

const SUCCESS: u8 = 0;
const FAILURE: u8 = 1;
const USAGE: u8 = 2;
/// What shells report for a command that Ctrl-C ended.
const INTERRUPTED: u8 = 130;

/// Runs a command line, whose first word is the program's name, and returns its exit code.
///
/// It prints to the standard streams and takes over Ctrl-C.
pub fn run(arguments: impl IntoIterator<Item = impl Into<OsString> + Clone>) -> ExitCode {
    let Arguments {
        command,
        message_format,
    } = match Arguments::try_parse_from(arguments) {
        Ok(arguments) => arguments,
        Err(error) => {
            let _ = error.print();
            return if error.use_stderr() { USAGE } else { SUCCESS }.into();
        }
    };
    let reporter = Reporter::new(message_format, command.detail());
    let code = execute(command, &reporter).unwrap_or_else(|error| {
        let (diagnostic, code) = match error {
            Error::Usage(diagnostic) => (diagnostic, USAGE),
            Error::Failed(diagnostic) => (diagnostic, FAILURE),
            other => (crate::Diagnostic::error(other.to_string()), INTERRUPTED),
        };
        reporter.event(Event::Diagnostic(diagnostic));
        code
    });
    code.into()
}

fn execute(command: Command, reporter: &Reporter) -> Result<u8, Error> {
    let failures = match command {
        Command::Build {
            selection,
            force,
            check,
            dry_run,
            shard,
            ..
        } => {
            let mut options = selection.options();
            if check || dry_run {
                options.mode = Mode::Check;
            } else if force {
                options.mode = Mode::Force;
            }
            let summary = match shard {
                Some(shard) => build_shard(&options, shard, reporter)?,
                None => crate::build(&options, reporter)?,
            };
            summary.failed
                + if dry_run {
                    0
                } else {
                    summary.failed_checks + summary.stale
                }
        }
        Command::Merge(selection) => merge(&selection.options(), reporter)
            .map(|summary| summary.failed + summary.failed_checks)?,
        Command::Farm(step) => farm::run(step, reporter)?,
        Command::Completions { shell } => {
            let mut script = Vec::new();
            clap_complete::generate(shell, &mut Arguments::command(), "orogen", &mut script);
            let _ = std::io::stdout().write_all(&script);
            0
        }
        Command::Watch {
            selection,
            poll,
            serve,
            port,
            ..
        } => {
            let options = selection.options();
            let served = serve
                .then(|| serve::Served::start(port, &options.folders, reporter))
                .transpose()?;
            let observer = served
                .as_ref()
                .map_or(reporter as &dyn Observer, |served| served);
            crate::watch(
                &options,
                if poll {
                    Detection::Poll
                } else {
                    Detection::Notify
                },
                observer,
            )
            .map(|()| 0)?
        }
        Command::Init { engine } => {
            orogen_build::init(".".as_ref(), engine.map(Into::into), reporter).map(|()| 0)?
        }
        Command::Preview(request) => preview::run(request, reporter).map(|()| 0)?,
        Command::Inspect { file, folders } => {
            reporter.event(Event::Inspected(
                crate::inspect(&folders.into(), &file)?.into(),
            ));
            0
        }
        Command::Clean { names, folders } => {
            crate::clean(&folders.into(), &names, reporter)?.failed
        }
    };
    Ok(if failures == 0 { SUCCESS } else { FAILURE })
}
