//! Every call that is made, and what the library says it should do.

use std::sync::LazyLock;

use noughts::{Board, Cell, Game, Level, Mark, Player, Position, Reason, Rules, Size, classic};

/// One function's cases, in groups by what should happen.
pub struct Suite {
    pub name: &'static str,
    pub marks: u8,
    pub groups: Vec<Vec<Case>>,
}

pub struct Case {
    pub board: Board,
    /// The list of arguments, in JSON that is also Python.
    pub arguments: String,
    pub tries: usize,
    /// The results allowed, as `repr` has them; any, if there are none.
    pub returns: Vec<String>,
    /// Whether the tries must be spread evenly over those results.
    pub is_random: bool,
    /// `None` where the exercise does not mind.
    pub prints: Option<String>,
    /// The board afterwards, if it should change.
    pub leaves: Option<Board>,
    pub board_counts: BoardCounts,
    pub why: String,
}

/// How much it matters what becomes of the board.
#[derive(Clone, Copy, PartialEq)]
pub enum BoardCounts {
    AsTheAnswer,
    /// A right answer that changes the board is nearly right.
    AsForm,
    NotAtAll,
}

pub static GAME: LazyLock<[Suite; 5]> = LazyLock::new(|| {
    let boards = boards();
    [
        print_board(&boards),
        is_filled(&boards),
        player_won(&boards),
        update_board(&boards),
        next_move(&boards),
    ]
});

pub static OUTCOME: LazyLock<Suite> =
    LazyLock::new(|| ttt_check(positions().filter(|it| it.outcome().is_some())));

/// Seeded random games, which end in rows, columns, diagonals and draws.
pub static LARGER_GRIDS: LazyLock<Suite> = LazyLock::new(|| {
    let mut player = Player::new(Level::Easy, 0);
    ttt_check((0..400).filter_map(|number| {
        let side = 4 + number % 2;
        let mut game = Game::new(Rules::new(Size::new(side, side).ok()?, side).ok()?);
        while let Some(choice) = player.choose(game.position()) {
            game.play(choice.cell()).ok()?;
        }
        Some(*game.position())
    }))
});

/// The boards of the exercise's examples, several of which play cannot reach.
const EXAMPLES: [&str; 8] = [
    "XOX/OXO/XOX",
    "OXO/XOX/OXO",
    "X.O/X.O/X..",
    "OOX/XXO/OXO",
    "XO./.X./.O.",
    "XO./.X./XO.",
    "X../XO./O..",
    ".X./.XO/O..",
];
const MOVE_EXAMPLES: usize = 2;

fn positions() -> impl Iterator<Item = Position> {
    Rules::CLASSIC.positions().expect("3x3 is small enough to list")
}

/// Every legal board and the examples, and whether O is to be asked for a move there.
fn boards() -> Vec<(Board, bool)> {
    let mut boards: Vec<_> =
        positions().map(|it| (*it.board(), it.to_move() == Some(Mark::O))).collect();
    for (index, example) in EXAMPLES.iter().rev().enumerate() {
        let board = example.parse().expect("the examples are boards");
        match boards.iter_mut().find(|(it, _)| *it == board) {
            Some((_, asks)) => *asks |= index < MOVE_EXAMPLES,
            None => boards.push((board, index < MOVE_EXAMPLES)),
        }
    }
    boards
}

/// The board as nested lists, with these for an empty cell, X and O.
fn nested(board: &Board, spellings: [&str; 3]) -> String {
    let cells: Vec<_> = board
        .size()
        .cells()
        .map(|cell| spellings[board.get(cell).map_or(0, |mark| 1 + mark as usize)])
        .collect();
    let rows: Vec<_> = cells.chunks(board.size().cols()).map(|row| row.join(", ")).collect();
    format!("[[{}]]", rows.join("], ["))
}

pub fn repr(board: &Board) -> String {
    nested(board, ["'-'", "'X'", "'O'"])
}

