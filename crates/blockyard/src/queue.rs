//! Hands the blocks of a lease to workers.

use blockyard_engine::{Id, Reply, Request};

use crate::handle::{Handle, unexpected};
use crate::{Block, Error, Lease, Progress, Result, Ticket};

thread_local! {
    static WORKER: Id = Id::random();
}

/// Hands each block to one worker, in any thread or process, until it has been finished once. It
/// lives until the last process that has joined it lets go.
pub struct Queue(pub(crate) Lease);

impl Queue {
    /// All its blocks, finished or not.
    pub fn lease(&self) -> &Lease {
        &self.0
    }

    /// A way for other processes to [join](Ticket::join_queue) it.
    pub fn ticket(&self) -> Result<Ticket> {
        self.0.ticket()
    }

    /// The next block, or `None` once all are finished.
    ///
    /// While others work on the last blocks it waits, since one may come back. A thread that still
    /// holds a task gets `None` instead.
    pub fn take(&self) -> Result<Option<Task>> {
        self.take_while(|| Result::Ok(()))
    }

    /// Like [`take`](Self::take). As it waits, it calls `go_on` 20 times a second, and an error from
    /// that ends the wait.
    pub fn take_while<E: From<Error>>(
        &self,
        mut go_on: impl FnMut() -> std::result::Result<(), E>,
    ) -> std::result::Result<Option<Task>, E> {
        let connection = self.0.handle.connection.here()?;
        loop {
            let request = Request::Take { lease: self.0.handle.id, worker: WORKER.with(|id| *id) };
            match connection.call(request, &Progress::default())? {
                Reply::Turn { turn, place } => {
                    return Ok(Some(Task {
                        turn: Handle::new(&connection, turn),
                        block: self.0.blocks()[place].clone(),
                        place,
                    }));
                }
                Reply::Later => go_on()?,
                Reply::Done => return Ok(None),
                _ => return Ok(unexpected()?),
            }
        }
    }

    /// How many blocks are not finished.
    pub fn remaining(&self) -> Result<usize> {
        let handle = &self.0.handle;
        let Reply::Count(count) = handle.ask_here(Request::Remaining { lease: handle.id })? else {
            return unexpected();
        };
        Ok(count)
    }
}

/// A block that one worker has taken. If this is dropped unfinished or its process dies, the block
/// is handed out again.
#[must_use = "a block is handed out again unless its task is finished"]
pub struct Task {
    turn: Handle,
    block: Block,
    place: usize,
}

impl Task {
    /// The block.
    pub fn block(&self) -> &Block {
        &self.block
    }

    /// The block's place among those of [`Queue::lease`].
    pub fn place(&self) -> usize {
        self.place
    }

    /// Takes the block off the queue for good.
    pub fn finish(self) -> Result<()> {
        let Self { mut turn, .. } = self;
        turn.is_open = false;
        turn.ask(Request::Finish { turn: turn.id }).map(drop)
    }
}
