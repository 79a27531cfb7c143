//! The canvas itself: its view, its transform, picking, and the primitives that everything else is made of.

use numerics::Ray;
use numerics::nalgebra::{Matrix4, Vector2, Vector3};

use super::Color;
use super::picture::{Align, Batch, Ground, Label, Layer, Mark, Segment};
use crate::{Camera, Pick};

/// How near, in pixels, the cursor must be to something thin to pick it.
const PICK_RADIUS: f64 = 9.0;

/// A position in 2D or 3D.
pub trait Point: Copy {
    fn xyz(self) -> Vector3<f64>;
}

impl Point for Vector3<f64> {
    #[inline]
    fn xyz(self) -> Vector3<f64> {
        self
    }
}

impl Point for Vector2<f64> {
    #[inline]
    fn xyz(self) -> Vector3<f64> {
        self.push(0.0)
    }
}

impl<const N: usize> Point for [f64; N] {
    #[inline]
    fn xyz(self) -> Vector3<f64> {
        Vector3::from_fn(|axis, _| self.get(axis).copied().unwrap_or(0.0))
    }
}

/// What a scene draws on. Positions and radii are in world units; widths of lines and dots are in pixels.
pub struct Canvas {
    pub(crate) layer: Layer,
    pub(crate) marks: Vec<Mark>,
    /// The best pick so far, with its rank: the lowest wins.
    pub(crate) hovered: Option<(f64, Pick)>,
    pub(super) transform: Option<Matrix4<f64>>,
    /// Whether what is drawn now belongs to the ghost.
    pub(super) is_ghost: bool,
    opacity: f64,
    interactive: bool,
    cursor: Option<Ray>,
    picking: Option<usize>,
}

impl Canvas {
    pub(crate) fn new(layer: Layer, interactive: bool, cursor: Option<Vector2<f64>>) -> Self {
        let cursor =
            cursor.filter(|&cursor| layer.holds(cursor)).map(|cursor| layer.pointer(crate::Phase::Drag, cursor).ray);
        Self {
            layer,
            marks: Vec::new(),
            hovered: None,
            transform: None,
            is_ghost: false,
            opacity: 1.0,
            interactive,
            cursor,
            picking: None,
        }
    }

    /// Ends the transforms, fades and pick groups that a panic left open.
    pub(crate) fn leave_scopes(&mut self) {
        (self.transform, self.opacity, self.picking, self.is_ghost) = (None, 1.0, None, false);
    }

    pub fn camera(&self) -> Camera {
        self.layer.camera
    }

    /// The size of the canvas, in pixels.
    pub fn size(&self) -> Vector2<f64> {
        self.layer.size
    }

    /// Whether a person is working in the view. In a film, handles and hints do not belong.
    pub fn is_interactive(&self) -> bool {
        self.interactive
    }

    /// The ray through the cursor while it is over this canvas, for previews.
    pub fn cursor(&self) -> Option<Ray> {
        self.cursor
    }

    /// The world size of a pixel at `point`.
    pub fn pixel_at(&self, point: impl Point) -> f64 {
        self.layer.camera.pixel_at(self.place(point), self.layer.size)
    }

    /// The transform from the present local frame to the world.
    pub(crate) fn local_frame(&self) -> Matrix4<f64> {
        self.transform.unwrap_or_else(Matrix4::identity)
    }

    /// Draws in a local frame.
    pub fn transformed(&mut self, matrix: Matrix4<f64>, draw: impl FnOnce(&mut Self)) {
        let outer = self.transform;
        self.transform = Some(outer.map_or(matrix, |outer| outer * matrix));
        draw(self);
        self.transform = outer;
    }

    /// Draws with every opacity multiplied by `factor`.
    pub fn faded(&mut self, factor: f64, draw: impl FnOnce(&mut Self)) {
        let outer = self.opacity;
        self.opacity *= factor;
        draw(self);
        self.opacity = outer;
    }

    /// Draws things that a press reports as [`Pointer::picked`](crate::Pointer::picked), under `id`.
    pub fn pickable(&mut self, id: usize, draw: impl FnOnce(&mut Self)) {
        let outer = self.picking.replace(id);
        draw(self);
        self.picking = outer;
    }

    /// Colours frames `first` to `last` on the timeline.
    pub fn mark_frames(&mut self, first: u64, last: u64, color: Color) {
        self.marks.push(Mark { first, last, color });
    }

    /// A floor at `height` with a line every `spacing`. It takes shadows.
    pub fn ground(&mut self, height: f64, spacing: f64) {
        self.layer.ground = Some(Ground { height, spacing });
    }

