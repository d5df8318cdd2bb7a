use std::collections::HashSet;
use std::ops::ControlFlow;
use std::time::Duration;

use noughts::{
    Auditor, Cell, Game, KeptEngine, Level, Limits, Mark, Match, Outcome, Player, Position,
    Progress, Rules, Solver,
};
use rand::SeedableRng;
use rand::seq::IteratorRandom;
use rand_chacha::ChaCha8Rng;

use crate::support::{reachable, rules};

fn expert(strength: u8) -> Player {
    Player::new(Level::Expert, 1).nodes(2000).strength(strength)
}

fn wins_at_once(position: &Position) -> Vec<Cell> {
    let wins = |&cell: &Cell| !position.play(cell).unwrap().winning_lines().is_empty();
    position.legal_moves().filter(wins).collect()
}

/// Positions full of threats, from games of hard against itself, the first moves huddled at random.
fn sharp_positions(rules: Rules, games: u64) -> Vec<Position> {
    let mut positions = Vec::new();
    for seed in 0..games {
        let (mut hard, mut chance) =
            (Player::new(Level::Hard, seed), ChaCha8Rng::seed_from_u64(seed));
        let mut position = Position::new(rules);
        for ply in 0..60 {
            let huddle = position.legal_moves().filter(|it| it.row().max(it.col()) <= rules.k());
            let Some(choice) = hard.choose(&position) else { break };
            positions.push(position);
            let cell =
                huddle.choose(&mut chance).filter(|_| ply < 3 * rules.k()).unwrap_or(choice.cell());
            position = position.play(cell).unwrap();
        }
    }
    positions
}

#[test]
fn every_strength_takes_a_win_and_blocks_a_line_on_any_board() {
    for name in ["3x3k3", "2x9k2", "5x5k4", "1x26k5", "9x9k5", "8x26k6", "9x9k8", "26x26k26"] {
        let positions = sharp_positions(rules(name), 4);
        for strength in [1, 4, 7] {
            let mut player = expert(strength).nodes(50);
            for position in &positions {
                let after = position.play(player.choose(position).unwrap().cell()).unwrap();
                let is_safe = |cell| wins_at_once(&position.play(cell).unwrap()).is_empty();
                if !wins_at_once(position).is_empty() {
                    assert!(!after.winning_lines().is_empty(), "{strength}: {position:?}");
                } else if !wins_at_once(&after).is_empty() {
                    assert!(!position.legal_moves().any(is_safe), "{strength}: {position:?}");
                }
            }
        }
    }
}

#[test]
fn what_the_expert_calls_proved_the_solver_confirms() {
    let mut count = 0;
    for name in ["6x6k4", "9x9k5", "15x15k5", "10x10k6"] {
        let (mut player, mut solver) =
            (expert(10).nodes(300), Solver::new(Limits::default().threads(1)));
        for position in sharp_positions(rules(name), 6) {
            let choice = player.choose(&position).unwrap();
            if let Some(result @ Outcome::Win(_)) = choice.result() {
                assert_eq!(
                    solver.solve(&position.play(choice.cell()).unwrap()).result(),
                    Some(result)
                );
                count += 1;
            }
            assert_eq!(choice.is_proved(), player.estimate().is_none());
        }
    }
    assert!(count > 100, "{count}");
}

#[test]
fn estimates_are_ranked_and_their_lines_are_legal() {
    for name in ["15x15k5", "7x20k4", "12x12k7"] {
        let mut player = expert(10);
        for position in sharp_positions(rules(name), 3) {
            let estimates = player.estimates(&position, 3);
            assert!(
                estimates.is_sorted_by(|a, b| a.score() >= b.score()) && estimates[0].score() < 1.0
            );
            assert_eq!(
                estimates.iter().map(|it| it.cell()).collect::<HashSet<_>>().len(),
                estimates.len()
            );
            for estimate in estimates {
                let end = estimate.line().iter().try_fold(position, |at, &cell| at.play(cell));
                assert!(end.is_ok(), "{position:?}: {estimate:?}");
            }
        }
    }
}

#[test]
fn a_line_has_a_reply_wherever_the_search_is_stopped() {
    let position = after("15x15k5 h8 i9 h11 g9 k9");
    for nodes in (100..8000).step_by(97) {
        for estimate in expert(10).nodes(nodes).estimates(&position, 3) {
            assert!(estimate.line().len() > 1, "{nodes} nodes: {estimate:?}");
        }
    }
}

#[test]
fn a_grid_that_has_seen_other_positions_scores_as_a_new_one() {
    let mut used = Player::new(Level::Expert, 0).strength(3);
    for position in sharp_positions(rules("11x13k5"), 5) {
        let mut new = Player::new(Level::Expert, 0).strength(3);
        let moves = |player: &mut Player| {
            noughts::Agent::start(player, 0);
            player.choose(&position).map(|_| player.estimate().cloned())
        };
        assert_eq!(moves(&mut used), moves(&mut new));
    }
}

