use std::cell::RefCell;
use std::fmt::{self, Write};

use noughts::faces::Outcomes;
use noughts::faces::report::{Analyzed, BestPlay};
use noughts::{Analysis, Assessment, Cell, Estimate, MoveResult, Position, Rows};

use crate::exit::Exit;
use crate::input::{Inputs, Wanted};
use crate::output::{self, Both, Output, Printing, Terms};
use crate::solving::LimitArgs;
use crate::style::{self, Paint};

/// Prove the result of every move, and estimate the best few that stay unproved
#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  noughts analyze X../.../...
  noughts analyze '5x5k4 c3'
  noughts positions | noughts analyze --csv > labelled.csv")]
pub struct Args {
    #[command(flatten)]
    inputs: Inputs,
    #[command(flatten)]
    limits: LimitArgs,
    #[command(flatten)]
    printing: Printing,
}

const COLUMNS: &[&str] = &[
    "board",
    "k",
    "to_move",
    "cell",
    "result",
    "plies",
    "position_result",
    "status",
    "reason",
    "source",
    "score",
    "rule",
    "foul",
];

pub fn run(args: Args) -> anyhow::Result<Exit> {
    let rows = args.inputs.rows();
    let feed = args.inputs.feed("analyze", Wanted::Positions)?;
    let last_key = RefCell::new(None);
    args.limits.answer_each(
        feed,
        &mut Output::new(args.printing, COLUMNS)?,
        |solver, positions, each| solver.assess_each(positions, each),
        |output, item, position, Assessment { analysis, estimates }| {
            let fields = || Analyzed::new(&analysis, &estimates);
            if output.is_csv() {
                let Analyzed { result, moves, .. } = fields();
                let score =
                    |cell| estimates.iter().find(|it| it.cell() == cell).map(Estimate::score);
                let rows: Vec<_> =
                    moves.iter().map(|it| Both(it, Scored { score: score(it.cell.0) })).collect();
                output.rows(&output::about(item, InTable { position_result: result }), &rows)?;
            } else {
                let text = |out: &mut String| {
                    describe(out, position, &analysis, &estimates, rows, &mut last_key.borrow_mut())
                };
                output.answer(text, || output::about(item, fields()))?;
            }
            Ok(Exit::answered_if(analysis.is_complete()))
        },
    )
}

#[derive(serde::Serialize)]
struct Scored {
    score: Option<f64>,
}

/// A table's rows are moves, and `result` is theirs.
#[derive(serde::Serialize)]
struct InTable {
    position_result: BestPlay,
}

/// The key is left out where it is the same as the last board's.
fn describe(
    out: &mut String,
    position: &Position,
    analysis: &Analysis,
    estimates: &[Estimate],
    rows: Rows,
    last_key: &mut Option<String>,
) -> fmt::Result {
    let (result, k) = (style::result(analysis.result()), Terms(position));
    let outcomes = Outcomes::new(position, analysis, estimates);
    let last_key = last_key.replace(outcomes.key.brief.clone());
    out.push_str(if last_key.is_none() { "" } else { "\n" });
    let Some(mover) = position.to_move() else {
        return write!(
            out,
            "The game is over: {result}{k}\n\n{}",
            style::board(position.board(), rows)
        );
    };
    writeln!(out, "{mover} to move. With best play: {result}{k}\n")?;
    let width = outcomes.notes.iter().map(|note| note.forms.brief.len()).max().unwrap_or(1);
    out.push_str(&position.board().labelled_from(rows, width, |cell| {
        let (style, text) = match (position.board().get(cell), outcomes.of(cell)) {
            (Some(mark), _) => (style::of_mark(mark), mark.to_string()),
            (_, note) => (
                style::of_result(analysis.of(cell).and_then(MoveResult::result), mover),
                note.map_or(".".into(), |note| note.forms.brief.clone()),
            ),
        };
        format!("{:>width$}", Paint(style, text))
    }));
    out.push_str(if estimates.is_empty() { "" } else { "\n" });
    for estimate in estimates {
        let line: Vec<_> = estimate.line().iter().take(10).map(Cell::to_string).collect();
        writeln!(out, "{estimate:>4}  {}", line.join(" "))?;
    }
    if last_key.as_ref() != Some(&outcomes.key.brief) {
        writeln!(out, "\n{}", outcomes.key.brief.replace(". ", ".\n"))?;
    }
    Ok(())
}
