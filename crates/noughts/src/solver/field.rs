//! The board that one thread looks for threats on: the engine's grid, and the same marks as sets of cells.

use super::proof::zones::Zones;
use super::state::{Move, PASS, State};
use crate::engine::{Guide, Outlook, Point, Threat, point_of};
use crate::rules::bits::Bits;
use crate::{Position, Rules};

/// The log of the odds that stands for a win which the threats on the board decide.
const DECIDED: f32 = 20.0;

pub struct Field<const N: usize> {
    pub rules: Rules,
    pub guide: Guide,
    pub state: State<N>,
    /// The grid's point for each cell.
    pub points: Vec<Point>,
    /// Each move, with the state before it.
    path: Vec<(Move, State<N>)>,
}

impl<const N: usize> Field<N> {
    pub fn new(guide: Guide) -> Self {
        let rules = guide.grid.rules();
        let points = rules.size().cells().map(point_of).collect();
        Field { rules, guide, state: State::default(), points, path: Vec::new() }
    }

    pub fn set_up(&mut self, state: &State<N>) {
        self.state = *state;
        self.path.clear();
        self.guide.set_up(&self.position());
    }

    pub fn position(&self) -> Position {
        Position::unrefereed(self.state.board(self.rules.size()), self.rules, self.state.mover())
    }

    /// The moves and passes since it was set up.
    pub fn depth(&self) -> usize {
        self.path.len()
    }

    /// Every mark in order, and whether it is the attacker's.
    pub fn marks(&self) -> impl Iterator<Item = (Move, bool)> {
        let start = self.path.first().map_or(self.state, |&(_, state)| state);
        let set_up = (start.attacker | start.defender).iter();
        let played = self.path.iter().filter(|&&(played, _)| played != PASS);
        let set_up = set_up.map(move |bit| (bit as Move, start.attacker.has(bit)));
        set_up.chain(played.map(|(played, before)| (*played, before.attacker_to_move)))
    }

    /// Its side on the grid.
    #[inline]
    pub fn attacker(&self) -> usize {
        self.state.is_attacker_o.into()
    }

    pub fn play(&mut self, played: Move) {
        self.path.push((played, self.state));
        if played == PASS {
            self.guide.grid.pass();
        } else {
            self.guide.grid.play(self.point(played));
        }
        self.state = self.state.after(played);
    }

    /// Returns the move that it takes back.
    pub fn undo(&mut self) -> Move {
        let (played, state) = self.path.pop().expect("a move was made");
        self.state = state;
        if played == PASS {
            self.guide.grid.pass();
        } else {
            self.guide.undo();
        }
        played
    }

    #[inline]
    pub fn point(&self, played: Move) -> Point {
        self.points[usize::from(played)]
    }

    #[inline]
    pub fn move_at(&self, point: Point) -> Move {
        (point / 32 * self.rules.size().cols() + point % 32) as Move
    }

    #[inline]
    pub fn cells(&self, points: impl Iterator<Item = Point>) -> Bits<N> {
        points.map(|point| usize::from(self.move_at(point))).collect()
    }

    /// The cells in which that side would complete a line.
    pub fn wins(&self, side: usize) -> impl Iterator<Item = Move> {
        self.guide.grid.making(side, Threat::Five).map(|point| self.move_at(point))
    }

    /// The cells of the defender's lines that are two short, and three.
    pub fn counterplay(&self) -> Zones<N> {
        let (grid, defender) = (&self.guide.grid, self.attacker() ^ 1);
        let mut zones = Zones::default();
        for point in grid.linking().filter(|&point| grid.makes_three(defender, point)) {
            let cell = Bits::one(self.move_at(point).into());
            zones.outer |= cell;
            zones.inner |= cell.only_if(grid.makes(defender, point, Threat::Four));
        }
        zones
    }

    /// Those of its lines that are four short, or fewer.
    pub fn far_counterplay(&self) -> Bits<N> {
        let (grid, defender) = (&self.guide.grid, self.attacker() ^ 1);
        self.cells(grid.linking().filter(|&point| grid.makes_two(defender, point)))
    }

    /// The log of the odds that the attacker wins, once any forced blocks are made.
    pub fn log_odds(&mut self) -> f32 {
        let sign = if self.state.attacker_to_move { 1.0 } else { -1.0 };
        match self.guide.grid.outlook() {
            Outlook::Wins(_) => sign * DECIDED,
            Outlook::Loses => -sign * DECIDED,
            Outlook::MustBlock(block) => {
                self.play(self.move_at(block));
                let log_odds = self.log_odds();
                self.undo();
                log_odds
            }
            Outlook::MustDefend | Outlook::Free => sign * self.guide.log_odds(),
        }
    }
}
