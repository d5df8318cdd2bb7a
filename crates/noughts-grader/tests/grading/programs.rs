//! Whole programs: right ones in each language, and faults planted in them.

use std::fs;

use noughts_grader::{Report, TaskStatus};

use crate::support::*;

fn source(name: &str) -> String {
    fs::read_to_string(solution(&format!("programs/{name}"))).unwrap()
}

/// Each fault, after its task's name.
fn faults(report: &Report) -> Vec<String> {
    assert!(report.is_complete(), "{report:#?}");
    let faults = report.tasks.iter().flat_map(|task| task.faults.iter().map(move |it| (task, it)));
    faults.map(|(task, fault)| format!("{} {}", task.name, fault.kind)).collect()
}

#[test]
fn each_fault_of_a_game_for_two_is_charged_to_its_task() {
    let (grader, right) = (grader_of(&exercise("two-player-program")), source("two-player.py"));
    let cases: &[(&str, &str, &[&str])] = &[
        ("", "", &[]),
        ("            return\n", "            input('Again? ')\n            return\n", &[]),
        (
            ", (2, 4, 6)]",
            "]",
            &["ending does not announce the ending", "ending announces the wrong ending"],
        ),
        (
            "(2, 4, 6)",
            "(2, 4, 6), (1, 3, 8)",
            &["ending announces an ending too soon", "ending announces the wrong ending"],
        ),
        ("Player {mark} wins", "Player X wins", &["ending announces the wrong ending"]),
        ("print(\"Draw\")", "print(\"DRAW\")", &["ending words the ending wrongly"]),
        (
            "            return\n",
            "",
            &["ending goes on after the game is over", "ending announces the wrong ending"],
        ),
        ("board[3 * row : 3 * row + 3]", "board[row::3]", &["board shows the wrong board"]),
        (
            "print(row + 1, *board[3 * row : 3 * row + 3])",
            "pass",
            &["board does not show the board"],
        ),
        ("1 <= col <= 3", "col <= 3", &["bad_moves does not refuse what is off the board"]),
        ("== \".\":", "!= mark:", &["bad_moves does not refuse what is taken"]),
        (
            "Try again.\")\n",
            "Try again.\")\n        return 4\n",
            &[
                "bad_moves loses track of the game after a move that is taken",
                "bad_moves does not refuse what is taken",
                "bad_moves refuses a good move",
            ],
        ),
    ];
    for (old, new, expected) in cases {
        let report = grade_with(&grader, "s.py", &edited(&right, &[(old, new)])).unwrap();
        let found = faults(&report);
        let tasks = |faults: &[&str]| {
            Vec::from_iter(
                faults.iter().map(|it| it.split(' ').next().unwrap().to_string()).take(1),
            )
        };
        assert_eq!(not_passed(&report), tasks(expected), "{new}: {report:#?}");
        assert!(expected.is_empty() || expected.contains(&found[0].as_str()), "{new}: {found:?}");
    }
}

#[test]
fn capitals_are_known_in_any_alphabet() {
    let russian = edited(&source("two-player.py"), &[("print(\"Draw\")", "print(\"İ: Ничья\")")]);
    for (x, draw, expected) in [
        ("'X wins'", "{ matches = '(?i)ничья' }", None),
        ("'X wins'", "'ничья'", Some("it printed that with other capitals")),
        ("{ matches = '(?i)X wins|НИЧ.Я' }", "'Draw'", Some("it printed \"Ничья\"")),
    ] {
        let file =
            exercise("two-player-program").replace("\"X wins\"", x).replace("\"Draw\"", draw);
        let report = grade_with(&grader_of(&file), "s.py", &russian).unwrap();
        assert_eq!(report.tasks[1].example.as_ref().map(|it| it.got.as_str()), expected);
    }
}

#[test]
fn a_refusal_in_any_words_passes_only_if_the_game_shows_it() {
    let any_words = exercise("two-player-program").replace("\"Try again\"", "{ anything = true }");
    let grader = grader_of(&any_words);
    let no_board = ("print(row + 1, *board[3 * row : 3 * row + 3])", "pass");
    let (no_diagonal, no_draw) = ((", (2, 4, 6)]", "]"), ("print(\"Draw\")", "pass"));
    let overwriting = ("== \".\":", "!= \"\":");
    for (edits, status) in [
        (&[no_board, no_diagonal][..], TaskStatus::Passed),
        (&[no_board, no_diagonal, overwriting], TaskStatus::Failed),
        (&[no_board, no_draw, overwriting], TaskStatus::Failed),
    ] {
        let report = grade_with(&grader, "s.py", &edited(&source("two-player.py"), edits)).unwrap();
        assert_eq!(report.tasks[2].status, status, "{edits:?}: {report:#?}");
    }
}

