//! Goes through a text, and hands each part of it to the parser of its form.

use std::collections::VecDeque;
use std::io::Read;

use super::advice::{Advice, advice};
use super::draft::{self, Draft, Found, Reading};
use super::guess::margins::Margin;
use super::guess::titles::Titles;
use super::guess::{fields, frame, grid, one_line, prose};
use super::lines::TextLines;
use super::nested::Document;
use super::numbers::Source;
use super::options::{Format, ReadOptions};
use super::records::Records;
use super::screening::Screening;
use super::stated::Stated;
use super::table::{Row, Table};
use super::{brackets, games};
use crate::notation::moves::Listing;
use crate::notation::{arff, game, json, link, literal, moves, own_output, parse, quoted};
use crate::rules::MAX_SIDE;

pub(super) struct Scanner<R> {
    lines: TextLines<R>,
    options: ReadOptions,
    /// The line on which the part being read starts.
    start: usize,
    table: Option<Table>,
    document: Option<Document>,
    records: Records,
    /// The headings that an ARFF file has declared.
    attributes: Vec<String>,
    in_arff_header: bool,
    titles: Titles,
    /// The line before was a board by itself, so anything else is a mistake and not a title.
    in_list: bool,
    /// The blank lines just passed, which may be the empty top rows of a grid.
    margin: Margin,
    found: VecDeque<Found>,
    /// Why there is no board, until one is found.
    why_none: Option<String>,
    /// Until the first answer is given.
    screening: Option<Screening>,
}

const EMPTY: &str = "no board found: the input is empty";

impl<R: Read> Iterator for Scanner<R> {
    type Item = Found;

    fn next(&mut self) -> Option<Found> {
        // A board stays here while more is at hand, since that may be its caption. A table's
        // rows have none.
        while self.found.is_empty()
            || self.found.len() == 1 && self.table.is_none() && self.has_more()
            || self.screening.as_ref().is_some_and(Screening::wants_more) && self.has_more()
        {
            if let Some(found) = self.document.as_mut().and_then(|it| it.next(&self.options)) {
                self.push(found, 1);
            } else if self.lines.peek(0).is_some() {
                (self.start, self.document) = (self.lines.number(), None);
                let used = self.step();
                self.lines.skip(used);
            } else {
                break;
            }
        }
        if let Some(refusal) = self.screening.take().and_then(|it| it.refusal()) {
            (self.found, self.document, self.titles) = Default::default();
            self.lines.give_up(refusal);
        }
        if self.titles.is_waiting() && self.found.len() == 1 && self.lines.peek(0).is_none() {
            self.titles.caption(self.found.back_mut());
        }
        self.found.pop_front().or_else(|| {
            let no_board =
                || Some((None, advice!("{}. {}", self.why_none.take()?, draft::EXAMPLE)));
            let (line, advice) = self.lines.take_failure().or_else(no_board)?;
            self.why_none = None;
            Some((line, Err(advice)))
        })
    }
}

impl<R: Read> Source for Scanner<R> {
    fn is_at_hand(&self) -> bool {
        !self.found.is_empty() || self.has_more()
    }

    fn last_note(&mut self) -> Option<Advice> {
        self.titles.unused()
    }
}

impl<R: Read> Scanner<R> {
    pub fn new(input: R, options: ReadOptions) -> Scanner<R> {
        let (lines, why_none) = (TextLines::new(input), Some(EMPTY.into()));
        let (table, document, attributes, titles, margin, found) = Default::default();
        Scanner {
            lines,
            options,
            start: 1,
            table,
            document,
            records: Records::default(),
            attributes,
            in_arff_header: false,
            titles,
            in_list: false,
            margin,
            found,
            why_none,
            screening: Some(Screening::default()),
        }
    }

    fn has_more(&self) -> bool {
        self.lines.is_at_hand(0) || self.document.as_ref().is_some_and(|it| !it.is_done())
    }

    fn push(&mut self, (line, reading): Found, lines: usize) {
        if let Some(screening) = &mut self.screening {
            let text = if self.document.is_some() { None } else { self.lines.peek(0) };
            screening.count(&reading, text.unwrap_or_default(), lines, &self.options);
        }
        self.why_none = None;
        let reading = self.titles.head(reading, self.found.back_mut());
        self.found.push_back((line, reading));
    }

    /// Takes in what was read from so many lines.
    fn emit(&mut self, reading: Reading, used: usize) -> usize {
        self.in_list = used == 1 && self.lines.number() == self.start;
        self.push((Some(self.start), reading), used);
        used
    }

