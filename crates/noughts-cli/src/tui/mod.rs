//! The full-screen game: a [`menu`], then a [`desk`] to play at, which [`view`] draws; and the [`study`].

mod chooser;
mod desk;
mod grid;
mod help;
mod job;
mod keys;
mod marks;
mod menu;
mod notes;
mod panel;
mod screen;
mod stones;
mod study;
mod study_panel;
mod typing;
mod view;

use std::collections::BTreeMap;
use std::io::Write;

use noughts::classic::closing_message;
use noughts::faces::Study;
use noughts::{Effort, Game, Rows, Variations};
use noughts_host::files::saved::SaveFile;
use ratatui::crossterm::event::KeyCode;
use ratatui::layout::Position as Point;

use crate::exit::Exit;
use crate::setup::{Look, Setup};
use crate::{interrupt, output, style};
use desk::Desk;
use menu::Menu;
use screen::Screen;
use study::StudyDesk;
use view::View;

/// What the person did.
#[derive(Clone, Copy)]
enum Input {
    Key(KeyCode),
    Click(Point),
}

/// What a screen wants next.
enum Next {
    Stay,
    Menu,
    Play(Box<Setup>),
    Study,
    Help,
    Quit,
}

pub fn run(setup: Setup, save: Option<SaveFile>) -> anyhow::Result<Exit> {
    let is_settled = setup.level.is_some() || setup.person.is_none();
    let mut menu = (!is_settled).then(|| Menu::new(setup.clone(), false));
    let mut desk = is_settled.then(|| Desk::new(setup, save.as_ref()));
    let (mut screen, mut view) = (Screen::open()?, View::default());
    let mut studies: Vec<(Game, StudyDesk)> = Vec::new();
    while !interrupt::happened() {
        match (&mut menu, &mut desk) {
            (Some(menu), _) => screen.draw(|frame| menu.draw(frame))?,
            (_, Some(desk)) => {
                desk.tick();
                screen.draw(|frame| view.draw(frame, desk))?;
            }
            (None, None) => break,
        }
        let input = screen.input()?;
        let next = match (&mut menu, &mut desk, input) {
            (Some(menu), _, input) => input.map_or(Next::Stay, |input| menu.take(input)),
            (_, Some(desk), Some(input)) => view.take(input, desk),
            (_, Some(desk), None) => View::wait(desk),
            (None, None, _) => Next::Quit,
        };
        match next {
            Next::Stay => {}
            Next::Menu if menu.is_some() => menu = None,
            Next::Menu => menu = desk.as_ref().map(|desk| Menu::new(desk.setup().clone(), true)),
            Next::Play(setup) => (menu, desk) = (None, Some(Desk::new(*setup, save.as_ref()))),
            Next::Help => help::show(&mut screen, view::HELP)?,
            Next::Study => {
                let Some(desk) = &mut desk else { continue };
                desk.pause();
                if let Next::Quit = study_of(desk, &mut studies).run(&mut screen)? {
                    break;
                }
            }
            Next::Quit => break,
        }
    }
    drop(screen);
    if let Some(desk) = desk {
        let person = desk.table().series().person();
        leave_a_record(&Setup { person, ..desk.setup().clone() }, save.as_ref())?;
    }
    leave(studies.iter().map(|(_, study)| study))
}

/// The last one again, unless the game has changed or is being reviewed.
fn study_of<'a>(desk: &Desk, studies: &'a mut Vec<(Game, StudyDesk)>) -> &'a mut StudyDesk {
    let (game, look) = (&desk.setup().game, desk.setup().look);
    if studies.last().is_none_or(|(last, _)| last != game) || desk.table().walkthrough().is_some() {
        studies.push((game.clone(), StudyDesk::new(desk.table().study(), look, true)));
    }
    &mut studies.last_mut().expect("there is one").1
}

/// With several games, Esc goes back to the list of them.
pub fn study(games: Vec<Variations>, look: Look, effort: Effort) -> anyhow::Result<Exit> {
    let titles = Vec::from_iter(games.iter().map(noughts::faces::title));
    let (mut screen, mut chosen) = (Screen::open()?, 0);
    let mut studies = BTreeMap::new();
    while games.len() == 1 || chooser::choose(&mut screen, &titles, &mut chosen)? {
        let new =
            || StudyDesk::new(Study::new(games[chosen].clone(), effort), look, games.len() > 1);
        if let Next::Quit = studies.entry(chosen).or_insert_with(new).run(&mut screen)? {
            break;
        }
    }
    drop(screen);
    leave(studies.values())
}

/// An analysis that has not been saved is left where it can be copied from.
fn leave<'a>(studies: impl Iterator<Item = &'a StudyDesk>) -> anyhow::Result<Exit> {
    let mut out = output::buffered_stdout();
    for sgf in studies.filter_map(StudyDesk::unsaved) {
        let lines = Vec::from_iter(sgf.lines().map(style::harmless));
        writeln!(out, "This analysis was not saved. As SGF, it is:\n{}", lines.join("\n"))?;
    }
    out.flush()?;
    Ok(if interrupt::happened() { Exit::Interrupted } else { Exit::Answered })
}

/// The full screen vanishes, so the game is left where it can be copied from.
fn leave_a_record(setup: &Setup, save: Option<&SaveFile>) -> std::io::Result<()> {
    let (game, mut out) = (&setup.game, output::buffered_stdout());
    if game.moves().is_empty() {
        return Ok(());
    }
    writeln!(out, "{}{game}", style::board(game.position().board(), setup.look.rows))?;
    if let Some(outcome) = game.position().outcome() {
        writeln!(out, "{}", closing_message(outcome, setup.person))?;
    } else if let Some(file) = save {
        let players = match setup.level.zip(setup.person) {
            Some((level, person)) => {
                let strength =
                    setup.strength().map(|it| format!(" --strength {it}")).unwrap_or_default();
                format!("--level {level}{strength} --as {}", person.name())
            }
            None => "--two-player".into(),
        };
        let rows = match setup.look {
            Look { has_stones: true, .. } => " --stones",
            Look { rows: Rows::Bottom, .. } => " --rows bottom",
            _ => "",
        };
        writeln!(out, "To carry on: noughts {players}{rows} --resume {:?}", file.path())?;
    }
    out.flush()
}
