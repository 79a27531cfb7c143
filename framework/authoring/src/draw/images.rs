//! Images, scalar fields and their legends.

use numerics::nalgebra::{Vector2, Vector3};

use super::picture::{Batch, Image, Label};
use super::{Align, Canvas, Color, ColorScale, Point, tick_label, tick_spacing, ticks};

/// A grid of cells that covers a rectangle in the xy plane. Cell (0, 0) is at the bottom left.
#[derive(Debug, Clone, Copy, PartialEq)]
pub struct Raster {
    /// The bottom left corner.
    pub low: Vector2<f64>,
    /// The top right corner.
    pub high: Vector2<f64>,
    pub columns: usize,
    pub rows: usize,
    /// Whether colours blend between the cells' centres.
    pub smooth: bool,
}

impl Raster {
    /// The most cells along one side. OpenGL 3.3 hardware takes at least this many.
    pub const MAX_SIDE: usize = 4096;

    /// A raster in which each cell is a square of one colour.
    pub fn new(low: impl Point, high: impl Point, [columns, rows]: [usize; 2]) -> Self {
        Self { low: low.xyz().xy(), high: high.xyz().xy(), columns, rows, smooth: false }
    }

    pub fn smooth(self) -> Self {
        Self { smooth: true, ..self }
    }
}

impl Canvas {
    /// Paints each cell with `color_at(column, row)`. Stand it elsewhere with [`transformed`](Self::transformed).
    ///
    /// # Panics
    /// If a side has more than [`Raster::MAX_SIDE`] cells.
    pub fn image(&mut self, raster: Raster, color_at: impl Fn(usize, usize) -> Color) {
        let Raster { low, high, columns, rows, .. } = raster;
        assert!(columns.max(rows) <= Raster::MAX_SIDE, "an image may have at most {} cells a side", Raster::MAX_SIDE);
        let mut pixels = Vec::with_capacity(columns * rows);
        for row in 0..rows {
            pixels.extend((0..columns).map(|column| self.tint(color_at(column, row))));
        }
        let corners =
            [[low.x, low.y], [high.x, low.y], [low.x, high.y], [high.x, high.y]].map(|corner| self.place(corner));
        self.offer_triangles(corners.windows(3).map(|half| [half[0], half[1], half[2]]));
        self.add_image(corners, raster, pixels);
    }

    /// Paints each cell with the colour of `value_at(column, row)`.
    pub fn field(&mut self, raster: Raster, scale: ColorScale, value_at: impl Fn(usize, usize) -> f64) {
        self.image(raster, |column, row| scale.color_of(value_at(column, row)));
    }

    /// A numbered bar of the scale's colours, at the right edge of the view. Give the `title` its unit.
    pub fn legend(&mut self, scale: ColorScale, title: &str) {
        const SHADES: usize = 256;
        const WIDTH: f64 = 16.0;
        const MARGIN: f64 = 72.0;
        let (size, camera) = (self.size(), self.camera());
        let height = (0.4 * size.y).min(260.0);
        let (right, bottom) = (size.x - MARGIN, (size.y + height) / 2.0);
        let (left, top) = (right - WIDTH, bottom - height);

        // In 3D the bar stands just in front of the eye, so that nothing covers it.
        let (forward, depth) = (camera.axes()[2], 0.03 * camera.distance);
        let in_world = |pixel: [f64; 2]| {
            let ray = camera.ray(pixel.into(), size);
            ray.at(depth / ray.direction.dot(&forward))
        };
        let corners = [[left, bottom], [right, bottom], [left, top], [right, top]].map(in_world);
        let shades = (0..SHADES).map(|shade| self.tint(scale.map.at(shade as f64 / (SHADES - 1) as f64))).collect();
        self.add_image(corners, Raster::new([0.0; 2], [1.0; 2], [1, SHADES]).smooth(), shades);

        self.label_at_pixel([size.x - 8.0, top - 22.0], title, Align::Left);
        let span = scale.high - scale.low;
        let spacing = tick_spacing(span.abs() * 32.0 / height);
        if !spacing.is_normal() {
            return self.label_at_pixel([right, size.y / 2.0], &base::number(scale.low, 3), Align::Right);
        }
        for tick in ticks(scale.low.min(scale.high), scale.low.max(scale.high) + 1e-9 * spacing, spacing) {
            let y = bottom - height * (tick - scale.low) / span;
            self.label_at_pixel([right, y], &tick_label(tick, spacing), Align::Right);
        }
    }

    fn label_at_pixel(&mut self, at: [f64; 2], text: &str, align: Align) {
        let color = self.tint(Color::INK);
        self.layer.labels.push(Label { at: at.map(|part| part as f32), text: text.into(), color, align });
    }

    fn add_image(&mut self, corners: [Vector3<f64>; 4], raster: Raster, pixels: Vec<Color>) {
        if !pixels.is_empty() {
            self.layer.batches.push(Batch::Image(Image {
                corners: corners.map(|corner| corner.cast().into()),
                size: [raster.columns as u16, raster.rows as u16],
                opaque: pixels.iter().all(|pixel| pixel.is_opaque()),
                pixels,
                smooth: raster.smooth,
            }));
        }
    }
}
