use super::{Swap2, Swap2Reply, Swap2Step};
use crate::words::number;
use crate::{Cell, Game, IllegalMove, Mark, Outcome};

/// Games between the same two players, with undo, redo, rematches and a score.
///
/// ```
/// use noughts::{Mark, Series};
///
/// let mut series = Series::new("b2 a1".parse()?, Mark::X);
/// series.undo();
/// assert!(series.game().moves().is_empty());
/// series.redo();
/// assert_eq!(series.game().to_string(), "3x3k3 b2 a1");
/// # Ok::<(), noughts::ParseError>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Series {
    game: Game,
    /// The person's side, unless swap2 changes it.
    seat: Option<Mark>,
    swap2: Option<Swap2>,
    /// The next to redo is last.
    undone: Vec<Cell>,
    /// As [`Series::scored`] gives them.
    earlier: Vec<Outcome>,
    /// A person's win that stays this game's score, whatever comes of a retry.
    kept_win: Option<Outcome>,
}

impl Series {
    /// Carries on a game between a person with that mark and the computer. With `None`, two
    /// people play.
    pub fn new(game: Game, person: impl Into<Option<Mark>>) -> Series {
        let (undone, earlier) = Default::default();
        Series { game, seat: person.into(), swap2: None, undone, earlier, kept_win: None }
    }

    /// The game being played.
    pub const fn game(&self) -> &Game {
        &self.game
    }

    /// The person's side; `None` when two people play.
    pub const fn person(&self) -> Option<Mark> {
        match (self.seat, self.swap2) {
            (Some(seat), Some(swap2)) if swap2.is_swapped() => Some(seat.other()),
            (seat, _) => seat,
        }
    }

    /// Whether the game waits for the computer.
    pub fn is_computers_turn(&self) -> bool {
        let actor = self.swap2_step().map(Swap2Step::by).or(self.game.position().to_move());
        self.person().is_some_and(|person| actor == Some(person.other()))
    }

    /// Makes a move for the side whose turn it is, after which there is nothing to redo. A forbidden
    /// move is refused, unless no other is left.
    pub fn play(&mut self, cell: Cell) -> Result<(), IllegalMove> {
        debug_assert!(!self.waits_for_a_side(), "no move can be made before a side is taken");
        self.game.position().vet(cell)?;
        self.game.play(cell)?;
        self.undone.clear();
        Ok(())
    }

    /// Whether a person has made a move that can be taken back.
    pub fn can_undo(&self) -> bool {
        self.game.moves().len() > self.fixed_moves()
    }

    /// Those before a person's first move, and the stones of swap2 that have been answered.
    fn fixed_moves(&self) -> usize {
        let is_computer = |side| self.person().is_some_and(|person| side != Some(person));
        match (self.swap2, self.swap2_step()) {
            (None, _) => usize::from(is_computer(self.game.start().to_move())),
            (Some(swap2), None) => swap2.stones() + usize::from(is_computer(Some(Mark::O))),
            (Some(swap2), _) if is_computer(Some(swap2.placer())) => swap2.stones(),
            (Some(swap2), _) => swap2.stones_before(),
        }
    }

    /// Whether any move has been taken back since the last was played.
    pub fn can_redo(&self) -> bool {
        !self.undone.is_empty()
    }

    /// Takes back a person's last move, if there is one, with the computer's reply.
    pub fn undo(&mut self) {
        while self.can_undo() {
            self.undone.extend(self.game.undo());
            if !self.is_computers_turn() {
                break;
            }
        }
    }

    /// Plays again what [`undo`](Series::undo) last took back.
    pub fn redo(&mut self) {
        while self.undone.pop().is_some_and(|cell| self.game.play(cell).is_ok())
            && self.is_computers_turn()
        {}
    }

    /// Takes back every move after the first so many, to try again from there. If that leaves the
    /// computer to move, the person's move before goes too.
    pub fn rewind(&mut self, moves: usize) {
        let moves = moves.max(self.swap2.map_or(0, Swap2::stones));
        while self.game.moves().len() > moves || self.is_computers_turn() && self.can_undo() {
            self.undone.extend(self.game.undo());
        }
    }

    /// Starts a new game, on an empty board. The last one stays in the score if it was finished.
    pub fn rematch(&mut self) {
        self.earlier.extend(self.scored());
        self.kept_win = None;
        self.swap2 = self.swap2.map(|_| Swap2::default());
        self.game = Game::new(self.game.rules());
        self.undone.clear();
    }

