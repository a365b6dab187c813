//! The manual's recipes build as they are printed.

use std::fs;

use crate::project::{Project, repository};

/// The contents of each fenced block in a language.
pub(crate) fn blocks(page: &str, language: &str) -> Vec<String> {
    let text = page.replace('\r', "");
    text.split("```")
        .skip(1)
        .step_by(2)
        .filter_map(|block| Some(block.strip_prefix(language)?.strip_prefix('\n')?.to_owned()))
        .collect()
}

#[test]
fn every_recipe_in_the_manual_builds_without_a_warning() {
    let project = Project::new(&[]);
    for entry in fs::read_dir(repository().join("fixtures/recipes"))
        .unwrap()
        .flatten()
    {
        if entry.path().extension().unwrap() != "ron" {
            project.write(
                &format!("pipeline/{}", entry.file_name().display()),
                fs::read(entry.path()).unwrap(),
            );
        }
    }
    let pages = fs::read_dir(repository().join("docs"))
        .unwrap()
        .flatten()
        .map(|entry| entry.path());
    let mut count = 0;
    for page in pages
        .filter(|path| path.is_file())
        .chain([repository().join("README.md")])
    {
        for recipe in blocks(&fs::read_to_string(&page).unwrap(), "ron") {
            count += 1;
            project.save(
                &format!("{}-{count}", page.file_stem().unwrap().display()),
                &recipe,
            );
        }
    }
    assert!(count > 0);
    assert!(
        !project
            .expect("build", 0, &format!("{count} built"))
            .contains("warning")
    );
}
