//! What differs from one desktop to the next: the room on the screen, the clipboard, the keys and the wheel.

use authoring::Modifiers;
use winit::dpi::LogicalSize;
use winit::event::{ElementState, MouseScrollDelta, WindowEvent};
use winit::keyboard::{Key, NamedKey};
use winit::window::Window;

/// The logical pixels that a title bar, a frame and a task bar may take, across and down.
const SURROUNDINGS: [u32; 2] = [16, 96];

/// A window that is too large for the screen is maximised, since only the system knows how much room there is.
pub fn fit_to_screen(window: &Window, [width, height]: [u32; 2]) {
    let Some(monitor) = window.current_monitor().or_else(|| window.primary_monitor()) else { return };
    let screen = monitor.size().to_logical::<u32>(monitor.scale_factor());
    let room = [screen.width.saturating_sub(SURROUNDINGS[0]), screen.height.saturating_sub(SURROUNDINGS[1])];
    if !room.contains(&0) && (width > room[0] || height > room[1]) {
        let _ = window.request_inner_size(LogicalSize::new(width.min(room[0]), height.min(room[1])));
        window.set_maximized(true);
    }
}

pub struct Clipboard(pub window_clipboard::Clipboard);

impl imgui::ClipboardBackend for Clipboard {
    fn get(&mut self) -> Option<String> {
        // imgui panics on a zero byte.
        self.0.read().ok().map(|text| text.replace('\0', ""))
    }

    fn set(&mut self, text: &str) {
        if let Err(error) = self.0.write(text.into()) {
            eprintln!("error: cannot copy: {error}");
        }
    }
}

/// The release of a shortcut's key, to give imgui straight after its press.
///
/// imgui sees only how the keys stand at the end of a frame's events, and a quick hand has let go of ctrl by then. It
/// ends those events at a key's second change, so this keeps the press and its modifiers together.
pub fn early_release(event: &WindowEvent, held: Modifiers) -> Option<WindowEvent> {
    let WindowEvent::KeyboardInput { device_id, event: key, is_synthetic: false } = event else { return None };
    let is_modifier =
        matches!(key.logical_key, Key::Named(NamedKey::Control | NamedKey::Shift | NamedKey::Alt | NamedKey::Super));
    let is_shortcut = (held.ctrl || held.shift) && key.text.is_none() && !is_modifier;
    (is_shortcut && key.state.is_pressed() && !key.repeat).then(|| {
        let mut release = key.clone();
        release.state = ElementState::Released;
        WindowEvent::KeyboardInput { device_id: *device_id, event: release, is_synthetic: false }
    })
}

/// A wheel's or a trackpad's movement in notches. `scale` is the physical pixels to a logical one.
pub fn notches(delta: MouseScrollDelta, scale: f64) -> [f64; 2] {
    const LOGICAL_PIXELS_A_NOTCH: f64 = 50.0;
    match delta {
        MouseScrollDelta::LineDelta(across, up) => [across.into(), up.into()],
        MouseScrollDelta::PixelDelta(pixels) => [pixels.x, pixels.y].map(|part| part / scale / LOGICAL_PIXELS_A_NOTCH),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_trackpad_scrolls_by_its_distance_on_any_screen() {
        let swipe = |scale: f64| notches(MouseScrollDelta::PixelDelta((0.0, 5.0 * scale).into()), scale);
        assert_eq!([swipe(1.0), swipe(2.0)], [[0.0, 0.1]; 2]);
        assert_eq!(notches(MouseScrollDelta::LineDelta(0.0, -1.0), 2.0), [0.0, -1.0]);
    }
}
