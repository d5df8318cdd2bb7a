//! Games of five in a row in the Smart Game Format. Black is X.

use sgf_parse::unknown_game::Prop;
use sgf_parse::{Color, GameTree, ParseOptions, SgfNode, SgfProp};

use super::error::ParseError;
use super::parse::number;
use super::transcript::{Branch, Transcript};
use crate::rules::NodeId;
use crate::{Board, Cell, Game, Mark, Outcome, Rows, Rule, Size, Variations};

/// The parser's trees are freed by recursion, so their depth must be bounded.
const MOST_NODES: usize = 2000;
/// The format's number for five in a row, and the one that some renju programs write instead.
const GOMOKU: i64 = 4;
const RENJU: i64 = 5;
/// A property of our own, since the format has none for `k`.
const IN_A_ROW: &str = "KR";
/// Another: where row 1 is in the names of cells that the comments use.
const FIRST_ROW: &str = "RW";
/// Renju programs list the fifth moves on offer as `5A`. A name may not have a digit, so it is renamed.
const OFFERS: (&str, &str) = ("5A[", "FIFTHMOVES[");
/// What c-gomoku-cli says of each move that it imposed.
const IMPOSED: &str = "opening move";

pub(crate) fn starts(line: &str) -> bool {
    line.trim_start().strip_prefix('(').is_some_and(|rest| rest.trim_start().starts_with(';'))
}

/// Finds where a game's tree ends, a line at a time.
#[derive(Default)]
pub(crate) struct Nesting {
    depth: isize,
    in_value: bool,
}

impl Nesting {
    pub fn is_open_after(&mut self, line: &str) -> bool {
        let mut bytes = line.bytes();
        while let Some(byte) = bytes.next() {
            match (byte, self.in_value) {
                (b'\\', true) => _ = bytes.next(),
                (b'[' | b']', _) => self.in_value = byte == b'[',
                (b'(', false) => self.depth += 1,
                (b')', false) => self.depth -= 1,
                _ => {}
            }
        }
        self.depth > 0
    }
}

/// Each game in the text: its main line, and the others if they are wanted.
pub(crate) fn parse(text: &str, wants_variations: bool) -> Vec<Result<Transcript, ParseError>> {
    if text.split("(;FF").any(|game| game.matches(';').count() > MOST_NODES) {
        return vec![Err(fault(format!(
            "it has over {MOST_NODES} nodes: save the main line alone"
        )))];
    }
    // Programs for five in a row often borrow Go's number, but nobody plays Go on 15x15.
    let is_mislabelled = text.contains("SZ[15]") && text.contains("GM[1]");
    let text = &text.replace(OFFERS.0, OFFERS.1);
    let text = &if is_mislabelled { text.replace("GM[1]", "GM[4]") } else { text.into() };
    let game = |tree: GameTree| match tree {
        GameTree::Unknown(root)
            if matches!(root.get_property("GM"), Some(Prop::GM(GOMOKU | RENJU))) =>
        {
            let mut game = main_line(&root)?;
            if wants_variations {
                game.branches = branches(&root);
            } else if root.main_variation().any(|node| node.children.len() > 1) {
                game.remarks
                    .push("the game has variations, and only its main line was read".into());
            }
            game.remarks.extend(
                is_mislabelled
                    .then(|| "the file names another game, and was read as five in a row".into()),
            );
            Ok(game)
        }
        _ => Err(fault("it is not five in a row. If it is, write GM[4] at its start")),
    };
    // Stray words before a move would pass for part of its name, and the move would be lost.
    let strict = ParseOptions { convert_mixed_case_identifiers: false, ..ParseOptions::default() };
    match sgf_parse::parse_with_options(text, &strict) {
        Ok(trees) => trees.into_iter().map(game).collect(),
        Err(error) => vec![Err(fault(format!("it is damaged or cut short ({error})")))],
    }
}

