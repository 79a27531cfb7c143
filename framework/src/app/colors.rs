//! Gives each run's drawing the colour of its label.

use std::collections::BTreeSet;

use authoring::Color;
use authoring::draw::picture::{Batch, Layer, Legend, Picture};

/// How much of the run's colour is mixed in. The rest keeps a scene's own colours slightly apart.
const STRENGTH: f64 = 0.88;

fn tinted(own: Color, Color([red, green, blue, _]): Color) -> Color {
    own.mix(Color([red, green, blue, own.0[3]]), STRENGTH)
}

fn is_grey(Color([red, green, blue, _]): Color) -> bool {
    red.max(green).max(blue) - red.min(green).min(blue) < 32
}

fn recolor(batch: &mut Batch, change: impl Fn(Color) -> Color) {
    let change = |color: &mut Color| *color = change(*color);
    match batch {
        Batch::Image(_) => {}
        Batch::Segments(segments) => segments.iter_mut().flat_map(|segment| &mut segment.colors).for_each(change),
        Batch::Sprites(sprites) => sprites.iter_mut().map(|sprite| &mut sprite.color).for_each(change),
        Batch::Solids { instances, .. } => instances.iter_mut().map(|solid| &mut solid.color).for_each(change),
        Batch::Triangles { vertices, .. } => vertices.iter_mut().map(|vertex| &mut vertex.color).for_each(change),
    }
}

/// Whether a layer's colours are its data: it has an image or a colour bar, or names several things by their colours.
fn is_color_coded(layer: &Layer) -> bool {
    let named = layer.labels.iter().map(|label| label.color).filter(|color| !is_grey(*color));
    let hues: BTreeSet<_> = named.map(|Color([red, green, blue, _])| [red, green, blue]).collect();
    let has_color_bar = layer.legends.iter().any(|legend| matches!(legend, Legend::Scale { .. }));
    hues.len() >= 3 || has_color_bar || layer.batches.iter().any(|batch| matches!(batch, Batch::Image(_)))
}

/// Grids and supports stay grey, and colours that are data stay as they are.
pub fn paint(picture: &mut Picture, color: Color) {
    let change = |own: Color| if is_grey(own) { own } else { tinted(own, color) };
    for layer in picture.layers.iter_mut().filter(|layer| !layer.is_pane && !is_color_coded(layer)) {
        layer.batches.iter_mut().for_each(|batch| recolor(batch, change));
        layer.labels.iter_mut().for_each(|label| label.color = change(label.color));
    }
}

/// Moves a fork's drawing, all in its colour, beneath the main run's. Whatever the two share then looks unchanged.
pub fn underlay(main: &mut Picture, fork: &mut Picture, color: Color) {
    let is_graph_paper = |own: Color| is_grey(own) && own.0[3] < 128;
    for (layer, under) in main.layers.iter_mut().zip(&mut fork.layers) {
        for batch in &mut under.batches {
            if let Batch::Segments(segments) = batch {
                segments.retain(|segment| !is_graph_paper(segment.colors[0]));
            }
            recolor(batch, |own| tinted(own, color));
        }
        layer.batches.splice(..0, under.batches.drain(..));
    }
}
