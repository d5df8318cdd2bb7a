use std::io::{self, Write};
use std::ops::ControlFlow;

use noughts::faces::arena::Audited;
use noughts::{Auditor, classic};
use noughts_host::entrant::{Entrant, Lineup};
use noughts_host::limits::positive;

use crate::arena::{self, ConditionArgs, PLAYERS};
use crate::exit::Exit;
use crate::options::{RulesArgs, with_cure};
use crate::output;

const EXAMPLES: &str = "\
Examples:
  noughts audit hard
  noughts audit 'run:python3 bot.py'
  noughts audit expert:nodes=5000 --size 5 -k 4";

/// Play every possible opponent against a player, and show how it can be beaten
#[derive(clap::Args)]
#[command(after_help = format!("{PLAYERS}\n\n{EXAMPLES}"))]
pub struct Args {
    /// Whom to audit
    player: Entrant,
    #[command(flatten)]
    rules: RulesArgs,
    /// How often to ask in each position [default: 8; 32 if it uses chance; 3 in a sample]
    #[arg(long, value_name = "N", value_parser = positive)]
    tries: Option<usize>,
    /// It always makes the same move in the same position, so ask it once and count the verdict as proved
    #[arg(long, conflicts_with = "tries")]
    deterministic: bool,
    /// List every mistake, with the moves that it should have made
    #[arg(long)]
    all_mistakes: bool,
    /// Sample games in which it makes about this many moves [default: 500, beyond 16 cells]
    #[arg(long, value_name = "N", value_parser = positive)]
    sample: Option<usize>,
    /// Make a sample repeatable
    #[arg(long, value_name = "N")]
    seed: Option<u64>,
    /// Print a JSON object
    #[arg(long)]
    json: bool,
    #[command(flatten)]
    conditions: ConditionArgs,
}

pub fn run(args: Args) -> anyhow::Result<Exit> {
    let rules = Lineup::new([&args.player], args.rules.named()).settle().map_err(with_cure)?;
    let conditions = args.conditions.conditions()?;
    let seed = args.seed.unwrap_or_else(classic::random_seed);
    let auditor = Auditor::new(rules).tries(args.tries).sample(args.sample).seed(seed);
    let auditor = auditor.deterministic(args.deterministic).all_mistakes(args.all_mistakes);
    let bar = arena::progress_bar(None, "{spinner} Auditing: {human_pos} positions in {elapsed}");
    // An audit of a player that keeps hanging takes long, and should say why at once.
    let shown = bar.clone();
    let mut player = args.player.seat(&conditions).on_first_forfeit(move |position, cause| {
        shown.suspend(|| {
            output::remark(format_args!("A forfeit in {}: {cause}.", position.board()))
        });
    });
    let audit = auditor.audit_watched(&mut player, |positions| {
        bar.set_position(positions as u64);
        if conditions.halt.is_due() { ControlFlow::Break(()) } else { ControlFlow::Continue(()) }
    });
    bar.finish_and_clear();
    conditions.halt.check()?;
    let Some(audit) = audit else { return Ok(Exit::Interrupted) };
    if args.json {
        writeln!(io::stdout(), "{}", serde_json::to_string(&Audited::new(rules, &audit))?)?;
    } else {
        write!(io::stdout(), "{audit}")?;
    }
    Ok(Exit::Answered)
}
