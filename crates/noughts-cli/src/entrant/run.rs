//! `run:COMMAND`: a program that reads a board a line, and prints a cell a line.

use noughts::{Agent, Cell, NoMove, Position};

use super::Conditions;
use super::child::{Child, Deadline, Silence, excerpt};

pub struct Program {
    command: String,
    conditions: Conditions,
    /// With the `k` that it was told. After a forfeit there is none, so the next move starts afresh.
    running: Option<(Child, usize)>,
}

impl Program {
    pub fn new(command: &str, conditions: &Conditions) -> Program {
        Program { command: command.into(), conditions: conditions.clone(), running: None }
    }
}

impl Agent for Program {
    fn play(&mut self, position: &Position) -> Result<Cell, NoMove> {
        let k = position.rules().k();
        let running = self.running.take().filter(|(_, told)| *told == k);
        let has_played = running.is_some();
        let mut child = match running {
            Some((child, _)) => child,
            None => Child::start(&self.command, k, &self.conditions.halt)?,
        };
        if let Some(line) = child.unasked().filter(|_| has_played) {
            return Err(NoMove::Forfeit(format!(
                "it printed \"{line}\" after its last move. {REMARKS}"
            )));
        }
        child.send(&position.board().to_string());
        let line = match child.receive(Deadline::after(self.conditions.timeout), |_| false) {
            Ok(line) => line,
            // A program that answers one board and exits is run again for each.
            Err(Silence::Ended(Some(status))) if has_played && status.success() => {
                drop(child);
                return self.play(position);
            }
            Err(silence) => return Err(child.explain(silence)),
        };
        let cell = line.parse().map_err(|_| {
            let line = excerpt(line.as_bytes());
            NoMove::Forfeit(format!(
                "it printed \"{line}\", which is not a cell such as b2. {REMARKS}"
            ))
        })?;
        self.running = position.play(cell).is_ok().then_some((child, k));
        Ok(cell)
    }
}

const REMARKS: &str = "Anything but moves belongs on standard error";
