//! Balls and the other instanced shapes.

use numerics::nalgebra::{Matrix4, UnitQuaternion, Vector3};

use super::picture::{Batch, Instance, Sprite};
use super::{Canvas, Color, Point, Shape};

impl Canvas {
    /// A lit sphere in 3D, a rimmed disc in 2D. For thousands, use [`sprite`](Self::sprite).
    pub fn ball(&mut self, centre: impl Point, radius: f64, color: Color) {
        if self.camera().is_flat() {
            let diameter = 2.0 * radius / self.pixel_at(centre);
            self.dot(centre, diameter, color.mix(Color([0, 0, 0, color.0[3]]), 0.35));
            self.dot(centre, diameter - (diameter / 4.0).min(4.0), color);
        } else {
            self.solid(Shape::Sphere, Matrix4::new_scaling(radius).append_translation(&centre.xyz()), color);
        }
    }

    /// A small shaded ball that is cheap enough for crowds.
    #[inline]
    pub fn sprite(&mut self, centre: impl Point, radius: f64, color: Color) {
        let centre = self.place(centre);
        if self.pick_ray().is_some() {
            self.offer_ball(centre, radius);
        }
        let sprite = Sprite { centre: centre.cast().into(), radius: radius as f32, color: self.tint(color) };
        match self.batch(|batch| matches!(batch, Batch::Sprites(_))) {
            Some(Batch::Sprites(sprites)) => sprites.push(sprite),
            _ => self.batches().push(Batch::Sprites(vec![sprite])),
        }
    }

    /// A box along the axes. Turn it with [`transformed`](Self::transformed).
    pub fn cuboid(&mut self, centre: impl Point, size: impl Point, color: Color) {
        self.solid(
            Shape::Cube,
            Matrix4::new_nonuniform_scaling(&(size.xyz() / 2.0)).append_translation(&centre.xyz()),
            color,
        );
    }

    pub fn tube(&mut self, from: impl Point, to: impl Point, radius: f64, color: Color) {
        self.solid(Shape::Cylinder, spanning(from.xyz(), to.xyz(), radius), color);
    }

    pub fn cone(&mut self, base: impl Point, tip: impl Point, radius: f64, color: Color) {
        self.solid(Shape::Cone, spanning(base.xyz(), tip.xyz(), radius), color);
    }

    /// A lit arrow whose shaft has this `radius`. Unlike [`arrow`](Self::arrow), it looks right where it leaves a body.
    pub fn solid_arrow(&mut self, from: impl Point, vector: impl Point, radius: f64, color: Color) {
        let (from, vector) = (from.xyz(), vector.xyz());
        let neck = from + vector - (vector / 2.0).cap_magnitude(8.0 * radius);
        if neck != from {
            self.tube(from, neck, radius, color);
            self.cone(neck, from + vector, 2.8 * radius, color);
        }
    }

    pub fn solid(&mut self, shape: Shape, matrix: Matrix4<f64>, color: Color) {
        let (matrix, color) = (self.transform.map_or(matrix, |outer| outer * matrix), self.tint(color));
        let column = |index: usize| matrix.column(index).xyz();
        let bounding_radius = || (0..3).map(|index| column(index).norm()).sum::<f64>();
        if self.pick_ray().is_some_and(|ray| ray.gap_to(column(3)) <= bounding_radius()) {
            let (mesh, _) = shape.mesh(16);
            self.offer_triangles(mesh.corners().map(|corners| corners.map(|corner| (matrix * corner.push(1.0)).xyz())));
        }
        if self.pick_ray().is_some() {
            self.offer_ball(column(3), 0.0);
        }
        let instance = Instance { columns: [0, 1, 2, 3].map(|index| column(index).cast().into()), color };
        let opaque = color.is_opaque();
        match self
            .batch(|batch| matches!(batch, Batch::Solids { shape: s, opaque: o, .. } if (*s, *o) == (shape, opaque)))
        {
            Some(Batch::Solids { instances, .. }) => instances.push(instance),
            _ => self.batches().push(Batch::Solids { shape, opaque, instances: vec![instance] }),
        }
    }
}

/// Takes a round [`Shape`] to one of `radius` that runs from `from` to `to`.
fn spanning(from: Vector3<f64>, to: Vector3<f64>, radius: f64) -> Matrix4<f64> {
    let turn = UnitQuaternion::rotation_between(&Vector3::y(), &(to - from))
        .unwrap_or_else(|| UnitQuaternion::from_axis_angle(&Vector3::x_axis(), std::f64::consts::PI));
    let size = Vector3::new(radius, (to - from).norm() / 2.0, radius);
    (turn.to_homogeneous() * Matrix4::new_nonuniform_scaling(&size)).append_translation(&((from + to) / 2.0))
}
