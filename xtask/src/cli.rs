//! The command line.

mod workbench;

use std::num::NonZeroUsize;
use std::path::PathBuf;

use base::launch::{frames, size};
use base::rules::Swap;
use clap::{Args, Parser, Subcommand};
pub use workbench::{Debug, Debugger, OwnTests};

#[derive(Parser)]
#[command(
    name = "cargo xtask",
    bin_name = "cargo xtask",
    version,
    about = "Noether: a course kit for physically based animation"
)]
pub struct Cli {
    #[command(subcommand)]
    pub command: Command,
}

#[derive(Subcommand)]
pub enum Command {
    /// Show the homeworks, their scenes and parameters, and your progress
    List {
        homework: Option<String>,
        #[arg(long)]
        json: bool,
    },
    /// Open a scene in a window, and rebuild whenever a rule is saved
    Run(Run),
    /// Print a scene's readouts as CSV
    Trace {
        #[command(flatten)]
        scene: SceneArgs,
        /// The last step to print
        #[arg(long, value_name = "N")]
        steps: u64,
        /// Print only every Kth step
        #[arg(long, value_name = "K", default_value_t = 1, value_parser = clap::value_parser!(u64).range(1..))]
        every: u64,
    },
    /// Draw a scene without a display
    Render {
        #[command(flatten)]
        scene: SceneArgs,
        /// A picture (.png, .tga), a clip (.gif, .mp4) or a folder for numbered pictures
        #[arg(long, value_name = "PATH")]
        out: PathBuf,
        /// B is included, and a picture shows frame B [default: a whole animation, or five seconds]
        #[arg(long, value_name = "A..B", value_parser = frames)]
        frames: Option<(u64, u64)>,
        #[arg(long, value_name = "WxH", value_parser = size)]
        size: Option<[u32; 2]>,
        /// Draw the panels too
        #[arg(long)]
        ui: bool,
        #[command(flatten)]
        show: Show,
        /// Draw a student's rules, confined: their upload, or their folder among the marks
        #[arg(long, value_name = "PATH", conflicts_with_all = ["solution", "mine", "rules"])]
        submission: Option<PathBuf>,
        #[command(flatten)]
        trust: Trust,
    },
    /// Write a scene's mesh as numbered OBJ files, and an animation as glTF
    Export {
        #[command(flatten)]
        scene: SceneArgs,
        /// A folder, or a .glb file for the glTF alone
        #[arg(long, value_name = "DIR")]
        out: PathBuf,
        /// B is included [default: a whole animation, or 0..20]
        #[arg(long, value_name = "A..B", value_parser = frames)]
        frames: Option<(u64, u64)>,
    },
    /// Show any OBJ mesh
    View {
        mesh: PathBuf,
        /// Print its counts and area as JSON instead
        #[arg(long)]
        stats: bool,
    },
    /// Grade your rules, or a class's submissions
    Grade(Grade),
    /// Add up several homeworks' marks, with one row for each student
    Totals(Totals),
    /// Give the next hint for a rule, or for the first that is not finished
    Hint { homework: String, rule: Option<String> },
    /// Stop gdb or lldb in your rule, on a check's first failing case
    Debug(Debug),
    /// What rust-analyzer runs at each save
    #[command(hide = true)]
    EditorCheck,
    /// Put back the skeleton of one rule or all, keeping a backup
    Reset { homework: String, rule: Option<String> },
    /// Pack your rules and written work into a zip file, and grade the packed copy
    Submit(Submit),
    /// Choose whether scenes run the solution or your rules
    Solutions { switch: Switch, homework: Option<String> },
    /// Generate the skeletons from the solutions
    Sync,
    /// Record a homework's snapshots and ghosts from its solution, for `cargo insta review`
    Record {
        homework: String,
        /// Replace the snapshots without a review
        #[arg(long)]
        accept: bool,
    },
    /// Prove that the grader is sound
    Selfcheck {
        homework: Option<String>,
        /// How many fresh seeds to try
        #[arg(long, value_name = "N", default_value_t = 100)]
        seeds: u64,
        #[arg(long, value_name = "SEED", default_value_t = 1)]
        first_seed: u64,
    },
    /// Write the students' repository, or add to it, and prove that it gives nothing away
    Release(Release),
    /// Build a Gradescope autograder
    Gradescope {
        homework: String,
        #[arg(long, value_name = "ZIP")]
        out: PathBuf,
        #[command(flatten)]
        secret: Secret,
        /// The Rust that it installs [default: the one that the last release pinned, or else this one]
        #[arg(long, value_name = "VERSION")]
        rust: Option<String>,
    },
    /// What an autograder's `setup.sh` runs
    #[command(hide = true)]
    PrepareAutograder { homework: String, folder: PathBuf },
    /// Make a folder that runs the solved demos without Rust
    Bundle {
        folder: PathBuf,
        /// [default: those that the course offers]
        #[arg(long, value_name = "HW,…", value_delimiter = ',')]
        only: Vec<String>,
        /// The system that will run it, such as x86_64-pc-windows-gnu [default: this one]
        #[arg(long, value_name = "TRIPLE")]
        target: Option<String>,
    },
    /// Start a new homework from a small working one
    New {
        homework: String,
        /// Start with no rule and an empty scene, in place of the sliding puck
        #[arg(long)]
        blank: bool,
    },
    /// Make keyframes from a mesh by smoothing it more and more
    Smooth {
        mesh: PathBuf,
        #[arg(long, value_name = "DIR")]
        out: PathBuf,
    },
    /// Say what this machine lacks
    Doctor {
        /// Install it
        #[arg(long)]
        fix: bool,
    },
    /// Run your own tests of a homework or, with none named, the kit's rustfmt, tests and selfcheck
    Test(Test),
    /// Run the benchmarks, or one of them
    Bench { name: Option<String> },
}

