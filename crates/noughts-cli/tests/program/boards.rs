use std::io::Write;

use serde_json::json;

use crate::support::{exchange, run, run_with, spawn};

#[test]
fn check_gives_each_verdict() {
    let run = run("check XO./.X./O.X OOO/XX./X.. XXO/OOX/XOX ----X---- XX./.../... 4x4k3-b2");
    let verdicts: Vec<&str> = run.out.lines().map(|line| line[..11].trim()).collect();
    assert_eq!(
        verdicts,
        ["Crosses", "Noughts", "Draw", "In progress", "Impossible", "In progress"]
    );
    assert!(run.out.ends_with("O to move (k = 3)\n"));
    assert_eq!(run.err, "6 boards: 1 X win, 1 O win, 1 draw, 2 in progress, 1 impossible\n");
    assert_eq!(run.code, 1);
}

#[test]
fn json_has_the_promised_fields() {
    let run = run_with(&["check", "--json"], "XO./.X./O.X\nXO./.Q./...\nO../.../...\n");
    let objects = run.objects();
    let won = json!({"board": "XO./.X./O.X", "k": 3, "to_move": null, "rule": "freestyle", "status": "x_wins", "line": ["a1", "b2", "c3"]});
    assert_eq!(objects[0], won);
    assert_eq!(run.column("status"), "x_wins unreadable impossible");
    assert_eq!(run.column("source"), "null stdin:2 stdin:3");
    assert!(objects[2]["reason"].as_str().unwrap().contains("--first o"));
}

#[test]
fn options_say_who_opened() {
    for (options, turns) in
        [("--first o", "o x"), ("--first any", "null x"), ("--to-move x", "x x")]
    {
        assert_eq!(
            run(&format!("check --json {options} XO./.../... O../.../...")).column("to_move"),
            turns
        );
    }
    assert_eq!(run("move --first any XO./.../...").code, 2);
}

#[test]
fn boards_may_start_with_hyphens() {
    let run = run("check --------- --marks -1,1,0 -X-/---/--- -1,0,0,0,0,0,0,0,0 --json");
    assert_eq!(run.column("board"), ".../.../... .X./.../... X../.../...");
    assert_eq!(crate::support::run("check --json --X-O----").column("board"), "..X/.O./...");
}

#[test]
fn every_output_reads_back_with_its_rules_and_turn() {
    let boards = [
        "XO./.X./O.. X.../..../..O./.... XXX/OO./... XXO/OOX/XOX",
        "--first o OOO/XX./... XO./.../... XXX/OO./O.. OOX/XXO/OXO O../.../...",
        "-k 3 --first o XO../..../..../.... OOO./XX../..../....",
        "-k 2 XO./.../...",
    ];
    let facts = |run: crate::support::Run| {
        let mut facts: Vec<_> = run
            .objects()
            .iter()
            .map(|it| ["board", "k", "to_move", "status"].map(|name| it[name].to_string()))
            .collect();
        facts.dedup();
        facts
    };
    for boards in boards {
        let expected = facts(run(&format!("check --json {boards}")));
        for command in ["check", "move", "solve", "analyze"] {
            for format in ["", " --json", " --csv"] {
                let printed = run(&format!("{command}{format} {boards}")).out;
                assert_eq!(facts(run_with(&["check", "--json"], &printed)), expected, "{printed}");
            }
        }
    }
    for format in ["", " --json", " --csv"] {
        let printed = run(&format!("check{format} --first any XO./.../...")).out;
        assert_eq!(run_with(&["check", "--json"], &printed).column("to_move"), "null");
        let printed = run(&format!("check{format} XXX/OO./.O.")).out;
        assert_eq!(run_with(&["check", "--json"], &printed).column("status"), "impossible");
        let printed = run(&format!("review{format} 3x4k3-o-a1-b1-c1")).out;
        let again = run_with(&["check", "--json"], &printed);
        assert_eq!(
            (again.code, &again.objects()[0]["board"]),
            (0, &json!("OXO./..../....")),
            "{printed}"
        );
    }
}

#[test]
fn nothing_to_read_means_the_empty_board_or_help() {
    assert_eq!(run("check --json --size 2x4").column("board"), "..../....");
    let help = run("check");
    assert!(
        help.code == 2
            && help.err.contains("Usage: noughts check")
            && help.err.contains("Examples:")
    );
}

