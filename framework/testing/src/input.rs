//! Works a scene's mouse, keys and panel as the window does: a press picks from what is really drawn.

use authoring::draw::picture::{Layer, Picture, View};
use authoring::params::Value;
use authoring::{Button, Camera, Input, Key, Modifiers, Phase, Pick, Pointer, Run, Scene};
use numerics::Ray;
use numerics::nalgebra::{Vector2, Vector3};

/// A place in the view, measured from its top left corner.
pub type Pixel = Vector2<f64>;

/// The size of the view that tests work in.
pub const WINDOW: Pixel = Pixel::new(700.0, 660.0);
/// The size of a pixel for [`pointer_in_plane`], in metres.
const PIXEL_IN_PLANE: f64 = 0.01;

/// Draws the scene from its own camera.
pub fn picture<S: Scene>(run: &mut Run<S>, cursor: Option<Pixel>) -> Picture {
    run.draw(&View { interactive: true, cursor, ..View::new(S::camera(&run.cx), WINDOW) })
}

/// Finds where a point of the scene is drawn.
pub fn pixel_of<S: Scene>(run: &mut Run<S>, point: impl Into<Vector3<f64>>) -> Pixel {
    let layer = &picture(run, None).layers[0];
    layer.camera.project(point.into(), layer.size).expect("the point is in front of the camera")
}

/// A mouse whose button is down, for a drag during which the scene runs. It panics if the scene ignores an event.
pub struct Mouse {
    /// What was under the cursor at the press.
    pub picked: Option<Pick>,
    layer: Layer,
    cursor: Pixel,
}

impl Mouse {
    /// Presses the left button.
    #[track_caller]
    pub fn press<S: Scene>(run: &mut Run<S>, cursor: Pixel) -> Self {
        let mouse = Self::hovering(run, cursor);
        assert!(mouse.send(run, Phase::Press, Button::Left), "the scene ignored a press at {cursor:?}");
        mouse
    }

    #[track_caller]
    pub fn move_to<S: Scene>(&mut self, run: &mut Run<S>, cursor: Pixel) {
        self.cursor = cursor;
        assert!(self.send(run, Phase::Drag, Button::Left), "the scene ignored a drag");
    }

    #[track_caller]
    pub fn release<S: Scene>(self, run: &mut Run<S>) {
        assert!(self.send(run, Phase::Release, Button::Left), "the scene ignored a release");
    }

    fn hovering<S: Scene>(run: &mut Run<S>, cursor: Pixel) -> Self {
        let Picture { layers, hovered, .. } = picture(run, Some(cursor));
        let layer = layers.into_iter().find(|layer| layer.holds(cursor)).expect("the cursor is in the view");
        Self { picked: hovered, layer, cursor }
    }

    fn send<S: Scene>(&self, run: &mut Run<S>, phase: Phase, button: Button) -> bool {
        run.input(&Input::Pointer(Pointer { button, picked: self.picked, ..self.layer.pointer(phase, self.cursor) }))
    }
}

/// Presses the left button, moves and releases, all within one frame.
pub fn drag<S: Scene>(run: &mut Run<S>, from: Pixel, to: Pixel) {
    drag_with(run, Phase::Press, Button::Left, from, to);
}

/// Drags with any button, beginning with the event `first`.
pub fn drag_with<S: Scene>(run: &mut Run<S>, first: Phase, button: Button, from: Pixel, to: Pixel) {
    let mut mouse = Mouse::hovering(run, from);
    mouse.send(run, first, button);
    mouse.cursor = to;
    mouse.send(run, Phase::Drag, button);
    mouse.send(run, Phase::Release, button);
}

pub fn double_click<S: Scene>(run: &mut Run<S>, at: Pixel) {
    drag(run, at, at);
    drag_with(run, Phase::DoublePress, Button::Left, at, at);
}

/// An event of the left button at an exact point of a 2D scene, in a view of 100 pixels to the metre.
pub fn pointer_in_plane(phase: Phase, [x, y]: [f64; 2]) -> Pointer {
    let ray = Ray { origin: Vector3::new(x, y, 5.0), direction: -Vector3::z() };
    let (button, modifiers) = (Button::Left, Modifiers::default());
    Pointer { phase, button, modifiers, ray, forward: ray.direction, pixel: PIXEL_IN_PLANE, picked: None, pane: None }
}

/// Drags between exact points of a 2D scene, if the scene takes the press.
#[track_caller]
pub fn drag_in_plane<S: Scene>(run: &mut Run<S>, from: [f64; 2], to: [f64; 2]) {
    let size = picture(run, None).layers[0].size;
    let camera = Camera::flat(from, PIXEL_IN_PLANE * size.y);
    let seen = run.draw(&View { interactive: true, cursor: Some(size / 2.0), ..View::new(camera, WINDOW) });
    assert_eq!(seen.fault, None);
    if run.input(&Input::Pointer(Pointer { picked: seen.hovered, ..pointer_in_plane(Phase::Press, from) })) {
        for phase in [Phase::Drag, Phase::Release] {
            assert!(run.input(&Input::Pointer(pointer_in_plane(phase, to))), "the scene ignored a {phase:?}");
        }
    }
}

/// Presses a key, and panics if the scene ignores it.
#[track_caller]
pub fn press_key<S: Scene>(run: &mut Run<S>, name: &str) {
    let key = Key { name: name.into(), modifiers: Modifiers::default() };
    assert!(run.input(&Input::Key(key)), "the scene ignored the key `{name}`");
}

/// Gives a value to one of the scene's own controls in the panel.
pub fn set_control<S: Scene>(run: &mut Run<S>, label: &str, value: Value) {
    run.input(&Input::Control { label: label.into(), value, camera: S::camera(&run.cx) });
}

pub fn click_button<S: Scene>(run: &mut Run<S>, label: &str) {
    set_control(run, label, Value::Flag(true));
}
