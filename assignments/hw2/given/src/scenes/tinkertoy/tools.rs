//! The tools, and the bar of them under the scene.

use authoring::params::ParamType;
use authoring::prelude::*;

authoring::choice! {
    pub enum Tool {
        Move = "move",
        Particle = "particle",
        Rod = "rod",
        Arm = "arm",
        Wire = "wire",
        Slider = "slider",
        Pin = "pin",
        Rivet = "rivet",
        Delete = "delete",
    }
}

/// The tools in the order of their keys, 1 to 9, each with how to use it.
pub const TOOLS: [(Tool, &str); 9] = [
    (Tool::Move, "Drag a particle or a pivot to reshape the toy. Shift+drag pulls it as it runs."),
    (Tool::Particle, "Click to add a particle, or click one to give it the chosen mass."),
    (Tool::Rod, "Drag from one particle to another. An end in empty space gets a new particle."),
    (Tool::Arm, "Drag from a particle to the pivot that it should swing from."),
    (Tool::Wire, "Drag from a particle to the centre of its circular wire."),
    (Tool::Slider, "Drag from a particle along the line that it should slide on."),
    (Tool::Pin, "Click a particle to fix it where it is."),
    (Tool::Rivet, "Click a rod to fix a new particle to it."),
    (Tool::Delete, "Click a particle or a constraint to remove it."),
];

/// The tool at `x` pixels along a bar of this `width`.
pub fn at(x: f64, width: f64) -> Tool {
    TOOLS[((x / width * TOOLS.len() as f64) as usize).min(TOOLS.len() - 1)].0
}

pub fn draw_bar(canvas: &mut Canvas, chosen: Tool) {
    let size = canvas.size();
    // A low bar has no room for a line under its buttons.
    let is_tall = size.y >= 44.0;
    let (width, height) = (size.x / TOOLS.len() as f64, if is_tall { 0.68 } else { 0.5 } * size.y);
    for (index, (tool, usage)) in TOOLS.into_iter().enumerate() {
        let middle = (index as f64 + 0.5) * width;
        let shade = if tool == chosen { Color::BLUE.faded(0.8) } else { Color::MUTED.faded(0.15) };
        let reach = (width / 2.0 - 14.0).max(0.0);
        canvas.line([middle - reach, height], [middle + reach, height], shade, 24.0);
        canvas.label([middle, height], format!("{} {}", index + 1, tool.to_value()), Color::INK, Align::Centre);
        if tool == chosen && is_tall {
            canvas.label([size.x / 2.0, 0.24 * size.y], usage, Color::MUTED, Align::Centre);
        }
    }
}
