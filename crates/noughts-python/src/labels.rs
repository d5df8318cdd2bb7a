//! The solver's word on many positions, as arrays.

use noughts::{Analysis, Board, Mark, Opener, Outcome, PartialRules, Rules, Size};
use numpy::{PyArray1, PyArray2, PyReadonlyArray4, PyUntypedArrayMethods};
use pyo3::prelude::*;

use crate::batch::Batch;
use crate::convert::{self, Whole};
use crate::errors::{ImpossibleError, invalid};
use crate::planes::{self, array};
use crate::position::warn_of_assumed_k;
use crate::search::Solver;

type Labels<'py> = (Bound<'py, PyArray1<f32>>, Bound<'py, PyArray2<f32>>);

#[pyfunction]
pub fn label_games<'py>(py: Python<'py>, solver: &Solver, batch: &Batch) -> PyResult<Labels<'py>> {
    let positions = Vec::from_iter(batch.positions().into_iter().map(|it| it.0));
    label(py, solver, batch.rules(), &positions)
}

/// Each is seen by the side whose turn comes next, in a game that X opened.
#[pyfunction]
pub fn label_observations<'py>(
    py: Python<'py>,
    solver: &Solver,
    observations: PyReadonlyArray4<bool>,
    k: Option<Whole>,
    rule: Option<&str>,
) -> PyResult<Labels<'py>> {
    let size = Size::new(observations.shape()[1], observations.shape()[2]).map_err(invalid)?;
    let named = convert::named_rules(None, k, rule)?;
    let rules = PartialRules { size: Some(size), ..named }.resolve().map_err(invalid)?;
    if named.k.is_none() {
        warn_of_assumed_k(py, rules)?;
    }
    let mut positions = Vec::new();
    for (index, planes) in observations.as_array().outer_iter().enumerate() {
        let marks = planes.iter().filter(|&&is_marked| is_marked).count();
        let observer = if marks % 2 == 0 { Mark::X } else { Mark::O };
        let board = Board::from_fn(size, |cell| {
            let plane = (0..2).find(|&plane| planes[[cell.row(), cell.col(), plane]])?;
            Some([observer, observer.other()][plane])
        });
        let cure = "It must be seen by the side that moves next";
        let impossible =
            |why| ImpossibleError::new_err(format!("observation {index}: {why}. {cure}"));
        positions.push(
            noughts::Position::refereed(board, rules, Opener::default()).map_err(impossible)?,
        );
    }
    label(py, solver, rules, &positions)
}

fn label<'py>(
    py: Python<'py>,
    solver: &Solver,
    rules: Rules,
    positions: &[noughts::Position],
) -> PyResult<Labels<'py>> {
    let (size, mut analyses) = (rules.size(), Vec::<Analysis>::new());
    solver.run(py, |solver| solver.analyze_each(positions, |it| analyses.push(it)))?;
    let value = |(position, analysis): (_, &Analysis)| match analysis.result() {
        Some(Outcome::Win(winner)) if winner == planes::next_side(position) => 1.0,
        Some(Outcome::Win(_)) => -1.0,
        Some(Outcome::Draw) => 0.0,
        None => f32::NAN,
    };
    let optimal = array(py, [positions.len(), size.area()], |out: &mut [f32]| {
        for (analysis, row) in analyses.iter().zip(out.chunks_exact_mut(size.area())) {
            for entry in analysis.moves() {
                let keeps =
                    analysis.result().zip(entry.result()).map(|(before, after)| before == after);
                let action = size.index(entry.cell()).expect("a legal move is on the board");
                row[action] = keeps.map_or(f32::NAN, f32::from);
            }
        }
    })?;
    Ok((PyArray1::from_iter(py, positions.iter().zip(&analyses).map(value)), optimal))
}
