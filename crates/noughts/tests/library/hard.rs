use std::collections::BTreeSet;

use noughts::{Level, Mark, Player, Position, Rules};

use crate::support::{cases, reachable};

const LINES: [[usize; 3]; 8] =
    [[0, 1, 2], [3, 4, 5], [6, 7, 8], [0, 3, 6], [1, 4, 7], [2, 5, 8], [0, 4, 8], [2, 4, 6]];

/// The exercise's rules, written without the library.
fn allowed(board: &str, own: char, theirs: char) -> BTreeSet<usize> {
    let cells: Vec<char> = board.chars().filter(|&c| c != '/').collect();
    let count = |line: &[usize; 3], mark| line.iter().filter(|&&at| cells[at] == mark).count();
    type Rule<'a> = &'a dyn Fn(&[usize; 3]) -> bool;
    let rules: [Rule; 5] = [
        &|line| count(line, own) == 2,
        &|line| count(line, theirs) == 2,
        &|line| count(line, own) > 0 && count(line, theirs) == 0,
        &|line| count(line, own) > 0,
        &|_| true,
    ];
    let open = |rule: Rule| -> BTreeSet<usize> {
        LINES.into_iter().filter(rule).flatten().filter(|&at| cells[at] == '.').collect()
    };
    rules.into_iter().map(open).find(|cells| !cells.is_empty()).unwrap()
}

fn played(position: &Position, level: Level) -> BTreeSet<noughts::Cell> {
    let mut player = Player::new(level, 0);
    (0..120).map(|_| player.choose(position).unwrap().cell()).collect()
}

#[test]
fn hard_plays_every_move_its_rules_allow_and_no_other() {
    let mut with_o_to_move = 0;
    for position in reachable(Rules::CLASSIC) {
        let Some(mark) = position.to_move() else { continue };
        with_o_to_move += usize::from(mark == Mark::O);
        let board = position.board().to_string();
        let cells =
            played(&position, Level::Hard).iter().map(|cell| 3 * cell.row() + cell.col()).collect();
        assert_eq!(allowed(&board, mark.symbol(), mark.other().symbol()), cells, "{board}");
    }
    assert_eq!(with_o_to_move, 2_097);
}

#[test]
fn known_moves_hold() {
    for [board, level, moves, why] in cases("moves.tsv") {
        let level = level.parse().unwrap();
        for cell in played(&board.parse().unwrap(), level) {
            assert!(moves.contains(&cell.to_string()), "{board}: {cell}, but {why}");
        }
    }
}

#[test]
fn hard_gives_reasons_on_any_board() {
    let choice = |game: &str| {
        Player::new(Level::Hard, 0).choose(&game.parse().unwrap()).unwrap().to_string()
    };
    assert_eq!(choice("5x6k4 a1 f1 b2 f2 d4"), "c3: blocks a1-d4");
    assert_eq!(choice("5x6k4 a1 f1 b2 f2 d4 f3"), "c3: wins with a1-d4");
}

#[test]
fn easy_is_uniform() {
    let position: Position = "X../.O./..X".parse().unwrap();
    let mut player = Player::new(Level::Easy, 3);
    let picks: Vec<_> = (0..60_000).map(|_| player.choose(&position).unwrap().cell()).collect();
    for cell in position.legal_moves() {
        let count = picks.iter().filter(|&&pick| pick == cell).count();
        assert!(count.abs_diff(10_000) < 400, "{cell} came up {count} times");
    }
}
