//! Drafts to entries, with one meaning for the numbers of a whole input.

use std::collections::VecDeque;

use super::advice::{Advice, advice};
use super::draft::{Content, Draft, Found};
use super::encoding::{self, Encoding, numbers_in};
use super::entry::Entry;
use super::games;
use super::options::ReadOptions;
use super::stated::Stated;
use super::token::Token;
use crate::Size;

/// How many boards may wait, to show what the numbers mean.
const SAMPLE: usize = 1000;

pub(super) trait Source: Iterator<Item = Found> {
    /// Whether there is more that can be had without waiting.
    fn is_at_hand(&self) -> bool;

    /// A note on what the input ends with.
    fn last_note(&mut self) -> Option<Advice> {
        None
    }
}

pub(super) struct Entries<S> {
    source: S,
    options: ReadOptions,
    numbers: Option<Numbers>,
    waiting: VecDeque<Found>,
    notes: Vec<Advice>,
}

struct Numbers {
    encoding: Encoding,
    /// Others under which the first boards could all arise.
    rivals: Vec<Encoding>,
    /// Too many of those boards are impossible under the encoding for any to be believed.
    is_refuted: bool,
}

impl<S: Source> Iterator for Entries<S> {
    type Item = Entry;

    fn next(&mut self) -> Option<Entry> {
        let Some((line, reading)) = self.waiting.pop_front().or_else(|| self.source.next()) else {
            self.notes.extend(self.source.last_note());
            return None;
        };
        let entry = reading.and_then(|draft| self.referee(line, draft));
        Some(entry.unwrap_or_else(|advice| Entry::unreadable(line, advice)))
    }
}

impl<S: Source> Entries<S> {
    pub fn new(source: S, options: ReadOptions) -> Self {
        Entries { source, options, numbers: None, waiting: VecDeque::new(), notes: Vec::new() }
    }

    pub fn take_notes(&mut self) -> Vec<Advice> {
        std::mem::take(&mut self.notes)
    }

    #[inline(always)]
    fn referee(&mut self, line: Option<usize>, draft: Draft) -> Result<Entry, Advice> {
        let Draft { content, mut stated, mut notes } = draft;
        let mut entry = match content {
            Content::Game(mut written) => {
                written.may_be_posed = self.options.is_for_study;
                let game = games::replay(&written, &stated, &self.options)?;
                let (tree, has_gaps) =
                    self.options.is_for_study.then(|| written.variations(&game)).unzip();
                if has_gaps == Some(true) {
                    notes.push(advice!(
                        "some variations are not legal moves in turn, and were cut short there"
                    ));
                }
                Entry::played(line, game, written.imposed, tree)
            }
            Content::Cells(size, tokens) => {
                let lettered = encoding::lettered(size, &tokens, self.options.marks.is_some());
                if lettered.is_none() && self.numbers.is_none() {
                    self.numbers = self.settle(size, &tokens);
                }
                if let Some(Token::Number(number)) = stated.to_move {
                    let mark = self.numbers.as_ref().and_then(|it| it.encoding.mark(number));
                    stated.to_move = mark.map(|mark| Token::Cell(Some(mark)));
                    stated.is_turn_unclear = mark.is_none();
                }
                match lettered {
                    Some(board) => Entry::judged(line, board?, &stated, &self.options, |it| it),
                    None => self.numbered(line, size, &tokens, &stated)?,
                }
            }
        };
        if stated.is_turn_unclear && self.options.opener.is_none() {
            let advice = advice!("to_move is neither x nor o");
            // Unless the counts settle it, the answer would rest on a guess.
            if entry.position().is_ok_and(|it| it.to_move() == Some(it.opener())) {
                return Err(advice.cure("X is to move", "first", "x").cure("O is", "first", "o"));
            }
            notes.push(advice);
        }
        if stated != Default::default() {
            stated.foul.inspect(|&cell| entry.end_by_foul_at(cell));
            notes.extend(entry.departures(&stated, &self.options));
        }
        for note in notes {
            // One of each, and only a few if nobody takes them.
            if self.notes.len() < 8 && !self.notes.contains(&note) {
                self.notes.push(note);
            }
        }
        Ok(entry)
    }

