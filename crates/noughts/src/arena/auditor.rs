use std::ops::ControlFlow;

use super::findings::{Findings, Tries};
use super::{Agent, Audit, sampling, tree};
use crate::{Limits, Rules};

/// 4x4 has ten million positions, and each further cell triples them.
const MOST_CELLS: usize = 16;
const DEFAULT_SAMPLE: usize = 500;

/// Plays every possible opponent against an [`Agent`], on both sides.
///
/// ```
/// use noughts::{Auditor, Level, Mark, Player, Rules};
///
/// let audit = Auditor::new(Rules::CLASSIC).audit(&mut Player::new(Level::Hard, 0)).unwrap();
/// assert!(audit.is_exact() && !audit.is_unbeatable());
/// assert_eq!(audit.side(Mark::O).game().unwrap().moves().len(), 7);
/// ```
#[derive(Clone, Copy, Debug)]
pub struct Auditor {
    rules: Rules,
    tries: Option<usize>,
    sample: Option<usize>,
    seed: u64,
    is_deterministic: bool,
    wants_all_mistakes: bool,
}

impl Auditor {
    /// An auditor for games from the empty board. Beyond 16 cells it takes a sample.
    pub const fn new(rules: Rules) -> Auditor {
        Auditor {
            rules,
            tries: None,
            sample: None,
            seed: 0,
            is_deterministic: false,
            wants_all_mistakes: false,
        }
    }

    /// Sets how many times the agent is asked in each position. By default that is 8, and 32 once it
    /// is seen to use chance; in a sample it is 3.
    pub fn tries(self, tries: impl Into<Option<usize>>) -> Auditor {
        Auditor { tries: tries.into().map(|tries| tries.max(1)), ..self }
    }

    /// Takes your word that the agent always makes the same move in the same position. It is then asked
    /// once in each, and the verdict [is proved](Audit::is_proved).
    pub const fn deterministic(self, is_deterministic: bool) -> Auditor {
        Auditor { is_deterministic, ..self }
    }

    /// Has the audit keep [every mistake](Audit::all_mistakes).
    pub const fn all_mistakes(self, wants_all_mistakes: bool) -> Auditor {
        Auditor { wants_all_mistakes, ..self }
    }

    /// Takes a sample whatever the board: games in which the agent makes about this many moves, 500
    /// by default.
    pub fn sample(self, moves: impl Into<Option<usize>>) -> Auditor {
        Auditor { sample: moves.into(), ..self }
    }

    /// Sets the seed for the agent, and for a sample's opponents.
    pub const fn seed(self, seed: u64) -> Auditor {
        Auditor { seed, ..self }
    }

    /// Audits the agent; `None` if it [stops](super::NoMove::Stop) the run.
    pub fn audit(&self, agent: &mut dyn Agent) -> Option<Audit> {
        self.audit_watched(agent, |_| ControlFlow::Continue(()))
    }

    /// The same, and tells `watcher` how many positions have been judged. If that breaks, the run stops.
    pub fn audit_watched(
        &self,
        agent: &mut dyn Agent,
        mut watcher: impl FnMut(usize) -> ControlFlow<()>,
    ) -> Option<Audit> {
        let area = self.rules.size().area();
        let limits = Limits::default().timeout(None).threads(1).memory(256).plies(false);
        agent.start(self.seed);
        let sample = self.sample.or((area > MOST_CELLS).then_some(DEFAULT_SAMPLE));
        let tries = match self.tries.or(sample.map(|_| sampling::TRIES)) {
            _ if self.is_deterministic => Tries::OnceOnTrust,
            Some(tries) => Tries::Always(tries),
            None => Tries::UntilChanceShows,
        };
        let limits = limits.nodes(sample.map(|_| sampling::nodes_for(self.rules)));
        let findings = Findings::new(agent, tries, self.wants_all_mistakes, limits, &mut watcher);
        match sample {
            Some(moves) => sampling::audit(findings, self.rules, moves, self.seed).ok(),
            None => tree::audit(findings, self.rules).ok(),
        }
    }
}
