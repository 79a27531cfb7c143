//! The smoke and the cavity.

use authoring::RuleTable;
use given::scenes::{Cavity, Smoke};
use given::{Rules, Sampler, Stagger, Stencil};
use testing::{Open, assert_near, assert_readouts};

use super::{SOLUTION, period, record, rules, says, with_version};

const SMALL: &str = "cells=32";

#[test]
fn projection_leaves_a_millionth_of_the_divergence() {
    let setups: [&[&str]; 6] = [
        &["cells=64"],
        &["cells=37", "setup=tunnel"],
        &["cells=19", "radius=0.2", "viscosity=0.002", "dt=0.1"],
        &[SMALL, "advection=maccormack", "confinement=3"],
        &[SMALL, "solver=conjugate-gradients", "max_iterations=400"],
        &["cells=16", "solver=gauss-seidel", "max_iterations=2000", "radius=0"],
    ];
    for settings in setups {
        for (_, [after, before, converged]) in
            record(&mut SOLUTION.open::<Smoke>(settings), 25, ["divergence", "divergence_before", "converged"])
        {
            assert!(before > 1e-3 && after < 1e-6 * before && converged == 1.0, "{settings:?}: {after} of {before}");
        }
    }
}

#[test]
fn multigrid_needs_hardly_more_iterations_on_a_finer_grid() {
    for cells in ["cells=32", "cells=101", "cells=256"] {
        let rows = record(&mut SOLUTION.open::<Smoke>(&[cells]), 3, ["iterations"]);
        assert!(rows.iter().all(|(_, [iterations])| (1.0..=8.0).contains(iterations)), "{cells}: {rows:?}");
    }
}

#[test]
fn a_solve_that_runs_out_of_sweeps_says_so() {
    let mut run = SOLUTION.open::<Smoke>(&[SMALL, "solver=gauss-seidel"]);
    run.advance_to(5).unwrap();
    assert_readouts(&run, "converged iterations", &[0.0, 40.0], 0.0);
    assert!(says(&mut run, "did not converge: 40 iterations"));
}

#[test]
fn a_stencil_that_cannot_be_solved_is_explained() {
    let error = |rules: Rules| rules.open::<Smoke>(&[SMALL]).advance_to(1).unwrap_err().to_string();
    assert!(error(with_version("stencil", Some("each row divided by its centre"))).contains("not symmetric"));
    assert!(error(with_version("stencil", Some("the Laplacian without its minus sign"))).contains("negative centre"));
    let indefinite = |around: &_, dx| Stencil { centre: 3.0 / (dx * dx), ..rules::pressure::stencil(around, dx) };
    assert!(error(Rules { stencil: Some(indefinite), ..SOLUTION }).contains("did not converge"));

    let mut leaky = with_version("stencil", Some("a wall treated as air")).open::<Smoke>(&[SMALL]);
    leaky.advance_to(5).unwrap();
    assert!(says(&mut leaky, "of the divergence is left"));
}

#[test]
fn a_sample_that_fails_within_another_rule_is_named_itself() {
    let panics: Sampler = |field, point| field[((point.x * 40.0) as usize, 0)];
    // Only `advect` samples a field at the centres.
    let fails_at_centres: Sampler =
        |field, point| if field.stagger == Stagger::Centre { (1.0 - point.x).sqrt() } else { 0.0 };
    for sample in [panics, |_, point| (1.0 - point.x).sqrt(), fails_at_centres] {
        let mut run = Rules { sample: Some(sample), ..SOLUTION }.open::<Smoke>(&[SMALL, "sparks=0"]);
        let fault = authoring::catch(Rules::RULES, || run.advance_to(1)).unwrap_err();
        assert_eq!(fault.rule.as_deref(), Some("sample"));
    }
}

#[test]
fn unwritten_extra_credit_gives_way_to_the_required_rules() {
    let rules = Rules { maccormack: None, confinement: None, conjugate_gradients: None, ..SOLUTION };
    let extras = [SMALL, "advection=maccormack", "confinement=2", "solver=conjugate-gradients"];
    let energy = |rules: Rules, settings| record(&mut rules.open::<Smoke>(settings), 10, ["kinetic"]);
    assert_eq!(energy(rules, &extras), energy(SOLUTION, &[SMALL]));
    assert_ne!(energy(SOLUTION, &extras), energy(SOLUTION, &[SMALL]));
}

/// A cylinder sheds at a Strouhal number near 0.2. A coarser grid is more viscous, and sheds more slowly.
#[test]
fn the_obstacle_sheds_vortices_at_a_cylinders_rate() {
    let mut run = SOLUTION.open::<Smoke>(&["setup=tunnel", "sparks=0"]);
    run.advance_to(120).unwrap();
    let wake = record(&mut run, 100, ["wake"]);
    assert!(wake.iter().any(|(_, [across])| *across > 0.2));
    assert_near(0.1 / (0.7 * period(&wake)), 0.2, 0.04);
}

#[test]
fn the_cavity_settles_on_ghias_points() {
    let mut run = SOLUTION.open::<Cavity>(&[]);
    run.advance_to(800).unwrap();
    assert!(run.cx.time == 16.0 && run.readout("ghia_error") < 0.015);
    assert_readouts(&run, "u v u_min v_min v_max", &[-0.20581, 0.05454, -0.2109, -0.24533, 0.17527], 0.015);
}

#[test]
#[ignore = "needs NOETHER_REAL_DATA"]
fn real_data_the_probe_finds_every_one_of_ghias_points() {
    let mut run = SOLUTION.open::<Cavity>(&[]);
    run.advance_to(760).unwrap();
    let table = super::reference("cavity-re100.csv");
    assert_eq!(table.len(), 17);
    for row in table {
        for (probe, name, expected) in [([0.5, row[0]], "u", row[1]), ([row[2], 0.5], "v", row[3])] {
            [run.cx.params.probe_x, run.cx.params.probe_y] = probe;
            assert_near(record(&mut run, 1, [name])[0].1[0], expected, 0.015);
        }
    }
}

/// Without inertia, the flow down the right side mirrors the flow up the left.
#[test]
fn creeping_flow_is_symmetric_at_any_time_step() {
    for dt in ["dt=0.01", "dt=0.1"] {
        let mut run = SOLUTION.open::<Cavity>(&["cells=16", "reynolds=1", dt]);
        run.advance_to(100).unwrap();
        assert_near(run.readout("v_max"), -run.readout("v_min"), 0.003);
        assert_near(run.readout("u"), -0.205, 0.01);
    }
}