fn main_line(root: &SgfNode<Prop>) -> Result<Transcript, ParseError> {
    let size = match root.get_property("SZ") {
        Some(&Prop::SZ((cols, rows))) => Size::new(rows.into(), cols.into())?,
        _ => Size::GOMOKU,
    };
    let (mut game, mut is_renju) = (Transcript::default(), false);
    for property in root.main_variation().flat_map(SgfNode::properties) {
        let is_at_start = game.moves.is_empty();
        match property {
            Prop::B(point) => game.push(Some(Mark::X), cell(point)?)?,
            Prop::W(point) => game.push(Some(Mark::O), cell(point)?)?,
            Prop::AB(points) | Prop::AW(points) if is_at_start => {
                let mark = if matches!(property, Prop::AB(_)) { Mark::X } else { Mark::O };
                let board = game.start.get_or_insert(Board::new(size));
                for point in points {
                    board.place(cell(point)?, mark).map_err(fault)?;
                }
            }
            Prop::PL(colour) if is_at_start => {
                game.first = Some(if *colour == Color::Black { Mark::X } else { Mark::O });
            }
            Prop::AB(_) | Prop::AW(_) | Prop::AE(_) => {
                return Err(fault("stones are added or removed during the game: save it as moves"));
            }
            Prop::Unknown(name, values)
                if values.iter().flat_map(|it| it.split(',')).all(|it| cell(it).is_ok())
                    && name.starts_with('Q') =>
            {
                return Err(fault(format!(
                    "its {name} property places stones: save them as moves"
                )));
            }
            // In some encodings a letter ends in the byte that escapes the closing bracket.
            Prop::C(comment) if comment.text.contains("];B[") || comment.text.contains("];W[") => {
                return Err(fault("a comment runs on into the moves: save the file as UTF-8"));
            }
            Prop::C(comment) if comment.text == IMPOSED => game.imposed = game.moves.len(),
            Prop::PB(name) => game.players[0] = name.text.clone(),
            Prop::PW(name) => game.players[1] = name.text.clone(),
            Prop::RU(rule) => game.judge_by(&rule.text),
            Prop::GM(RENJU) => is_renju = true,
            Prop::Unknown(name, _) if OFFERS.1.strip_suffix('[') == Some(name) => is_renju = true,
            Prop::Unknown(name, values) if name == IN_A_ROW => {
                let k = number(&values.concat());
                game.rules.k = Some(k.ok_or_else(|| fault(format!("its {name} is no number")))?);
            }
            Prop::Unknown(name, values) if name == FIRST_ROW => {
                game.rows = values.concat().parse().ok()
            }
            Prop::Invalid(..)
                if ["B", "W", "AB", "AW", "AE", "PL", "SZ"].contains(&&*property.identifier()) =>
            {
                return Err(fault(format!("its {} property is malformed", property.identifier())));
            }
            _ => {}
        }
    }
    game.rules.size = Some(size);
    game.rules.rule = game.rules.rule.or(is_renju.then_some(Rule::Renju));
    Ok(game)
}

fn branches(root: &SgfNode<Prop>) -> Vec<Branch> {
    let (mut branches, mut waiting) = (vec![Branch::default()], vec![(root, 0)]);
    while let Some((node, mut place)) = waiting.pop() {
        for property in node.properties() {
            let (mark, point) = match property {
                Prop::B(point) => (Mark::X, point.as_str()),
                Prop::W(point) => (Mark::O, point.as_str()),
                // Only the start may set up stones, which the main line has seen to.
                Prop::AB(_) | Prop::AW(_) | Prop::AE(_) if branches.len() > 1 => (Mark::X, ""),
                _ => continue,
            };
            let origin = cell(point).ok().map(|cell| (place, mark, cell));
            place = branches.len();
            branches.push(Branch { origin, ..Branch::default() });
        }
        let annotation = &mut branches[place].annotation;
        if let Some(Prop::C(comment)) = node.get_property("C") {
            annotation.comment = format!("{}\n{}", annotation.comment, comment.text);
        }
        annotation.is_mistake |= node.get_property("BM").is_some();
        waiting.extend(node.children.iter().rev().map(|child| (child, place)));
    }
    branches
}

impl Variations {
    pub fn to_sgf(&self, rows: Rows) -> String {
        let game = self.game_to(self.end_from(Variations::START));
        let mut text = game.sgf_head(rows, game.position().outcome()) + "CA[UTF-8]";
        text += &property(FIRST_ROW, if rows == Rows::Top { "top" } else { "bottom" });
        for (name, player) in ["PB", "PW"].into_iter().zip(&self.players) {
            text += &property(name, player);
        }
        text += &property("C", &self.annotation(Variations::START).comment);
        if let Some(first) = self.start().to_move() {
            self.write_moves(Variations::START, first, rows, &mut text);
        }
        text + ")\n"
    }

