//! Every scene, through the worker and the timeline that the window uses.

use authoring::draw::picture::View;
use authoring::params::{Domain, Value};
use authoring::{Input, Phase, Pointer};
use numerics::nalgebra::Vector2;
use session::playlist;
use session::{HistoryBudget, OpenOptions, Session};
use xtask::kit::{Homework, Kit};

fn open(
    homework: &Homework,
    scene: &str,
    settings: &[String],
    memory: HistoryBudget,
) -> Result<Session, authoring::Fault> {
    let opening = OpenOptions { scene: Some(scene.into()), settings: settings.to_vec(), ..OpenOptions::default() };
    Session::open(&homework.solution().unwrap(), &opening, memory)
}

fn every_scene() -> Vec<(Homework, authoring::protocol::SceneInfo)> {
    let scenes = |homework: Homework| {
        let outline = xtask::judge::Judge::of(&homework).unwrap().outline().unwrap();
        outline.scenes.into_iter().map(move |scene| (homework.clone(), scene))
    };
    Kit::find().unwrap().homeworks().unwrap().into_iter().flat_map(scenes).collect()
}

/// How far each end of a range is run.
const STEPS_AT_AN_END: u64 = 3;

/// The ends of ranges that a scene is meant to refuse, or to blow up at and say so, each with a phrase of its message.
const MEANT_FAULTS: &[(&str, &str)] = &[
    ("hw6 elastic dt=2", "has turned inside out"),
    ("hw6 elastic mu=100", "has turned inside out"),
    ("hw6 elastic mass=0.01", "has turned inside out"),
    ("hw6 elastic poke=-1", "turns a triangle inside out"),
    ("hw6 elastic poke=1", "turns a triangle inside out"),
    ("hw6 elastic-implicit poke=-1", "turns a triangle inside out"),
    ("hw6 elastic-implicit poke=1", "turns a triangle inside out"),
    ("solids beam method=explicit", "has blown up"),
];

#[test]
#[ignore = "slow"]
fn slow_every_parameter_works_at_both_ends_of_its_range() {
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
                let fault = open(&homework, &scene.id, std::slice::from_ref(&setting), HistoryBudget::default()).map(
                    |mut session| {
                        let _ = session.seek(STEPS_AT_AN_END);
                        let mut view = View::new(session.status().camera, [700.0, 600.0].into());
                        view.interactive = true;
                        session.fault().cloned().or(session.draw(&view).fault)
                    },
                );
                let case = format!("{} {} {setting}", homework.id, scene.id);
                let meant = MEANT_FAULTS.iter().find(|(known, _)| *known == case).map(|(_, phrase)| phrase);
                match (fault.unwrap_or_else(Some), meant) {
                    (None, None) => {}
                    (Some(fault), Some(phrase)) if fault.detail.contains(phrase) => {}
                    (found, _) => problems.push(format!("{case}: {found:?}")),
                }
            }
        }
    }
    assert_eq!(problems, [""; 0]);
}

/// Presses on the first thing in a coarse grid that the scene takes, drags it and lets go, over frames 5 to 15.
fn drag_something(session: &mut Session) -> bool {
    let mut view = View { interactive: true, ..View::new(session.status().camera, [700.0, 600.0].into()) };
    session.seek(5).unwrap();
    for cursor in
        (0..21 * 18).map(|cell| Vector2::new(f64::from(cell % 21), f64::from(cell / 21)) * 32.0 + Vector2::repeat(16.0))
    {
        view.cursor = Some(cursor);
        let picture = session.draw(&view);
        let pointer = |phase, shift: f64| {
            let pointer = picture.layers[0].pointer(phase, cursor + Vector2::new(shift, -shift));
            Input::Pointer(Pointer { picked: picture.hovered, ..pointer })
        };
        if session.input(pointer(Phase::Press, 0.0)) {
            for (frame, phase) in [(10, Phase::Drag), (15, Phase::Release)] {
                session.seek(frame).unwrap();
                session.input(pointer(phase, 12.0));
            }
            return true;
        }
    }
    false
}

#[test]
#[ignore = "slow"]
fn slow_going_back_and_forth_changes_nothing() {
    let mut dragged = 0;
    for (homework, scene) in every_scene() {
        let mut session = open(&homework, &scene.id, &[], HistoryBudget::default()).unwrap();
        // A quick scene would otherwise have no checkpoint but its first.
        session.checkpoint_every(7);
        let is_simulation = !session.status().timing.is_animation;
        dragged += usize::from(is_simulation && drag_something(&mut session));
        let first = session.status().frame;
        let mut state_at = |frame| {
            session.seek(frame).unwrap();
            let picture = session.draw(&View::new(session.status().camera, [700.0, 600.0].into()));
            (session.status().readouts.clone(), serde_json::to_vec(&picture.layers).unwrap())
        };
        if !is_simulation {
            // An animation shows which frames it has baked, so they are all baked first.
            (0..=30).for_each(|frame| drop(state_at(frame)));
        }
        let (middle, end) = (state_at(first + 10), state_at(first + 30));
        for back in [first + 23, 12, 8, 0] {
            state_at(back);
            let is_same = state_at(first + 10) == middle && state_at(first + 30) == end;
            assert!(is_same, "{} {}, from frame {back}", homework.id, scene.id);
        }
        assert!(!is_simulation || session.checkpoint_frames().any(|frame| frame == 7), "{}", scene.id);
    }
    assert!(dragged >= 10, "only {dragged} scenes took a drag");
}

#[test]
fn the_timeline_stays_in_its_budget_and_branches_where_it_is_changed() {
    let homework = Kit::find().unwrap().homework("hw6").unwrap();
    let memory = HistoryBudget { checkpoints: 60_000, history: 20_000, stride: 1 };
    let [mut long, mut short] =
        [memory, HistoryBudget::default()].map(|memory| open(&homework, "single-pendulum", &[], memory).unwrap());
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
        let bookmarks = playlist::load(&homework.solution_folder().join(base::launch::LECTURE)).unwrap();
        assert!(!bookmarks.is_empty());
        for bookmark in bookmarks {
            let mut session =
                Session::open(&program, &bookmark.opening, HistoryBudget::default()).expect(&bookmark.caption);
            let moment = session.moment().unwrap();
            bookmark
                .forks
                .iter()
                .for_each(|fork| drop(session.fork(&moment, &program, fork).expect(&bookmark.caption)));
        }
    }
}
