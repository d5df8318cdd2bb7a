//! The controller that the terminal and the page share.

use std::ops::ControlFlow;

use noughts::faces::{Action, Asked, Table, Written};
use noughts::{Effort, Level, Mark};

fn table(game: &str) -> Table {
    Table::new(game.parse().unwrap(), Some((Level::Expert, Mark::X)), 1, Effort::default())
}

fn answer_all(table: &mut Table) {
    while let Some(question) = table.questions().pop() {
        table.hear(&question, question.answer(|_| ControlFlow::Continue(())));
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
    table.hear(&question, question.answer(|_| ControlFlow::Continue(())));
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
    assert_eq!(table.on_show().1, "a2".parse().ok());
    table.act(Action::Retry);
    assert_eq!(table.series().game().to_string(), "3x3k3 a1 b2 b1 c1");
    assert_eq!(table.asides().review, Asked::Unwanted);
}
