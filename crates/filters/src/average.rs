//! Statistics over time, taken one step at a time.

use blockyard_mesh::{ArrayView, Shape, Shaped};
use rayon::prelude::*;

use crate::numbers::{Numbers, chunk_lengths};
use crate::recipe::{Floats, Recipe, float_type};

const CHUNK: usize = 1 << 14;

/// The trapezoid rule's weight for each step. Without a time for each, or where time does not rise,
/// all weigh the same.
pub fn time_weights(times: &[Option<f64>]) -> Vec<f64> {
    match times.iter().copied().collect::<Option<Vec<_>>>() {
        Some(times)
            if times.len() > 1 && times.is_sorted_by(|a, b| a < b) && times.iter().all(|time| time.is_finite()) =>
        {
            (0..times.len()).map(|at| times[(at + 1).min(times.len() - 1)] - times[at.saturating_sub(1)]).collect()
        }
        _ => vec![1.0; times.len()],
    }
}

/// What an [`Average`] gives.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Statistic {
    /// The mean.
    Mean,
    /// The root of the mean square.
    Rms,
    /// The same of the departure from the mean.
    Std,
    /// The least.
    Min,
    /// The greatest.
    Max,
}

impl Statistic {
    /// Each, with what it adds to a value's name.
    pub const ALL: [(Self, &str); 5] =
        [(Self::Mean, "mean"), (Self::Rms, "rms"), (Self::Std, "std"), (Self::Min, "min"), (Self::Max, "max")];
}

/// The running figures of each number of one array. One NaN makes them all NaN.
pub struct Average {
    shape: Shape,
    weight: f64,
    figures: Vec<Figures>,
}

#[derive(Clone, Copy)]
struct Figures {
    mean: f64,
    /// Taken about the running mean, so that a small ripple on a large value keeps its digits.
    squares: f64,
    min: f64,
    max: f64,
}

impl Average {
    /// Of no step yet.
    pub fn new(shape: Shape) -> Self {
        let empty = Figures { mean: 0.0, squares: 0.0, min: f64::INFINITY, max: f64::NEG_INFINITY };
        Self { shape, weight: 0.0, figures: vec![empty; shape.numbers()] }
    }

    /// Adds a step's array, which has the same tuples and components.
    pub fn add(&mut self, array: ArrayView<'_>, weight: f64) {
        self.weight += weight;
        self.shape.number_type = float_type([self.shape.number_type, array.shape().number_type]);
        let (numbers, share) = (Numbers::from(array), weight / self.weight);
        self.figures.par_chunks_mut(CHUNK).enumerate().for_each(|(chunk, figures)| {
            numbers.zip(chunk * CHUNK..chunk * CHUNK + figures.len(), figures, |figures, number| {
                let departure = number - figures.mean;
                figures.mean += share * departure;
                figures.squares += weight * departure * (number - figures.mean);
                (figures.min, figures.max) = (figures.min.min(number), figures.max.max(number));
            });
        });
    }

    /// One of its results.
    pub fn recipe(&self, statistic: Statistic) -> Recipe<'_> {
        let (Shape { number_type, tuples, .. }, width) = (self.shape, usize::from(self.shape.components));
        let parts = chunk_lengths(tuples, CHUNK);
        Recipe::new(number_type, width, parts, move |chunk, bytes| {
            let result = |&Figures { mean, squares, min, max }: &Figures| match statistic {
                Statistic::Mean => mean,
                Statistic::Rms => (mean * mean + squares / self.weight).sqrt(),
                Statistic::Std => (squares / self.weight).sqrt(),
                Statistic::Min | Statistic::Max if mean.is_nan() => f64::NAN,
                Statistic::Min => min,
                Statistic::Max => max,
            };
            Floats::new(number_type, bytes).fill(self.figures[chunk * CHUNK * width..].iter().map(result));
        })
    }
}
