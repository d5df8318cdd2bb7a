//! The library as the page uses it. Data crosses as JSON, in the shapes of `noughts::faces`.

#![expect(missing_docs, reason = "each item is a door to one in `noughts::faces`")]

use std::ops::ControlFlow;

use noughts::faces::{self, Question, Scene, Verdict};
use noughts::{Effort, KeptEngine, Opener, ReadOptions, Swap2};
use serde_json::{Value, from_str, to_string};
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

    /// With no `state`, from its start.
    #[wasm_bindgen(js_name = beginSwap2)]
    pub fn begin_swap2(&mut self, state: Option<String>) -> Result<(), JsError> {
        let fresh = Swap2::new(self.0.series().game().rules())?;
        self.0.set_swap2(state.as_deref().map_or(Ok(Some(fresh)), from_str)?);
        Ok(())
    }

    /// The page only keeps it, to outlast a reload.
    #[wasm_bindgen(js_name = swap2State)]
    pub fn swap2_state(&self) -> Result<String, JsError> {
        Ok(to_string(&self.0.series().swap2())?)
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

/// `options` is a JSON object of the reader's options, each as the command line would take it.
#[wasm_bindgen]
pub fn check(text: &str, options: &str) -> Result<String, JsError> {
    let given: Value = from_str(options)?;
    let mut options = ReadOptions::default();
    options.size = given["size"].as_str().map(str::parse).transpose()?;
    options.k = given["k"].as_str().map(str::parse).transpose()?;
    options.rule = given["rule"].as_str().map(str::parse).transpose()?;
    options.marks = given["marks"].as_str().map(str::parse).transpose()?;
    options.opener = given["first"].as_str().map(str::parse).transpose()?.map(Opener::First);
    Ok(to_string(&Verdict::on(text, options))?)
}