    #[inline]
    pub fn line(&mut self, from: impl Point, to: impl Point, color: Color, width: f64) {
        self.streak(from, to, [color; 2], width);
    }

    /// A line whose colour changes from one end to the other.
    #[inline]
    pub fn streak(&mut self, from: impl Point, to: impl Point, colors: [Color; 2], width: f64) {
        self.segment([self.place(from), self.place(to)], colors, [width; 2], [false; 2]);
    }

    /// A disc that is `diameter` pixels across at any zoom.
    pub fn dot(&mut self, at: impl Point, diameter: f64, color: Color) {
        self.line(at, at, color, diameter);
    }

    pub fn label(&mut self, at: impl Point, text: impl Into<String>, color: Color, align: Align) {
        if let Some(at) = self.layer.camera.project(self.place(at), self.layer.size) {
            self.layer.labels.push(Label { at: at.cast().into(), text: text.into(), color: self.tint(color), align });
        }
    }

    /// Adds a segment whose ends are already in world coordinates.
    pub(super) fn segment(&mut self, ends: [Vector3<f64>; 2], colors: [Color; 2], widths: [f64; 2], joined: [bool; 2]) {
        if let Some(ray) = self.pick_ray() {
            let flatten = |v: Vector3<f64>| v - ray.direction * v.dot(&ray.direction);
            let (start, along) = (flatten(ends[0] - ray.origin), flatten(ends[1] - ends[0]));
            let share = if along.norm_squared() > 0.0 { -start.dot(&along) / along.norm_squared() } else { 0.0 };
            let nearest = ends[0].lerp(&ends[1], share.clamp(0.0, 1.0));
            self.offer_ball(nearest, self.layer.camera.pixel_at(nearest, self.layer.size) * widths[0] / 2.0);
        }
        let segment = Segment {
            ends: ends.map(|end| end.cast().into()),
            widths: widths.map(|width| width as f32),
            joined: joined.map(f32::from),
            colors: colors.map(|color| self.tint(color)),
        };
        match self.batch(|batch| matches!(batch, Batch::Segments(_))) {
            Some(Batch::Segments(segments)) => segments.push(segment),
            _ => self.batches().push(Batch::Segments(vec![segment])),
        }
    }

    /// A batch that may be added to. In 2D, order decides what covers what, so only the last one may.
    #[inline]
    pub(super) fn batch(&mut self, fits: impl Fn(&Batch) -> bool) -> Option<&mut Batch> {
        let reach = if self.layer.camera.is_flat() { 1 } else { usize::MAX };
        self.batches().iter_mut().rev().take(reach).find(|batch| fits(batch))
    }

    #[inline]
    pub(super) fn batches(&mut self) -> &mut Vec<Batch> {
        if self.is_ghost { &mut self.layer.ghost } else { &mut self.layer.batches }
    }

    #[inline]
    pub(super) fn place(&self, point: impl Point) -> Vector3<f64> {
        self.transform.as_ref().map_or(point.xyz(), |matrix| (matrix * point.xyz().push(1.0)).xyz())
    }

    #[inline]
    pub(super) fn tint(&self, color: Color) -> Color {
        if self.opacity == 1.0 { color } else { color.faded(self.opacity) }
    }

    /// The cursor's ray, while something pickable is being drawn.
    #[inline]
    pub(super) fn pick_ray(&self) -> Option<Ray> {
        self.picking.and(self.cursor)
    }

    pub(super) fn offer_ball(&mut self, centre: Vector3<f64>, radius: f64) {
        let Some(ray) = self.pick_ray() else { return };
        let pixel = self.layer.camera.pixel_at(centre, self.layer.size);
        if let Some(distance) = ray.hit_sphere(centre, radius.max(PICK_RADIUS * pixel)) {
            let rank = if self.layer.camera.is_flat() { (ray.gap_to(centre) - radius) / pixel } else { distance };
            self.offer(rank, centre);
        }
    }

    pub(super) fn offer_triangles(&mut self, triangles: impl Iterator<Item = [Vector3<f64>; 3]>) {
        let Some(ray) = self.pick_ray() else { return };
        if let Some(distance) = triangles.filter_map(|corners| ray.hit_triangle(corners)).min_by(f64::total_cmp) {
            // In 2D a surface yields to any dot or line within reach.
            self.offer(if self.layer.camera.is_flat() { PICK_RADIUS } else { distance }, ray.at(distance));
        }
    }

    fn offer(&mut self, rank: f64, point: Vector3<f64>) {
        let is_best = self.hovered.is_none_or(|(best, _)| rank <= best);
        if is_best && let Some(id) = self.picking {
            self.hovered = Some((rank, Pick { id, point }));
        }
    }
}
