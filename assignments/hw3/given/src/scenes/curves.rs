//! The curve editor alone, with a slider above it for each curve to drive.

use authoring::prelude::*;
use authoring::{Command, Key};

use crate::Rules;
use crate::editor::{self, Editor, InGhost};
use crate::project::{Curve, Project};

/// The editor's share of the view.
const PANE: f64 = 0.75;
const MAX_SLIDERS: usize = 4;

authoring::params! {
    pub struct Params {
        /// The frame rate (frames a second).
        Live fps: f64 = 30.0, 1.0..=240.0;
        /// Draw in red the parts of a curve that were dropped because time ran backwards. Extra credit.
        View raw as "Show dropped points": bool = false;
    }
}

#[derive(Serialize, Deserialize)]
pub struct Curves {
    editor: Editor,
}

impl Scene for Curves {
    type Rules = Rules;
    type Params = Params;
    type Document = Project;

    const ABOUT: About =
        About::new("curves", "Curves", "Each curve drives a slider. Drag the keys, and double-click to add one.")
            .files("an animation (.anim or .ani)")
            .help(&editor::HELP);

    const READOUTS: &'static [(&'static str, &'static str)] = &[("c#", "Curve #")];

    fn timing(cx: &Context<Self>) -> Timing {
        Timing::animation(cx.params.fps, cx.document.last_frame(cx.params.fps))
    }

    fn camera(_: &Context<Self>) -> Camera {
        Camera::flat([0.0, 0.0], 1.0)
    }

    fn start(cx: &Context<Self>) -> Result<Self> {
        Ok(Self { editor: Editor::showing(first_shown(&cx.document)) })
    }

    fn step(&mut self, cx: &Context<Self>) -> Result<()> {
        self.editor.guides.fps = cx.params.fps;
        self.editor.exact_motion(&cx.document, &cx.rules);
        Ok(())
    }

    fn draw(&self, cx: &Context<Self>, canvas: &mut Canvas) {
        in_pixels(canvas, |canvas| {
            // A film has no pane, so the graph is drawn here.
            if !canvas.is_interactive() {
                self.draw_graph(cx, canvas, Vector2::new(canvas.size().x, canvas.size().y * PANE));
            }
            let motion = self.editor.motion(&cx.document, &cx.rules);
            for (row, (channel, share)) in self.sliders(cx, cx.time).enumerate() {
                let (color, name) =
                    (Color::nth(channel), motion.source.channel(channel).map_or("", |curve| &curve.name));
                canvas.label(slider(canvas, row, -0.04), name, color, Align::Left);
                canvas.line(slider(canvas, row, 0.0), slider(canvas, row, 1.0), Color::MUTED.faded(0.4), 2.0);
                canvas.dot(slider(canvas, row, share), 18.0, color);
            }
            // The spacing of the recent positions shows the speed.
            for age in (1..8).map(f64::from).filter(|age| age / 15.0 <= cx.time) {
                for (row, (channel, share)) in self.sliders(cx, cx.time - age / 15.0).enumerate() {
                    canvas.dot(slider(canvas, row, share), 12.0 - age, Color::nth(channel).faded(0.8 - age / 12.0));
                }
            }
        });
    }

    fn pane_share(_: &Context<Self>) -> f64 {
        PANE
    }

    fn draw_pane(&self, cx: &Context<Self>, canvas: &mut Canvas) {
        self.draw_graph(cx, canvas, canvas.size());
    }

    fn readouts(&self, cx: &Context<Self>, out: &mut Readouts) {
        let motion = self.editor.motion(&cx.document, &cx.rules);
        for channel in 0..cx.document.curves.len() {
            out.add(format_args!("c{channel}"), motion.value(channel, cx.time));
        }
    }

    fn pointer(&mut self, cx: &mut Context<Self>, pointer: &Pointer) -> bool {
        if let Some(time) = self.editor.pointer(&mut cx.document, &cx.rules, pointer) {
            let frame = ((time * cx.params.fps).round() as u64).min(cx.document.last_frame(cx.params.fps));
            cx.request(Command::Pause);
            cx.request(Command::Seek(frame));
        }
        true
    }

