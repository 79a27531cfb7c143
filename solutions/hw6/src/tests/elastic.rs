//! Holds the elastic figure to its energy and its stability limit.

use given::scenes::Elastic;

use super::*;

#[test]
fn the_built_in_figure_dances_at_nearly_constant_energy() {
    let mut run = SOLUTION.open::<Elastic>(&[]);
    let start = run.readout("total");
    let (least, greatest) = energy_band(&mut run, 10_000);
    assert!(start > 0.0 && least > 0.9 * start && greatest < 1.1 * start, "{least} {start} {greatest}");
}

#[test]
fn too_long_a_step_inverts_a_triangle_and_says_so() {
    let error = SOLUTION.open::<Elastic>(&["dt=1.5"]).advance_to(1000).unwrap_err();
    assert!(error.to_string().contains("turned inside out"), "{error}");
}

#[test]
#[ignore = "needs NOETHER_REAL_DATA"]
fn real_data_a_poked_outside_mesh_stays_in_its_energy_band() {
    let man = testing::real_data("meshes/man.obj");
    for (dt, low, high) in [("dt=0.2", 0.77, 1.46), ("dt=0.05", 0.92, 1.08)] {
        let mut run = SOLUTION.open_files::<Elastic>(std::slice::from_ref(&man), &["poke=0.02", dt]);
        assert_readouts(&run, "total", &[0.00174391], 1e-8);
        let (least, greatest) = energy_band(&mut run, 10_000);
        assert!(least >= low * 0.00174391 && greatest <= high * 0.00174391, "{dt}: {least} to {greatest}");
    }
}

#[test]
fn the_dance_trades_its_energy_back_and_forth_within_five_seconds() {
    let mut run = SOLUTION.open::<Elastic>(&[]);
    let (timing, total) = (Elastic::timing(&run.cx), run.readout("total"));
    let mut share_at = |frame| run.advance_to(frame).map(|()| run.readout("potential") / total).unwrap();
    let shares: Vec<_> = (0..(5.0 * timing.pace / timing.dt) as u64).map(&mut share_at).collect();
    let stretched = shares.iter().position(|&share| share > 0.7).unwrap();
    assert!(shares[stretched..].iter().any(|&share| share < 0.3));
}

#[test]
fn a_mesh_blows_up_just_above_its_longest_stable_step_and_not_just_below() {
    for files in [&[][..], &starfish()] {
        let limit = SOLUTION.open_files::<Elastic>(files, &["suggest=true", "mass=2"]).readout("stable_dt");
        let survives = |share: f64| {
            let dt = format!("dt={}", share * limit);
            let mut run = SOLUTION.open_files::<Elastic>(files, &["poke=1e-6", "mass=2", &dt]);
            run.advance_to(2000).is_ok() && run.readout("total") < 1e-6
        };
        assert!(survives(0.999) && !survives(1.001), "{files:?}: {limit}");
    }
}

#[test]
#[ignore = "needs NOETHER_REAL_DATA"]
fn real_data_an_outside_mesh_has_its_published_limit() {
    let man = testing::real_data("meshes/man.obj");
    assert_readouts(&SOLUTION.open_files::<Elastic>(&[man], &[]), "stable_dt", &[0.4265], 5e-5);
}

#[test]
fn a_step_above_the_limit_is_answered_with_the_limit() {
    let mut run = SOLUTION.open_files::<Elastic>(&starfish(), &["poke=0.01"]);
    let advice = format!("below {:.4}", run.readout("stable_dt"));
    assert!(run.advance_to(1000).unwrap_err().to_string().contains(&advice));
}
