//! The store's promises, as far as they apply within one process.

mod common;

use std::collections::BTreeSet;
use std::sync::Barrier;

use blockyard::{Array, AsView, BlockId, Budget, Case, ElementId, Error, Lease, Progress, Selection, StepId};
use common::{BLOCKS, ELEMENTS, POINTS, Rotor, STEPS, VALUES, number};
use proptest::prelude::*;
use proptest::test_runner::RngSeed;
use rayon::prelude::*;

/// The bytes of one value of one element at one step. Its points take three times that.
const SLAB: u64 = 4 * POINTS as u64 * BLOCKS as u64;
const MESHES: u64 = 3 * SLAB * (STEPS as u64 + 1);
const ONE_VALUE: u64 = SLAB * 2 * STEPS as u64;
const ALL: u64 = MESHES + 2 * ONE_VALUE;

fn only(value: &str) -> Selection {
    Selection::all().values([value])
}

fn load_counting(case: &Case, selection: &Selection) -> (Lease, u64) {
    let progress = Progress::default();
    (case.load_with(selection, &progress).unwrap(), progress.done_bytes())
}

fn p(lease: &Lease, step: u32) -> Array {
    lease.block(StepId(step), ElementId(1), BlockId(1)).unwrap().value("p").unwrap().clone()
}

fn holds(array: &Array, number: f32) -> bool {
    array.view().as_slice() == Some(&[number; POINTS][..])
}

#[test]
fn a_load_reads_only_what_is_missing_and_a_still_mesh_once() {
    let rotor = Rotor::new(Budget::Available);
    let (first, decoded) = load_counting(&rotor.open(), &only("p"));
    assert_eq!((decoded, rotor.used()), (MESHES + ONE_VALUE, MESHES + ONE_VALUE));
    let (second, decoded) = load_counting(&rotor.open(), &Selection::all());
    assert_eq!((decoded, rotor.used()), (ONE_VALUE, ALL));
    assert_eq!(p(&first, 2).view().bytes().as_ptr(), p(&second, 2).view().bytes().as_ptr());
}

#[test]
fn a_mesh_that_differs_in_one_number_is_not_taken_for_still() {
    let rotor = Rotor::new(Budget::Available);
    let path = rotor.block_path(2, 1, 0);
    let mut bytes = std::fs::read(&path).unwrap();
    let at = bytes.windows(4).rposition(|word| word == 500f32.to_ne_bytes()).unwrap();
    bytes[at..at + 4].copy_from_slice(&(-7f32).to_ne_bytes());
    std::fs::write(path, bytes).unwrap();

    let lease = rotor.open().load(&Selection::all()).unwrap();
    let least_x = |step| lease.step(StepId(step)).unwrap().bounds().unwrap().0[0].min;
    assert_eq!([1, 2, 3].map(least_x), [0.0, -7.0, 0.0]);
}

#[test]
fn racing_loads_decode_each_array_once_within_an_exact_budget() {
    let rotor = Rotor::new(Budget::Bytes(ALL));
    for _ in 0..20 {
        let start = Barrier::new(8);
        let racer = || {
            let case = rotor.open();
            start.wait();
            load_counting(&case, &Selection::all())
        };
        let loads = std::thread::scope(|scope| [(); 8].map(|()| scope.spawn(racer)).map(|racer| racer.join().unwrap()));
        assert_eq!((loads.iter().map(|(_, decoded)| decoded).sum::<u64>(), rotor.used()), (ALL, ALL));
    }
}

#[test]
fn loads_from_a_callers_rayon_threads_do_not_wait_for_each_other_for_ever() {
    let rotor = Rotor::new(Budget::Available);
    let case = rotor.open();
    let is_right =
        |round: u32| holds(&p(&case.load(&Selection::all()).unwrap(), round % STEPS), number(round % STEPS, 1, 1, 0));
    assert!((0..200).into_par_iter().all(is_right));
}

