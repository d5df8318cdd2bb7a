use crate::support::run_with;

#[test]
fn a_whole_game_survives_bad_answers() {
    let mut input = b"medium\nH\nabc\n\n-1 0\n99999999999999999999 1\n\xff\xfe\n".to_vec();
    input.extend(
        b"x".repeat(100_000).iter().chain(b"\n0 0\n0 1\n0 2\n1 0\n1 1\n1 2\n2 0\n2 1\n2 2\n"),
    );
    let run = run_with(&["--seed", "1"], input);
    assert_eq!(run.out.matches("is not a move").count(), 4);
    assert_eq!(run.out.matches("off the board").count(), 2);
    let endings = ["Congrats!! You win!", "I win! Nice try!", "It's a tie"];
    assert!(endings.contains(&run.out.lines().last().unwrap()), "{}", run.out);
    assert_eq!((run.code, run.err.as_str()), (0, ""));
}

#[test]
fn two_people_play_on_any_board() {
    let run = run_with(&["play", "--two-player", "--size", "2x5", "-k", "2"], "a1\n0 4\nb2\n");
    assert!(run.out.starts_with("2 in a row wins"));
    assert!(run.out.ends_with("1 X . . . O\n2 . X . . .\nCongrats!! X wins!\n"), "{}", run.out);
}

#[test]
fn the_end_of_input_leaves_cleanly() {
    let run = run_with(&["play", "--level", "easy", "--as", "o"], "");
    assert!(run.code == 0 && run.out.contains("I play") && run.out.ends_with("\nGoodbye.\n"));
}

#[cfg(unix)]
#[test]
fn ctrl_c_leaves_cleanly() {
    let mut child = crate::support::spawn("play");
    crate::support::exchange(&mut child, "easy");
    let input = child.stdin.take();
    crate::support::signal(child.id(), "INT");
    let output = child.wait_with_output().unwrap();
    drop(input);
    assert_eq!((output.status.code(), &output.stderr[..]), (Some(130), &b""[..]));
    assert!(output.stdout.ends_with(b"\nGoodbye.\n"));
}

#[test]
fn the_dialogue_has_hints_undo_and_redo() {
    let run = run_with(&["--plain", "--level", "expert"], "undo\na1\nb1\nhint\nUNDO\nredo\na2\n");
    assert!(run.out.contains("There is no move to take back."));
    assert!(
        run.out
            .contains("Hint: a3 blocks c1-a3, and threatens to complete a1-a3 (proved: a draw)."),
        "{}",
        run.out
    );
    assert_eq!(run.out.matches("| X | X | O |").count(), 4);
    assert!(run.out.ends_with("I win! Nice try!\n"));
}
