//! Cuts a large sheet into bands of rows, which threads can share.
//!
//! A band has every spring that ends on one of its particles, in the student's order. So `spring-forces` gives those
//! particles the same forces, to the bit, as it would in the whole sheet. A spring across a seam is worked out twice.

use std::ops::Range;

use authoring::prelude::*;

use super::loads::Load;
use crate::{Fabric, Rules, Spring};

pub struct Band {
    /// The particles whose forces it finds.
    own: Range<usize>,
    /// Those, and the particles at the other ends of their springs.
    reach: Range<usize>,
    /// Their ends are counted from the start of the reach.
    springs: Vec<Spring>,
}

/// How many particles each band has, except perhaps the last. Narrower bands would lose too much at their seams.
pub fn size(side: usize) -> usize {
    let bands = match side {
        ..48 => 1,
        48..96 => 4,
        96.. => 8,
    };
    side * side.div_ceil(bands)
}

pub fn cut(side: usize, springs: &[Spring]) -> Vec<Band> {
    let band = |own: Range<usize>| {
        let touching = springs.iter().filter(|spring| spring.ends.iter().any(|end| own.contains(end)));
        let ends = touching.clone().flat_map(|spring| spring.ends);
        let reach = ends.fold(own.clone(), |reach, end| reach.start.min(end)..reach.end.max(end + 1));
        let springs = touching.map(|spring| Spring { ends: spring.ends.map(|end| end - reach.start), ..*spring });
        Band { springs: springs.collect(), own: own.clone(), reach }
    };
    parallel::ranges(side * side, size(side)).map(band).collect()
}

impl Band {
    /// Fills `out` with the accelerations of the band's own particles. The other lists are for the whole sheet.
    pub fn accelerate(
        &self,
        rules: &Rules,
        fabric: &Fabric,
        motion: [&[[f64; 3]]; 2],
        loads: &[Load],
        out: &mut [[f64; 3]],
    ) -> Result<()> {
        let Self { own, reach, springs } = self;
        let [positions, velocities]: [Vec<_>; 2] =
            motion.map(|all| all[reach.clone()].iter().map(|&[x, y, z]| Vector3::new(x, y, z)).collect());
        let forces = rules.spring_forces(&positions, &velocities, springs, fabric);
        let (found, count) = (forces.len(), reach.len());
        ensure!(found == count, "the rule `spring-forces` returned {found} forces for {count} particles");
        for ((out, force), load) in out.iter_mut().zip(&forces[own.start - reach.start..]).zip(&loads[own.clone()]) {
            let acceleration = (force + load.force) * load.inverse_mass;
            *out = [acceleration.x, acceleration.y, acceleration.z];
        }
        Ok(())
    }
}
