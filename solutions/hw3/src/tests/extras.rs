//! Cloth, rotations and shapes, against closed forms.

use authoring::Scene;
use given::scenes::{Cloth, FreeForm, Gimbal, Subdivision};
use given::*;
use numerics::Mesh;
use proptest::prelude::*;
use testing::{Mouse, Open, Pixel, assert_near, drag, picture};

use super::graph::jump;
use super::{SOLUTION, seeded};
use crate::rules::{extra_cloth, extra_motion, extra_shapes};

#[test]
fn runge_kutta_gives_the_taylor_series_to_fourth_order() {
    let h: f64 = 0.3;
    let derivative = |time: f64, y: &DVector<f64>| DVector::from_vec(vec![y[0], 4.0 * time.powi(3)]);
    let next = extra_cloth::runge_kutta(&DVector::from_element(2, 1.0), 1.0, h, &derivative);
    assert_near(next[0], 1.0 + h + h * h / 2.0 + h.powi(3) / 6.0 + h.powi(4) / 24.0, 1e-14);
    assert_near(next[1], (1.0 + h).powi(4), 1e-14);
}

#[test]
fn a_hanging_sheet_stretches_as_hookes_law_says() {
    let settings = ["side=3", "shear=0", "bend=0", "wind=0", "ball=0", "gravity=0.98", "stiffness=400", "damping=0.01"];
    let mut run = SOLUTION.open::<Cloth>(&settings);
    run.advance_to(30_000).unwrap();
    // Each top spring holds two particles of 0.2 kg, and is 1.5 m long at rest.
    assert_near(run.readout("stretch"), 2.0 * 0.2 * 0.98 / 400.0 / 1.5, 1e-5);
    assert_eq!(extra_cloth::springs(10, 1.0).len(), 2 * 90 + 2 * 81 + 2 * 80);
}

#[test]
fn the_cloth_drapes_outside_the_ball_and_survives_a_wild_drag() {
    let run = &mut SOLUTION.open::<Cloth>(&["side=24", "wind=0"]);
    run.advance_to(200).unwrap();
    let gaps =
        run.state().mesh(&run.cx).unwrap().vertices.into_iter().map(|at| (at - Vector3::new(0.15, 1.7, 0.1)).norm());
    assert_near(gaps.fold(f64::MAX, f64::min), 0.83, 1e-3);

    let mut mouse = Mouse::press(run, Pixel::new(350.0, 230.0));
    for (frame, x) in [(250, -5000.0), (300, 5000.0)] {
        mouse.move_to(run, Pixel::new(x, 230.0));
        run.advance_to(frame).unwrap();
        assert!((0.1..2.0).contains(&run.readout("stretch")), "{}", run.readout("stretch"));
    }
}

#[test]
fn slerp_turns_steadily_while_the_gimbal_detours_and_locks() {
    let mut run = SOLUTION.open::<Gimbal>(&[]);
    for frame in [10, 45, 80] {
        jump(&mut run, frame);
        assert_near(run.readout("slerp_speed"), 30.0, 1e-3);
        assert!(run.readout("euler_speed") > 30.0 && run.readout("apart") > 1.0);
    }
    jump(&mut run, 100);
    assert!(run.readout("from_lock") < 1e-9 && run.readout("apart") < 1e-5);
}

#[test]
fn loop_subdivision_has_its_known_weights_and_counts() {
    let vertices = (0..6).map(|index| Vector3::ith(index % 3, if index < 3 { 1.0 } else { -1.0 })).collect();
    let triangles = vec![[0, 1, 2], [1, 3, 2], [3, 4, 2], [4, 0, 2], [1, 0, 5], [3, 1, 5], [4, 3, 5], [0, 4, 5]];
    let refined = extra_shapes::loop_subdivision(&HalfEdgeMesh::new(&Mesh { vertices, triangles }));
    // With four neighbours, β is 31/256.
    assert!((refined.vertices[0] - Vector3::x() * (1.0 - 4.0 * 31.0 / 256.0)).norm() < 1e-12);
    assert_eq!(refined.on_edges[0], Vector3::new(0.375, 0.375, 0.0));

    let mut run = SOLUTION.open::<Subdivision>(&[]);
    run.advance_to(3).unwrap();
    let mesh = run.state().mesh(&run.cx).unwrap();
    assert_eq!((mesh.triangles.len(), mesh.boundary_edges().len()), (60 * 64, 0));
    assert_eq!(mesh.vertices.len() + mesh.triangles.len(), mesh.edges().len() + 2, "it is still a sphere");
}

