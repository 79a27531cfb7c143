use authoring::{Variant, variants};
use given::{Path, Rules, Vector3};

use crate::rules::lists::{nearest_cone, path_length, squash};

pub fn variants() -> Vec<Variant<Rules>> {
    let mut all = variants! { "nearest-cone", nearest_cone:
        ("the least distance never changes", "Remember the distance as well as the index.") =>
            |position, heading, cones| cones.iter().rposition(|cone| (cone - position).dot(&heading) > 0.0);
        ("cones behind count too", "The sign of a dot product tells ahead from behind.") =>
            |position, _, cones| nearest_of(position, cones, |_| true);
        ("index 0 for no cone", "Begin with `None`, which is not an index at all.") =>
            |position, heading, cones| nearest_cone(position, heading, cones).or(Some(0));
        ("with iterators") => |position, heading, cones| {
            nearest_of(position, cones, |cone| cone.dot(&heading) > position.dot(&heading))
        };
        ("distances from the origin", "It is the distance from the ball that counts.") => |position, heading, cones| {
            nearest_of(Vector3::zeros(), cones, |cone| (cone - position).dot(&heading) > 0.0)
        };
        ("ahead of the origin", "The dot product needs the vector from the ball to the cone.") =>
            |position, heading, cones| nearest_of(position, cones, |cone| cone.dot(&heading) > 0.0);
        ("the first cone that is ahead", "A later one may be nearer. Look at them all before you return.") =>
            |position, heading, cones| cones.iter().position(|cone| (cone - position).dot(&heading) > 0.0);
        ("a cone at the side taken to be ahead", "A dot product of exactly 0 is not positive.") =>
            |position, heading, cones| nearest_of(position, cones, |cone| (cone - position).dot(&heading) >= 0.0);
        ("the last of two equally near cones", "A cone replaces the best so far only if it is nearer.") =>
            |position, heading, cones| {
                let backwards: Vec<_> = cones.iter().rev().copied().collect();
                nearest_cone(position, heading, &backwards).map(|index| cones.len() - 1 - index)
            };
        ("looking backwards", "Which way does the vector from the ball to a cone point, and what sign is ahead?") =>
            |position, heading, cones| nearest_cone(position, -heading, cones);
        ("no cone is ever chosen", "Can any distance be less than the least one that you start with?") =>
            |_, _, _| None;
    };
    all.extend(variants! { "squash", squash:
        ("only a copy changes", "`let` makes a new variable. Assign through the reference.") =>
            |points, foot, factor| squash(&mut points.to_owned(), foot, factor);
        ("scaling about the origin", "Which point should stay where it is?") =>
            |points, _, factor| squash(points, Vector3::zeros(), factor);
        ("no square root", "Two axes share the widening between them.") =>
            |points, foot, factor| scale(points, foot, factor, 1.0 / factor);
        ("one component at a time") => |points, foot, factor| scale(points, foot, factor, factor.powf(-0.5));
        ("narrower instead of wider", "A shape that keeps its volume spreads as it flattens.") =>
            |points, foot, factor| scale(points, foot, factor, factor.sqrt());
    });
    all.extend(variants! { "path-length", path_length:
        ("whole-number division",
            "You measure straight from end to end. 3 / 4 is 0: convert both before you divide.") =>
            |path, _| path_length(path, 1);
        ("a piece too few", "`a..b` stops before b. Does your last piece end at u = 1?") =>
            |path, pieces| chords(path, pieces, pieces - 1);
        ("a piece too many", "`a..=b` includes b. Does your last piece end at u = 1?") =>
            |path, pieces| chords(path, pieces, pieces + 1);
        ("from a list of corners") => |path, pieces| chords(path, pieces, pieces);
        ("squared lengths added up", "Each piece counts by its `norm`.") => |path, pieces| {
            let corner = |index: usize| path(index as f64 / pieces as f64);
            (0..pieces).map(|piece| (corner(piece + 1) - corner(piece)).norm_squared()).sum()
        };
        ("every corner measured from the start", "Each piece begins where the one before it ended.") =>
            |path, pieces| (1..=pieces).map(|index| (path(index as f64 / pieces as f64) - path(0.0)).norm()).sum();
        ("u not divided by the number of pieces", "The path ends at u = 1, however many pieces there are.") =>
            |path, pieces| path_length(&|u| path(u * pieces as f64), pieces);
        ("the first piece measured from the origin", "Where does the path begin?") =>
            |path, pieces| path_length(path, pieces) + path(1.0 / pieces as f64).norm() - chords(path, pieces, 1);
        ("an extra piece from the origin", "Where does the path begin?") =>
            |path, pieces| path_length(path, pieces) + path(0.0).norm();
        ("the first piece left out", "`0..pieces` has as many rounds as there are pieces.") =>
            |path, pieces| path_length(path, pieces) - chords(path, pieces, 1);
        ("u divided by one less than the number of pieces", "There is one more corner than there are pieces.") =>
            |path, pieces| path_length(&|u| path(u * pieces as f64 / (pieces - 1).max(1) as f64), pieces);
    });
    all
}

fn nearest_of(position: Vector3<f64>, cones: &[Vector3<f64>], counts: impl Fn(Vector3<f64>) -> bool) -> Option<usize> {
    let distance = |index: usize| (cones[index] - position).norm_squared();
    (0..cones.len()).filter(|&index| counts(cones[index])).min_by(|&a, &b| distance(a).total_cmp(&distance(b)))
}

fn scale(points: &mut [Vector3<f64>], foot: Vector3<f64>, up: f64, across: f64) {
    for point in points {
        *point += (*point - foot).component_mul(&Vector3::new(across - 1.0, up - 1.0, across - 1.0));
    }
}

/// The length of the first `count` of a path's `pieces`.
fn chords(path: Path, pieces: usize, count: usize) -> f64 {
    let corners: Vec<_> = (0..=count).map(|index| path((pieces as f64).recip() * index as f64)).collect();
    corners.windows(2).map(|ends| ends[0].metric_distance(&ends[1])).sum()
}