    /// All that follows a node. It goes no deeper than a game is long.
    fn write_moves(&self, parent: NodeId, mark: Mark, rows: Rows, text: &mut String) {
        let children = self.children(parent);
        let (opening, closing) = if children.len() > 1 { ("\n(", ")") } else { ("", "") };
        for &node in children {
            let (_, cell) = self.origin(node).expect("a child is a move");
            let place = point(rows.place(cell, self.start().rules().size()));
            let annotation = self.annotation(node);
            let bad_move = if annotation.is_mistake { "BM[1]" } else { "" };
            let comment = property("C", &annotation.comment);
            *text += &format!("{opening};{}{place}{bad_move}{comment}", colour(mark));
            self.write_moves(node, mark.other(), rows, text);
            *text += closing;
        }
    }
}

/// Nothing, if there is no text.
fn property(name: &str, text: &str) -> String {
    let escaped = text.replace('\\', "\\\\").replace(']', "\\]");
    if text.is_empty() { String::new() } else { format!("{name}[{escaped}]") }
}

impl Game {
    /// The game in the Smart Game Format, with X as Black.
    ///
    /// ```
    /// let game: noughts::Game = "15x15k5 renju h8 i9".parse()?;
    /// assert_eq!(game.to_sgf(), "(;FF[4]GM[4]SZ[15]RU[Renju];B[hh];W[ii])\n");
    /// # Ok::<(), noughts::ParseError>(())
    /// ```
    pub fn to_sgf(&self) -> String {
        self.to_sgf_from(Rows::Top, self.position().outcome())
    }

    /// The result may be a forfeit, which the moves do not show.
    #[doc(hidden)]
    pub fn to_sgf_from(&self, rows: Rows, result: Option<Outcome>) -> String {
        let (mut text, size) = (self.sgf_head(rows, result), self.rules().size());
        let sides = self.start().to_move().into_iter().flat_map(|it| [it, it.other()]);
        for (mark, &cell) in sides.cycle().zip(self.moves()) {
            text += &format!(";{}{}", colour(mark), point(rows.place(cell, size)));
        }
        text + ")\n"
    }

    /// The first node: the rules, the result and the start.
    fn sgf_head(&self, rows: Rows, result: Option<Outcome>) -> String {
        let (rules, size, start) = (self.rules(), self.rules().size(), self.start());
        let point = |cell| point(rows.place(cell, size));
        let mut text = format!("(;FF[4]GM[{GOMOKU}]SZ[{}", size.cols());
        if size.rows() != size.cols() {
            text += &format!(":{}", size.rows());
        }
        text += &format!("]RU[{}]", rules.rule().league());
        if !rules.has_default_k() {
            text += &format!("{IN_A_ROW}[{}]", rules.k());
        }
        match result {
            Some(Outcome::Win(winner)) => text += &format!("RE[{}+]", colour(winner)),
            Some(Outcome::Draw) => text += "RE[0]",
            None => {}
        }
        for mark in [Mark::X, Mark::O].into_iter().filter(|&it| start.board().count(it) > 0) {
            let stones = size.cells().filter(|&cell| start.board().get(cell) == Some(mark));
            text += &format!("A{}{}", colour(mark), String::from_iter(stones.map(point)));
        }
        let is_set_up = start.board().count_empty() < size.area();
        if let Some(first) = start.to_move().filter(|&it| it == Mark::O || is_set_up) {
            text += &format!("PL[{}]", colour(first));
        }
        text
    }
}

fn colour(mark: Mark) -> char {
    if mark == Mark::X { 'B' } else { 'W' }
}

fn point(cell: Cell) -> String {
    format!("[{}{}]", cell.letter(), char::from(b'a' + cell.row() as u8))
}

/// Two letters, the column's first.
fn cell(point: &str) -> Result<Cell, ParseError> {
    let index = |letter: u8| usize::from(letter - b'a');
    let cell = match *point.as_bytes() {
        [col @ b'a'..=b'z', row @ b'a'..=b'z'] => Cell::new(index(row), index(col)),
        _ => None,
    };
    cell.ok_or_else(|| {
        ParseError::syntax(point, "a point of an SGF game, such as hh. Nobody may pass")
    })
}

fn fault(cause: impl ToString) -> ParseError {
    ParseError::Sgf { cause: cause.to_string() }
}
