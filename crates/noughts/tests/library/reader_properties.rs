use noughts::{Board, Mark, ReadOptions, Reader, Size};
use proptest::prelude::*;

use crate::support::{arrangements, seeded};

fn printed_forms(board: &Board) -> [String; 4] {
    [board.to_string(), board.framed(), board.labelled(), format!("{{\"board\": \"{board}\"}}")]
}

fn assert_reads_back(board: &Board) {
    for text in printed_forms(board) {
        assert_eq!(text.parse().as_ref(), Ok(board), "\n{text}");
        let mut options = ReadOptions::default();
        options.size = Some(board.size());
        assert_eq!(
            Reader::read_one(&text, options).0.board(),
            Some(board),
            "with its size:\n{text}"
        );
    }
}

#[test]
fn every_small_board_reads_back() {
    for (rows, cols) in
        [(3, 3), (1, 1), (1, 2), (2, 1), (2, 2), (1, 3), (3, 1), (2, 3), (3, 2), (1, 9), (4, 1)]
    {
        arrangements(Size::new(rows, cols).unwrap()).for_each(|board| assert_reads_back(&board));
    }
}

#[test]
fn a_list_of_every_size_reads_back() {
    let sizes = (2..=26).flat_map(|rows| (2..=26).map(move |cols| Size::new(rows, cols).unwrap()));
    let marks = [None, Some(Mark::X), Some(Mark::O), None, None];
    let mixed = |size| Board::from_fn(size, |it| marks[(it.row() * 3 + it.col()) % marks.len()]);
    let boards = Vec::from_iter(sizes.map(mixed));
    let list = String::from_iter(boards.iter().map(|board| format!("{board}\n")));
    let entries = Reader::new(list.as_bytes(), ReadOptions::default());
    assert_eq!(Vec::from_iter(entries.map(|it| *it.board().unwrap())), boards);
}

#[test]
fn every_size_reads_back_empty_full_and_mixed() {
    for (rows, cols) in (1..=26).flat_map(|rows| (1..=26).map(move |cols| (rows, cols))) {
        let size = Size::new(rows, cols).unwrap();
        for marks in [
            &[None][..],
            &[Some(Mark::X), Some(Mark::O)],
            &[None, Some(Mark::X), Some(Mark::O), None, None],
        ] {
            assert_reads_back(&Board::from_fn(size, |cell| {
                marks[(cell.row() * 3 + cell.col()) % marks.len()]
            }));
        }
    }
}

fn boards() -> impl Strategy<Value = Board> {
    let mark = prop::sample::select(&[None, Some(Mark::X), Some(Mark::O)][..]);
    (1..=26_usize, 1..=26_usize, prop::collection::vec(mark, 26 * 26)).prop_map(
        |(rows, cols, marks)| {
            Board::from_fn(Size::new(rows, cols).unwrap(), |cell| {
                marks[26 * cell.row() + cell.col()]
            })
        },
    )
}

/// Pieces of every layout, to be jumbled.
const PIECES: &[&str] = &[
    "X",
    "O",
    "x",
    ".",
    "-",
    "---",
    " ",
    "  ",
    "\n",
    "\n",
    "\n\n",
    "\r",
    "\t",
    ",",
    ";",
    "/",
    "|",
    " | ",
    "+",
    "[",
    "]",
    "[[",
    "]]",
    "(",
    ")",
    "{",
    "}",
    ":",
    "=",
    "\"",
    "'",
    "\\",
    "#",
    "0",
    "1",
    "2",
    "-1",
    "3",
    "2147483647",
    "a",
    "b",
    "c",
    "a b c",
    "0,1,2",
    "b2",
    "3x3k3",
    "board",
    "\"board\":",
    "k",
    "❌",
    "─",
    "é",
    "XO.",
    "x,o,b,b,x,b,o,b,x",
    "XO..X.O.X",
    "1 X O .\n",
];

fn read_all(bytes: &[u8], size: Option<(usize, usize)>) -> usize {
    let mut options = ReadOptions::default();
    options.size = size.map(|(rows, cols)| Size::new(rows, cols).unwrap());
    Reader::new(bytes, options).take(100_000).count()
}

proptest! {
    #![proptest_config(seeded(500))]

    #[test]
    fn any_board_reads_back(board in boards()) {
        assert_reads_back(&board);
    }
}

proptest! {
    #![proptest_config(seeded(60_000))]

    #[test]
    fn jumbled_layouts_get_an_answer(pieces in prop::collection::vec(prop::sample::select(PIECES), 0..30), size in prop::option::weighted(0.3, (1..4_usize, 1..4_usize))) {
        prop_assert!((1..100_000).contains(&read_all(pieces.concat().as_bytes(), size)));
    }

    #[test]
    fn any_bytes_get_an_answer(bytes in prop::collection::vec(any::<u8>(), 0..40)) {
        prop_assert!((1..100_000).contains(&read_all(&bytes, None)));
    }
}
