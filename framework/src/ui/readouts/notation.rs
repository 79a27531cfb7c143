//! Writes a changing number so that it holds still: its size over the run sets its decimals, not its present value.

/// How many digits the largest value of a readout gets.
const DIGITS: i32 = 4;
/// A readout that never gets larger than this is rounding noise.
const NOISE: f64 = 1e-9;
/// Below this share of the largest readout in the same unit, a readout is as good as zero.
const NEGLIGIBLE: f64 = 1e-5;

/// What a readout has been during a run.
#[derive(Debug, Clone, Copy)]
pub struct Extent {
    /// The greatest magnitude.
    pub peak: f64,
    is_whole: bool,
    is_constant: bool,
}

impl Extent {
    pub fn of(past: impl Iterator<Item = f64>, now: f64) -> Self {
        let mut extent = Self { peak: 0.0, is_whole: now.fract() == 0.0, is_constant: true };
        for value in past {
            extent.peak = extent.peak.max(value.abs());
            extent.is_whole &= value.fract() == 0.0;
            extent.is_constant &= value == now;
        }
        // A present value that only just passes the past would switch the decimals back and forth.
        if now.abs() > 10.0 * extent.peak {
            extent.peak = now.abs();
        }
        extent
    }
}

#[derive(Debug, Clone, Copy, PartialEq)]
pub enum Notation {
    Decimals(usize),
    /// A multiple of this power of ten.
    Power(i32),
    /// Two digits, and whatever power of ten they need.
    Scientific,
}

impl Notation {
    /// `peak_of_unit` is the greatest of the scene's readouts in the same unit, or `None` for a count or a ratio.
    pub fn of(Extent { peak, is_whole, is_constant }: Extent, peak_of_unit: Option<f64>) -> Self {
        // A tiny constant with a unit, such as a small body's inertia, is no noise unless its fellows are large.
        let floor = if is_constant && peak_of_unit.is_some() { 0.0 } else { NOISE };
        let largest = peak_of_unit.unwrap_or(0.0);
        let is_noise = peak <= floor.max(NEGLIGIBLE * largest);
        // Quantities of one unit and about one size, such as the parts of a vector, get the same decimals.
        let size = if is_noise {
            largest.max(1.0)
        } else if largest < 10.0 * peak {
            largest.max(peak)
        } else {
            peak
        };
        match size.log10().floor() as i32 {
            ..9 if is_whole && (peak_of_unit.is_none() || is_constant && !is_noise) => Self::Decimals(0),
            power @ -3..7 => Self::Decimals((DIGITS - 1 - power).clamp(0, 5) as usize),
            power => Self::Power(power),
        }
    }

    pub fn write(self, value: f64) -> String {
        let size = value.abs();
        let digits = match self {
            _ if !value.is_finite() => return value.to_string(),
            Self::Decimals(decimals) => format!("{size:.decimals$}"),
            Self::Power(power) => format!("{:.2}e{power}", size / 10f64.powi(power)),
            Self::Scientific if size == 0.0 => "0".into(),
            Self::Scientific => format!("{size:.1e}"),
        };
        let is_negative = value < 0.0 && digits.parse() != Ok(0.0);
        format!("{}{digits}", if is_negative { "-" } else { "" }).replace('-', "−")
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn written(past: &[f64], now: f64, peak_of_unit: Option<f64>) -> String {
        Notation::of(Extent::of(past.iter().copied(), now), peak_of_unit).write(now)
    }

    #[test]
    fn a_swinging_number_keeps_its_decimals() {
        let shown = [4.0, 0.0314159, -1e-7, -3.99951, 10.5].map(|now| written(&[4.0, -3.9], now, Some(4.0)));
        assert_eq!(shown, ["4.000", "0.031", "0.000", "−4.000", "10.500"]);
        assert_eq!(written(&[0.9], 0.5, Some(4.0)), "0.500", "it lines up with its fellows");
    }

    #[test]
    fn rounding_noise_is_zero() {
        assert_eq!(written(&[0.0, 3e-12], -1.122e-11, Some(57.0)), "0.00");
        assert_eq!(written(&[0.0, 3e-12], -1.122e-11, Some(3e-12)), "0.000");
        assert_eq!(written(&[0.0, -1e-7], -4.6e-8, Some(9.8)), "0.000");
        assert_eq!(written(&[], 4e-17, None), "0.000");
        assert_eq!(written(&[5.0, 0.5], -1.122e-11, Some(7.0)), "0.000");
    }

    #[test]
    fn small_and_large_quantities_keep_their_digits() {
        assert_eq!(written(&[2.5e-10], 2.5e-10, Some(6.5e-10)), "2.50e−10");
        assert_eq!(written(&[3e-5], 4.2e-6, None), "0.42e−5");
        assert_eq!(written(&[1.5], 2.5e9, Some(2.5e9)), "2.50e9");
        assert_eq!(written(&[0.0, 3.0], 12.0, None), "12");
        assert_eq!(Notation::Scientific.write(3.21e-9), "3.2e−9");
    }
}
