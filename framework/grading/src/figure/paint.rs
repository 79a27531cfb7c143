//! Draws the student's figure, and behind it whatever the reference's has in another place.

use authoring::prelude::*;
use base::number;

use super::fit::Fit;
use super::labels::Labels;
use super::{Figure, Form, Mark, tangents};

/// Marks that are nearer than this share of the view's height are in the same place.
const SAME_PLACE: f64 = 2e-5;
/// The reference's mark gets a label of its own if it is this far from the student's. A smaller error gets an arrow.
const CLEARLY_APART: f64 = 0.08;

pub(crate) fn paint(canvas: &mut Canvas, reference: &Figure, own: Option<&Figure>, has_passed: bool) {
    let fit = Fit::new(reference, own, canvas.size());
    fit.draw_axes(reference.view, canvas);
    let mut painter = Painter { fit, labels: Labels::default() };
    painter.labels.add_caption(canvas, &own.unwrap_or(reference).caption);
    let Some(own) = own else {
        canvas.faded(0.6, |canvas| reference.marks.iter().for_each(|mark| painter.draw(canvas, mark, &mark.label)));
        return;
    };

    let mut errors = Vec::new();
    let is_paired = own.marks.len() == reference.marks.len();
    let mut differing = Vec::new();
    for (index, right) in reference.marks.iter().enumerate() {
        let counterparts = if is_paired { &own.marks[index..=index] } else { &own.marks[..] };
        let distance = counterparts.iter().map(|mark| painter.distance(mark, right)).fold(f64::INFINITY, f64::min);
        if distance < SAME_PLACE {
            continue;
        }
        differing.push((right, distance));
        if is_paired && distance.is_finite() && matches!(right.form, Form::Dot | Form::Ball { .. } | Form::Arrow) {
            errors.push((painter.tip(right), painter.tip(&own.marks[index]) - painter.tip(right)));
        }
    }
    for mark in &own.marks {
        painter.draw(canvas, mark, &mark.label);
    }
    if !has_passed && differing.iter().all(|(_, distance)| *distance <= CLEARLY_APART) {
        painter.draw_errors(canvas, &errors);
    }
    for (right, distance) in differing {
        if let Form::Cell { value, is_numbered } = right.form {
            painter.mark_wrong_cell(canvas, right, is_numbered.then_some(value));
        } else if right.form != Form::Text {
            let is_labelled = distance > CLEARLY_APART && !right.label.is_empty();
            let label = if is_labelled { format!("expected {}", right.label) } else { String::new() };
            canvas.faded(0.55, |canvas| painter.draw(canvas, right, &label));
        }
    }
}

struct Painter {
    fit: Fit,
    labels: Labels,
}

impl Painter {
    fn tip(&self, mark: &Mark) -> Vector3<f64> {
        self.fit.place(mark.points[mark.points.len() - 1])
    }

    /// How far one mark is from being the other, in the camera's units.
    fn distance(&self, own: &Mark, right: &Mark) -> f64 {
        if let (Form::Cell { value, .. }, Form::Cell { value: expected, .. }) = (own.form, right.form) {
            let is_close = (value - expected).abs() <= crate::Tolerance::FIVE_DIGITS.allowed(expected);
            return if is_close && own.points == right.points { 0.0 } else { f64::INFINITY };
        }
        if let (Form::Ball { radius }, Form::Ball { radius: expected }) = (own.form, right.form) {
            return (self.tip(own) - self.tip(right)).norm() + (radius - expected).abs() * self.fit.scale.x;
        }
        if std::mem::discriminant(&own.form) != std::mem::discriminant(&right.form)
            || own.points.len() != right.points.len()
        {
            return f64::INFINITY;
        }
        let pairs = own.points.iter().zip(&right.points);
        pairs.map(|(&own, &right)| (self.fit.place(own) - self.fit.place(right)).norm()).fold(0.0, f64::max)
    }

