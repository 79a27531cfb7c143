//! Fonts, sizes and colours.

use authoring::Color;
use imgui::StyleColor;

pub use super::fonts::Font;

/// The screen that lecture mode's sizes are for. On a larger one, everything grows to match.
pub const PROJECTOR: [f64; 2] = [1280.0, 720.0];

#[derive(Debug, Clone, Copy, PartialEq)]
pub struct Theme {
    /// The physical pixels to a logical one.
    pub scale: f32,
    /// Larger, and dark on light.
    pub lecture: bool,
}

impl Theme {
    /// `size` is in physical pixels, and `scale` is the display's own.
    pub fn new(size: [u32; 2], scale: f64, lecture: bool) -> Self {
        let filling = (f64::from(size[0]) / PROJECTOR[0]).min(f64::from(size[1]) / PROJECTOR[1]);
        // In steps, so that the fonts are not built again for every pixel of a resize.
        let scale = if lecture { scale.max((filling * 8.0).floor() / 8.0) } else { scale };
        Self { scale: scale as f32, lecture }
    }

    pub fn px(self, logical: f32) -> f32 {
        (logical * self.scale * if self.lecture { 1.4 } else { 1.0 }).round()
    }

    /// Does for overlays what `themed` in the shaders does for the scene.
    pub fn color(self, color: Color) -> [f32; 4] {
        let [red, green, blue, alpha] = color.to_floats();
        let is_grey = red == green && green == blue;
        let themed = |part: f32| match (self.lecture, is_grey) {
            (false, _) => part,
            (true, true) => 1.0 - part,
            (true, false) => 0.78 * part,
        };
        [themed(red), themed(green), themed(blue), alpha]
    }

    pub fn apply(self, imgui: &mut imgui::Context) {
        super::fonts::load(imgui.fonts(), self);

        let style = imgui.style_mut();
        let pair = |x, y| [self.px(x), self.px(y)];
        (style.window_padding, style.frame_padding) = (pair(10.0, 8.0), pair(7.0, 3.0));
        (style.item_spacing, style.item_inner_spacing, style.cell_padding) =
            (pair(6.0, 5.0), pair(5.0, 4.0), pair(4.0, 1.0));
        (style.frame_rounding, style.grab_rounding, style.popup_rounding) = (self.px(3.0), self.px(2.0), self.px(4.0));
        (style.scrollbar_size, style.grab_min_size, style.indent_spacing) =
            (self.px(10.0), self.px(7.0), self.px(16.0));
        (style.window_border_size, style.window_min_size) = (0.0, [1.0; 2]);
        if self.lecture {
            style.use_light_colors()
        } else {
            style.use_dark_colors()
        };

        use StyleColor::*;
        let shades: [(&[StyleColor], u32, u32); 8] = [
            (&[WindowBg, ScrollbarBg], 0x111419, 0xeceef1),
            (&[PopupBg, TitleBg, TitleBgActive], 0x1f242e, 0xffffff),
            (&[FrameBg, Header], 0x232935, 0xd9dde4),
            (&[Button, Separator, Border], 0x2d3544, 0xc8ced8),
            (&[FrameBgHovered, FrameBgActive, ButtonHovered, HeaderHovered, ScrollbarGrab], 0x3a465b, 0xb4c2d6),
            (&[ButtonActive, HeaderActive, SliderGrab], 0x35699b, 0x7aa7d6),
            (&[CheckMark, SliderGrabActive], 0x56b4e9, 0x1c67b0),
            (&[TextDisabled], 0x98a1b0, 0x555d6b),
        ];
        for (slots, dark, light) in shades {
            slots
                .iter()
                .for_each(|&slot| style[slot] = Color::hex(if self.lecture { light } else { dark }).to_floats());
        }
        style[Text] = self.color(Color::INK);
    }
}
