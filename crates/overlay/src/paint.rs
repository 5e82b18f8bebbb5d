//! Draws a chart.

use egui::{Align2, Color32, FontId, Mesh, Pos2, Rect, Sense, Ui, lerp, pos2, vec2};

use crate::panels::{COLOURS, Chart, Layer};
use crate::{Look, Overlay};

/// Apart for the common kinds of colour blindness too, on a dark ground.
const PALETTE: [Color32; COLOURS] = [
    Color32::from_rgb(86, 180, 233),
    Color32::from_rgb(230, 159, 0),
    Color32::from_rgb(0, 170, 125),
    Color32::from_rgb(204, 121, 167),
    Color32::from_rgb(120, 130, 235),
    Color32::from_rgb(240, 228, 66),
    Color32::from_rgb(213, 94, 0),
    Color32::from_rgb(200, 225, 215),
];
const TEXT: Color32 = Color32::from_gray(235);
const FAINT_TEXT: Color32 = Color32::from_gray(175);
const GROUND: Color32 = Color32::from_rgba_premultiplied(22, 22, 22, 22);

fn colour(layer: &Layer) -> Color32 {
    layer.colour.map_or(Color32::from_gray(110), |colour| PALETTE[colour])
}

pub fn chart(ui: &mut Ui, chart: &Chart, overlay: &Overlay) {
    let (font, line_height) = (FontId::proportional(overlay.text_size), 1.25 * overlay.text_size);
    let row = |ui: &mut Ui, height: f32| ui.allocate_exact_size(vec2(overlay.width, height), Sense::hover()).0;
    let label = |ui: &Ui, area: Rect, name: &str, figure: &str, colour: Color32| {
        let taken = ui.painter().text(area.right_center(), Align2::RIGHT_CENTER, figure, font.clone(), TEXT);
        let painter = ui.painter().with_clip_rect(area.with_max_x(taken.left() - 4.0));
        painter.text(
            area.left_center(),
            Align2::LEFT_CENTER,
            name.replace(char::is_control, " "),
            font.clone(),
            colour,
        );
    };
    ui.spacing_mut().item_spacing.y = 2.0;
    let title = row(ui, line_height);
    label(ui, title, &chart.title, &chart.figure, if chart.note.is_some() { PALETTE[5] } else { FAINT_TEXT });

    if overlay.look == Look::Graphs && !chart.layers.is_empty() {
        let area = row(ui, overlay.graph_height * if chart.is_tall { 2.0 } else { 1.0 });
        graph(ui, area, chart);
    }
    if overlay.look == Look::Graphs && !chart.bars.is_empty() {
        let area = row(ui, overlay.graph_height / 3.0);
        bars(ui, area, &chart.bars);
    }
    let named = Vec::from_iter(chart.layers.iter().filter(|layer| !layer.name.is_empty()));
    for pair in named.chunks(2) {
        let (left, right) = row(ui, line_height).split_left_right_at_fraction(0.5);
        for (layer, area) in
            pair.iter().zip([left.with_max_x(left.right() - 8.0), right.with_min_x(right.left() + 8.0)])
        {
            label(ui, area, &layer.name, &layer.figure, colour(layer));
        }
    }
    if let Some(note) = &chart.note {
        let text = ui.painter().layout(note.clone(), font.clone(), TEXT, overlay.width);
        let area = row(ui, text.size().y);
        ui.painter().galley(area.min, text, TEXT);
    }
    ui.add_space(overlay.text_size / 3.0);
}

fn graph(ui: &Ui, area: Rect, chart: &Chart) {
    let count = chart.layers[0].points.len();
    let highest =
        (0..count).map(|point| chart.layers.iter().map(|layer| layer.points[point]).sum()).fold(0.0, f64::max);
    let top = if chart.top > 0.0 { chart.top.max(highest) } else { (1.1 * highest).max(f64::MIN_POSITIVE) };
    let at = |point: usize, height: f64| -> Pos2 {
        pos2(
            lerp(area.x_range(), point as f32 / (count - 1) as f32),
            area.bottom() - area.height() * (height / top) as f32,
        )
    };
    let (mut mesh, mut floor) = (Mesh::default(), vec![0.0; count]);
    for layer in &chart.layers {
        for (point, (floor, height)) in floor.iter_mut().zip(&layer.points).enumerate() {
            let first = mesh.vertices.len() as u32;
            mesh.colored_vertex(at(point, *floor), colour(layer));
            *floor += height;
            mesh.colored_vertex(at(point, *floor), colour(layer));
            if point > 0 {
                mesh.add_triangle(first - 2, first - 1, first);
                mesh.add_triangle(first - 1, first, first + 1);
            }
        }
    }
    ui.painter().rect_filled(area, 2, GROUND);
    ui.painter().add(mesh);
}

fn bars(ui: &Ui, area: Rect, shares: &[Option<f64>]) {
    let step = area.width() / shares.len() as f32;
    for (index, share) in shares.iter().enumerate().filter_map(|(index, share)| Some((index, (*share)? as f32))) {
        let bar = Rect::from_min_size(
            area.min + vec2(step * index as f32, 0.0),
            vec2(step - (step / 4.0).min(2.0), area.height()),
        );
        ui.painter().rect_filled(bar, 0, GROUND);
        let filled = match bar.width() > bar.height() {
            true => bar.with_max_x(lerp(bar.x_range(), share)),
            false => bar.with_min_y(bar.bottom() - share * bar.height()),
        };
        ui.painter().rect_filled(filled, 0, PALETTE[4]);
    }
}
