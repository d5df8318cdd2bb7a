//! Files of games that other programs wrote: which form one has, and how far each game reaches.

use std::io::Read;

use super::advice::Advice;
use super::draft::{Draft, Reading};
use super::lines::TextLines;
use super::options::{Format, ReadOptions};
use crate::ParseError;
#[cfg(feature = "xml")]
use crate::notation::rif;
use crate::notation::{Transcript, offsets, playok, psq, sgf};

/// Many times as many as PlayOK writes.
const MOST_TAGS: usize = 64;

type Games = Vec<Result<Transcript, ParseError>>;

#[derive(Default)]
pub struct Records {
    /// The RenjuNet file that is under way.
    #[cfg(feature = "xml")]
    database: rif::Database,
    is_in_database: bool,
}

impl Records {
    /// The games that start on the next line, if it is in one of these forms. Their last line is left to
    /// be skipped.
    pub fn read<R: Read>(
        &mut self,
        lines: &mut TextLines<R>,
        options: &ReadOptions,
    ) -> Option<Vec<Reading>> {
        let named = |game: Transcript| game.named_from(options.rows);
        let format = self.is_in_database.then_some(Format::Rif).or(options.format);
        let games = match format.or_else(|| format_of(lines)) {
            Some(Format::Sgf) => {
                let mut nesting = sgf::Nesting::default();
                let text = lines.gather(|line| nesting.is_open_after(line), |_, _| false);
                text.map(|text| {
                    sgf::parse(&text, options.is_for_study)
                        .into_iter()
                        .map(|it| it.map(named))
                        .collect()
                })
            }
            Some(Format::Psq) => {
                let text = lines.gather(|_| true, |_, line| psq::starts(line));
                text.map(|text| vec![psq::parse(&text).map(named)])
            }
            Some(Format::PlayOk) => {
                let is_next_game = |text: &str, line: &str| {
                    playok::tag(line).is_some() && text.lines().any(is_turn)
                };
                let text = lines.gather(|line| !playok::ends(line), is_next_game);
                text.map(|text| vec![playok::parse(&text)])
            }
            Some(Format::Rif) => self.next_of_database(lines),
            None if options.wants_openings => {
                Ok(vec![offsets::parse(lines.peek(0)?, options.size)?])
            }
            _ => return None,
        };
        let drafted = |game: Result<Transcript, ParseError>| Ok(Draft::of_game(game?));
        Some(games.map_or_else(|why| vec![Err(why)], |it| it.into_iter().map(drafted).collect()))
    }

    #[cfg(not(feature = "xml"))]
    fn next_of_database<R: Read>(&mut self, lines: &mut TextLines<R>) -> Result<Games, Advice> {
        lines.gather(|_| true, |_, _| false)?;
        Err(Advice::new("XML is not read here: give the moves of one game"))
    }

    #[cfg(feature = "xml")]
    fn next_of_database<R: Read>(&mut self, lines: &mut TextLines<R>) -> Result<Games, Advice> {
        let part = lines.gather(|_| true, |_, line| rif::starts_game(line))?;
        let games = self.database.read(&part, lines.peek(1).is_none());
        self.is_in_database = !self.database.has_ended;
        if self.database.has_ended {
            self.database = rif::Database::default();
        }
        Ok(games)
    }
}

fn format_of<R: Read>(lines: &mut TextLines<R>) -> Option<Format> {
    let line = lines.peek(0)?;
    if sgf::starts(line) || line.trim() == "(" {
        Some(Format::Sgf)
    } else if psq::starts(line) {
        Some(Format::Psq)
    } else if ["<?xml", "<database"].iter().any(|start| line.trim_start().starts_with(start)) {
        Some(Format::Rif)
    } else {
        has_game_type(lines).then_some(Format::PlayOk)
    }
}

/// Tags alone might head any list of moves. That one is PlayOK's.
fn has_game_type<R: Read>(lines: &mut TextLines<R>) -> bool {
    for index in 0..MOST_TAGS {
        match lines.peek(index) {
            Some(line) if playok::game_type(line).is_some() => return true,
            Some(line) if !is_turn(line) => {}
            _ => break,
        }
    }
    false
}

fn is_turn(line: &str) -> bool {
    playok::tag(line).is_none() && !line.trim().is_empty()
}
