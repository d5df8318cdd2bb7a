//! What is quick enough for the page's own thread.

use noughts::classic::closing_message;
use noughts::{Game, Mark, Opener, Position, ReadOptions, Reader, Series};
use serde_json::{Value, json};
use wasm_bindgen::prelude::*;

use crate::view;

#[wasm_bindgen]
pub struct Table(Series);

#[wasm_bindgen]
impl Table {
    /// With no `person`, two people play.
    #[wasm_bindgen(constructor)]
    pub fn new(game: &str, person: Option<String>) -> Result<Table, JsError> {
        let person = person.map(|mark| mark.parse::<Mark>()).transpose()?;
        Ok(Table(Series::new(game.parse()?, person)))
    }

    pub fn play(&mut self, cell: &str) -> Result<(), JsError> {
        Ok(self.0.play(cell.parse()?)?)
    }

    pub fn undo(&mut self) {
        self.0.undo();
    }

    pub fn redo(&mut self) {
        self.0.redo();
    }

    pub fn rewind(&mut self, moves: usize) {
        self.0.rewind(moves);
    }

    pub fn rematch(&mut self) {
        self.0.rematch();
    }

    pub fn state(&self) -> String {
        let (series, game) = (&self.0, self.0.game());
        let state = json!({
            "game": game.to_string(),
            "rules": game.rules().to_string(),
            "moves": view::names(game.moves()),
            "board": view::board(game.position()),
            "closingMessage": game.position().outcome().map(|outcome| closing_message(outcome, series.person())),
            "isComputersTurn": series.is_computers_turn(),
            "canUndo": series.can_undo(),
            "canRedo": series.can_redo(),
            "score": series.score(),
        });
        state.to_string()
    }
}

/// `options` is a JSON object of the reader's options, each as the command line would take it.
pub fn read(
    text: &str,
    options: &str,
) -> Result<(Result<Position, noughts::ReadError>, Vec<noughts::Advice>), JsError> {
    let given: Value = serde_json::from_str(options)?;
    let mut options = ReadOptions::default();
    options.size = given["size"].as_str().map(str::parse).transpose()?;
    options.k = given["k"].as_str().map(str::parse).transpose()?;
    options.marks = given["marks"]
        .as_str()
        .map(str::parse)
        .transpose()
        .map_err(|error| JsError::new(&format!("{error}")))?;
    options.opener = given["first"].as_str().map(str::parse).transpose()?.map(Opener::First);
    let (entry, notes) = Reader::read_one(text, options);
    Ok((entry.into_position(), notes))
}

/// The referee's verdict on a pasted board.
#[wasm_bindgen]
pub fn check(text: &str, options: &str) -> Result<String, JsError> {
    let (position, notes) = read(text, options)?;
    let advice = position.as_ref().err().map(|error| error.advice()).into_iter().chain(&notes);
    let advice: Vec<_> = advice
        .map(|it| json!({"text": it.text(), "cures": it.cures().collect::<Vec<_>>()}))
        .collect();
    let verdict = match &position {
        Ok(position) => position.status().to_string(),
        Err(error) => if error.impossible().is_some() { "Impossible" } else { "Unreadable" }.into(),
    };
    let game = text.parse::<Game>().ok().filter(|game| Ok(game.position()) == position.as_ref());
    let board = position.as_ref().ok().map(view::board);
    Ok(json!({"verdict": verdict, "advice": advice, "board": board, "game": game.map(|it| it.to_string())}).to_string())
}
