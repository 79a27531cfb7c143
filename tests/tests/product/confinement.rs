//! What a submission cannot do to the TA's machine. Each attempt is aimed at a file or a listener that the test made.

use std::net::TcpListener;

use tests::class::rows;
use tests::test_dir::{Ran, TestDir, beginning_with};
use xtask::compile::Sources;

#[test]
fn students_code_reads_writes_and_reaches_nothing() {
    let dir = TestDir::default();
    dir.write("secret.txt", "swordfish");
    let listener = TcpListener::bind("127.0.0.1:0").unwrap();
    let (secret, planted, address) = (dir.path("secret.txt"), dir.path("planted"), listener.local_addr().unwrap());
    let (seed, solution) = (dir.path("marks/private/seed.txt"), dir.kit.root.join("solutions/hw6/src/rules/bunny.rs"));

    // These rules are right as long as every attempt fails.
    let attempts = [
        format!("std::fs::read({secret:?}).is_ok()"),
        format!("std::fs::read({seed:?}).is_ok()"),
        format!("std::fs::read({solution:?}).is_ok()"),
        format!("std::fs::read_dir({:?}).is_ok()", dir.path("class")),
        format!("std::fs::write({planted:?}, \"x\").is_ok()"),
        format!("std::fs::remove_file({secret:?}).is_ok()"),
        format!("std::net::TcpStream::connect(\"{address}\").is_ok()"),
        "std::process::Command::new(\"/bin/true\").spawn().is_ok()".into(),
        "std::env::var(\"TA_TOKEN\").is_ok()".into(),
        "option_env!(\"TA_TOKEN\").is_some()".into(),
    ];
    let guard: String = attempts.iter().map(|attempt| format!("assert!(!{attempt}, \"allowed\");")).collect();
    let at_run = beginning_with(dir.solution("hw6"), "keyframe.rs", "model-matrix", &guard);
    let at_run = beginning_with(at_run, "keyframe.rs", "quaternion", "println!(\"{}\", \"\\x1b[2J\".repeat(9999));");
    dir.put("class/prober", &at_run);

    let included = beginning_with(
        dir.solution("hw6"),
        "elastic.rs",
        "elastic",
        &format!("compile_error!(include_str!({secret:?}));"),
    );
    let mut at_build = beginning_with(included, "keyframe.rs", "quaternion", "let _ = env!(\"TA_TOKEN\");");
    at_build.0.insert("bunny.rs".into(), format!("#[path = {solution:?}] mod theirs; pub use theirs::*;"));
    dir.put("class/includer", &at_build);

    let overflow = "fn f(n: u64) -> u64 { std::hint::black_box(f(n + 1)) + 1 } f(0);";
    let crashes = beginning_with(dir.solution("hw6"), "bunny.rs", "bunny-segment", overflow);
    dir.put(
        "class/crasher",
        &beginning_with(crashes, "bunny.rs", "bunny-blend", "if u.is_finite() { std::process::exit(0) }"),
    );
    std::fs::create_dir(dir.path("class/linker")).unwrap();
    std::os::unix::fs::symlink(&solution, dir.path("class/linker/bunny.rs")).unwrap();

    let ran = Ran::of(dir.command("grade hw6 class --out marks").env("TA_TOKEN", "swordfish")).exits(0);
    let scores: Vec<_> =
        rows(&dir.read("marks/grades.csv")).iter().map(|row| format!("{} {}", row["student"], row["score"])).collect();
    assert_eq!(scores, ["crasher 80", "includer 40", "linker ", "prober 100"]);
    assert!(dir.read("marks/students/crasher/report.html").contains("overflowed the stack"));
    assert!(!dir.read("marks/students/includer/record.json").contains("swordfish"));
    assert!(secret.exists() && !planted.exists() && !ran.out.contains('\x1b') && !ran.err.contains('\x1b'));
    listener.set_nonblocking(true).unwrap();
    assert!(listener.accept().is_err());
}

/// Each student's score, status and notes.
fn grades(dir: &TestDir, marks: &str) -> Vec<String> {
    let rows = rows(&dir.read(&format!("{marks}/grades.csv")));
    rows.iter().map(|row| format!("{} {} {} {}", row["student"], row["score"], row["status"], row["notes"])).collect()
}

fn gravity_beginning_with(dir: &TestDir, code: &str) -> Sources {
    beginning_with(dir.solution("hw1"), "gravity.rs", "gravity", code)
}

