//! Extends the water's velocity a little way into air and solids, where particles near the edge will sample it.
//!
//! Otherwise those would be slowed by the zeros in a wall, or pulled down by air that no pressure holds up.

use crate::grid::Domain;
use crate::{Field, Stagger, Velocity};

const LAYERS: u8 = 2;

/// For each component, the faces to be filled in, from the nearest to the water outwards.
pub struct Extension([Vec<Target>; 2]);

struct Target {
    face: (usize, usize),
    /// Its neighbours that are nearer to the water.
    sources: [Option<(usize, usize)>; 4],
}

impl Extension {
    pub fn of(domain: &Domain) -> Self {
        Self([Stagger::XFace, Stagger::YFace].map(|stagger| targets(domain, stagger)))
    }

    pub fn apply(&self, velocity: &mut Velocity, domain: &Domain) {
        for (component, targets) in velocity.components_mut().into_iter().zip(&self.0) {
            let axis = component.stagger.axis();
            for &Target { face, sources } in targets {
                let values = sources.iter().flatten().map(|&source| component[source]);
                let mean = values.clone().sum::<f64>() / values.count() as f64;
                // Air may leave a solid, but not enter it.
                let solids =
                    cells_beside(component, face).map(|cells| cells.map(|cell| domain.solid_velocity(cell, axis)));
                component[face] = match solids {
                    Some([Some(solid), None]) => mean.max(solid),
                    Some([None, Some(solid)]) => mean.min(solid),
                    _ => mean,
                };
            }
        }
    }
}

fn targets(domain: &Domain, stagger: Stagger) -> Vec<Target> {
    // A face's layer is its distance from one that touches water.
    let mut layers = Field::filled(stagger, domain.cells(), domain.materials().dx, u8::MAX);
    let mut front = Vec::new();
    for j in 1..domain.footprint().height() {
        for i in domain.footprint().faces(stagger.axis(), j) {
            let first = if stagger == Stagger::XFace { (i - 1, j) } else { (i, j - 1) };
            if domain.is_fluid(first) || domain.is_fluid((i, j)) {
                layers[(i, j)] = 0;
                front.push((i, j));
            }
        }
    }
    let mut targets = Vec::new();
    for layer in 1..=LAYERS {
        for from in std::mem::take(&mut front) {
            for face in neighbours(&layers, from).into_iter().flatten() {
                if layers[face] == u8::MAX {
                    layers[face] = layer;
                    let sources =
                        neighbours(&layers, face).map(|source| source.filter(|&source| layers[source] < layer));
                    targets.push(Target { face, sources });
                    front.push(face);
                }
            }
        }
    }
    targets
}

#[inline]
fn neighbours(faces: &Field<u8>, (i, j): (usize, usize)) -> [Option<(usize, usize)>; 4] {
    let within = |(i, j): (usize, usize)| (i < faces.columns && j < faces.rows).then_some((i, j));
    [within((i.wrapping_sub(1), j)), within((i + 1, j)), within((i, j.wrapping_sub(1))), within((i, j + 1))]
}

/// The two cells that an inner face lies between.
fn cells_beside(faces: &Field, (i, j): (usize, usize)) -> Option<[(usize, usize); 2]> {
    faces.is_inner(i, j).then(|| [if faces.stagger == Stagger::XFace { (i - 1, j) } else { (i, j - 1) }, (i, j)])
}
