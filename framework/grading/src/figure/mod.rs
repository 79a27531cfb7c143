//! A labelled picture of one case of a check.
//!
//! A figure is a list of marks rather than a drawing, so that the view can fit any case to the window, keep labels
//! apart, and show only those parts of the reference's figure that differ from the student's.

mod fit;
mod labels;
mod paint;
mod table;

use std::f64::consts::TAU;

use authoring::draw::Point;
use authoring::{Camera, Color, Shape};
use numerics::nalgebra::{Matrix4, Vector3};
pub(crate) use paint::paint;

/// What [`Check::drawn`](crate::Check::drawn) makes of a case and its result. Positions may be in any units.
#[derive(Debug, Clone)]
pub struct Figure {
    view: View,
    caption: String,
    marks: Vec<Mark>,
}

#[derive(Debug, Clone, Copy, PartialEq)]
enum View {
    Space,
    Plane,
    Graph { across: &'static str, up: &'static str },
    Table,
}

#[derive(Debug, Clone)]
struct Mark {
    form: Form,
    /// The label goes beside the last of these.
    points: Vec<Vector3<f64>>,
    label: String,
    color: Color,
}

#[derive(Debug, Clone, Copy, PartialEq)]
enum Form {
    Dot,
    Speck,
    Ball {
        radius: f64,
    },
    Arrow,
    Path {
        width: f64,
    },
    Spring,
    /// Its points are the corners of the box round it.
    Solid(Shape, Matrix4<f64>),
    Plane {
        normal: Vector3<f64>,
    },
    Rectangle,
    Text,
    Cell {
        value: f64,
        is_numbered: bool,
    },
}

impl Figure {
    /// A 3D figure, with y up. The caption says what is shown.
    pub fn space(caption: impl Into<String>) -> Self {
        Self { view: View::Space, caption: caption.into(), marks: Vec::new() }
    }

    /// A figure in the xy plane, with one scale for both axes.
    pub fn plane(caption: impl Into<String>) -> Self {
        Self { view: View::Plane, ..Self::space(caption) }
    }

    /// A graph with a scale for each axis. An axis with no name is not drawn.
    pub fn graph(caption: impl Into<String>, across: &'static str, up: &'static str) -> Self {
        Self { view: View::Graph { across, up }, ..Self::space(caption) }
    }

    /// A point. Where a dot, a ball or the tip of an arrow is slightly off, the error is magnified.
    pub fn dot(&mut self, at: impl Point, label: &str, color: Color) {
        self.add(Form::Dot, vec![at.xyz()], label, color);
    }

    /// A small point, for one of many or for a result that has many right values. Its error is never drawn.
    pub fn speck(&mut self, at: impl Point, color: Color) {
        self.add(Form::Speck, vec![at.xyz()], "", color);
    }

    pub fn ball(&mut self, centre: impl Point, radius: f64, label: &str, color: Color) {
        self.add(Form::Ball { radius }, vec![centre.xyz()], label, color);
    }

    pub fn arrow(&mut self, from: impl Point, vector: impl Point, label: &str, color: Color) {
        self.add(Form::Arrow, vec![from.xyz(), from.xyz() + vector.xyz()], label, color);
    }

    /// A thin line through `points`, for the setting.
    pub fn line(&mut self, points: impl IntoIterator<Item = impl Point>, label: &str, color: Color) {
        self.add(Form::Path { width: 1.3 }, points.into_iter().map(Point::xyz).collect(), label, color);
    }

    /// A bold line through `points`, for a result.
    pub fn curve(&mut self, points: impl IntoIterator<Item = impl Point>, label: &str, color: Color) {
        self.add(Form::Path { width: 3.0 }, points.into_iter().map(Point::xyz).collect(), label, color);
    }

    pub fn spring(&mut self, from: impl Point, to: impl Point, color: Color) {
        self.add(Form::Spring, vec![from.xyz(), to.xyz()], "", color);
    }

    /// A circle in the plane at right angles to `normal`.
    pub fn circle(&mut self, centre: impl Point, normal: impl Point, radius: f64, label: &str, color: Color) {
        self.add(Form::Path { width: 1.3 }, circle(centre.xyz(), normal.xyz(), radius), label, color);
    }

    /// A unit shape under `matrix`, in a 3D figure.
    pub fn solid(&mut self, shape: Shape, matrix: Matrix4<f64>, color: Color) {
        let corner = |bits: usize| Vector3::from_fn(|axis, _| if bits >> axis & 1 == 0 { -1.0 } else { 1.0 });
        let corners = (0..8).map(|bits| (matrix * corner(bits).push(1.0)).xyz()).collect();
        self.add(Form::Solid(shape, matrix), corners, "", color);
    }

    /// A wall or a floor, in a 3D figure. It is drawn as a grid that can be seen through.
    pub fn surface(&mut self, point: impl Point, normal: impl Point, label: &str) {
        self.add(Form::Plane { normal: normal.xyz() }, vec![point.xyz()], label, Color::MUTED);
    }

    /// A filled rectangle between opposite corners, with its label inside, in a flat figure.
    pub fn rectangle(&mut self, corner: impl Point, opposite: impl Point, label: &str, color: Color) {
        self.add(Form::Rectangle, vec![corner.xyz(), opposite.xyz()], label, color);
    }

    pub fn text(&mut self, at: impl Point, text: &str, color: Color) {
        self.add(Form::Text, vec![at.xyz()], text, color);
    }

    fn add(&mut self, form: Form, points: Vec<Vector3<f64>>, label: &str, color: Color) {
        if !points.is_empty() {
            self.marks.push(Mark { form, points, label: label.into(), color });
        }
    }

    /// Every figure is fitted to this camera, so it suits all the cases of a check.
    pub(crate) fn camera(&self) -> Camera {
        if self.view == View::Space { Camera::orbit([0.0; 3], 3.7) } else { Camera::flat([0.0; 2], 2.0) }
    }
}

/// Two unit vectors at right angles to `normal` and to each other.
fn tangents(normal: Vector3<f64>) -> [Vector3<f64>; 2] {
    let normal = normal.try_normalize(0.0).unwrap_or(Vector3::y());
    let first = normal.cross(&Vector3::ith(normal.iamin(), 1.0)).normalize();
    [first, normal.cross(&first)]
}

fn circle(centre: Vector3<f64>, normal: Vector3<f64>, radius: f64) -> Vec<Vector3<f64>> {
    const SIDES: u32 = 64;
    let [first, second] = tangents(normal);
    let angles = (0..=SIDES).map(|side| TAU * f64::from(side) / f64::from(SIDES));
    angles.map(|angle| centre + radius * (first * angle.cos() + second * angle.sin())).collect()
}
