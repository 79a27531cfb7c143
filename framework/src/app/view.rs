//! Asks the scene and its forks for pictures, and says where each goes.

use authoring::draw::picture::{Layer, Picture, View};
use authoring::{Camera, Fault};
use numerics::nalgebra::Vector2;

use super::{App, Chrome, Forks, colors};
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
            interactive: !matches!(self.chrome, Chrome::Film | Chrome::Slide),
            cursor: self.cursor(),
            ghost: self.ghost.pose(&self.session),
        };
        let had_lost_worker = self.has_lost_worker();
        self.picture = self.session.draw(&view);
        if self.has_lost_worker() && !had_lost_worker {
            self.halt();
        }
        if let Some(ghost) = self.ghost.shown(&self.session) {
            self.picture.add_ghost_curves(ghost);
        }
        let has_forked = self.forks.moment.as_ref().is_some_and(|moment| moment.frame <= self.session.status().frame);
        for run in &mut self.forks.runs {
            run.picture =
                if has_forked { run.fork.session.draw(&View { ghost: None, ..view }) } else { self.picture.clone() };
        }
        let Forks { runs, overlaid, keeps_colors, .. } = &mut self.forks;
        if !runs.is_empty() && !*keeps_colors {
            colors::paint(&mut self.picture, Forks::color(0));
        }
        for (run, color) in runs.iter_mut().zip((1..).map(Forks::color)) {
            if *overlaid {
                colors::underlay(&mut self.picture, &mut run.picture, color);
            } else if !*keeps_colors {
                colors::paint(&mut run.picture, color);
            }
        }
    }

    fn has_lost_worker(&self) -> bool {
        self.session.fault().is_some_and(Fault::is_fatal)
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
