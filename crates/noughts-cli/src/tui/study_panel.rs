//! The words beside an analysis board: the best lines, the comment and the moves. Each move can be clicked.

use noughts::Mark;
use noughts::faces::{BestLine, ListedMove, Step, StudyScene};
use ratatui::buffer::Buffer;
use ratatui::layout::{Position as Point, Rect};
use ratatui::style::{Style, Stylize};
use ratatui::text::Span;
use ratatui::widgets::Widget;

use super::marks;
use crate::style;

/// The list of moves keeps so many rows, however long the comment.
const LEAST_FOR_MOVES: usize = 3;
const LINES: usize = 3;

/// With what a click on it does.
type Word = (Span<'static>, Option<Step>);
type Row = Vec<Word>;

#[derive(Default)]
pub struct StudyPanel {
    places: Vec<(Rect, Step)>,
}

impl StudyPanel {
    pub fn step_at(&self, point: Point) -> Option<Step> {
        self.places.iter().find(|(place, _)| place.contains(point)).map(|(_, step)| step.clone())
    }

    /// Any `news` takes the comment's place.
    pub fn draw(
        &mut self,
        scene: &StudyScene,
        news: Option<String>,
        place: Rect,
        is_roomy: bool,
        buffer: &mut Buffer,
    ) {
        let (width, height) = (usize::from(place.width), usize::from(place.height));
        let gap = || is_roomy.then(Row::new);
        let mut rows = vec![vec![(scene.headline.clone().bold(), None)]];
        rows.extend(gap());
        rows.extend(engine_rows(scene, width));
        rows.extend(gap());
        let detail = news.unwrap_or_else(|| scene.detail.clone());
        rows.extend(wrap(
            detail.split_whitespace().map(|it| (style::harmless(it).into(), None)),
            width,
        ));
        rows.truncate(height.saturating_sub(LEAST_FOR_MOVES + usize::from(is_roomy)));
        rows.extend(gap());
        if scene.editing.is_none() {
            rows.extend(move_rows(scene, width, height - rows.len()));
        }
        self.places.clear();
        for (row, line) in rows.into_iter().zip(place.rows()) {
            let mut x = line.x;
            for (span, step) in row {
                let spot = Rect { x, width: span.width() as u16, ..line }.intersection(line);
                self.places.extend(step.map(|step| (spot, step)));
                span.render(spot, buffer);
                x = spot.right() + 1;
            }
        }
    }
}

/// There are always as many, so that what is below them stays still.
fn engine_rows(scene: &StudyScene, width: usize) -> Vec<Row> {
    let plain = |text: String| vec![(text.dim(), None)];
    let mut rows = match (&scene.editing, &scene.lines) {
        (Some(editing), _) => {
            let [brush, mover] = [editing.brush, editing.to_move].map(Mark::from);
            vec![plain(format!("Putting down {brush}. {mover} moves next."))]
        }
        (_, Some(found)) => {
            let stopped = if scene.is_engine_on { "" } else { ", stopped" };
            let lines = found.lines.iter().flat_map(|line| line_row(line, width));
            [plain(format!("{}{stopped}", found.progress))].into_iter().chain(lines).collect()
        }
        _ if scene.board.to_move.is_none() || scene.is_reviewing => Vec::new(),
        _ if scene.is_engine_on => vec![plain("Thinking…".into())],
        _ => vec![plain("The engine is stopped.".into())],
    };
    rows.resize(1 + LINES, Row::new());
    rows
}

fn line_row(line: &BestLine, width: usize) -> Option<Row> {
    let style = if line.is_proved { Style::new().green() } else { Style::new().cyan() };
    let verdict = (Span::styled(line.verdict.clone(), style.bold()), None);
    let word = |at: usize| {
        (line.moves[at].0.to_string().into(), Some(Step::Play(line.moves[..=at].into())))
    };
    wrap([verdict].into_iter().chain((0..line.moves.len()).map(word)), width).into_iter().next()
}

/// As many as there is room for, round the current move.
fn move_rows(scene: &StudyScene, width: usize, room: usize) -> Vec<Row> {
    let rows = wrap(scene.moves.iter().map(|it| listed(it, scene.current)), width);
    let here = Some(Step::GoTo(scene.current));
    let current = rows.iter().position(|row| row.iter().any(|(_, step)| *step == here));
    let first = current.unwrap_or(0).saturating_sub(room / 2).min(rows.len().saturating_sub(room));
    rows.into_iter().skip(first).take(room).collect()
}

fn listed(entry: &ListedMove, current: usize) -> Word {
    let (opening, closing) = (if entry.opens { "(" } else { "" }, ")".repeat(entry.closes));
    let doubt = if entry.is_mistake { "?" } else { "" };
    let text = format!("{opening}{}.{}{doubt}{closing}", entry.number, entry.cell.0);
    let style = marks::style(entry.side.into());
    let style = if entry.depth > 0 { style.not_bold() } else { style };
    let style = if entry.node == current { style.reversed() } else { style };
    (Span::styled(text, style), Some(Step::GoTo(entry.node)))
}

fn wrap(words: impl Iterator<Item = Word>, width: usize) -> Vec<Row> {
    let (mut rows, mut used) = (Vec::<Row>::new(), 0);
    for word in words {
        used += 1 + word.0.width();
        match rows.last_mut().filter(|_| used <= width) {
            Some(row) => row.push(word),
            None => {
                used = word.0.width();
                rows.push(vec![word]);
            }
        }
    }
    rows
}
