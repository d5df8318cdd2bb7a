//! One run of `play`, with the grader typing and choosing the computer's moves.

use noughts::{Board, Cell, Size, classic};
use serde::Deserialize;
use serde_json::{Value, json};

use crate::Error;
use crate::process::{Fault, Question};
use crate::session::Session;

/// Far more than any game needs.
const MOST_QUESTIONS: usize = 300;

#[derive(Default)]
pub struct Run {
    /// What was printed, prompts included.
    pub screen: String,
    /// Where in that the last line was typed.
    pub last_typed: usize,
    pub prompts: Vec<String>,
    /// Each different board that `next_move` was given, and how many lines had been typed by then.
    pub turns: Vec<(Board, usize)>,
    pub level: Option<String>,
    pub fault: Option<Fault>,
    /// The fault was a hang or the like, which no answer excuses.
    pub is_fatal: bool,
}

#[derive(Deserialize)]
struct Ending {
    printed: String,
    fault: Option<Fault>,
}

/// Plays until the game ends, or wants more lines or replies than it has been given.
pub fn run(
    session: &mut Session,
    replaced: &[&str],
    typed: &[String],
    replies: &[Cell],
) -> Result<Run, Error> {
    let (mut run, mut questions) = (Run::default(), 0);
    let rest = format!(r#", "replaced": {}"#, json!(replaced));
    let ending = session.run::<Ending>("play", "play", &rest, |question| {
        questions += 1;
        run.screen += &question.printed;
        (questions <= MOST_QUESTIONS)
            .then(|| run.answer(&question, typed, replies))
            .flatten()
            .unwrap_or(Value::Null)
    })?;
    match ending {
        Ok(Ending { printed, fault }) => (run.screen, run.fault) = (run.screen + &printed, fault),
        Err(death) => (run.is_fatal, run.fault) = (death.fault.is_some(), death.fault),
    }
    if questions > MOST_QUESTIONS {
        (run.is_fatal, run.fault) =
            (true, Some(Fault::new("it went round and round without asking for a move")));
    }
    Ok(run)
}

impl Run {
    /// `None` ends the run.
    fn answer(&mut self, question: &Question, typed: &[String], replies: &[Cell]) -> Option<Value> {
        let argument = |index| question.arguments.get(index).unwrap_or(&Value::Null);
        let board = || board_of(argument(0));
        Some(match question.name.as_str() {
            "input" => {
                let prompt = argument(0).as_str()?;
                self.screen += &format!("{prompt}\n");
                self.prompts.push(prompt.into());
                let line = typed.get(self.prompts.len() - 1)?;
                self.last_typed = self.screen.len();
                json!({"value": line})
            }
            "next_move" => {
                let board = board()?;
                self.level = argument(1).as_str().map(str::to_lowercase);
                if self.turns.last() != Some(&(board, self.prompts.len())) {
                    self.turns.push((board, self.prompts.len()));
                }
                let reply = replies.get(self.turns.len() - 1)?;
                json!({"pair": [reply.row(), reply.col()]})
            }
            "init_board" => json!({"value": vec![["-"; 3]; 3]}),
            "print_board" => json!({"print": board()?.framed()}),
            "is_filled" => json!({"value": classic::is_filled(&board()?)}),
            "player_won" => {
                let message = classic::winning_message(&board()?).map(|it| format!("{it}\n"));
                json!({"value": message.is_some(), "print": message.unwrap_or_default()})
            }
            _ => {
                let (row, col, mark) =
                    (argument(1).as_i64()?, argument(2).as_i64()?, argument(3).as_str()?);
                let is_placed = classic::update_board(
                    &mut board()?,
                    row as isize,
                    col as isize,
                    mark.parse().ok()?,
                );
                json!({"value": is_placed, "marks": Vec::from_iter(is_placed.then_some((row, col, mark)))})
            }
        })
    }
}

fn board_of(value: &Value) -> Option<Board> {
    let rows = <[[String; 3]; 3]>::deserialize(value).ok()?;
    Some(Board::from_fn(Size::CLASSIC, |cell| rows[cell.row()][cell.col()].parse().ok()))
}
