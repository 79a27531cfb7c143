//! The bottom panel: the scrub bar and the transport.

use authoring::Color;
use imgui::StyleColor;

use super::Pen;
use crate::app::{App, RECORDINGS, SPEEDS};

pub fn show(pen: &Pen, app: &mut App) {
    scrub_bar(pen, app);
    let ui = pen.ui;
    // In a narrow window the controls go on in a second row.
    let make_room = |width: f32| {
        if ui.item_rect_max()[0] + pen.px(6.0) + width <= ui.window_pos()[0] + ui.content_region_max()[0] {
            ui.same_line();
        }
    };
    let button = |label: &str, name: &str, width: f32, tip: &str| {
        make_room(pen.px(width).max(ui.calc_text_size(label)[0] + pen.px(14.0)));
        let clicked = ui.button_with_size(format!("{label}###{name}"), [pen.px(width), 0.0]);
        pen.name(name);
        pen.tooltip(tip);
        clicked
    };
    let menu = |name: &str, current: &str, width: f32, options: &[String]| {
        make_room(pen.px(width));
        ui.set_next_item_width(pen.px(width));
        pen.menu(name, current, options)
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
    if let Some(index) =
        menu("speed", &format!("{}×", app.playback.speed), 68.0, &SPEEDS.map(|speed| format!("{speed}×")))
    {
        app.playback.speed = SPEEDS[index];
    }
    make_room(pen.px(60.0));
    ui.checkbox("Loop", &mut app.playback.looping);
    pen.name("Loop");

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
    if app.is_recording() {
        if button("Stop", "Stop", 80.0, "Keep what has been recorded so far (Esc).") {
            app.stop_recording();
        }
    } else if let Some(index) = menu("Record", "Record", 80.0, &RECORDINGS.map(|(name, _)| name.into())) {
        app.record(RECORDINGS[index].1);
    } else {
        pen.tooltip("Save the range, from Begin to End, into captures/.");
    }
    if button("Keys", "Keys", 0.0, "F1") {
        app.help_open ^= true;
    }
    let status = app.session.status();
    make_room(pen.px(160.0));
    ui.align_text_to_frame_padding();
    ui.text_disabled(format!(" frame {}   t = {:.2} s", status.frame, status.time));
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
