//! The manual's recipes build as they are printed.

use std::fs;
use std::path::PathBuf;

use crate::project::{Project, repository};

#[test]
fn every_recipe_in_the_manual_builds_without_a_warning() {
    let project = Project::new(&[]);
    for file in files_in("fixtures/recipes") {
        let is_input = file.extension().unwrap() != "ron";
        if is_input {
            let name = file.file_name().unwrap().display();
            project.write(&format!("pipeline/{name}"), fs::read(&file).unwrap());
        }
    }

    let mut pages = files_in("docs");
    pages.push(repository().join("README.md"));
    let mut count = 0;
    for page in pages {
        let name = page.file_stem().unwrap().display();
        for recipe in blocks(&fs::read_to_string(&page).unwrap(), "ron") {
            count += 1;
            project.save(&format!("{name}-{count}"), &recipe);
        }
    }
    assert!(count > 0);

    let said = project.expect("build", 0, &format!("{count} built"));
    assert!(!said.contains("warning"), "{said}");
}

/// The contents of each fenced block in a language.
pub(crate) fn blocks(page: &str, language: &str) -> Vec<String> {
    let text = page.replace('\r', "");
    let first_line = format!("{language}\n");
    let fenced = text.split("```").skip(1).step_by(2);
    fenced
        .filter_map(|block| block.strip_prefix(&first_line))
        .map(str::to_owned)
        .collect()
}

/// The files directly in a folder of the repository.
pub(crate) fn files_in(folder: &str) -> Vec<PathBuf> {
    let entries = fs::read_dir(repository().join(folder)).unwrap();
    let paths = entries.map(|entry| entry.unwrap().path());
    paths.filter(|path| path.is_file()).collect()
}
