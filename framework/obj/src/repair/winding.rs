//! The connected parts of a mesh, and the winding that their triangles should share.

use numerics::topology::Edges;

/// Triangles that are connected across edges where exactly two meet.
pub struct Patch {
    /// Each triangle's number, and whether it winds against the first.
    pub members: Vec<(usize, bool)>,
    /// Whether it has two sides, as a Möbius strip has not.
    pub is_orientable: bool,
}

pub fn patches(triangles: &[[usize; 3]]) -> Vec<Patch> {
    // For each side, the triangle across it and whether that winds against its own.
    let mut across = vec![None; 3 * triangles.len()];
    for sides in Edges::new(triangles).iter() {
        if let [one, other] = sides {
            let winds_against = one.is_ascending == other.is_ascending;
            across[one.index] = Some((other.triangle(), winds_against));
            across[other.index] = Some((one.triangle(), winds_against));
        }
    }
    let (mut is_against, mut patches) = (vec![None; triangles.len()], Vec::new());
    for seed in 0..triangles.len() {
        if is_against[seed].is_some() {
            continue;
        }
        let (mut patch, mut waiting) = (Patch { members: Vec::new(), is_orientable: true }, vec![(seed, false)]);
        while let Some((triangle, against)) = waiting.pop() {
            if let Some(earlier) = is_against[triangle] {
                patch.is_orientable &= earlier == against;
                continue;
            }
            is_against[triangle] = Some(against);
            patch.members.push((triangle, against));
            let neighbours = across[3 * triangle..][..3].iter().flatten();
            waiting.extend(neighbours.map(|&(next, winds_against)| (next, against != winds_against)));
        }
        patches.push(patch);
    }
    patches
}

/// Turns over the triangles that wind against most of their part, and returns how many there were.
pub fn wind_alike(triangles: &mut [[usize; 3]]) -> usize {
    let mut turned = 0;
    for Patch { members, .. } in patches(triangles).iter().filter(|patch| patch.is_orientable) {
        let are_most_against = 2 * members.iter().filter(|(_, is_against)| *is_against).count() > members.len();
        for &(triangle, _) in members.iter().filter(|(_, is_against)| *is_against != are_most_against) {
            triangles[triangle].swap(1, 2);
            turned += 1;
        }
    }
    turned
}
