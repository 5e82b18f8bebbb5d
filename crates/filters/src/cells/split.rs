//! Cuts each of VTK's cell types into linear cells, over its own nodes where their order is known.

use std::sync::LazyLock;

use blockyard_mesh::CellType;
use smallvec::SmallVec;

use super::Linear;
use super::solid::{HEXAHEDRON, PYRAMID, Solid, TETRAHEDRON, WEDGE};

/// Solids, each with the places of its points among a cell's.
type Pieces = Vec<(&'static Solid, Vec<u32>)>;

static PENTAGONAL_PRISM: LazyLock<Solid> = LazyLock::new(|| Solid::prism(5));
static HEXAGONAL_PRISM: LazyLock<Solid> = LazyLock::new(|| Solid::prism(6));
static TETRAHEDRON_10: LazyLock<Pieces> =
    LazyLock::new(|| TETRAHEDRON.with_middles(&[[0, 1], [1, 2], [2, 0], [0, 3], [1, 3], [2, 3]]));
static PYRAMID_13: LazyLock<Pieces> =
    LazyLock::new(|| PYRAMID.with_middles(&[[0, 1], [1, 2], [2, 3], [3, 0], [0, 4], [1, 4], [2, 4], [3, 4]]));
static WEDGE_15: LazyLock<Pieces> = LazyLock::new(|| WEDGE.with_middles(&prism_edges(3)));
static HEXAHEDRON_20: LazyLock<Pieces> = LazyLock::new(|| HEXAHEDRON.with_middles(&prism_edges(4)));

/// Round the bottom, round the top, and then upwards.
fn prism_edges(sides: u32) -> Vec<[u32; 2]> {
    let ring = |first| (0..sides).map(move |side| [first + side, first + (side + 1) % sides]);
    ring(0).chain(ring(sides)).chain((0..sides).map(|side| [side, side + sides])).collect()
}

/// `None` for a type that lists points without saying how they are joined.
#[inline(always)]
pub fn dimension(cell_type: CellType) -> Option<usize> {
    match cell_type.0 {
        0..=2 => Some(0),
        3 | 4 | 21 | 35 | 68 | 75 => Some(1),
        5..=9 | 22 | 23 | 28 | 30 | 34 | 36 | 69 | 70 | 76 | 77 => Some(2),
        10..=16 | 24..=27 | 29 | 31..=33 | 37 | 42 | 71..=74 | 78..=81 => Some(3),
        _ => None,
    }
}

pub fn split(cell_type: CellType, points: &[u32], visit: &mut dyn FnMut(Linear<'_>)) {
    use CellType as T;
    let mut solid =
        |solid: &Solid, count| points.get(..count).into_iter().for_each(|points| visit(Linear::Solid(solid, points)));
    let side = |power: u32| (2..=32).find(|side: &usize| side.pow(power) == points.len());
    match cell_type {
        T::LAGRANGE_TETRAHEDRON if points.len() == 10 => pieces(&TETRAHEDRON_10, points, visit),
        T::TETRAHEDRON | T::LAGRANGE_TETRAHEDRON | T::BEZIER_TETRAHEDRON => solid(&TETRAHEDRON, 4),
        T::PYRAMID | T::LAGRANGE_PYRAMID | T::BEZIER_PYRAMID => solid(&PYRAMID, 5),
        T::WEDGE | T::QUADRATIC_LINEAR_WEDGE | T::LAGRANGE_WEDGE | T::BEZIER_WEDGE => solid(&WEDGE, 6),
        T::PENTAGONAL_PRISM => solid(&PENTAGONAL_PRISM, 10),
        T::HEXAGONAL_PRISM => solid(&HEXAGONAL_PRISM, 12),
        T::QUADRATIC_TETRAHEDRON => pieces(&TETRAHEDRON_10, points, visit),
        T::QUADRATIC_PYRAMID | T::TRIQUADRATIC_PYRAMID => pieces(&PYRAMID_13, points, visit),
        T::QUADRATIC_WEDGE | T::BIQUADRATIC_QUADRATIC_WEDGE => pieces(&WEDGE_15, points, visit),
        T::QUADRATIC_HEXAHEDRON | T::BIQUADRATIC_QUADRATIC_HEXAHEDRON => pieces(&HEXAHEDRON_20, points, visit),
        T::TRIQUADRATIC_HEXAHEDRON | T::LAGRANGE_HEXAHEDRON if side(3).is_some() => {
            hexahedra(points, side(3).unwrap_or(2) - 1, visit)
        }
        T::HEXAHEDRON | T::LAGRANGE_HEXAHEDRON | T::BEZIER_HEXAHEDRON => solid(&HEXAHEDRON, 8),
        T::VOXEL => visit(Linear::Solid(&HEXAHEDRON, &[0, 1, 3, 2, 4, 5, 7, 6].map(|at| points[at]))),

        T::TRIANGLE | T::QUAD | T::POLYGON => polygon(points, visit),
        T::PIXEL => polygons(points, [[0, 1, 3, 2]], visit),
        T::TRIANGLE_STRIP => {
            polygons(points, (2..points.len()).map(|last| [last - 2 + last % 2, last - 1 - last % 2, last]), visit)
        }
        T::QUADRATIC_TRIANGLE | T::BIQUADRATIC_TRIANGLE => triangles(&points[..6], visit),
        T::LAGRANGE_TRIANGLE => triangles(points, visit),
        T::QUADRATIC_QUAD => {
            polygons(points, [[7, 0, 4], [4, 1, 5], [5, 2, 6], [6, 3, 7]], visit);
            polygon(&points[4..8], visit);
        }
        T::QUADRATIC_LINEAR_QUAD => polygons(points, [[0, 4, 5, 3], [4, 1, 2, 5]], visit),
        T::QUADRATIC_POLYGON => {
            polygons(points, [(0..points.len() / 2).flat_map(|at| [at, at + points.len() / 2])], visit)
        }
        T::BIQUADRATIC_QUAD | T::LAGRANGE_QUAD if side(2).is_some() => {
            let order = side(2).unwrap_or(2) - 1;
            let quad = |at: usize| SQUARE.map(|[i, j]| square_node(at % order + i, at / order + j, order));
            polygons(points, (0..order * order).map(quad), visit);
        }
        T::LAGRANGE_QUAD | T::BEZIER_QUAD => polygon(&points[..points.len().min(4)], visit),
        T::BEZIER_TRIANGLE => polygon(&points[..points.len().min(3)], visit),

        T::LINE | T::POLY_LINE => lines(points, visit),
        T::BEZIER_CURVE => lines(&points[..points.len().min(2)], visit),
        T::QUADRATIC_EDGE | T::CUBIC_LINE | T::LAGRANGE_CURVE if points.len() > 1 => {
            lines(&[&points[..1], &points[2..], &points[1..2]].concat(), visit)
        }
        _ => {}
    }
}

const SQUARE: [[usize; 2]; 4] = [[0, 0], [1, 0], [1, 1], [0, 1]];

fn pieces(pieces: &Pieces, points: &[u32], visit: &mut dyn FnMut(Linear<'_>)) {
    for (solid, places) in pieces {
        visit(Linear::Solid(
            solid,
            &SmallVec::<[_; 12]>::from_iter(places.iter().map(|&place| points[place as usize])),
        ));
    }
}

fn lines(points: &[u32], visit: &mut dyn FnMut(Linear<'_>)) {
    points.windows(2).for_each(|ends| visit(Linear::Line([ends[0], ends[1]])));
}

fn polygons(
    points: &[u32],
    rings: impl IntoIterator<Item = impl IntoIterator<Item = usize>>,
    visit: &mut dyn FnMut(Linear<'_>),
) {
    for ring in rings {
        polygon(&SmallVec::<[_; 16]>::from_iter(ring.into_iter().map(|at| points[at])), visit);
    }
}

fn polygon(points: &[u32], visit: &mut dyn FnMut(Linear<'_>)) {
    if points.len() > 2 {
        visit(Linear::Polygon(points));
    }
}

/// Corners, then edges, and then the same for the triangle within.
fn triangles(points: &[u32], visit: &mut dyn FnMut(Linear<'_>)) {
    fn node(i: usize, j: usize, order: usize) -> usize {
        match (i, j) {
            (0, 0) => 0,
            (_, 0) if i == order => 1,
            (0, _) if j == order => 2,
            (_, 0) => 2 + i,
            _ if i + j == order => 1 + order + j,
            (0, _) => 3 * order - j,
            _ => 3 * order + node(i - 1, j - 1, order - 3),
        }
    }
    // Of seven nodes, the last is in the middle.
    let Some(order) = (1..=32).take_while(|order| (order + 1) * (order + 2) / 2 <= points.len()).last() else { return };
    let places = (0..order).flat_map(|j| (0..order - j).map(move |i| (i, j)));
    let upright = places.clone().map(|(i, j)| [(i, j), (i + 1, j), (i, j + 1)]);
    let between = places.filter(|(i, j)| i + j + 1 < order).map(|(i, j)| [(i + 1, j), (i + 1, j + 1), (i, j + 1)]);
    polygons(points, upright.chain(between).map(|triangle| triangle.map(|(i, j)| node(i, j, order))), visit);
}

/// Corners, then edges, then the inside by rows.
fn square_node(i: usize, j: usize, order: usize) -> usize {
    let inner = order - 1;
    match (i.is_multiple_of(order), j.is_multiple_of(order)) {
        (true, true) => [[0, 3], [1, 2]][i / order][j / order],
        (false, true) => 4 + 2 * inner * (j / order) + i - 1,
        (true, false) => 4 + inner * (3 - 2 * (i / order)) + j - 1,
        (false, false) => 4 + 4 * inner + (i - 1) + inner * (j - 1),
    }
}

/// Corners, edges round the bottom and the top, upright edges, faces by axis, then the inside.
fn hexahedra(points: &[u32], order: usize, visit: &mut dyn FnMut(Linear<'_>)) {
    let inner = order - 1;
    let (upright, faces) = (8 + 8 * inner, 8 + 12 * inner);
    let node = |i: usize, j: usize, k: usize| {
        let face = |number: usize, u: usize, v: usize| faces + inner * (inner * number + v - 1) + u - 1;
        match [i, j, k].map(|index| index.is_multiple_of(order)) {
            [true, true, true] => square_node(i, j, order) + 4 * (k / order),
            [true, false, true] | [false, true, true] => square_node(i, j, order) + 4 + 4 * inner * (k / order),
            [true, true, false] => upright + inner * square_node(i, j, order) + k - 1,
            [true, false, false] => face(i / order, j, k),
            [false, true, false] => face(2 + j / order, i, k),
            [false, false, true] => face(4 + k / order, i, j),
            [false, false, false] => face(5 + k, i, j),
        }
    };
    for at in 0..order.pow(3) {
        let [i, j, k] = [at % order, at / order % order, at / (order * order)];
        let corner = |corner: usize| points[node(i + SQUARE[corner % 4][0], j + SQUARE[corner % 4][1], k + corner / 4)];
        visit(Linear::Solid(&HEXAHEDRON, &std::array::from_fn::<_, 8, _>(corner)));
    }
}
