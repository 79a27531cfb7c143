//! The whole tool: curves pose a model, whose emitters throw particles that can be baked.

mod camera;
mod channels;
mod controls;
mod export;
mod film;
mod picture;
mod posing;
mod rig;
mod rings;
mod world;

use std::collections::BTreeMap;

use authoring::params::Value;
use authoring::prelude::*;
use authoring::{Command, Key, WatchedFile};
use camera::{camera_channels, is_directed};
use controls::Keying;
use film::Film;
use numerics::Mesh;

use super::{from_ghost, to_ghost};
use crate::Rules;
use crate::editor::{self, Editor, InGhost};
use crate::project::camera_from;
use crate::sparks::{self, Bake, Nozzle, World};

const HELP: [(&str, &str); 4 + editor::HELP.len()] = {
    let mut help = [("click a part", "pick its joint: show its rings, curves and sliders"); 4 + editor::HELP.len()];
    help[1] = ("drag a ring", "turn the picked joint");
    help[2] = ("drag a part", "pose its limb by inverse kinematics, or move the body or prop");
    help[3] = ("k, shift+k, p", "key what has moved, key the whole body, or pin what has moved");
    help.split_at_mut(4).1.copy_from_slice(&editor::HELP);
    help
};

authoring::params! {
    pub struct Params {
        /// Simulate and bake the particles. When this is off, they are drawn from the bake.
        Live simulate as "Simulate the sparks": bool = true;
        /// Look through the keyed camera, if there is one. Moving the view switches this off.
        View keyed_camera: bool = true;
        /// The frame rate (frames a second).
        Live fps: f64 = 30.0, 1.0..=sparks::STEPS_PER_SECOND;
        /// The acceleration of gravity (m/s²).
        Live gravity: f64 = 9.8, 0.0..=50.0;
        /// The seed of the particles' random numbers.
        Live seed: u64 = 1, 0..=1_000_000;
        /// Draw in red the parts of a curve that were dropped because time ran backwards. Extra credit.
        View raw as "Show dropped points": bool = false;
    }
}

#[derive(Serialize, Deserialize)]
pub struct Animator {
    editor: Editor,
    bake: Bake,
    /// Controls that the user has moved and not yet keyed. Those that have keys return to them when the frame changes.
    posed: BTreeMap<usize, f64>,
    frame: u64,
    picked: Option<usize>,
    spot: posing::Spot,
    /// The controls that have sliders in the panel.
    sliders: Vec<usize>,
    #[serde(skip)]
    hold: Option<posing::Hold>,
}

impl Scene for Animator {
    type Rules = Rules;
    type Params = Params;
    type Document = Film;

    const ABOUT: About = About::new("animator", "Animator", "Click a part to edit its curves. F1 lists the gestures.")
        .files("an animation (.anim or .ani), a model (.model, .glb or .gltf), or both")
        .help(&HELP);

