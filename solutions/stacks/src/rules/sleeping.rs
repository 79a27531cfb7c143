//! Extra credit: leaving alone what has come to rest.

use given::*;

/// For each body, whether it sleeps in this step.
///
/// `links` are the pairs that touch or are jointed, in any order and either way round. An island is a set of bodies
/// that links join, never by way of a fixed body. It sleeps if each of its bodies has been still for at least `delay`.
/// A fixed body is in no island, and what you return for it is ignored. See "Sleeping".
pub fn asleep(bodies: &[Rest], links: &[(usize, usize)], delay: f64) -> Vec<bool> {
    // SOLUTION(sleeping): find the islands, and keep awake each one that has a restless body.
    let mut parent: Vec<usize> = (0..bodies.len()).collect();
    let root = |parent: &mut [usize], mut body: usize| {
        while parent[body] != body {
            parent[body] = parent[parent[body]];
            body = parent[body];
        }
        body
    };
    for &(i, j) in links.iter().filter(|&&(i, j)| !bodies[i].is_fixed && !bodies[j].is_fixed) {
        let (first, second) = (root(&mut parent, i), root(&mut parent, j));
        parent[second] = first;
    }
    let mut island_sleeps = vec![true; bodies.len()];
    for (index, body) in bodies.iter().enumerate() {
        island_sleeps[root(&mut parent, index)] &= body.still_for >= delay;
    }
    (0..bodies.len()).map(|index| island_sleeps[root(&mut parent, index)]).collect()
    // END SOLUTION
}
