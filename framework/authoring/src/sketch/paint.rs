//! Draws the rules' figures in front of a scene, with a key that gives their numbers.

use std::cell::Cell;

use base::number;
use numerics::nalgebra::{Matrix4, Vector2, Vector3};

use super::Figure;
use super::record::Sketch;
use super::values::Kind;
use crate::draw::Picture;
use crate::draw::picture::Label;
use crate::{Align, Canvas, Color};

const COLORS: [Color; 6] = [Color::YELLOW, Color::PINK, Color::GREEN, Color::SKY, Color::RED, Color::ORANGE];
/// A site with more figures than this labels only one.
const MAX_LABELS: usize = 12;
/// The height of a line of text, in pixels.
const LINE: f64 = 20.0;

thread_local! {
    /// Whether the last picture put flat figures in its pane, and how.
    static FLAT_FRAME: Cell<Option<(bool, Matrix4<f64>)>> = const { Cell::new(None) };
}

impl Canvas {
    /// Puts what rules draw in 2D on this canvas, under its present transform. A scene needs this only if its rules
    /// work in coordinates of their own, such as a graph's.
    pub fn hold_flat_sketches(&mut self) {
        FLAT_FRAME.set(Some((self.layer.is_pane, self.local_frame())));
    }
}

pub(super) fn over(picture: &mut Picture, sketches: &[Sketch], places: &[String]) {
    let flat_frame = FLAT_FRAME.take();
    if sketches.is_empty() {
        return;
    }
    let color = |sketch: &Sketch| {
        places.iter().position(|place| *place == sketch.place).map_or(Color::INK, |index| COLORS[index % COLORS.len()])
    };
    let mut is_seen = vec![false; sketches.len()];
    for layer in std::mem::take(&mut picture.layers) {
        let mut pen = Pen { canvas: Canvas::new(layer, false, None), labelled: Vec::new() };
        for (sketch, is_seen) in sketches.iter().zip(&mut is_seen) {
            for (_, label, figure) in &sketch.log.figures {
                let (is_pane, frame) = flat_frame.filter(|_| figure.is_flat).unwrap_or((false, Matrix4::identity()));
                if is_pane == pen.canvas.layer.is_pane && figure.is_finite() {
                    let label = (sketch.log.figures.len() <= MAX_LABELS || !*is_seen).then_some(label.as_str());
                    *is_seen |= pen.draw(figure, &frame, label, color(sketch));
                }
            }
        }
        picture.layers.push(pen.canvas.layer);
    }
    let Some(layer) = picture.layers.last_mut() else { return };
    for (index, (sketch, is_seen)) in sketches.iter().zip(is_seen).rev().enumerate() {
        let at = [layer.size.x - 6.0, layer.size.y - LINE * (index + 2) as f64].map(|part| part as f32);
        layer.labels.insert(0, Label { at, text: key(sketch, is_seen), color: color(sketch), align: Align::Left });
    }
}

/// One line of the key.
fn key(Sketch { name, calls, log, .. }: &Sketch, is_seen: bool) -> String {
    let mut text = match (log.range, &log.figures[..]) {
        (Some([value, _]), _) if *calls == 1 => format!("{name}: {}", number(value, 5)),
        (Some([least, most]), _) => format!("{name}: {} to {} in {calls} calls", number(least, 4), number(most, 4)),
        (None, []) => return format!("{name}: NaN or infinity"),
        (None, [(_, label, figure)]) => format!("{label}: {}", figure.describe()),
        (None, all) if all.len() as u64 == *calls => format!("{name}: {calls} drawn"),
        (None, some) => format!("{name}: {} of {calls} drawn", some.len()),
    };
    match log.part_of {
        Some((before, total)) if *calls == 1 => text += &format!(", call {} of {total}", before + 1),
        Some((before, total)) => text += &format!(", calls {} to {} of {total}", before + 1, before + calls),
        None => {}
    }
    if log.has_bad_number {
        text += ", with NaN or infinity";
    } else if !is_seen && !log.figures.is_empty() {
        text += ", out of view";
    }
    text
}

struct Pen {
    canvas: Canvas,
    /// Each label so far, after its pixel.
    labelled: Vec<(Vector2<f64>, String)>,
}

impl Pen {
    /// Returns whether either end is in view.
    fn draw(&mut self, figure: &Figure, frame: &Matrix4<f64>, label: Option<&str>, color: Color) -> bool {
        let (camera, size) = (self.canvas.camera(), self.canvas.size());
        let pixel = |share: f64| camera.project((frame * (figure.from + share * figure.along).push(1.0)).xyz(), size);
        let Some(start) = pixel(0.0).filter(|start| start.amax() < 1e6) else { return false };
        // An end that lies behind the camera, or very far off, is brought nearer.
        let shares = (0..200).map(|halvings| 0.5f64.powi(halvings));
        let end = shares.filter_map(pixel).find(|end| end.amax() < 1e6).unwrap_or(start);
        let [from, to] = [start, end].map(|pixel| self.in_front(pixel));
        match figure.kind {
            Kind::Arrow if (end - start).norm() >= 3.0 => self.canvas.arrow(from, to - from, color),
            Kind::Arrow => self.canvas.dot(from, 4.0, color),
            Kind::Line => self.canvas.line(from, to, color, 2.0),
            Kind::Point => {
                self.canvas.dot(from, 11.0, Color::hex(0x101010));
                self.canvas.dot(from, 8.0, color);
            }
        }
        let best = if figure.kind == Kind::Line { start.lerp(&end, 0.5) } else { end };
        let seen = [best, start, end].into_iter().find(|pixel| *pixel >= Vector2::zeros() && *pixel <= size);
        if let (Some(pixel), Some(text)) = (seen, label) {
            self.label(pixel, text, color);
        }
        seen.is_some()
    }

    /// A point that appears at `pixel`, so near to the eye that no body hides it.
    fn in_front(&self, pixel: Vector2<f64>) -> Vector3<f64> {
        let camera = self.canvas.camera();
        let ray = camera.ray(pixel, self.canvas.size());
        if camera.is_flat() {
            return ray.origin.xy().push(0.0);
        }
        ray.at(0.03 * camera.distance / ray.direction.dot(&camera.axes()[2]))
    }

    /// A label that would cover another goes below it, unless it says the same.
    fn label(&mut self, mut pixel: Vector2<f64>, text: &str, color: Color) {
        let covers =
            |a: Vector2<f64>, b: Vector2<f64>| (a.x - b.x).abs() < 3.0 * LINE && (a.y - b.y).abs() < LINE - 4.0;
        while let Some((other, said)) = self.labelled.iter().find(|(other, _)| covers(*other, pixel)) {
            if said == text {
                return;
            }
            pixel.y = other.y + LINE - 3.0;
        }
        self.labelled.push((pixel, text.into()));
        // The viewer shows only so many labels, and these should be among them.
        self.canvas
            .layer
            .labels
            .insert(0, Label { at: pixel.cast().into(), text: text.into(), color, align: Align::Right });
    }
}
