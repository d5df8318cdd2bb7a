//! For a tree that is too large: some games against mixed opponents, judged back from the end for
//! as long as the solver settles them.

use std::collections::HashSet;

use rand::{RngExt, SeedableRng};
use rand_chacha::ChaCha8Rng;

use super::agent::{self, Stopped};
use super::findings::{Answers, Findings};
use super::{Audit, Forfeit};
use crate::{Game, Level, Mark, Outcome, Player, Position, Rules};

pub(super) const TRIES: usize = 3;
/// An agent that forfeits at once would otherwise be started again for every move of the sample.
const MOST_BARREN_GAMES: usize = 6;

/// For each position. A node's cost grows with the board.
pub(super) fn nodes_for(rules: Rules) -> u64 {
    500_000 / rules.size().area() as u64
}

pub(super) fn audit(
    findings: Findings,
    rules: Rules,
    moves: usize,
    seed: u64,
) -> Result<Audit, Stopped> {
    let chance = ChaCha8Rng::seed_from_u64(seed);
    let mut sample = Sample { findings, rules, chance, seen: HashSet::new(), unsettled: 0 };
    let mut worst = [sample.round(Mark::X)?, sample.round(Mark::O)?];
    let (mut games, mut barren) = (2, 0);
    while sample.seen.len() < moves && barren < MOST_BARREN_GAMES {
        let (mark, seen) = ([Mark::X, Mark::O][games % 2], sample.seen.len());
        let rank = |(game, _): &Ended| {
            (game.position().outcome().map_or(-1, |it| it.worth_to(mark)), game.moves().len())
        };
        let ended = sample.round(mark)?;
        let is_barren = sample.seen.len() == seen || ended.1.is_some() && ended.0.moves().len() < 2;
        if rank(&ended) < rank(&worst[mark as usize]) {
            worst[mark as usize] = ended;
        }
        (games, barren) = (games + 1, if is_barren { barren + 1 } else { 0 });
    }
    let ([x, o], mut findings) = (worst, sample.findings);
    let sides = [findings.side(Mark::X, x.0, x.1), findings.side(Mark::O, o.0, o.1)];
    findings.audit(sides, Some((games, sample.unsettled)))
}

type Ended = (Game, Option<Forfeit>);

struct Sample<'a> {
    findings: Findings<'a>,
    rules: Rules,
    chance: ChaCha8Rng,
    seen: HashSet<Position>,
    unsettled: usize,
}

impl Sample<'_> {
    fn round(&mut self, mark: Mark) -> Result<Ended, Stopped> {
        let (game, forfeit) = self.play(mark)?;
        if let Some(forfeit) = &forfeit
            && self.seen.insert(*forfeit.position)
        {
            self.findings.count(&forfeit.position, 1, &[], Some(forfeit));
        }
        self.judge(game.clone(), mark)?;
        Ok((game, forfeit))
    }

    /// The opponent is a quick expert that slips more or less often, and always in its first move.
    fn play(&mut self, mark: Mark) -> Result<Ended, Stopped> {
        let mut expert =
            Player::new(Level::Expert, self.chance.random()).nodes(nodes_for(self.rules));
        let mut easy = Player::new(Level::Easy, self.chance.random());
        let slips = self.chance.random_range(0.0..0.3);
        self.findings.agent.start(self.chance.random());
        let mut game = Game::new(self.rules);
        while let Some(mover) = game.position().to_move() {
            self.findings.may_go_on()?;
            let does_slip = game.moves().len() < 2 || self.chance.random_bool(slips);
            let opponent = if does_slip { &mut easy } else { &mut expert };
            let player = if mover == mark { &mut *self.findings.agent } else { opponent };
            match agent::ask(player, game.position())? {
                Ok(cell) => game.play(cell).expect("it has been refereed"),
                Err(forfeit) => return Ok((game, Some(forfeit))),
            }
        }
        Ok((game, None))
    }

    fn judge(&mut self, mut game: Game, mark: Mark) -> Result<(), Stopped> {
        let mut is_in_reach = true;
        while let Some(played) = game.undo() {
            let position = game.position();
            if position.to_move() != Some(mark) || !self.seen.insert(*position) {
                continue;
            }
            let Some(truth) = is_in_reach.then(|| self.findings.truth(position)).flatten() else {
                (is_in_reach, self.unsettled) = (false, self.unsettled + 1);
                continue;
            };
            let mut answers = Answers::of(vec![played]);
            // No move worsens a loss.
            if truth == Outcome::Win(mark.other()) {
                self.findings.count(position, 1, &[], None);
                continue;
            }
            answers = self.findings.ask(position, answers)?;
            let mut after = |cell| self.findings.truth(&position.play(cell).ok()?);
            let results: Vec<_> = answers.cells.iter().map(|&cell| (cell, after(cell))).collect();
            let worse = results.iter().filter(|(_, after)| after.is_some_and(|it| it != truth));
            let mistakes = Vec::from_iter(worse.map(|&(cell, _)| cell));
            if mistakes.is_empty()
                && answers.forfeit.is_none()
                && results.iter().any(|it| it.1.is_none())
            {
                self.unsettled += 1;
            } else {
                self.findings.count(position, 1, &mistakes, answers.forfeit.as_ref());
            }
        }
        Ok(())
    }
}
