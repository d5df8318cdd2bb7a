//! A proof's file: the statement, the steps, and what they show about each side.

use std::io::{self, BufRead, ErrorKind, Read};

use crate::claim::Board;
use crate::grid::{Grid, Rule};
use crate::kept::Kept;
use crate::renju::{self, Ruling};
use crate::rules::Checker;
use crate::{Checked, Statement, Verdict, number};

/// A step on the largest board, with an answer to each cell, is a quarter of this.
const LONGEST_LINE: u64 = 1 << 16;
const LONGEST_SIDE: usize = 26;

pub const CUT_SHORT: &str = "the proof is cut short: it must close with `end`";

pub struct ProofText<R> {
    reader: R,
    pub number: u64,
    pub failure: Option<io::Error>,
    /// The file ends in the middle of the last line that was read.
    pub is_cut_short: bool,
}

impl<R: BufRead> ProofText<R> {
    pub fn new(reader: R) -> Self {
        ProofText { reader, number: 0, failure: None, is_cut_short: false }
    }

    /// The next line that is not blank; `None` at the end of the file.
    fn next(&mut self) -> Checked<Option<String>> {
        loop {
            let mut bytes = Vec::with_capacity(256);
            self.number += 1;
            let read = self.reader.by_ref().take(LONGEST_LINE).read_until(b'\n', &mut bytes);
            self.is_cut_short =
                read.as_ref().is_err_and(|it| it.kind() == ErrorKind::UnexpectedEof);
            let length = read.map_err(|error| self.failure.insert(error).to_string())?;
            ensure!((length as u64) < LONGEST_LINE, "the line is longer than any step");
            let is_whole = bytes.ends_with(b"\n") || bytes.trim_ascii() == b"end";
            self.is_cut_short = self.number > 1 && length > 0 && !is_whole;
            let line = String::from_utf8(bytes).map_err(|_| "this is not UTF-8 text")?;
            if length == 0 || !line.trim_ascii().is_empty() {
                return Ok((length > 0).then_some(line));
            }
        }
    }

    fn expect(&mut self) -> Checked<String> {
        Ok(self.next()?.ok_or(CUT_SHORT)?)
    }
}

pub fn check(lines: &mut ProofText<impl BufRead>, memory: usize, verdict: &mut Verdict) -> Checked {
    let first = lines.next()?.unwrap_or_default();
    let version = match words(first.strip_prefix('\u{feff}').unwrap_or(&first))[..] {
        ["noughts", "proof", "1"] => 1,
        ["noughts", "proof", "2"] => 2,
        ["noughts", "proof", version] => {
            Err(format!("version {version:.20?} needs a newer checker"))?
        }
        _ => Err("this is no proof: one starts with `noughts proof`, and a version")?,
    };
    let (statement, frame) = read_statement(&lines.expect()?, version)?;
    let (statement, steps) = (&*verdict.statement.insert(statement), &mut verdict.steps);
    match frame.rows * frame.cols {
        ..=64 => check_steps::<1>(lines, statement, frame, memory, steps),
        65..=128 => check_steps::<2>(lines, statement, frame, memory, steps),
        129..=256 => check_steps::<4>(lines, statement, frame, memory, steps),
        _ => check_steps::<11>(lines, statement, frame, memory, steps),
    }?;
    let after_end = lines.next();
    lines.is_cut_short &= after_end.is_err();
    ensure!(after_end?.is_none(), "there is more after `end`");
    Ok(())
}

fn words(line: &str) -> Vec<&str> {
    line.split_ascii_whitespace().collect()
}

/// What the first two lines settle for all the rest.
struct Frame {
    version: u8,
    rows: usize,
    cols: usize,
    rule: Rule,
}

