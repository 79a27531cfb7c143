//! From a save to the verdict and to the new picture, beside a bare `cargo build` of the same change.

use std::io::{BufRead, BufReader, Lines};
use std::process::{Child, ChildStdout, Stdio};

use anyhow::{Context, Result};
use tests::baseline::{self, COMMIT};
use tests::bench::{bare_build, median, seconds};
use tests::test_dir::{Ran, TestDir, beginning_with};
use tests::window::Window;
use xtask::compile::Sources;
use xtask::judge::Judge;

const SAVES: usize = 9;

fn main() -> Result<()> {
    let dir = TestDir::default();
    dir.copy_checkout("kit", &["assignments", "solutions", "tests/snapshots"]);
    dir.copy_builds("kit");
    println!("median of {SAVES}, in seconds. Targets: a save 1.5, and 1.1 times cargo's; unchanged 0.3");
    println!("{:<6}{:>12}{:>12}{:>12}{:>12}", "", "verdict", "picture", "cargo build", "unchanged");
    for homework in dir.kit.homeworks()? {
        let (id, outline) = (&homework.id, Judge::of(&homework)?.outline()?);
        let rule = outline.rule(&outline.tasks[0].rule)?;
        // Every other rule is solved, extra credit included, which is the most that a student ever builds and grades.
        let (folder, solution) = (format!("kit/assignments/{id}/src/rules"), dir.solution(id));
        dir.put(&folder, &solution);
        let mut count = 0;
        let mut saves = |wait: &mut dyn FnMut() -> Result<()>, settle: &mut dyn FnMut()| -> Result<f64> {
            let times = (0..=SAVES).map(|_| {
                count += 1;
                let changed =
                    beginning_with(solution.clone(), &rule.file, &rule.id, &format!("std::hint::black_box({count});"));
                settle();
                dir.write(&format!("{folder}/{}", rule.file), &changed.0[&rule.file]);
                seconds(&mut *wait)
            });
            Ok(median(times.collect::<Result<Vec<_>>>()?.split_off(1)))
        };
        let cargo = |line: String| {
            Ran::of(&mut dir.cargo_in("kit", &line)).exits(0);
            Ok(())
        };

        let bare = saves(&mut || cargo(bare_build(id)), &mut || {})?;

        let mut watch = Watch::start(&dir, "kit", id)?;
        let verdict = saves(&mut || watch.next_verdict(), &mut || {})?;
        drop(watch);

        let unchanged = (0..SAVES).map(|_| seconds(|| cargo(format!("xtask grade {id}"))));
        let unchanged = median(unchanged.collect::<Result<_>>()?);

        let mut window = Window::start(&dir, dir.cargo_in("kit", &format!("xtask run {id}")));
        if window.until_is("can_switch", true)["playing"] == true {
            window.keys("space");
        }
        window.keys("r");
        let mut reloads = 0;
        let mut redrawn = || {
            reloads += 1;
            window.until("the new rules", |state| state["reloads"] == reloads && state["seeking"] == false);
            Ok(())
        };
        // The checks are graded after the picture is shown, and a person does not save again at once.
        let picture = saves(&mut redrawn, &mut || std::thread::sleep(std::time::Duration::from_secs(1)))?;
        println!("{id:<6}{verdict:>12.2}{picture:>12.2}{bare:>12.2}{unchanged:>12.2}");
    }
    against_release(&dir)
}

/// Takes turns with the first release at saving one of hw6's rules, with the others solved.
fn against_release(dir: &TestDir) -> Result<()> {
    if !baseline::unpack(&dir.kit.root, &dir.path("released"))? {
        println!("not compared with the first release, since git has no commit {COMMIT} here");
        return Ok(());
    }
    let solution = Sources::read(&dir.path("released/solutions/hw6/src/rules"))?;
    let mut sides = Vec::new();
    for checkout in ["released", "kit"] {
        let folder = format!("{checkout}/assignments/hw6/src/rules");
        dir.put(&folder, &solution);
        sides.push((folder, Watch::start(dir, checkout, "hw6")?, Vec::new()));
    }
    for count in 0..3 * SAVES {
        let (file, code) = ("single_pendulum.rs", format!("std::hint::black_box(-{count});"));
        let changed = beginning_with(solution.clone(), file, "single-pendulum", &code);
        for (folder, watch, times) in &mut sides {
            dir.write(&format!("{folder}/{file}"), &changed.0[file]);
            times.push(seconds(|| watch.next_verdict())?);
        }
    }
    let [then, now] = [0, 1].map(|side| median(sides[side].2.clone()));
    println!("hw6, from a save to the verdict: {then:.3} s at {COMMIT}, {now:.3} s today (target: no more)");
    Ok(())
}

/// A running `grade --watch`.
struct Watch {
    process: Child,
    verdicts: Lines<BufReader<ChildStdout>>,
}

impl Watch {
    /// Returns after the first verdict.
    fn start(dir: &TestDir, checkout: &str, homework: &str) -> Result<Self> {
        let mut command = dir.cargo_in(checkout, &format!("xtask grade {homework} --watch --json"));
        let mut process = command.stdout(Stdio::piped()).stderr(Stdio::null()).spawn()?;
        let verdicts = BufReader::new(process.stdout.take().context("it is piped")?).lines();
        let mut watch = Self { process, verdicts };
        watch.next_verdict()?;
        Ok(watch)
    }

    fn next_verdict(&mut self) -> Result<()> {
        self.verdicts.next().context("the watcher stopped")??;
        Ok(())
    }
}

impl Drop for Watch {
    fn drop(&mut self) {
        let _ = self.process.kill().and_then(|()| self.process.wait());
    }
}
