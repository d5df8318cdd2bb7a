use std::ops::ControlFlow;
use std::time::Duration;

use rand::seq::{IndexedRandom, IteratorRandom};
use rand::{RngExt, SeedableRng};
use rand_chacha::ChaCha8Rng;

use super::analyst::Analyst;
use super::shortlist::Shortlist;
use super::{Choice, Effort, KeptEngine, Level, Reason, Swap2Reply, expert, hard, strength, swap2};
use crate::engine::{Engine, Scope};
use crate::{Analysis, Cell, Estimate, Limits, Mark, Position, Progress, Solver};

/// The computer, at one level, for whichever side is to move. The expert's choice is also the
/// [hint](Choice::hint).
///
/// A seed gives the same moves on every machine, except where the expert runs out of time.
///
/// ```
/// use noughts::{Game, Level, Outcome, Player, Rules};
///
/// let (mut game, mut player) = (Game::new(Rules::CLASSIC), Player::new(Level::Expert, 7));
/// while let Some(choice) = player.choose(game.position()) {
///     game.play(choice.cell())?;
/// }
/// assert_eq!(game.position().outcome(), Some(Outcome::Draw));
/// # Ok::<(), noughts::IllegalMove>(())
/// ```
#[derive(Debug)]
pub struct Player {
    level: Level,
    chance: ChaCha8Rng,
    effort: Effort,
    solver: Solver,
    engine: Option<Engine>,
    estimate: Option<Estimate>,
}

impl Player {
    /// How long the expert thinks about a move, unless [told otherwise](Player::think).
    pub const DEFAULT_THINK: Duration = Effort::DEFAULT_THINK;

    /// A player whose random choices follow from the seed.
    pub fn new(level: Level, seed: u64) -> Player {
        Player {
            level,
            chance: ChaCha8Rng::seed_from_u64(seed),
            effort: Effort::default(),
            solver: Solver::new(Limits::default()),
            engine: None,
            estimate: None,
        }
    }

    /// Sets the longest that the expert takes over a move.
    pub fn think(self, think: Duration) -> Player {
        Player { effort: Effort { think: Some(think), ..self.effort }, ..self }
    }

    /// Sets the most positions that the expert looks at for a move. Unless it is also given a
    /// [time](Player::think), it then has no clock, and its moves are the same on every machine.
    pub fn nodes(self, nodes: u64) -> Player {
        Player { effort: Effort { nodes: Some(nodes), ..self.effort }, ..self }
    }

    /// Sets the expert's strength, from 1 to 10, which is the default. A weaker one sees less far.
    pub fn strength(self, strength: u8) -> Player {
        Player { effort: Effort { strength: Some(strength), ..self.effort }, ..self }
    }

    #[doc(hidden)]
    pub fn effort(self, effort: Effort) -> Player {
        Player { effort, ..self }
    }

    /// Sets the most that the expert's tables may grow to, in MiB; 256 by default.
    pub fn memory(self, mib: usize) -> Player {
        Player { effort: Effort { memory: Some(mib), ..self.effort }, ..self }
    }

    /// Sets how many threads the expert searches with; 1 by default. With a limit on
    /// [nodes](Player::nodes), or below full [strength](Player::strength), it has one all the same.
    pub fn threads(self, threads: usize) -> Player {
        Player { effort: Effort { threads: Some(threads), ..self.effort }, ..self }
    }

    /// Has `watcher` called as [`Solver::watch`] does. If it breaks, the expert moves at once.
    pub fn watch(
        self,
        watcher: impl FnMut(Progress) -> ControlFlow<()> + Send + 'static,
    ) -> Player {
        Player { solver: self.solver.watch(watcher), ..self }
    }

    /// How well it plays.
    pub const fn level(&self) -> Level {
        self.level
    }

    /// A move for the side to move; `None` once the game is over.
    #[inline]
    pub fn choose(&mut self, position: &Position) -> Option<Choice> {
        let mark = position.to_move()?;
        match self.level {
            Level::Easy => self.any_cell(position),
            Level::Hard => self.by_rule(position, mark),
            Level::Expert => self.by_search(position),
        }
    }

    /// Has `search` use the kept engine, and keeps that again. Moves that a seed should repeat must
    /// not depend on what was searched before, so those do without it.
    #[doc(hidden)]
    pub fn with_kept<T>(
        &mut self,
        kept: &KeptEngine,
        position: &Position,
        search: impl FnOnce(&mut Player) -> T,
    ) -> T {
        let is_endgame = position.board().count_empty() <= Analysis::EXACT_DISTANCES;
        if is_endgame || self.effort.nodes.is_some() || self.actual_strength() < strength::FULL {
            return search(self);
        }
        self.engine = kept.take();
        let found = search(self);
        self.engine.take().into_iter().for_each(|engine| kept.keep(engine));
        found
    }