#[test]
fn an_array_outlives_its_lease_case_store_and_file() {
    let rotor = Rotor::new(Budget::Available);
    let array = p(&rotor.open().load(&Selection::all()).unwrap(), 3);
    assert_eq!((rotor.used(), rotor.store.status().unwrap().leases), (ONE_VALUE, vec![]));
    drop(rotor);
    assert!(holds(&array, number(3, 1, 1, 0)));
}

#[test]
fn memory_goes_back_with_the_last_holder() {
    let rotor = Rotor::new(Budget::Available);
    let case = rotor.open();
    let (mut all, of_q) = (case.load(&Selection::all()).unwrap(), case.load(&only("q")).unwrap());
    all.unload(&only("p,q")).unwrap();
    assert_eq!((all.bytes(), rotor.used()), (MESHES, MESHES + ONE_VALUE));
    drop(of_q);
    assert_eq!(rotor.used(), MESHES);
    all.unload(&Selection::all()).unwrap();
    assert_eq!((all.steps(), rotor.used()), (&[][..], 0));
}

#[test]
fn a_load_past_the_budget_is_refused_before_it_decodes() {
    let rotor = Rotor::new(Budget::Bytes(ALL - 1));
    let (case, progress) = (rotor.open(), Progress::default());
    // This fits only because the wake's mesh repeats.
    let _holder = case.load(&only("p")).unwrap();
    let Err(Error::OverBudget(refusal)) = case.load_with(&Selection::all(), &progress) else { panic!("admitted") };
    assert_eq!((refusal.needed_bytes, progress.total_bytes(), rotor.used()), (ONE_VALUE, 0, ALL - ONE_VALUE));
    let message = refusal.to_string();
    for part in [
        format!("({ONE_VALUE} bytes), and"),
        format!("({} bytes) is free", ONE_VALUE - 1),
        "case.pvd (values p)".into(),
    ] {
        assert!(message.contains(&part), "{message}");
    }
}

#[test]
fn a_load_that_fails_or_is_cancelled_leaves_the_store_as_it_was() {
    let rotor = Rotor::new(Budget::Available);
    let case = rotor.open();
    let _holder = case.load(&only("p").steps([0])).unwrap();
    let before = (rotor.used(), rotor.store.status().unwrap().leases);

    let progress = Progress::default();
    progress.cancel();
    assert!(matches!(case.load_with(&Selection::all(), &progress), Err(Error::Cancelled)));

    // The length of the first array is wrong, which shows only once decoding is under way.
    let path = rotor.block_path(2, 1, 1);
    let mut bytes = std::fs::read(&path).unwrap();
    let header = bytes.windows(2).position(|pair| pair == b"\n_").unwrap() + 2;
    bytes[header..header + 8].copy_from_slice(&8u64.to_ne_bytes());
    std::fs::write(&path, bytes).unwrap();
    let progress = Progress::default();
    assert!(matches!(case.load_with(&Selection::all(), &progress), Err(Error::Read(error)) if error.path() == path));
    assert!(progress.done_bytes() > 0);
    assert_eq!((rotor.used(), rotor.store.status().unwrap().leases), before);

    rotor.write_block(2, 1, 1, 0.0);
    assert!(holds(&p(&case.load(&Selection::all()).unwrap(), 2), number(2, 1, 1, 0)));
}

#[test]
fn a_load_sees_a_rewritten_file_and_older_leases_keep_theirs() {
    let rotor = Rotor::new(Budget::Available);
    let (case, path) = (rotor.open(), rotor.block_path(0, 1, 1));
    let modified = path.metadata().unwrap().modified().unwrap();
    let mut leases = Vec::new();
    for version in 0..10 {
        // The size and even the modification time stay the same.
        rotor.write_block(0, 1, 1, version as f32);
        std::fs::File::open(&path).unwrap().set_modified(modified).unwrap();
        leases.push(case.load(&Selection::all()).unwrap());
    }
    assert!((0u8..).zip(&leases).all(|(version, lease)| holds(&p(lease, 0), number(0, 1, 1, 0) + f32::from(version))));
    assert_eq!(rotor.used(), ALL + 9 * SLAB);
}

