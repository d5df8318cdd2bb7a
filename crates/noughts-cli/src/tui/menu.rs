//! The one menu: opponent, strength, side, board, rule and opening.

use noughts::faces::usual_strength;
use noughts::{Effort, Game, Level, Mark, Rule, Rules, RulesError, Swap2};
use ratatui::Frame;
use ratatui::crossterm::event::KeyCode;
use ratatui::layout::{Constraint, Rect};
use ratatui::style::{Style, Stylize};
use ratatui::text::{Line, Span, Text};
use ratatui::widgets::{Paragraph, Wrap};

use super::keys::KeyBar;
use super::{Input, Next, marks};
use crate::setup::Setup;

const ROWS: [(&str, &[&str]); 6] = [
    ("Opponent", &["Easy", "Hard", "Expert", "Person"]),
    ("Strength", &["1", "2", "3", "4", "5", "6", "7", "8", "9", "10"]),
    ("You play", &["X", "O"]),
    ("Board", &["3x3", "4x4", "15x15", "Other"]),
    ("Rule", &["Freestyle", "Exact", "Renju"]),
    ("Opening", &["Free", "Swap2"]),
];
const OPPONENT: usize = 0;
const STRENGTH: usize = 1;
const SIDE: usize = 2;
const BOARD: usize = 3;
const RULE: usize = 4;
const OPENING: usize = 5;
const SWAP2: usize = 1;
const RULES: [Rule; 3] = [Rule::Freestyle, Rule::Exact, Rule::Renju];
const GOMOKU: usize = 2;
const HARD: usize = 1;
const EXPERT: usize = 2;
const OTHER: usize = 3;
const OPPONENTS: [&str; 4] = [
    "Easy plays at random.",
    "Hard wins and blocks, but a fork beats it.",
    "Expert looks ahead, as far as you choose.",
    "Two people take turns at this keyboard.",
];

const RULE_NOTES: [&str; 3] = [
    "A longer line wins too.",
    "A longer line does nothing, as in tournaments.",
    "X may not make an overline, a double four or a double three.",
];

/// The picks of opponent and strength. Hard has no use for a strength, which is then the one given.
fn usual_opponent(rules: Rules, otherwise: usize) -> [usize; 2] {
    usual_strength(rules).map_or([HARD, otherwise], |strength| [EXPERT, usize::from(strength) - 1])
}

pub struct Menu {
    setup: Setup,
    has_game_behind: bool,
    /// Until the person chooses an opponent, it is the usual one for the board.
    is_opponent_chosen: bool,
    row: usize,
    picks: [usize; ROWS.len()],
    typed: String,
    choices: Vec<(Rect, usize, usize)>,
    keys: KeyBar,
}

impl Menu {
    pub fn new(setup: Setup, has_game_behind: bool) -> Menu {
        let rule = setup.game.rules().rule();
        let rules = setup.game.rules().with_rule(Rule::Freestyle).expect("any board has that rule");
        let level =
            Level::ALL.iter().position(|&level| level == setup.level.unwrap_or(Level::Hard));
        let listed = ROWS[BOARD].1.iter().position(|name| name.parse() == Ok(rules));
        let board = listed
            .filter(|&it| it == GOMOKU || rule == Rule::Freestyle && setup.swap2.is_none())
            .unwrap_or(OTHER);
        let picks = [
            setup.person.and(level).unwrap_or(Level::ALL.len()),
            usize::from(setup.effort.strength.unwrap_or(10)) - 1,
            usize::from(setup.person == Some(Mark::O)),
            board,
            RULES.iter().position(|&it| it == rule).unwrap_or(0),
            usize::from(setup.swap2.is_some()),
        ];
        let typed = if board == OTHER { rules.to_string() } else { String::new() };
        let is_opponent_chosen =
            has_game_behind && picks[..=STRENGTH] != usual_opponent(rules, picks[STRENGTH]);
        let (choices, keys) = Default::default();
        let mut menu = Menu {
            setup,
            has_game_behind,
            is_opponent_chosen,
            row: 0,
            picks,
            typed,
            choices,
            keys,
        };
        menu.suit_opponent_to_board(rules);
        menu
    }

