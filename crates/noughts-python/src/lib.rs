//! The native half of the Python package. `python/noughts` adds result types, pictures and docs.

mod arena;
mod batch;
mod callable;
mod classic;
mod convert;
mod errors;
mod labels;
mod listing;
mod planes;
mod policy;
mod position;
mod proofs;
mod reading;
mod search;
mod signals;
mod split;
mod values;

use pyo3::prelude::*;

#[pymodule]
mod _engine {
    use std::ffi::OsString;

    use pyo3::prelude::*;

    #[pymodule_export]
    use crate::arena::{Conditions, Opponent};
    #[pymodule_export]
    use crate::batch::Batch;
    #[pymodule_export]
    use crate::classic::{
        allows_move, framed, is_filled, next_move, play, ttt_check, winning_message,
    };
    #[pymodule_export]
    use crate::errors::{
        Error, Hung, IllegalMoveError, ImpossibleError, NotationWarning, UnreadableError,
    };
    #[pymodule_export]
    use crate::labels::{label_games, label_observations};
    #[pymodule_export]
    use crate::listing::{cell_name, positions, read_all, sample, symmetries};
    #[pymodule_export]
    use crate::position::Position;
    #[pymodule_export]
    use crate::proofs::verify;
    #[pymodule_export]
    use crate::search::{Solver, choose};
    #[pymodule_export]
    use crate::split::Split;

    #[pymodule_export]
    const VERSION: &str = env!("CARGO_PKG_VERSION");

    #[pymodule_export]
    const MEMORY_MIB: usize = noughts_host::limits::MEMORY_MIB;
    #[pymodule_export]
    const PLAYER_TIMEOUT: f64 = noughts_host::limits::PLAYER_TIMEOUT.as_secs_f64();

    #[pyfunction]
    fn run_program(py: Python, arguments: Vec<OsString>) -> u8 {
        py.detach(|| noughts_cli::run(arguments))
    }
}