fn case(board: Board, more: &str, returns: Vec<String>, why: impl ToString) -> Case {
    let arguments = format!("[{}{more}]", nested(&board, [r#""-""#, r#""X""#, r#""O""#]));
    Case {
        board,
        arguments,
        tries: 1,
        returns,
        is_random: false,
        prints: None,
        leaves: None,
        board_counts: BoardCounts::AsForm,
        why: why.to_string(),
    }
}

fn truth(value: bool) -> Vec<String> {
    vec![if value { "True" } else { "False" }.into()]
}

fn pair(cell: Cell) -> String {
    format!("({}, {})", cell.row(), cell.col())
}

fn suite(name: &'static str, marks: u8, cases: impl Iterator<Item = (usize, Case)>) -> Suite {
    let mut groups: Vec<Vec<Case>> = Vec::new();
    for (group, case) in cases {
        groups.resize_with(groups.len().max(group + 1), Vec::new);
        groups[group].push(case);
    }
    Suite { name, marks, groups }
}

fn print_board(boards: &[(Board, bool)]) -> Suite {
    let drawn = |&(board, _): &(Board, _)| {
        (
            0,
            Case {
                prints: Some(board.framed()),
                ..case(board, "", Vec::new(), "the frame must be exact")
            },
        )
    };
    suite("print_board", 2, boards.iter().map(drawn))
}

fn is_filled(boards: &[(Board, bool)]) -> Suite {
    let cases = boards.iter().map(|&(board, _)| {
        let is_full = classic::is_filled(&board);
        (
            usize::from(is_full),
            case(
                board,
                "",
                truth(is_full),
                if is_full { "no cell is empty" } else { "a cell is empty" },
            ),
        )
    });
    suite("is_filled", 2, cases)
}

fn who_has_a_line(board: &Board) -> String {
    let Some(winner) = classic::winner(board) else { return "nobody has a line".into() };
    let rules = Rules::new(board.size(), board.size().rows()).expect("a side fits its board");
    let line = rules.lines().find(|line| line.cells().all(|cell| board.get(cell) == Some(winner)));
    format!("{winner} has {}", line.map(line_name).unwrap_or_default())
}

/// As the exercises count: from 0, and with no letters.
fn line_name(line: noughts::Line) -> String {
    match (line.first(), line.last()) {
        (first, last) if first.row() == last.row() => format!("row {}", first.row()),
        (first, last) if first.col() == last.col() => format!("column {}", first.col()),
        (first, last) => format!("the diagonal from {} to {}", pair(first), pair(last)),
    }
}

fn player_won(boards: &[(Board, bool)]) -> Suite {
    let cases = boards.iter().map(|&(board, _)| {
        let winner = classic::winner(&board);
        let message = classic::winning_message(&board).map(|it| format!("{it}\n"));
        let case = case(board, "", truth(winner.is_some()), who_has_a_line(&board));
        (
            winner.map_or(0, |it| 1 + it as usize),
            Case { prints: Some(message.unwrap_or_default()), ..case },
        )
    });
    suite("player_won", 5, cases)
}

/// Every cell of every board, and one place off it. The mark and that place vary with the board.
fn update_board(boards: &[(Board, bool)]) -> Suite {
    const OFF: [(isize, isize); 9] =
        [(3, 0), (0, 3), (-1, 0), (0, -1), (-1, -1), (3, 3), (-3, 1), (1, -2), (2, 9)];
    let cases = boards.iter().enumerate().flat_map(|(index, &(board, _))| {
        let off = if index == 0 { &OFF[..] } else { &OFF[index % OFF.len()..][..1] };
        let places = Size::CLASSIC.cells().map(|cell| (cell.row() as isize, cell.col() as isize));
        let mark = if board.count(Mark::X) > board.count(Mark::O) { Mark::O } else { Mark::X };
        places.chain(off.iter().copied()).map(move |(row, col)| {
            let mut after = board;
            let is_placed = classic::update_board(&mut after, row, col, mark);
            let state = if is_placed {
                "empty"
            } else if OFF.contains(&(row, col)) {
                "off the board"
            } else {
                "taken"
            };
            let case = case(
                board,
                &format!(r#", {row}, {col}, "{mark}""#),
                truth(is_placed),
                format!("({row}, {col}) is {state}"),
            );
            let leaves = is_placed.then_some(after);
            (
                usize::from(!is_placed),
                Case { leaves, board_counts: BoardCounts::AsTheAnswer, ..case },
            )
        })
    });
    suite("update_board", 2, cases)
}

fn next_move(boards: &[(Board, bool)]) -> Suite {
    const EASY: usize = 3;
    let boards = boards.iter().filter(|(_, asks)| *asks).map(|(board, _)| *board);
    let hard = boards.clone().map(|board| {
        let allowed = classic::allowed_moves(&board);
        let (group, why) = match allowed[0].reason() {
            Reason::Wins(line) => {
                (0, format!("O can complete {}, and winning comes first", line_name(line)))
            }
            Reason::Blocks(line) => (1, format!("X would complete {}", line_name(line))),
            Reason::Extends(_) => {
                (2, "with nothing to win or block, hard adds to a line that has an O".into())
            }
            _ => (2, "any empty cell will do".into()),
        };
        (
            group,
            Case {
                tries: 5,
                ..case(
                    board,
                    r#", "hard""#,
                    allowed.iter().map(|it| pair(it.cell())).collect(),
                    why,
                )
            },
        )
    });
    let easy = boards.enumerate().map(|(index, board)| {
        let case = case(
            board,
            r#", "easy""#,
            board.empty_cells().map(pair).collect(),
            "easy picks among all the empty cells, each as likely as the next",
        );
        // Showing that a choice is even takes many tries, so only some boards get them.
        let is_random = index % 80 == 0 && case.returns.len() > 1;
        (
            EASY + usize::from(is_random),
            Case { tries: if is_random { 60 * case.returns.len() } else { 2 }, is_random, ..case },
        )
    });
    suite("next_move", 6, hard.chain(easy))
}

fn ttt_check(finished: impl Iterator<Item = Position>) -> Suite {
    let cases = finished.map(|position| {
        let (board, winner) = (*position.board(), classic::winner(position.board()));
        let case = case(
            board,
            "",
            vec![format!("'{}'", winner.map_or("Draw", Mark::side))],
            who_has_a_line(&board),
        );
        let arguments = format!("[{}]", nested(&board, ["0", "-1", "1"]));
        (
            winner.map_or(2, |it| it as usize),
            // This exercise does not ask for its grid to be left alone.
            Case { arguments, board_counts: BoardCounts::NotAtAll, ..case },
        )
    });
    suite("ttt_check", 4, cases)
}
