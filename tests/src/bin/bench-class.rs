//! Grading classes of 20 and 200 distinct hw6 submissions, beside the obvious loop of copy, `cargo build` and run.

use std::process::Stdio;
use std::time::{Duration, Instant};

use anyhow::{Result, ensure};
use tests::bench::{bare_build, seconds};
use tests::class::{file, moodle, rows, under, zip};
use tests::processes::peak_megabytes;
use tests::test_dir::{Ran, TestDir, edited};
use xtask::cargo::{self, Target};
use xtask::compile::Sources;
use xtask::kit::Kit;

const BASELINE_STUDENTS: usize = 20;

/// Every required rule differs from every other student's. One in four has made a mistake, one in five has done all
/// the extra credit, and one in twenty has a file that does not compile.
fn submission(dir: &TestDir, student: usize) -> Sources {
    let mut sources = dir.solution("hw6");
    sources.0.retain(|name, _| !name.starts_with("extra") || student.is_multiple_of(5));
    for text in sources.0.values_mut() {
        *text = text.replace("// SOLUTION", &format!("std::hint::black_box({student}); //"));
    }
    if student % 4 == 1 {
        sources = edited(sources, "single_pendulum.rs", "dt * momentum /", "dt * bob.momentum /");
    }
    if student % 20 == 2 { edited(sources, "keyframe.rs", "/ 2.0", "/ 2") } else { sources }
}

/// The seconds and the peak megabytes of one command. Compilers and workers come and go, and are not counted.
fn grade(dir: &TestDir, students: usize) -> Result<(f64, f64)> {
    let began = Instant::now();
    let mut command = dir.command(&format!("grade hw6 {students}.zip --out marks-{students}"));
    let (mut child, mut peak) = (command.stdout(Stdio::null()).spawn()?, 0.0);
    while child.try_wait()?.is_none() {
        peak = peak_megabytes(child.id()).unwrap_or(peak);
        std::thread::sleep(Duration::from_millis(20));
    }
    let marks = rows(&dir.read(&format!("marks-{students}/grades.csv")));
    ensure!(marks.iter().filter(|row| row["score"] == "100").count() == students * 7 / 10, "the marks are wrong");
    Ok((began.elapsed().as_secs_f64(), peak))
}

fn main() -> Result<()> {
    let dir = TestDir::default();
    let homework = dir.kit.homework("hw6")?;
    xtask::cargo::build_all(
        &dir.kit,
        &[xtask::commands::staff_target(), homework.judge_target(), homework.solution_target()],
    )?;
    for students in [20, 200] {
        let upload =
            |id| moodle(&format!("Student {id}"), id, file("hw6.zip", zip(&under("rules/", &submission(&dir, id)))));
        dir.write(&format!("{students}.zip"), zip(&(0..students).flat_map(upload).collect()));
        let (time, memory) = grade(&dir, students)?;
        println!(
            "{students} submissions: {time:.1} s, {memory:.0} MB; again with nothing changed: {:.1} s",
            grade(&dir, students)?.0
        );
    }
    println!("targets: 200 in 200 s; ten times the class in ten times the time, in flat memory");

    dir.copy_checkout("kit", &["assignments", "solutions", "tests/snapshots"]);
    dir.copy_builds("kit");
    let one = |student| {
        dir.put("kit/assignments/hw6/src/rules", &submission(&dir, student).over(&dir.skeleton("hw6"), |_| true));
        Ran::of(&mut dir.cargo_in("kit", &bare_build("hw6")));
    };
    one(1000);
    let judge = xtask::judge::Judge::of(&homework)?;
    let program = base::Program::at(
        cargo::build(
            &Kit { root: dir.path("kit"), target: dir.path("stamps"), ..dir.kit.clone() },
            &Target::named("hw6"),
        )?
        .program,
    );
    let build = xtask::compile::Build { program, findings: Default::default() };
    let obvious = seconds(|| {
        (0..BASELINE_STUDENTS).try_for_each(|student| {
            one(student);
            judge.grade_quietly(&build).map(drop)
        })
    })?;
    println!("copy, `cargo build` and run, unconfined and with no reports: {obvious:.1} s for {BASELINE_STUDENTS}");
    Ok(())
}
