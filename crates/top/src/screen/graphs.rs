//! The graphs of the last minute: the program's CPU by task, and a line for each other figure.

use std::sync::Arc;

use blockyard_monitor::{History, Legend, Machine, Sample, Summary, bytes_per_s, bytes_text};
use ratatui::Frame;
use ratatui::layout::Constraint::{Fill, Length};
use ratatui::layout::{Layout, Position, Rect};
use ratatui::style::{Color, Stylize};
use ratatui::text::Line;
use ratatui::widgets::Paragraph;

use super::page::{MEAN_S, section};

const BARS: [&str; 9] = [" ", "▁", "▂", "▃", "▄", "▅", "▆", "▇", "█"];
const PALETTE: [Color; 6] = [Color::Cyan, Color::Yellow, Color::Magenta, Color::Green, Color::Blue, Color::Red];
const NO_TASK: Color = Color::Gray;
/// The time that one column of a graph stands for.
const COLUMN_S: f64 = 0.5;

/// The tasks that have a colour.
pub type Colours = Legend<Arc<str>, { PALETTE.len() }>;

pub fn colour_of(colours: &Colours, task: &Arc<str>) -> Color {
    colours.place_of(task).map_or(NO_TASK, |place| PALETTE[place])
}

fn series(history: &History, columns: u16, figure: impl Fn(&Sample) -> Option<f64>) -> Vec<Option<f64>> {
    let step_s = COLUMN_S.min(History::SPAN_S / f64::from(columns));
    history.series(step_s * f64::from(columns), columns.into(), figure)
}

/// Any figure above zero shows.
fn bar(figure: Option<f64>, top: f64) -> &'static str {
    BARS[figure.map_or(0, |figure| (8.0 * figure / top - 0.02).ceil() as usize).min(8)]
}

/// A graph that is one line high. Without a `top`, it reaches to its largest figure.
pub fn sparkline(history: &History, columns: u16, top: Option<f64>, figure: impl Fn(&Sample) -> Option<f64>) -> String {
    let series = series(history, columns, figure);
    let top = top.unwrap_or_else(|| series.iter().flatten().copied().fold(0.0, f64::max));
    series.into_iter().map(|figure| bar(figure, top)).collect()
}

pub fn draw(frame: &mut Frame<'_>, area: Rect, history: &History, recent: &Summary, colours: &Colours) {
    let side = (area.width * 2 / 5).clamp(40, 64);
    let [chart, figures] = Layout::horizontal([Fill(1), Length(side)]).spacing(2).areas(area);
    let cores = recent.usable_cores.unwrap_or(1.0);
    let block = section(format!("Program CPU {:.0}% of {:.0}% ", recent.percent(recent.cpu_s), 100.0 * cores));
    draw_stack(frame, block.inner(chart), history, 100.0 * cores, colours);
    frame.render_widget(block, chart);

    let program = program_lines(history, figures.width);
    let [above, below] = Layout::vertical([Length(program.len() as u16 + 1), Fill(1)]).areas(figures);
    frame.render_widget(Paragraph::new(program).block(section("Program ")), above);
    frame.render_widget(Paragraph::new(machine_lines(history, figures.width)).block(section("Machine ")), below);
}

/// The program's CPU as bars, with its tasks stacked from below.
fn draw_stack(frame: &mut Frame<'_>, area: Rect, history: &History, usable: f64, colours: &Colours) {
    let total = series(history, area.width, |sample| Some(sample.cpu_percent));
    let top = total.iter().flatten().map(|total| total / 1.05).fold(usable, f64::max);
    let tasks = colours.iter().map(|(place, name)| (name, PALETTE[place]));
    let layers = Vec::from_iter(
        tasks.map(|(name, colour)| (series(history, area.width, |it| Some(it.task_percent(name))), colour)),
    );
    let cell_percent = top / f64::from(area.height);
    for Position { x, y } in area.positions() {
        let (column, floor) = (usize::from(x - area.x), f64::from(area.bottom() - 1 - y) * cell_percent);
        let Some(filled) = total[column].map(|total| (total - floor).min(cell_percent)).filter(|&it| it > 0.0) else {
            continue;
        };
        // A cell has the colour of the task at the middle of its bar.
        let mut below = floor + filled / 2.0;
        let reaches = |(layer, _): &&(Vec<Option<f64>>, Color)| {
            below -= layer[column].unwrap_or(0.0);
            below <= 0.0
        };
        let colour = layers.iter().find(reaches).map_or(NO_TASK, |(_, colour)| *colour);
        frame.buffer_mut()[(x, y)].set_symbol(bar(Some(filled), cell_percent)).set_fg(colour);
    }
}

