//! Adds what the page takes from npm. The site works without it, and then says what is left out.

use std::fs;
use std::path::{self, Path};
use std::process::Command;

use anyhow::{Context, Result, ensure};

use super::cannot_write;
use crate::binary::workspace_root;

const NPM: &str = if cfg!(windows) { "npm.cmd" } else { "npm" };

/// Fills `folder`. Its `sizes.json` tells the page which files there are.
pub fn add(folder: &Path, without_npm: bool) -> Result<()> {
    let sizes = folder.join("sizes.json");
    fs::create_dir_all(folder)
        .and_then(|()| fs::write(&sizes, "{}"))
        .with_context(|| cannot_write(&sizes))?;
    if without_npm {
        return Ok(());
    }
    let install = ["install", "--no-save", "--no-audit", "--no-fund", "--loglevel=error"];
    if let Err(error) = run(Command::new(NPM).args(install)) {
        eprintln!("Leaving out the code editor, Python, TypeScript and lodash: {error:#}");
        return Ok(());
    }
    run(Command::new("node").arg("vendor/bundle.js").arg(path::absolute(folder)?))
}

/// Runs one of Node.js's programs in `web/`.
pub fn run(command: &mut Command) -> Result<()> {
    let program = command.get_program().display().to_string();
    let status = command
        .current_dir(workspace_root().join("web"))
        .status()
        .with_context(|| format!("cannot run {program}, which comes with Node.js"))?;
    ensure!(status.success(), "{program} failed, with {status}");
    Ok(())
}
