//! Proofs as files.

use std::fs::File;
use std::io::{self, BufReader, Read, Write};
use std::path::Path;

use flate2::Compression;
use flate2::read::GzDecoder;
use flate2::write::GzEncoder;
use noughts::faces::report::{BestPlay, Side};
use noughts::{Outcome, Position};
use serde::Serialize;

use super::own_file::{Kind, OwnFile, starts_with};

const START: &str = "noughts proof ";

/// A place that holds a proof, or nothing.
pub struct ProofFile(OwnFile);

impl ProofFile {
    pub fn claim(path: &Path) -> anyhow::Result<ProofFile> {
        OwnFile::claim(path, Kind { name: "proof", recognises: is_proof }).map(ProofFile)
    }

    /// Replaces the file in one step. A name that ends in `.gz` has it compressed.
    pub fn replace(
        &self,
        write: impl FnOnce(&mut dyn Write) -> io::Result<()>,
    ) -> anyhow::Result<()> {
        if self.0.path().extension().is_none_or(|it| it != "gz") {
            return self.0.replace(|file| write(file));
        }
        self.0.replace(|file| {
            let mut compressed = GzEncoder::new(file, Compression::default());
            write(&mut compressed)?;
            compressed.try_finish()
        })
    }
}

fn is_proof(path: &Path) -> bool {
    let mut start = [0; START.len()];
    let unpacked = File::open(path).and_then(|file| GzDecoder::new(file).read_exact(&mut start));
    starts_with(path, START) || unpacked.is_ok() && start == START.as_bytes()
}

/// What a proof sets out to prove, and whether it does.
#[derive(Serialize)]
pub struct Verified {
    pub board: Option<String>,
    pub k: Option<usize>,
    pub to_move: Option<Side>,
    pub result: BestPlay,
    pub valid: bool,
    pub steps: usize,
    pub reason: Option<String>,
    pub rule: Option<String>,
}

impl Verified {
    pub fn new(proof: impl Read, memory: usize) -> io::Result<Verified> {
        let verdict = noughts_verify::verify(BufReader::with_capacity(1 << 16, proof), memory)?;
        let statement = verdict.statement.as_ref();
        Ok(Verified {
            board: statement.map(|it| it.board.clone()),
            k: statement.map(|it| it.k),
            to_move: statement
                .and_then(|it| it.to_move)
                .map(|it| if it == 'X' { Side::X } else { Side::O }),
            result: match statement.map(|it| it.winner) {
                Some(Some('X')) => BestPlay::XWins,
                Some(Some(_)) => BestPlay::OWins,
                Some(None) => BestPlay::Draw,
                None => BestPlay::Unknown,
            },
            valid: verdict.is_valid(),
            steps: verdict.steps,
            reason: verdict.fault.map(|fault| fault.to_string()),
            rule: statement.map(|it| it.rule.clone()),
        })
    }

    /// Refuses a valid proof of anything else.
    pub fn of(self, position: &Position, result: Outcome) -> Verified {
        let (rules, board) = (position.rules(), position.board().to_string());
        let parts = [
            ("board", self.board.as_deref().map(|it| it.trim_end_matches('/')) == Some(&board)),
            ("k", self.k == Some(rules.k())),
            ("rule", self.rule.as_deref() == Some(rules.rule().name())),
            ("side to move", self.to_move == position.to_move().map(Side::from)),
            ("result", self.result == Some(result).into()),
        ];
        let Some((part, _)) = parts.into_iter().find(|&(_, is_same)| self.valid && !is_same) else {
            return self;
        };
        let reason = Some(format!("it holds, but its {part} is not the one that was expected"));
        Verified { valid: false, reason, ..self }
    }
}
