//! The mouse, the keys and the exported mesh.

use authoring::Scene;
use given::scenes::{Pile, Tower};
use testing::{Mouse, Open, Pixel, assert_near, click_button, double_click, pixel_of, press_key};

use super::{SECOND, SOLUTION, peaks};

fn sleeping_tower() -> authoring::Run<Tower> {
    let mut run = SOLUTION.open::<Tower>(&["build=tower", "levels=6"]);
    run.advance_to(2 * SECOND).unwrap();
    assert_eq!(run.readout("asleep"), 6.0);
    run
}

#[test]
fn pulling_a_block_out_wakes_those_above_and_they_drop() {
    let mut run = sleeping_tower();
    let cursor = pixel_of(&mut run, [0.0, 1.5, 0.8]);
    let mut mouse = Mouse::press(&mut run, cursor);
    mouse.move_to(&mut run, cursor + Pixel::new(300.0, 0.0));
    run.advance_to(5 * SECOND).unwrap();
    mouse.release(&mut run);
    let solids = &run.state().world.solids;
    assert!(solids[2].centre().x > 2.5 && solids[6].centre().y < 4.6);
}

#[test]
fn a_block_cannot_be_dragged_through_the_floor() {
    let mut run = SOLUTION.open::<Tower>(&["build=tower", "levels=1"]);
    let cursor = pixel_of(&mut run, [0.0, 0.9, 0.8]);
    Mouse::press(&mut run, cursor).move_to(&mut run, cursor + Pixel::new(0.0, 3000.0));
    assert!(peaks(&mut run, 2 * SECOND, ["depth"])[0] < 0.05);
    assert!(run.state().world.solids[1].centre().y > 0.45);
}

#[test]
fn each_way_of_throwing_a_ball_knocks_the_tower_down() {
    let throws: [fn(&mut authoring::Run<Tower>); 3] = [
        |run| press_key(run, "b"),
        |run| click_button(run, "Throw a ball"),
        |run| {
            let cursor = pixel_of(run, [0.0, 3.5, 0.8]);
            double_click(run, cursor);
        },
    ];
    for throw in throws {
        let mut run = sleeping_tower();
        throw(&mut run);
        assert!(peaks(&mut run, 2 * SECOND, ["drift"])[0] > 2.0);
    }
}

#[test]
fn old_balls_are_thrown_again() {
    let mut run = sleeping_tower();
    for _ in 0..50 {
        press_key(&mut run, "b");
        run.advance_to(run.cx.frame + 2).unwrap();
    }
    assert_eq!(run.state().world.solids.len(), 27);
}

#[test]
fn the_exported_boxes_face_outward_and_have_their_volume() {
    let run = SOLUTION.open::<Pile>(&["count=20", "balls=0"]);
    let mesh = run.state().mesh(&run.cx).unwrap();
    let loose = run.state().world.solids.iter().filter(|solid| !solid.is_fixed());
    let volume: f64 = mesh.corners().map(|[a, b, c]| a.dot(&b.cross(&c)) / 6.0).sum();
    assert_near(volume, loose.map(|solid| 1.0 / (500.0 * solid.inverse_mass)).sum(), 1e-9);
}
