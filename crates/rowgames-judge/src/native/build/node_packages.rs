//! The npm packages that LeetCode supplies, and the one that strips TypeScript's types.
//!
//! They are installed in the user's cache when a solution first needs one. The lock file pins each
//! by its hash, and none of their scripts is run.

use std::fs;
use std::hash::{DefaultHasher, Hasher};
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};

use super::Build;
use crate::Error;
use crate::native::language::Tool;

const MANIFEST: &str = include_str!("node_packages/package.json");
const LOCK: &str = include_str!("node_packages/package-lock.json");
const NPM: Tool = Tool { names: &["npm"], install: "npm, which comes with Node.js," };
/// npm's own patience with an unreachable registry runs to minutes.
const NPM_OPTIONS: [&str; 7] = [
    "ci",
    "--ignore-scripts",
    "--no-audit",
    "--no-fund",
    "--loglevel=error",
    "--fetch-retries=0",
    "--fetch-timeout=30000",
];

/// Where they go. Another lock file gives another folder.
pub(super) fn folder() -> Option<PathBuf> {
    let mut hasher = DefaultHasher::new();
    hasher.write(LOCK.as_bytes());
    Some(dirs::cache_dir()?.join("rowgames").join(format!("node-{:016x}", hasher.finish())))
}

impl Build<'_> {
    /// Installs them all in `folder`, because the solution needs those that are `wanted`.
    pub(super) fn install_node_packages(
        &self,
        folder: Option<&Path>,
        wanted: &[&str],
    ) -> Result<(), Error> {
        let names = wanted.join(" ");
        let failure = |cause: &str, output| Error::Setup {
            problem: format!(
                "the solution needs packages from npm ({names}), and they cannot be installed; try \
                 again, or run `npm install {names}` in its folder. The cause: {cause}"
            ),
            output,
        };
        let folder = folder.ok_or_else(|| failure("there is no cache folder", String::new()))?;
        self.install_in(folder, wanted).map_err(|error| match error {
            Error::Setup { problem, output } => failure(&problem, output),
            Error::Io(cause) => failure(&format!("{}: {cause}", folder.display()), String::new()),
            Error::Cancelled => error,
        })
    }

    fn install_in(&self, folder: &Path, wanted: &[&str]) -> Result<(), Error> {
        let mut npm = Command::new(NPM.find()?);
        (self.setup.note)(&format!("fetching packages with npm, once, into {}", folder.display()));
        let cache = folder.parent().unwrap_or(folder);
        fs::create_dir_all(cache)?;
        let draft = tempfile::tempdir_in(cache)?;
        fs::write(draft.path().join("package.json"), MANIFEST)?;
        fs::write(draft.path().join("package-lock.json"), LOCK)?;
        npm.args(NPM_OPTIONS).current_dir(&draft).stdout(Stdio::null());
        self.run_tool(&mut npm, "npm failed")?;

        // Another check may have got there first, and may be using them.
        let has =
            |name: &&str| folder.join("node_modules").join(name).join("package.json").is_file();
        if folder.exists() && !wanted.iter().all(has) {
            fs::remove_dir_all(folder)?;
        }
        match fs::rename(&draft, folder) {
            Err(cause) if !wanted.iter().all(has) => Err(cause.into()),
            _ => Ok(()),
        }
    }
}
