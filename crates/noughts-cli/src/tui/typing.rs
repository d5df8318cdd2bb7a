//! Typing a cell's name, on a board whose column letters are also keys of their own.
//!
//! On 15x15, `h` is both a hint and the start of `h8`. A letter whose key only shows something acts when
//! no digit soon follows. Any other waits for Enter, so that a slow `n7` never starts a new game.

use std::time::{Duration, Instant};

use noughts::{Cell, Size};

const HARMLESS_KEYS: &str = "ho";
const MOMENT: Duration = Duration::from_millis(700);

#[derive(Default)]
pub struct Typing {
    text: String,
    /// When a harmless key was typed, until it has acted.
    since: Option<Instant>,
}

impl Typing {
    pub fn text(&self) -> &str {
        &self.text
    }

    /// The cell that has been typed so far, if it is one.
    pub fn cell(&self) -> Option<Cell> {
        self.text.parse().ok()
    }

    pub fn clear(&mut self) {
        *self = Typing::default();
    }

    pub fn rub_out(&mut self) {
        self.text.pop();
        self.since = None;
    }

    /// Takes a character if it is part of a cell's name on that board.
    pub fn take(&mut self, typed: char, size: Size) -> bool {
        let names_a_cell = |text: String| text.parse().is_ok_and(|cell| size.contains(cell));
        if typed.is_ascii_digit() && !self.text.is_empty() {
            self.text.extend(Some(typed).filter(|_| self.text.len() < 3));
            self.since = None;
        } else if names_a_cell(format!("{typed}1")) {
            *self = Typing {
                text: typed.into(),
                since: HARMLESS_KEYS.contains(typed).then(Instant::now),
            };
        } else {
            return false;
        }
        true
    }

    /// A harmless key whose moment has passed, or that something else has followed. A digit may still come.
    pub fn due_key(&mut self, is_followed: bool) -> Option<char> {
        self.since.take_if(|since| is_followed || since.elapsed() > MOMENT)?;
        self.text.chars().next()
    }

    /// A lone letter that acts as its key if Enter follows.
    pub fn waiting_key(&self) -> Option<char> {
        self.text.parse().ok().filter(|&letter| !HARMLESS_KEYS.contains(letter))
    }
}
