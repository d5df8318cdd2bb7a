//! Many games that step together.

use std::sync::Arc;

use noughts::{Mark, Outcome, Rule, Rules};
use numpy::{PyArray1, PyArray2, PyArray4, PyArrayMethods};
use pyo3::exceptions::PyIndexError;
use pyo3::prelude::*;
use pyo3::types::PyTuple;

use crate::convert::{self, Whole};
use crate::errors::{IllegalMoveError, invalid, wrong_type};
use crate::planes::{self, array};
use crate::position::Position;

type Observed<'py> = (Bound<'py, PyArray4<i8>>, Bound<'py, PyArray2<i8>>);
type Stepped<'py> = (
    Bound<'py, PyArray4<i8>>,
    Bound<'py, PyArray2<i8>>,
    Bound<'py, PyArray1<f32>>,
    Bound<'py, PyArray1<bool>>,
);

/// Each game's position, its start, and whether an illegal action has ended it.
type Pickled = Vec<(Position, Position, bool)>;

/// `count` games of self-play that step together, on NumPy arrays.
///
/// Each observation is from the side that is to move. It is indexed as an array is: one number gives a
/// `Position`, and a slice, a mask or several numbers give a copy of those games.
#[pyclass(module = "noughts", sequence)]
#[derive(Clone)]
pub struct Batch {
    rules: Rules,
    games: Vec<Slot>,
    /// Each game's observation as X sees it, kept up move by move.
    planes: Vec<[i8; 2]>,
    /// As they ended, the games that the last step started again.
    finished: Vec<Slot>,
}

#[derive(Clone)]
struct Slot {
    position: noughts::Position,
    start: Arc<noughts::Position>,
    /// By an action on a taken cell.
    is_forfeited: bool,
}

impl Slot {
    fn at(start: Arc<noughts::Position>) -> Slot {
        Slot { position: *start, start, is_forfeited: false }
    }

    fn is_over(&self) -> bool {
        self.is_forfeited || self.position.outcome().is_some()
    }

    /// Returns the mover's reward.
    #[inline]
    fn play(&mut self, cell: noughts::Cell, planes: &mut [i8; 2]) -> f32 {
        let Some(mover) = self.position.to_move().filter(|_| !self.is_forfeited) else {
            return 0.0;
        };
        self.is_forfeited = self.position.advance(cell).is_err();
        planes[mover as usize] |= i8::from(!self.is_forfeited);
        match self.position.outcome() {
            Some(Outcome::Win(winner)) if winner == mover => 1.0,
            Some(Outcome::Win(_)) => -1.0,
            _ if self.is_forfeited => -1.0,
            _ => 0.0,
        }
    }

    fn draw(&self, planes: &mut [[i8; 2]]) {
        planes.fill([0; 2]);
        if self.position.board().count(Mark::X) + self.position.board().count(Mark::O) > 0 {
            planes::write_observation(&self.position, Mark::X, planes.as_flattened_mut());
        }
    }

    fn restart(&mut self, planes: &mut [[i8; 2]]) {
        (self.position, self.is_forfeited) = (*self.start, false);
        self.draw(planes);
    }
}

#[pymethods]
impl Batch {
    #[new]
    #[pyo3(signature = (count, size=None, k=None, *, rule=None))]
    fn new(
        py: Python,
        count: Whole,
        size: Option<&Bound<PyAny>>,
        k: Option<Whole>,
        rule: Option<&str>,
    ) -> PyResult<Batch> {
        const MOST_CELLS: usize = 1 << 28;
        planes::need_numpy(py)?;
        let (count, rules) = (count.positive("count")?, convert::rules(size, k, rule)?);
        let most = MOST_CELLS / rules.size().area().max(64);
        if count > most {
            return Err(invalid(format!("count must be at most {most} on {}", rules.size())));
        }
        Ok(Batch::of(rules, vec![Slot::at(noughts::Position::new(rules).into()); count]))
    }

    /// A game from each of these `Position`s, to which it goes back when it starts again.
    #[staticmethod]
    fn from_positions(positions: &Bound<PyAny>) -> PyResult<Batch> {
        planes::need_numpy(positions.py())?;
        let unwrapped = |it: PyResult<Bound<PyAny>>| Ok(it?.cast::<Position>()?.get().0);
        let positions: Vec<_> = positions.try_iter()?.map(unwrapped).collect::<PyResult<_>>()?;
        let rules = positions.first().ok_or_else(|| invalid("there are no positions"))?.rules();
        positions.iter().try_for_each(|it| check_rules(rules, it.rules()))?;
        Ok(Batch::starting_at(positions))
    }

    fn __len__(&self) -> usize {
        self.games.len()
    }

