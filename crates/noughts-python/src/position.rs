use noughts::{Board, Cell, IllegalMove, Mark, Opener, Outcome, Rule, Rules};
use numpy::{PyArray1, PyArray3};
use pyo3::prelude::*;
use pyo3::types::{PyDict, PyString};

use crate::convert::{self, Whole};
use crate::errors::{self, IllegalMoveError, ImpossibleError, invalid};
use crate::planes::{self, array};
use crate::reading;

type Planes<'py> = Bound<'py, PyArray3<i8>>;
type Mask<'py> = Bound<'py, PyArray1<i8>>;

/// A board that can arise in play, with its rules and whose turn it is. It never changes.
///
/// `board` is any notation that `noughts check` reads, nested lists or a NumPy array. Without one,
/// the board is empty. The other arguments are that command's options.
#[pyclass(module = "noughts", frozen, eq, hash, mapping)]
#[derive(PartialEq, Hash)]
pub struct Position(pub noughts::Position);

#[pymethods]
impl Position {
    #[new]
    #[pyo3(signature = (board=None, *, size=None, k=None, rule=None, marks=None, first=None, to_move=None))]
    fn new(
        board: Option<&Bound<PyAny>>,
        size: Option<&Bound<PyAny>>,
        k: Option<Whole>,
        rule: Option<&str>,
        marks: Option<&Bound<PyAny>>,
        first: Option<&str>,
        to_move: Option<&str>,
    ) -> PyResult<Position> {
        let options = reading::options(size, k, rule, marks, first, to_move)?;
        let Some(board) = board else {
            let empty = Board::new(options.rules().resolve().map_err(invalid)?.size());
            return noughts::Position::refereed(
                empty,
                options.rules(),
                options.opener.unwrap_or_default(),
            )
            .map(Position)
            .map_err(invalid);
        };
        match known(board) {
            Some(position) => reading::again(position, &options, ""),
            None => reading::one(board, &options, ""),
        }
        .map(Position)
    }

    /// The rows from the top, joined by `/`.
    #[getter]
    fn board(&self) -> String {
        self.0.board().to_string()
    }

    /// The numbers of rows and columns.
    #[getter]
    fn size(&self) -> (usize, usize) {
        (self.0.rules().size().rows(), self.0.rules().size().cols())
    }

    /// How many in a row win.
    #[getter]
    fn k(&self) -> usize {
        self.0.rules().k()
    }

