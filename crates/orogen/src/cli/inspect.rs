//! The `inspect` command.

use orogen_build::{Error, Event, Folders, Inspection, Observer};

use super::exit::Exit;
use super::reporter::MessageFormat;

/// A program gets one message. A person reads the facts while the styles are fitted.
pub(super) fn run(
    folders: &Folders,
    subject: &str,
    format: MessageFormat,
    observer: &dyn Observer,
) -> Result<Exit, Error> {
    if format == MessageFormat::Json {
        let found = orogen_build::inspect(folders, subject)?;
        observer.event(Event::Inspected(Box::new(found)));
        return Ok(Exit::Success);
    }
    let found = orogen_build::inspect_observed(folders, subject, observer)?;
    if found.styles.is_some() {
        let mut rest = Inspection::default();
        rest.styles = found.styles;
        observer.event(Event::Inspected(Box::new(rest)));
    }
    Ok(Exit::Success)
}
