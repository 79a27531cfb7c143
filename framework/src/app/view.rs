//! Asks the scene and its forks for pictures, and says where each goes.

use authoring::draw::picture::{Batch, Layer, Picture, View};
use authoring::{Camera, Color};
use numerics::nalgebra::Vector2;

use super::{App, Chrome, Forks};
use crate::gl::Rect;

impl App {
    /// The parts of the scene's region: one for each run that is shown by itself, the main run's first.
    pub fn cells(&self) -> Vec<Rect> {
        let region = self.region.0;
        let count = if self.forks.overlaid { 1 } else { 1 + self.forks.runs.len() as u32 };
        let (columns, rows, gap) = (count.min(2), count.div_ceil(2), if count > 1 { 2 } else { 0 });
        let (width, height) = (region.width / columns, region.height / rows);
        let cell = |index: u32| Rect {
            x: region.x + index % 2 * width,
            y: region.y + index / 2 * height,
            width: width.saturating_sub(gap),
            height: height.saturating_sub(gap),
        };
        (0..count).map(cell).collect()
    }

    /// The camera is set for a square or wider view, and draws back by this factor in a narrower one.
    fn narrowness(&self) -> f64 {
        let [width, height] = self.cells()[0].size();
        f64::from(height / width.max(1.0)).max(1.0)
    }

    /// Moves the camera as it is seen.
    pub(super) fn steer(&mut self, movement: impl FnOnce(&mut Camera)) {
        let narrowness = self.narrowness();
        self.camera.distance *= narrowness;
        movement(&mut self.camera);
        self.camera.distance /= narrowness;
    }

    pub fn redraw(&mut self, region: Rect, scale: f64) {
        self.region = (region, scale);
        let view = View {
            camera: Camera { distance: self.camera.distance * self.narrowness(), ..self.camera },
            size: Vector2::from(self.cells()[0].size()).cast() / scale,
            interactive: self.chrome != Chrome::Film,
            cursor: self.cursor(),
            ghost: self.ghost.pose(&self.session),
        };
        self.picture = self.session.draw(&view);
        if let Some(ghost) = self.ghost.shown(&self.session) {
            self.picture.add_ghost_curves(ghost);
        }
        let has_forked = self.forks.moment.as_ref().is_some_and(|moment| moment.frame <= self.session.status().frame);
        for (index, run) in self.forks.runs.iter_mut().enumerate() {
            run.picture =
                if has_forked { run.fork.session.draw(&View { ghost: None, ..view }) } else { self.picture.clone() };
            if self.forks.overlaid {
                underlay(&mut self.picture, &mut run.picture, Forks::color(index + 1));
            }
        }
    }

    /// The picture in one of the [`cells`](Self::cells).
    pub fn picture_in(&self, cell: usize) -> &Picture {
        cell.checked_sub(1).and_then(|index| self.forks.runs.get(index)).map_or(&self.picture, |run| &run.picture)
    }

    /// Each layer of each picture, with where it goes.
    pub fn layers(&self) -> Vec<(Rect, &Layer)> {
        let place = |cell: Rect, layer: &Layer| {
            let row = |logical: f64| ((logical * self.region.1).round() as u32).min(cell.height);
            Rect {
                y: cell.y + row(layer.top),
                height: row(layer.top + layer.size.y).saturating_sub(row(layer.top)),
                ..cell
            }
        };
        let cells = self.cells().into_iter().enumerate();
        cells
            .flat_map(|(index, cell)| {
                self.picture_in(index).layers.iter().map(move |layer| (place(cell, layer), layer))
            })
            .collect()
    }
}

/// Moves a fork's drawing, in its colour, beneath the main run's. Whatever the two share then looks unchanged.
fn underlay(main: &mut Picture, fork: &mut Picture, color: Color) {
    let tint = |own: &mut Color| *own = own.mix(Color([color.0[0], color.0[1], color.0[2], own.0[3]]), 0.8);
    let is_graph_paper = |Color([red, green, blue, alpha]): Color| red == green && green == blue && alpha < 128;
    for (layer, under) in main.layers.iter_mut().zip(&mut fork.layers) {
        for batch in &mut under.batches {
            match batch {
                // An image's colours are its data, so it keeps them.
                Batch::Image(_) => {}
                Batch::Segments(segments) => {
                    segments.retain(|segment| !is_graph_paper(segment.colors[0]));
                    segments.iter_mut().flat_map(|segment| &mut segment.colors).for_each(tint);
                }
                Batch::Sprites(sprites) => sprites.iter_mut().for_each(|sprite| tint(&mut sprite.color)),
                Batch::Solids { instances, .. } => instances.iter_mut().for_each(|instance| tint(&mut instance.color)),
                Batch::Triangles { vertices, .. } => vertices.iter_mut().for_each(|vertex| tint(&mut vertex.color)),
            }
        }
        layer.batches.splice(..0, under.batches.drain(..));
    }
}
