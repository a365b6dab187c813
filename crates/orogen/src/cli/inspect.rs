//! The `inspect` command.

use std::io::{self, Write};

use orogen_build::{Error, Event, Folders, Inspection, Observer};

use super::defuse::defuse;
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

/// Prints the whole recipe and nothing else, so that it can be saved as one.
pub(super) fn print_resolved(
    folders: &Folders,
    subject: &str,
    format: MessageFormat,
    observer: &dyn Observer,
) -> Result<Exit, Error> {
    let recipe = orogen_build::resolved(folders, subject)?;
    // A reader that has gone away, as `head` does, is no error.
    match format {
        MessageFormat::Human => _ = io::stdout().write_all(recipe.as_bytes()),
        MessageFormat::Github => _ = writeln!(io::stdout(), "{}", defuse(&recipe)),
        MessageFormat::Json => {
            let mut found = Inspection::default();
            found.recipe = Some(recipe);
            observer.event(Event::Inspected(Box::new(found)));
        }
    }
    Ok(Exit::Success)
}
