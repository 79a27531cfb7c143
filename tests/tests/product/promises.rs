//! Programs written against the first release keep working, and the files that it stored open whole.

use tests::class::{TRUST, rows};
use tests::test_dir::{Ran, TestDir, copy_tree};

const HOMEWORKS: [&str; 7] = ["hw0", "hw1", "hw2", "hw3", "hw4", "hw5", "hw6"];

fn with_release() -> TestDir {
    let dir = TestDir::default();
    tests::released::unpack(&dir);
    dir
}

/// Every column that the first release printed must still be there, with its numbers.
#[track_caller]
fn assert_traces_as_before(dir: &TestDir, arguments: &str, expected: &str) {
    let now = dir.run(&format!("trace {arguments} --solution --steps 60 --every 20")).exits(0);
    let before = Ran { status: Some(0), out: dir.read(&format!("stored/expected/{expected}.csv")), err: String::new() };
    for name in before.out.lines().next().unwrap().split(',') {
        let (now, before) = (now.column(name), before.column(name));
        let is_same =
            now.len() == before.len() && now.iter().zip(&before).all(|(a, b)| (a - b).abs() <= 1e-9 * (1.0 + b.abs()));
        assert!(is_same, "{expected}: `{name}` is {now:?}, and was {before:?}");
    }
}

#[test]
fn every_released_solution_scores_full_marks_as_a_students_work() {
    let dir = with_release();
    for id in HOMEWORKS {
        let report = dir.run(&format!("grade {id} --rules released/solutions/{id}/src/rules --json")).exits(0).json();
        // A rule that has been added since is unwritten, and may only be extra credit.
        let checks = report["checks"].as_array().unwrap();
        let lost: Vec<_> =
            checks.iter().filter(|check| check["status"] != "pass" && check["status"] != "todo").collect();
        assert!(report["score"] == 100.0 && lost.is_empty(), "{id}: {lost:?}");
    }
}

#[test]
fn a_check_that_was_renamed_answers_to_its_released_id() {
    let dir = TestDir::default();
    for check in [
        "circle-jacobian/differences",
        "circle-jacobian-dot/differences",
        "multiplier/no-feedback",
        "right-side/no-feedback",
    ] {
        let report = dir.run(&format!("grade hw2 --solution --check {check} --json")).exits(0).json();
        assert_eq!(report["checks"][0]["rule"].as_str(), check.split('/').next());
    }
}

#[test]
fn documents_and_saved_runs_give_the_same_numbers() {
    let dir = with_release();
    assert_traces_as_before(&dir, "hw3 curves released/assets/animations/four-types.anim", "anim");
    assert_traces_as_before(&dir, "hw2 tinkertoy released/assets/toys/engine.toy", "toy");
    assert_traces_as_before(&dir, "hw6 --replay stored/dragged.run", "dragged");
    assert_traces_as_before(&dir, "hw2 --replay stored/edited.run", "edited");
}

#[test]
fn playlists_read_and_open_as_before() {
    let dir = with_release();
    for id in HOMEWORKS {
        let path = dir.path(&format!("released/solutions/{id}/lecture.playlist"));
        let (text, bookmarks) = (base::text::read(&path).unwrap(), session::playlist::load(&path).unwrap());
        let captions: Vec<_> = text.lines().filter_map(|line| line.strip_prefix("bookmark ")).collect();
        assert_eq!(bookmarks.iter().map(|bookmark| &bookmark.caption).collect::<Vec<_>>(), captions);
        let program = dir.kit.homework(id).unwrap().solution().unwrap();
        for bookmark in bookmarks {
            let mut session =
                session::Session::open(&program, &bookmark.opening, Default::default()).expect(&bookmark.caption);
            let moment = session.moment().unwrap();
            for fork in &bookmark.forks {
                session.fork(&moment, &program, fork).expect(&bookmark.caption);
            }
        }
    }
}

#[test]
fn settings_the_course_file_and_excused_mutants_keep_their_meaning() {
    let dir = with_release();
    copy_tree(&dir.path("stored/state"), &dir.path("state"));
    dir.run("solutions status").says("hw5: off hw6: on");
    dir.run("hint hw6 quaternion").says("hint 2 of");

    let course = xtask::course::Course::load(&xtask::kit::Kit { root: dir.path("stored"), ..dir.kit.clone() }).unwrap();
    let policy = course.terms("hw6");
    assert!(course.name.as_deref() == Some("CS 1") && course.offers("hw1") && !course.offers("hw2"));
    assert_eq!([policy.written.0, policy.extra_credit_cap.unwrap().0, policy.points["elastic"].0], [15.0, 20.0, 5.0]);
    assert_eq!(tests::excuses::load(&dir.path("released/solutions/hw1/mutants.toml")).unwrap().len(), 2);
}