    const READOUTS: &'static [(&'static str, &'static str)] = &[
        ("alive", "Sparks"),
        ("baked", "Frames baked"),
        ("stale", "Frames stale"),
        ("joints", "Joints"),
        ("model_vertices", "Vertices"),
        ("emitter_x", "Emitter x (m)"),
        ("emitter_y", "Emitter y (m)"),
        ("emitter_z", "Emitter z (m)"),
        ("centre_x", "Sparks' centre x (m)"),
        ("centre_y", "Sparks' centre y (m)"),
        ("centre_z", "Sparks' centre z (m)"),
    ];

    fn timing(cx: &Context<Self>) -> Timing {
        Timing::animation(cx.params.fps, cx.document.0.last_frame(cx.params.fps))
    }

    /// The user's camera starts from about where the keyed one is.
    fn camera(cx: &Context<Self>) -> Camera {
        camera::first_view(cx)
    }

    fn directed_camera(&self, cx: &Context<Self>) -> Option<Camera> {
        let motion = || self.editor.motion(&cx.document.0, &cx.rules);
        is_directed(cx).then(|| camera_from(camera_channels(&motion(), cx.time)))
    }

    fn start(cx: &Context<Self>) -> Result<Self> {
        Ok(Self::on(cx))
    }

    fn step(&mut self, cx: &Context<Self>) -> Result<()> {
        let (project, rig, rules) = (&cx.document.0, cx.document.rig(), &cx.rules);
        self.editor.guides = channels::guides(cx);
        if self.frame != cx.frame {
            self.frame = cx.frame;
            self.posed.retain(|&control, _| project.curves.get(control).is_some_and(|curve| curve.keys.is_empty()));
        }
        let motion = self.editor.exact_motion(project, rules);
        let (frames, bones) =
            (rig.model.frames_by_rule(&rig.plain_values(&motion, cx.time), rules), rig.model.joints.len());
        if let Some(count) = frames.map(|frames| frames.len()).filter(|&count| count != bones) {
            bail!("the rule `forward-kinematics` returned {count} matrices for {bones} bones");
        }
        if rig.emitters.is_empty() {
            self.bake = Bake::default();
            return Ok(());
        }
        let nozzles_at = |time| rig.nozzles_at(&motion, rules, time);
        let (Params { simulate, fps, .. }, world) = (&cx.params, world_of(cx, &nozzles_at));
        self.bake.compare_with(project, &cx.document.1, &world);
        if !simulate {
            return self.bake.play(cx.time, rules);
        }
        self.bake.simulate(cx.frame, *fps, &world);
        Ok(())
    }

    fn draw(&self, cx: &Context<Self>, canvas: &mut Canvas) {
        self.draw_film(cx, canvas);
    }

    fn pane_share(_: &Context<Self>) -> f64 {
        0.36
    }

    fn draw_pane(&self, cx: &Context<Self>, canvas: &mut Canvas) {
        let motion = self.editor.motion(&cx.document.0, &cx.rules);
        let count = cx.document.rig().controls.len();
        let in_ghost = |number| (number < count).then_some(InGhost { number, offset: 0.0, scale: 1.0 });
        self.editor.draw(canvas, canvas.size(), &motion, cx.time, cx.params.raw.then_some(&cx.rules), in_ghost);
    }

    /// None is plotted: the window visits every frame to fill a plot, and that would bake them all.
    fn readouts(&self, cx: &Context<Self>, out: &mut Readouts) {
        let (particles, motion) = (&self.bake.shown, self.editor.motion(&cx.document.0, &cx.rules));
        let centre = particles.iter().map(|particle| particle.position / particles.len() as f64).sum::<Vector3<f64>>();
        out.add("alive", particles.len() as f64);
        out.add_all("baked stale", &[self.bake.frame_count() as f64, self.bake.stale_count() as f64]);
        out.add_all("centre_x centre_y centre_z", &centre);
        // A readout must not fail, so this is where the curves alone would put the first emitter.
        let (rig, values) = (cx.document.rig(), cx.document.rig().plain_values(&motion, cx.time));
        let nozzles = rig.nozzles(&values, &rig.model.plain_frames(&values));
        out.add_all("emitter_x emitter_y emitter_z", &nozzles.first().map_or(Vector3::zeros(), |first| first.position));
        out.add_all("joints model_vertices", &[rig.model.joint_count as f64, rig.model.vertex_count() as f64]);
    }

    fn pointer(&mut self, cx: &mut Context<Self>, pointer: &Pointer) -> bool {
        if let Some(time) = self.editor.pointer(&mut cx.document.0, &cx.rules, pointer) {
            let frame = ((time * cx.params.fps).round() as u64).min(cx.document.0.last_frame(cx.params.fps));
            cx.request(Command::Pause);
            cx.request(Command::Seek(frame));
        }
        let is_used = pointer.pane.is_some() || self.point_at_model(cx, pointer);
        if !is_used && is_directed(cx) {
            cx.request(Command::Set("keyed_camera".into(), Value::Flag(false)));
            cx.request(Command::ResetCamera);
        }
        is_used
    }

    fn key(&mut self, cx: &mut Context<Self>, key: &Key) -> bool {
        match key.name.as_str() {
            "k" => self.keep_pose(cx, if key.modifiers.shift { Keying::WholeBody } else { Keying::Moved }),
            "p" => self.keep_pose(cx, Keying::Pins),
            "escape" if self.picked.is_some() => (self.picked, self.hold) = (None, None),
            _ => return self.editor.key(&mut cx.document.0, key, cx.time),
        }
        true
    }

    fn panel(&mut self, cx: &mut Context<Self>, panel: &mut Panel) {
        self.controls(cx, panel);
    }

    fn mesh(&self, cx: &Context<Self>) -> Option<Mesh> {
        let model = &cx.document.rig().model;
        Some(model.mesh(&model.frames(&self.values(cx), &cx.rules), &cx.rules))
    }

    fn gltf(cx: &Context<Self>, first: u64, last: u64) -> Option<Result<Vec<u8>>> {
        Some(export::to_glb(cx, first, last))
    }

    fn ghost(&self, cx: &Context<Self>) -> Vec<f64> {
        let some_sparks = self.bake.shown.iter().step_by(40).map(|particle| particle.position);
        [self.values(cx), to_ghost(some_sparks)].concat()
    }

    fn draw_ghost(ghost: &[f64], cx: &Context<Self>, canvas: &mut Canvas) {
        let model = &cx.document.rig().model;
        let Some((values, sparks)) = ghost.split_at_checked(model.controls.len()) else { return };
        model.draw(canvas, &model.plain_frames(values), None, None);
        for spark in from_ghost(sparks) {
            canvas.dot(spark, 7.0, Color::INK);
        }
    }

    fn rules_changed(&mut self) {
        self.editor.forget_keys();
        self.bake.mark_stale();
        self.hold = None;
    }

    fn starts_paused(cx: &Context<Self>) -> bool {
        cx.document.0.key_count() == 0
    }

    fn stored_params(film: &Film) -> Vec<(String, Value)> {
        let setup = &film.1;
        let values = [
            ("fps", Value::Number(setup.fps)),
            ("gravity", Value::Number(setup.gravity)),
            ("seed", Value::Whole(setup.seed)),
        ];
        values.map(|(name, value)| (name.into(), value)).into()
    }

    fn store_params(cx: &mut Context<Self>) {
        let setup = &mut cx.document.1;
        (setup.fps, setup.gravity, setup.seed) = (cx.params.fps, cx.params.gravity, cx.params.seed);
    }

    fn watched(cx: &Context<Self>) -> Vec<WatchedFile> {
        cx.document.rig().files.clone()
    }

    fn files_changed(&mut self, cx: &mut Context<Self>) {
        self.follow_model(cx);
    }
}

fn world_of<'a>(cx: &'a Context<Animator>, nozzles_at: &'a dyn Fn(f64) -> Vec<Nozzle>) -> World<'a> {
    let Params { gravity, seed, .. } = cx.params;
    World { rules: &cx.rules, nozzles_at, settings: cx.document.0.settings, gravity, seed }
}
