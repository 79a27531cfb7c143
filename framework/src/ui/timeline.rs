//! The bottom panel: the scrub bar and the transport.

use authoring::Color;
use imgui::StyleColor;

use super::Pen;
use crate::app::{App, Capture, SPEEDS};

pub fn show(pen: &Pen, app: &mut App) {
    scrub_bar(pen, app);
    let ui = pen.ui;
    let button = |label: &str, name: &str, width: f32, tip: &str| {
        let clicked = ui.button_with_size(format!("{label}###{name}"), [pen.px(width), 0.0]);
        pen.name(name);
        pen.tooltip(tip);
        ui.same_line();
        clicked
    };
    if button("Reset", "Reset", 0.0, "Start again (r).") {
        app.reset();
    }
    if button("←", "Back", 28.0, "One step back.") {
        app.step(false);
    }
    if button(if app.playback.playing { "Pause" } else { "Play" }, "Play", 56.0, "space") {
        app.toggle_play();
    }
    if button("→", "Forward", 28.0, "One step forward.") {
        app.step(true);
    }
    ui.set_next_item_width(pen.px(72.0));
    if let Some(index) =
        pen.menu("speed", &format!("{}×", app.playback.speed), &SPEEDS.map(|speed| format!("{speed}×")))
    {
        app.playback.speed = SPEEDS[index];
    }
    ui.same_line();
    ui.checkbox("Loop", &mut app.playback.looping);
    pen.name("Loop");
    ui.same_line();

    let (frame, playback) = (app.session.status().frame, &mut app.playback);
    let tip = "Click to set it to the present frame, and again to clear it.";
    if button(&format!("Begin {}", playback.begin), "Begin", 0.0, tip) {
        playback.begin = if playback.begin == frame { 0 } else { frame };
        playback.end.take_if(|end| *end < playback.begin);
    }
    if button(&playback.end.map_or("End –".into(), |end| format!("End {end}")), "End", 0.0, tip) {
        playback.end = (playback.end != Some(frame)).then_some(frame);
        playback.begin = playback.begin.min(frame);
    }
    if button("Screenshot", "Screenshot", 0.0, "Save the scene into captures/ (F12).") {
        app.screenshot();
    }
    let is_recording = matches!(app.capture, Some(Capture::Recording { .. }));
    if button(
        if is_recording { "Stop" } else { "Record" },
        "Record",
        62.0,
        "Save the range as numbered pictures in captures/.",
    ) {
        app.toggle_recording();
    }
    if button("Keys", "Keys", 0.0, "F1") {
        app.help_open ^= true;
    }
    let status = app.session.status();
    ui.text_disabled(format!("  frame {}   t = {:.2} s", status.frame, status.time));
}

fn scrub_bar(pen: &Pen, app: &mut App) {
    let ui = pen.ui;
    let ([left, top], width, height) = (ui.cursor_screen_pos(), ui.content_region_avail()[0].max(1.0), pen.px(18.0));
    let (status, reached) = (app.session.status(), app.session.end());
    // An open-ended run gets a bar that doubles when it fills, so that the handle moves.
    let shortest = (10.0 * status.timing.pace / status.timing.dt).max(1.0) as u64;
    let needed = reached.max(status.frame).max(app.playback.target.unwrap_or(0)).max(app.playback.end.unwrap_or(0));
    let length = status.timing.last_frame.unwrap_or(needed.div_ceil(shortest).next_power_of_two() * shortest).max(1);
    let x_of = |frame: u64| left + width * (frame.min(length) as f64 / length as f64) as f32;

    let (list, middle) = (ui.get_window_draw_list(), top + height / 2.0);
    let band = |first: u64, last: u64, from: f32, to: f32, color: [f32; 4]| {
        list.add_rect(
            [x_of(first), middle + pen.px(from)],
            [x_of(last).max(x_of(first) + 2.0), middle + pen.px(to)],
            color,
        )
        .filled(true)
        .build();
    };
    band(0, length, -3.0, 3.0, ui.style_color(StyleColor::FrameBg));
    band(0, reached, -3.0, 3.0, ui.style_color(StyleColor::SliderGrab));
    for mark in &app.picture.marks {
        band(mark.first, mark.last, 4.0, 8.0, pen.color(mark.color));
    }
    for end in [Some(app.playback.begin).filter(|&begin| begin > 0), app.playback.end].into_iter().flatten() {
        band(end, end, -9.0, 9.0, pen.color(Color::ORANGE));
    }
    list.add_circle([x_of(status.frame), middle], pen.px(6.0), pen.color(Color::INK)).filled(true).build();

    ui.invisible_button("scrub", [width, height]);
    pen.name("scrub");
    if ui.is_item_active() {
        let share = f64::from((ui.io().mouse_pos[0] - left) / width).clamp(0.0, 1.0);
        app.seek(((share * length as f64).round() as u64).min(reached));
    }
}
