//! Images, scalar fields and their legends.

use numerics::nalgebra::{Vector2, Vector3};

use super::picture::{Batch, Image, Legend};
use super::{Canvas, Color, ColorScale, Point};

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

    /// A numbered bar of the scale's colours, on a card at the right of the view. Give the `title` its unit.
    pub fn legend(&mut self, scale: ColorScale, title: &str) {
        self.add_legend(Legend::Scale { title: title.into(), scale });
    }

    /// Says what each of a few colours stands for, on a card in a corner of the view.
    pub fn key(&mut self, entries: &[(Color, &str)]) {
        self.add_legend(Legend::Key(entries.iter().map(|&(color, meaning)| (color, meaning.into())).collect()));
    }

    fn add_legend(&mut self, legend: Legend) {
        // A ghost that is drawn as its scene is would ask for the same legend again.
        if !self.layer.legends.contains(&legend) {
            self.layer.legends.push(legend);
        }
    }

    fn add_image(&mut self, corners: [Vector3<f64>; 4], raster: Raster, pixels: Vec<Color>) {
        if !pixels.is_empty() {
            self.batches().push(Batch::Image(Image {
                corners: corners.map(|corner| corner.cast().into()),
                size: [raster.columns as u16, raster.rows as u16],
                opaque: pixels.iter().all(|pixel| pixel.is_opaque()),
                pixels,
                smooth: raster.smooth,
            }));
        }
    }
}
