//! A game's own task that builds its terrain.

use std::process::ExitCode;

use orogen::{Event, Options};

fn main() -> Result<ExitCode, orogen::Error> {
    let summary = orogen::build(&Options::default(), &|event| {
        if let Event::Diagnostic(diagnostic) = event {
            eprintln!("{diagnostic}");
        }
    })?;
    if summary.is_success() {
        Ok(ExitCode::SUCCESS)
    } else {
        Ok(ExitCode::FAILURE)
    }
}
