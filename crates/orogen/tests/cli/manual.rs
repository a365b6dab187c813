//! The manual's recipes build as they are printed, and its links resolve.

use std::fs;
use std::path::{Path, PathBuf};

use walkdir::WalkDir;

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

    let mut pages = pages_under(&repository().join("docs"));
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

#[test]
fn every_relative_link_leads_to_a_file_and_a_heading() {
    let mut count = 0;
    let mut broken = Vec::new();
    for page in pages_under(repository()) {
        let text = prose(&page);
        for rest in text.split("](").skip(1) {
            let link = rest.split(')').next().unwrap();
            count += 1;
            if !link.contains("://") && !resolves(&page, link) {
                broken.push(format!("{}: {link}", page.display()));
            }
        }
    }
    assert!(count > 0);
    assert!(broken.is_empty(), "{broken:#?}");
}

fn resolves(page: &Path, link: &str) -> bool {
    let (path, fragment) = link.split_once('#').unwrap_or((link, ""));
    let file = if path.is_empty() {
        page.to_owned()
    } else {
        page.parent().unwrap().join(path)
    };
    if fragment.is_empty() {
        return file.exists();
    }
    file.is_file() && anchors(&file).iter().any(|anchor| anchor == fragment)
}

/// The anchors that GitHub gives a page's headings. A repeated one gains `-1`, `-2` and so on.
fn anchors(page: &Path) -> Vec<String> {
    let mut anchors = Vec::new();
    for heading in prose(page).lines().filter(|line| line.starts_with('#')) {
        let mut slug = heading.trim_start_matches('#').trim().to_lowercase();
        slug.retain(|c| c.is_alphanumeric() || matches!(c, ' ' | '-' | '_'));
        let slug = slug.replace(' ', "-");
        let mut anchor = slug.clone();
        let mut repeats = 0;
        while anchors.contains(&anchor) {
            repeats += 1;
            anchor = format!("{slug}-{repeats}");
        }
        anchors.push(anchor);
    }
    anchors
}

/// A page's text without its fenced blocks.
fn prose(page: &Path) -> String {
    let text = fs::read_to_string(page).unwrap();
    text.split("```").step_by(2).collect()
}

/// The Markdown files at any depth in a folder, except for those of dependencies and builds.
fn pages_under(folder: &Path) -> Vec<PathBuf> {
    const SKIPPED: [&str; 3] = [".git", "node_modules", "target"];
    WalkDir::new(folder)
        .sort_by_file_name()
        .into_iter()
        .filter_entry(|entry| SKIPPED.iter().all(|name| entry.file_name() != *name))
        .map(|entry| entry.unwrap().into_path())
        .filter(|path| path.extension().is_some_and(|extension| extension == "md"))
        .collect()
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
