/// A game of self-play, as one line of JSON.
#[derive(serde::Serialize, serde::Deserialize)]
pub struct Record {
    pub game: String,
    /// Before each move, the search's best move and its score. The opening has none.
    pub searches: Vec<Option<(String, i32)>>,
}
