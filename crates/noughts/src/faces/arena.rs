//! The fields of audits and matches, for JSON and for Python.

use serde::Serialize;

use super::report::{BestPlay, Side};
use super::wire::{Written, written};
use crate::{
    Audit, Board, Cell, Forfeit, Game, Mark, Mistake, PlayedGame, Rating, Ratings, Rule, Rules,
    Standing,
};

#[derive(Serialize)]
pub struct Audited {
    rules: Written<Rules>,
    summary: String,
    unbeatable: bool,
    as_x: AuditedSide,
    as_o: AuditedSide,
    positions: usize,
    mistakes: usize,
    example: Option<Mistaken>,
    forfeits: usize,
    forfeit: Option<Forfeited>,
    exact: bool,
    sample: bool,
    chance: bool,
    tries: Option<usize>,
    rule: Written<Rule>,
    proved: bool,
    all_mistakes: Option<Vec<Mistaken>>,
}

#[derive(Serialize)]
struct AuditedSide {
    result: BestPlay,
    best: BestPlay,
    game: Option<Written<Game>>,
    mistake: Option<Mistaken>,
    forfeit: Option<Forfeited>,
    loss_chance: Option<f64>,
}

#[derive(Serialize)]
struct Mistaken {
    board: Written<Board>,
    to_move: Option<Side>,
    cell: Written<Cell>,
    before: BestPlay,
    after: BestPlay,
    better: Vec<Written<Cell>>,
}

#[derive(Serialize)]
struct Forfeited {
    board: Written<Board>,
    to_move: Option<Side>,
    reason: String,
}

#[derive(Serialize)]
pub struct Played {
    game: Written<Game>,
    a: Side,
    result: BestPlay,
    forfeit: Option<Forfeited>,
    rule: Written<Rule>,
    players: [usize; 2],
}

#[derive(Serialize)]
pub struct Rated {
    ratings: Vec<RatedPlayer>,
}

#[derive(Serialize)]
struct RatedPlayer {
    player: String,
    elo: f64,
    elo_low: f64,
    elo_high: f64,
    score: f64,
    score_as_x: Option<f64>,
    score_as_o: Option<f64>,
    wins: usize,
    draws: usize,
    losses: usize,
    forfeits: usize,
}

/// JSON has no infinity, and shows it as null.
#[derive(Serialize)]
pub struct Matched {
    wins: usize,
    draws: usize,
    losses: usize,
    score: f64,
    elo: f64,
    elo_low: f64,
    elo_high: f64,
    forfeits_a: usize,
    forfeits_b: usize,
    repeats: usize,
    llr: Option<f64>,
    passed: Option<bool>,
    score_as_x: Option<f64>,
    score_as_o: Option<f64>,
}

impl Audited {
    pub fn new(rules: Rules, audit: &Audit) -> Audited {
        let [as_x, as_o] =
            [Mark::X, Mark::O].map(|mark| audit.side(mark)).map(|side| AuditedSide {
                result: Some(side.result()).into(),
                best: side.best().into(),
                game: side.game().cloned().map(Written),
                mistake: side.mistake().map(Mistaken::new),
                forfeit: side.forfeit().map(Forfeited::new),
                loss_chance: side.loss_chance(),
            });
        Audited {
            rules: Written(rules),
            summary: audit.summary(),
            unbeatable: audit.is_unbeatable(),
            as_x,
            as_o,
            positions: audit.positions(),
            mistakes: audit.mistakes(),
            example: audit.example().map(Mistaken::new),
            forfeits: audit.forfeits(),
            forfeit: audit.forfeit().map(Forfeited::new),
            exact: audit.is_exact(),
            sample: audit.is_sample(),
            chance: audit.uses_chance(),
            tries: audit.tries(),
            rule: Written(rules.rule()),
            proved: audit.is_proved(),
            all_mistakes: audit.all_mistakes().map(|all| all.iter().map(Mistaken::new).collect()),
        }
    }
}

impl Mistaken {
    fn new(mistake: &Mistake) -> Mistaken {
        Mistaken {
            board: Written(*mistake.position().board()),
            to_move: mistake.position().to_move().map(Side::from),
            cell: Written(mistake.cell()),
            before: Some(mistake.before()).into(),
            after: Some(mistake.after()).into(),
            better: written(mistake.better()),
        }
    }
}

impl Forfeited {
    fn new(forfeit: &Forfeit) -> Forfeited {
        Forfeited {
            board: Written(*forfeit.position().board()),
            to_move: forfeit.position().to_move().map(Side::from),
            reason: forfeit.reason().into(),
        }
    }
}

impl Played {
    pub fn new(played: &PlayedGame) -> Played {
        Played {
            game: Written(played.game().clone()),
            a: played.side_of_a().into(),
            result: Some(played.result()).into(),
            forfeit: played.forfeit().map(Forfeited::new),
            rule: Written(played.game().rules().rule()),
            players: played.players(),
        }
    }
}

impl Matched {
    pub fn new(standing: &Standing) -> Matched {
        let ((elo_low, elo_high), [forfeits_a, forfeits_b]) =
            (standing.elo_interval(), standing.forfeits());
        Matched {
            wins: standing.wins(),
            draws: standing.draws(),
            losses: standing.losses(),
            score: rounded(standing.score(), 1e4),
            elo: rounded(standing.elo(), 10.0),
            elo_low: rounded(elo_low, 10.0),
            elo_high: rounded(elo_high, 10.0),
            forfeits_a,
            forfeits_b,
            repeats: standing.repeats(),
            llr: standing.log_likelihood_ratio().map(|ratio| rounded(ratio, 1e3)),
            passed: standing.passed(),
            score_as_x: standing.score_as(Mark::X).map(|it| rounded(it, 1e4)),
            score_as_o: standing.score_as(Mark::O).map(|it| rounded(it, 1e4)),
        }
    }
}

impl Rated {
    pub fn new(ratings: &Ratings) -> Rated {
        let rated = |Rating { player, elo, interval, standing }: &Rating| {
            let Matched { wins, draws, losses, score, score_as_x, score_as_o, forfeits_a, .. } =
                Matched::new(standing);
            let [elo, elo_low, elo_high] =
                [*elo, interval.0, interval.1].map(|it| rounded(it, 10.0));
            RatedPlayer {
                player: player.clone(),
                elo,
                elo_low,
                elo_high,
                score,
                score_as_x,
                score_as_o,
                wins,
                draws,
                losses,
                forfeits: forfeits_a,
            }
        };
        Rated { ratings: ratings.0.iter().map(rated).collect() }
    }
}

fn rounded(number: f64, scale: f64) -> f64 {
    (number * scale).round() / scale
}