#[test]
fn an_undisturbed_lattice_moves_nothing_and_a_dragged_point_does() {
    let run = &mut SOLUTION.open::<FreeForm>(&["sway=0", "points=4"]);
    assert!(run.readout("furthest_move") < 1e-12);
    let row = (0..700).step_by(6).flat_map(|x| [150.0, 160.0, 170.0].map(|y| Pixel::new(f64::from(x), y)));
    let point = row.into_iter().find(|&pixel| picture(run, Some(pixel)).hovered.is_some()).unwrap();
    drag(run, point, point + Pixel::repeat(100.0));
    jump(run, 1);
    assert!(run.readout("furthest_move") > 1e-4);
}

fn vector() -> impl Strategy<Value = Vector3<f64>> {
    prop::array::uniform3(-1.0..1.0).prop_map(Vector3::from)
}

proptest! {
    #![proptest_config(seeded(200))]

    #[test]
    fn a_patch_reproduces_a_saddle(u in 0.0..1.0, v in 0.0..1.0f64) {
        let saddle = |u: f64, v: f64| Vector3::new(u, v, u * v);
        let net = [0.0, 1.0, 2.0, 3.0].map(|i| [0.0, 1.0, 2.0, 3.0].map(|j| saddle(i / 3.0, j / 3.0)));
        prop_assert!((extra_shapes::patch(&net, u, v) - saddle(u, v)).norm() < 1e-12);
    }

    #[test]
    fn an_elastic_collision_keeps_momentum_and_energy(parts in prop::array::uniform4(vector()), mass in 0.1..9.0) {
        let ball = |first: usize, mass| Particle { position: parts[first], velocity: parts[first + 1], mass, age: 0.0 };
        let before = [ball(0, 1.0), ball(2, mass)];
        let after = extra_motion::collide(before, 1.0, 1.0);
        let totals = |pair: [Particle; 2]| pair.map(|b| b.mass * b.velocity.push(b.velocity.norm_squared())).iter().sum::<Vector4<f64>>();
        prop_assert!((totals(after) - totals(before)).norm() < 1e-12);
        prop_assert!((after[0].position - after[1].position).norm() > 2.0 - 1e-12);
    }

    #[test]
    fn the_gap_is_the_least_distance_over_both_axes([a, b, c, d] in prop::array::uniform4(vector())) {
        let shares = || (0..=40).map(|step| f64::from(step) / 40.0);
        let least = shares().flat_map(|s| shares().map(move |t| (a.lerp(&b, s) - c.lerp(&d, t)).norm())).fold(f64::MAX, f64::min);
        let gap = extra_motion::gap(Capsule { ends: [a, b], radius: 0.1 }, Capsule { ends: [c, d], radius: 0.2 }) + 0.3;
        prop_assert!(gap <= least + 1e-12 && gap > least - 0.05);
    }
}

#[test]
fn a_cloth_rule_that_returns_too_little_is_named() {
    let error = |rules: Rules| rules.open::<Cloth>(&["side=3"]).advance_to(1).unwrap_err().to_string();
    let no_forces = Rules { spring_forces: Some(|_, _, _, _| Vec::new()), ..SOLUTION };
    assert_eq!(error(no_forces), "the rule `spring-forces` returned 0 forces for 9 particles");
    let no_state = Rules { runge_kutta: Some(|_, _, _, _| DVector::zeros(1)), ..SOLUTION };
    assert_eq!(error(no_state), "the rule `runge-kutta` returned 1 numbers for 54");
}
