//! Saved games: one line of game notation in a file.

use std::fs;
use std::io::{self, BufRead, BufReader, Read, Write};
use std::path::{Path, PathBuf};

use anyhow::{Context, bail, ensure};
use encoding_rs_io::DecodeReaderBytes;
use noughts::Game;

use crate::feed;

/// Many times the longest game.
const LONGEST_LINE: u64 = 1 << 16;

/// The lines of a text in UTF-8 or UTF-16. It ends with an error at anything that is not text.
pub fn lines(input: impl Read) -> impl Iterator<Item = io::Result<String>> {
    let mut input = Some(BufReader::new(DecodeReaderBytes::new(input)));
    std::iter::from_fn(move || {
        let mut line = Vec::new();
        let read = input.as_mut()?.take(LONGEST_LINE).read_until(b'\n', &mut line);
        let text = String::from_utf8(line).ok().filter(|text| !text.contains('\0'));
        let failure = match (read, text) {
            (Ok(0), _) => return None,
            (Ok(length), Some(text)) if (length as u64) < LONGEST_LINE => return Some(Ok(text)),
            (Ok(_), _) => {
                io::Error::other("it is not a text file with a game on a line, such as 3x3k3 b2 a1")
            }
            (Err(error), _) => error,
        };
        input = None;
        Some(Err(failure))
    })
}

pub fn load(path: &Path) -> anyhow::Result<Game> {
    let read = || {
        let mut lines = lines(feed::open(path)?)
            .filter(|line| !line.as_ref().is_ok_and(|it| it.trim().is_empty()));
        let game = lines.next().context("it is empty")??.trim().parse()?;
        ensure!(lines.next().is_none(), "it has several lines, and a saved game is one");
        Ok(game)
    };
    read().with_context(|| format!("cannot resume {}", path.display()))
}

/// A place that holds a saved game, or nothing.
pub struct SaveFile(PathBuf);

impl SaveFile {
    /// Finds out now, rather than after a move, whether the game can be saved there.
    pub fn claim(path: &Path) -> anyhow::Result<SaveFile> {
        let file = SaveFile(path.to_owned());
        file.draft().with_context(|| file.failure())?;
        Ok(file)
    }

    pub fn path(&self) -> &Path {
        &self.0
    }

    /// Replaces the file in one step, so that it is never half written.
    pub fn write(&self, game: &Game) -> anyhow::Result<()> {
        let write = || {
            let (mut draft, target) = self.draft()?;
            writeln!(draft, "{game}")?;
            draft.as_file().sync_all()?;
            draft.persist(target).map_err(|failed| failed.error)?;
            anyhow::Ok(())
        };
        write().with_context(|| self.failure())
    }

    /// An empty file beside the target, and the target with links followed.
    fn draft(&self) -> anyhow::Result<(tempfile::NamedTempFile, PathBuf)> {
        let target = fs::canonicalize(&self.0).or_else(|_| std::path::absolute(&self.0))?;
        let existing = fs::symlink_metadata(&target).ok();
        if let Some(existing) = &existing {
            let is_game = existing.is_file() && (existing.len() == 0 || load(&target).is_ok());
            ensure!(is_game, "it is not a saved game, so it is left alone. Choose another name");
            ensure!(
                !existing.permissions().readonly(),
                "it is read-only. Choose another name with --save"
            );
        }
        let Some(folder) = target.parent().filter(|folder| folder.is_dir()) else {
            bail!("its folder does not exist");
        };
        let draft = tempfile::Builder::new().make_in(folder, |path| fs::File::create_new(path))?;
        if let Some(existing) = existing {
            draft.as_file().set_permissions(existing.permissions())?;
        }
        Ok((draft, target))
    }

    fn failure(&self) -> String {
        format!("cannot save to {}", self.0.display())
    }
}
