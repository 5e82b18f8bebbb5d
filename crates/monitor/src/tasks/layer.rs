//! Spans as tasks.

use tracing::Subscriber;
use tracing::span::Id;
use tracing_subscriber::layer::{Context, Layer, SubscriberExt};
use tracing_subscriber::registry::LookupSpan;

use super::thread;

/// A `tracing` layer that makes each span a task of its name, on whichever thread has entered it.
///
/// ```
/// use tracing_subscriber::prelude::*;
///
/// tracing_subscriber::registry().with(blockyard_monitor::TaskLayer).init();
/// ```
#[derive(Clone, Copy, Debug, Default)]
pub struct TaskLayer;

impl<S: Subscriber + for<'a> LookupSpan<'a>> Layer<S> for TaskLayer {
    fn on_enter(&self, span: &Id, context: Context<'_, S>) {
        let Some(metadata) = context.metadata(span) else { return };
        thread::with(|thread| {
            let task = thread.task_named(metadata.name());
            thread.enter(span.into_u64(), task);
        });
    }

    fn on_exit(&self, span: &Id, _: Context<'_, S>) {
        thread::with(|thread| thread.exit(span.into_u64()));
    }
}

/// Makes spans tasks, in a program that has no subscriber of its own. Says whether it had none.
pub fn follow_spans() -> bool {
    tracing::subscriber::set_global_default(tracing_subscriber::registry().with(TaskLayer)).is_ok()
}
