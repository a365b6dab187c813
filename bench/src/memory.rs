//! Recipes that read far around each sample, or a large file, and the memory that they take.

use std::fs;
use std::path::Path;

use anyhow::{Result, ensure};

use crate::measure::{at_most, attempt, race, report};
use crate::project::Project;
use crate::recipes::{HEIGHTS_ONLY, sculpted, unreachable_mesa, world};

const MOST_MEGABYTES: f64 = 256.0;

/// The exit code of a build with a refused recipe or a failed check.
const FAILED: i32 = 1;

pub(crate) fn river(orogen: &Path) -> Result<()> {
    let points = "(100, 100), (3900, 900), (200, 2000), (3900, 3100), (100, 4000)";
    let river = format!("River(points: [{points}], width: 3000, depth: 20, blend: 3000)");
    let recipe = sculpted(2049, &[river]);
    fits_or_is_refused(orogen, "a river 3 km wide, 2049²", &recipe)
}

pub(crate) fn smooth(orogen: &Path) -> Result<()> {
    let layers = vec![String::from("Smooth(radius: 500)"); 12];
    for samples in [2049, 8193] {
        let name = format!("12 `Smooth` layers of 250 samples, {samples}²");
        fits_or_is_refused(orogen, &name, &sculpted(samples, &layers))?;
    }
    Ok(())
}

fn fits_or_is_refused(orogen: &Path, name: &str, recipe: &str) -> Result<()> {
    let project = Project::new(orogen, recipe)?;
    let ending = attempt(&project.command(&["build"]))?;
    report(name, ending.cost);
    if ending.code != 0 {
        ensure!(ending.code == FAILED, "{}", ending.errors);
        println!("  {}", ending.errors.lines().next().unwrap_or_default());
        at_most("milliseconds to refuse", ending.cost.milliseconds(), 200.0);
    }
    at_most("megabytes", ending.cost.megabytes()?, MOST_MEGABYTES);
    Ok(())
}

pub(crate) fn reachable(orogen: &Path) -> Result<()> {
    let project = Project::new(orogen, &unreachable_mesa(8193))?;
    let ending = attempt(&project.command(&["build"]))?;
    let has_failed = ending.code == FAILED && project.manifest()?["failed_checks"][0].is_object();
    ensure!(has_failed, "the check was to fail: {}", ending.errors);
    report("a failing `Reachable`, 8193²", ending.cost);
    at_most("seconds", ending.cost.seconds, 5.0);
    at_most("megabytes", ending.cost.megabytes()?, MOST_MEGABYTES);
    Ok(())
}

pub(crate) fn crops(orogen: &Path) -> Result<()> {
    let project = Project::new(orogen, &world(8193, HEIGHTS_ONLY))?;
    project.build(&[])?;
    let shared_file = project.path("pipeline/world.r32");
    fs::rename(project.output("t_height.r32"), shared_file)?;
    project.save("t", &crop(0))?;
    for number in 1..16 {
        project.save(&format!("t{number}"), &crop(number))?;
    }
    let [one, all] = race(
        1,
        [
            ("one 2049² crop of an 8193² file", &|| {
                project.build(&["t"])
            }),
            ("16 crops", &|| project.build(&[])),
        ],
    )?;
    let growth = all.megabytes()? / one.megabytes()?;
    at_most("times the memory", growth, 1.5);
    Ok(())
}

/// One of the sixteen squares of `world.r32`.
fn crop(number: u32) -> String {
    let column = 2048 * (number % 4);
    let row = 2048 * (number / 4);
    format!(
        r#"Grid(
            size: (4096, 4096),
            control: File(path: "world.r32", crop: (from: ({column}, {row}), size: (2049, 2049))),
            levels: 0,
            output: (tile: 256, lods: [Step(4)]),
        )"#
    )
}
