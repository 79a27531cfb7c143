//! Places a figure's labels so that they do not cover each other.

use authoring::prelude::*;

/// About the size of a letter, in pixels.
const LETTER: [f64; 2] = [7.6, 18.0];
/// The pixels between a label and its point.
const GAP: f64 = 9.0;

/// The centre and half the size of each label so far, in pixels.
#[derive(Default)]
pub(super) struct Labels(Vec<[Vector2<f64>; 2]>);

impl Labels {
    /// Puts `text` beside `at`: on the side away from `tail` if that is free, and otherwise in the nearest free place.
    pub fn add(&mut self, canvas: &mut Canvas, [tail, at]: [Vector3<f64>; 2], text: &str, color: Color) {
        let (camera, size) = (canvas.camera(), canvas.size());
        let Some(point) = camera.project(at, size).filter(|_| !text.is_empty()) else { return };
        let away = camera.project(tail, size).and_then(|tail| (point - tail).try_normalize(1.0));
        let away = away.unwrap_or(Vector2::new(0.6, -0.8));
        let half = half_size(text);

        let mut sides = [Vector2::x(), -Vector2::y(), -Vector2::x(), Vector2::y()];
        sides.sort_by(|a, b| b.dot(&away).total_cmp(&a.dot(&away)));
        let mut places = (0..5).flat_map(|ring| {
            let clearance = half.add_scalar(GAP + f64::from(ring) * LETTER[1]);
            sides.map(|side| point + side.component_mul(&clearance))
        });
        let is_free = |centre: &Vector2<f64>| {
            let is_inside = (0..2).all(|axis| (half[axis]..size[axis] - half[axis]).contains(&centre[axis]));
            is_inside && self.0.iter().all(|[other, reach]| ((centre - other).abs() - half - reach).max() >= 0.0)
        };
        if let Some(centre) = places.find(is_free) {
            self.write(canvas, centre, text, color);
        }
    }

    /// Puts the middle of `text` exactly at `at`.
    pub fn add_centred(&mut self, canvas: &mut Canvas, at: Vector3<f64>, text: &str, color: Color) {
        if let Some(centre) = canvas.camera().project(at, canvas.size()).filter(|_| !text.is_empty()) {
            self.write(canvas, centre, text, color);
        }
    }

    /// Writes along the bottom of the view, in as many lines as it takes.
    pub fn add_caption(&mut self, canvas: &mut Canvas, caption: &str) {
        let size = canvas.size();
        let longest = ((size.x - 30.0) / LETTER[0]) as usize;
        let mut lines: Vec<String> = Vec::new();
        for word in caption.split(' ') {
            match lines.last_mut() {
                Some(line) if line.chars().count() + word.chars().count() < longest => *line += &format!(" {word}"),
                _ => lines.push(word.into()),
            }
        }
        for (above, line) in lines.iter().rev().enumerate() {
            self.write(canvas, Vector2::new(size.x / 2.0, size.y - (above as f64 + 0.9) * LETTER[1]), line, Color::INK);
        }
    }

    fn write(&mut self, canvas: &mut Canvas, centre: Vector2<f64>, text: &str, color: Color) {
        let camera = canvas.camera();
        canvas.label(camera.ray(centre, canvas.size()).at(camera.distance), text, color, Align::Centre);
        self.0.push([centre, half_size(text)]);
    }
}

fn half_size(text: &str) -> Vector2<f64> {
    Vector2::new(LETTER[0] * text.chars().count() as f64 + 4.0, LETTER[1]) / 2.0
}
