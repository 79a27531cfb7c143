use grading::prelude::*;

use super::shared::stand_in_spline;
use super::splines::{Frame, draw_segment, frames_within, segment_camera, uneven_frames};
use crate::Rules;

pub fn tasks() -> Vec<Task<Rules>> {
    vec![segment(), blend()]
}

fn segment() -> Task<Rules> {
    const HINTS: &[&str] = &[
        "This is `keyframe-segment` without the loop. The frames need not start at 0, and need not be evenly spaced.",
        "Where a neighbour would lie before the first keyframe or after the last, use that first or last keyframe again.",
        "`i.saturating_sub(1)` stops at 0, and `(i + 2).min(last)` stops at the last index.",
    ];
    let check = |name, points, counts: &'static [usize], at_ends: bool| {
        let inputs = move |random: &mut Random| {
            let mut cases = Vec::new();
            for &count in counts {
                let key_frames = uneven_frames(random, count % 3, count);
                let segments = (0..count - 1).filter(|key| at_ends == (*key == 0 || key + 2 == count));
                cases.extend(
                    frames_within(random, &key_frames, segments)
                        .into_iter()
                        .map(|frame| Frame { frame, key_frames: key_frames.clone() }),
                );
            }
            cases
        };
        Check::new(name, points, inputs, |rules: &Rules, case: &Frame| {
            rules.bunny_segment(case.frame, &case.key_frames)
        })
        .snapshot(Tolerance::FIVE_DIGITS)
        .shown(
            |_| segment_camera(),
            |case, segment, canvas| draw_segment(case, case.key_frames[case.key_frames.len() - 1], segment, canvas),
        )
    };
    Task::required("bunny-segment", HINTS)
        .check(check("inside", 8, &[5, 6], false))
        .check(check("ends", 2, &[5, 3, 2], true).covers("in the first and last segments"))
}

#[derive(Serialize, Deserialize)]
struct Meshes {
    u: f64,
    keys: [Vec<Vector3<f64>>; 4],
}

#[derive(Serialize, Deserialize)]
struct Blended {
    vertices: Vec<Vector3<f64>>,
}

fn blend() -> Task<Rules> {
    const HINTS: &[&str] = &[
        "Vertex i of the result depends only on vertex i of the four keyframes, and its x only on their x.",
        "Loop over the vertices, and inside that over the three coordinates. `keys[k][i][axis]` is one number.",
        "`keys.map(|key| key[i][axis])` gives the four values that `spline` takes.",
    ];
    // Each vertex follows a parabola, so that a student's own Catmull-Rom gives the same as the stand-in spline.
    let meshes = |random: &mut Random, u| {
        let mut keys: [Vec<Vector3<f64>>; 4] = Default::default();
        for _ in 0..random.index(3..6) {
            let (place, velocity) = (random.vector(-1.0..1.0), random.vector(-0.5..0.5) + 2.0 * Vector3::x());
            let bend = Vector3::from_fn(|_, _| random.signed(0.2..0.6));
            for (key, time) in keys.iter_mut().zip([-1.5, -0.5, 0.5, 1.5]) {
                key.push(place + time * velocity + time * time * bend);
            }
        }
        Meshes { u, keys }
    };
    let example =
        |u| Meshes { u, keys: [0.0, 1.0, 2.0, 3.0].map(|time| vec![Vector3::new(time, time * time, 2.0 * time)]) };
    let between = several(5, move |random| {
        let u = random.range(0.15..0.85);
        meshes(random, u)
    });
    let at_keys = move |random: &mut Random| vec![meshes(random, 0.0), meshes(random, 1.0)];
    let probe = |rules: &Rules, case: &Meshes| Blended {
        vertices: rules.bunny_blend(case.keys.each_ref().map(Vec::as_slice), case.u, &stand_in_spline),
    };
    let through_keys = |case: &Meshes, rows: &[Blended], verdict: &mut Verdict| {
        let (key, found) = (&case.keys[1 + case.u as usize], rows[0].vertices.len());
        verdict.require(found == key.len(), format_args!("The result has {found} vertices; expected {}.", key.len()));
        for (index, (vertex, key)) in rows[0].vertices.iter().zip(key).enumerate() {
            laws::interpolates(
                verdict,
                format_args!("of vertex {index} at u = {}", case.u),
                vertex.as_slice(),
                key.as_slice(),
            );
        }
    };
    Task::required("bunny-blend", HINTS)
        .check(
            Check::new("vertices", 8, between, probe)
                .example(example(0.5))
                .snapshot(Tolerance::FIVE_DIGITS)
                .shown(camera, draw),
        )
        .check(
            Check::new("interpolates", 2, at_keys, probe).example(example(0.0)).law(through_keys).shown(camera, draw),
        )
}

fn camera(_: &Meshes) -> Camera {
    Camera::orbit([0.0, 0.0, 0.0], 12.0)
}

fn draw(case: &Meshes, blended: &Blended, canvas: &mut Canvas) -> Vec<Vector3<f64>> {
    canvas.ground(-2.0, 1.0);
    for (index, &vertex) in blended.vertices.iter().enumerate().take(case.keys[0].len()) {
        canvas.polyline(case.keys.iter().map(|key| key[index]), Color::nth(index), 1.0);
        case.keys.iter().for_each(|key| canvas.dot(key[index], 6.0, Color::nth(index)));
        canvas.ball(vertex, 0.12, Color::nth(index));
    }
    blended.vertices.clone()
}
