//! Holds each scene to the same bits on any number of threads, and lays a fault on any of them to its rule.

use std::collections::HashSet;
use std::sync::Mutex;
use std::thread::{self, ThreadId};

use authoring::RuleTable;
use given::scenes::{Beam, Drape, Jelly};

use super::*;

/// The default cloth is too small to be cut into pieces.
const SHARED_CLOTH: &[&str] = &["side=50"];

fn assert_moves_alike<S: Scene<Rules = Rules>>(settings: &str, frames: u64) {
    testing::assert_same_on_any_threads::<S>(SOLUTION, settings, frames, |_| {});
}

#[test]
fn the_jelly_lands_and_is_squashed_alike() {
    assert_moves_alike::<Jelly>("height=0.02 throw=1", 10);
    assert_moves_alike::<Jelly>("elements=1200 height=0 squash_at=0.01 elasticity=corotated method=bdf2", 22);
}

#[test]
fn the_beam_bends_alike() {
    assert_moves_alike::<Beam>("cells=3", 4);
    assert_moves_alike::<Beam>("cells=3 method=explicit dt=0.0002", 10);
}

#[test]
fn the_cloth_lands_flies_and_folds_alike() {
    assert_moves_alike::<Drape>("side=50 substeps=12", 20);
    assert_moves_alike::<Drape>("side=66 layout=flag substeps=6 iterations=2", 6);
    assert_moves_alike::<Drape>("side=50 layout=fold collide=true substeps=12", 24);
}

#[test]
fn the_elements_and_the_links_reach_a_second_thread() {
    static SEEN: Mutex<Vec<ThreadId>> = Mutex::new(Vec::new());
    fn threads_seen<S: Scene<Rules = Rules>>(rules: Rules, settings: &[&str]) -> usize {
        parallel::with_threads(2, || {
            let (mut run, mut seen) = (rules.open::<S>(settings), HashSet::new());
            // On a busy machine, the first thread may do several steps before the second is given a core.
            while seen.len() < 2 && run.cx.frame < 200 {
                run.advance_to(run.cx.frame + 1).unwrap();
                seen.extend(SEEN.lock().unwrap().drain(..));
            }
            seen.len()
        })
    }
    let differential = |f: &_, df: &_, material| {
        SEEN.lock().unwrap().push(thread::current().id());
        rules::material::differential(f, df, material)
    };
    let distance = |ends: &_, length, compliance, lambda, dt| {
        SEEN.lock().unwrap().push(thread::current().id());
        rules::xpbd::distance(ends, length, compliance, lambda, dt)
    };
    assert_eq!(threads_seen::<Jelly>(Rules { differential: Some(differential), ..SOLUTION }, &[]), 2);
    assert_eq!(threads_seen::<Drape>(Rules { distance: Some(distance), ..SOLUTION }, SHARED_CLOTH), 2);
}

#[test]
fn a_number_that_is_not_finite_is_laid_to_its_rule() {
    fn blamed<S: Scene<Rules = Rules>>(rules: Rules, settings: &[&str]) -> String {
        let step = || base::blame::catch(Rules::RULES, || rules.open::<S>(settings).advance_to(1).unwrap());
        let fault = parallel::with_threads(2, step).unwrap_err();
        assert_eq!(fault.kind, base::FaultKind::NotFinite);
        fault.rule.unwrap()
    }
    const NAN: Vector3<f64> = Vector3::new(0.0, 0.0, f64::NAN);
    let matrix = |_: &_, mut matrix: given::BlockMatrix| {
        let last = matrix.vertices() - 1;
        matrix.add(last, last, given::Matrix3::from_diagonal(&NAN));
        matrix
    };
    assert_eq!(blamed::<Jelly>(Rules { matrix: Some(matrix), ..SOLUTION }, &[]), "matrix");
    let bad_move = |_: &_, _, _, lambda, _| given::Projection { moves: [Vector3::zeros(), NAN], lambda };
    let bad_lambda = |_: &_, _, _, _| given::Projection { moves: [Vector3::zeros(); 3], lambda: f64::INFINITY };
    assert_eq!(blamed::<Drape>(Rules { distance: Some(bad_move), ..SOLUTION }, SHARED_CLOTH), "distance");
    assert_eq!(blamed::<Drape>(Rules { bending: Some(bad_lambda), ..SOLUTION }, SHARED_CLOTH), "bending");
    assert_eq!(blamed::<Drape>(Rules { predict: Some(|_, _, _, _| NAN), ..SOLUTION }, SHARED_CLOTH), "predict");
    assert_eq!(blamed::<Drape>(Rules { velocity: Some(|_, _, _| NAN), ..SOLUTION }, SHARED_CLOTH), "velocity");
}