    /// Reads what starts on the next line, and returns how many lines are left to skip.
    fn step(&mut self) -> usize {
        let line = self.lines.peek(0).unwrap_or_default();
        if fields::is_blank(line) {
            self.margin.add(line);
            self.in_list = false;
            self.titles.blank(self.found.back_mut(), self.table.is_some());
            return 1;
        }
        let margin = std::mem::take(&mut self.margin);
        if let Some(table) = &mut self.table {
            match table.read(&mut self.lines, margin.is_some(), &self.options) {
                (Row::Board(reading), used) => return self.emit(reading, used),
                (Row::Nothing, used) => return used,
                (Row::Foreign, _) => self.table = None,
            }
        }
        let line = self.lines.peek(0).unwrap_or_default();
        let (format, text) = (self.options.format, line.trim());
        // Long lists are mostly our own, and trying every other form first would double their time.
        if self.in_list
            && format.is_none()
            && let Some(draft) = Draft::of_plain_board(text, &self.options)
        {
            return self.emit(Ok(draft), 1);
        }
        let is = |wanted, looks_so: bool| format.map_or(looks_so, |format| format == wanted);
        if is(Format::Arff, true) && text.starts_with('@') && self.options.token("@").is_none() {
            self.attributes.extend(arff::attribute(text));
            self.in_arff_header =
                !self.attributes.is_empty() && !text.to_lowercase().starts_with("@data");
            return 1;
        } else if prose::is_comment(line, &self.options)
            || self.in_arff_header && !text.contains(',')
        {
            return self.pass_over();
        } else if let Some(games) = self.records.read(&mut self.lines, &self.options) {
            games.into_iter().for_each(|reading| _ = self.emit(reading, 1));
            return 1;
        }
        let line = self.lines.peek(0).unwrap_or_default();
        let text = line.trim();
        if format == Some(Format::Notation) {
            let is_board = !text.contains(|c: char| c == ' ' || c == '-' || c.is_ascii_digit());
            let reading = match is_board.then(|| parse::board(text)) {
                Some(Ok(_)) => Draft::of_notation(text, &self.options),
                Some(Err(error)) => Err(error.into()),
                None => game::parse(text).map(Draft::of_game).map_err(Advice::from),
            };
            self.emit(reading, 1)
        } else if format == Some(Format::Arff) && self.attributes.is_empty() {
            self.refuse_block(advice!("this is not ARFF: it has no @attribute lines"))
        } else if format == Some(Format::Csv) || !self.attributes.is_empty() {
            self.open_table()
                .unwrap_or_else(|| self.refuse_block(advice!("this table has no rows")))
        } else if is(Format::Json, brackets::starts(line, &self.options)) {
            self.open_document()
        } else {
            self.link().or_else(|| self.own_output()).unwrap_or_else(|| self.guess(margin))
        }
    }

    /// A link to the page, by itself or in a sentence.
    fn link(&mut self) -> Option<usize> {
        let line =
            self.lines.peek(0).filter(|it| self.options.format.is_none() && it.contains('#'))?;
        let (links, words): (Vec<_>, Vec<_>) =
            line.split_whitespace().partition(|it| link::fragment(it).is_some());
        let fragment = link::fragment(links.first()?)?;
        let reading = if links.len() > 1 || prose::holds_marks(&words.join(" "), &self.options) {
            Err(advice!(
                "a link stands beside another, or beside a board: put it on a line of its own"
            ))
        } else {
            game::parse(&link::game_in(fragment)).map(Draft::of_game).map_err(Advice::from)
        };
        Some(self.emit(reading, 1))
    }

    fn own_output(&mut self) -> Option<usize> {
        let line = self.lines.peek(0).filter(|_| self.options.format.is_none())?;
        let (printed, used) = if own_output::is_heading(line) {
            own_output::drawing(&self.lines.window(2 * MAX_SIDE))?
        } else {
            (own_output::answer(line)?, 1)
        };
        Some(self.emit(Draft::of_printed(printed, &self.options), used))
    }

