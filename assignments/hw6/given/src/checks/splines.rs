//! The Catmull-Rom cubic on one segment.

use grading::prelude::*;

use crate::Rules;

pub fn tasks() -> Vec<Task<Rules>> {
    vec![catmull_rom()]
}

#[derive(Serialize, Deserialize)]
struct Sample {
    values: [f64; 4],
    u: f64,
}

#[derive(Serialize, Deserialize)]
struct TwoSegments {
    values: [f64; 5],
}

/// The step in u between the samples beside a joint.
const SPACING: f64 = 0.125;
const CORNER: &str =
    "Your curve reaches the key, but arrives at one slope and leaves at another. Look at the tangents.";

/// Samples that lead away from the middle key, in the segment on each side of it.
#[derive(Serialize, Deserialize)]
struct Joint {
    before: [f64; 4],
    after: [f64; 4],
}

fn catmull_rom() -> Task<Rules> {
    const HINTS: &[&str] = &[
        "The curve is the one cubic in u with the right value and the right slope at both ends: four conditions, four coefficients.",
        "The slope at a key is that of the chord between its two neighbours. They are two units of u apart.",
        "Write a + b·u + c·u² + d·u³. u = 0 gives a and b at once; the value and slope at u = 1 give two linear equations for c and d.",
    ];
    // Keys that zigzag, so that no wrong curve comes close by chance.
    fn values<const N: usize>(random: &mut Random) -> [f64; N] {
        std::array::from_fn(|index| random.range(0.4..1.2) * if index % 3 == 0 { -1.0 } else { 1.0 })
    }
    let samples = |at: fn(&mut Random) -> Vec<f64>| {
        move |random: &mut Random| {
            let curves = several(3, values)(random);
            curves.into_iter().flat_map(|values| at(random).into_iter().map(move |u| Sample { values, u })).collect()
        }
    };
    let sample = |rules: &Rules, case: &Sample| rules.catmull_rom(case.values, case.u);
    let joint = |rules: &Rules, &TwoSegments { values: [a, b, c, d, e] }: &TwoSegments| Joint {
        before: [0.0, 1.0, 2.0, 3.0].map(|steps| rules.catmull_rom([a, b, c, d], 1.0 - steps * SPACING)),
        after: [0.0, 1.0, 2.0, 3.0].map(|steps| rules.catmull_rom([b, c, d, e], steps * SPACING)),
    };
    let between = |random: &mut Random| (0..6).map(|part| (f64::from(part) + random.range(0.2..0.8)) / 6.0).collect();
    Task::required("catmull-rom", HINTS)
        .check(
            Check::new("values", 5, samples(between), sample)
                .example(Sample { values: [0.0, 2.0, 8.0, 6.0], u: 0.5 })
                .snapshot(Tolerance::FIVE_DIGITS)
                .drawn(draw_sample),
        )
        .check(
            Check::new("interpolates", 1, samples(|_| vec![0.0, 1.0]), sample)
                .example(Sample { values: [0.0, 2.0, 8.0, 6.0], u: 0.0 })
                .law(|case, rows, verdict| {
                    laws::interpolates(
                        verdict,
                        format_args!("at u = {}", case.u),
                        rows,
                        &[case.values[1 + case.u as usize]],
                    )
                })
                .drawn(draw_sample),
        )
        .check(
            Check::new("smooth", 2, several(4, |random| TwoSegments { values: values(random) }), joint)
                .example(TwoSegments { values: [0.0, 2.0, 8.0, 6.0, 0.0] })
                .law(|case, rows, verdict| {
                    laws::interpolates(verdict, "at the joint", &rows[0].after[..1], &[case.values[2]]);
                    let Joint { before, after } = rows[0];
                    laws::continuous(verdict, before, after, SPACING, false);
                    verdict.diagnosed(CORNER, |verdict| laws::continuous(verdict, before, after, SPACING, true));
                })
                .drawn(draw_joint),
        )
}

/// A graph of the keys, in which the segment runs from u = 0 to u = 1.
fn draw_keys(values: &[f64], caption: &str) -> Figure {
    let mut figure = Figure::graph(caption, "u", "value");
    let key = |index: usize| [index as f64 - 1.0, values[index]];
    figure.line((0..values.len()).map(key), "", Color::MUTED);
    (0..values.len()).for_each(|index| figure.dot(key(index), &format!("values[{index}]"), Color::ORANGE));
    figure
}

fn draw_sample(case: &Sample, value: &f64) -> Figure {
    let mut figure = draw_keys(&case.values, "The four keys, and your value at one u.");
    figure.dot([case.u, *value], "result", Color::SKY);
    figure
}

fn draw_joint(case: &TwoSegments, joint: &Joint) -> Figure {
    let mut figure =
        draw_keys(&case.values, "Your curve on each side of the middle key. It must have no corner there.");
    for (sign, values, name, color) in
        [(-1.0, joint.before, "before", Color::SKY), (1.0, joint.after, "after", Color::GREEN)]
    {
        figure.curve((0..4).map(|step| [1.0 + sign * step as f64 * SPACING, values[step]]), name, color);
    }
    figure
}