#[test]
fn the_shortest_failing_dialogue_is_shown() {
    let faulty = edited(&source("two-player.py"), &[("== \".\":", "!= mark:")]);
    let report = grade_with(&grader_of(&exercise("two-player-program")), "s.py", &faulty).unwrap();
    let dialogue = report.tasks[2].example.as_ref().unwrap().dialogue.as_ref().unwrap();
    assert_eq!(
        (dialogue.matches('⏎').count(), dialogue.matches("to move> ").count()),
        (3, 4),
        "{dialogue}"
    );
}

#[test]
fn a_program_that_never_gets_going_is_told_why() {
    let grader = grader_of(&exercise("two-player-program"));
    let with_start = |start| edited(&source("two-player.py"), &[("    main()", start)]);
    let uncalled = grade_with(&grader, "s.py", &with_start("    pass")).unwrap();
    assert_eq!(faults(&uncalled)[0], "board does not start a game");
    let asking = grade_with(&grader, "s.py", &with_start("    input('Name? '); main()")).unwrap();
    assert!(asking.remarks[0].contains("asks a question first"), "{asking:#?}");
    assert!(uncalled.remarks.is_empty(), "{uncalled:#?}");
}

#[test]
fn a_board_that_cannot_be_read_is_left_to_the_teacher() {
    let art = edited(
        &source("two-player.py"),
        &[(
            "row + 1, *board[3 * row : 3 * row + 3]",
            "*({'X': '><', 'O': '()', '.': '::'}[it] for it in board[3 * row : 3 * row + 3])",
        )],
    );
    let report = grade_with(&grader_of(&exercise("two-player-program")), "s.py", &art).unwrap();
    let statuses = Vec::from_iter(report.tasks.iter().map(|it| it.status));
    assert_eq!(statuses, [TaskStatus::NotMarked, TaskStatus::Passed, TaskStatus::Passed]);
}

#[test]
fn a_wrong_board_is_read_from_the_whole_of_a_padded_drawing() {
    let upside_down = edited(
        &source("two-player.py"),
        &[
            (
                "print(row + 1, *board[3 * row : 3 * row + 3])",
                "print('   |   |', ' ' + ' | '.join(board[6 - 3 * row : 9 - 3 * row]).replace('.', ' '), '   |   |', '-' * 11, sep='\\n')",
            ),
            ("print(\"  1 2 3\")", "pass"),
        ],
    );
    let grader = grader_of(&exercise("two-player-program"));
    let report = grade_with(&grader, "s.py", &upside_down).unwrap();
    let example = report.tasks[0].example.as_ref().unwrap();
    assert_eq!(
        [example.got.as_str(), &example.expected],
        ["it showed X../.../...", "show the board, which is .../.../X.."]
    );
}

#[test]
fn a_slack_edge_is_not_hidden_by_a_taken_cell() {
    let two = "1 <= row <= 3 and 1 <= col <= 3";
    let one = "row not in range(3) or col not in range(3)";
    let slack = [
        ("two-player", two, "0 <= row <= 3 and 1 <= col <= 3"),
        ("two-player", two, "1 <= row <= 3 and 0 <= col <= 3 and (row, col) != (1, 0)"),
        ("two-player", two, "1 <= row <= 3 and 1 <= col <= 3 + (row < 3 and mark == 'X')"),
        ("two-player", two, "1 <= row <= 3 and 1 <= col <= 3 + (row < 3 and mark == 'O')"),
        ("computer", one, "row not in range(3) or col > 2 or 3 * row + col < 0"),
        ("computer", one, "row not in range(3) or col < 0 or 3 * row + col > 8 or col > 3"),
    ];
    for (name, old, new) in slack {
        let program = edited(&source(&format!("{name}.py")), &[(old, new)]);
        let report =
            grade_with(&grader_of(&exercise(&format!("{name}-program"))), "s.py", &program);
        assert_eq!(not_passed(&report.unwrap()), ["bad_moves"], "{new}");
    }
}

#[test]
fn a_drawing_may_be_indented_with_tabs() {
    let row =
        ("row + 1, *board[3 * row : 3 * row + 3]", "'', *board[3 * row : 3 * row + 3], sep='\\t'");
    let indented = edited(&source("two-player.py"), &[row, ("print(\"  1 2 3\")", "pass")]);
    let report = grade_with(&grader_of(&exercise("two-player-program")), "s.py", &indented);
    assert_eq!(faults(&report.unwrap()), [""; 0]);
}

#[test]
fn a_move_on_two_lines_may_be_refused_at_once_or_after_both() {
    let grader = grader_of(&exercise("two-player-program").replace("{row} {col}", "{row}\\n{col}"));
    let asking = "row, col = map(int, input(f\"{mark} to move> \").split())";
    let each = "def line():\n    while (it := int(input('? '))) not in (1, 2, 3): print('Try again')\n    return it\ndef ask(";
    for edits in [
        &[(asking, "row, col = int(input('row: ')), int(input('column: '))")][..],
        &[(asking, "row, col = line(), line()"), ("def ask(", each)],
    ] {
        let report = grade_with(&grader, "s.py", &edited(&source("two-player.py"), edits)).unwrap();
        assert_eq!(faults(&report), [""; 0], "{report:#?}");
    }
}

