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

use super::heuristic::threat_ordering::{Role, ThreatOrdering};
use super::heuristic::weights::Weights;
use super::proof::forks::Fork;
use super::proof::refuted::{Pruned, Refuted};
use super::proof::zones::Zones;
use super::state::{Key, KeyKind, Move, PASS, State, cell_of};
use super::tree::{Child, Expansion, Tree};
use super::value::Proof;
use crate::engine::{Guide, Outlook, Point, Threat, point_of};
use crate::limits::Meter;
use crate::rules::Ruling;
use crate::rules::bits::Bits;
use crate::{Position, Rules};

pub(super) struct ThreatTree<const N: usize> {
    rules: Rules,
    guide: Guide,
    /// The grid's point for each cell.
    points: Vec<Point>,
    weights: Arc<Weights>,
    ordering: ThreatOrdering,
    state: State<N>,
    /// Each move, with the state before it.
    path: Vec<(Move, State<N>)>,
    passes: usize,
    /// Both sides' moves in a win by fours, if one is known. The attacker tries nothing else.
    run: Vec<Move>,
}

impl<const N: usize> ThreatTree<N> {
    pub fn new(rules: Rules, weights: Arc<Weights>) -> Self {
        ThreatTree {
            rules,
            guide: Guide::new(rules),
            points: rules.size().cells().map(point_of).collect(),
            ordering: ThreatOrdering::new(&weights),
            weights,
            state: State::default(),
            path: Vec::new(),
            passes: 0,
            run: Vec::new(),
        }
    }

    /// Has the engine look for a win by fours, which it does far faster than this search would.
    pub fn find_run(&mut self, budget: u64, meter: &mut Meter) -> bool {
        let run = meter.within(budget, |meter| self.guide.forcing_run(meter)).unwrap_or_default();
        self.run = run.into_iter().map(|point| self.bit(point) as Move).collect();
        !self.run.is_empty()
    }

    /// Whether the attacker seems to be ahead: by the network, or before that has much to go by, by
    /// having the first move.
    pub fn is_promising(&mut self) -> bool {
        match self.guide.grid.marks() {
            0 => self.state.attacker_to_move,
            1 => self.state.attacker.any(),
            _ => (self.guide.log_odds() > 0.0) == self.state.attacker_to_move,
        }
    }

    /// Its side on the engine's grid.
    #[inline]
    fn attacker(&self) -> usize {
        self.state.is_attacker_o.into()
    }

    #[inline]
    fn bit(&self, point: Point) -> usize {
        point / 32 * self.rules.size().cols() + point % 32
    }

    #[inline]
    fn cells(&self, points: impl Iterator<Item = Point>) -> Bits<N> {
        let mut cells = Bits::NONE;
        points.for_each(|point| cells.insert(self.bit(point)));
        cells
    }

    fn making(&self, side: usize, least: Threat) -> Bits<N> {
        let grid = &self.guide.grid;
        self.cells(grid.linking().filter(|&point| grid.makes(side, point, least)))
    }

    fn forks(&self, side: usize) -> impl Iterator<Item = Fork<N>> {
        let grid = &self.guide.grid;
        grid.open_fours(side)
            .filter_map(move |it| Fork::new(self.bit(it), self.cells(grid.completions(side, it))))
    }

    /// The cells of the defender's lines that are two short, and three.
    fn counterplay(&self) -> Zones<N> {
        let (grid, defender) = (&self.guide.grid, self.attacker() ^ 1);
        let outer = self.cells(grid.linking().filter(|&point| grid.makes_three(defender, point)));
        let makes_four = |&bit: &usize| grid.makes(defender, self.points[bit], Threat::Four);
        Zones { inner: outer.iter().filter(makes_four).collect(), outer }
    }

    /// The state is won by threats in these cells, for one side or the other.
    fn won(&self, good_move: Option<usize>, cells: Bits<N>) -> Expansion<N> {
        let is_attack = good_move.is_some() == self.state.attacker_to_move;
        let zones =
            if is_attack { self.counterplay().and(Zones::of(cells)) } else { Zones::of(Bits::ALL) };
        Expansion::Settled(Proof { good_move: good_move.map(|bit| bit as Move), zones })
    }

    /// A foul is no child, and stays open unless the proof of a pass covers it.
    fn without_fouls(&self, refuted: Refuted<N>) -> Refuted<N> {
        let grid = &self.guide.grid;
        let is_allowed = |&bit: &usize| grid.may_play(grid.mover(), self.points[bit]);
        let moves = refuted.moves.iter().filter(is_allowed).collect();
        if moves == refuted.moves {
            refuted
        } else {
            Refuted { moves, pruned: Pruned::Forbidden, ..refuted }
        }
    }

