//! A review's words: what a move did, why it was wrong, and what to play instead.

use super::tactics::{self, Deed, Figure, Force, Trap};
use super::{Review, ReviewedMove, decisive};
use crate::engine::percent;
use crate::words::list;
use crate::{Cell, Line, Mark, Outcome};

/// How many moves of a line are spelled out.
const LONGEST_LINE: usize = 9;

impl Review {
    /// The move that decided the game, and any other mistakes, in a sentence or a few.
    pub fn summary(&self) -> String {
        let name = |(number, it): (usize, &ReviewedMove)| {
            format!("{}'s {} (move {number})", it.player, it.cell)
        };
        let numbered = || (1..).zip(&self.moves);
        let others: Vec<_> =
            numbered().filter(|(_, it)| it.is_mistake() && !it.is_decisive).map(name).collect();
        let estimated = self.moves.iter().filter(|it| !it.is_proved()).count();
        let decisive = numbered().find(|(_, it)| it.is_decisive);
        let loser =
            self.moves.iter().find(|it| !it.is_imposed).and_then(|first| match first.before {
                Some(Outcome::Win(winner)) => Some(winner.other()),
                _ => None,
            });
        let mut sentences = Vec::from_iter(match decisive {
            Some(it) if it.1.is_mistake() => Some(format!("{} decided the game.", name(it))),
            Some(it) => Some(format!("{} seems to have decided the game.", name(it))),
            None if estimated > 0 => Some("No one move seems to have decided the game.".into()),
            None if others.is_empty() => Some(match loser {
                Some(loser) => format!("No mistakes: {loser} was lost from the start."),
                None => "No mistakes: every move kept the result.".into(),
            }),
            None => None,
        });
        let also = if decisive.is_some() { "also " } else { "" };
        match others.len() {
            0 => {}
            1 => sentences.push(format!("{} was {also}a mistake.", others[0])),
            _ => sentences.push(format!("{} were {also}mistakes.", list(&others, "and"))),
        }
        match (estimated, self.moves.len()) {
            (0, _) => {}
            (some, all) if some == all => sentences.push("Every verdict is an estimate.".into()),
            (1, _) => sentences.push("One verdict is an estimate.".into()),
            (some, all) => sentences.push(format!("{some} of the {all} verdicts are estimates.")),
        }
        sentences.join(" ")
    }
}

/// Why a move was poor.
struct Explanation {
    sentence: String,
    /// The better move that the sentence names, which need not be named again.
    cure: Option<Cell>,
}

impl ReviewedMove {
    /// What the move did, in a sentence or a few.
    pub fn comment(&self) -> String {
        let sentences = if self.is_imposed {
            vec![Some(format!("{} belongs to the set opening.", self.name())), self.standing()]
        } else if self.is_mistake() || self.suggested().is_some() {
            vec![
                Some(self.verdict()),
                self.explanation().map(|it| it.sentence),
                self.cure(),
                self.sequel(),
            ]
        } else {
            vec![Some(self.account()), self.oversight().map(|it| it.sentence), self.standing()]
        };
        sentences.into_iter().flatten().collect::<Vec<_>>().join(" ")
    }

    fn name(&self) -> String {
        format!("{}'s {}", self.player, self.cell)
    }

    fn is_lost(&self, result: Option<Outcome>) -> bool {
        result == Some(Outcome::Win(self.player.other()))
    }

    /// For a move with nothing much wrong.
    fn account(&self) -> String {
        if let Some((_, foul)) = self.next_position.foul() {
            return format!("{} is {foul}, which is forbidden, and so loses.", self.name());
        }
        match Deed::of(&self.position, self.cell) {
            Some(deed) => format!("{} {deed}.", self.name()),
            None => format!("{} plays {}.", self.player, self.cell),
        }
    }

