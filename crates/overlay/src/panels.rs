//! What each panel shows. This runs once for each sample, and knows nothing of drawing.

use std::sync::Arc;

use blockyard_monitor::{History, Legend, Sample, bytes_per_s, bytes_text};

/// Figures are means over this long, so that they can be read.
const MEAN_S: f64 = 0.5;
const POINTS: usize = 80;
pub const COLOURS: usize = 8;

/// A part of the overlay. One whose counter the monitor lacks shows `-`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Panel {
    /// The frame rate, and the slowest frames.
    Frames,
    /// The program's CPU, by its busiest tasks.
    Tasks,
    /// The program's CPU, by its busiest threads.
    Threads,
    /// The machine's CPU, and that of each core.
    Cores,
    /// The program's memory.
    Memory,
    /// The machine's network traffic.
    Network,
    /// The program's disk traffic.
    Disk,
    /// What holds the program back, while anything does.
    Findings,
}

#[derive(Default)]
pub struct Legends {
    tasks: Legend<Arc<str>, COLOURS>,
    threads: Legend<u32, COLOURS>,
}

#[derive(Default)]
pub struct Chart {
    pub title: String,
    pub figure: String,
    /// Stacked from below. Those with a name are listed.
    pub layers: Vec<Layer>,
    /// The height that the graph has at least.
    pub top: f64,
    pub is_tall: bool,
    /// Shares from 0 to 1, side by side.
    pub bars: Vec<Option<f64>>,
    /// This makes it a warning.
    pub note: Option<String>,
}

pub struct Layer {
    pub name: String,
    pub figure: String,
    /// `None` is grey.
    pub colour: Option<usize>,
    pub points: Vec<f64>,
}

fn percent(figure: Option<f64>) -> String {
    figure.map_or("-".into(), |figure| format!("{figure:.0}%"))
}

pub fn charts(panels: &[Panel], history: &History, span_s: f64, legends: &mut Legends) -> Vec<Chart> {
    let (maker, whole) = (Maker { history, span_s }, history.summary(span_s));
    legends.tasks.assign(whole.tasks.iter().map(|task| task.name.clone()));
    legends.threads.assign(whole.threads.iter().filter(|it| whole.percent(it.cpu_s) >= 0.5).map(|it| it.tid));
    let task =
        |(colour, name): (usize, &Arc<str>)| maker.layer(name, colour, percent, |it| Some(it.task_percent(name)));
    let thread = |(colour, &tid): (usize, &u32)| {
        let name = whole.threads.iter().find(|thread| thread.tid == tid).map_or("", |thread| &thread.name);
        maker.layer(name, colour, percent, |sample| Some(sample.thread_percent(tid)))
    };
    let chart = |panel: &Panel| match panel {
        Panel::Frames => Some(maker.frames()),
        Panel::Tasks => Some(maker.cpu("Program's tasks", legends.tasks.iter().map(task).collect())),
        Panel::Threads => Some(maker.cpu("Program's threads", legends.threads.iter().map(thread).collect())),
        Panel::Cores => Some(maker.cores()),
        Panel::Memory => Some(maker.single("Program's memory", 2, bytes_text, Sample::resident_bytes)),
        Panel::Network => Some(maker.traffic("Machine's network", ["in", "out"], |sample| {
            sample.machine.as_ref()?.network.map(|traffic| [traffic.in_bytes_per_s, traffic.out_bytes_per_s])
        })),
        Panel::Disk => Some(maker.traffic("Program's disk traffic", ["read", "written"], Sample::disk_rates)),
        Panel::Findings => history.latest()?.findings.first().map(|finding| Chart {
            title: finding.kind.to_string(),
            note: Some(format!("{} {}", finding.evidence, finding.advice)),
            ..Chart::default()
        }),
    };
    panels.iter().filter_map(chart).collect()
}

type Format = fn(Option<f64>) -> String;

struct Maker<'a> {
    history: &'a History,
    span_s: f64,
}

impl Maker<'_> {
    fn layer(&self, name: &str, colour: usize, format: Format, figure: impl Fn(&Sample) -> Option<f64>) -> Layer {
        let points =
            self.history.series(self.span_s, POINTS, &figure).into_iter().map(Option::unwrap_or_default).collect();
        Layer { name: name.into(), figure: format(self.history.mean(MEAN_S, figure)), colour: Some(colour), points }
    }

    fn single(&self, title: &str, colour: usize, format: Format, figure: impl Fn(&Sample) -> Option<f64>) -> Chart {
        let layer = self.layer("", colour, format, figure);
        Chart { title: title.into(), figure: layer.figure.clone(), layers: vec![layer], ..Chart::default() }
    }

    fn frames(&self) -> Chart {
        let longest_ms = |sample: &Sample| sample.frames.as_ref().map(|it| it.longest_ms().unwrap_or(1e3 / it.per_s));
        let per_s = self.history.mean(MEAN_S, |sample| Some(sample.frames.as_ref()?.per_s));
        let slowest_ms = self.history.last(MEAN_S).filter_map(longest_ms).fold(0.0, f64::max);
        let figure = per_s.map_or("-".into(), |per_s| format!("{per_s:.0} a second, up to {slowest_ms:.1} ms"));
        Chart { figure, ..self.single("Frames", 0, percent, longest_ms) }
    }

    /// The program's CPU, of which `layers` are parts.
    fn cpu(&self, title: &str, mut layers: Vec<Layer>) -> Chart {
        let mut rest = self.layer("", 0, percent, |sample| Some(sample.cpu_percent));
        for (point, rest) in rest.points.iter_mut().enumerate() {
            *rest = (*rest - layers.iter().map(|layer| layer.points[point]).sum::<f64>()).max(0.0);
        }
        let top = self.history.latest().and_then(|sample| Some(100.0 * sample.limits.as_ref()?.usable_cores));
        let figure = format!("{} of {}", rest.figure, percent(top));
        layers.push(Layer { colour: None, ..rest });
        Chart { title: title.into(), figure, layers, top: top.unwrap_or(100.0), is_tall: true, ..Chart::default() }
    }

    fn cores(&self) -> Chart {
        let cores = self.history.latest().and_then(|sample| sample.machine.as_ref()?.core_percent.as_ref());
        let bars = cores.into_iter().flatten().map(|busy| busy.map(|percent| percent / 100.0)).collect();
        Chart { top: 100.0, bars, ..self.single("Machine's cores", 4, percent, |it| it.machine.as_ref()?.cpu_percent) }
    }

    fn traffic(&self, title: &str, names: [&str; 2], rates: impl Fn(&Sample) -> Option<[f64; 2]>) -> Chart {
        let layers = [0, 1].map(|way| self.layer(names[way], way, bytes_per_s, |sample| Some(rates(sample)?[way])));
        Chart { title: title.into(), layers: layers.into(), ..Chart::default() }
    }
}
