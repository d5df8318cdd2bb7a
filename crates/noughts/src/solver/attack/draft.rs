//! A step as it is being put together, and the zones that its answers add up to.

use super::book::{Entry, Ground, Sequel};
use crate::rules::bits::Bits;
use crate::solver::proof::zones::Zones;
use crate::solver::state::{Move, PASS, cell_of};

/// A proved win, with the extra marks of the defender's that it allows.
#[derive(Clone, Copy)]
pub struct Win<const N: usize> {
    /// Its move is a pass if the defender is to move.
    pub sequel: Sequel,
    pub zones: Zones<N>,
}

impl<const N: usize> Win<N> {
    pub fn completing(played: Move) -> Self {
        Win { sequel: Sequel { played, ground: Ground::Line }, zones: Zones::of(cell_of(played)) }
    }

    /// The attacker's move, and then this win.
    pub fn after(self, played: Move) -> Self {
        let zones = self.zones.and(Zones::of(cell_of(played)));
        Win { sequel: Sequel { played, ..self.sequel }, zones }
    }
}

pub struct Draft<const N: usize> {
    /// The defender's moves that have no answer yet.
    pub open: Bits<N>,
    pub zones: Zones<N>,
    answers: Vec<(Bits<N>, Sequel)>,
}

impl<const N: usize> Draft<N> {
    pub fn new(empty: Bits<N>, counterplay: Zones<N>) -> Self {
        Draft { open: empty, zones: counterplay, answers: Vec::new() }
    }

    /// Takes in a win that was found with the defender's marks in the cells `own`, and has it answer
    /// the `others` too. Those must lie outside its zone, and use up one of the marks that it allows.
    pub fn add_for(&mut self, own: Bits<N>, others: Bits<N>, win: Win<N>) {
        debug_assert!(!others.meets(win.zones.inner), "a win answers no other move in its zone");
        let spent = others.only_if(win.sequel.ground != Ground::Line);
        self.zones = self.zones.and(win.zones.after_spending(spent));
        let defences = (own | others) & self.open;
        self.open = self.open - defences;
        if defences.any() {
            self.answers.push((defences, win.sequel));
        }
    }

    /// Those that the win could answer too.
    pub fn others(&self, own: Bits<N>, win: &Win<N>) -> Bits<N> {
        self.open - own - win.zones.inner
    }

    /// Has the win answer all that it can.
    pub fn add(&mut self, own: Bits<N>, win: Win<N>) {
        self.add_for(own, self.others(own, &win), win);
    }

    /// The same for a win that was found after a pass. A fork is checked against each move by itself, so
    /// it uses up no mark. It only brings the defender's lines a mark nearer, and `far` has the cells of
    /// those that are four short.
    pub fn add_after_pass(&mut self, win: Win<N>, far: Bits<N>) {
        let outer = self.zones.outer | far;
        self.add(Bits::NONE, win);
        if let Ground::Fork(_) = win.sequel.ground {
            self.zones.outer = outer;
        }
    }

    /// The answer to the most moves goes last, and names none.
    pub fn entries(&self) -> impl Iterator<Item = Entry> {
        debug_assert!(!self.open.any(), "every move has an answer");
        let widest = self.answers.iter().max_by_key(|(defences, _)| defences.len());
        let (rest, sequel) = *widest.expect("the defender has a move");
        let named = self.answers.iter().filter(move |(defences, _)| *defences != rest);
        let each = |&(defences, sequel): &(Bits<N>, Sequel)| {
            defences.iter().map(move |bit| Entry { defence: bit as Move, sequel })
        };
        named.flat_map(each).chain([Entry { defence: PASS, sequel }])
    }
}
