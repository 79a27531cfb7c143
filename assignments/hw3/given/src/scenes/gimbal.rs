//! Two aeroplanes turn between the same two orientations: one by its Euler angles, the other by slerp.

use std::f64::consts::PI;

use authoring::prelude::*;
use numerics::nalgebra::{Quaternion, UnitQuaternion};

use crate::Rules;

const FPS: f64 = 30.0;
/// The turn takes this long, and is followed by a rest and by the way back.
const TURN_SECONDS: f64 = 3.0;
const REST_SECONDS: f64 = 1.0;
const CENTRES: [Vector3<f64>; 2] = [Vector3::new(-2.0, 2.0, 0.0), Vector3::new(2.0, 2.0, 0.0)];
const NOSE: Vector3<f64> = Vector3::new(0.0, 0.0, -1.05);
/// Rings whose axes are within this many degrees are shown as locked.
const LOCKED: f64 = 8.0;

authoring::params! {
    pub struct Params {
        /// The first orientation's turn about y, in degrees.
        Live yaw1 as "First yaw (°)": f64 = -35.0, -360.0..=360.0;
        /// The first orientation's turn about x, in degrees. At ±90 the gimbal locks.
        Live pitch1 as "First pitch (°)": f64 = 0.0, -180.0..=180.0;
        /// The first orientation's turn about z, in degrees.
        Live roll1 as "First roll (°)": f64 = 0.0, -360.0..=360.0;
        /// The second orientation's turn about y, in degrees.
        Live yaw2 as "Second yaw (°)": f64 = 145.0, -360.0..=360.0;
        /// The second orientation's turn about x, in degrees.
        Live pitch2 as "Second pitch (°)": f64 = 90.0, -180.0..=180.0;
        /// The second orientation's turn about z, in degrees.
        Live roll2 as "Second roll (°)": f64 = 180.0, -360.0..=360.0;
    }
}

#[derive(Serialize, Deserialize)]
pub struct Gimbal {
    /// The orientation by Euler angles, and that by slerp.
    orientations: [UnitQuaternion<f64>; 2],
    /// How fast each is turning, in degrees a second.
    speeds: [f64; 2],
}

impl Scene for Gimbal {
    type Rules = Rules;
    type Params = Params;
    type Document = ();

    const ABOUT: About = About::new(
        "gimbal",
        "Gimbal lock (extra credit)",
        "Both have the same keys. Euler angles take a detour, and at a pitch of 90° two rings turn about one axis.",
    );

    const READOUTS: &'static [(&'static str, &'static str)] = &[
        ("euler_speed", "Euler angles, rate of turn (°/s)"),
        ("slerp_speed", "Slerp, rate of turn (°/s)"),
        ("apart", "Angle between them (°)"),
        ("from_lock", "Angle from gimbal lock (°)"),
    ];

    fn timing(_: &Context<Self>) -> Timing {
        Timing::animation(FPS, (2.0 * (TURN_SECONDS + REST_SECONDS) * FPS) as u64)
    }

    fn camera(_: &Context<Self>) -> Camera {
        Camera::orbit([0.0, 2.0, 0.0], 10.5).seen_from(0.0, 14.0)
    }

    fn start(_: &Context<Self>) -> Result<Self> {
        Ok(Self { orientations: [UnitQuaternion::identity(); 2], speeds: [0.0; 2] })
    }

    fn step(&mut self, cx: &Context<Self>) -> Result<()> {
        const TIME_DIFFERENCE: f64 = 1e-3;
        self.orientations = orientations(cx, progress(cx.time));
        let soon = orientations(cx, progress(cx.time + TIME_DIFFERENCE));
        self.speeds =
            [0, 1].map(|plane| self.orientations[plane].angle_to(&soon[plane]).to_degrees() / TIME_DIFFERENCE);
        Ok(())
    }

    fn draw(&self, cx: &Context<Self>, canvas: &mut Canvas) {
        canvas.ground(0.0, 1.0);
        for (plane, title) in ["Euler angles", "slerp"].into_iter().enumerate() {
            canvas.label(CENTRES[plane] + Vector3::y() * 2.1, title, Color::nth(plane), Align::Above);
            draw_plane(canvas, plane, self.orientations[plane]);
        }
        draw_rings(cx, canvas);
        let path: Vec<_> = (0..=48).map(|sample| orientations(cx, f64::from(sample) / 48.0)).collect();
        for plane in 0..2 {
            canvas.polyline(path.iter().map(|both| CENTRES[plane] + both[plane] * NOSE), Color::nth(plane), 3.5);
        }
    }

    fn readouts(&self, cx: &Context<Self>, out: &mut Readouts) {
        out.add_all("euler_speed slerp_speed", &self.speeds);
        out.add("apart", self.orientations[0].angle_to(&self.orientations[1]).to_degrees());
        out.add("from_lock", degrees_from_lock(cx));
    }

    fn plots(_: &Context<Self>) -> Vec<Plot> {
        vec![Plot::over_time("Rate of turn (°/s)", &["euler_speed", "slerp_speed"])]
    }

    fn ghost(&self, _: &Context<Self>) -> Vec<f64> {
        self.orientations.iter().flat_map(|turn| <[f64; 4]>::from(turn.coords)).collect()
    }

    fn draw_ghost(ghost: &[f64], _: &Context<Self>, canvas: &mut Canvas) {
        for (plane, &parts) in ghost.as_chunks::<4>().0.iter().enumerate().take(2) {
            draw_plane(canvas, plane, unit(parts.into()));
        }
    }
}

