//! A Windows machine made of Wine, the cross-built kit, and Linux's cargo and rustc behind two stand-ins.

use std::path::{Path, PathBuf};
use std::process::Command;
use std::rc::Rc;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};
use std::time::Duration;

use tests::display::Display;
use tests::test_dir::{Ran, TestDir};
use tests::window::Window;
use xtask::cargo::{self, Artifacts, Target};

use super::stand_in;

pub const TARGET: &str = "x86_64-pc-windows-gnu";

/// Rust's standard library takes its random numbers from a DLL that Wine has only from version 9.
const RANDOM_NUMBERS: &str = "int __stdcall SystemFunction036(void *, unsigned long);
__declspec(dllexport) int __stdcall ProcessPrng(void *bytes, unsigned long long length) {
    return SystemFunction036(bytes, length) & 1;
}";

pub struct Machine {
    pub dir: TestDir,
    display: Rc<Display>,
    /// Wine's own folder, which takes a while to make and so is kept.
    prefix: PathBuf,
    xtask: PathBuf,
    is_off: Arc<AtomicBool>,
}

impl Machine {
    pub fn start() -> Self {
        let dir = TestDir::default();
        let Artifacts { program: xtask, compiler, .. } =
            cargo::cross_build(&dir.kit, &[Target::named("xtask")], TARGET).unwrap().remove(0);
        let mut rustc = dir.program(compiler.program());
        rustc.arg(dir.kit.root.join("tests/tests/platforms/wine/stand_in.rs")).args(compiler.settings());
        Ran::of(rustc.args(["--edition=2024", "--target", TARGET, "-o", "cargo.exe"])).exits(0);
        std::fs::create_dir(dir.path("bin")).unwrap();
        for name in ["bin/rustc.exe", "hold.exe"] {
            std::fs::copy(dir.path("cargo.exe"), dir.path(name)).unwrap();
        }
        let (prefix, is_off) = (dir.kit.cache().join("wine"), Arc::<AtomicBool>::default());
        let (requests, stop) = (dir.path("requests"), Arc::clone(&is_off));
        std::fs::create_dir(&requests).unwrap();
        std::thread::spawn(move || answer_requests(&requests, &stop));
        let machine = Self { dir, display: Rc::default(), prefix, xtask, is_off };
        machine.set_up_wine();
        machine
    }

    fn set_up_wine(&self) {
        std::fs::create_dir_all(&self.prefix).unwrap();
        // What Wine leaves running would hold open the pipes of whichever command started it.
        assert!(self.program("wineboot").stdout(std::io::stderr()).status().unwrap().success());
        let library = self.prefix.join("drive_c/windows/system32/bcryptprimitives.dll");
        if !library.exists() {
            self.dir.write("random.c", RANDOM_NUMBERS);
            let mut gcc = self.dir.program("x86_64-w64-mingw32-gcc");
            Ran::of(gcc.args(["-shared", "random.c", "-ladvapi32", "-o"]).arg(library)).exits(0);
        }
    }

    /// A Windows program that stands in the test's folder, with nothing of Rust's or MinGW's on its path.
    pub fn program(&self, program: impl AsRef<Path>) -> Command {
        let mut command = self.dir.program("wine");
        command.arg(program.as_ref()).env("WINEPREFIX", &self.prefix).env("DISPLAY", &self.display.name);
        command.envs([
            ("WINEDEBUG", "-all"),
            ("WINEDLLOVERRIDES", "mscoree,mshtml,winedbg.exe="),
            ("LC_ALL", "C.UTF-8"),
        ]);
        command
    }

    /// `cargo xtask`, with arguments split at spaces.
    pub fn xtask(&self, line: &str) -> Command {
        let mut command = self.program(&self.xtask);
        command.args(line.split_whitespace()).env("CARGO_MANIFEST_DIR", windows_path(&self.dir.kit.root.join("xtask")));
        for (variable, name) in [
            ("CARGO", "cargo.exe"),
            ("RUSTC", "bin/rustc.exe"),
            (stand_in::FOLDER, "requests"),
            ("NOETHER_STATE", "state"),
        ] {
            command.env(variable, windows_path(&self.dir.path(name)));
        }
        // A student who builds with MinGW has its DLLs on their path.
        let folder_of = |name: &str| {
            let found = Ran::of(Command::new("x86_64-w64-mingw32-g++").arg(format!("-print-file-name={name}"))).out;
            windows_path(Path::new(found.trim()).parent().unwrap())
        };
        command.env("WINEPATH", ["libstdc++-6.dll", "libwinpthread-1.dll"].map(folder_of).join(";"));
        command
    }

    pub fn run(&self, line: &str) -> Ran {
        Ran::of(&mut self.xtask(line))
    }

    pub fn open(&self, command: Command) -> Window {
        Window::start_on(Rc::clone(&self.display), &self.dir, command)
    }
}

impl Drop for Machine {
    fn drop(&mut self) {
        self.is_off.store(true, Ordering::Relaxed);
        for flag in ["--kill", "--wait"] {
            let _ = Command::new("wineserver").arg(flag).env("WINEPREFIX", &self.prefix).status();
        }
    }
}

/// Wine shows the whole of Linux's file system as the drive `Z:`.
fn windows_path(path: &Path) -> String {
    format!("Z:{}", path.display()).replace('/', "\\")
}

fn answer_requests(folder: &Path, is_off: &AtomicBool) {
    while !is_off.load(Ordering::Relaxed) {
        let files = std::fs::read_dir(folder).into_iter().flatten().flatten().map(|entry| entry.path());
        files
            .filter(|file| file.extension().is_some_and(|extension| extension == "ask"))
            .for_each(|file| answer(&file));
        std::thread::sleep(Duration::from_millis(10));
    }
}

fn answer(request: &Path) {
    let text = std::fs::read_to_string(request).unwrap().replace("Z:", "").replace('\\', "/");
    std::fs::remove_file(request).unwrap();
    let [folder, tool, arguments @ ..] = &text.split('\0').collect::<Vec<_>>()[..] else { panic!("{text}") };
    let mut command = Command::new(tool);
    command.current_dir(folder).args(arguments);
    if arguments.first() == Some(&"build") {
        command.args(["--target", TARGET]);
    }
    let Ran { status, out, err } = Ran::of(&mut command);
    let out = match arguments {
        // Class grading starts the `bin/rustc` that it finds there, which must be the stand-in.
        ["--print=sysroot"] => windows_path(request.ancestors().nth(2).unwrap()),
        _ => out.replace("\"/", "\"Z:/"),
    };
    for (extension, contents) in [("out", out), ("err", err), ("status", status.unwrap_or(1).to_string())] {
        base::file::write_whole(&request.with_extension(extension), contents).unwrap();
    }
}
