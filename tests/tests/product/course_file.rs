//! What the course file does to a class: lateness, rubrics, totals and a homework's own name.

use std::path::PathBuf;

use tests::class::{columns, file, hw1_solving, mark_by_hand, moodle, packed, under, zip};
use tests::test_dir::{Ran, TestDir};
use xtask::cargo;

/// A checkout that differs from the real one only by its course file, and so needs no build of its own.
struct Course {
    dir: TestDir,
    xtask: PathBuf,
}

impl Course {
    fn new(text: &str) -> Self {
        let dir = TestDir::default();
        let (kit, homework) = (&dir.kit, dir.kit.homework("hw1").unwrap());
        let targets = [xtask::commands::staff_target(), homework.judge_target(), homework.solution_target()];
        cargo::build_all(kit, &targets).unwrap();
        std::fs::create_dir_all(dir.path("kit/built")).unwrap();
        for part in ["Cargo.toml", "Cargo.lock", "xtask", "assets", "assignments", "solutions", "tests"] {
            std::os::unix::fs::symlink(kit.root.join(part), dir.path("kit").join(part)).unwrap();
        }
        let xtask = dir.path("kit/built/xtask");
        base::file::copy(&kit.xtask(), &xtask).unwrap();
        // The stamps of the real builds are made to say that they are this checkout's.
        for target in targets {
            let name = format!("{}.stamp", target.program);
            let stamp = base::text::read(&kit.cache().join(&name)).unwrap();
            let stamp = stamp.replace(&format!("{:?}", kit.root), &format!("{:?}", dir.path("kit")));
            dir.write(
                &format!("kit/built/noether/{name}"),
                stamp.replace(&format!("{:?}", kit.xtask()), &format!("{xtask:?}")),
            );
        }
        let course = Self { dir, xtask };
        course.set(text);
        course
    }

    fn set(&self, text: &str) {
        self.dir.write("kit/course.toml", format!("version = 1\n{text}"));
    }

    fn run(&self, line: &str) -> Ran {
        let mut command = self.dir.program(&self.xtask);
        Ran::of(command.env("CARGO_MANIFEST_DIR", self.dir.path("kit/xtask")).args(line.split(' ')))
    }
}

const POLICY: &str = "time_zone = 'Europe/Berlin'\nlate = { per_day = 0.1, grace_minutes = 15, cutoff_days = 3 }\n\
                      [homework.hw1]\ndue = 2026-03-02T23:59:00\n";

#[test]
fn a_mark_of_unknown_lateness_stays_out_of_the_roster() {
    let course = Course::new(POLICY);
    let dir = &course.dir;
    dir.write("download.zip", zip(&moodle("Al Ash", 1, under("", &hw1_solving(dir, "walls")))));
    dir.write(
        "sheet.csv",
        "Identifier,Full name,Grade,Maximum Grade,Last modified (submission)\nParticipant 1,Al Ash,,100,-\n",
    );
    course.run("grade hw1 download.zip --out marks --roster sheet.csv").exits(0).says("as new as the download");
    assert_eq!(columns(dir, "marks/sheet-filled.csv", "Grade"), "");
    mark_by_hand(dir, "Al_Ash_1", &[("days_late", "2")]);
    course.run("grade hw1 download.zip --out marks").exits(0);
    assert_eq!(columns(dir, "marks/sheet-filled.csv", "Grade"), "36.00");
}

#[test]
fn lateness_is_worked_out_again_on_every_run() {
    let course = Course::new(POLICY);
    let (dir, mut sheet) =
        (&course.dir, "Identifier,Full name,Grade,Maximum Grade,Last modified (submission)\n".to_owned());
    let mut download = Vec::new();
    for (id, name, time) in [
        (1, "Al Ash", "3 March 2026, 12:10 AM"),
        (2, "Bea Birch", "4 March 2026, 9:00 AM"),
        (3, "Col Cedar", "9 March 2026, 9:00 AM"),
    ] {
        download.extend(moodle(name, id, under("", &hw1_solving(dir, "walls"))));
        sheet += &format!("Participant {id},{name},,100,\"{time}\"\n");
    }
    dir.write("download.zip", zip(&download));
    dir.write("sheet.csv", sheet);
    let marks = || columns(dir, "marks/grades.csv", "score|days_late|late_penalty|status");
    course.run("grade hw1 download.zip --out marks --roster sheet.csv").exits(0);
    assert_eq!(marks(), "45|0|0|graded; 36|2|9|graded; 0|7|45|review");

    course.set(&format!("{POLICY}extensions = {{ 'Bea Birch' = 1, Col_Cedar_3 = '2026-03-09', Nobody = 1 }}"));
    course.run("grade hw1 --out marks").exits(0).says("0 graded").says("`Nobody` matches nobody");
    assert_eq!(marks(), "45|0|0|graded; 40.5|1|4.5|graded; 45|0|0|graded");
    course.set("");
    course.run("grade hw1 --out marks").exits(0);
    assert_eq!(marks(), ["45|||graded"; 3].join("; "));
}

