//! Task 12: a network of springs. See "The jelly".

use given::*;

/// The springs of a jelly, in any order: one between every two particles that are corners of the same lattice cell.
///
/// Along the three axes there are `lattice.counts[0]`, `[1]` and `[2]` particles, at least two each way. A `Link` holds
/// the numbers of its two `ends`, from `lattice.number(x, y, z)`, and a `rest_length` that leaves it relaxed where they
/// now stand, at `lattice.positions[number]`. The cells need not be cubes, nor all alike.
pub fn jelly(lattice: &Lattice) -> Vec<Link> {
    // SOLUTION(jelly): join each particle to its neighbours along edges, across faces and through cells, once each.
    let [wide, high, deep] = lattice.counts;
    let around = |place: usize, count: usize| place.saturating_sub(1)..count.min(place + 2);
    let mut network = Vec::new();
    for (x, y, z) in (0..wide * high * deep).map(|n| (n % wide, n / wide % high, n / wide / high)) {
        for near_x in around(x, wide) {
            for near_y in around(y, high) {
                for near_z in around(z, deep) {
                    let (here, there) = (lattice.number(x, y, z), lattice.number(near_x, near_y, near_z));
                    if here < there {
                        let span = lattice.positions[there] - lattice.positions[here];
                        network.push(Link { ends: [here, there], rest_length: span.norm() });
                    }
                }
            }
        }
    }
    network
    // END SOLUTION
}
