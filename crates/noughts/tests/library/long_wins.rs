//! Wins on open boards that take quiet moves, and so the attack. The checker has the last word.

use std::ops::ControlFlow;

use noughts::{Mark, Outcome, Progress, Solver};

use crate::long_solves::proof_in_parts;
use crate::proofs::{assert_proves, one_thread, proof_by};
use crate::support::cases;

const X_WINS: Outcome = Outcome::Win(Mark::X);
const OPENING: &str = "15x15k5 h8 a1 g7";

/// Only the attack's proofs forget steps in freestyle.
fn is_the_attacks(proof: &str) -> bool {
    proof.contains("\nforget ")
}

#[test]
fn one_thread_writes_the_same_proof_each_time() {
    let position = OPENING.parse().unwrap();
    let [first, second] = [(); 2].map(|()| proof_by(&mut Solver::new(one_thread()), &position));
    assert!(is_the_attacks(&first) && first == second);
}

#[test]
fn it_carries_on_from_checkpoints_and_keeps_its_steps() {
    let position = OPENING.parse().unwrap();
    let proof = proof_in_parts(position, 2, 5);
    assert_proves(&proof, &position, X_WINS);
    assert!(is_the_attacks(&proof));
}

#[test]
fn it_writes_the_proof_of_a_long_win_that_the_tree_of_threats_found() {
    let position = "15x15k5 g10 g6 d5 f3 h8".parse().unwrap();
    let mut solver = Solver::new(one_thread().nodes(60_000));
    let result = solver.solve(&position).result().unwrap();
    let proof = proof_by(&mut solver, &position);
    assert_proves(&proof, &position, result);
    assert!(proof.len() < 1 << 20, "{}", proof.len());
}

/// New weights can make one of them a hundred times as dear. `scripts/tune` is then the cure.
#[test]
fn every_win_from_a_real_game_is_found_in_few_nodes() {
    for [game, result] in cases("wins.tsv") {
        let solution = Solver::new(one_thread().nodes(70_000)).solve(&game.parse().unwrap());
        assert_eq!(solution.result().map(Outcome::name), Some(&*result), "{game}");
    }
}

#[test]
fn the_losers_attempts_do_not_set_progress_back() {
    let (sender, shares) = std::sync::mpsc::channel();
    let watcher = move |progress: Progress| {
        sender.send(progress.done()).map_or(ControlFlow::Break(()), ControlFlow::Continue)
    };
    Solver::new(one_thread()).watch(watcher).solve(&OPENING.parse().unwrap());
    let shares: Vec<f64> = shares.iter().collect();
    let last_third = &shares[2 * shares.len() / 3..];
    assert!(last_third.iter().all(|&it| it > 0.1), "{last_third:?}");
}

#[test]
fn with_no_memory_the_search_goes_on_without_it() {
    let position = OPENING.parse().unwrap();
    let solution = Solver::new(one_thread().memory(0).nodes(50_000)).solve(&position);
    assert_eq!((solution.result(), solution.effort().nodes()), (None, 50_000));
}
