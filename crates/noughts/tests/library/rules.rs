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

#[test]
fn symmetries_carry_moves_along_and_agree_on_one_canonical_form() {
    for rules in ["3x3k3", "2x4k3"].map(rules) {
        let mut canonical = HashSet::new();
        for position in reachable(rules) {
            let (form, symmetry) = position.canonical();
            assert!(position.symmetries().any(|it| it == (form, symmetry)));
            for (image, symmetry) in position.symmetries() {
                assert_eq!(image.canonical().0, form);
                for cell in position.legal_moves() {
                    let mut images = position.play(cell).unwrap().symmetries().collect::<Vec<_>>();
                    images.retain(|it| it.1 == symmetry);
                    assert_eq!(image.play(symmetry.apply(cell)), Ok(images[0].0));
                    assert_eq!(symmetry.inverse().apply(symmetry.apply(cell)), cell);
                }
            }
            canonical.insert(form);
        }
        assert_eq!(canonical, rules.unique_positions().unwrap().collect());
    }
}

#[test]
fn keys_tell_every_position_apart() {
    let refereed =
        |board| [Mark::X, Mark::O].map(|mark| Position::from_board(board, 3, Opener::First(mark)));
    let positions: HashSet<_> = arrangements(Size::CLASSIC).flat_map(refereed).flatten().collect();
    let keys: HashSet<_> = positions.iter().map(Position::key).collect();
    assert_eq!((positions.len(), keys.len()), (2 * 5478, 2 * 5478));
    assert!(keys.iter().all(|&key| key < 2 * 3_u128.pow(9)));
}

#[test]
fn indices_count_cells_in_reading_order() {
    let size = Size::new(3, 5).unwrap();
    for (index, cell) in size.cells().enumerate() {
        assert_eq!((size.index(cell), size.cell(index)), (Some(index), Some(cell)));
    }
    assert_eq!((size.index("a4".parse().unwrap()), size.cell(15)), (None, None));
}

#[test]
fn a_sample_is_distinct_repeatable_and_ends_with_a_small_board() {
    let unfinished = reachable(Rules::CLASSIC).into_iter().filter(|it| it.outcome().is_none());
    let sample: Vec<_> = Rules::CLASSIC.sample(1).collect();
    assert_eq!(sample.len(), 4520);
    assert_eq!(HashSet::<_>::from_iter(sample), unfinished.collect());
    let some = |seed| rules("26x26k9").sample(seed).take(5).collect::<Vec<_>>();
    assert!(some(1) == some(1) && some(1) != some(2));
}