    fn numbered(
        &self,
        line: Option<usize>,
        size: Size,
        tokens: &[Token],
        stated: &Stated,
    ) -> Result<Entry, Advice> {
        let Some(Numbers { encoding, rivals, is_refuted }) = &self.numbers else {
            let mut own: Vec<i32> = numbers_in(tokens).collect();
            own.sort_unstable();
            own.dedup();
            let stray = own.iter().find(|number| !(-1..=2).contains(*number)).unwrap_or(&0);
            let advice = advice!("{stray} is not a mark: write X, O and a dot, or 1, 2 and 0");
            let guesses = if let [empty, x, o] = own[..] {
                vec![Encoding([x, o, empty])]
            } else {
                Vec::new()
            };
            return Err(self.offer(advice, &guesses, size, tokens));
        };
        let [x, o, _] = encoding.0;
        let board = encoding
            .board(size, tokens)
            .map_err(|stray| advice!("{stray} is not a mark where {x} is X and {o} is O"))?;
        let offer = |advice| self.offer(advice, rivals, size, tokens);
        let entry = Entry::judged(line, board, stated, &self.options, offer);
        if *is_refuted && entry.position().is_ok() {
            return Err(offer(advice!(
                "many of these boards are impossible if {x} is X and {o} is O"
            )));
        }
        Ok(entry)
    }

    /// Chooses the input's one encoding, by the first board that shows it.
    fn settle(&mut self, size: Size, tokens: &[Token]) -> Option<Numbers> {
        tokens.iter().all(|token| token.is_mark()).then_some(())?;
        let (mut shown, mut sample) = (Encoding::shown_by(tokens), vec![(size, tokens.to_vec())]);
        while self.waiting.len() < SAMPLE && (shown.is_none() || self.source.is_at_hand()) {
            let Some(found) = self.source.next() else { break };
            if let Ok(Draft { content: Content::Cells(size, later), .. }) = &found.1
                && later.iter().all(|token| token.is_mark() && !token.is_letter())
            {
                shown = shown.or(Encoding::shown_by(later));
                sample.push((*size, later.clone()));
            }
            self.waiting.push_back(found);
        }
        let encoding = shown.unwrap_or(Encoding::COUNTED);
        sample.retain(|(size, tokens)| encoding.board(*size, tokens).is_ok());
        let misfits = |encoding| {
            sample.iter().filter(|(size, tokens)| !self.explains(encoding, *size, tokens)).count()
        };
        // A large table may have a few boards that are impossible however it is read.
        let mut rivals: Vec<_> = encoding
            .rivals()
            .into_iter()
            .filter(|&rival| 50 * misfits(rival) <= sample.len())
            .collect();
        let (own_misfits, swapped) = (misfits(encoding), encoding.rivals()[0]);
        if own_misfits == 0 || rivals.contains(&swapped) {
            rivals.retain(|&rival| rival == swapped);
        }
        rivals.truncate(2);
        let is_refuted = !rivals.is_empty() && own_misfits >= 4 && 5 * own_misfits >= sample.len();
        if !is_refuted {
            let [x, o, _] = encoding.0;
            let note = advice!("numbers were read as {x} for X, {o} for O, 0 for empty");
            self.notes.push(self.offer(note, &rivals, size, tokens));
        }
        Some(Numbers { encoding, rivals, is_refuted })
    }

    fn explains(&self, encoding: Encoding, size: Size, tokens: &[Token]) -> bool {
        encoding.board(size, tokens).is_ok_and(|board| self.options.allow(board))
    }

    /// Suggests those of the encodings under which this board could arise.
    fn offer(
        &self,
        advice: Advice,
        encodings: &[Encoding],
        size: Size,
        tokens: &[Token],
    ) -> Advice {
        let working = encodings.iter().filter(|&&encoding| self.explains(encoding, size, tokens));
        working.fold(advice, |advice, &Encoding([x, o, empty])| {
            let rest = if empty == 0 { String::new() } else { format!(" and {empty} is empty") };
            advice.cure(format!("{x} is X{rest}"), "marks", format!("{x},{o},{empty}"))
        })
    }
}
