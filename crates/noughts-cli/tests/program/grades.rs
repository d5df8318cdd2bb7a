use std::fs;

use serde_json::{Value, json};

use crate::support::run_with;

const DRAWS: &str = "def ttt_check(game):\n    return '\\x1b[2JDraw'\n";

#[test]
fn a_class_is_reported_past_a_bad_zip_and_no_text_is_a_formula() {
    let folder = tempfile::tempdir().unwrap();
    fs::write(folder.path().join("=1+1.py"), DRAWS).unwrap();
    fs::write(folder.path().join("2.zip"), "not a zip").unwrap();
    let grade = |option| run_with(&["grade", option, folder.path().to_str().unwrap()], "");
    let run = grade("--json");
    assert_eq!(
        (run.column("status"), run.column("exercise"), run.code),
        ("unreadable null".into(), "null outcome".into(), 1)
    );
    let task = &run.objects()[1]["tasks"][0];
    assert_eq!(
        [&task["name"], &task["status"], &task["cases"], &task["failures"]],
        [&json!("ttt_check"), &json!("failed"), &json!(958), &json!(958)]
    );
    let table = grade("--csv").out;
    assert!(table.contains("'=1+1.py does not start with"));
    assert_eq!(
        table.lines().next().unwrap(),
        "submission,exercise,score,max_score,left_to_mark,init_board,print_board,is_filled,\
         player_won,update_board,next_move,play,ttt_check,file,remarks,status,reason"
    );
    let text = grade("--").out;
    assert!(
        text.contains("| X | X | X |")
            && text.contains("Try:      ttt_check([[-1")
            && !text.contains('\x1b'),
        "{text}"
    );
}

#[test]
fn gradescope_gets_its_results() {
    let folder = tempfile::tempdir().unwrap();
    let [source, results] =
        ["a.py", "results.json"].map(|name| folder.path().join(name).display().to_string());
    fs::write(&source, DRAWS).unwrap();
    assert_eq!(run_with(&["grade", "--gradescope", &results, &source], "").code, 0);
    let results: Value = serde_json::from_slice(&fs::read(results).unwrap()).unwrap();
    assert_eq!(
        (&results["score"], &results["tests"][0]["visibility"]),
        (&json!(1.0), &json!("visible"))
    );
    assert_eq!(run_with(&["grade", "--gradescope", &source, &source], "").code, 2);
    assert_eq!(fs::read_to_string(&source).unwrap(), DRAWS);
}

#[test]
fn a_missing_python_is_explained() {
    let run = run_with(&["grade", "--python", "no-such-python", "Cargo.toml"], "");
    assert!(run.code == 2 && run.err.contains("needs Python 3.9"), "{}", run.err);
}
