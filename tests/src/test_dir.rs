//! A folder of one's own, from which the kit is used as a person would use it.

use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};

use serde_json::Value;
use tempfile::TempDir;
use xtask::compile::Sources;
use xtask::kit::Kit;

pub struct TestDir {
    pub kit: Kit,
    folder: TempDir,
}

/// How a command ended.
#[derive(Debug)]
pub struct Ran {
    pub status: Option<i32>,
    pub out: String,
    pub err: String,
}

impl Default for TestDir {
    /// Every path under it has a space and an accent.
    fn default() -> Self {
        let folder = tempfile::Builder::new().prefix("Noether é ").tempdir().expect("a temporary folder");
        Self { kit: Kit::find().expect("the kit"), folder }
    }
}

impl TestDir {
    pub fn path(&self, name: &str) -> PathBuf {
        self.folder.path().join(name)
    }

    pub fn write(&self, name: &str, contents: impl AsRef<[u8]>) {
        base::file::write_whole(&self.path(name), contents).expect("the test's folder can be written to");
    }

    #[track_caller]
    pub fn read(&self, name: &str) -> String {
        base::text::read(&self.path(name)).expect("the file is there")
    }

    /// A program that stands here, with no display.
    pub fn program(&self, program: impl AsRef<Path>) -> Command {
        let mut command = Command::new(program.as_ref());
        command.current_dir(self.folder.path()).stdin(Stdio::null()).env("NOETHER_STATE", self.path("state"));
        command.env_remove("DISPLAY").env_remove("WAYLAND_DISPLAY").env_remove("INSTA_UPDATE");
        command
    }

    /// `cargo xtask`, with arguments split at spaces. A `~` stands for a space within one.
    pub fn command(&self, line: &str) -> Command {
        let mut command = self.program(self.kit.xtask());
        command.env("CARGO_MANIFEST_DIR", self.kit.root.join("xtask"));
        command.args(line.split_whitespace().map(|word| word.replace('~', " ")));
        command
    }

    pub fn run(&self, line: &str) -> Ran {
        Ran::of(&mut self.command(line))
    }

    pub fn solution(&self, homework: &str) -> Sources {
        Sources::read(&self.kit.root.join("solutions").join(homework).join("src/rules")).expect("a solution")
    }

    pub fn skeleton(&self, homework: &str) -> Sources {
        Sources::read(&self.kit.root.join("assignments").join(homework).join("skeleton")).expect("a skeleton")
    }

    /// Copies the kit into the folder `name`, with no homework but what `more` names.
    pub fn copy_checkout(&self, name: &str, more: &[&str]) {
        let parts = "Cargo.toml Cargo.lock .cargo .gitignore .gitattributes rustfmt.toml course.toml LICENSE-MIT \
                     LICENSE-APACHE framework xtask assets docs tests/Cargo.toml tests/src tests/tests";
        for part in parts.split(' ').chain(more.iter().copied()) {
            copy_tree(&self.kit.root.join(part), &self.path(name).join(part));
        }
    }

    /// Gives a copy of the kit the libraries that this checkout has built.
    pub fn copy_builds(&self, name: &str) {
        xtask::cargo::lend_builds(&self.kit, &self.path(name).join("target")).expect("the builds can be copied");
    }

    /// `cargo` with these arguments, in a copy of the kit.
    pub fn cargo_in(&self, name: &str, line: &str) -> Command {
        let mut command = self.program(xtask::cargo::program());
        command.current_dir(self.path(name)).args(line.split_whitespace()).env_remove("CARGO_TARGET_DIR");
        command.env_remove("CARGO_BUILD_BUILD_DIR");
        command
    }

    /// Puts rule files in the folder `name`, for `--rules`.
    pub fn put(&self, name: &str, sources: &Sources) {
        sources.write(&self.path(name)).expect("the test's folder can be written to");
    }
}

/// Copies a file or a folder, and keeps the files' times, which cargo goes by.
pub fn copy_tree(from: &Path, to: &Path) {
    for entry in walkdir::WalkDir::new(from).into_iter().map(Result::unwrap).filter(|entry| entry.path().is_file()) {
        let within = entry.path().strip_prefix(from).unwrap();
        base::file::copy(entry.path(), &if from.is_dir() { to.join(within) } else { to.to_owned() }).unwrap();
    }
}

/// `sources`, with the first `from` in one file replaced.
#[track_caller]
pub fn edited(mut sources: Sources, file: &str, from: &str, to: &str) -> Sources {
    let text = sources.0.get_mut(file).expect("the file is among the sources");
    assert!(text.contains(from), "{file} has no `{from}`");
    *text = text.replacen(from, to, 1);
    sources
}

/// `sources`, with `code` at the start of one rule.
#[track_caller]
pub fn beginning_with(sources: Sources, file: &str, rule: &str, code: &str) -> Sources {
    edited(sources, file, &format!("// SOLUTION({rule})"), &format!("{code} //"))
}

impl Ran {
    pub fn of(command: &mut Command) -> Self {
        let output = command.output().expect("the program starts");
        let [out, err] = [output.stdout, output.stderr].map(|bytes| String::from_utf8_lossy(&bytes).into_owned());
        Self { status: output.status.code(), out, err }
    }

    #[track_caller]
    pub fn exits(self, status: i32) -> Self {
        assert_eq!(self.status, Some(status), "\n{}\n{}", self.out, self.err);
        self
    }

    /// Requires the phrase on either stream.
    #[track_caller]
    pub fn says(self, phrase: &str) -> Self {
        let words = |text: &str| text.split_whitespace().collect::<Vec<_>>().join(" ");
        let is_said = [&self.out, &self.err].iter().any(|text| words(text).contains(&words(phrase)));
        assert!(is_said, "`{phrase}` is not in:\n{}\n{}", self.out, self.err);
        self
    }

    #[track_caller]
    pub fn json(&self) -> Value {
        serde_json::from_str(&self.out).unwrap_or_else(|error| panic!("{error}:\n{}\n{}", self.out, self.err))
    }

    /// One column of a trace.
    #[track_caller]
    pub fn column(&self, name: &str) -> Vec<f64> {
        let mut rows = self.out.lines().map(|line| line.split(',').collect::<Vec<_>>());
        let column = rows.next().and_then(|headers| headers.iter().position(|header| *header == name));
        let column = column.unwrap_or_else(|| panic!("no column `{name}`:\n{}\n{}", self.out, self.err));
        rows.map(|row| row[column].parse().expect("a number")).collect()
    }
}
