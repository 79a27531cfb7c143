//! The mouse and the panel.

use authoring::draw::picture::View;
use authoring::params::{Domain, Params};

use given::nalgebra::Vector2;
use given::scenes::*;
use numerics::Random;
use testing::{Mouse, WINDOW, pixel_of};

use super::*;

/// Presses in the middle of a triangle, visits each offset in pixels for `steps`, and lets go.
fn pull_triangle<S: Scene>(
    run: &mut Run<S>,
    triangle: usize,
    offsets: &[Vector2<f64>],
    steps: u64,
) -> authoring::Result<()> {
    let [a, b, c] = run.state().mesh(&run.cx).unwrap().corners().nth(triangle).unwrap();
    let cursor = pixel_of(run, (a + b + c) / 3.0);
    let mut mouse = Mouse::press(run, cursor);
    for offset in offsets {
        mouse.move_to(run, cursor + offset);
        run.advance_to(run.cx.frame + steps)?;
    }
    mouse.release(run);
    Ok(())
}

/// Shakes a few vertices, from a twitch to far outside the window, and then leaves the mesh alone.
fn shake(files: &[PathBuf], settings: &[&str], seed: u64) -> authoring::Result<f64> {
    let (mut run, mut random) = (SOLUTION.open_files::<Elastic>(files, settings), Random::new(seed));
    for _ in 0..3 {
        let offsets: Vec<_> = (0..12).map(|_| random.vector(-1.0..1.0) * 10f64.powf(random.range(1.0..5.0))).collect();
        let triangle = random.index(0..run.state().mesh(&run.cx).unwrap().triangles.len());
        pull_triangle(&mut run, triangle, &offsets, [1, 10, 120][random.index(0..3)])?;
    }
    run.advance_to(run.cx.frame + 300)?;
    Ok(run.readout("total"))
}

fn assert_no_drag_wrecks(files: &[PathBuf], dt: &str) {
    let run = SOLUTION.open_files::<Elastic>(files, &[]);
    let area = run.state().mesh(&run.cx).unwrap().area();
    for seed in 0..8 {
        let energy = shake(files, &["guard=true", "dance=0", dt], seed).unwrap();
        assert!(energy > 0.0 && energy < 0.1 * area, "{files:?}, seed {seed}: {energy}");
    }
}

#[test]
fn no_drag_wrecks_a_guarded_mesh() {
    assert_no_drag_wrecks(&[], "dt=0.2");
    assert_no_drag_wrecks(&starfish(), "dt=0.05");
}

#[test]
#[ignore = "needs NOETHER_REAL_DATA"]
fn real_data_no_drag_wrecks_a_guarded_outside_mesh() {
    assert_no_drag_wrecks(&[testing::real_data("meshes/man.obj")], "dt=0.2");
}

#[test]
fn the_same_drags_wreck_an_unguarded_one() {
    let error = (0..8).find_map(|seed| shake(&[], &[], seed).err()).unwrap();
    assert!(error.to_string().contains("turned inside out"), "{error}");
}

#[test]
fn the_figure_can_be_lifted_off_the_floor() {
    let mut run = SOLUTION.open::<ElasticFloor>(&["height=0", "tilt=0"]);
    pull_triangle(&mut run, 0, &[Vector2::new(0.0, -350.0)], 5000).unwrap();
    assert!(run.readout("lowest") > 0.1);
}

fn survives_each_extreme<S: Scene<Rules = Rules>>(steps: u64) {
    for param in S::Params::describe() {
        let Domain::Number(least, most) = param.domain else { continue };
        for setting in [least, most].map(|value| format!("{}={value}", param.name)) {
            let ran = Run::<S>::open(SOLUTION, &[], &[&setting]).and_then(|mut run| {
                run.advance_to(steps)?;
                assert_eq!(run.draw(&View::new(S::camera(&run.cx), WINDOW)).fault, None, "{setting}");
                Ok(run.readout("total"))
            });
            match ran {
                Ok(total) => assert!(total.is_finite(), "{setting}"),
                Err(error) => assert!(error.to_string().contains("inside out"), "{setting}: {error}"),
            }
        }
    }
}

#[test]
fn every_parameter_runs_or_explains_itself_at_both_ends_of_its_range() {
    survives_each_extreme::<DoublePendulum3d>(50);
    survives_each_extreme::<Elastic>(200);
    survives_each_extreme::<ElasticFloor>(2000);
    survives_each_extreme::<ElasticImplicit>(20);
}