#[test]
fn a_program_that_plays_is_beaten_if_it_can_be() {
    let (grader, right) = (grader_of(&exercise("computer-program")), source("computer.py"));
    for (old, new, expected) in [
        ("", "", &[][..]),
        ("*filter(is_safe, free), ", "", &["strategy can be beaten"]),
        (
            "board[choose()] = \"O\"",
            "board[4] = \"O\"",
            &["ending cannot be tried", "strategy makes no proper move"],
        ),
    ] {
        let report = grade_with(&grader, "s.py", &edited(&right, &[(old, new)])).unwrap();
        assert_eq!(faults(&report), expected, "{report:#?}");
    }
}

#[cfg(target_os = "linux")]
mod built {
    use noughts_grader::Error;

    use super::*;

    /// C, Rust and Node are needed to build this project. The other two may be missing.
    #[test]
    #[ignore = "slow"]
    fn a_right_program_passes_in_each_language() {
        let grader = grader_of(&exercise("two-player-program"));
        for name in ["c", "rs", "js", "cpp", "java"].map(|it| format!("two-player.{it}")) {
            match grade_with(&grader, &name, &source(&name)) {
                Err(Error::Tool(why)) if why.contains("c++") || why.contains("javac") => {}
                report => assert_eq!(faults(&report.unwrap()), [""; 0], "{name}"),
            }
        }
    }

    #[test]
    fn a_compilers_error_a_crash_and_a_flood_are_the_students() {
        let (grader, right) = (grader_of(&exercise("two-player-program")), source("two-player.c"));
        for (old, new, got) in [
            ("int moves = 0;", "", "s.c:"),
            ("moves++;", "*(char *)0 = 0;", "segmentation fault"),
            ("moves++;", "for (;;) show();", "printed without end"),
        ] {
            let report = grade_with(&grader, "s.c", &edited(&right, &[(old, new)])).unwrap();
            assert!(report.score == 0.0 && report.is_complete(), "{report:#?}");
            assert!(report.tasks[0].example.as_ref().unwrap().got.contains(got), "{report:#?}");
        }
    }

    #[test]
    fn a_missing_compiler_is_our_error() {
        let own = exercise("two-player-program")
            .replace("[program]", "[program]\nbuild = 'no-such-compiler {file}'");
        let graded = grade_with(&grader_of(&own), "s.c", &source("two-player.c"));
        assert!(
            matches!(&graded, Err(Error::Tool(why)) if why.contains("no-such-compiler")),
            "{graded:?}"
        );
    }

    #[test]
    fn a_teachers_own_rustc_runs_in_the_sandbox() {
        let own = exercise("two-player-program")
            .replace("[program]", "[program]\nbuild = 'rustc --edition 2021 -o program {file}'");
        let mut grader =
            noughts_grader::Grader::new(vec![own.parse().unwrap()], None, || false).unwrap();
        _ = grader.confine(&[]);
        let report = grade_with(&grader, "s.rs", &source("two-player.rs")).unwrap();
        assert_eq!(faults(&report), [""; 0], "{report:#?}");
    }

    #[test]
    fn neither_the_compiler_nor_the_program_reads_another_file() {
        let folder = tempfile::tempdir().unwrap();
        let other = folder.path().join("other.c");
        fs::write(&other, source("two-player.c")).unwrap();
        let including = format!("#include {other:?}");
        let reading = edited(
            &source("two-player.c"),
            &[("int moves = 0;", &format!("int moves = fopen({other:?}, \"r\") ? 0 : 9;"))],
        );
        let exercise = || vec![exercise("two-player-program").parse().unwrap()];
        let [free, mut confined] =
            [(); 2].map(|()| noughts_grader::Grader::new(exercise(), None, || false).unwrap());
        let is_confined = confined.confine(&[]).is_ok();
        for code in [including, reading] {
            let score = |grader| grade_with(grader, "s.c", &code).unwrap().score;
            assert_eq!(
                [score(&free), score(&confined)],
                [10.0, if is_confined { 0.0 } else { 10.0 }]
            );
        }
    }
}

#[test]
fn a_folder_is_one_student_only_if_one_file_starts_a_program() {
    let code = exercise("two-player-program").parse::<noughts_grader::Exercise>().unwrap().code();
    for (second, students) in [("void show(void) {}", 1), ("int main(void) {}", 2)] {
        let folder = tempfile::tempdir().unwrap();
        fs::write(folder.path().join("a.c"), source("two-player.c")).unwrap();
        fs::write(folder.path().join("b.c"), second).unwrap();
        let found = noughts_grader::submissions_in(folder.path(), &code, &mut |_| {}).unwrap();
        assert_eq!(found.len(), students);
    }
}
