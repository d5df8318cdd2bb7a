//! Proofs and checkpoints as files.

use std::fs;

use crate::support::{Run, run, run_with};

/// `FILE` in the line stands for a file in a folder of its own.
struct Desk(tempfile::TempDir);

impl Desk {
    fn new() -> Desk {
        Desk(tempfile::tempdir().unwrap())
    }

    fn file(&self) -> std::path::PathBuf {
        self.0.path().join("file")
    }

    fn run(&self, line: &str) -> Run {
        let file = self.file();
        let word = |word| if word == "FILE" { file.to_str().unwrap() } else { word };
        run_with(&line.split(' ').map(word).collect::<Vec<_>>(), "")
    }
}

#[test]
fn a_proof_is_written_and_verified() {
    let desk = Desk::new();
    for (board, fields) in [
        ("X../.O./..X", "X../.O./..X 3 o draw true"),
        ("3x4k3", "..../..../.... 3 x x_wins true"),
        ("XXX/OO./...", "XXX/OO./... 3 null x_wins true"),
    ] {
        assert_eq!(desk.run(&format!("solve {board} --proof FILE")).code, 0);
        let verified = desk.run("verify FILE --json");
        let found = ["board", "k", "to_move", "result", "valid"].map(|it| verified.column(it));
        assert_eq!((found.join(" ").as_str(), verified.code), (fields, 0));
    }
}

#[test]
fn a_false_proof_is_refused_with_its_line() {
    let desk = Desk::new();
    desk.run("solve 3x3k3 --proof FILE");
    let proof = fs::read_to_string(desk.file()).unwrap();
    let refused = run_with(&["verify", "-"], proof.replace("draw", "o_wins"));
    let last = proof.lines().count();
    assert_eq!(
        refused.out,
        format!("Not proved: -, line {last}: the proof has not shown that O wins\n")
    );
    assert_eq!((refused.code, run("verify no-such.proof").code), (1, 2));
}

#[test]
fn a_proof_of_anything_but_what_is_expected_is_refused() {
    let desk = Desk::new();
    desk.run("solve 3x4k3 --proof FILE");
    for (expected, code, words) in [
        ("3x4k3 x_wins", 0, "Proved"),
        ("3x4k3 draw", 1, "its result is not"),
        ("4x3k3 x_wins", 1, "its board is not"),
        ("3x4k3 a1 x_wins", 1, "its board is not"),
        ("3x4k2 x_wins", 1, "its k is not"),
        ("3x4k3 exact x_wins", 1, "its rule is not"),
        ("3x4k3 ..../..../.... o x_wins", 1, "its side to move is not"),
        ("3x4k3", 2, "x_wins, o_wins or draw"),
    ] {
        let run = run_with(&["verify", desk.file().to_str().unwrap(), "--expect", expected], "");
        assert_eq!(run.code, code, "{expected}: {}", run.err);
        assert!(run.out.contains(words) || run.err.contains(words), "{expected}: {}", run.out);
    }
}

#[test]
fn no_result_and_no_other_file_is_written_over() {
    let desk = Desk::new();
    assert_eq!(desk.run("solve 9x9k5 --nodes 10 --proof FILE").code, 1);
    assert_eq!(desk.run("solve 3x3k3 4x4k4 --proof FILE").code, 2);
    assert_eq!(fs::read_dir(desk.0.path()).unwrap().count(), 0);
    fs::write(desk.file(), "my thesis").unwrap();
    for option in ["--proof", "--checkpoint"] {
        let refused = desk.run(&format!("solve 3x3k3 {option} FILE"));
        assert!(refused.code == 2 && refused.err.contains("left alone"), "{}", refused.err);
    }
    assert_eq!(fs::read_to_string(desk.file()).unwrap(), "my thesis");
}

#[test]
fn the_same_command_carries_on_from_its_checkpoint() {
    let desk = Desk::new();
    let step = || desk.run("solve 4x7k4 --nodes 15000 --checkpoint FILE --json");
    let runs: Vec<_> = (0..4).map(|_| step()).collect();
    assert_eq!(
        (runs[0].column("result"), runs[0].column("cannot_win")),
        ("unknown".into(), "[o]".into())
    );
    assert!(runs[1].err.contains("carrying on from 15,000 nodes"), "{}", runs[1].err);
    assert_eq!((runs[3].column("result"), runs[3].code), ("draw".into(), 0));
    let saved = fs::read(desk.file()).unwrap();
    let other = desk.run("solve 4x8k4 --checkpoint FILE");
    assert!(other.code == 2 && other.err.contains("another position"), "{}", other.err);
    assert_eq!(fs::read(desk.file()).unwrap(), saved);
}

#[test]
fn a_checkpoint_is_not_squeezed_into_too_little_memory() {
    let desk = Desk::new();
    desk.run("solve 4x8k4 --nodes 100000 --checkpoint FILE");
    let saved = fs::read(desk.file()).unwrap();
    let refused = desk.run("solve 4x8k4 --memory 1 --checkpoint FILE");
    assert!(refused.code == 2 && refused.err.contains("with --memory"), "{}", refused.err);
    assert_eq!(fs::read(desk.file()).unwrap(), saved);
}

#[cfg(unix)]
#[test]
fn a_solve_that_is_killed_or_interrupted_leaves_a_checkpoint() {
    for (signal, code) in [("KILL", None), ("INT", Some(130))] {
        let desk = Desk::new();
        let line = format!(
            "solve 9x9k5 --threads 1 --save-every 50ms --checkpoint {}",
            desk.file().display()
        );
        let mut child = crate::support::spawn(&line);
        while !desk.file().exists() {
            assert!(child.try_wait().unwrap().is_none());
            std::thread::sleep(std::time::Duration::from_millis(10));
        }
        crate::support::signal(child.id(), signal);
        assert_eq!(child.wait().unwrap().code(), code);
        assert!(desk.run("solve 9x9k5 --nodes 1 --checkpoint FILE").err.contains("carrying on"));
    }
}

#[test]
fn one_file_under_two_names_is_refused_before_the_solve() {
    let desk = Desk::new();
    fs::create_dir(desk.0.path().join("below")).unwrap();
    let alias = desk.0.path().join("below/../file");
    let refused = desk.run(&format!("solve 3x3k3 --proof FILE --checkpoint {}", alias.display()));
    assert_eq!((refused.code, refused.out.as_str(), desk.file().exists()), (2, "", false));
}

#[test]
fn a_draft_is_removed_once_its_writer_is_gone() {
    let desk = Desk::new();
    let draft = desk.0.path().join(".noughts-draft-abcdef");
    fs::write(&draft, "half").unwrap();
    let writer = fs::File::open(&draft).unwrap();
    writer.lock().unwrap();
    desk.run("solve 3x3k3 --checkpoint FILE");
    assert!(draft.exists());
    writer.unlock().unwrap();
    desk.run("solve 3x3k3 --checkpoint FILE");
    assert!(!draft.exists());
}

#[test]
fn a_timeout_takes_units() {
    for time in ["90s", "10m", "24h", "1h30m", "0.5"] {
        assert_eq!(run(&format!("solve 3x3k3 --timeout {time}")).code, 0, "{time}");
    }
    assert_eq!(run("solve 9x9k5 --timeout 20ms --json").column("result"), "unknown");
    assert!(run("solve 3x3k3 --timeout soon").err.contains("90s, 10m or 24h"));
}
