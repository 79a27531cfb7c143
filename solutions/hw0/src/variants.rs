//! Known mistakes, and correct answers written another way. `selfcheck` grades them all.

use authoring::Variant;
use given::{Hop, Path, Rules, Vector3};

use crate::rules::hops::{arc, hang_time, next_hop};
use crate::rules::lists::{nearest_cone, path_length, squash};

type Variants = Vec<Variant<Rules>>;

pub fn all() -> Variants {
    [hang_times(), arcs(), next_hops(), nearest_cones(), squashes(), path_lengths()].into_iter().flatten().collect()
}

fn hang_times() -> Variants {
    let mistake = |name, nudge, install| Variant::<Rules>::mistake("hang-time", name, nudge, install);
    vec![
        mistake("only the way down", "The ball goes up for as long as it comes down.", |rules| {
            rules.hang_time = Some(|height, gravity| hang_time(height, gravity) / 2.0)
        }),
        mistake("the root of gravity alone", "A method binds tighter than `*` and `/`. Add brackets.", |rules| {
            rules.hang_time = Some(|height, gravity| 2.0 * 2.0 * height / gravity.sqrt())
        }),
        Variant::correct("hang-time", "from the take-off speed", |rules| {
            rules.hang_time = Some(|height, gravity| 2.0 * (2.0 * gravity * height).powf(0.5) / gravity)
        }),
    ]
}

fn arcs() -> Variants {
    let mistake = |name, nudge, install| Variant::<Rules>::mistake("arc", name, nudge, install);
    vec![
        mistake("z is up", "In this course the vertical axis is y.", |rules| {
            rules.arc = Some(|hop, u| hop.start.lerp(&hop.end, u) + arc(hop, u).y * Vector3::z())
        }),
        mistake("starting at the origin", "Where should the ball be when u is 0?", |rules| {
            rules.arc = Some(|hop, u| arc(hop, u) - hop.start)
        }),
        mistake("a quarter of the height", "How high is your ball when u is ½?", |rules| {
            rules.arc = Some(|hop, u| arc(Hop { height: hop.height / 4.0, ..hop }, u))
        }),
        Variant::correct("arc", "down from the top", |rules| {
            rules.arc = Some(|hop, u| {
                let below = hop.start.lerp(&hop.end, u);
                Vector3::new(below.x, hop.height * (1.0 - (2.0 * u - 1.0).powi(2)), below.z)
            })
        }),
    ]
}

fn next_hops() -> Variants {
    let mistake = |name, nudge, install| Variant::<Rules>::mistake("next-hop", name, nudge, install);
    vec![
        mistake("restitution not squared", "Height goes as the square of the take-off speed.", |rules| {
            rules.next_hop = Some(|hop, e, lowest| next_hop(Hop { height: hop.height / e, ..hop }, e, lowest))
        }),
        mistake("an offset for the end", "`end` is a place. The hop's length is measured from its start.", |rules| {
            rules.next_hop =
                Some(|hop, e, lowest| next_hop(hop, e, lowest).map(|next| Hop { end: next.end - next.start, ..next }))
        }),
        mistake("testing the old height", "It is the new hop that may be too low.", |rules| {
            rules.next_hop = Some(|hop, e, lowest| next_hop(hop, e, 0.0).filter(|_| hop.height >= lowest))
        }),
        Variant::correct("next-hop", "with `then_some`", |rules| {
            rules.next_hop = Some(|Hop { start, end, height }, e, lowest| {
                let next = Hop { start: end, end: (1.0 + e) * end - e * start, height: height * e * e };
                (next.height >= lowest).then_some(next)
            })
        }),
    ]
}

fn nearest_cones() -> Variants {
    let mistake = |name, nudge, install| Variant::<Rules>::mistake("nearest-cone", name, nudge, install);
    vec![
        mistake("the least distance never changes", "Remember the distance as well as the index.", |rules| {
            rules.nearest_cone =
                Some(|position, heading, cones| cones.iter().rposition(|cone| (cone - position).dot(&heading) > 0.0))
        }),
        mistake("cones behind count too", "The sign of a dot product tells ahead from behind.", |rules| {
            rules.nearest_cone = Some(|position, _, cones| nearest_of(position, cones, |_| true))
        }),
        mistake("index 0 for no cone", "Begin with `None`, which is not an index at all.", |rules| {
            rules.nearest_cone = Some(|position, heading, cones| nearest_cone(position, heading, cones).or(Some(0)))
        }),
        Variant::correct("nearest-cone", "with iterators", |rules| {
            rules.nearest_cone = Some(|position, heading, cones| {
                nearest_of(position, cones, |cone| cone.dot(&heading) > position.dot(&heading))
            })
        }),
    ]
}

fn nearest_of(position: Vector3<f64>, cones: &[Vector3<f64>], counts: impl Fn(Vector3<f64>) -> bool) -> Option<usize> {
    let distance = |index: usize| (cones[index] - position).norm_squared();
    (0..cones.len()).filter(|&index| counts(cones[index])).min_by(|&a, &b| distance(a).total_cmp(&distance(b)))
}

fn squashes() -> Variants {
    let mistake = |name, nudge, install| Variant::<Rules>::mistake("squash", name, nudge, install);
    vec![
        mistake("only a copy changes", "`let` makes a new variable. Assign through the reference.", |rules| {
            rules.squash = Some(|points, foot, factor| squash(&mut points.to_owned(), foot, factor))
        }),
        mistake("scaling about the origin", "Which point should stay where it is?", |rules| {
            rules.squash = Some(|points, _, factor| squash(points, Vector3::zeros(), factor))
        }),
        mistake("no square root", "Two axes share the widening between them.", |rules| {
            rules.squash = Some(|points, foot, factor| scale(points, foot, factor, 1.0 / factor))
        }),
        Variant::correct("squash", "one component at a time", |rules| {
            rules.squash = Some(|points, foot, factor| scale(points, foot, factor, factor.powf(-0.5)))
        }),
    ]
}

fn scale(points: &mut [Vector3<f64>], foot: Vector3<f64>, up: f64, across: f64) {
    for point in points {
        *point += (*point - foot).component_mul(&Vector3::new(across - 1.0, up - 1.0, across - 1.0));
    }
}

fn path_lengths() -> Variants {
    let mistake = |name, nudge, install| Variant::<Rules>::mistake("path-length", name, nudge, install);
    vec![
        mistake("whole-number division", "3 / 4 is 0. Convert both numbers before you divide.", |rules| {
            rules.path_length = Some(|path, _| path_length(path, 1))
        }),
        mistake("a piece too few", "`a..b` stops before b. Does your last piece end at u = 1?", |rules| {
            rules.path_length = Some(|path, pieces| chords(path, pieces, pieces - 1))
        }),
        mistake("a piece too many", "`a..=b` includes b. Does your last piece end at u = 1?", |rules| {
            rules.path_length = Some(|path, pieces| chords(path, pieces, pieces + 1))
        }),
        Variant::correct("path-length", "from a list of corners", |rules| {
            rules.path_length = Some(|path, pieces| chords(path, pieces, pieces))
        }),
    ]
}

/// The length of the first `count` of a path's `pieces`.
fn chords(path: Path, pieces: usize, count: usize) -> f64 {
    let corners: Vec<_> = (0..=count).map(|index| path((pieces as f64).recip() * index as f64)).collect();
    corners.windows(2).map(|ends| ends[0].metric_distance(&ends[1])).sum()
}
