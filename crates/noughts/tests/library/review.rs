use noughts::{Game, Level, Limits, Mark, Outcome, Player, Solver};

use crate::reference::Reference;
use crate::support::rules;

#[test]
fn reviews_of_random_games_agree_with_alpha_beta() {
    for rules in ["3x3k3", "3x4k3"].map(rules) {
        let (mut reference, mut solver) = (Reference::new(rules), Solver::new(Limits::default()));
        let mut player = Player::new(Level::Easy, 1);
        for _ in 0..500 {
            let mut game = Game::new(rules);
            while let Some(choice) = player.choose(game.position()) {
                game.play(choice.cell()).unwrap();
            }
            for entry in solver.review(&game).moves() {
                let position = entry.position();
                let (before, _) = reference.result(position);
                let (after, plies) = reference.result(&position.play(entry.cell()).unwrap());
                assert_eq!(
                    (entry.before(), entry.after(), entry.is_mistake()),
                    (Some(before), Some(after), before != after)
                );
                let keeps = |&cell: &_| {
                    before != after && reference.result(&position.play(cell).unwrap()).0 == before
                };
                assert_eq!(
                    entry.better(),
                    position.legal_moves().filter(keeps).collect::<Vec<_>>()
                );
                if entry.is_mistake() {
                    let line = [&[entry.cell()], entry.line()].concat();
                    let end = line.iter().fold(*position, |at, &cell| at.play(cell).unwrap());
                    assert_eq!(reference.result(&end).0, after, "{game}");
                    assert!(
                        plies.is_none_or(
                            |plies| entry.line().len() == plies && end.outcome().is_some()
                        )
                    );
                }
            }
        }
    }
}

#[test]
fn nothing_unproved_is_a_mistake() {
    let game = "15x15k5 h8 a1 i8 a15 j8 o1 k8 l8 g8".parse().unwrap();
    let review = Solver::new(Limits::default().threads(1).nodes(20_000)).review(&game);
    assert!(!review.is_complete() && review.moves().iter().all(|entry| !entry.is_mistake()));
    let turning = &review.moves()[review.key_move().unwrap()];
    assert_eq!((turning.before(), turning.after()), (None, Some(Outcome::Win(Mark::X))));
    assert!(review.summary().starts_with("No mistake was proved."));
}

#[test]
fn a_comment_names_the_cure_and_the_punishment() {
    let review = Solver::new(Limits::default()).review(&"a1 b2 c3 c1".parse().unwrap());
    assert_eq!(
        review.moves()[3].comment(),
        "O's c1 throws away the draw: X can now force a win. b1, a2, c2 or b3 would have kept it. \
         Best play goes on: X a3, O a2, X b3."
    );
}