#[derive(Clone, Copy, PartialEq, Eq, clap::ValueEnum)]
pub enum Switch {
    On,
    Off,
    Status,
}

#[derive(Args, Clone, Default)]
pub struct Whose {
    /// Use the solution's rules
    #[arg(long, conflicts_with_all = ["mine", "rules"])]
    pub solution: bool,
    /// Use your rules
    #[arg(long)]
    pub mine: bool,
    /// Use the rule files in this folder as yours
    #[arg(long, value_name = "DIR")]
    pub rules: Option<PathBuf>,
}

#[derive(Args, Clone, Default)]
pub struct SceneArgs {
    pub homework: String,
    /// [default: the homework's first]
    pub scene: Option<String>,
    pub files: Vec<PathBuf>,
    /// Change a parameter; `list HW` shows them
    #[arg(long = "set", value_name = "NAME=VALUE")]
    pub settings: Vec<String>,
    /// Run a known mistake of the solution, or `unwritten`, in place of one rule
    #[arg(long = "rule", value_name = "RULE=VERSION")]
    pub swaps: Vec<Swap>,
    /// Replay a run that was saved in the window
    #[arg(long, value_name = "FILE", conflicts_with_all = ["scene", "files"])]
    pub replay: Option<PathBuf>,
    /// How many threads a large scene steps on, of which 32 at most are used. The numbers are the same for any [default: one for each core, up to 8]
    #[arg(long, value_name = "N", value_parser = base::threads::parse)]
    pub threads: Option<usize>,
    #[command(flatten)]
    pub whose: Whose,
}

#[derive(Args)]
pub struct Run {
    #[command(flatten)]
    pub scene: SceneArgs,
    #[arg(long, value_name = "WxH", value_parser = size)]
    pub size: Option<[u32; 2]>,
    /// Open a check's first failing case instead of a scene
    #[arg(long, value_name = "ID", conflicts_with_all = ["scene", "settings", "replay"])]
    pub check: Option<String>,
    /// Full screen, large and light. PageDown begins the homework's playlist
    #[arg(long)]
    pub lecture: bool,
    /// Step through bookmarks with PageUp and PageDown [default: the homework's own]
    #[arg(long, value_name = "FILE", conflicts_with_all = ["scene", "settings", "replay", "check"])]
    pub playlist: Option<Option<PathBuf>>,
    /// Run a student's rules, confined: their upload, or their folder among the marks
    #[arg(long, value_name = "PATH", conflicts_with_all = ["solution", "mine", "rules", "playlist"])]
    pub submission: Option<PathBuf>,
    #[command(flatten)]
    pub trust: Trust,
}

/// What `render` needs to film a lecture.
#[derive(Args, Default)]
pub struct Show {
    /// Film bookmarks, with their captions, forks and plots [default: the homework's own]
    #[arg(long, value_name = "FILE", conflicts_with_all = ["scene", "settings", "swaps", "replay", "submission"])]
    pub playlist: Option<Option<PathBuf>>,
    /// Only this bookmark of the playlist, counted from 1
    #[arg(long, value_name = "N", requires = "playlist")]
    pub bookmark: Option<usize>,
    /// Large and light, as in lecture mode
    #[arg(long, conflicts_with = "submission")]
    pub lecture: bool,
}

#[derive(Args, Clone, Copy)]
pub struct Trust {
    /// Run students' code with all your rights, on a machine that cannot confine it
    #[arg(long)]
    pub unconfined: bool,
}

#[derive(Args, Clone, Copy)]
pub struct Secret {
    /// The secret seed [default: the one in solutions/seed.txt, or else a new one]
    #[arg(long, value_name = "N")]
    pub seed: Option<u64>,
}

