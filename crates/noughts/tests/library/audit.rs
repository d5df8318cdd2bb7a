use std::collections::{HashMap, HashSet};

use noughts::{Agent, Auditor, Cell, Game, Level, Mark, NoMove, Outcome, Player, Position, Rules};
use rand::seq::IteratorRandom;
use rand::{RngExt, SeedableRng};
use rand_chacha::ChaCha8Rng;

use crate::reference::Reference;
use crate::support::{reachable, rules};

fn worth(outcome: Outcome, mark: Mark) -> i32 {
    i32::from(outcome == Outcome::Win(mark)) - i32::from(outcome == Outcome::Win(mark.other()))
}

/// The worth and length of every game against a table of moves, with nothing remembered.
fn every_game(
    game: &mut Game,
    mark: Mark,
    table: &HashMap<Position, Cell>,
    asked: &mut HashSet<Position>,
) -> Vec<(i32, usize)> {
    let position = *game.position();
    if let Some(outcome) = position.outcome() {
        return vec![(worth(outcome, mark), game.moves().len())];
    }
    let mut moves: Vec<_> = position.legal_moves().collect();
    if position.to_move() == Some(mark) {
        asked.insert(position);
        moves = vec![table[&position]];
    }
    let mut ends = Vec::new();
    for cell in moves {
        game.play(cell).unwrap();
        ends.extend(every_game(game, mark, table, asked));
        game.undo();
    }
    ends
}

#[test]
fn audits_agree_with_playing_every_game() {
    let mut chance = ChaCha8Rng::seed_from_u64(1);
    for rules in ["3x3k3", "2x4k3", "2x3k2"].map(rules) {
        let (mut reference, mut expert) = (Reference::new(rules), Player::new(Level::Expert, 1));
        for slips in [0.0, 0.01, 0.03, 0.1, 0.3, 1.0] {
            let entry = |position: Position| {
                let best = expert.choose(&position)?.cell();
                let slip = position.legal_moves().choose(&mut chance);
                Some((position, slip.filter(|_| chance.random_bool(slips)).unwrap_or(best)))
            };
            let table: HashMap<_, _> = reachable(rules).into_iter().filter_map(entry).collect();
            let audit = Auditor::new(rules).audit(&mut |it: &Position| table[it]).unwrap();
            let (truth, mut asked) = (reference.result(&Position::new(rules)).0, HashSet::new());
            for mark in [Mark::X, Mark::O] {
                let ends = every_game(&mut Game::new(rules), mark, &table, &mut asked);
                let below = ends.iter().filter(|end| end.0 < worth(truth, mark));
                let side = audit.side(mark);
                assert_eq!(Some(worth(side.result(), mark)), ends.iter().map(|end| end.0).min());
                assert_eq!(side.game().map(|it| it.moves().len()), below.map(|end| end.1).min());
                assert_eq!(side.mistake().is_some(), side.game().is_some());
            }
            let mut worsens = |it: &&Position| {
                reference.result(it).0 != reference.result(&it.play(table[*it]).unwrap()).0
            };
            let mistakes: Vec<_> = asked.iter().filter(&mut worsens).collect();
            let choices = |it: &Position| it.legal_moves().count();
            assert_eq!((audit.positions(), audit.mistakes()), (asked.len(), mistakes.len()));
            assert_eq!(
                audit.example().map(|it| choices(it.position())),
                mistakes.into_iter().map(choices).max()
            );
            assert!(audit.is_exact() && !audit.uses_chance());
        }
    }
}

#[test]
fn our_levels_are_audited_exactly() {
    let audit = |level| Auditor::new(Rules::CLASSIC).audit(&mut Player::new(level, 0)).unwrap();
    let [easy, hard, expert] = [Level::Easy, Level::Hard, Level::Expert].map(audit);
    assert!([&easy, &hard, &expert].iter().all(|it| it.is_exact() && it.tries().is_none()));
    assert_eq!(easy.positions(), 4520);
    assert!(hard.side(Mark::X).game().is_some() && hard.mistakes() < easy.mistakes());
    assert!(expert.is_unbeatable() && expert.mistakes() == 0);
}

