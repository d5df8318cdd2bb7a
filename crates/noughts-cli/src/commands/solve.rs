use std::fmt::{self, Write};

use indicatif::HumanCount;
use noughts::faces::report::Solved;
use noughts::{Mark, Position, Solution};

use crate::exit::Exit;
use crate::input::{Inputs, Wanted};
use crate::output::{self, Output, Printing, Terms};
use crate::solving::LimitArgs;
use crate::style;

/// Prove the result under best play, and show a move that keeps it
#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  noughts solve X../.O./..X
  noughts solve 7x7k5 '5x6k4 c3 d3'
  noughts solve --timeout 5 --json boards.txt")]
pub struct Args {
    #[command(flatten)]
    inputs: Inputs,
    #[command(flatten)]
    limits: LimitArgs,
    #[command(flatten)]
    printing: Printing,
}

const COLUMNS: &[&str] =
    &["board", "k", "to_move", "result", "best", "nodes", "seconds", "status", "reason", "source"];

pub fn run(args: Args) -> anyhow::Result<Exit> {
    let feed = args.inputs.feed("solve", Wanted::Positions)?;
    args.limits.answer_each(
        feed,
        &mut Output::new(args.printing, COLUMNS)?,
        |solver, positions, each| solver.solve_each(positions, each),
        |output, item, position, solution: Solution| {
            let fields = || output::about(item, Solved::new(&solution));
            output.answer(|out| describe(out, position, &solution), fields)?;
            Ok(Exit::answered_if(solution.result().is_some()))
        },
    )
}

fn describe(out: &mut String, position: &Position, solution: &Solution) -> fmt::Result {
    write!(out, "{:7}  {}  ", style::result(solution.result()), position.board())?;
    let (nodes, seconds) =
        (HumanCount(solution.effort().nodes()), solution.effort().elapsed().as_secs_f64());
    match (position.to_move(), solution.best()) {
        (None, _) => write!(out, "the game is over")?,
        (Some(mark), Some(best)) => write!(out, "{mark} to move, best {best}")?,
        (Some(mark), None) => {
            write!(out, "{mark} to move")?;
            for side in [Mark::X, Mark::O].into_iter().filter(|&side| solution.cannot_win(side)) {
                write!(out, ", and {side} cannot force a win")?;
            }
        }
    }
    if solution.result().is_none() {
        write!(
            out,
            "; stopped after {nodes} nodes in {seconds:.1} s, and a higher limit may settle it"
        )?;
    } else if seconds >= 0.1 {
        write!(out, "; {nodes} nodes in {seconds:.1} s")?;
    }
    writeln!(out, "{}", Terms(position))
}
