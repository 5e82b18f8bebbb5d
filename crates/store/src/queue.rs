//! Hands out the blocks of a lease, by their places in it, until each has been finished once.

use std::collections::BTreeSet;
use std::sync::{Arc, Condvar, Mutex};
use std::time::Duration;

use foldhash::HashMap;

/// Which blocks are waiting, and who works on the others.
pub struct Queue {
    state: Mutex<State>,
    changed: Condvar,
}

struct State {
    waiting: BTreeSet<usize>,
    /// The worker of each block that is taken.
    taken: HashMap<usize, u128>,
}

/// What a worker gets when it asks.
pub enum Offer {
    /// A block to work on.
    Turn(Turn),
    /// Nothing yet: others have the last blocks, and may give them back.
    Later,
    /// Nothing more.
    Done,
}

impl Queue {
    /// A queue of the places below `count`.
    pub fn new(count: usize) -> Self {
        let state = State { waiting: (0..count).collect(), taken: HashMap::default() };
        Self { state: Mutex::new(state), changed: Condvar::new() }
    }

    /// The first block that is waiting. A worker that still holds one does not wait for others,
    /// who could be waiting for it.
    pub fn take(self: &Arc<Self>, worker: u128, patience: Duration) -> Offer {
        let must_wait = |state: &mut State| {
            state.waiting.is_empty() && !state.taken.is_empty() && state.taken.values().all(|&other| other != worker)
        };
        let (mut state, wait) =
            self.changed.wait_timeout_while(self.state.lock().unwrap(), patience, must_wait).unwrap();
        match state.waiting.pop_first() {
            Some(place) => {
                state.taken.insert(place, worker);
                Offer::Turn(Turn { queue: self.clone(), place, is_finished: false })
            }
            None if wait.timed_out() => Offer::Later,
            None => Offer::Done,
        }
    }

    /// How many blocks are not finished.
    pub fn remaining(&self) -> usize {
        let state = self.state.lock().unwrap();
        state.waiting.len() + state.taken.len()
    }
}

/// One worker's hold on one block. If it is dropped unfinished, the block is handed out again.
pub struct Turn {
    queue: Arc<Queue>,
    place: usize,
    is_finished: bool,
}

impl Turn {
    /// The block's place.
    pub fn place(&self) -> usize {
        self.place
    }

    /// Takes the block off the queue for good.
    pub fn finish(mut self) {
        self.is_finished = true;
    }
}

impl Drop for Turn {
    fn drop(&mut self) {
        let mut state = self.queue.state.lock().unwrap();
        state.taken.remove(&self.place);
        state.waiting.extend((!self.is_finished).then_some(self.place));
        self.queue.changed.notify_all();
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_block_comes_back_until_it_is_finished() {
        let queue = Arc::new(Queue::new(1));
        let ask = |worker| queue.take(worker, Duration::ZERO);
        let Offer::Turn(turn) = ask(1) else { panic!("no block") };
        assert!(matches!((ask(1), ask(2), queue.remaining()), (Offer::Done, Offer::Later, 1)));
        drop(turn);
        let Offer::Turn(turn) = ask(2) else { panic!("the block did not come back") };
        turn.finish();
        assert!(matches!((ask(1), queue.remaining()), (Offer::Done, 0)));
    }
}
