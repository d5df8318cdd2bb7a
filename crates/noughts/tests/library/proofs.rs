//! The solver writes proofs, and a checker that shares no code with it has the last word.

use std::io::ErrorKind;

use noughts::{Level, Limits, Outcome, Player, Position, Reason, Solver};
use noughts_verify::{Verdict, verify};
use rand::seq::IndexedRandom;
use rand::{RngExt, SeedableRng};
use rand_chacha::ChaCha8Rng;

use crate::reference::{AnyRule, Reference};
use crate::support::{case_path, cases, random_position, reachable, rules};

pub fn one_thread() -> Limits {
    Limits::default().timeout(None).threads(1)
}

pub fn verdict(proof: &str) -> Verdict {
    verify(proof.as_bytes(), 1024).unwrap()
}

pub fn proof_by(solver: &mut Solver, position: &Position) -> String {
    let mut proof = Vec::new();
    solver.write_proof(position, &mut proof).unwrap();
    String::from_utf8(proof).unwrap()
}

fn proof_of(game: &str) -> String {
    proof_by(&mut Solver::new(one_thread()), &game.parse().unwrap())
}

pub fn stated(verdict: &Verdict) -> Outcome {
    let winner = verdict.statement.as_ref().unwrap().winner;
    winner.map_or(Outcome::Draw, |it| Outcome::Win(it.to_string().parse().unwrap()))
}

#[track_caller]
pub fn assert_proves(proof: &str, position: &Position, result: Outcome) {
    let verdict = verdict(proof);
    assert_eq!((&verdict.fault, stated(&verdict)), (&None, result), "{position:?}");
    let statement = verdict.statement.unwrap();
    let to_move = position.to_move().and_then(|it| it.to_string().chars().next());
    assert_eq!(
        (statement.board, statement.k, statement.to_move),
        (position.board().to_string(), position.rules().k(), to_move)
    );
}

/// Says whether the position was solved within the solver's limits.
fn solve_and_verify(solver: &mut Solver, position: &Position) -> bool {
    let result = solver.solve(position).result();
    result.inspect(|&result| assert_proves(&proof_by(solver, position), position, result)).is_some()
}

#[test]
fn every_small_position_has_a_proof() {
    for name in ["3x3k3", "2x5k2", "1x9k3", "2x2k1"] {
        let mut solver = Solver::new(one_thread());
        assert!(rules(name).positions().unwrap().all(|it| solve_and_verify(&mut solver, &it)));
    }
}

/// With the fewest and the most marks for each. Several positions share a solver, and so its table.
fn verify_open_positions(limits: Limits, seed: u64, count: usize) {
    #[rustfmt::skip]
    const SHAPES: &[(&str, usize, usize)] = &[
        ("4x4k3", 0, 4), ("5x5k4", 0, 6), ("4x7k4", 1, 8), ("9x4k4", 3, 10), ("3x13k4", 0, 8), ("6x6k4", 0, 9),
        ("9x9k4", 0, 14), ("6x8k5", 0, 8), ("7x8k5", 4, 16), ("5x13k5", 4, 16), ("9x9k5", 14, 36), ("11x11k5", 14, 40),
        ("15x15k5", 20, 50), ("9x10k6", 6, 24), ("12x12k6", 50, 80), ("11x11k7", 6, 24), ("17x17k9", 0, 3),
    ];
    let (mut chance, mut solver, mut verified) =
        (ChaCha8Rng::seed_from_u64(seed), Solver::new(limits), 0);
    while verified < count {
        let &(name, fewest, most) = SHAPES.choose(&mut chance).unwrap();
        for _ in 0..3 {
            let empty = rules(name).size().area() - chance.random_range(fewest..=most);
            let position = random_position(rules(name), empty, &mut chance);
            verified += usize::from(position.is_some_and(|it| solve_and_verify(&mut solver, &it)));
        }
    }
}

#[test]
fn open_positions_have_proofs() {
    verify_open_positions(one_thread().nodes(2000), 1, 200);
}

