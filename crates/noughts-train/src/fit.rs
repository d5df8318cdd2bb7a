//! Gradient descent over games.

use std::cell::RefCell;
use std::collections::HashMap;

use noughts::Rules;
use noughts::training::layout::{LENGTH, UNIT};
use noughts::training::{Family, Replay};
use rand::seq::SliceRandom;
use rand_chacha::ChaCha8Rng;
use rayon::prelude::*;

use crate::adam::Adam;
use crate::lesson::Lesson;
use crate::model::{Losses, Model};
use crate::parameters::Parameters;
use crate::vectors::Aligned;

/// In games, all of one family.
const BATCH: usize = 32;
/// A batch is shared out in parts of a fixed size, so that the result does not depend on the threads.
const PART: usize = 8;
/// The rate rises over so many steps, while the optimiser learns how large the slopes are.
const WARM_UP: f32 = 30.0;
/// A role's own weights learn more slowly and fade faster, which leaves the shared ones all that they can do.
const OWN_RATE: f32 = 0.3;
const SHARED_DECAY: f32 = 0.02;
const OWN_DECAY: f32 = 0.1;

/// Goes through the lessons once for each epoch, at a rate that falls from this one to nothing.
pub fn fit(
    parameters: &mut Parameters,
    lessons: &[&Lesson],
    epochs: usize,
    rate: f32,
    chance: &mut ChaCha8Rng,
) {
    let batches: Vec<_> = (0..epochs).flat_map(|_| shuffled_batches(lessons, chance)).collect();
    let (mut shared, mut own) = (Adam::default(), Family::ALL.map(|_| Adam::default()));
    for (step, (family, batch)) in batches.iter().enumerate() {
        let warmth = ((step + 1) as f32 / WARM_UP).min(1.0);
        let rate = rate * warmth * (1.0 - step as f32 / batches.len() as f32);
        let ((mut gradient, _), index) = (gradient(parameters, *family, batch), *family as usize);
        own[index].step(&mut parameters.own[index], &gradient, OWN_RATE * rate, OWN_DECAY);
        let (first_role, second_role) = gradient.split_at_mut(LENGTH);
        first_role.iter_mut().zip(second_role).for_each(|(sum, slope)| *sum += *slope);
        shared.step(&mut parameters.shared, first_role, rate, SHARED_DECAY);
        parameters.confine(*family);
    }
}

/// On those of the lessons that are the family's.
pub fn losses(parameters: &Parameters, family: Family, lessons: &[&Lesson]) -> Losses {
    let mut total = Losses::default();
    for batch in of_family(family, lessons).chunks(BATCH) {
        total += gradient(parameters, family, batch).1;
    }
    total
}

fn of_family<'a>(family: Family, lessons: &[&'a Lesson]) -> Vec<&'a Lesson> {
    lessons.iter().copied().filter(|lesson| Family::of(lesson.rules) == family).collect()
}

fn shuffled_batches<'a>(
    lessons: &[&'a Lesson],
    chance: &mut ChaCha8Rng,
) -> Vec<(Family, Vec<&'a Lesson>)> {
    let mut batches = Vec::new();
    for family in Family::ALL {
        let mut own = of_family(family, lessons);
        own.shuffle(chance);
        batches.extend(own.chunks(BATCH).map(|batch| (family, batch.to_vec())));
    }
    batches.shuffle(chance);
    batches
}

/// The gradient and the losses, each summed over the positions.
fn gradient(parameters: &Parameters, family: Family, batch: &[&Lesson]) -> (Aligned, Losses) {
    thread_local! {
        /// They are kept, since each learns its patterns as it meets them.
        static REPLAYS: RefCell<HashMap<Rules, Replay>> = RefCell::default();
    }
    let rounded = parameters.rounded(family);
    let mut weights = Aligned::zeros(rounded.len());
    weights.iter_mut().zip(rounded).for_each(|(to, from)| *to = f32::from(from) / UNIT as f32);
    let of_part = |part: &[&Lesson]| {
        let mut model = Model::new(&weights);
        REPLAYS.with_borrow_mut(|replays| {
            for lesson in part {
                let new = || Replay::new(lesson.rules);
                model.learn(lesson, replays.entry(lesson.rules).or_insert_with(new));
            }
        });
        model
    };
    let mut parts: Vec<_> = batch.par_chunks(PART).map(of_part).collect();
    let mut whole = parts.pop().expect("a batch has a game");
    for part in parts {
        whole.gradient.iter_mut().zip(&*part.gradient).for_each(|(sum, slope)| *sum += slope);
        whole.losses += part.losses;
    }
    (whole.gradient, whole.losses)
}
