use noughts::{Game, Level, Limits, Player, Review, ReviewedMove, Solver};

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

fn review(game: &str) -> Review {
    Solver::new(Limits::default().threads(1).timeout(None).nodes(200_000))
        .review(&game.parse().unwrap())
}

#[test]
fn the_decisive_move_is_the_slip_that_was_punished() {
    for (game, number) in [
        ("15x15k5 e8 g8 f7 g6 g7 h7 f9 f5 h9 e4 k10 d3", Some(9)),
        // O ignores an open three at move 6, and X lets it go. The second time, X does not.
        ("15x15k5 h8 h9 i8 i9 j8 a1 a15 g8 l3 k8 m3 j9 k9 a3 n3 a5 k3 o3 j3", Some(16)),
        ("b2 b1 b3 a1 c1 a3 a2 c2 c3", Some(3)),
        ("b2 a1 c3 a3 a2 c2 b1 b3 c1", None),
        ("4x4k3 b2 c2 b3 b1 b4", None),
    ] {
        assert_eq!(review(game).decisive().map(|index| index + 1), number, "{game}");
    }
}

const LONG_GAME: &str = "15x15k5 h8 i8 h9 i9 h10 h11 h7 h6 i7 g7 g9 f10 f8 e7 i11 j12 j6 k5 g8 j5 e8 d8 f7 e6 f6 f9 f5 \
    f4 j11 i10 g6 h5 i5 h4 e4 d3 d9 c10 h3 g12 f13 c7 e9 i12 h12 e10 d10 d6 e5 c9 c8 k8 j9 k6 k7 \
    g13 j7 l7 m8 l8 j10 j8 d5 b5 c11 b12 j13 f3 g5 c5 g4 l9 l10 b10 a11 c3 e3 c4 c6 e2 f1 a6";

#[test]
fn a_game_gets_one_review_whatever_came_before_and_however_slow_the_machine() {
    let game = LONG_GAME.parse().unwrap();
    let first = Solver::new(Limits::default().nodes(300_000)).review(&game);
    assert_eq!(first.decisive(), Some(58));
    let dawdle = |_| {
        std::thread::yield_now();
        std::ops::ControlFlow::Continue(())
    };
    let mut used = Solver::new(Limits::default().nodes(300_000)).watch(dawdle);
    used.solve(first.moves()[20].position());
    assert_eq!(used.review(&game), first);
}

#[test]
fn a_win_by_fours_is_never_passed_over_even_with_no_time() {
    let no_time = Limits::default().timeout(std::time::Duration::ZERO);
    let review = Solver::new(no_time).review(&LONG_GAME.parse().unwrap());
    let comment = review.moves()[58].comment();
    assert!(
        comment.starts_with("X could have forced a win") && comment.contains("l8"),
        "{comment}"
    );
}

#[test]
fn a_comment_names_its_better_move_once() {
    for game in [
        LONG_GAME,
        "15x15k5 e8 g8 f7 g6 g7 h7 f9 f5 h9 e4 k10 d3",
        "15x15k5 h8 a1 i8 a3 j8 a5 a15 b15 k8 o1 l8",
    ] {
        for entry in review(game).moves() {
            let Some(better) = entry.suggestion().map(|it| it.cell()) else { continue };
            let comment = entry.comment();
            let advice = [
                format!("{better} would have"),
                format!("{better} was better"),
                format!("at {better}."),
            ];
            assert!(advice.iter().filter(|it| comment.contains(*it)).count() <= 1, "{comment}");
        }
    }
}

#[test]
fn an_estimate_is_called_one_and_is_no_mistake() {
    let review = review("15x15k5 h8 h9 g9 i7 f10 a1 e11 d12 i8 g8 j8");
    let estimated = |entry: &&ReviewedMove| entry.before().is_none() || entry.after().is_none();
    assert!(
        review
            .moves()
            .iter()
            .filter(estimated)
            .all(|it| !it.is_mistake() && it.better().is_empty())
    );
    assert!(review.moves().iter().all(|it| it.after().is_some() == (it.score().abs() == 1.0)));
    let review = self::review("15x15k5 e8 g8 f7 g6 g7 h7 f9 f5 h9 e4 k10 d3");
    let slip = &review.moves()[8];
    assert!(review.summary().starts_with("X's h9 (move 9)"));
    assert!(slip.comment().contains("This lets O play e4 and make an open four: e4-h7."));
    let better = slip.suggestion().map_or_else(|| slip.better()[0], |it| it.cell());
    assert!(["e4", "i8"].contains(&better.to_string().as_str()));
}

#[test]
fn comments_name_the_idea_and_its_cells() {
    for (game, comment) in [
        (
            "a1 b2 c3 c1",
            "O's c1 turns a draw into a loss. This lets X play a3 and make a fork: a3-c3 and a1-a3. \
             b1, a2, c2 or b3 would have held the draw. Play could go on: X a3, O a2, X b3.",
        ),
        (
            "b2 a1 c1 b1",
            "O's b1 turns a draw into a loss. O had to block c1-a3 at a3. Now X can win at once with a3.",
        ),
        (
            "b2 a1 c1 b1 a2",
            "X's a2 threatens to complete a2-c2. X could have won at once with a3, completing c1-a3. X can still force a win.",
        ),
        ("a1 b1 b2 c3", "O's c3 blocks a1-c3. The block only delays X's win."),
    ] {
        assert_eq!(review(game).moves().last().unwrap().comment(), comment);
    }
}
