//! The window and its event loop. It draws only when something has changed.

mod desktop;

use std::sync::mpsc::Receiver;
use std::time::{Duration, Instant};

use anyhow::{Context, Result};
use authoring::{Button, Modifiers};
use base::launch::Update;
use imgui_winit_support::{HiDpiMode, WinitPlatform};
use winit::application::ApplicationHandler;
use winit::dpi::LogicalSize;
use winit::event::{ElementState, Event, KeyEvent, MouseButton, WindowEvent};
use winit::event_loop::{ActiveEventLoop, ControlFlow, DeviceEvents, EventLoop};
use winit::keyboard::Key;
use winit::window::{CursorIcon, Fullscreen, Window, WindowId};

use crate::app::App;
use crate::gl::Windowed;
use crate::screen::Screen;
use crate::ui::Overlays;
use desktop::{Clipboard, early_release, fit_to_screen, notches};

const FRAME_TIME: Duration = Duration::from_micros(16_000);
/// imgui takes in one event a frame and lays out from the frame before, so each change is drawn several times. The
/// last of them is at full quality.
const SETTLING_FRAMES: u8 = 4;
/// How often the window looks for what another thread is bringing.
const LOOKING_TIME: Duration = Duration::from_millis(100);

/// When `updates` closes, whoever started the window has gone, and the window follows.
pub fn run(app: App, [width, height]: [u32; 2], updates: Option<Receiver<Update>>) -> Result<()> {
    let event_loop =
        EventLoop::<Option<Update>>::with_user_event().build().context("cannot open a window on this display")?;
    let attributes =
        Window::default_attributes().with_title(title(&app)).with_inner_size(LogicalSize::new(width, height));
    // Raw movements of the mouse would wake the loop for nothing.
    event_loop.listen_device_events(DeviceEvents::Never);
    let context = Windowed::new(&event_loop, attributes)?;
    fit_to_screen(&context.window, [width, height]);
    let mut screen = Screen::new(&context.gl)?;
    if let Some(clipboard) = context.clipboard() {
        screen.imgui.set_clipboard_backend(Clipboard(clipboard));
    }
    let mut platform = WinitPlatform::new(&mut screen.imgui);
    platform.attach_window(screen.imgui.io_mut(), &context.window, HiDpiMode::Locked(1.0));
    if let Some(updates) = updates {
        let proxy = event_loop.create_proxy();
        std::thread::spawn(move || {
            updates.into_iter().map(Some).chain([None]).all(|update| proxy.send_event(update).is_ok())
        });
    }
    let mut shell = Shell {
        app,
        screen,
        platform,
        context,
        last_frame: Instant::now(),
        frames_owed: SETTLING_FRAMES,
        shown: Default::default(),
        cursor: Some(CursorIcon::Default),
        failure: None,
    };
    event_loop.run_app(&mut shell)?;
    shell.app.close();
    shell.failure.map_or(Ok(()), Err)
}

struct Shell {
    app: App,
    /// This stands before `context`, because its OpenGL objects and its clipboard must be dropped first.
    screen: Screen,
    platform: WinitPlatform,
    context: Windowed,
    last_frame: Instant,
    frames_owed: u8,
    /// The title, and whether the window fills the screen.
    shown: (String, bool),
    /// `None` while it is hidden.
    cursor: Option<CursorIcon>,
    failure: Option<anyhow::Error>,
}

fn title(app: &App) -> String {
    format!("{}: {}", app.course, app.name)
}

impl Shell {
    fn draw(&mut self) -> Result<()> {
        let (window, app) = (&self.context.window, &mut self.app);
        if self.shown != (title(app), app.lecture) {
            self.shown = (title(app), app.lecture);
            window.set_title(&self.shown.0);
            window.set_fullscreen(app.lecture.then_some(Fullscreen::Borderless(None)));
            // Wayland's title bar is then painted again before the window first shows, which gives its buffers their
            // full size. Weston 10's software renderer can crash if they grow while they are on the screen.
            self.frames_owed = SETTLING_FRAMES;
            return Ok(());
        }
        let elapsed = std::mem::replace(&mut self.last_frame, Instant::now()).elapsed();
        self.frames_owed = self.frames_owed.saturating_sub(1);
        let (was_moving, was_expecting) = (app.is_moving(), app.is_expecting());
        // A software renderer paints on threads of its own, and the scene can step for the next frame meanwhile.
        let steps_late = self.screen.is_software() && app.playback.playing && !app.wants_frame();
        app.tick(if steps_late { Duration::ZERO } else { elapsed });
        let size: [u32; 2] = window.inner_size().into();
        if size.contains(&0) {
            return Ok(());
        }
        // After a rest, a long step would make imgui take two separate clicks for one held button.
        self.screen.imgui.io_mut().update_delta_time(elapsed.min(Duration::from_millis(100)));
        let wants_frame = app.wants_frame();
        let in_motion = (was_moving || app.mouse.is_down() || self.frames_owed > 0) && !wants_frame;
        self.screen.draw(app, size, window.scale_factor(), in_motion)?;
        if wants_frame && app.wants_frame() {
            let part = if app.is_recording() { self.screen.clip } else { app.region.0 };
            let saved = self.screen.read(part).and_then(|picture| app.save_frame(picture));
            app.report(saved);
        }
        let cursor = (!app.blank).then_some(self.screen.overlays.cursor);
        if std::mem::replace(&mut self.cursor, cursor) != cursor {
            window.set_cursor_visible(cursor.is_some());
            window.set_cursor(cursor.unwrap_or_default());
        }
        self.screen.show_in_window();
        if steps_late {
            app.tick(elapsed);
        }
        self.context.swap()?;
        let Overlays { acted, is_settled, .. } = self.screen.overlays;
        if was_moving || acted || !is_settled || was_expecting && !app.is_expecting() {
            self.frames_owed = self.frames_owed.max(2);
        }
        self.screen.overlays.log(app);
        Ok(())
    }