#[cfg(target_os = "linux")]
#[test]
fn an_autosave_comes_back() {
    let dir = with_release();
    copy_tree(&dir.path("stored/state"), &dir.path("state"));
    let mut window = tests::window::Window::open(&dir, "run hw2 tinkertoy --solution --size 1000x600");
    window.until_is("unsaved", true);
    window.keys("ctrl+s");
    window.until_is("dialog", true);
    window.keys("Return");
    window.until_is("unsaved", false);
    assert_traces_as_before(&dir, "hw2 tinkertoy tinkertoy.toy", "autosave");
}

#[test]
fn marks_and_submissions_open_whole() {
    let dir = with_release();
    let before = rows(&dir.read("stored/marks/grades.csv"));
    let filled = rows(&dir.read("stored/marks/sheet-filled.csv"));
    dir.run(&format!("grade hw1 --out stored/marks {TRUST}")).exits(0);
    let now = rows(&dir.read("stored/marks/grades.csv"));
    assert_eq!(now.len(), before.len());
    for (now, before) in now.iter().zip(&before) {
        assert!(
            before.iter().all(|(column, cell)| column == "notes" || now[column] == *cell),
            "{now:?} was {before:?}"
        );
    }
    let grades = |rows: &[std::collections::BTreeMap<String, String>]| {
        rows.iter().map(|row| row["Grade"].clone()).collect::<Vec<_>>()
    };
    assert_eq!(grades(&rows(&dir.read("stored/marks/sheet-filled.csv"))), grades(&filled));

    dir.run(&format!("grade hw1 stored/li_zoë_hw1.zip --out fresh {TRUST}")).exits(0);
    assert_eq!(rows(&dir.read("fresh/grades.csv"))[0]["score"], "100");
}

#[test]
#[ignore = "slow"]
fn slow_a_release_grows_from_its_old_record() {
    let dir = with_release();
    let rules = "stored/course/assignments/hw0/src/rules/hops.rs";
    let students_file = dir.read(rules);
    dir.run("release stored/course --with-solutions hw0").exits(0).says("Released hw0 into").says("It pins Rust");
    assert_eq!(dir.read(rules), students_file);
}

#[test]
#[ignore = "slow"]
fn slow_released_homeworks_work_as_an_instructors_own() {
    let dir = with_release();
    dir.copy_checkout("kit", &[]);
    dir.copy_builds("kit");
    for (id, folder) in
        HOMEWORKS.iter().flat_map(|id| ["assignments", "solutions", "tests/snapshots"].map(|folder| (id, folder)))
    {
        let (from, own_id) = (dir.path(&format!("released/{folder}/{id}")), id.replace("hw", "hw1"));
        for file in walkdir::WalkDir::new(&from).into_iter().flatten().filter(|entry| entry.path().is_file()) {
            let name = format!("kit/{folder}/{own_id}/{}", file.path().strip_prefix(&from).unwrap().display());
            match std::fs::read_to_string(file.path()) {
                Ok(text) => dir.write(&name, text.replace(id, &own_id)),
                Err(_) => copy_tree(file.path(), &dir.path(&name)),
            }
        }
    }
    copy_tree(&dir.kit.root.join("assignments/hw1/pictures"), &dir.path("kit/assignments/hw11/pictures"));
    dir.write("kit/assignments/hw11/given/examples/paths.rs", dir.read("released/paths.rs"));
    let cargo = |line: &str| Ran::of(&mut dir.cargo_in("kit", line));

    let packages: String = HOMEWORKS
        .iter()
        .map(|id| id.replace("hw", "hw1"))
        .map(|id| format!(" -p {id} -p {id}-given -p {id}-solution"))
        .collect();
    cargo(&format!("check --profile=kit --all-targets{packages}")).exits(0);
    cargo("xtask list hw11").exits(0).says("hw11: 0 / 100");
    cargo("xtask grade hw11 --rules solutions/hw11/src/rules").exits(0).says("hw11: 100 / 100");
    // This holds the solution to the snapshots and ghosts that the first release recorded.
    cargo("test --profile=kit -p hw11-solution").exits(0).says("test tests::snapshots ... ok");
    cargo("xtask selfcheck hw11 --seeds 2").exits(0);
}
