//! Tiled worlds, as whole processes.

use std::fs;
use std::path::Path;
use std::process::Command;
use std::time::Instant;

use anyhow::Result;
use rayon::prelude::*;

use crate::measure::{Cost, at_least, at_most, process, race};
use crate::peers::{self, Python};
use crate::project::Project;
use crate::recipes::{TILED, world};

/// No peer makes far tiles.
const TILES_ALONE: &str = "output: (tile: 256, far_tiles: false)";

const IMAGINU_WORLD: &str = r#"{
    "kind": "world", "size": 4096, "chunk_size": 512, "chunk_resolution": 256, "scatter": false,
    "pois": [], "rivers": 0, "roads": false, "erosion": 0, "adaptive_resolution": false
}"#;

pub(crate) fn beside_the_bytes(orogen: &Path) -> Result<()> {
    let project = Project::new(orogen, &world(2049, TILES_ALONE))?;
    project.build(&[])?;
    let tile = fs::read(project.output("t_x0_z0.glb"))?;
    let floor = || hash_and_write_64(&tile, &project.empty("assets")?);
    let with_far = Project::new(orogen, &world(2049, TILED))?;
    let [ours, idle, floor, _] = race(
        15,
        [
            ("orogen, 2049² as 64 GLB tiles", &|| project.build(&[])),
            ("orogen, with nothing to do", &|| project.rebuild(&[])),
            ("writing and hashing as many bytes", &floor),
            ("orogen, with far tiles", &|| with_far.build(&[])),
        ],
    )?;
    at_most("times the bytes alone", ours.seconds / floor.seconds, 1.9);
    let idle_share = idle.seconds / ours.seconds;
    at_most("share of it with nothing to do", idle_share, 0.1);
    at_most("megabytes", ours.megabytes()?, 64.0);
    Ok(())
}

fn hash_and_write_64(tile: &[u8], folder: &Path) -> Result<Cost> {
    fs::create_dir(folder)?;
    let start = Instant::now();
    (0..64).into_par_iter().try_for_each(|number: u32| {
        let name = format!("{}{number}", blake3::hash(tile));
        fs::write(folder.join(name), tile)
    })?;
    Ok(Cost::since(start))
}

pub(crate) fn beside_the_peers(orogen: &Path) -> Result<()> {
    let project = Project::new(orogen, &world(2049, TILES_ALONE))?;
    let program = peers::imaginu()?;
    let imaginu = || {
        let mut command = Command::new(&program);
        command.args(["world", IMAGINU_WORLD, "--out"]);
        command.arg(project.empty("assets")?);
        process(command)
    };
    let python = Python::install()?;
    let script = || process(python.command("tiles", &[&project.empty("assets")?]));
    let [ours, imaginu, script] = race(
        3,
        [
            ("orogen", &|| project.build(&[])),
            ("imaginu world", &imaginu),
            ("numpy and trimesh", &script),
        ],
    )?;
    let lead_over = |peer: Cost| peer.seconds / ours.seconds;
    at_least("times as fast as imaginu", lead_over(imaginu), 30.0);
    at_least("times as fast as the script", lead_over(script), 30.0);
    Ok(())
}

pub(crate) fn idle(orogen: &Path) -> Result<()> {
    let recipe = world(65, "output: (heightmaps: [R32])");
    let project = Project::new(orogen, &recipe)?;
    for number in 1..500 {
        project.save(&format!("t{number}"), &recipe)?;
    }
    project.build(&[])?;
    let rebuild = || project.rebuild(&[]);
    let [idle] = race(15, [("500 recipes, nothing to do", &rebuild)])?;
    at_most("milliseconds", idle.milliseconds(), 50.0);
    Ok(())
}

pub(crate) fn threads(orogen: &Path) -> Result<()> {
    let output = "output: (
        tile: 256,
        lods: [MaxError(0.5), MaxError(2), Step(16)],
        collider: MaxError(1),
        heightmaps: [R32],
    )";
    let project = Project::new(orogen, &world(2049, output))?;
    let on_one = || project.build(&["-j1"]);
    let on_two = || project.build(&["-j2"]);
    let [one, two] = race(
        5,
        [
            ("one thread, 64 tiles of 4 meshes", &on_one),
            ("two threads", &on_two),
        ],
    )?;
    at_least("times as fast", one.seconds / two.seconds, 1.9);
    Ok(())
}

pub(crate) fn scale(orogen: &Path) -> Result<()> {
    let output = "output: (tile: 256, lods: [Step(4)], heightmaps: [R16])";
    let small = Project::new(orogen, &world(4097, output))?;
    let large = Project::new(orogen, &world(16385, output))?;
    let [small, large] = race(
        3,
        [
            ("4097², tiles and a whole heightmap", &|| small.build(&[])),
            ("16385²", &|| large.build(&[])),
        ],
    )?;
    let growth = large.seconds / small.seconds / 16.0;
    at_most("times the time for each sample", growth, 1.15);
    at_most("megabytes", large.megabytes()?, 256.0);
    Ok(())
}
