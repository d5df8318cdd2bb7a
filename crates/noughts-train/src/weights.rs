//! The file of weights, as the engine has it built in.

use std::fs;
use std::path::Path;
use std::sync::Arc;

use anyhow::Context;
use noughts::training::{Network, UNIT, layout};

fn bytes(path: &Path) -> anyhow::Result<[u8; 2 * layout::LENGTH]> {
    let bytes = fs::read(path).with_context(|| format!("cannot open {}", path.display()))?;
    bytes
        .try_into()
        .ok()
        .with_context(|| format!("{} holds no network of this shape", path.display()))
}

pub fn network(path: &Path) -> anyhow::Result<Arc<Network>> {
    Ok(Arc::new(Network::new(&bytes(path)?)))
}

pub fn read(path: &Path) -> anyhow::Result<Vec<f32>> {
    Ok(bytes(path)?
        .as_chunks()
        .0
        .iter()
        .map(|&pair| f32::from(i16::from_le_bytes(pair)) / UNIT)
        .collect())
}

pub fn write(path: &Path, weights: &[f32]) -> anyhow::Result<()> {
    let bytes: Vec<u8> =
        weights.iter().flat_map(|it| ((it * UNIT).round() as i16).to_le_bytes()).collect();
    fs::write(path, bytes).with_context(|| format!("cannot write {}", path.display()))
}