    fn suit_opponent_to_board(&mut self, rules: Rules) {
        if !self.is_opponent_chosen {
            let full = ROWS[STRENGTH].1.len() - 1;
            self.picks[..=STRENGTH].copy_from_slice(&usual_opponent(rules, full));
        }
    }

    pub fn take(&mut self, input: Input) -> Next {
        let before = self.picks;
        let next = self.obey(input);
        self.is_opponent_chosen |= before[..=STRENGTH] != self.picks[..=STRENGTH];
        self.rules().into_iter().for_each(|rules| self.suit_opponent_to_board(rules));
        next
    }

    fn obey(&mut self, input: Input) -> Next {
        let count = ROWS[self.row].1.len();
        match self.keys.translate(input) {
            Input::Click(point) => {
                if let Some(&(_, row, pick)) =
                    self.choices.iter().find(|(place, ..)| place.contains(point))
                {
                    (self.row, self.picks[row]) = (row, pick);
                }
            }
            Input::Key(KeyCode::Up | KeyCode::BackTab) => self.step(ROWS.len() - 1),
            Input::Key(KeyCode::Down | KeyCode::Tab) => self.step(1),
            Input::Key(KeyCode::Left) => {
                self.picks[self.row] = (self.picks[self.row] + count - 1) % count
            }
            Input::Key(KeyCode::Right) => self.picks[self.row] = (self.picks[self.row] + 1) % count,
            Input::Key(KeyCode::Char(c @ ('0'..='9' | 'x' | 'k')))
                if self.row == BOARD && self.typed.len() < 8 =>
            {
                self.picks[BOARD] = OTHER;
                self.typed.push(c);
            }
            Input::Key(KeyCode::Backspace) => _ = self.typed.pop(),
            Input::Key(KeyCode::Enter) => match self.rules() {
                Ok(rules) => return Next::Play(self.setup_for(rules).into()),
                Err(_) => self.row = BOARD,
            },
            Input::Key(KeyCode::Esc) if self.has_game_behind => return Next::Menu,
            Input::Key(KeyCode::Esc | KeyCode::Char('q')) => return Next::Quit,
            Input::Key(_) => {}
        }
        Next::Stay
    }

    /// Only the expert has a strength, and the small boards need no choice of rule or opening.
    fn shows(&self, row: usize) -> bool {
        match row {
            STRENGTH => self.picks[OPPONENT] == EXPERT,
            RULE.. => self.picks[BOARD] >= GOMOKU,
            _ => true,
        }
    }

    fn step(&mut self, by: usize) {
        self.row = (self.row + by) % ROWS.len();
        if !self.shows(self.row) {
            self.step(by);
        }
    }

    fn rules(&self) -> Result<Rules, String> {
        let board = match self.picks[BOARD] {
            OTHER if self.typed.is_empty() => {
                Err("Type a size, such as 9x9, or 5x6k4 for 4 in a row")?
            }
            OTHER => &self.typed,
            pick => ROWS[BOARD].1[pick],
        };
        let rule = if self.shows(RULE) { RULES[self.picks[RULE]] } else { Rule::Freestyle };
        let rules: Rules = board.parse().map_err(|error| format!("{error}"))?;
        let checked = rules.with_rule(rule).and_then(|rules| self.swap2(rules).map(|_| rules));
        checked.map_err(|error| error.to_string())
    }

    fn swap2(&self, rules: Rules) -> Result<Option<Swap2>, RulesError> {
        let is_wanted = self.shows(OPENING) && self.picks[OPENING] == SWAP2;
        is_wanted.then(|| Swap2::new(rules)).transpose()
    }

