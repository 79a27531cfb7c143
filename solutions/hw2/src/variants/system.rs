use authoring::{Variant, variants};
use given::*;

use super::shared::*;
use crate::rules::system::{assemble as assembled, right_side as solved};

pub fn variants() -> Vec<Variant<Rules>> {
    [assemble(), right_side()].into_iter().flatten().collect()
}

/// Assembles with `column(k, particle, axis)` in place of the right column.
fn misplaced(
    system: &mut System,
    first: usize,
    particles: &[usize],
    rows: &[Row],
    column: fn(usize, usize, usize) -> usize,
) {
    for (i, row) in (first..).zip(rows) {
        system.c[i] = row.c;
        for (k, axis) in (0..3 * particles.len()).map(|entry| (entry / 3, entry % 3)) {
            system.j.add(i, column(k, particles[k], axis), row.j[k][axis]);
            system.j_dot.add(i, column(k, particles[k], axis), row.j_dot[k][axis]);
        }
    }
}

fn changed(rows: &[Row], change: fn(Row) -> Row) -> Vec<Row> {
    rows.iter().copied().map(change).collect()
}

fn assemble() -> Vec<Variant<Rules>> {
    variants! { "assemble", assemble:
        ("column by column, skipping zeros") => |system, first, particles, rows| {
            system.c.rows_mut(first, rows.len()).iter_mut().zip(rows).for_each(|(c, row)| *c += row.c);
            for entry in (0..3 * particles.len()).rev() {
                let (k, axis) = (entry / 3, entry % 3);
                for (i, row) in (first..).zip(rows) {
                    for (matrix, value) in [(&mut system.j, row.j[k][axis]), (&mut system.j_dot, row.j_dot[k][axis])] {
                        if value != 0.0 {
                            matrix.add(i, particles[k] * 3 + axis, value);
                        }
                    }
                }
            }
        };
        ("one column for each particle", "How many columns come before those of particle 2?") =>
            |system, first, particles, rows| misplaced(system, first, particles, rows, |_, particle, axis| particle + axis);
        ("two columns for each particle", "The toys are flat, but each particle still has x, y and z.") =>
            |system, first, particles, rows| misplaced(system, first, particles, rows, |_, particle, axis| 2 * particle + axis);
        ("the block's number used as the particle's", "Block 0 need not belong to particle 0. Which argument says whose it is?") =>
            |system, first, particles, rows| misplaced(system, first, particles, rows, |k, _, axis| 3 * k + axis);
        ("J̇ left empty", "J̇ has the same pattern as J, and needs its own blocks.") => |system, first, particles, rows| {
            assembled(system, first, particles, &changed(rows, |row| Row { j_dot: Default::default(), ..row }));
        };
        ("J copied into J̇", "Look at which field of the row goes into `system.j_dot`.") =>
            |system, first, particles, rows| assembled(system, first, particles, &changed(rows, |row| Row { j_dot: row.j, ..row }));
        ("C left empty", "The feedback needs to know how far off each row is.") =>
            |system, first, particles, rows| assembled(system, first, particles, &changed(rows, |row| Row { c: 0.0, ..row }));
        ("only the first particle's block", "A rod pulls on both of its ends.") =>
            |system, first, particles, rows| assembled(system, first, &particles[..1], rows);
        ("only the first row", "A pin is three equations.") =>
            |system, first, particles, rows| assembled(system, first, particles, &rows[..1]);
        ("every row put at `first_row`", "Each equation needs a row of its own.") => |system, first, particles, rows| {
            rows.chunks(1).for_each(|row| assembled(system, first, particles, row));
        };
        ("C stored without `first_row`", "C has the same rows as J.") => |system, first, particles, rows| {
            let before = system.c.clone();
            assembled(system, first, particles, rows);
            system.c = before;
            rows.iter().enumerate().for_each(|(offset, row)| system.c[offset] = row.c);
        };
        ("`first_row` ignored", "Other constraints have filled the rows before it.") =>
            |system, _, particles, rows| assembled(system, 0, particles, rows);
        ("every block in the first particle's columns", "Block `k` belongs to `particles[k]`.") =>
            |system, first, particles, rows| assembled(system, first, &vec![particles[0]; particles.len()], rows);
        ("the first block used for every particle", "Each particle has a block of its own.") =>
            |system, first, particles, rows| {
                let repeated = |row: Row| Row { j: [row.j[0]; 3], j_dot: [row.j_dot[0]; 3], ..row };
                assembled(system, first, particles, &changed(rows, repeated));
            };
        ("a block chosen by the particle's number", "A row's blocks count from 0, whichever particles it ties.") =>
            |system, first, particles, rows| {
                let pick = |blocks: [Vector3<f64>; 3]| std::array::from_fn(|k| blocks[*particles.get(k).unwrap_or(&k)]);
                let rows: Vec<_> = rows.iter().map(|row| Row { j: pick(row.j), j_dot: pick(row.j_dot), ..*row }).collect();
                assembled(system, first, particles, &rows);
            };
        ("z left out", "The toys are flat, but a block has three entries. `0..2` stops before the third.") =>
            |system, first, particles, rows| {
                let flat = |blocks: [Vector3<f64>; 3]| blocks.map(|block| block.xy().push(0.0));
                let rows: Vec<_> = rows.iter().map(|row| Row { j: flat(row.j), j_dot: flat(row.j_dot), ..*row }).collect();
                assembled(system, first, particles, &rows);
            };
        ("the row and the column swapped", "`add` takes the row first.") => |system, first, particles, rows| {
            for (i, row) in (first..).zip(rows) {
                system.c[i] = row.c;
                for (k, axis) in (0..3 * particles.len()).map(|entry| (entry / 3, entry % 3)) {
                    system.j.add(3 * particles[k] + axis, i, row.j[k][axis]);
                    system.j_dot.add(3 * particles[k] + axis, i, row.j_dot[k][axis]);
                }
            }
        };
    }
}

