//! What takes time, and so runs in a worker. The page cancels it by ending the worker.

use std::time::Duration;

use noughts::{Game, Limits, MoveResult, Player, ReviewedMove, Solver};
use serde_json::json;
use wasm_bindgen::prelude::*;

use crate::{table, view};

fn solver(seconds: u64) -> Solver {
    Solver::new(Limits::default().memory(128).timeout(Duration::from_secs(seconds)))
}

#[wasm_bindgen]
pub fn choose(game: &str, level: &str, seed: u32) -> Result<String, JsError> {
    let choice = Player::new(level.parse()?, seed.into()).choose(game.parse::<Game>()?.position());
    Ok(json!(choice.map(|it| json!({"cell": it.cell().to_string(), "hint": it.hint()})))
        .to_string())
}

#[wasm_bindgen]
pub fn analyze(text: &str, options: &str) -> Result<String, JsError> {
    let analysis = solver(2).analyze(&table::read(text, options)?.0?);
    let entry = |it: &MoveResult| json!({"cell": it.cell().to_string(), "words": it.to_string(), "brief": it.brief()});
    let moves: Vec<_> = analysis.moves().iter().map(entry).collect();
    Ok(json!({"result": analysis.result().map(|it| it.to_string()), "moves": moves}).to_string())
}

#[wasm_bindgen]
pub fn review(game: &str) -> Result<String, JsError> {
    let review = solver(3).review(&game.parse()?);
    let entry = |it: &ReviewedMove| {
        json!({
            "cell": it.cell().to_string(),
            "player": it.player().name(),
            "mistake": it.is_mistake(),
            "better": view::names(it.better()),
            "line": view::names(it.line()),
            "comment": it.comment(),
        })
    };
    let moves: Vec<_> = review.moves().iter().map(entry).collect();
    Ok(json!({"summary": review.summary(), "keyMove": review.key_move(), "moves": moves})
        .to_string())
}
