//! The engine's side of the protocol: what each of a manager's lines does.

use std::time::{Duration, Instant};

use noughts::{
    Cell, Choice, Effort, Estimate, Mark, Outcome, Player, Position, Rule, Rules, Size, Swap2Reply,
};
use noughts_host::gomocup::{K, Point, numbers, points};

use super::clock::Clock;
use super::stones::Stones;

/// What the program needs beside its tables.
const OVERHEAD_MIB: usize = 12;
/// In swap2 the engine may have to choose a side and then move, in the time for one turn.
const SEARCHES_IN_SWAP2: u32 = 2;

pub struct Brain {
    /// It is away only while a limit is being set.
    player: Option<Player>,
    size: Option<Size>,
    stones: Stones,
    listing: Option<Listing>,
    clock: Clock,
    /// What the command line asks, and what the manager allows beside the clock.
    asked: Effort,
    allowed: Effort,
    rule: u64,
}

/// The lines so far, between `BOARD` or `SWAP2BOARD` and `DONE`.
struct Listing {
    is_swap2: bool,
    stones: Result<Stones, String>,
}

impl Brain {
    pub fn new(player: Player, asked: Effort) -> Brain {
        let (stones, clock, allowed) = Default::default();
        let player = Some(player);
        Brain { player, size: None, stones, listing: None, clock, asked, allowed, rule: 0 }
    }

    /// Obeys a line, and returns the answer if one is due.
    pub fn hear(&mut self, line: &str) -> Option<String> {
        let (word, rest) = line.split_once(char::is_whitespace).unwrap_or((line, ""));
        let (word, rest) = (word.to_ascii_uppercase(), rest.trim());
        let answer = match (word.as_str(), self.listing.take()) {
            ("", listing) => {
                self.listing = listing;
                return None;
            }
            ("DONE", Some(Listing { is_swap2: true, stones })) => {
                stones.and_then(|it| self.swap2(it))
            }
            ("DONE", Some(Listing { stones, .. })) => stones.and_then(|it| self.reply_to(it, 1)),
            (_, Some(Listing { is_swap2, stones })) => {
                let stones = stones.and_then(|stones| self.with_listed(stones, line, is_swap2));
                self.listing = Some(Listing { is_swap2, stones });
                return None;
            }
            ("BOARD" | "SWAP2BOARD", None) => {
                self.listing =
                    Some(Listing { is_swap2: word != "BOARD", stones: Ok(Stones::default()) });
                return None;
            }
            ("INFO", None) => {
                self.note(rest);
                return None;
            }
            ("START", None) => self.start(numbers(rest).map(|[side]| [side; 2])),
            ("RECTSTART", None) => self.start(numbers(rest)),
            ("RESTART", None) => {
                self.size().and_then(|it| self.start(Some([it.cols(), it.rows()])))
            }
            ("BEGIN", None) => self.reply_to(self.stones.clone(), 1),
            ("TURN", None) => self.turn(rest),
            ("TAKEBACK", None) => {
                rest.parse().and_then(|Point(it)| self.stones.remove(it)).map(|()| "OK".into())
            }
            ("ABOUT", None) => {
                Ok(format!("name=\"noughts\", version=\"{}\"", env!("CARGO_PKG_VERSION")))
            }
            (_, None) => Ok("UNKNOWN".into()),
        };
        Some(answer.unwrap_or_else(|cause| format!("ERROR {cause}")))
    }

    fn size(&self) -> Result<Size, String> {
        self.size.ok_or_else(|| "there is no board yet: send START first".into())
    }

    fn start(&mut self, sides: Option<[usize; 2]>) -> Result<String, String> {
        self.size = None;
        let [cols, rows] = sides.ok_or("write START 15, or RECTSTART 20,15")?;
        let rules = Size::new(rows, cols).and_then(|size| Rules::new(size, K));
        self.size = Some(rules.map_err(|error| error.to_string())?.size());
        (self.stones, self.clock.left) = Default::default();
        Ok("OK".into())
    }

    /// `INFO` has no answer, so a value that makes no sense can only be ignored.
    fn note(&mut self, info: &str) {
        let Some((key, value)) = info.split_once(char::is_whitespace) else { return };
        let Ok(value) = value.trim().parse::<i64>().map(|it| it.max(0) as u64) else { return };
        let (time, limit) = (Duration::from_millis(value), Some(value).filter(|&it| it > 0));
        match key.to_ascii_lowercase().as_str() {
            "timeout_turn" => self.clock.turn = Some(time),
            "timeout_match" => self.clock.whole_match = limit.and(Some(time)),
            "time_left" => self.clock.left = Some(time),
            "max_node" => self.clock.nodes = limit,
            "rule" => self.rule = value,
            "thread_num" => self.allowed.threads = limit.map(|it| it as usize),
            "max_memory" => {
                let mib = |bytes: u64| ((bytes >> 20) as usize).saturating_sub(OVERHEAD_MIB);
                self.allowed.memory = limit.map(mib);
            }
            _ => {}
        }
    }