fn read_statement(line: &str, version: u8) -> Checked<(Statement, Frame)> {
    let mut words = words(line);
    if version == 1 && words.len() == 8 {
        words.splice(4..4, ["rule", "freestyle"]);
    } else if version == 1 {
        return Err("expected `position BOARD k K to_move SIDE result RESULT`".to_string());
    }
    let [
        "position",
        board,
        "k",
        k,
        "rule",
        name,
        "to_move",
        to_move,
        "result",
        result,
        ref ending @ ..,
    ] = words[..]
    else {
        return Err(
            "expected `position BOARD k K rule RULE to_move SIDE result RESULT`".to_string()
        );
    };
    let rule = match (name, k) {
        ("freestyle", _) => Rule::Freestyle,
        ("exact", _) => Rule::Exact,
        ("renju", "5") => Rule::Renju,
        _ => return Err("the rule must be freestyle, exact, or renju with k of 5".to_string()),
    };
    let foul = match ending {
        [] => None,
        ["foul", cell] if rule == Rule::Renju => Some(cell.to_string()),
        _ => return Err("only `foul CELL` may follow the result, and only under renju".to_string()),
    };
    let (rows, cols) =
        (board.split_terminator('/').count(), board.find('/').unwrap_or(board.len()));
    ensure!(board.bytes().all(|it| b"XO./".contains(&it)), "the board must be X, O, . and /");
    ensure!(rows.max(cols) <= LONGEST_SIDE && cols > 0, "a side must be 1 to {LONGEST_SIDE} cells");
    let k = number(k).filter(|k| (1..=LONGEST_SIDE).contains(k));
    let side = |word, names: [&str; 3]| {
        let index = names.iter().position(|&name| name == word);
        let index = index.ok_or_else(|| format!("expected one of {}", names.join(", ")));
        index.map(|index| [Some('X'), Some('O'), None][index])
    };
    let statement = Statement {
        board: board.to_string(),
        k: k.ok_or_else(|| format!("k must be 1 to {LONGEST_SIDE}"))?,
        rule: name.to_string(),
        foul,
        to_move: side(to_move, ["X", "O", "none"])?,
        winner: side(result, ["x_wins", "o_wins", "draw"])?,
    };
    Ok((statement, Frame { version, rows, cols, rule }))
}

fn check_steps<const W: usize>(
    lines: &mut ProofText<impl BufRead>,
    statement: &Statement,
    Frame { version, rows, cols, rule }: Frame,
    memory: usize,
    steps: &mut usize,
) -> Checked {
    let (grid, kept) = (Grid::<W>::new(rows, cols, statement.k, rule), Kept::new(memory));
    let mut checker = Checker { grid, kept, is_prover_x: true, version, last_board: None };
    let [x, o, empty] = checker.grid.board(&statement.board, b"XO.")?;
    let mut has_line = [checker.grid.has_line(x, true), checker.grid.has_line(o, false)];
    if let Some(name) = &statement.foul {
        let mut cell = (checker.grid.cell(name)? & x).iter();
        let is_foul =
            cell.any(|it| renju::ruling(&checker.grid, x, empty, it) == Ruling::Forbidden);
        ensure!(is_foul, "X has made no foul in {name}");
        // That is as good as a line to O.
        has_line[1] = true;
    }
    let is_over = has_line.contains(&true) || empty.is_empty();
    ensure!(has_line != [true; 2], "both sides have a line");
    ensure!(is_over == statement.to_move.is_none(), "`to_move` is `none` just if the game is over");
    // For X and for O: whether it is shown to win, or only not to lose.
    let mut shown = [0, 1].map(|side| (is_over && !has_line[1 - side]).then_some(has_line[side]));
    loop {
        let line = lines.expect()?;
        let mut rest = line.split_ascii_whitespace();
        match rest.next().unwrap_or_default() {
            "end" if rest.next().is_none() => break,
            "shows" => {
                let [name @ ("X" | "O"), first_move, cited] = rest.collect::<Vec<_>>()[..] else {
                    return Err("expected `shows SIDE MOVE STEP`".to_string());
                };
                let (side, prover, opponent) = if name == "X" { (0, x, o) } else { (1, o, x) };
                let is_to_move = statement.to_move == name.chars().next();
                ensure!(!is_over && (is_to_move || first_move == "pass"), "{name} is not to move");
                let may_pass = rule == Rule::Freestyle || !is_to_move;
                ensure!(may_pass || first_move != "pass", "under this rule {name} may not pass");
                let board = Board { prover, opponent, empty };
                let wins = checker.conclude(board, name == "X", first_move, cited)?;
                shown[side] = shown[side].max(Some(wins));
            }
            "forget" if version > 1 => rest.try_for_each(|cited| checker.kept.forget(cited))?,
            "prover" if version > 1 => {
                let [name @ ("X" | "O")] = rest.collect::<Vec<_>>()[..] else {
                    return Err("expected `prover SIDE`".to_string());
                };
                checker.is_prover_x = name == "X";
            }
            rule => {
                let claim = checker.check(rule, rest)?;
                checker.kept.push(claim)?;
                *steps += 1;
            }
        }
    }
    for (name, shown) in ['X', 'O'].into_iter().zip(shown) {
        if statement.winner == Some(name) {
            ensure!(shown == Some(true), "the proof has not shown that {name} wins");
        } else if statement.winner.is_none() {
            ensure!(shown.is_some(), "the proof has not shown that {name} holds the draw");
        }
    }
    Ok(())
}
