//! What the terminal adds to the library's table: a cursor, threads to think on, and a save file.

use noughts::Cell;
use noughts::faces::{Action, Table};
use noughts_host::files::saved::SaveFile;

use super::job::Searches;
use super::typing::Typing;
use crate::setup::Setup;
use crate::style;

pub struct Desk<'a> {
    table: Table,
    setup: Setup,
    pub cursor: Cell,
    pub typing: Typing,
    searches: Searches,
    save: Option<&'a SaveFile>,
    save_failure: Option<String>,
}

impl<'a> Desk<'a> {
    pub fn new(setup: Setup, save: Option<&'a SaveFile>) -> Desk<'a> {
        let size = setup.game.rules().size();
        let cursor =
            Cell::new(size.rows() / 2, size.cols() / 2).expect("the centre is on the board");
        let seats = setup.level.zip(setup.person);
        let mut table = Table::new(setup.game.clone(), seats, setup.seed, setup.effort);
        table.set_swap2(setup.swap2);
        Desk {
            table,
            setup,
            cursor,
            typing: Typing::default(),
            searches: Searches::default(),
            save,
            save_failure: None,
        }
    }

    pub fn table(&self) -> &Table {
        &self.table
    }

    /// The players, and the game as it now stands.
    pub fn setup(&self) -> &Setup {
        &self.setup
    }

    pub fn notice(&self) -> Option<&str> {
        self.table.asides().notice.as_deref().or(self.save_failure.as_deref())
    }

    pub fn act(&mut self, action: Action) {
        self.table.act(action);
        // A finished game stays in the file until the next has a move.
        self.follow_game(action != Action::Rematch);
    }

    /// Keeps a search going for each of the table's questions, and hands over what has finished.
    pub fn tick(&mut self) {
        for (question, answer) in self.searches.follow(self.table.questions()) {
            self.table.hear(&question, answer);
        }
        self.follow_game(true);
    }

    /// Ends the searches. The next tick starts them again.
    pub fn pause(&mut self) {
        self.searches.follow(Vec::new());
    }

    fn follow_game(&mut self, is_to_be_saved: bool) {
        let game = self.table.series().game();
        if *game != self.setup.game {
            self.setup.game = game.clone();
            let failure =
                self.save.filter(|_| is_to_be_saved).and_then(|file| file.write(game).err());
            self.save_failure = failure.map(|error| style::harmless(&format!("{error:#}.")));
        }
    }
}
