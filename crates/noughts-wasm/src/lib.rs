//! The library as the page uses it. Data crosses as JSON, in the shapes of `noughts::faces`.

#![expect(missing_docs, reason = "each item is a door to one in `noughts::faces`")]

use std::ops::ControlFlow;

use noughts::faces::{self, PosedGame, Question, Scene};
use noughts::{Effort, KeptEngine, Swap2, Variations};
use serde_json::{from_str, to_string};
use wasm_bindgen::prelude::*;

#[wasm_bindgen]
pub struct Table(faces::Table);

#[wasm_bindgen]
impl Table {
    /// With no `level`, two people play.
    #[wasm_bindgen(constructor)]
    pub fn new(
        game: &str,
        level: Option<String>,
        strength: u8,
        side: &str,
        seed: u32,
    ) -> Result<Table, JsError> {
        let seats = level.map(|level| level.parse()).transpose()?.zip(Some(side.parse()?));
        let effort = Effort { strength: Some(strength), ..Effort::default() };
        Ok(Table(faces::Table::new(game.parse()?, seats, seed.into(), effort)))
    }

    #[wasm_bindgen(js_name = beginSwap2)]
    pub fn begin_swap2(&mut self) -> Result<(), JsError> {
        self.0.set_swap2(Some(Swap2::new(self.0.series().game().rules())?));
        Ok(())
    }

    /// The page only keeps it, to outlast a reload.
    pub fn memory(&self) -> Result<String, JsError> {
        Ok(to_string(&self.0.series().memory())?)
    }

    pub fn recall(&mut self, memory: &str) -> Result<(), JsError> {
        self.0.recall(from_str(memory)?);
        Ok(())
    }

    pub fn study(&self) -> Study {
        Study(self.0.study())
    }

    pub fn act(&mut self, action: &str) -> Result<(), JsError> {
        self.0.act(from_str(action)?);
        Ok(())
    }

    /// The page only carries each to a worker and back.
    pub fn questions(&self) -> Result<Vec<String>, JsError> {
        Ok(self.0.questions().iter().map(to_string).collect::<Result<_, _>>()?)
    }

    pub fn hear(&mut self, question: &str, answer: &str) -> Result<(), JsError> {
        self.0.hear(&from_str(question)?, from_str(answer)?);
        Ok(())
    }

    pub fn scene(&self) -> Result<String, JsError> {
        Ok(to_string(&Scene::new(&self.0))?)
    }
}

#[wasm_bindgen]
pub struct Study(faces::Study);

#[wasm_bindgen]
impl Study {
    #[wasm_bindgen(constructor)]
    pub fn new(game: &str) -> Result<Study, JsError> {
        let PosedGame(game) = game.parse()?;
        Ok(Study(faces::Study::new(Variations::of(&game), Effort::default())))
    }

    #[wasm_bindgen(js_name = fromRecord)]
    pub fn from_record(record: &str) -> Option<Study> {
        faces::Study::from_record(record).map(Study)
    }

    pub fn record(&self) -> String {
        self.0.record()
    }

    pub fn sgf(&self, rows: &str) -> Result<String, JsError> {
        Ok(self.0.tree().to_sgf(rows.parse()?))
    }

    pub fn take(&mut self, step: &str) -> Result<(), JsError> {
        self.0.take(from_str(step)?);
        Ok(())
    }

    pub fn questions(&self) -> Result<Vec<String>, JsError> {
        Ok(self.0.questions().iter().map(to_string).collect::<Result<_, _>>()?)
    }

    pub fn hear(&mut self, question: &str, answer: &str) -> Result<(), JsError> {
        self.0.hear(&from_str(question)?, from_str(answer)?);
        Ok(())
    }

    pub fn scene(&self) -> Result<String, JsError> {
        Ok(to_string(&self.0.scene())?)
    }
}

/// The name of the file of weights that the question's answer needs, if it needs one.
#[wasm_bindgen(js_name = missingWeights)]
pub fn missing_weights(question: &str) -> Result<Option<String>, JsError> {
    Ok(from_str::<Question>(question)?.missing_weights().map(String::from))
}

/// Whether these are the weights that the question needs, and whole.
#[wasm_bindgen(js_name = acceptsWeights)]
pub fn accepts_weights(question: &str, weights: &[u8]) -> Result<bool, JsError> {
    Ok(from_str::<Question>(question)?.supply(weights).is_ok())
}

/// This takes time, and so runs in a worker. The page cancels it by ending the worker.
#[wasm_bindgen]
pub fn answer(question: &str, weights: Option<Vec<u8>>) -> Result<String, JsError> {
    static KEPT: KeptEngine = KeptEngine::new();
    let question: Question = from_str(question)?;
    if let Some(weights) = weights {
        question.supply(&weights)?;
    }
    Ok(to_string(&question.answer(&KEPT, |_| ControlFlow::Continue(())))?)
}

/// The question of where each move of a game's position leads.
#[wasm_bindgen(js_name = askOutcomes)]
pub fn ask_outcomes(game: &str) -> Result<String, JsError> {
    Ok(to_string(&Question::outcomes(game.parse()?))?)
}

#[wasm_bindgen(js_name = isBrief)]
pub fn is_brief(question: &str) -> Result<bool, JsError> {
    Ok(from_str::<Question>(question)?.is_brief())
}

/// The game that follows a link's `#`.
#[wasm_bindgen(js_name = gameInLink)]
pub fn game_in_link(fragment: &str) -> String {
    faces::game_in_link(fragment)
}
