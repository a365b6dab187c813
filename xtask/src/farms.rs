//! A build on each kind of farm, against a single build.

use std::path::Path;

use anyhow::Result;
use xshell::{Shell, cmd};

use crate::{tools, workspace};

/// Slow enough that a shard can be killed midway.
const WORLD: &str = "Grid(
    size: (4096, 4096),
    control: Random(points: (17, 17), range: (0, 400)),
    levels: 7,
    displace: (amplitude: 25),
    landscape: Hills(),
    output: (tile: 128, lods: [MaxError(0.05), MaxError(0.1), MaxError(0.2)], heightmaps: [R16]),
)";

/// A name that each farm's job must quote.
const FOLDER: &str = r#"Bob's "big" $WORLD {{x}}"#;

const SLURM_PACKAGES: &[&str] = &["iproute2", "munge", "slurm-client", "slurmctld", "slurmd"];

pub(crate) fn run(shell: &Shell) -> Result<()> {
    tools::debian(shell, SLURM_PACKAGES)?;
    let orogen = workspace::binary(shell)?;
    let openjd = tools::pypi(shell, "openjd-cli")?.join("openjd");

    let scratch = tempfile::tempdir()?;
    let project = shell.create_dir(scratch.path().join(FOLDER))?;
    let _inside = shell.push_dir(project);
    shell.write_file("pipeline/world.ron", WORLD)?;
    shell.copy_file(workspace::root().join("pipeline/stack.ron"), "pipeline")?;
    cmd!(shell, "{orogen} build --out single --cache single-cache").run()?;

    build_with_openjd(shell, &orogen, &openjd)?;
    cmd!(shell, "diff --recursive single openjd").run()?;
    build_with_slurm(shell, &orogen)?;
    cmd!(shell, "diff --recursive single slurm").run()?;
    println!("Both farms leave the bytes of a single build.");
    Ok(())
}

fn build_with_openjd(shell: &Shell, orogen: &Path, openjd: &Path) -> Result<()> {
    cmd!(shell, "{orogen} farm openjd --shards 3 --output job.json")
        .args(["--out", "openjd"])
        .run()?;
    cmd!(shell, "{openjd} check job.json").run()?;
    cmd!(shell, "{openjd} run job.json --step Merge")
        .arg("--run-dependencies")
        .ignore_stdout()
        .run()?;
    Ok(())
}

fn build_with_slurm(shell: &Shell, orogen: &Path) -> Result<()> {
    cmd!(shell, "{orogen} farm slurm --shards 4 --output job.sh")
        .args(["--out", "slurm", "--cache", "slurm-cache"])
        .run()?;
    let cluster = workspace::root().join("farms/slurm.sh");
    cmd!(shell, "unshare --net sh {cluster} job.sh").run()?;
    Ok(())
}
