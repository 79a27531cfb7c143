//! What the window calls parameters and readouts, from a scene's declaration to the session.

use authoring::{Plot, Wording, Words};
use session::{HistoryBudget, OpenOptions, Session};
use xtask::kit::Kit;

fn open(homework: &str, scene: &str) -> (Session, Wording) {
    let program = Kit::find().unwrap().homework(homework).unwrap().solution().unwrap();
    let opening = OpenOptions { scene: Some(scene.into()), ..OpenOptions::default() };
    let session = Session::open(&program, &opening, HistoryBudget::default()).unwrap();
    let wording = session.catalog().wording(scene);
    (session, wording)
}

#[test]
fn a_parameter_has_its_label_or_its_name_with_the_unit_of_its_comment() {
    let (_, drop) = open("hw5", "drop");
    let words = ["tilt_x", "gravity", "dt", "friction", "restitution"].map(|name| drop.param(name).to_string());
    assert_eq!(words, ["Tilt about x (°)", "Gravity (m/s²)", "Time step (s)", "Friction", "Restitution"]);
    assert_eq!(open("hw1", "galileo").1.param("mass").to_string(), "Mass (kg)", "a second sentence follows the unit");
    assert_eq!(open("hw6", "single-pendulum").1.param("rest_length").with_unit("1"), "1 m");
    assert_eq!(Words::parse("Drag (1/s)").with_unit("6"), "6 /s");
    assert_eq!(Words::parse("Guard (extra credit)").text, "Guard (extra credit)");
    assert_eq!(Words::parse("Viscosity (Pa s)").unit, "Pa s");
}

#[test]
fn readouts_have_an_order_and_a_legend_leaves_out_what_its_title_says() {
    let (session, wording) = open("hw6", "double-pendulum");
    assert!(wording.rank("total") < wording.rank("x1"));
    assert_eq!(wording.readout("px2").to_string(), "Bob 2, momentum x (kg·m/s)");
    assert_eq!(wording.readout("not_listed").text, "Not listed");
    let energy = &session.status().plots[0];
    let legend: Vec<_> = energy.series.iter().map(|name| wording.in_legend(energy, name)).collect();
    assert_eq!(legend, ["Kinetic", "Potential", "Total"]);
    let alone = Plot::over_time("Total energy (J)", &["total"]);
    assert_eq!(wording.in_legend(&alone, "total"), alone.title);
}

#[test]
fn every_readout_of_the_numbered_homeworks_has_words() {
    for homework in Kit::find().unwrap().homeworks().unwrap().iter().filter(|homework| homework.id.starts_with("hw")) {
        for scene in xtask::outline::without_building(homework).unwrap().scenes {
            let (session, wording) = open(&homework.id, &scene.id);
            for name in &session.status().columns {
                assert!(wording.rank(name).is_some(), "{} {}: `{name}`", homework.id, scene.id);
            }
        }
    }
}
