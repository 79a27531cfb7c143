use authoring::{Variant, variants};
use given::*;

use super::shared::{NO_CELL_SIZE, NO_GUARD, NO_OFFSET, corners, reversed_corners};
use crate::rules::advection::sample;
use crate::rules::extra_apic::{self, affine};
use crate::rules::transfers::{from_grid, to_grid};

pub fn variants() -> Vec<Variant<Rules>> {
    let mut all = variants! { "to-grid", to_grid:
        (NO_OFFSET.0, NO_OFFSET.1) => |particles, blank| {
            to_grid(&changed(particles, |own| Particle { position: own.position + blank.position(0, 0), ..own }), blank)
        };
        ("momentum returned as velocity", "A face that many particles are near is not faster for it.") => |particles, blank| {
            let Transfer { mass, velocity } = to_grid(particles, blank);
            Transfer { velocity: mass.with_values(|i, j| mass[(i, j)] * velocity[(i, j)]), mass }
        };
        ("the x component on every face", "Which component do these faces hold?") =>
            |particles, blank| to_grid(&changed(particles, |own| Particle { velocity: own.velocity.xx(), ..own }), blank);
        ("the weights the wrong way round", "The nearer a face is, the more it should receive.") =>
            |particles, blank| by_running_means(particles, blank, reversed_corners);
        ("the weights without their absolute values", "A face on either side of the particle gets less the further off it is.") =>
            |particles, blank| by_running_means(particles, blank, |field, point| {
                corners(field, point).map(|((i, j), _)| ((i, j), ((field.position(i, j) - point) / field.dx).add_scalar(1.0).product()))
            });
        ("the four faces chosen without the offset", "Your weights allow for the offset. The choice of faces must too.") =>
            |particles, blank| by_running_means(particles, blank, |field, point| {
                let weight = |i, j| ((field.position(i, j) - point) / field.dx).map(|gap| 1.0 - gap.abs()).product();
                corners(field, point + field.position(0, 0)).map(|((i, j), _)| ((i, j), weight(i, j)))
            });
        ("each particle overwriting the last", "Several particles share a face. Add to what it has.") => |particles, blank| {
            let mut result = Transfer { mass: blank.clone(), velocity: blank.clone() };
            for particle in particles {
                for (face, weight) in corners(blank, particle.position) {
                    (result.mass[face], result.velocity[face]) = (weight, particle.velocity[blank.stagger.axis()]);
                }
            }
            result
        };
        (NO_GUARD.0, NO_GUARD.1) => |particles, blank| unguarded(to_grid(particles, blank));
        ("with running means") => |particles, blank| by_running_means(particles, blank, corners);
        ("the two weights added", "A face's share is an area, and the four shares add up to 1.") =>
            |particles, blank| {
                by_running_means(particles, blank, |field, point| {
                    corners(field, point)
                        .map(|((i, j), _)| ((i, j), 2.0 - (field.position(i, j) - point).abs().sum() / field.dx))
                })
            };
        ("particles counted, not weighted", "A face receives only its share of each particle's mass.") =>
            |particles, blank| {
                let (Transfer { mass, velocity }, mut counts) = (to_grid(particles, blank), blank.clone());
                particles
                    .iter()
                    .flat_map(|particle| corners(blank, particle.position))
                    .for_each(|(face, _)| counts[face] += 1.0);
                Transfer {
                    velocity: mass.with_values(|i, j| velocity[(i, j)] * mass[(i, j)] / counts[(i, j)].max(1.0)),
                    mass: counts,
                }
            };
    };
    all.extend(variants! { "from-grid", from_grid:
        ("FLIP without the old velocity", "The particle gains only what the grid gained. It has the rest already.") =>
            |particle, _, new_at, flip| from_grid(particle, &|_| Vector2::zeros(), new_at, flip);
        ("the blend the wrong way round", "`flip` is the share of FLIP.") =>
            |particle, old_at, new_at, flip| from_grid(particle, old_at, new_at, 1.0 - flip);
        ("FLIP's change with the wrong sign", "The change is the new velocity less the old.") => |particle, old_at, new_at, flip| {
            let (old, new) = (old_at(particle.position), new_at(particle.position));
            new.lerp(&(particle.velocity + old - new), flip)
        };
        ("the old grid used for PIC", "Gravity and pressure have acted only on the new one.") => |particle, old_at, new_at, flip| {
            old_at(particle.position).lerp(&from_grid(particle, old_at, new_at, 1.0), flip)
        };
        ("as PIC plus a share of what the grid missed") =>
            |particle, old_at, new_at, flip| new_at(particle.position) + flip * (particle.velocity - old_at(particle.position));
    });
    all.extend(variants! { "apic-to-grid", apic_to_grid:
        ("the arm from the face to the particle", "The prediction is for the face, so the arm should end there.") =>
            |particles, blank| extra_apic::to_grid(&changed(particles, |own| Particle { affine: -own.affine, ..own }), blank);
        ("the matrix transposed", "Each row of the matrix belongs to one component of the velocity.") =>
            |particles, blank| extra_apic::to_grid(&changed(particles, |own| Particle { affine: own.affine.transpose(), ..own }), blank);
        ("the arm measured in cells", "The weights count cells, but the matrix acts on metres.") =>
            |particles, blank| extra_apic::to_grid(&changed(particles, |own| Particle { affine: own.affine / blank.dx, ..own }), blank);
        (NO_GUARD.0, NO_GUARD.1) => |particles, blank| unguarded(extra_apic::to_grid(particles, blank));
        ("with running means") => |particles, blank| by_running_means(particles, blank, corners);
        ("weights from distances in metres", "A weight falls from 1 to 0 over one cell.") =>
            |particles, blank| {
                by_running_means(particles, blank, |field, point| {
                    corners(field, point).map(|((i, j), _)| {
                        ((i, j), (field.position(i, j) - point).map(|gap| 1.0 - gap.abs()).product())
                    })
                })
            };
    });
    all.extend(variants! { "apic-from-grid", apic_from_grid:
        ("the matrix transposed", "The first row is u's. `Matrix2::new` takes its entries a row at a time.") =>
            |velocity, point| affine(velocity, point).transpose();
        (NO_CELL_SIZE.0, NO_CELL_SIZE.1) => |velocity, point| affine(velocity, point) * velocity.u.dx;
        ("each slope blended along its own axis", "There is a slope along x in each of two rows. Which weight chooses between rows?") =>
            |velocity, point| slopes_at(velocity, point, |within| within.yx());
        ("the slopes at the lower left sample", "The two rows have different slopes along x, and the particle is between them.") =>
            |velocity, point| slopes_at(velocity, point, |_| Vector2::zeros());
        ("u's offset used for v too", "Each component has its own four faces around the point.") =>
            |Velocity { u, v }, point| affine(&Velocity { u: u.clone(), v: Field { stagger: u.stagger, ..v.clone() } }, point);
        ("by small differences") => |velocity, point| {
            Matrix2::from_fn(|component, axis| {
                let (field, nudge) = ([&velocity.u, &velocity.v][component], Vector2::ith(axis, 0.01 * velocity.u.dx));
                (sample(field, point + nudge) - sample(field, point - nudge)) / (2.0 * nudge.norm())
            })
        };
        ("the weights the wrong way round", "The nearer row or column counts for more.") =>
            |velocity, point| slopes_at(velocity, point, |within| within.map(|share| 1.0 - share));
        ("the half-cell offset left out", "Neither kind of face has its first sample at the origin.") =>
            |velocity, point| {
                let [first, second] =
                    [&velocity.u, &velocity.v].map(|field| affine(velocity, point + field.position(0, 0)));
                Matrix2::from_rows(&[first.row(0), second.row(1)])
            };
    });
    all
}