    /// `"freestyle"`, `"exact"` or `"renju"`.
    #[getter]
    fn rule(&self) -> &'static str {
        self.0.rules().rule().name()
    }

    /// The cells in which the side to move would lose by a foul, as only X can under renju.
    #[getter]
    fn forbidden(&self, py: Python) -> Vec<Py<PyString>> {
        convert::names(py, self.0.forbidden().map(|(cell, _)| cell))
    }

    /// `"x"` or `"o"`; None once the game is over.
    #[getter(to_move)]
    fn mover(&self) -> Option<&'static str> {
        self.0.to_move().map(Mark::name)
    }

    /// Whether somebody has won or the board is full.
    #[getter]
    fn is_over(&self) -> bool {
        self.0.outcome().is_some()
    }

    /// `"in_progress"`, `"x_wins"`, `"o_wins"` or `"draw"`.
    #[getter]
    fn status(&self) -> &'static str {
        self.0.status().name()
    }

    /// `"x"` or `"o"`; None unless the game is won.
    #[getter]
    fn winner(&self) -> Option<&'static str> {
        if let Some(Outcome::Win(winner)) = self.0.outcome() { Some(winner.name()) } else { None }
    }

    /// An integer for tables. With up to 80 cells, each position under the same rules has its own.
    #[getter]
    fn key(&self) -> u128 {
        self.0.key()
    }

    /// The winning cells; none unless the game is won.
    #[getter]
    fn line(&self, py: Python) -> Vec<Py<PyString>> {
        convert::names(py, self.0.status().line().iter().copied())
    }

    /// The names of the cells that can be played, in reading order. They leave out the
    /// forbidden ones, unless no other is left.
    fn legal_moves(&self, py: Python) -> Vec<Py<PyString>> {
        convert::names(py, self.0.legal_moves())
    }

    /// The position after the side to move marks a cell: `"c2"`, `(1, 2)` counted from 0, the
    /// action `5`, or what `noughts.move` returns. A forbidden move is made, and loses.
    fn play(&self, cell: &Bound<PyAny>) -> PyResult<Position> {
        self.0
            .play(convert::cell(cell, self.0.rules().size())?)
            .map(Position)
            .map_err(|illegal| IllegalMoveError::new_err(illegal.to_string()))
    }

    /// The mark in a cell: `"x"`, `"o"` or None.
    fn __getitem__(&self, cell: &Bound<PyAny>) -> PyResult<Option<&'static str>> {
        Ok(self.0.board().get(self.on_board(cell)?.0).map(Mark::name))
    }

    /// A cell's action, `row * columns + column`.
    fn action(&self, cell: &Bound<PyAny>) -> PyResult<usize> {
        Ok(self.on_board(cell)?.1)
    }

    /// An action's cell, by name.
    fn cell(&self, action: &Bound<PyAny>) -> PyResult<Py<PyString>> {
        Ok(convert::name(action.py(), self.on_board(action)?.0))
    }

    /// The actions that can be played, in order.
    fn legal_actions(&self) -> Vec<usize> {
        self.0.legal_moves().filter_map(|cell| self.0.rules().size().index(cell)).collect()
    }

    /// An int8 array with 1 for each action that can be played.
    fn action_mask<'py>(&self, py: Python<'py>) -> PyResult<Mask<'py>> {
        self.mask_of(py, self.0.legal_moves())
    }

    /// An int8 array of shape (rows, columns, 2), with the observer's marks in plane 0 and the
    /// other side's in plane 1. By default the observer is the side whose turn comes next.
    #[pyo3(signature = (observer=None))]
    fn observation<'py>(&self, py: Python<'py>, observer: Option<&str>) -> PyResult<Planes<'py>> {
        let observer = observer.map_or(Ok(planes::next_side(&self.0)), convert::parse)?;
        let size = self.0.rules().size();
        array(py, [size.rows(), size.cols(), 2], |out| {
            planes::write_observation(&self.0, observer, out)
        })
    }

    /// The position that an observation shows: its planes, or PettingZoo's dict of them and a mask.
    ///
    /// By default the observer is the side whose turn comes next, unless the counts or a mask of
    /// zeros say that it has just moved. On a full, drawn board with equal counts nothing says
    /// which side it is, so give `observer`. Nor does it show `k` or the `rule`.
    #[staticmethod]
    #[pyo3(signature = (observation, *, k=None, rule=None, observer=None, first="x"))]
    fn from_observation(
        observation: &Bound<PyAny>,
        k: Option<Whole>,
        rule: Option<&str>,
        observer: Option<&str>,
        first: &str,
    ) -> PyResult<Position> {
        let (first, rules): (Mark, _) =
            (convert::parse(first)?, convert::named_rules(None, k, rule)?);
        let (seen, may_move) = planes::read_observation(observation)?;
        let board = |observer: Mark| {
            let mark = |seen: Mark| if seen == Mark::X { observer } else { observer.other() };
            Board::from_fn(seen.size(), |cell| seen.get(cell).map(mark))
        };
        let has_opened = match seen.count(Mark::X).cmp(&seen.count(Mark::O)) {
            std::cmp::Ordering::Equal => may_move,
            order => order.is_gt(),
        };
        let likely = if has_opened { first } else { first.other() };
        let referee =
            |observer| noughts::Position::refereed(board(observer), rules, Opener::First(first));
        // Once the game is over a mask says nothing, but only one side can have moved last.
        let found = match observer {
            Some(observer) => referee(convert::parse(observer)?),
            None => referee(likely).or_else(|why| referee(likely.other()).map_err(|_| why)),
        };
        let position = found.map_err(|why| ImpossibleError::new_err(why.to_string()))?;
        if rules.k.is_none() {
            warn_of_assumed_k(observation.py(), position.rules())?;
        }
        Ok(Position(position))
    }

    /// An environment's observation and mask. `tictactoe_v3` leaves the mask set after a win.
    fn _observe<'py>(
        &self,
        py: Python<'py>,
        observer: &str,
        may_move: bool,
    ) -> PyResult<(Planes<'py>, Mask<'py>)> {
        let mask = if self.is_over() {
            self.mask_of(py, self.0.board().empty_cells().take_while(|_| may_move))
        } else {
            self.mask_of(py, self.0.legal_moves().take_while(|_| may_move))
        };
        Ok((self.observation(py, Some(observer))?, mask?))
    }

    /// Its images under each rotation and reflection, in the order of `noughts.symmetries`.
    fn symmetries(&self) -> Vec<Position> {
        self.0.symmetries().map(|(image, _)| Position(image)).collect()
    }

    /// The one image that stands for all of them.
    fn canonical(&self) -> Position {
        Position(self.0.canonical().0)
    }

    /// 1 for X, 2 for O and 0 for an empty cell, which is how the reader takes such numbers.
    #[pyo3(signature = (dtype=None, copy=None))]
    fn __array__<'py>(
        &self,
        py: Python<'py>,
        dtype: Option<Bound<'py, PyAny>>,
        copy: Option<bool>,
    ) -> PyResult<Bound<'py, PyAny>> {
        if copy == Some(false) {
            return Err(invalid("a Position holds no array, so one must be made"));
        }
        let size = self.0.rules().size();
        let number =
            |cell| self.0.board().get(cell).map_or(0, |mark| if mark == Mark::X { 1 } else { 2 });
        let numbers = array(py, [size.rows(), size.cols()], |out: &mut [i8]| {
            out.iter_mut().zip(size.cells()).for_each(|(out, cell)| *out = number(cell));
        })?;
        dtype.map_or(Ok(numbers.clone().into_any()), |dtype| {
            numbers.call_method1("astype", (dtype,))
        })
    }

    /// The rows, as lists of `"X"`, `"O"` and `"-"` that `noughts.classic` takes.
    fn tolist(&self) -> Vec<Vec<char>> {
        let board = self.0.board();
        let symbols: Vec<_> =
            board.size().cells().map(|cell| board.get(cell).map_or('-', Mark::symbol)).collect();
        symbols.chunks(board.size().cols()).map(<[char]>::to_vec).collect()
    }

    fn __str__(&self) -> String {
        self.0.board().labelled().trim_end().into()
    }

    fn __repr__(&self) -> String {
        let is_usual = self.0.rules().has_default_k();
        let k = if is_usual { String::new() } else { format!(", k={}", self.k()) };
        let rule = self.unusual_rule().map(|rule| format!(", rule='{rule}'")).unwrap_or_default();
        let first = if self.0.opener() == Mark::O { ", first='o'" } else { "" };
        format!("Position('{}'{k}{rule}{first})", self.text())
    }

    /// A freestyle pickle names no rule, so that earlier releases can load it.
    fn __getnewargs_ex__<'py>(&self, py: Python<'py>) -> PyResult<((String,), Bound<'py, PyDict>)> {
        let options = PyDict::new(py);
        options.set_item("k", self.k())?;
        options.set_item("first", self.0.opener().name())?;
        if let Some(rule) = self.unusual_rule() {
            options.set_item("rule", rule)?;
        }
        Ok(((self.text(),), options))
    }

    fn _repr_svg_<'py>(this: &Bound<'py, Self>) -> PyResult<Bound<'py, PyAny>> {
        this.py().import("noughts._picture")?.call_method1("svg", (this,))
    }
}

