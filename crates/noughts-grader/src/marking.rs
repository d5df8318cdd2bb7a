//! From what a function did to its marks. `docs/grading.md` states the rule.

use std::iter::repeat_n;
use std::time::{Duration, Instant};

use crate::cases::{self, BoardCounts, Case, Suite};
use crate::process::Call;
use crate::session::Session;
use crate::{Error, Example, Task};

/// The credit for the right decision in the wrong form.
const NEARLY: f64 = 0.75;
/// Fifty times what a plain solution needs.
const TIME_FOR_A_TASK: Duration = Duration::from_secs(20);
const CALLS_AT_ONCE: usize = 2000;

struct Miss {
    credit: f64,
    got: String,
}

pub fn mark(suite: &Suite, session: &mut Session) -> Result<Task, Error> {
    let count = suite.groups.iter().map(Vec::len).sum();
    if !session.defines(suite.name) {
        return Ok(Task::new(
            suite.name,
            suite.marks,
            0.0,
            count,
            count,
            Some(Example::missing(suite.name)),
        ));
    }
    let deadline = Instant::now() + TIME_FOR_A_TASK;
    let (mut shares, mut passes) = (0.0, 0);
    let mut simplest: Option<(&Case, Miss)> = None;
    let (mut first_call, mut is_constant) = (None, true);
    for group in &suite.groups {
        let (calls, cut_short) = call_all(suite.name, group, session, deadline)?;
        is_constant &=
            calls.iter().all(|call| first_call.get_or_insert_with(|| call.clone()) == call);
        let mut rest = &calls[..];
        for case in group {
            let (tries, later) = rest.split_at(case.tries.min(rest.len()));
            rest = later;
            let Some(miss) = judge(case, tries) else {
                (shares, passes) = (shares + 1.0 / group.len() as f64, passes + 1);
                continue;
            };
            shares += miss.credit / group.len() as f64;
            let rank = |case: &Case, miss: &Miss| {
                (miss.got == UNTRIED, case.board.size().area() - case.board.empty_cells().count())
            };
            if simplest
                .as_ref()
                .is_none_or(|(other, missed)| rank(case, &miss) < rank(other, missed))
            {
                simplest = Some((case, miss));
            }
        }
        // A function that has never yet come back would only use up its time in each group.
        if cut_short && calls.len() <= 1 && passes == 0 {
            break;
        }
    }
    let groups = suite.groups.len() as f64;
    let share = if groups > 1.0 { (shares - 1.0) / (groups - 1.0) } else { shares };
    let example = simplest.map(|(case, miss)| example(suite.name, case, miss));
    Ok(Task::new(
        suite.name,
        suite.marks,
        if is_constant { 0.0 } else { share },
        count,
        count - passes,
        example,
    ))
}

const UNTRIED: &str = "it was too slow to get this far";

/// Returns the calls that were made, and whether a fatal one or the time ended them.
fn call_all(
    name: &str,
    group: &[Case],
    session: &mut Session,
    deadline: Instant,
) -> Result<(Vec<Call>, bool), Error> {
    let arguments: Vec<_> =
        group.iter().flat_map(|case| repeat_n(case.arguments.as_str(), case.tries)).collect();
    let mut calls = Vec::with_capacity(arguments.len());
    while calls.len() < arguments.len() {
        // The first goes alone, since it is the likeliest to be fatal.
        let end =
            if calls.is_empty() { 1 } else { arguments.len().min(calls.len() + CALLS_AT_ONCE) };
        let (more, was_fatal) = session.call(name, &arguments[calls.len()..end])?;
        calls.extend(more);
        if was_fatal || Instant::now() > deadline {
            return Ok((calls, true));
        }
    }
    Ok((calls, false))
}

fn judge(case: &Case, tries: &[Call]) -> Option<Miss> {
    let worst = tries
        .iter()
        .filter_map(|call| judge_call(case, call))
        .min_by(|a, b| a.credit.total_cmp(&b.credit));
    let untried = || (tries.len() < case.tries).then(|| Miss { credit: 0.0, got: UNTRIED.into() });
    worst.or_else(untried).or_else(|| case.is_random.then(|| unevenness(case, tries))?)
}

fn judge_call(case: &Case, call: &Call) -> Option<Miss> {
    let (value, printed, board) = match call {
        Call::Returned(value, printed, board) => (value, printed, board),
        Call::Failed(fault) => return Some(Miss { credit: 0.0, got: fault.to_string() }),
    };
    let allows = |value: &str| case.returns.is_empty() || case.returns.iter().any(|it| it == value);
    let miss = |is_near, got| Some(Miss { credit: if is_near { NEARLY } else { 0.0 }, got });
    // In Python, 1 == True.
    let equal = match value.as_str() {
        "1" => "True",
        "0" => "False",
        other => other,
    };
    let changed = || {
        board.as_ref().map_or("left the board as it was".into(), |board| {
            format!("changed the board to {board}")
        })
    };
    let board_is_right = *board == case.leaves.as_ref().map(cases::repr)
        || case.board_counts == BoardCounts::NotAtAll;
    if !board_is_right && case.board_counts == BoardCounts::AsTheAnswer {
        return miss(false, format!("returned {value} and {}", changed()));
    }
    if !allows(equal) {
        return miss(
            allows(&value.replace("None", "False").replace('[', "(").replace(']', ")")),
            format!("returned {value}"),
        );
    }
    if let Some(expected) = case.prints.as_ref().filter(|&expected| expected != printed) {
        let ink = |text: &str| text.split_whitespace().collect::<String>();
        let is_near = !case.returns.is_empty() || ink(printed).contains(&ink(expected));
        return miss(is_near, printing("printed", printed));
    }
    if board_is_right { None } else { miss(true, changed()) }
}

/// Fails a choice that misses a cell, or that a fair one would be as uneven as once in 10^7 runs.
fn unevenness(case: &Case, tries: &[Call]) -> Option<Miss> {
    let count = |result| {
        tries
            .iter()
            .filter(|call| matches!(call, Call::Returned(value, ..) if value == result))
            .count()
    };
    let counts: Vec<_> = case.returns.iter().map(|result| (result, count(result))).collect();
    let fair = tries.len() as f64 / counts.len() as f64;
    let chi_squared: f64 =
        counts.iter().map(|&(_, count)| (count as f64 - fair).powi(2) / fair).sum();
    let tally: Vec<_> =
        counts.iter().map(|(result, count)| format!("{result} {count} times")).collect();
    (chi_squared > 28.0 + 3.0 * counts.len() as f64).then(|| Miss {
        credit: 0.0,
        got: format!("in {} calls, returned {}", tries.len(), tally.join(", ")),
    })
}

pub fn printing(verb: &str, text: &str) -> String {
    if text.is_empty() { format!("{verb} nothing") } else { format!("{verb} {text:?}") }
}

fn example(name: &str, case: &Case, miss: Miss) -> Example {
    let mut wanted = Vec::new();
    wanted.extend(
        (!case.returns.is_empty()).then(|| format!("return {}", case.returns.join(" or "))),
    );
    wanted.extend(case.prints.as_ref().map(|text| printing("print", text)));
    wanted.extend(case.leaves.map(|board| format!("change the board to {}", cases::repr(&board))));
    wanted.extend(
        (case.leaves.is_none() && miss.got.contains("changed the board"))
            .then(|| "leave the board alone".into()),
    );
    let arguments = case.arguments[1..case.arguments.len() - 1].replace('"', "'");
    let example = Example::new(miss.got, format!("{}: {}", wanted.join(" and "), case.why));
    Example { board: Some(case.board), ..example.calling(format!("{name}({arguments})")) }
}
