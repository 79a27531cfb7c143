//! What a newcomer to Rust is told about code that does not compile, and about a rule that takes too long.

use tests::test_dir::{TestDir, beginning_with};
use xtask::compile::Rustc;

/// Each slip, with a phrase of its hint.
const SLIPS: [(&str, &str); 25] = [
    ("double x = 1.0;", "begins with `let`"),
    ("if g > 0.0 { Vector3 v = p; }", "begins with `let`"),
    ("for (int i = 0; i < 3; i++) { }", "`for i in 0..n"),
    ("for (let mut i = 0; i < 3; i += 1) { }", "`for i in 0..n"),
    ("let x = p.x();", "`v.x`, not `v.x()`"),
    ("let x = pow(g, 2);", "`x.powi(2)` for a whole exponent"),
    ("let x = g.pow(2);", "`x.powi(2)` for a whole exponent"),
    ("let x = p * p;", "`a.dot(&b)`"),
    ("let e = d * 2.0; let f = d * 3.0;", "`&v * 2.0`"),
    ("let x = p.x ^ 2 + p.y ^ 2;", "`^` is not a power"),
    ("let x = g ** 2;", "no `**`"),
    ("let x = 2 * g; // g^2", "Write `2.0 * x`"),
    ("let x = p + g;", "cannot be added"),
    ("let x = g / p;", "divides by a vector"),
    ("let x = p.length();", "`v.norm()`"),
    ("let x = M_PI;", "consts::PI"),
    ("let x = Vector3(g, g, g);", "Vector3::new"),
    ("let x = g > 0.0 ? g : -g;", "`if test { a } else { b }`"),
    ("let x = g < p.norm() ? -1.0 : 1.0;", "`if test { a } else { b }`"),
    ("let x = 2.0 * (g > 0.0 ? p : Vector3::zeros());", "`if test { a } else { b }`"),
    ("let x = g > 0.0 ? Some(Contact { normal: p, depth: g }) : None;", "`if test { a } else { b }`"),
    ("let x = g if g > 0.0 else 0.0;", "`if test { a } else { b }`"),
    ("let x = (double) 3;", "`n as f64`"),
    ("if (g > 0.0) return p;", "always has braces"),
    ("let x = max(g, 1.0);", "`a.max(b)`"),
];

#[test]
fn each_slip_from_another_language_gets_one_hint() {
    let dir = TestDir::default();
    let rustc = Rustc::new(&dir.kit.homework("hw1").unwrap(), dir.path("stage")).unwrap();
    for (slip, phrase) in SLIPS {
        let code = format!("let (p, d) = (Vector3::new(g, g, g), nalgebra::DVector::<f64>::zeros(2));\n{slip}\n");
        let errors =
            rustc.check(&beginning_with(dir.solution("hw1"), "gravity.rs", "gravity", &code)).unwrap().unwrap_err();
        let hints: Vec<_> = errors.lines().filter(|line| line.starts_with("Hint: ")).collect();
        assert!(hints.len() == 1 && hints[0].contains(phrase), "{slip}\n{errors}");
        assert!(
            !slip.contains('?') || errors.lines().filter(|line| line.starts_with("error")).count() == 1,
            "{errors}"
        );
    }
}

#[test]
fn a_misspelt_vector_is_not_taken_for_a_number() {
    let dir = TestDir::default();
    let rustc = Rustc::new(&dir.kit.homework("hw1").unwrap(), dir.path("stage")).unwrap();
    let code = "let p = Vector3::new(g, g, g);\nlet _ = p + g * pp;\n";
    let errors = rustc.check(&beginning_with(dir.solution("hw1"), "gravity.rs", "gravity", code)).unwrap().unwrap_err();
    assert!(errors.contains("cannot find value `pp`") && !errors.contains("cannot add"), "{errors}");
}

#[test]
fn one_typo_is_shown_once() {
    let dir = TestDir::default();
    dir.put("rules", &beginning_with(dir.solution("hw6"), "keyframe.rs", "quaternion", "let _ = degres;"));
    let ran = dir.run("grade hw6 --rules rules").exits(1).says("The error is shown under `keyframe-segment`.");
    assert_eq!((ran.out.clone() + &ran.err).matches("cannot find value `degres`").count(), 1, "{}", ran.out);
}

#[test]
#[ignore = "slow"]
fn slow_a_rule_that_returns_too_slowly_is_not_called_endless() {
    let dir = TestDir::default();
    // Sleeping counts as the rule's own time, and does not depend on the machine's speed.
    let longer_each_time = "static CALLS: std::sync::atomic::AtomicU64 = std::sync::atomic::AtomicU64::new(0); \
        let calls = CALLS.fetch_add(1, std::sync::atomic::Ordering::Relaxed); \
        std::thread::sleep(std::time::Duration::from_millis(600 << (6 * calls.min(2))));";
    dir.put("growing", &beginning_with(dir.solution("hw3"), "extra_shapes.rs", "subdivision", longer_each_time));
    let a_little_each_time = "std::thread::sleep(std::time::Duration::from_millis(30));";
    dir.put("steady", &beginning_with(dir.solution("hw1"), "gravity.rs", "gravity", a_little_each_time));
    for (line, rule) in
        [("hw3 subdivision --rules growing", "subdivision"), ("hw1 snow-cube --rules steady", "gravity")]
    {
        let ran = dir.run(&format!("trace {line} --steps 3")).exits(1).says(&format!("the rule `{rule}` is too slow"));
        assert!(!ran.err.contains("endless"));
    }
}
