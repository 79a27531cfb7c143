//! The bead's multiplier and the toy's right side go wrong in the same ways.

pub const NO_J_DOT: &str = "the J̇ term left out";
pub const NO_J_DOT_NUDGE: &str =
    "Ċ is a product, and both of its factors change. What holds a fast bead on the wire without gravity?";
pub const NO_FEEDBACK: &str = "the feedback left out";
pub const NO_FEEDBACK_NUDGE: &str = "That keeps C̈ at zero, so an error is never put right. What should C̈ be?";
pub const BACKWARD: &str = "feedback with the wrong sign";
pub const BACKWARD_NUDGE: &str = "When C is positive, should C̈ be positive or negative?";
pub const SWAPPED: &str = "k_s and k_d swapped";
pub const SWAPPED_NUDGE: &str = "One gain is a spring and the other a damper. Which goes with the rate of C?";
pub const NO_DAMPING: &str = "the k_d term left out";
pub const NO_DAMPING_NUDGE: &str = "With a spring and no damper, C rings for ever. How do you get Ċ from J?";
pub const NEGATED: &str = "the opposite sign";
pub const NEGATED_NUDGE: &str =
    "The constraint force is +Jᵀλ. What happens to each term as it crosses the equals sign?";
