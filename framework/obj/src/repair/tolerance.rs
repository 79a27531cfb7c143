//! How far apart the copies of one vertex may be, judged from the digits that the file has.

use numerics::Mesh;

use crate::Extent;

/// Two copies may each be one unit of the last digit out, in opposite directions.
const UNITS: f64 = 2.5;
/// The least tolerance, as a share of the mesh's size. Modellers compute in single precision, whatever they print.
const LEAST_SHARE: f64 = 1e-5;
/// The greatest tolerance, as a share of the mesh's size.
const GREATEST_SHARE: f64 = 1e-3;
/// The greatest tolerance, as a share of a typical triangle's length.
const TRIANGLE_SHARE: f64 = 0.25;
/// About how many triangles are looked at.
const SAMPLES: usize = 1000;

pub fn of(mesh: &Mesh) -> f64 {
    let extent = Extent::of(mesh);
    let stride = mesh.triangles.len() / SAMPLES + 1;
    let samples = Vec::from_iter(mesh.corners().step_by(stride));
    let coordinates = samples.iter().flatten().flat_map(|corner| corner.iter().copied());
    let digits = coordinates.map(significant_digits).max().unwrap_or(1);
    let decade = extent.low.amax().max(extent.high.amax()).log10().floor() as i32;
    let unit_of = |digits: i32| 10f64.powi(decade.saturating_sub(digits - 1));
    // Exporters print at least four decimals or six digits. Shorter numbers are round ones, and are exact.
    let unit = unit_of(digits).min(unit_of(6).max(1e-4));

    let mut lengths =
        Vec::from_iter(samples.iter().map(|[a, b, c]| (b - a).norm().max((c - b).norm()).max((a - c).norm())));
    lengths.sort_by(f64::total_cmp);
    let typical = lengths.get(lengths.len() / 2).copied().unwrap_or_default();
    (UNITS * unit).max(LEAST_SHARE * extent.size()).min(GREATEST_SHARE * extent.size()).min(TRIANGLE_SHARE * typical)
}

/// The fewest digits that read back as this number.
fn significant_digits(number: f64) -> i32 {
    format!("{number:e}").bytes().take_while(|&byte| byte != b'e').filter(u8::is_ascii_digit).count() as i32
}
