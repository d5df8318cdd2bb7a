//! Code that hangs, crashes, or is not quite Python.

use crate::support::*;

#[test]
#[ignore = "slow"]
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
        ("is_filled", "print('x' * 10 ** 6)", "printed 1,000,000 characters"),
        ("player_won", "print('debug')", "printed \"debug\\n\""),
        ("play", "while True: print_board(init_board())", "it printed"),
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
    assert_eq!(report.score, 23.0, "{report:#?}");
    assert_eq!(
        grade_edited(PLAIN, &[("import random", "if __name__ == '__main__':\n    import random")])
            .score,
        23.0
    );
    for remark in [
        "name and ID",
        "no_such_module",
        "A loop outside the functions failed: it did not finish",
        "SyntaxError",
    ] {
        assert!(report.remarks.concat().contains(remark), "{remark}: {:?}", report.remarks);
    }
}

#[test]
fn an_elif_for_every_position_is_read() {
    let branches = "    elif x: return 1\n".repeat(700);
    let source = format!("{PLAIN}\ndef table(x):\n    if x: return 0\n{branches}");
    assert_eq!(grade_file("s.py", source).unwrap().score, 23.0);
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
        assert_eq!(grade_file("s.py", bytes).unwrap().score, 23.0);
    }
}

#[test]
fn the_same_submission_gets_the_same_report() {
    let edit = [("if cells:", "if cells and random.SystemRandom().random() < 0.99:")];
    assert_eq!(grade_edited(PLAIN, &edit), grade_edited(PLAIN, &edit));
}

#[cfg(target_os = "linux")]
#[test]
fn no_process_is_left_behind() {
    let start = "raise Exception(__import__('subprocess').Popen(['sleep', '60']).pid)";
    let got = prefixed("init_board", start).example.unwrap().got;
    let status = format!("/proc/{}/status", got.split(' ').nth(1).unwrap());
    let has_ended = || std::fs::read_to_string(&status).map_or(true, |it| it.contains("zombie"));
    assert!((0..500).any(|_| {
        std::thread::sleep(std::time::Duration::from_millis(10));
        has_ended()
    }));
}
