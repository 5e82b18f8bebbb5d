//! The factors of a matrix, and what follows from them.

use crate::factor::{factor, flops};
use crate::kernels::{self, Sizes, Triangle};
use crate::load::{check_finite, load};
use crate::matrix::Matrix;
use crate::product::by_strips;
use crate::triangular::{self, solve_vector};
use crate::vector::{add_multiple, dot, largest, patternless};
use crate::{Error, Real, Result, Tuning, View, condition};

/// Up to this many right-hand sides are solved one by one, and more as a matrix.
pub const MOST_AS_VECTORS: usize = 2;

/// The factors of a square matrix that is not singular: `P A = L U`.
///
/// Partial pivoting lets the numbers of some rare matrices double at each step, which ruins the factors.
/// Such a matrix is factored again as `A H`, where the reflection `H` mixes a little of each column into
/// all others. That changes no condition, and ends the growth.
pub struct Lu<T> {
    factors: Matrix<T>,
    pivots: Vec<usize>,
    /// The unit normal of H's mirror.
    mirror: Option<Vec<T>>,
    /// A's norms: the largest sum of sizes in a column, and in a row.
    pub(crate) column_norm: f64,
    pub(crate) row_norm: f64,
    pub(crate) tuning: Tuning,
}

/// A determinant, in a form that does not overflow.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Determinant {
    /// With a size from 1 to 2.
    pub mantissa: f64,
    /// The power of 2.
    pub exponent: i64,
}

impl Determinant {
    /// The number, which can overflow to infinity or underflow to zero.
    pub fn value(self) -> f64 {
        let exponent = self.exponent.clamp(-2000, 2000) as i32;
        self.mantissa * 2f64.powi(exponent / 2) * 2f64.powi(exponent - exponent / 2)
    }

    /// The natural logarithm of its size.
    pub fn ln_size(self) -> f64 {
        self.mantissa.abs().ln() + self.exponent as f64 * std::f64::consts::LN_2
    }

    fn times(self, factor: f64) -> Self {
        let of = |number: f64| {
            let (bits, exponent, sign) = num_traits::Float::integer_decode(number);
            (
                f64::from(sign) * bits as f64 / (1u64 << bits.ilog2()) as f64,
                i64::from(exponent) + i64::from(bits.ilog2()),
            )
        };
        let (mantissa, exponent) = of(factor);
        let (mantissa, carry) = of(mantissa * self.mantissa);
        Self { mantissa, exponent: self.exponent + exponent + carry }
    }
}

/// `x = H x`
fn reflect<T: Real>(mirror: &[T], x: &mut [T]) {
    add_multiple(x, T::of(-2.0 * dot(mirror, x)), mirror);
}

impl<T: Real> Lu<T> {
    /// Factors a copy of `a`.
    pub fn new(a: View<'_, T>, tuning: &Tuning) -> Result<Self> {
        let lu = tuning.run(flops(a.rows), |tuning| Self::of(a, tuning))?;
        Ok(Self { tuning: *tuning, ..lu })
    }

    /// Like [`Lu::new`], where the threads are at hand, and from any precision.
    pub(crate) fn of<S: Real>(a: View<'_, S>, tuning: &Tuning) -> Result<Self> {
        let (n, columns) = a.shape();
        if n != columns {
            return Err(Error::NotSquare { rows: n, columns });
        }
        let (factors, Sizes { largest: largest_in_a, row_sum: row_norm, column_sums }) = load(tuning, a, |_| ())?;
        let column_norm = largest(column_sums);
        if !column_norm.is_finite() {
            check_finite("matrix", a)?;
        }
        let mut lu = Self { factors, pivots: Vec::new(), mirror: None, column_norm, row_norm, tuning: *tuning };
        lu.pivots = factor(tuning, lu.factors.block(), true);
        // Random matrices grow by under n^(2/3).
        if largest_in_upper(tuning, lu.factors.lines(), 0).as_() > largest_in_a * (64 + n) as f64 {
            drop(lu.factors);
            let mut mirror: Vec<T> = patternless(n);
            let length = T::of(dot(&mirror, &mirror).sqrt());
            mirror.iter_mut().for_each(|number| *number /= length);
            lu.factors = load(tuning, a, |row| reflect(&mirror, row))?.0;
            (lu.pivots, lu.mirror) = (factor(tuning, lu.factors.block(), true), Some(mirror));
        }
        let fault = lu.diagonal().enumerate().find(|(_, pivot)| pivot.is_zero() || !pivot.is_finite());
        match fault {
            Some((column, pivot)) if pivot.is_zero() => Err(Error::Singular { column }),
            Some(_) => Err(Error::Overflow),
            None => Ok(lu),
        }
    }

    /// The matrix's number of rows.
    pub fn n(&self) -> usize {
        self.pivots.len()
    }

    fn diagonal(&self) -> impl Iterator<Item = T> {
        let factors = self.factors.view();
        (0..self.n()).map(move |row| factors[(row, row)])
    }

    /// L below the diagonal and U from it on, one row after another, and the row with which each was
    /// swapped in turn, as from LAPACK. `None` for a matrix that needed the reflection.
    pub fn to_parts(&self) -> Option<(Vec<T>, Vec<usize>)> {
        self.mirror.is_none().then(|| (self.factors.to_vec(), self.pivots.clone()))
    }

