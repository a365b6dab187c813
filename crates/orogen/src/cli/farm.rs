//! `orogen farm`: jobs for other people's schedulers.

use std::io::Write;
use std::path::{Path, PathBuf};

use clap::{Args, Subcommand};
use orogen_build::farm::{absolute_folders, prepare};
use serde_json::{Value, json};

use super::arguments::{FolderFlags, Selection};
use crate::{Diagnostic, Error, Observer};

#[derive(Debug, Subcommand)]
pub(super) enum Step {
    /// Write a script that submits the build to Slurm
    Slurm(Job),
    /// Write the build as an Open Job Description template
    Openjd(Job),
    /// Discard old shards, validate the recipes and erode, before the shards start
    Prepare(Selection),
}

#[derive(Debug, Args)]
pub(super) struct Job {
    /// The number of shards
    #[arg(long, value_name = "N", default_value_t = 8, value_parser = clap::value_parser!(u16).range(1..))]
    shards: u16,
    /// Where the farm's machines find Orogen [default: where this one is]
    #[arg(long, value_name = "PATH")]
    program: Option<PathBuf>,
    /// The file to write [default: standard output]
    #[arg(long, short, value_name = "FILE")]
    output: Option<PathBuf>,
    #[command(flatten)]
    folders: FolderFlags,
}

/// Returns the number of failures.
pub(super) fn run(step: Step, observer: &dyn Observer) -> Result<usize, Error> {
    let job = match &step {
        Step::Prepare(selection) => {
            return Ok(prepare(&selection.clone().options(), observer)?.failed);
        }
        Step::Slurm(job) | Step::Openjd(job) => job,
    };
    let cannot = |error| Error::Failed(Diagnostic::error(format!("cannot write the job: {error}")));
    let [pipeline, out, cache] = absolute_folders(&job.folders.clone().into())?;
    let program = job
        .program
        .clone()
        .map_or_else(std::env::current_exe, Ok)
        .map_err(cannot)?;
    let paths = [program, pipeline, out, cache].map(|path| path.display().to_string());
    let home = job
        .output
        .as_ref()
        .and_then(|file| std::path::absolute(file).ok()?.parent().map(PathBuf::from));
    let text = if matches!(step, Step::Slurm(_)) {
        slurm(&paths, job.shards)
    } else {
        openjd(&paths, job.shards, home.as_deref())
    };
    match &job.output {
        Some(file) => {
            std::fs::write(file, text).map(|()| observer.event(orogen_build::wrote(file)))
        }
        None => std::io::stdout().write_all(text.as_bytes()),
    }
    .map_or_else(|error| Err(cannot(error)), |()| Ok(0))
}

fn slurm(paths: &[String; 4], shards: u16) -> String {
    let [program, pipeline, out, cache] = paths
        .each_ref()
        .map(|path| shlex::try_quote(path).expect("a path holds no NUL"));
    format!(
        r#"#!/bin/sh
# Submits an Orogen build to Slurm. Run it with `sh`; any options go to sbatch.
set -eu

run() {{
    exec {program} "$@" --pipeline {pipeline} --out {out} --cache {cache}
}}

submit() {{
    job=$(sbatch --parsable --requeue --kill-on-invalid-dep=yes "$@")
    job=${{job%%;*}}
    echo "Submitted job $job"
}}

case "${{1-}}" in
    prepare) run farm prepare ;;
    shard) run build --shard "$SLURM_ARRAY_TASK_ID/{shards}" ;;
    merge) run merge ;;
esac

submit --job-name=orogen-prepare "$@" "$0" prepare
submit --job-name=orogen-shard --dependency="afterok:$job" --array=1-{shards} "$@" "$0" shard
submit --job-name=orogen-merge --dependency="afterok:$job" "$@" "$0" merge
"#
    )
}

/// Paths go in as parameters, which are not expanded. The format allows a `PATH`, which a farm can
/// map between systems, only a default below the template's own folder, `home`.
fn openjd(
    [program, pipeline, out, cache]: &[String; 4],
    shards: u16,
    home: Option<&Path>,
) -> String {
    let folder = |name: &str, path: &str, flow: &str| match home
        .and_then(|home| Path::new(path).strip_prefix(home).ok())
    {
        Some(below) => {
            json!({"name": name, "type": "PATH", "objectType": "DIRECTORY", "dataFlow": flow, "default": Path::new(".").join(below)})
        }
        None => json!({"name": name, "type": "STRING", "default": path}),
    };
    let script = |words: &[&str]| -> Value {
        let arguments = [
            words,
            &[
                "--pipeline",
                "{{Param.Pipeline}}",
                "--out",
                "{{Param.Out}}",
                "--cache",
                "{{Param.Cache}}",
            ],
        ]
        .concat();
        json!({"actions": {"onRun": {"command": "{{Param.Program}}", "args": arguments}}})
    };
    let template = json!({
        "specificationVersion": "jobtemplate-2023-09",
        "name": "Orogen terrain",
        "parameterDefinitions": [
            {"name": "Program", "type": "STRING", "default": program},
            folder("Pipeline", pipeline, "IN"),
            folder("Out", out, "INOUT"),
            folder("Cache", cache, "INOUT"),
        ],
        "steps": [
            {"name": "Prepare", "script": script(&["farm", "prepare"])},
            {
                "name": "Shards",
                "dependencies": [{"dependsOn": "Prepare"}],
                "parameterSpace": {"taskParameterDefinitions": [{"name": "Shard", "type": "INT", "range": format!("1-{shards}")}]},
                "script": script(&["build", "--shard", &format!("{{{{Task.Param.Shard}}}}/{shards}")]),
            },
            {"name": "Merge", "dependencies": [{"dependsOn": "Shards"}], "script": script(&["merge"])},
        ],
    });
    format!("{template:#}\n")
}
