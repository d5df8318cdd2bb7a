use std::io::{self, BufRead, Read, Write};

use super::{cell_at, closing_message};
use crate::notation::quoted;
use crate::{Cell, Game, IllegalMove, Level, Mark, Outcome, Player, Rules, Size};

/// Where a [`Dialogue`] speaks and listens.
pub trait Console {
    /// What can go wrong with either.
    type Error;

    /// Shows some text, and ends the line.
    fn say(&mut self, text: &str) -> Result<(), Self::Error>;

    /// Shows the prompt and returns the answer; `None` when input has ended.
    fn ask(&mut self, prompt: &str) -> Result<Option<String>, Self::Error>;
}

/// Standard input and output.
#[derive(Clone, Copy, Debug, Default)]
pub struct Terminal;

impl Console for Terminal {
    type Error = io::Error;

    fn say(&mut self, text: &str) -> io::Result<()> {
        writeln!(io::stdout(), "{text}")
    }

    fn ask(&mut self, prompt: &str) -> io::Result<Option<String>> {
        /// No answer is this long, so the rest of such a line need not be kept.
        const MAX_ANSWER: u64 = 4096;
        write!(io::stdout(), "{prompt}")?;
        io::stdout().flush()?;
        let (mut input, mut answer) = (io::stdin().lock(), Vec::new());
        if input.by_ref().take(MAX_ANSWER).read_until(b'\n', &mut answer)? as u64 == MAX_ANSWER
            && !answer.ends_with(b"\n")
        {
            input.skip_until(b'\n')?;
        }
        // A terminal echoes the newline; a pipe does not.
        if !io::IsTerminal::is_terminal(&input) && !answer.is_empty() {
            writeln!(io::stdout())?;
        }
        Ok((!answer.is_empty()).then(|| String::from_utf8_lossy(&answer).into_owned()))
    }
}

/// A game played by question and answer, as [`play`](super::play) does.
///
/// ```no_run
/// use noughts::classic::{Dialogue, Terminal};
/// use noughts::{Game, Level, Mark};
///
/// let game: Game = "4x4k3".parse()?;
/// Dialogue::new(game, 7).level(Level::Hard).person(Mark::O).run(&mut Terminal)?;
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug)]
pub struct Dialogue {
    game: Game,
    seed: u64,
    level: Option<Level>,
    /// `None` when two people play.
    person: Option<Mark>,
}

impl Dialogue {
    /// Carries on a game, with a person as X and a level to be asked for.
    pub fn new(game: Game, seed: u64) -> Dialogue {
        Dialogue { game, seed, level: None, person: Some(Mark::X) }
    }

    /// Sets the level, so that it is not asked for.
    pub fn level(self, level: impl Into<Option<Level>>) -> Dialogue {
        Dialogue { level: level.into(), ..self }
    }

    /// Sets the side that the person plays. With `None`, two people play.
    pub fn person(self, person: impl Into<Option<Mark>>) -> Dialogue {
        Dialogue { person: person.into(), ..self }
    }

    /// Plays until the game ends, or returns `None` if the person leaves first.
    pub fn run<C: Console>(mut self, console: &mut C) -> Result<Option<Outcome>, C::Error> {
        let outcome = self.converse(console)?;
        console.say(outcome.map_or("Goodbye.", |outcome| closing_message(outcome, self.person)))?;
        Ok(outcome)
    }

    fn converse<C: Console>(&mut self, console: &mut C) -> Result<Option<Outcome>, C::Error> {
        let rules = self.game.rules();
        if rules != Rules::CLASSIC {
            console.say(&format!("{} in a row wins on this {} board.", rules.k(), rules.size()))?;
        }
        let mut computer = None;
        if self.person.is_some() {
            let Some(level) = self.ask_level(console)? else { return Ok(None) };
            computer = Some(Player::new(level, self.seed));
        }
        loop {
            console.say(self.drawing().trim_end())?;
            let position = *self.game.position();
            let Some(mark) = position.to_move() else { return Ok(position.outcome()) };
            let computer = computer.as_mut().filter(|_| self.person != Some(mark));
            if let Some(choice) = computer.and_then(|computer| computer.choose(&position)) {
                let cell = choice.cell();
                console.say(&format!("I play {} {} ({cell}).", cell.row(), cell.col()))?;
                self.game.play(cell).expect("a player chooses a legal move");
            } else if !self.take_turn(mark, console)? {
                return Ok(None);
            }
        }
    }

