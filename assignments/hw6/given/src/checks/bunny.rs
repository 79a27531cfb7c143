use grading::prelude::*;

use super::shared::stand_in_spline;
use crate::Rules;

pub fn tasks() -> Vec<Task<Rules>> {
    vec![blend()]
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
        |u| Meshes { u, keys: [0.0, 1.0, 2.0, 3.0].map(|time| vec![Vector3::new(3.0 * time, time * time, -time)]) };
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
                .drawn(draw),
        )
        .check(Check::new("interpolates", 2, at_keys, probe).example(example(0.0)).law(through_keys).drawn(draw))
}

fn draw(case: &Meshes, blended: &Blended) -> Figure {
    let caption = format!("Each vertex's four keys, and where you put it at u = {}.", grading::number(case.u, 3));
    let mut figure = Figure::space(caption);
    for (index, &vertex) in blended.vertices.iter().enumerate().take(case.keys[0].len()) {
        figure.line(case.keys.iter().map(|key| key[index]), "", Color::MUTED);
        for (slot, key) in case.keys.iter().enumerate() {
            figure.dot(key[index], &if index == 0 { format!("keys[{slot}]") } else { String::new() }, Color::ORANGE);
        }
        figure.dot(vertex, &format!("vertex {index}"), Color::SKY);
    }
    figure
}
