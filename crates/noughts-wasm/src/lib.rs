//! The library as the page uses it. Answers are JSON, whose types are in `web/src/engine.ts`.

mod search;
mod table;
mod view;
