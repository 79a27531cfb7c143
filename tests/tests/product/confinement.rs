//! What a submission cannot do to the TA's machine. Each attempt is aimed at a file or a listener that the test made.

use std::net::TcpListener;

use tests::class::rows;
use tests::desk::{Desk, Ran, beginning_with};

#[test]
fn students_code_reads_writes_and_reaches_nothing() {
    let desk = Desk::default();
    desk.write("secret.txt", "swordfish");
    let listener = TcpListener::bind("127.0.0.1:0").unwrap();
    let (secret, planted, address) = (desk.path("secret.txt"), desk.path("planted"), listener.local_addr().unwrap());
    let (seed, solution) =
        (desk.path("marks/private/seed.txt"), desk.kit.root.join("solutions/hw6/src/rules/bunny.rs"));

    // These rules are right as long as every attempt fails.
    let attempts = [
        format!("std::fs::read({secret:?}).is_ok()"),
        format!("std::fs::read({seed:?}).is_ok()"),
        format!("std::fs::read({solution:?}).is_ok()"),
        format!("std::fs::read_dir({:?}).is_ok()", desk.path("class")),
        format!("std::fs::write({planted:?}, \"x\").is_ok()"),
        format!("std::fs::remove_file({secret:?}).is_ok()"),
        format!("std::net::TcpStream::connect(\"{address}\").is_ok()"),
        "std::process::Command::new(\"/bin/true\").spawn().is_ok()".into(),
        "std::env::var(\"TA_TOKEN\").is_ok()".into(),
        "option_env!(\"TA_TOKEN\").is_some()".into(),
    ];
    let guard: String = attempts.iter().map(|attempt| format!("assert!(!{attempt}, \"allowed\");")).collect();
    let at_run = beginning_with(desk.solution("hw6"), "keyframe.rs", "model-matrix", &guard);
    let at_run = beginning_with(at_run, "keyframe.rs", "quaternion", "println!(\"{}\", \"\\x1b[2J\".repeat(9999));");
    desk.put("class/prober", &at_run);

    let included = beginning_with(
        desk.solution("hw6"),
        "elastic.rs",
        "elastic",
        &format!("compile_error!(include_str!({secret:?}));"),
    );
    let mut at_build = beginning_with(included, "keyframe.rs", "quaternion", "let _ = env!(\"TA_TOKEN\");");
    at_build.0.insert("bunny.rs".into(), format!("#[path = {solution:?}] mod theirs; pub use theirs::*;"));
    desk.put("class/includer", &at_build);

    let overflow = "fn f(n: u64) -> u64 { std::hint::black_box(f(n + 1)) + 1 } f(0);";
    let crashes = beginning_with(desk.solution("hw6"), "bunny.rs", "bunny-segment", overflow);
    desk.put(
        "class/crasher",
        &beginning_with(crashes, "bunny.rs", "bunny-blend", "if u.is_finite() { std::process::exit(0) }"),
    );
    std::fs::create_dir(desk.path("class/linker")).unwrap();
    std::os::unix::fs::symlink(&solution, desk.path("class/linker/bunny.rs")).unwrap();

    let ran = Ran::of(desk.command("grade hw6 class --out marks").env("TA_TOKEN", "swordfish")).exits(0);
    let scores: Vec<_> =
        rows(&desk.read("marks/grades.csv")).iter().map(|row| format!("{} {}", row["student"], row["score"])).collect();
    assert_eq!(scores, ["crasher 80", "includer 40", "linker ", "prober 100"]);
    assert!(desk.read("marks/students/crasher/report.html").contains("overflowed the stack"));
    assert!(!desk.read("marks/students/includer/record.json").contains("swordfish"));
    assert!(secret.exists() && !planted.exists() && !ran.out.contains('\x1b') && !ran.err.contains('\x1b'));
    listener.set_nonblocking(true).unwrap();
    assert!(listener.accept().is_err());
}

#[test]
fn a_file_that_exhausts_the_compiler_costs_only_its_own_rules() {
    let desk = Desk::default();
    let huge = "static HUGE: [u8; 3 << 30] = [1; 3 << 30]; std::hint::black_box(&HUGE);";
    desk.put("class/hoarder", &beginning_with(desk.solution("hw6"), "bunny.rs", "bunny-segment", huge));
    desk.put("class/modest", &desk.solution("hw6"));
    desk.run("grade hw6 class --out marks").exits(0);
    let rows = rows(&desk.read("marks/grades.csv"));
    let marks: Vec<_> =
        rows.iter().map(|row| format!("{} {} {}", row["student"], row["score"], row["status"])).collect();
    assert_eq!(marks, ["hoarder 80 review", "modest 100 graded"]);
}