    fn attacks(&self) -> Bits<N> {
        let size = self.rules.size();
        if !self.state.attacker.any() {
            return Bits::one(size.rows() / 2 * size.cols() + size.cols() / 2) & self.state.empty;
        }
        self.making(self.attacker(), if self.passes > 0 { Threat::Three } else { Threat::Link })
    }
}

impl<const N: usize> Tree<N> for ThreatTree<N> {
    const EXPECTS_WIN: bool = true;

    fn twin(&self) -> Self {
        let mut twin = ThreatTree::new(self.rules, self.weights.clone());
        twin.set_up(&self.state);
        ThreatTree { passes: self.passes, ..twin }
    }

    fn set_up(&mut self, state: &State<N>) {
        let board = state.board(self.rules.size());
        self.guide.set_up(&Position::unrefereed(board, self.rules, state.mover()));
        (self.state, self.passes) = (*state, 0);
        self.path.clear();
        self.run.clear();
    }

    fn play(&mut self, played: Move) {
        self.path.push((played, self.state));
        self.state = self.state.after(played);
        self.passes += usize::from(played == PASS);
        match self.points.get(usize::from(played)) {
            Some(&point) => self.guide.grid.play(point),
            None => self.guide.grid.pass(),
        }
    }

    fn undo(&mut self) {
        let (played, state) = self.path.pop().expect("a move was made");
        self.state = state;
        self.passes -= usize::from(played == PASS);
        if played == PASS { self.guide.grid.pass() } else { self.guide.undo() }
    }

    fn state(&self) -> &State<N> {
        &self.state
    }

    fn key(&self) -> Key {
        key_of(&self.state, self.passes > 0)
    }

    fn key_after(&mut self, played: Move) -> Key {
        key_of(&self.state.after(played), self.passes > 0 || played == PASS)
    }

    fn expand(&mut self, _avoid: Bits<N>, children: &mut Vec<Child>) -> Expansion<N> {
        let (grid, attacking) = (&self.guide.grid, self.state.attacker_to_move);
        let (own, other) = (grid.mover(), grid.mover() ^ 1);
        let wins = |side| self.cells(grid.making(side, Threat::Five));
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
                children.push(Child::forced(self.bit(point) as Move));
                let cell = Bits::one(self.bit(point));
                return Expansion::Children(Refuted::none(
                    cell,
                    cell,
                    Pruned::IgnoreThreat,
                    attacking,
                ));
            }
            _ if attacking && self.path.len() < self.run.len() => {
                (cell_of(self.run[self.path.len()]), Pruned::Otherwise)
            }
            Outlook::MustDefend => {
                let (stoppers, forks) = Fork::together(self.forks(other));
                (stoppers | self.making(own, Threat::Four), Pruned::AllowFork(forks))
            }
            Outlook::Free if attacking => (self.attacks(), Pruned::Otherwise),
            Outlook::Free if self.passes > 0 || !self.state.empty.any() => {
                return self.won(Some(PASS.into()), Bits::ALL);
            }
            Outlook::Free if self.rules.rule().is_monotone() => {
                (self.state.empty, Pruned::Dominated(Bits::NONE))
            }
            Outlook::Free => (self.state.empty, Pruned::Forbidden),
        };
        let may_pass = matches!(pruned, Pruned::Dominated(_) | Pruned::Forbidden);
        let mut refuted = Refuted::none(moves, moves, pruned, attacking);
        if grid.is_restricted(own) {
            refuted = self.without_fouls(refuted);
        }
        let moves = refuted.moves;
        let moves_at = moves.iter().map(|bit| (bit as Move, self.points[bit]));
        let role = Role { is_defender: !attacking, may_pass, has_passed: self.passes > 0 };
        self.ordering.weigh(&mut self.guide, moves_at, role, children);
        Expansion::Children(refuted)
    }

    #[inline]
    fn complete(&self, proof: Proof<N>) -> Proof<N> {
        let (grid, played) = (&self.guide.grid, proof.good_move.unwrap_or(PASS));
        let is_tolerated = |&point| grid.ruling(grid.mover(), point) == Ruling::Tolerated;
        if self.points.get(usize::from(played)).is_some_and(is_tolerated) {
            return Proof { zones: Zones::of(Bits::ALL), ..proof };
        }
        proof
    }

    fn failure(&self, refuted: &Refuted<N>) -> Proof<N> {
        Proof::fails(if self.state.attacker_to_move {
            Zones::of(Bits::ALL)
        } else {
            refuted.of_attack(self.state.empty, self.counterplay())
        })
    }

    fn note_success(&mut self, played: Move) {
        self.ordering.note_success((!self.state.attacker_to_move).into(), played);
    }

    fn epsilon(&self) -> f32 {
        self.ordering.epsilon((!self.state.attacker_to_move).into())
    }
}

fn key_of<const N: usize>(state: &State<N>, has_passed: bool) -> Key {
    state.key(if has_passed { KeyKind::ThreatsAfterPass } else { KeyKind::Threats })
}
