use super::Theme;
use crate::app::{App, Chrome};
use crate::gl::Rect;

/// The panels lie beside the scene, never over it.
pub struct Layout {
    pub scene: Rect,
    pub left: Rect,
    pub right: Rect,
    pub bottom: Rect,
}

impl Layout {
    pub fn new(app: &App, [width, height]: [u32; 2], theme: Theme) -> Self {
        let share = |logical: f32, of: u32| {
            if app.chrome == Chrome::Panels { (theme.px(logical) as u32).min(of * 3 / 10) } else { 0 }
        };
        let status = app.session.status();
        let has_results = !status.columns.is_empty() || app.rules.report.is_some();
        let (left, right, bottom) =
            (share(272.0, width), share(if has_results { 300.0 } else { 0.0 }, width), share(62.0, height));
        let column = |x, width| Rect { x, y: 0, width, height: height - bottom };
        Self {
            scene: column(left, width - left - right),
            left: column(0, left),
            right: column(width - right, right),
            bottom: Rect { x: 0, y: height - bottom, width, height: bottom },
        }
    }
}
