//! Draws particles as a body of water, with a smooth surface, foam and spray.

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

const DEEP: Color = Color::hex(0x0a3d8f);
const SHALLOW: Color = Color::hex(0x1487d8);
const FAST: Color = Color::hex(0x4fe0ee);
const FOAM: Color = Color::hex(0xf2fbff);

/// The particles, blurred onto a fine grid whose samples run from wall to wall.
struct Blur {
    density: Field,
    /// Sums of each particle's speed and foam, with the same weights as the density.
    traits: Field<Vector2<f64>>,
}

/// `wave_speed` is the speed that is drawn as fast (m/s).
pub fn draw(canvas: &mut Canvas, water: &Water, wave_speed: f64) {
    let Blur { density, traits } = blur(water);
    let depths = depths(&density);
    // The fine grid's first sample is in the tank's corner.
    let shift = water.dx() - density.dx / 2.0;
    let color_at = |sample| {
        let [speed, foam]: [f64; 2] = (traits[sample] / density[sample]).into();
        let depth = depths[sample] / water.size().y;
        let calm = SHALLOW.mix(DEEP, depth / (depth + 0.08));
        calm.mix(FAST, 0.42 * (speed / wave_speed).powi(2).min(2.2)).mix(FOAM, 0.75 * foam)
    };
    let (mut points, mut colors, mut triangles, mut outline) = (Vec::new(), Vec::new(), Vec::new(), Vec::new());
    contour::for_each_piece(&density, OUTLINE, |piece| {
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
        let tail =
            particle.position - (1.6 * water.dx() / wave_speed * particle.velocity).cap_magnitude(3.0 * water.dx());
        let tail = tail.sup(&Vector2::repeat(water.dx())).inf(&water.size().add_scalar(water.dx()));
        if density[(nearest.x, nearest.y)] < OUTLINE {
            canvas.streak(tail, particle.position, [FAST.faded(0.1), FOAM], diameter);
        } else if index % 3 == 0 {
            // Faint streaks show the currents within the water.
            let strength = 0.25 * (particle.velocity.norm() / wave_speed).min(1.0) + 0.7 * f64::from(foam);
            canvas.streak(tail, particle.position, [FOAM.faded(0.0), FOAM.faded(strength)], 1.2);
        }
    }
}

fn blur(water: &Water) -> Blur {
    let (size, reach) = (water.size(), REACH * water.dx());
    let samples = [water.pressure.columns, water.pressure.rows].map(|cells| DETAIL * (cells - 2) + 1);
    let mut density = Field::filled(Stagger::Centre, samples, water.dx() / DETAIL as f64, 0.0);
    let mut traits = density.with_values(|_, _| Vector2::zeros());
    // The kernel (1 − r²)² has an integral of π / 3 over the unit disc.
    let scale = 3.0 * water.fill.particle_area / (std::f64::consts::PI * reach * reach);
    // A particle near a wall has a mirror image in it, so that the water meets the wall squarely.
    let images = |place: f64, wall: f64| {
        [place, -place, 2.0 * wall - place].into_iter().filter(move |image| (-reach..wall + reach).contains(image))
    };
    for (particle, &foam) in water.particles.iter().zip(&water.foam) {
        let (place, own) =
            (particle.position.add_scalar(-water.dx()), Vector2::new(particle.velocity.norm(), foam.into()));
        for image in images(place.x, size.x).flat_map(|x| images(place.y, size.y).map(move |y| Vector2::new(x, y))) {
            let centre = image.add_scalar(density.dx / 2.0);
            for (i, j) in density.samples_near(centre, reach) {
                let nearness = (1.0 - (density.position(i, j) - centre).norm_squared() / (reach * reach)).max(0.0);
                density[(i, j)] += scale * nearness * nearness;
                traits[(i, j)] += scale * nearness * nearness * own;
            }
        }
    }
    Blur { density, traits }
}

/// About how far each sample is from the air (m), by two passes that each carry the distance along.
fn depths(density: &Field) -> Field {
    let far = density.rows as f64 * density.dx;
    let mut depths = density.with_values(|i, j| if density[(i, j)] > OUTLINE { far } else { 0.0 });
    for _ in 0..2 {
        for j in 1..depths.rows {
            for i in 0..depths.columns {
                let (left, right) = (i.saturating_sub(1), (i + 1).min(depths.columns - 1));
                if depths[(i, j)] > 0.0 {
                    let straight = depths[(left, j)].min(depths[(i, j - 1)]) + density.dx;
                    let slanted = depths[(left, j - 1)].min(depths[(right, j - 1)]) + 1.4 * density.dx;
                    depths[(i, j)] = depths[(i, j)].min(straight).min(slanted);
                }
            }
        }
        // Turning the grid half round lets the same pass run the other way.
        depths.values.reverse();
    }
    depths
}
