//! Tasks against threads that burn known times by their own CPU clocks. Each test has its own names,
//! since they share a process.

use std::sync::atomic::{AtomicBool, Ordering::Relaxed};
use std::thread::sleep;
use std::time::Duration;

use blockyard_monitor::{Monitor, Options, Summary, Task, follow_spans, name_thread, task};
use rayon::prelude::*;
use rustix::time::{ClockId, clock_gettime};
use tracing::{Instrument, info_span};

fn cpu_s() -> f64 {
    let time = clock_gettime(ClockId::ThreadCPUTime);
    time.tv_sec as f64 + time.tv_nsec as f64 / 1e9
}

/// Gives the time that it really took.
fn burn(seconds: f64) -> f64 {
    let start = cpu_s();
    while cpu_s() < start + seconds {}
    cpu_s() - start
}

fn watch(work: impl FnOnce()) -> Summary {
    let monitor = Monitor::start(Options::default()).unwrap();
    work();
    monitor.stop().unwrap()
}

#[track_caller]
fn check(summary: &Summary, expected: &[(&str, f64)]) {
    for &(name, seconds) in expected {
        let found = summary.tasks.iter().find(|task| &*task.name == name).map_or(0.0, |task| task.cpu_s);
        assert!((found - seconds).abs() < 0.008 + 0.05 * seconds, "{name} has {found} s, not {seconds}\n{summary}");
    }
}

#[test]
fn the_innermost_scope_has_the_time_and_one_that_sleeps_has_none() {
    let summary = watch(|| {
        for _ in 0..50 {
            let _outer = task("outer");
            burn(0.001);
            let inner = task("inner");
            burn(0.003);
            drop(inner);
            let _asleep = task("asleep");
            sleep(Duration::from_millis(5));
        }
    });
    check(&summary, &[("outer", 0.05), ("inner", 0.15), ("asleep", 0.0)]);
}

#[test]
fn scopes_of_microseconds_between_sleeps() {
    let mut spent = [0.0; 2];
    let summary = watch(|| {
        for round in 0..10_000 {
            spent[0] += (task("brief"), burn(10e-6)).1;
            spent[1] += (task("less brief"), burn(30e-6)).1;
            if round % 100 == 0 {
                sleep(Duration::from_millis(2));
            }
        }
    });
    let [brief, less_brief] =
        ["brief", "less brief"].map(|name| summary.tasks.iter().find(|it| &*it.name == name).unwrap().cpu_s);
    assert!((brief / less_brief - spent[0] / spent[1]).abs() < 0.08, "{spent:?}\n{summary}");
}

#[test]
fn a_task_that_began_before_the_watch_shows_while_it_runs() {
    let is_done = AtomicBool::new(false);
    std::thread::scope(|threads| {
        threads.spawn(|| {
            name_thread("a name of more than fifteen bytes");
            let _scope = task("endless");
            while !is_done.load(Relaxed) {
                burn(0.001);
            }
        });
        sleep(Duration::from_millis(200));
        let summary = watch(|| sleep(Duration::from_millis(300)));
        is_done.store(true, Relaxed);
        let thread =
            summary.threads.iter().find(|thread| &*thread.name == "a name of more than fifteen bytes").unwrap();
        assert!(thread.cpu_s > 0.01);
        check(&summary, &[("endless", thread.cpu_s)]);
    });
}

#[test]
fn threads_that_live_between_two_samples_count() {
    let work = |name| {
        let _scope = task(name);
        burn(0.002);
    };
    let summary = watch(|| {
        (0..90).for_each(|index| std::thread::spawn(move || work(["x", "y", "y"][index % 3])).join().unwrap())
    });
    check(&summary, &[("x", 0.06), ("y", 0.12)]);
}

#[test]
fn threads_that_follow_each_other_across_samples_count() {
    let work = || (task("job"), burn(0.04)).1;
    let summary = watch(|| (0..15).for_each(|_| _ = std::thread::spawn(work).join()));
    check(&summary, &[("job", 0.6)]);
}

#[test]
fn scopes_can_end_in_any_order() {
    let summary = watch(|| {
        let (first, second) = (task("first"), Task::new(&format!("number {}", 2)).scope());
        drop(first);
        burn(0.05);
        drop(second);
        Task::new("never entered").exit();
        burn(0.05);
    });
    check(&summary, &[("first", 0.0), ("number 2", 0.05), ("never entered", 0.0)]);
}

#[test]
fn spans_are_tasks_on_rayon_and_tokio() {
    assert!(follow_spans());
    let runtime = tokio::runtime::Builder::new_multi_thread().worker_threads(3).enable_time().build().unwrap();
    let future = |seconds| async move {
        for _ in 0..20 {
            burn(seconds);
            tokio::time::sleep(Duration::from_millis(3)).await;
        }
    };
    let summary = watch(|| {
        let jobs = [future(0.001).instrument(info_span!("read")), future(0.004).instrument(info_span!("parse"))];
        let jobs = jobs.map(|job| runtime.spawn(job));
        (0..100).into_par_iter().for_each(|_| _ = info_span!("mesh").in_scope(|| burn(0.001)));
        jobs.into_iter().for_each(|job| runtime.block_on(job).unwrap());
    });
    check(&summary, &[("read", 0.02), ("parse", 0.08), ("mesh", 0.1)]);
}
