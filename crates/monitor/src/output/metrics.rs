//! The figures in Prometheus's text format. CPU times are counters, so that no scrape misses any.

use std::fmt::Write;

use crate::{Sample, Summary, Traffic};

type Labels = Vec<(&'static str, String)>;

#[derive(Default)]
struct Page(String);

impl Page {
    /// A name that ends in `_total` is a counter. Missing figures are left out.
    fn family(&mut self, name: &str, help: &str, figures: impl IntoIterator<Item = (Labels, Option<f64>)>) {
        let kind = if name.ends_with("_total") { "counter" } else { "gauge" };
        let figures = figures.into_iter().filter_map(|(labels, figure)| Some((labels, figure?)));
        for (index, (labels, figure)) in figures.enumerate() {
            if index == 0 {
                _ = writeln!(self.0, "# HELP blockyard_{name} {help}\n# TYPE blockyard_{name} {kind}");
            }
            let escaped = |text: &str| text.replace('\\', r"\\").replace('"', "\\\"").replace('\n', r"\n");
            let labels = Vec::from_iter(labels.iter().map(|(name, text)| format!("{name}=\"{}\"", escaped(text))));
            let labels = if labels.is_empty() { String::new() } else { format!("{{{}}}", labels.join(",")) };
            _ = writeln!(self.0, "blockyard_{name}{labels} {figure}");
        }
    }

    fn one(&mut self, name: &str, help: &str, figure: Option<f64>) {
        self.family(name, help, [(Vec::new(), figure)]);
    }
}

pub fn page(summary: &Summary, sample: &Sample) -> String {
    let (mut page, number) = (Page::default(), |count: Option<u64>| count.map(|count| count as f64));
    let ratio = |percent: Option<f64>| percent.map(|percent| percent / 100.0);
    page.one("missed_samples_total", "Samples that came too late.", number(Some(summary.missed_samples)));
    page.one("program_cpu_seconds_total", "The program's CPU time.", Some(summary.cpu_s));
    page.one("program_resident_bytes", "The program's memory in RAM.", sample.resident_bytes());
    page.one("program_disk_read_bytes_total", "What the program read from storage.", summary.disk_read_bytes);
    page.one("program_disk_written_bytes_total", "What the program wrote for storage.", summary.disk_write_bytes);
    page.one("program_frames_total", "The frames that the program marked.", number(summary.frames));
    let limits = sample.limits.as_ref();
    page.one("program_usable_cores", "The cores that the program can keep busy.", limits.map(|it| it.usable_cores));
    page.one(
        "program_throttled_ratio",
        "The periods in which a quota ran out.",
        ratio(limits.and_then(|it| it.throttled_percent)),
    );

    let tasks = summary.tasks.iter().map(|task| (vec![("task", task.name.to_string())], Some(task.cpu_s)));
    page.family("task_cpu_seconds_total", "A task's CPU time.", tasks);
    let living = foldhash::HashSet::from_iter(sample.threads().map(|thread| (thread.pid, thread.tid)));
    let threads =
        summary.threads.iter().filter(|it| living.contains(&(it.pid, it.tid))).map(|it| {
            (vec![("pid", it.pid.to_string()), ("tid", it.tid.to_string()), ("name", it.name.to_string())], it)
        });
    page.family(
        "thread_cpu_seconds_total",
        "A thread's CPU time.",
        threads.clone().map(|(labels, it)| (labels, Some(it.cpu_s))),
    );
    page.family(
        "thread_wait_seconds_total",
        "A thread's wait for a core.",
        threads.map(|(labels, it)| (labels, it.wait_s)),
    );
    let kinds = sample.findings.iter().filter_map(|found| Some(serde_json::json!(found.kind).as_str()?.to_string()));
    page.family("finding", "A fault that holds now.", kinds.map(|kind| (vec![("kind", kind)], Some(1.0))));

    let machine = sample.machine.as_deref().cloned().unwrap_or_default();
    page.one("machine_cpu_ratio", "The busy share of all the machine's cores.", ratio(machine.cpu_percent));
    let cores = machine.core_percent.iter().flatten().enumerate();
    page.family(
        "machine_core_ratio",
        "A core's busy share.",
        cores.map(|(core, busy)| (vec![("core", core.to_string())], ratio(*busy))),
    );
    page.one("machine_memory_bytes", "The machine's RAM.", number(machine.memory_bytes));
    page.one(
        "machine_memory_used_bytes",
        "The machine's RAM that is not available.",
        number(machine.memory_used_bytes),
    );
    let directions = |names: [&str; 2], rates: Option<[f64; 2]>| {
        [0, 1].map(|way| (vec![("direction", names[way].to_string())], rates.map(|rates| rates[way])))
    };
    let network = |rates: fn(Traffic) -> [f64; 2]| directions(["in", "out"], machine.network.map(rates));
    page.family(
        "machine_network_bytes_per_second",
        "The machine's traffic.",
        network(|it| [it.in_bytes_per_s, it.out_bytes_per_s]),
    );
    page.family(
        "machine_network_packets_per_second",
        "The machine's packets.",
        network(|it| [it.in_packets_per_s, it.out_packets_per_s]),
    );
    let disks = machine.disk_read_bytes_per_s.zip(machine.disk_write_bytes_per_s).map(<[f64; 2]>::from);
    page.family(
        "machine_disk_bytes_per_second",
        "The traffic of the machine's disks.",
        directions(["read", "write"], disks),
    );
    page.0
}
