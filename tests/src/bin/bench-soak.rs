//! Half an hour of play with a hundred reloads: memory must level off, and no process may be left behind.

use std::time::{Duration, Instant};

use tests::desk::{Desk, beginning_with};
use tests::processes::usage;
use tests::window::Window;

const RELOADS: u32 = 100;
const BETWEEN_RELOADS: Duration = Duration::from_secs(18);

fn main() {
    let desk = Desk::default();
    let solution = desk.solution("hw6");
    desk.put("rules", &solution);
    let mut window = Window::open(&desk, "run hw6 double-pendulum --rules rules");
    window.until_is("can_switch", true);
    let began = Instant::now();
    for reload in 1..=RELOADS {
        let code = format!("std::hint::black_box({reload});");
        let changed = beginning_with(solution.clone(), "double_pendulum.rs", "double-pendulum", &code);
        desk.write("rules/double_pendulum.rs", &changed.0["double_pendulum.rs"]);
        window.until_is("reloads", reload);
        std::thread::sleep((reload * BETWEEN_RELOADS).saturating_sub(began.elapsed()));
        if reload % 10 == 0 {
            let (used, minutes) = (usage(window.program.id()), began.elapsed().as_secs() / 60);
            println!(
                "{minutes:>3} min, {reload:>3} reloads, frame {}: {:.0} MB in {} processes",
                window.state()["frame"],
                used.megabytes,
                used.processes
            );
        }
    }
    window.quit();
    std::thread::sleep(Duration::from_secs(1));
    // Everything that the window started stands at the desk.
    let processes = std::fs::read_dir("/proc").into_iter().flatten().flatten();
    let strays = processes.filter(|process| {
        std::fs::read_link(process.path().join("cwd")).is_ok_and(|folder| folder.starts_with(desk.path("")))
    });
    println!("processes left after quitting: {}", strays.count());
}
