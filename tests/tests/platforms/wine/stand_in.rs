//! A Windows program that stands in for `cargo.exe` and `rustc.exe`, since no Rust for Windows is at hand. It leaves its
//! command line in a folder, and passes on the answer that the test's Linux tools give.
//!
//! As `hold.exe FILE MILLISECONDS` it keeps a file open, as Excel does. It is compiled alone, with no crates.

use std::io::Write;
use std::path::PathBuf;
use std::time::Duration;
use std::{env, fs, io, process, thread};

/// The environment variable that names the folder.
pub const FOLDER: &str = "NOETHER_STAND_IN";

fn main() -> io::Result<()> {
    let name = env::current_exe()?.file_stem().unwrap_or_default().to_string_lossy().into_owned();
    let arguments: Vec<_> = env::args().skip(1).collect();
    if name == "hold" {
        return hold(&arguments[0], arguments[1].parse().map_err(io::Error::other)?);
    }
    let stem = PathBuf::from(env::var_os(FOLDER).unwrap_or_default()).join(process::id().to_string());
    let file = |extension: &str| stem.with_extension(extension);
    let _ = fs::remove_file(file("status"));
    let words = [vec![env::current_dir()?.display().to_string(), name], arguments].concat();
    fs::write(file("draft"), words.join("\0"))?;
    fs::rename(file("draft"), file("ask"))?;
    while !file("status").exists() {
        thread::sleep(Duration::from_millis(10));
    }
    io::stdout().write_all(&fs::read(file("out"))?)?;
    io::stderr().write_all(&fs::read(file("err"))?)?;
    process::exit(fs::read_to_string(file("status"))?.parse().map_err(io::Error::other)?)
}

fn hold(path: &str, milliseconds: u64) -> io::Result<()> {
    let mut options = fs::File::options();
    // Others may read it, and nothing else.
    #[cfg(windows)]
    std::os::windows::fs::OpenOptionsExt::share_mode(&mut options, 1);
    let _file = options.read(true).open(path)?;
    println!("held");
    thread::sleep(Duration::from_millis(milliseconds));
    Ok(())
}
