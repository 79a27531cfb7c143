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
        ("by Ralston's method of third order") => |point, velocity, velocity_at, dt| {
            let second = velocity_at(point - dt / 2.0 * velocity);
            let third = velocity_at(point - 0.75 * dt * second);
            point - dt * (2.0 * velocity + 3.0 * second + 4.0 * third) / 9.0
        };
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
        ("in two passes") =>
            |old, forwards, backwards, departures| limited(corrected(old, forwards, backwards, 0.5), old, departures);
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

fn limited(mut field: Field, old: &Field, departures: &Field<Vector2<f64>>) -> Field {
    for (value, &departure) in field.values.iter_mut().zip(&departures.values) {
        let mut around = corners(old, departure).map(|(at, _)| old[at]);
        around.sort_by(f64::total_cmp);
        *value = value.max(around[0]).min(around[3]);
    }
    field
}
