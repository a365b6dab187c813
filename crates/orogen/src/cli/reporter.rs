//! Sends each event to the user, in the form that was asked for.

use std::io::{self, Write};

use clap::ValueEnum;
use orogen_build::{Event, Observer};

use super::bars::Bars;
use super::defuse::defuse;
use super::lines::{self, Verbosity};
use super::{annotations, exit};

#[derive(Clone, Copy, Debug, PartialEq, ValueEnum)]
pub(super) enum MessageFormat {
    /// Lines of text, and progress bars on a terminal
    Human,
    /// One object a line
    Json,
    /// Lines of text, and annotations for GitHub Actions
    Github,
}

pub(super) struct Reporter {
    format: MessageFormat,
    verbosity: Verbosity,
    bars: Bars,
}

impl Reporter {
    pub(super) fn new(format: MessageFormat, verbosity: Verbosity) -> Self {
        Self {
            format,
            verbosity,
            bars: Bars::default(),
        }
    }

    fn print(&self, event: &Event) -> io::Result<()> {
        if self.format == MessageFormat::Json {
            return writeln!(io::stdout(), "{}", serde_json::to_string(event)?);
        }
        if self.format == MessageFormat::Github
            && let Some(line) = annotations::line(event, self.verbosity)
        {
            writeln!(io::stdout(), "{line}")?;
        }
        self.bars.update(event);
        if let Event::Diagnostic(diagnostic) = event {
            let text = self.as_text(diagnostic.colored());
            return self
                .bars
                .suspend(|| writeln!(anstream::stderr(), "{text}\n"));
        }
        let Some(line) = lines::line(event, self.verbosity) else {
            return Ok(());
        };
        let line = self.as_text(line);
        self.bars.suspend(|| writeln!(anstream::stdout(), "{line}"))
    }

    /// Keeps the names and paths in a message from being read as commands.
    fn as_text(&self, message: String) -> String {
        if self.format == MessageFormat::Github {
            defuse(&message)
        } else {
            message
        }
    }
}

impl Observer for Reporter {
    fn event(&self, event: Event) {
        // A reader that has gone away, as `head` does, is no reason to stop building.
        let _ = self.print(&event);
    }

    fn is_cancelled(&self) -> bool {
        exit::is_interrupted()
    }
}