    /// Where the game then stands.
    fn standing(&self) -> Option<String> {
        let (player, opponent) = (self.player, self.player.other());
        let still = if self.before == self.after { "still " } else { "" };
        let has_blocked = tactics::wins(&self.position, opponent).any(|it| it == self.cell);
        Some(match (self.after, self.next_position.outcome()) {
            (_, Some(Outcome::Win(_))) => return None,
            (_, Some(Outcome::Draw)) => "The board is full, so it is a draw.".into(),
            (Some(Outcome::Draw), _) => format!("With best play it is {still}a draw."),
            (Some(_), _) if self.is_lost(self.after) && has_blocked => {
                format!("The block only delays {opponent}'s win.")
            }
            (Some(_), _) if self.is_lost(self.after) && self.oversight().is_some() => return None,
            (Some(Outcome::Win(winner)), _) => format!("{winner} can {still}force a win."),
            (None, _) if decisive::is_forced(self.score_after) => {
                format!("{player} seems to have a forced win.")
            }
            (None, _) if decisive::is_forced(-self.score_after) => {
                format!("{opponent} seems to have a forced win.")
            }
            (None, _) => {
                format!("{player}'s chances are estimated at {}.", percent(self.score_after))
            }
        })
    }

    /// For a move that gave something away.
    fn verdict(&self) -> String {
        let (name, opponent) = (self.name(), self.player.other());
        match (self.before, self.after) {
            (Some(Outcome::Draw), Some(_)) => format!("{name} turns a draw into a loss."),
            (Some(_), Some(Outcome::Draw)) => format!("{name} turns a win into a draw."),
            (Some(_), Some(_)) => format!("{name} turns a win into a loss."),
            (Some(_), None) if self.missed_win().is_some() => {
                let (player, left) = (self.player, percent(self.score_after));
                format!(
                    "{player} could have forced a win, and {} leaves an estimated {left}.",
                    self.cell
                )
            }
            _ if self.is_lost(self.after) => format!("After {name}, {opponent} can force a win."),
            _ if decisive::is_forced(-self.score_after) => {
                format!("After {name}, {opponent} seems to have a forced win.")
            }
            _ => {
                let [before, after] = [self.score_before, self.score_after].map(percent);
                format!(
                    "{name} cuts {}'s chances from an estimated {before} to {after}.",
                    self.player
                )
            }
        }
    }

    /// The cell and the line of each win in one that a side had, unless the move took one of them.
    fn ignored(&self, mark: Mark) -> Vec<(Cell, Line)> {
        let line = |cell| match Figure::made(&self.position, cell, mark) {
            Some(Figure::Five(line)) => Some((cell, line)),
            _ => None,
        };
        let wins: Vec<_> = tactics::wins(&self.position, mark).filter_map(line).collect();
        let is_answered =
            wins.iter().any(|it| it.0 == self.cell) || self.next_position.outcome().is_some();
        if is_answered { Vec::new() } else { wins }
    }

    pub(super) fn passes_over_a_win(&self) -> bool {
        !self.ignored(self.player).is_empty()
    }

    fn explanation(&self) -> Option<Explanation> {
        let foul =
            self.next_position.foul().map(|(_, foul)| format!("It is {foul}, which is forbidden."));
        let foul = foul.map(|sentence| Explanation { sentence, cure: None });
        foul.or_else(|| self.oversight()).or_else(|| self.punishment())
    }

    /// A win in one that was passed over, or a block that was not made.
    fn oversight(&self) -> Option<Explanation> {
        let (player, opponent) = (self.player, self.player.other());
        if let Some(trap) = Trap::of(&self.position) {
            return Some(Explanation { sentence: format!("{trap}."), cure: None });
        }
        let (wins, blocks) = (self.ignored(player), self.ignored(opponent));
        let sentence = match (&wins[..], &blocks[..]) {
            ([(cell, line), ..], _) => {
                format!("{player} could have won at once with {cell}, completing {line}.")
            }
            (_, [(_, one), (_, other), ..]) => {
                format!("{player} could not have blocked both {one} and {other}.")
            }
            (_, [(cell, line)]) if self.is_lost(self.before) => {
                format!("Blocking {line} at {cell} would only have delayed {opponent}'s win.")
            }
            (_, [(cell, line)]) => format!("{player} had to block {line} at {cell}."),
            _ => return None,
        };
        let block = blocks.first().filter(|_| blocks.len() == 1);
        Some(Explanation { sentence, cure: wins.first().or(block).map(|it| it.0) })
    }

