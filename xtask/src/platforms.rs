//! Other systems and processors, as far as Linux on x86-64 can try them.

use std::env;

use anyhow::{Result, ensure};
use xshell::{Cmd, Shell, cmd};

use crate::{tools, workspace};

/// A standard library suits one release of the compiler alone. This release has all three below,
/// and may be older than the workspace's `rust-version`.
const RUST: &str = "1.94.0";

const WINDOWS: &str = "x86_64-pc-windows-msvc";
const MACOS: &str = "aarch64-apple-darwin";
const ARM: &str = "aarch64-unknown-linux-gnu";

/// Apart from the usual folder, since the compiler differs.
const TARGET_FOLDER: &str = "target/platforms";

/// Where Debian's cross compiler keeps ARM's C library.
const ARM_LIBRARIES: &str = "/usr/aarch64-linux-gnu";

/// Both are selected in every command, so that their dependencies are compiled once.
const ARM_PACKAGES: [&str; 2] = ["--package=orogen", "--package=orogen-bake"];

/// Type-checks for Windows and macOS. Nothing is linked, so no C is compiled.
pub(crate) fn check(shell: &Shell) -> Result<()> {
    install_rust(shell)?;
    let archiver = workspace::root().join("xtask/empty-archive.sh");
    cargo(shell, "check")
        .args(["--workspace", "--all-targets", "--keep-going"])
        .args(["--target", WINDOWS, "--target", MACOS])
        .env("TARGET_CC", "true")
        .env("TARGET_CXX", "true")
        .env("TARGET_CC_MASM_ASM", "true")
        .env("TARGET_AR", archiver)
        .run()?;
    println!("The workspace type-checks for Windows and macOS.");
    Ok(())
}

/// Holds ARM Linux, emulated, to the pinned heights and to this machine's bytes.
pub(crate) fn arm(shell: &Shell) -> Result<()> {
    tools::debian(shell, &["g++-aarch64-linux-gnu", "qemu-user"])?;
    install_rust(shell)?;
    let _libraries = shell.push_env("QEMU_LD_PREFIX", ARM_LIBRARIES);
    cargo_for_arm(shell, "build")
        .args(["--bin", "orogen", "--test", "bake"])
        .run()?;
    test_on_arm(shell, "promises::")?;
    test_on_arm(shell, "purity::")?;
    compare_fixtures(shell)?;
    println!("ARM gives the pinned heights, and the same bytes as this machine.");
    Ok(())
}

fn test_on_arm(shell: &Shell, module: &str) -> Result<()> {
    let said = cargo_for_arm(shell, "test")
        .args(["--test", "bake", module])
        .ignore_status()
        .read()?;
    println!("{said}");
    ensure!(said.contains("test result: ok"), "{module} fails on ARM");
    ensure!(!said.contains("running 0 tests"), "{module} has no tests");
    Ok(())
}

fn compare_fixtures(shell: &Shell) -> Result<()> {
    let folder = workspace::root().join(TARGET_FOLDER);
    let native = env::current_exe()?;
    let emulated = folder.join(ARM).join("debug/orogen");
    let recipes = workspace::root().join("fixtures/recipes");

    // Kept afterwards, so that a difference can be looked into.
    let built = folder.join("fixtures");
    shell.remove_path(&built)?;
    let _inside = shell.push_dir(shell.create_dir(built)?);
    cmd!(shell, "{native} build-terrain --pipeline {recipes}")
        .args(["--out", "native", "--cache", "native-cache"])
        .run()?;
    cmd!(shell, "qemu-aarch64 {emulated} build --pipeline {recipes}")
        .args(["--out", "arm", "--cache", "arm-cache"])
        .run()?;
    cmd!(shell, "diff --recursive native arm").run()?;
    Ok(())
}

fn install_rust(shell: &Shell) -> Result<()> {
    let mut packages = vec![format!("rust={RUST}")];
    for target in [WINDOWS, MACOS, ARM] {
        packages.push(format!("rust-std-{target}={RUST}"));
    }
    let programs = tools::conda(shell, &format!("rust-{RUST}"), &packages)?;
    shell.set_var("RUSTC", programs.join("rustc"));
    Ok(())
}

fn cargo_for_arm<'a>(shell: &'a Shell, command: &str) -> Cmd<'a> {
    cargo(shell, command)
        .args(["--target", ARM])
        .args(ARM_PACKAGES)
        .arg(format!(
            "--config=target.{ARM}.linker='aarch64-linux-gnu-gcc'"
        ))
        .arg(format!("--config=target.{ARM}.runner='qemu-aarch64'"))
}

fn cargo<'a>(shell: &'a Shell, command: &str) -> Cmd<'a> {
    cmd!(shell, "cargo {command} --locked --ignore-rust-version")
        .args(["--target-dir", TARGET_FOLDER])
}
