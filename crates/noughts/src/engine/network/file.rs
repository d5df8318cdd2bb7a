//! A file of weights: a line such as `noughts network 3 renju`, and then a signed byte for each weight
//! of each of the family's roles, as the [`layout`] has them.

use super::family::Family;
use super::layout::{self, MOST_IN_A_KERNEL};

/// A change to the layout, or to what its weights mean, needs a new one.
const VERSION: u32 = 3;

#[derive(Debug, PartialEq, Eq, thiserror::Error)]
pub enum WeightsError {
    #[error("it does not start with {0:?}, so it is of another version or for other rules")]
    Heading(String),
    #[error("it has {found} weights where {expected} are needed, so it is damaged")]
    Length { found: usize, expected: usize },
    #[error("a gate's or a kernel's weight is beyond {MOST_IN_A_KERNEL}, so it is damaged")]
    Range,
}

/// A family's weights, one role after another.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct NetworkWeights {
    family: Family,
    values: Vec<i8>,
}

fn heading(family: Family) -> String {
    format!("noughts network {VERSION} {}\n", family.name())
}

impl NetworkWeights {
    pub fn new(family: Family, values: Vec<i8>) -> Result<NetworkWeights, WeightsError> {
        let expected = family.roles() * layout::LENGTH;
        if values.len() != expected {
            return Err(WeightsError::Length { found: values.len(), expected });
        }
        let roles = values.chunks(layout::LENGTH);
        let mut kernels = roles.flat_map(|role| &role[layout::GATES..layout::CONTEXT_BIAS]);
        if kernels.any(|weight| !(-MOST_IN_A_KERNEL..=MOST_IN_A_KERNEL).contains(weight)) {
            return Err(WeightsError::Range);
        }
        Ok(NetworkWeights { family, values })
    }

    pub fn read(family: Family, file: &[u8]) -> Result<NetworkWeights, WeightsError> {
        let heading = heading(family);
        let body = file.strip_prefix(heading.as_bytes()).ok_or(WeightsError::Heading(heading))?;
        NetworkWeights::new(family, body.iter().map(|byte| byte.cast_signed()).collect())
    }

    pub fn to_file(&self) -> Vec<u8> {
        let body = self.values.iter().map(|weight| weight.cast_unsigned());
        heading(self.family).bytes().chain(body).collect()
    }

    pub(super) fn of_side(&self, side: usize) -> &[i8] {
        &self.values[side % self.family.roles() * layout::LENGTH..][..layout::LENGTH]
    }
}