    /// The finished games, this one included: `You`, `Ties` and `Computer`, or `X`, `Ties` and `O`.
    pub fn score(&self) -> [(&'static str, usize); 3] {
        let outcomes = self.earlier.iter().copied().chain(self.scored());
        let count = |outcome| outcomes.clone().filter(|&it| it == outcome).count();
        let (first, names) =
            self.seat.map_or((Mark::X, ["X", "O"]), |person| (person, ["You", "Computer"]));
        [
            (names[0], count(Outcome::Win(first))),
            ("Ties", count(Outcome::Draw)),
            (names[1], count(Outcome::Win(first.other()))),
        ]
    }

    /// This game's outcome, as if the person had kept their side.
    fn scored(&self) -> Option<Outcome> {
        if self.kept_win.is_some() {
            return self.kept_win;
        }
        Some(match self.game.position().outcome()? {
            Outcome::Win(winner) if self.person() != self.seat => Outcome::Win(winner.other()),
            outcome => outcome,
        })
    }
}

/// What a series knows of its game beyond the moves. The page keeps it, to outlast a reload.
#[derive(serde::Serialize, serde::Deserialize)]
#[doc(hidden)]
pub struct SeriesMemory {
    swap2: Option<Swap2>,
    /// Each cell's number in reading order.
    undone: Vec<usize>,
    has_x_won: Option<bool>,
}

#[doc(hidden)]
impl Series {
    /// Goes back to the move with that index: to before it if a person made it, and else to just after.
    /// A person's win stays in the score.
    pub fn retry(&mut self, index: usize) {
        let is_persons = |side| self.seat.is_none_or(|seat| seat == side);
        self.kept_win =
            self.scored().filter(|it| matches!(*it, Outcome::Win(side) if is_persons(side)));
        let opener = self.game.start().to_move();
        let mover = opener.map(|it| if index.is_multiple_of(2) { it } else { it.other() });
        let is_computers = self.person().is_some_and(|person| mover != Some(person));
        let is_last = index + 1 == self.game.moves().len();
        self.rewind(index + usize::from(is_computers && !is_last));
    }

    pub fn memory(&self) -> SeriesMemory {
        let undone = self.undone.iter().filter_map(|&it| self.game.rules().size().index(it));
        let has_x_won = self.kept_win.map(|it| it == Outcome::Win(Mark::X));
        SeriesMemory { swap2: self.swap2, undone: undone.collect(), has_x_won }
    }

    pub fn recall(&mut self, SeriesMemory { swap2, undone, has_x_won }: SeriesMemory) {
        self.swap2 = swap2;
        self.undone =
            undone.into_iter().filter_map(|it| self.game.rules().size().cell(it)).collect();
        self.kept_win = has_x_won.map(|it| Outcome::Win(if it { Mark::X } else { Mark::O }));
    }
}

/// Games that begin with swap2, in which whoever is seated as X is the first player.
#[doc(hidden)]
impl Series {
    pub fn with_swap2(self, swap2: Option<Swap2>) -> Series {
        Series { swap2, ..self }
    }

    pub const fn swap2(&self) -> Option<Swap2> {
        self.swap2
    }

    pub fn swap2_step(&self) -> Option<Swap2Step> {
        self.swap2?.step(self.game.moves().len())
    }

    pub fn waits_for_a_side(&self) -> bool {
        matches!(self.swap2_step(), Some(Swap2Step::Choose { .. }))
    }

    /// The side that the first player has.
    pub fn first_players_side(&self) -> Mark {
        if self.swap2.is_some_and(Swap2::is_swapped) { Mark::O } else { Mark::X }
    }

    /// Does nothing unless that choice is due.
    pub fn take(&mut self, side: Mark) {
        if self.waits_for_a_side() {
            self.swap2.iter_mut().for_each(|swap2| swap2.take(side));
        }
    }

    /// Does nothing unless that choice is open.
    pub fn add_two(&mut self) {
        if self.waits_for_a_side() {
            self.swap2.iter_mut().for_each(Swap2::add_two);
        }
    }

    /// Stones that answer the first offer are the second.
    pub fn obey(&mut self, reply: &Swap2Reply) -> Result<(), IllegalMove> {
        match reply {
            &Swap2Reply::Take(side) => self.take(side),
            Swap2Reply::Place(cells) => {
                self.add_two();
                cells.iter().try_for_each(|&cell| self.play(cell))?;
            }
        }
        Ok(())
    }

    /// What a person is to do, or else who has which side, until each has moved.
    pub fn swap2_in_words(&self) -> Option<String> {
        let (swap2, next) = (self.swap2?, self.game.position().to_move()?);
        let Some(step) = self.swap2_step() else {
            let sides = match self.person() {
                Some(person) => format!("You play {person}."),
                None => format!("The first player has {}.", self.first_players_side()),
            };
            return (self.game.moves().len() < swap2.stones() + 2).then_some(sides);
        };
        let who = match (self.seat, step.by()) {
            _ if self.is_computers_turn() => return None,
            (Some(_), _) => "Swap2",
            (None, Mark::X) => "First player",
            (None, Mark::O) => "Second player",
        };
        Some(match step {
            Swap2Step::Place { stones: 1, .. } => {
                format!("{who}: put down the last mark, an {next}.")
            }
            Swap2Step::Place { stones, .. } => {
                format!(
                    "{who}: put down {} marks, an {next} first. The other player then picks a side.",
                    number(stones)
                )
            }
            Swap2Step::Choose { may_add_two: true, .. } => {
                format!(
                    "{who}: take X or O, or add two marks and hand back the choice. O moves next."
                )
            }
            Swap2Step::Choose { .. } => format!("{who}: take X or O. O moves next."),
        })
    }
}
