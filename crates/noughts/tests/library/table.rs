//! The controller that the terminal and the page share.

use std::ops::ControlFlow;

use noughts::faces::report::Side;
use noughts::faces::{Action, Asked, Table, Written};
use noughts::{Effort, Game, KeptEngine, Level, Mark, Outcome, Swap2};
use rand::seq::IteratorRandom;
use rand::{RngExt, SeedableRng};
use rand_chacha::ChaCha8Rng;

fn table(game: &str) -> Table {
    Table::new(game.parse().unwrap(), Some((Level::Expert, Mark::X)), 1, Effort::default())
}

fn answer_all(table: &mut Table) {
    while let Some(question) = table.questions().pop() {
        table.hear(&question, question.answer(&KeptEngine::new(), |_| ControlFlow::Continue(())));
    }
}

fn play(cell: &str) -> Action {
    Action::Play(Written(cell.parse().unwrap()))
}

#[test]
fn a_late_answer_never_lands_in_another_position() {
    let mut table = table("3x3k3");
    table.act(play("a1"));
    let question = table.questions().pop().unwrap();
    table.act(Action::Undo);
    table.act(play("c3"));
    table.hear(&question, question.answer(&KeptEngine::new(), |_| ControlFlow::Continue(())));
    assert_eq!(table.series().game().to_string(), "3x3k3 c3");
}

#[test]
fn the_person_cannot_act_for_the_computer() {
    let mut table = table("a1");
    [play("c3"), Action::Hint, Action::ToggleReview].into_iter().for_each(|it| table.act(it));
    assert_eq!(table.questions().len(), 1);
    answer_all(&mut table);
    assert_eq!(table.series().game().to_string(), "3x3k3 a1 b2");
}

#[test]
fn asking_again_starts_no_second_search() {
    let mut table = table("3x3k3");
    (0..5).for_each(|_| table.act(Action::Hint));
    assert_eq!(table.questions().len(), 1);
}

#[test]
fn a_review_opens_at_the_mistake_and_retries_it() {
    let mut table = table("a1 b2 b1 c1 a2 a3");
    table.act(Action::ToggleReview);
    answer_all(&mut table);
    assert_eq!(table.on_show().moves().last().copied(), "a2".parse().ok());
    table.act(Action::Retry);
    assert_eq!(table.series().game().to_string(), "3x3k3 a1 b2 b1 c1");
    assert_eq!(table.asides().review, Asked::Unwanted);
}

fn reviewing(game: &str) -> Table {
    let mut table = table(game);
    table.act(Action::ToggleReview);
    answer_all(&mut table);
    table
}

#[test]
fn a_retry_answers_the_computers_move_on_show_and_keeps_a_win() {
    let mut table = reviewing("b2 b1 a1 c3 a3 c1 a2");
    table.act(Action::Retry);
    assert_eq!(table.series().game().to_string(), "3x3k3 b2 b1");
    while let Some(cell) = table.series().game().position().legal_moves().last() {
        table.act(Action::Play(Written(cell)));
        answer_all(&mut table);
        assert_eq!(table.series().score().map(|(_, games)| games), [1, 0, 0]);
    }
    table.act(Action::Rematch);
    assert_eq!(table.series().score().map(|(_, games)| games), [1, 0, 0]);
}

#[test]
fn a_review_draws_the_better_moves_or_the_line_and_never_both() {
    let mut table = reviewing("a1 b2 c3 c1 a3 a2 b3");
    let sketch = |table: &Table| table.walkthrough().unwrap().sketch();
    assert_eq!((sketch(&table).better.len(), sketch(&table).line.len()), (4, 0));
    table.act(Action::LookAhead(9));
    let sides = Vec::from_iter(sketch(&table).line.iter().map(|&(_, side)| side));
    assert_eq!((sketch(&table).better.len(), sides), (0, vec![Side::X, Side::O, Side::X]));
}

#[test]
fn a_game_that_is_given_up_can_be_brought_back() {
    let mut table = table("a1 b2 c3 b1");
    [Action::Rematch, Action::Rematch, Action::Undo].into_iter().for_each(|it| table.act(it));
    assert_eq!(table.series().game().to_string(), "3x3k3 a1 b2 c3 b1");
}

fn swap2_table(seats: Option<(Level, Mark)>, seed: u64) -> Table {
    let game: Game = "9x9k5 exact".parse().unwrap();
    let swap2 = Swap2::new(game.rules()).unwrap();
    let mut table =
        Table::new(game, seats, seed, Effort { nodes: Some(3000), ..Effort::default() });
    table.set_swap2(Some(swap2));
    table
}

#[test]
fn the_computer_takes_the_better_side_of_a_lopsided_offer() {
    for (offer, person) in [(["e5", "a1", "e4"], Mark::O), (["a1", "e5", "i9"], Mark::X)] {
        let mut table = swap2_table(Some((Level::Easy, Mark::X)), 1);
        offer.into_iter().for_each(|cell| table.act(play(cell)));
        table.act(Action::Take(Side::X));
        answer_all(&mut table);
        assert_eq!(table.series().person(), Some(person), "{offer:?}");
        assert!(table.is_persons_turn() && !table.series().can_undo());
    }
}

#[test]
fn a_person_may_hand_the_choice_back() {
    let mut table = swap2_table(Some((Level::Hard, Mark::O)), 1);
    answer_all(&mut table);
    assert_eq!(table.choices().len(), 3);
    for action in [play("e5"), Action::Undo, Action::AddTwo] {
        table.act(action);
        assert_eq!(table.series().game().moves().len(), 3);
    }
    for _ in 0..2 {
        let cell = table.series().game().position().legal_moves().next().unwrap();
        table.act(Action::Play(Written(cell)));
    }
    assert!(table.choices().is_empty() && table.series().is_computers_turn());
    answer_all(&mut table);
    assert!(table.can_hint());
}

/// Whatever is pressed, somebody has something to do, and the score follows the person.
#[test]
fn swap2_never_leaves_a_table_stuck() {
    let mut chance = ChaCha8Rng::seed_from_u64(1);
    for seats in [None, Some((Level::Easy, Mark::X)), Some((Level::Easy, Mark::O))] {
        let (mut table, mut wins) = (swap2_table(seats, 2), 0);
        for _ in 0..4 {
            while let Some(cell) =
                table.series().game().position().legal_moves().choose(&mut chance)
            {
                let others = [
                    Action::Undo,
                    Action::Redo,
                    Action::AddTwo,
                    Action::Take(Side::X),
                    Action::Take(Side::O),
                ];
                table.act(
                    others
                        .get(chance.random_range(0..10))
                        .copied()
                        .unwrap_or(Action::Play(Written(cell))),
                );
                answer_all(&mut table);
                let is_over = table.series().game().position().outcome().is_some();
                assert!(is_over || table.is_persons_turn() == table.choices().is_empty());
            }
            let win = Outcome::Win(table.series().person().unwrap_or(Mark::X));
            wins += usize::from(table.series().game().position().outcome() == Some(win));
            table.act(Action::Rematch);
            assert_eq!(table.series().score()[0].1, wins);
            assert_eq!(table.series().person(), seats.map(|(_, side)| side));
        }
    }
}
