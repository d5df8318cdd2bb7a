//! What a move does on the face of it, with no search.

use std::fmt;

use super::Reason;
use crate::engine::{Rank, rank_along};
use crate::rules::LiveLines;
use crate::words::number;
use crate::{Cell, Foul, Line, Mark, Position, Rules};

/// What a mark makes, weakest first. It prints as a noun with its cells: `a fork: a1-a3 and a3-c3`.
///
/// The names are those of five in a row, and the words follow `k`. A line that is one short is given
/// whole, and any other from its first mark to its last.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Figure {
    OpenTwo(Line),
    TwoOpenTwos(Line, Line),
    OpenThree(Line),
    Four(Line),
    DoubleThree(Line, Line),
    FourThree(Line, Line),
    /// With the lines that it threatens.
    OpenFour(Line, [Line; 2]),
    Fork(Line, Line),
    Five(Line),
}

/// How much a figure presses the opponent, least first.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Force {
    Build,
    DoubleBuild,
    /// It must be answered.
    Threat,
    /// It wins, unless the opponent breaks in with fours.
    DoubleThreat,
    Unstoppable,
    Win,
}

impl Figure {
    /// What the mark would make in an empty cell, where it is allowed.
    pub fn made(position: &Position, cell: Cell, mark: Mark) -> Option<Figure> {
        if position.foul_by(mark, cell).is_some() {
            return None;
        }
        let (board, k) = (position.board(), position.rules().k());
        let is_own = |it: &Cell| *it == cell || board.get(*it) == Some(mark);
        let gaps = |line: Line| line.cells().filter(move |it| !is_own(it));
        let is_live = |&line: &Line| {
            gaps(line).all(|it| board.get(it).is_none())
                && !position.rules().is_spoilt(board, line, mark)
        };
        let lines: Vec<_> = position.rules().lines_through(cell).filter(is_live).collect();
        let short_by =
            |count: usize| lines.iter().copied().filter(move |&line| gaps(line).count() == count);
        let span = |line: Line| {
            Line::between(
                line.cells().find(is_own).unwrap_or(cell),
                line.cells().filter(is_own).last().unwrap_or(cell),
            )
        };
        // One line for each direction in which it is open. A lone mark is nothing to speak of.
        let open = |count: usize, rank: Rank| {
            let is_open = |line: &Line| {
                k > count + 1 && rank_along(position, cell, mark, line.step()) == rank
            };
            let mut found: Vec<_> = short_by(count).filter(is_open).collect();
            found.dedup_by_key(|line| line.step());
            found.into_iter().map(span).collect::<Vec<_>>()
        };

        if let Some(line) = short_by(0).next() {
            return Some(Figure::Five(line));
        }
        let threes = open(2, Rank::OpenThree);
        if let Some(first) = short_by(1).next() {
            return Some(
                match (short_by(1).find(|&it| gaps(it).ne(gaps(first))), threes.first()) {
                    (Some(second), _) if k > 3 && span(first) == span(second) => {
                        Figure::OpenFour(span(first), [first, second])
                    }
                    (Some(second), _) => Figure::Fork(first, second),
                    (None, Some(&three)) => Figure::FourThree(span(first), three),
                    (None, None) => Figure::Four(first),
                },
            );
        }
        match (&threes[..], &open(3, Rank::OpenTwo)[..]) {
            (&[one, other, ..], _) => Some(Figure::DoubleThree(one, other)),
            (&[one], _) => Some(Figure::OpenThree(one)),
            (_, &[one, other, ..]) => Some(Figure::TwoOpenTwos(one, other)),
            (_, twos) => twos.first().copied().map(Figure::OpenTwo),
        }
    }

    pub fn force(self) -> Force {
        match self {
            Figure::OpenTwo(_) => Force::Build,
            Figure::TwoOpenTwos(..) => Force::DoubleBuild,
            Figure::OpenThree(_) | Figure::Four(_) => Force::Threat,
            Figure::DoubleThree(..) | Figure::FourThree(..) => Force::DoubleThreat,
            Figure::OpenFour(..) | Figure::Fork(..) => Force::Unstoppable,
            Figure::Five(_) => Force::Win,
        }
    }

    pub fn named(self, rules: Rules) -> impl fmt::Display {
        let [four, three, two] =
            [1, 2, 3].map(|short_by| number(rules.k().saturating_sub(short_by)));
        let plural = |word: &str| if word == "six" { "sixes".into() } else { format!("{word}s") };
        match self {
            Figure::OpenTwo(line) => format!("an open {two}: {line}"),
            Figure::TwoOpenTwos(a, b) => format!("two open {}: {a} and {b}", plural(&two)),
            Figure::OpenThree(line) => format!("an open {three}: {line}"),
            Figure::Four(line) => format!("a threat to complete {line}"),
            Figure::DoubleThree(a, b) => format!("two open {}: {a} and {b}", plural(&three)),
            Figure::FourThree(a, b) => format!("a closed {four} and an open {three}: {a} and {b}"),
            Figure::OpenFour(line, _) => format!("an open {four}: {line}"),
            Figure::Fork(a, b) => format!("a fork: {a} and {b}"),
            Figure::Five(line) => format!("the line {line}"),
        }
    }
}

/// A block that is needed and forbidden. It prints as a clause.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Trap {
    block: Cell,
    foul: Foul,
}

