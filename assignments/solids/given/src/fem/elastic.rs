//! Assembly: the sums, over a mesh's elements, of what the rules give for one.

use authoring::{Result, ensure};

use super::block_matrix::Rows;
use super::patches::{Element, Patch, Patches};
use super::positive::{CORNER_PAIRS, Tangent};
use super::{BlockMatrix, Body};
use crate::mesh::TetMesh;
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
    mesh: &'a TetMesh,
    patches: &'a Patches,
    substance: Substance,
    /// The rest shapes, patch by patch.
    shapes: Vec<Vec<RestShape>>,
    /// The rest volumes, in the mesh's order.
    volumes: Vec<f64>,
    material: Material,
}

/// Memory that one assembly leaves for the next, so that each thread finds its part in its own cache.
#[derive(Default)]
pub struct Workspace {
    partial_blocks: Vec<Matrix3<f64>>,
    pub spare_matrix: Option<BlockMatrix>,
}

impl<'a> Elastic<'a> {
    pub fn new(rules: &'a Rules, Body { mesh, patches, .. }: &'a Body, substance: Substance) -> Self {
        let measured = parallel::map(&patches.all, |patch| {
            let shape = |element: &Element| rules.rest_shape(&element.corners(&mesh.vertices));
            let shapes = Vec::from_iter(patch.elements.iter().map(shape));
            let volumes = patch.elements.iter().zip(&shapes).map(|(element, shape)| (element.index, shape.volume));
            (Vec::from_iter(volumes), shapes)
        });
        let mut volumes = vec![0.0; mesh.tetrahedra.len()];
        for &(index, volume) in measured.iter().flat_map(|(volumes, _)| volumes) {
            volumes[index] = volume;
        }
        let shapes = measured.into_iter().map(|(_, shapes)| shapes).collect();
        let material = rules.material(substance.young, substance.poisson);
        Self { rules, mesh, patches, substance, shapes, volumes, material }
    }

    pub fn masses(&self) -> Result<Vec<f64>> {
        let count = self.mesh.vertices.len();
        let masses = self.rules.masses(count, &self.mesh.tetrahedra, &self.volumes, self.substance.density);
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
        let of_patch =
            |patch| self.deformations(patch, positions).map(|(_, shape, f)| shape.volume * density(&f)).sum();
        parallel::map::<_, f64>(0..self.shapes.len(), of_patch).iter().sum()
    }

    pub fn forces(&self, positions: &[Vector3<f64>]) -> Vec<Vector3<f64>> {
        let partial_forces = parallel::map(self.patches.all.iter().enumerate(), |(index, patch)| {
            let mut sums = vec![Vector3::zeros(); patch.vertices.len()];
            for (element, shape, f) in self.deformations(index, positions) {
                let stress = match self.substance.elasticity {
                    Elasticity::NeoHookean => self.rules.stress(&f, self.material),
                    Elasticity::Corotated => self.rules.corotated_stress(&f, &self.rules.polar(&f), self.material),
                };
                for (&place, force) in element.places.iter().zip(&self.rules.forces(&stress, shape)) {
                    sums[usize::from(place)] += force;
                }
            }
            sums
        });
        let mut totals = vec![Vector3::zeros(); positions.len()];
        for (patch, sums) in self.patches.all.iter().zip(&partial_forces) {
            patch.vertices.iter().zip(sums).for_each(|(&vertex, sum)| totals[vertex] += sum);
        }
        totals
    }

    /// The second derivative of the energy, with each element's part made positive semidefinite.
    ///
    /// `add_loads` is given each piece of the matrix once the elements' blocks are in it.
    pub(super) fn stiffness(
        &self,
        positions: &[Vector3<f64>],
        workspace: &mut Workspace,
        add_loads: impl Fn(&mut Rows) + Sync,
    ) -> BlockMatrix {
        let Workspace { partial_blocks, spare_matrix } = workspace;
        partial_blocks.resize(self.patches.blocks(), Matrix3::zeros());
        let mut rest = &mut partial_blocks[..];
        let blocks_of = |patch: &Patch| rest.split_off_mut(..patch.blocks.len()).expect("there is room for all");
        parallel::for_each(self.patches.all.iter().map(blocks_of).enumerate(), |(patch, blocks)| {
            self.sum_patch(patch, positions, blocks)
        });
        let mut matrix = spare_matrix.take().unwrap_or_else(|| BlockMatrix::zeros(self.patches.pattern.clone()));
        parallel::for_each(matrix.pieces(), |mut rows| {
            rows.fill(|row, column, slot| {
                let sum = self.patches.sum(slot, partial_blocks);
                if row <= column { sum } else { sum.transpose() }
            });
            add_loads(&mut rows);
        });
        matrix
    }

    /// Sets one patch's partial blocks.
    fn sum_patch(&self, patch: usize, positions: &[Vector3<f64>], sums: &mut [Matrix3<f64>]) {
        let (rules, material) = (self.rules, self.material);
        sums.fill(Matrix3::zeros());
        for (element, shape, f) in self.deformations(patch, positions) {
            let rotation = (self.substance.elasticity == Elasticity::Corotated).then(|| rules.polar(&f));
            let tangent = Tangent::positive(&f, |df| match &rotation {
                None => shape.volume * rules.differential(&f, df, material),
                Some(rotation) => shape.volume * rules.corotated_differential(&f, rotation, df, material),
            });
            let blocks = tangent.blocks([0, 1, 2].map(|row| shape.inverse_edges.row(row).transpose()));
            for ((&[a, b], &place), block) in CORNER_PAIRS.iter().zip(&element.blocks).zip(&blocks) {
                if element.vertices[a] <= element.vertices[b] {
                    sums[usize::from(place)] += block;
                } else {
                    sums[usize::from(place)] += block.transpose();
                }
            }
        }
    }

    /// The greatest size that any element's F has. It is √3 at rest.
    pub fn greatest_deformation(&self, positions: &[Vector3<f64>]) -> f64 {
        let of_patch = |patch| self.deformations(patch, positions).map(|(.., f)| f.norm()).fold(0.0, f64::max);
        parallel::map(0..self.shapes.len(), of_patch).into_iter().fold(0.0, f64::max)
    }

    /// Each element of a patch, with its rest shape and its F.
    fn deformations(
        &self,
        patch: usize,
        positions: &[Vector3<f64>],
    ) -> impl Iterator<Item = (&Element, &RestShape, Matrix3<f64>)> {
        let elements = self.patches.all[patch].elements.iter().zip(&self.shapes[patch]);
        elements.map(|(element, shape)| (element, shape, self.rules.deformation(&element.corners(positions), shape)))
    }
}
