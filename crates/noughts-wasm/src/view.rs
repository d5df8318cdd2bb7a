use noughts::{Cell, Mark, Position};
use serde_json::{Value, json};

pub fn names(cells: &[Cell]) -> Vec<String> {
    cells.iter().map(Cell::to_string).collect()
}

/// All that it takes to draw a position.
pub fn board(position: &Position) -> Value {
    let size = position.rules().size();
    let cell = |cell: Cell| json!({"name": cell.to_string(), "mark": position.board().get(cell).map(Mark::name)});
    let ends = |line: &noughts::Line| [line.first(), line.last()].map(|end| [end.row(), end.col()]);
    json!({
        "rows": size.rows(),
        "cols": size.cols(),
        "k": position.rules().k(),
        "cells": size.cells().map(cell).collect::<Vec<_>>(),
        "toMove": position.to_move().map(Mark::name),
        "winningCells": names(position.status().line()),
        "winningLines": position.winning_lines().iter().map(ends).collect::<Vec<_>>(),
    })
}
