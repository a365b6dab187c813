//! A build on each kind of farm, against a single build.

use anyhow::Result;
use xshell::{Shell, cmd};

/// Slow enough that a shard can be killed midway.
const WORLD: &str = "Grid(size: (4096, 4096), control: Random(points: (17, 17), range: (0, 400)), levels: 7, displace: (amplitude: 25),
    erosion: (level: 5), output: (tile: 128, lods: [MaxError(0.05), MaxError(0.1), MaxError(0.2)], heightmaps: [R16]))";

pub(crate) fn run(shell: &Shell) -> Result<()> {
    crate::tools::debian(
        shell,
        &["iproute2", "munge", "slurm-client", "slurmctld", "slurmd"],
    )?;
    let (orogen, root, tools) = (
        crate::binary(shell)?,
        crate::root(),
        crate::tools::pypi(shell, "openjd-cli")?,
    );
    let scratch = tempfile::tempdir()?;
    let _inside =
        shell.push_dir(shell.create_dir(scratch.path().join(r#"Bob's "big" $WORLD {{x}}"#))?);
    shell.write_file("pipeline/world.ron", WORLD)?;
    shell.copy_file(root.join("pipeline/stack.ron"), "pipeline")?;
    cmd!(shell, "{orogen} build --out single --cache single-cache").run()?;

    cmd!(
        shell,
        "{orogen} farm openjd --shards 3 --out openjd --output job.json"
    )
    .run()?;
    cmd!(shell, "{tools}/openjd check job.json").run()?;
    cmd!(
        shell,
        "{tools}/openjd run job.json --step Merge --run-dependencies"
    )
    .ignore_stdout()
    .run()?;
    cmd!(shell, "diff --recursive single openjd").run()?;

    cmd!(
        shell,
        "{orogen} farm slurm --shards 4 --out slurm --cache slurm-cache --output job.sh"
    )
    .run()?;
    cmd!(shell, "unshare --net sh {root}/farms/slurm.sh job.sh").run()?;
    cmd!(shell, "diff --recursive single slurm").run()?;
    println!("Both farms leave the bytes of a single build.");
    Ok(())
}
