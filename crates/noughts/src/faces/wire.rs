//! How data crosses to another language.

use std::fmt::{self, Display};
use std::str::FromStr;

use serde::{Deserialize, Deserializer, Serialize, Serializer};

use crate::notation::{Transcript, game};
use crate::{Cell, Game, ParseError, PartialRules};

/// Declares data that crosses to another language, and has its TypeScript type made on request.
macro_rules! shared {
    ($($item:item)*) => {$(
        #[derive(Clone, Debug, PartialEq, serde::Serialize, serde::Deserialize)]
        #[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
        $item
    )*};
}
pub(super) use shared;

/// A cell, a board or a game, which travels in its notation.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Written<T>(pub T);

#[cfg(feature = "typescript")]
impl<T> ts_rs::TS for Written<T> {
    type WithoutGenerics = String;
    type OptionInnerType = Self;

    fn name(config: &ts_rs::Config) -> String {
        String::name(config)
    }

    fn inline(config: &ts_rs::Config) -> String {
        String::inline(config)
    }
}

impl<T: Display> Serialize for Written<T> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_str(&self.0)
    }
}

impl<'de, T: FromStr<Err: Display>> Deserialize<'de> for Written<T> {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        String::deserialize(deserializer)?.parse().map(Written).map_err(serde::de::Error::custom)
    }
}

/// A game that may start from a problem, with any number of each side's marks.
#[derive(Clone, Debug, PartialEq)]
pub struct PosedGame(pub Game);

impl Display for PosedGame {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.fmt(f)
    }
}

impl FromStr for PosedGame {
    type Err = ParseError;

    fn from_str(text: &str) -> Result<PosedGame, ParseError> {
        let written = Transcript { may_be_posed: true, ..game::parse(text)? };
        written.replay(PartialRules::default(), None).map(PosedGame)
    }
}

pub(super) fn written(cells: &[Cell]) -> Vec<Written<Cell>> {
    cells.iter().copied().map(Written).collect()
}