    fn setup_for(&self, rules: Rules) -> Setup {
        let level = Level::ALL.get(self.picks[OPPONENT]).copied();
        // A game that has been resumed waits only for its players.
        let swap2 = self.swap2(rules).ok().flatten();
        let is_resumed =
            !self.has_game_behind && rules == self.setup.game.rules() && swap2.is_none();
        let game = if is_resumed { self.setup.game.clone() } else { Game::new(rules) };
        Setup {
            game,
            swap2,
            level,
            person: level.map(|_| [Mark::X, Mark::O][self.picks[SIDE]]),
            effort: Effort { strength: Some(self.picks[STRENGTH] as u8 + 1), ..self.setup.effort },
            ..self.setup.clone()
        }
    }

    fn explanation(&self) -> String {
        match (self.row, self.rules()) {
            (OPPONENT, _) => OPPONENTS[self.picks[OPPONENT]].into(),
            (STRENGTH, _) => {
                "At 1 it sees only the next threat. At 10 it never loses on 3x3.".into()
            }
            (SIDE | OPENING, Ok(rules)) if matches!(self.swap2(rules), Ok(Some(_))) => {
                "X puts down three marks, and the other player picks a side.".into()
            }
            (SIDE, rules) | (OPENING, rules @ Ok(_)) => {
                let next =
                    rules.ok().and_then(|rules| self.setup_for(rules).game.position().to_move());
                format!("{} moves first.", next.unwrap_or(Mark::X))
            }
            (RULE, Ok(_)) => RULE_NOTES[self.picks[RULE]].into(),
            (_, Ok(rules)) => format!("{} on {}.", rules.goal(), rules.size()),
            (_, Err(error)) => format!("{error}."),
        }
    }

    pub fn draw(&mut self, frame: &mut Frame) {
        let mut keys = vec![("↑↓←→", "choose"), ("Enter", "start"), ("q", "quit")];
        keys.extend(self.has_game_behind.then_some(("Esc", "back")));
        let room = self.keys.draw(frame, &keys);
        const LOGO_HEIGHT: u16 = 5;
        let rows = if self.shows(RULE) { ROWS.len() } else { RULE };
        let height = 2 * rows as u16 + 6;
        let (has_logo, is_wide) = (room.height >= height + LOGO_HEIGHT + 2, room.width >= 46);
        let height = if has_logo { height + LOGO_HEIGHT } else { height };
        let area = room.centered(Constraint::Length(44), Constraint::Length(height));
        let mut y = area.y;
        if has_logo {
            for (mark, x) in [(Mark::O, area.width / 2 - 9), (Mark::X, area.width / 2)] {
                frame.render_widget(
                    Text::from_iter(marks::picture(mark, 4)).style(marks::style(mark)),
                    Rect::new(area.x + x, y, 9, 4),
                );
            }
            y += LOGO_HEIGHT;
        }
        frame.render_widget(Line::from("noughts".bold()).centered(), Rect { y, height: 1, ..area });
        self.choices.clear();
        for (row, (name, choices)) in ROWS.into_iter().enumerate() {
            if !self.shows(row) {
                continue;
            }
            y += 2;
            let label = if row == self.row {
                format!("▸ {name}").bold()
            } else {
                format!("  {name}").into()
            };
            frame.render_widget(label, Rect { y, height: 1, ..area }.intersection(room));
            let (mut x, y) = if is_wide { (area.x + 12, y) } else { (area.x + 1, y + 1) };
            for (pick, &choice) in choices.iter().enumerate() {
                let is_picked = self.picks[row] == pick;
                let text = if (row, pick) == (BOARD, OTHER) && is_picked {
                    format!(" {}_ ", self.typed)
                } else {
                    format!(" {choice} ")
                };
                let place = Rect::new(x, y, text.len() as u16, 1).intersection(room);
                frame.render_widget(
                    Span::styled(
                        text,
                        if is_picked { Style::new().reversed() } else { Style::new() },
                    ),
                    place,
                );
                self.choices.push((place, row, pick));
                x = place.right();
            }
        }
        let explanation =
            Paragraph::new(self.explanation()).dim().centered().wrap(Wrap { trim: true });
        frame.render_widget(explanation, Rect { y: y + 3, height: 3, ..area }.intersection(room));
    }
}
