//! Assembly: the sums, over a mesh's elements, of what the rules give for one.

use authoring::{Result, ensure};

use super::positive::Tangent;
use super::{BlockMatrix, Body};
use crate::{Material, Matrix3, RestShape, Rules, Vector3};

authoring::choice! {
    pub enum Elasticity { NeoHookean = "neo-hookean", Corotated = "corotated" }
}

/// What a body is made of.
#[derive(Debug, Clone, Copy, PartialEq)]
pub struct Substance {
    pub elasticity: Elasticity,
    pub young: f64,
    pub poisson: f64,
    pub density: f64,
}

/// A body's elastic energy, as a function of where its vertices are.
pub struct Elastic<'a> {
    rules: &'a Rules,
    body: &'a Body,
    substance: Substance,
    shapes: Vec<RestShape>,
    material: Material,
}

impl<'a> Elastic<'a> {
    pub fn new(rules: &'a Rules, body: &'a Body, substance: Substance) -> Self {
        let shapes = body.mesh.corners(&body.mesh.vertices).map(|corners| rules.rest_shape(&corners)).collect();
        Self { rules, body, substance, shapes, material: rules.material(substance.young, substance.poisson) }
    }

    pub fn masses(&self) -> Result<Vec<f64>> {
        let (mesh, volumes) = (&self.body.mesh, Vec::from_iter(self.shapes.iter().map(|shape| shape.volume)));
        let count = mesh.vertices.len();
        let masses = self.rules.masses(count, &mesh.tetrahedra, &volumes, self.substance.density);
        ensure!(masses.len() == count, "the rule `masses` gave {} masses for {count} vertices", masses.len());
        ensure!(
            masses.iter().all(|&mass| mass > 0.0),
            "a vertex has a mass of zero or less; look at the rules `rest-shape` and `masses`"
        );
        Ok(masses)
    }

    pub fn energy(&self, positions: &[Vector3<f64>]) -> f64 {
        let density = |f: &Matrix3<f64>| match self.substance.elasticity {
            Elasticity::NeoHookean => self.rules.energy(f, self.material),
            Elasticity::Corotated => self.rules.corotated_energy(f, &self.rules.polar(f), self.material),
        };
        self.deformations(positions).map(|(shape, f)| shape.volume * density(&f)).sum()
    }

    pub fn forces(&self, positions: &[Vector3<f64>]) -> Vec<Vector3<f64>> {
        let mut totals = vec![Vector3::zeros(); positions.len()];
        for ((shape, f), tetrahedron) in self.deformations(positions).zip(&self.body.mesh.tetrahedra) {
            let stress = match self.substance.elasticity {
                Elasticity::NeoHookean => self.rules.stress(&f, self.material),
                Elasticity::Corotated => self.rules.corotated_stress(&f, &self.rules.polar(&f), self.material),
            };
            for (&vertex, force) in tetrahedron.iter().zip(self.rules.forces(&stress, shape)) {
                totals[vertex] += force;
            }
        }
        totals
    }

    /// The second derivative of the energy, with each element's part made positive semidefinite.
    pub fn stiffness(&self, positions: &[Vector3<f64>]) -> BlockMatrix {
        let (rules, material) = (self.rules, self.material);
        let mut matrix = BlockMatrix::zeros(self.body.pattern.clone());
        for ((shape, f), slots) in self.deformations(positions).zip(&self.body.slots) {
            let rotation = (self.substance.elasticity == Elasticity::Corotated).then(|| rules.polar(&f));
            let tangent = Tangent::positive(&f, |df| match &rotation {
                None => shape.volume * rules.differential(&f, df, material),
                Some(rotation) => shape.volume * rules.corotated_differential(&f, rotation, df, material),
            });
            let gradients = [0, 1, 2].map(|row| shape.inverse_edges.row(row).transpose());
            tangent.for_each_block(gradients, |a, b, block| matrix.blocks[slots[a][b]] += block);
        }
        matrix
    }

    /// The greatest size that any element's F has. It is √3 at rest.
    pub fn greatest_deformation(&self, positions: &[Vector3<f64>]) -> f64 {
        self.deformations(positions).map(|(_, f)| f.norm()).fold(0.0, f64::max)
    }

    fn deformations(&self, positions: &[Vector3<f64>]) -> impl Iterator<Item = (&RestShape, Matrix3<f64>)> {
        let elements = self.body.mesh.corners(positions).zip(&self.shapes);
        elements.map(|(corners, shape)| (shape, self.rules.deformation(&corners, shape)))
    }
}