    /// What the opponent can now make, or what the player might have.
    fn punishment(&self) -> Option<Explanation> {
        let (opponent, rules) = (self.player.other(), self.position.rules());
        let strongest = |position, cells: &[Cell], mark| {
            let figures = cells
                .iter()
                .rev()
                .filter_map(|&cell| Some((cell, Figure::made(position, cell, mark)?)));
            let decisive = figures.filter(|(_, figure)| figure.force() >= Force::DoubleThreat);
            decisive.max_by_key(|(_, figure)| figure.force())
        };
        if self.is_lost(self.after) {
            // The first of the winner's moves in the line that makes something of note.
            let mut position = self.next_position;
            for (index, &cell) in self.line.iter().enumerate() {
                let trap = Trap::of(&position.play(cell).ok()?).filter(|_| index < LONGEST_LINE);
                if let Some(trap) = trap {
                    let sentence =
                        format!("One way for {opponent} to win leads to a four at {cell}: {trap}.");
                    return Some(Explanation { sentence, cure: None });
                }
                match Figure::made(&position, cell, opponent)
                    .filter(|it| (Force::DoubleThreat..Force::Win).contains(&it.force()))
                {
                    Some(figure) if index == 0 => {
                        let made = figure.named(rules);
                        let sentence = format!("This lets {opponent} play {cell} and make {made}.");
                        return Some(Explanation { sentence, cure: None });
                    }
                    Some(figure) if index % 2 == 0 && index < LONGEST_LINE => {
                        let made = figure.named(rules);
                        let sentence = format!("One way for {opponent} to win leads to {made}.");
                        return Some(Explanation { sentence, cure: None });
                    }
                    _ => position = position.play(cell).ok()?,
                }
            }
        }
        let suggested = Vec::from_iter(self.suggested());
        let (cell, figure) =
            strongest(&self.position, &[&self.better[..], &suggested].concat(), self.player)?;
        let sentence = format!("{cell} would have made {}.", figure.named(rules));
        Some(Explanation { sentence, cure: Some(cell) })
    }

    fn cure(&self) -> Option<String> {
        let named = self.explanation().and_then(|it| it.cure);
        if self.suggested().is_some_and(|it| named == Some(it)) {
            return None;
        }
        if let Some(cell) = self.missed_win() {
            return Some(format!("{cell} would have won."));
        }
        if let Some(estimate) = self.suggestion() {
            let (cell, player) = (estimate.cell(), self.player);
            let deed = Deed::of(&self.position, cell).map(|deed| format!(" It {deed}."));
            let deed = deed.filter(|_| self.oversight().is_none()).unwrap_or_default();
            let is_decided = self.after.is_some() || decisive::is_forced(-self.score_after);
            // Otherwise the verdict has given that figure.
            let figure =
                if is_decided { format!(" ({estimate} for {player})") } else { String::new() };
            return Some(format!("By estimate, {cell} was better{figure}.{deed}"));
        }
        let verb = if self.before == Some(Outcome::Draw) { "held the draw" } else { "won" };
        match &self.better[..] {
            [] => None,
            &[only] if named == Some(only) => None,
            _ if self.passes_over_a_win() => None,
            better => Some(format!("{} would have {verb}.", list(better, "or"))),
        }
    }

    fn sequel(&self) -> Option<String> {
        let (player, opponent) = (self.player, self.player.other());
        match (&self.line[..], self.after?) {
            ([], _) => None,
            ([reply], Outcome::Draw) => {
                Some(format!("Now {opponent} can hold the draw with {reply}."))
            }
            ([reply], _)
                if self.next_position.play(*reply).is_ok_and(|it| it.outcome().is_some()) =>
            {
                Some(format!("Now {opponent} can win at once with {reply}."))
            }
            (line, _) => {
                let sides = [opponent, player].into_iter().cycle();
                let moves: Vec<_> = sides
                    .zip(line)
                    .take(LONGEST_LINE)
                    .map(|(side, cell)| format!("{side} {cell}"))
                    .collect();
                let more = if line.len() > LONGEST_LINE { ", and so on" } else { "" };
                Some(format!("Play could go on: {}{more}.", moves.join(", ")))
            }
        }
    }
}
