//! Arithmetic on a *supernode*: consecutive columns of the factor, each of which has the rows of the one before.
//!
//! Its columns all end in the same rows. So they are combined as plain slices, and each later entry is looked up once
//! for the whole supernode instead of once for each column.

use std::array;
use std::cell::Cell;
use std::slice::Iter;

use super::symbolic::Column;

/// Updates a `column` from those `before` it in its own supernode.
pub fn update_within(
    before: &[Column],
    column: &Column,
    entries: &mut [f64],
    inverse_pivots: &[f64],
    sums: &mut [f64],
) {
    let sums = &mut sums[..=column.below.len()];
    combine(before, entries, inverse_pivots, sums);
    entries[column.pivot] -= sums[0];
    for (entry, sum) in entries[column.below.clone()].iter_mut().zip(&sums[1..]) {
        *entry -= sum;
    }
}

/// Updates the columns after a supernode. `targets` names an entry for each pair of the rows below it.
pub fn update_later(
    columns: &[Column],
    entries: &mut [f64],
    inverse_pivots: &[f64],
    targets: &mut Iter<u32>,
    sums: &mut [f64],
) {
    if let Ok(two) = columns.try_into() {
        update_directly::<2>(two, entries, inverse_pivots, targets);
    } else if let Ok(three) = columns.try_into() {
        update_directly::<3>(three, entries, inverse_pivots, targets);
    } else if let Ok(four) = columns.try_into() {
        update_directly::<4>(four, entries, inverse_pivots, targets);
    } else if let Some(last) = columns.last() {
        for length in (1..=last.below.len()).rev() {
            combine(columns, entries, inverse_pivots, &mut sums[..length]);
            for (&target, sum) in take(targets, length).iter().zip(&*sums) {
                entries[target as usize] -= sum;
            }
        }
    }
}

/// Solves with a supernode's part of L D. `values` has its first pivot's, and then those of the rows below that.
pub fn substitute_forward(columns: &[Column], entries: &[f64], inverse_pivots: &[f64], values: &mut [f64]) {
    for (index, column) in columns.iter().enumerate() {
        let scaled = values[index] * inverse_pivots[column.pivot];
        values[index] = scaled;
        for (value, entry) in values[index + 1..].iter_mut().zip(&entries[column.below.clone()]) {
            *value -= entry * scaled;
        }
    }
}

/// Solves with a supernode's part of Lᵀ. The `values` are as for [`substitute_forward`].
pub fn substitute_back(columns: &[Column], entries: &[f64], inverse_pivots: &[f64], values: &mut [f64]) {
    for (index, column) in columns.iter().enumerate().rev() {
        values[index] -= dot(&entries[column.below.clone()], &values[index + 1..]) * inverse_pivots[column.pivot];
    }
}

/// It keeps four sums, so that no addition waits for the one before. It starts at the end, whose values are the oldest.
#[inline]
fn dot(a: &[f64], b: &[f64]) -> f64 {
    let ((a_rest, a), (b_rest, b)) = (a.as_rchunks::<4>(), b.as_rchunks::<4>());
    let mut sums = [0.0; 4];
    for (a, b) in a.iter().zip(b).rev() {
        sums = array::from_fn(|lane| sums[lane] + a[lane] * b[lane]);
    }
    a_rest.iter().zip(b_rest).rfold((sums[3] + sums[2]) + (sums[1] + sums[0]), |sum, (a, b)| sum + a * b)
}

/// Sets `sums` to what eliminating `columns` takes from a later column. That column has their last `sums.len()` rows,
/// and the first of those is its diagonal.
fn combine(columns: &[Column], entries: &[f64], inverse_pivots: &[f64], sums: &mut [f64]) {
    let length = sums.len();
    let tail = |column: &Column| {
        let tail = &entries[column.below.end - length..][..length];
        (tail[0] * inverse_pivots[column.pivot], tail)
    };
    sums.fill(0.0);
    // Four at a time, so that the sums are seldom loaded and stored.
    let (fours, rest) = columns.as_chunks::<4>();
    for [a, b, c, d] in fours {
        let ((p, a), (q, b), (r, c), (s, d)) = (tail(a), tail(b), tail(c), tail(d));
        for row in 0..length {
            sums[row] += (p * a[row] + q * b[row]) + (r * c[row] + s * d[row]);
        }
    }
    for (share, tail) in rest.iter().map(tail) {
        for (sum, entry) in sums.iter_mut().zip(tail) {
            *sum += share * entry;
        }
    }
}

/// Takes the products of a few `columns` straight from the entries that `targets` names, one for each pair of the rows
/// below them all. It is quicker than [`combine`] where there is little to sum.
#[inline]
fn update_directly<const N: usize>(
    columns: &[Column; N],
    entries: &mut [f64],
    inverse_pivots: &[f64],
    targets: &mut Iter<u32>,
) {
    let (entries, length) = (Cell::from_mut(entries).as_slice_of_cells(), columns[N - 1].below.len());
    let tails: [_; N] = array::from_fn(|k| &entries[columns[k].below.end - length..][..length]);
    let inverses: [_; N] = array::from_fn(|k| inverse_pivots[columns[k].pivot]);
    for first in 0..length {
        let shares: [_; N] = array::from_fn(|k| tails[k][first].get() * inverses[k]);
        for (second, &target) in (first..length).zip(take(targets, length - first)) {
            let sum =
                (1..N).fold(shares[0] * tails[0][second].get(), |sum, k| sum + shares[k] * tails[k][second].get());
            entries[target as usize].update(|entry| entry - sum);
        }
    }
}

/// Splits off the first `count` targets.
#[inline]
fn take<'a>(targets: &mut Iter<'a, u32>, count: usize) -> &'a [u32] {
    let (taken, rest) = targets.as_slice().split_at(count);
    *targets = rest.iter();
    taken
}
