//! The dam break and the tank.

use std::f64::consts::{PI, TAU};

use authoring::Run;
use given::scenes::{DamBreak, Tank};
use testing::{Open, assert_near};

use super::{SOLUTION, period, record, with_version};

/// Holds the front to the measured one at each time, in Martin and Moyce's units.
fn assert_front(settings: &[&str], measured: &[Vec<f64>]) {
    let mut run = SOLUTION.open::<DamBreak>(settings);
    let (width, dt) = (run.cx.params.width, run.cx.params.dt);
    let rate = (2.0 * 9.8 / width).sqrt();
    let rows = record(&mut run, (3.4 / rate / dt) as u64 + 2, ["front", "volume"]);
    for point in measured {
        let steps = point[0] / rate / dt - 1.0;
        let [before, after] = [0, 1].map(|next| rows[steps as usize + next].1[0]);
        let lead = (before + steps.fract() * (after - before)) / (width * point[1]) - 1.0;
        assert!((-0.05..=0.2).contains(&lead), "{settings:?}: {lead} ahead at T = {}", point[0]);
    }
    rows.iter().for_each(|(_, [_, volume])| assert_near(volume / (2.0 * width * width), 1.0, 0.03));
}

#[test]
fn the_front_runs_a_little_ahead_of_the_experiment() {
    // The first point, the last, and the one that the front leads by most.
    let measured = [[0.41, 1.11], [1.19, 1.44], [3.33, 4.11]].map(Vec::from);
    for settings in [&[][..], &["width=0.1", "cells=16"], &["width=2", "cells=12", "transfers=apic"]] {
        assert_front(settings, &measured);
    }
}

#[test]
#[ignore = "needs NOETHER_REAL_DATA"]
fn real_data_the_front_is_near_every_measured_point() {
    let measured = super::reference("dam-break.csv");
    assert_eq!(measured.len(), 15);
    assert_front(&[], &measured);
}

#[test]
fn still_water_stays_still_and_weighs_on_the_floor() {
    for settings in [&["tilt=0"][..], &["tilt=0", "width=0.7", "depth=0.83", "cells=14", "flip=1"]] {
        let mut run = SOLUTION.open::<Tank>(settings);
        run.advance_to(1000).unwrap();
        let (width, depth) = (run.cx.params.width, run.cx.params.depth);
        assert!(run.cx.time == 20.0 && run.readout("speed") < 0.05);
        assert_near(run.readout("floor_pressure") / (1000.0 * 9.8 * depth), 1.0, 0.05);
        assert_near(run.readout("volume") / (width * depth), 1.0, 0.03);
    }
}

#[test]
fn tilted_water_sloshes_with_the_period_of_a_small_wave() {
    let tanks: [&[&str]; 4] = [
        &[],
        &["tilt=1", "cells=16"],
        &["tilt=-10", "width=1", "depth=1", "cells=16", "transfers=apic"],
        &["tilt=2", "width=0.6", "depth=0.13", "cells=16"],
    ];
    for settings in tanks {
        let mut run = SOLUTION.open::<Tank>(settings);
        let (width, depth) = (run.cx.params.width, run.cx.params.depth);
        let expected = TAU / (9.8 * PI / width * (PI * depth / width).tanh()).sqrt();
        let rows = record(&mut run, (2.0 * expected / 0.02) as u64, ["centre_x", "volume"]);
        assert_near(period(&rows) / expected, 1.0, 0.05);
        rows.iter().for_each(|(_, [_, volume])| assert_near(volume / (width * depth), 1.0, 0.03));
    }
}

#[test]
fn pic_loses_the_energy_that_flip_and_apic_keep() {
    let loss = |setting| {
        let mut run = SOLUTION.open::<Tank>(&["cells=12", setting]);
        let first = run.readout("total");
        run.advance_to(200).unwrap();
        first - run.readout("total")
    };
    let [pic, flip, apic] = ["flip=0", "flip=0.96", "transfers=apic"].map(loss);
    assert!(pic > 2.0 * flip.abs() && pic > 2.0 * apic.abs(), "{pic}, {flip} and {apic}");
}

#[test]
fn no_shaking_spills_the_water_or_changes_its_volume() {
    for [shake, period] in [["shake=2", "shake_period=0.5"], ["shake=0.4", "shake_period=2"]] {
        let mut run = SOLUTION.open::<Tank>(&["cells=20", shake, period]);
        let rows = record(&mut run, 150, ["outside", "volume", "speed"]);
        assert!(
            rows.iter().all(|(_, [outside, ..])| *outside == 0.0) && rows.iter().any(|(_, [.., speed])| *speed > 3.0)
        );
        rows.iter().for_each(|(_, [_, volume, _])| assert_near(*volume, 1.0, 0.03));
    }
}

#[test]
fn a_surface_that_meets_the_floor_holds_the_same_water() {
    let run: Run<Tank> = SOLUTION.open(&["tilt=40"]);
    assert_near(run.readout("volume"), 1.0, 0.01);
}

#[test]
fn water_that_blows_up_stops_with_a_reason() {
    let mut run = with_version("from-grid", Some("FLIP without the old velocity")).open::<Tank>(&["cells=12"]);
    assert!(run.advance_to(200).unwrap_err().to_string().contains("too fast to follow"));
}
