//! The classic functions, on plain lists. Printing and changing the caller's list are Python's part.

use noughts::classic::{self, Console, Dialogue};
use noughts::{Board, Game, Mark, Player, Rules, Size};
use pyo3::exceptions::{PyEOFError, PyUnicodeDecodeError};
use pyo3::prelude::*;

use crate::convert::{self, Whole};
use crate::errors::{UnreadableError, invalid, wrong_type};

fn mark(symbol: &str) -> Option<Mark> {
    [Mark::X, Mark::O].into_iter().find(|mark| symbol.chars().eq([mark.symbol()]))
}

/// Anything longer than a board's side is refused, so an endless iterator is not followed.
fn grid<T>(
    rows: &Bound<PyAny>,
    cell: impl Fn(Bound<PyAny>) -> PyResult<T>,
) -> PyResult<Vec<Vec<T>>> {
    let items = |value: &Bound<'_, PyAny>| {
        value.len().map_err(|_| wrong_type("a list of rows, each a list", value))
    };
    items(rows)?;
    let row = |row: Bound<PyAny>| {
        items(&row).and_then(|_| row.try_iter()?.take(1000).map(|it| cell(it?)).collect())
    };
    rows.try_iter()?.take(1000).map(|it| row(it?)).collect()
}

fn board(rows: &Bound<PyAny>) -> PyResult<Board> {
    let rows = grid(rows, |cell| {
        match cell.extract::<String>().map_err(|_| wrong_type("'X', 'O' or '-'", &cell))? {
            symbol if symbol == "-" || mark(&symbol).is_some() => Ok(mark(&symbol)),
            symbol => Err(UnreadableError::new_err(format!(
                "{symbol:?} is not a mark: use 'X', 'O' or '-'"
            ))),
        }
    })?;
    let size = Size::new(rows.len(), rows.first().map_or(0, Vec::len)).map_err(invalid)?;
    if let Some(row) = rows.iter().position(|row| row.len() != size.cols()) {
        return Err(UnreadableError::new_err(format!(
            "row {row} has {} cells, but row 0 has {}",
            rows[row].len(),
            size.cols()
        )));
    }
    Ok(Board::from_fn(size, |cell| rows[cell.row()][cell.col()]))
}

#[pyfunction]
pub fn framed(rows: &Bound<PyAny>) -> PyResult<String> {
    Ok(board(rows)?.framed())
}

#[pyfunction]
pub fn is_filled(rows: &Bound<PyAny>) -> PyResult<bool> {
    Ok(classic::is_filled(&board(rows)?))
}

#[pyfunction]
pub fn winning_message(rows: &Bound<PyAny>) -> PyResult<Option<&'static str>> {
    Ok(classic::winning_message(&board(rows)?))
}

#[pyfunction]
pub fn allows_move(rows: &Bound<PyAny>, row: Whole, col: Whole, player: &str) -> PyResult<bool> {
    let player = mark(player)
        .ok_or_else(|| invalid(format!("{player:?} is not a player: use 'X' or 'O'")))?;
    Ok(classic::update_board(&mut board(rows)?, row.0, col.0, player))
}

#[pyfunction]
pub fn next_move(
    py: Python,
    rows: &Bound<PyAny>,
    level: &str,
    seed: u64,
) -> PyResult<(usize, usize)> {
    let (board, mut player) = (board(rows)?, Player::new(convert::parse(level)?, seed));
    py.detach(|| classic::next_move_by(&board, &mut player)).map_err(invalid)
}

#[pyfunction]
pub fn ttt_check(game: &Bound<PyAny>) -> PyResult<&'static str> {
    classic::ttt_check(&grid(game, |cell| Ok(cell.extract::<Whole>()?.0 as i64))?).map_err(invalid)
}

#[pyfunction]
pub fn play(py: Python, seed: u64) -> PyResult<()> {
    Dialogue::new(Game::new(Rules::CLASSIC), seed)
        .run(&mut Builtins(py.import("builtins")?))
        .map(drop)
}

/// `print` and `input`, which doctest and notebooks replace.
struct Builtins<'py>(Bound<'py, PyModule>);

impl Console for Builtins<'_> {
    type Error = PyErr;

    fn say(&mut self, text: &str) -> PyResult<()> {
        self.0.call_method1("print", (text,)).map(drop)
    }

    fn ask(&mut self, prompt: &str) -> PyResult<Option<String>> {
        match self.0.call_method1("input", (prompt,)) {
            Err(error) if error.is_instance_of::<PyEOFError>(self.0.py()) => Ok(None),
            Err(error) if error.is_instance_of::<PyUnicodeDecodeError>(self.0.py()) => {
                Ok(Some(char::REPLACEMENT_CHARACTER.into()))
            }
            answer => Ok(Some(answer?.str()?.to_string_lossy().into_owned())),
        }
    }
}
