//! Right solutions in several styles, and faults planted in them.

use std::fs;
use std::io::Write;
use std::path::{Path, PathBuf};
use std::sync::LazyLock;

use noughts_grader::{Error, Grader, Report, Submission, Task, TaskStatus};
use zip::write::SimpleFileOptions;

const PLAIN: &str = include_str!("solutions/plain.py");
const OUTCOME: &str = include_str!("solutions/noughts_and_crosses.py");

static GRADER: LazyLock<Grader> = LazyLock::new(|| {
    Grader::new(None, || false).unwrap().with_template(&solution("noughts_and_crosses.py")).unwrap()
});

fn solution(name: &str) -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/solutions").join(name)
}

fn grade_file(name: &str, content: impl AsRef<[u8]>) -> Result<Report, Error> {
    let folder = tempfile::tempdir().unwrap();
    fs::write(folder.path().join(name), content).unwrap();
    GRADER.grade(&Submission::at(&folder.path().join(name)).unwrap())
}

fn grade_edited(source: &str, edits: &[(&str, &str)]) -> Report {
    let edit = |source: String, &(old, new): &(&str, &str)| {
        assert!(source.contains(old), "{old}");
        source.replacen(old, new, 1)
    };
    grade_file("s.py", edits.iter().fold(source.to_string(), edit)).unwrap()
}

fn not_passed(report: &Report) -> Vec<&'static str> {
    report
        .tasks
        .iter()
        .filter(|task| task.status != TaskStatus::Passed)
        .map(|task| task.name)
        .collect()
}

/// Plants a fault, and checks that it costs marks in that task and no other.
fn caught(source: &str, name: &str, old: &str, new: &str) -> Task {
    let report = grade_edited(source, &[(old, new)]);
    assert_eq!(not_passed(&report), [name], "{new}: {report:#?}");
    let task = report.tasks.into_iter().find(|task| task.name == name).unwrap();
    assert!(
        task.status == TaskStatus::Failed && task.score < task.max_score && task.example.is_some(),
        "{new}: {task:#?}"
    );
    task
}

/// Puts statements at the start of a function.
fn prefixed(name: &str, statements: &str) -> Task {
    let header = PLAIN.lines().find(|line| line.starts_with(&format!("def {name}("))).unwrap();
    caught(PLAIN, name, header, &format!("{header}\n    {statements}"))
}

fn zipped(entries: &[(&str, &[u8])]) -> Vec<u8> {
    let mut archive = zip::ZipWriter::new(std::io::Cursor::new(Vec::new()));
    for (name, content) in entries {
        archive.start_file(*name, SimpleFileOptions::default()).unwrap();
        archive.write_all(content).unwrap();
    }
    archive.finish().unwrap().into_inner()
}

#[test]
fn right_solutions_get_every_automatic_mark() {
    for (name, marks) in [
        ("plain.py", 23.0),
        ("modules", 23.0),
        ("modules/main.py", 23.0),
        ("noughts_and_crosses.py", 5.0),
    ] {
        let report = GRADER.grade(&Submission::at(&solution(name)).unwrap()).unwrap();
        assert_eq!((report.score(), report.max_score()), (marks, marks), "{name}: {report:#?}");
        assert_eq!(report.remarks.len(), usize::from(marks == 5.0), "{:?}", report.remarks);
    }
}

