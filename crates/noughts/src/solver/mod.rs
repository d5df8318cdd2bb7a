//! Proved results. `docs/solver.md` explains the method and why each rule of it is sound.
//!
//! From the top down:
//!
//! - [`inquiry`] turns "what is the result?" into questions of the form "can this side force a win?"
//! - A [`prover`] answers them: the [`bit_prover`] puts each to a proof-number [`search`], with an
//!   [`allotment`] of nodes.
//! - The [`driver`] gives the search its threads and its [`transposition`] table.
//! - The search walks one of two [`tree`]s: the [`exact`] one, or that of [`threats`] on open boards,
//!   which has the engine for an [`adviser`]. Where a mark can hurt its owner, the [`plain`] tree
//!   takes the exact one's place.
//! - Except under renju, the [`attack`] takes over from the tree of threats where a win is slow to come.
//! - A tree settles a node by the rules in [`proof`], or has [`heuristic`] order its moves.
//!
//! Once a result is known, [`certificate`] writes it out. A long solve has a [`checkpoint`], or is
//! [`split`] among machines.

mod adviser;
mod allotment;
mod answer;
mod attack;
mod batch;
mod bit_prover;
mod certificate;
#[doc(hidden)]
mod checkpoint;
mod distance;
mod driver;
mod exact;
mod field;
mod gauge;
mod heuristic;
mod inquiry;
mod main_line;
mod node;
mod pace;
mod plain;
mod proof;
mod prover;
mod question;
mod search;
mod session;
mod shared;
#[doc(hidden)]
mod split;
mod state;
mod threats;
mod transposition;
mod tree;
mod value;
mod whole;
mod words;

use std::fmt;
use std::io::{self, BufWriter, Write};
use std::ops::ControlFlow;
use std::sync::Arc;

pub use answer::{Analysis, MoveResult, Solution};
#[doc(hidden)]
pub use checkpoint::{Checkpoint, CheckpointError};
#[doc(hidden)]
pub use heuristic::weights::Weights;
use prover::Prover;
pub(crate) use session::Session;
#[doc(hidden)]
pub use split::{Job, Report, Split};

use crate::limits::{Meter, Watcher};
use crate::{Limits, Position, Progress, Rules};

/// Finds the result of a position under best play. An answer is proved, or it is `None`.
///
/// A solver remembers what it has proved, so keep one for related positions.
///
/// ```
/// use noughts::{Limits, Mark, Outcome, Position, Solver};
///
/// let position: Position = "5x6k4".parse()?;
/// let solution = Solver::new(Limits::default()).solve(&position);
/// assert_eq!(solution.result(), Some(Outcome::Win(Mark::X)));
/// # Ok::<(), noughts::ReadError>(())
/// ```
pub struct Solver {
    limits: Limits,
    watcher: Option<Watcher>,
    weights: Arc<Weights>,
    prover: Option<(Rules, Box<dyn Prover>)>,
    /// One for each thread, while positions are being shared out.
    workers: Vec<Solver>,
}

impl Solver {
    /// A solver that keeps to these limits for each position.
    pub fn new(limits: Limits) -> Solver {
        Solver {
            limits,
            watcher: None,
            weights: Weights::fitted(),
            prover: None,
            workers: Vec::new(),
        }
    }

    /// It keeps what it has proved.
    pub(crate) fn limited(self, limits: Limits) -> Solver {
        Solver { limits, ..self }
    }

    /// Has `watcher` called about once a millisecond during a search, on the caller's thread.
    /// If it breaks, the search ends with what is known so far.
    ///
    /// ```
    /// use std::ops::ControlFlow;
    ///
    /// let mut solver = noughts::Solver::new(Default::default()).watch(|_| ControlFlow::Break(()));
    /// assert_eq!(solver.solve(&"9x9k5".parse()?).result(), None);
    /// # Ok::<(), noughts::ReadError>(())
    /// ```
    pub fn watch(
        mut self,
        watcher: impl FnMut(Progress) -> ControlFlow<()> + Send + 'static,
    ) -> Solver {
        self.watcher = Some(Box::new(watcher));
        self
    }

