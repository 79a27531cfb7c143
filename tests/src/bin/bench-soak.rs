//! Half an hour of play with a hundred reloads: memory must level off, and no process may be left behind.

use std::time::{Duration, Instant};

use tests::processes::usage;
use tests::test_dir::{TestDir, beginning_with};
use tests::window::Window;

/// A reload empties the timeline, so each round has its reloads first, and then time to fill it again.
const ROUNDS: u32 = 5;
const ROUND: Duration = Duration::from_secs(6 * 60);
const RELOADS_A_ROUND: u32 = 20;

fn main() {
    let dir = TestDir::default();
    let solution = dir.solution("hw1");
    dir.put("rules", &solution);
    let mut window = Window::open(&dir, "run hw1 snow-cube --set count=5000 --set shake=0.3 --rules rules");
    window.until_is("can_switch", true);
    let began = Instant::now();
    for round in 1..=ROUNDS {
        window.keys("r");
        for reload in (round - 1) * RELOADS_A_ROUND + 1..=round * RELOADS_A_ROUND {
            let changed =
                beginning_with(solution.clone(), "gravity.rs", "gravity", &format!("std::hint::black_box({reload});"));
            dir.write("rules/gravity.rs", &changed.0["gravity.rs"]);
            window.until_is("reloads", reload);
        }
        let mut megabytes = Vec::new();
        while began.elapsed() < round * ROUND {
            std::thread::sleep(Duration::from_secs(1));
            megabytes.push(usage(window.program.id()).megabytes);
        }
        let peaks = megabytes.chunks(60).map(|minute| format!("{:.0}", minute.iter().copied().fold(0.0, f64::max)));
        println!(
            "{:>3} min, {:>3} reloads, frame {}, {} processes; each minute's peak in MB: {}",
            began.elapsed().as_secs() / 60,
            round * RELOADS_A_ROUND,
            window.state()["frame"],
            usage(window.program.id()).processes,
            peaks.collect::<Vec<_>>().join(" ")
        );
    }
    window.quit();
    std::thread::sleep(Duration::from_secs(1));
    // Everything that the window started stands at the test's folder.
    let processes = std::fs::read_dir("/proc").into_iter().flatten().flatten();
    let strays = processes.filter(|process| {
        std::fs::read_link(process.path().join("cwd")).is_ok_and(|folder| folder.starts_with(dir.path("")))
    });
    println!("processes left after quitting: {}", strays.count());
}