    fn key(&mut self, cx: &mut Context<Self>, key: &Key) -> bool {
        self.editor.key(&mut cx.document, key, cx.time)
    }

    fn panel(&mut self, cx: &mut Context<Self>, panel: &mut Panel) {
        self.editor.key_section(panel, &mut cx.document, cx.time);
        self.editor.curve_section(panel, &mut cx.document);
        self.editor.channel_section(panel, &mut cx.document, true);
        // They come last, so that no button moves when one appears.
        self.editor.notices(panel, &cx.document);
    }

    fn ghost(&self, cx: &Context<Self>) -> Vec<f64> {
        self.sliders(cx, cx.time).map(|(_, share)| share).collect()
    }

    fn draw_ghost(ghost: &[f64], _: &Context<Self>, canvas: &mut Canvas) {
        in_pixels(canvas, |canvas| {
            for (row, &share) in ghost.iter().enumerate() {
                canvas.dot(slider(canvas, row, share), 24.0, Color::INK);
            }
        });
    }

    fn rules_changed(&mut self) {
        self.editor.forget_keys();
    }
}

impl Curves {
    fn draw_graph(&self, cx: &Context<Self>, canvas: &mut Canvas, size: Vector2<f64>) {
        let motion = self.editor.motion(&cx.document, &cx.rules);
        let in_ghost = |channel| {
            let number = first_shown(&cx.document).iter().position(|&shown| shown == channel)?;
            let (low, high) = range_of_keys(cx.document.channel(channel)?);
            Some(InGhost { number, offset: low, scale: high - low })
        };
        self.editor.draw(canvas, size, &motion, cx.time, cx.params.raw.then_some(&cx.rules), in_ghost);
    }

    /// The first few channels in view, each with its value as a share of the range of its keys.
    fn sliders(&self, cx: &Context<Self>, time: f64) -> impl Iterator<Item = (usize, f64)> {
        let motion = self.editor.motion(&cx.document, &cx.rules);
        self.editor.shown().iter().take(MAX_SLIDERS).filter_map(move |&channel| {
            let (low, high) = range_of_keys(motion.source.channel(channel)?);
            let share = if high > low { (motion.value(channel, time) - low) / (high - low) } else { 0.5 };
            Some((channel, share.clamp(-0.1, 1.1)))
        })
    }
}

/// The channels in view when a project opens: the first few that move.
fn first_shown(project: &Project) -> Vec<usize> {
    let moves = |curve: &Curve| curve.keys.iter().any(|key| key.point.y != curve.keys[0].point.y);
    let moving = (0..project.curves.len()).filter(|&channel| moves(&project.curves[channel]));
    let shown: Vec<_> = moving.take(MAX_SLIDERS).collect();
    if shown.is_empty() { vec![0] } else { shown }
}

/// The least and the greatest value of a curve's keys.
fn range_of_keys(curve: &Curve) -> (f64, f64) {
    let (low, high) = numerics::mesh::bounds(curve.real_keys().map(|(_, key)| key.point.push(0.0)));
    (low.y, high.y)
}

/// The pixel that lies a `share` of the way along a slider.
fn slider(canvas: &Canvas, row: usize, share: f64) -> Vector2<f64> {
    let size = canvas.size();
    let start = (0.22 * size.x).max(125.0).min(0.6 * size.x);
    let strip = if canvas.is_interactive() { size.y } else { size.y * (1.0 - PANE) };
    Vector2::new(
        start + (0.9 * size.x - start) * share,
        size.y - strip * (row as f64 + 1.4) / (MAX_SLIDERS as f64 + 1.0),
    )
}

/// Draws in pixels from the bottom left corner, wherever the camera is.
fn in_pixels(canvas: &mut Canvas, draw: impl FnOnce(&mut Canvas)) {
    let pixel = canvas.pixel_at([0.0, 0.0]);
    let corner = canvas.camera().target - (canvas.size() * pixel / 2.0).push(0.0);
    canvas.transformed(Matrix4::new_scaling(pixel).append_translation(&corner), draw);
}
