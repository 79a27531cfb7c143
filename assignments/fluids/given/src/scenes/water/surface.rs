//! Draws particles as a body of water, with a smooth surface, foam and spray.

use authoring::Raster;
use authoring::prelude::*;

use crate::scenes::contour;
use crate::water::Water;
use crate::{Field, Stagger};

/// The picture's grid has this many cells along each of the simulation's.
const DETAIL: usize = 2;
/// A particle reaches this far, in the simulation's cells.
const REACH: f64 = 1.5;
/// The outline runs where the blurred water is this dense. A little under a half keeps thin sheets whole.
const OUTLINE: f64 = 0.44;
/// A streak that is fainter than this cannot be seen.
const FAINTEST: f64 = 0.015;

const DEEP: Color = Color::hex(0x0a3d8f);
const SHALLOW: Color = Color::hex(0x1487d8);
const FAST: Color = Color::hex(0x4fe0ee);
const FOAM: Color = Color::hex(0xf2fbff);

/// The particles, blurred onto a fine grid whose samples run from wall to wall, and from the floor to above them all.
struct Blur {
    density: Field,
    /// The density again, and sums of each particle's speed and foam with the same weights. A fourth number pads them.
    sums: Field<[f32; 4]>,
}

/// `wave_speed` is the speed that is drawn as fast (m/s).
pub fn draw(canvas: &mut Canvas, water: &Water, wave_speed: f64) {
    let Blur { density, sums } = blur(water);
    let (depths, is_inner) = (depths(&density, water.size().y), interior(&density));
    // The fine grid's first sample is in the tank's corner.
    let shift = water.dx() - density.dx / 2.0;
    let color_at = |sample| {
        let [weight, speeds, foams, _] = sums[sample];
        let (speed, foam) = (f64::from(speeds / weight), f64::from(foams / weight));
        let depth = depths[sample] / water.size().y;
        let calm = SHALLOW.mix(DEEP, depth / (depth + 0.08));
        calm.mix(FAST, 0.42 * (speed / wave_speed).powi(2).min(2.2)).mix(FOAM, 0.75 * foam)
    };
    // The interior is one image, since thousands of tiny triangles are slow to paint. Triangles make its rim exact.
    let rows = is_inner.values.iter().rposition(|&is_inner| is_inner).unwrap_or(0) / density.columns + 2;
    let size = Vector2::new(density.columns as f64, rows as f64) * density.dx;
    let raster = Raster::new([shift; 2], size.add_scalar(shift), [density.columns, rows]).smooth();
    canvas.image(raster, |i, j| if is_inner[(i, j)] { color_at((i, j)) } else { SHALLOW.faded(0.0) });
    let (mut points, mut colors, mut triangles, mut outline) = (Vec::new(), Vec::new(), Vec::new(), Vec::new());
    contour::for_each_piece(&density, OUTLINE, |piece| {
        if piece.iter().all(|corner| is_inner[corner.sample]) {
            return;
        }
        let first = points.len();
        points.extend(piece.iter().map(|corner| corner.point.add_scalar(shift)));
        colors.extend(piece.iter().map(|corner| color_at(corner.sample)));
        triangles.extend((first + 2..points.len()).map(|last| [first, last - 1, last]));
        outline.extend(contour::edges(piece));
    });
    canvas.painted_mesh(&points, &triangles, Surface::Unlit, |vertex| colors[vertex]);
    for [from, to] in outline {
        canvas.line(
            from.point.add_scalar(shift),
            to.point.add_scalar(shift),
            color_at(from.sample).mix(FOAM, 0.55),
            1.3,
        );
    }

    let diameter = (0.4 * water.dx() / canvas.pixel_at(Vector2::zeros())).max(1.5);
    for (index, (particle, &foam)) in water.particles.iter().zip(&water.foam).enumerate() {
        let nearest = (particle.position.add_scalar(-water.dx()) / density.dx).map(|place| (place + 0.5) as usize);
        let tail = || {
            let path = (1.6 * water.dx() / wave_speed * particle.velocity).cap_magnitude(3.0 * water.dx());
            (particle.position - path).sup(&Vector2::repeat(water.dx())).inf(&water.size().add_scalar(water.dx()))
        };
        if density[(nearest.x, nearest.y)] < OUTLINE {
            canvas.streak(tail(), particle.position, [FAST.faded(0.1), FOAM], diameter);
        } else if index % 3 == 0 {
            // Faint streaks show the currents within the water.
            let strength = 0.25 * (particle.velocity.norm() / wave_speed).min(1.0) + 0.7 * f64::from(foam);
            if strength >= FAINTEST {
                canvas.streak(tail(), particle.position, [FOAM.faded(0.0), FOAM.faded(strength)], 1.2);
            }
        }
    }
}

