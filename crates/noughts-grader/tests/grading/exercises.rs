//! Exercise files: those that we ship, and mistakes in a teacher's own.

use noughts_grader::{Error, Exercise, TaskStatus};

use crate::support::*;

/// A task, a text in the right solution, and what to put in its place to break that task.
type Fault = (&'static str, &'static str, &'static str);

const FAULTS: [(&str, &[Fault]); 11] = [
    (
        "cs50",
        &[
            ("result", "not in actions(board)", "in [(3, 3)]"),
            ("winner", "LINES:", "LINES[1:]:"),
            ("utility", "O: -1", "O: 0"),
            ("minimax", "return max(", "return min("),
        ],
    ),
    (
        "coursework",
        &[
            ("check_for_win", "*zip(*board), ", ""),
            ("choose_computer_move", "== \" \"", "!= \"X\""),
        ],
    ),
    (
        "first-project",
        &[
            ("win_check", "(3, 5, 7)", "(3, 5, 8)"),
            ("place_marker", "[position]", "[position - 1]"),
        ],
    ),
    (
        "python-institute",
        &[
            ("make_list_of_free_fields", "(r, c) for", "(c, r) for"),
            ("draw_move", "= \"X\"", "= \"O\""),
        ],
    ),
    ("codewars", &[("is_solved", "any(0 in row", "all(0 in row")]),
    ("exercism", &[("gamestate", "len(winners) > 1 or ", "False and ")]),
    ("leetcode", &[("Solution.validTicTacToe", "lead == 1", "lead >= 0")]),
    (
        "one-string",
        &[("make_move", "index + 1 :", "index :"), ("has_won", "n - 1 : -1 : n - 1", "2:7:2")],
    ),
    ("game-class", &[("TicTacToe.move", "self.n - 1", "2")]),
    ("five-in-a-row", &[("is_win", "length == 5", "length >= 5")]),
    ("win-or-block", &[("pick", "(mark, other)", "(other, mark)")]),
];

fn source(name: &str) -> String {
    std::fs::read_to_string(solution(&format!("exercises/{name}.py"))).unwrap()
}

#[test]
#[ignore = "slow"]
fn each_exercise_passes_a_right_solution_and_charges_each_fault_once() {
    for (name, faults) in FAULTS {
        let (grader, right) = (grader_of(&exercise(name)), source(name));
        let other = std::fs::read_to_string(solution(&format!("exercises/{name}-other.py")));
        for style in other.iter().chain([&right]) {
            let report = grade_with(&grader, "s.py", style).unwrap();
            assert_eq!(not_passed(&report), [""; 0], "{name}: {report:#?}");
        }
        let edits = Vec::from_iter(faults.iter().map(|&(_, old, new)| (old, new)));
        let report = grade_with(&grader, "s.py", &edited(&right, &edits)).unwrap();
        let mut broken = Vec::from_iter(faults.iter().map(|it| it.0));
        broken.sort_by_key(|task| report.tasks.iter().position(|it| it.name == *task));
        assert_eq!(not_passed(&report), broken, "{name}: {report:#?}");
    }
}

#[test]
fn a_failure_on_a_large_board_is_shrunk() {
    // It fails wherever the last cell is Black's, which among the chosen boards is always with others.
    let faulty = edited(
        &source("five-in-a-row"),
        &[("def is_win(board):", "def is_win(board):\n    assert board[7][7] != 'b'")],
    );
    let report = grade_with(&grader_of(&exercise("five-in-a-row")), "s.py", &faulty).unwrap();
    let board = report.tasks[0].example.as_ref().unwrap().board.as_ref().unwrap().0;
    assert_eq!(board.to_string(), format!("{}.......X", "......../".repeat(7)));
    assert!(report.remarks[0].contains("too many positions"));
}

#[test]
fn a_report_has_the_board_and_the_call_as_the_student_knows_them() {
    let task =
        "[[task]]\nname = 'place'\nquestion = 'apply_move'\nmarks = 1\nboards = 'x_to_move'\n";
    for (board, keys, code, call, got) in [
        (
            "shape = 'flat'\nmoves = 'number'\nconvert = \"''.join({board})\"\nconvert_back = 'list({board})'",
            "arguments = ['board', 'move']\nreturns_board = true",
            "def place(b, at): return list(b[:at] + 'X' + b[at + 1:])",
            "place('         ', 0)",
            "returned ['X', ' ', ' ', ' ', ' ', ' ', ' ', ' ', ' ']",
        ),
        (
            "size = 2\nconvert = 'import types; types.SimpleNamespace(rows={board})'\nconvert_back = '{board}.rows'",
            "call = 'state = {board}; place(*{move})'",
            "def place(row, col): state.rows[row][col] = 'O'",
            "import types\nstate = types.SimpleNamespace(rows=[[' ', ' '], [' ', ' ']]); place(*(0, 0))",
            "returned None and changed the board to types.SimpleNamespace(rows=[['O', ' '], [' ', ' ']])",
        ),
        (
            "size = 2\nstart = 'game = Game()'\nstep = 'game.place({row}, {col})'",
            "answers = { done = true, taken = false }",
            "class Game:\n    def place(self, row, col): return True",
            "game = Game(); game.place(0, 0); game.place(0, 1)\ngame.place(0, 0)",
            "returned True",
        ),
    ] {
        let grader = grader_of(&format!("name = 'e'\n[board]\n{board}\n{task}{keys}"));
        let example = grade_with(&grader, "s.py", code).unwrap().tasks.remove(0).example.unwrap();
        assert_eq!((example.call.as_deref(), example.got.as_str()), (Some(call), got));
    }
}

#[test]
fn state_that_outlives_a_game_is_named() {
    let shared = edited(
        &source("game-class"),
        &[
            ("    def __init__", "    rows = [0] * 3\n    def __init__"),
            ("self.rows = [0] * n", "pass"),
        ],
    );
    let grader = grader_of(&exercise("game-class").replace("to = 6", "to = 3"));
    let example = grade_with(&grader, "s.py", &shared).unwrap().tasks.remove(0).example.unwrap();
    assert!(example.got.contains("only after other games"), "{example:#?}");
}

#[test]
fn never_losing_is_less_than_optimal_and_more_than_blocking() {
    for (strategy, player, status) in [
        ("never_loses", "never-loses", TaskStatus::Passed),
        ("optimal", "never-loses", TaskStatus::Failed),
        ("never_loses", "win-or-block", TaskStatus::Failed),
    ] {
        let grader = grader_of(&exercise("win-or-block").replace("win_or_block", strategy));
        assert_eq!(grade_with(&grader, "s.py", &source(player)).unwrap().tasks[0].status, status);
    }
}

#[test]
fn a_fault_in_the_teachers_python_is_nobodys_mark() {
    for (old, new, cause) in [
        ("list({board})", "sorted({board})", "does not undo convert"),
        ("''.join({board})", "Board({board})", "Only a call can use the student's own names"),
        (
            "marks = 6",
            "marks = 6\ncall = 'has_won({board}, {mark}'",
            "call for has_won is not valid Python",
        ),
    ] {
        let grader =
            grader_of(&exercise("one-string").replace("to = 6", "to = 3").replace(old, new));
        let graded = grade_with(&grader, "s.py", &source("one-string"));
        assert!(matches!(&graded, Err(Error::Exercise(why)) if why.contains(cause)), "{graded:?}");
    }
}

#[test]
fn a_draft_passes_its_model_and_fails_a_faulty_one() {
    for (file, old, new, line) in [
        ("exercises/win-or-block.py", "(mark, other)", "(mark,)", "strategy = \"win_or_block\""),
        (
            "exercises/game-class.py",
            "row == col",
            "False",
            "step = \"game.move({row}, {col}, {mark})\"",
        ),
        ("programs/two-player.py", "(2, 4, 6)", "(2, 4, 7)", "x = \"Player X wins!\""),
    ] {
        let draft =
            GRADER.sketch(&noughts_grader::Submission::at(&solution(file)).unwrap()).unwrap();
        assert!(draft.contains(line) && draft.contains("# Could not tell"), "{draft}");
        let (grader, model) = (grader_of(&draft), std::fs::read_to_string(solution(file)).unwrap());
        let faults = |source: &str| not_passed(&grade_with(&grader, "s.py", source).unwrap()).len();
        assert_eq!([faults(&model), faults(&edited(&model, &[(old, new)]))], [0, 1], "{draft}");
    }
}

#[test]
fn a_mistake_is_reported_with_its_line_and_the_choices() {
    for (name, old, new, cause) in [
        ("codewars", "question = \"outcome\"", "question = \"winner\"", "`has_won`"),
        ("codewars", "shape = \"rows\"", "shape = \"grid\"", "`flat`"),
        ("codewars", "marks = 1", "mark = 1", "`marks`"),
        ("codewars", "marks = 1", "marks = \"one\"", "expected"),
        ("codewars", "marks = 1", "marks = -1", "marks"),
        ("codewars", "answers = { x", "answers = { cross", "unfinished"),
        ("codewars", "version = 1", "version = 3", "versions 1 and 2"),
        ("five-in-a-row", "size = 8", "size = 27", "26"),
        ("five-in-a-row", "size = 8", "size = { from = 3 }", "to = 6"),
        (
            "win-or-block",
            "arguments = [\"board\", \"mark\"]",
            "call = \"pick({mark})\"",
            "call must include {board}",
        ),
        (
            "two-player-program",
            "question = \"print\"",
            "question = \"turn\"",
            "a program's questions",
        ),
        (
            "two-player-program",
            "answers = { taken = \"Try again\"",
            "answers = { taken = { matches = \"(\" }",
            "no regular expression",
        ),
    ] {
        let right = exercise(name);
        let line = 1 + right.lines().position(|line| line.starts_with(old)).unwrap();
        let error = right.replace(old, new).parse::<Exercise>().unwrap_err().to_string();
        assert!(
            error.starts_with(&format!("line {line}: ")) && error.contains(cause),
            "{new}: {error}"
        );
    }
}
