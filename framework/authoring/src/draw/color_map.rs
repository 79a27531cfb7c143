//! Colours that stand for numbers.

use serde::{Deserialize, Serialize};

use super::{Color, tick_label, tick_spacing, ticks};

/// A run of colours that colour-blind viewers can read.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
pub enum ColorMap {
    /// Violet through green to yellow, evenly lighter, for a size. It follows van der Walt and Smith's viridis.
    Viridis,
    /// Blue through white to red, for a quantity with a sign. Give it a range with zero in the middle.
    Diverging,
    /// Black through red and yellow to white, for heat.
    Fire,
    Grey,
}

impl ColorMap {
    /// The colour at a `share` of the way along, from 0 to 1.
    #[inline]
    pub fn at(self, share: f64) -> Color {
        let stops: &[u32] = match self {
            Self::Viridis => {
                &[0x440154, 0x472d7b, 0x3b528b, 0x2c728e, 0x21918c, 0x28ae80, 0x5ec962, 0xaddc30, 0xfde725]
            }
            Self::Diverging => &[0x1b4f9c, 0x5fa0d6, 0xf4f4f2, 0xee8f62, 0xa81c28],
            Self::Fire => &[0x000000, 0x6b1008, 0xd8420e, 0xf9b233, 0xfffbe6],
            Self::Grey => &[0x000000, 0xffffff],
        };
        let place = share.clamp(0.0, 1.0) * (stops.len() - 1) as f64;
        let below = (place as usize).min(stops.len() - 2);
        Color::hex(stops[below]).mix(Color::hex(stops[below + 1]), place - below as f64)
    }
}

/// A colour map spread over a range of values.
#[derive(Debug, Clone, Copy, PartialEq, Serialize, Deserialize)]
pub struct ColorScale {
    pub map: ColorMap,
    pub low: f64,
    pub high: f64,
}

impl ColorScale {
    /// The colour of a value that is not a number. No map has it.
    pub const NOT_A_NUMBER: Color = Color::hex(0xff00ff);

    pub fn new(map: ColorMap, low: f64, high: f64) -> Self {
        Self { map, low, high }
    }

    /// A value beyond the range gets the colour of its end.
    #[inline]
    pub fn color_of(&self, value: f64) -> Color {
        if value.is_nan() {
            return Self::NOT_A_NUMBER;
        }
        let share = if self.high == self.low { 0.5 } else { (value - self.low) / (self.high - self.low) };
        self.map.at(share)
    }

    /// Round values that part the range into at most `gaps`, each written out after its share of the way along.
    pub fn ticks(&self, gaps: f64) -> Vec<(f64, String)> {
        let span = self.high - self.low;
        let spacing = tick_spacing(span.abs() / gaps);
        if !spacing.is_normal() {
            return vec![(0.5, base::number(self.low, 3))];
        }
        let values = ticks(self.low.min(self.high), self.low.max(self.high) + 1e-9 * spacing, spacing);
        values.map(|value| ((value - self.low) / span, tick_label(value, spacing))).collect()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_scale_is_linear_within_its_range_and_flat_beyond_it() {
        let scale = ColorScale::new(ColorMap::Grey, -2.0, 2.0);
        let greys = [-9.0, -2.0, 0.0, 1.0, 2.0, f64::INFINITY].map(|value| scale.color_of(value).0[0]);
        assert_eq!(greys, [0, 0, 128, 191, 255, 255]);
        assert_eq!(scale.color_of(f64::NAN), ColorScale::NOT_A_NUMBER);
        assert_eq!(ColorScale::new(ColorMap::Grey, 1.0, 1.0).color_of(1.0).0[0], 128);
    }

    #[test]
    fn the_maps_for_sizes_grow_lighter_all_the_way() {
        for map in [ColorMap::Viridis, ColorMap::Fire, ColorMap::Grey] {
            let luma = |step: u32| {
                let [red, green, blue, _] = map.at(f64::from(step) / 16.0).to_floats();
                0.2126 * red + 0.7152 * green + 0.0722 * blue
            };
            assert!((0..16).all(|step| luma(step) < luma(step + 1)), "{map:?}");
        }
    }
}
