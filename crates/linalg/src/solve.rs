//! A system from start to end: the choice of precision, and the checks on the answer.

use std::any::Any;

use rayon::prelude::*;

use crate::factor::flops;
use crate::kernels::Entries;
use crate::load::load;
use crate::lu::{MOST_AS_VECTORS, by_columns, check_sides};
use crate::product::{subtract_product, subtract_vector_product};
use crate::vector::{add_multiple, largest};
use crate::{Error, Lu, Real, Result, Tuning, View, condition, mixed};

/// From here on, refining one right-hand side costs less than f32 saves. Each further one needs as many rows more.
const LEAST_MIXED_ROWS: usize = 400;
const MOST_REPAIRS: usize = 5;

/// The precision in which to factor a system of f64. One of f32 is always factored in f32.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Precision {
    /// Mixed where the system is large enough to gain by it.
    #[default]
    Auto,
    /// The system's own.
    Full,
    /// f32, with refinement to the accuracy of f64. Where that fails, it is factored again in f64.
    Mixed,
}

impl std::str::FromStr for Precision {
    type Err = String;

    fn from_str(name: &str) -> std::result::Result<Self, String> {
        match name {
            "auto" => Ok(Self::Auto),
            "f64" => Ok(Self::Full),
            "mixed" => Ok(Self::Mixed),
            _ => Err(format!("the precision must be auto, f64 or mixed, not {name:?}")),
        }
    }
}

/// How to solve. Start from `Options::default()`.
#[derive(Clone, Copy, Debug, Default)]
pub struct Options {
    /// The precision of the factors.
    pub precision: Precision,
    /// Whether to estimate the condition even where it is plainly far from too high.
    pub wants_condition: bool,
    /// What affects speed alone.
    pub tuning: Tuning,
}

/// How a solution was found.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Method {
    /// With factors in the system's own precision.
    Full,
    /// With factors in f32.
    Mixed {
        /// The most steps of refinement or GMRES that a right-hand side took.
        steps: usize,
    },
}

/// The answer to `A X = B`.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Solution<T> {
    /// X, one row after another.
    pub x: Vec<T>,
    /// `|b - A x| / (|A| |x| + |b|)` in the infinity norm, for the worst column.
    pub backward_error: f64,
    /// An estimate in the 1-norm, if it was wanted or may be too high.
    pub condition: Option<f64>,
    /// How it was found.
    pub method: Method,
}

impl<T: Real> Solution<T> {
    /// Whether the condition is so high that X may have no right digit. Tell your user if so.
    pub fn is_nearly_singular(&self) -> bool {
        self.condition.is_some_and(condition::is_too_high::<T>)
    }
}

/// Solves `A X = B`, and checks the residual.
pub fn solve<T: Real>(a: View<'_, T>, b: View<'_, T>, options: &Options) -> Result<Solution<T>> {
    let (n, columns) = a.shape();
    if n != columns {
        return Err(Error::NotSquare { rows: n, columns });
    }
    check_sides(n, b)?;
    options.tuning.run(work(a, b), |tuning| match in_mixed_precision(tuning, a, b, options) {
        Some(solution) => Ok(solution),
        None => in_full_precision(tuning, a, b, options.wants_condition),
    })
}

/// Solves `count` systems of one size, several at a time. `system` gives A and B by their number.
pub fn solve_many<'a, T: Real>(
    count: usize,
    system: impl Fn(usize) -> (View<'a, T>, View<'a, T>) + Sync,
    options: &Options,
) -> Vec<Result<Solution<T>>> {
    let one = |number: usize| {
        let (a, b) = system(number);
        solve(a, b, options)
    };
    // A small system takes as long as this many operations would.
    let each = (count > 0).then(|| system(0)).map_or(0.0, |(a, b)| work(a, b) + 1e5);
    options.tuning.run(each * count as f64, |tuning| match tuning.threads > 1 && each < 1e9 {
        true => (0..count).into_par_iter().map(one).collect(),
        false => (0..count).map(one).collect(),
    })
}

