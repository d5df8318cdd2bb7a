use std::io::{self, BufRead, Read, Write};

use crate::Game;

/// Where a [`Dialogue`](super::Dialogue) speaks and listens.
pub trait Console {
    /// What can go wrong with either.
    type Error;

    /// Shows some text, and ends the line.
    fn say(&mut self, text: &str) -> Result<(), Self::Error>;

    /// Shows the prompt and returns the answer; `None` when input has ended.
    fn ask(&mut self, prompt: &str) -> Result<Option<String>, Self::Error>;

    /// Hears of the game after each move, undo and redo, in case it wants to save it.
    fn record(&mut self, _game: &Game) -> Result<(), Self::Error> {
        Ok(())
    }
}

/// Standard input and output.
#[derive(Clone, Copy, Debug, Default)]
pub struct Terminal;

impl Console for Terminal {
    type Error = io::Error;

    fn say(&mut self, text: &str) -> io::Result<()> {
        writeln!(io::stdout(), "{text}")
    }

    fn ask(&mut self, prompt: &str) -> io::Result<Option<String>> {
        /// No answer is this long, so the rest of such a line need not be kept.
        const MAX_ANSWER: u64 = 4096;
        write!(io::stdout(), "{prompt}")?;
        io::stdout().flush()?;
        let (mut input, mut answer) = (io::stdin().lock(), Vec::new());
        if input.by_ref().take(MAX_ANSWER).read_until(b'\n', &mut answer)? as u64 == MAX_ANSWER
            && !answer.ends_with(b"\n")
        {
            input.skip_until(b'\n')?;
        }
        // A terminal echoes the newline; a pipe does not.
        if !io::IsTerminal::is_terminal(&input) && !answer.is_empty() {
            writeln!(io::stdout())?;
        }
        Ok((!answer.is_empty()).then(|| String::from_utf8_lossy(&answer).into_owned()))
    }
}
