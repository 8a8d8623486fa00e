//! Builds the playground: the files of `web/site`, and the library as WebAssembly.

mod serve;
mod toolchain;

use std::fs;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, ensure};
use walkdir::WalkDir;
use wasm_bindgen_cli_support::Bindgen;

use crate::binary::workspace_root;

const TARGET: &str = "wasm32-unknown-unknown";

#[derive(clap::Args)]
#[command(after_help = "Examples:\n  cargo xtask web --serve\n  cargo xtask web --out public")]
pub struct Args {
    /// Write the site to this folder [default: target/web]
    #[arg(long, value_name = "DIR")]
    out: Option<PathBuf>,
    /// Show the site on 127.0.0.1 until Ctrl-C
    #[arg(long)]
    serve: bool,
    /// The port to serve on; 0 is any free one
    #[arg(long, default_value_t = 8488, requires = "serve")]
    port: u16,
}

pub fn run(args: &Args) -> Result<()> {
    let target_dir = workspace_root().join("target");
    let module = compile(&target_dir)?;
    let site = args.out.clone().unwrap_or_else(|| target_dir.join("web"));
    // Only the default folder is ours to empty.
    if args.out.is_none() && site.exists() {
        fs::remove_dir_all(&site).with_context(|| format!("cannot empty {}", site.display()))?;
    }
    copy_page(&workspace_root().join("web").join("site"), &site)?;
    Bindgen::new()
        .input_path(module)
        .web(true)?
        .typescript(true)
        .remove_name_section(true)
        .generate(site.join("wasm"))
        .context("cannot write the WebAssembly module and its bindings")?;
    println!("The site is in {}", site.display());
    if args.serve { serve::run(&site, args.port) } else { Ok(()) }
}

/// Compiles the binding, and returns the path of its module.
fn compile(target_dir: &Path) -> Result<PathBuf> {
    // A folder of its own, since the compiler may not be the one that builds everything else.
    let build_dir = target_dir.join("wasm");
    let status = toolchain::cargo(&target_dir.join("wasm-toolchain"))?
        .args(["build", "--release", "--package", "rowgames-web", "--target", TARGET])
        .arg("--target-dir")
        .arg(&build_dir)
        // This outranks any flags meant for the host. Every current browser has these vectors.
        .env("CARGO_ENCODED_RUSTFLAGS", "-Ctarget-feature=+simd128")
        .current_dir(workspace_root())
        .status()
        .context("cannot run cargo")?;
    ensure!(status.success(), "the WebAssembly build failed");
    Ok(build_dir.join(TARGET).join("release").join("rowgames_web.wasm"))
}

fn copy_page(source: &Path, site: &Path) -> Result<()> {
    let cannot_write = |path: &Path| format!("cannot write {}", path.display());
    fs::create_dir_all(site).with_context(|| cannot_write(site))?;
    // Copying a file onto itself would empty it.
    ensure!(
        !site.canonicalize()?.starts_with(source.canonicalize()?),
        "--out must be outside the page's source, {}",
        source.display()
    );
    for entry in WalkDir::new(source).min_depth(1) {
        let entry = entry?;
        let copy = site.join(entry.path().strip_prefix(source)?);
        if entry.file_type().is_dir() {
            fs::create_dir_all(&copy).with_context(|| cannot_write(&copy))?;
        } else {
            fs::copy(entry.path(), &copy).with_context(|| cannot_write(&copy))?;
        }
    }
    Ok(())
}
