use std::time::Duration;

use super::{Console, cell_at, closing_message};
use crate::notation::quoted;
use crate::words::list;
use crate::{
    Cell, Effort, Game, IllegalMove, Level, Mark, Outcome, Player, Rows, Rules, Series, Size,
    Swap2, Swap2Reply, Swap2Step,
};

const HELP: &str = "Answer as the question shows. Or type hint for the expert's move, undo to take yours back, \
    redo to play it again, or quit.";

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
    series: Series,
    seed: u64,
    level: Option<Level>,
    effort: Effort,
    rows: Rows,
}

impl Dialogue {
    /// Carries on a game, with a person as X and a level to be asked for.
    pub fn new(game: Game, seed: u64) -> Dialogue {
        Dialogue {
            series: Series::new(game, Mark::X),
            seed,
            level: None,
            effort: Effort::default(),
            rows: Rows::Top,
        }
    }

    /// Sets the level, so that it is not asked for.
    pub fn level(self, level: impl Into<Option<Level>>) -> Dialogue {
        Dialogue { level: level.into(), ..self }
    }

    /// Sets the side that the person plays. With `None`, two people play.
    pub fn person(self, person: impl Into<Option<Mark>>) -> Dialogue {
        let series = Series::new(self.series.game().clone(), person);
        Dialogue { series: series.with_swap2(self.series.swap2()), ..self }
    }

    /// Sets the longest that the expert takes over a move or a hint.
    pub fn think(self, think: Duration) -> Dialogue {
        Dialogue { effort: Effort { think: Some(think), ..self.effort }, ..self }
    }

    #[doc(hidden)]
    pub fn effort(self, effort: Effort) -> Dialogue {
        Dialogue { effort, ..self }
    }

    #[doc(hidden)]
    pub fn rows(self, rows: Rows) -> Dialogue {
        Dialogue { rows, ..self }
    }

    #[doc(hidden)]
    pub fn swap2(self, swap2: Option<Swap2>) -> Dialogue {
        Dialogue { series: self.series.with_swap2(swap2), ..self }
    }

    /// Plays until the game ends, or returns `None` if the person leaves first.
    pub fn run<C: Console>(mut self, console: &mut C) -> Result<Option<Outcome>, C::Error> {
        let outcome = self.converse(console)?;
        console.say(
            outcome.map_or("Goodbye.", |outcome| closing_message(outcome, self.series.person())),
        )?;
        Ok(outcome)
    }

    fn converse<C: Console>(&mut self, console: &mut C) -> Result<Option<Outcome>, C::Error> {
        let rules = self.series.game().rules();
        if rules != Rules::CLASSIC {
            console.say(&format!("{} on this {} board.", rules.goal(), rules.size()))?;
        }
        let mut computer = None;
        if self.series.person().is_some() {
            let Some(level) = self.ask_level(console)? else { return Ok(None) };
            computer = Some(Player::new(level, self.seed).effort(self.effort));
        }
        console.say("At any turn you can type hint, undo, redo or quit.")?;
        loop {
            console.say(self.drawing().trim_end())?;
            let position = *self.series.game().position();
            if let Some(foul) = position.foul_in_words() {
                console.say(&format!("{foul}."))?;
            }
            let Some(mark) = position.to_move() else { return Ok(position.outcome()) };
            if let Some(words) = self.series.swap2_in_words() {
                console.say(&words)?;
            }
            if let Some(computer) = computer.as_mut().filter(|_| self.series.is_computers_turn()) {
                console.say(&self.let_play(computer))?;
            } else if !self.take_turn(mark, console)? {
                return Ok(None);
            }
            console.record(self.series.game())?;
        }
    }

    /// Returns what the computer says of its turn.
    fn let_play(&mut self, computer: &mut Player) -> String {
        const LEGAL: &str = "a player chooses a legal move";
        let position = *self.series.game().position();
        if self.series.swap2_step().is_none() {
            let cell = computer.choose(&position).expect("the game goes on").cell();
            self.series.play(cell).expect(LEGAL);
            return format!("I play {} {} ({cell}).", cell.row(), cell.col());
        }
        let reply = computer.swap2(&position);
        self.series.obey(&reply).expect(LEGAL);
        match reply {
            Swap2Reply::Place(cells) => format!("I put down {}.", list(&cells, "and")),
            Swap2Reply::Take(side) => format!("I take {side}."),
        }
    }