    fn draw(&mut self, canvas: &mut Canvas, mark: &Mark, label: &str) {
        let points: Vec<_> = mark.points.iter().map(|&point| self.fit.place(point)).collect();
        let (first, last, color) = (points[0], points[points.len() - 1], mark.color);
        let text_color = Color([color.0[0], color.0[1], color.0[2], 255]);
        let mut anchor = [points[points.len().saturating_sub(2)], last];
        match mark.form {
            Form::Dot => canvas.dot(first, 11.0, color),
            Form::Speck => canvas.dot(first, 5.0, color),
            Form::Ball { radius } => {
                canvas.ball(first, radius * self.fit.scale.x, color);
                anchor[1] += canvas.camera().axes()[1] * radius * self.fit.scale.x;
            }
            Form::Arrow => canvas.arrow(first, last - first, color),
            Form::Path { width } => canvas.polyline(points, color, width),
            Form::Spring => canvas.spring(first, last, 0.035, color),
            Form::Solid(shape, matrix) => canvas.solid(shape, self.fit.matrix() * matrix, color),
            Form::Plane { normal } => anchor = draw_plane(canvas, first, normal),
            Form::Rectangle => {
                canvas.rectangle(first, last, color);
                let corners = [[first.x, first.y], [last.x, first.y], [last.x, last.y], [first.x, last.y]];
                canvas.polyline(corners.into_iter().chain([corners[0]]), Color::INK.faded(0.6), 1.0);
                return self.labels.add_centred(canvas, (first + last) / 2.0, label, Color::INK);
            }
            Form::Text => return self.labels.add_centred(canvas, first, label, color),
            Form::Cell { is_numbered: false, .. } => {
                return canvas.rectangle(first - self.fit.scale / 2.0, first + self.fit.scale / 2.0, color);
            }
            Form::Cell { value, .. } => {
                let half = 0.47 * self.fit.scale;
                canvas.rectangle(first - half, first + half, Color::MUTED.faded(0.14));
                let shown = if value.abs() < 1e-9 { 0.0 } else { value };
                let color = if shown == 0.0 { Color::MUTED } else { color };
                return canvas.label(first + self.cell_offset(canvas), number(shown, 4), color, Align::Centre);
            }
        }
        self.labels.add(canvas, anchor, label, text_color);
    }

    /// Draws errors that are too small to see as arrows, all magnified alike. Each is a place and a vector.
    fn draw_errors(&mut self, canvas: &mut Canvas, errors: &[(Vector3<f64>, Vector3<f64>)]) {
        let Some(&(at, largest)) = errors.iter().max_by(|a, b| a.1.norm().total_cmp(&b.1.norm())) else { return };
        if largest.norm() >= SAME_PLACE {
            let scale = authoring::draw::tick_spacing(2.0 * CLEARLY_APART / largest.norm());
            errors.iter().for_each(|&(from, error)| canvas.arrow(from, error * scale, Color::RED));
            self.labels.add(canvas, [at, at + largest * scale], &format!("error × {scale}"), Color::RED);
        }
    }

    /// Where a cell's own number goes, from its centre. What is expected goes opposite: below, or beside in a low cell.
    fn cell_offset(&self, canvas: &Canvas) -> Vector3<f64> {
        let is_low = self.fit.scale.y * canvas.size().y / 2.0 < 36.0;
        if is_low { Vector3::x() * -0.22 * self.fit.scale.x } else { Vector3::y() * 0.19 * self.fit.scale.y }
    }

    /// Frames a cell in red, and writes what is `expected` beside its own number.
    fn mark_wrong_cell(&self, canvas: &mut Canvas, cell: &Mark, expected: Option<f64>) {
        let (centre, half) = (self.tip(cell), 0.47 * self.fit.scale);
        let corners = [[-1.0, -1.0], [1.0, -1.0], [1.0, 1.0], [-1.0, 1.0], [-1.0, -1.0]];
        canvas.polyline(corners.map(|[x, y]| [centre.x + x * half.x, centre.y + y * half.y]), Color::RED, 1.5);
        if let Some(expected) = expected {
            let text = format!("({})", number(if expected.abs() < 1e-9 { 0.0 } else { expected }, 4));
            canvas.label(centre - self.cell_offset(canvas), text, Color::GREEN, Align::Centre);
        }
    }
}

/// Draws the part of a plane that is nearest the middle of the view, and returns its middle and one corner.
fn draw_plane(canvas: &mut Canvas, point: Vector3<f64>, normal: Vector3<f64>) -> [Vector3<f64>; 2] {
    const HALF_SIDE: f64 = 0.8;
    let [along, across] = tangents(normal).map(|tangent| HALF_SIDE * tangent);
    let middle = normal * (point.dot(&normal) / normal.norm_squared());
    for step in -4..=4 {
        for [first, second] in [[along, across], [across, along]] {
            let line = middle + first * (f64::from(step) / 4.0);
            canvas.line(line - second, line + second, Color::MUTED.faded(0.4), 1.0);
        }
    }
    let corners = [along + across, along - across, -along - across, across - along].map(|corner| middle + corner);
    canvas.polygon(&corners, Color::MUTED.faded(0.12));
    [middle, corners[0]]
}