    fn guess(&mut self, margin: Margin) -> usize {
        let (format, line) = (self.options.format, self.lines.peek(0).unwrap_or_default());
        let is_wrapped =
            || line.contains(". ") && Listing::of(line).is_some() && !prose::is_sentence(line);
        let is_game = moves::is_meant(line) || is_wrapped();
        if format == Some(Format::Moves)
            || format.is_none()
                && is_game
                && !one_line::heads_something(&mut self.lines, &self.options)
        {
            let text = games::text_of_lines(&mut self.lines);
            let labelled = (format.is_none() && !moves::is_meant(&text))
                .then(|| one_line::read(&text, &self.options));
            let reading = labelled.flatten().unwrap_or_else(|| games::of_text(&text));
            let note =
                games::note_on_single_move(self.found.back().filter(|_| self.in_list), &reading);
            return self.emit(reading.map(|it| it.noting(note)), 1);
        }
        if format.is_none() {
            let reading = one_line::read(self.lines.peek(0).unwrap_or_default(), &self.options);
            if let Some(reading) =
                reading.filter(|_| !one_line::heads_something(&mut self.lines, &self.options))
            {
                return self.emit(reading, 1);
            } else if let Some(used) = self.open_table() {
                return used;
            }
        }
        match grid::read(&mut self.lines, margin, self.in_list, &self.options) {
            Some(grid::Grid { reading: Err(advice), lines: None }) => self.refuse_block(advice),
            Some(grid::Grid { reading, lines }) => self.emit(reading, lines.unwrap_or(1)),
            None => self.pass_over(),
        }
    }

    fn open_table(&mut self) -> Option<usize> {
        let attributes = std::mem::take(&mut self.attributes);
        match Table::find(&mut self.lines, &attributes, &self.options)? {
            Ok(table) => self.table = Some(table),
            Err(advice) => return Some(self.refuse_block(advice)),
        }
        Some(0)
    }

    fn open_document(&mut self) -> usize {
        let is_strict = self.options.format.is_some();
        let first = self.lines.peek(0).unwrap_or_default();
        let start = brackets::opening(first).filter(|_| !is_strict).unwrap_or(0);
        // A line that opens as this one does is the next record, even if this one was cut short.
        let depth_of = |text: &str| text.len() - text.trim_start_matches(['[', '(', '{']).len();
        let (opener, mut depth) = (first[..depth_of(first)].to_string(), 0);
        let is_next_record = |text: &str, line: &str| {
            !opener.is_empty()
                && line.starts_with(&opener)
                && depth_of(line) == opener.len()
                && !text.trim_end().ends_with([',', ':', '[', '{'])
        };
        let text = self
            .lines
            .gather(|line| (depth += literal::depth_change(line), depth > 0).1, is_next_record);
        let parts = text.and_then(|mut text| {
            let label: String = text.drain(..start).collect();
            let (json, rest) = json::validated(text, is_strict)?;
            let words = format!("{label} {rest}");
            if prose::holds_marks(&words, &self.options) || prose::cells_named(&words).len() > 1 {
                return Err(advice!(
                    "{} stands beside the list: put it on a line of its own",
                    quoted(words.trim())
                ));
            }
            Ok(Document::new(json, self.start, Stated::in_words(&words)))
        });
        self.in_list = self.lines.number() == self.start;
        match parts {
            Ok(document) => self.document = Some(document),
            Err(advice) => _ = self.emit(Err(advice), 1),
        }
        1
    }

    /// Refuses all up to the next blank line, holding none of it.
    fn refuse_block(&mut self, advice: Advice) -> usize {
        while self.lines.peek(1).is_some_and(|line| !line.trim().is_empty()) {
            self.lines.skip(1);
        }
        self.emit(Err(advice), 1)
    }

    /// Takes in a title, a caption or a comment, with its underline.
    fn pass_over(&mut self) -> usize {
        let is_alone = self.why_none.is_some() && !self.lines.is_at_hand(1);
        let line = self.lines.peek(0).unwrap_or_default().trim();
        let (stated, length) = (Stated::in_words(line), line.chars().count());
        let is_comment = prose::is_comment(line, &self.options);
        let refusal = if is_comment {
            None
        } else if self.options.wants_games
            && (self.in_list || !prose::cells_named(line).is_empty() || is_alone)
        {
            games::of_text(line).err()
        } else {
            prose::refusal(line, self.in_list && stated == Stated::default(), &self.options)
        };
        if let Some(advice) = refusal {
            return self.emit(Err(advice), 1);
        }
        if self.why_none.as_deref() == Some(EMPTY) {
            self.why_none =
                Some(format!("no board found in the text that starts {}", quoted(line)));
        }
        if let Some(screening) =
            self.screening.as_mut().filter(|_| !is_comment && !self.in_arff_header)
        {
            screening.count_words(line);
        }
        self.titles.add(line, stated, self.start);
        let underlines = |next: &str| frame::is_rule(next) && next.trim().len() == length;
        1 + usize::from(self.lines.is_at_hand(1) && self.lines.peek(1).is_some_and(underlines))
    }
}
