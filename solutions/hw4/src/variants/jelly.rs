use authoring::{Variant, variants};
use given::*;

use crate::rules::jelly::jelly;

pub fn variants() -> Vec<Variant<Rules>> {
    variants! { "jelly", jelly:
        ("edges only", "A square of four springs folds flat without stretching any. It needs diagonals.") =>
            |lattice| only(lattice, |step| step.abs().sum() == 1.0);
        ("no springs through the cells", "Opposite corners of a cell share it too.") =>
            |lattice| only(lattice, |step| step.abs().sum() < 3.0);
        ("diagonals that only go forward", "A face has two diagonals. One goes up an axis and down another.") =>
            |lattice| only(lattice, |step| step.min() >= 0.0);
        ("every spring twice", "Each pair is met once from each end. Keep one of the two.") =>
            |lattice| jelly(lattice).into_iter().flat_map(|link| [link, link]).collect();
        ("one rest length for all", "A diagonal is longer than an edge. Measure each spring.") => |lattice| {
            let rest_length = (lattice.positions[1] - lattice.positions[0]).norm();
            jelly(lattice).into_iter().map(|link| Link { rest_length, ..link }).collect()
        };
        ("by trying every pair") => |lattice| {
            let pairs = (0..lattice.positions.len()).flat_map(|a| (0..a).map(move |b| [a, b]));
            let link = |ends @ [a, b]: [usize; 2]| Link {
                ends,
                rest_length: (lattice.positions[a] - lattice.positions[b]).norm(),
            };
            pairs.filter(|&ends| offset(lattice, ends).amax() == 1.0).map(link).collect()
        };
    }
}

/// The step through the lattice from one end of a link to the other.
fn offset(lattice: &Lattice, ends: [usize; 2]) -> Vector3<f64> {
    let [nx, ny, _] = lattice.counts;
    let [from, to] = ends.map(|number| Vector3::new(number % nx, number / nx % ny, number / nx / ny).cast::<f64>());
    to - from
}

fn only(lattice: &Lattice, keep: impl Fn(Vector3<f64>) -> bool) -> Vec<Link> {
    jelly(lattice).into_iter().filter(|link| keep(offset(lattice, link.ends))).collect()
}
