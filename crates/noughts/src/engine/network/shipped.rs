//! The weights that come with the library.
//!
//! The page must load quickly, so it is built with `--cfg fetched_weights`. That leaves them all out,
//! and a blank network stands in for each until the page has [supplied](supply) it.

use std::sync::{Arc, LazyLock, OnceLock};

use super::Network;
use super::family::Family;
use super::file::{NetworkWeights, WeightsError};
use super::layout::LENGTH;

static NETWORKS: [OnceLock<Arc<Network>>; Family::ALL.len()] = [const { OnceLock::new() }; _];

/// To it all moves and positions are alike, so the search has only the threats to go by.
static BLANK: LazyLock<Arc<Network>> = LazyLock::new(|| {
    let zeros = NetworkWeights::new(Family::Short, vec![0; LENGTH]);
    Arc::new(Network::new(&zeros.expect("there is one for each weight")))
});

fn built_in(family: Family) -> Option<&'static [u8]> {
    Some(match family {
        _ if cfg!(fetched_weights) => return None,
        Family::Short => include_bytes!("../../../weights/short.bin"),
        Family::Freestyle => include_bytes!("../../../weights/freestyle.bin"),
        Family::Exact => include_bytes!("../../../weights/exact.bin"),
        Family::Renju => include_bytes!("../../../weights/renju.bin"),
    })
}

pub fn shipped(family: Family) -> Arc<Network> {
    match (NETWORKS[family as usize].get(), built_in(family)) {
        (Some(network), _) => network.clone(),
        (None, Some(file)) => load(family, file).expect("the built-in files are of this version"),
        (None, None) => BLANK.clone(),
    }
}

pub fn is_built_in(family: Family) -> bool {
    built_in(family).is_some()
}

/// Takes in the family's file, unless it has done so before.
pub fn supply(family: Family, file: &[u8]) -> Result<(), WeightsError> {
    if NETWORKS[family as usize].get().is_none() {
        load(family, file)?;
    }
    Ok(())
}

fn load(family: Family, file: &[u8]) -> Result<Arc<Network>, WeightsError> {
    let weights = NetworkWeights::read(family, file)?;
    Ok(NETWORKS[family as usize].get_or_init(|| Arc::new(Network::new(&weights))).clone())
}