impl Position {
    fn unusual_rule(&self) -> Option<&'static str> {
        (self.0.rules().rule() != Rule::Freestyle).then(|| self.rule())
    }

    fn text(&self) -> String {
        reading::text_of(self.0)
    }

    /// The cell that a value names, and its action.
    fn on_board(&self, value: &Bound<PyAny>) -> PyResult<(Cell, usize)> {
        let size = self.0.rules().size();
        let cell = convert::cell(value, size)?;
        let off = || IllegalMoveError::new_err(IllegalMove::OffBoard { cell, size }.to_string());
        Ok((cell, size.index(cell).ok_or_else(off)?))
    }

    fn mask_of<'py>(
        &self,
        py: Python<'py>,
        cells: impl Iterator<Item = Cell>,
    ) -> PyResult<Mask<'py>> {
        let size = self.0.rules().size();
        array(py, [size.area()], |out| {
            cells.filter_map(|cell| size.index(cell)).for_each(|it| out[it] = 1)
        })
    }
}

/// Up to 3x3 there is only one game worth playing.
pub fn warn_of_assumed_k(py: Python, rules: Rules) -> PyResult<()> {
    let (size, k) = (rules.size(), rules.k());
    if size.rows().max(size.cols()) <= Rules::CLASSIC.k() || rules.rule() == Rule::Renju {
        return Ok(());
    }
    let text = format!("an observation does not show k, so k={k} was assumed on {size}: give k");
    errors::warn(py, text)
}

pub fn known(board: &Bound<PyAny>) -> Option<noughts::Position> {
    board.cast::<Position>().ok().map(|position| position.get().0)
}
