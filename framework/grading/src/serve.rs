//! The worker program that is made from a homework.

use authoring::worker::Worker;
use authoring::{SceneEntry, Variant};

use crate::case_view::CaseView;
use crate::{Homework, one_case, probe};

/// The `main` of a worker: the student's, or the solution's with its `variants`.
pub fn serve<H: Homework>(rules: H::Rules, variants: Vec<Variant<H::Rules>>) -> ! {
    let mut scenes = H::scenes();
    scenes.push(SceneEntry::of::<CaseView<H>>().unlisted());
    let tasks = H::tasks();
    authoring::case::answer_waiting(&|case| one_case::failure(&tasks, &rules, case));
    let run_probe =
        move |rules: &H::Rules, id: &str, input: &str| Ok(probe(&tasks, rules, id, &input.parse()?)?.to_string());
    Worker { rules, variants, scenes, probe: Some(Box::new(run_probe)) }.serve()
}