#[test]
fn what_a_small_table_loses_is_proved_again() {
    verify_open_positions(one_thread().nodes(6000).threads(2).memory(1), 2, 20);
    for game in ["5x5k4", "5x6k4", "6x7k5"] {
        assert!(solve_and_verify(&mut Solver::new(one_thread().memory(0)), &game.parse().unwrap()));
    }
}

#[test]
#[ignore = "takes minutes"]
fn at_scale_open_positions_have_proofs() {
    verify_open_positions(one_thread().nodes(10_000), 3, 10_000);
}

#[test]
fn large_boards_have_proofs() {
    for game in ["26x26k3", "26x26k4", "19x19k9", "26x26k9", "26x26k9 m13", "9x9k6", "26x26k26"] {
        assert!(
            solve_and_verify(&mut Solver::new(one_thread().nodes(20_000)), &game.parse().unwrap()),
            "{game}"
        );
    }
}

#[test]
fn wins_from_real_games_have_proofs() {
    let mut solver = Solver::new(one_thread().nodes(5000));
    let proved = cases("wins.tsv").into_iter().filter(|[game, result]| {
        let position = game.parse().unwrap();
        let found = solver.solve(&position).result();
        assert!(found.is_none_or(|it| it.name() == result), "{game}");
        found.is_some() && solve_and_verify(&mut solver, &position)
    });
    assert!(proved.count() >= 20);
}

#[test]
fn solve_soon_proves_any_run_of_fours_that_the_expert_does() {
    let (mut chance, mut runs) = (ChaCha8Rng::seed_from_u64(7), 0);
    for (name, marks) in
        [("15x15k5", 60), ("20x20k5", 90), ("9x9k5", 26), ("14x14k6", 84)].repeat(40)
    {
        let Some(position) =
            random_position(rules(name), rules(name).size().area() - marks, &mut chance)
        else {
            continue;
        };
        let choice = Player::new(Level::Expert, 0).nodes(10_000).choose(&position).unwrap();
        if choice.reason() == Reason::Forces {
            let found = Solver::new(one_thread().nodes(5000)).solve(&position).result();
            assert_eq!(found, position.to_move().map(Outcome::Win), "{position:?}");
            runs += 1;
        }
    }
    assert!(runs > 15, "{runs}");
}

#[test]
fn no_proof_is_written_of_an_unknown_result() {
    let mut proof = Vec::new();
    let written =
        Solver::new(one_thread().nodes(100)).write_proof(&"9x9k5".parse().unwrap(), &mut proof);
    assert_eq!((written.unwrap_err().kind(), proof.len()), (ErrorKind::TimedOut, 0));
}

