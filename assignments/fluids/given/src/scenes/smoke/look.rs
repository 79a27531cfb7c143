//! How the smoke is drawn.

use std::sync::LazyLock;

use authoring::prelude::*;
use authoring::{ColorMap, ColorScale, Raster};

use super::Setup;
use super::flow::{AMBIENT, Flow};
use super::sources::{BURNER_CENTRE, BURNER_SIZE, FLAME};
use crate::scenes::{WALL, inner_raster, signed_scale};
use crate::{Field, Stagger};

authoring::choice! {
    pub enum View {
        Fire = "fire",
        Dye = "dye",
        Pressure = "pressure",
        Vorticity = "vorticity",
        Velocity = "velocity",
    }
}

const NIGHT: Color = Color::hex(0x090b11);
/// The inks, for hues of -1, 0 and 1.
const INKS: [Color; 3] = [Color::hex(0x1e9bff), Color::hex(0xe0529c), Color::hex(0xffab1e)];

/// The colours of flame and of smoke, at many shares from 0 to 1. Mixing them for each cell would take longer than a step.
static GLOW: LazyLock<Shades> = LazyLock::new(|| Shades::of(|share| ColorMap::Fire.at(share)));
static SMOKE: LazyLock<Shades> = LazyLock::new(|| Shades::of(|share| NIGHT.mix(Color::hex(0x76829c), share)));

struct Shades([Color; 1024]);

impl Shades {
    fn of(color_at: impl Fn(f64) -> Color) -> Self {
        Self(std::array::from_fn(|index| color_at(index as f64 / 1023.0)))
    }

    #[inline]
    fn at(&self, share: f64) -> Color {
        self.0[((1023.0 * share + 0.5) as i32).clamp(0, 1023) as usize]
    }
}

/// The ghost has this many cells a side.
const THUMBNAIL: usize = 24;

/// Paints the inner cells. Returns the scale and its title, if the colours stand for numbers.
pub fn draw_field(canvas: &mut Canvas, flow: &Flow, view: View) -> Option<(ColorScale, &'static str)> {
    let raster @ Raster { low, high, .. } = inner_raster(&flow.dye);
    let mut paint = |field: &Field, scale: ColorScale, title| {
        canvas.field(raster, scale, |i, j| field[(i + 1, j + 1)]);
        Some((scale, title))
    };
    match view {
        View::Pressure => paint(&flow.pressure, signed_scale(0.5), "Pressure (Pa)"),
        View::Vorticity => paint(&flow.velocity.vorticity(), signed_scale(30.0), "Vorticity (1/s)"),
        View::Velocity => {
            let speed = flow.dye.with_values(|i, j| flow.velocity.at_centre(i, j).norm());
            let legend = paint(&speed, ColorScale::new(ColorMap::Viridis, 0.0, 1.5), "Speed (m/s)");
            draw_arrows(canvas, flow);
            legend
        }
        View::Fire => {
            let [dye, temperature] = [&flow.dye, &flow.temperature].map(|field| refined(canvas, field));
            let shades = [&*GLOW, &*SMOKE];
            let color = |light, dye, temperature| fire(shades, light, dye, temperature);
            draw_relief(canvas, Raster { low, high, ..inner_raster(&dye) }, &dye, &temperature, color);
            None
        }
        View::Dye => {
            let [dye, tint] = [&flow.dye, &flow.tint].map(|field| refined(canvas, field));
            draw_relief(canvas, Raster { low, high, ..inner_raster(&dye) }, &dye, &tint, ink);
            None
        }
    }
}

/// The field on cells of a few pixels, by cutting corners. Colouring the coarse cells would show their steps.
fn refined(canvas: &Canvas, field: &Field) -> Field {
    let (pixel, max_samples) = (canvas.pixel_at([0.0; 2]), if canvas.is_interactive() { 40_000 } else { 150_000 });
    let mut coarse = field.clone();
    while coarse.dx > 2.5 * pixel && coarse.values.len() < max_samples {
        coarse = halved(&coarse);
    }
    coarse
}

/// Puts two samples between each pair of neighbours, a quarter of the way from each: first along y, then along x.
fn halved(coarse: &Field) -> Field {
    let cells = [coarse.columns, coarse.rows].map(|count| 2 * count - 2);
    let (mut fine, mut blend) = (Field::filled(Stagger::Centre, cells, coarse.dx / 2.0, 0.0), Vec::new());
    let quarter = |near: f64, far: f64| 0.75 * near + 0.25 * far;
    for (j, row) in fine.values.chunks_exact_mut(cells[0]).enumerate() {
        let (near, far) = (coarse.row(j.div_ceil(2)), coarse.row(j / 2 + 1 - j % 2));
        blend.clear();
        blend.extend(near.iter().zip(far).map(|(&near, &far)| quarter(near, far)));
        for (pair, (&left, &right)) in row.as_chunks_mut().0.iter_mut().zip(blend.iter().zip(&blend[1..])) {
            *pair = [quarter(left, right), quarter(right, left)];
        }
    }
    fine
}

