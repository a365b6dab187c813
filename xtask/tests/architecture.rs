//! The table of crates in `docs/architecture.md` is true of the workspace.

use std::collections::BTreeMap;

use serde::Deserialize;
use xshell::{Shell, cmd};

const PAGE: &str = include_str!("../../docs/architecture.md");

#[test]
fn the_table_lists_each_crate_once() {
    let mut listed = listed_crates();
    listed.sort_unstable();
    assert_eq!(listed, dependencies().keys().collect::<Vec<_>>());
}

#[test]
fn each_crate_depends_only_on_those_above_it() {
    let dependencies = dependencies();
    let listed = listed_crates();
    let mut faults = Vec::new();
    for (row, name) in listed.iter().enumerate() {
        for below in &listed[row + 1..] {
            if dependencies[*name].iter().any(|used| used == below) {
                faults.push(format!("{name} depends on {below}, which is below it"));
            }
        }
    }
    assert!(faults.is_empty(), "{faults:#?}");
}

/// The first column of the table, from the top.
fn listed_crates() -> Vec<&'static str> {
    let table = PAGE
        .lines()
        .skip_while(|line| !line.starts_with("| Crate |"))
        .take_while(|line| line.starts_with('|'));
    let rows = table.skip(2);
    rows.map(|row| row.split('`').nth(1).expect(row)).collect()
}

/// What each member of the workspace depends on, its tests and its build script included.
fn dependencies() -> BTreeMap<String, Vec<String>> {
    let shell = Shell::new().unwrap();
    let json = cmd!(shell, "cargo metadata --no-deps --format-version 1").read();
    let metadata: Metadata = serde_json::from_str(&json.unwrap()).unwrap();
    let mut by_crate = BTreeMap::new();
    for package in metadata.packages {
        let names = package.dependencies.into_iter().map(|used| used.name);
        by_crate.insert(package.name, names.collect());
    }
    by_crate
}

#[derive(Deserialize)]
struct Metadata {
    packages: Vec<Package>,
}

#[derive(Deserialize)]
struct Package {
    name: String,
    dependencies: Vec<Dependency>,
}

#[derive(Deserialize)]
struct Dependency {
    name: String,
}