#[test]
fn each_kind_of_damage_is_named() {
    let fault = |proof: &str| verdict(proof).fault.map_or("valid".to_string(), |it| it.to_string());
    let step = |board: &str, k: usize, step: &str| {
        fault(&format!(
            "noughts proof 1\nposition {board} k {k} to_move X result draw\n{step}\nend\n"
        ))
    };
    for (steps, reason) in [
        ("pairs .... a1-b1 b1-c1", "line 3: b1 is not empty, or is used twice"),
        ("pairs .... a1-b1", "line 3: b1,c1,d1 holds no pair"),
        ("pairs .... a1-b1-c1-d1", "line 3: \"a1-b1-c1-d1\" is neither a pair nor a ring"),
        ("pairs --.. c1-d1", "line 3: the opponent completes a1,b1,c1"),
        ("pairs ... a1-b1", "line 3: the board is not 1 rows of 4 cells"),
        ("mirror 1 ^0", "line 3: \"^0\" is no earlier step, or one that is forgotten"),
        ("mirror 4 ^1", "line 3: \"4\" is no symmetry of this board"),
        (
            "answers .... a1:b1:^1",
            "line 3: at \"a1:b1:^1\", \"^1\" is no earlier step, or one that is forgotten",
        ),
        ("answers .... a1:b1:line", "line 3: at \"a1:b1:line\", the answer completes no line"),
        ("answers .++. a1:d1:line", "line 3: there is no answer to d1"),
        ("answers .... a1<b1", "line 3: at \"a1<b1\", the better move has no answer yet"),
        ("pairs #--#\n", "line 5: the proof has not shown that X holds the draw"),
        ("pairs -#--\nshows O pass ^1", "line 4: the step cited blocks a line that is open"),
        ("pairs -+--\nshows O b1 ^1", "line 4: O is not to move"),
        ("pairs -..- b1-c1\nshows X pass ^1\nshows O pass ^1", "valid"),
        ("pairs -..- b1-c1\nshows X b1 ^1", "line 4: the step cited needs a cell that is taken"),
    ] {
        assert_eq!(step("....", 3, steps), reason, "{steps}");
    }
    assert_eq!(
        step(".../.../...", 3, "potential .../.../..."),
        "line 3: the opponent's potential reaches 1.5"
    );
    let proof = proof_of("3x3k3");
    for (damaged, reason) in [
        (proof.replace("draw", "x_wins"), "has not shown that X wins"),
        (proof.replace("proof 1", "proof 3"), "needs a newer checker"),
        (proof.replace("end\n", ""), "cut short"),
        (proof.repeat(2), "more after `end`"),
        (proof.replace("to_move X", "to_move none"), "just if the game is over"),
        (proof.replace("end", &" ".repeat(1 << 20)), "longer than any step"),
        (String::new(), "this is no proof"),
        (format!("\u{feff}{}\r\n", proof.replace('\n', " \r\n")), "valid"),
    ] {
        assert!(fault(&damaged).contains(reason), "{reason}: {}", fault(&damaged));
    }
    let oversized = proof.replace("shows O", &format!("{}shows O", "mirror 0 ^1\n".repeat(30_000)));
    assert!(verdict(&oversized).is_valid());
    assert!(
        verify(oversized.as_bytes(), 1).unwrap().fault.unwrap().reason.contains("more than 1 MiB")
    );
}

#[test]
fn a_proof_that_is_cut_short_anywhere_is_called_so() {
    let proof = proof_of("3x3k3");
    let mut packed = flate2::write::GzEncoder::new(Vec::new(), Default::default());
    std::io::Write::write_all(&mut packed, proof.as_bytes()).unwrap();
    let packed = packed.finish().unwrap();
    for (whole, shortest) in
        [(proof.trim_end().as_bytes(), proof.find('\n').unwrap()), (&packed, 1)]
    {
        for length in shortest..whole.len() {
            let fault = verify(&whole[..length], 16).unwrap().fault.unwrap();
            assert!(fault.reason.contains("cut short"), "{length}: {fault}");
        }
    }
}

/// Changes a cell of a board, a move, a citation or the statement, or drops a word or a line.
pub fn mutated(proof: &str, chance: &mut ChaCha8Rng) -> String {
    let mut lines: Vec<Vec<String>> =
        proof.lines().map(|line| line.split(' ').map(String::from).collect()).collect();
    let line = if chance.random_ratio(1, 3) { 1 } else { chance.random_range(1..lines.len()) };
    let word = chance.random_range(0..lines[line].len());
    match chance.random_range(0..12) {
        0 => _ = lines.remove(line),
        1 | 2 => _ = lines[line].remove(word),
        3 => {
            *lines[1].last_mut().unwrap() =
                ["x_wins", "o_wins", "draw"].choose(chance).unwrap().to_string()
        }
        _ => {
            let mut letters: Vec<char> = lines[line][word].chars().collect();
            let at = chance.random_range(0..letters.len().max(1));
            let kinds = [if line == 1 { "XO." } else { "+-.#" }, "abcd", "1234"];
            if let Some(kind) =
                kinds.iter().find(|kind| letters.get(at).is_some_and(|&it| kind.contains(it)))
            {
                letters[at] = char::from(*kind.as_bytes().choose(chance).unwrap());
            }
            lines[line][word] = letters.into_iter().collect();
        }
    }
    lines.iter().map(|words| words.join(" ") + "\n").collect()
}

