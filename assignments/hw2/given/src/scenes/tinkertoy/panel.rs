//! The construction set's own controls and notices.

use authoring::prelude::*;

use crate::dynamics::{Report, Trouble};
use crate::scenes::pieces::trouble_color;
use crate::toy::{MAX_CONSTRAINTS, MAX_PARTICLES, PRESETS, Toy};

const TROUBLES: [(Trouble, &str); 4] = [
    (Trouble::Redundant, "redundant: one of them repeats the rest"),
    (Trouble::Conflicting, "conflicting: they cannot all be met"),
    (Trouble::Collapsed, "collapsed: both ends are at one point"),
    (Trouble::Unwritten, "ignored: the rule is not written"),
];

/// Returns the toy that was chosen, if one was.
pub fn presets(panel: &mut Panel) -> Option<Toy> {
    let names: Vec<_> = ["choose…", "empty"].into_iter().chain(PRESETS.iter().map(|(name, _)| *name)).collect();
    let mut chosen = 0;
    panel.menu("preset", &mut chosen, &names);
    match chosen {
        0 => None,
        1 => Some(Toy::default()),
        _ => Some(Toy::preset(chosen - 2)),
    }
}

/// Says in the scene's corner what its marks mean.
pub fn draw_notices(canvas: &mut Canvas, toy: &Toy, report: Option<&Report>) {
    let counts =
        TROUBLES.map(|(trouble, meaning)| (report.map_or(0, |report| report.count(trouble)), trouble, meaning));
    let found = counts.into_iter().filter(|(count, ..)| *count > 0);
    let mut lines: Vec<_> =
        found.map(|(count, trouble, meaning)| (format!("{count} {meaning}"), trouble_color(trouble))).collect();
    if !toy.has_room() {
        let text = format!("A toy has at most {MAX_PARTICLES} particles and {MAX_CONSTRAINTS} constraints.");
        lines.push((text, Color::RED));
    }
    let pixel = canvas.pixel_at([0.0, 0.0]);
    let corner = canvas.camera().target.xy() - canvas.size() * pixel / 2.0;
    for (line, (text, color)) in lines.into_iter().rev().enumerate() {
        canvas.label(corner + Vector2::new(40.0, 45.0 + 20.0 * line as f64) * pixel, text, color, Align::Right);
    }
}
