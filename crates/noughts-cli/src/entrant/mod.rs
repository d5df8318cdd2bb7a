//! A player as the command line names it: a level, `run:COMMAND` or `gomocup:COMMAND`.

mod child;
mod gomocup;
mod halt;
mod run;

use std::fmt;
use std::ops::ControlFlow;
use std::str::FromStr;
use std::time::Duration;

use anyhow::{Context, anyhow, bail, ensure};
pub use halt::Halt;
use noughts::{Agent, Cell, Effort, Level, NoMove, Player, Position, Rules, Size};

use crate::options;

/// A run makes thousands of moves, so the expert is quicker here than in a game.
const THINK: Duration = Duration::from_millis(100);

pub const TIMEOUT: Duration = Duration::from_secs(10);

/// Checks the two Elo differences of a sequential test.
pub fn hypotheses(low: f64, high: f64) -> Result<(f64, f64), &'static str> {
    let is_sound = -2000.0 <= low && low < high && high <= 2000.0;
    is_sound.then_some((low, high)).ok_or("give two Elo differences, the lower first, such as 0,20")
}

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

/// What holds for every player of a run.
#[derive(Clone)]
pub struct Conditions {
    /// For a Gomocup engine, and for an expert that names no limit of its own.
    pub effort: Effort,
    /// How long a program may keep us waiting, beyond any time that it was given to think.
    pub timeout: Option<Duration>,
    pub halt: Halt,
}

impl Conditions {
    fn effort_for(&self, own: Effort) -> Effort {
        let has_limit = |effort: &Effort| effort.think.is_some() || effort.nodes.is_some();
        let Effort { think, nodes, .. } =
            [own, self.effort].into_iter().find(has_limit).unwrap_or(own);
        Effort { think: think.or(nodes.is_none().then_some(THINK)), nodes, ..own }
    }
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
            ("think", value) => effort.think = Some(options::seconds(value).map_err(bad)?),
            ("nodes", value) => effort.nodes = Some(options::nodes(value).map_err(bad)?),
            ("strength", value) => effort.strength = Some(options::strength(value).map_err(bad)?),
            _ => {
                return Err(bad(
                    "the expert's settings are strength=1 to 10, think=SECONDS and nodes=N",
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
    pub fn usual_size(&self) -> Option<Size> {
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

/// An agent that stops its run when a [`Halt`] is due.
pub struct Seated {
    agent: Box<dyn Agent + Send>,
    halt: Halt,
    alarm: Option<Alarm>,
}

type Alarm = Box<dyn FnOnce(&Position, &str) + Send>;

impl Seated {
    pub fn new(agent: Box<dyn Agent + Send>, halt: Halt) -> Seated {
        Seated { agent, halt, alarm: None }
    }

    pub fn on_first_forfeit(self, alarm: impl FnOnce(&Position, &str) + Send + 'static) -> Seated {
        Seated { alarm: Some(Box::new(alarm)), ..self }
    }
}

impl Agent for Seated {
    fn play(&mut self, position: &Position) -> Result<Cell, NoMove> {
        let answer = self.agent.play(position);
        if let Err(NoMove::Forfeit(cause)) = &answer
            && let Some(alarm) = self.alarm.take()
        {
            alarm(position, cause);
        }
        // An answer that was cut short must not count.
        if self.halt.is_due() { Err(NoMove::Stop) } else { answer }
    }

    fn start(&mut self, seed: u64) {
        self.agent.start(seed);
    }

    fn possible_moves(&mut self, position: &Position) -> Option<Vec<Cell>> {
        self.agent.possible_moves(position)
    }
}