#[test]
fn wrong_usage_and_unopenable_files_exit_with_2() {
    for line in [
        "check --size 27 X",
        "check --size 3 -k 4 X",
        "check -k 0 X",
        "check --marks 1,1,0 X",
        "check src",
        "play --size 2",
        "play --level z",
    ] {
        assert_eq!(run(line).code, 2, "{line}");
    }
    let (missing, unclear) = (run("check missing.csv"), run("check missing"));
    assert!(missing.code == 2 && missing.err.contains("cannot open missing.csv"));
    assert!(unclear.code == 1 && unclear.err.contains("no such file"));
}

#[test]
fn move_names_a_cell_and_a_reason() {
    let run = run("move --level hard --json X../.X./O.. XO./.X./O.X");
    let expected = json!({"board": "X../.X./O..", "k": 3, "to_move": "o", "rule": "freestyle", "cell": "c3", "row": 2, "col": 2, "reason": "blocks a1-c3", "proved": false, "result": "unknown", "score": null, "line": []});
    assert_eq!(
        (&run.objects()[0], run.column("cell").as_str(), run.code),
        (&expected, "c3 null", 0)
    );
}

#[test]
fn a_seed_gives_the_same_moves() {
    let moves = |seed: u32| run(&format!("move --level easy --seed {seed} 9x9 9x9 9x9")).out;
    assert_eq!(moves(1), moves(1));
    assert_ne!(moves(1), moves(2));
}

#[test]
fn threads_and_memory_are_taken_wherever_the_expert_thinks() {
    let reply =
        |options: &str| run_with(&options.split(' ').collect::<Vec<_>>(), "15x15k5 h8 i9 j8").out;
    let counted = "move --nodes 3000 --seed 1";
    assert_eq!(reply(counted), reply(&format!("{counted} --threads 3")));
    assert!(reply("move --think 0.05 --threads 3 --memory 2").contains("estimated"));
    let engine = ["gomocup", "--threads", "3", "--memory", "2"];
    let answer = run_with(&engine, "INFO timeout_turn 50\nSTART 15\nTURN 7,7\n");
    assert_eq!((answer.code, answer.out.lines().count()), (0, 3));
    for command in ["move", "analyze", "review", "play", "gomocup"] {
        let refused = run(&format!("{command} --threads 0"));
        assert!(refused.code == 2 && refused.err.contains("--threads <N>"), "{command}");
    }
}

#[test]
fn users_text_stays_text() {
    let folder = tempfile::tempdir().unwrap();
    std::fs::write(folder.path().join("=cmd\x1b[2J"), "XO./.\x1b./...").unwrap();
    let output = |options: &[&str]| {
        let mut command = assert_cmd::Command::new(crate::support::PROGRAM);
        command.current_dir(&folder).args(["check", "=cmd\x1b[2J"]).args(options).output().unwrap()
    };
    assert!(!output(&[]).stderr.contains(&0x1b));
    assert!(String::from_utf8_lossy(&output(&["--csv"]).stdout).contains(",'=cmd"));
}

#[test]
fn a_pipe_is_answered_line_by_line() {
    for (command, board) in [
        ("check", "XO./.X./O.X"),
        ("check", "a1 b1 b2 a3 c3"),
        ("check --size 3", "XO..X.O.X"),
        ("check", "[[1,2,0],[0,1,0],[2,0,1]]"),
    ] {
        let mut child = spawn(command);
        for _ in 0..2 {
            assert!(exchange(&mut child, board).starts_with("Crosses"));
        }
        assert!(child.wait().unwrap().success());
    }
}

#[test]
fn a_closed_pipe_ends_the_run_quietly() {
    for command in ["check", "check --json", "check --csv"] {
        let mut child = spawn(command);
        drop(child.stdout.take());
        let _ = child.stdin.take().unwrap().write_all("XO./.X./O.X\n".repeat(50_000).as_bytes());
        let output = child.wait_with_output().unwrap();
        assert_eq!((output.status.code(), &output.stderr[..]), (Some(0), &b""[..]), "{command}");
    }
}

#[test]
fn completions_know_the_options() {
    assert!(run("completions bash").out.contains("--to-move"));
}

#[test]
fn a_students_file_is_sent_to_grade_in_one_line() {
    let run = run("check ../noughts-grader/tests/solutions/plain.py");
    assert_eq!((run.code, run.out.as_str(), run.err.lines().count()), (1, "", 1));
    assert!(run.err.contains("use noughts grade ../noughts-grader"), "{}", run.err);
}