    /// What the engine made of the expert's last choice; `None` if that was proved.
    pub const fn estimate(&self) -> Option<&Estimate> {
        self.estimate.as_ref()
    }

    /// The moves that look best to the engine, best first and at most `count`, in the time for one move.
    ///
    /// ```
    /// use noughts::{Level, Player};
    ///
    /// let best = Player::new(Level::Expert, 0).nodes(5000).estimates(&"15x15k5 h8 a1 i8 a15 j8".parse()?, 2);
    /// assert!(best.iter().all(|it| it.cell().row() == 7 && it.score() < 0.0));
    /// # Ok::<(), noughts::ReadError>(())
    /// ```
    pub fn estimates(&mut self, position: &Position, count: usize) -> Vec<Estimate> {
        let limits = self.effort.limits(1);
        self.analyst(position, limits).estimates(position, Scope { moves: count, ..Scope::BEST })
    }

    /// Its reply at a step of swap2. At any level, the engine makes it.
    #[doc(hidden)]
    pub fn swap2(&mut self, position: &Position) -> Swap2Reply {
        let mut chance = ChaCha8Rng::seed_from_u64(self.chance.random());
        swap2::reply(position, &mut self.analyst(position, self.effort.limits(1)), &mut chance)
    }

    /// Every move that it might choose; `None` where that depends on how far a search gets.
    pub(crate) fn shortlist(&mut self, position: &Position) -> Option<Vec<Cell>> {
        let choices = match self.level {
            Level::Easy => Vec::new(),
            Level::Hard => hard::choices(position.board(), position.rules(), position.to_move()?),
            // On a larger board it depends on what the solver remembers, too.
            Level::Expert if position.board().count_empty() > Analysis::EXACT_DISTANCES => {
                return None;
            }
            Level::Expert => {
                let (shortlist, is_complete) = self.search(position)?;
                return is_complete.then(|| shortlist.cells());
            }
        };
        let cells = choices.iter().map(Choice::cell);
        Some(if choices.is_empty() { position.legal_moves().collect() } else { cells.collect() })
    }

    /// Whether it looks only at the first few of the moves that seem alike to it.
    pub(crate) fn is_short_sighted(&self) -> bool {
        self.level == Level::Expert && self.actual_strength() < strength::FULL
    }

    /// Plays on as a new player with that seed would.
    pub(crate) fn restart(&mut self, seed: u64) {
        self.chance = ChaCha8Rng::seed_from_u64(seed);
        self.solver.clear();
        self.engine.iter_mut().for_each(Engine::forget);
    }

    fn by_search(&mut self, position: &Position) -> Option<Choice> {
        let shortlist = match strength::lapse(self.actual_strength(), position, &mut self.chance) {
            Some(cell) => {
                let limits = self.effort.limits(1).threads(1);
                strength::after_lapse(cell, position, &mut self.analyst(position, limits))
            }
            None => self.search(position)?.0,
        };
        let index = self.chance.random_range(0..shortlist.cells().len() as u32);
        let choice;
        (choice, self.estimate) = shortlist.take(index as usize, position);
        Some(choice)
    }

    /// The expert's moves, and whether every search for them ran to its end.
    fn search(&mut self, position: &Position) -> Option<(Shortlist, bool)> {
        let (strength, limits) = (self.actual_strength(), expert::limits(position, self.effort));
        let sees_all = strength::sees_all(strength, position);
        let mut analyst = self.analyst(position, if sees_all { limits } else { limits.threads(1) });
        let shortlist = if sees_all {
            expert::shortlist(position, &mut analyst)
        } else {
            strength::shortlist(strength, position, &mut analyst)
        };
        Some((shortlist?, !analyst.session.meter().was_stopped))
    }

    fn actual_strength(&self) -> u8 {
        self.effort.strength.map_or(strength::FULL, |it| it.clamp(1, strength::FULL))
    }

    /// Starts the clock.
    fn analyst(&mut self, position: &Position, limits: Limits) -> Analyst<'_> {
        let mut session = self.solver.session(position.rules());
        let limits = if self.effort.threads.is_some() { limits } else { limits.threads(1) };
        session.meter().set_limits(limits.for_each_table());
        Analyst { session, engine: &mut self.engine }
    }

    pub(crate) fn by_rule(&mut self, position: &Position, mark: Mark) -> Option<Choice> {
        let choices = hard::choices(position.board(), position.rules(), mark);
        choices.choose(&mut self.chance).copied().or_else(|| self.any_cell(position))
    }

    #[inline]
    fn any_cell(&mut self, position: &Position) -> Option<Choice> {
        let mut cell = position.board().random_empty(&mut self.chance)?;
        if position.foul_by(position.to_move()?, cell).is_some() {
            cell = position.legal_moves().choose(&mut self.chance)?;
        }
        Some(Choice::by_rule(cell, Reason::Random))
    }
}
