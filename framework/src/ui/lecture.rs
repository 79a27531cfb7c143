//! The left panel's sections for demonstrations: versions of each rule, forks and bookmarks.

use authoring::params::{self, Effect};
use authoring::protocol::Catalog;
use authoring::rules::Swap;
use session::Variation;

use super::Pen;
use super::theme::Font;
use crate::app::{App, Forks};

pub fn show(pen: &Pen, app: &mut App) {
    if !app.session.catalog().variants.is_empty() && pen.section("Rules", false) {
        rules(pen, app);
    }
    if pen.section("Lecture", false) {
        tools(pen, app);
    }
}

fn rules(pen: &Pen, app: &mut App) {
    let (catalog, mut swaps) = (app.session.catalog(), app.session.swaps().to_vec());
    if pen.button("All solved", "") {
        swaps.clear();
    }
    pen.beside("All unwritten");
    if pen.button("All unwritten", "Then reveal them one at a time.") {
        swaps = catalog.rules.iter().map(|rule| Swap { rule: rule.id.clone(), variant: None }).collect();
    }
    for rule in &catalog.rules {
        version_menu(pen, catalog, &rule.id, &mut swaps, "");
    }
    if swaps != app.session.swaps() {
        app.replace_rules(&swaps);
    }
}

/// Chooses between the solution, nothing, and each known mistake. `scope` tells apart two menus for one rule.
fn version_menu(pen: &Pen, catalog: &Catalog, rule: &str, swaps: &mut Vec<Swap>, scope: &str) {
    let mistakes = catalog.variants.iter().filter(|variant| variant.rule == rule && variant.nudge.is_some());
    let options: Vec<_> =
        ["solution", "unwritten"].into_iter().chain(mistakes.map(|variant| variant.name.as_str())).collect();
    let swap = swaps.iter().rfind(|swap| swap.rule == rule);
    let current = swap.map_or(options[0], |swap| swap.variant.as_deref().unwrap_or(options[1]));
    let _font = pen.font(Font::Small);
    pen.row(rule, "");
    if let Some(index) = pen.menu(&format!("{scope}rule {rule}"), current, &options) {
        swaps.retain(|swap| swap.rule != rule);
        swaps.extend(
            (index > 0).then(|| Swap { rule: rule.into(), variant: (index > 1).then(|| options[index].into()) }),
        );
    }
}

pub fn forks(pen: &Pen, app: &mut App) {
    pen.ui.checkbox("Overlaid", &mut app.forks.overlaid);
    pen.name("Overlaid");
    pen.beside("    Own colours");
    pen.ui.checkbox("Own colours", &mut app.forks.keeps_colors);
    pen.name("Own colours");
    pen.tooltip("Keep the scene's colours, where they mean something, in place of the labels'.");
    let has_mistakes = !app.session.catalog().variants.is_empty();
    if has_mistakes && app.forks.rules.is_none() {
        app.forks.take_rules_from(app.session.search_for_rules());
    }
    for index in 0..app.forks.runs.len() {
        let scope = format!("fork {} ", index + 1);
        let _scope = pen.ui.push_id(&scope);
        pen.ui.align_text_to_frame_padding();
        pen.ui.text_colored(pen.color(Forks::color(index + 1)), format!("■ Fork {}", index + 1));
        pen.ui.same_line();
        if pen.button("Remove", "") {
            app.forks.runs.remove(index);
            return;
        }
        pen.ui.same_line();
        let had_open_menu = pen.has_open_menu();
        let variation = differences(pen, app, index, &scope);
        // A drag, or one of the fork's own parameters, may have brought more rules into play.
        if has_mistakes
            && pen.has_open_menu()
            && !had_open_menu
            && !app.mouse.has_open_menu
            && !app.forks.is_searching()
        {
            app.forks.take_rules_from(app.forks.runs[index].fork.session.search_for_rules());
        }
        if variation != app.forks.runs[index].variation {
            app.vary(index, variation);
        }
    }
}

/// A menu of what one fork could differ in, and a control for each thing that it does.
fn differences(pen: &Pen, app: &App, index: usize, scope: &str) -> Variation {
    let (session, mut variation) = (&app.forks.runs[index].fork.session, app.forks.runs[index].variation.clone());
    let (catalog, is_start) = (session.catalog(), app.forks.moment.as_ref().is_some_and(|moment| moment.is_start()));
    let params = || session.info().params.iter().zip(session.params());
    let free: Vec<_> = params()
        .filter(|(param, _)| (is_start || param.effect != Effect::Restart) && !variation.sets(&param.name))
        .collect();
    let mistake = |rule: &str| catalog.variants.iter().find(|variant| variant.rule == rule && variant.nudge.is_some());
    let called = catalog.rules.iter().filter(|rule| app.forks.rules.as_ref().is_some_and(|ids| ids.contains(&rule.id)));
    let rules: Vec<_> = called.filter_map(|rule| mistake(&rule.id)).collect();
    let names = free
        .iter()
        .map(|(param, _)| app.wording().param(&param.name).text)
        .chain(rules.iter().map(|first| format!("rule: {}", first.rule)));
    pen.ui.set_next_item_width(-1.0);
    match pen.menu(&format!("{scope}change"), "vary…", &names.collect::<Vec<_>>()) {
        Some(chosen) if chosen < free.len() => {
            variation.settings.push(format!("{}={}", free[chosen].0.name, free[chosen].1))
        }
        Some(chosen) => {
            let first = rules[chosen - free.len()];
            variation.swaps.retain(|swap| swap.rule != first.rule);
            variation.swaps.push(Swap { rule: first.rule.clone(), variant: Some(first.name.clone()) });
        }
        None => {}
    }
    for setting in &mut variation.settings {
        let Some((param, value)) = params().find(|(param, _)| param.name == params::name_in(setting)) else { continue };
        if let Some(value) = pen.parameter(param, &app.wording().param(&param.name), value, scope) {
            *setting = format!("{}={value}", param.name);
        }
    }
    for swap in variation.swaps.clone() {
        version_menu(pen, catalog, &swap.rule, &mut variation.swaps, scope);
    }
    variation
}

fn tools(pen: &Pen, app: &mut App) {
    pen.ui.checkbox("Lecture mode", &mut app.lecture);
    pen.name("Lecture mode");
    pen.tooltip("Full screen, large and light (F11 or ctrl+l).");
    let actions = [
        (
            "Fork",
            "Run a variant beside this run, from now or from where the others left (f).",
            App::add_fork as fn(&mut App),
        ),
        ("Bookmark…", "Add this moment to a playlist (ctrl+b).", App::ask_to_bookmark),
        ("Save run…", "Save this run with its mouse input (ctrl+r).", App::ask_to_save_run),
    ];
    for (index, (label, tip, action)) in actions.into_iter().enumerate() {
        if index > 0 {
            pen.beside(label);
        }
        if pen.button(label, tip) {
            action(app);
        }
    }
    let Some(playlist) = &app.playlist else { return };
    let captions: Vec<_> =
        (1..).zip(&playlist.bookmarks).map(|(number, bookmark)| format!("{number}. {}", bookmark.caption)).collect();
    pen.ui.set_next_item_width(-1.0);
    let current = playlist.index.map_or("Bookmarks (PageUp, PageDown)", |index| &captions[index]);
    if let Some(index) = pen.menu("bookmarks", current, &captions) {
        let opened = app.leave(move |app| app.open_bookmark(index));
        app.report(opened);
    }
}
