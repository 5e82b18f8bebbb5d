//! LU with partial pivoting, in place.
//!
//! Each step has a factored panel, and brings the columns to its right up to date. It looks ahead: one
//! thread updates the next panel first and factors it, while the others update the rest.
//!
//! ```text
//!   done   panel   next   rest
//!         | L11 |  U12  | U12 |
//!    L    | L21 |  A22  | A22 |
//! ```

use tracing::info_span;

use crate::kernels::{self, Triangle};
use crate::matrix::with_scratch;
use crate::product::{by_strips, subtract_product};
use crate::triangular::{self, Inverse, half_of};
use crate::view::Block;
use crate::{Real, Tuning, View};

/// A matrix of up to this many bytes is factored as one panel.
const LARGEST_SMALL_BYTES: usize = 600 << 10;

/// The operations that factoring takes.
pub fn flops(n: usize) -> f64 {
    2.0 / 3.0 * (n as f64).powi(3)
}

/// Factors the square at the left of `matrix`, and applies the same steps to any lines to its right.
/// Gives the row with which each was swapped in turn. Without `keeps_lower`, L's rows are left out of order.
pub fn factor<T: Real>(tuning: &Tuning, mut matrix: Block<'_, T>, keeps_lower: bool) -> Vec<usize> {
    let (n, mut pivots) = (matrix.rows, vec![0; matrix.rows]);
    let is_small = n * n * size_of::<T>() <= LARGEST_SMALL_BYTES && tuning.panel_columns.is_none();
    let width = if is_small { n.next_multiple_of(T::LINE).max(1) } else { tuning.panel_columns::<T>(n) };
    let lines = |count: usize| count.next_multiple_of(T::LINE);

    let mut inverse =
        factor_panel(tuning, matrix.reborrow().split_columns(lines(n.min(width))).0, &mut pivots[..n.min(width)]);
    for first in (0..n).step_by(width) {
        let (own_pivots, later_pivots) = pivots[first..].split_at_mut(width.min(n - first));
        let next_pivots = later_pivots.chunks_mut(width).next().unwrap_or_default();
        let (done, right) = matrix.reborrow().split_rows(first).1.split_columns(first);
        let (panel, right) = right.split_columns(lines(own_pivots.len()));
        let (mut next, rest) = right.split_columns(lines(next_pivots.len()));
        let step = Step { tuning, panel: panel.view(), pivots: own_pivots, inverse: inverse.as_ref() };

        let flops = 2 * rest.rows * (next.columns + rest.columns) * width;
        let look_ahead = || {
            step.update(next.reborrow());
            factor_panel(tuning, next.split_rows(step.pivots.len()).1, next_pivots)
        };
        let others = || {
            let swap_done = || keeps_lower.then(|| step.swap(done));
            tuning.join(flops, || step.update(rest), swap_done)
        };
        inverse = tuning.join(flops, look_ahead, others).0;
        own_pivots.iter_mut().for_each(|pivot| *pivot += first);
    }
    pivots
}

struct Step<'a, T> {
    tuning: &'a Tuning,
    /// L11 above L21.
    panel: View<'a, T>,
    /// Counted from the panel's first row.
    pivots: &'a [usize],
    inverse: Option<&'a Inverse<T>>,
}

impl<T: Real> Step<'_, T> {
    fn swap(&self, columns: Block<'_, T>) {
        let swap = |strip: Block<'_, T>| kernels::swap_rows(self.tuning.instructions, strip, self.pivots);
        by_strips(self.tuning, columns, self.pivots.len(), &|_, strip| info_span!("swap").in_scope(|| swap(strip)));
    }

    /// A strip goes through all of this while its U12 is in the cache.
    fn update(&self, columns: Block<'_, T>) {
        let (tuning, depth) = (self.tuning, self.pivots.len());
        by_strips(tuning, columns, depth, &|_, mut strip| {
            self.swap(strip.reborrow());
            let _phase = info_span!("update").entered();
            eliminate(tuning, self.panel.split_columns(depth).0, self.inverse, strip);
        });
    }
}

/// Applies factored columns to some on their right, whose rows are swapped already.
fn eliminate<T: Real>(tuning: &Tuning, factored: View<'_, T>, inverse: Option<&Inverse<T>>, right: Block<'_, T>) {
    let ((l11, l21), (mut a12, a22)) = (factored.split_rows(factored.columns), right.split_rows(factored.columns));
    triangular::solve(tuning, l11, Triangle::Lower, inverse, a12.reborrow()); // U12 = inv(L11) A12
    subtract_product(tuning, a22, l21, a12.view()); // A22 -= L21 U12
}

/// Gives the inverse of L11, if that is wanted.
fn factor_panel<T: Real>(tuning: &Tuning, mut panel: Block<'_, T>, pivots: &mut [usize]) -> Option<Inverse<T>> {
    let count = Some(pivots.len()).filter(|&count| count > 0)?;
    let _phase = info_span!("panel").entered();
    with_scratch((panel.rows + 3 * T::LINE) * T::LINE, |buffer| {
        factor_columns(tuning, panel.reborrow(), 0, pivots, buffer)
    });
    tuning.inverts_panels.then(|| Inverse::of(tuning, panel.view().part(0..count, 0..count)))?
}

/// Factors the columns from `first` of `panel`, whose first row has the first of them on the diagonal.
/// A row is contiguous, so each swap takes the whole width of the panel at once.
fn factor_columns<T: Real>(
    tuning: &Tuning,
    mut panel: Block<'_, T>,
    first: usize,
    pivots: &mut [usize],
    buffer: &mut [T],
) {
    if pivots.len() <= T::LINE {
        return kernels::factor_leaf(tuning.instructions, panel, first, pivots, buffer);
    }
    let half = half_of::<T>(pivots.len());
    let (left_pivots, right_pivots) = pivots.split_at_mut(half);
    factor_columns(tuning, panel.reborrow(), first, left_pivots, buffer);
    let (left, right) = panel.reborrow().split_columns(first).1.split_columns(half);
    eliminate(tuning, left.view(), None, right.split_columns(right_pivots.len().next_multiple_of(T::LINE)).0);
    factor_columns(tuning, panel.split_rows(half).1, first + half, right_pivots, buffer);
    right_pivots.iter_mut().for_each(|pivot| *pivot += half);
}
