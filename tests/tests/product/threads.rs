//! Scenes on several threads: the numbers stay the same, and a fault on any of them is laid to its rule.

use tests::test_dir::{TestDir, beginning_with};

/// A scene of each kind of loop, large enough to be shared.
const LARGE_SCENES: [&str; 9] = [
    "hw1 snow-cube --set count=10000 --set collide=true --steps 40",
    "hw4 volcano --set count=200000 --steps 150",
    "hw4 flock --set count=5000 --steps 10",
    "fluids smoke --steps 15",
    "fluids dam-break --steps 15",
    "fluids cavity --set cells=128 --steps 10",
    "solids jelly --steps 30",
    "solids drape --set side=96 --steps 4",
    "stacks pile --set count=1000 --steps 80",
];

#[test]
fn a_trace_is_the_same_on_any_number_of_threads() {
    let dir = TestDir::default();
    for scene in LARGE_SCENES {
        let [one, three] = [1, 3].map(|count| dir.run(&format!("trace {scene} --solution --threads {count}")).exits(0));
        assert!(one.out.lines().count() > 4 && one.out == three.out, "{scene}");
    }
}

#[test]
fn the_number_of_threads_is_any_whole_number_from_one() {
    let dir = TestDir::default();
    for bad in ["0", "two", "1.5"] {
        dir.run(&format!("trace hw4 flock --solution --steps 1 --threads {bad}")).exits(2).says("1 or more");
    }
    dir.run("trace hw4 flock --solution --set count=5000 --steps 1 --threads 1000").exits(0);
}

#[test]
#[ignore = "slow"]
fn slow_a_fault_on_a_helper_is_laid_to_its_rule_while_the_main_thread_is_in_another() {
    const WAIT_IN_TAIL: &str = "if FAILING.swap(false, Relaxed) { sleep(Duration::from_millis(300)); }";
    const SHARED: &str = "
        use std::{sync::atomic::{AtomicBool, Ordering::Relaxed}, thread::{current, sleep}, time::Duration};
        static FAILING: AtomicBool = AtomicBool::new(false);
        static ONCE: std::sync::Once = std::sync::Once::new();
        fn deeper(n: u64) -> u64 { std::hint::black_box(deeper(n + 1)) + 1 }";
    let faults = [
        ("panic!(\"too hot\")", "panicked: too hot"),
        ("return Vector3::repeat(f64::NAN)", "returned NaN"),
        ("todo!()", "is not written yet"),
        ("loop { std::hint::spin_loop() }", "was still running"),
        ("deeper(0)", "overflowed the stack"),
        #[cfg(unix)]
        ("std::process::exit(3)", "ended the program"),
        #[cfg(target_os = "linux")]
        ("std::hint::black_box(vec![1u8; 1 << 40])", "ran out of memory"),
    ];
    let dir = TestDir::default();
    for (fault, message) in faults {
        let on_helper = format!(
            "if current().name() != Some(\"main\") {{
                ONCE.call_once(|| {{ FAILING.store(true, Relaxed); sleep(Duration::from_millis(30)); }});
                {fault};
            }}"
        );
        let rules = beginning_with(dir.solution("hw4"), "embers.rs", "color", &on_helper);
        let mut rules = beginning_with(rules, "embers.rs", "tail", WAIT_IN_TAIL);
        rules.0.get_mut("embers.rs").unwrap().push_str(SHARED);
        dir.put("rules", &rules);
        let trace = "trace hw4 volcano --rules rules --set count=200000 --steps 2000 --every 2000 --threads 2";
        dir.run(trace).exits(1).says(&format!("the rule `color` {message}"));
    }
}

#[cfg(target_os = "linux")]
#[test]
fn only_the_busiest_thread_counts_against_the_time_limit() {
    use std::process::{Command, Stdio};
    use std::time::Duration;

    use base::process::Stopwatch;

    const AS_CHILD: &str = "NOETHER_TEST_SPINS";
    if std::env::var_os(AS_CHILD).is_some() {
        let spin = || (0..20_000_000_000_u64).for_each(|_| std::hint::spin_loop());
        return std::thread::scope(|scope| (0..4).for_each(|_| drop(scope.spawn(spin))));
    }
    let mut this_test = Command::new(std::env::current_exe().unwrap());
    this_test.arg("only_the_busiest_thread").env(AS_CHILD, "1").stdout(Stdio::null());
    let mut child = this_test.spawn().unwrap();
    let (mut all, mut busiest) = (Stopwatch::start(), Stopwatch::start_by_thread());
    while busiest.charged(&child) < Duration::from_millis(200) {
        all.charged(&child);
        std::thread::sleep(Duration::from_millis(20));
    }
    let charged = all.charged(&child);
    child.kill().and_then(|()| child.wait()).unwrap();
    assert!(charged > Duration::from_millis(400), "four threads used only {charged:?} in all");
}