impl Trap {
    /// The one that the side to move is in.
    pub fn of(position: &Position) -> Option<Trap> {
        let mover = position.to_move().filter(|&it| position.rules().rule().restricts(it))?;
        let [block] = Vec::from_iter(wins(position, mover.other()))[..] else { return None };
        let foul =
            position.foul_by(mover, block).filter(|_| wins(position, mover).next().is_none())?;
        Some(Trap { block, foul })
    }
}

impl fmt::Display for Trap {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "X cannot block at {}, which would be {}", self.block, self.foul)
    }
}

/// The plainest true thing to say for a move. It prints as words that follow the cell's name.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Deed {
    mover: Mark,
    rules: Rules,
    makes: Option<Figure>,
    /// What the opponent could have made, and now cannot.
    stops: Option<Figure>,
    /// The opponent cannot answer its threat.
    trap: Option<Trap>,
}

impl Deed {
    pub fn of(position: &Position, cell: Cell) -> Option<Deed> {
        let mover = position.to_move()?;
        if position.foul_by(mover, cell).is_some() {
            return None;
        }
        let makes = Figure::made(position, cell, mover);
        let (size, theirs) = (position.rules().size(), lines_of(position, mover.other()));
        let here = Figure::made(position, cell, mover.other());
        let stops = match theirs.fork() {
            _ if theirs.wins.any() => here.filter(|it| it.force() == Force::Win),
            Some(fork) if fork.stoppers.has(size.bit_of(cell)) => here
                .filter(|it| it.force() == Force::Unstoppable)
                .or(Figure::made(position, fork.cell, mover.other())),
            // To stop one fork of several is to stop nothing.
            Some(_) => None,
            None => here.filter(|it| it.force() >= Force::Threat && !matches!(it, Figure::Four(_))),
        };
        // Of two things that it does, the lesser is worth a word only if it is a threat.
        let (makes, stops) = match (makes.map(Figure::force), stops.map(Figure::force)) {
            (None, None) => return None,
            (Some(Force::Win), _) => (makes, None),
            (Some(made), Some(_)) if made < Force::Threat => (None, stops),
            (Some(_), Some(stopped)) if stopped <= Force::Threat => (makes, None),
            _ => (makes, stops),
        };
        let trap =
            position.play(cell).ok().and_then(|after| Trap::of(&after)).filter(|_| makes.is_some());
        Some(Deed { mover, rules: position.rules(), makes, stops, trap })
    }

    pub fn reason(self) -> Option<Reason> {
        match (self.makes, self.stops) {
            (Some(Figure::Five(line)), _) => Some(Reason::Wins(line)),
            (_, Some(Figure::Five(line))) => Some(Reason::Blocks(line)),
            (Some(Figure::Fork(a, b) | Figure::OpenFour(_, [a, b])), _) => {
                Some(Reason::Forks(a, b))
            }
            (_, Some(Figure::Fork(..) | Figure::OpenFour(..))) => Some(Reason::StopsFork),
            _ => None,
        }
    }
}

impl fmt::Display for Deed {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.stops {
            Some(Figure::Five(line)) => write!(f, "blocks {line}")?,
            Some(figure) => {
                write!(f, "stops {} from making {}", self.mover.other(), figure.named(self.rules))?
            }
            None => {}
        }
        let and = if self.stops.is_some() { ", and " } else { "" };
        match self.makes {
            Some(Figure::Five(line)) => write!(f, "wins with {line}"),
            Some(Figure::Four(line)) => write!(f, "{and}threatens to complete {line}"),
            Some(figure) => write!(f, "{and}makes {}", figure.named(self.rules)),
            None => Ok(()),
        }?;
        self.trap.map_or(Ok(()), |trap| write!(f, ", and {trap}"))
    }
}

/// The cells in which that side would complete a line; none once the game is over.
pub(super) fn wins(position: &Position, mark: Mark) -> impl Iterator<Item = Cell> + use<> {
    let (size, is_on) = (position.rules().size(), position.outcome().is_none());
    size.cells_in(lines_of(position, mark).wins).filter(move |_| is_on)
}

/// A cell where the opponent would complete a line, and the mover is allowed to play.
pub(super) fn needed_block(position: &Position) -> Option<Cell> {
    let mover = position.to_move()?;
    wins(position, mover.other()).find(|&cell| position.foul_by(mover, cell).is_none())
}

/// Whether blocking each of that side's threats is enough, now and for good. It has none yet, and no move
/// can ever make two, since its lines do not cross.
pub(crate) fn is_harmless(position: &Position, mark: Mark) -> bool {
    let lines = lines_of(position, mark);
    let may_block = !position.rules().rule().restricts(mark.other());
    may_block && !lines.wins.any() && !lines.crossings.any()
}

fn lines_of(position: &Position, mark: Mark) -> LiveLines {
    LiveLines::of(position.rules(), position.board(), mark)
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::{Limits, Outcome, Solver};

    #[test]
    fn a_harmless_side_cannot_force_a_win() {
        let mut solver = Solver::new(Limits::default());
        for name in ["3x3k3", "2x6k3", "4x4k4", "4x5k4", "3x6k4 exact"] {
            let (rules, mut harmless): (Rules, _) = (name.parse().unwrap(), 0);
            for position in rules.sample(1).take(2000) {
                for mark in [Mark::X, Mark::O].into_iter().filter(|&it| is_harmless(&position, it))
                {
                    assert_ne!(solver.solve(&position).result(), Some(Outcome::Win(mark)));
                    harmless += 1;
                }
            }
            assert!(harmless > 100, "{name}");
        }
    }
}
