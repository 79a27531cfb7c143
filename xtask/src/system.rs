//! The system packages that the kit needs: finding what is missing, and installing it.

use std::io::{BufRead, IsTerminal};
use std::path::PathBuf;
use std::process::{Command, Stdio};

use anyhow::{Result, bail, ensure as require};
use base::process;

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Need {
    Build,
    Window,
    Headless,
    WindowTests,
    Video,
    WindowsBuild,
    Wine,
    Wayland,
}

impl Need {
    /// The needs of everyday use, which `doctor` looks for.
    pub const ALL: [Self; 5] = [Self::Build, Self::Window, Self::Headless, Self::WindowTests, Self::Video];

    pub fn purpose(self) -> &'static str {
        match self {
            Self::Build => "building the viewer",
            Self::Window => "opening a window",
            Self::Headless => "rendering without a display",
            Self::WindowTests => "the tests of the window and the debugger",
            Self::Video => "writing .mp4 clips",
            Self::WindowsBuild => "building for Windows",
            Self::Wine => "running Windows programs",
            Self::Wayland => "the test on Wayland",
        }
    }

    /// Windows and macOS have no packages for OpenGL, and Rust's own set-up there brings a C++ compiler.
    pub fn is_checked_here(self) -> bool {
        process::IS_LINUX || self == Self::Video
    }

    /// Whether the README's two commands, `run` and `test`, need it.
    fn is_basic(self) -> bool {
        matches!(self, Self::Build | Self::Window | Self::Headless | Self::WindowTests)
    }
}

