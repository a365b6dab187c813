//! What a user gets from `cargo install`, and from the library as a dependency.

use std::path::Path;

use anyhow::{Result, ensure};
use xshell::{Shell, cmd};

const VERSION: &str = env!("CARGO_PKG_VERSION");

pub(crate) fn run(shell: &Shell) -> Result<()> {
    let (root, scratch) = (crate::root(), tempfile::tempdir()?);
    let target = root.join("target/install");
    let _target = shell.push_env("CARGO_TARGET_DIR", &target);
    cmd!(shell, "cargo package --quiet --workspace --exclude xtask --exclude orogen-bench --no-verify --allow-dirty").run()?;

    let _outside = shell.push_dir(scratch.path());
    let mut patches = Vec::new();
    for name in shell
        .read_dir(root.join("crates"))?
        .iter()
        .filter_map(|path| path.file_name()?.to_str())
    {
        cmd!(shell, "tar -xzmf {target}/package/{name}-{VERSION}.crate").run()?;
        // The parts stand in for their copies on a registry.
        patches.extend((name != "orogen").then(|| {
            format!(
                "--config=patch.crates-io.{name}.path={:?}",
                scratch.path().join(format!("{name}-{VERSION}"))
            )
        }));
    }
    cmd!(
        shell,
        "cargo install --quiet --debug --path orogen-{VERSION} --root packaged {patches...}"
    )
    .run()?;
    let url = format!("file://{}", root.display());
    cmd!(
        shell,
        "cargo install --quiet --debug --locked --git {url} orogen --root cloned"
    )
    .run()?;
    for origin in ["packaged", "cloned"] {
        start_a_game(
            shell,
            &scratch.path().join(origin).join("bin/orogen"),
            &format!("{origin} game"),
        )?;
    }
    check_a_converted_clone(
        shell,
        &scratch.path().join("cloned/bin/orogen"),
        "cloned game",
    )?;
    build_from_a_build_script(shell, root)?;
    println!("Orogen installs, and works outside the checkout.");
    Ok(())
}

fn start_a_game(shell: &Shell, orogen: &Path, folder: &str) -> Result<()> {
    let _inside = shell.push_dir(shell.create_dir(folder)?);
    cmd!(shell, "{orogen} init").run()?;
    shell.write_file("pipeline/site.csv", "4,1,7\n2,9,3\n")?;
    shell.write_file("pipeline/site.ron", "Grid(size: (9, 9), control: File(path: \"site.csv\"),\nlevels: 2, output: (format: Gltf))\n")?;
    cmd!(shell, "{orogen} build").run()?;
    ensure!(
        shell.path_exists("assets/terrain/valley/valley_x0_z0.glb"),
        "nothing was built"
    );
    Ok(())
}

/// Committed assets are current on a fresh clone, with no cache and with CRLF line endings.
fn check_a_converted_clone(shell: &Shell, orogen: &Path, game: &str) -> Result<()> {
    cmd!(shell, "git -C {game} init --quiet").run()?;
    cmd!(shell, "git -C {game} add .").run()?;
    cmd!(shell, "git -C {game} -c user.name=test -c user.email=test@localhost commit --quiet --message assets").run()?;
    cmd!(
        shell,
        "git clone --quiet --config core.autocrlf=true {game} converted"
    )
    .run()?;
    let _inside = shell.push_dir("converted");
    ensure!(
        shell.read_file("pipeline/site.csv")?.contains('\r') && !shell.path_exists(".orogen-cache")
    );
    Ok(cmd!(shell, "{orogen} build --check").run()?)
}

fn build_from_a_build_script(shell: &Shell, root: &Path) -> Result<()> {
    let (_inside, library) = (shell.push_dir("packaged game"), root.join("crates/orogen"));
    let dependency = format!(
        "[build-dependencies]\norogen = {{ path = {library:?}, default-features = false }}"
    );
    shell.write_file(
        "Cargo.toml",
        format!("[package]\nname = \"game\"\nedition = \"2024\"\n{dependency}\n"),
    )?;
    shell.write_file("src/lib.rs", "")?;
    shell.copy_file(library.join("examples/build_script.rs"), "build.rs")?;
    let tree = cmd!(shell, "cargo tree --quiet --prefix none").read()?;
    ensure!(
        !["axum", "clap", "indicatif", "tokio"]
            .iter()
            .any(|name| tree.contains(name)),
        "the library needs too much:\n{tree}"
    );
    cmd!(shell, "cargo check --quiet").run()?;
    let before = shell.read_file("assets/terrain/site/site.json")?;
    shell.write_file("pipeline/site.csv", "4,1,7\n2,8,3\n")?;
    cmd!(shell, "cargo check --quiet").run()?;
    ensure!(
        shell.read_file("assets/terrain/site/site.json")? != before,
        "Cargo did not notice an edited input"
    );
    Ok(())
}
