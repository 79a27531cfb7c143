//! An I-bar that follows a keyframe script.

use std::path::{Path, PathBuf};

use authoring::Lens;
use authoring::prelude::*;

use super::{i_bar, labels};
use crate::script::{Key, Script};
use crate::{Quaternion, Rules, Segment};

const DEFAULT_SCRIPT: &str = include_str!("../../../../../assets/scripts/tumble.script");

authoring::choice! {
    pub enum Signs { Shortest = "shortest", AsWritten = "as-written" }
}

authoring::params! {
    pub struct Params {
        /// q and −q are one rotation. `as-written` does not choose between them, and can whip the long way round.
        Live signs as "Signs of q": Signs = Signs::Shortest;
        /// The frame rate (frames a second).
        Live fps: f64 = 30.0, 1.0..=240.0;
        /// Draw the path and the keys.
        View path as "Show the path": bool = true;
    }
}

impl Document for Script {
    fn open(files: &[PathBuf]) -> Result<Self> {
        Ok(match authoring::at_most_one(files)? {
            Some(path) => Self::parse(&base::text::read(path)?, path)?,
            None => Self::parse(DEFAULT_SCRIPT, Path::new("tumble.script"))?,
        })
    }
}

/// The pose at the present frame. It is filled in rule by rule, so that the first rules show before the last exist.
#[derive(Default, Serialize, Deserialize)]
pub struct Keyframe {
    translation: Option<Vector3<f64>>,
    scale: Vector3<f64>,
    rotation: Quaternion<f64>,
    model: Option<Matrix4<f64>>,
}

impl Scene for Keyframe {
    type Rules = Rules;
    type Params = Params;
    type Document = Script;

    const ABOUT: About = About::new(
        "keyframe",
        "Keyframed I-bar",
        "The bar passes through every key, and loops without a jolt. → steps a frame; space plays.",
    )
    .files("a keyframe script (.script)")
    .paused();

    const READOUTS: &'static [(&'static str, &'static str)] = &[
        ("tx", "Translation x"),
        ("ty", "Translation y"),
        ("tz", "Translation z"),
        ("sx", "Scale x"),
        ("sy", "Scale y"),
        ("sz", "Scale z"),
        ("qx", "Rotation qx"),
        ("qy", "Rotation qy"),
        ("qz", "Rotation qz"),
        ("qw", "Rotation qw"),
    ];

    fn timing(cx: &Context<Self>) -> Timing {
        Timing::animation(cx.params.fps, cx.document.total as u64 - 1)
    }

    fn camera(_: &Context<Self>) -> Camera {
        let lens = Lens::Perspective { spread: 1.0, near: 1.0 / 40.0, far: 60.0 / 40.0 };
        Camera { target: Vector3::zeros(), azimuth: 0.0, elevation: 0.0, distance: 40.0, lens }
    }

    fn start(_: &Context<Self>) -> Result<Self> {
        Ok(Self::default())
    }

    fn step(&mut self, cx: &Context<Self>) -> Result<()> {
        *self = Self::default();
        let frame = (cx.frame % cx.document.total as u64) as usize;
        let (keys, u) = segment_at(cx, frame)?;
        let translation = curve(&cx.rules, keys.map(|key| key.translation), u);
        self.translation = Some(translation);
        self.scale = curve(&cx.rules, keys.map(|key| key.scale), u);

        let mut turns = keys.map(|key| cx.rules.quaternion(key.axis, key.degrees));
        if cx.params.signs == Signs::Shortest {
            turns = cx.rules.shortest_signs(turns);
        }
        let spline = |values, u| cx.rules.catmull_rom(values, u);
        ensure!(
            (0..4).any(|part| spline(turns.map(|turn| turn[part]), u).abs() > 1e-12),
            "at frame {frame} the quaternions of the keys at frames {} and {} cancel, and zero is no rotation. They are one \
             rotation with opposite signs: use signs=shortest, or put a key between them",
            keys[1].frame,
            keys[2].frame
        );
        self.rotation = cx.rules.blend_rotation(turns, u, &spline);
        self.model = Some(cx.rules.model_matrix(translation, self.rotation, self.scale));
        Ok(())
    }

    fn draw(&self, cx: &Context<Self>, canvas: &mut Canvas) {
        let keys = &cx.document.keys;
        let floor = keys.iter().map(|key| key.translation.y - 2.0 * key.scale.amax()).fold(-12.0, f64::min);
        canvas.ground(floor, 5.0);
        match (self.model, self.translation) {
            (Some(model), _) => i_bar::draw(canvas, model),
            (None, Some(translation)) => canvas.ball(translation, 1.0, Color::SKY),
            (None, None) => {}
        }
        if cx.params.path {
            for key in keys.iter() {
                canvas.dot(key.translation, 12.0, Color::ORANGE);
            }
            labels::draw_apart(canvas, keys.iter().map(|key| (key.translation, key.frame.to_string())), Color::ORANGE);
            draw_path(cx, canvas);
        }
    }

    fn readouts(&self, _: &Context<Self>, out: &mut Readouts) {
        out.add_all("tx ty tz", &self.translation.unwrap_or_default());
        out.add_all("sx sy sz", &self.scale);
        out.add_all("qx qy qz qw", &self.rotation.coords);
    }

    fn plots(_: &Context<Self>) -> Vec<Plot> {
        vec![
            Plot::over_time("Translation", &["tx", "ty", "tz"]),
            Plot::over_time("Rotation", &["qx", "qy", "qz", "qw"]),
        ]
    }

    fn ghost(&self, _: &Context<Self>) -> Vec<f64> {
        self.model.iter().flatten().copied().collect()
    }

    fn draw_ghost(ghost: &[f64], _: &Context<Self>, canvas: &mut Canvas) {
        i_bar::draw(canvas, Matrix4::from_column_slice(ghost));
    }
}

fn segment_at(cx: &Context<Keyframe>, frame: usize) -> Result<([&Key; 4], f64)> {
    let Script { keys, total } = &*cx.document;
    let key_frames: Vec<_> = keys.iter().map(|key| key.frame).collect();
    let segment: Segment = cx.rules.keyframe_segment(frame, &key_frames, *total);
    Ok((segment.pick(keys, "keyframe-segment")?, segment.u))
}

fn curve(rules: &Rules, keys: [Vector3<f64>; 4], u: f64) -> Vector3<f64> {
    Vector3::from_fn(|axis, _| rules.catmull_rom(keys.map(|key| key[axis]), u))
}

/// Draws the spline between the keys and, if they are few enough, a dot for each frame and a faint bar for each key.
fn draw_path(cx: &Context<Keyframe>, canvas: &mut Canvas) {
    const MAX_MARKS: usize = 400;
    let script = &*cx.document;
    let point = |keys: [&Key; 4], u| curve(&cx.rules, keys.map(|key| key.translation), u);
    for (keys, _) in script.keys.iter().take(MAX_MARKS).filter_map(|key| segment_at(cx, key.frame).ok()) {
        canvas.polyline((0..=32).map(|sample| point(keys, f64::from(sample) / 32.0)), Color::MUTED.faded(0.7), 2.0);
    }
    if script.total <= MAX_MARKS {
        for (keys, u) in (0..script.total).filter_map(|frame| segment_at(cx, frame).ok()) {
            canvas.dot(point(keys, u), 4.5, Color::SKY);
        }
        for key in &script.keys {
            let model = cx.rules.model_matrix(key.translation, cx.rules.quaternion(key.axis, key.degrees), key.scale);
            canvas.faded(0.22, |canvas| i_bar::draw(canvas, model));
        }
    }
}
