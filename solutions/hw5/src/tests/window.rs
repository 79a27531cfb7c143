//! The mouse and the panel.

use authoring::draw::picture::View;
use authoring::params::{Domain, Params};
use authoring::{Run, Scene};
use given::Rules;

use given::scenes::{Fall, Spin};
use testing::{Mouse, Open, Pixel, WINDOW, assert_readouts, pixel_of};

use super::{METHODS, SOLUTION};

/// Presses on the body at `point`, drags by `pixels`, runs for `steps`, and lets go.
fn pull<S: Scene>(run: &mut Run<S>, point: [f64; 3], pixels: [f64; 2], steps: u64) {
    let cursor = pixel_of(run, point);
    let mut mouse = Mouse::press(run, cursor);
    mouse.move_to(run, cursor + Pixel::from(pixels));
    run.advance_to(run.cx.frame + steps).unwrap();
    mouse.release(run);
}

#[test]
fn a_resting_block_can_be_lifted_and_bounces_afresh() {
    let mut run = SOLUTION.open::<Fall>(&[]);
    run.advance_to(800).unwrap();
    pull(&mut run, [0.0, 0.9, 0.0], [0.0, -300.0], 200);
    assert!(run.readout("lowest") > 1.0);
    assert_readouts(&run, "next_e", &[0.75], 0.0);
    run.advance_to(1200).unwrap();
    assert!(run.readout("bounces") > 0.0);
}

#[test]
fn the_block_cannot_be_dragged_through_the_floor() {
    let mut run = SOLUTION.open::<Fall>(&[]);
    pull(&mut run, [0.5, 6.5, 0.0], [200.0, 3000.0], 300);
    assert_readouts(&run, "lowest", &[0.0], 1e-3);
}

#[test]
fn a_flick_sets_a_still_body_spinning_in_place() {
    let mut run = SOLUTION.open::<Spin>(&["wx=0", "wz=0"]);
    pull(&mut run, [1.5, 0.5, 1.0], [0.0, -150.0], 15);
    run.advance_to(200).unwrap();
    assert!(run.readout("kinetic") > 1.0);
    assert_readouts(&run, "e_drift l_drift", &[0.0, 0.0], 1e-3);
}

fn survives_each_extreme<S: Scene<Rules = Rules>>(steps: u64) {
    for param in S::Params::describe() {
        let Domain::Number(least, most) = param.domain else { continue };
        for (method, value) in METHODS.into_iter().flat_map(|method| [(method, least), (method, most)]) {
            let setting = format!("{}={value}", param.name);
            let mut run = SOLUTION.open::<S>(&[method, &setting]);
            match run.advance_to(steps) {
                Ok(()) => assert!(run.readout("kinetic").is_finite(), "{setting}"),
                Err(error) => assert!(error.to_string().contains("Lower `dt`"), "{setting}: {error}"),
            }
            let view = View::new(S::camera(&run.cx), WINDOW);
            assert_eq!(run.draw(&view).fault, None, "{setting}");
        }
    }
}

#[test]
fn every_parameter_runs_or_explains_itself_at_both_ends_of_its_range() {
    survives_each_extreme::<Fall>(500);
    survives_each_extreme::<Spin>(500);
}
