//! The left panel: which scene, whose rules, and everything that can be changed.

use authoring::Input;
use session::OpenOptions;

use super::Pen;
use crate::app::{App, Edition};

pub fn show(pen: &Pen, app: &mut App) {
    homework_picker(pen, app);
    scene_picker(pen, app);
    pen.note(&app.session.info().summary);
    whose_rules(pen, app);
    document(pen, app);
    if !app.forks.runs.is_empty() && pen.section("Forks", true) {
        super::lecture::forks(pen, app);
    }

    let mut used = Vec::new();
    pen.scene_widgets(&app.picture.widgets, &mut used);
    for (label, value) in used {
        app.input(Input::Control { label, value, camera: app.camera });
    }
    if !app.session.params().is_empty() && pen.section("Parameters", true) {
        parameters(pen, app);
    }
    if app.session.info().listed {
        super::lecture::show(pen, app);
    }
}

fn homework_picker(pen: &Pen, app: &mut App) {
    if app.shelf.len() > 1 {
        pen.ui.set_next_item_width(-1.0);
        let names: Vec<_> = app.shelf.iter().map(|launch| &launch.name).collect();
        let opened = pen
            .menu("homework", &app.name, &names)
            .map_or(Ok(()), |index| app.leave(move |app| app.open_homework(index)));
        app.report(opened);
    }
}

fn scene_picker(pen: &Pen, app: &mut App) {
    let scenes: Vec<_> =
        app.session.catalog().scenes.iter().filter(|scene| scene.listed || app.case.is_some()).collect();
    pen.ui.set_next_item_width(-1.0);
    let titles: Vec<_> = scenes.iter().map(|scene| &scene.title).collect();
    let Some(chosen) = pen.menu("scene", &app.session.info().title, &titles).map(|index| scenes[index]) else { return };
    if chosen.id != app.session.info().id {
        let listed = OpenOptions {
            scene: Some(chosen.id.clone()),
            swaps: app.session.swaps().to_vec(),
            ..OpenOptions::default()
        };
        let opening = app.case.clone().filter(|_| !chosen.listed).unwrap_or(listed);
        let opened = app.leave(move |app| app.open_scene(&opening, Edition::Latest));
        app.report(opened);
    }
}

fn whose_rules(pen: &Pen, app: &mut App) {
    if app.rules.can_switch() {
        for (label, is_solution) in [("My rules", false), ("Solution", true)] {
            if pen.ui.radio_button_bool(label, app.rules.is_solution == is_solution)
                && app.rules.is_solution != is_solution
            {
                app.switch_rules();
            }
            pen.name(label);
            pen.tooltip("Switch with s.");
            if !is_solution || app.ghost.exists() {
                pen.beside("   Ghost");
            }
        }
    }
    if app.ghost.exists() {
        pen.ui.checkbox("Ghost", &mut app.ghost.visible);
        pen.name("Ghost");
        pen.tooltip("A recording of the correct motion. It shows for the first seconds of the default run (g).");
    }
}

fn document(pen: &Pen, app: &mut App) {
    let info = app.session.info();
    let (takes, editable) = (info.files.clone(), info.extension.is_some());
    if takes.is_empty() || !info.listed {
        return;
    }
    if pen.button("Open…", &format!("Open {takes} (ctrl+o), or drop it on the window.")) {
        app.ask_to_open();
    }
    if !editable {
        let name = app.files.first().and_then(|file| file.file_name()).map(|name| name.to_string_lossy());
        pen.ui.same_line();
        return pen.note(name.as_deref().unwrap_or("built in"));
    }
    for (label, tip, redo, possible) in
        [("Undo", "ctrl+z", false, app.session.can_undo()), ("Redo", "ctrl+y", true, app.session.can_redo())]
    {
        pen.beside(label);
        let _enabled = pen.ui.begin_enabled(possible);
        if pen.button(label, tip) {
            app.undo(redo);
        }
    }
    // This comes last because its width changes, which would move any button after it.
    pen.beside("Save*…");
    if pen.button(if app.session.has_unsaved_edits() { "Save*…###save" } else { "Save…###save" }, "ctrl+s") {
        app.ask_to_save();
    }
}

fn parameters(pen: &Pen, app: &mut App) {
    let _scope = pen.ui.push_id("parameters");
    let params: Vec<_> = app.session.info().params.iter().cloned().zip(app.session.params().to_vec()).collect();
    let wording = app.wording();
    for (param, value) in &params {
        if let Some(value) = pen.parameter(param, &wording.param(&param.name), value, "") {
            app.set(&param.name, value);
        }
    }
    let changed: Vec<_> = params.into_iter().filter(|(param, value)| param.default != *value).collect();
    if !changed.is_empty() && pen.button("Defaults", "Return every parameter to its default, and start again.") {
        for (param, _) in changed {
            app.set(&param.name, param.default);
        }
        app.reset();
    }
}
