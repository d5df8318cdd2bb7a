//! The whole game's tree under exactly `k` and renju, where a mark can hurt its owner.
//!
//! It has none of the [exact](super::exact) tree's zones, passes and dominated cells. Its key is the
//! whole board. `docs/solver.md` argues each shortcut that is left.

use std::sync::Arc;

use super::heuristic::ordering::Ordering;
use super::heuristic::weights::Weights;
use super::proof::forks::Fork;
use super::proof::hypergraph::{Hypergraph, Layout};
use super::proof::pairing::Pairing;
use super::proof::refuted::{Pruned, Refuted};
use super::proof::survey::Survey;
use super::proof::zones::Zones;
use super::proof::{moves, settle};
use super::state::{Key, KeyKind, Move, PASS, State};
use super::tree::{Child, Expansion, Tree};
use super::value::Proof;
use crate::Rules;
use crate::rules::bits::Bits;

pub(super) struct PlainTree<const N: usize> {
    state: State<N>,
    earlier: Vec<State<N>>,
    /// Of the state that was last set up or looked at.
    survey: Survey<N>,
    pairing: Pairing<N>,
    weights: Arc<Weights>,
    ordering: Ordering<N>,
}

/// What the side to move can do.
pub(super) enum Turn<const N: usize> {
    Wins(Move),
    /// Every move is forbidden.
    Fouls,
    BoardIsFull,
    /// Any other move is a foul, is the same as one of these, or loses to the next move.
    Plays(Bits<N>),
}

impl<const N: usize> PlainTree<N> {
    pub fn new(layout: Arc<Layout<N>>, weights: Arc<Weights>) -> Self {
        PlainTree {
            state: State::default(),
            earlier: Vec::new(),
            ordering: Ordering::new(layout.rules, &weights),
            survey: Survey::new(layout),
            pairing: Pairing::default(),
            weights,
        }
    }

    pub fn rules(&self) -> Rules {
        self.survey.lines.layout.rules
    }

    /// Of a state that has just been set up.
    pub fn lines(&self) -> &Hypergraph<N> {
        debug_assert!(*self.survey.lines.state() == self.state, "no search has moved on from it");
        &self.survey.lines
    }

    pub fn turn(&mut self) -> Turn<N> {
        self.survey.take_up(&self.state);
        let lines = &self.survey.lines;
        if let Some(bit) = lines.own().wins.first() {
            return Turn::Wins(bit as Move);
        } else if !self.state.empty.any() {
            return Turn::BoardIsFull;
        }
        let allowed = self.state.empty - self.survey.forbidden();
        if !allowed.any() {
            return Turn::Fouls;
        } else if lines.theirs().wins.any() {
            // If the block is forbidden, or there are two to make, one move is as bad as another.
            let blocks = lines.theirs().wins & allowed;
            return Turn::Plays(if blocks.any() { blocks } else { allowed }.lowest());
        }
        let idle = self.survey.idle();
        let distinct = allowed - (idle - idle.lowest());
        Turn::Plays(distinct - moves::mirrored(lines, distinct))
    }

    /// A fork wins. Against one that is coming, a move must stop it or make a threat.
    fn heeding_forks(&self, moves: Bits<N>) -> Bits<N> {
        let (survey, lines, mover) = (&self.survey, &self.survey.lines, self.state.mover());
        if let Some(fork) = survey.forks(lines.own(), mover).next() {
            return Bits::one(fork.bit);
        }
        let (stoppers, _) = Fork::together(survey.forks(lines.theirs(), mover.other()));
        moves & (stoppers | lines.own().forcing)
    }
}

/// The proof holds for this very board, and says nothing of any other.
fn proved<const N: usize>(good_move: Option<Move>) -> Proof<N> {
    Proof { good_move, zones: Zones::of(Bits::ALL) }
}

impl<const N: usize> Tree<N> for PlainTree<N> {
    const EXPECTS_WIN: bool = false;

    fn twin(&self) -> Self {
        let mut twin = PlainTree::new(self.survey.lines.layout.clone(), self.weights.clone());
        twin.set_up(&self.state);
        twin
    }

    fn set_up(&mut self, state: &State<N>) {
        self.state = *state;
        self.earlier.clear();
        self.ordering.path.clear();
        self.survey.take_up(state);
    }

    fn play(&mut self, played: Move) {
        self.earlier.push(self.state);
        self.state = self.state.after(played);
        self.ordering.path.push(played);
    }

    fn undo(&mut self) {
        self.state = self.earlier.pop().expect("a move was made");
        self.ordering.path.pop();
    }

    fn state(&self) -> &State<N> {
        &self.state
    }

    fn key(&self) -> Key {
        self.state.key(KeyKind::Plain)
    }

    fn expand(&mut self, _avoid: Bits<N>, children: &mut Vec<Child>) -> Expansion<N> {
        let attacking = self.state.attacker_to_move;
        let mut moves = match self.turn() {
            Turn::Wins(played) => return Expansion::Settled(proved(Some(played))),
            Turn::Fouls => return Expansion::Settled(proved(None)),
            Turn::BoardIsFull => return Expansion::Settled(proved((!attacking).then_some(PASS))),
            Turn::Plays(moves) => moves,
        };
        let lines = &self.survey.lines;
        let is_forced = lines.theirs().wins.any();
        let has_lines = lines.attack().gaps.any();
        // A line with one empty cell holds no pair.
        let lacking =
            if has_lines && (attacking || !is_forced) { self.pairing.find(lines) } else { 0 };
        // The defender may not pass, so its own turn is never settled in this way.
        if attacking
            && self.survey.is_defender_free()
            && (lacking == 0 || settle::by_potential(lines).is_some())
        {
            return Expansion::Settled(proved(None));
        }
        if !is_forced {
            moves = self.heeding_forks(moves);
        }
        if moves.several() {
            let short_groups = has_lines.then(|| self.pairing.short_groups()).into_iter().flatten();
            self.ordering.weigh(lines, moves, lacking, short_groups, children);
        } else {
            children.extend(moves.first().map(|bit| Child::forced(bit as Move)));
        }
        Expansion::Children(Refuted::none(moves, moves, Pruned::Otherwise, attacking))
    }

    fn failure(&self, _: &Refuted<N>) -> Proof<N> {
        proved(None)
    }

    fn note_success(&mut self, played: Move) {
        self.ordering.note_success(self.state.attacker_to_move, played);
    }

    fn epsilon(&self) -> f32 {
        self.ordering.epsilon(self.state.attacker_to_move)
    }
}
