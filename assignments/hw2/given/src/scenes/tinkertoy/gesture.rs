//! What a press, a drag and a release do to the toy with each tool.

use authoring::prelude::*;

use super::tools::Tool;
use crate::scenes::mouse::nearest;
use crate::scenes::pieces::Piece;
use crate::toy::{Constraint, Toy};

/// How near, in pixels, the mouse must be to a particle to mean it. A shorter drag than this is a click.
const REACH: f64 = 13.0;
/// A slider's angle is rounded to this many degrees, so that it is easy to make one level.
const SNAP: f64 = 5.0;

/// A press of the left button that has not been released.
#[derive(Debug, Clone, Copy, Serialize, Deserialize)]
pub struct Gesture {
    /// What was pressed.
    piece: Option<Piece>,
    /// Where the press was.
    from: Vector2<f64>,

    /// The distance [`REACH`], in metres.
    reach: f64,
}

impl Gesture {
    pub fn begin(pointer: &Pointer, places: &[Vector2<f64>]) -> Self {
        let (from, reach) = (pointer.flat(), REACH * pointer.pixel);
        let particle = particle_at(places, from, reach).map(Piece::Particle);
        Self { piece: particle.or(pointer.picked.map(|pick| Piece::from_id(pick.id))), from, reach }
    }

    /// Whether the tool has any use for what was pressed. If not, the drag moves the camera.
    pub fn suits(&self, tool: Tool, toy: &Toy) -> bool {
        let constraint = self.constraint().map(|index| toy.constraints[index]);
        match tool {
            Tool::Move => self.particle().is_some() || matches!(constraint, Some(Constraint::Circle { .. })),
            Tool::Rivet => matches!(constraint, Some(Constraint::Rod { .. })),
            Tool::Delete => self.piece.is_some(),
            _ => true,
        }
    }

    /// The toy as it will be if the button is released at `to`. `None` if the gesture does nothing.
    pub fn outcome(&self, to: Vector2<f64>, tool: Tool, toy: &Toy, places: &[Vector2<f64>], mass: f64) -> Option<Toy> {
        let shift = to - self.from;
        let is_click = shift.norm() < self.reach;
        let mut toy = toy.clone();
        toy.adopt_pose(places);
        let pressed = |toy: &mut Toy| self.particle().unwrap_or_else(|| toy.add_particle(self.from, mass));
        match tool {
            Tool::Move if shift == Vector2::zeros() => return None,
            Tool::Move => match self.piece? {
                Piece::Particle(index) => toy.move_particle(index, places[index] + shift),
                Piece::Constraint(index) => toy.move_centre(index, toy.constraints[index].anchor()? + shift),
            },
            Tool::Delete => match self.piece? {
                Piece::Particle(index) => toy.remove_particle(index),
                Piece::Constraint(index) => {
                    toy.constraints.remove(index);
                }
            },
            _ if !toy.has_room() => return None,
            Tool::Particle => {
                let particle = pressed(&mut toy);
                toy.particles[particle].mass = mass;
            }
            Tool::Pin => {
                let particle = pressed(&mut toy);
                toy.add_constraint(Constraint::Pin { particle, point: self.from });
            }
            Tool::Rivet => {
                let Constraint::Rod { ends, .. } = toy.constraints[self.constraint()?] else { return None };
                toy.add_rivet(ends, to, mass);
            }
            _ if is_click => return None,
            Tool::Rod => {
                let first = pressed(&mut toy);
                let second = particle_at(places, to, self.reach).unwrap_or_else(|| toy.add_particle(to, mass));
                if first == second {
                    return None;
                }
                toy.add_constraint(Constraint::Rod { ends: [first, second], length: shift.norm() });
            }
            Tool::Arm | Tool::Wire => {
                let (particle, arm) = (pressed(&mut toy), tool == Tool::Arm);
                toy.add_constraint(Constraint::Circle { particle, centre: to, radius: shift.norm(), arm });
            }
            Tool::Slider => {
                let degrees = (shift.y.atan2(shift.x).to_degrees() / SNAP).round() * SNAP;
                let particle = pressed(&mut toy);
                toy.add_constraint(Constraint::Slider { particle, point: self.from, degrees });
            }
        }
        Some(toy)
    }

    fn particle(&self) -> Option<usize> {
        if let Some(Piece::Particle(index)) = self.piece { Some(index) } else { None }
    }

    fn constraint(&self) -> Option<usize> {
        if let Some(Piece::Constraint(index)) = self.piece { Some(index) } else { None }
    }
}

fn particle_at(places: &[Vector2<f64>], point: Vector2<f64>, reach: f64) -> Option<usize> {
    nearest(places, point).filter(|&index| (places[index] - point).norm() <= reach)
}