/// Makes the lines of figures, each with its name, its mean and its graph.
struct Lines<'a> {
    history: &'a History,
    width: u16,
    lines: Vec<Line<'static>>,
}

impl Lines<'_> {
    fn add(&mut self, name: &str, text: String, top: Option<f64>, figure: impl Fn(&Sample) -> Option<f64>) {
        let graph = sparkline(self.history, self.width.saturating_sub(8 + 26), top, figure);
        self.lines.push(Line::from(vec![format!("{name:8}").dim(), format!("{text:26}").into(), graph.green()]));
    }

    /// Two rates, and a graph of their sum.
    fn add_traffic(&mut self, name: &str, rates: impl Fn(&Sample) -> Option<[f64; 2]>) {
        let [down, up] = [0, 1].map(|way| bytes_per_s(self.history.mean(MEAN_S, |sample| Some(rates(sample)?[way]))));
        self.add(name, format!("↓{down} ↑{up}"), None, |sample| rates(sample).map(|[down, up]| down + up));
    }

    fn add_memory(&mut self, limit: Option<u64>, used: impl Fn(&Sample) -> Option<f64>) {
        let limit = limit.map(|bytes| bytes as f64);
        let of = limit.map_or(String::new(), |_| format!(" of {}", bytes_text(limit)));
        self.add("Memory", bytes_text(self.history.latest().and_then(&used)) + &of, limit, used);
    }
}

fn program_lines(history: &History, width: u16) -> Vec<Line<'static>> {
    let mut lines = Lines { history, width, lines: Vec::new() };
    lines.add_memory(history.latest().and_then(|it| it.limits.as_ref()?.memory_bytes), Sample::resident_bytes);
    lines.add_traffic("Disk", Sample::disk_rates);
    let rate = |sample: &Sample| Some(sample.frames.as_ref()?.per_s);
    if let Some(per_s) = history.mean(MEAN_S, rate) {
        let longest =
            history.summary(MEAN_S).longest_frame_ms.map_or(String::new(), |ms| format!(", up to {ms:.1} ms"));
        lines.add("Frames", format!("{per_s:.1}/s{longest}"), None, rate);
    }
    lines.lines
}

fn machine_lines(history: &History, width: u16) -> Vec<Line<'static>> {
    fn machine(sample: &Sample) -> Option<&Machine> {
        sample.machine.as_deref()
    }
    let (mut lines, latest) = (Lines { history, width, lines: Vec::new() }, history.latest().and_then(machine));
    let cpu = |sample: &Sample| machine(sample)?.cpu_percent;
    lines.add(
        "CPU",
        history.mean(MEAN_S, cpu).map_or("-".into(), |cpu| format!("{cpu:.0}% of all cores")),
        Some(100.0),
        cpu,
    );
    lines.add_memory(latest.and_then(|it| it.memory_bytes), |sample| Some(machine(sample)?.memory_used_bytes? as f64));
    lines.add_traffic("Network", |sample| machine(sample)?.network.map(|it| [it.in_bytes_per_s, it.out_bytes_per_s]));
    lines.add_traffic("Disk", |sample| {
        Some([machine(sample)?.disk_read_bytes_per_s?, machine(sample)?.disk_write_bytes_per_s?])
    });

    // A few cores get their figures, and many a bar each.
    let (cores, room) =
        (latest.and_then(|it| it.core_percent.as_deref()).unwrap_or_default(), usize::from(width.max(9) - 8));
    let show = |busy: &Option<f64>| match (busy, cores.len() * 6 <= room) {
        (None, has_room) => if has_room { "    - " } else { "-" }.into(),
        (Some(percent), true) => format!("{}{percent:3.0}% ", bar(*busy, 100.0)),
        (Some(_), false) => bar(*busy, 100.0).replace(' ', "·"),
    };
    for (row, cores) in cores.chunks(room).enumerate() {
        let name = format!("{:8}", if row == 0 { "Cores" } else { "" });
        lines.lines.push(Line::from(vec![name.dim(), String::from_iter(cores.iter().map(show)).green()]));
    }
    lines.lines
}
