//! The widget in egui without a window: what it writes, and where.

use std::time::Duration;

use blockyard_overlay::monitor::{Counter, Monitor, Options, frame, task};
use blockyard_overlay::{Look, Overlay, Panel};
use egui::{Align2, Context, RawInput, Rect, Shape, pos2, vec2};

struct Drawn {
    area: Rect,
    texts: Vec<String>,
    graphs: usize,
}

fn draw(overlay: &mut Overlay, monitor: &Monitor) -> Drawn {
    let (context, mut area, mut shapes) = (Context::default(), Rect::NOTHING, Vec::new());
    // egui learns the size in the first frames.
    for _ in 0..3 {
        let input = RawInput {
            screen_rect: Some(Rect::from_min_max(pos2(0.0, 0.0), pos2(800.0, 900.0))),
            ..Default::default()
        };
        let mut output = context.run_ui(input, |ui| area = overlay.show(ui.ctx(), monitor).rect);
        output.textures_delta.clear();
        shapes = Vec::from_iter(output.shapes.into_iter().map(|clipped| clipped.shape));
    }
    let texts = shapes
        .iter()
        .filter_map(|shape| if let Shape::Text(text) = shape { Some(text.galley.text().into()) } else { None });
    let is_graph =
        |shape: &&Shape| matches!(shape, Shape::Mesh(mesh) if mesh.vertices.iter().all(|it| area.contains(it.pos)));
    Drawn { area, texts: texts.collect(), graphs: shapes.iter().filter(is_graph).count() }
}

fn watched(options: Options) -> Monitor {
    let monitor = Monitor::start(Options { rate: 50.0, ..options }).unwrap();
    while monitor.latest().is_none_or(|sample| sample.time_s < 0.3) {
        let _scope = task("physics");
        std::thread::sleep(Duration::from_millis(1));
        frame();
    }
    monitor.stop().unwrap();
    monitor
}

#[test]
fn the_caller_picks_the_panels_their_look_the_place_and_the_size() {
    let (monitor, mut overlay) = (watched(Options::default()), Overlay::default());
    overlay.panels = vec![Panel::Tasks, Panel::Frames];
    let graphs = draw(&mut overlay, &monitor);
    let titles = Vec::from_iter(graphs.texts.iter().filter(|text| !text.starts_with(char::is_numeric)));
    assert_eq!(titles, ["Program's tasks", "physics", "Frames"]);
    assert_eq!((graphs.graphs, graphs.area.right_top(), graphs.area.width()), (2, pos2(790.0, 10.0), 300.0));

    (overlay.look, overlay.anchor, overlay.margin, overlay.width) =
        (Look::Text, Align2::LEFT_BOTTOM, vec2(5.0, 7.0), 400.0);
    let text = draw(&mut overlay, &monitor);
    assert_eq!((text.graphs, text.area.left_bottom(), text.area.width()), (0, pos2(5.0, 893.0), 420.0));
    assert_eq!(text.texts, graphs.texts);
}

#[test]
fn a_counter_that_is_missing_shows_as_a_dash() {
    let (monitor, mut overlay) =
        (watched(Options { counters: vec![Counter::Threads], ..Options::default() }), Overlay::default());
    overlay.panels = vec![Panel::Frames, Panel::Memory, Panel::Cores, Panel::Network, Panel::Disk];
    let texts = draw(&mut overlay, &monitor).texts;
    assert_eq!(texts.iter().filter(|text| *text == "-").count(), 7, "{texts:?}");
    assert!(!texts.concat().contains('0'));
}
