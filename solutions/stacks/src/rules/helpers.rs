//! Your own functions that more than one rule file needs. Mark one `pub`, and call it as `super::helpers::name(…)`.
//!
//! A rule never calls another rule: each is graded alone, so that one mistake is charged once.
