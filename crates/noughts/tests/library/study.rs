//! The analysis board that the terminal and the page share.

use std::ops::ControlFlow;

use noughts::faces::report::Side;
use noughts::faces::{Lines, PosedGame, Step, Study, Verdict, Written};
use noughts::{
    Effort, Game, KeptEngine, Limits, Outcome, Position, ReadOptions, Reader, Rows, Solver,
    Variations,
};
use rand::SeedableRng;
use rand::seq::{IndexedRandom, IteratorRandom};
use rand_chacha::ChaCha8Rng;

use crate::reference::Reference;
use crate::support::{cases, rules};

fn study(game: &str) -> Study {
    Study::new(
        Variations::of(&game.parse().unwrap()),
        Effort { nodes: Some(20_000), ..Effort::default() },
    )
}

fn play(cells: &str) -> Step {
    Step::Play(cells.split(' ').map(|it| Written(it.parse().unwrap())).collect())
}

fn take(study: &mut Study, steps: impl IntoIterator<Item = Step>) {
    steps.into_iter().for_each(|step| study.take(step));
}

fn listed(study: &Study) -> String {
    let words = study.scene().moves.into_iter().map(|it| {
        format!(
            "{}{}.{}{}",
            "(".repeat(it.opens.into()),
            it.number,
            it.cell.0,
            ")".repeat(it.closes)
        )
    });
    Vec::from_iter(words).join(" ")
}

fn answer(study: &mut Study, kept: &KeptEngine) {
    let question = study.questions().pop().unwrap();
    study.hear(&question, question.answer(kept, |_| ControlFlow::Continue(())));
}

fn think(study: &mut Study, kept: &KeptEngine) -> Lines {
    answer(study, kept);
    study.scene().lines.unwrap()
}

fn opened(sgf: &str, rows: Rows) -> Variations {
    let mut options = ReadOptions::default();
    (options.is_for_study, options.rows) = (true, rows);
    Reader::read_one(sgf, options).0.variations().unwrap()
}

#[test]
fn trying_a_move_never_erases_the_game() {
    let mut study = study("b2 a1 c3");
    take(&mut study, [Step::First, Step::Forward, play("b1 a1"), Step::Back, play("c1")]);
    assert_eq!(listed(&study), "1.b2 2.a1 (2.b1 3.a1 (3.c1)) 3.c3");
    study.take(Step::Promote);
    assert_eq!(listed(&study), "1.b2 2.b1 (2.a1 3.c3) 3.c1 (3.a1)");
    take(&mut study, [Step::Back, Step::LaterVariation, Step::Delete]);
    assert_eq!(listed(&study), "1.b2 2.b1 3.c1 (3.a1)");
    study.take(Step::Restore);
    assert_eq!(study.game().to_string(), "3x3k3 b2 a1");
    study.take(play("b2 c1"));
    assert_eq!(
        (study.game().moves().len(), &*study.scene().detail),
        (2, "b2 is already taken by X.")
    );
}

#[test]
fn whatever_is_tried_comes_back_from_sgf_and_from_its_record() {
    let mut chance = ChaCha8Rng::seed_from_u64(1);
    for start in ["3x3k3", "4x6k3 o", "15x15k5 renju h8"] {
        let mut study = study(start);
        for _ in 0..300 {
            let cell = study.game().position().legal_moves().choose(&mut chance);
            let forward = Step::Play(cell.map(Written).into_iter().collect());
            let others = [
                Step::Back,
                Step::Back,
                Step::First,
                Step::Promote,
                Step::LaterVariation,
                Step::Delete,
            ];
            let steps = [vec![forward; 6], others.to_vec()].concat();
            study.take(steps.choose(&mut chance).unwrap().clone());
        }
        let again = Study::from_record(&study.record()).unwrap();
        assert_eq!((listed(&again), again.game()), (listed(&study), study.game()));
        let sgf = study.tree().to_sgf(Rows::Bottom);
        assert_eq!(listed(&Study::new(opened(&sgf, Rows::Top), Effort::default())), listed(&study));
    }
    assert!(Study::from_record("{").is_none());
}

#[test]
fn another_programs_comments_and_names_are_kept_and_a_bad_variation_is_reported() {
    let sgf =
        "(;GM[4]SZ[15]PB[Åsa]PW[B\\]o]C[a\\\\b];B[hh](;W[ii]C[é [1\\]])(;W[hh];B[aa])(;B[jj]))";
    let tree = opened(sgf, Rows::Top);
    assert_eq!(opened(&tree.to_sgf(Rows::Top), Rows::Top), tree);
    assert_eq!(Study::new(tree, Effort::default()).scene().detail, "é [1]");
    let verdict = Verdict::on(sgf.as_bytes(), ReadOptions::default());
    assert!(
        verdict.games[0].title.starts_with("Åsa – B]o")
            && verdict.advice[0].text.contains("cut short")
    );
}