#[derive(Args)]
pub struct Submit {
    pub homework: String,
    /// Your name. For a team, repeat this for each member
    #[arg(long, value_name = "\"FIRST LAST\"", required = true)]
    pub name: Vec<String>,
    #[arg(long, value_name = "DIR", default_value = ".")]
    pub out: PathBuf,
    /// Pack this file too, besides those in the homework's `written` folder
    #[arg(long, value_name = "FILE")]
    pub with: Vec<PathBuf>,
    /// Use the rule files in this folder as yours
    #[arg(long, value_name = "DIR")]
    pub rules: Option<PathBuf>,
}

#[derive(Args)]
pub struct Totals {
    /// The folders that `grade --out` wrote, one for each homework
    #[arg(value_name = "MARKS", required = true)]
    pub marks: Vec<PathBuf>,
    #[arg(long, value_name = "CSV")]
    pub out: PathBuf,
    /// [default: those in course.toml, or else 1 each]
    #[arg(long, alias = "weight", value_name = "HW=WEIGHT,…", value_delimiter = ',')]
    pub weights: Vec<String>,
    /// Leave out each student's lowest mark, or N of them [default: as course.toml says]
    #[arg(long, value_name = "N", num_args = 0..=1, default_missing_value = "1")]
    pub drop_lowest: Option<usize>,
}

#[derive(Args)]
pub struct Release {
    pub folder: PathBuf,
    /// The homeworks to release. Those released earlier stay [default: those that the course offers]
    #[arg(long, value_name = "HW,…", value_delimiter = ',')]
    pub only: Vec<String>,
    #[arg(long, value_name = "HW,…", value_delimiter = ',')]
    pub with_solutions: Vec<String>,
    /// The Rust to prove it with and to pin [default: the one that is pinned there, or else this one]
    #[arg(long, value_name = "VERSION")]
    pub rust: Option<String>,
}

#[derive(Args)]
pub struct Test {
    #[command(flatten)]
    pub own: OwnTests,
    /// Run clippy and the slow proofs too
    #[arg(long)]
    pub full: bool,
    /// With --full, leave out what a plain `test` has already run
    #[arg(long, requires = "full")]
    pub only_slow: bool,
    /// Try other systems and toolchains, or some of them, instead. With --full, do both
    #[arg(long, value_name = "PART,…", value_delimiter = ',', num_args = 0.., require_equals = true)]
    pub platforms: Option<Vec<Platform>>,
}

/// A part of `test --platforms`.
#[derive(Clone, Copy, PartialEq, Eq, clap::ValueEnum)]
pub enum Platform {
    /// Cargo's newest layout, with every setting of the user's changed at once
    Layout,
    /// Clippy for Windows and macOS
    Types,
    /// Each of cargo's layouts alone, and an update of Rust
    Toolchains,
    /// The Windows build, under Wine
    Wine,
    /// The window, under Weston
    Wayland,
}

#[derive(Args)]
pub struct Grade {
    /// [default: every homework]
    pub homework: Option<String>,
    /// Folders, archives, or a Moodle, Canvas, Brightspace or Blackboard download
    #[arg(value_name = "SUBMISSION", requires = "out")]
    pub submissions: Vec<PathBuf>,
    /// Where a class's marks and reports go. With no submissions, those already there are brought up to date
    #[arg(long, value_name = "DIR", requires = "homework", conflicts_with_all = ["json", "watch", "check", "solution", "mine", "rules"])]
    pub out: Option<PathBuf>,
    /// The LMS's worksheet or gradebook, to fill in
    #[arg(long, value_name = "CSV", requires = "out")]
    pub roster: Option<PathBuf>,
    /// The roster's column for the grade, if it cannot be told
    #[arg(long, value_name = "TITLE", requires = "roster")]
    pub column: Option<String>,
    /// Who works with whom: a CSV file with the columns `team` and `student`
    #[arg(long, value_name = "CSV", requires = "out")]
    pub teams: Option<PathBuf>,
    /// Lay each submission's files over the student's attempt that counts, instead of replacing it
    #[arg(long, requires = "submissions")]
    pub patch: bool,
    /// An earlier year's submissions or marks, to look for the same text in
    #[arg(long, value_name = "PATH", requires = "out")]
    pub earlier: Vec<PathBuf>,
    /// How many submissions to grade at once [default: one for each core]
    #[arg(long, value_name = "N", requires = "out")]
    pub jobs: Option<NonZeroUsize>,
    #[command(flatten)]
    pub secret: Secret,
    #[command(flatten)]
    pub trust: Trust,
    #[arg(long)]
    pub json: bool,
    /// Grade again whenever a rule is saved
    #[arg(long, requires = "homework", conflicts_with = "solution")]
    pub watch: bool,
    /// Grade one check, and show what one case of it prints
    #[arg(long, value_name = "ID", requires = "homework")]
    pub check: Option<String>,
    /// Print that check's first failing case as a test, to paste into a rule file
    #[arg(long, requires = "check", conflicts_with_all = ["json", "watch"])]
    pub as_test: bool,
    #[command(flatten)]
    pub whose: Whose,
}