#[test]
fn a_level_lists_exactly_the_moves_that_it_plays() {
    for level in [Level::Easy, Level::Hard, Level::Expert] {
        let mut player = Player::new(level, 0);
        for position in Rules::CLASSIC.sample(1).take(40) {
            let played: HashSet<_> = (0..150).map(|_| player.play(&position).unwrap()).collect();
            assert_eq!(HashSet::from_iter(player.possible_moves(&position).unwrap()), played);
        }
    }
}

#[test]
fn chance_is_noticed_and_proves_nothing() {
    let mut expert = Player::new(Level::Expert, 0);
    let mut hidden = |position: &Position| expert.play(position).unwrap();
    let audit = Auditor::new(Rules::CLASSIC).audit(&mut hidden).unwrap();
    assert_eq!((audit.uses_chance(), audit.tries(), audit.mistakes()), (true, Some(32), 0));
    assert!(!audit.is_unbeatable() && audit.to_string().contains("It uses chance"));
    assert!(!Auditor::new(Rules::CLASSIC).tries(1).audit(&mut hidden).unwrap().is_exact());
}

#[test]
fn a_forfeit_is_a_loss_and_the_audit_goes_on() {
    let (mut expert, fatal) = (Player::new(Level::Expert, 0), "X../.../...".parse().unwrap());
    let mut agent = |position: &Position| match position.board().to_string().as_str() {
        "X../.../..." => "a1".parse().unwrap(),
        ".../.../..X" => std::panic::resume_unwind(Box::new(())),
        _ => expert.possible_moves(position).unwrap()[0],
    };
    let audit = Auditor::new(Rules::CLASSIC).audit(&mut agent).unwrap();
    let forfeit = audit.side(Mark::O).forfeit().unwrap();
    assert_eq!(
        (forfeit.position(), forfeit.reason()),
        (&fatal, "its move a1 is already taken by X")
    );
    assert_eq!((audit.forfeits(), audit.side(Mark::O).result()), (2, Outcome::Win(Mark::X)));
    assert_eq!(audit.side(Mark::X).result(), Outcome::Draw);
}

#[test]
fn an_agent_can_stop_the_run() {
    struct Quitter;
    impl Agent for Quitter {
        fn play(&mut self, _: &Position) -> Result<Cell, NoMove> {
            Err(NoMove::Stop)
        }
    }
    assert_eq!(Auditor::new(Rules::CLASSIC).audit(&mut Quitter), None);
}

#[test]
fn a_large_board_gets_a_sample_with_true_mistakes() {
    let mut first_cell = |position: &Position| position.legal_moves().next().unwrap();
    let audit = Auditor::new(rules("5x5k4")).sample(60).audit(&mut first_cell).unwrap();
    assert!(audit.is_sample() && !audit.is_exact() && audit.to_string().contains("a sample"));
    let example = audit.example().unwrap();
    let mut solver = noughts::Solver::new(Default::default());
    let mut after = |cell| solver.solve(&example.position().play(cell).unwrap()).result();
    assert_eq!(after(example.cell()), Some(example.after()));
    assert_eq!(after(example.better()[0]), Some(example.before()));
    assert_ne!(example.before(), example.after());
}

#[test]
fn a_move_that_is_seen_once_is_followed() {
    let (mut expert, mut asked) = (Player::new(Level::Expert, 0), 0);
    let mut agent = |position: &Position| {
        asked += usize::from(position.board().to_string() == ".../.X./...");
        if asked == 3 && position.board().to_string() == ".../.X./..." {
            return "b1".parse().unwrap();
        }
        expert.possible_moves(position).unwrap()[0]
    };
    let audit = Auditor::new(Rules::CLASSIC).audit(&mut agent).unwrap();
    assert_eq!((audit.summary().as_str(), audit.mistakes()), ("It can be beaten.", 1));
}