fn work<T>(a: View<'_, T>, b: View<'_, T>) -> f64 {
    flops(a.rows) + 4.0 * (a.rows as f64).powi(2) * b.columns as f64
}

fn in_mixed_precision<T: Real>(
    tuning: &Tuning,
    a: View<'_, T>,
    b: View<'_, T>,
    options: &Options,
) -> Option<Solution<T>> {
    // With more steps than this, f64 would have been quicker.
    let most_steps = match options.precision {
        Precision::Auto if a.rows >= LEAST_MIXED_ROWS * b.columns.max(1) => (a.rows / 60).clamp(8, 60),
        Precision::Mixed => 60,
        _ => return None,
    };
    let mut solution = Some(mixed::solve(tuning, a.as_f64()?, b.as_f64()?, options.wants_condition, most_steps)?);
    (&mut solution as &mut dyn Any).downcast_mut::<Option<Solution<T>>>()?.take()
}

fn in_full_precision<T: Real>(
    tuning: &Tuning,
    a: View<'_, T>,
    b: View<'_, T>,
    wants_condition: bool,
) -> Result<Solution<T>> {
    let (lu, (n, sides)) = (Lu::of(a, tuning)?, b.shape());
    let mut x = lu.solve_with(tuning, b)?;
    let (rounding, mut repairs) = (T::epsilon().as_() / 2.0, 0);
    let backward_error = loop {
        let x_view = View::new(&x, n, sides);
        let r = residual(tuning, a, b, x_view)?;
        let r = View::new(&r, n, sides);
        let of_column =
            |it| backward_error(lu.row_norm, r.column_numbers(it), x_view.column_numbers(it), b.column_numbers(it));
        let error = largest((0..sides).map(of_column));
        // Random matrices stay far below the first bound. The second is Linpack's.
        match (error <= rounding * (8 + n / 8) as f64, repairs == MOST_REPAIRS) {
            _ if !error.is_finite() => return Err(Error::Overflow),
            (true, _) => break error,
            (false, true) if error <= rounding * (16 * n) as f64 => break error,
            (false, true) => return Err(Error::Inaccurate { backward_error: error }),
            (false, false) => add_multiple(&mut x, T::one(), &lu.solve_with(tuning, r)?),
        }
        repairs += 1;
    };
    let condition =
        if wants_condition { Some(condition::estimate(&lu, tuning)) } else { condition::if_suspect(&lu, tuning) };
    Ok(Solution { x, backward_error, condition, method: Method::Full })
}

/// `B - A X`, one row after another.
fn residual<T: Real>(tuning: &Tuning, a: View<'_, T>, b: View<'_, T>, x: View<'_, T>) -> Result<Vec<T>> {
    if b.columns <= MOST_AS_VECTORS {
        let mut columns = (0..x.columns).map(|column| Vec::from_iter(x.column_numbers(column)));
        return by_columns(b, |mut r| {
            subtract_vector_product(tuning, &mut r, a, Entries::Signed, &columns.next().unwrap_or_default());
            Ok(r)
        });
    }
    let (mut r, x) = (load::<T, T>(tuning, b, |_| ())?.0, load(tuning, x, |_| ())?.0);
    subtract_product(tuning, r.block(), a, x.lines());
    Ok(r.to_vec())
}

/// It is NaN or infinite if `x` or `r` is.
pub fn backward_error<T: Real>(
    row_norm: f64,
    r: impl IntoIterator<Item = T>,
    x: impl IntoIterator<Item = T>,
    b: impl IntoIterator<Item = T>,
) -> f64 {
    // A solution that underflows has errors of this size, which are no fault of the factors.
    let least = T::min_positive_value().as_();
    largest(r) / (row_norm * (largest(x) + least) + largest(b) + least)
}
