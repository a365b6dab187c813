//! What a user gets from `cargo install`, and from the library as a dependency.

use std::io::{BufRead, BufReader, Read};
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};

use anyhow::{Context, Result, bail, ensure};
use serde_json::Value;
use xshell::{Cmd, Shell, cmd};

use crate::workspace;

const VERSION: &str = env!("CARGO_PKG_VERSION");

/// Two lines, and an input file, for Git to convert.
const SITE_RECIPE: &str = r#"Grid(size: (9, 9), control: File(path: "site.csv"),
levels: 2, output: (format: Gltf))
"#;

/// Crates that the library must do without when its default features are off.
const OPTIONAL: [&str; 5] = ["axum", "clap", "indicatif", "notify", "tokio"];

pub(crate) fn run(shell: &Shell) -> Result<()> {
    let target = workspace::root().join("target/install");
    let _target = shell.push_env("CARGO_TARGET_DIR", &target);
    // These builds only have to work. All use the release profile, which the workspace leaves as
    // Cargo has it, so they share each dependency whose version and features agree.
    let _unoptimised = shell.push_env("CARGO_PROFILE_RELEASE_OPT_LEVEL", "0");
    cmd!(shell, "cargo package --quiet --workspace")
        .args(["--exclude", "xtask", "--exclude", "orogen-bench"])
        .args(["--no-verify", "--allow-dirty"])
        .run()?;

    let scratch = tempfile::tempdir()?;
    let _outside = shell.push_dir(scratch.path());
    let patches = unpack(shell, &target.join("package"))?;
    let packaged = install_from_packages(shell, &patches)?;
    let cloned = install_from_git(shell)?;
    start_a_game(shell, &packaged, "packaged game")?;
    start_a_game(shell, &cloned, "cloned game")?;
    open_the_editor(shell, &packaged, "packaged game")?;
    check_a_converted_clone(shell, &cloned, "cloned game")?;
    build_from_a_build_script(shell, &patches, "packaged game")?;
    println!("Orogen installs, and works outside the checkout.");
    Ok(())
}

/// Returns the flags that make Cargo take each unpacked part in place of its copy on a registry.
fn unpack(shell: &Shell, packages: &Path) -> Result<Vec<String>> {
    let mut patches = Vec::new();
    for name in published_crates(shell)? {
        cmd!(shell, "tar -xzmf {packages}/{name}-{VERSION}.crate").run()?;
        if name != "orogen" {
            let unpacked = shell.current_dir().join(format!("{name}-{VERSION}"));
            patches.push(format!("--config=patch.crates-io.{name}.path={unpacked:?}"));
        }
    }
    Ok(patches)
}

/// Returns the path of the binary.
fn install_from_packages(shell: &Shell, patches: &[String]) -> Result<PathBuf> {
    cmd!(shell, "cargo install --quiet --root packaged")
        .args(["--path", &format!("orogen-{VERSION}")])
        .args(patches)
        .run()?;
    Ok(shell.current_dir().join("packaged/bin/orogen"))
}

/// Each folder of `crates` holds the published crate of that name.
fn published_crates(shell: &Shell) -> Result<Vec<String>> {
    let mut names = Vec::new();
    for folder in shell.read_dir(workspace::root().join("crates"))? {
        let name = folder.file_name().context("a crate has no name")?;
        names.push(name.display().to_string());
    }
    Ok(names)
}

/// Returns the path of the binary.
fn install_from_git(shell: &Shell) -> Result<PathBuf> {
    // Cargo takes a Git checkout never to change, and would reuse what it built from another commit.
    let manifest = workspace::root().join("Cargo.toml");
    cmd!(shell, "cargo clean --quiet --release --workspace")
        .arg("--manifest-path")
        .arg(manifest)
        .run()?;
    let url = format!("file://{}", workspace::root().display());
    cmd!(shell, "cargo install --quiet --root cloned")
        .args(["--locked", "--git", &url, "orogen"])
        .run()?;
    Ok(shell.current_dir().join("cloned/bin/orogen"))
}