#[test]
fn a_canvas_upload_that_is_late_by_an_unknown_time_is_held_back() {
    let course = Course::new(POLICY);
    let dir = &course.dir;
    dir.write(
        "download.zip",
        zip(&file("kimjo_LATE_1_11_a.zip", packed(&hw1_solving(dir, "walls"), &["Jo Kim"], 1000))),
    );
    course.run("grade hw1 download.zip --out marks").exits(0).says("does not say by how much");
    assert_eq!(columns(dir, "marks/grades.csv", "status|held"), "review|held");
    mark_by_hand(dir, "kimjo_1", &[("days_late", "2")]);
    course.run("grade hw1 --out marks").exits(0);
    assert_eq!(columns(dir, "marks/grades.csv", "score|status|held"), "36|graded|");
}

#[test]
fn a_renamed_homework_with_a_rubric_goes_from_submit_to_the_gradebook() {
    let course = Course::new("[homework.hw1]\nname = 'hw2'\nrubric = { proof = 15, film = 10 }");
    let dir = &course.dir;
    dir.put("rules", &hw1_solving(dir, "walls"));
    course.run("submit hw2 --name Jo --rules rules").exits(1).says("hw2: 45 / 100").says("jo_hw2.zip");
    dir.write("book.csv", "Student,ID,HW1 (4),HW2 (5)\nPoints Possible,,10,250\nJo,1,3,\n");
    course.run("grade hw2 jo_hw2.zip --out marks --roster book.csv").exits(0).says("column `HW2 (5)`");
    for (cells, expected) in [([("proof", "12")], "|125|pending|12|"), ([("film", "7,5")], "64.5|125|graded|12|7.5")] {
        mark_by_hand(dir, "jo", &cells);
        course.run("grade hw2 --out marks").exits(0);
        assert_eq!(columns(dir, "marks/grades.csv", "score|max_score|status|proof|film"), expected);
    }
    assert_eq!(columns(dir, "marks/book-filled.csv", "HW2 (5)"), "250; 129.00");
    let report = dir.read("marks/students/jo/report.html");
    assert!(report.contains("<h1>hw2: ") && report.contains("proof<td class=\"number\">12 / 15"));
    mark_by_hand(dir, "jo", &[("film", "11")]);
    course.run("grade hw2 --out marks").exits(2).says("under `film`, the work is worth 10 points");
}

#[test]
fn totals_weigh_drop_and_show_what_is_missing() {
    let course = Course::new("drop_lowest = 1\nhomework.hw3.weight = 3");
    let dir = &course.dir;
    for (id, rows) in [
        (
            "hw1",
            "Jo Kim,jk,50,100,0,graded\nWei Li,w1,80,100,0,graded\nWei Li,w2,70,100,0,graded\nAl Ash,,90,100,,graded\n",
        ),
        ("hw2", "\"Kim, Jo\",jk,40,50,5,graded\nWei Li,w2,30,50,0,review\nash_al,,,50,,pending\n"),
        ("hw3", "kim_jo,,70,100,0,graded\nWei Li,w1,100,100,0,graded\nWei Li,w2,100,100,0,graded\n"),
    ] {
        dir.write(&format!("{id}/marks.json"), format!("{{\"version\": 2, \"homework\": \"{id}\"}}"));
        dir.write(&format!("{id}/grades.csv"), format!("student,login,score,max_score,extra_credit,status\n{rows}"));
    }
    course.run("totals hw1 hw2 hw3 --out totals.csv").exits(0).says("4 students");
    assert_eq!(
        columns(dir, "totals.csv", "student|hw2|total|status|dropped|missing"),
        "Al Ash|pending||pending||hw3; Jo Kim|90|75|complete|hw1|; Wei Li|missing|95|complete|hw2|hw2; Wei Li|60|92.5|review|hw2|"
    );
    course.run("totals hw1 hw2 hw3 --out totals.csv --drop-lowest 0 --weights hw3=1,hw1=2").exits(0);
    assert_eq!(columns(dir, "totals.csv", "total"), "; 65; 65; 75");
    course.run("totals hw1 kit --out totals.csv").exits(2).says("kit is not a folder of marks");
}
