//! The whole tool: curves pose a model, whose sparkler throws particles that can be baked.

mod controls;
mod film;

use std::collections::BTreeMap;

use authoring::params::Value;
use authoring::prelude::*;
use authoring::{Command, Key, MouseDrag};
use film::{Film, camera_channels};

use super::{from_ghost, to_ghost};
use crate::Rules;
use crate::editor::{self, Editor, InGhost};
use crate::motion::Polyline;
use crate::project::camera_from;
use crate::robot::{CONTROLS, Part, Pose, Side};
use crate::sparks::{self, Bake, World};

const HELP: [(&str, &str); 3 + editor::HELP.len()] = {
    let mut help = [("click a part", "show its curves and sliders"); 3 + editor::HELP.len()];
    help[1] = ("drag a hand", "pose the arm by inverse kinematics");
    help[2] = ("k, p", "key the pose, or pin it");
    help.split_at_mut(3).1.copy_from_slice(&editor::HELP);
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
    #[serde(skip)]
    drag: MouseDrag<controls::HeldHand>,
}

impl Scene for Animator {
    type Rules = Rules;
    type Params = Params;
    type Document = Film;

    const ABOUT: About = About::new("animator", "Animator", "Click a part to edit its curves. F1 lists the gestures.")
        .files("an animation (.anim or .ani)")
        .help(&HELP);

    const READOUTS: &'static [(&'static str, &'static str)] = &[
        ("alive", "Sparks"),
        ("baked", "Frames baked"),
        ("stale", "Frames stale"),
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
        if !cx.document.0.has_camera_keys() {
            return Camera::orbit([0.0, 1.3, 0.0], 7.0);
        }
        camera_from(cx.document.0.camera.each_ref().map(|curve| match curve.points() {
            keys if keys.is_empty() => curve.rest,
            keys => Polyline::new(keys).value(cx.time),
        }))
    }

    fn directed_camera(&self, cx: &Context<Self>) -> Option<Camera> {
        let motion = || self.editor.motion(&cx.document.0, &cx.rules);
        is_directed(cx).then(|| camera_from(camera_channels(&motion(), cx.time)))
    }

    fn start(_: &Context<Self>) -> Result<Self> {
        let editor = Editor::showing(Part::Arm(Side::Right).controls());
        Ok(Self { editor, bake: Bake::default(), posed: BTreeMap::new(), frame: 0, drag: MouseDrag::default() })
    }

    fn step(&mut self, cx: &Context<Self>) -> Result<()> {
        let (project, rules) = (&cx.document.0, &cx.rules);
        if self.frame != cx.frame {
            self.frame = cx.frame;
            self.posed.retain(|&control, _| project.curves[control].keys.is_empty());
        }
        let motion = self.editor.exact_motion(project, rules);
        let pose_at = |time| film::pose(&motion, rules, |control| motion.value(control, time));
        let Params { simulate, fps, gravity, seed, .. } = cx.params;
        let world = World { rules, pose_at: &pose_at, settings: project.settings, gravity, seed };
        self.bake.compare_with(project, &world);
        if !simulate {
            return self.bake.play(cx.time, rules);
        }
        self.bake.simulate(cx.frame, fps, &world);
        Ok(())
    }

    fn draw(&self, cx: &Context<Self>, canvas: &mut Canvas) {
        canvas.ground(0.0, 1.0);
        self.bake.mark(canvas, cx.params.fps);
        for particle in &self.bake.shown {
            let spent = particle.age / cx.document.0.settings.lifespan;
            let color = Color::hex(0xfff6c8).mix(Color::ORANGE, 3.0 * spent).mix(Color::RED, 2.0 * spent - 0.8);
            let tail = particle.position - particle.velocity * particle.age.min(0.035);
            canvas.streak(tail, particle.position, [color.faded(0.0), color.faded(0.8)], 2.0);
            canvas.sprite(particle.position, sparks::RADIUS * (5.0 * (1.0 - spent)).clamp(0.0, 1.0), color);
        }
        let (shown, is_interactive) = (self.editor.shown(), canvas.is_interactive());
        self.pose(cx).draw(canvas, |part| is_interactive && part.controls().eq(shown.iter().copied()));
    }

    fn pane_share(_: &Context<Self>) -> f64 {
        0.36
    }

    fn draw_pane(&self, cx: &Context<Self>, canvas: &mut Canvas) {
        let motion = self.editor.motion(&cx.document.0, &cx.rules);
        let in_ghost = |number| (number < CONTROLS.len()).then_some(InGhost { number, offset: 0.0, scale: 1.0 });
        self.editor.draw(canvas, canvas.size(), &motion, cx.time, cx.params.raw.then_some(&cx.rules), in_ghost);
    }

    /// None is plotted: the window visits every frame to fill a plot, and that would bake them all.
    fn readouts(&self, cx: &Context<Self>, out: &mut Readouts) {
        let (particles, motion) = (&self.bake.shown, self.editor.motion(&cx.document.0, &cx.rules));
        let centre = particles.iter().map(|particle| particle.position / particles.len() as f64).sum::<Vector3<f64>>();
        out.add("alive", particles.len() as f64);
        out.add_all("baked stale", &[self.bake.frame_count() as f64, self.bake.stale_count() as f64]);
        out.add_all("centre_x centre_y centre_z", &centre);
        // A readout must not fail, so this is where the curves alone would put the emitter.
        out.add_all("emitter_x emitter_y emitter_z", &Pose::new(|control| motion.value(control, cx.time)).emitter());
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
            name @ ("k" | "p") => self.keep_pose(cx, name == "p"),
            name => return self.editor.key(&mut cx.document.0, name),
        }
        true
    }

    fn panel(&mut self, cx: &mut Context<Self>, panel: &mut Panel) {
        self.controls(cx, panel);
    }

    fn ghost(&self, cx: &Context<Self>) -> Vec<f64> {
        let some_sparks = self.bake.shown.iter().step_by(40).map(|particle| particle.position);
        [self.pose(cx).0.to_vec(), to_ghost(some_sparks)].concat()
    }

    fn draw_ghost(ghost: &[f64], _: &Context<Self>, canvas: &mut Canvas) {
        let Some((pose, sparks)) = ghost.split_at_checked(CONTROLS.len()) else { return };
        Pose::new(|control| pose[control]).draw(canvas, |_| false);
        for spark in from_ghost(sparks) {
            canvas.dot(spark, 7.0, Color::INK);
        }
    }

    fn rules_changed(&mut self) {
        self.editor.forget_keys();
        self.bake.mark_stale();
    }
}

fn is_directed(cx: &Context<Animator>) -> bool {
    cx.params.keyed_camera && cx.document.0.has_camera_keys()
}
