//! Orogen's files, judged by readers that share no code with it.

use std::path::Path;

use anyhow::Result;
use xshell::{Shell, cmd};

const NPM: &str = if cfg!(windows) { "npm.cmd" } else { "npm" };

pub(crate) fn run(shell: &Shell, real: Option<&Path>) -> Result<()> {
    let orogen = crate::binary(shell)?;
    install(shell)?;
    let mut pipelines = vec!["pipeline".into(), "fixtures/recipes".into()];
    match real.map(std::path::absolute).transpose()? {
        Some(real) => {
            crate::real::check(shell, &orogen, &real)?;
            pipelines.push(real.join("../recipes"));
        }
        None => {
            println!("No folder of real files was given, so the readers are not tried on them.")
        }
    }
    for pipeline in pipelines {
        let scratch = tempfile::tempdir()?;
        let (out, cache) = (scratch.path().join("out"), scratch.path().join("cache"));
        cmd!(
            shell,
            "{orogen} build --pipeline {pipeline} --out {out} --cache {cache}"
        )
        .run()?;
        cmd!(shell, "node conformance/assets.js {out}").run()?;
    }
    cmd!(shell, "node conformance/random.js {orogen} 600").run()?;
    let screenshots = shell.create_dir("target/screenshots")?;
    Ok(cmd!(shell, "node conformance/live.js {orogen} {screenshots}").run()?)
}

fn install(shell: &Shell) -> Result<()> {
    let _inside = shell.push_dir("conformance");
    Ok(cmd!(shell, "{NPM} ci --no-audit --no-fund --ignore-scripts").run()?)
}
