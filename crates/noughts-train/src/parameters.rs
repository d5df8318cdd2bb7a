//! What is learned. A role's weights are those that all share plus its own, so that the families with
//! few games learn from the others'.

use std::sync::Arc;

use noughts::Rules;
use noughts::training::layout::{self, FIRST_RAY, HALF_FACTORS, LENGTH, MOST_IN_A_KERNEL, UNIT};
use noughts::training::{Family, Network, NetworkWeights};
use rand::RngExt;
use rand_chacha::ChaCha8Rng;

#[derive(serde::Serialize, serde::Deserialize)]
pub struct Parameters {
    pub shared: Vec<f32>,
    /// By family, one role after another.
    pub own: [Vec<f32>; Family::ALL.len()],
}

/// Gates and contexts start a little open, or no slope would pass through them.
fn first_middle(index: usize) -> f32 {
    match index {
        layout::GATES..layout::KERNELS => 0.15,
        layout::CONTEXT_BIAS..layout::FIRST_LAYER => 0.2,
        _ => 0.0,
    }
}

/// How far from that a weight may start.
fn first_spread(index: usize) -> f32 {
    const RAY_EMBEDDING: usize = layout::EMBEDDING + FIRST_RAY * HALF_FACTORS;
    match index {
        // Most pairs never arise, and zeros compress.
        ..RAY_EMBEDDING | layout::KERNELS..layout::CONTEXT_BIAS | layout::NEARNESS.. => 0.0,
        RAY_EMBEDDING..layout::GATES => 0.12,
        layout::GATES..layout::KERNELS => 0.05,
        _ => 0.15,
    }
}

/// The greatest that the engine can hold, in its integers.
fn limit(index: usize) -> f32 {
    let is_small = (layout::GATES..layout::CONTEXT_BIAS).contains(&index);
    if is_small { MOST_IN_A_KERNEL.into() } else { i8::MAX.into() }
}

impl Parameters {
    pub fn random(chance: &mut ChaCha8Rng) -> Parameters {
        let first =
            |index| first_middle(index) + first_spread(index) * chance.random_range(-1.0..1.0);
        Parameters {
            shared: (0..LENGTH).map(first).collect(),
            own: Family::ALL.map(|family| vec![0.0; family.roles() * LENGTH]),
        }
    }

    /// The family's weights as the engine would have them. Fitting goes by these too, so that it makes
    /// up for their rounding.
    pub fn rounded(&self, family: Family) -> Vec<i8> {
        let mut rounded = Vec::with_capacity(family.roles() * LENGTH);
        for role in self.own[family as usize].chunks(LENGTH) {
            rounded.extend(role.iter().zip(&self.shared).enumerate().map(|(at, (own, shared))| {
                let scaled = ((own + shared) * UNIT as f32).clamp(-limit(at), limit(at));
                (scaled + 0.5_f32.copysign(scaled)) as i8
            }));
        }
        rounded
    }

    /// Holds the family's weights within their limits. One that strayed beyond could never stop, since
    /// going further would change nothing.
    pub fn confine(&mut self, family: Family) {
        for role in self.own[family as usize].chunks_mut(LENGTH) {
            for (at, (own, shared)) in role.iter_mut().zip(&mut self.shared).enumerate() {
                let limit = limit(at) / UNIT as f32;
                *shared = shared.clamp(-limit, limit);
                *own = own.clamp(-limit - *shared, limit - *shared);
            }
        }
    }

    pub fn weights(&self, family: Family) -> NetworkWeights {
        NetworkWeights::new(family, self.rounded(family)).expect("they are within their limits")
    }

    pub fn networks(&self) -> Networks {
        Networks(Family::ALL.map(|family| Arc::new(Network::new(&self.weights(family)))))
    }
}

#[derive(Clone)]
pub struct Networks(pub [Arc<Network>; Family::ALL.len()]);

impl Networks {
    pub fn of(&self, rules: Rules) -> Arc<Network> {
        self.0[Family::of(rules) as usize].clone()
    }
}
