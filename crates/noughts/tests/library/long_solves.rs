//! Solves that are watched, stopped and resumed, or split among workers.

use std::ops::ControlFlow;
use std::time::Duration;

use noughts::{CheckpointError, Outcome, Position, Progress, Solver, Split};

use crate::proofs::{assert_proves, one_thread, proof_by};

/// Nodes end each job, so that a solve is split in the same way on any machine.
fn unsplit(position: Position) -> Split {
    Split::new(position, Duration::from_secs(3600))
}

fn save(solver: &mut Solver, split: &mut Split) -> (Vec<u8>, noughts::Solution) {
    let mut saved = Vec::new();
    let (solution, written) = solver.solve_saving(split, Duration::MAX, |checkpoint| {
        saved.clear();
        checkpoint.write(&mut saved)
    });
    written.unwrap();
    (saved, solution)
}

/// As a cluster's worker would. Says whether there was a job.
fn do_a_job(split: &mut Split, worker: &mut Solver) -> bool {
    let done = split.wanted(1).first().map(|job| (job.id, worker.work(job, true).unwrap()));
    done.map(|(id, report)| split.learn(id, report)).is_some()
}

fn joined_proof(split: &Split) -> String {
    let mut proof = Vec::new();
    Solver::new(one_thread().nodes(1)).write_proof_of(split, &mut proof).unwrap();
    String::from_utf8(proof).unwrap()
}

#[test]
fn a_result_outlives_a_failure_to_save() {
    let mut split = unsplit("5x5k4".parse().unwrap());
    let (solution, saved) =
        Solver::new(one_thread()).solve_saving(&mut split, Duration::MAX, |_| Err("full"));
    assert_eq!((solution.result(), saved), (Some(Outcome::Draw), Err("full")));
}

/// Solves it a `parts`th of its nodes at a time, each from the last checkpoint, and in under `most` times
/// those nodes in all. The proof comes from the final checkpoint alone.
pub fn proof_in_parts(position: Position, parts: u64, most: u64) -> String {
    let whole = Solver::new(one_thread()).solve(&position).effort().nodes();
    let solver = || Solver::new(one_thread().nodes(whole / parts));
    let (mut saved, mut solution) = save(&mut solver(), &mut unsplit(position));
    assert_eq!(solution.result(), None);
    while solution.result().is_none() {
        let (mut solver, mut split) = (solver(), unsplit(position));
        solver.resume(&mut split, &saved[..]).unwrap();
        let before = split.effort();
        (saved, solution) = save(&mut solver, &mut split);
        assert!((before.nodes()..most * whole).contains(&solution.effort().nodes()));
    }
    let mut solver = Solver::new(one_thread().nodes(1));
    solver.resume(&mut unsplit(position), &saved[..]).unwrap();
    proof_by(&mut solver, &position)
}

#[test]
fn a_solve_carries_on_from_checkpoints_and_has_a_proof() {
    let position = "4x7k4".parse().unwrap();
    assert_proves(&proof_in_parts(position, 5, 2), &position, Outcome::Draw);
}

#[test]
fn a_checkpoint_that_does_not_fit_is_refused() {
    let position = "5x5k4".parse().unwrap();
    let (mut solver, mut split) = (Solver::new(one_thread().nodes(20)), unsplit(position));
    do_a_job(&mut split, &mut solver);
    let (saved, _) = save(&mut solver, &mut split);
    let resume = |position: &Position, bytes: &[u8]| {
        Solver::new(one_thread().memory(1)).resume(&mut unsplit(*position), bytes)
    };
    assert!(matches!(resume(&"5x5k3".parse().unwrap(), &saved), Err(CheckpointError::Position(_))));
    assert!(matches!(resume(&position, b"noughts checkpoint 0\n"), Err(CheckpointError::Version)));
    for at in 0..saved.len() {
        let mut damaged = saved.clone();
        damaged[at] ^= 4;
        assert!(
            resume(&position, &damaged).is_err() && resume(&position, &saved[..at]).is_err(),
            "{at}"
        );
    }
}

#[test]
fn a_split_solve_joins_its_proofs() {
    for (game, result) in [
        ("4x7k4", "draw"),
        ("4x8k4 d2 e2", "draw"),
        ("4x9k4 e2 a1", "x_wins"),
        ("XXX/OO./...", "x_wins"),
        ("5x5k4 exact a1", "draw"),
        ("5x5k5 renju a1 c3 e5 b2 a3 d1", "draw"),
    ] {
        let position: Position = game.parse().unwrap();
        let (mut split, mut worker) = (unsplit(position), Solver::new(one_thread().nodes(1500)));
        while do_a_job(&mut split, &mut worker) {}
        let found = split.solution().result().unwrap();
        assert_eq!(found.name(), result);
        assert_proves(&joined_proof(&split), &position, found);
    }
}

#[test]
fn idle_workers_get_other_moves_where_one_would_do() {
    let mut split = unsplit("4x8k4 d2".parse().unwrap());
    let mut worker = Solver::new(one_thread().nodes(300));
    while split.wanted(1).len() == split.unsettled().len() {
        assert!(do_a_job(&mut split, &mut worker));
    }
    let ids = |workers| Vec::from_iter(split.wanted(workers).iter().map(|job| job.id));
    let (needed, more) = (ids(1), ids(ids(1).len() + 1));
    assert!(more.starts_with(&needed) && more.len() == needed.len() + 1);
}

#[test]
fn a_solve_moves_between_one_machine_and_workers_and_loses_little() {
    let position = "4x7k4".parse().unwrap();
    let whole = Solver::new(one_thread()).solve(&position).effort().nodes();
    let resumed = |saved: &[u8], nodes: u64, mut split: Split| {
        let mut solver = Solver::new(one_thread().nodes(nodes));
        solver.resume(&mut split, saved).unwrap();
        (solver, split)
    };
    let (saved, _) =
        save(&mut Solver::new(one_thread().nodes(whole * 6 / 10)), &mut unsplit(position));

    let (mut client, mut split) = resumed(&saved, 1, Split::new(position, Duration::from_secs(1)));
    client.hand_over(&mut split).unwrap();
    assert!(do_a_job(&mut split, &mut Solver::new(one_thread().nodes(100))));
    // The table is left behind, so only the graph can spare the work.
    let mut saved = Vec::new();
    Solver::new(one_thread()).checkpoint(&split).write(&mut saved).unwrap();

    // No job runs out of time now, so a busy machine takes the same nodes.
    let (mut solver, mut split) = resumed(&saved, whole * 3 / 4, unsplit(position));
    assert_eq!(save(&mut solver, &mut split).1.result(), Some(Outcome::Draw));
    assert_proves(&joined_proof(&split), &position, Outcome::Draw);
}

#[test]
fn progress_says_how_much_is_done() {
    let (sender, shares) = std::sync::mpsc::channel();
    let watcher = move |progress: Progress| {
        sender.send(progress.done()).map_or(ControlFlow::Break(()), ControlFlow::Continue)
    };
    Solver::new(one_thread()).watch(watcher).solve(&"4x7k4".parse().unwrap());
    let shares: Vec<f64> = shares.iter().collect();
    assert!(
        shares[0] < 0.2 && shares.iter().any(|&it| it > 0.6) && shares.iter().all(|&it| it <= 1.0)
    );
}
