//! Finds or sets up a Rust toolchain that can compile to WebAssembly.

use std::env;
use std::fs;
use std::io::ErrorKind;
use std::path::Path;
use std::process::Command;

use anyhow::{Context, Result, bail};

use super::TARGET;

/// The version of conda-forge's compiler, and of its standard library for the target.
const CONDA_RUST: &str = "1.96.0";

/// A `cargo` that has the target. If it must come from conda-forge, it is kept in `prefix`.
pub fn cargo(prefix: &Path) -> Result<Command> {
    // Written last, so that a setup that was interrupted is done again.
    let ready = prefix.join(format!("ready-{CONDA_RUST}"));
    if has_target() || !ready.exists() && add_with_rustup() {
        return Ok(Command::new(env!("CARGO")));
    }
    if !ready.exists() {
        create_with_micromamba(prefix)?;
        fs::write(&ready, "").with_context(|| format!("cannot write {}", ready.display()))?;
    }
    let bin = if cfg!(windows) { prefix.join("Library").join("bin") } else { prefix.join("bin") };
    let path = env::var_os("PATH").unwrap_or_default();
    let mut cargo = Command::new(bin.join("cargo"));
    // Last on the path: the host's own linker stays in use, and conda's is there if it has none.
    cargo.env("PATH", env::join_paths(env::split_paths(&path).chain([bin.clone()]))?);
    cargo.env("RUSTC", bin.join("rustc"));
    Ok(cargo)
}

fn has_target() -> bool {
    let rustc = env::var_os("RUSTC").unwrap_or_else(|| "rustc".into());
    let output =
        Command::new(rustc).args(["--print", "target-libdir", "--target", TARGET]).output();
    output.is_ok_and(|output| Path::new(String::from_utf8_lossy(&output.stdout).trim()).is_dir())
}

fn add_with_rustup() -> bool {
    eprintln!("Adding the {TARGET} target with rustup");
    let status = Command::new("rustup").args(["target", "add", TARGET]).status();
    status.is_ok_and(|status| status.success()) && has_target()
}

fn create_with_micromamba(prefix: &Path) -> Result<()> {
    eprintln!("rustup did not add it; trying conda-forge's Rust, in {}", prefix.display());
    if prefix.exists() {
        fs::remove_dir_all(prefix).with_context(|| format!("cannot empty {}", prefix.display()))?;
    }
    let status = Command::new("micromamba")
        .args(["create", "--yes", "--quiet", "--override-channels", "--channel", "conda-forge"])
        .arg("--prefix")
        .arg(prefix)
        .args([format!("rust={CONDA_RUST}"), format!("rust-std-{TARGET}={CONDA_RUST}")])
        .status();
    match status {
        Ok(status) if status.success() => Ok(()),
        Ok(_) => bail!("micromamba could not install Rust {CONDA_RUST} for {TARGET}"),
        Err(error) if error.kind() == ErrorKind::NotFound => bail!(
            "the page needs Rust's {TARGET} target. Install rustup and run \
             `rustup target add {TARGET}`, or install micromamba, and then run this again"
        ),
        Err(error) => Err(error).context("cannot run micromamba"),
    }
}
