//! What both kinds of audit do in a position: find the agent's moves, judge them and keep count.

use std::cmp::Reverse;
use std::ops::ControlFlow;

use super::agent::{self, Stopped};
use super::{Agent, Audit, AuditedSide, Forfeit, Mistake};
use crate::players::tactics;
use crate::{Cell, Game, Limits, Mark, Outcome, Position, Solver};

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Tries {
    Always(usize),
    /// The agent is said to be deterministic.
    OnceOnTrust,
    /// Enough to notice chance. On a board larger than 3x3, fewer once the agent has long been steady.
    UntilChanceShows,
}

const TRIES_TO_NOTICE: usize = 8;
const TRIES_WITH_CHANCE: usize = 32;
const STEADY_POSITIONS: usize = 5000;

/// What an agent did when it was asked, once or many times.
#[derive(Default)]
pub(super) struct Answers {
    pub cells: Vec<Cell>,
    pub forfeit: Option<Forfeit>,
    /// Of the moves that it may make, legal or not, where those are known.
    pub chances: Option<Vec<(Cell, f64)>>,
}

impl Answers {
    pub fn of(cells: Vec<Cell>) -> Answers {
        Answers { cells, ..Answers::default() }
    }

    pub fn add(&mut self, answer: Result<Cell, Forfeit>) {
        match answer {
            Ok(cell) if self.cells.contains(&cell) => {}
            Ok(cell) => self.cells.push(cell),
            Err(forfeit) => self.forfeit = Some(forfeit),
        }
    }
}

#[derive(Default)]
struct Counts {
    asked: usize,
    positions: usize,
    mistakes: usize,
    example: Option<(Position, Cell)>,
    forfeits: usize,
    forfeit: Option<Forfeit>,
    tries: Option<(usize, usize)>,
}

pub(super) struct Findings<'a> {
    pub agent: &'a mut dyn Agent,
    tries: Tries,
    solver: Solver,
    watcher: &'a mut dyn FnMut(usize) -> ControlFlow<()>,
    counts: Counts,
    /// The moves that first showed chance, which may be too rare to come again.
    telltale: Option<(Position, Vec<Cell>)>,
    /// Every one so far, if they are wanted.
    mistakes: Option<Vec<(Position, Cell)>>,
}