fn changed(particles: &[Particle], change: impl Fn(Particle) -> Particle) -> Vec<Particle> {
    particles.iter().copied().map(change).collect()
}

/// The gradient at another place within the same four samples.
fn slopes_at(velocity: &Velocity, point: Vector2<f64>, moved: fn(Vector2<f64>) -> Vector2<f64>) -> Matrix2<f64> {
    let slopes = |field: &Field| {
        let [((i, j), _), ..] = corners(field, point);
        let within = moved((point - field.position(i, j)) / field.dx);
        let [a, b, c, d] = field.square(i, j);
        (Vector2::new(b - a, c - a) + (a - b - c + d) * within.yx()).transpose() / field.dx
    };
    Matrix2::from_rows(&[slopes(&velocity.u), slopes(&velocity.v)])
}

fn unguarded(Transfer { mass, velocity }: Transfer) -> Transfer {
    Transfer { velocity: mass.with_values(|i, j| velocity[(i, j)] * mass[(i, j)] / mass[(i, j)]), mass }
}

type Corners = fn(&Field, Vector2<f64>) -> [((usize, usize), f64); 4];

fn by_running_means(particles: &[Particle], blank: &Field, corners: Corners) -> Transfer {
    let mut result = Transfer { mass: blank.clone(), velocity: blank.clone() };
    for particle in particles {
        for ((i, j), weight) in corners(blank, particle.position).into_iter().filter(|&(_, weight)| weight != 0.0) {
            let predicted = particle.velocity - particle.affine * (particle.position - blank.position(i, j));
            result.mass[(i, j)] += weight;
            result.velocity[(i, j)] +=
                weight / result.mass[(i, j)] * (predicted[blank.stagger.axis()] - result.velocity[(i, j)]);
        }
    }
    result
}
