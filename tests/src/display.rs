//! An X display of one's own.

use std::io::{BufRead, BufReader};
use std::process::{Child, Command, Stdio};

pub struct Display {
    /// The value for `DISPLAY`.
    pub name: String,
    server: Child,
}

impl Default for Display {
    fn default() -> Self {
        Self::of_size("2560x1440")
    }
}

impl Display {
    pub fn of_size(size: &str) -> Self {
        let mut server = Command::new("Xvfb");
        server.args(["-displayfd", "1", "-nolisten", "tcp", "-noreset", "-screen", "0", &format!("{size}x24")]);
        let mut server = server.stdout(Stdio::piped()).stderr(Stdio::null()).spawn().expect("Xvfb starts");
        let mut number = String::new();
        let mut announcement = BufReader::new(server.stdout.take().expect("it is piped"));
        announcement.read_line(&mut number).expect("Xvfb names its display");
        Self { name: format!(":{}", number.trim()), server }
    }

    /// A program that uses this display.
    pub fn program(&self, program: &str) -> Command {
        let mut command = Command::new(program);
        command.env("DISPLAY", &self.name);
        command
    }
}

impl Drop for Display {
    fn drop(&mut self) {
        // Asked politely, the server removes its socket.
        if Command::new("kill").arg(self.server.id().to_string()).status().is_err() {
            let _ = self.server.kill();
        }
        let _ = self.server.wait();
    }
}
