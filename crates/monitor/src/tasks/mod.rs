//! Tasks: which work a thread's CPU time went to.
//!
//! Each thread adds up its own time for each task, in a [`ledger`] that a watcher in this process or
//! another reads. The time between two changes of task is a *stretch*, measured with the cycle counter
//! (`thread.rs`). At each sample the watcher divides the CPU time that the kernel gives for the
//! thread among what has been added, and gives the rest to the task that is still running (`reader.rs`).

mod clock;
mod frames;
mod layer;
mod ledger;
mod own;
mod reader;
mod thread;

use std::marker::PhantomData;

pub(crate) use clock::TickRate;
pub use frames::frame;
pub use layer::{TaskLayer, follow_spans};
pub(crate) use ledger::Mapping;
pub use own::WATCHED_VARIABLE;
pub(crate) use own::ledger as own_ledger;
pub(crate) use reader::{LedgerReader, Use};

/// Gives this thread's CPU time to the task `name`, until the result is dropped.
///
/// Scopes nest, and the innermost has the time. In async code use a span and [`TaskLayer`], since a
/// scope knows nothing of `.await`. For a name that is made at run time, use [`Task::new`].
#[inline]
pub fn task(name: &'static str) -> Scope {
    let task = thread::with(|thread| {
        let task = thread.task_named(name);
        thread.enter(task.key(), task);
        task
    });
    Scope { task: task.unwrap_or(Task::NONE), _on_one_thread: PhantomData }
}

/// Names this thread for the monitor, and gives its time outside scopes to a task of that name.
pub fn name_thread(name: &str) {
    let task = Task::new(name);
    thread::with(|thread| thread.take_name(task));
}

/// A kind of work. A process can have 500, and any more count as `other`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Task(u16);

impl Task {
    const NONE: Self = Self(0);

    /// The task of this name, of which the first 119 bytes count. Keep it, since this searches all names.
    pub fn new(name: &str) -> Self {
        own::ledger().map_or(Self::NONE, |ledger| ledger.task_named(name))
    }

    /// Like [`task`].
    #[inline]
    pub fn scope(self) -> Scope {
        self.enter();
        Scope { task: self, _on_one_thread: PhantomData }
    }

    /// Starts a scope on this thread, for a caller that cannot hold a [`Scope`].
    #[inline]
    pub fn enter(self) {
        thread::with(|thread| thread.enter(self.key(), self));
    }

    /// Ends this thread's innermost scope of this task, if it has one.
    #[inline]
    pub fn exit(self) {
        thread::with(|thread| thread.exit(self.key()));
    }

    /// What a scope of this task is known by. Spans are known by their IDs, which count from 1.
    fn key(self) -> u64 {
        !u64::from(self.0)
    }
}

/// A thread's stay in a task. Scopes can end in any order.
#[must_use = "the scope ends when this is dropped; bind it with `let _scope = ...`"]
#[derive(Debug)]
pub struct Scope {
    task: Task,
    _on_one_thread: PhantomData<*const ()>,
}

impl Drop for Scope {
    #[inline]
    fn drop(&mut self) {
        self.task.exit();
    }
}
