//! Thinking about a position for as long as someone looks at it.
//!
//! It goes in short turns, so that a face which cannot interrupt a search need never end one by force.
//! The tables last from turn to turn and from position to position, so each turn gets further.

use std::cmp::Reverse;
use std::ops::ControlFlow;

use super::analyst::Analyst;
use super::assessment::{self, Assessment};
use crate::engine::{Among, Engine, SEEN, Scope, Score, score_of, symmetries_of};
use crate::{Cell, Estimate, Limits, MoveResult, Outcome, Position, Progress, Solver};

const LINES: usize = 3;
const LONGEST_LINE: usize = 15;
/// For each move of a proved line that the engine has not looked at.
const NODES_FOR_A_MOVE: u64 = 500;
/// Longer than any game.
const UNKNOWN_DISTANCE: usize = 700;

pub(crate) struct Pondering {
    solver: Solver,
    engine: Option<Engine>,
    last: Option<(Position, Assessment)>,
}

/// What is thought of a position so far.
pub(crate) struct Thoughts {
    pub found: Assessment,
    /// Best first, and none that is the image of another.
    pub lines: Vec<Line>,
    /// More turns would add nothing.
    pub is_final: bool,
}

pub(crate) struct Line {
    pub proved: MoveResult,
    pub estimate: Option<Estimate>,
    /// Its own move first.
    pub moves: Vec<Cell>,
}

impl Default for Pondering {
    fn default() -> Pondering {
        Pondering { solver: Solver::new(Limits::default()), engine: None, last: None }
    }
}

impl Pondering {
    pub fn ready(
        self,
        limits: Limits,
        watcher: impl FnMut(Progress) -> ControlFlow<()> + Send + 'static,
    ) -> Pondering {
        Pondering { solver: self.solver.limited(limits).watch(watcher), ..self }
    }

    pub fn outcomes(&mut self, position: &Position) -> Assessment {
        let session = self.solver.session(position.rules());
        assessment::outcomes(position, &mut Analyst { session, engine: &mut self.engine })
    }

    /// One more turn.
    pub fn think(&mut self, position: &Position) -> Thoughts {
        let session = self.solver.session(position.rules());
        let mut analyst = Analyst { session, engine: &mut self.engine };
        let scope = Scope { moves: LINES, among: Among::Distinct, goes_on: true, ..Scope::BEST };
        let mut found = assessment::assess(position, scope, assessment::is_settled, &mut analyst);
        if let Some((_, last)) = self.last.take().filter(|(last, _)| last == position) {
            found.analysis.merge(&last.analysis);
            if depth(&last) > depth(&found) {
                found.estimates = last.estimates;
            }
        }
        let unhurried = analyst.session.meter().limits.timeout(None).nodes(None).threads(1);
        let mut lines = best_lines(position, &found);
        analyst
            .under(unhurried, |it| lines.iter_mut().for_each(|line| line.play_out(position, it)));
        self.last = Some((*position, found.clone()));
        Thoughts { is_final: assessment::is_settled(&found.analysis), found, lines }
    }
}

/// The plies to which all the estimates have been searched.
pub(crate) fn depth(found: &Assessment) -> usize {
    found.estimates.iter().map(Estimate::depth).min().unwrap_or(0)
}

fn best_lines(position: &Position, found: &Assessment) -> Vec<Line> {
    let line = |&proved: &MoveResult| {
        let estimate = found.estimates.iter().find(|it| it.cell() == proved.cell()).cloned();
        let moves = estimate.as_ref().map_or(vec![proved.cell()], |it| it.line().to_vec());
        (proved.result().is_some() || estimate.is_some()).then_some(Line {
            proved,
            estimate,
            moves,
        })
    };
    let mut lines: Vec<Line> = found.analysis.moves().iter().filter_map(line).collect();
    let (size, mut best) = (position.rules().size(), Vec::new());
    let merit = |it: &Line| {
        (Reverse(it.score()), it.estimate.is_none(), size.distance_from_centre(it.moves[0]))
    };
    while best.len() < LINES
        && let Some(index) = (0..lines.len()).min_by_key(|&index| merit(&lines[index]))
    {
        let line = lines.remove(index);
        let twins = Vec::from_iter(symmetries_of(position).map(|it| it.apply(line.moves[0])));
        lines.retain(|it| !twins.contains(&it.moves[0]));
        best.push(line);
    }
    best
}

impl Line {
    /// For a proved win or loss whose distance is not: how far off the engine saw it.
    pub fn likely_plies(&self) -> Option<usize> {
        let estimate = self.estimate.as_ref()?;
        if self.proved.is_win() { estimate.wins_in() } else { estimate.loses_in() }
    }

    fn score(&self) -> Score {
        let plies = self.proved.plies().or(self.likely_plies());
        match self.proved.result() {
            Some(Outcome::Draw) => 0,
            Some(_) if self.proved.is_win() => {
                score_of(1) - plies.unwrap_or(UNKNOWN_DISTANCE) as Score
            }
            // The engine lists the most stubborn defences, so any other is taken for a short one.
            Some(_) => {
                score_of(-1)
                    + plies.or(self.estimate.as_ref().map(|_| UNKNOWN_DISTANCE)).unwrap_or(0)
                        as Score
            }
            None => self.estimate.as_ref().map_or(0, |it| it.score.clamp(1 - SEEN, SEEN - 1)),
        }
    }

    /// A proved move gets a line in which every move keeps the result.
    fn play_out(&mut self, start: &Position, analyst: &mut Analyst) {
        if self.proved.result().is_some() {
            self.moves.truncate(1);
            let mut position = start.play(self.moves[0]).expect("an analysis has legal moves");
            while self.moves.len() < LONGEST_LINE
                && let Some(cell) = analyst.best_move(&position, NODES_FOR_A_MOVE)
                && let Ok(next) = position.play(cell)
            {
                self.moves.push(cell);
                position = next;
            }
        }
        self.moves.truncate(LONGEST_LINE);
    }
}
