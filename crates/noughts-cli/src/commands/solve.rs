use std::fmt::{self, Write};
use std::io;
use std::path::{Path, PathBuf};
use std::time::Duration;

use indicatif::{HumanCount, HumanDuration};
use noughts::faces::report::Solved;
use noughts::{Mark, Position, Solution, Solver, Split};
use noughts_host::files::checkpoints::CheckpointFile;
use noughts_host::files::proofs::ProofFile;
use noughts_host::files::target_of;
use noughts_host::limits::seconds;

use crate::exit::Exit;
use crate::input::{Inputs, Wanted};
use crate::item::Item;
use crate::output::{self, Output, Printing, Terms};
use crate::solving::{self, LimitArgs};
use crate::{interrupt, style};

/// Prove the result under best play, and show a move that keeps it
#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  noughts solve X../.O./..X
  noughts solve 7x7k5 '5x6k4 c3 d3'
  noughts solve --timeout 5 --json boards.txt
  noughts solve 8x8k5 --checkpoint 8x8.checkpoint --proof 8x8.proof")]
pub struct Args {
    #[command(flatten)]
    inputs: Inputs,
    /// Write a proof of the result, which `noughts verify` checks. A name that ends in .gz compresses it
    #[arg(long, value_name = "FILE")]
    proof: Option<PathBuf>,
    /// Save the search as it goes and at Ctrl-C, or carry on from it. There is then no usual time limit
    #[arg(long, value_name = "FILE")]
    checkpoint: Option<PathBuf>,
    /// How often to save it
    #[arg(long, value_name = "TIME", default_value = "1m", value_parser = interval, requires = "checkpoint")]
    save_every: Duration,
    #[command(flatten)]
    limits: LimitArgs,
    #[command(flatten)]
    printing: Printing,
}

const COLUMNS: &[&str] = &[
    "board",
    "k",
    "to_move",
    "result",
    "best",
    "nodes",
    "seconds",
    "status",
    "reason",
    "source",
    "line",
    "cannot_win",
    "rule",
    "foul",
];

fn interval(text: &str) -> Result<Duration, &'static str> {
    Some(seconds(text)?).filter(|it| it.as_millis() >= 10).ok_or("write a longer time, such as 30s")
}

pub fn run(args: Args) -> anyhow::Result<Exit> {
    let feed = args.inputs.feed("solve", Wanted::Positions)?;
    if args.proof.is_none() && args.checkpoint.is_none() {
        let mut output = Output::new(args.printing, COLUMNS)?;
        return args.limits.answer_each(
            feed,
            &mut output,
            |solver, positions, each| solver.solve_each(positions, each),
            answer,
        );
    }
    if let (Some(proof), Some(checkpoint)) = (&args.proof, &args.checkpoint) {
        let is_one_file = target_of(proof)? == target_of(checkpoint)?;
        anyhow::ensure!(!is_one_file, "--proof and --checkpoint need a file each");
    }
    let item = match feed.only(if args.proof.is_some() { "--proof" } else { "--checkpoint" })? {
        Ok(item) => item,
        Err(exit) => return Ok(exit),
    };
    let proof = args.proof.as_deref().map(ProofFile::claim).transpose()?;
    let mut output = Output::new(args.printing, COLUMNS)?;
    let position = match item.entry.position() {
        Ok(position) => position,
        Err(error) => {
            output.refusal(&item, error).and_then(|()| output.flush())?;
            return Ok(Exit::Unanswered);
        }
    };
    let asked = args.limits.asked();
    let limits = if args.checkpoint.is_some() { asked.patient() } else { asked };
    let (mut solver, spinner) = solving::solver(limits)?;
    let mut split = Split::new(*position, Split::JOB_TIME);
    let solved = match &args.checkpoint {
        Some(path) => solve_saving(&mut solver, &mut split, path, args.save_every),
        None => Ok((solver.solve(position), Ok(()))),
    };
    spinner.clear();
    let (solution, saved) = solved?;
    let exit = answer(&mut output, &item, position, solution)?;
    output.flush()?;
    match proof {
        Some(proof) if exit == Exit::Answered => {
            spinner.start_writing();
            let written = proof.replace(|file| solver.write_proof_of(&split, file));
            spinner.clear();
            match written {
                Err(_) if interrupt::happened() => {
                    output::complain("stopped before the proof was written")
                }
                written => written?,
            }
        }
        Some(_) => output::complain("there is no result, so no proof was written"),
        None => {}
    }
    saved?;
    Ok(if interrupt::happened() { Exit::Interrupted } else { exit })
}

/// What is known, and whether it was saved. A result outlives a failure to save.
fn solve_saving(
    solver: &mut Solver,
    split: &mut Split,
    path: &Path,
    every: Duration,
) -> anyhow::Result<(Solution, anyhow::Result<()>)> {
    let file = CheckpointFile::claim(path)?;
    if file.resume(solver, split, "--memory")? {
        let effort = split.effort();
        let (nodes, time) = (HumanCount(effort.nodes()), HumanDuration(effort.elapsed()));
        output::remark(format_args!("note: carrying on from {nodes} nodes and {time}"));
    }
    Ok(solver.solve_saving(split, every, |checkpoint| file.save(checkpoint)))
}

fn answer(
    output: &mut Output,
    item: &Item,
    position: &Position,
    solution: Solution,
) -> io::Result<Exit> {
    let fields = || output::about(item, Solved::new(&solution));
    output.answer(|out| describe(out, position, &solution), fields)?;
    Ok(Exit::answered_if(solution.result().is_some()))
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
    if solution.line().len() > 1 {
        write!(out, "; main line")?;
        solution.line().iter().try_for_each(|cell| write!(out, " {cell}"))?;
    }
    writeln!(out, "{}", Terms(position))
}
