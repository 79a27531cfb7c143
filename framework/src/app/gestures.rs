//! The mouse. A gesture goes to the scene if the scene wants it, and otherwise moves the camera.

use std::time::{Duration, Instant};

use authoring::draw::picture::Layer;
use authoring::{Button, Input, Modifiers, Phase, Pointer};
use numerics::nalgebra::Vector2;

use super::App;

const DOUBLE_CLICK: Duration = Duration::from_millis(350);

#[derive(Default)]
pub struct Mouse {
    /// Where the cursor is, in the window's physical pixels.
    pub position: Option<[f64; 2]>,
    pub modifiers: Modifiers,
    /// Whether a menu or dialog lies over the scene.
    pub covered: bool,
    pub has_open_menu: bool,
    /// The cell that the cursor is over, or that the gesture began in.
    pub cell: usize,
    gesture: Option<(Button, Gesture)>,
    /// Whether the scene has yet to hear of the latest movement.
    moved: bool,
    last_press: Option<(Instant, Vector2<f64>)>,
}

#[derive(Clone, Copy)]
enum Gesture {
    /// The scene has taken the gesture, which began with this press.
    Scene(Pointer),
    Rotate,
    Pan,
    Zoom,
    /// The gesture is on a panel, or is of no use to anything.
    Other,
}

impl Mouse {
    pub fn is_down(&self) -> bool {
        self.gesture.is_some()
    }
}

impl App {
    /// Where the cursor is, in logical pixels from the scene's corner, even if that is outside the scene.
    fn position(&self) -> Option<Vector2<f64>> {
        let corner = self.cells().get(self.mouse.cell)?.corner();
        Some((Vector2::from(self.mouse.position?) - Vector2::from(corner).cast()) / self.region.1)
    }

    /// The cursor's position, but only while it is over the scene.
    pub(super) fn cursor(&self) -> Option<Vector2<f64>> {
        self.position().filter(|_| !self.mouse.covered && self.mouse.position.is_some_and(|at| self.region.0.holds(at)))
    }

    fn layer(&self, is_pane: bool) -> Option<&Layer> {
        self.picture.layers.iter().find(|layer| layer.is_pane == is_pane)
    }

    /// An event at the cursor, with what the scene draws under it.
    fn pointer_here(&mut self, phase: Phase, button: Button) -> Option<Pointer> {
        let cursor = self.cursor()?;
        self.redraw(self.region.0, self.region.1);
        let pointer = self.picture.layers.iter().find(|layer| layer.holds(cursor))?.pointer(phase, cursor);
        Some(Pointer {
            button,
            modifiers: self.mouse.modifiers,
            picked: self.picture_in(self.mouse.cell).hovered,
            ..pointer
        })
    }

    pub fn press(&mut self, button: Button) {
        if self.mouse.is_down() || std::mem::take(&mut self.blank) {
            return;
        }
        let (here, earlier) = (self.position().unwrap_or_default(), self.mouse.last_press.take());
        let is_double = earlier.is_some_and(|(when, at)| when.elapsed() < DOUBLE_CLICK && (at - here).norm() < 4.0);
        self.mouse.last_press = (!is_double).then(|| (Instant::now(), here));
        let gesture = match self.pointer_here(if is_double { Phase::DoublePress } else { Phase::Press }, button) {
            None => Gesture::Other,
            Some(pointer) => self.begin_gesture(pointer),
        };
        self.mouse.gesture = Some((button, gesture));
    }

    /// Offers a press to the scene. What the scene does not take moves the camera.
    fn begin_gesture(&mut self, press: Pointer) -> Gesture {
        let Modifiers { shift, ctrl, alt } = press.modifiers;
        let is_taken = self.input(Input::Pointer(press));
        if is_taken {
            Gesture::Scene(press)
        } else if press.pane.is_some() {
            Gesture::Other
        } else if shift && alt {
            Gesture::Zoom
        } else if shift && ctrl || press.button != Button::Left || self.camera.is_flat() {
            Gesture::Pan
        } else {
            Gesture::Rotate
        }
    }

    pub fn move_to(&mut self, position: [f64; 2]) {
        if !self.mouse.is_down() {
            self.mouse.cell = self.cells().iter().position(|cell| cell.holds(position)).unwrap_or(0);
        }
        let before = self.position();
        self.mouse.position = Some(position);
        let drag = self.position().zip(before).map_or(Vector2::zeros(), |(now, before)| now - before);
        let size = self.layer(false).map_or(Vector2::repeat(1.0), |layer| layer.size);
        match self.mouse.gesture {
            Some((_, Gesture::Scene(_))) => self.mouse.moved = true,
            Some((_, Gesture::Rotate)) => self.camera.rotate(drag),
            Some((_, Gesture::Pan)) => self.steer(|camera| camera.pan(drag, size)),
            Some((_, Gesture::Zoom)) => self.camera.zoom(-drag.y / 25.0, size / 2.0, size),
            Some((_, Gesture::Other)) | None => {}
        }
    }

    /// Sends at most one drag a frame, however fast the mouse reports.
    pub(super) fn send_drag(&mut self) {
        if std::mem::take(&mut self.mouse.moved) {
            self.continue_gesture(Phase::Drag);
        }
    }

    /// `None` releases any button, as when the window loses the focus.
    pub fn release(&mut self, button: Option<Button>) {
        if self.mouse.gesture.is_some_and(|(held, _)| button.is_none_or(|button| button == held)) {
            self.send_drag();
            self.continue_gesture(Phase::Release);
            self.mouse.gesture = None;
        }
    }

    pub fn wheel(&mut self, notches: f64) {
        let Some(pointer) = self.pointer_here(Phase::Wheel(notches), Button::Middle) else { return };
        if !self.input(Input::Pointer(pointer))
            && pointer.pane.is_none()
            && let Some((cursor, size)) = self.cursor().zip(self.layer(false).map(|layer| layer.size))
        {
            self.steer(|camera| camera.zoom(notches, cursor, size));
        }
    }

    fn continue_gesture(&mut self, phase: Phase) {
        if let Some((button, Gesture::Scene(press))) = self.mouse.gesture
            && let Some((layer, cursor)) = self.layer(press.pane.is_some()).zip(self.position())
        {
            let pointer = Pointer {
                button,
                modifiers: self.mouse.modifiers,
                picked: press.picked,
                ..layer.pointer(phase, cursor)
            };
            self.input(Input::Pointer(pointer));
        }
    }

    /// Returns whether the scene used the input.
    pub fn input(&mut self, input: Input) -> bool {
        let used = self.session.input(input);
        if used {
            self.playback.target = None;
        }
        used
    }
}