    fn rules(&self) -> Result<Rules, String> {
        let rule = Rule::of_gomocup(self.rule).ok_or_else(|| {
            format!(
                "rule {} is not supported: choose 0, 1 for exactly five, or 4 for renju",
                self.rule
            )
        })?;
        Rules::new(self.size()?, K).and_then(|it| it.with_rule(rule)).map_err(|it| it.to_string())
    }

    /// The stones of swap2 are black and white by turns, with the engine as white until it swaps. Some
    /// managers add a colour to each.
    fn with_listed(
        &self,
        mut stones: Stones,
        line: &str,
        is_swap2: bool,
    ) -> Result<Stones, String> {
        let (point, is_own) =
            match line.rsplit_once(',').map(|(point, whose)| (point, whose.trim())) {
                Some((point, _)) if is_swap2 => {
                    (if point.contains(',') { point } else { line }, stones.count() % 2 == 1)
                }
                Some((point, "1")) => (point, true),
                Some((point, "2")) => (point, false),
                _ => return Err(format!("{line:?} is not a mark, such as 7,7,1 or 7,7,2")),
            };
        let Point(cell) = point.parse()?;
        stones.add(cell, is_own, self.size()?).map(|()| stones)
    }

    fn turn(&mut self, point: &str) -> Result<String, String> {
        let (size, Point(cell), mut stones) = (self.size()?, point.parse()?, self.stones.clone());
        stones.add(cell, false, size)?;
        self.reply_to(stones, 1)
    }

    fn swap2(&mut self, mut stones: Stones) -> Result<String, String> {
        if ![0, 3, 5].contains(&stones.count()) {
            return Err(format!("swap2 has 0, 3 or 5 stones, not {}", stones.count()));
        }
        let position = stones.position(self.rules()?)?;
        match self.think(&position, SEARCHES_IN_SWAP2, |player| player.swap2(&position)) {
            Swap2Reply::Take(Mark::O) => self.reply_to(stones, SEARCHES_IN_SWAP2),
            // The manager sends the whole board before the engine's next move.
            Swap2Reply::Take(Mark::X) => Ok("SWAP".into()),
            Swap2Reply::Place(cells) => {
                for (index, &cell) in cells.iter().enumerate() {
                    stones.add(cell, index % 2 == 0, self.size()?)?;
                }
                self.stones = stones;
                Ok(points(&cells))
            }
        }
    }

    /// The stones are kept only if there is a move, so that a refused command changes nothing.
    fn reply_to(&mut self, mut stones: Stones, searches: u32) -> Result<String, String> {
        let position = stones.position(self.rules()?)?;
        let (choice, estimate) = self.think(&position, searches, |player| {
            (player.choose(&position).expect("the game goes on"), player.estimate().cloned())
        });
        stones.add(choice.cell(), true, self.size()?)?;
        self.stones = stones;
        Ok(format!("{}\n{}", message(&position, choice, estimate), Point(choice.cell())))
    }

    /// For one of so many searches in a turn.
    fn think<T>(
        &mut self,
        position: &Position,
        searches: u32,
        search: impl FnOnce(&mut Player) -> T,
    ) -> T {
        let start = Instant::now();
        let Effort { think, nodes, .. } = self.clock.effort(position.board().empty_cells().count());
        let effort = Effort {
            think: think.map(|time| time / searches),
            nodes,
            strength: self.asked.strength,
            threads: self.asked.threads.or(self.allowed.threads),
            memory: self.asked.memory.into_iter().chain(self.allowed.memory).min(),
        };
        let mut player = self.player.take().expect("it has been put back").effort(effort);
        let found = search(&mut player);
        self.player = Some(player);
        self.clock.charge(start.elapsed());
        found
    }
}

/// A move that is proved or forced has no depth.
fn message(position: &Position, choice: Choice, estimate: Option<Estimate>) -> String {
    let score = match (choice.result(), &estimate) {
        (Some(Outcome::Win(winner)), _) if position.to_move() == Some(winner) => "win".into(),
        (Some(Outcome::Win(_)), _) => "loss".into(),
        (Some(Outcome::Draw), _) => "draw".into(),
        (None, Some(estimate)) => estimate.to_string(),
        (None, None) => "unknown".into(),
    };
    let depth = estimate.as_ref().map_or(0, Estimate::depth);
    let line: Vec<Cell> = estimate.map_or(vec![choice.cell()], |it| it.line().to_vec());
    format!("MESSAGE depth {depth} score {score} line {}", points(&line))
}