#[test]
fn the_usual_conventions_are_all_driven() {
    let (level, place) =
        (r#"input("Level (easy or hard): ")"#, r#"map(int, input("Row and column: ").split())"#);
    for edit in [
        (level, r#"{"e": "easy", "h": "hard"}[input("e or h? ")]"#),
        (level, r#"["easy", "hard"][int(input("0 or 1? "))]"#),
        (level, r#"input("Name? ") and input("Level? ")"#),
        (level, r#"[input("easy or hard? "), input("Ready? ")][0]"#),
        (level, r#"print("If it fills, It's a tie") or input("Level? ")"#),
        ("print(\"It's a tie\")", "raise SystemExit(\"It's a tie\")"),
        (place, r#"eval(input("Move: "))"#),
        (place, r#"[int(it) - 1 for it in input("Move: ").split(",")]"#),
        (place, r#"int(input()), int(input())"#),
        (place, r#"[int(input("Column: ")), int(input("Row: "))][::-1]"#),
        (place, r#"divmod(int(input("Cell: ")) - 1, 3)"#),
        (place, r#"map(int, __import__("sys").stdin.readline().split())"#),
    ] {
        let report = grade_edited(PLAIN, &[edit]);
        assert_eq!(report.score(), 23.0, "{edit:?}: {report:#?}");
    }
}

#[test]
fn an_unusual_convention_is_left_to_the_teacher() {
    for unusual in
        [r#"divmod("qweasdzxc".index(input()), 3)"#, r#"divmod("789456123".index(input()), 3)"#]
    {
        let report =
            grade_edited(PLAIN, &[(r#"map(int, input("Row and column: ").split())"#, unusual)]);
        assert_eq!(report.tasks[6].status, TaskStatus::NotMarked);
        assert_eq!((report.score(), report.max_score(), report.left_to_mark()), (18.0, 18.0, 7.0));
    }
}

#[test]
fn the_best_of_several_drafts_counts() {
    let draft = PLAIN.replace("return all(", "return any(");
    let report =
        grade_file("1.zip", zipped(&[("a.py", draft.as_bytes()), ("b.py", PLAIN.as_bytes())]))
            .unwrap();
    assert!(report.score() == 23.0 && report.remarks.concat().ends_with("marks are for b.py."));
}

#[test]
fn faults_in_the_board_functions_are_caught() {
    let made = "return [[EMPTY] * 3 for _ in range(3)]";
    for (name, old, new) in [
        ("init_board", made, "return [[EMPTY] * 3] * 3"),
        ("init_board", made, "return [[' '] * 3 for _ in range(3)]"),
        (
            "init_board",
            "def init_board():",
            "def init_board(b=[[EMPTY] * 3 for _ in range(3)]):\n    return b",
        ),
        ("init_board", made, &format!("print('made')\n    {made}")),
        ("print_board", r#"print("-" * 13)"#, r#"print("-" * 12)"#),
        ("print_board", "for row in board:\n", "for row in zip(*board):\n"),
        ("print_board", r#"" |")"#, r#"" | ")"#),
        ("is_filled", "return all(", "return any("),
        ("update_board", "def update_board", " def update_board"),
        ("is_filled", "for row in board)", "for row in board[:2])"),
        ("player_won", r#""X") == 3 for line in LINES)"#, r#""X") == 3 for line in LINES[1:])"#),
        ("player_won", "I win! Nice try!", "I win! Nice try"),
        ("player_won", "        return True\n    return False\n", "        return True\n"),
        ("update_board", "board[row][col] = player", "board[col][row] = player"),
        ("update_board", "0 <= row < 3", "row < 3"),
        ("update_board", "0 <= col < 3", "0 <= col <= 3"),
        ("update_board", "board[row][col] != EMPTY", "board[row][col] == player"),
        ("update_board", "board[row][col] = player", "board[row][col] = 'X'"),
    ] {
        caught(PLAIN, name, old, new);
    }
}

#[test]
fn faults_in_next_move_are_caught() {
    for (old, new) in [
        (r#"("O", 2), ("X", 2)"#, r#"("X", 2), ("O", 2)"#),
        (r#"("X", 2), "#, ""),
        (r#", ("O", 1)"#, ""),
        ("for line in lines for", "for line in lines[:1] for"),
        ("return random.choice(cells)", "return random.choice(cells)[::-1]"),
        ("return random.choice(cells)", "return list(random.choice(cells))"),
        ("return random.choice(cells)", "r, c = cells[0]; board[r][c] = 'O'; return r, c"),
        ("return random.choice(empty)", "return empty[0]"),
        ("return random.choice(empty)", "return random.choice(empty[1:] or empty)"),
        ("return random.choice(empty)", "return random.choice(empty + empty[:1])"),
        ("return random.choice(empty)", "random.seed(1); return random.choice(empty)"),
        (r#"if level == "hard":"#, "if True:"),
    ] {
        caught(PLAIN, "next_move", old, new);
    }
}

#[test]
fn faults_in_play_are_caught() {
    let won = "        if player_won(board):\n            break\n";
    let tied =
        "        if is_filled(board):\n            print(\"It's a tie\")\n            break\n";
    for (old, new) in [
        (format!("{won}{tied}").as_str(), format!("{tied}{won}").as_str()),
        (won, ""),
        ("It's a tie", "Draw"),
        ("next_move(board, level), ", "next_move(board, lvl), "),
        ("            continue\n", ""),
        ("            continue\n", "            return\n"),
        ("        print_board(board)\n", ""),
        ("*next_move(board, level)", "*next_move(board, 'easy')"),
        (r#"input("Level (easy or hard): ")"#, "'hard'"),
        (&format!("\"O\")\n{won}"), "\"O\")\n        player_won(board)\n"),
    ] {
        caught(PLAIN, "play", old, new);
    }
}

#[test]
fn faults_in_the_outcome_exercise_are_caught() {
    for (name, old, new) in [
        ("ttt_check", ", sum(game[i][-1 - i] for i in range(n))", ""),
        (
            "ttt_check",
            "    if -n in sums:",
            "    if all(map(all, game)):\n        return 'Draw'\n    if -n in sums:",
        ),
        ("ttt_check", "\"Noughts\"", "\"noughts\""),
        ("file", "def test_", "print(input())\ndef test_"),
        ("file", "== \"Crosses\"", "!= \"Draw\""),
    ] {
        caught(OUTCOME, name, old, new);
    }
    let only_3x3 = grade_edited(OUTCOME, &[("len(game)", "3")]);
    assert!(only_3x3.score() == 5.0 && only_3x3.remarks.concat().contains("does not work on 4x4"));
}

#[test]
fn the_example_is_the_simplest_failure() {
    let task = caught(PLAIN, "next_move", r#"("O", 2), ("X", 2)"#, r#"("X", 2), ("O", 2)"#);
    let example = task.example.unwrap();
    assert_eq!(example.board.unwrap().empty_cells().count(), 4);
    assert!(
        example.expected.ends_with("winning comes first")
            && example.call.unwrap().starts_with("next_move([['")
    );
    assert!(task.score >= 4.0);
}

#[test]
fn a_constant_answer_earns_nothing() {
    for (name, answer) in [
        ("print_board", "print('| - | - | - |')"),
        ("is_filled", "False"),
        ("player_won", "print('Congrats!! You win!') or True"),
        ("update_board", "False"),
        ("next_move", "(1, 1)"),
        ("play", "print(\"It's a tie\")"),
    ] {
        assert_eq!(prefixed(name, &format!("return {answer}")).score, 0.0, "{name}");
    }
    assert_eq!(caught(OUTCOME, "ttt_check", "n = len(game)", "return 'Crosses'").score, 0.0);
}

#[test]
fn misbehaviour_is_charged_to_its_task_with_a_line() {
    for (name, statements, cause) in [
        ("is_filled", "while True: pass", "did not finish in 0.8 s (s.py, line 23)"),
        ("is_filled", "1 / 0", "ZeroDivisionError: division by zero (s.py, line 23)"),
        ("is_filled", "if board == 1", "SyntaxError: expected ':' (s.py, line 23)"),
        ("is_filled", "x = (1,", "SyntaxError"),
        ("is_filled", "exit()", "ended the program (s.py, line 23)"),
        ("is_filled", "__import__('os')._exit(1)", "ended Python itself"),
        ("is_filled", "input()", "asked for input"),
        ("is_filled", "return is_filled(board)", "RecursionError"),
        ("is_filled", "return None", "returned None"),
        ("is_filled", "10 ** 10 ** 9", "did not finish"),
        ("is_filled", "print('x' * 10 ** 6)", "printed 1,000,001 characters"),
        ("player_won", "print('debug')", "printed \"debug\\n\""),
        ("play", "while True: print_board(init_board())", "did not finish"),
        #[cfg(target_os = "linux")]
        ("next_move", "x = [0] * 10 ** 9", "ran out of memory (s.py, line 50)"),
    ] {
        let got = prefixed(name, statements).example.unwrap().got;
        assert!(got.contains(cause), "{statements}: {got}");
    }
    assert_eq!(
        caught(PLAIN, "is_filled", "def is_filled", "def is_full").example.unwrap().got,
        "is_filled is not defined"
    );
}

#[test]
fn the_top_level_keeps_its_constants_and_nothing_else() {
    let top = "name = input('Name? ')\nimport no_such_module\nn = 0\nwhile True: n += 1\nprint 'hello'\nplay()\n";
    let report =
        grade_edited(PLAIN, &[("\nplay()\n", top), ("# Sample solution, ID 1000001", "#")]);
    assert_eq!(report.score(), 23.0, "{report:#?}");
    assert_eq!(
        grade_edited(PLAIN, &[("import random", "if __name__ == '__main__':\n    import random")])
            .score(),
        23.0
    );
    for remark in ["name and ID", "no_such_module", "did not finish", "SyntaxError"] {
        assert!(report.remarks.concat().contains(remark), "{remark}: {:?}", report.remarks);
    }
}

#[test]
fn windows_encodings_are_read() {
    let text = PLAIN.replace('\n', "\r\n");
    let wide: Vec<u8> =
        "\u{feff}".encode_utf16().chain(text.encode_utf16()).flat_map(u16::to_le_bytes).collect();
    for bytes in [
        [b"# Ren\xe9e\r\n", text.as_bytes()].concat(),
        [b"\xef\xbb\xbf", text.as_bytes()].concat(),
        wide,
    ] {
        assert_eq!(grade_file("s.py", bytes).unwrap().score(), 23.0);
    }
}

#[test]
fn the_same_submission_gets_the_same_report() {
    let edit = [("if cells:", "if cells and random.SystemRandom().random() < 0.99:")];
    assert_eq!(grade_edited(PLAIN, &edit), grade_edited(PLAIN, &edit));
}

#[test]
fn zips_may_have_litter_but_not_escape_or_be_huge() {
    let littered = zipped(&[
        ("__MACOSX/1/._a.py", b"\0\x05"),
        ("1/.DS_Store", b"\0"),
        ("1/my work/a.py", PLAIN.as_bytes()),
    ]);
    assert_eq!(grade_file("1.zip", &littered).unwrap().score(), 23.0);
    for (archive, cause) in [
        (zipped(&[("../a.py", b"")]), "outside itself"),
        (zipped(&[("a\\..\\..\\b.txt", b"")]), "outside itself"),
        (zipped(&[("/a.py", b"")]), "outside itself"),
        (zipped(&[("a.py", b""), ("film", &vec![0; 51 << 20])]), "too large"),
        (zipped(&[("a.txt", b"")]), "no .py file"),
        (littered[..100].to_vec(), "cannot be unpacked"),
    ] {
        let error = grade_file("1.zip", archive).unwrap_err().to_string();
        assert!(error.contains(cause), "{error}");
    }
}

#[test]
fn a_folder_is_split_by_student() {
    let names = |folder| {
        Submission::all_in(&solution(folder), |_| {})
            .unwrap()
            .iter()
            .map(|it| it.path().file_name().unwrap().to_owned())
            .collect::<Vec<_>>()
    };
    assert_eq!(names(""), ["modules", "noughts_and_crosses.py", "plain.py"]);
    assert_eq!(names("modules"), ["main.py"]);
}

#[cfg(target_os = "linux")]
#[test]
fn no_process_is_left_behind() {
    let start = "raise Exception(__import__('subprocess').Popen(['sleep', '60']).pid)";
    let got = prefixed("init_board", start).example.unwrap().got;
    let status = format!("/proc/{}/status", got.split(' ').nth(1).unwrap());
    let has_ended = || fs::read_to_string(&status).map_or(true, |it| it.contains("zombie"));
    assert!((0..500).any(|_| {
        std::thread::sleep(std::time::Duration::from_millis(10));
        has_ended()
    }));
}
