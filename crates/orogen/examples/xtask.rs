//! A game's own task that builds its terrain.

fn main() -> Result<std::process::ExitCode, orogen::Error> {
    let summary = orogen::build(&orogen::Options::default(), &|event| {
        if let orogen::Event::Diagnostic(diagnostic) = event {
            eprintln!("{diagnostic}");
        }
    })?;
    Ok(u8::from(!summary.is_success()).into())
}
