//! Brings the nodes of hexahedra from before VTK 9 into today's order.

use blockyard_mesh::{ArrayView, CellCounts, CellList, CellType, Shaped};

use super::List;
use crate::Recipe;

const AFFECTED: [CellType; 3] =
    [CellType::HIGHER_ORDER_HEXAHEDRON, CellType::LAGRANGE_HEXAHEDRON, CellType::BEZIER_HEXAHEDRON];

/// The connectivity with the last two upright edges of each such cell exchanged, if there is one.
/// A cell whose order differs between its axes stays as it is.
pub fn modern_order<'a>(cells: &CellList<ArrayView<'a>>, types: &'a [u8], counts: &CellCounts) -> Option<Recipe<'a>> {
    let (list, connectivity, shape) = (List::new(cells), cells.connectivity.bytes(), cells.connectivity.shape());
    let reorder = move |_, out: &mut [u8]| {
        out.copy_from_slice(connectivity);
        for cell in (0..types.len()).filter(|&cell| AFFECTED.contains(&CellType(types[cell]))) {
            let (nodes, width) = (list.entries(cell..cell + 1), shape.number_type.bytes());
            if let Some(inner) = (1..31).find(|inner: &usize| (inner + 2).pow(3) == nodes.len()) {
                out[width * (nodes.start + 8 + 10 * inner)..][..2 * inner * width].rotate_left(inner * width);
            }
        }
    };
    AFFECTED
        .iter()
        .any(|cell_type| counts.contains_key(cell_type))
        .then(|| Recipe::new(shape.number_type, 1, vec![shape.tuples], reorder))
}
