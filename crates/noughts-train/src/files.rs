//! What a course keeps on disk. A file is there whole or not at all, so a course can be stopped at any moment.

use std::fs::{self, File};
use std::io::{Read, Write};
use std::path::{Path, PathBuf};
use std::sync::Arc;

use anyhow::Context;
use flate2::Compression;
use flate2::read::GzDecoder;
use flate2::write::GzEncoder;
use noughts::training::{Family, Network, NetworkWeights};
use serde::Serialize;
use serde::de::DeserializeOwned;

use crate::parameters::Parameters;

/// Of the games and the parameters. It is part of their names.
const VERSION: u32 = 3;

pub fn path_of(folder: &Path, name: &str) -> PathBuf {
    folder.join(format!("{name}.v{VERSION}.json.gz"))
}

/// What is stored there; or else what `make` makes, which is stored.
pub fn kept<T: Serialize + DeserializeOwned>(
    path: &Path,
    make: impl FnOnce() -> anyhow::Result<T>,
) -> anyhow::Result<T> {
    if path.exists() {
        let cure =
            || format!("cannot read {}: delete it, and it will be made again", path.display());
        return read(path).with_context(cure);
    }
    let (made, mut packed) = (make()?, GzEncoder::new(Vec::new(), Compression::default()));
    packed.write_all(&serde_json::to_vec(&made)?)?;
    write(path, &packed.finish()?)?;
    Ok(made)
}

fn read<T: DeserializeOwned>(path: &Path) -> anyhow::Result<T> {
    let mut text = String::new();
    GzDecoder::new(File::open(path)?).read_to_string(&mut text)?;
    Ok(serde_json::from_str(&text)?)
}

pub fn write(path: &Path, bytes: &[u8]) -> anyhow::Result<()> {
    let unfinished = path.with_extension("unfinished");
    let written = fs::write(&unfinished, bytes).and_then(|()| fs::rename(&unfinished, path));
    written.with_context(|| format!("cannot write {}", path.display()))
}

fn weights_path(folder: &Path, family: Family) -> PathBuf {
    folder.join(family.name()).with_extension("bin")
}

/// A file for each family, as the engine has them built in.
pub fn write_weights(folder: &Path, parameters: &Parameters) -> anyhow::Result<()> {
    fs::create_dir_all(folder).with_context(|| format!("cannot make {}", folder.display()))?;
    let write =
        |family| write(&weights_path(folder, family), &parameters.weights(family).to_file());
    Family::ALL.into_iter().try_for_each(write)
}

pub fn read_network(folder: &Path, family: Family) -> anyhow::Result<Arc<Network>> {
    let path = weights_path(folder, family);
    let read = || anyhow::Ok(NetworkWeights::read(family, &fs::read(&path)?)?);
    let weights = read().with_context(|| format!("cannot use {}", path.display()))?;
    Ok(Arc::new(Network::new(&weights)))
}
