use std::fmt;
use std::ops::ControlFlow;
use std::str::FromStr;

use anyhow::{Context, anyhow, bail, ensure};
use noughts::{Agent, Effort, Level, Player, Rules, Size};

use super::conditions::Conditions;
use super::seated::Seated;
use super::{gomocup, run};
use crate::limits;

/// A player as a user names it.
#[derive(Clone, Debug)]
pub struct Entrant {
    name: String,
    kind: Kind,
}

#[derive(Clone, Debug)]
enum Kind {
    Level(Level, Effort),
    Run(String),
    Gomocup(String),
}

impl FromStr for Entrant {
    type Err = anyhow::Error;

    fn from_str(text: &str) -> anyhow::Result<Entrant> {
        let (head, tail) = text.split_once(':').unwrap_or((text, ""));
        let kind = match head {
            "run" | "gomocup" if tail.trim().is_empty() => bail!("write a command after {head}:"),
            "run" => Kind::Run(tail.into()),
            "gomocup" => Kind::Gomocup(tail.into()),
            _ => {
                let level = head.parse().map_err(|_| {
                    anyhow!("a player is easy, hard, expert, gomocup:COMMAND or run:COMMAND, as in 'run:python3 bot.py', not {text:?}")
                })?;
                ensure!(level == Level::Expert || tail.is_empty(), "only the expert has settings");
                Kind::Level(level, settings(tail)?)
            }
        };
        Ok(Entrant { name: text.into(), kind })
    }
}

/// `think=0.1,nodes=5000`
fn settings(text: &str) -> anyhow::Result<Effort> {
    let mut effort = Effort::default();
    for setting in text.split([',', ':']).map(str::trim).filter(|it| !it.is_empty()) {
        let bad = |cure| anyhow!("in {setting:?}, {cure}");
        match setting.split_once('=').unwrap_or((setting, "")) {
            ("think", value) => effort.think = Some(limits::seconds(value).map_err(bad)?),
            ("nodes", value) => effort.nodes = Some(limits::nodes(value).map_err(bad)?),
            ("strength", value) => effort.strength = Some(limits::strength(value).map_err(bad)?),
            ("threads", value) => effort.threads = Some(limits::positive(value).map_err(bad)?),
            _ => {
                return Err(bad(
                    "the expert's settings are strength=1 to 10, think=SECONDS, nodes=N and threads=N",
                ));
            }
        }
    }
    Ok(effort)
}

impl fmt::Display for Entrant {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.name)
    }
}

impl Entrant {
    /// The board to play on where none is named, if it cannot be 3x3.
    pub(super) fn usual_size(&self) -> Option<Size> {
        matches!(self.kind, Kind::Gomocup(_)).then(|| Size::new(15, 15).expect("15 is a side"))
    }

    /// Says why it cannot play under these rules, if it cannot.
    pub fn check(&self, rules: Rules) -> anyhow::Result<()> {
        let can_play = self.usual_size().is_none() || rules.k() == crate::gomocup::K;
        can_play.then_some(()).with_context(|| {
            format!(
                "a Gomocup engine plays five in a row, not {rules}: choose rules such as 15x15k5"
            )
        })
    }

    /// The player itself. A program is started when it is first asked for a move.
    pub fn seat(&self, conditions: &Conditions) -> Seated {
        let halt = conditions.halt.clone();
        let agent: Box<dyn Agent + Send> = match &self.kind {
            Kind::Level(level, own) => {
                let halt = halt.clone();
                let watcher = move |_| {
                    if halt.is_due() { ControlFlow::Break(()) } else { ControlFlow::Continue(()) }
                };
                Box::new(Player::new(*level, 0).effort(conditions.effort_for(*own)).watch(watcher))
            }
            Kind::Run(command) => Box::new(run::Program::new(command, conditions)),
            Kind::Gomocup(command) => Box::new(gomocup::Engine::new(command, conditions)),
        };
        Seated::new(agent, halt)
    }
}
