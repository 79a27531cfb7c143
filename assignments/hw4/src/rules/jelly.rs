//! Task 12: a network of springs. See "The jelly".

use given::*;

/// The springs of a jelly, in any order: one between every two particles that are corners of the same lattice cell.
///
/// Along the three axes there are `lattice.counts[0]`, `[1]` and `[2]` particles, at least two each way. A `Link` holds
/// the numbers of its two `ends`, from `lattice.number(x, y, z)`, and a `rest_length` that leaves it relaxed where they
/// now stand, at `lattice.positions[number]`. The cells need not be cubes, nor all alike.
pub fn jelly(lattice: &Lattice) -> Vec<Link> {
    // TODO(jelly): join each particle to its neighbours along edges, across faces and through cells, once each.
    todo!("jelly")
}
