use grading::prelude::*;

use crate::Rules;

pub fn tasks() -> Vec<Task<Rules>> {
    vec![cutoff()]
}

const HINTS: &[&str] = &[
    "Go through the requests in order with two running values: the acceleration so far, and the budget that is left.",
    "Requests that cancel still cost their full lengths. Count the lengths, not the length of the sum.",
    "When a request is longer than what is left, keep its direction, give it that length, and stop.",
];

#[derive(Serialize, Deserialize)]
struct Case {
    requests: Vec<Vector3<f64>>,
    budget: f64,
}

impl Case {
    /// A budget that runs out partway through request number `short`.
    fn new(random: &mut Random, count: usize, short: usize) -> Self {
        let requests: Vec<_> = (0..count).map(|_| random.direction() * random.range(2.0..6.0)).collect();
        let budget = requests[..short].iter().map(Vector3::norm).sum::<f64>() + random.range(0.4..1.6);
        Self { requests, budget }
    }

    /// The same case with an empty request first, which has no direction.
    fn idle_first(mut self) -> Self {
        self.requests.insert(0, Vector3::zeros());
        self
    }
}

fn cutoff() -> Task<Rules> {
    let short = |random: &mut Random| {
        [(3, 0), (3, 1), (3, 2), (4, 1), (4, 2)].map(|(count, short)| Case::new(random, count, short)).into()
    };
    let enough = |random: &mut Random| [3, 1, 4].map(|count| Case::new(random, count, count)).into();
    let zeros = |random: &mut Random| {
        vec![Case { budget: 0.0, ..Case::new(random, 2, 0).idle_first() }, Case::new(random, 4, 4).idle_first()]
    };
    let example = |budget| Case { requests: vec![Vector3::new(3.0, 0.0, 0.0), Vector3::new(0.0, 4.0, 0.0)], budget };
    Task::required("cutoff", HINTS)
        .check(check("runs-out", 6, short).example(example(5.0)).law(diagnose))
        .check(check("enough", 3, enough).example(example(9.0)).covers("when the budget is enough for every request"))
        .check(
            check("zeros", 1, zeros).example(example(5.0).idle_first()).covers("when a request or the budget is zero"),
        )
}

fn check(name: &str, points: u32, cases: fn(&mut Random) -> Vec<Case>) -> Check<Rules, Case, Vector3<f64>> {
    Check::new(name, points, cases, |rules: &Rules, case| rules.cutoff(&case.requests, case.budget))
        .snapshot(Tolerance::FIVE_DIGITS)
        .drawn(draw)
}

/// It marks nothing, and only adds a clue.
fn diagnose(case: &Case, rows: &[Vector3<f64>], verdict: &mut Verdict) {
    if rows[0].norm() > 1.001 * case.budget {
        verdict
            .clue("Your result is longer than the whole `budget`. Is each part that you add as long as you count it?");
    }
}

fn draw(case: &Case, granted: &Vector3<f64>) -> Figure {
    let budget = grading::number(case.budget, 3);
    let mut figure = Figure::space(format!("The requests end to end, and what you grant with a budget of {budget}."));
    let mut tip = Vector3::zeros();
    for (index, request) in case.requests.iter().enumerate() {
        figure.arrow(
            tip,
            *request,
            &format!("request {index}, of {}", grading::number(request.norm(), 3)),
            Color::ORANGE,
        );
        tip += request;
    }
    figure.arrow(Vector3::zeros(), *granted, "result", Color::SKY);
    figure
}
