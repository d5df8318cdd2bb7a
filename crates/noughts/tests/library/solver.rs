use std::collections::HashSet;
use std::ops::ControlFlow;

use noughts::{Limits, Mark, Opener, Outcome, Position, Rules, Size, Solver};
use rand::{RngExt, SeedableRng};
use rand_chacha::ChaCha8Rng;

use crate::reference::Reference;
use crate::support::{cases, random_position, reachable, rules};

fn one_thread() -> Limits {
    Limits::default().timeout(None).threads(1)
}

/// Several positions for each set of rules share a solver, so that its memory is tested too.
fn compare_at_random(limits: Limits, seed: u64, count: usize, most_empty: usize) {
    let (mut chance, mut solver, mut compared) =
        (ChaCha8Rng::seed_from_u64(seed), Solver::new(limits), 0);
    while compared < count {
        let longest = if chance.random() { 6 } else { 11 };
        let size =
            Size::new(chance.random_range(1..=longest), chance.random_range(1..=longest)).unwrap();
        let Ok(rules) = Rules::new(size, chance.random_range(1..=longest.min(7))) else { continue };
        let mut reference = Reference::new(rules);
        for _ in 0..5 {
            let empty = chance.random_range(most_empty / 2..=most_empty);
            let Some(position) = random_position(rules, empty, &mut chance) else { break };
            reference.check_solution(&position, &solver.solve(&position));
            reference.check_analysis(&position, &solver.analyze(&position));
            compared += usize::from(size.area() > 16);
        }
    }
}

fn compare_everywhere(rules: Rules, limits: Limits) {
    let (mut reference, mut solver) = (Reference::new(rules), Solver::new(limits));
    for position in rules.positions().unwrap() {
        reference.check_solution(&position, &solver.solve(&position));
        reference.check_analysis(&position, &solver.analyze(&position));
    }
}

#[test]
fn every_small_position_agrees_with_alpha_beta() {
    for name in ["3x3k3", "3x4k3", "2x5k2", "1x9k3", "2x2k1"] {
        compare_everywhere(rules(name), one_thread());
    }
}

#[test]
fn random_positions_agree_with_alpha_beta() {
    compare_at_random(one_thread(), 1, 1500, 11);
}

#[test]
fn a_tiny_table_agrees_too() {
    compare_at_random(one_thread().memory(0), 2, 500, 11);
}

/// Threads start only after some thousands of nodes, which no position within reach of alpha-beta
/// takes. So the checker is the judge here.
#[test]
fn several_threads_prove_what_one_does() {
    const WELL_AFTER_THREADS_START: u64 = 30_000;
    let mut shared = 0;
    for name in ["4x7k4", "4x8k4 a1 a2", "4x9k4 a1 e2", "4x9k4 e2 e3", "7x8k5"] {
        let position = name.parse().unwrap();
        let (mut solver, mut proof) = (Solver::new(one_thread().threads(3)), Vec::new());
        let solution = solver.solve(&position);
        assert_eq!(solution.result(), Solver::new(one_thread()).solve(&position).result());
        solver.write_proof(&position, &mut proof).unwrap();
        assert!(noughts_verify::verify(&proof[..], 1024).unwrap().is_valid(), "{name}");
        shared += usize::from(solution.effort().nodes() > WELL_AFTER_THREADS_START);
    }
    assert!(shared >= 2, "only {shared} of the searches were long enough to share");
}

#[test]
#[ignore = "takes minutes"]
fn at_scale_on_4x4() {
    compare_everywhere(rules("4x4k3"), one_thread());
    compare_everywhere(rules("4x4k4"), one_thread());
}

#[test]
#[ignore = "takes minutes"]
fn at_scale_on_larger_boards() {
    std::thread::scope(|scope| {
        for seed in 100..108 {
            scope.spawn(move || compare_at_random(one_thread(), seed, 125_000, 11));
        }
    });
}

#[test]
#[ignore = "takes minutes"]
fn at_scale_on_deeper_positions() {
    compare_at_random(one_thread(), 5, 2_000, 16);
}

/// Open boards are beyond alpha-beta, but a result must still be the best of its moves' results.
/// Each comes from a fresh solver, so a wrong pruning rule shows as a contradiction.
#[test]
fn open_positions_agree_with_their_moves() {
    let mut chance = ChaCha8Rng::seed_from_u64(6);
    for (name, empty) in [("5x5k4", 21), ("4x7k4", 22), ("5x6k4", 25), ("4x9k4", 26), ("7x8k5", 38)]
    {
        for _ in 0..12 {
            let position = random_position(rules(name), empty, &mut chance).unwrap();
            let solve =
                |position: &Position, limits| Solver::new(limits).solve(position).result().unwrap();
            let mover = position.to_move().unwrap();
            let after: HashSet<_> = position
                .legal_moves()
                .map(|cell| solve(&position.play(cell).unwrap(), one_thread()))
                .collect();
            let best = [Outcome::Win(mover), Outcome::Draw, Outcome::Win(mover.other())]
                .into_iter()
                .find(|it| after.contains(it));
            assert_eq!(Some(solve(&position, one_thread().threads(2))), best, "{position:?}");
        }
    }
}

