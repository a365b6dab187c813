//! Recipes that name one height file share it.

use std::fs;

use crate::project::{OUT, Project};

/// The side of the file, whose samples count up row by row.
const SIDE: u16 = 17;
/// The side of each recipe's crop.
const CROP: u16 = 5;

/// The name and the first sample of each of 16 crops, in folders that spell the path differently.
fn crops() -> Vec<(String, u16, u16)> {
    let mut crops = Vec::new();
    for z in [0, 4, 8, 12] {
        for x in [0, 4, 8, 12] {
            crops.push((format!("row{z}/x{x}"), x, z));
        }
    }
    crops
}

fn project() -> Project {
    let project = Project::new(&[]);
    for (name, x, z) in crops() {
        let crop = format!("(from: ({x}, {z}), size: ({CROP}, {CROP}))");
        let file = format!(r#"File(path: "../world.r16", range: (0, 65535), crop: {crop})"#);
        let output = "(lods: [], heightmaps: [R32])";
        let recipe = format!("Grid(size: (8, 8), control: {file}, levels: 0, output: {output})");
        project.save(&name, &recipe);
    }
    project
}

fn write_world(project: &Project, first: u16) {
    let samples = first..first + SIDE * SIDE;
    let bytes: Vec<u8> = samples.flat_map(u16::to_le_bytes).collect();
    project.write("pipeline/world.r16", bytes);
}

fn decodings(project: &Project, command: &str) -> usize {
    let tasks = project.events(command, "task");
    let starts = tasks.iter().filter(|task| task["done"] == 0);
    starts.filter(|task| task["task"] == "decoding").count()
}

fn assert_heights(project: &Project, first: u16) {
    for (name, x, z) in crops() {
        let mut expected = Vec::new();
        for row in z..z + CROP {
            for column in x..x + CROP {
                expected.extend(f32::from(first + row * SIDE + column).to_le_bytes());
            }
        }
        let file = project.path(&format!("{OUT}/{name}/x{x}_height.r32"));
        assert_eq!(fs::read(file).unwrap(), expected, "{name}");
    }
}

#[test]
fn each_crop_is_right_and_the_file_is_decoded_once_for_a_build() {
    let project = project();
    for (first, command) in [(0, "build --jobs 1"), (1000, "build --jobs 8")] {
        write_world(&project, first);
        assert_eq!(decodings(&project, command), 1);
        assert_heights(&project, first);
    }
    assert_eq!(decodings(&project, "build"), 0);
}

#[test]
fn a_shard_and_a_merge_each_decode_the_file_once() {
    let project = project();
    write_world(&project, 7);
    for command in ["build --shard 1/2", "build --shard 2/2", "merge"] {
        assert_eq!(decodings(&project, command), 1, "{command}");
    }
    assert_heights(&project, 7);
}