    /// Beyond 3x3 nobody can count cells without the axes.
    fn drawing(&self) -> String {
        let board = self.game.position().board();
        if board.size() == Size::CLASSIC { board.framed() } else { board.labelled() }
    }

    fn ask_level<C: Console>(&self, console: &mut C) -> Result<Option<Level>, C::Error> {
        if self.level.is_some() {
            return Ok(self.level);
        }
        while let Some(answer) = ask(console, "Choose a level (easy or hard): ")? {
            match answer.parse() {
                Ok(level) => return Ok(Some(level)),
                Err(error) => console.say(&format!("{error}."))?,
            }
        }
        Ok(None)
    }

    /// Asks until the person has moved. Returns false if they leave instead.
    fn take_turn<C: Console>(&mut self, mark: Mark, console: &mut C) -> Result<bool, C::Error> {
        let example = self.example();
        let who = if self.person.is_some() { "Your".to_string() } else { format!("{mark}'s") };
        while let Some(answer) = ask(console, &format!("{who} move ({example}): "))? {
            let complaint =
                match read_move(&answer).map(|cell| cell.map(|cell| self.game.play(cell))) {
                    Some(Some(Ok(()))) => return Ok(true),
                    Some(Some(Err(IllegalMove::Taken { by, .. }))) => {
                        format!("That cell is already taken by {by}. Choose an empty one.")
                    }
                    Some(_) => self.off_board(),
                    None => format!("{} is not a move. Type {example}.", quoted(&answer)),
                };
            console.say(&complaint)?;
        }
        Ok(false)
    }

    fn example(&self) -> String {
        let size = self.game.rules().size();
        let cell = Cell::at(1.min(size.rows() - 1), 2.min(size.cols() - 1));
        format!("row and column from 0, like {} {}, or a cell, like {cell}", cell.row(), cell.col())
    }

    fn off_board(&self) -> String {
        let size = self.game.rules().size();
        let last = Cell::at(size.rows() - 1, size.cols() - 1);
        format!(
            "That cell is off the board. Rows go from 0 to {} and columns from 0 to {} (a1 to {last}).",
            last.row(),
            last.col()
        )
    }
}

/// The trimmed answer; `None` if the person quits or input ends.
fn ask<C: Console>(console: &mut C, prompt: &str) -> Result<Option<String>, C::Error> {
    let Some(answer) = console.ask(prompt)? else {
        console.say("")?;
        return Ok(None);
    };
    let answer = answer.trim();
    let quits = ["q", "quit", "exit"].iter().any(|word| answer.eq_ignore_ascii_case(word));
    Ok((!quits).then(|| answer.to_string()))
}

/// `None` if the answer is no move at all, and `Some(None)` if it lies beyond every board.
fn read_move(answer: &str) -> Option<Option<Cell>> {
    let is_digits = |text: &str| !text.is_empty() && text.bytes().all(|byte| byte.is_ascii_digit());
    let number = |word: &str| {
        is_digits(word.strip_prefix(['-', '+']).unwrap_or(word))
            .then(|| word.parse().unwrap_or(isize::MAX))
    };
    let words = answer.split(|c: char| c.is_whitespace() || ",;()[]".contains(c));
    match words.filter(|word| !word.is_empty()).collect::<Vec<_>>()[..] {
        [row, col] => Some(cell_at(number(row)?, number(col)?)),
        [name] if name.starts_with(|c: char| c.is_ascii_alphabetic()) && is_digits(&name[1..]) => {
            Some(name.parse().ok())
        }
        _ => None,
    }
}
