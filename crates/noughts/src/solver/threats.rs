//! The tree for open boards, in which the attacker only builds on its own marks.
//!
//! A win in it is a win, since every defence is tried or lies outside a zone. A failure means nothing.
//!
//! Where the attacker has made no threat, the defender first passes, and the attacker must then win by
//! fours and threes alone. If it can, only the replies in that win's zone are left to refute.
//!
//! Where a mark can hurt its owner, a zone says only that the defender may be given more marks. So no
//! reply's proof serves for another, and a win that rests on a foul, or on a move that is only
//! tolerated, has every cell for its zone.

use std::sync::Arc;

use super::adviser::Adviser;
use super::field::Field;
use super::heuristic::threat_ordering::{Role, ThreatOrdering};
use super::heuristic::weights::Weights;
use super::proof::forks::Fork;
use super::proof::refuted::{Pruned, Refuted};
use super::proof::zones::Zones;
use super::state::{Key, KeyKind, Move, PASS, State, cell_of};
use super::tree::{Child, Expansion, Tree};
use super::value::Proof;
use crate::Rules;
use crate::engine::{Guide, Outlook, Threat};
use crate::limits::Meter;
use crate::rules::Ruling;
use crate::rules::bits::Bits;

pub(super) struct ThreatTree<const N: usize> {
    field: Field<N>,
    weights: Arc<Weights>,
    ordering: ThreatOrdering,
    /// Its twins share it, for as long as a search lasts.
    adviser: Arc<Adviser>,
    passes: usize,
    /// Both sides' moves in a win by fours, if one is known. The attacker tries nothing else.
    run: Vec<Move>,
}

impl<const N: usize> ThreatTree<N> {
    pub fn new(rules: Rules, weights: Arc<Weights>) -> Self {
        ThreatTree {
            field: Field::new(Guide::new(rules)),
            ordering: ThreatOrdering::new(&weights),
            weights,
            adviser: Arc::default(),
            passes: 0,
            run: Vec::new(),
        }
    }

    /// The memory that it takes beside the solver's table.
    pub fn bytes(&self) -> usize {
        self.adviser.bytes()
    }

    /// Has the engine look for a win by fours, which it does far faster than this search would.
    pub fn find_run(&mut self, budget: u64, meter: &mut Meter) -> bool {
        let run =
            meter.within(budget, |meter| self.field.guide.forcing_run(meter)).unwrap_or_default();
        self.run = run.into_iter().map(|point| self.field.move_at(point)).collect();
        !self.run.is_empty()
    }

    /// Whether the attacker seems to be ahead, to the network or after so many nodes of the engine's.
    /// Before those have much to go by, it is by having the first move.
    pub fn is_promising(&mut self, advice: Option<u64>, meter: &mut Meter) -> bool {
        let is_attacking = self.field.state.attacker_to_move;
        match self.field.guide.grid.marks() {
            0 => is_attacking,
            1 => self.field.state.attacker.any(),
            _ => {
                let to_the_engine = advice.and_then(|nodes| self.consult(nodes, meter));
                let to_the_network = self.field.guide.log_odds() > 0.0;
                to_the_engine == Some(is_attacking) || to_the_network == is_attacking
            }
        }
    }

    /// Whether the engine has the mover ahead.
    fn consult(&mut self, nodes: u64, meter: &mut Meter) -> Option<bool> {
        let adviser = Arc::get_mut(&mut self.adviser).expect("no twin outlasts its search");
        adviser.is_mover_ahead((&self.field.position(), self.field.guide.grid.hash()), nodes, meter)
    }

    fn making(&self, side: usize, least: Threat) -> Bits<N> {
        let grid = &self.field.guide.grid;
        self.field.cells(grid.linking().filter(|&point| grid.makes(side, point, least)))
    }

    fn forks(&self, side: usize) -> impl Iterator<Item = Fork<N>> {
        let grid = &self.field.guide.grid;
        grid.open_fours(side).filter_map(move |it| {
            Fork::new(self.field.move_at(it).into(), self.field.cells(grid.completions(side, it)))
        })
    }

    /// The state is won by threats in these cells, for one side or the other.
    fn won(&self, good_move: Option<usize>, cells: Bits<N>) -> Expansion<N> {
        let is_attack = good_move.is_some() == self.field.state.attacker_to_move;
        let zones = if is_attack {
            self.field.counterplay().and(Zones::of(cells))
        } else {
            Zones::of(Bits::ALL)
        };
        Expansion::Settled(Proof { good_move: good_move.map(|bit| bit as Move), zones })
    }

    /// A foul is no child, and stays open unless the proof of a pass covers it.
    fn without_fouls(&self, refuted: Refuted<N>) -> Refuted<N> {
        let grid = &self.field.guide.grid;
        let is_allowed = |&bit: &usize| grid.may_play(grid.mover(), self.field.points[bit]);
        let moves = refuted.moves.iter().filter(is_allowed).collect();
        if moves == refuted.moves {
            refuted
        } else {
            Refuted { moves, pruned: Pruned::Forbidden, ..refuted }
        }
    }