fn blur(water: &Water) -> Blur {
    // Lengths are in the fine grid's cells, from its first sample.
    let (dx, reach) = (water.dx() / DETAIL as f64, (REACH * DETAIL as f64) as f32);
    let place_of = |coordinate: f64| ((coordinate - water.dx()) / dx) as f32;
    let [right, lid] = [water.pressure.columns, water.pressure.rows].map(|cells| DETAIL * (cells - 2));
    let highest = water.particles.iter().map(|particle| particle.position.y).fold(0.0, f64::max);
    let top = lid.min((place_of(highest) + reach + 1.0) as usize);
    let mut sums = Field::filled(Stagger::Centre, [right + 1, top + 1], dx, [0.0; 4]);
    // The kernel (1 − r²)² has an integral of π / 3 over the unit disc.
    let scale = (3.0 * water.fill.particle_area / (std::f64::consts::PI * (REACH * water.dx()).powi(2))) as f32;
    for (particle, &foam) in water.particles.iter().zip(&water.foam) {
        let own = [scale, scale * particle.velocity.norm() as f32, scale * foam, 0.0];
        for x in images(place_of(particle.position.x), right as f32, reach) {
            for y in images(place_of(particle.position.y), lid as f32, reach) {
                splat(&mut sums, [x, y], reach, own);
            }
        }
    }
    Blur { density: sums.with_list(sums.values.iter().map(|sums| sums[0].into()).collect()), sums }
}

/// A particle near a wall has a mirror image in it, so that the water meets the wall squarely.
#[inline]
fn images(place: f32, wall: f32, reach: f32) -> impl Iterator<Item = f32> {
    [place, -place, 2.0 * wall - place].into_iter().filter(move |image| (-reach..wall + reach).contains(image))
}

/// Adds a particle's `own` numbers to the samples within `reach`, each weighted by the kernel.
#[inline]
fn splat(sums: &mut Field<[f32; 4]>, [x, y]: [f32; 2], reach: f32, own: [f32; 4]) {
    let span = |centre: f32, count: usize| {
        let index = |place: f32| ((place + 1.0) as i32).clamp(0, count as i32);
        index(centre - reach)..index(centre + reach)
    };
    let (columns, falloff) = (span(x, sums.columns), (reach * reach).recip());
    for j in span(y, sums.rows) {
        let row = &mut sums.values[j as usize * sums.columns..][columns.start as usize..columns.end as usize];
        let in_line = 1.0 - (j as f32 - y).powi(2) * falloff;
        for (sum, i) in row.iter_mut().zip(columns.clone()) {
            let nearness = (in_line - (i as f32 - x).powi(2) * falloff).max(0.0);
            *sum = std::array::from_fn(|part| sum[part] + nearness * nearness * own[part]);
        }
    }
}

/// Whether each sample is in the water together with all eight around it.
fn interior(density: &Field) -> Field<bool> {
    let mut is_inner = density.with_all(false);
    for j in 1..density.rows - 1 {
        let rows = [j - 1, j, j + 1].map(|row| density.row(row));
        let mut wet_columns = 0;
        for i in 0..density.columns {
            wet_columns = if rows.iter().all(|row| row[i] > OUTLINE) { wet_columns + 1 } else { 0 };
            if wet_columns >= 3 {
                is_inner[(i - 1, j)] = true;
            }
        }
    }
    is_inner
}

/// About how far each sample is from the air, up to `far` (m), by two passes that each carry the distance along.
fn depths(density: &Field, far: f64) -> Field {
    let mut depths = density.with_list(density.values.iter().map(|&at| if at > OUTLINE { far } else { 0.0 }).collect());
    let columns = depths.columns;
    for _ in 0..2 {
        for j in 1..depths.rows {
            let (below, row) = depths.values[(j - 1) * columns..][..2 * columns].split_at_mut(columns);
            for i in 0..columns {
                if row[i] > 0.0 {
                    let (left, right) = (i.saturating_sub(1), (i + 1).min(columns - 1));
                    let straight = row[left].min(below[i]) + density.dx;
                    let slanted = below[left].min(below[right]) + 1.4 * density.dx;
                    row[i] = row[i].min(straight).min(slanted);
                }
            }
        }
        // Turning the grid half round lets the same pass run the other way.
        depths.values.reverse();
    }
    depths
}
