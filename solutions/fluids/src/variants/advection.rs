use authoring::{Variant, variants};
use given::*;

use super::shared::{NO_CELL_SIZE, NO_OFFSET, corners, reversed_corners};
use crate::rules::advection::{advect, sample, trace_back};

pub fn variants() -> Vec<Variant<Rules>> {
    let mut all = variants! { "sample", sample:
        (NO_OFFSET.0, NO_OFFSET.1) => |field, point| sample(field, point + field.position(0, 0));
        ("every field taken to be at the centres", "u and v are kept on faces. Each is offset along only one axis.") =>
            |field, point| sample(field, point + field.position(0, 0).add_scalar(-0.5 * field.dx));
        ("the offsets of u and v swapped", "u is on the left face: on the cell's edge along x, and halfway up along y.") =>
            |field, point| sample(field, point + field.position(0, 0) - field.position(0, 0).yx());
        (NO_CELL_SIZE.0, NO_CELL_SIZE.1) => |field, point| sample(field, point * field.dx);
        ("the offset taken off in metres", "The offset is in cells. Divide by the cell size first.") =>
            |field, point| sample(field, point + field.position(0, 0) - field.stagger.offset());
        ("the point clamped a sample too soon", "Only the index must stop before the last sample. The point may reach it.") =>
            |field, point| sample(field, point.inf(&field.position(field.columns - 2, field.rows - 2)));
        ("the weights the wrong way round", "The nearer a sample is, the more it should count.") =>
            |field, point| reversed_corners(field, point).iter().map(|&(at, weight)| weight * field[at]).sum();
        ("extrapolating beyond the edge", "You clamp the indices. Do the weights stay between 0 and 1?") => extrapolated;
        ("as a sum of four weighted corners") =>
            |field, point| corners(field, point).iter().map(|&(at, weight)| weight * field[at]).sum();
    };
    all.extend(variants! { "trace-back", trace_back:
        ("tracing forwards", "You found where the fluid is going. Where did it come from?") =>
            |point, velocity, velocity_at, dt| trace_back(point, velocity, velocity_at, -dt);
        ("one Euler step", "A straight line leaves a curved path. Use the velocity halfway back.") =>
            |point, velocity, _, dt| point - dt * velocity;
        ("the half step taken forwards", "The halfway point is upstream too.") =>
            |point, velocity, velocity_at, dt| point - dt * velocity_at(point + 0.5 * dt * velocity);
        ("the velocity from a whole step back", "That errs as much as Euler does, the other way. Where is the middle?") =>
            |point, velocity, velocity_at, dt| point - dt * velocity_at(point - dt * velocity);
        ("two Euler steps of half the length", "That is still first order. The halfway point only supplies a velocity for the whole step.") =>
            |point, velocity, velocity_at, dt| point - 0.5 * dt * (velocity + velocity_at(point - 0.5 * dt * velocity));
        ("the whole step taken from the halfway point", "That goes a step and a half. Where should the whole step begin?") =>
            |point, velocity, velocity_at, dt| trace_back(point, velocity, velocity_at, dt) - 0.5 * dt * velocity;
        ("by Ralston's method of third order") => |point, velocity, velocity_at, dt| {
            let second = velocity_at(point - dt / 2.0 * velocity);
            let third = velocity_at(point - 0.75 * dt * second);
            point - dt * (2.0 * velocity + 3.0 * second + 4.0 * third) / 9.0
        };
        ("dt left out of the half step", "The halfway point is half of a step's travel away.") =>
            |point, velocity, velocity_at, dt| point - dt * velocity_at(point - 0.5 * velocity);
    });
    all.extend(variants! { "advect", advect:
        ("updating the field in place", "Later samples read values that have already moved. Read only from `old`.") =>
            |old, departures, sample| {
                let mut field = old.clone();
                for (index, &departure) in departures.values.iter().enumerate() {
                    field.values[index] = sample(&field, departure);
                }
                field
            };
        ("the carried value added to the old one", "The fluid that was here has moved on, and took its value with it.") =>
            |old, departures, sample| {
                let carried = advect(old, departures, sample);
                old.with_values(|i, j| old[(i, j)] + carried[(i, j)])
            };
        ("the departure taken as a displacement", "`departures` holds points on the grid, ready to be sampled.") =>
            |old, departures, sample| old.with_values(|i, j| sample(old, old.position(i, j) - departures[(i, j)]));
        ("the samples on the edge left as they were", "They move too, and the sampler copes with any point.") =>
            |old, departures, sample| {
                old.with_values(|i, j| if old.is_inner(i, j) { sample(old, departures[(i, j)]) } else { old[(i, j)] })
            };
        ("through the list of values") => |old, departures, sample| Field {
            values: departures.values.iter().map(|&departure| sample(old, departure)).collect(),
            ..old.clone()
        };
    });
    all.extend(variants! { "maccormack", maccormack:
        ("no limiter", "At a sharp edge the correction overshoots. What range can a carried value have?") =>
            |old, forwards, backwards, _| corrected(old, forwards, backwards, 0.5);
        ("the whole round trip's error taken off", "The round trip is two steps, and you are correcting one.") =>
            |old, forwards, backwards, departures| limited(corrected(old, forwards, backwards, 1.0), old, departures);
        ("the correction with the wrong sign", "That blurs the field more. The round trip lowers a peak, so what should you add?") =>
            |old, forwards, backwards, departures| limited(corrected(old, forwards, backwards, -0.5), old, departures);
        ("the limiter's range taken from the forward result", "The departure points are places in the old field.") =>
            |old, forwards, backwards, departures| limited(corrected(old, forwards, backwards, 0.5), &forwards(old), departures);
        ("the limiter's range taken around the sample itself", "Its value came from the departure point.") =>
            |old, forwards, backwards, _| {
                let own = old.with_values(|i, j| old.position(i, j).add_scalar(0.5 * old.dx));
                limited(corrected(old, forwards, backwards, 0.5), old, &own)
            };
        (NO_OFFSET.0, NO_OFFSET.1) => |old, forwards, backwards, departures| {
            let shifted = old.with_values(|i, j| departures[(i, j)] + old.position(0, 0));
            limited(corrected(old, forwards, backwards, 0.5), old, &shifted)
        };
        ("the search for the greatest sample begun at zero", "All four may be negative. Begin with one of them.") =>
            |old, forwards, backwards, departures| begun_at([f64::INFINITY, 0.0], corrected(old, forwards, backwards, 0.5), old, departures);
        ("the search for the least sample begun at zero", "All four may be positive. Begin with one of them.") =>
            |old, forwards, backwards, departures| begun_at([0.0, f64::NEG_INFINITY], corrected(old, forwards, backwards, 0.5), old, departures);
        ("in two passes") =>
            |old, forwards, backwards, departures| limited(corrected(old, forwards, backwards, 0.5), old, departures);
        ("the old field carried backwards", "The round trip takes the forward result back again.") =>
            |old, forwards, backwards, departures| {
                limited(corrected(old, forwards, &|_| backwards(old), 0.5), old, departures)
            };
        ("carried forwards twice", "The second half of the round trip runs backwards.") =>
            |old, forwards, _, departures| limited(corrected(old, forwards, forwards, 0.5), old, departures);
        ("the correction added to the old field", "It is the forward result that needs correcting.") =>
            |old, forwards, backwards, departures| {
                let returned = backwards(&forwards(old));
                limited(old.with_values(|i, j| 1.5 * old[(i, j)] - 0.5 * returned[(i, j)]), old, departures)
            };
        ("the round trip compared with the forward result", "It should have come back to the old field.") =>
            |old, forwards, backwards, departures| {
                let (ahead, returned) = (forwards(old), backwards(&forwards(old)));
                limited(old.with_values(|i, j| 1.5 * ahead[(i, j)] - 0.5 * returned[(i, j)]), old, departures)
            };
        ("the limiter's cell found without the cell size", "A departure is in metres, and an index is in cells.") =>
            |old, forwards, backwards, departures| {
                limited(
                    corrected(old, forwards, backwards, 0.5),
                    old,
                    &old.with_values(|i, j| departures[(i, j)] * old.dx),
                )
            };
    });
    all
}

