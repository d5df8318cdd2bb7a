//! `init_board`, which takes no board and so has checks of its own.

use noughts::{Mark, classic};
use serde_json::Value;

use crate::cases::repr;
use crate::marking::printing;
use crate::process::Fault;
use crate::session::Session;
use crate::{Error, Example, Task};

const NAME: &str = "init_board";

pub fn mark(session: &mut Session) -> Result<Task, Error> {
    let all_fail = |example| Ok(Task::of_checks(NAME, 1, vec![Some(example); 4]));
    if !session.defines(NAME) {
        return all_fail(Example::missing(NAME));
    }
    let mut board = classic::init_board();
    let empty = repr(&board);
    let wrong = |got: String| Example::new(got, format!("return {empty}")).calling("init_board()");
    let [first, marked, second, printed] = match session.run::<Result<[String; 4], Fault>>(
        "make_boards",
        NAME,
        "",
        |_| Value::Null,
    )? {
        Ok(Ok(seen)) if seen[0] == empty => seen,
        Ok(Ok([first, ..])) => return all_fail(wrong(format!("returned {first}"))),
        Ok(Err(fault)) => return all_fail(wrong(fault.to_string())),
        Err(death) => {
            return all_fail(wrong(death.fault.map(|it| it.to_string()).unwrap_or_default()));
        }
    };
    classic::update_board(&mut board, 0, 0, Mark::X);
    let marking = "board = init_board(); board[0][0] = 'X'";
    let checks = vec![
        None,
        (marked != repr(&board)).then(|| {
            Example::new(marked, "one X: each row must be a list of its own")
                .calling(format!("{marking}; board"))
        }),
        (second != first).then(|| {
            Example::new(second, "an empty board: each call must make a new one")
                .calling(format!("{marking}; init_board()"))
        }),
        (!printed.is_empty()).then(|| {
            Example::new(printing("printed", &printed), "print nothing").calling("init_board()")
        }),
    ];
    Ok(Task::of_checks(NAME, 1, checks))
}