    /// Beyond 3x3 nobody can count cells without the axes.
    fn drawing(&self) -> String {
        let board = self.series.game().position().board();
        if board.size() == Size::CLASSIC && self.rows == Rows::Top {
            return board.framed();
        }
        board.labelled_from(self.rows, 1, |cell| board.get(cell).map_or('.', Mark::symbol))
    }

    fn ask_level<C: Console>(&self, console: &mut C) -> Result<Option<Level>, C::Error> {
        if self.level.is_some() {
            return Ok(self.level);
        }
        while let Some(answer) = ask(console, "Choose a level (easy, hard or expert): ")? {
            match answer.parse() {
                Ok(level) => return Ok(Some(level)),
                Err(error) => console.say(&format!("{error}."))?,
            }
        }
        Ok(None)
    }

    /// Asks until the game has changed. Returns false if the person leaves instead.
    fn take_turn<C: Console>(&mut self, mark: Mark, console: &mut C) -> Result<bool, C::Error> {
        let forbidden = self.series.game().position().forbidden();
        let forbidden = Vec::from_iter(forbidden.map(|(cell, foul)| format!("{cell} ({foul})")));
        if !forbidden.is_empty() {
            console.say(&format!("Forbidden to {mark}: {}.", forbidden.join(", ")))?;
        }
        let prompt = match self.series.swap2_step() {
            Some(Swap2Step::Choose { .. }) => format!("Your choice ({}): ", self.choices()),
            Some(Swap2Step::Place { .. }) => format!("Put down an {mark} ({}): ", self.example()),
            None if self.series.person().is_some() => format!("Your move ({}): ", self.example()),
            None => format!("{mark}'s move ({}): ", self.example()),
        };
        while let Some(answer) = ask(console, &prompt)? {
            match self.obey(&answer) {
                Ok(()) => return Ok(true),
                Err(reply) => console.say(&reply)?,
            }
        }
        Ok(false)
    }

    /// Changes the game as the answer says, or else returns what to say instead.
    fn obey(&mut self, answer: &str) -> Result<(), String> {
        match answer.to_lowercase().as_str() {
            "undo" | "u" if self.series.can_undo() => self.series.undo(),
            "redo" | "r" if self.series.can_redo() => self.series.redo(),
            "undo" | "u" => return Err("There is no move to take back.".into()),
            "redo" | "r" => return Err("There is no move to play again.".into()),
            "help" | "?" => return Err(HELP.into()),
            choice if self.series.waits_for_a_side() => return self.choose(choice),
            "hint" | "h" if self.series.swap2_step().is_some() => {
                return Err("Aim for a position in which you would take either side.".into());
            }
            "hint" | "h" => {
                let mut expert = Player::new(Level::Expert, self.seed)
                    .effort(Effort { strength: None, ..self.effort });
                return Err(expert
                    .choose(self.series.game().position())
                    .map(|it| it.hint())
                    .unwrap_or_default());
            }
            _ => return self.play(answer),
        }
        Ok(())
    }

    fn may_add_two(&self) -> bool {
        matches!(self.series.swap2_step(), Some(Swap2Step::Choose { may_add_two: true, .. }))
    }

    fn choices(&self) -> &'static str {
        if self.may_add_two() { "x, o or add" } else { "x or o" }
    }

    fn choose(&mut self, choice: &str) -> Result<(), String> {
        match choice.parse() {
            Ok(side) => self.series.take(side),
            Err(_) if matches!(choice, "add" | "a") && self.may_add_two() => self.series.add_two(),
            Err(_) => return Err(format!("Type {}.", self.choices())),
        }
        Ok(())
    }

    fn play(&mut self, answer: &str) -> Result<(), String> {
        let no_move = || format!("{} is not a move. Type {}.", quoted(answer), self.example());
        let cell = read_move(answer).ok_or_else(no_move)?.ok_or_else(|| self.off_board())?;
        self.series.play(cell).map_err(|illegal| match illegal {
            IllegalMove::Taken { by, .. } => {
                format!("That cell is already taken by {by}. Choose an empty one.")
            }
            IllegalMove::Forbidden { .. } => format!("{illegal}. Choose another cell."),
            _ => self.off_board(),
        })
    }

    fn example(&self) -> String {
        let size = self.series.game().rules().size();
        let cell = Cell::at(1.min(size.rows() - 1), 2.min(size.cols() - 1));
        format!("row and column from 0, like {} {}, or a cell, like {cell}", cell.row(), cell.col())
    }

    fn off_board(&self) -> String {
        let size = self.series.game().rules().size();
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