#[test]
fn a_load_sees_the_steps_that_a_running_simulation_adds() {
    let rotor = Rotor::new(Budget::Available);
    rotor.write_index(2);
    let case = rotor.open();
    rotor.write_index(3);
    assert_eq!(case.load(&Selection::all()).unwrap().steps().len(), 3);
}

#[test]
fn a_walk_decodes_a_still_mesh_once_and_notices_a_file_that_changes_under_it() {
    let rotor = Rotor::new(Budget::Bytes(ALL * 2 / 3));
    let (case, progress) = (rotor.open(), Progress::default());
    let mut steps = Vec::new();
    let note = |lease: &Lease| {
        steps.extend(lease.steps().iter().map(|step| step.id.0));
        blockyard::Result::Ok(())
    };
    case.walk(&Selection::all(), &progress, note).unwrap();
    assert_eq!((steps, progress.done_bytes(), rotor.used()), (vec![0, 1, 2, 3], ALL, 0));

    let rewrite = |_: &Lease| {
        rotor.write_block(2, 0, 0, 1.0);
        blockyard::Result::Ok(())
    };
    let error = case.walk(&Selection::all(), &progress, rewrite).unwrap_err();
    assert!(error.to_string().ends_with("2_0_0.vts: the file changed while it was being read"), "{error}");
}

/// Steps, elements and values.
type Cube = [BTreeSet<u32>; 3];

fn cubes() -> impl Strategy<Value = Cube> {
    [STEPS, 2, 2].map(|count| prop::collection::btree_set(0..count, 1..=count as usize))
}

fn selection([steps, elements, values]: &Cube) -> Selection {
    let elements = elements.iter().map(|&element| ELEMENTS[element as usize]);
    Selection::all()
        .steps(steps.iter().copied())
        .only_elements(elements)
        .values(values.iter().map(|&value| VALUES[value as usize]))
}

fn slabs([steps, elements, values]: &Cube) -> BTreeSet<[u32; 3]> {
    steps.iter().flat_map(|&s| elements.iter().flat_map(move |&e| values.iter().map(move |&v| [s, e, v]))).collect()
}

proptest! {
    #![proptest_config(ProptestConfig { rng_seed: RngSeed::Fixed(1), cases: 24, ..Default::default() })]

    #[test]
    fn leases_follow_a_model(actions in prop::collection::vec((0..4usize, 0..3, cubes()), 30)) {
        let rotor = Rotor::new(Budget::Available);
        let case = rotor.open();
        let mut users: [Option<(Lease, BTreeSet<[u32; 3]>)>; 4] = Default::default();
        for (user, action, cube) in actions {
            match (&mut users[user], action) {
                (Some(_), 0) => users[user] = None,
                (Some((lease, model)), 1) => {
                    lease.unload(&selection(&cube)).unwrap();
                    *model = &*model - &slabs(&cube);
                }
                _ => users[user] = Some((case.load(&selection(&cube)).unwrap(), slabs(&cube))),
            }
            let mut copies = BTreeSet::new();
            for (lease, model) in users.iter().flatten() {
                let mut held = BTreeSet::new();
                for block in lease.blocks() {
                    for (value, array) in block.values() {
                        let [step, element, value] = [block.step().0, block.element().0, value.id.0];
                        prop_assert!(holds(array, number(step, element, block.id().0, value)));
                        held.insert([step, element, value]);
                        copies.insert(array.identity());
                    }
                }
                prop_assert_eq!(&held, model);
            }
            let union: BTreeSet<_> = users.iter().flatten().flat_map(|(_, model)| model).collect();
            prop_assert_eq!(copies.len(), union.len() * BLOCKS as usize);
            prop_assert!(rotor.used() <= ALL);
        }
        drop(users);
        prop_assert_eq!(rotor.used(), 0);
    }
}
