use noughts::classic::*;
use noughts::{Board, Game, Level, Mark, Outcome, Rules};

fn board(rows: &str) -> Board {
    rows.parse().unwrap()
}

#[test]
fn the_frame_is_exact() {
    let rule = "-------------\n";
    let expected = format!("{rule}| X | - | - |\n{rule}| - | O | - |\n{rule}| - | - | - |\n{rule}");
    assert_eq!(board("X-- -O- ---").framed(), expected);
}

#[test]
fn the_game_exercise_examples_hold() {
    assert!(!is_filled(&init_board()));
    assert!(is_filled(&board("XOX OXO XOX")));
    for (rows, message) in [
        ("XOX OXO XOX", Some("Congrats!! You win!")),
        ("OXO XOX OXO", Some("I win! Nice try!")),
        ("X-O X-O X--", Some("Congrats!! You win!")),
        ("OOO XXX ---", Some("Congrats!! You win!")),
        ("OOX XXO OXO", None),
    ] {
        assert_eq!(player_won(&board(rows)), message.is_some());
        assert_eq!(
            winner(&board(rows)).map(|mark| closing_message(Outcome::Win(mark), Mark::X)),
            message
        );
    }
    let mut marked = board("XO- -X- -O-");
    assert!(update_board(&mut marked, 1, 0, Mark::X));
    assert_eq!(marked, board("XO- XX- -O-"));
    assert_eq!(next_move(&board("X-- XO- O--"), Level::Hard), Ok((0, 2)));
    assert_eq!(next_move(&board("-X- -XO O--"), Level::Hard), Ok((2, 1)));
    assert_eq!(next_move(&board("XOX OXO XOX"), Level::Easy), Err(Error::FullBoard));
}

#[test]
fn a_refused_update_changes_nothing() {
    for (row, col) in [(2, 1), (-1, 0), (0, -1), (3, 0), (0, isize::MAX)] {
        let mut marked = board("XO- -X- XO-");
        assert!(!update_board(&mut marked, row, col, Mark::O));
        assert_eq!(marked, board("XO- -X- XO-"));
    }
}

#[test]
fn the_outcome_exercise_examples_hold() {
    assert_eq!(ttt_check(&[[-1, 1, 0], [-1, -1, 1], [1, 0, -1]]), Ok("Crosses"));
    assert_eq!(ttt_check(&[[-1, 1, -1], [1, -1, -1], [1, -1, 1]]), Ok("Draw"));
    assert_eq!(ttt_check(&[[-1, -1, 1], [-1, 0, 1], [0, 0, 1]]), Ok("Noughts"));
    assert_eq!(ttt_check(&[[1]]), Ok("Noughts"));
    let mut large = [[0; 7]; 7];
    large[2][..6].fill(-1);
    assert_eq!(ttt_check(&large), Ok("Draw"));
    large[2][6] = -1;
    assert_eq!(ttt_check(&large), Ok("Crosses"));
    assert_eq!(ttt_check(&[[0, 2], [0, 0]]), Err(Error::NotAMark(2)));
    assert_eq!(
        ttt_check(&[vec![0, 0], vec![0]]),
        Err(Error::NotSquare { row: 1, cells: 1, rows: 2 })
    );
}

struct Script<'a> {
    answers: std::slice::Iter<'a, &'a str>,
    said: Vec<String>,
}

impl Console for Script<'_> {
    type Error = ();

    fn say(&mut self, text: &str) -> Result<(), ()> {
        self.said.push(text.into());
        Ok(())
    }

    fn ask(&mut self, _: &str) -> Result<Option<String>, ()> {
        Ok(self.answers.next().map(|answer| answer.to_string()))
    }
}

fn converse(dialogue: Dialogue, answers: &[&str]) -> Vec<String> {
    let mut script = Script { answers: answers.iter(), said: Vec::new() };
    dialogue.run(&mut script).unwrap();
    script.said
}

fn from(game: &str) -> Dialogue {
    Dialogue::new(game.parse().unwrap(), 0)
}

#[test]
fn the_dialogue_has_each_ending() {
    let last = |dialogue, answers| converse(dialogue, answers).pop().unwrap();
    assert_eq!(last(from("a1 a2 b1 b2"), &["E", "0 2"]), "Congrats!! You win!");
    assert_eq!(last(from("a1 a2 b1 b2"), &["hard", "(2, 2)"]), "I win! Nice try!");
    assert_eq!(last(from("a1 b2 c3 b1 b3 a3 c1 c2"), &["h", "A2"]), "It's a tie");
    assert_eq!(last(from("a1 a2 b1 b2").person(None), &["2,2", "c2"]), "Congrats!! O wins!");
    assert_eq!(last(from("a1 a2 b1 b2").person(Mark::O), &["hard"]), "I win! Nice try!");
    assert_eq!(last(Dialogue::new(Game::new(Rules::CLASSIC), 0), &[]), "Goodbye.");
}

#[test]
fn the_dialogue_says_what_is_wrong_and_asks_again() {
    let huge = format!("{} 0", "9".repeat(50));
    let answers = ["1 1", "3 0", "-1 0", &huge, "z99", "hello", "", "1", "é1", "0 0"];
    let said = converse(from("b2").person(None), &answers);
    let kinds = [
        "taken",
        "off the",
        "off the",
        "off the",
        "off the",
        "not a move",
        "not a move",
        "not a move",
        "not a move",
        "| O |",
    ];
    for (message, kind) in said[2..].iter().zip(kinds) {
        assert!(message.contains(kind), "{message}");
    }
    assert_eq!(said.len(), 14);
}
