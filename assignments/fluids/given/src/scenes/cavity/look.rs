//! How the cavity is drawn: its speed and streamlines, with the two profiles laid over them.

use authoring::prelude::*;
use authoring::{ColorMap, ColorScale};

use super::ghia;
use crate::scenes::{WALL, contour, inner_raster, on_grid};
use crate::{Field, Stagger, Velocity};

/// The length that stands for a speed of 1 in the profiles (m).
pub const SCALE: f64 = 0.45;

/// The colours of u and v.
const COLORS: [Color; 2] = [Color::ORANGE, Color::hex(0x8fe0ff)];

/// Streamlines are drawn at these values of the stream function (m²/s). The last two show the eddies in the corners.
const STREAMLINES: [f64; 11] = [-0.11, -0.1, -0.09, -0.07, -0.05, -0.03, -0.01, -2e-3, -1e-4, 2e-6, 5e-4];

pub fn draw_flow(canvas: &mut Canvas, velocity: &Velocity) {
    let (inner, dx) = (velocity.u.rows - 2, velocity.u.dx);
    let scale = ColorScale::new(ColorMap::Viridis, 0.0, 1.0);
    let raster = inner_raster(&velocity.cells());
    on_grid(canvas, Vector2::zeros(), dx, |canvas| {
        canvas.field(raster, scale, |i, j| velocity.at_centre(i + 1, j + 1).norm());
    });

    // The stream function belongs at the cells' corners. It is the flow through a line from the floor up to each.
    let mut stream = Field::filled(Stagger::Centre, [inner + 1; 2], dx, 0.0);
    for (i, j) in (1..=inner).flat_map(|j| (0..=inner).map(move |i| (i, j))) {
        stream[(i, j)] = stream[(i, j - 1)] + velocity.u[(i + 1, j)] * dx;
    }
    on_grid(canvas, Vector2::zeros(), dx / 2.0, |canvas| {
        for level in STREAMLINES {
            contour::for_each_piece(&stream, level, |piece| {
                contour::edges(piece)
                    .for_each(|[from, to]| canvas.line(from.point, to.point, Color::hex(0x9690bd), 1.0));
            });
        }
    });
    canvas.polyline([[0.0, 1.0], [0.0, 0.0], [1.0, 0.0], [1.0, 1.0]], WALL, 3.0);
    canvas.line([0.0, 1.0], [1.0, 1.0], Color::INK, 4.0);
    canvas.arrow([0.03, 1.04], [0.2, 0.0], Color::INK);
    canvas.label([0.23, 1.04], "lid, 1 m/s", Color::INK, Align::Right);
    canvas.legend(scale, "Speed (m/s)");
}

/// Where the value of u (`axis` 0) or v (`axis` 1) at a `place` along its line is drawn.
fn plotted(axis: usize, place: f64, value: f64) -> [f64; 2] {
    if axis == 0 { [0.5 + SCALE * value, place] } else { [place, 0.5 + SCALE * value] }
}

pub fn draw_axes(canvas: &mut Canvas) {
    for (axis, color) in COLORS.into_iter().enumerate() {
        canvas.line(plotted(axis, 0.0, 0.0), plotted(axis, 1.0, 0.0), color.faded(0.5), 1.0);
        for tick in [-0.5, 0.0, 0.5] {
            canvas.line(plotted(axis, -0.012, tick), plotted(axis, 0.0, tick), color, 1.5);
            canvas.label(plotted(axis, -0.008, tick), tick.to_string(), color, [Align::Below, Align::Left][axis]);
        }
    }
    canvas.label([0.5, 0.06], "u on x = 0.5 (m/s)", COLORS[0], Align::Right);
    canvas.label([0.0, 0.62], "v on y = 0.5 (m/s)", COLORS[1], Align::Right);
}

/// Each profile has values at even steps from wall to wall.
pub fn draw_profiles(canvas: &mut Canvas, profiles: [&[f64]; 2]) {
    for (axis, profile) in profiles.into_iter().enumerate() {
        let step = 1.0 / (profile.len() - 1) as f64;
        let points = profile.iter().enumerate().map(|(index, &value)| plotted(axis, index as f64 * step, value));
        canvas.polyline(points, COLORS[axis], 2.5);
    }
}

pub fn draw_points(canvas: &mut Canvas, reynolds: f64) {
    if reynolds != ghia::REYNOLDS {
        return canvas.label([0.5, -0.07], "Ghia's points are shown at Re 100", Color::MUTED, Align::Below);
    }
    for (axis, points) in [ghia::U, ghia::V].into_iter().enumerate() {
        for [place, value] in points {
            canvas.dot(plotted(axis, place, value), 9.0, Color::hex(0x11141a));
            canvas.dot(plotted(axis, place, value), 6.0, Color::hex(0xffffff));
        }
    }
    canvas.label([0.5, -0.07], "Dots: Ghia, Ghia and Shin (1982), at Re 100", Color::INK, Align::Below);
}