/// Lights the dye from the top left as though it were a relief, which brings out its folds.
///
/// `color` is given each inner cell's light, which is 1 where the dye is flat, its dye, and its value in `other`.
fn draw_relief(
    canvas: &mut Canvas,
    raster: Raster,
    dye: &Field,
    other: &Field,
    color: impl Fn(f64, f64, f64) -> Color,
) {
    let (columns, steep) = (raster.columns, 16.0 * dye.dx);
    let mut colors = Vec::with_capacity(columns * raster.rows);
    for j in 1..=raster.rows {
        let [below, left, own, right, above] =
            [(1, j - 1), (0, j), (1, j), (2, j), (1, j + 1)].map(|(first, row)| &dye.row(row)[first..][..columns]);
        let other = &other.row(j)[1..][..columns];
        colors.extend((0..columns).map(|i| {
            let rise = right[i] - left[i] + below[i] - above[i];
            color(1.0 + 0.55 * rise / (steep + rise.abs()), own[i].max(0.0), other[i])
        }));
    }
    canvas.image(raster, |i, j| colors[j * columns + i]);
}

#[inline]
fn fire([glow, smoke]: [&Shades; 2], light: f64, dye: f64, temperature: f64) -> Color {
    let heat = (temperature - AMBIENT) * FLAME.recip();
    let glow = glow.at((1.3 * heat - 0.06) * light.sqrt());
    let smoke = smoke.at(light * dye / (dye + 0.25) * (1.0 - 3.0 * heat).max(0.0));
    Color(std::array::from_fn(|part| glow.0[part].saturating_add(smoke.0[part])))
}

#[inline]
fn ink(light: f64, dye: f64, tint: f64) -> Color {
    let hue = tint / (dye + 1e-6);
    let color = INKS[1].mix(INKS[if hue < 0.0 { 0 } else { 2 }], 1.5 * hue.abs());
    let brightness = light * 1.7 * dye / (dye + 0.55);
    NIGHT.mix(color, brightness).mix(Color::hex(0xffffff), brightness - 1.0)
}

fn draw_arrows(canvas: &mut Canvas, flow: &Flow) {
    // An arrow is as long as the way that the air goes in this time (s).
    const TIME: f64 = 0.05;
    let stride = ((0.04 / flow.dx()) as usize).max(1);
    for j in (1 + stride / 2..flow.dye.rows - 1).step_by(stride) {
        for i in (1 + stride / 2..flow.dye.columns - 1).step_by(stride) {
            let arrow = TIME * flow.velocity.at_centre(i, j);
            canvas.arrow(flow.dye.position(i, j) - arrow / 2.0, arrow, Color::INK.faded(0.8));
        }
    }
}

/// An open side has no wall.
pub fn draw_walls(canvas: &mut Canvas, size: Vector2<f64>, setup: Setup) {
    match setup {
        Setup::Plume => {
            canvas.polyline([[0.0, size.y], [0.0, 0.0], [size.x, 0.0], [size.x, size.y]], WALL, 2.5);
            let [left, right] = [-1.0, 1.0].map(|side| BURNER_CENTRE.x + side * BURNER_SIZE.x);
            canvas.line([left, 0.0], [right, 0.0], Color::hex(0xc4cad6), 7.0);
        }
        Setup::Tunnel => [0.0, size.y].into_iter().for_each(|y| canvas.line([0.0, y], [size.x, y], WALL, 2.5)),
    }
}

/// The mean dye in each of a few large cells.
pub fn thumbnail(dye: &Field) -> Vec<f64> {
    let mut sums = vec![(0.0, 0.0); THUMBNAIL * THUMBNAIL];
    let (columns, rows) = (dye.columns - 2, dye.rows - 2);
    for (i, j) in (0..rows).flat_map(|j| (0..columns).map(move |i| (i, j))) {
        let (sum, count) = &mut sums[j * THUMBNAIL / rows * THUMBNAIL + i * THUMBNAIL / columns];
        (*sum, *count) = (*sum + dye[(i + 1, j + 1)], *count + 1.0);
    }
    sums.into_iter().map(|(sum, count)| (100.0 * sum / f64::max(count, 1.0)).round() / 100.0).collect()
}

pub fn draw_thumbnail(canvas: &mut Canvas, dye: &[f64]) {
    let raster = Raster::new([0.0; 2], [1.0; 2], [THUMBNAIL; 2]).smooth();
    canvas.image(raster, |i, j| Color::INK.faded((1.8 * dye[j * THUMBNAIL + i]).min(1.0)));
}