/// Each mutant that is accepted is mutated in turn, so they drift far from anything the solver wrote.
#[test]
fn whatever_mutant_is_accepted_agrees_with_alpha_beta() {
    let (mut chance, mut solver) = (ChaCha8Rng::seed_from_u64(4), Solver::new(one_thread()));
    let (mut refused, mut new_statements) = (0, 0);
    for name in ["3x3k3", "3x4k3", "4x4k3", "4x4k4", "4x5k4"].repeat(30) {
        let Some(position) = random_position(rules(name), chance.random_range(5..=9), &mut chance)
        else {
            continue;
        };
        let (mut proof, mut compared) = (proof_by(&mut solver, &position), None);
        for _ in 0..400 {
            let mutant = mutated(&proof, &mut chance);
            let found = verdict(&mutant);
            if !found.is_valid() {
                refused += 1;
                continue;
            }
            if found.statement != compared {
                let it = found.statement.as_ref().unwrap();
                assert_eq!(it.winner, plain::winner(&it.board, it.k, it.to_move), "{mutant}");
                new_statements += usize::from(compared.is_some());
                compared = found.statement;
            }
            proof = mutant;
        }
    }
    assert!(refused > 10_000 && new_statements > 300, "{refused} {new_statements}");
}

#[path = "../../../../fuzz/plain.rs"]
mod plain;

#[test]
fn each_move_of_the_main_line_keeps_the_result() {
    let mut chance = ChaCha8Rng::seed_from_u64(5);
    for name in ["3x3k3", "4x4k3", "4x5k4", "5x6k4"] {
        let (mut reference, mut solver) = (Reference::new(rules(name)), Solver::new(one_thread()));
        for mut position in (0..40).filter_map(|_| random_position(rules(name), 9, &mut chance)) {
            let solution = solver.solve(&position);
            assert_eq!(solution.line().first().copied(), solution.best());
            for &cell in solution.line() {
                position = position.play(cell).unwrap();
                let next = solver.solve(&position);
                reference.check_solution(&position, &next);
                assert_eq!(next.result(), solution.result());
            }
            assert_eq!(position.outcome(), solution.result());
        }
    }
}

#[test]
fn every_drawn_main_line_of_a_small_board_keeps_the_draw_to_the_end() {
    for name in ["3x3k3", "2x5k3", "3x4k4", "2x5k3 exact", "1x10k3 exact"] {
        let (mut reference, mut solver) = (AnyRule::default(), Solver::new(one_thread()));
        for mut position in reachable(rules(name)) {
            let solution = solver.solve(&position);
            if solution.result() != Some(Outcome::Draw) {
                continue;
            }
            for &cell in solution.line() {
                position = position.play(cell).unwrap();
                assert_eq!(reference.result(&position).0, Outcome::Draw, "{position:?}");
            }
            assert_eq!(position.outcome(), Some(Outcome::Draw), "{position:?}");
        }
    }
}

#[test]
fn a_writer_with_little_memory_forgets_steps() {
    let position = "9x9k5 e5 a1 f5 i9 f6 a9".parse().unwrap();
    let proof = proof_by(&mut Solver::new(one_thread().memory(0)), &position);
    assert!(proof.contains("\nforget ^"));
    assert_proves(&proof, &position, Outcome::Win(noughts::Mark::X));
}

/// Each is a place where two checkers might differ, with what `docs/proofs.md` says of it.
#[test]
fn unusual_proofs_are_judged_as_documented() {
    for [file, expected] in cases("proofs.tsv") {
        let proof = std::fs::read(case_path("proofs").join(&file)).unwrap();
        let verdict = noughts_verify::verify(&proof[..], 16).unwrap();
        let found = verdict.fault.map_or("valid".to_string(), |fault| fault.to_string());
        assert!(found.starts_with(&expected), "{file}: {found}");
    }
}

#[test]
fn a_verdict_on_nothing_is_not_valid() {
    assert!(!noughts_verify::Verdict::default().is_valid());
}