    /// Puts every game back to its start. Returns the observations and the action masks.
    fn reset<'py>(&mut self, py: Python<'py>) -> PyResult<Observed<'py>> {
        let planes = self.planes.chunks_exact_mut(self.rules.size().area());
        self.games.iter_mut().zip(planes).for_each(|(game, planes)| game.restart(planes));
        self.finished.clear();
        self.observe(py)
    }

    /// Plays one action in each game. Returns the next observations and action masks, the reward of
    /// the side that has just moved, and which games have ended.
    ///
    /// A win pays 1. An action on a taken or forbidden cell pays -1, and ends the game. A game that ends
    /// starts again at once. With `restart=False` it stays as it is, ignores further actions and pays 0.
    #[pyo3(signature = (actions, *, restart=true))]
    fn step<'py>(
        &mut self,
        py: Python<'py>,
        actions: &Bound<'py, PyAny>,
        restart: bool,
    ) -> PyResult<Stepped<'py>> {
        let (size, actions) = (self.rules.size(), self.checked(actions)?);
        let cells: Vec<_> = size.cells().collect();
        let (mut rewards, mut ended) = (vec![0.0; actions.len()], vec![false; actions.len()]);
        self.finished.clear();
        let each =
            self.games.iter_mut().zip(self.planes.chunks_exact_mut(size.area())).zip(actions);
        for (index, ((game, planes), action)) in each.enumerate() {
            rewards[index] = game.play(cells[action], &mut planes[action]);
            ended[index] = game.is_over();
            if ended[index] && restart {
                self.finished.push(game.clone());
                game.restart(planes);
            }
        }
        let (observations, masks) = self.observe(py)?;
        Ok((observations, masks, PyArray1::from_vec(py, rewards), PyArray1::from_vec(py, ended)))
    }

    /// The observations and the action masks. A finished game's mask is all zeros.
    fn observe<'py>(&self, py: Python<'py>) -> PyResult<Observed<'py>> {
        let (size, count) = (self.rules.size(), self.games.len());
        let observations = array(py, [count, size.rows(), size.cols(), 2], |out: &mut [i8]| {
            let out = out.as_chunks_mut::<2>().0.chunks_exact_mut(size.area());
            for ((game, planes), out) in
                self.games.iter().zip(self.planes.chunks_exact(size.area())).zip(out)
            {
                let observer =
                    game.position.to_move().unwrap_or_else(|| planes::next_side(&game.position));
                let is_x = observer == Mark::X;
                out.iter_mut()
                    .zip(planes)
                    .for_each(|(out, &[x, o])| *out = if is_x { [x, o] } else { [o, x] });
            }
        })?;
        let masks = array(py, [count, size.area()], |out: &mut [i8]| {
            out.iter_mut().zip(&self.planes).for_each(|(out, [x, o])| *out = 1 - x - o);
            for (game, mask) in self.games.iter().zip(out.chunks_exact_mut(size.area())) {
                if game.is_over() {
                    mask.fill(0);
                } else if self.rules.rule() == Rule::Renju {
                    write_mask(&game.position, mask);
                }
            }
        })?;
        Ok((observations, masks))
    }

    /// The games that the last step started again, as they ended, in the order of its `ended`.
    fn finished(&self) -> Batch {
        Batch::of(self.rules, self.finished.clone())
    }

    /// Each game's position.
    pub fn positions(&self) -> Vec<Position> {
        self.games.iter().map(|game| Position(game.position)).collect()
    }

    fn __getitem__<'py>(&self, index: &Bound<'py, PyAny>) -> PyResult<Bound<'py, PyAny>> {
        let (py, (places, is_one)) = (index.py(), self.places(index)?);
        if is_one {
            return Ok(Bound::new(py, Position(self.games[places[0]].position))?.into_any());
        }
        let area = self.rules.size().area();
        let mut planes = Vec::with_capacity(places.len() * area);
        places
            .iter()
            .for_each(|place| planes.extend_from_slice(&self.planes[place * area..][..area]));
        let games = places.iter().map(|&place| self.games[place].clone()).collect();
        Ok(Bound::new(py, Batch { rules: self.rules, games, planes, finished: Vec::new() })?
            .into_any())
    }

    /// It takes a batch of as many games, or a `Position`, which becomes their start too.
    fn __setitem__(this: &Bound<Self>, index: &Bound<PyAny>, value: &Bound<PyAny>) -> PyResult<()> {
        let (places, _) = this.borrow().places(index)?;
        let source = if let Ok(position) = value.cast::<Position>() {
            let game = Slot::at(position.get().0.into());
            Batch::of(position.get().0.rules(), vec![game; places.len()])
        } else {
            let batch = value.cast::<Batch>();
            batch.map_err(|_| wrong_type("a Position or a Batch", value))?.borrow().clone()
        };
        let mut batch = this.borrow_mut();
        let area = batch.rules.size().area();
        check_rules(batch.rules, source.rules)?;
        if places.len() != source.games.len() {
            return Err(invalid(format!(
                "{} games cannot go in {} places",
                source.games.len(),
                places.len()
            )));
        }
        for ((place, game), planes) in
            places.into_iter().zip(source.games).zip(source.planes.chunks_exact(area))
        {
            batch.games[place] = game;
            batch.planes[place * area..][..area].copy_from_slice(planes);
        }
        Ok(())
    }

    /// Its games, to be played on apart from these.
    fn copy(&self) -> Batch {
        self.clone()
    }

    fn __copy__(&self) -> Batch {
        self.clone()
    }

    /// The state's first item is the version of its form.
    fn __reduce__<'py>(this: &Bound<'py, Self>) -> PyResult<Bound<'py, PyTuple>> {
        let batch = this.borrow();
        let pickled = |slots: &[Slot]| -> Pickled {
            slots
                .iter()
                .map(|it| (Position(it.position), Position(*it.start), it.is_forfeited))
                .collect()
        };
        let empty = Position(noughts::Position::new(batch.rules));
        let state = (PICKLE_VERSION, empty, pickled(&batch.games), pickled(&batch.finished));
        (this.get_type(), (1,), state).into_pyobject(this.py())
    }

    fn __setstate__(&mut self, state: &Bound<PyAny>) -> PyResult<()> {
        if !state.get_item(0)?.eq(PICKLE_VERSION)? {
            return Err(invalid("this batch was pickled by a later version of noughts"));
        }
        let slots = |item: usize| -> PyResult<Vec<Slot>> {
            let listed: Vec<(Bound<Position>, Bound<Position>, bool)> =
                state.get_item(item)?.extract()?;
            let slot =
                |(position, start, is_forfeited): (Bound<Position>, Bound<Position>, bool)| Slot {
                    position: position.get().0,
                    start: start.get().0.into(),
                    is_forfeited,
                };
            Ok(listed.into_iter().map(slot).collect())
        };
        let rules = state.get_item(1)?.cast::<Position>()?.get().0.rules();
        *self = Batch { finished: slots(3)?, ..Batch::of(rules, slots(2)?) };
        Ok(())
    }
}