    /// The determinant.
    pub fn determinant(&self) -> Determinant {
        let swaps = self.pivots.iter().enumerate().filter(|(row, pivot)| row != *pivot).count();
        let mantissa = if (swaps + usize::from(self.mirror.is_some())) % 2 == 0 { 1.0 } else { -1.0 };
        self.diagonal().fold(Determinant { mantissa, exponent: 0 }, |product, pivot| product.times(pivot.as_()))
    }

    /// The condition number in the 1-norm. The estimate is never too high, and seldom a third of it.
    pub fn condition(&self) -> f64 {
        self.run(1, |tuning| condition::estimate(self, tuning))
    }

    /// The condition number, if it is so high that a solution may have no right digit. Most matrices are
    /// cleared with one solve.
    pub fn condition_if_nearly_singular(&self) -> Option<f64> {
        self.run(1, |tuning| condition::if_suspect(self, tuning)).filter(|&it| condition::is_too_high::<T>(it))
    }

    /// Solving reads the factors from memory, which is worth threads sooner than its operations say.
    fn run<R: Send>(&self, sides: usize, work: impl FnOnce(&Tuning) -> R + Send) -> R {
        self.tuning.run(2.0 * (self.n() as f64).powi(2) * sides.max(8) as f64, work)
    }

    /// X for `A X = B`, one row after another.
    pub fn solve(&self, b: View<'_, T>) -> Result<Vec<T>> {
        check_sides(self.n(), b)?;
        let x = self.run(b.columns, |tuning| self.solve_with(tuning, b))?;
        if largest(x.iter().copied()).is_finite() { Ok(x) } else { Err(Error::Overflow) }
    }

    pub(crate) fn solve_with(&self, tuning: &Tuning, b: View<'_, T>) -> Result<Vec<T>> {
        if b.columns <= MOST_AS_VECTORS {
            return by_columns(b, |mut x| {
                self.apply(tuning, &mut x);
                Ok(x)
            });
        }
        let (mut x, _) = load(tuning, b, |_| ())?;
        by_strips(tuning, x.block(), self.n().min(256), &|_, mut strip| {
            kernels::swap_rows(tuning.instructions, strip.reborrow(), &self.pivots);
            triangular::solve(tuning, self.factors.view(), Triangle::Lower, None, strip.reborrow());
            triangular::solve(tuning, self.factors.view(), Triangle::Upper, None, strip);
        });
        let Some(mirror) = &self.mirror else { return Ok(x.to_vec()) };
        by_columns(x.view(), |mut x| {
            reflect(mirror, &mut x);
            Ok(x)
        })
    }

    /// `x = inv(A) x`
    pub(crate) fn apply(&self, tuning: &Tuning, x: &mut [T]) {
        self.pivots.iter().enumerate().for_each(|(row, &pivot)| x.swap(row, pivot));
        solve_vector(tuning, self.factors.view(), Triangle::Lower, false, x);
        solve_vector(tuning, self.factors.view(), Triangle::Upper, false, x);
        self.mirror.iter().for_each(|mirror| reflect(mirror, x));
    }

    /// `x = inv(A') x`
    pub(crate) fn apply_transposed(&self, tuning: &Tuning, x: &mut [T]) {
        self.mirror.iter().for_each(|mirror| reflect(mirror, x));
        solve_vector(tuning, self.factors.view(), Triangle::Upper, true, x);
        solve_vector(tuning, self.factors.view(), Triangle::Lower, true, x);
        self.pivots.iter().enumerate().rev().for_each(|(row, &pivot)| x.swap(row, pivot));
    }
}

pub fn check_sides<T: Real>(n: usize, b: View<'_, T>) -> Result<()> {
    if b.rows == n { check_finite("right-hand side", b) } else { Err(Error::Rows { n, rows: b.rows }) }
}

/// What `work` makes of each column of `b`, one row after another.
pub fn by_columns<T: Real, E>(
    b: View<'_, T>,
    mut work: impl FnMut(Vec<T>) -> std::result::Result<Vec<T>, E>,
) -> std::result::Result<Vec<T>, E> {
    if b.columns == 1 {
        return work(b.column_numbers(0).collect());
    }
    let mut result = vec![T::zero(); b.rows * b.columns];
    for column in 0..b.columns {
        let places = result.iter_mut().skip(column).step_by(b.columns);
        places.zip(work(b.column_numbers(column).collect())?).for_each(|(place, number)| *place = number);
    }
    Ok(result)
}

fn largest_in_upper<T: Real>(tuning: &Tuning, rows: View<'_, T>, first: usize) -> T {
    if !tuning.shares_pass(rows.rows * rows.columns) || rows.rows < 2 {
        return kernels::largest(tuning.instructions, rows, first);
    }
    let (above, below) = rows.split_rows(rows.rows / 2);
    let halves = tuning.join(
        usize::MAX,
        || largest_in_upper(tuning, above, first),
        || largest_in_upper(tuning, below, first + above.rows),
    );
    halves.0.max(halves.1)
}