fn start_a_game(shell: &Shell, orogen: &Path, game: &str) -> Result<()> {
    let _inside = shell.push_dir(shell.create_dir(game)?);
    cmd!(shell, "{orogen} init").run()?;
    shell.write_file("pipeline/site.csv", "4,1,7\n2,9,3\n")?;
    shell.write_file("pipeline/site.ron", SITE_RECIPE)?;
    cmd!(shell, "{orogen} build").run()?;
    let is_built = shell.path_exists("assets/terrain/valley/valley_x0_z0.glb");
    ensure!(is_built, "nothing was built");
    Ok(())
}

/// The editor's page is packaged, and needs no file of the checkout.
fn open_the_editor(shell: &Shell, orogen: &Path, game: &str) -> Result<()> {
    let mut watcher = Command::new(orogen)
        .args(["watch", "--edit", "--port=0", "--message-format=json"])
        .current_dir(shell.current_dir().join(game))
        .stdout(Stdio::piped())
        .spawn()?;
    let messages = watcher.stdout.as_mut().context("the watcher has no output");
    let fetched = messages.and_then(fetch_the_editor);
    watcher.kill()?;
    watcher.wait()?;
    fetched
}

fn fetch_the_editor(messages: impl Read) -> Result<()> {
    let url = served_url(messages)?;
    let (root, _token) = url.split_once('?').context("the address has no token")?;
    for name in ["", "page/edit/editor.js", "page/view/draw/ground.js"] {
        let reply = minreq::get(format!("{root}{name}")).send()?;
        ensure!(reply.status_code == 200, "/{name} is not served");
    }
    Ok(())
}

fn served_url(messages: impl Read) -> Result<String> {
    for line in BufReader::new(messages).lines() {
        let message: Value = serde_json::from_str(&line?)?;
        if let Some(url) = message["url"].as_str() {
            return Ok(url.into());
        }
    }
    bail!("the watcher ended without serving")
}

/// Committed assets are current on a fresh clone, with no cache and with CRLF line endings.
fn check_a_converted_clone(shell: &Shell, orogen: &Path, game: &str) -> Result<()> {
    // In a hook, these would lead Git to the repository that is being tested.
    let variables = cmd!(shell, "git rev-parse --local-env-vars").read()?;
    let git = || variables.lines().fold(shell.cmd("git"), Cmd::env_remove);
    git().args(["-C", game, "init", "--quiet"]).run()?;
    git().args(["-C", game, "add", "."]).run()?;
    git()
        .args(["-C", game])
        .args(["-c", "user.name=test", "-c", "user.email=test@localhost"])
        .args(["commit", "--quiet", "--message", "assets"])
        .run()?;
    git()
        .args(["clone", "--quiet", "--config", "core.autocrlf=true"])
        .args([game, "converted"])
        .run()?;

    let _inside = shell.push_dir("converted");
    ensure!(shell.read_file("pipeline/site.csv")?.contains('\r'));
    ensure!(!shell.path_exists(".orogen-cache"));
    cmd!(shell, "{orogen} build --check").run()?;
    Ok(())
}

fn build_from_a_build_script(shell: &Shell, patches: &[String], game: &str) -> Result<()> {
    let library = shell.current_dir().join(format!("orogen-{VERSION}"));
    let _inside = shell.push_dir(game);
    shell.write_file("Cargo.toml", game_manifest(&library))?;
    shell.write_file("src/lib.rs", "")?;
    shell.copy_file(library.join("examples/build_script.rs"), "build.rs")?;

    let tree = cmd!(shell, "cargo tree --quiet --prefix none {patches...}").read()?;
    for name in OPTIONAL {
        ensure!(!tree.contains(name), "the library needs {name}:\n{tree}");
    }

    cmd!(shell, "cargo check --quiet --release {patches...}").run()?;
    let before = shell.read_file("assets/terrain/site/site.json")?;
    shell.write_file("pipeline/site.csv", "4,1,7\n2,8,3\n")?;
    cmd!(shell, "cargo check --quiet --release {patches...}").run()?;
    let after = shell.read_file("assets/terrain/site/site.json")?;
    ensure!(after != before, "Cargo did not notice an edited input");
    Ok(())
}

fn game_manifest(library: &Path) -> String {
    format!(
        r#"[package]
name = "game"
edition = "2024"

[build-dependencies]
orogen = {{ path = {library:?}, default-features = false }}
"#
    )
}
