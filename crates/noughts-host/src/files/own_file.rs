//! A file that the program writes again and again: never half written, and never over another kind.

use std::fs::{self, File};
use std::io::Read;
use std::path::{Path, PathBuf};
use std::sync::{Mutex, MutexGuard, PoisonError};

use anyhow::{Context, bail, ensure};

/// Whatever ends the program on a signal takes this first, so that no file is left half made.
pub fn hold_exit() -> MutexGuard<'static, ()> {
    static BUSY: Mutex<()> = Mutex::new(());
    BUSY.lock().unwrap_or_else(PoisonError::into_inner)
}

/// A file is written under such a name, and locked, until it is whole.
const DRAFT: &str = ".noughts-draft-";

#[derive(Clone, Copy)]
pub struct Kind {
    pub name: &'static str,
    pub recognises: fn(&Path) -> bool,
}

pub struct OwnFile {
    path: PathBuf,
    kind: Kind,
}

impl OwnFile {
    /// Finds out now, rather than after some work, whether it can be written.
    pub fn claim(path: &Path, kind: Kind) -> anyhow::Result<OwnFile> {
        let (file, _held) = (OwnFile { path: path.to_owned(), kind }, hold_exit());
        let (_, target) = file.draft().with_context(|| file.failure())?;
        target.parent().into_iter().for_each(remove_abandoned_drafts);
        Ok(file)
    }

    pub fn path(&self) -> &Path {
        &self.path
    }

    /// Replaces the file in one step, unless `write` fails.
    pub fn replace<T>(
        &self,
        write: impl FnOnce(&mut File) -> std::io::Result<T>,
    ) -> anyhow::Result<T> {
        let _held = hold_exit();
        let replace = || {
            let (mut draft, target) = self.draft()?;
            let written = write(draft.as_file_mut())?;
            draft.as_file().sync_all()?;
            draft.persist(target).map_err(|failed| failed.error)?;
            anyhow::Ok(written)
        };
        replace().with_context(|| self.failure())
    }

    /// An empty file beside the target, and the target with links followed.
    fn draft(&self) -> anyhow::Result<(tempfile::NamedTempFile, PathBuf)> {
        let target = target_of(&self.path)?;
        let (existing, Kind { name, recognises }) = (fs::symlink_metadata(&target).ok(), self.kind);
        if let Some(existing) = &existing {
            let is_own = existing.is_file() && (existing.len() == 0 || recognises(&target));
            ensure!(is_own, "it is not a {name}, so it is left alone. Choose another name");
            ensure!(!existing.permissions().readonly(), "it is read-only. Choose another name");
        }
        let Some(folder) = target.parent().filter(|folder| folder.is_dir()) else {
            bail!("its folder does not exist");
        };
        let draft = tempfile::Builder::new()
            .prefix(DRAFT)
            .make_in(folder, |path| File::create_new(path))?;
        // Where there are no locks, no draft is taken for abandoned either.
        _ = draft.as_file().try_lock();
        if let Some(existing) = existing {
            draft.as_file().set_permissions(existing.permissions())?;
        }
        Ok((draft, target))
    }

    fn failure(&self) -> String {
        format!("cannot save to {}", self.path.display())
    }
}

/// Where a file of that name is or would be, with links followed.
pub fn target_of(path: &Path) -> std::io::Result<PathBuf> {
    let path = fs::canonicalize(path).or_else(|_| std::path::absolute(path))?;
    let folder = path.parent().and_then(|folder| fs::canonicalize(folder).ok());
    Ok(folder.zip(path.file_name()).map(|(folder, name)| folder.join(name)).unwrap_or(path))
}

/// A process that is killed while it writes leaves its draft, but not its lock. An empty one may be so
/// new that it has none yet.
fn remove_abandoned_drafts(folder: &Path) {
    for entry in fs::read_dir(folder).into_iter().flatten().flatten() {
        let is_abandoned = entry.file_name().to_string_lossy().starts_with(DRAFT)
            && entry.metadata().is_ok_and(|it| it.is_file() && it.len() > 0)
            && File::open(entry.path()).is_ok_and(|file| file.try_lock().is_ok());
        if is_abandoned {
            _ = fs::remove_file(entry.path());
        }
    }
}

pub fn starts_with(path: &Path, start: &str) -> bool {
    let mut bytes = vec![0; start.len()];
    File::open(path).and_then(|mut file| file.read_exact(&mut bytes)).is_ok()
        && bytes == start.as_bytes()
}