#[test]
fn a_review_leaves_its_comments_and_lines_in_the_tree() {
    let mut study = study("a1 b2 c3 c1 a3 b3 a2");
    for _ in 0..2 {
        take(&mut study, [Step::First, Step::Review]);
        answer(&mut study, &KeptEngine::new());
        assert_eq!(listed(&study), "1.a1 2.b2 3.c3 4.c1 (4.b1) 5.a3 6.b3 (6.a2 7.b3) 7.a2");
    }
    let sgf = study.tree().to_sgf(Rows::Top);
    assert!(
        sgf.contains("W[ca]BM[1]C[O's c1 turns a draw into a loss.")
            && sgf.matches("turns a").count() == 1
    );
}

#[test]
fn any_position_can_be_set_up_but_a_finished_one() {
    let mut study = study("15x15k5 a1");
    take(&mut study, [Step::BeginSetUp, Step::Delete, play("h8 i8 j8 k8 l8"), Step::FinishSetUp]);
    assert!(study.scene().editing.unwrap().fault.is_some() && study.questions().is_empty());
    take(&mut study, [play("l8 k8"), Step::ToMove(Side::X), Step::FinishSetUp]);
    assert_eq!(think(&mut study, &KeptEngine::new()).lines[0].verdict, "X wins in 3");
    let PosedGame(linked) = study.game().to_string().parse().unwrap();
    assert_eq!(
        (linked, opened(&study.tree().to_sgf(Rows::Top), Rows::Top)),
        (study.game(), study.tree().clone())
    );
    study.take(Step::Restore);
    assert_eq!(listed(&study), "1.a1");
}

#[test]
fn the_best_line_of_every_3x3_position_agrees_with_alpha_beta() {
    let (mut reference, kept) = (Reference::new(rules("3x3k3")), KeptEngine::new());
    for position in rules("3x3k3").unique_positions().unwrap().filter(|it| it.outcome().is_none()) {
        let mut study = Study::new(Variations::of(&Game::starting_at(position)), Effort::default());
        let (found, (result, plies)) = (think(&mut study, &kept), reference.result(&position));
        let (best, verdict) =
            (&found.lines[0], plies.map_or(result.to_string(), |it| format!("{result} in {it}")));
        let end = best.moves.iter().fold(position, |at, cell| at.play(cell.0).unwrap());
        assert_eq!((&best.verdict, end.outcome()), (&verdict, Some(result)), "{position:?}");
        assert!(plies.is_none_or(|it| it == best.moves.len()) && study.questions().is_empty());
    }
}

#[test]
fn the_engine_gets_deeper_turn_by_turn_and_drops_a_late_answer() {
    let (mut study, kept) = (study("15x15k5 h8 i9 h11 g9 k9"), KeptEngine::new());
    let depth = |lines: Lines| lines.progress["Depth ".len()..].parse::<usize>().unwrap();
    let depths = [(); 8].map(|()| depth(think(&mut study, &kept)));
    assert!(depths.is_sorted() && depths[7] > depths[0], "{depths:?}");
    let late = study.questions().pop().unwrap();
    study.take(Step::Back);
    study.hear(&late, late.answer(&kept, |_| ControlFlow::Continue(())));
    assert!(study.scene().lines.is_none());
    study.take(Step::ToggleEngine);
    assert!(study.questions().is_empty());
}

#[test]
fn the_outcomes_prove_each_win_that_a_hint_proves() {
    let mut proved = 0;
    for [game, _] in cases("wins.tsv").into_iter().step_by(4) {
        let position: Position = game.parse().unwrap();
        let hint = noughts::Player::new(noughts::Level::Expert, 0)
            .nodes(20_000)
            .choose(&position)
            .unwrap();
        if hint.result() == position.to_move().map(Outcome::Win) {
            let found =
                Solver::new(Limits::default().timeout(None).nodes(60_000).threads(1).plies(false))
                    .assess(&position)
                    .analysis;
            assert!(found.moves().iter().any(|it| it.result() == hint.result()), "{game}");
            proved += 1;
        }
    }
    assert!(proved >= 3, "{proved}");
}

#[test]
fn our_links_are_read_with_whatever_a_message_puts_round_them() {
    for (link, game) in [
        ("https://example.org/?opponent=expert&side=o#3x3k3-b2-c2", "3x3k3 b2 c2"),
        ("Look (<https://example.org/x/?analysis#15x15k5-renju-h8>).", "15x15k5 renju h8"),
        ("example.org/#4x4%20b2,a1!", "4x4k4 b2 a1"),
        ("https://example.org/#3x3k3-XXX/OO./....", "3x3k3 XXX/OO./..."),
    ] {
        assert_eq!(
            Reader::read_one(link, ReadOptions::default()).0.game().unwrap().to_string(),
            game
        );
    }
    assert!("a.org/#3x3k3-b2 a.org/#3x3k3-a1".parse::<Position>().is_err());
}
