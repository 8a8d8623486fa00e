//! Writes a file whole or not at all: a draft beside it is filled, flushed to the disk and renamed.

use std::ffi::{OsStr, OsString};
use std::fs::{self, File};
use std::hash::{BuildHasher, BuildHasherDefault, DefaultHasher};
use std::io::{self, BufWriter, ErrorKind, Write};
use std::path::{Path, PathBuf};

use tempfile::NamedTempFile;

use super::interrupt;

/// A longer name, with a draft's additions, might pass a file system's limit, which is 255 bytes
/// on most and 143 on some.
const LONGEST_NAME_IN_DRAFT: usize = 120;

/// Puts what `fill` writes at `path`. Until that is complete and on the disk, whatever was at
/// `path` stays as it is.
pub fn write(path: &Path, fill: impl FnOnce(&mut dyn Write) -> io::Result<()>) -> io::Result<()> {
    let fill = |file: &File| {
        let mut writer = BufWriter::new(file);
        fill(&mut writer)?;
        writer.flush()
    };
    if is_stream(path) {
        return fill(&interrupt::blocking(|| File::create(path))?);
    }
    let draft = Draft::new(path)?;
    fill(draft.file())?;
    draft.replace().map(drop)
}

/// Fails if [`write`] could not begin, so that this is known before long work.
pub fn check(path: &Path) -> io::Result<()> {
    if is_stream(path) { Ok(()) } else { Draft::new(path).map(drop) }
}

/// A rename would put a file in the place of a pipe or a device.
fn is_stream(path: &Path) -> bool {
    fs::metadata(path).is_ok_and(|metadata| !metadata.is_file())
}

/// A new file that is removed unless it takes the name of its target.
pub struct Draft {
    draft: NamedTempFile,
    target: PathBuf,
}

impl Draft {
    /// A draft for `path`, with the permissions of the file that is there.
    pub fn new(path: &Path) -> io::Result<Self> {
        Self::named(tempfile::Builder::new().prefix(".rowgames-"), behind_links(path)?)
    }

    /// As [`new`](Self::new), for the holder of a lock on `path`. The draft always has the same
    /// name, so one that a killed run left behind is removed.
    pub fn under_lock(path: &Path) -> io::Result<Self> {
        let target = behind_links(path)?;
        let name = fixed_draft_name(target.file_name().unwrap_or_default());
        // Usually there is none. If one cannot be removed, creating the new one says so.
        let _ = fs::remove_file(target.with_file_name(&name));
        Self::named(tempfile::Builder::new().prefix(&name).rand_bytes(0), target)
    }

    fn named(builder: &tempfile::Builder, target: PathBuf) -> io::Result<Self> {
        // Opened by hand, since tempfile's own files are private to their owner.
        let draft = builder.make_in(folder_of(&target), |name| File::create_new(name))?;
        match fs::metadata(&target) {
            Ok(existing) => draft.as_file().set_permissions(existing.permissions())?,
            Err(error) if error.kind() == ErrorKind::NotFound => {}
            Err(error) => return Err(error),
        }
        Ok(Self { draft, target })
    }

    pub fn file(&self) -> &File {
        self.draft.as_file()
    }

    /// Takes the target's name, and returns the file, still open.
    pub fn replace(self) -> io::Result<File> {
        self.file().sync_all()?;
        // On Windows, tempfile's `persist` cannot replace a file that is open, as a locked one is.
        // The standard library's rename can, from Windows 10 1607 on.
        let (file, mut name) = self.draft.into_parts();
        fs::rename(&name, &self.target)?;
        name.disable_cleanup(true);
        sync_folder(folder_of(&self.target)).map(|()| file)
    }

    /// As [`replace`](Self::replace), but fails with `AlreadyExists` if the name is taken.
    pub fn create(self) -> io::Result<File> {
        self.file().sync_all()?;
        let file = self.draft.persist_noclobber(&self.target)?;
        sync_folder(folder_of(&self.target)).map(|()| file)
    }
}

/// A symbolic link stays, and the file behind it is written, whether or not it exists yet.
fn behind_links(path: &Path) -> io::Result<PathBuf> {
    match path.canonicalize() {
        Err(error) if error.kind() == ErrorKind::NotFound => match fs::read_link(path) {
            Ok(link) => behind_links(&folder_of(path).join(link)),
            Err(_) => std::path::absolute(path),
        },
        resolved => resolved,
    }
}

fn fixed_draft_name(name: &OsStr) -> OsString {
    let mut draft = OsString::from(".");
    if name.len() <= LONGEST_NAME_IN_DRAFT {
        draft.push(name);
    } else {
        draft.push(format!("{:x}", BuildHasherDefault::<DefaultHasher>::new().hash_one(name)));
    }
    draft.push(".rowgames-draft");
    draft
}

fn folder_of(path: &Path) -> &Path {
    path.parent().unwrap_or(Path::new("."))
}

/// Makes a rename outlast a power cut. Windows cannot open a folder as a file, and there the file
/// system's journal decides when; either version of the file is whole.
fn sync_folder(folder: &Path) -> io::Result<()> {
    if !cfg!(unix) {
        return Ok(());
    }
    // Some network file systems do not offer it, and a folder may be writable but not readable.
    let excused = [ErrorKind::InvalidInput, ErrorKind::Unsupported, ErrorKind::PermissionDenied];
    match File::open(folder).and_then(|folder| folder.sync_all()) {
        Err(error) if excused.contains(&error.kind()) => Ok(()),
        synced => synced,
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_failed_write_leaves_the_old_file_and_nothing_else() {
        let folder = tempfile::tempdir().unwrap();
        let path = folder.path().join("plot.svg");
        write(&path, |out| out.write_all(b"old")).unwrap();
        let failed = write(&path, |out| {
            out.write_all(&[b'x'; 100_000])?;
            Err(io::ErrorKind::StorageFull.into())
        });
        assert_eq!(failed.unwrap_err().kind(), io::ErrorKind::StorageFull);
        assert_eq!(fs::read(&path).unwrap(), b"old");
        assert_eq!(fs::read_dir(folder.path()).unwrap().count(), 1);
    }

    /// The case that Windows is particular about.
    #[test]
    fn a_file_that_is_open_and_locked_is_replaced() {
        let folder = tempfile::tempdir().unwrap();
        let path = folder.path().join("saved");
        let old = Draft::new(&path).unwrap().create().unwrap();
        old.try_lock().unwrap();
        let draft = Draft::under_lock(&path).unwrap();
        draft.file().write_all(b"new").unwrap();
        draft.replace().unwrap();
        assert_eq!(fs::read(&path).unwrap(), b"new");
        let again = Draft::new(&path).unwrap().create();
        assert_eq!(again.unwrap_err().kind(), ErrorKind::AlreadyExists);
    }

    #[cfg(unix)]
    #[test]
    fn a_link_to_no_file_stays_a_link() {
        let folder = tempfile::tempdir().unwrap();
        let link = folder.path().join("link");
        std::os::unix::fs::symlink("behind", &link).unwrap();
        write(&link, |out| out.write_all(b"text")).unwrap();
        assert!(link.is_symlink());
        assert_eq!(fs::read(folder.path().join("behind")).unwrap(), b"text");
    }
}
