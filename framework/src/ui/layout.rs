use super::Theme;
use crate::app::{App, Chrome};
use crate::gl::Rect;

/// The panels lie beside the scene, never over it.
pub struct Layout {
    pub scene: Rect,
    pub left: Rect,
    pub right: Rect,
    pub bottom: Rect,
    pub caption: Rect,
}

impl Layout {
    pub fn new(app: &App, [width, height]: [u32; 2], theme: Theme) -> Self {
        let share =
            |shown: bool, logical: f32, of: u32| if shown { (theme.px(logical) as u32).min(of * 3 / 10) } else { 0 };
        let has_controls = app.chrome == Chrome::Panels;
        let has_results = !app.session.status().columns.is_empty() || app.rules.report.is_some();
        let left = share(has_controls, 272.0, width);
        let right = share(has_results && (has_controls || app.chrome == Chrome::Plots), 300.0, width);
        let (top, bottom) = (share(!app.caption.is_empty(), 58.0, height), share(has_controls, 62.0, height));
        let column = |x, width| Rect { x, y: top, width, height: height - top - bottom };
        Self {
            scene: column(left, width - left - right),
            left: column(0, left),
            right: column(width - right, right),
            bottom: Rect { x: 0, y: height - bottom, width, height: bottom },
            caption: Rect::of_size([width, top]),
        }
    }
}
