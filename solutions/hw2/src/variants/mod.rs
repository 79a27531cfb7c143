//! Known mistakes, and correct answers written another way. `selfcheck` grades them all.

mod bead;
mod extra;
mod system;

use authoring::Variant;
use given::Rules;

pub fn all() -> Vec<Variant<Rules>> {
    [bead::circle(), bead::multiplier(), system::assemble(), system::right_side(), extra::rod(), extra::others()]
        .into_iter()
        .flatten()
        .collect()
}

/// Makes the variants of one rule: `(name, nudge) => function` for a mistake, and `(name) => function` for an answer.
macro_rules! variants {
    ($id:literal, $field:ident: $(($name:expr $(, $nudge:expr)?) => $function:expr;)+) => {
        vec![$($crate::variants::variant($id, $name, &[$($nudge)?], |rules| rules.$field = Some($function))),+]
    };
}
use variants;

fn variant(rule: &str, name: &str, nudge: &[&str], install: fn(&mut Rules)) -> Variant<Rules> {
    nudge
        .first()
        .map_or_else(|| Variant::correct(rule, name, install), |nudge| Variant::mistake(rule, name, nudge, install))
}

// The bead's multiplier and the toy's right side go wrong in the same ways.
const NO_J_DOT: &str = "the J̇ term left out";
const NO_J_DOT_NUDGE: &str =
    "Ċ is a product, and both of its factors change. What holds a fast bead on the wire without gravity?";
const NO_FEEDBACK: &str = "the feedback left out";
const NO_FEEDBACK_NUDGE: &str = "That keeps C̈ at zero, so an error is never put right. What should C̈ be?";
const BACKWARD: &str = "feedback with the wrong sign";
const BACKWARD_NUDGE: &str = "When C is positive, should C̈ be positive or negative?";
const SWAPPED: &str = "k_s and k_d swapped";
const SWAPPED_NUDGE: &str = "One gain is a spring and the other a damper. Which goes with the rate of C?";
const NO_DAMPING: &str = "the k_d term left out";
const NO_DAMPING_NUDGE: &str = "With a spring and no damper, C rings for ever. How do you get Ċ from J?";
const NEGATED: &str = "the opposite sign";
const NEGATED_NUDGE: &str = "The constraint force is +Jᵀλ. What happens to each term as it crosses the equals sign?";
