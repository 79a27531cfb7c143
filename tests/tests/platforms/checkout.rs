//! A fresh checkout with one homework, in which a student has written every rule and a module of their own.

use std::collections::BTreeMap;
use std::process::Command;

use tests::class::rows;
use tests::test_dir::{Ran, TestDir, beginning_with};
use tests::window::Window;

const RULES: &str = "kit/assignments/hw6/src/rules";

pub struct Checkout {
    pub dir: TestDir,
    /// The user's environment.
    pub settings: BTreeMap<&'static str, String>,
    /// The toolchain, if not the one that runs the test.
    pub toolchain: Option<&'static str>,
}

impl Checkout {
    pub fn new() -> Self {
        let dir = TestDir::default();
        dir.copy_checkout("kit", &["assignments/hw6", "solutions/hw6", "solutions/README.md", "tests/snapshots/hw6"]);
        // Where things go is the subject here, and not how fast they run.
        let settings = [("CARGO_PROFILE_KIT_OPT_LEVEL", "0".into())].into();
        let checkout = Self { dir, settings, toolchain: None };
        checkout.save("x");
        checkout
    }

    /// Saves the student's rules, whose pendulum takes its time step through `mine::of(x)`.
    fn save(&self, step: &str) {
        let call = "let dt = super::mine::of(dt);";
        let mut sources = beginning_with(self.dir.solution("hw6"), "single_pendulum.rs", "single-pendulum", call);
        sources.0.insert("mine.rs".into(), format!("pub fn of(x: f64) -> f64 {{ {step} }}"));
        self.dir.put(RULES, &sources);
    }

    pub fn set(&mut self, name: &'static str, value: impl ToString) {
        self.settings.insert(name, value.to_string());
    }

    pub fn xtask(&self, line: &str) -> Command {
        let mut command = self.dir.cargo_in("kit", &format!("xtask {line}"));
        if let Some(toolchain) = self.toolchain {
            command = self.dir.program("rustup");
            command.current_dir(self.dir.path("kit")).args(["run", toolchain, "cargo", "xtask"]).args(line.split(' '));
            for name in ["CARGO", "CARGO_TARGET_DIR", "CARGO_BUILD_BUILD_DIR", "LD_LIBRARY_PATH"] {
                command.env_remove(name);
            }
        }
        command.envs(&self.settings);
        command
    }

    pub fn run(&self, line: &str) -> Ran {
        Ran::of(&mut self.xtask(line))
    }

    /// Grades the rules, and does so again without cargo.
    #[track_caller]
    pub fn grades(&self) {
        self.run("grade hw6").exits(0).says("hw6: 100 / 100");
        let again = self.run("grade hw6").exits(0);
        assert!(!again.err.contains("Finished"), "{}", again.err);
    }

    /// Hands the rules in, and marks them as staff do.
    #[track_caller]
    pub fn hands_in(&self) {
        self.run("submit hw6 --name Student --out ..").exits(0).says("hw6: 100 / 100");
        self.run("grade hw6 ../student_hw6.zip --out ../marks").exits(0);
        let row = rows(&self.dir.read("marks/grades.csv")).remove(0);
        assert_eq!([&row["score"], &row["status"]], ["100", "graded"], "{row:?}");
    }

    /// Opens the window on the rules, and saves a wrong one.
    #[track_caller]
    pub fn plays(&self) {
        let mut window = Window::start(&self.dir, self.xtask("run hw6 --size 800x500"));
        window.until("the motion", |state| state["score"] == 100.0 && state["frame"].as_u64() > Some(20));
        self.save("2.0 * x");
        window.until("the new rules", |state| state["score"].as_f64() < Some(100.0));
        assert_eq!(window.quit(), Some(0));
        self.save("x");
    }
}
