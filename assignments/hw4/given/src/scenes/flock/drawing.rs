//! The boids, and what the picked one sees and wants.

use authoring::prelude::*;
use particles::Element;

use super::{Flock, Steering};
use crate::{Frame, Motion, TAU, View};

/// A swift, in metres forward, up and right: its beak, back, belly and rump, each wing's wrist and tip, and its tail.
const BIRD: [[f64; 3]; 10] = [
    [0.62, 0.0, 0.0],
    [0.1, 0.1, 0.0],
    [0.1, -0.17, 0.0],
    [-0.42, 0.0, 0.0],
    [0.3, 0.14, -0.4],
    [-0.3, 0.08, -0.85],
    [0.3, 0.14, 0.4],
    [-0.3, 0.08, 0.85],
    [-0.66, 0.0, -0.2],
    [-0.66, 0.0, 0.2],
];
const FACES: [[usize; 3]; 6] = [[0, 4, 3], [4, 5, 1], [0, 3, 6], [6, 1, 7], [0, 3, 2], [1, 8, 9]];
/// A larger flock is drawn as darts, with only these faces.
const DART: [[usize; 3]; 3] = [[0, 5, 1], [0, 1, 7], [0, 1, 2]];
const MAX_BIRDS: usize = 1000;
/// Each force's name and colour, and how many of the requests it and the more urgent forces make up.
const FORCES: [(&str, Color, usize); 3] =
    [("avoid", Color::RED, 2), ("match", Color::GREEN, 3), ("centre", Color::PINK, 4)];
/// The length of an arrow for each m/s², in metres.
const ARROW: f64 = 0.6;

pub fn boids(flock: &Flock, cx: &Context<Flock>, canvas: &mut Canvas) {
    // The others shrink and fade to leave a picked boid in the clear.
    let look = |index: usize| match flock.picked(&cx.params) {
        Some(_) if index + 1 == cx.params.picked => (Color::YELLOW, 0.8),
        Some(_) => (Color::hex(0x6f8ba6), 0.35),
        // The camera draws back from a larger world, so its boids are drawn larger.
        None => (Color::hex(0xa9dcff).mix(Color::BLUE, (index % 5) as f64 / 4.0), 0.82 * flock.world.scale.sqrt()),
    };
    for (index, Element { state, .. }) in flock.boids.elements.iter().enumerate() {
        let ([joint, tip], color) = (state.extra.tail, look(index).0);
        canvas.pickable(index, |canvas| canvas.streak(state.position, joint, [color, color.faded(0.5)], 1.3));
        canvas.streak(joint, tip, [color.faded(0.5), color.faded(0.1)], 1.3);
    }
    // Until `frame` is written, the tails alone show the flock.
    authoring::attempt(|| {
        let faces = if cx.params.count <= MAX_BIRDS { &FACES[..] } else { &DART };
        let (mut vertices, mut triangles) = (Vec::new(), Vec::new());
        for (index, Element { state, .. }) in flock.boids.elements.iter().enumerate() {
            let Frame { forward, up, right } = cx.rules.frame(state.velocity, state.extra.roll);
            let size = look(index).1;
            let corner = |[ahead, above, aside]: [f64; 3]| (forward * ahead + up * above + right * aside) * size;
            triangles.extend(faces.iter().map(|face| face.map(|corner| vertices.len() + corner)));
            vertices.extend(BIRD.map(|local| state.position + corner(local)));
        }
        canvas.painted_mesh(&vertices, &triangles, Surface::Faceted, |vertex| look(vertex / BIRD.len()).0);
    });
}

pub fn perception(flock: &Flock, boid: Motion, cx: &Context<Flock>, canvas: &mut Canvas) {
    let mut steering = Steering::new(&cx.rules, &cx.params, &flock.world);
    let motions: Vec<_> = flock.boids.elements.iter().map(Element::motion).collect();
    let requests = steering.requests(boid, &motions, &Vec::from_iter(0..motions.len()));
    authoring::attempt(|| field_of_view(canvas, boid.position, &cx.rules.frame(boid.velocity, 0.0), steering.view));
    for other in steering.neighbours.iter() {
        canvas.sprite(other.position, 0.09, Color::YELLOW);
    }
    for &point in &steering.obstacles {
        canvas.line(boid.position, point, Color::RED.faded(0.5), 1.0);
        canvas.sprite(point, 0.16, Color::RED);
    }

    // What a force was granted is what it adds to the more urgent ones.
    let mut before = Vector3::zeros();
    for (name, color, count) in FORCES {
        let after = cx.rules.cutoff(&requests[..count], cx.params.budget);
        let arrow = (after - before) * ARROW;
        canvas.arrow(boid.position, arrow, color);
        if arrow.norm() > 0.2 {
            canvas.label(boid.position + arrow, name, color, Align::Above);
        }
        before = after;
    }
}

/// A sphere with the blind cone cut out of its back.
fn field_of_view(canvas: &mut Canvas, eye: Vector3<f64>, frame: &Frame, view: View) {
    const SIDES: usize = 32;
    let at = |ring: usize, side: usize| {
        let (tilt, turn) = (view.angle / 2.0 * ring as f64 / SIDES as f64, TAU * side as f64 / SIDES as f64);
        eye + (frame.forward * tilt.cos() + (frame.right * turn.cos() + frame.up * turn.sin()) * tilt.sin())
            * view.radius
    };
    let color = Color::YELLOW.faded(0.45);
    canvas.polyline((0..=SIDES).map(|side| at(SIDES, side)), color, 1.2);
    for side in (0..SIDES).step_by(SIDES / 4) {
        canvas.polyline((0..=SIDES).map(|ring| at(ring, side)).chain([eye]), color, 1.2);
    }
    let vertices: Vec<_> = (0..(SIDES + 1) * SIDES).map(|vertex| at(vertex / SIDES, vertex % SIDES)).collect();
    let quad = |first: usize| {
        let next = first - first % SIDES + (first + 1) % SIDES;
        [[first, next, next + SIDES], [first, next + SIDES, first + SIDES]]
    };
    let triangles: Vec<_> = (0..SIDES * SIDES).flat_map(quad).collect();
    canvas.mesh(&vertices, &triangles, Surface::Unlit, Color::YELLOW.faded(0.05));
}