enum Sign {
    Program(&'static str),
    /// The start of a shared library's name.
    Library(&'static str),
}

pub struct Requirement {
    need: Need,
    sign: Sign,
    /// The packages that provide it, under each of the [`MANAGERS`].
    packages: [&'static str; 3],
}

const MANAGERS: [(&str, &[&str]); 3] = [
    ("apt-get", &["install", "-y", "--no-install-recommends"]),
    ("dnf", &["install", "-y"]),
    ("pacman", &["-S", "--needed", "--noconfirm"]),
];

const REQUIREMENTS: &[Requirement] = {
    use Need::*;
    use Sign::*;
    const fn needs(need: Need, sign: Sign, packages: [&'static str; 3]) -> Requirement {
        Requirement { need, sign, packages }
    }
    &[
        needs(Build, Program("c++"), ["g++", "gcc-c++", "gcc"]),
        needs(Window, Library("libGL.so.1"), ["libgl1", "libglvnd-glx", "libglvnd"]),
        needs(Window, Library("libGLX_"), ["libglx-mesa0 libgl1-mesa-dri", "mesa-libGL mesa-dri-drivers", "mesa"]),
        needs(Window, Library("libX11.so.6"), ["libx11-6", "libX11", "libx11"]),
        needs(Window, Library("libX11-xcb.so.1"), ["libx11-xcb1", "libX11-xcb", "libx11"]),
        needs(Window, Library("libXcursor.so.1"), ["libxcursor1", "libXcursor", "libxcursor"]),
        needs(Window, Library("libXi.so.6"), ["libxi6", "libXi", "libxi"]),
        needs(Window, Library("libxkbcommon-x11.so.0"), ["libxkbcommon-x11-0", "libxkbcommon-x11", "libxkbcommon-x11"]),
        needs(Headless, Library("libEGL.so.1"), ["libegl1", "libglvnd-egl", "libglvnd"]),
        needs(Headless, Library("libEGL_"), ["libegl-mesa0 libgl1-mesa-dri", "mesa-libEGL mesa-dri-drivers", "mesa"]),
        needs(WindowTests, Program("Xvfb"), ["xvfb", "xorg-x11-server-Xvfb", "xorg-server-xvfb"]),
        needs(WindowTests, Program("xdotool"), ["xdotool", "xdotool", "xdotool"]),
        needs(WindowTests, Program("gdb"), ["gdb", "gdb", "gdb"]),
        needs(Video, Program("ffmpeg"), ["ffmpeg", "ffmpeg-free", "ffmpeg"]),
        needs(
            WindowsBuild,
            Program("x86_64-w64-mingw32-g++"),
            ["g++-mingw-w64-x86-64-posix", "mingw64-gcc-c++", "mingw-w64-gcc"],
        ),
        needs(Wine, Program("wine"), ["wine wine64", "wine", "wine"]),
        needs(Wayland, Program("weston"), ["weston", "weston", "weston"]),
    ]
};

pub fn find_program(name: &str) -> Option<PathBuf> {
    let path = std::env::var_os("PATH")?;
    std::env::split_paths(&path)
        .map(|folder| folder.join(format!("{name}{}", std::env::consts::EXE_SUFFIX)))
        .find(|file| file.is_file())
}

impl Requirement {
    pub fn name(&self) -> &'static str {
        match self.sign {
            Sign::Program(name) => name,
            Sign::Library(name) if name.ends_with('_') => "an OpenGL driver",
            Sign::Library(name) => name,
        }
    }
}

pub fn names(requirements: &[&Requirement]) -> String {
    requirements.iter().map(|requirement| requirement.name()).collect::<Vec<_>>().join(", ")
}

pub fn missing(needs: &[Need]) -> Vec<&'static Requirement> {
    let listing = Command::new("/sbin/ldconfig").arg("-p").output().ok().filter(|output| output.status.success());
    // Where libraries cannot be listed, they are taken on trust.
    let libraries = listing.map(|output| String::from_utf8_lossy(&output.stdout).into_owned());
    let is_missing = |requirement: &&Requirement| match requirement.sign {
        _ if !requirement.need.is_checked_here() => false,
        Sign::Program("c++") if std::env::var_os("CXX").is_some() => false,
        Sign::Program(name) => find_program(name).is_none(),
        Sign::Library(name) => libraries.as_ref().is_some_and(|listing| !listing.contains(name)),
    };
    REQUIREMENTS.iter().filter(|requirement| needs.contains(&requirement.need)).filter(is_missing).collect()
}

pub fn is_ci() -> bool {
    std::env::var_os("CI").is_some_and(|value| !value.is_empty() && value != "false" && value != "0")
}

/// Each Rust brings new lints. They are for CI to find, and must not fail a newcomer's first run.
pub fn clippy_flag() -> &'static str {
    if is_ci() { "--deny=warnings" } else { "--cap-lints=warn" }
}

/// Whether nobody is there to ask, on a machine that is plainly ours to set up: a container, or CI.
pub fn may_install_unasked() -> bool {
    !std::io::stdin().is_terminal() && (process::is_root() || is_ci())
}

/// Names whatever is missing, and offers to install it. Only what `run` and `test` need is ever installed unasked.
pub fn ensure(needs: &[Need]) -> Result<()> {
    let missing = missing(needs);
    if missing.is_empty() {
        return Ok(());
    }
    let installer = Installer::of(&missing)?;
    eprintln!("This machine lacks: {}", installer.packages.join(" "));
    let is_basic = missing.iter().all(|requirement| requirement.need.is_basic());
    let is_allowed = is_basic && may_install_unasked() || agrees(&format!("Run `{}`?", installer.shown()))?;
    if !is_allowed {
        bail!("install them with `{}`, then try again", installer.shown());
    }
    installer.install()
}

fn agrees(question: &str) -> Result<bool> {
    if !std::io::stdin().is_terminal() {
        return Ok(false);
    }
    eprint!("{question} [y/N] ");
    let mut answer = String::new();
    std::io::stdin().lock().read_line(&mut answer)?;
    Ok(matches!(answer.trim().to_lowercase().as_str(), "y" | "yes"))
}

pub struct Installer {
    manager: (&'static str, &'static [&'static str]),
    packages: Vec<&'static str>,
}

impl Installer {
    pub fn of(missing: &[&Requirement]) -> Result<Self> {
        let index = MANAGERS.iter().position(|(name, _)| process::IS_LINUX && find_program(name).is_some());
        let Some(index) = index else {
            // ffmpeg is all that is looked for off Linux.
            let how = match (process::IS_LINUX, process::IS_MACOS) {
                (true, _) => "your package manager",
                (_, true) => "`brew install ffmpeg`",
                _ => "`winget install Gyan.FFmpeg`",
            };
            bail!("this machine lacks {}; install that with {how}", names(missing));
        };
        let mut packages: Vec<_> =
            missing.iter().flat_map(|requirement| requirement.packages[index].split(' ')).collect();
        packages.sort_unstable();
        packages.dedup();
        Ok(Self { manager: MANAGERS[index], packages })
    }

    pub fn shown(&self) -> String {
        let sudo = if process::is_root() { "" } else { "sudo " };
        format!("{sudo}{} {} {}", self.manager.0, self.manager.1.join(" "), self.packages.join(" "))
    }

    pub fn install(&self) -> Result<()> {
        let run = |arguments: &[&str]| {
            let mut command = Command::new(if process::is_root() { "env" } else { "sudo" });
            command.args(["DEBIAN_FRONTEND=noninteractive", self.manager.0]).args(arguments);
            command.stdin(Stdio::null()).stdout(std::io::stderr()).status().is_ok_and(|status| status.success())
        };
        // One unreachable source fails the update, and need not stop the install.
        if self.manager.0 == "apt-get" {
            run(&["update"]);
        }
        require!(run(&[self.manager.1, &self.packages].concat()), "`{}` failed", self.shown());
        Ok(())
    }
}
