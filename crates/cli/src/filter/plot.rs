//! Draws probes as SVG, with a panel for each component of each value.

use anyhow::Result;
use blockyard::{Probed, Range};
use plotters::prelude::*;

use super::component_names;
use crate::terminal::{number, printable};

/// More would be a tangle, so this many are picked evenly.
const CURVES: usize = 8;
const PANELS: usize = 24;
const PANEL: (u32, u32) = (900, 260);
/// Okabe and Ito's colours, which the colour-blind can tell apart.
const COLOURS: [(u8, u8, u8); CURVES] = [
    (0, 114, 178),
    (213, 94, 0),
    (0, 158, 115),
    (204, 121, 167),
    (230, 159, 0),
    (86, 180, 233),
    (0, 0, 0),
    (160, 150, 30),
];

/// A curve for each point over time; or `along_line`, one for each step.
pub fn probes(probed: &Probed, points: &[[f64; 3]], along_line: bool) -> Result<String> {
    let has_times = probed.steps.iter().all(|step| step.time.is_some());
    let when: Vec<_> =
        probed.steps.iter().map(|step| step.time.filter(|_| has_times).unwrap_or(step.id.0.into())).collect();
    let clock = if has_times { "time" } else { "step" };
    let distance = |point: &[f64; 3]| (0..3).map(|axis| (point[axis] - points[0][axis]).powi(2)).sum::<f64>().sqrt();
    let (xs, x_label, labels): (Vec<_>, _, Vec<_>) = match along_line {
        true => (
            points.iter().map(distance).collect(),
            "distance",
            when.iter().map(|&at| format!("{clock} {}", number(at))).collect(),
        ),
        false => (when, clock, points.iter().map(|point| point.map(number).join(", ")).collect()),
    };
    let shown = labels.len().min(CURVES);
    let curves: Vec<_> = (0..shown).map(|curve| curve * (labels.len() - 1) / (shown - 1).max(1)).collect();
    let panels = probed.values.iter().flat_map(|value| {
        component_names(&value.name, value.components).into_iter().enumerate().map(move |named| (value, named))
    });
    let panels: Vec<_> = panels.take(PANELS).collect();

    let mut picture = String::new();
    let page =
        SVGBackend::with_string(&mut picture, (PANEL.0, PANEL.1 * panels.len().max(1) as u32)).into_drawing_area();
    page.fill(&WHITE)?;
    for (area, (value, (component, name))) in page.split_evenly((panels.len().max(1), 1)).iter().zip(panels) {
        let curve = |curve: usize| {
            let row = |at: usize| if along_line { curve * points.len() + at } else { at * points.len() + curve };
            Vec::from_iter(
                xs.iter().enumerate().map(|(at, &x)| (x, value.numbers[row(at) * value.components + component])),
            )
        };
        let lines: Vec<_> = curves.iter().map(|&number| (&labels[number], curve(number))).collect();
        let (area, legend) = area.split_horizontally(PANEL.0 - 190);
        let mut chart =
            ChartBuilder::on(&area).margin(12).x_label_area_size(40).y_label_area_size(85).build_cartesian_2d(
                span(xs.iter().copied(), 0.0),
                span(lines.iter().flat_map(|(_, line)| line).map(|(_, y)| *y), 0.05),
            )?;
        let spell = |at: &f64| number(*at);
        let mut mesh = chart.configure_mesh();
        mesh.max_light_lines(0)
            .y_labels(6)
            .label_style(("sans-serif", 15))
            .x_label_formatter(&spell)
            .y_label_formatter(&spell);
        mesh.x_desc(x_label).y_desc(printable(&name)).draw()?;
        for (((label, line), (red, green, blue)), row) in lines.into_iter().zip(COLOURS).zip(0..) {
            let colour = RGBColor(red, green, blue);
            // NaN leaves a gap.
            for stretch in line.split(|(_, y)| !y.is_finite()) {
                let dots = if stretch.len() == 1 { 3 } else { 0 };
                chart.draw_series(
                    LineSeries::new(stretch.iter().copied(), colour.filled().stroke_width(2)).point_size(dots),
                )?;
            }
            legend.draw(&Text::new(
                label.as_str(),
                (4, 16 + 20 * row),
                ("sans-serif", 15).into_font().color(&colour),
            ))?;
        }
    }
    page.present()?;
    drop(page);
    Ok(picture)
}

/// An axis for some numbers, with a share of their range as a margin.
fn span(numbers: impl Iterator<Item = f64>, margin: f64) -> std::ops::Range<f64> {
    let mut range = Range::EMPTY;
    numbers.filter(|number| number.abs() < 1e300).for_each(|number| range.include(number));
    let Range { min, max } = range.non_empty().unwrap_or(Range { min: 0.0, max: 1.0 });
    let margin = if max - min > 1e-9 * max.abs() { margin * (max - min) } else { 0.05 * max.abs().max(1e-3) };
    min - margin..max + margin
}
