//! The staggered (MAC) grid that smoke and water share.

mod bands;
mod domain;
mod field;
mod footprint;
mod upkeep;
mod velocity;

pub(crate) use bands::{BAND_CELLS, Band, MIN_BAND_ROWS, MIN_SHARED_CELLS, split};
pub(crate) use domain::{Domain, Material, OPEN};
pub use field::{Field, Stagger};
pub(crate) use footprint::Footprint;
pub use velocity::Velocity;

/// The size of the largest of some numbers.
pub(crate) fn largest(numbers: &[f64]) -> f64 {
    // Four running results let the processor work on several numbers at once.
    let larger = |most: f64, number: f64| if number.abs() > most { number.abs() } else { most };
    let (fours, rest) = numbers.as_chunks::<4>();
    let most = fours.iter().fold([0.0; 4], |most, four| std::array::from_fn(|lane| larger(most[lane], four[lane])));
    most.iter().chain(rest).copied().fold(0.0, larger)
}

/// Eight running sums let the processor work on several products at once, and their order is fixed.
pub(crate) fn dot(first: &[f64], second: &[f64]) -> f64 {
    let ((first, first_rest), (second, second_rest)) = (first.as_chunks::<8>(), second.as_chunks::<8>());
    let add =
        |sums: [f64; 8], (a, b): (&[f64; 8], &[f64; 8])| std::array::from_fn(|lane| sums[lane] + a[lane] * b[lane]);
    let sums = first.iter().zip(second).fold([0.0; 8], add);
    sums.iter().sum::<f64>() + first_rest.iter().zip(second_rest).map(|(a, b)| a * b).sum::<f64>()
}

pub(crate) fn add_scaled(sum: &mut [f64], factor: f64, term: &[f64]) {
    sum.iter_mut().zip(term).for_each(|(sum, term)| *sum += factor * term);
}