    fn attacks(&self) -> Bits<N> {
        let size = self.field.rules.size();
        if !self.field.state.attacker.any() {
            return Bits::one(size.rows() / 2 * size.cols() + size.cols() / 2)
                & self.field.state.empty;
        }
        self.making(
            self.field.attacker(),
            if self.passes > 0 { Threat::Three } else { Threat::Link },
        )
    }
}

impl<const N: usize> Tree<N> for ThreatTree<N> {
    const EXPECTS_WIN: bool = true;

    fn twin(&self) -> Self {
        let mut twin = ThreatTree::new(self.field.rules, self.weights.clone());
        twin.set_up(&self.field.state);
        ThreatTree { passes: self.passes, adviser: self.adviser.clone(), ..twin }
    }

    fn set_up(&mut self, state: &State<N>) {
        self.field.set_up(state);
        self.passes = 0;
        self.run.clear();
    }

    fn play(&mut self, played: Move) {
        self.field.play(played);
        self.passes += usize::from(played == PASS);
    }

    fn undo(&mut self) {
        self.passes -= usize::from(self.field.undo() == PASS);
    }

    fn state(&self) -> &State<N> {
        &self.field.state
    }

    fn key(&self) -> Key {
        key_of(&self.field.state, self.passes > 0)
    }

    fn key_after(&mut self, played: Move) -> Key {
        key_of(&self.field.state.after(played), self.passes > 0 || played == PASS)
    }

    fn expand(&mut self, _avoid: Bits<N>, children: &mut Vec<Child>) -> Expansion<N> {
        let (grid, attacking) = (&self.field.guide.grid, self.field.state.attacker_to_move);
        let (own, other) = (grid.mover(), grid.mover() ^ 1);
        let wins = |side| self.field.cells(grid.making(side, Threat::Five));
        let (moves, pruned) = match grid.outlook() {
            Outlook::Wins(1) => return self.won(wins(own).first(), Bits::ALL),
            Outlook::Wins(_) => {
                let fork = self.forks(own).next().expect("an open four threatens two cells");
                return self.won(Some(fork.bit), fork.cells());
            }
            Outlook::Loses if wins(other).several() => return self.won(None, wins(other)),
            // The block is forbidden.
            Outlook::Loses => return self.won(None, Bits::ALL),
            Outlook::MustBlock(point) => {
                let block = self.field.move_at(point);
                children.push(Child::forced(block));
                let cell = cell_of(block);
                return Expansion::Children(Refuted::none(
                    cell,
                    cell,
                    Pruned::IgnoreThreat,
                    attacking,
                ));
            }
            _ if attacking && self.field.depth() < self.run.len() => {
                (cell_of(self.run[self.field.depth()]), Pruned::Otherwise)
            }
            Outlook::MustDefend => {
                let (stoppers, forks) = Fork::together(self.forks(other));
                (stoppers | self.making(own, Threat::Four), Pruned::AllowFork(forks))
            }
            Outlook::Free if attacking => (self.attacks(), Pruned::Otherwise),
            Outlook::Free if self.passes > 0 || !self.field.state.empty.any() => {
                return self.won(Some(PASS.into()), Bits::ALL);
            }
            Outlook::Free if self.field.rules.rule().is_monotone() => {
                (self.field.state.empty, Pruned::Dominated(Bits::NONE))
            }
            Outlook::Free => (self.field.state.empty, Pruned::Forbidden),
        };
        let may_pass = matches!(pruned, Pruned::Dominated(_) | Pruned::Forbidden);
        let mut refuted = Refuted::none(moves, moves, pruned, attacking);
        if grid.is_restricted(own) {
            refuted = self.without_fouls(refuted);
        }
        let moves = refuted.moves;
        let moves_at = moves.iter().map(|bit| (bit as Move, self.field.points[bit]));
        let role = Role { is_defender: !attacking, may_pass, has_passed: self.passes > 0 };
        let advised = attacking.then(|| self.adviser.good_move(grid.hash())).flatten();
        self.ordering.weigh(&mut self.field.guide, moves_at, role, advised, children);
        Expansion::Children(refuted)
    }

    #[inline]
    fn complete(&self, proof: Proof<N>) -> Proof<N> {
        let (grid, played) = (&self.field.guide.grid, proof.good_move.unwrap_or(PASS));
        if played != PASS
            && grid.ruling(grid.mover(), self.field.point(played)) == Ruling::Tolerated
        {
            return Proof { zones: Zones::of(Bits::ALL), ..proof };
        }
        proof
    }

    fn failure(&self, refuted: &Refuted<N>) -> Proof<N> {
        Proof::fails(if self.field.state.attacker_to_move {
            Zones::of(Bits::ALL)
        } else {
            refuted.of_attack(self.field.state.empty, self.field.counterplay())
        })
    }

    fn note_success(&mut self, played: Move) {
        self.ordering.note_success((!self.field.state.attacker_to_move).into(), played);
    }

    fn epsilon(&self) -> f32 {
        self.ordering.epsilon((!self.field.state.attacker_to_move).into())
    }
}

fn key_of<const N: usize>(state: &State<N>, has_passed: bool) -> Key {
    state.key(if has_passed { KeyKind::ThreatsAfterPass } else { KeyKind::Threats })
}