const PICKLE_VERSION: u32 = 1;

impl Batch {
    fn of(rules: Rules, games: Vec<Slot>) -> Batch {
        let mut planes = vec![[0; 2]; games.len() * rules.size().area()];
        games
            .iter()
            .zip(planes.chunks_exact_mut(rules.size().area()))
            .for_each(|(game, planes)| game.draw(planes));
        Batch { rules, games, planes, finished: Vec::new() }
    }

    /// There is at least one, and they share their rules.
    pub fn starting_at(positions: Vec<noughts::Position>) -> Batch {
        Batch::of(
            positions[0].rules(),
            positions.into_iter().map(|it| Slot::at(it.into())).collect(),
        )
    }

    pub fn rules(&self) -> Rules {
        self.rules
    }

    /// The games that an index picks, by NumPy's rules, and whether it is one number.
    fn places(&self, index: &Bound<PyAny>) -> PyResult<(Vec<usize>, bool)> {
        let numpy = index.py().import("numpy")?;
        let picked = numpy.call_method1("arange", (self.games.len(),))?.get_item(index)?;
        match picked.getattr("ndim")?.extract()? {
            0_usize => Ok((vec![picked.extract()?], true)),
            1 => {
                let picked =
                    picked.call_method1("astype", ("uintp",))?.cast_into::<PyArray1<usize>>()?;
                Ok((picked.to_vec()?, false))
            }
            _ => Err(PyIndexError::new_err("a batch has one dimension")),
        }
    }

    /// All are checked first, so that an error leaves every game as it was.
    fn checked(&self, actions: &Bound<PyAny>) -> PyResult<Vec<usize>> {
        /// A finished game takes any number, such as the -1 that pads an array.
        const IGNORED: usize = 0;
        let (size, count) = (self.rules.size(), self.games.len());
        let numbers = actions.py().import("numpy")?.call_method1("asarray", (actions,))?;
        let (kind, shape) = (numbers.getattr("dtype")?.getattr("kind")?, numbers.getattr("shape")?);
        if !(kind.eq("i")? || kind.eq("u")?) || !shape.eq((count,))? {
            let dtype = numbers.getattr("dtype")?;
            return Err(invalid(format!(
                "actions must be {count} integers, not {dtype} of shape {shape}"
            )));
        }
        let numbers =
            numbers.call_method1("astype", ("int64",))?.cast_into::<PyArray1<i64>>()?.readonly();
        let action = |(&number, game): (&i64, &Slot)| {
            let action = usize::try_from(number).ok().filter(|&action| action < size.area());
            let action = action.or_else(|| game.is_over().then_some(IGNORED));
            action.ok_or_else(|| IllegalMoveError::new_err(convert::no_action(number, size)))
        };
        numbers.as_slice()?.iter().zip(&self.games).map(action).collect()
    }
}

fn check_rules(ours: Rules, theirs: Rules) -> PyResult<()> {
    if ours == theirs {
        Ok(())
    } else {
        Err(invalid(format!("a batch's games share their rules, and {theirs} is not {ours}")))
    }
}

/// For a rule under which not every empty cell can be played.
fn write_mask(position: &noughts::Position, mask: &mut [i8]) {
    mask.fill(0);
    let actions = position.legal_moves().filter_map(|cell| position.rules().size().index(cell));
    actions.for_each(|action| mask[action] = 1);
}
