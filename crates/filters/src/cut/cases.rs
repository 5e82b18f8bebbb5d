//! How a level cuts one cell.
//!
//! On each face, each run of points above the level is cut off by a segment. That rule looks at
//! nothing but the face, so two cells agree on it whatever their types and orientations, and the
//! surface has no holes. The segments of a solid's faces join into rings, which become triangles.

use crate::cells::{Solid, corners};

/// The places of the points below and above.
pub type Edge = [u32; 2];

/// Gives each segment's two edges. It runs with the higher values on its left.
pub fn segments(ring: &[u32], is_above: impl Fn(u32) -> bool, mut visit: impl FnMut(Edge, Edge)) {
    let entry = |[before, at, _]: [u32; 3]| (is_above(at) && !is_above(before)).then_some([before, at]);
    let Some(mut entered) = corners(ring).filter_map(entry).last() else { return };
    for corner @ [_, at, after] in corners(ring) {
        entered = entry(corner).unwrap_or(entered);
        if is_above(at) && !is_above(after) {
            visit([after, at], entered);
        }
    }
}

/// Gives each triangle's three edges. Unless the cell is inside out, it faces the higher values.
pub fn triangles(solid: &Solid, is_above: impl Fn(u32) -> bool, mut visit: impl FnMut([Edge; 3])) {
    let mut loose = smallvec::SmallVec::<[_; 16]>::new();
    solid.faces().for_each(|face| segments(face, &is_above, |from, to| loose.push((from, to))));
    while let Some((first, mut last)) = loose.pop() {
        while last != first
            && let Some(next) = loose.iter().position(|&(from, _)| from == last)
        {
            let (_, to) = loose.swap_remove(next);
            if to != first {
                visit([first, last, to]);
            }
            last = to;
        }
    }
}

/// The triangles for each pattern of points above, where point `i` is bit `i`.
pub struct Cases(Vec<Case>);

#[derive(Default)]
pub struct Case {
    pub edges: Vec<Edge>,
    /// By places in `edges`.
    pub triangles: Vec<[u8; 3]>,
}

impl Cases {
    pub fn of(solid: &Solid) -> Self {
        let case = |pattern: usize| {
            let Case { mut edges, triangles: mut found } = Case::default();
            let mut place = |edge: Edge| {
                edges.extend((!edges.contains(&edge)).then_some(edge));
                edges.iter().position(|&known| known == edge).expect("it is there") as u8
            };
            triangles(solid, |point| pattern >> point & 1 == 1, |triangle| found.push(triangle.map(&mut place)));
            Case { edges, triangles: found }
        };
        Self((0..1 << solid.point_count()).map(case).collect())
    }

    #[inline(always)]
    pub fn get(&self, pattern: usize) -> &Case {
        &self.0[pattern]
    }
}
