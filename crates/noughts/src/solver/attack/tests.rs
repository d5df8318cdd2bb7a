//! The attack alone, with no tree of threats to get there first. The checker has the last word.

use rand::seq::IteratorRandom;
use rand::{RngExt, SeedableRng};
use rand_chacha::ChaCha8Rng;

use super::*;
use crate::solver::certificate;
use crate::solver::question::Question;
use crate::{Cell, Limits, Mark, Outcome, Position};

/// Enough for 15x15.
const N: usize = 4;

/// The verified proof, if the attack finds a win.
fn proof(
    attack: &mut Attack<N>,
    position: &Position,
    winner: Mark,
    limits: Limits,
) -> Option<String> {
    let (state, mut meter) =
        (State::new(position, winner), Meter::start(limits.timeout(None), None));
    let headway = attack.prove(&state, u64::MAX, 16 << 20, &mut meter);
    assert!(meter.nodes <= limits.nodes);
    let Headway::Won(found) = headway else { return None };
    assert!(found.is_attack(&state));
    let (mut text, mut meter) = (Vec::new(), Meter::start(Limits::default().timeout(None), None));
    let strategy =
        |_: Question, out: &mut dyn Write| attack.write_strategy(&state, out, &mut meter).unwrap();
    certificate::write(position, Outcome::Win(winner), &mut text, strategy).unwrap();
    assert_eq!(noughts_verify::verify(&text[..], 64).unwrap().fault, None, "{position:?}");
    String::from_utf8(text).ok()
}

#[test]
fn either_side_wins_whoever_is_to_move_and_with_threads() {
    for (game, winner) in [
        ("11x11k5 f6 a1 g7 k1 f7", Mark::X),
        ("12x20k5 j7 a1 k8 a2", Mark::X),
        ("15x15k5 a1 h8 o2 i9 b15", Mark::O),
        ("15x15k5 h8 e5 i9 f6", Mark::X),
        ("15x15k5 exact h8 a1 i9 a2", Mark::X),
    ] {
        let position: Position = game.parse().unwrap();
        for threads in [1, 3] {
            let (attack, limits) =
                (&mut Attack::new(position.rules()), Limits::default().threads(threads));
            assert!(proof(attack, &position, winner, limits).is_some(), "{game}");
        }
    }
}

#[test]
fn it_mirrors_what_it_can_and_lets_the_checker_forget() {
    let position: Position = "15x15k5 h8 a1 i9".parse().unwrap();
    let (attack, limits) = (&mut Attack::new(position.rules()), Limits::default().threads(1));
    let proof = proof(attack, &position, Mark::X, limits).unwrap();
    assert!(proof.contains("\nmirror ") && proof.contains("\nforget "));
}

#[test]
fn it_leaves_alone_a_board_on_which_the_defender_has_an_overline() {
    let position: Position = "15x15k5 exact a1 h8 b1 i8 c1 o15 e1 o13 f1 j8 d1".parse().unwrap();
    let attack = &mut Attack::new(position.rules());
    assert_eq!(proof(attack, &position, Mark::O, Limits::default().threads(1)), None);
}

#[test]
fn it_says_when_its_memory_is_full_and_goes_on_with_more() {
    let position: Position = "15x15k5 h8 e5 i9 f6".parse().unwrap();
    let (mut attack, state) = (Attack::<N>::new(position.rules()), State::new(&position, Mark::X));
    let mut meter = Meter::start(Limits::default().threads(1).timeout(None), None);
    let cramped = attack.prove(&state, u64::MAX, 0, &mut meter);
    assert!(matches!(cramped, Headway::GivenUp) && meter.progress().is_short_of_memory());
    let roomy = attack.prove(&state, u64::MAX, 16 << 20, &mut meter);
    assert!(matches!(roomy, Headway::Won(_)) && !meter.progress().is_short_of_memory());
}

/// One attack serves all the positions of a board, so each may meet the others' precedents. The
/// crowded ones have many counter-threats, and on the narrow board they run out of cells.
#[test]
fn whatever_it_finds_in_random_positions_is_proved() {
    let (mut chance, mut wins) = (ChaCha8Rng::seed_from_u64(1), 0);
    let limits = Limits::default().threads(1).nodes(3000);
    for (name, marks) in [
        ("15x15k5", 4..30),
        ("15x15k5 exact", 4..40),
        ("11x11k5 exact", 30..100),
        ("11x12k5", 4..60),
        ("5x21k5", 40..100),
    ] {
        let start: Position = name.parse().unwrap();
        let mut attack = Attack::new(start.rules());
        for _ in 0..60 {
            let mut position = start;
            for _ in 0..chance.random_range(marks.clone()) {
                let is_near = |cell: &Cell| {
                    start.rules().size().rows() < 15 || cell.row().max(cell.col()) < 11
                };
                let next = position
                    .play(position.legal_moves().filter(is_near).choose(&mut chance).unwrap());
                position = next.ok().filter(|it| it.outcome().is_none()).unwrap_or(position);
            }
            let found =
                [Mark::X, Mark::O].map(|it| proof(&mut attack, &position, it, limits).is_some());
            assert_ne!(found, [true; 2]);
            wins += usize::from(found.contains(&true));
        }
    }
    assert!(wins >= 80, "{wins}");
}