    /// With weights that are on trial.
    #[doc(hidden)]
    pub fn guided_by(self, weights: Weights) -> Solver {
        Solver { weights: Arc::new(weights), prover: None, ..self }
    }

    /// The result, and a move that keeps it.
    pub fn solve(&mut self, position: &Position) -> Solution {
        let mut session = self.session(position.rules());
        let solution = session.solve(position);
        session.with_line(position, solution)
    }

    /// Writes a proof of the result, which the crate `noughts-verify` can check. That is quickest just
    /// after [`solve`](Solver::solve). The limits are for finding the result, and not for writing it out.
    ///
    /// ```
    /// let mut proof = Vec::new();
    /// noughts::Solver::new(Default::default()).write_proof(&"5x5k4".parse()?, &mut proof)?;
    /// assert!(noughts_verify::verify(&proof[..], 1024)?.is_valid());
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    ///
    /// # Errors
    ///
    /// Those of writing; [`TimedOut`](io::ErrorKind::TimedOut) if the result is unknown within the
    /// limits; and [`Interrupted`](io::ErrorKind::Interrupted) if the watcher breaks during the writing.
    pub fn write_proof(&mut self, position: &Position, proof: impl Write) -> io::Result<()> {
        let mut session = self.session(position.rules());
        let unknown = || io::Error::new(io::ErrorKind::TimedOut, "the result is unknown");
        let result = session.solve(position).result.ok_or_else(unknown)?;
        let Session { prover, mut meter } = session;
        meter.set_limits(meter.limits.timeout(None).nodes(None));
        let mut out = BufWriter::with_capacity(1 << 16, proof);
        certificate::write(position, result, &mut out, |question, out| {
            prover.write_strategy(question, out, &mut meter)
        })
    }

    /// The result of every move.
    ///
    /// ```
    /// use noughts::{Outcome, Solver};
    ///
    /// let analysis = Solver::new(Default::default()).analyze(&"X../.../...".parse()?);
    /// let holds = analysis.moves().iter().filter(|it| it.result() == Some(Outcome::Draw));
    /// assert_eq!(holds.map(|it| it.cell().to_string()).collect::<Vec<_>>(), ["b2"]);
    /// # Ok::<(), noughts::ReadError>(())
    /// ```
    pub fn analyze(&mut self, position: &Position) -> Analysis {
        self.session(position.rules()).analyze(position)
    }

    /// Solves many positions, shared among the threads, and hands over the solutions in order.
    /// If the [watcher](Solver::watch) breaks, those not yet begun are left out.
    pub fn solve_each(&mut self, positions: &[Position], each: impl FnMut(Solution)) {
        batch::run(self, positions, Solver::solve, each);
    }

    /// As [`solve_each`](Solver::solve_each), with the result of every move.
    pub fn analyze_each(&mut self, positions: &[Position], each: impl FnMut(Analysis)) {
        batch::run(self, positions, Solver::analyze, each);
    }

    /// The same for any other job.
    pub(crate) fn each<T: Send>(
        &mut self,
        positions: &[Position],
        job: fn(&mut Solver, &Position) -> T,
        each: impl FnMut(T),
    ) {
        batch::run(self, positions, job, each);
    }

    /// Forgets what it has proved.
    pub(crate) fn clear(&mut self) {
        self.prover = None;
    }

    /// Starts the clock.
    pub(crate) fn session(&mut self, rules: Rules) -> Session<'_> {
        // The workers' tables would count against the memory limit too.
        self.workers.clear();
        self.prover.take_if(|(last, _)| *last != rules);
        let (_, prover) =
            self.prover.get_or_insert_with(|| (rules, bit_prover::for_rules(rules, &self.weights)));
        Session { prover: prover.as_mut(), meter: Meter::start(self.limits, self.watcher.as_mut()) }
    }
}

impl fmt::Debug for Solver {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Solver").field("limits", &self.limits).finish_non_exhaustive()
    }
}
