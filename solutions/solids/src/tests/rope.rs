//! Holds the rope to the catenary and to Hooke's law.

use given::scenes::Rope;

use super::*;

fn settled(rules: Rules, settings: &str) -> Run<Rope> {
    let mut run = rules.open::<Rope>(&Vec::from_iter(settings.split(' ')));
    run.advance_to((5.0 / run.cx.params.dt) as u64).unwrap();
    run
}

#[test]
fn it_settles_on_the_catenary() {
    // A catenary of parameter a has the length 2 a sinh(span / 2a), and sags by a (cosh(span / 2a) − 1).
    let of = |span: f64, a: f64, links: usize| {
        let (length, sag) = (2.0 * a * (span / 2.0 / a).sinh(), a * ((span / 2.0 / a).cosh() - 1.0));
        (format!("span={span} length={length} links={links}"), sag)
    };
    let stated = ["links=30", "links=15 dt=0.05", "links=80 mass=50"].map(|settings| (settings.to_owned(), 0.292344));
    for (settings, sag) in stated.into_iter().chain([of(1.0, 2.0, 30), of(3.0, 0.8, 41)]) {
        let run = settled(SOLUTION, &settings);
        assert_readouts(&run, "catenary", &[sag], 1e-6);
        assert_near(run.readout("sag") / sag, 1.0, 0.02);
        assert!(run.readout("stretch") < 1e-3, "{settings}");
    }
}

#[test]
fn a_weight_stretches_it_by_its_compliance_whatever_the_step_and_the_iterations() {
    // Two links of 2 m, which hang almost straight down, share the middle particle's half of a kilogram.
    let stretch = |rules, schedule: &str| {
        settled(rules, &format!("span=0.1 length=4 links=2 compliance=0.1 damping=8 {schedule}")).readout("stretch")
    };
    let expected = 0.05 * (0.5 * 9.8 / 2.0) / 2.0;
    for schedule in ["substeps=20 iterations=1", "substeps=1 iterations=50", "substeps=7 iterations=3 dt=0.05"] {
        assert_near(stretch(SOLUTION, schedule) / expected, 1.0, 0.01);
    }
    for mistake in ["plain PBD", "a reset multiplier"] {
        assert!(stretch(with_mistake("distance", mistake), "iterations=10") < expected / 5.0);
    }
}

#[test]
fn the_mouse_pulls_it_aside() {
    let mut run = settled(SOLUTION, "links=10");
    let (from, to) = (vertices(&run)[5], Vector3::new(0.05, 0.1, 0.0));
    let [from, cursor] = [from, to].map(|point| testing::pixel_of(&mut run, point));
    testing::Mouse::press(&mut run, from).move_to(&mut run, cursor);
    run.advance_to(400).unwrap();
    assert!((vertices(&run)[5] - to).norm() < 0.01);
}
