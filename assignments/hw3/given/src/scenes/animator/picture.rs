//! The film's picture, and what is drawn over it while it is being made.

use authoring::prelude::*;

use super::posing::Hold;
use super::{Animator, rings};
use crate::Particle;
use crate::model::carry_point;
use crate::project::{Floor, Setup};
use crate::sparks::RADIUS;

/// The colour of a spark as it leaves its emitter.
pub const WHITE_HOT: Color = Color::hex(0xfff6c8);

impl Animator {
    pub(super) fn draw_film(&self, cx: &Context<Self>, canvas: &mut Canvas) {
        let (setup, model) = (&cx.document.1, &cx.document.rig().model);
        if let Some(scenery) = setup.scenery() {
            canvas.scenery(scenery);
        }
        if setup.ground != Floor::Hidden {
            canvas.ground(0.0, 10f64.powf((model.size() / 3.0).log10().round()));
        }
        self.bake.mark(canvas, cx.params.fps);
        for particle in &self.bake.shown {
            draw_spark(canvas, particle, particle.age / cx.document.0.settings.lifespan, setup);
        }
        if canvas.is_interactive() {
            self.draw_notices(cx, canvas);
        }
        let (values, picked) = (self.values(cx), self.picked.filter(|_| canvas.is_interactive()));
        let frames = model.frames(&values, &cx.rules);
        model.draw(canvas, &frames, Some(&cx.rules), picked);
        if let Some(joint) = picked {
            let held = if let Some(Hold::Ring(ring, _)) = self.hold { Some(ring.control) } else { None };
            // A joint that was chosen from the menu has its spot at its origin.
            let frame = frames.get(joint).filter(|_| self.spot.at != Vector3::zeros());
            let clicked = frame.map(|frame| carry_point(frame, self.spot.at));
            rings::draw(canvas, &rings::of(model, joint, &values, &frames), model.parts.len(), held, clicked);
        }
    }

    /// They go at the bottom of the view, since in the panel they would move its buttons.
    fn draw_notices(&self, cx: &Context<Self>, canvas: &mut Canvas) {
        /// A little more than the width of an average letter, and the height of a line, in pixels.
        const LETTER: Vector2<f64> = Vector2::new(7.5, 19.0);
        let unkeyed = (!self.posed.is_empty()).then(|| "This pose is not keyed yet: k keys it.".to_owned());
        // What the model's file leaves out is old news once work has begun.
        let is_news = |notice: &String| self.picked.is_none() || !cx.document.rig().model.notices.contains(notice);
        let notices = cx
            .document
            .notices()
            .into_iter()
            .filter(is_news)
            .take(3)
            .chain(self.editor.refusal().cloned())
            .chain(unkeyed.or_else(|| self.editor.advice(&cx.document.0)));
        let (size, mut lines) = (canvas.size(), Vec::<String>::new());
        for notice in notices {
            lines.push(String::new());
            for word in notice.split_whitespace() {
                let fits = |line: &&mut String| (line.len() + word.len()) as f64 * LETTER.x < size.x || line.is_empty();
                match lines.last_mut().filter(fits) {
                    Some(line) => *line += &format!("{word} "),
                    None => lines.push(format!("{word} ")),
                }
            }
        }
        // Near the eye, nothing in the film hides the dark strip that they are written on.
        let camera = canvas.camera();
        let place = |x: f64, y: f64| camera.ray(Vector2::new(x, y), size).at(0.05 * camera.distance);
        for (row, line) in lines.into_iter().rev().enumerate() {
            let y = size.y - LETTER.y * (row as f64 + 0.5);
            canvas.line(place(0.0, y), place(size.x, y), Color::hex(0x171717), LETTER.y + 1.0);
            canvas.label(place(4.0, y), line, Color::ORANGE, Align::Right);
        }
    }
}

/// The share of its full size that a spark has, when it has `spent` this share of its life.
pub fn spark_size(spent: f64) -> f64 {
    (5.0 * (1.0 - spent)).clamp(0.0, 1.0)
}

/// A spark gives light rather than takes it, so it is drawn in plain discs: a hot core, in a halo that fades outward.
fn draw_spark(canvas: &mut Canvas, particle: &Particle, spent: f64, setup: &Setup) {
    let [red, green, blue, _] = setup.spark_color.0;
    let ember = Color([red, green / 2, blue / 2 + blue / 4, 255]);
    let color = setup.spark_color.mix(ember, 2.0 * spent - 0.6);
    let core = WHITE_HOT.mix(color, 1.6 * spent);
    let diameter = 2.0 * RADIUS * spark_size(spent) / canvas.pixel_at(particle.position);
    if !(0.0..200.0).contains(&diameter) {
        return;
    }
    for (reach, opacity) in [(2.6, 0.05), (1.6, 0.09), (0.7, 0.2)].into_iter().filter(|_| setup.glow > 0.0) {
        canvas.dot(
            particle.position,
            diameter * (1.0 + reach * setup.glow),
            color.faded(opacity * (1.0 - 0.6 * spent)),
        );
    }
    let tail = particle.position - particle.velocity * particle.age.min(0.035);
    canvas.streak(tail, particle.position, [color.faded(0.0), core.faded(0.8)], 2.0);
    canvas.dot(particle.position, 0.85 * diameter, core);
}
