//! The weights that come with the library.

use std::sync::{Arc, OnceLock};

use super::Network;
use super::family::Family;
use super::file::{NetworkWeights, WeightsError};

static NETWORKS: [OnceLock<Arc<Network>>; Family::ALL.len()] = [const { OnceLock::new() }; _];

fn built_in(family: Family) -> Option<&'static [u8]> {
    Some(match family {
        Family::Short => include_bytes!("../../../weights/short.bin"),
        Family::Freestyle => include_bytes!("../../../weights/freestyle.bin"),
        Family::Exact => include_bytes!("../../../weights/exact.bin"),
        Family::Renju => include_bytes!("../../../weights/renju.bin"),
        Family::Long => include_bytes!("../../../weights/long.bin"),
    })
}

pub fn shipped(family: Family) -> Arc<Network> {
    match (NETWORKS[family as usize].get(), built_in(family)) {
        (Some(network), _) => network.clone(),
        (None, Some(file)) => load(family, file).expect("the built-in files are of this version"),
        (None, None) => shipped(Family::Short),
    }
}

fn load(family: Family, file: &[u8]) -> Result<Arc<Network>, WeightsError> {
    let weights = NetworkWeights::read(family, file)?;
    Ok(NETWORKS[family as usize].get_or_init(|| Arc::new(Network::new(&weights))).clone())
}
