use grading::prelude::*;

use crate::{Rest, Rules};

const HINTS: &[&str] = &[
    "Turn it round: a restless body is awake, and so is every body that can be reached from it along links.",
    "List each body's neighbours, both ways round, leaving out any link to a fixed body.",
    "Put the restless bodies on a stack. Take one off, and wake and push each neighbour that is still asleep. \
     Union-find \
     works too.",
];

const FIXED: Rest = Rest { is_fixed: true, still_for: 0.0 };

#[derive(Serialize, Deserialize)]
struct Case {
    delay: f64,
    links: Vec<(usize, usize)>,
    bodies: Vec<Rest>,
}

fn still_for(time: f64) -> Rest {
    Rest { is_fixed: false, still_for: time }
}

/// Three chains of four bodies and two loners, numbered at random. One chain has no restless body, nor has one loner.
fn chains(random: &mut Random, on_a_floor: bool) -> Case {
    let (delay, mut names) = (random.range(0.4..0.8), Vec::new());
    (0..15).for_each(|name| names.insert(random.index(0..name + 1), name));
    let mut bodies = vec![FIXED; 15];
    for (place, &name) in names[..14].iter().enumerate() {
        bodies[name] = still_for(delay * random.range(if [0, 7, 12].contains(&place) { 0.2..0.8 } else { 1.3..2.0 }));
    }
    let mut links = vec![(2, 3), (0, 1), (2, 1), (4, 5), (6, 5), (7, 6), (8, 9), (10, 9), (10, 11), (11, 8)];
    if on_a_floor {
        links.extend([(14, 0), (8, 14), (14, 13), (12, 14)]);
    }
    Case { delay, links: links.iter().map(|&(i, j)| (names[i], names[j])).collect(), bodies }
}

pub fn tasks() -> Vec<Task<Rules>> {
    let probe = |rules: &Rules, Case { delay, links, bodies }: &Case| -> Vec<bool> {
        let is_fixed = |index: usize| bodies.get(index).is_some_and(|body| body.is_fixed);
        rules
            .sleeping(bodies, links, *delay)
            .iter()
            .enumerate()
            .map(|(index, &asleep)| asleep && !is_fixed(index))
            .collect()
    };
    let example =
        |bodies: &[Rest], links: &[(usize, usize)]| Case { delay: 0.5, links: links.into(), bodies: bodies.into() };
    let [restless, just_still, still] = [0.25, 0.5, 2.0].map(still_for);
    let task = Task::extra_credit("sleeping", HINTS)
        .check(
            Check::new("islands", 3, several(3, |random| chains(random, false)), probe)
                .example(example(&[restless, still, still, still], &[(1, 2), (0, 1)]))
                .snapshot(Tolerance::FIVE_DIGITS),
        )
        .check(
            Check::new("floor", 2, several(3, |random| chains(random, true)), probe)
                .example(example(&[FIXED, just_still], &[(0, 1)]))
                .example(example(&[FIXED, restless, still], &[(0, 1), (0, 2)]))
                .covers("when islands share a fixed body, or a body has been still for exactly `delay`")
                .snapshot(Tolerance::FIVE_DIGITS),
        );
    vec![task]
}
