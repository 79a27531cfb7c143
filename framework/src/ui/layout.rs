//! Where everything goes. The panels lie beside the scene, never over it, and one with nothing to show takes no room.

use imgui::{MouseButton, StyleColor, StyleVar};

use super::{Pen, Theme, banner, results};
use crate::app::{App, Chrome};
use crate::gl::Rect;

/// The logical width of the strip by which a panel is folded and resized.
const HANDLE: f32 = 12.0;
/// The logical widths of the left and the right panel, until they are dragged.
const WIDTHS: [f32; 2] = [272.0, 300.0];
const NARROWEST: f32 = 150.0;
/// The greatest share of the window that a side panel takes unasked, at a desk and in a lecture.
const USUAL_SHARES: [f32; 2] = [0.3, 0.25];
const GREATEST_SHARE: f32 = 0.42;

#[derive(Debug, PartialEq)]
pub struct Layout {
    pub scene: Rect,
    pub sides: [Rect; 2],
    pub handles: [Rect; 2],
    pub bottom: Rect,
    pub caption: Rect,
    pub banner: Rect,
    pub message: Rect,
    /// What a recording takes: the scene, with any caption and plots.
    pub clip: Rect,
}

#[derive(Clone, Copy, Default)]
struct Side {
    /// The logical width that the user has dragged it to.
    width: Option<f32>,
    folded: bool,
}

/// What the user has done to the panels, and what their contents needed in the last frame.
pub struct Panels {
    /// The left and the right panel at a desk, and then in a lecture.
    sides: [[Side; 2]; 2],
    /// Whether the handle that is held has been moved, so that letting go of it is no click.
    is_dragging: bool,
    pub banner_height: u32,
    pub message_height: u32,
    pub bottom_height: u32,
}

impl Default for Panels {
    fn default() -> Self {
        // An audience has no use for the controls.
        let sides = [[Side::default(); 2], [Side { width: None, folded: true }, Side::default()]];
        Self { sides, is_dragging: false, banner_height: 0, message_height: 0, bottom_height: 0 }
    }
}

impl Panels {
    pub fn layout(&self, app: &App, [width, height]: [u32; 2], theme: Theme) -> Layout {
        let has_controls = app.chrome == Chrome::Panels;
        let tall = |shown: bool, needed: u32, of: u32, tenths: u32| {
            if shown { needed.max(theme.px(30.0) as u32).min(of * tenths / 10) } else { 0 }
        };
        let top = tall(!app.caption.is_empty(), theme.px(58.0) as u32, height, 3);
        let bottom = tall(has_controls, self.bottom_height, height, 3);
        let middle = height - top - bottom;

        let is_shown = [has_controls, results::has_contents(app)];
        let handle_width = (theme.px(HANDLE) as u32).min(width / 20);
        let [left, right] = [0, 1].map(|index| {
            let side = self.sides[usize::from(theme.lecture)][index];
            let share = if side.width.is_some() { GREATEST_SHARE } else { USUAL_SHARES[usize::from(theme.lecture)] };
            let wanted = theme.px(side.width.unwrap_or(WIDTHS[index])).min(share * width as f32);
            if is_shown[index] && !side.folded { wanted as u32 } else { 0 }
        });
        let has_filmed_plots = right > 0 && results::is_filmed(app);
        let handles = [is_shown[0], is_shown[1] && !has_filmed_plots].map(|shown| if shown { handle_width } else { 0 });
        let column = |x, width| Rect { x, y: top, width, height: middle };
        let centre = column(left + handles[0], width - left - right - handles[0] - handles[1]);

        let banner = tall(banner::has_contents(app), self.banner_height, middle, 4);
        let message = tall(app.topic().is_some(), self.message_height, middle - banner, 5);
        let scene = Rect { y: top + banner, height: middle - banner - message, ..centre };
        let slide = Rect {
            y: 0,
            width: centre.width + if has_filmed_plots { right } else { 0 },
            height: top + middle,
            ..centre
        };
        Layout {
            scene,
            clip: if top > 0 || has_filmed_plots { slide } else { scene },
            sides: [column(0, left), column(width - right, right)],
            handles: [column(left, handles[0]), column(width - right - handles[1], handles[1])],
            bottom: Rect { x: 0, y: height - bottom, width, height: bottom },
            caption: if app.is_recording() { Rect { height: top, ..slide } } else { Rect::of_size([width, top]) },
            banner: Rect { height: banner, ..centre },
            message: Rect { y: top + middle - message, height: message, ..centre },
        }
    }

    pub fn unfold_controls(&mut self, theme: Theme) {
        self.sides[usize::from(theme.lecture)][0].folded = false;
    }

    /// Draws the handle of the left (0) or the right panel (1). Returns whether the mouse is on it.
    pub(super) fn handle(&mut self, pen: &Pen, index: usize, rect: Rect) -> bool {
        let (ui, side) = (pen.ui, &mut self.sides[usize::from(pen.theme.lecture)][index]);
        let (name, mut is_touched) = (["left handle", "right handle"][index], false);
        let padding = ui.push_style_var(StyleVar::WindowPadding([0.0; 2]));
        pen.panel(name, rect, || {
            if ui.invisible_button(name, rect.size()) && !self.is_dragging {
                side.folded ^= true;
            }
            pen.name(name);
            is_touched = ui.is_item_hovered() || ui.is_item_active();
            self.is_dragging &= !ui.is_item_activated();
            if ui.is_item_active() && ui.is_mouse_dragging(MouseButton::Left) {
                let (x, whole) = (ui.io().mouse_pos[0], ui.io().display_size[0]);
                let logical = (if index == 0 { x } else { whole - x } - rect.size()[0] / 2.0) * 100.0 / pen.px(100.0);
                (side.folded, self.is_dragging) = (logical < NARROWEST / 2.0, true);
                side.width = (!side.folded).then_some(logical.max(NARROWEST));
            }
            draw_handle(pen, rect, is_touched, side.folded == (index == 0));
        });
        padding.pop();
        if is_touched && !ui.is_any_item_active() {
            ui.tooltip_text(if side.folded { "Click to unfold." } else { "Click to fold, or drag to resize." });
        }
        is_touched
    }
}

fn draw_handle(pen: &Pen, rect: Rect, is_touched: bool, points_right: bool) {
    let ([left, top], [width, height], list) = (rect.corner(), rect.size(), pen.ui.get_window_draw_list());
    let ([x, y], reach) = ([left + width / 2.0, top + height / 2.0], pen.px(22.0));
    let reach = if is_touched { height / 2.0 } else { reach };
    let shade = pen.ui.style_color(if is_touched { StyleColor::ButtonHovered } else { StyleColor::FrameBg });
    list.add_rect([left, y - reach], [left + width, y + reach], shade).filled(true).rounding(pen.px(3.0)).build();
    let (across, ink) = (width * if points_right { 0.22 } else { -0.22 }, pen.ui.style_color(StyleColor::TextDisabled));
    let down = 0.4 * width;
    list.add_triangle([x + across, y], [x - across, y + down], [x - across, y - down], ink).filled(true).build();
}
