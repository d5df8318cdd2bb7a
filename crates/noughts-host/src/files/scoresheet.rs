//! A match's files: the openings that it reads, and the games that it writes.

use std::fs::File;
use std::io::{BufRead, BufReader, Read, Write};
use std::path::{Path, PathBuf};

use anyhow::{Context, bail, ensure};
use noughts::{Advice, Entry, Game, PartialRules, PlayedGame, ReadOptions, Reader, Rows};

use super::saved::Form;

/// It marks a file as one that a later match may replace. The rest is games and comments, which
/// readers of SGF pass over too.
const HEADING: &str = "# The games of a noughts match, format 1";

/// Every game or board in the file, none of which may be over, and the reader's notes. `spell` writes
/// an option and its value as the face would take them.
pub fn openings(
    path: &Path,
    rules: PartialRules,
    spell: fn(&str, &str) -> String,
) -> anyhow::Result<(Vec<Game>, Vec<Advice>)> {
    let name = path.display();
    ensure!(!path.is_dir(), "cannot open {name}: it is a folder");
    let file = File::open(path).with_context(|| format!("cannot open {name}"))?;
    let mut options = ReadOptions::under(rules);
    (options.wants_games, options.wants_openings) = (true, true);
    let mut reader = Reader::new(file, options);
    // A match has options for the rules alone, but the notation can say the rest.
    let cure = |option: &str, value: &str| match option {
        "marks" | "first" => {
            "a game such as 3x3k3 O../.../... x, which names the side to move".into()
        }
        _ => spell(option, value),
    };
    let opening = |entry: Entry| {
        let line = entry.line().map(|line| format!(":{line}")).unwrap_or_default();
        match entry.position() {
            Err(error) => bail!("{name}{line}: {}", error.advice().spell(cure)),
            Ok(position) if position.outcome().is_some() => {
                bail!("{name}{line}: this game is over, so it is no opening")
            }
            Ok(position) => Ok(entry.game().cloned().unwrap_or(Game::starting_at(*position))),
        }
    };
    let openings: Vec<_> = reader.by_ref().map(opening).collect::<anyhow::Result<_>>()?;
    ensure!(!openings.is_empty(), "{name} has no openings in it");
    Ok((openings, reader.take_notes()))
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
        let (game, result) = (played.game(), played.result());
        let game = match Form::named_by(&self.path) {
            Form::Sgf => game.to_sgf_from(Rows::Top, Some(result)),
            // A psq file holds one game, so that name changes nothing.
            Form::Notation | Form::Psq => format!("{game}\n"),
        };
        let ([a, b], side) = (played.players().map(noughts::letter_of), played.side_of_a());
        let sides = match played.players() {
            [0, 1] => format!("{a} is {side}"),
            _ => format!("{a} is {side} and {b} is {}", side.other()),
        };
        let mut text = format!("# {sides}. {result}{forfeit}\n{game}");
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
