//! Writes a file whole or not at all.

use std::fs;
use std::io::{self, BufWriter, Write};
use std::path::Path;

use super::interrupt;

/// Puts what `fill` writes at `path`. Until that is complete and on the disk, whatever was at
/// `path` stays as it is.
pub fn write(path: &Path, fill: impl FnOnce(&mut dyn Write) -> io::Result<()>) -> io::Result<()> {
    let existing = fs::metadata(path).ok();
    if existing.as_ref().is_some_and(|metadata| !metadata.is_file()) {
        // A rename would put a file in the place of a pipe or a device.
        return fill_file(&interrupt::blocking(|| fs::File::create(path))?, fill);
    }
    // A symbolic link stays, and the file behind it is replaced.
    let target = if existing.is_some() { path.canonicalize()? } else { std::path::absolute(path)? };
    let folder = target.parent().unwrap_or(Path::new("."));
    // Opened by hand, since tempfile's own files are private to their owner.
    let draft = tempfile::Builder::new()
        .prefix(".rowgames-")
        .make_in(folder, |name| fs::File::create_new(name))?;
    if let Some(metadata) = existing {
        draft.as_file().set_permissions(metadata.permissions())?;
    }
    fill_file(draft.as_file(), fill)?;
    draft.as_file().sync_all()?;
    draft.persist(&target)?;
    Ok(())
}

fn fill_file(
    file: &fs::File,
    fill: impl FnOnce(&mut dyn Write) -> io::Result<()>,
) -> io::Result<()> {
    let mut writer = BufWriter::new(file);
    fill(&mut writer)?;
    writer.flush()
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
}
