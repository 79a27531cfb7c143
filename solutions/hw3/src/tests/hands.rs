//! The mouse, the keyboard and the panel, for tests. Places are in pixels from the view's top left corner.

use authoring::draw::picture::{Batch, Picture, View};
use authoring::params::Value;
use authoring::{Button, Input, Key, Modifiers, Phase, Pointer, Run, Scene};
use given::Vector2;

pub type Pixel = Vector2<f64>;

pub const SIZE: Pixel = Pixel::new(700.0, 660.0);

pub fn picture<S: Scene>(run: &mut Run<S>, cursor: Option<Pixel>) -> Picture {
    run.draw(&View { interactive: true, cursor, ..View::new(S::camera(&run.cx), SIZE) })
}

/// Where the graph draws its keys.
pub fn keys<S: Scene>(run: &mut Run<S>) -> Vec<Pixel> {
    let batches = picture(run, None).layers.pop().unwrap().batches.into_iter();
    let segments = batches.flat_map(|batch| if let Batch::Segments(segments) = batch { segments } else { Vec::new() });
    let dots = segments.filter(|segment| segment.widths == [9.0; 2]).map(|segment| segment.ends[0]);
    dots.map(|[x, y, _]| Pixel::new(x.into(), SIZE.y - f64::from(y))).collect()
}

pub fn gesture<S: Scene>(run: &mut Run<S>, first: Phase, button: Button, from: Pixel, to: Pixel) {
    let picture = picture(run, Some(from));
    let layer = picture.layers.iter().find(|layer| layer.holds(from)).unwrap();
    for (phase, at) in [(first, from), (Phase::Drag, to), (Phase::Release, to)] {
        run.input(&Input::Pointer(Pointer { button, picked: picture.hovered, ..layer.pointer(phase, at) }));
    }
}

pub fn drag<S: Scene>(run: &mut Run<S>, from: Pixel, to: Pixel) {
    gesture(run, Phase::Press, Button::Left, from, to);
}

pub fn double_click<S: Scene>(run: &mut Run<S>, at: Pixel) {
    drag(run, at, at);
    gesture(run, Phase::DoublePress, Button::Left, at, at);
}

pub fn press<S: Scene>(run: &mut Run<S>, name: &str) {
    assert!(run.input(&Input::Key(Key { name: name.into(), modifiers: Modifiers::default() })));
}

pub fn set<S: Scene>(run: &mut Run<S>, label: &str, value: Value) {
    run.input(&Input::Control { label: label.into(), value, camera: S::camera(&run.cx) });
}

pub fn click<S: Scene>(run: &mut Run<S>, label: &str) {
    set(run, label, Value::Flag(true));
}

/// Shows any frame of an animation, as the timeline does.
pub fn jump<S: Scene>(run: &mut Run<S>, frame: u64) {
    run.cx.frame = frame - 1;
    run.advance_to(frame).unwrap();
}