fn with_w(system: &System, particles: &Particles, gains: Feedback, w: fn(f64) -> f64) -> DVector<f64> {
    solved(system, &Particles { inverse_masses: particles.inverse_masses.map(w), ..particles.clone() }, gains)
}

fn right_side() -> Vec<Variant<Rules>> {
    variants! { "right-side", right_side:
        ("entry by entry") => |system, toy, gains| {
            let term = |i, k| {
                let rate = toy.inverse_masses[k] * toy.forces[k] + gains.k_d * toy.velocities[k];
                system.j.get(i, k) * rate + system.j_dot.get(i, k) * toy.velocities[k]
            };
            DVector::from_fn(system.j.rows(), |i, _| {
                (0..system.j.columns()).fold(-gains.k_s * system.c[i], |sum, k| sum - term(i, k))
            })
        };
        (NO_J_DOT, NO_J_DOT_NUDGE) => |system, toy, gains| solved(system, toy, gains) + &system.j_dot * &toy.velocities;
        (NEGATED, NEGATED_NUDGE) => |system, toy, gains| -solved(system, toy, gains);
        ("W left out", "Q is a force, and C̈ depends on accelerations.") => |system, toy, gains| with_w(system, toy, gains, |_| 1.0);
        ("dividing by W", "`inverse_masses` already holds 1/m.") => |system, toy, gains| with_w(system, toy, gains, f64::recip);
        (NO_FEEDBACK, NO_FEEDBACK_NUDGE) => |system, toy, _| solved(system, toy, Feedback { k_s: 0.0, k_d: 0.0 });
        (NO_DAMPING, NO_DAMPING_NUDGE) => |system, toy, gains| solved(system, toy, Feedback { k_d: 0.0, ..gains });
        (BACKWARD, BACKWARD_NUDGE) => |system, toy, gains| solved(system, toy, Feedback { k_s: -gains.k_s, k_d: -gains.k_d });
        (SWAPPED, SWAPPED_NUDGE) => |system, toy, gains| solved(system, toy, Feedback { k_s: gains.k_d, k_d: gains.k_s });
    }
}
