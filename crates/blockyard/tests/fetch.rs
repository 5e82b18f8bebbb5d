//! Blocks, ranges and bounds of a lease.

mod common;

use blockyard::mesh::{Extent, GHOSTS};
use blockyard::{
    ArrayView, AsView, Association, BlockId, Budget, ElementId, Error, Mesh, Range, Scope, Selection, StepId, ValueId,
};
use common::{Rotor, number, save};

fn ends(range: blockyard::Result<Option<Range>>) -> Option<(f64, f64)> {
    range.unwrap().map(|range| (range.min, range.max))
}

#[test]
fn ranges_and_bounds_are_of_the_leases_own_selection_at_every_level() {
    let rotor = Rotor::new(Budget::Available);
    let case = rotor.open();
    let everything = case.load(&Selection::all()).unwrap();
    let mut lease = case.load(&Selection::all().steps([1, 2]).values(["q"])).unwrap();
    let describe = |scope: &Scope| {
        let [_, y, z] = scope.bounds().unwrap().0;
        (ends(scope.range("q")).unwrap(), [y.min, y.max, z.min, z.max])
    };
    let step = lease.step(StepId(2)).unwrap();
    let blade = step.clone().element("blade").unwrap();
    assert_eq!(describe(&lease.all()), ((1001.0, 2111.0), [0.0, 3.0, 0.0, 2.0]));
    assert_eq!(describe(&lease.all().element("wake").unwrap()), ((1101.0, 2111.0), [2.0, 3.0, 0.0, 0.0]));
    assert_eq!(describe(&step), ((2001.0, 2111.0), [0.0, 3.0, 0.0, 2.0]));
    assert_eq!(describe(&blade), ((2001.0, 2011.0), [0.0, 1.0, 2.0, 2.0]));
    assert_eq!(describe(&blade.block(BlockId(1)).unwrap()), ((2011.0, 2011.0), [1.0, 1.0, 2.0, 2.0]));

    lease.unload(&Selection::all().steps([2])).unwrap();
    lease.unload(&Selection::all().element("wake", ["q"])).unwrap();
    assert_eq!(describe(&lease.all()), ((1001.0, 1011.0), [0.0, 3.0, 0.0, 1.0]));
    assert!(matches!(lease.step(StepId(2)), Err(Error::NotLoaded(_))));
    assert!(matches!(lease.range("p"), Err(Error::NotLoaded(_))));
    assert!(matches!(lease.range("r"), Err(Error::Name(_))));
    assert_eq!(rotor.used(), everything.bytes());
}

#[test]
fn a_block_is_fetched_by_ids_whatever_the_selection() {
    let rotor = Rotor::new(Budget::Available);
    let lease = rotor.open().load(&Selection::all().steps([3]).only_elements(["wake"])).unwrap();
    let block = lease.block(StepId(3), ElementId(1), BlockId(1)).unwrap();
    let points = block.mesh().points().unwrap().view();
    assert_eq!(points.component::<f32>(0).unwrap().nth(5), Some(5.0));
    let scalars = [block.value(ValueId(1)), block.value("p")].map(|array| array.unwrap().view());
    assert_eq!(ArrayView::join(scalars).unwrap().next(), Some([number(3, 1, 1, 1), number(3, 1, 1, 0)]));
    assert!(matches!(lease.block(StepId(3), ElementId(0), BlockId(1)), Err(Error::NotLoaded(_))));
}

#[test]
fn ranges_skip_ghosts_and_nan_and_stats_counteverything() {
    use Association::{Cell, Point};
    let rotor = Rotor::new(Budget::Available);
    let path = rotor.folder.path().join("ghosts.vts");
    let mesh = Mesh::Curvilinear { extent: Extent::of_points([4, 1, 1]), points: ArrayView::new(&[0.0f32; 12], 3) };
    let values = [
        ("p", Point, ArrayView::new(&[f32::NAN, 1.0, 2.0, f32::NAN], 1)),
        ("p", Cell, ArrayView::new(&[99, 5, 6], 1)),
        ("v", Cell, ArrayView::new(&[99.0, 99.0, 3.0, -4.0, 0.0, 1.0], 2)),
        ("void", Cell, ArrayView::new(&[f64::NAN; 3], 1)),
        (GHOSTS, Cell, ArrayView::new(&[1u8, 0, 0], 1)),
    ];
    save(&path, mesh, &values);
    let lease = rotor.store.open(path).unwrap().load(&Selection::all().values(["p,v,void"])).unwrap();
    assert_eq!(ends(lease.range("p")), Some((1.0, 2.0)));
    assert_eq!(ends(lease.range("cell:p")), Some((5.0, 6.0)));
    assert_eq!(ends(lease.range("v")), Some((1.0, 5.0)));
    assert_eq!(ends(lease.all().component_range("v", 1)), Some((-4.0, 1.0)));
    assert_eq!(ends(lease.range("void")), None);
    assert_eq!(lease.stats()[0].arrays[0].summary.as_ref().unwrap().range(0).max, 99.0);
}
