//! The solver writes forks and lenient steps only on boards that are too large for alpha-beta. So here a rash
//! prover writes them on small ones, with no regard for the opponent's lines, and the checker must sort them.

use std::collections::BTreeMap;

use noughts::{Board, Cell, Mark, Outcome, Position, Rules};
use rand::seq::IteratorRandom;
use rand::{RngExt, SeedableRng};
use rand_chacha::ChaCha8Rng;

use crate::proofs::verdict;
use crate::reference::AnyRule;
use crate::support::{random_position, rules};

fn with(mut board: Board, cell: Cell, mark: Mark) -> Board {
    board.place(cell, mark).unwrap();
    board
}

/// X's move, and the end of its entry.
fn answer(rules: Rules, board: Board) -> Option<String> {
    let wins = |board: Board| {
        let completes =
            |&it: &Cell| !rules.lines_won(&with(board, it, Mark::X), Mark::X).is_empty();
        Vec::from_iter(board.empty_cells().filter(completes))
    };
    let fork = |cell| match wins(with(board, cell, Mark::X))[..] {
        [a, b, ..] => Some(format!("{cell}:{a}+{b}")),
        _ => None,
    };
    let line = wins(board).first().map(|cell| format!("{cell}:line"));
    line.or_else(|| board.empty_cells().find_map(fork))
}

/// Now and then it overlooks the opponent's move.
fn step(rules: Rules, board: Board, chance: &mut ChaCha8Rng) -> Option<String> {
    let mut entries = BTreeMap::<_, Vec<_>>::new();
    for cell in board.empty_cells() {
        let seen = if chance.random_ratio(1, 8) { board } else { with(board, cell, Mark::O) };
        let answer = answer(rules, seen)?;
        entries.entry(answer).or_default().push(cell.to_string());
    }
    let entry = |(answer, cells): (String, Vec<String>)| format!(" {}:{answer}", cells.join(","));
    let claim = board.to_string().replace('X', "+").replace('O', "-");
    Some(format!("answers {claim}{}", String::from_iter(entries.into_iter().map(entry))))
}

/// Its step lacks up to two of O's marks, and may have one that O lacks.
fn proof(position: &Position, played: Cell, chance: &mut ChaCha8Rng) -> Option<String> {
    let (rules, board) = (position.rules(), with(*position.board(), played, Mark::X));
    let noughts = rules.size().cells().filter(|&it| board.get(it) == Some(Mark::O));
    let lacking = chance.random_range(0..=2);
    let lacking = noughts.sample(chance, lacking);
    let imagined = board.empty_cells().choose(chance).filter(|_| chance.random());
    let claim = Board::from_fn(rules.size(), |cell| match board.get(cell) {
        None if imagined == Some(cell) => Some(Mark::O),
        mark => mark.filter(|_| !lacking.contains(&cell)),
    });
    let (real, k, rule) = (position.board(), rules.k(), rules.rule());
    let statement = format!("position {real} k {k} rule {rule} to_move X result x_wins");
    Some(format!(
        "noughts proof 2\n{statement}\n{}\nshows X {played} ^1\nend",
        step(rules, claim, chance)?
    ))
}

#[test]
fn whichever_is_accepted_agrees_with_alpha_beta() {
    let mut chance = ChaCha8Rng::seed_from_u64(1);
    for name in ["4x6k4", "4x6k4 exact", "3x8k4 exact", "1x18k3", "1x18k3 exact"] {
        let (rules, mut accepted, mut false_claims) = (rules(name), 0, 0);
        for _ in 0..1200 {
            let Some(position) = random_position(rules, 10, &mut chance) else { continue };
            let is_won = AnyRule::default().result(&position).0 == Outcome::Win(Mark::X);
            for played in position.legal_moves() {
                let Some(proof) = proof(&position, played, &mut chance) else { continue };
                let is_valid = verdict(&proof).is_valid();
                assert!(is_won || !is_valid, "{proof}");
                accepted += usize::from(is_valid);
                false_claims += usize::from(!is_won);
            }
        }
        assert!(accepted > 40 && false_claims > 300, "{name}: {accepted} {false_claims}");
    }
}

#[test]
fn each_kind_of_damage_is_named() {
    let fault = |rule: &str, steps: &str| {
        let statement = format!("position ..../..../.... k 3 rule {rule} to_move X result draw");
        verdict(&format!("noughts proof 2\n{statement}\n{steps}\nend")).fault.unwrap().reason
    };
    let (is_sound, overline) = ("there is no answer to", "answers ..../--.-/++.+");
    for (rule, steps, reason) in [
        ("freestyle", "answers .+../..../.... a3:c1:a1+d1", is_sound),
        ("exact", "answers .+../..../.... a3:c1:a1+d1", is_sound),
        ("freestyle", "answers .+../..../.... a1:c1:a1+d1", "a1 is not empty, or is used twice"),
        ("freestyle", "answers .+../..../.... a3:c1:a1+a1", "a1 is not empty, or is used twice"),
        ("freestyle", "answers .+../..../.... a3:c1:a1+a2", "a2 completes no line"),
        ("freestyle", "answers .+../..../.-.. a3:c1:a1+d1", "the opponent completes a3,b3,c3"),
        ("freestyle", "answers .+../..../.... a3:c1:a1+d1+a2", "is no cell"),
        ("exact", "answers .++./..../.... *:a1:line", "has just taken the answer's cell"),
        ("exact", overline, "the opponent completes"),
        ("exact", &overline.replace("answers", "plain"), is_sound),
        ("exact", "answers .+../..../.... a3:pass:line", "each move needs an answer"),
        ("exact", "answers .++./..../.... a1:d1:line a2<a1", "each move needs an answer"),
        (
            "exact",
            "plain .++./..../.... a1:d1:line *:a1:line\nanswers .+../..../.... a3:c1:^1",
            "`answers` rests only on `answers`",
        ),
    ] {
        assert!(fault(rule, steps).contains(reason), "{steps}: {}", fault(rule, steps));
    }
    let old = "noughts proof 1\nposition .... k 3 to_move X result draw\nanswers .+.. *:c1:a1+d1";
    assert!(
        verdict(&format!("{old}\nend")).fault.unwrap().reason.contains("version 1 has no forks")
    );
}
