//! How soon a win can be forced: a plain search to a depth, deepened one move at a time.

use super::exact::ExactTree;
use super::proof::zones::Zones;
use super::search::Search;
use super::state::Move;
use super::tree::{Expansion, Tree};
use super::value::{Proof, Value};
use crate::rules::bits::Bits;

impl<const N: usize> Search<'_, N, ExactTree<N>> {
    /// The fewest moves of its own in which the attacker wins; `None` if the search was stopped.
    pub fn moves_to_win(&mut self) -> Option<usize> {
        for moves in 1..=self.tree.state().empty.len() {
            if self.wins_within(moves)? {
                return Some(moves);
            }
        }
        unreachable!("distances are asked for proved wins only")
    }

    fn wins_within(&mut self, moves: usize) -> Option<bool> {
        let (attacking, key) = (self.tree.state().attacker_to_move, self.tree.key());
        let attacker_wins = |proof: Proof<N>| proof.good_move.is_some() == attacking;
        if moves == 1 {
            let (threats, counter) =
                (self.tree.lines.attack().wins, self.tree.lines.defence().wins);
            return Some(if attacking {
                threats.any()
            } else {
                threats.several() && !counter.any()
            });
        }
        let bounded_key = key.mixed(moves as u64, 0);
        match (self.table.get(bounded_key), self.table.get(key)) {
            (Some(Value::Proved(proof)), _) => return Some(attacker_wins(proof)),
            (_, Some(Value::Proved(proof))) if !attacker_wins(proof) => return Some(false),
            _ if self.is_stopped() => return None,
            _ => {}
        }
        let (first, nodes) = (self.children.len(), self.nodes);
        self.count_node();
        // Expanding settles a state for the attacker, or drops a defence, only over two moves or fewer.
        let good_move = match self.tree.expand(Bits::NONE, &mut self.children) {
            Expansion::Settled(proof) => proof.good_move,
            Expansion::Children(_) => {
                self.good_move_within(first, moves - usize::from(attacking))?
            }
        };
        self.children.truncate(first);
        let proof = Proof { good_move, zones: Zones::default() };
        self.store(bounded_key, Value::Proved(proof), self.nodes - nodes);
        Some(attacker_wins(proof))
    }

    fn good_move_within(&mut self, first: usize, moves_left: usize) -> Option<Option<Move>> {
        let attacking = self.tree.state().attacker_to_move;
        self.children[first..]
            .sort_unstable_by_key(|it| (it.numbers.disproof.to_bits(), it.played));
        for index in first..self.children.len() {
            let played = self.children[index].played;
            self.tree.play(played);
            let attacker_wins = self.wins_within(moves_left);
            self.tree.undo();
            if attacker_wins? == attacking {
                return Some(Some(played));
            }
        }
        Some(None)
    }
}
