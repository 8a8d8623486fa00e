//! Finds the workspace and builds the command that the benchmarks time.

use std::path::{Path, PathBuf};
use std::process::Command;

use anyhow::{Context, Result, ensure};

pub fn workspace_root() -> &'static Path {
    Path::new(env!("CARGO_MANIFEST_DIR")).parent().expect("xtask is inside the workspace")
}

/// Builds `rowgames` as a user would, with no special flags, and returns its path.
pub fn build_rowgames() -> Result<PathBuf> {
    let status = Command::new(env!("CARGO"))
        .args(["build", "--quiet", "--release", "--package", "rowgames-cli"])
        .current_dir(workspace_root())
        .status()
        .context("cannot run cargo")?;
    ensure!(status.success(), "the build of rowgames failed");
    // `cargo xtask` is a release build too, so the two stand side by side.
    let name = format!("rowgames{}", std::env::consts::EXE_SUFFIX);
    Ok(std::env::current_exe()?.with_file_name(name))
}