fn extrapolated(field: &Field, point: Vector2<f64>) -> f64 {
    let [(first, _), ..] = corners(field, point);
    let beyond = (point - field.position(first.0, first.1)) / field.dx;
    let row = |j| field[(first.0, j)] + beyond.x * (field[(first.0 + 1, j)] - field[(first.0, j)]);
    row(first.1) + beyond.y * (row(first.1 + 1) - row(first.1))
}

fn corrected(old: &Field, forwards: Carry, backwards: Carry, share: f64) -> Field {
    let (ahead, returned) = (forwards(old), backwards(&forwards(old)));
    old.with_values(|i, j| ahead[(i, j)] - share * (returned[(i, j)] - old[(i, j)]))
}

fn limited(field: Field, old: &Field, departures: &Field<Vector2<f64>>) -> Field {
    begun_at([f64::INFINITY, f64::NEG_INFINITY], field, old, departures)
}

/// The limiter, with its searches for the least and greatest samples begun at these two numbers.
fn begun_at([least, greatest]: [f64; 2], mut field: Field, old: &Field, departures: &Field<Vector2<f64>>) -> Field {
    for (value, &departure) in field.values.iter_mut().zip(&departures.values) {
        let mut around = corners(old, departure).map(|(at, _)| old[at]);
        around.sort_by(f64::total_cmp);
        *value = value.max(around[0].min(least)).min(around[3].max(greatest));
    }
    field
}
