//! Tiled worlds, as whole processes.

use std::fs;
use std::path::Path;
use std::process::Command;

use anyhow::{Context, Result};
use rayon::prelude::*;

use crate::measure::{at_least, at_most, call, process, race};
use crate::peers;
use crate::project::{Project, world};

const TILED: &str = "output: (tile: 256)";
const IMAGINU: &str = r#"{"kind": "world", "size": 4096, "chunk_size": 512, "chunk_resolution": 256,
    "scatter": false, "pois": [], "rivers": 0, "roads": false, "erosion": 0, "adaptive_resolution": false}"#;

pub(crate) fn full_resolution(orogen: &Path) -> Result<()> {
    let (project, imaginu, python) = (
        Project::new(orogen, &world(7, TILED))?,
        peers::imaginu()?,
        peers::python()?,
    );
    project.build(&[])?;
    let tile = fs::read(project.path("assets/terrain/t/t_x0_z0.glb"))?;
    let floor = || {
        let (out, mut outcome) = (project.empty("assets")?, Ok(()));
        fs::create_dir(&out)?;
        let write =
            |number: u32| fs::write(out.join(format!("{}{number}", blake3::hash(&tile))), &tile);
        let cost = call(|| outcome = (0..64).into_par_iter().try_for_each(write));
        Ok(outcome.and(Ok(cost))?)
    };
    let peer = || {
        let mut command = Command::new(&imaginu);
        command
            .args(["world", IMAGINU, "--out"])
            .arg(project.empty("assets")?);
        process(command)
    };
    let [ours, idle, floor] = race(
        15,
        [
            ("orogen, 2049² as 64 GLB tiles", &|| project.build(&[])),
            ("orogen, with nothing to do", &|| project.rebuild(&[])),
            ("writing and hashing as many bytes", &floor),
        ],
    )?;
    at_most("times the bytes alone", ours.seconds / floor.seconds, 2.0);
    at_most(
        "share of it with nothing to do",
        idle.seconds / ours.seconds,
        0.1,
    );
    at_most("megabytes", ours.megabytes.context("no peak")?, 64.0);
    let [ours, imaginu, script] = race(
        3,
        [
            ("orogen", &|| project.build(&[])),
            ("imaginu world", &peer),
            ("numpy and trimesh", &|| {
                process(python("tiles", &[&project.empty("assets")?]))
            }),
        ],
    )?;
    at_least(
        "times as fast as imaginu",
        imaginu.seconds / ours.seconds,
        30.0,
    );
    at_least(
        "times as fast as the script",
        script.seconds / ours.seconds,
        30.0,
    );
    Ok(())
}

pub(crate) fn idle(orogen: &Path) -> Result<()> {
    let recipe = world(2, "output: (heightmaps: [R32])");
    let project = Project::new(orogen, &recipe)?;
    (1..500).try_for_each(|number| project.save(&format!("t{number}"), &recipe))?;
    project.build(&[])?;
    let [idle] = race(
        15,
        [("500 recipes, nothing to do", &|| project.rebuild(&[]))],
    )?;
    at_most("milliseconds", 1e3 * idle.seconds, 50.0);
    Ok(())
}

pub(crate) fn threads(orogen: &Path) -> Result<()> {
    let output = "output: (tile: 256, lods: [MaxError(0.5), MaxError(2), Step(16)], collider: MaxError(1), heightmaps: [R32])";
    let project = Project::new(orogen, &world(7, output))?;
    let [one, two] = race(
        5,
        [
            ("one thread, 64 tiles of 4 meshes", &|| {
                project.build(&["-j1"])
            }),
            ("two threads", &|| project.build(&["-j2"])),
        ],
    )?;
    at_least("times as fast", one.seconds / two.seconds, 1.7);
    Ok(())
}

pub(crate) fn scale(orogen: &Path) -> Result<()> {
    let output = "output: (tile: 256, lods: [Step(4)], heightmaps: [R16])";
    let (small, large) = (
        Project::new(orogen, &world(8, output))?,
        Project::new(orogen, &world(10, output))?,
    );
    let [small, large] = race(
        3,
        [
            ("4097², tiles and a whole heightmap", &|| small.build(&[])),
            ("16385²", &|| large.build(&[])),
        ],
    )?;
    at_most(
        "times the time for each sample",
        large.seconds / small.seconds / 16.0,
        1.15,
    );
    at_most("megabytes", large.megabytes.context("no peak")?, 256.0);
    Ok(())
}
