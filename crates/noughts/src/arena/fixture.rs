//! One game of a match.

use std::sync::atomic::{AtomicBool, Ordering};

use super::agent::{self, Stopped};
use super::{Agent, Forfeit, PlayedGame};
use crate::{Game, Level, Mark, Outcome, Player, Series, Swap2, Swap2Step};

/// For the engine's reply in swap2, where an agent has none of its own.
const SWAP2_NODES: u64 = 100_000;

/// A game that is still to be played.
pub(super) struct Fixture {
    pub opening: Game,
    pub swap2: Option<Swap2>,
    /// Until swap2 changes it.
    pub side_of_a: Mark,
    pub seeds: [u64; 2],
}

impl Fixture {
    pub fn play(
        self,
        mut agents: [&mut dyn Agent; 2],
        is_over: &AtomicBool,
    ) -> Result<PlayedGame, Stopped> {
        agents.iter_mut().zip(self.seeds).for_each(|(agent, seed)| agent.start(seed));
        let mut series = Series::new(self.opening, None).with_swap2(self.swap2);
        while let Some(seat) = series.swap2_step().map(Swap2Step::by) {
            let index = usize::from(seat != self.side_of_a);
            if let Err(forfeit) = step_of_swap2(agents[index], self.seeds[index], &mut series)? {
                return Ok(forfeited(series.game().clone(), self.side_of_a, seat, forfeit));
            }
        }
        let is_swapped = series.first_players_side() == Mark::O;
        let side_of_a = if is_swapped { self.side_of_a.other() } else { self.side_of_a };
        let mut game = series.game().clone();
        while let Some(mover) = game.position().to_move() {
            if is_over.load(Ordering::Relaxed) {
                return Err(Stopped);
            }
            let agent = &mut *agents[usize::from(mover != side_of_a)];
            agent.follow(&game);
            match agent::ask(agent, game.position())? {
                Ok(cell) => game.play(cell).expect("it has been refereed"),
                Err(forfeit) => return Ok(forfeited(game, side_of_a, mover, forfeit)),
            }
        }
        let result = game.position().outcome().expect("nobody is to move");
        Ok(PlayedGame { game, side_of_a, result, forfeit: None, players: [0, 1] })
    }
}

fn step_of_swap2(
    agent: &mut dyn Agent,
    seed: u64,
    series: &mut Series,
) -> Result<Result<(), Forfeit>, Stopped> {
    let position = *series.game().position();
    agent.follow(series.game());
    let own = agent::guarded(&position, || agent.reply_in_swap2(&position))?;
    let engines = || Player::new(Level::Expert, seed).nodes(SWAP2_NODES).swap2(&position);
    Ok(own.and_then(|own| {
        let obeyed = series.obey(&own.unwrap_or_else(engines));
        obeyed.map_err(|illegal| Forfeit::by_move(&position, illegal))
    }))
}

fn forfeited(game: Game, side_of_a: Mark, loser: Mark, forfeit: Forfeit) -> PlayedGame {
    PlayedGame {
        game,
        side_of_a,
        result: Outcome::Win(loser.other()),
        forfeit: Some(forfeit),
        players: [0, 1],
    }
}
