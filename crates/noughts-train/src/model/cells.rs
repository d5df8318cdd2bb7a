//! The features of each view that a game's cells have, and the slopes of the loss by them.

use std::collections::HashMap;

use noughts::training::layout::{self, FEATURES, FIRST_RAY, HALF, HALF_FACTORS};
use noughts::training::{POINTS, Point, Replay, View, point_of};

use super::Model;
use super::lines::Lines;
use crate::lesson::Lesson;
use crate::vectors::{add, add_products, clip, part, part_mut, stop_at_clipped};

pub const TOP: f32 = layout::MOST_IN_A_FACTOR as f32 / layout::UNIT as f32;
/// About how many new views a move makes.
const VIEWS_A_MOVE: usize = 24;

/// As X sees a cell, and as O does.
#[derive(Clone, Copy)]
#[repr(align(64))]
pub struct Features(pub [[f32; HALF]; 2]);

impl Features {
    const ZERO: Features = Features([[0.0; HALF]; 2]);

    /// With that side's half first.
    #[inline(always)]
    pub fn seen_by(&self, side: usize) -> [f32; FEATURES] {
        *part([self.0[side], self.0[side ^ 1]].as_flattened(), 0)
    }

    #[inline(always)]
    pub fn from_view_of(side: usize, seen: &[f32]) -> Features {
        Features([*part(seen, side * HALF), *part(seen, (side ^ 1) * HALF)])
    }

    #[inline(always)]
    pub fn add(&mut self, scale: f32, other: &Features) {
        for side in 0..2 {
            add(&mut self.0[side], scale, &other.0[side]);
        }
    }
}

pub struct Viewed {
    pub view: View,
    /// By side, and clipped.
    factors: [[f32; HALF_FACTORS]; 2],
    pub features: Features,
    pub slopes: Features,
}

impl Viewed {
    #[inline(always)]
    fn blank(view: View) -> Viewed {
        Viewed { view, factors: [[0.0; _]; 2], features: Features::ZERO, slopes: Features::ZERO }
    }

    #[inline(always)]
    fn new(view: View, model: &mut Model) -> Viewed {
        let mut viewed = Viewed::blank(view);
        for side in 0..2 {
            let (role, mut factors) = (model.role(side), [0.0; HALF_FACTORS]);
            for row in rows_of(view, side) {
                add(&mut factors, 1.0, part(role.weights, row));
            }
            clip(&mut factors, TOP);
            add_products(&mut viewed.features.0[side], part(&factors, 0), part(&factors, HALF));
            model.rounding.apply(&mut viewed.features.0[side]);
            viewed.factors[side] = factors;
        }
        viewed
    }

    #[inline(always)]
    fn pass_back(&self, model: &mut Model) {
        for (side, (factors, slopes)) in self.factors.iter().zip(&self.slopes.0).enumerate() {
            let (role, mut by_factors) = (model.role(side), [0.0; HALF_FACTORS]);
            add_products(part_mut(&mut by_factors, 0), slopes, part(factors, HALF));
            add_products(part_mut(&mut by_factors, HALF), slopes, part(factors, 0));
            stop_at_clipped(&mut by_factors, factors, TOP);
            for row in rows_of(self.view, side) {
                add(part_mut(role.gradient, row), 1.0, &by_factors);
            }
        }
    }
}

/// The slopes by the pooled features are the same for every cell on the board. So a cell need not be
/// visited at each position: it gets their running total when it goes, less that from when it came.
pub struct Cells {
    /// The first is for what is taken or off the board, and has no features.
    viewed: Vec<Viewed>,
    indices: HashMap<View, usize>,
    /// By point, an index of `viewed`.
    current: Vec<usize>,
    when_empty: Vec<usize>,
    pooled: Features,
    pooled_slopes: Features,
    pub(super) lines: Lines,
}

/// The number of a pair's row, or of a ray's among the rays', for one side's weights.
#[inline(always)]
pub fn row_for(side: usize, code: u8) -> usize {
    code.rotate_left(4 * side as u32).into()
}

/// Where the view's twelve rows start in one side's weights.
#[inline(always)]
fn rows_of(view: View, side: usize) -> impl Iterator<Item = usize> {
    let pairs = view.shape.into_iter().map(move |pair| row_for(side, pair));
    let rays = view.rays.into_iter().map(move |ray| FIRST_RAY + row_for(side, ray));
    pairs.chain(rays).map(|row| layout::EMBEDDING + row * HALF_FACTORS)
}

impl Cells {
    /// Those of the empty board.
    #[inline(always)]
    pub fn new(lesson: &Lesson, replay: &Replay, model: &mut Model) -> Cells {
        let (zero, expected) = (Features::ZERO, VIEWS_A_MOVE * lesson.moves.len());
        let mut cells = Cells {
            viewed: Vec::with_capacity(expected),
            indices: HashMap::with_capacity(expected),
            current: vec![0; POINTS],
            when_empty: Vec::new(),
            pooled: zero,
            pooled_slopes: zero,
            lines: Lines::new(lesson.rules.size(), model.rounding),
        };
        cells.viewed.push(Viewed::blank(View::default()));
        for point in lesson.rules.size().cells().map(point_of) {
            cells.current[point] = cells.index_of(replay.view(point), model);
        }
        cells.when_empty = cells.current.clone();
        cells
    }

    /// The sum of the features, less the empty board's.
    pub fn pooled(&self) -> &Features {
        &self.pooled
    }

    #[inline(always)]
    pub fn add_pooled_slopes(&mut self, scale: f32, slopes: &Features) {
        self.pooled_slopes.add(scale, slopes);
    }

    /// The point may be off the board, or wrap round.
    #[inline(always)]
    pub fn at(&mut self, point: Point) -> &mut Viewed {
        &mut self.viewed[self.current[point % POINTS]]
    }

    #[inline(always)]
    pub fn play(&mut self, point: Point, replay: &mut Replay, model: &mut Model) {
        self.exchange(point, 0, model);
        for (point, view) in replay.play(point) {
            if view != self.at(point).view {
                let new = self.index_of(view, model);
                self.exchange(point, new, model);
            }
        }
    }

    /// Ends the game, and adds to the gradient of the embedding.
    #[inline(always)]
    pub fn pass_back(mut self, model: &mut Model) {
        for point in 0..POINTS {
            self.exchange(point, self.when_empty[point], model);
        }
        for viewed in &self.viewed[1..] {
            viewed.pass_back(model);
        }
    }

    #[inline(always)]
    fn exchange(&mut self, point: Point, new: usize, model: &mut Model) {
        let old = std::mem::replace(&mut self.current[point], new);
        if let Ok([old, new]) = self.viewed.get_disjoint_mut([old, new]) {
            self.pooled.add(-1.0, &old.features);
            self.pooled.add(1.0, &new.features);
            old.slopes.add(1.0, &self.pooled_slopes);
            new.slopes.add(-1.0, &self.pooled_slopes);
            self.lines.add(-1.0, point, old, model);
            self.lines.add(1.0, point, new, model);
        }
    }

    #[inline(always)]
    fn index_of(&mut self, view: View, model: &mut Model) -> usize {
        let index = *self.indices.entry(view).or_insert(self.viewed.len());
        if index == self.viewed.len() {
            self.viewed.push(Viewed::new(view, model));
        }
        index
    }
}
