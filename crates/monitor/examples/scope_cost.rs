//! Prints what scopes and spans cost in nanoseconds, as JSON: the least of several rounds.

use std::hint::black_box;
use std::time::Instant;

use blockyard_monitor::{Monitor, Options, TaskLayer, task};
use tracing_subscriber::layer::{Identity, SubscriberExt};
use tracing_subscriber::{Layer, Registry};

fn nanos(work: impl Fn()) -> f64 {
    const CALLS: u32 = 1_000_000;
    let round = |_| {
        let start = Instant::now();
        (0..CALLS).for_each(|_| work());
        start.elapsed().as_secs_f64() * 1e9 / f64::from(CALLS)
    };
    (0..15).map(round).fold(f64::INFINITY, f64::min)
}

fn scope() -> f64 {
    nanos(|| drop(task(black_box("scope"))))
}

fn span(layer: impl Layer<Registry> + Send + Sync) -> f64 {
    let enter = || drop(tracing::info_span!("span").entered());
    tracing::subscriber::with_default(tracing_subscriber::registry().with(layer), || nanos(enter))
}

fn main() -> blockyard_monitor::Result<()> {
    let off = [scope(), span(Identity::new()), span(TaskLayer)];
    let _monitor = Monitor::start(Options::default())?;
    let on = [scope(), span(Identity::new()), span(TaskLayer)];
    println!("{}", serde_json::json!({"off": off, "on": on}));
    Ok(())
}