#[test]
fn strength_tells_on_a_large_board_and_the_low_ones_can_be_beaten_on_3x3() {
    let player = |strength| move || expert(strength);
    for (strong, weak) in [(4, 1), (7, 4), (10, 6)] {
        let standing = Match::new(rules("15x15k5")).games(40).play(player(strong), player(weak));
        assert!(standing.score() > 0.6, "{strong} against {weak}: {standing}");
    }
    let audit = |strength| Auditor::new(Rules::CLASSIC).audit(&mut expert(strength)).unwrap();
    assert!((1..=3).map(audit).all(|it| it.is_exact() && it.side(Mark::O).game().is_some()));
    assert!((6..=10).map(audit).all(|it| it.is_unbeatable()));
}

#[test]
fn in_a_draw_it_varies_among_the_moves_that_set_traps() {
    let moves = |game: &str| {
        let position = *game.parse::<Game>().unwrap().position();
        let cells = noughts::Agent::possible_moves(&mut expert(10), &position).unwrap();
        cells.iter().map(Cell::to_string).collect::<Vec<_>>().join(" ")
    };
    assert!(moves("3x3k3").contains("a1 b1") && moves("3x3k3").contains("b2"));
    assert!(moves("a1 b2").contains("c3"), "{}", moves("a1 b2"));
    // After any other move, the replies are forced to the end.
    assert_eq!(moves("b2 a1"), "c3");
    assert!(
        reachable(Rules::CLASSIC)
            .iter()
            .all(|it| expert(10).choose(it).is_none_or(|it| it.is_proved()))
    );
}

/// An expert on the clock whose searches all the same end after a count of nodes.
fn watched_expert(nodes: u64) -> Player {
    let watcher = move |progress: Progress| {
        if progress.nodes() < nodes { ControlFlow::Continue(()) } else { ControlFlow::Break(()) }
    };
    Player::new(Level::Expert, 1).think(Duration::from_secs(3600)).memory(4).watch(watcher)
}

fn after(game: &str) -> Position {
    *game.parse::<Game>().unwrap().position()
}

#[test]
fn several_threads_give_legal_lines_and_keep_a_win() {
    let (mut player, mut wins) = (watched_expert(1000).threads(3), 0);
    let mut solver = Solver::new(Limits::default().threads(1).nodes(2000));
    for position in sharp_positions(rules("15x15k5"), 4) {
        let best = player.estimates(&position, 2).remove(0);
        assert!(best.line().iter().try_fold(position, |at, &cell| at.play(cell)).is_ok());
        let mover = position.to_move().unwrap();
        if best.score() >= 0.99 {
            let result = solver.solve(&position.play(best.cell()).unwrap()).result();
            assert!(result.is_none_or(|it| it == Outcome::Win(mover)), "{position:?}");
            wins += usize::from(result.is_some());
        }
    }
    assert!(wins > 5, "{wins}");
}

#[test]
fn counted_nodes_give_the_same_moves_whatever_the_threads_or_what_is_kept() {
    let kept = KeptEngine::new();
    for position in sharp_positions(rules("15x15k5"), 1) {
        let (mut plain, mut other) = (expert(10), expert(10).threads(4));
        let choice = other.with_kept(&kept, &position, |it| it.choose(&position));
        assert_eq!((choice, other.estimate()), (plain.choose(&position), plain.estimate()));
    }
}

#[test]
fn a_kept_table_lets_a_new_player_see_further() {
    let (kept, position) = (KeptEngine::new(), after("15x15k5 h8 i9 h11 g9 k9"));
    let depth = |kept: &KeptEngine| {
        let search = |player: &mut Player| player.estimates(&position, 1)[0].depth();
        watched_expert(20_000).with_kept(kept, &position, search)
    };
    let depths: Vec<_> = (0..6).map(|_| depth(&kept)).collect();
    assert!(depths.iter().any(|&later| later > depths[0]), "{depths:?}");
    assert_eq!(depth(&KeptEngine::new()), depths[0]);
}

#[test]
fn openings_vary_beyond_their_symmetries() {
    let opening = |seed| {
        let mut player = Player::new(Level::Expert, seed).nodes(2000);
        let next = |position: &Position| position.play(player.choose(position)?.cell()).ok();
        let last = std::iter::successors(Some(after("15x15k5")), next).nth(5).unwrap();
        last.canonical().0
    };
    let openings: HashSet<_> = (0..24).map(opening).collect();
    assert!(openings.len() >= 6, "{}", openings.len());
}

#[test]
fn on_a_small_board_the_low_strengths_rise_from_hards_level() {
    let score = |strength| {
        let (expert, hard) = (move || expert(strength), || Player::new(Level::Hard, 0));
        Match::new(rules("6x6k4")).games(150).play(expert, hard).score()
    };
    let scores = [1, 2, 4].map(score);
    assert!(scores.is_sorted() && (0.55..0.85).contains(&scores[0]), "{scores:?}");
}
