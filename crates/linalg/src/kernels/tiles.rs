//! `C -= A B`, a tile of C at a time, which stays in registers.
//!
//! A's numbers are read one by one and spread over a vector, so A is never packed. B is read in strips
//! as wide as a tile, from where it is or from a packed copy.

use crate::simd::{Lanes, kernel, prefetch};
use crate::view::Block;
use crate::{Real, View};

pub const TILE_ROWS: usize = 6;

/// A right factor.
#[derive(Clone, Copy)]
pub enum Strips<'a, T> {
    /// By rows of whole lines.
    InPlace(View<'a, T>),
    /// As [`pack`] leaves it.
    Packed(&'a [T]),
}

kernel! {
    /// Puts each strip of `b` in one piece. `packed` needs room for `b` with four more lines in each row.
    pub fn pack<T, V>(b: View<'_, T>, packed: &mut [T]) {
        let width = V::TILE_VECTORS * V::COUNT;
        assert!(b.columns.is_multiple_of(V::COUNT) && packed.len() >= b.rows * b.columns.next_multiple_of(width));
        for row in 0..b.rows {
            let (from, to) = (b.row(row).as_ptr(), packed[row * width..].as_mut_ptr());
            for column in (0..b.columns).step_by(V::COUNT) {
                // SAFETY: the sizes were checked above.
                unsafe { V::load(from.add(column)).store(to.add(column / width * width * b.rows + column % width)) }
            }
        }
    }
}

kernel! {
    /// `C -= A B`
    pub fn subtract_tiles<T, V>(c: Block<'_, T>, a: View<'_, T>, b: Strips<'_, T>) {
        let (width, depth) = (V::TILE_VECTORS * V::COUNT, a.columns);
        let (b_start, b_stride, strip_stride, fits) = match b {
            Strips::InPlace(b) => (b.start, b.row_stride, width, b.is_by_rows() && b.shape() == (depth, c.columns)),
            Strips::Packed(b) => (b.as_ptr(), width, width * depth, b.len() >= depth * c.columns.next_multiple_of(width)),
        };
        assert!(fits && a.rows == c.rows);
        for row in (0..c.rows).step_by(TILE_ROWS) {
            for (strip, column) in (0..c.columns).step_by(width).enumerate() {
                let tile = Tile {
                    c: c.start.wrapping_add(row * c.stride + column),
                    c_stride: c.stride,
                    a: a.part(row..c.rows.min(row + TILE_ROWS), 0..depth),
                    // Each tile fetches one of the rows that the next tiles need.
                    next_a: a.start.wrapping_add((row + TILE_ROWS + strip % TILE_ROWS) * a.row_stride),
                    b: b_start.wrapping_add(strip * strip_stride),
                    b_stride,
                };
                // SAFETY: the tile has this many vectors inside C, and so inside B.
                unsafe {
                    match (c.columns - column).min(width) / V::COUNT {
                        1 => tile.subtract_vectors::<V, 1>(),
                        2 if V::TILE_VECTORS >= 2 => tile.subtract_vectors::<V, 2>(),
                        3 if V::TILE_VECTORS >= 3 => tile.subtract_vectors::<V, 3>(),
                        4 if V::TILE_VECTORS >= 4 => tile.subtract_vectors::<V, 4>(),
                        _ => unreachable!("rows are whole lines"),
                    }
                }
            }
        }
    }
}

struct Tile<'a, T> {
    c: *mut T,
    c_stride: usize,
    a: View<'a, T>,
    next_a: *const T,
    b: *const T,
    b_stride: usize,
}

impl<T: Real> Tile<'_, T> {
    /// # Safety
    ///
    /// The processor has `V`. C has A's rows and B has A's columns as rows, each `VECTORS` wide.
    #[inline(always)]
    unsafe fn subtract_vectors<V: Lanes<Number = T>, const VECTORS: usize>(self) {
        // SAFETY: passed on from the caller.
        unsafe {
            match self.a.rows {
                5.. => self.subtract::<V, TILE_ROWS, VECTORS>(),
                3.. => self.subtract::<V, 4, VECTORS>(),
                _ => self.subtract::<V, 2, VECTORS>(),
            }
        }
    }

    /// # Safety
    ///
    /// As above, and A has `ROWS` rows or one fewer. The last is then worked out twice, and stored once.
    #[inline(always)]
    #[allow(clippy::needless_range_loop, reason = "these loops must unroll, with no closure")]
    unsafe fn subtract<V: Lanes<Number = T>, const ROWS: usize, const VECTORS: usize>(self) {
        let Self { c, c_stride, a, next_a, mut b, b_stride } = self;
        let row_of = |row: usize| if row == ROWS - 1 { a.rows - 1 } else { row };
        // SAFETY: every read and write is inside the rows and vectors that the caller vouches for.
        unsafe {
            let mut a_rows = [a.start; ROWS];
            for row in 0..ROWS {
                a_rows[row] = a.start.add(row_of(row) * a.row_stride);
                for vector in (0..VECTORS * V::COUNT).step_by(T::LINE) {
                    prefetch(c.add(row_of(row) * c_stride + vector));
                }
            }
            let (mut sums, mut place) = ([[V::splat(T::zero()); VECTORS]; ROWS], 0);
            for _ in 0..a.columns {
                prefetch(next_a.wrapping_add(place));
                let mut b_row = [V::splat(T::zero()); VECTORS];
                for vector in 0..VECTORS {
                    b_row[vector] = V::load(b.add(vector * V::COUNT));
                }
                for row in 0..ROWS {
                    let factor = V::splat(*a_rows[row].add(place));
                    for vector in 0..VECTORS {
                        sums[row][vector] = sums[row][vector].sub_product(factor, b_row[vector]);
                    }
                }
                (b, place) = (b.wrapping_add(b_stride), place + a.column_stride);
            }
            for row in 0..ROWS {
                if row < ROWS - 1 || a.rows == ROWS {
                    for vector in 0..VECTORS {
                        let to = c.add(row * c_stride + vector * V::COUNT);
                        V::load(to).add(sums[row][vector]).store(to);
                    }
                }
            }
        }
    }
}
