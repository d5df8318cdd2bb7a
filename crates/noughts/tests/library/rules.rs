use std::collections::HashSet;

use noughts::{
    Board, Game, Impossible, Level, Mark, Opener, Outcome, Player, Position, Rules, Size,
};
use proptest::prelude::*;

use crate::support::{arrangements, cases, reachable, rules, seeded};

fn refereed(board: &str, k: usize, opener: Opener) -> Result<Position, Impossible> {
    Position::from_board(board.parse().unwrap(), k, opener)
}

#[test]
fn the_referee_accepts_exactly_what_play_reaches() {
    for rules in ["3x3k3", "3x3k2", "3x3k1", "1x1k1", "1x8k3", "2x5k2", "5x2k3", "3x4k3"].map(rules)
    {
        let accepted: HashSet<Position> = arrangements(rules.size())
            .filter_map(|board| Position::from_board(board, rules.k(), Opener::default()).ok())
            .collect();
        assert!(accepted == reachable(rules).into_iter().collect(), "{rules}");
    }
    assert_eq!(reachable(Rules::CLASSIC).len(), 5_478);
}

#[test]
fn other_openers_mirror_x() {
    for board in arrangements(Size::CLASSIC) {
        let swapped = Board::from_fn(board.size(), |cell| board.get(cell).map(Mark::other));
        let by = |board, opener| Position::from_board(board, 3, opener).ok();
        let [x, o] = [Mark::X, Mark::O].map(|mark| by(board, Opener::First(mark)));
        assert_eq!(o.is_some(), by(swapped, Opener::default()).is_some(), "{board}");
        assert_eq!(by(board, Opener::Any), x.or(o), "{board}");
        let o_next = [x, o].into_iter().flatten().find(|it| it.to_move() != Some(Mark::X));
        assert_eq!(by(board, Opener::ToMove(Mark::O)), o_next, "{board}");
    }
}

#[test]
fn there_are_255168_games() {
    fn count(game: &mut Game) -> u32 {
        let before = *game.position();
        let each = before.legal_moves().map(|cell| {
            game.play(cell).unwrap();
            let games = count(game);
            assert_eq!((game.undo(), *game.position()), (Some(cell), before));
            games
        });
        each.sum::<u32>().max(1)
    }
    assert_eq!(count(&mut Game::new(Rules::CLASSIC)), 255_168);
}

#[test]
fn known_verdicts_hold() {
    for [board, k, status, why] in cases("status.tsv") {
        let position = refereed(&board, k.parse().unwrap(), Opener::default());
        assert_eq!(position.map_or("impossible", |it| it.status().name()), status, "{why}");
    }
}

#[test]
fn the_referee_says_why() {
    for (board, why) in [
        (
            "XX./.../...",
            "X has 2 marks and O has 0, but X opens and so has as many as O or one more",
        ),
        ("XXX/OOO/...", "both sides have a line: X a1-c1 and O a2-c2"),
        ("OOO/XX./XX.", "X moved after O had won with a1-c1"),
        (
            "XXX./OO.O/O.O./.XXX",
            "no single last move could have made all of X's lines (a1-c1, b4-d4)",
        ),
    ] {
        assert_eq!(refereed(board, 3, Opener::default()).unwrap_err().to_string(), why);
    }
}

#[test]
fn status_has_every_winning_cell() {
    let status = refereed("XOO/XOO/XXX", 3, Opener::default()).unwrap().status();
    assert_eq!(format!("{:?}", status.line()), "[a1, a2, a3, b3, c3]");
}

#[test]
fn k_defaults_and_limits() {
    let default_k = |size: &str| Rules::new(size.parse().unwrap(), None).ok().map(Rules::k);
    assert_eq!(
        ["1x7", "4", "4x9", "15", "2"].map(default_k),
        [Some(3), Some(4), Some(4), Some(5), None]
    );
    assert!(
        ["0x3", "27", "3x3k0", "3x3k4", "3x", "-3"]
            .iter()
            .all(|text| text.parse::<Rules>().is_err())
    );
}

#[test]
fn games_name_their_illegal_move() {
    for (game, why) in [
        ("b2 b2", "move 2: b2 is already taken by X"),
        ("b2,d1", "move 2: d1 is off the 3x3 board"),
        ("a1-a2-b1-b2-c1-c2", "move 6: c2 comes after the game is over"),
    ] {
        assert_eq!(game.parse::<Game>().unwrap_err().to_string(), why);
    }
}

proptest! {
    #![proptest_config(seeded(300))]

    #[test]
    fn play_agrees_with_the_referee_and_with_plain_lines(rows in 1..=26_usize, cols in 1..=26_usize, k in 1..=7_usize, seed: u64) {
        let rules = Rules::new(Size::new(rows, cols).unwrap(), k.min(rows.max(cols))).unwrap();
        let (mut game, mut player) = (Game::new(rules), Player::new(Level::Easy, seed));
        while let Some(choice) = player.choose(game.position()) {
            game.play(choice.cell()).unwrap();
            let judged = Position::from_board(*game.position().board(), rules.k(), Opener::default());
            prop_assert_eq!(judged, Ok(*game.position()));
        }
        let board = game.position().board();
        let fills = |mark| rules.lines().any(|line| line.cells().all(|cell| board.get(cell) == Some(mark)));
        let winner = [Mark::X, Mark::O].into_iter().find(|&mark| fills(mark));
        prop_assert_eq!(game.position().outcome(), Some(winner.map_or(Outcome::Draw, Outcome::Win)));
        prop_assert_eq!(game.to_string().parse(), Ok(game));
    }
}
