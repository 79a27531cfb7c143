//! Every scene, through the worker and the timeline that the window uses.

use std::time::Duration;

use scene::draw::picture::View;
use scene::params::{Domain, Value};
use scene::session::{Memory, Opening, Session};
use scene::{FaultKind, playlist};
use xtask::kit::{Homework, Kit};

fn open(homework: &Homework, scene: &str, settings: &[String], memory: Memory) -> Result<Session, scene::Fault> {
    let opening = Opening { scene: Some(scene.into()), settings: settings.to_vec(), ..Opening::default() };
    Session::open(&homework.solution().unwrap(), &opening, memory)
}

fn every_scene() -> Vec<(Homework, scene::protocol::SceneInfo)> {
    let scenes = |homework: Homework| {
        let outline = xtask::judge::Judge::of(&homework).unwrap().outline().unwrap();
        outline.scenes.into_iter().map(move |scene| (homework.clone(), scene))
    };
    Kit::find().unwrap().homeworks().unwrap().into_iter().flat_map(scenes).collect()
}

#[test]
fn every_parameter_works_at_both_ends_of_its_range() {
    let mut problems = Vec::new();
    for (homework, scene) in every_scene() {
        for param in &scene.params {
            let ends = match &param.domain {
                Domain::Number(least, most) => vec![least.to_string(), most.to_string()],
                Domain::Whole(least, most) => vec![least.to_string(), most.to_string()],
                Domain::Flag => vec!["true".into(), "false".into()],
                Domain::Choice(choices) => choices.clone(),
                Domain::Text => vec![String::new(), "é, 1e999".into()],
            };
            for setting in ends.iter().map(|end| format!("{}={end}", param.name)) {
                let fault =
                    open(&homework, &scene.id, std::slice::from_ref(&setting), Memory::default()).map(|mut session| {
                        session.seek_for(20, Duration::from_millis(40));
                        let mut view = View::new(session.status().camera, [700.0, 600.0].into());
                        view.interactive = true;
                        session.fault().cloned().or(session.draw(&view).fault)
                    });
                // A scene may refuse a value, or blow up and say so.
                let fault =
                    fault.unwrap_or_else(Some).filter(|fault| fault.is_fatal() || fault.kind == FaultKind::Panic);
                problems.extend(fault.map(|fault| format!("{} {} {setting}: {fault}", homework.id, scene.id)));
            }
        }
    }
    assert_eq!(problems, [""; 0]);
}

#[test]
fn going_back_and_forth_changes_nothing() {
    for (homework, scene) in every_scene() {
        let mut session = open(&homework, &scene.id, &[], Memory::default()).unwrap();
        let readouts =
            [20, 7, 20].map(|frame| session.seek(frame).map(|()| session.status().readouts.clone()).unwrap());
        assert_eq!(readouts[0], readouts[2], "{} {}", homework.id, scene.id);
    }
}

#[test]
fn the_timeline_stays_in_its_budget_and_branches_where_it_is_changed() {
    let homework = Kit::find().unwrap().homework("hw6").unwrap();
    let memory = Memory { checkpoints: 60_000, history: 20_000, stride: 1 };
    let [mut long, mut short] =
        [memory, Memory::default()].map(|memory| open(&homework, "single-pendulum", &[], memory).unwrap());
    long.seek(2_000_000).unwrap();
    assert!(long.checkpoint_bytes() <= memory.checkpoints && long.history().between(0, u64::MAX).count() < 200);
    for session in [&mut long, &mut short] {
        session.seek(500).unwrap();
        session.set("stiffness", Value::Number(40.0));
        assert_eq!(session.end(), 500);
        session.seek(900).unwrap();
    }
    assert_eq!(long.status().readouts, short.status().readouts);
}

#[test]
fn every_homework_has_a_playlist_whose_bookmarks_open() {
    for homework in Kit::find().unwrap().homeworks().unwrap() {
        let program = homework.solution().unwrap();
        let bookmarks = playlist::load(&homework.solution_folder().join(check::launch::LECTURE)).unwrap();
        assert!(!bookmarks.is_empty());
        for bookmark in bookmarks {
            let mut session = Session::open(&program, &bookmark.opening, Memory::default()).expect(&bookmark.caption);
            let moment = session.moment().unwrap();
            bookmark
                .forks
                .iter()
                .for_each(|fork| drop(session.fork(&moment, &program, fork).expect(&bookmark.caption)));
        }
    }
}
