//! The two trees of the whole game, as a prover needs them: one for freestyle, and one for the other rules.

use std::io;
use std::sync::Arc;

use super::certificate::{Oracle, PlainWalk, Strategy, Walk};
use super::exact::ExactTree;
use super::heuristic::weights::Weights;
use super::plain::PlainTree;
use super::proof::hypergraph::{Hypergraph, Layout};
use super::proof::settle;
use super::search::Search;
use super::state::Move;
use super::tree::Tree;
use super::value::Proof;

pub(super) trait WholeTree<const N: usize>: Tree<N> + Sized {
    fn new(layout: Arc<Layout<N>>, weights: Arc<Weights>) -> Self;

    /// Of a state that has just been set up.
    fn lines(&self) -> &Hypergraph<N>;

    /// One by a rule that is quicker to apply than the table is to ask.
    fn evident_proof(&self) -> Option<Proof<N>>;

    /// Sets up the state after the defender's move, with that side as the attacker.
    fn turn_the_tables(&mut self, played: Move);

    /// For an attacker that is known to win; `None` if the search was stopped.
    fn plies_to_win(search: &mut Search<N, Self>) -> Option<usize>;

    /// In the steps that its rule allows. The oracle's tree is this one, or that of threats.
    fn write_strategy(oracle: Oracle<N, impl Tree<N>>) -> io::Result<Strategy>;
}

impl<const N: usize> WholeTree<N> for ExactTree<N> {
    fn new(layout: Arc<Layout<N>>, weights: Arc<Weights>) -> Self {
        ExactTree::new(layout, weights)
    }

    fn lines(&self) -> &Hypergraph<N> {
        &self.lines
    }

    #[inline]
    fn evident_proof(&self) -> Option<Proof<N>> {
        settle::by_threats(&self.lines).or_else(|| settle::by_potential(&self.lines))
    }

    #[inline]
    fn turn_the_tables(&mut self, played: Move) {
        self.lines.play(played);
        self.lines.swap_roles();
    }

    fn plies_to_win(search: &mut Search<N, Self>) -> Option<usize> {
        Some(2 * search.moves_to_win()? - usize::from(search.tree.state().attacker_to_move))
    }

    fn write_strategy(oracle: Oracle<N, impl Tree<N>>) -> io::Result<Strategy> {
        Walk::new(oracle).strategy()
    }
}

impl<const N: usize> WholeTree<N> for PlainTree<N> {
    fn new(layout: Arc<Layout<N>>, weights: Arc<Weights>) -> Self {
        PlainTree::new(layout, weights)
    }

    fn lines(&self) -> &Hypergraph<N> {
        PlainTree::lines(self)
    }

    fn evident_proof(&self) -> Option<Proof<N>> {
        None
    }

    fn turn_the_tables(&mut self, played: Move) {
        let rule = self.rules().rule();
        self.set_up(&self.state().after(played).with_roles_swapped(rule));
    }

    fn plies_to_win(search: &mut Search<N, Self>) -> Option<usize> {
        search.plies_to_win()
    }

    fn write_strategy(oracle: Oracle<N, impl Tree<N>>) -> io::Result<Strategy> {
        PlainWalk::new(oracle).strategy()
    }
}
