use authoring::{Variant, variants};
use given::*;

use crate::rules::broad_phase::{bounding_box, sweep_and_prune};

type Pairs = Vec<(usize, usize)>;

pub fn variants() -> Vec<Variant<Rules>> {
    let mut all = variants! { "bounding-box", bounding_box:
        ("the box's turn ignored", "`half_size` is measured along the box's own axes, not along x, y and z.") =>
            |shape| with_reach(shape, |cuboid| cuboid.half_size);
        ("only two opposite corners used",
         "Once the box is turned, which corner is highest? Each axis may point either way.") =>
            |shape| with_reach(shape, |cuboid| (Matrix3::from_columns(&cuboid.axes) * cuboid.half_size).abs());
        ("the box's bounding sphere used", "That holds the box, but it is not the smallest box that does.") =>
            |shape| with_reach(shape, |cuboid| Vector3::repeat(cuboid.half_size.norm()));
        ("the axes used as rows", "The reach along x needs the x of each of the three axes.") =>
            |shape|
                with_reach(shape, |cuboid| Matrix3::from_columns(&cuboid.axes).abs().transpose() * cuboid.half_size);
        ("the greatest of the three parts taken for the reach",
         "A corner is half an edge along all three axes at once.") =>
            |shape| with_reach(shape, |cuboid| {
                (0..3).fold(Vector3::zeros(), |reach, i| reach.sup(&(cuboid.axes[i].abs() * cuboid.half_size[i])))
            });
        ("the radius taken for the whole width", "A sphere reaches a whole radius to each side.") =>
            |shape| match shape {
            Shape::Sphere(sphere) => bounding_box(&Shape::Sphere(Sphere { radius: sphere.radius / 2.0, ..*sphere })),
            Shape::Cuboid(_) => bounding_box(shape),
        };
        ("from the eight corners") => from_corners;
        ("each axis multiplied by all three half sizes", "An axis goes with its own half size alone.") =>
            |shape| match shape {
                Shape::Cuboid(Cuboid { centre, axes, half_size }) => {
                    let reach = axes.iter().map(|axis| axis.abs().component_mul(half_size)).sum::<Vector3<f64>>();
                    Aabb { low: centre - reach, high: centre + reach }
                }
                Shape::Sphere(_) => crate::rules::broad_phase::bounding_box(shape),
            };
    };
    all.extend(variants! { "sweep-and-prune", sweep_and_prune:
        ("every pair tested",
         "The pairs are right, but nothing is pruned. What does sorting tell you about later intervals?") =>
            |intervals, overlap|
                (0..intervals.len()).flat_map(|j| (0..j).map(move |i| (i, j))).filter(|&(i, j)| overlap(i, j)).collect();
        ("the intervals not sorted", "Stopping early is safe only if the intervals are in order.") =>
            |intervals, overlap| sweep(intervals, overlap, |_| 0.0, usize::MAX);
        ("sorted by the wrong end",
         "A long interval ends late but begins early. Which end does your stopping test look at?") =>
            |intervals, overlap| sweep(intervals, overlap, |interval| interval.high, usize::MAX);
        ("only neighbours in the sorted list tested", "A long interval may overlap many that follow it.") =>
            |intervals, overlap| sweep(intervals, overlap, |interval| interval.low, 1);
        ("places in the sorted list returned", "A pair holds indices into `intervals`, as it was given.") =>
            |intervals, overlap| {
                let order = sorted_by(intervals, |interval| interval.low);
                let sorted: Vec<_> = order.iter().map(|&i| intervals[i]).collect();
                sweep_and_prune(&sorted, &|i, j| overlap(order[i], order[j]))
            };
        ("stopped at the first box that misses",
         "A box may miss along y or z, and a later one still overlap. Only the intervals say when to stop.") =>
            |intervals, overlap| {
                let order = sorted_by(intervals, |interval| interval.low);
                let mut pairs = Vec::new();
                for (place, &i) in order.iter().enumerate() {
                    pairs.extend(order[place + 1..].iter().take_while(|&&j| overlap(i, j)).map(|&j| (i, j)));
                }
                pairs
            };
        ("`overlap` never called", "Boxes that overlap along x may still miss each other along y or z.") =>
            |intervals, _| sweep_and_prune(intervals, &|_, _| true);
        ("each pair returned both ways round", "(i, j) and (j, i) are the same pair.") =>
            |intervals, overlap|
                sweep_and_prune(intervals, overlap).into_iter().flat_map(|(i, j)| [(i, j), (j, i)]).collect();
        ("intervals that share an end left out", "Blocks that lie side by side touch exactly.") =>
            |intervals, overlap| {
            let cross = |i: usize, j: usize| intervals[i].low < intervals[j].high && intervals[j].low < intervals[i].high;
            sweep_and_prune(intervals, &|i, j| cross(i, j) && overlap(i, j))
        };
        ("with a list of open intervals") => with_open_list;
    });
    all
}

fn with_reach(shape: &Shape, reach: fn(&Cuboid) -> Vector3<f64>) -> Aabb {
    let Shape::Cuboid(cuboid) = shape else { return bounding_box(shape) };
    Aabb { low: cuboid.centre - reach(cuboid), high: cuboid.centre + reach(cuboid) }
}

fn from_corners(shape: &Shape) -> Aabb {
    let points = match shape {
        Shape::Sphere(sphere) => {
            vec![sphere.centre.add_scalar(-sphere.radius), sphere.centre.add_scalar(sphere.radius)]
        }
        Shape::Cuboid(cuboid) => (0..3).fold(vec![cuboid.centre], |points, i| {
            let half = cuboid.axes[i] * cuboid.half_size[i];
            points.iter().flat_map(|point| [point - half, point + half]).collect()
        }),
    };
    let first = Aabb { low: points[0], high: points[0] };
    points.iter().fold(first, |bounds, point| Aabb { low: bounds.low.inf(point), high: bounds.high.sup(point) })
}

fn sorted_by(intervals: &[Interval], key: fn(&Interval) -> f64) -> Vec<usize> {
    let mut order: Vec<_> = (0..intervals.len()).collect();
    order.sort_by(|&i, &j| key(&intervals[i]).total_cmp(&key(&intervals[j])));
    order
}

/// Sorts by `key`, and looks at no more than `reach` intervals after each.
fn sweep(intervals: &[Interval], overlap: Overlap, key: fn(&Interval) -> f64, reach: usize) -> Pairs {
    let order = sorted_by(intervals, key);
    let mut pairs = Vec::new();
    for (place, &i) in order.iter().enumerate() {
        let later = order[place + 1..].iter().take(reach).take_while(|&&j| intervals[j].low <= intervals[i].high);
        pairs.extend(later.filter(|&&j| overlap(i, j)).map(|&j| (i, j)));
    }
    pairs
}

fn with_open_list(intervals: &[Interval], overlap: Overlap) -> Pairs {
    let order = sorted_by(intervals, |interval| -interval.high);
    let (mut open, mut pairs) = (Vec::new(), Vec::new());
    for i in order {
        open.retain(|&j: &usize| intervals[j].low <= intervals[i].high);
        pairs.extend(open.iter().filter(|&&j| overlap(j, i)).map(|&j| (i, j)));
        open.push(i);
    }
    pairs
}