impl<'a> Findings<'a> {
    pub fn new(
        agent: &'a mut dyn Agent,
        tries: Tries,
        wants_all_mistakes: bool,
        limits: Limits,
        watcher: &'a mut dyn FnMut(usize) -> ControlFlow<()>,
    ) -> Findings<'a> {
        let (solver, counts) = (Solver::new(limits), Counts::default());
        Findings {
            agent,
            tries,
            solver,
            watcher,
            counts,
            telltale: None,
            mistakes: wants_all_mistakes.then(Vec::new),
        }
    }

    /// Whether one position may stand for its images.
    pub fn may_use_symmetry(&self) -> bool {
        self.agent.is_symmetric() && self.mistakes.is_none()
    }

    /// The result under best play, if the solver finds it.
    pub fn truth(&mut self, position: &Position) -> Option<Outcome> {
        position
            .outcome()
            .or_else(|| self.solver.session(position.rules()).solve(position).result())
    }

    /// The same, with less search if some move is known to reach a result.
    pub fn truth_given(
        &mut self,
        position: &Position,
        reached: Option<Outcome>,
    ) -> Option<Outcome> {
        let mover = position.to_move()?;
        match reached {
            Some(Outcome::Win(winner)) if winner == mover => reached,
            Some(Outcome::Draw) if tactics::is_harmless(position, mover) => reached,
            Some(Outcome::Draw) => {
                let can_win = self.solver.session(position.rules()).can_win(position, mover)?;
                Some(if can_win { Outcome::Win(mover) } else { Outcome::Draw })
            }
            _ => self.truth(position),
        }
    }

    /// Asks the agent until it has had its tries, of which `answers` holds any so far.
    pub fn ask(&mut self, position: &Position, mut answers: Answers) -> Result<Answers, Stopped> {
        self.may_go_on()?;
        self.counts.asked += 1;
        answers.chances = self.agent.chances(position).filter(|it| !it.is_empty());
        let weighed = answers.chances.as_ref().map(|it| it.iter().map(|&(cell, _)| cell).collect());
        let listed = weighed.or_else(|| self.agent.possible_moves(position));
        let is_known = listed.as_ref().is_some_and(|it| !it.is_empty());
        if let Some(cells) = listed.filter(|_| is_known) {
            cells.into_iter().for_each(|cell| answers.add(agent::refereed(position, cell)));
        } else {
            let tries = match self.tries {
                Tries::Always(tries) => tries,
                Tries::OnceOnTrust => 1,
                Tries::UntilChanceShows if self.counts.asked <= STEADY_POSITIONS => TRIES_TO_NOTICE,
                Tries::UntilChanceShows => 2,
            };
            let (fewest, most) = self.counts.tries.unwrap_or((tries, tries));
            self.counts.tries = Some((fewest.min(tries), most.max(tries)));
            let choices = position.board().count_empty();
            for _ in answers.cells.len()..tries {
                if answers.forfeit.is_some() || answers.cells.len() == choices {
                    break;
                }
                answers.add(agent::ask(self.agent, position)?);
            }
        }
        if let Some((_, cells)) = self.telltale.as_ref().filter(|it| it.0 == *position) {
            cells.iter().for_each(|&cell| answers.add(Ok(cell)));
        } else if self.telltale.is_none() && answers.cells.len() > 1 {
            self.telltale = Some((*position, answers.cells.clone()));
        }
        let has_one_answer = answers.cells.len() + usize::from(answers.forfeit.is_some()) == 1;
        if has_one_answer && (is_known || self.tries == Tries::OnceOnTrust) {
            answers.chances = Some(answers.cells.iter().map(|&cell| (cell, 1.0)).collect());
        }
        answers.cells.sort();
        Ok(answers)
    }

    pub fn may_go_on(&mut self) -> Result<(), Stopped> {
        (self.watcher)(self.counts.positions.max(self.counts.asked)).continue_value().ok_or(Stopped)
    }

    /// Whether the positions so far were asked too few times for an agent that uses chance.
    pub fn must_start_again(&self) -> bool {
        self.tries == Tries::UntilChanceShows
            && self.telltale.is_some()
            && self.counts.tries.is_some()
    }

    pub fn start_again(&mut self) {
        (self.tries, self.counts) = (Tries::Always(TRIES_WITH_CHANCE), Counts::default());
        self.mistakes.iter_mut().for_each(Vec::clear);
    }

    /// Counts a position as so many, with the agent's moves in it that worsen the result, and its forfeit.
    pub fn count(
        &mut self,
        position: &Position,
        times: usize,
        mistakes: &[Cell],
        forfeit: Option<&Forfeit>,
    ) {
        if let Some(all) = &mut self.mistakes {
            all.extend(mistakes.iter().map(|&cell| (*position, cell)));
        }
        let is_simpler =
            |old: &Position| position.board().count_empty() > old.board().count_empty();
        let counts = &mut self.counts;
        counts.positions += times;
        counts.mistakes += times * usize::from(!mistakes.is_empty());
        counts.forfeits += times * usize::from(forfeit.is_some());
        if let Some(&cell) = mistakes.first()
            && counts.example.is_none_or(|(old, _)| is_simpler(&old))
        {
            counts.example = Some((*position, cell));
        }
        if forfeit.is_some() && counts.forfeit.as_ref().is_none_or(|old| is_simpler(&old.position))
        {
            counts.forfeit = forfeit.cloned();
        }
    }

    fn mistake(&mut self, position: &Position, cell: Cell) -> Option<Mistake> {
        let after = self.truth(&position.play(cell).ok()?)?;
        let solution = self.solver.solve(position);
        let before = solution.result().filter(|&before| before != after)?;
        let analysis = self.solver.analyze(position);
        let keeping = analysis.moves().iter().filter(|it| it.result() == Some(before));
        let mut better: Vec<_> = keeping.map(|it| it.cell()).collect();
        if better.is_empty() {
            better.extend(solution.best());
        }
        Some(Mistake { position: *position, cell, before, after, better })
    }

    /// Sums up one side, from the shortest of its worst games.
    pub fn side(&mut self, mark: Mark, game: Game, forfeit: Option<Forfeit>) -> AuditedSide {
        let result = game.position().outcome().unwrap_or(Outcome::Win(mark.other()));
        let best = self.truth(game.start());
        // X could steal any winning strategy of O's, so it need never lose, whatever the true result.
        let assured = best.or((mark == Mark::X).then_some(Outcome::Draw));
        let is_below = assured.is_some_and(|it| result.worth_to(mark) < it.worth_to(mark));
        let (mut earlier, mut mistake) = (game.clone(), None);
        while is_below
            && forfeit.is_none()
            && mistake.is_none()
            && let Some(cell) = earlier.undo()
            && self.truth(earlier.position()).is_some()
        {
            if earlier.position().to_move() == Some(mark) {
                mistake = self.mistake(earlier.position(), cell);
            }
        }
        let (game, forfeit) = (is_below.then_some(game), forfeit.filter(|_| is_below));
        AuditedSide { mark, result, best, game, mistake, forfeit, loss_chance: None }
    }

    pub fn audit(
        mut self,
        sides: [AuditedSide; 2],
        sample: Option<(usize, usize)>,
    ) -> Result<Audit, Stopped> {
        let all_mistakes = self.mistakes.take().map(|all| self.explain(all)).transpose()?;
        let example =
            self.counts.example.and_then(|(position, cell)| self.mistake(&position, cell));
        let Counts { positions, mistakes, forfeits, forfeit, tries, .. } = self.counts;
        let uses_chance = self.telltale.is_some();
        let is_on_trust = self.tries == Tries::OnceOnTrust;
        Ok(Audit {
            sides,
            positions,
            mistakes,
            example,
            forfeits,
            forfeit,
            sample,
            uses_chance,
            tries,
            is_on_trust,
            all_mistakes,
        })
    }

    fn explain(&mut self, mut mistakes: Vec<(Position, Cell)>) -> Result<Vec<Mistake>, Stopped> {
        mistakes.sort_by_key(|(position, _)| Reverse(position.board().count_empty()));
        let explained = |(position, cell)| self.may_go_on().map(|()| self.mistake(&position, cell));
        mistakes.into_iter().map(explained).filter_map(Result::transpose).collect()
    }
}
