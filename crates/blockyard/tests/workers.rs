//! Queues, tickets and a server, from Rust. The Python tests run them between processes.

#[expect(dead_code, reason = "each test uses a part")]
mod common;

use blockyard::{AsView, Budget, Error, Queue, Selection, Server, ServerOptions, Store};
use common::{BLOCKS, Rotor, STEPS, number};

fn drain(queue: &Queue) -> Vec<f64> {
    let mut found = Vec::new();
    while let Some(task) = queue.take().unwrap() {
        assert!(matches!(task.block().value("p"), Err(Error::NotLoaded(_))));
        found.push(task.block().value("q").unwrap().view().get(0));
        task.finish().unwrap();
    }
    found
}

fn check_queue(store: &Store, rotor: &Rotor) {
    let lease = store.open(rotor.folder.path().join("case.pvd")).unwrap().load(&Selection::all()).unwrap();
    let queue = lease.queue(&Selection::all().only_elements(["wake"]).values(["q"])).unwrap();
    let ticket = lease.ticket().unwrap();
    drop((lease, queue.take()));
    assert!(matches!(ticket.join(), Err(Error::Released)));

    let joined = queue.ticket().unwrap().join_queue().unwrap();
    let shares = std::thread::scope(|scope| {
        [&queue, &queue, &joined].map(|queue| scope.spawn(|| drain(queue))).map(|worker| worker.join().unwrap())
    });
    let mut found = shares.concat();
    found.sort_by(f64::total_cmp);
    let all = (0..STEPS).flat_map(|step| (0..BLOCKS).map(move |block| f64::from(number(step, 1, block, 1))));
    assert_eq!(found, all.collect::<Vec<_>>());
    drop((queue, joined));
    assert_eq!(store.status().unwrap().used_bytes, 0);
}

#[test]
fn each_block_is_finished_once_in_an_embedded_store() {
    let rotor = Rotor::new(Budget::Available);
    check_queue(&rotor.store, &rotor);
}

#[test]
fn each_block_is_finished_once_through_a_server() {
    let rotor = Rotor::new(Budget::Available);
    let socket = rotor.folder.path().join("socket");
    let server = Server::bind(&socket, &ServerOptions::default()).unwrap();
    let running = std::thread::spawn(|| server.run(|line| panic!("{line}")));
    let store = Store::connect(&socket).unwrap();
    check_queue(&store, &rotor);
    store.stop().unwrap();
    running.join().unwrap();
    assert!(matches!((store.status(), socket.exists()), (Err(Error::Server(_)), false)));
}
