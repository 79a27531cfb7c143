//! The command line.

use std::path::PathBuf;

use clap::{Args, Parser, Subcommand};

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
    },
    /// Write a scene's mesh as numbered OBJ files
    Export {
        #[command(flatten)]
        scene: SceneArgs,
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
    /// Grade your rules
    Grade(Grade),
    /// Give the next hint for a rule, or for the first that is not finished
    Hint { homework: String, rule: Option<String> },
    /// Put back the skeleton of one rule or all, keeping a backup
    Reset { homework: String, rule: Option<String> },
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
    /// Run rustfmt, clippy, every test and selfcheck
    Test,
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
    #[arg(long, value_name = "ID", conflicts_with_all = ["scene", "settings"])]
    pub check: Option<String>,
}

#[derive(Args)]
pub struct Grade {
    /// [default: every homework]
    pub homework: Option<String>,
    #[arg(long)]
    pub json: bool,
    /// Grade again whenever a rule is saved
    #[arg(long, requires = "homework", conflicts_with = "solution")]
    pub watch: bool,
    /// Grade one check, and show what one case of it prints
    #[arg(long, value_name = "ID", requires = "homework")]
    pub check: Option<String>,
    #[command(flatten)]
    pub whose: Whose,
}

fn frames(text: &str) -> Result<(u64, u64), String> {
    let (first, last) = text.split_once("..").unwrap_or((text, text));
    match (first.parse::<u32>(), last.trim_start_matches('=').parse::<u32>()) {
        (Ok(first), Ok(last)) if first <= last => Ok((first.into(), last.into())),
        _ => Err("write two frame numbers, the smaller first, as in 0..20".into()),
    }
}

fn size(text: &str) -> Result<[u32; 2], String> {
    let side = |text: &str| text.parse().ok().filter(|side| (16..=8192).contains(side));
    let sides = text.split_once(['x', 'X']).and_then(|(width, height)| Some([side(width)?, side(height)?]));
    sides.ok_or_else(|| "write a width and a height from 16 to 8192, as in 1280x720".into())
}
