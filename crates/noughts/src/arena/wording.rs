//! An audit, for people.

use std::fmt;

use super::{Audit, AuditedSide, Mistake};
use crate::words::{counted, list};
use crate::{Game, Mark, Outcome};

/// A smaller chance is written with an exponent.
const SMALLEST_PERCENTAGE: f64 = 1e-4;

impl Audit {
    /// The verdict, in a sentence.
    pub fn summary(&self) -> String {
        let falls_short = self.sides.iter().any(|side| side.game.is_some());
        let is_beaten = self.sides.iter().any(|side| side.game.is_some() && side.loses());
        let loses = self.sides.iter().any(AuditedSide::loses);
        match (self.is_exact(), loses) {
            _ if self.forfeits > 0 && self.forfeits == self.positions => {
                "It forfeited wherever it was judged."
            }
            _ if self.forfeits > 0 && self.mistakes == 0 => "It can be made to forfeit.",
            _ if is_beaten => "It can be beaten.",
            _ if falls_short => "It can be held to a draw where best play wins.",
            (true, false) if !self.knows_every_move() => {
                "It is unbeatable, if it never uses chance."
            }
            (true, false) => "It is unbeatable.",
            (false, _) if self.mistakes > 0 => "It makes mistakes.",
            (true, true) => "It loses only where best play loses too.",
            (false, false) => "No opponent beat it, but that is no proof.",
            (false, true) => "It lost, but only where best play may lose too.",
        }
        .into()
    }

    fn write_method(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        if let Some((games, unsettled)) = self.sample {
            writeln!(f, "This is a sample of {games} games, and not every opponent.")?;
            if unsettled > 0 {
                let unsettled = counted(unsettled, "more position");
                writeln!(f, "The solver could not settle {unsettled} in them.")?;
            }
        }
        match self.tries {
            None if self.is_sample() => Ok(()),
            None => writeln!(f, "Every move that it might play was tried."),
            Some(_) if self.is_on_trust => writeln!(
                f,
                "It is said to be deterministic, so it was asked once in each position."
            ),
            Some((_, 1)) => {
                writeln!(f, "It was asked once in each position, so chance would not show.")
            }
            Some((_, tries)) if self.uses_chance => writeln!(
                f,
                "It uses chance, so it was asked up to {tries} times in each position. A rarer move may have been missed."
            ),
            Some((fewest, most)) => {
                let times =
                    if fewest == most { most.to_string() } else { format!("{fewest} to {most}") };
                writeln!(
                    f,
                    "It was asked {times} times wherever it had a choice, and never varied."
                )
            }
        }
    }
}

impl fmt::Display for Audit {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        writeln!(f, "{}\n", self.summary())?;
        if let Some(forfeit) = self.forfeit.as_ref().filter(|_| self.forfeits == self.positions) {
            return writeln!(f, "For one: {forfeit}.");
        }
        self.sides.iter().try_for_each(|side| write_side(f, side, self))?;
        let positions = counted(self.positions, "position");
        match &self.example {
            None if self.forfeits > 0 => {
                writeln!(f, "In {positions}, none of its legal moves was a mistake.")?
            }
            None => writeln!(f, "It made no mistake in {positions}.")?,
            Some(example) => writeln!(
                f,
                "It made a mistake in {} of {positions}. The simplest is in {}, where {}",
                self.mistakes,
                example.position.board(),
                cure(example)
            )?,
        }
        if let Some(forfeit) = &self.forfeit {
            writeln!(
                f,
                "It forfeited in {}. For one: {forfeit}.",
                counted(self.forfeits, "position")
            )?;
        }
        self.write_method(f)?;
        for mistake in self.all_mistakes.iter().flatten() {
            writeln!(f, "In {}, {}", mistake.position.board(), cure(mistake))?;
        }
        Ok(())
    }
}

fn verb(result: Outcome, mark: Mark) -> &'static str {
    ["loses", "draws", "wins"][(result.worth_to(mark) + 1) as usize]
}

fn write_side(f: &mut fmt::Formatter<'_>, side: &AuditedSide, audit: &Audit) -> fmt::Result {
    let (mark, worst) = (side.mark, verb(side.result, side.mark));
    let scope = if audit.is_sample() { " in these games" } else { "" };
    write!(f, "As {mark}, at worst it {worst}{scope}")?;
    match side.best {
        Some(best) if best == side.result => writeln!(f, ", as best play does.")?,
        Some(best) => writeln!(f, ", where best play {}.", verb(best, mark))?,
        None => writeln!(f, ". The result with best play was not proved.")?,
    }
    if let Some(chance) = side.loss_chance().filter(|_| audit.uses_chance && side.loses()) {
        let share = if chance < SMALLEST_PERCENTAGE {
            format!("{chance:.1e}")
        } else {
            format!("{:.2}%", 100.0 * chance)
        };
        writeln!(f, "Its chance of losing to the best opponent is {share}.")?;
    }
    if let Some(game) = &side.game {
        writeln!(f, "The shortest such game is {game}")?;
        if !game.moves().is_empty() {
            write!(f, "\n{}\n", numbered(game))?;
        }
    }
    if let Some(forfeit) = &side.forfeit {
        writeln!(f, "There it forfeits: {}.", forfeit.reason)?;
    }
    if let Some(mistake) = &side.mistake {
        let board = mistake.position.board();
        writeln!(
            f,
            "At move {}, {}",
            board.size().area() - board.count_empty() + 1,
            cure(mistake)
        )?;
    }
    writeln!(f)
}

/// The last board, with each mark's place in the game.
fn numbered(game: &Game) -> String {
    let (board, width) = (game.position().board(), game.moves().len().to_string().len() + 1);
    board.labelled_with(width, |cell| {
        let number = game.moves().iter().position(|&it| it == cell);
        let text = board.get(cell).zip(number).map(|(mark, index)| format!("{mark}{}", index + 1));
        format!("{:>width$}", text.as_deref().unwrap_or("."))
    })
}

fn cure(mistake: &Mistake) -> String {
    let mark = mistake.position.to_move().unwrap_or(Mark::X);
    let (cell, better) = (mistake.cell, list(&mistake.better, "or"));
    let (played, missed) = (verb(mistake.after, mark), verb(mistake.before, mark));
    format!("it plays {cell}, which {played}. It should play {better}, which {missed}.")
}
