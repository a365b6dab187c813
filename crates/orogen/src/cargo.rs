//! Building terrain from a game's `build.rs`.

use orogen_build::{Event, Options};
use orogen_recipe::Severity;

/// Builds the terrain, and tells Cargo to run the script again when a recipe or an input changes.
///
/// Warnings and errors are passed to Cargo, and an error fails its build. The default folders are
/// found from the package's own. Cargo does not notice assets that are deleted by hand.
///
/// It writes to the asset folder and the cache, which by default lie outside `OUT_DIR`, and
/// `cargo publish` refuses a script that changes its package. A crate that is to be published sets
/// both [`Folders`](crate::Folders) below `OUT_DIR`, or ships built assets and has no script.
pub fn build_script(options: &Options) {
    for path in orogen_build::sources(&options.folders) {
        let on_one_line = path.display().to_string().replace('\n', " ");
        tell_cargo("rerun-if-changed", &on_one_line);
    }
    if let Err(error) = orogen_build::build(options, &relay_diagnostic) {
        tell_cargo("error", &error.to_string());
    }
}

fn relay_diagnostic(event: Event) {
    let Event::Diagnostic(diagnostic) = event else {
        return;
    };
    let is_warning = diagnostic.severity == Severity::Warning;
    let instruction = if is_warning { "warning" } else { "error" };
    tell_cargo(instruction, &diagnostic.to_string());
}

fn tell_cargo(instruction: &str, text: &str) {
    for line in text.lines() {
        println!("cargo::{instruction}={line}");
    }
}
