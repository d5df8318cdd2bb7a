//! A match's files: the openings that it reads, and the games that it writes.

use std::fs::File;
use std::io::{BufRead, BufReader, Read, Write};
use std::path::{Path, PathBuf};

use anyhow::{Context, bail, ensure};
use noughts::{Game, PlayedGame, ReadOptions, Reader, Size};

use crate::item::{Item, Origin};
use crate::output;

/// It marks a file as one that a later match may replace. The rest is game notation and comments.
const HEADING: &str = "# The games of a noughts match, format 1";

/// Every game or board in the file, none of which may be over.
pub fn openings(path: &Path, size: Option<Size>, k: Option<usize>) -> anyhow::Result<Vec<Game>> {
    let origin = Origin::File(path.to_owned().leak());
    let mut options = ReadOptions::default();
    (options.size, options.k, options.wants_games) = (size, k, true);
    let mut reader = Reader::new(origin.open()?, options);
    let opening = |entry| {
        let item = Item { entry, origin };
        match item.entry.position() {
            Err(error) => {
                // A match has no option for who opened, but the notation can say so.
                let cure = |option: &str, value: &str| match option {
                    "size" => format!("--size {value}"),
                    "k" => format!("-k {value}"),
                    _ => "a game such as 3x3k3 O../.../... x, which names the side to move".into(),
                };
                bail!("{}: {}", item.source(), error.advice().spell(cure))
            }
            Ok(it) if it.outcome().is_some() => {
                bail!("{}: this game is over, so it is no opening", item.source())
            }
            Ok(it) => Ok(item.entry.game().cloned().unwrap_or(Game::starting_at(*it))),
        }
    };
    let openings: Vec<_> = reader.by_ref().map(opening).collect::<anyhow::Result<_>>()?;
    reader.take_notes().iter().for_each(|note| output::remark(format_args!("note: {note}")));
    ensure!(!openings.is_empty(), "{} has no openings in it", path.display());
    Ok(openings)
}

pub struct Scoresheet {
    path: PathBuf,
    /// An earlier match's file is replaced only when there is a game to write.
    file: Option<File>,
}

impl Scoresheet {
    pub fn create(path: &Path, openings: Option<&Path>) -> anyhow::Result<Scoresheet> {
        let check = || {
            let mut file = File::options().read(true).append(true).create(true).open(path)?;
            let mut first = Vec::new();
            if file.metadata()?.is_file() {
                BufReader::new(Read::by_ref(&mut file).take(200)).read_until(b'\n', &mut first)?;
            }
            let is_read =
                openings.is_some_and(|it| it.canonicalize().ok() == path.canonicalize().ok());
            let is_ours = first.is_empty() || first.trim_ascii() == HEADING.as_bytes();
            ensure!(
                is_ours && !is_read,
                "it holds something else, so it is left alone. Choose another name"
            );
            Ok(())
        };
        check().with_context(|| format!("cannot save to {}", path.display()))?;
        Ok(Scoresheet { path: path.to_owned(), file: None })
    }

    pub fn add(&mut self, played: &PlayedGame) -> anyhow::Result<()> {
        let forfeit = if played.forfeit().is_some() { " by forfeit" } else { "" };
        let mut text = format!(
            "# A is {}. {}{forfeit}\n{}\n",
            played.side_of_a(),
            played.result(),
            played.game()
        );
        let mut write = || {
            let file = match &mut self.file {
                Some(file) => file,
                none => {
                    text.insert_str(0, &format!("{HEADING}\n"));
                    none.insert(File::create(&self.path)?)
                }
            };
            file.write_all(text.as_bytes())
        };
        write().with_context(|| format!("cannot save to {}", self.path.display()))
    }
}
