//! A plain alpha-beta on any arrangement of marks, to hold the checker's verdicts against.

/// The winner under best play, for a board as a proof writes it.
pub fn winner(board: &str, k: usize, to_move: Option<char>) -> Option<char> {
    let mut rows: Vec<Vec<char>> =
        board.split_terminator('/').map(|row| row.chars().collect()).collect();
    let sides = if to_move == Some('O') { ['O', 'X'] } else { ['X', 'O'] };
    match value(&mut rows, k, sides, -1, 1) {
        0 => None,
        value => Some(sides[usize::from(value < 0)]),
    }
}

fn value(rows: &mut [Vec<char>], k: usize, [own, other]: [char; 2], alpha: i8, beta: i8) -> i8 {
    if let Some(value) = [(other, -1), (own, 1)].into_iter().find(|it| has_line(rows, k, it.0)) {
        return value.1;
    }
    let mut best = None;
    for (row, col) in cells(rows) {
        if rows[row][col] == '.' && best < Some(beta) {
            rows[row][col] = own;
            let alpha = best.unwrap_or(alpha).max(alpha);
            best = best.max(Some(-value(rows, k, [other, own], -beta, -alpha)));
            rows[row][col] = '.';
        }
    }
    best.unwrap_or(0)
}

fn cells(rows: &[Vec<char>]) -> impl Iterator<Item = (usize, usize)> + use<> {
    let cols = rows[0].len();
    (0..rows.len() * cols).map(move |cell| (cell / cols, cell % cols))
}

fn has_line(rows: &[Vec<char>], k: usize, mark: char) -> bool {
    let runs = |(row, col): (usize, usize), (down, across): (usize, isize)| {
        (0..k).all(|step| {
            let col = col.wrapping_add_signed(step as isize * across);
            rows.get(row + step * down).and_then(|it| it.get(col)) == Some(&mark)
        })
    };
    cells(rows).any(|cell| [(0, 1), (1, 0), (1, 1), (1, -1)].into_iter().any(|way| runs(cell, way)))
}
