//! The order of the links, and of each one's ends, is the student's choice, so laws alone decide.

use std::collections::BTreeSet;

use grading::prelude::*;

use crate::{Lattice, Link, Rules};

pub fn tasks() -> Vec<Task<Rules>> {
    vec![jelly()]
}

const HINTS: &[&str] = &[
    "Two particles share a cell when none of their three coordinates differs by more than 1. An inner one has 26 such.",
    "Loop over the particles, and for each over its neighbours, staying inside the lattice. A `usize` cannot be −1.",
    "That meets every pair twice, and each particle once with itself. Keep a pair only if its numbers are in order.",
    "Measure each rest length between the two `positions`. Start from `Vec::new()`, and `push` each link.",
];

/// The kinds of spring, in order of how many coordinates differ between their ends.
const KINDS: [&str; 3] = ["along edges", "across faces", "through the middles of cells"];

fn lattices(random: &mut Random) -> Vec<Lattice> {
    let lattice = |counts| {
        let cell: Vector3<f64> = random.vector(0.4..0.8);
        Lattice::new(counts, |place| (place + random.vector(-0.1..0.1)).component_mul(&cell))
    };
    [[2, 2, 2], [4, 2, 3], [2, 3, 2]].map(lattice).into()
}

fn jelly() -> Task<Rules> {
    let check = |name, points, law: fn(&Lattice, &[Link], &mut Verdict)| {
        Check::new(name, points, lattices, |rules: &Rules, lattice| rules.jelly(lattice))
            .example(Lattice::new([2; 3], |place| 2.0 * place))
            .law(move |lattice, rows, verdict| {
                let count = lattice.positions.len();
                let stray = rows[0].iter().flat_map(|link| link.ends).find(|&end| end >= count);
                verdict.diagnosed(
                    "No pair gets through your loops. Look at the ends of each range, and at each test.",
                    |verdict| {
                        verdict.require(!rows[0].is_empty(), "There are no links.");
                    },
                );
                match stray {
                    Some(end) => {
                        verdict.require(false, format_args!("A link ends at {end}; the last is {}.", count - 1))
                    }
                    None => law(lattice, &rows[0], verdict),
                }
            })
            .drawn(|lattice, links| draw(lattice, links))
    };
    Task::required("jelly", HINTS)
        .check(check("complete", 5, complete))
        .check(check("nothing-more", 2, nothing_more))
        .check(check("relaxed", 3, relaxed))
}

/// How far apart a link's ends are in the lattice, along each axis.
fn reach(lattice: &Lattice, [a, b]: [usize; 2]) -> Vector3<usize> {
    lattice.place(a).zip_map(&lattice.place(b), usize::abs_diff)
}

fn unordered(&Link { ends: [a, b], .. }: &Link) -> [usize; 2] {
    [a.min(b), a.max(b)]
}

fn complete(lattice: &Lattice, links: &[Link], verdict: &mut Verdict) {
    let pairs: BTreeSet<_> = links.iter().map(unordered).collect();
    let reaches: Vec<_> = pairs.into_iter().map(|pair| reach(lattice, pair)).filter(|reach| reach.max() == 1).collect();
    let ([x, y, z], [i, j, k]) = (lattice.counts, lattice.counts.map(|count| count - 1));
    let expected = [i * y * z + x * j * z + x * y * k, 2 * (i * j * z + i * y * k + x * j * k), 4 * i * j * k];
    for (differing, (kind, expected)) in (1..).zip(KINDS.into_iter().zip(expected)) {
        let found = reaches.iter().filter(|reach| reach.sum() == differing).count();
        let cause = if found == 0 {
            format!("Your loops never reach the springs {kind}. Which steps between particles do they try?")
        } else {
            format!(
                "You have only some of the springs {kind}. Look at steps that go down an axis, and at the far sides."
            )
        };
        verdict.diagnosed(&cause, |verdict| {
            verdict.require(found == expected, format_args!("There are {found} springs {kind}; expected {expected}."));
        });
    }
}

fn nothing_more(lattice: &Lattice, links: &[Link], verdict: &mut Verdict) {
    let mut seen = BTreeSet::new();
    for pair @ [a, b] in links.iter().map(unordered) {
        verdict.diagnosed("A loop over neighbours also meets the particle itself.", |verdict| {
            verdict.require(a != b, format_args!("Particle {a} is joined to itself."));
        });
        verdict.diagnosed("Look at how far your loops reach, and at how you number a particle.", |verdict| {
            verdict
                .require(reach(lattice, pair).max() <= 1, format_args!("{a} and {b} are joined, but share no cell."));
        });
        verdict.diagnosed("A loop over neighbours meets each pair from both of its ends.", |verdict| {
            verdict
                .require(seen.insert(pair), format_args!("{a} and {b} are joined twice, which doubles the stiffness."));
        });
    }
}

fn relaxed(lattice: &Lattice, links: &[Link], verdict: &mut Verdict) {
    for &Link { ends: [a, b], rest_length } in links {
        let apart = lattice.positions[a].metric_distance(&lattice.positions[b]);
        let cause = if (rest_length - apart * apart).abs() < 1e-4 {
            "Your rest length is the square of the distance."
        } else {
            "Your rest length is not the distance between the link's own two `positions`."
        };
        verdict.diagnosed(cause, |verdict| {
            verdict.near(format_args!("The rest length from {a} to {b}"), rest_length, apart, Tolerance::FIVE_DIGITS);
        });
    }
}

fn draw(lattice: &Lattice, links: &[Link]) -> Figure {
    let caption =
        "Your springs: orange along edges, green across faces, and pink through cells. A missing one is pale.";
    let mut figure = Figure::space(caption);
    for (number, &position) in lattice.positions.iter().enumerate() {
        figure.dot(position, &number.to_string(), Color::INK);
    }
    for [a, b] in links.iter().map(unordered).collect::<BTreeSet<_>>() {
        if let (Some(&from), Some(&to)) = (lattice.positions.get(a), lattice.positions.get(b)) {
            figure.line([from, to], "", Color::nth(reach(lattice, [a, b]).sum()));
        }
    }
    figure
}
