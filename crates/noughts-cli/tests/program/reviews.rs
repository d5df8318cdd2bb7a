use serde_json::json;

use crate::support::{run, run_with};

#[test]
fn a_review_shows_the_board_the_cure_and_the_punishment() {
    let run = run("review a1 b2 c3 c1 a3 a2 b3");
    insta::assert_snapshot!(run.out);
    assert_eq!(run.code, 0);
}

#[test]
fn json_has_every_move() {
    let review = &run("review --json 3x3k3-b2-b1").objects()[0];
    assert_eq!(
        (&review["game"], &review["status"]),
        (&json!("3x3k3 b2 b1"), &json!("in_progress"))
    );
    let mistake = &review["moves"][1];
    for (field, value) in [("cell", "b1"), ("player", "o"), ("before", "draw"), ("after", "x_wins")]
    {
        assert_eq!(mistake[field], value);
    }
    assert_eq!(
        (&mistake["mistake"], &mistake["better"]),
        (&json!(true), &json!(["a1", "c1", "a3", "c3"]))
    );
}

#[test]
fn an_illegal_move_is_refused_by_number_and_the_rest_go_on() {
    let run = run_with(&["review", "--json"], "b2 a1 b2\n\n4x4k3 b2\na1 a2 b1 b2 c1 c2\n");
    assert_eq!((run.column("status").as_str(), run.code), ("unreadable in_progress unreadable", 1));
    assert_eq!(run.objects()[0]["reason"], "move 3: b2 is already taken by X");
    assert_eq!(run.objects()[2]["source"], "stdin:4");
    assert_eq!(run_with(&["review"], b"\x89PNG\n\0\0\nmore\n").err.lines().count(), 1);
    assert_eq!(crate::support::run("review missing.txt").code, 2);
}

#[test]
fn the_expert_says_whether_it_is_sure() {
    let run = run("move --json --think 0 X../.../... 15x15k5");
    assert_eq!(run.column("cell"), "b2 h8");
    assert_eq!(
        (run.column("proved"), run.column("result")),
        ("true false".into(), "draw unknown".into())
    );
}

#[test]
fn a_large_game_gets_a_decisive_move_scores_and_estimates() {
    let review = &run("review --json --nodes 200000 15x15k5-e8-g8-f7-g6-g7-h7-f9-f5-h9-e4-k10-d3")
        .objects()[0];
    assert_eq!((&review["decisive"], &review["moves"][11]["score"]), (&json!(9), &json!(-1.0)));
    let analysis = &run("analyze --json --nodes 2000 15x15k5-h8-i9-g9").objects()[0];
    assert_eq!(analysis["estimates"].as_array().unwrap().len(), 5);
    assert_eq!(analysis["estimates"][0]["cell"], analysis["estimates"][0]["line"][0]);
    for line in [
        "move 3x3 --strength 11",
        "move 3x3 --level hard --strength 3",
        "play --two-player --strength 3",
    ] {
        assert_eq!(run(line).code, 2, "{line}");
    }
}