/// Against the opponent that makes it greatest, with nothing remembered.
fn loss_chance(player: &mut Player, mark: Mark, position: &Position) -> f64 {
    if let Some(outcome) = position.outcome() {
        return f64::from(outcome == Outcome::Win(mark.other()));
    }
    let is_own = position.to_move() == Some(mark);
    let cells: Vec<Cell> = match is_own {
        true => player.possible_moves(position).unwrap(),
        false => position.legal_moves().collect(),
    };
    let each = cells.iter().map(|&cell| loss_chance(player, mark, &position.play(cell).unwrap()));
    if is_own { each.sum::<f64>() / cells.len() as f64 } else { each.fold(0.0, f64::max) }
}

#[test]
fn the_chance_of_losing_agrees_with_playing_every_game() {
    for rules in ["3x3k3", "2x4k3"].map(rules) {
        for level in [Level::Easy, Level::Hard] {
            let mut player = Player::new(level, 0);
            let audit = Auditor::new(rules).audit(&mut player).unwrap();
            for mark in [Mark::X, Mark::O] {
                let expected = loss_chance(&mut player, mark, &Position::new(rules));
                assert!((audit.side(mark).loss_chance().unwrap() - expected).abs() < 1e-12);
            }
        }
    }
}

/// An audit that lists its mistakes does without symmetry.
#[test]
fn symmetry_changes_no_finding() {
    for rules in ["3x3k3", "2x5k3", "3x4k3", "3x4k4"].map(rules) {
        for level in [Level::Hard, Level::Expert] {
            let [quick, whole] = [false, true].map(|wants_all| {
                let mut player = Player::new(level, 0).nodes(u64::MAX);
                Auditor::new(rules).all_mistakes(wants_all).audit(&mut player).unwrap()
            });
            assert_eq!(
                (quick.positions(), quick.mistakes()),
                (whole.positions(), whole.mistakes())
            );
            for mark in [Mark::X, Mark::O] {
                assert_eq!(quick.side(mark).game(), whole.side(mark).game());
            }
        }
    }
}

#[test]
fn every_mistake_of_a_random_player_is_listed() {
    let auditor = Auditor::new(Rules::CLASSIC).all_mistakes(true);
    let audit = auditor.audit(&mut Player::new(Level::Easy, 0)).unwrap();
    let (mut reference, mut expected) = (Reference::new(Rules::CLASSIC), HashSet::new());
    for position in reachable(Rules::CLASSIC) {
        let truth = reference.result(&position).0;
        let (better, worse): (Vec<Cell>, Vec<Cell>) = position
            .legal_moves()
            .partition(|&cell| reference.result(&position.play(cell).unwrap()).0 == truth);
        expected.extend(worse.into_iter().map(|cell| (position, cell, better.clone())));
    }
    let listed = audit.all_mistakes().unwrap();
    assert_eq!(listed.len(), expected.len());
    assert!(listed.iter().all(|it| expected.remove(&(
        *it.position(),
        it.cell(),
        it.better().into()
    ))));
}

#[test]
fn only_known_moves_prove_that_an_agent_is_unbeatable() {
    let (mut expert, auditor) = (Player::new(Level::Expert, 0), Auditor::new(Rules::CLASSIC));
    assert!(auditor.audit(&mut expert).unwrap().is_proved());
    let mut steady = |position: &Position| expert.possible_moves(position).unwrap()[0];
    let asked = auditor.audit(&mut steady).unwrap();
    assert!(asked.is_unbeatable() && !asked.is_proved());
    assert_eq!(asked.side(Mark::O).loss_chance(), None);
    let trusted = auditor.deterministic(true).audit(&mut steady).unwrap();
    assert!(trusted.is_unbeatable() && trusted.is_proved());
    assert_eq!((trusted.tries(), trusted.side(Mark::O).loss_chance()), (Some(1), Some(0.0)));
    assert!(!auditor.deterministic(true).sample(20).audit(&mut steady).unwrap().is_proved());
    let mut first_cell = |position: &Position| position.legal_moves().next().unwrap();
    assert!(auditor.audit(&mut first_cell).unwrap().is_proved(), "one lost game is proof enough");
}
