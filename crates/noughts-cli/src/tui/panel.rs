//! The words beside the board.

use noughts::classic::closing_message;
use noughts::faces::{Asked, Table, Walkthrough};
use noughts::{Outcome, Rule};
use ratatui::style::{Style, Stylize};
use ratatui::text::{Line, Span};

use super::desk::Desk;
use super::marks;
use super::notes::{FORBIDDEN, form_for};

/// With little room, what matters most comes first and there are no blank lines.
pub fn text(desk: &Desk, cell_width: usize, is_roomy: bool, scrolls: bool) -> Vec<Line<'static>> {
    let table = desk.table();
    let mut news = match &table.asides().review {
        Asked::Ready(it) => reviewed(it),
        Asked::Thinking => vec!["Reviewing the game…".into()],
        Asked::Unwanted => playing(desk, cell_width),
    };
    news.extend(scrolls.then(|| "The board scrolls with the arrows.".dim().into()));
    if is_roomy {
        let spaced = news.into_iter().flat_map(|line| [Line::default(), line]);
        [title(desk), score(table)].into_iter().chain(spaced).collect()
    } else {
        news.into_iter().chain([score(table), title(desk)]).map(Line::centered).collect()
    }
}

fn title(desk: &Desk) -> Line<'static> {
    let setup = desk.setup();
    let (size, k) = (setup.game.rules().size(), setup.game.rules().k());
    let opponent = setup.level.map_or("two people".into(), |level| level.to_string());
    let strength = setup.strength().map(|it| format!(" {it}")).unwrap_or_default();
    let goal = match setup.game.rules().rule() {
        Rule::Freestyle => format!("{k} in a row"),
        Rule::Exact => format!("exactly {k}"),
        rule => rule.to_string(),
    };
    format!("{size} · {goal} · {opponent}{strength}").dim().into()
}

fn score(table: &Table) -> Line<'static> {
    let parts = table
        .series()
        .score()
        .map(|(name, count)| [Span::from(format!("{name} ")), format!("{count}   ").bold()]);
    Line::from(parts.concat())
}

fn playing(desk: &Desk, cell_width: usize) -> Vec<Line<'static>> {
    let table = desk.table();
    let (series, game) = (table.series(), table.series().game());
    let mut swap2 = series.swap2_in_words();
    let mut lines = vec![match (game.position().to_move(), game.position().outcome()) {
        (_, Some(outcome)) => {
            let style = if let Outcome::Win(winner) = outcome {
                marks::style(winner)
            } else {
                Style::new().bold()
            };
            Line::styled(closing_message(outcome, series.person()), style)
        }
        _ if series.swap2_step().is_some() && !series.is_computers_turn() => {
            swap2.take().unwrap_or_default().bold().into()
        }
        (Some(mark), _) if !series.is_computers_turn() => {
            let last = game.moves().last().map(|cell| format!("{} played {cell}. ", mark.other()));
            let turn = if series.person().is_some() {
                format!("Your move ({mark})")
            } else {
                format!("{mark} to move")
            };
            Line::from(vec![
                last.unwrap_or_default().into(),
                Span::styled(turn, marks::style(mark)),
            ])
        }
        _ => "Thinking…".into(),
    }];
    lines.extend(swap2.map(Line::from));
    match (desk.typing.text(), desk.typing.cell()) {
        ("", _) => {}
        (text, Some(_)) => {
            lines.push(Line::from(vec![text.to_string().bold(), "  Enter plays it.".dim()]))
        }
        (text, None) => {
            let keys = [
                ("m", "the menu"),
                ("n", "a new game"),
                ("q", "quit"),
                ("r", "redo"),
                ("s", "the analysis board"),
                ("u", "undo"),
            ];
            let or =
                keys.iter().find(|it| it.0 == text).map(|it| format!(", or Enter for {}", it.1));
            let advice = format!("  Type the row{}.", or.unwrap_or_default());
            lines.push(Line::from(vec![text.to_string().bold(), advice.dim()]));
        }
    }
    lines.extend(desk.notice().map(|notice| notice.to_string().red().into()));
    if table.can_bring_back() {
        lines.push("Press u to bring back the last game.".dim().into());
    }
    lines.extend(game.position().foul_in_words().map(|foul| format!("{foul}.").into()));
    if table.is_persons_turn() && game.position().forbidden().next().is_some() {
        lines.push(format!("{FORBIDDEN} is forbidden to X.").dim().into());
    }
    match &table.asides().hint {
        Asked::Ready(it) => lines.push(it.hint.clone().into()),
        Asked::Thinking => lines.push("Looking for a hint…".into()),
        Asked::Unwanted => {}
    }
    match &table.asides().outcomes {
        Asked::Ready(outcomes) => {
            lines.extend(
                outcomes
                    .of(desk.cursor)
                    .map(|note| format!("{}: {}", desk.cursor, note.forms.words).into()),
            );
            lines.push(form_for(outcomes, cell_width)(&outcomes.key).clone().dim().into());
        }
        Asked::Thinking => lines.push("Working out the outcomes…".into()),
        Asked::Unwanted => {}
    }
    if game.position().outcome().is_some() {
        lines.push("Press v to see what decided it, or n for a rematch.".dim().into());
    }
    lines
}

fn reviewed(walkthrough: &Walkthrough) -> Vec<Line<'static>> {
    let (review, index, entry) = (&walkthrough.review, walkthrough.step, walkthrough.shown());
    let mut heading = vec![format!("Move {} of {}", index + 1, review.moves.len()).bold()];
    let verdict = if review.decisive == Some(index + 1) {
        Some(": decisive")
    } else {
        entry.mistake.then_some(": a mistake")
    };
    heading.extend(verdict.map(|it| it.red().bold()));
    // The course of the game, as much as fits round the move on show.
    const BARS: usize = 30;
    let first = index.saturating_sub(BARS / 2).min(review.moves.len().saturating_sub(BARS));
    let bars = review.moves.iter().enumerate().skip(first).take(BARS).map(|(at, it)| {
        let bar = Span::from(crate::style::bar(it.score).to_string());
        if at == index { bar.red() } else { bar.dim() }
    });
    let course = Line::from_iter(
        [Span::styled("X ", marks::style(noughts::Mark::X))].into_iter().chain(bars),
    );
    let key = Some(walkthrough.sketch().key).filter(|it| !it.is_empty()).map(|it| it.dim().into());
    let (comment, summary) = (entry.comment.clone().into(), review.summary.clone().dim().into());
    [heading.into(), comment].into_iter().chain(key).chain([course, summary]).collect()
}
