//! A body at one instant as a general mechanical system: six momenta p, an inverse mass matrix W, and for each point a
//! Jacobian J, so that the point's velocity is J W p. Readouts, the mouse and resting contact all use this form.

use crate::nalgebra::{Matrix3x6, Matrix6, Vector6};
use crate::{Body, Matrix3, State, Vector3};

pub(crate) struct Mechanics {
    centre: Vector3<f64>,
    inverse_mass: Matrix6<f64>,
}

/// One point of the body.
pub(crate) struct Handle {
    jacobian: Matrix3x6<f64>,
    /// The matrix J W, which takes the momenta to this point's velocity.
    response: Matrix3x6<f64>,
}

fn momenta(state: &State) -> Vector6<f64> {
    Vector6::from_iterator(state.momentum.iter().chain(&state.angular_momentum).copied())
}

fn blocks(linear: Matrix3<f64>, angular: Matrix3<f64>) -> Matrix6<f64> {
    let mut matrix = Matrix6::zeros();
    matrix.fixed_view_mut::<3, 3>(0, 0).copy_from(&linear);
    matrix.fixed_view_mut::<3, 3>(3, 3).copy_from(&angular);
    matrix
}

impl Mechanics {
    pub fn of(body: &Body, state: &State) -> Self {
        let rotation = state.orientation.to_rotation_matrix().into_inner();
        let (basis, own) = (blocks(rotation, rotation), blocks(Matrix3::identity() / body.mass, body.inverse_inertia));
        Self { centre: state.position, inverse_mass: basis * own * basis.transpose() }
    }

    pub fn kinetic_energy(&self, state: &State) -> f64 {
        0.5 * momenta(state).dot(&(self.inverse_mass * momenta(state)))
    }

    pub fn angular_velocity(&self, state: &State) -> Vector3<f64> {
        (self.inverse_mass * momenta(state)).fixed_rows::<3>(3).into()
    }

    /// The body's point that is at `point` in the world.
    pub fn handle(&self, point: Vector3<f64>) -> Handle {
        let mut jacobian = Matrix3x6::identity();
        jacobian.fixed_columns_mut::<3>(3).copy_from(&(self.centre - point).cross_matrix());
        Handle { jacobian, response: jacobian * self.inverse_mass }
    }
}

impl Handle {
    pub fn velocity(&self, state: &State) -> Vector3<f64> {
        self.response * momenta(state)
    }

    /// The matrix J W Jᵀ, which takes an impulse here to the change in this point's velocity.
    pub fn mobility(&self) -> Matrix3<f64> {
        self.response * self.jacobian.transpose()
    }

    /// Jᵀ times a force or an impulse, split into its linear and angular halves.
    pub fn generalised(&self, push: Vector3<f64>) -> [Vector3<f64>; 2] {
        let both = self.jacobian.tr_mul(&push);
        [0, 3].map(|first| both.fixed_rows::<3>(first).into())
    }

    pub fn push(&self, state: &mut State, impulse: Vector3<f64>) {
        let [linear, angular] = self.generalised(impulse);
        state.momentum += linear;
        state.angular_momentum += angular;
    }
}
