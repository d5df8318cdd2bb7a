//! What is checked in `play`, once it is known how to talk to it.

use noughts::classic::closing_message;
use noughts::{Cell, Game, Mark, Outcome};

use super::Driver;
use super::convention::{Convention, LEVELS};
use super::run::Run;
use crate::{Error, Example};

type Check = Result<Option<Example>, Error>;

pub const COUNT: usize = 8;
/// X wins, O wins, a tie, and X wins on the last cell.
const GAMES: [&str; 4] = [
    "a1 a2 b1 b2 c1",
    "a1 a2 b1 b2 c3 c2",
    "a1 b2 c3 b1 b3 a3 c1 c2 a2",
    "a1 b1 c1 a2 b2 c2 b3 a3 c3",
];

fn game(moves: &str) -> Game {
    moves.parse().expect("the scripts are legal games")
}

fn place(cell: Cell) -> (isize, isize) {
    (cell.row() as isize, cell.col() as isize)
}

pub fn all(driver: &mut Driver, convention: Convention) -> Result<Vec<Option<Example>>, Error> {
    let mut checker = Checker { driver, convention };
    let mut checks =
        GAMES.iter().map(|moves| checker.ending(&game(moves))).collect::<Result<Vec<_>, _>>()?;
    checks.push(checker.asks_again(&[(0, 0), (2, 2)], "taken")?);
    checks.push(checker.asks_again(convention.off_board(), "off the board")?);
    checks.extend([checker.shows_the_board()?, checker.uses_the_level()?]);
    Ok(checks)
}

struct Checker<'a, 'b, 'c> {
    driver: &'a mut Driver<'b, 'c>,
    convention: Convention,
}

impl Checker<'_, '_, '_> {
    /// Types X's moves, with `extra` before the last, and has the computer make O's.
    fn play(&mut self, game: &Game, extra: &[String]) -> Result<(Run, Vec<String>), Error> {
        let mut turns: Vec<_> = game
            .moves()
            .iter()
            .step_by(2)
            .map(|&cell| self.convention.spell(place(cell)))
            .collect();
        turns.insert(turns.len() - 1, extra.to_vec());
        let typed = self.convention.script(&turns.concat());
        Ok((self.driver.run(&typed, &replies(game))?, typed))
    }

    fn ending(&mut self, game: &Game) -> Check {
        let (run, typed) = self.play(game, &[])?;
        let message = |outcome| closing_message(outcome, Mark::X);
        let expected = game.position().outcome().map(message).unwrap_or_default();
        let endings = [Outcome::Win(Mark::X), Outcome::Win(Mark::O), Outcome::Draw].map(message);
        let said: Vec<_> =
            endings.into_iter().filter(|it| run.screen[run.last_typed..].contains(it)).collect();
        // A new question, such as whether to play again, is no fault.
        let asks_for_a_move = run.prompts.get(typed.len()).is_some_and(|prompt| {
            !prompt.is_empty() && run.prompts[1..typed.len()].contains(prompt)
        });
        let got = if let Some(fault) = &run.fault {
            fault.to_string()
        } else if run.turns.len() > game.moves().len() / 2 {
            "it asked next_move for a move after the game was over".into()
        } else if said != [expected] {
            if said.is_empty() {
                "it printed none of the three endings".into()
            } else {
                format!("it printed {}", said.join(" and "))
            }
        } else if asks_for_a_move {
            "it asked for another move".into()
        } else {
            return Ok(None);
        };
        Ok(Some(example(game, &typed, got, format!("print {expected} and stop"))))
    }

    fn asks_again(&mut self, places: &[(isize, isize)], fault: &str) -> Check {
        let game = game("a1 c3 c1");
        for &bad in places {
            let lines = self.convention.spell(bad);
            // Where row and column are asked apart, either may be refused by itself.
            let good_first = &self.convention.spell(place(game.moves()[2]))[..1];
            let mut failure = None;
            for extra in [&lines[..], &lines[..1]] {
                let (run, typed) = self.play(&game, extra)?;
                // A number below the board may be the student's way to quit.
                let quits = bad.0.min(bad.1) < 0
                    && run.fault.is_none()
                    && run.turns.len() == 1
                    && run.prompts.len() < typed.len();
                if quits || run.turns.get(1) == Some(&(*game.position().board(), typed.len())) {
                    failure = None;
                    break;
                }
                let got =
                    run.fault.map_or("it did not ask again".into(), |fault| fault.to_string());
                let expected = format!("ask again, since {} is {fault}", lines.join(" "));
                failure.get_or_insert(example(&game, &typed, got, expected));
            }
            if failure.is_some() && !self.second_is_asked_again(&game, good_first, &lines)? {
                return Ok(failure);
            }
        }
        Ok(None)
    }

    /// Whether a good first number is kept while a bad second one is asked for again.
    fn second_is_asked_again(
        &mut self,
        game: &Game,
        good_first: &[String],
        bad: &[String],
    ) -> Result<bool, Error> {
        let [opening, last] = [0, 2].map(|index| self.convention.spell(place(game.moves()[index])));
        let Some((bad_second, good_second)) = bad.get(1).zip(last.get(1)) else { return Ok(false) };
        let seconds = [bad_second.clone(), good_second.clone()];
        let typed = self.convention.script(&[&opening, good_first, &seconds].concat());
        Ok(self.driver.run(&typed, &replies(game))?.turns.get(1)
            == Some(&(*game.position().board(), typed.len())))
    }

    fn shows_the_board(&mut self) -> Check {
        let game = game(GAMES[2]);
        let (run, typed) = self.play(&game, &[])?;
        // However it is drawn, a board that is shown each turn comes to this many marks.
        let is_shown = run.fault.is_some()
            || run.screen.matches('X').count() >= 10 && run.screen.matches('O').count() >= 6;
        Ok((!is_shown).then(|| {
            example(
                &game,
                &typed,
                "it did not show the board as the game went on",
                "show the board each turn",
            )
        }))
    }

    fn uses_the_level(&mut self) -> Check {
        let failure = |got| {
            Some(Example::new(got, "ask for the level, and pass it to next_move").calling("play()"))
        };
        if self.convention.level.is_none() {
            return Ok(failure("it did not ask for a level"));
        }
        let opening = self.convention.spell((1, 1));
        let mut offers_words = false;
        for answers in LEVELS {
            let mut heard = Vec::new();
            for answer in answers {
                let typed = Convention { level: Some(answer), ..self.convention }.script(&opening);
                let run = self.driver.run(&typed, &[])?;
                let screen = run.screen.to_lowercase();
                offers_words |= screen.contains("easy") && screen.contains("hard");
                heard.extend(run.level);
            }
            if heard.len() == 2 && heard[0] != heard[1] {
                return Ok(None);
            }
        }
        Ok(if offers_words {
            failure("next_move got the same level whatever was typed")
        } else {
            None
        })
    }
}

fn replies(game: &Game) -> Vec<Cell> {
    game.moves().iter().copied().skip(1).step_by(2).collect()
}

fn example(game: &Game, typed: &[String], got: impl ToString, expected: impl ToString) -> Example {
    let replies: Vec<_> =
        replies(game).into_iter().map(|cell| format!("{:?}", place(cell))).collect();
    let call = format!(
        "play()  # typing {}, with the computer playing {}",
        typed.join(" / "),
        replies.join(", ")
    );
    Example { board: Some(*game.position().board()), ..Example::new(got, expected).calling(call) }
}
