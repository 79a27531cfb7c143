//! Says in plain words what Rust's commonest panics mean.

use base::{Fault, FaultKind};

/// A phrase of the panic's message, and its usual cause.
const CAUSES: [(&str, &str); 8] = [
    (
        "subtract with overflow",
        "A `usize` cannot go below 0. On this input, an index or a length is smaller than what you take from it.",
    ),
    ("divisor of zero", "A count that you divide by is 0 on this input."),
    ("divide by zero", "A count that you divide by is 0 on this input."),
    ("on a `None` value", "You `unwrap` a search or a calculation that gives `None` on this input."),
    ("imensions mismatch", "Two vectors or matrices that you combine have sizes that do not fit."),
    ("atrix index out of bounds", OFF_THE_GRID),
    ("there is no ", OFF_THE_GRID),
    ("min > max", "The two limits of a `clamp` are the wrong way round, or one of them is NaN."),
];

const OFF_THE_GRID: &str = "An index is out of range. Look at the order of the two indices, at how a place is turned \
                            into them, and at their limits.";

const ENDLESS: &str = "On this input a loop never meets its stopping test. Print what that test compares in each round, and \
                       see which value stops changing.";

pub(super) fn clue(fault: &Fault) -> Option<String> {
    if fault.kind == FaultKind::Timeout && fault.summary().contains("endless") {
        return Some(ENDLESS.into());
    }
    if fault.kind != FaultKind::Panic {
        return None;
    }
    if let Some((_, sizes)) = fault.detail.split_once("the len is ") {
        let (length, index) = sizes.split_once(" but the index is ")?;
        return Some(match length {
            "0" => "You take an entry from a list that is empty on this input.".into(),
            _ if length == index.trim() => format!(
                "That index is one past the end: a list of {length} has no entry {length}. Look at the last round of \
                 your loop, and at any `+ 1`."
            ),
            _ => "That index is well past the end. Does it belong to another list?".into(),
        });
    }
    CAUSES.iter().find(|(phrase, _)| fault.detail.contains(phrase)).map(|(_, cause)| (*cause).into())
}
