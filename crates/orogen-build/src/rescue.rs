//! Where a user's file goes when an output needs its name.
//!
//! Each rescue has a numbered folder of its own, so none overwrites another. Nothing removes them.

use std::fs;
use std::io::{self, ErrorKind};
use std::path::{Path, PathBuf};

use orogen_recipe::Diagnostic;

use crate::files;
use crate::project::Project;

const RESCUE_FOLDER: &str = ".orogen-rescued";

/// Creates an empty folder for one rescue.
pub(crate) fn new_folder(project: &Project) -> io::Result<PathBuf> {
    let parent = project.out.join(RESCUE_FOLDER);
    files::check_links(&parent, &project.out)?;
    fs::create_dir_all(&parent)?;
    let mut number = files::entries(&parent).count();
    loop {
        number += 1;
        let folder = parent.join(number.to_string());
        match fs::create_dir(&folder) {
            Ok(()) => return Ok(folder),
            Err(error) if error.kind() == ErrorKind::AlreadyExists => {}
            Err(error) => return Err(error),
        }
    }
}

/// Says where a file went.
pub(crate) fn warning(project: &Project, from: &Path, to: &Path) -> Diagnostic {
    let message = format!(
        "moved `{}` to `{}`: its name is needed, and Orogen cannot tell that it wrote it",
        project.show(from),
        project.show(to)
    );
    Diagnostic::warning(message).with_help("give it another name, or delete it if it is not needed")
}
