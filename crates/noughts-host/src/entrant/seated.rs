use noughts::{Agent, Cell, Game, NoMove, Position, Swap2Reply};

use super::halt::Halt;

/// An agent that stops its run when a [`Halt`] is due.
pub struct Seated {
    agent: Box<dyn Agent + Send>,
    halt: Halt,
    alarm: Option<Alarm>,
}

type Alarm = Box<dyn FnOnce(&Position, &str) + Send>;

impl Seated {
    pub fn new(agent: Box<dyn Agent + Send>, halt: Halt) -> Seated {
        Seated { agent, halt, alarm: None }
    }

    pub fn on_first_forfeit(self, alarm: impl FnOnce(&Position, &str) + Send + 'static) -> Seated {
        Seated { alarm: Some(Box::new(alarm)), ..self }
    }
}

impl Agent for Seated {
    fn play(&mut self, position: &Position) -> Result<Cell, NoMove> {
        let answer = self.agent.play(position);
        if let Err(NoMove::Forfeit(cause)) = &answer
            && let Some(alarm) = self.alarm.take()
        {
            alarm(position, cause);
        }
        // An answer that was cut short must not count.
        if self.halt.is_due() { Err(NoMove::Stop) } else { answer }
    }

    fn start(&mut self, seed: u64) {
        self.agent.start(seed);
    }

    fn possible_moves(&mut self, position: &Position) -> Option<Vec<Cell>> {
        self.agent.possible_moves(position)
    }

    fn chances(&mut self, position: &Position) -> Option<Vec<(Cell, f64)>> {
        self.agent.chances(position)
    }

    fn expect(&mut self, positions: &[Position]) {
        self.agent.expect(positions);
    }

    fn is_symmetric(&self) -> bool {
        self.agent.is_symmetric()
    }

    fn follow(&mut self, game: &Game) {
        self.agent.follow(game);
    }

    fn reply_in_swap2(&mut self, position: &Position) -> Result<Option<Swap2Reply>, NoMove> {
        let reply = self.agent.reply_in_swap2(position);
        if self.halt.is_due() { Err(NoMove::Stop) } else { reply }
    }
}