/// These share table entries though their dead cells differ, which must not leak into a zone.
#[test]
fn a_proof_from_another_board_is_safe_to_reuse() {
    let (mut reference, mut solver) = (Reference::new(rules("5x6k4")), Solver::new(one_thread()));
    for board in [
        "XOX.X./XX.O.X/.O.XO./OO..../XOOX.O",
        "XOX.X./...O.X/X..XO./.O..../XOOX.O",
        "XOX.../...O.X/X..XO./.O..../XOOX.O",
    ] {
        let position = Position::from_board(board.parse().unwrap(), 4, Opener::default()).unwrap();
        reference.check_solution(&position, &solver.solve(&position));
    }
}

#[test]
fn solved_cases_hold_for_every_move() {
    let mut solver = Solver::new(one_thread());
    for [board, k, to_move, result, keeping] in cases("solved.tsv") {
        let mut options = noughts::ReadOptions::default();
        options.k = k.parse().ok();
        options.opener = Some(Opener::ToMove(to_move.parse().unwrap()));
        options.size =
            Size::new(board.split('/').count(), board.split('/').next().unwrap().len()).ok();
        let position = noughts::Reader::read_one(&board, options).0.into_position().unwrap();
        let keeping: HashSet<_> = keeping.split(' ').map(|cell| cell.parse().unwrap()).collect();
        let solution = solver.solve(&position);
        assert_eq!(solution.result().unwrap().name(), result, "{board}");
        assert!(keeping.contains(&solution.best().unwrap()), "{board}");
        let analysis = solver.analyze(&position);
        let kept = analysis.moves().iter().filter(|entry| entry.result() == solution.result());
        assert_eq!(kept.map(|entry| entry.cell()).collect::<HashSet<_>>(), keeping, "{board}");
    }
}

#[test]
fn published_results_hold() {
    let draws = ["3x3k3", "4x4k4", "4x5k4", "4x6k4", "7x4k4", "4x8k4", "5x5k4", "6x6k5", "7x7k5"];
    let wins = ["3x4k3", "4x4k3", "26x26k3", "5x6k4", "6x5k4", "6x6k4", "15x15k4"];
    for (names, result) in [(&draws[..], Outcome::Draw), (&wins, Outcome::Win(Mark::X))] {
        for name in names {
            let solution = Solver::new(one_thread().threads(2)).solve(&name.parse().unwrap());
            assert_eq!(solution.result(), Some(result), "{name}");
        }
    }
}

#[test]
fn published_openings_hold() {
    let drawing = |game: &str| {
        let analysis = Solver::new(one_thread()).analyze(&game.parse().unwrap());
        let draws = analysis.moves().iter().filter(|entry| entry.result() == Some(Outcome::Draw));
        draws.map(|entry| entry.cell().to_string()).collect::<Vec<_>>()
    };
    assert_eq!(drawing("5x5k4").len(), 25);
    assert_eq!(drawing("5x5k4 c3"), ["b2", "d2", "b4", "d4"]);
}

#[test]
fn published_counts_hold() {
    for (name, all, unique) in
        [("3x3k3", 5_478, 765), ("4x4k3", 6_036_001, 756_387), ("4x4k4", 9_722_011, 1_217_977)]
    {
        assert_eq!(rules(name).positions().unwrap().count(), all);
        assert_eq!(rules(name).unique_positions().unwrap().count(), unique);
    }
    let listed: HashSet<_> = rules("2x4k3").positions().unwrap().collect();
    assert_eq!(listed, reachable(rules("2x4k3")).into_iter().collect());
    assert!(rules("5x5k4").positions().is_err());
}

/// A change that should leave the search alone shows here if it does not.
#[test]
fn node_counts_are_pinned() {
    let nodes =
        |name: &str| Solver::new(one_thread()).solve(&name.parse().unwrap()).effort().nodes();
    assert_eq!(["5x5k4", "5x6k4", "4x7k4", "7x7k5"].map(nodes), [1239, 515, 36418, 1967]);
}

#[test]
fn a_full_table_still_gets_there() {
    let solution = Solver::new(one_thread().memory(0)).solve(&"5x5k4".parse().unwrap());
    assert_eq!(solution.result(), Some(Outcome::Draw));
}

#[test]
fn limits_give_unknown_and_never_a_guess() {
    for name in ["9x9k5", "26x26k7"] {
        let position = name.parse().unwrap();
        let solution = Solver::new(one_thread().nodes(2000)).solve(&position);
        assert_eq!(
            (solution.result(), solution.best(), solution.effort().nodes()),
            (None, None, 2000)
        );
        assert!(solution.cannot_win(Mark::O) && !solution.cannot_win(Mark::X));
        let stop = |progress: noughts::Progress| {
            if progress.nodes() > 500 { ControlFlow::Break(()) } else { ControlFlow::Continue(()) }
        };
        let analysis = Solver::new(one_thread().threads(2)).watch(stop).analyze(&position);
        assert!(analysis.result().is_none() && !analysis.is_complete());
    }
}

#[test]
fn batches_keep_their_order() {
    let positions: Vec<_> = Rules::CLASSIC.positions().unwrap().collect();
    let (mut reference, mut waiting) = (Reference::new(Rules::CLASSIC), positions.iter());
    Solver::new(one_thread().threads(3)).analyze_each(&positions, |analysis| {
        reference.check_analysis(waiting.next().unwrap(), &analysis);
    });
    assert_eq!(waiting.len(), 0);
}
