//! Building terrain from a game's `build.rs`.

use crate::{Error, Event, Options, Severity};

/// Builds the terrain, and tells Cargo to run the script again when a recipe or an input changes.
///
/// Warnings and errors are passed to Cargo, and an error fails its build. The default folders are
/// found from the package's own. Cargo does not notice assets that are deleted by hand.
pub fn build_script(options: &Options) {
    for path in orogen_build::sources(&options.folders) {
        println!(
            "cargo::rerun-if-changed={}",
            path.display().to_string().replace('\n', " ")
        );
    }
    let tell = |level: &str, text: String| {
        text.lines()
            .for_each(|line| println!("cargo::{level}={line}"))
    };
    let relay = |event| {
        if let Event::Diagnostic(diagnostic) = event {
            tell(
                if diagnostic.severity == Severity::Warning {
                    "warning"
                } else {
                    "error"
                },
                diagnostic.to_string(),
            );
        }
    };
    crate::build(options, &relay)
        .map_or_else(|error: Error| tell("error", error.to_string()), drop);
}
