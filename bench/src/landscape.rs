//! The speed and memory of a landscape, and how far an edit of its design reaches.

use std::fs;
use std::path::Path;

use anyhow::Result;

use crate::measure::{Cost, at_most, race, report};
use crate::peers::Python;
use crate::project::Project;
use crate::recipes::{self, HEIGHTS_ONLY, mountain};

const STYLE: &str = "landscape: Mountains()";

/// The control points along a side of the edited terrain, and its subdivisions.
const POINTS: usize = 17;
const LEVELS: u32 = 6;
const SAMPLES_PER_CELL: usize = 1 << LEVELS;
const SAMPLES: usize = (POINTS - 1) * SAMPLES_PER_CELL + 1;

/// A recipe of so many samples a side, with more fields.
type Terrain = fn(u32, &str) -> String;

const TERRAINS: [(&str, Terrain); 2] = [("2 km mountain", peak), ("8 km range", range)];

pub(crate) fn landscape(orogen: &Path) -> Result<()> {
    let python = Python::install()?;
    for (name, terrain) in TERRAINS {
        beside_fastscapelib(orogen, &python, name, terrain)?;
        at_a_large_size(orogen, name, terrain)?;
    }
    reach_of_an_edit(orogen)
}

fn beside_fastscapelib(orogen: &Path, python: &Python, name: &str, terrain: Terrain) -> Result<()> {
    let fields = format!("displace: (amplitude: 60), {HEIGHTS_ONLY}");
    let plain = Project::new(orogen, &terrain(1025, &fields))?;
    plain.build(&[])?;
    let heights = plain.output("t_height.r32");
    let step = || python.figure("erode", &[&heights]).map(Cost::of_time);
    let grown = Project::new(orogen, &terrain(1025, &format!("{STYLE}, {HEIGHTS_ONLY}")))?;
    let [ours, step] = race(
        3,
        [
            (&format!("{name}, 1025²"), &|| grown.build(&[])),
            ("fastscapelib, one step", &step),
        ],
    )?;
    at_most("steps", ours.seconds / step.seconds, 1.0);
    Ok(())
}

fn at_a_large_size(orogen: &Path, name: &str, terrain: Terrain) -> Result<()> {
    let large = terrain(4097, &format!("{STYLE}, {HEIGHTS_ONLY}"));
    let cost = Project::new(orogen, &large)?.build(&[])?;
    report(&format!("{name}, 4097²"), cost);
    at_most("seconds", cost.seconds, 5.6);
    Ok(())
}

pub(crate) fn memory(orogen: &Path) -> Result<()> {
    let fields = format!("{STYLE}, output: (tile: 256, lods: [Step(8)])");
    for (name, terrain) in TERRAINS {
        let cost = Project::new(orogen, &terrain(16385, &fields))?.build(&[])?;
        report(&format!("{name}, 16385² in tiles"), cost);
        at_most("megabytes", cost.megabytes()?, 256.0);
    }
    Ok(())
}

/// The largest world beside a 64th of it. Its meshes are sparse, so that they fit on any disk.
pub(crate) fn world(orogen: &Path) -> Result<()> {
    let build = |samples: u32| {
        let fields = format!("{STYLE}, output: (tile: 1024, lods: [Step(32)])");
        let cost = Project::new(orogen, &recipes::world(samples, &fields))?.build(&[])?;
        report(&format!("{samples}² in tiles"), cost);
        anyhow::Ok(cost)
    };
    let small = build(8193)?;
    let large = build(65537)?;
    let growth = large.seconds / small.seconds / 64.0;
    at_most("times the time for each sample", growth, 1.15);
    at_most("megabytes", large.megabytes()?, 256.0);
    Ok(())
}

fn peak(samples: u32, fields: &str) -> String {
    mountain(7, samples, fields)
}

fn range(samples: u32, fields: &str) -> String {
    let levels = ((samples - 1) / 2).ilog2();
    format!(
        "Grid(
            seed: 3,
            size: (8192, 8192),
            control: Heights([[400, 450, 400], [250, 300, 250], [100, 100, 100]]),
            levels: {levels},
            shape: [
                Ridge(
                    points: [(600, 1800), (3600, 2400), (7600, 1500)],
                    heights: [1200, 1800, 1300], width: 5000,
                ),
                Valley(
                    points: [(4400, 4400), (3800, 6200), (4400, 8192)],
                    heights: [330, 170, 80], width: 1600, floor: 200,
                ),
            ],
            {fields}
        )"
    )
}

fn reach_of_an_edit(orogen: &Path) -> Result<()> {
    let before = heights(orogen, &massif(0.0))?;
    let after = heights(orogen, &massif(10.0))?;
    let pairs = before.iter().zip(after);
    let changes: Vec<f32> = pairs.map(|(old, new)| (new - old).abs()).collect();
    println!("  the middle of 17×17 control heights on 8 km, raised by 10 m");
    let largest = changes.iter().copied().fold(0.0, f32::max);
    println!("  largest change: {largest:.2} m");
    for cells in [2, 4, 8] {
        let mean = mean_beyond(&changes, cells);
        println!("  mean change beyond {cells} control cells: {mean:.4} m");
    }
    Ok(())
}

/// Rolling summits that fall towards the border, with the middle control height `raised`.
fn massif(raised: f64) -> String {
    let middle = POINTS / 2;
    let mut rows = vec![vec![0.0; POINTS]; POINTS];
    for (row, heights) in rows.iter_mut().enumerate() {
        for (column, height) in heights.iter_mut().enumerate() {
            let x = column as f64 - middle as f64;
            let z = row as f64 - middle as f64;
            let summits = 1.0 + 0.25 * (0.9 * x + 0.4 * z).sin() * (0.8 * z - 0.3 * x).cos();
            *height = (1400.0 * summits * (-(x * x + z * z) / 50.0).exp()).round();
        }
    }
    rows[middle][middle] += raised;
    format!(
        "Grid(
            seed: 5, size: (8192, 8192), control: Heights({rows:?}), levels: {LEVELS},
            {STYLE}, {HEIGHTS_ONLY}
        )"
    )
}

fn heights(orogen: &Path, recipe: &str) -> Result<Vec<f32>> {
    let project = Project::new(orogen, recipe)?;
    project.build(&[])?;
    let bytes = fs::read(project.output("t_height.r32"))?;
    let (words, _) = bytes.as_chunks();
    Ok(words.iter().copied().map(f32::from_le_bytes).collect())
}

/// The mean of the values that lie more than so many control cells from the middle.
fn mean_beyond(values: &[f32], cells: usize) -> f64 {
    let mut sum = 0.0;
    let mut count = 0.0;
    for (index, &value) in values.iter().enumerate() {
        let x = (index % SAMPLES).abs_diff(SAMPLES / 2);
        let z = (index / SAMPLES).abs_diff(SAMPLES / 2);
        if x * x + z * z > (cells * SAMPLES_PER_CELL).pow(2) {
            sum += f64::from(value);
            count += 1.0;
        }
    }
    sum / count
}
