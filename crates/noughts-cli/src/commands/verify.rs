use std::fmt::{self, Write};
use std::fs::File;
use std::io;
use std::path::PathBuf;

use indicatif::HumanCount;
use noughts::faces::report::{BestPlay, Side};
use noughts::{Mark, Outcome, Position, Rule};
use noughts_host::files::proofs::Verified;
use noughts_host::limits::{MEMORY_MIB, positive};
use serde::Serialize;

use crate::exit::Exit;
use crate::output::{self, Both, Output, Printing};
use crate::style;

/// Check a proof that `solve --proof` wrote, with no help from the solver
#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  noughts solve 7x7k5 --proof 7x7.proof
  noughts verify 7x7.proof
  noughts verify 7x7.proof --expect '7x7k5 draw'
  noughts verify --json 8x8.proof.gz")]
pub struct Args {
    /// Proofs; - reads standard input
    #[arg(value_name = "FILE", required = true)]
    proofs: Vec<PathBuf>,
    /// Refuse a proof of anything but this position and result, such as '15x15k5 x_wins'
    #[arg(long, value_name = "STATEMENT", value_parser = statement)]
    expect: Option<Box<(Position, Outcome)>>,
    /// Refuse a proof whose steps need more memory than this
    #[arg(long, value_name = "MIB", default_value_t = MEMORY_MIB, value_parser = positive)]
    memory: usize,
    #[command(flatten)]
    printing: Printing,
}

const COLUMNS: &[&str] =
    &["board", "k", "to_move", "result", "valid", "steps", "reason", "source", "rule"];

#[derive(Serialize)]
struct Source<'a> {
    source: &'a str,
}

fn statement(text: &str) -> Result<Box<(Position, Outcome)>, String> {
    const FORM: &str =
        "write a board or game and then x_wins, o_wins or draw, such as '15x15k5 x_wins'";
    let (position, name) = text.trim().rsplit_once(char::is_whitespace).ok_or(FORM)?;
    let results = [Outcome::Win(Mark::X), Outcome::Win(Mark::O), Outcome::Draw];
    let result = results.into_iter().find(|it| it.name() == name).ok_or(FORM)?;
    Ok(Box::new((position.parse().map_err(|error| format!("{error}"))?, result)))
}

pub fn run(args: Args) -> anyhow::Result<Exit> {
    let (mut output, mut exit) = (Output::new(args.printing, COLUMNS)?, Exit::Answered);
    for path in &args.proofs {
        let source = &*path.to_string_lossy();
        let verified = match source {
            "-" => Verified::new(io::stdin().lock(), args.memory),
            _ => File::open(path).and_then(|file| Verified::new(file, args.memory)),
        };
        match verified {
            Ok(mut verified) => {
                if let Some((position, result)) = args.expect.as_deref() {
                    verified = verified.of(position, *result);
                }
                output.answer(
                    |out| describe(out, &verified, source),
                    || Both(&verified, Source { source }),
                )?;
                exit = exit.max(Exit::answered_if(verified.valid));
            }
            Err(error) => {
                output::complain(format_args!("cannot read {source}: {error}"));
                exit = Exit::Usage;
            }
        }
        output.flush()?;
    }
    Ok(exit)
}

fn describe(out: &mut String, verified: &Verified, source: &str) -> fmt::Result {
    let (Some(board), Some(k), None) = (&verified.board, verified.k, &verified.reason) else {
        let reason = verified.reason.as_deref().unwrap_or_default();
        return writeln!(out, "{}", style::harmless(&format!("Not proved: {source}, {reason}")));
    };
    let result = match verified.result {
        BestPlay::XWins => "X wins",
        BestPlay::OWins => "O wins",
        _ => "a draw",
    };
    let turn = match verified.to_move {
        Some(Side::X) => "X to move",
        Some(Side::O) => "O to move",
        None => "the game over",
    };
    let (steps, plural) =
        (HumanCount(verified.steps as u64), if verified.steps == 1 { "" } else { "s" });
    let rule = verified.rule.as_deref().filter(|&rule| rule != Rule::Freestyle.name());
    let rule = rule.map(|rule| format!(", the rule {rule}")).unwrap_or_default();
    writeln!(
        out,
        "Proved in {steps} step{plural}: {result} on {board} with k = {k}{rule} and {turn}"
    )
}