    fn key(&mut self, event: &KeyEvent) {
        let name = match &event.logical_key {
            Key::Character(text) => text.to_lowercase(),
            Key::Named(key) => format!("{key:?}").to_lowercase(),
            _ => return,
        };
        // A clicker must work even if a field was left with the cursor in it, and so must keys that no field uses.
        let Modifiers { ctrl, alt, .. } = self.app.mouse.modifiers;
        let is_command = name.starts_with("page") || ctrl && !alt && ["o", "s", "b", "r", "l"].contains(&name.as_str());
        let is_typing = self.screen.imgui.io().want_text_input && !is_command;
        if name == "q" && ctrl {
            self.app.quit();
        } else if name == "escape" || !is_typing && self.app.dialog.is_none() {
            self.app.key(&name);
        }
    }
}

impl ApplicationHandler<Option<Update>> for Shell {
    fn resumed(&mut self, _: &ActiveEventLoop) {}

    fn user_event(&mut self, event_loop: &ActiveEventLoop, update: Option<Update>) {
        match update {
            Some(update) => self.app.update(update),
            None => event_loop.exit(),
        }
        self.frames_owed = SETTLING_FRAMES;
    }

    fn window_event(&mut self, event_loop: &ActiveEventLoop, window_id: WindowId, mut event: WindowEvent) {
        let app = &mut self.app;
        // imgui takes a key and its text in separate frames, and a quick ctrl+v would have lost its ctrl by then.
        // Windows sends AltGr as ctrl and alt, and that does type.
        if let WindowEvent::KeyboardInput { event: key, .. } = &mut event
            && app.mouse.modifiers.ctrl
            && !app.mouse.modifiers.alt
        {
            key.text = None;
        }
        match &event {
            WindowEvent::RedrawRequested => {
                if let Err(error) = self.draw() {
                    self.failure = Some(error);
                    event_loop.exit();
                }
                return;
            }
            WindowEvent::CloseRequested => app.quit(),
            WindowEvent::Destroyed => event_loop.exit(),
            WindowEvent::Moved(_) | WindowEvent::AxisMotion { .. } => return,
            WindowEvent::Resized(_) => self.context.fit_to_window(),
            WindowEvent::Focused(false) => app.release(None),
            WindowEvent::DroppedFile(path) => app.dropped.push(path.clone()),
            WindowEvent::ModifiersChanged(modifiers) => {
                let keys = modifiers.state();
                app.mouse.modifiers = Modifiers {
                    shift: keys.shift_key(),
                    ctrl: keys.control_key() || keys.super_key(),
                    alt: keys.alt_key(),
                };
            }
            WindowEvent::CursorMoved { position, .. } => app.move_to((*position).into()),
            WindowEvent::CursorLeft { .. } if !app.mouse.is_down() => app.mouse.position = None,
            WindowEvent::MouseInput { state, button, .. } => {
                let button = match button {
                    MouseButton::Left => Button::Left,
                    MouseButton::Right => Button::Right,
                    _ => Button::Middle,
                };
                if state.is_pressed() { app.press(button) } else { app.release(Some(button)) }
            }
            WindowEvent::MouseWheel { delta, .. } => {
                let [across, up] = notches(*delta, self.context.window.scale_factor());
                app.wheel(up);
                // imgui's own handling would take each movement of a trackpad for a whole notch.
                self.screen.imgui.io_mut().add_mouse_wheel_event([across as f32, up as f32]);
                self.frames_owed = self.frames_owed.max(SETTLING_FRAMES);
                return;
            }
            WindowEvent::KeyboardInput { event, is_synthetic: false, .. } if event.state == ElementState::Pressed => {
                self.key(event)
            }
            _ => {}
        }
        let release = early_release(&event, self.app.mouse.modifiers);
        for event in [event].into_iter().chain(release) {
            let event = Event::WindowEvent { window_id, event };
            self.platform.handle_event::<()>(self.screen.imgui.io_mut(), &self.context.window, &event);
        }
        // Typing can queue many events at once.
        self.frames_owed =
            (self.frames_owed + u8::from(self.screen.imgui.io().want_text_input)).clamp(SETTLING_FRAMES, 200);
    }

    fn about_to_wait(&mut self, event_loop: &ActiveEventLoop) {
        if self.app.has_quit {
            return event_loop.exit();
        }
        let due = [
            (self.app.is_moving() || self.frames_owed > 0).then(|| self.last_frame + FRAME_TIME),
            self.app.is_expecting().then(|| self.last_frame + LOOKING_TIME),
            self.app.toast().map(|(_, until)| until),
        ];
        let mut next = due.into_iter().flatten().min();
        // The redraw wakes the loop. A system may hold it back, and waiting for a time that is past would then spin.
        if next.take_if(|next| *next <= Instant::now()).is_some() || self.app.session.files_have_changed() {
            self.context.window.request_redraw();
        }
        let poll = (!self.app.session.status().watched.is_empty()).then(|| Instant::now() + 15 * FRAME_TIME);
        let next = next.into_iter().chain(poll).min();
        event_loop.set_control_flow(next.map_or(ControlFlow::Wait, ControlFlow::WaitUntil));
    }
}
