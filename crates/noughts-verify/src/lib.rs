//! Checks a proof of a result in noughts and crosses, on any board with `k` in a row.
//!
//! It shares no code with the solver, searches for nothing and hashes nothing, so it is all that you
//! need to trust. `docs/proofs.md` gives the format. Read `claim.rs` and `rules.rs` first, and
//! `plain.rs` for the rules in which a mark can hurt its owner.
//!
//! ```
//! let proof = "noughts proof 1
//!     position .../.X./O.. k 3 to_move X result x_wins
//!     end";
//! let verdict = noughts_verify::verify(proof.as_bytes(), 1024)?;
//! assert_eq!(verdict.fault.unwrap().to_string(), "line 3: the proof has not shown that X wins");
//! # Ok::<(), std::io::Error>(())
//! ```

/// Ends a check with a reason, unless the condition holds.
macro_rules! ensure {
    ($condition:expr, $($reason:tt)+) => {
        if !$condition {
            return Err(format!($($reason)+));
        }
    };
}

mod cells;
mod claim;
mod file;
mod grid;
mod kept;
mod plain;
mod renju;
mod rules;

use std::io::{self, BufRead, BufReader, ErrorKind};

use flate2::bufread::MultiGzDecoder;

/// An error is the reason why a line of the proof fails.
type Checked<T = ()> = Result<T, String>;

/// Digits alone, with no sign and no leading zero, so that each number has one spelling.
fn number(text: &str) -> Option<usize> {
    let is_plain = text == "0" || text.starts_with(|first| matches!(first, '1'..='9'));
    text.parse().ok().filter(|_| is_plain)
}

/// What became of a proof.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Verdict {
    /// What it sets out to prove; `None` if not even that can be read.
    pub statement: Option<Statement>,
    /// How many steps held.
    pub steps: usize,
    /// Why it is refused; `None` if the statement is proved.
    pub fault: Option<Fault>,
}

impl Verdict {
    /// Whether the statement is proved.
    pub fn is_valid(&self) -> bool {
        self.statement.is_some() && self.fault.is_none()
    }
}

/// A position, and its result under best play.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Statement {
    /// Rows of `X`, `O` and `.`, joined by `/`.
    pub board: String,
    /// How many in a row win.
    pub k: usize,
    /// `freestyle`, `exact` or `renju`.
    pub rule: String,
    /// The cell in which X has just lost by a forbidden move, if it has.
    pub foul: Option<String>,
    /// `'X'` or `'O'`; `None` if the game is over.
    pub to_move: Option<char>,
    /// `'X'` or `'O'`; `None` for a draw.
    pub winner: Option<char>,
}

/// The first line of a proof that fails.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("line {line}: {reason}")]
#[non_exhaustive]
pub struct Fault {
    /// Counted from 1.
    pub line: u64,
    /// What is wrong with it.
    pub reason: String,
}

/// Checks a proof, which may be compressed with gzip, and refuses one whose steps need more than `memory` MiB.
///
/// # Errors
///
/// Only if reading fails. Whatever is wrong with the proof itself is in the verdict.
pub fn verify(mut proof: impl BufRead, memory: usize) -> io::Result<Verdict> {
    /// No text starts with this.
    const GZIP: u8 = 0x1f;
    if proof.fill_buf()?.first() != Some(&GZIP) {
        let (verdict, failure) = verify_text(&mut proof, memory);
        return failure.map_or(Ok(verdict), Err);
    }
    let (verdict, failure) = verify_text(&mut BufReader::new(MultiGzDecoder::new(proof)), memory);
    let damage = [ErrorKind::InvalidInput, ErrorKind::InvalidData, ErrorKind::UnexpectedEof];
    failure.filter(|error| !damage.contains(&error.kind())).map_or(Ok(verdict), Err)
}

/// A failure to read is a fault too.
fn verify_text(proof: &mut dyn BufRead, memory: usize) -> (Verdict, Option<io::Error>) {
    let (mut lines, mut verdict) = (file::ProofText::new(proof), Verdict::default());
    let checked = file::check(&mut lines, memory, &mut verdict);
    // Half of a step may well be false, which says nothing of the whole.
    let reason = |reason| if lines.is_cut_short { file::CUT_SHORT.to_string() } else { reason };
    verdict.fault = checked.err().map(|it| Fault { line: lines.number, reason: reason(it) });
    (verdict, lines.failure)
}
