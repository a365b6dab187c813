//! The manual's pictures show what today's recipes give.

use std::collections::BTreeSet;
use std::fs;
use std::path::Path;

use walkdir::WalkDir;

use super::heights::{self, Hashes};
use super::list;
use super::record::Record;
use crate::workspace;

#[test]
fn every_picture_was_drawn_from_the_heights_that_its_recipes_give() {
    let record = Record::read().unwrap();
    let mut hashes = Hashes::default();
    let mut stale = Vec::new();
    for picture in list::read().unwrap() {
        if !record.is_current(&picture, &mut hashes).unwrap() {
            stale.push(picture.name);
        }
    }
    let names = stale.join(",");
    assert!(stale.is_empty(), "run `cargo xtask gallery --only {names}`");
}

#[test]
fn the_folder_holds_the_listed_pictures_and_no_others() {
    let pictures = list::read().unwrap();
    let listed: BTreeSet<_> = pictures.iter().map(list::Picture::file_name).collect();
    assert_eq!(listed.len(), pictures.len(), "a name is listed twice");

    let entries = fs::read_dir(workspace::root().join(list::FOLDER)).unwrap();
    let names = entries.map(|entry| entry.unwrap().file_name().display().to_string());
    let is_picture = |name: &String| {
        let is_hidden = name.starts_with('.');
        // An engine takes its own screenshot.
        let page = Path::new("docs/engines").join(name).with_extension("md");
        let is_screenshot = workspace::root().join(page).exists();
        !is_hidden && !is_screenshot && !name.ends_with(".ron") && !name.ends_with(".txt")
    };
    assert_eq!(names.filter(is_picture).collect::<BTreeSet<_>>(), listed);
}

#[test]
fn every_picture_is_on_a_page_and_each_such_page_names_its_recipes() {
    let pages = pages();
    let mut faults = Vec::new();
    for picture in list::read().unwrap() {
        let link = format!("images/{}", picture.file_name());
        if !pages.iter().any(|page| page.text.contains(&link)) {
            faults.push(format!("no page shows {link}"));
        }
        for page in pages.iter().filter(|page| page.text.contains(&link)) {
            for recipe in &picture.recipes {
                if !page.text.contains(recipe) {
                    faults.push(format!("{} shows {link} without {recipe}", page.path));
                }
            }
        }
    }
    assert!(faults.is_empty(), "{faults:#?}");
}

#[test]
fn a_centimetre_changes_the_hash_of_every_kind_of_terrain() {
    let recipes = [
        "Grid(size: (8, 8), control: Heights([[0, 1], [2, HEIGHT]]), levels: 2)",
        "Grid(size: (8, 8), control: Heights([[0, 1], [2, HEIGHT]]), levels: 12)",
        "Profile(curve: Points(points: [(0, 1), (8, HEIGHT)]))",
        "Mesh(base: Inline(
            vertices: [(0, 0, 0), (0, 0, 8), (8, HEIGHT, 0)],
            triangles: [(0, 1, 2)],
        ))",
    ];
    let scratch = tempfile::tempdir().unwrap();
    let file = scratch.path().join("hill.ron");
    for recipe in recipes {
        let hash = |height| {
            fs::write(&file, recipe.replace("HEIGHT", height)).unwrap();
            heights::hash(&file).unwrap()
        };
        assert_ne!(hash("3"), hash("3.01"), "{recipe}");
        assert_eq!(hash("3"), hash("3"), "{recipe}");
    }
}

struct Page {
    path: String,
    text: String,
}

/// The README and all of the manual.
fn pages() -> Vec<Page> {
    let entries = WalkDir::new(workspace::root().join("docs")).into_iter();
    let files = entries.map(|entry| entry.unwrap().into_path());
    files
        .chain([workspace::root().join("README.md")])
        .filter(|path| path.extension().is_some_and(|extension| extension == "md"))
        .map(|path| Page {
            text: fs::read_to_string(&path).unwrap(),
            path: path.display().to_string(),
        })
        .collect()
}