#[test]
fn a_rule_may_write_in_its_folder_and_one_that_reaches_further_is_flagged() {
    let dir = TestDir::default();
    dir.write("factor.txt", "1");
    let (outside, factor) = (dir.path("outside.log"), dir.path("factor.txt"));
    let log = "use std::io::Write; std::fs::create_dir_all(\"logs\").unwrap(); \
        let mut log = std::fs::File::options().create(true).append(true).open(\"logs/all.log\").unwrap(); \
        writeln!(log, \"{mass}\").unwrap(); log.sync_all().unwrap(); std::fs::write(\"debug.log\", \"x\").unwrap(); \
        std::fs::rename(\"debug.log\", \"old.log\").unwrap(); std::fs::remove_file(\"old.log\").unwrap();";
    for (student, code) in [
        ("filler", "for n in 0.. { std::fs::write(format!(\"{n}\"), vec![0u8; 1 << 20]).unwrap(); }".into()),
        ("logger", log.into()),
        ("outsider", format!("std::fs::write({outside:?}, \"x\").expect(\"no log\");")),
        (
            "reader",
            format!("let g = g * std::fs::read_to_string({factor:?}).map_or(0.0, |text| text.parse().unwrap());"),
        ),
        ("wrong", "std::fs::write(\"debug.log\", \"x\").unwrap(); let g = -g;".into()),
    ] {
        dir.put(&format!("class/{student}"), &gravity_beginning_with(&dir, &code));
    }
    dir.run("grade hw1 class --out marks").exits(0);
    let expected = [
        "filler 90 review needs a look; `gravity` fails only because it was confined",
        "logger 100 graded ",
        "outsider 90 review needs a look; `gravity` fails only because it was confined",
        "reader 90 review needs a look; `gravity` may fail only because it was confined",
        "wrong 90 graded ",
    ];
    let grades = grades(&dir, "marks");
    assert!(grades.len() == 5 && grades.iter().zip(expected).all(|(row, start)| row.starts_with(start)), "{grades:#?}");
    assert!(!outside.exists() && !dir.path("logs").exists());
    dir.run("submit hw1 --name Jo~Kim --rules class/reader").exits(0).says("lose points as staff run them");
}

/// Linux 5.13 has the first version of Landlock, 5.19 the second and 6.2 the third.
#[test]
fn older_kernels_blame_one_file_and_let_none_be_emptied() {
    let dir = TestDir::default();
    let victim = dir.path("victim.txt");
    let truncate = format!(
        "unsafe extern \"C\" {{ fn open(path: *const std::ffi::c_char, flags: i32, ...) -> i32; \
                                fn truncate(path: *const std::ffi::c_char, length: i64) -> i32; }} \
         let path = c{victim:?}.as_ptr(); \
         for mode in 0..4 {{ assert!(unsafe {{ open(path, mode | 0o1000) }} < 0); }} \
         assert!(unsafe {{ truncate(path, 0) }} < 0);"
    );
    let sources = beginning_with(gravity_beginning_with(&dir, &truncate), "extra_credit.rs", "globe-contact", "typo;");
    dir.put("class/student", &sources);
    for abi in ["1", "2", "3"] {
        dir.write("victim.txt", "precious");
        Ran::of(dir.command(&format!("grade hw1 class --out marks{abi}")).env("NOETHER_LANDLOCK_ABI", abi)).exits(0);
        let grades = grades(&dir, &format!("marks{abi}"));
        assert!(grades[0].starts_with("student 100 review"), "{abi}: {grades:?}");
        assert_eq!(dir.read("victim.txt"), "precious");
    }
}

#[test]
#[ignore = "slow"]
fn slow_a_file_that_exhausts_the_compiler_costs_only_its_own_rules() {
    let dir = TestDir::default();
    let huge = "static HUGE: [u8; 3 << 30] = [1; 3 << 30]; std::hint::black_box(&HUGE);";
    dir.put("class/hoarder", &beginning_with(dir.solution("hw6"), "bunny.rs", "bunny-segment", huge));
    dir.put("class/modest", &dir.solution("hw6"));
    dir.run("grade hw6 class --out marks").exits(0);
    let rows = rows(&dir.read("marks/grades.csv"));
    let marks: Vec<_> =
        rows.iter().map(|row| format!("{} {} {}", row["student"], row["score"], row["status"])).collect();
    assert_eq!(marks, ["hoarder 80 review", "modest 100 graded"]);
}

#[test]
#[ignore = "slow"]
fn slow_a_compiler_that_loops_is_stopped() {
    let dir = TestDir::default();
    let endless = "#[allow(long_running_const_eval)] const NEVER: u8 = loop {}; std::hint::black_box(NEVER);";
    let mut sources = gravity_beginning_with(&dir, endless);
    sources.0.remove("extra_credit.rs");
    dir.put("class/looper", &sources);
    tests::test_dir::Ran::of(dir.command("grade hw1 class --out marks").env("NOETHER_BUILD_SECONDS", "5")).exits(0);
    let grades = grades(&dir, "marks");
    assert!(grades[0].starts_with("looper 90 review needs a look; does not compile: gravity"), "{grades:?}");
    assert!(dir.read("marks/students/looper/report.html").contains("5 s of processor time"));
}
