//! Solves 3x3 into a small table, and rates a player that reads it: `cargo run --example table`.

use std::collections::HashMap;

use noughts::{Level, Limits, Match, Player, Position, Rules, RulesError, Solver};

fn main() -> Result<(), RulesError> {
    let mut solver = Solver::new(Limits::default());
    let entry = |position: Position| Some((position.key(), solver.solve(&position).best()?));
    let table: HashMap<_, _> = Rules::CLASSIC.unique_positions()?.filter_map(entry).collect();
    println!("{} positions stand for all.", table.len());

    let look_up = |position: &Position| {
        let (canonical, symmetry) = position.canonical();
        symmetry.inverse().apply(table[&canonical.key()])
    };
    print!("{}", Match::new(Rules::CLASSIC).play(|| look_up, || Player::new(Level::Hard, 0)));
    Ok(())
}
