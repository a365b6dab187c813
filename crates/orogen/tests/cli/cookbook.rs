//! The cookbook's recipes build, and its page prints them as they are.

use std::fs;

use orogen::HeightField;

use crate::manual::{blocks, files_in};
use crate::project::{Project, repository};

#[test]
fn every_recipe_builds_without_a_warning() {
    let project = Project::new(&[]);
    project.copy("cookbook", "pipeline");
    project.remove("pipeline/survey/source.ron");
    let count = files_in("cookbook").len();
    let said = project.expect("build", 0, &format!("{count} built"));
    assert!(!said.contains("warning"), "{said}");
}

#[test]
fn the_page_prints_every_recipe_as_its_file_has_it() {
    let page = read("docs/cookbook.md");
    let recipes = files_in("cookbook");
    assert_eq!(page.matches("```ron").count(), recipes.len());
    for recipe in recipes {
        let name = format!("cookbook/{}", recipe.file_name().unwrap().display());
        assert_eq!(blocks(&page, &format!("ron {name}")), [read(&name)]);
    }
}

#[test]
fn the_survey_holds_the_heights_of_its_source_to_a_decimetre() {
    const HEADER_LINES: usize = 6;
    const VOID: f32 = -9999.0;

    let source = HeightField::open(repository().join("cookbook/survey/source.ron")).unwrap();
    let [columns, rows] = source.resolution();
    let heights = source.window(0..columns, 0..rows).unwrap();

    let survey = read("cookbook/survey/valley.asc");
    let lines = survey.lines().skip(HEADER_LINES);
    let cells = lines.flat_map(str::split_whitespace);
    let cells: Vec<f32> = cells.map(|cell| cell.parse().unwrap()).collect();
    assert_eq!(cells.len(), heights.len());
    assert!(cells.contains(&VOID));
    for (cell, height) in cells.into_iter().zip(heights) {
        assert!(cell == VOID || (cell - height).abs() < 0.1, "{cell}");
    }
}

fn read(name: &str) -> String {
    let text = fs::read_to_string(repository().join(name)).unwrap();
    text.replace('\r', "")
}
