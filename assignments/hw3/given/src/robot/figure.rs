//! What the model looks like.

use authoring::{Canvas, Color};

use super::{ARM_BONE, LEG_BONE, Part, Pose, Side, down};

const SHELL: Color = Color::hex(0xd5dbe3);
const JOINT: Color = Color::hex(0x55606e);
const VISOR: Color = Color::hex(0x1b2430);

impl Pose {
    /// Each part is pickable under its place in [`Part::ALL`].
    pub fn draw(&self, canvas: &mut Canvas, is_selected: impl Fn(Part) -> bool) {
        for (id, part) in Part::ALL.into_iter().enumerate() {
            let glow = if is_selected(part) { 0.55 } else { 0.0 };
            canvas.pickable(id, |canvas| self.draw_part(part, canvas, |color| color.mix(Color::GREEN, glow)));
        }
    }

    fn draw_part(&self, part: Part, canvas: &mut Canvas, tint: impl Fn(Color) -> Color) {
        let (shell, joint, paint) = (tint(SHELL), tint(JOINT), tint(Color::BLUE));
        let [torso, head] = self.body();
        match part {
            Part::Pelvis => canvas.transformed(self.pelvis().to_homogeneous(), |canvas| {
                canvas.tube([-0.2, 0.0, 0.0], [0.2, 0.0, 0.0], 0.15, joint);
            }),
            Part::Torso => {
                for &end in torso.ends.iter() {
                    canvas.ball(end, torso.radius, paint);
                }
                canvas.tube(torso.ends[0], torso.ends[1], torso.radius, paint);
                canvas.transformed(self.torso().to_homogeneous(), |canvas| {
                    canvas.tube([-0.4, 0.66, 0.0], [0.4, 0.66, 0.0], 0.06, joint);
                    canvas.tube([0.0, 0.48, 0.2], [0.0, 0.48, 0.315], 0.1, shell);
                    canvas.ball([0.0, 0.48, 0.29], 0.06, Color::ORANGE);
                });
            }
            Part::Head => canvas.transformed(self.head().to_homogeneous(), |canvas| {
                canvas.ball([0.0; 3], head.radius, shell);
                canvas.tube([-0.27, 0.0, 0.0], [0.27, 0.0, 0.0], 0.08, paint);
                canvas.tube([0.0, 0.2, 0.0], [0.0, 0.4, 0.0], 0.012, joint);
                canvas.ball([0.0, 0.42, 0.0], 0.04, Color::ORANGE);
                for x in [-0.09, 0.09] {
                    canvas.ball([x, 0.03, 0.185], 0.075, VISOR);
                    canvas.ball([x * 1.1, 0.035, 0.235], 0.034, Color::SKY);
                }
            }),
            Part::Arm(side) => {
                for (frame, radius) in self.arm(side).into_iter().zip([0.1, 0.08]) {
                    canvas.ball(down(frame, 0.0), radius, joint);
                    canvas.tube(down(frame, 0.0), down(frame, ARM_BONE), 0.065, shell);
                }
            }
            Part::Hand(side) => canvas.ball(self.hand(side), 0.09, paint),
            Part::Sparkler => canvas.cone(self.emitter(), self.hand(Side::Right), 0.06, tint(Color::ORANGE)),
            Part::Leg(side) => {
                let [hip, knee] = self.leg(side);
                for frame in [hip, knee] {
                    canvas.ball(down(frame, 0.0), 0.105, joint);
                    canvas.tube(down(frame, 0.0), down(frame, LEG_BONE), 0.08, shell);
                }
                // The ankle has no control: it keeps the foot level.
                let mut foot = self.pelvis();
                foot.translation.vector = down(knee, LEG_BONE);
                canvas.transformed(foot.to_homogeneous(), |canvas| {
                    canvas.ball([0.0; 3], 0.085, joint);
                    canvas.cuboid([0.0, -0.045, 0.06], [0.2, 0.09, 0.34], paint);
                });
            }
        }
    }
}
