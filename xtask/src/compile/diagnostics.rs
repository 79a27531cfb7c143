//! Turns rustc's JSON messages into text, with a plain hint for what trips newcomers to Rust.

use base::text::printable;
use serde_json::Value;

/// Later errors are mostly echoes of the first.
const MAX_ERRORS: usize = 4;

/// The first entry with a phrase that occurs in an error gives its hint.
const HINTS: &[(&[&str], &str)] = &[
    (
        &[" ^ {integer}`", " ^ {float}`", " ^ f64`"],
        "`^` is not a power in Rust. Write `x.powi(2)`, `x.powf(1.5)` or `x * x`.",
    ),
    (
        &["type `{integer}` cannot be dereferenced", "type `{float}` cannot be dereferenced"],
        "Rust has no `**`. Write `x.powi(2)` or `x.powf(1.5)`.",
    ),
    (
        &[
            "`f64` by `usize`",
            "`usize` by `f64`",
            "`usize` to `f64`",
            "`f64` to `usize`",
            "`usize` from `f64`",
            "expected `f64`, found `usize`",
        ],
        "Rust never converts numbers by itself. Turn a count or an index into a float with `as f64`.",
    ),
    (
        &[
            "by `{integer}`",
            "`{integer}` by",
            "`{integer}` to",
            "to `{integer}`",
            "`{integer}` from",
            "from `{integer}`",
            "expected `f64`, found integer",
        ],
        "A whole number does not mix with floats or vectors. Write `2.0 * x`, not `2 * x`.",
    ),
    (&["consider borrowing here"], "This function borrows its argument. Put `&` before it, as in `a.dot(&b)`."),
    (
        &["not declared as mutable", "cannot assign twice to immutable", "cannot assign to immutable argument"],
        "A variable can change only if it is declared with `mut`: `let mut x = …;`. For an argument, begin with `let mut x = x;`.",
    ),
    (
        &["behind a `&` reference"],
        "This value is only lent to the rule. Change a copy: `let mut next = value.clone();`.",
    ),
    (
        &[
            "function `sqrt`",
            "function `sin`",
            "function `cos`",
            "function `pow`",
            "function `abs`",
            "function `exp`",
            "function `norm`",
        ],
        "Mathematical functions are methods in Rust: `x.sqrt()`, `x.sin()`, `x.powi(2)`, `v.norm()`.",
    ),
    (
        &["remove this semicolon", "implicitly returns `()`"],
        "A function's result is its last expression, written with no `;` after it.",
    ),
    (
        &["file not found for module", "in `super`", "in `rules`", "in the crate root", "in the root", "couldn't read"],
        "Put your own module beside the rule files, as `rules/mine.rs`, and call it as `super::mine::name(…)`. It needs no `mod` line.",
    ),
    (
        &["expected fn pointer", "cannot find value", "is private"],
        "Keep each rule's `pub fn` line as the skeleton has it. `cargo xtask reset` puts it back, and keeps a backup.",
    ),
];

fn rendered<'a>(messages: &'a str, level: &'a str) -> impl Iterator<Item = String> + 'a {
    let parsed = messages.lines().filter_map(|line| serde_json::from_str::<Value>(line).ok());
    let is_count = |text: &str| text.starts_with("aborting due to") || text.ends_with(" emitted");
    parsed
        .filter(move |message| message["level"] == level && !message["message"].as_str().is_some_and(is_count))
        .filter_map(|message| Some(printable(message["rendered"].as_str()?.trim_end()).chars().take(3000).collect()))
}

pub fn warnings(messages: &str) -> String {
    rendered(messages, "warning").map(|warning| warning + "\n\n").collect()
}

pub fn errors(messages: &str) -> String {
    let errors: Vec<_> = rendered(messages, "error").collect();
    if errors.is_empty() {
        return printable(
            messages.lines().filter(|line| !line.starts_with('{')).take(20).collect::<Vec<_>>().join("\n").trim(),
        );
    }
    let mut shown: Vec<_> = errors.iter().take(MAX_ERRORS).map(|error| with_hint(error)).collect();
    if errors.len() > MAX_ERRORS {
        shown.push(format!("… and {} more errors", errors.len() - MAX_ERRORS));
    }
    shown.join("\n\n")
}

fn with_hint(error: &str) -> String {
    // A changed signature is noticed where the rules are collected, and only there does the last hint apply.
    let hints = if error.contains("rule_table") { &HINTS[HINTS.len() - 1..] } else { &HINTS[..HINTS.len() - 1] };
    // The list of every type that does support an operator helps nobody here.
    let shown = error.split("= help: the following other types").next().unwrap_or(error).trim_end();
    match hints.iter().find(|(phrases, _)| phrases.iter().any(|phrase| shown.contains(phrase))) {
        Some((_, hint)) => format!("{shown}\nHint: {hint}"),
        None => shown.into(),
    }
}
