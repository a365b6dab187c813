//! Sends each event to the user, in the form that was asked for.

use std::io::{self, Write};
use std::sync::atomic::{AtomicBool, Ordering};

use super::annotations;
use super::arguments::MessageFormat;
use super::bars::Bars;
use super::lines::{self, Detail};
use crate::{Event, Observer};

static IS_INTERRUPTED: AtomicBool = AtomicBool::new(false);

pub(super) struct Reporter {
    format: MessageFormat,
    detail: Detail,
    bars: Bars,
}

impl Reporter {
    pub(super) fn new(format: MessageFormat, detail: Detail) -> Self {
        // The first Ctrl-C stops in good order, and a second at once. If the handler cannot be
        // set, Ctrl-C kills the process, which the next build also recovers from.
        let _ = ctrlc::set_handler(|| {
            if IS_INTERRUPTED.swap(true, Ordering::Relaxed) {
                std::process::exit(super::INTERRUPTED.into());
            }
        });
        Self {
            format,
            detail,
            bars: Bars::default(),
        }
    }

    fn print(&self, event: &Event) -> io::Result<()> {
        if self.format == MessageFormat::Json {
            return writeln!(io::stdout(), "{}", serde_json::to_string(event)?);
        }
        if let Some(line) =
            annotations::line(event, self.detail).filter(|_| self.format == MessageFormat::Github)
        {
            writeln!(io::stdout(), "{line}")?;
        }
        self.bars.update(event);
        if let Event::Diagnostic(diagnostic) = event {
            return self
                .bars
                .suspend(|| writeln!(anstream::stderr(), "{}\n", diagnostic.colored()));
        }
        match lines::line(event, self.detail) {
            Some(line) => self.bars.suspend(|| writeln!(anstream::stdout(), "{line}")),
            None => Ok(()),
        }
    }
}

impl Observer for Reporter {
    fn event(&self, event: Event) {
        // A reader that has gone away, as `head` does, is no reason to stop building.
        let _ = self.print(&event);
    }

    fn is_cancelled(&self) -> bool {
        IS_INTERRUPTED.load(Ordering::Relaxed)
    }
}
