//! A checkpoint on disk: held by one run at a time, and replaced whole or not at all.
//!
//! The lock is the system's, on the checkpoint itself, so it ends with the process however that
//! ends. A save locks the new file before it takes the old one's name, so the name is never free.

use std::ffi::OsString;
use std::fmt::Display;
use std::fs::{self, File, TryLockError};
use std::io::{self, ErrorKind};
use std::path::{Path, PathBuf};

use rowgames::heaps::{CheckpointError, Rule, Table};
use rowgames::{Budget, Limit};
use same_file::Handle;
use tempfile::NamedTempFile;

use crate::error::{Error, Result};
use crate::options::limit_advice;
use crate::terminal::echo;

const BUSY: &str = "it is in use by another run";

pub struct Checkpoint {
    /// As the user wrote it.
    name: PathBuf,
    /// With symbolic links followed, so that a save replaces the file and not a link to it.
    path: PathBuf,
    locked: File,
    saved_to: u64,
}

impl Checkpoint {
    /// Takes the checkpoint at `name` and reads it. If there is none, it is created at once, so
    /// that a place that cannot be written is found out before any work is done.
    pub fn open(name: &Path, rule: &Rule, budget: &Budget) -> Result<(Self, Table)> {
        let (locked, table) = match fs::symlink_metadata(name) {
            Err(error) if error.kind() == ErrorKind::NotFound => create(name, rule)?,
            _ => resume(name, rule, budget)?,
        };
        let path = name.canonicalize().map_err(|cause| refused(name, cause))?;
        Ok((Self { name: name.to_owned(), path, locked, saved_to: table.computed_to() }, table))
    }

    pub fn name(&self) -> String {
        echo::path(&self.name)
    }

    /// Saves `table`, unless the file has it already.
    pub fn save(&mut self, table: &Table) -> Result<()> {
        if table.computed_to() != self.saved_to {
            self.replace(table).map_err(|cause| {
                let kept = format!("it still holds the heaps up to {}", self.saved_to);
                Error::writing(&self.name, format_args!("{cause}; {kept}"))
            })?;
        }
        Ok(())
    }

    fn replace(&mut self, table: &Table) -> io::Result<()> {
        let permissions = self.locked.metadata()?.permissions();
        if permissions.readonly() {
            return Err(io::Error::new(ErrorKind::PermissionDenied, "it is read-only"));
        }
        // The draft's name is fixed, so that one left by a killed run goes at the next save.
        let mut draft_name = OsString::from(".");
        draft_name.extend(self.path.file_name());
        draft_name.push(".rowgames-draft");
        let folder = folder_of(&self.path);
        // Usually there is none. If one cannot be removed, creating the new one says so.
        let _ = fs::remove_file(folder.join(&draft_name));
        let draft = draft(tempfile::Builder::new().prefix(&draft_name).rand_bytes(0), folder)?;
        draft.as_file().set_permissions(permissions)?;
        fill(draft.as_file(), table)?;
        self.locked = draft.persist(&self.path)?;
        self.saved_to = table.computed_to();
        sync_folder(folder)
    }
}

fn create(name: &Path, rule: &Rule) -> Result<(File, Table)> {
    let (table, folder) = (Table::new(rule.clone()), folder_of(name));
    let created = (|| {
        let draft = draft(tempfile::Builder::new().prefix(".rowgames-"), folder)?;
        fill(draft.as_file(), &table)?;
        let file = draft.persist_noclobber(name)?;
        sync_folder(folder).map(|()| file)
    })();
    match created {
        Ok(file) => Ok((file, table)),
        Err(error) if error.kind() == ErrorKind::AlreadyExists => Err(refused(name, BUSY)),
        Err(error) => Err(Error::writing(name, error)),
    }
}

fn resume(name: &Path, rule: &Rule, budget: &Budget) -> Result<(File, Table)> {
    let file = open_locked(name).map_err(|cause| refused(name, cause))?;
    match Table::read_checkpoint(&file, rule, budget) {
        Ok(table) => Ok((file, table)),
        Err(CheckpointError::Limit(Limit::Cancelled)) => Err(Error::Interrupted),
        Err(CheckpointError::Limit(limit)) => {
            let (name, advice) = (echo::path(name), limit_advice(limit));
            Err(Error::gave_up(format!("cannot read all of {name}: {advice}")))
        }
        Err(cause) => Err(refused(name, cause)),
    }
}

fn open_locked(name: &Path) -> io::Result<File> {
    // Opening a pipe would wait for a writer.
    if !fs::metadata(name)?.is_file() {
        return Err(io::Error::other("it is not a regular file"));
    }
    let file = File::open(name)?;
    lock(&file)?;
    // Another run may have saved between those two steps, which leaves this file without a name.
    if Handle::from_file(file.try_clone()?)? != Handle::from_path(name)? {
        return Err(io::Error::other(BUSY));
    }
    Ok(file)
}

fn lock(file: &File) -> io::Result<()> {
    file.try_lock().map_err(|error| match error {
        TryLockError::WouldBlock => io::Error::other(BUSY),
        TryLockError::Error(cause) => io::Error::other(format!("it cannot be locked: {cause}")),
    })
}

/// A new file that is removed unless it is given its final name.
fn draft(builder: &tempfile::Builder, folder: &Path) -> io::Result<NamedTempFile> {
    // Opened by hand, since tempfile's own files are private to their owner.
    builder.make_in(folder, |path| File::create_new(path))
}

fn fill(draft: &File, table: &Table) -> io::Result<()> {
    lock(draft)?;
    table.write_checkpoint(draft)?;
    draft.sync_all()
}

fn folder_of(path: &Path) -> &Path {
    path.parent().filter(|folder| !folder.as_os_str().is_empty()).unwrap_or(Path::new("."))
}

/// Makes a rename outlast a power cut. Windows cannot open a folder as a file, and there the file
/// system's journal decides when; either version of the checkpoint is whole.
fn sync_folder(folder: &Path) -> io::Result<()> {
    if !cfg!(unix) {
        return Ok(());
    }
    match File::open(folder).and_then(|folder| folder.sync_all()) {
        // Some network file systems do not offer it.
        Err(error) if matches!(error.kind(), ErrorKind::InvalidInput | ErrorKind::Unsupported) => {
            Ok(())
        }
        synced => synced,
    }
}

fn refused(name: &Path, cause: impl Display) -> Error {
    let name = echo::path(name);
    Error::bad_input(format!("cannot use {name} as a checkpoint: {cause}; it was left as it is"))
}