/// How far the turn has gone, from 0 to 1.
fn progress(time: f64) -> f64 {
    let half = TURN_SECONDS + REST_SECONDS;
    let time = time % (2.0 * half);
    (time / TURN_SECONDS).min(1.0) - ((time - half) / TURN_SECONDS).clamp(0.0, 1.0)
}

/// The yaw, pitch and roll at `u`, in radians.
fn angles(params: &Params, u: f64) -> Vector3<f64> {
    let first = Vector3::new(params.yaw1, params.pitch1, params.roll1);
    first.lerp(&Vector3::new(params.yaw2, params.pitch2, params.roll2), u).map(f64::to_radians)
}

fn degrees_from_lock(cx: &Context<Gimbal>) -> f64 {
    (angles(&cx.params, progress(cx.time)).y.rem_euclid(PI) - PI / 2.0).abs().to_degrees()
}

fn unit(quaternion: Quaternion<f64>) -> UnitQuaternion<f64> {
    UnitQuaternion::try_new(quaternion, 1e-12).unwrap_or_default()
}

fn orientations(cx: &Context<Gimbal>, u: f64) -> [UnitQuaternion<f64>; 2] {
    let [first, now, second] =
        [0.0, u, 1.0].map(|u| angles(&cx.params, u)).map(|a| cx.rules.euler_angles(a.x, a.y, a.z));
    [now, cx.rules.slerp(first, second, u)].map(unit)
}

fn draw_plane(canvas: &mut Canvas, plane: usize, orientation: UnitQuaternion<f64>) {
    canvas.transformed(orientation.to_homogeneous().append_translation(&CENTRES[plane]), |canvas| {
        canvas.solid(Shape::Sphere, Matrix4::new_nonuniform_scaling(&Vector3::new(0.17, 0.17, 1.0)), Color::INK);
        canvas.ball([0.0, 0.12, -0.45], 0.11, Color::BLUE);
        canvas.cuboid([0.0, 0.0, -0.1], [1.8, 0.04, 0.4], Color::nth(plane));
        canvas.cuboid([0.0, 0.0, 0.82], [0.7, 0.03, 0.2], Color::nth(plane));
        canvas.cuboid([0.0, 0.2, 0.82], [0.03, 0.36, 0.22], Color::RED);
    });
}

/// Each ring turns about an axle, and carries the axle of the next.
fn draw_rings(cx: &Context<Gimbal>, canvas: &mut Canvas) {
    const LINKS: u32 = 48;
    let (angles, is_locked) = (angles(&cx.params, progress(cx.time)), degrees_from_lock(cx) < LOCKED);
    let [x, y, z] = [Vector3::x(), Vector3::y(), Vector3::z()];
    let rings = [(y, x, 1.7, Color::GREEN), (x, z, 1.48, Color::YELLOW), (z, x, 1.26, Color::PINK)];
    for (index, (axle, across, radius, color)) in rings.into_iter().enumerate() {
        let [yaw, pitch, roll] = [0, 1, 2].map(|ring| if ring <= index { angles[ring] } else { 0.0 });
        let frame = unit(cx.rules.euler_angles(yaw, pitch, roll)).to_homogeneous().append_translation(&CENTRES[0]);
        let color = if is_locked && index != 1 { Color::RED } else { color };
        canvas.transformed(frame, |canvas| {
            let at = |link: u32| {
                let (sin, cos) = (2.0 * PI * f64::from(link) / f64::from(LINKS)).sin_cos();
                radius * (cos * axle + sin * across)
            };
            for link in 0..LINKS {
                canvas.tube(at(link), at(link + 1), 0.035, color);
            }
            for end in [axle, -axle] {
                canvas.tube(end * (radius - 0.05), end * (radius + 0.28), 0.055, color);
            }
        });
    }
    if is_locked {
        canvas.label(CENTRES[0] - y * 2.0, "locked: yaw and roll share an axis", Color::RED, Align::Below);
    }
}
