//! Random games on one core: `cargo bench -p noughts --bench games`.

use divan::Bencher;
use divan::counter::ItemsCount;
use noughts::{Game, Level, Player};

fn main() {
    divan::main();
}

#[divan::bench(args = ["3x3k3", "15x15k5"], sample_size = 1000)]
fn random_games(bencher: Bencher, rules: &str) {
    let rules = rules.parse().unwrap();
    let mut player = Player::new(Level::Easy, 1);
    bencher.counter(ItemsCount::new(1_usize)).bench_local(|| {
        let mut game = Game::new(rules);
        while let Some(choice) = player.choose(game.position()) {
            game.play(choice.cell()).unwrap();
        }
        game.position().outcome().unwrap()
    });
}
