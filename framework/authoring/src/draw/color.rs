//! Colours, and the palette that the scenes share.

use bytemuck::{Pod, Zeroable};
use serde::{Deserialize, Serialize};

/// Red, green, blue (sRGB) and opacity. The named colours follow Okabe and Ito's palette, which colour-blind viewers
/// can tell apart.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Pod, Zeroable, Serialize, Deserialize)]
#[repr(transparent)]
pub struct Color(pub [u8; 4]);

impl Color {
    pub const ORANGE: Self = Self::hex(0xf0a51e);
    pub const SKY: Self = Self::hex(0x56b4e9);
    pub const GREEN: Self = Self::hex(0x16b88a);
    pub const YELLOW: Self = Self::hex(0xf0e442);
    pub const BLUE: Self = Self::hex(0x2a7fd4);
    pub const RED: Self = Self::hex(0xe8602c);
    pub const PINK: Self = Self::hex(0xd98ab8);
    /// The colour for text and lines that must stand out from the background.
    pub const INK: Self = Self::hex(0xe6e6e6);
    /// The colour for supports, axes and other things that should not draw the eye.
    pub const MUTED: Self = Self::hex(0x949494);

    pub const fn hex(rgb: u32) -> Self {
        let [_, red, green, blue] = rgb.to_be_bytes();
        Self([red, green, blue, 255])
    }

    /// Makes a colour from components between 0 and 1.
    #[inline]
    pub fn rgb(red: f64, green: f64, blue: f64) -> Self {
        Self([red, green, blue, 1.0].map(|part| (part * 255.0 + 0.5) as u8))
    }

    /// The colour of the nth curve or object of a set.
    pub fn nth(index: usize) -> Self {
        const SERIES: [Color; 7] =
            [Color::SKY, Color::ORANGE, Color::GREEN, Color::PINK, Color::YELLOW, Color::BLUE, Color::RED];
        SERIES[index % SERIES.len()]
    }

    /// Multiplies the opacity by `factor`.
    #[inline]
    pub fn faded(self, factor: f64) -> Self {
        let [red, green, blue, alpha] = self.0;
        Self([red, green, blue, (f64::from(alpha) * factor + 0.5) as u8])
    }

    /// This colour at 0, and `other` at 1.
    #[inline]
    pub fn mix(self, other: Self, amount: f64) -> Self {
        let amount = amount.clamp(0.0, 1.0);
        Self(std::array::from_fn(|i| {
            (f64::from(self.0[i]) * (1.0 - amount) + f64::from(other.0[i]) * amount + 0.5) as u8
        }))
    }

    pub fn is_opaque(self) -> bool {
        self.0[3] == 255
    }

    pub fn to_floats(self) -> [f32; 4] {
        self.0.map(|part| f32::from(part) / 255.0)
    }
}
