use grading::prelude::*;

use super::elastic::{draw, flatten};
use crate::{Bob, Rules, Vertices};

pub fn tasks() -> Vec<Task<Rules>> {
    vec![contact(), damping()]
}

#[derive(Serialize, Deserialize)]
struct Landing {
    vertex: Bob,
    mass: f64,
    friction: f64,
    dt: f64,
}

impl Landing {
    /// The floor's impulse would be about `push`, and friction would have to be `slip` times its limit to hold.
    fn new(random: &mut Random, push: f64, slip: f64) -> Self {
        let (mass, friction, dt) = (random.range(1.5..3.0), random.range(0.3..0.7), random.range(0.05..0.2));
        let push = push * random.range(1.5..3.0);
        let position = Vector2::new(random.signed(0.5..2.0), -push * dt / mass);
        let momentum = Vector2::new(slip * friction * push.abs(), -push.abs() * random.range(1.2..2.0));
        Self { vertex: Bob { position, momentum }, mass, friction, dt }
    }
}

fn contact() -> Task<Rules> {
    let probe = |rules: &Rules, case: &Landing| rules.floor(case.vertex, case.mass, case.friction, case.dt);
    let smooth = |random: &mut Random| {
        [1.0, -1.0, 1.0, 1.0, -1.0].map(|push| Landing { friction: 0.0, ..Landing::new(random, push, 2.0) }).into()
    };
    let rough = |slips: [f64; 4]| move |random: &mut Random| slips.map(|slip| Landing::new(random, 1.0, slip)).into();
    let hints = &[
        "An impulse that is added to this step's momentum also changes where the step ends, by dt × impulse / mass.",
        "Choose the upward impulse so that the vertex ends at y = 0. A vertex that is above the floor gets none.",
        "Friction would like to cancel the momentum along x. Clamp that wish to ± friction × the upward impulse, and apply \
         both impulses to the momentum and to the position.",
    ];
    let example = |friction| Landing {
        vertex: Bob { position: Vector2::new(1.0, -1.0), momentum: Vector2::new(4.0, -6.0) },
        mass: 2.0,
        friction,
        dt: 0.5,
    };
    Task::extra_credit("floor", hints)
        .check(Check::new("normal", 2, smooth, probe).example(example(0.0)).snapshot(Tolerance::FIVE_DIGITS))
        .check(
            Check::new("sliding", 1, rough([1.5, -1.5, 3.0, -4.0]), probe)
                .example(example(0.5))
                .covers("when friction slows the vertex")
                .snapshot(Tolerance::FIVE_DIGITS),
        )
        .check(
            Check::new("sticking", 1, rough([0.3, -0.4, 0.8, -0.7]), probe)
                .example(example(2.0))
                .covers("when friction is enough to stop the vertex")
                .snapshot(Tolerance::FIVE_DIGITS),
        )
}

#[derive(Serialize, Deserialize)]
struct DampingCase {
    vertices: Vertices,
    keep: f64,
}

fn damping() -> Task<Rules> {
    let wobble = |random: &mut Random| {
        let (count, centre) = (random.index(4..8), Vector2::from_fn(|_, _| random.signed(1.0..2.0)));
        let positions = (0..count).map(|_| centre + random.vector(-1.0..1.0)).collect();
        let momenta = (0..count).map(|_| random.vector(-1.0..2.0)).collect();
        DampingCase { vertices: Vertices { positions, momenta }, keep: random.range(0.2..0.4) }
    };
    let probe = |rules: &Rules, case: &DampingCase| rules.damping(&case.vertices, case.keep);
    let hints = &[
        "The vertices have equal masses, so the mass cancels: work with momenta as if they were velocities.",
        "Find the mean position and the mean momentum. With r measured from that centre, the rigid turn is \
         Σ r × p / Σ |r|², and `r.perp(&p)` is the 2D cross product.",
        "A rigid motion gives each vertex the mean momentum, plus the turn times r rotated a quarter turn anticlockwise. \
         Keep all of that, and `keep` of whatever else it has.",
    ];
    let example = || DampingCase {
        vertices: Vertices {
            positions: vec![Vector2::new(0.0, 0.0), Vector2::new(2.0, 0.0)],
            momenta: vec![Vector2::new(0.0, 0.0), Vector2::new(8.0, 2.0)],
        },
        keep: 0.25,
    };
    Task::extra_credit("damping", hints)
        .check(
            Check::new("values", 2, several(4, wobble), probe)
                .example(example())
                .snapshot(Tolerance::FIVE_DIGITS)
                .drawn(|case, end| draw(&case.vertices, end)),
        )
        .check(
            Check::new("momenta", 1, several(4, wobble), probe)
                .example(example())
                .law(keeps_momenta)
                .drawn(|case, end| draw(&case.vertices, end)),
        )
}

fn keeps_momenta(case: &DampingCase, rows: &[Vertices], verdict: &mut Verdict) {
    let totals = |Vertices { positions, momenta }: &Vertices| {
        let spin: f64 = positions.iter().zip(momenta).map(|(position, momentum)| position.perp(momentum)).sum();
        momenta.iter().sum::<Vector2<f64>>().push(spin)
    };
    let changed = flatten(&case.vertices) != flatten(&rows[0]);
    verdict.require(changed, "The momenta stay exactly as they were; expected the wobble to shrink.");
    let names = ["The total momentum along x", "The total momentum along y", "The angular momentum"];
    for (index, name) in names.into_iter().enumerate() {
        laws::conserved(
            verdict,
            name,
            totals(&case.vertices)[index],
            [totals(&rows[0])[index]],
            Tolerance::FIVE_DIGITS,
        );
    }
}
